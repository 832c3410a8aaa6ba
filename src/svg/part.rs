//! The parts of a drawing, in points on its page, and drawing them with what one row gives.

use std::sync::{Arc, OnceLock};

use super::fields::FieldId;
use super::filter::{Filtering, View};
use super::paint::to_light;
use super::slots::Tint;
use crate::base::error::Result;
use crate::draw::{BlendMode, Color, Frame, Group, MaskKind, Path, Rect, Transform};

/// What a row gives a drawing. By default, nothing.
pub(crate) trait Filling {
    /// What goes into the hole with this index.
    fn hole(&self, _index: usize) -> Result<Frame> {
        Ok(Frame::new())
    }

    fn shows(&self, _field: FieldId) -> bool {
        true
    }

    /// `None` for an empty cell.
    fn color(&self, _field: FieldId) -> Result<Option<Color>> {
        Ok(None)
    }
}

pub(super) struct Unfilled;

impl Filling for Unfilled {}

pub(crate) struct Part(Kind);

enum Kind {
    Leaf { ink: Ink, tints: Vec<Tint>, role: Role },
    Group(Vec<Part>, Arc<Effects>),
}

pub(super) enum Ink {
    Frame(Frame),
    /// Text that is there only to be copied. It has no ink, so it brings the box that it stands for.
    Hidden(Frame, Rect),
    Hole(usize),
}

/// What a part is to the text around it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Role {
    Text,
    Picture,
    /// A plain shape that text may sit on, and the box within its outline.
    Panel(Rect),
    Ornament,
}

pub(super) struct Effects {
    pub(super) condition: Option<FieldId>,
    pub(super) filtering: Option<Filtering>,
    pub(super) clip: Option<Path>,
    pub(super) mask: Option<Mask>,
    pub(super) opacity: f32,
    pub(super) blend: BlendMode,
    pub(super) is_isolated: bool,
    /// The result of the filters, if it is the same for every row.
    pub(super) filtered: OnceLock<(View, Result<Frame>)>,
}

pub(super) struct Mask {
    pub(super) parts: Vec<Part>,
    pub(super) kind: MaskKind,
    /// Whether its luminance is that of its light, and not of its levels.
    pub(super) is_linear: bool,
}

/// What makes a part differ from row to row.
#[derive(Default)]
pub(crate) struct Needs {
    pub(crate) holes: Vec<usize>,
    pub(crate) fields: Vec<FieldId>,
    pub(crate) has_filter: bool,
}

impl Default for Effects {
    fn default() -> Self {
        Self {
            condition: None,
            filtering: None,
            clip: None,
            mask: None,
            opacity: 1.0,
            blend: BlendMode::Normal,
            is_isolated: false,
            filtered: OnceLock::new(),
        }
    }
}

impl Effects {
    /// Whether the parts inside can each take these on their own, to the same effect.
    fn are_separable(&self) -> bool {
        self.filtering.is_none()
            && self.mask.is_none()
            && self.opacity == 1.0
            && self.blend == BlendMode::Normal
    }
}

impl Part {
    pub(super) fn leaf(ink: Ink, tints: Vec<Tint>, role: Role) -> Self {
        Self(Kind::Leaf { ink, tints, role })
    }

    /// `parts` with `effects`, in as few groups as that takes.
    pub(super) fn grouped(parts: Vec<Self>, effects: Effects) -> Vec<Self> {
        let isolates = effects.is_isolated && parts.iter().any(|part| part.blend() != BlendMode::Normal);
        let is_plain =
            effects.are_separable() && effects.clip.is_none() && effects.condition.is_none() && !isolates;
        if is_plain || parts.is_empty() && effects.filtering.is_none() {
            return parts;
        }
        vec![Self(Kind::Group(parts, Arc::new(effects)))]
    }

    /// The same drawing, with what is fixed parted from what varies as far as it can be.
    pub(crate) fn separated(self) -> Vec<Self> {
        let varies = |part: &Self| !part.is_fixed();
        match self.0 {
            Kind::Group(parts, effects)
                if effects.are_separable()
                    && parts.iter().any(varies)
                    && parts.iter().all(|part| part.blend() == BlendMode::Normal) =>
            {
                let mut runs: Vec<Vec<Self>> = Vec::new();
                for part in parts.into_iter().flat_map(Self::separated) {
                    match runs.last_mut() {
                        Some(run) if !varies(&part) && !varies(&run[0]) => run.push(part),
                        _ => runs.push(vec![part]),
                    }
                }
                runs.into_iter().map(|run| Self(Kind::Group(run, effects.clone()))).collect()
            }
            kind => vec![Self(kind)],
        }
    }

    /// Whether it is the same for every row.
    pub(crate) fn is_fixed(&self) -> bool {
        let mut needs = Needs::default();
        self.add_needs(&mut needs);
        needs.holes.is_empty() && needs.fields.is_empty()
    }

    pub(crate) fn needs(parts: &[Self]) -> Needs {
        let mut needs = Needs::default();
        for part in parts.iter() {
            part.add_needs(&mut needs);
        }
        needs
    }

    fn add_needs(&self, needs: &mut Needs) {
        match &self.0 {
            Kind::Leaf { ink, tints, .. } => {
                needs.fields.extend(tints.iter().map(|tint| tint.field));
                if let Ink::Hole(index) = ink {
                    needs.holes.push(*index);
                }
            }
            Kind::Group(parts, effects) => {
                needs.fields.extend(effects.condition);
                needs.has_filter |= effects.filtering.is_some();
                let mask = effects.mask.iter().flat_map(|mask| &mask.parts);
                for part in parts.iter().chain(mask) {
                    part.add_needs(needs);
                }
            }
        }
    }

