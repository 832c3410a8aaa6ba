//! What one content stream names. Nothing here has an object number yet, so any thread can make it.

use pdf_writer::Name;

use super::gradient::Shading;
use crate::frame::{BlendMode, MaskKind, Rect, Transform};

/// The kinds of resource, each with the letter that starts its names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u8)]
pub(super) enum Kind {
    Font = b'F',
    Image = b'P',
    Stamp = b'S',
    Form = b'X',
    State = b'G',
    Pattern = b'T',
    Tile = b'U',
}

/// The name of a resource: its kind, and its index among those of the document or of the stream.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Resource {
    pub(super) kind: Kind,
    pub(super) index: u32,
}

impl Resource {
    pub(super) fn new(kind: Kind, index: usize) -> Self {
        Self { kind, index: index as u32 }
    }

    /// Calls `write` with the name as a PDF spells it.
    pub(super) fn with_name<T>(self, write: impl FnOnce(Name) -> T) -> T {
        let mut bytes = [0; 11];
        let digits = self.index.checked_ilog10().unwrap_or(0) as usize + 1;
        let mut rest = self.index;
        for digit in bytes[1..=digits].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        bytes[0] = self.kind as u8;
        write(Name(&bytes[..=digits]))
    }
}

#[derive(Default)]
pub(super) struct Resources {
    /// The fonts, images and stamps, which belong to the whole document.
    shared: Vec<Resource>,
    pub(super) forms: Vec<Form>,
    pub(super) states: Vec<State>,
    pub(super) patterns: Vec<Shading>,
    pub(super) tiles: Vec<Tile>,
}

/// A finished content stream.
pub(super) struct Contents {
    pub(super) bytes: Vec<u8>,
    pub(super) is_packed: bool,
    pub(super) resources: Resources,
}

/// A Form XObject.
pub(super) struct Form {
    pub(super) contents: Contents,
    /// Around its ink, in the form's own coordinates.
    pub(super) area: Rect,
    /// Whether it is an isolated transparency group.
    pub(super) is_group: bool,
}

/// A tiling pattern.
pub(super) struct Tile {
    /// Its area is the cell.
    pub(super) form: Form,
    /// From the cell's coordinates to those in which the stream that names it began.
    pub(super) matrix: Transform,
}

/// How what is drawn next mixes with the page.
pub(super) struct State {
    pub(super) alpha: f32,
    pub(super) blend: BlendMode,
    pub(super) mask: Option<(Box<Form>, MaskKind)>,
}

impl Resources {
    /// Notes that the stream names a font, an image or a stamp.
    #[inline]
    pub(super) fn mention(&mut self, resource: Resource) -> Resource {
        // Most streams name a few things over and over. The rest are sorted out at the end.
        if !self.shared[..self.shared.len().min(16)].contains(&resource) {
            self.shared.push(resource);
        }
        resource
    }

    pub(super) fn add_form(&mut self, form: Form) -> Resource {
        self.forms.push(form);
        Resource::new(Kind::Form, self.forms.len() - 1)
    }

    pub(super) fn add_pattern(&mut self, shading: Shading) -> Resource {
        self.patterns.push(shading);
        Resource::new(Kind::Pattern, self.patterns.len() - 1)
    }

    pub(super) fn add_tile(&mut self, tile: Tile) -> Resource {
        self.tiles.push(tile);
        Resource::new(Kind::Tile, self.tiles.len() - 1)
    }

    pub(super) fn add_state(&mut self, state: State) -> Resource {
        /// Enough for every level of alpha, and few enough to search for each item.
        const SEARCHED: usize = 256;
        let is_same = |other: &State| {
            (other.alpha, other.blend) == (state.alpha, state.blend)
                && other.mask.is_none()
                && state.mask.is_none()
        };
        let known = self.states.iter().take(SEARCHED).position(is_same);
        let index = known.unwrap_or_else(|| {
            self.states.push(state);
            self.states.len() - 1
        });
        Resource::new(Kind::State, index)
    }

    /// The fonts, images and stamps, in that order and each once.
    pub(super) fn shared(&self) -> &[Resource] {
        &self.shared
    }

    pub(super) fn are_all_shared(&self) -> bool {
        self.forms.is_empty() && self.states.is_empty() && self.patterns.is_empty() && self.tiles.is_empty()
    }
}

impl Contents {
    pub(super) fn new(bytes: Vec<u8>, is_packed: bool, mut resources: Resources) -> Self {
        resources.shared.sort_unstable();
        resources.shared.dedup();
        Self { bytes, is_packed, resources }
    }

    /// About how much memory the stream holds, with its forms.
    pub(super) fn weight(&self) -> usize {
        let Resources { forms, states, patterns, tiles, .. } = &self.resources;
        let masks = states.iter().filter_map(|state| Some(&*state.mask.as_ref()?.0));
        let cells = tiles.iter().map(|tile| &tile.form);
        let inner: usize = forms.iter().chain(masks).chain(cells).map(|form| form.contents.weight()).sum();
        size_of::<Form>() + self.bytes.len() + inner + patterns.len() * size_of::<Shading>()
    }
}
