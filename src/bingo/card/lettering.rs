//! The words of an entry in a box: a main text, and perhaps a smaller one under it.

use rayon::prelude::*;

use crate::base::characters::is_no_break_space;
use crate::base::error::Result;
use crate::frame::{Color, Frame, Rect, Size};
use crate::text::{Block, Paragraph, Typesetter, Voice};

/// The size of the second text, as a share of the first's.
const SECOND_SIZE: f32 = 5.0 / 6.0;
/// The space between the two, in ems of the second.
const GAP: f32 = 0.55;

/// Shaped once, and fitted to any box.
pub(super) struct Lettering {
    main: Paragraph,
    second: Option<Paragraph>,
    /// The same with plain spaces for no-break ones, of which pasted text may have nothing else.
    breakable: Option<Box<Lettering>>,
}

pub(super) struct Fitted {
    main: Block,
    second: Option<Block>,
}

impl Lettering {
    /// `voices` are those of the two texts.
    pub(super) fn new(
        main: &str,
        second: Option<&str>,
        voices: [Voice; 2],
        typesetter: &Typesetter,
    ) -> Result<Self> {
        let mut breakable = None;
        if second.into_iter().chain([main]).any(|text| text.contains(is_no_break_space)) {
            let plain = |text: &str| text.replace(is_no_break_space, " ");
            breakable =
                Some(Box::new(Self::new(&plain(main), second.map(plain).as_deref(), voices, typesetter)?));
        }
        let second = second.map(|text| typesetter.paragraph(text, voices[1])).transpose()?;
        Ok(Self { main: typesetter.paragraph(main, voices[0])?, second, breakable })
    }

    pub(super) fn is_pictures(&self) -> bool {
        self.second.is_none() && self.main.is_pictures()
    }

    /// As large as `area` allows, up to `largest`. `None` if that is below `smallest`.
    pub(super) fn fit(&self, area: Size, largest: f32, smallest: f32) -> Option<Fitted> {
        let unbroken = self.fit_as_it_is(area, largest, smallest);
        unbroken.or_else(|| self.breakable.as_ref()?.fit(area, largest, smallest))
    }

    fn fit_as_it_is(&self, area: Size, largest: f32, smallest: f32) -> Option<Fitted> {
        let Some(second) = &self.second else {
            return Some(Fitted { main: self.main.fit(area, largest, smallest)?, second: None });
        };
        // The main text takes the room that the second leaves, and must not end up the smaller.
        let mut size = largest;
        loop {
            let below = second.fit(area, size * SECOND_SIZE, smallest * SECOND_SIZE)?;
            let room = Size::new(area.width, area.height - room_for(&below));
            let least = (below.size() / SECOND_SIZE * 0.95).max(smallest);
            if let Some(main) = self.main.fit(room, largest, least).filter(|_| room.height > 0.0) {
                return Some(Fitted { main, second: Some(below) });
            } else if size <= smallest {
                return None;
            }
            size = (size.min(below.size() / SECOND_SIZE) * 0.88).max(smallest);
        }
    }
}

fn room_for(second: &Block) -> f32 {
    second.extent().height + GAP * second.size()
}

impl Fitted {
    pub(super) fn size(&self) -> f32 {
        self.main.size()
    }

    pub(super) fn height(&self) -> f32 {
        self.main.extent().height + self.second.as_ref().map_or(0.0, room_for)
    }

    /// Draws the words in the middle of `area`.
    pub(super) fn draw(&self, frame: &mut Frame, area: Rect, ink: Color) {
        let Some(second) = &self.second else { return self.main.draw(frame, area, ink) };
        let top = area.center().y - self.height() / 2.0;
        let height = second.extent().height;
        self.main.draw(frame, Rect { y: top, height: self.main.extent().height, ..area }, ink);
        second.draw(frame, Rect { y: top + self.height() - height, height, ..area }, ink);
    }
}

/// Sets most of `fitted` at one size, so that neighbours look even: the size that all but the
/// longest fifth can have, unless that is below `comfortable`.
pub(super) fn even_out(all: &mut [&mut (Lettering, Fitted)], area: Size, comfortable: f32, smallest: f32) {
    let sizes = sorted_sizes(all);
    let Some(&most) = sizes.get(sizes.len() / 5) else { return };
    // Nor may the rest tower over the long ones, a few extremes aside.
    let common = most.min(sizes[sizes.len() / 25] * 1.35).max(comfortable).max(smallest);
    shrink_to(all, area, common, smallest);
}

/// Sets the shorter half of `all` at one size, which is no less than `large` where they can have that.
pub(super) fn cap(all: &mut [&mut (Lettering, Fitted)], area: Size, large: f32, smallest: f32) {
    if let Some(middle) = sorted_sizes(all).get(all.len() * 2 / 5) {
        shrink_to(all, area, middle.max(large), smallest);
    }
}

fn sorted_sizes(all: &[&mut (Lettering, Fitted)]) -> Vec<f32> {
    let mut sizes: Vec<f32> = all.iter().map(|(_, fitted)| fitted.size()).collect();
    sizes.sort_by(f32::total_cmp);
    sizes
}

fn shrink_to(all: &mut [&mut (Lettering, Fitted)], area: Size, common: f32, smallest: f32) {
    all.par_iter_mut().filter(|(_, fitted)| fitted.size() > common).for_each(|(lettering, fitted)| {
        if let Some(smaller) = lettering.fit(area, common, smallest) {
            *fitted = smaller;
        }
    });
}