    pub(super) fn tints(&self) -> Vec<Tint> {
        match &self.0 {
            Kind::Leaf { tints, .. } => tints.clone(),
            Kind::Group(parts, _) => parts.iter().flat_map(Self::tints).collect(),
        }
    }

    /// How it mixes with what is under it.
    pub(crate) fn blend(&self) -> BlendMode {
        match &self.0 {
            Kind::Group(_, effects) => effects.blend,
            Kind::Leaf { .. } => BlendMode::Normal,
        }
    }

    /// A box around its ink, given that around each hole's.
    pub(crate) fn bounds(&self, hole: &dyn Fn(usize) -> Rect) -> Option<Rect> {
        let (parts, effects) = match &self.0 {
            Kind::Leaf { ink: Ink::Frame(frame), .. } => return frame.bounds(),
            Kind::Leaf { ink: Ink::Hidden(_, area), .. } => return Some(*area),
            Kind::Leaf { ink: Ink::Hole(index), .. } => return Some(hole(*index)),
            Kind::Group(parts, effects) => (parts, effects),
        };
        let inside = parts.iter().filter_map(|part| part.bounds(hole)).reduce(Rect::union);
        let area = match &effects.filtering {
            Some(filtering) => inside.map_or(filtering.bounds(), |inside| inside.union(filtering.bounds())),
            None => inside?,
        };
        match &effects.clip {
            Some(clip) => area.intersection(clip.bounds()?),
            None => Some(area),
        }
    }

    /// Calls `visit` with the role and bounds of each thing that it draws but for its holes.
    pub(crate) fn each_leaf(&self, visit: &mut dyn FnMut(Role, Rect)) {
        match &self.0 {
            Kind::Leaf { ink: Ink::Frame(frame), role, .. } => {
                frame.bounds().into_iter().for_each(|area| visit(*role, area))
            }
            Kind::Leaf { .. } => {}
            Kind::Group(parts, _) => parts.iter().for_each(|part| part.each_leaf(visit)),
        }
    }

    pub(crate) fn draw_all(parts: &[Self], filling: &dyn Filling, view: View) -> Result<Frame> {
        let mut frame = Frame::new();
        for part in parts {
            frame.append(part.draw(filling, view)?, Transform::IDENTITY);
        }
        Ok(frame)
    }

    pub(crate) fn draw(&self, filling: &dyn Filling, view: View) -> Result<Frame> {
        match &self.0 {
            Kind::Leaf { ink: Ink::Frame(frame), tints, .. } => tinted(frame.clone(), tints, filling),
            Kind::Leaf { ink: Ink::Hidden(frame, _), .. } => Ok(frame.clone()),
            Kind::Leaf { ink: Ink::Hole(index), tints, .. } => tinted(filling.hole(*index)?, tints, filling),
            Kind::Group(_, effects) if effects.condition.is_some_and(|field| !filling.shows(field)) => {
                Ok(Frame::new())
            }
            Kind::Group(parts, effects) => draw_group(parts, effects, filling, view),
        }
    }
}

fn draw_group(parts: &[Part], effects: &Effects, filling: &dyn Filling, view: View) -> Result<Frame> {
    let content = || Part::draw_all(parts, filling, view);
    let content = match &effects.filtering {
        Some(filtering) if parts.iter().all(Part::is_fixed) => {
            let filtered = || filtering.apply(content()?, false, view);
            match effects.filtered.get_or_init(|| (view, filtered())) {
                (known, result) if *known == view => result.clone()?,
                _ => filtered()?,
            }
        }
        Some(filtering) => filtering.apply(content()?, !Part::needs(parts).holes.is_empty(), view)?,
        None => content()?,
    };
    let mut group = Group::new(content).opacity(effects.opacity).blend(effects.blend);
    if let Some(clip) = &effects.clip {
        group = group.clip(clip.clone());
    }
    if let Some(Mask { parts, kind, is_linear }) = &effects.mask {
        // SVG weighs red, green and blue otherwise than PDF does, but they agree on a grey.
        let greys = Part::draw_all(parts, filling, view)?.recolored(&|color| luminance(color, *is_linear));
        group = group.mask(greys, *kind);
    }
    let mut frame = Frame::new();
    frame.group(group);
    Ok(frame)
}

fn luminance(color: Color, is_linear: bool) -> Color {
    let [red, green, blue] =
        color.channels().map(|level| if is_linear { 255.0 * to_light(level) } else { level.into() });
    Color::grey((0.2125 * red + 0.7154 * green + 0.0721 * blue).round() as u8).with_alpha(color.alpha)
}

fn tinted(frame: Frame, tints: &[Tint], filling: &dyn Filling) -> Result<Frame> {
    if tints.is_empty() {
        return Ok(frame);
    }
    let mut colors = Vec::with_capacity(tints.len());
    for tint in tints {
        colors.push((
            tint.mark,
            filling.color(tint.field)?.or(tint.usual).unwrap_or(Color::WHITE.with_alpha(0)),
        ));
    }
    Ok(frame.recolored(&|own: Color| match colors.iter().find(|(mark, _)| *mark == own.with_alpha(255)) {
        Some((_, color)) => color.with_alpha((u16::from(color.alpha) * u16::from(own.alpha) / 255) as u8),
        None => own,
    }))
}
