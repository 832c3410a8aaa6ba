//! The marks that `rewrite` leaves in the source, and how `build` knows them in usvg's tree.
//!
//! usvg drops ids inside a clone, and all that it does not know. So a mark is something that it
//! must keep: an odd opacity, an odd colour, or the bytes of a picture.

use std::sync::Arc;

use super::artwork::Aspect;
use super::fields::FieldId;
use super::flow::Flow;
use crate::draw::{Color, Size};

/// Marked opacities count up from here in [`OPACITY_STEP`]s, which an `f32` holds exactly.
const FIRST_OPACITY: f64 = 1.0 / 1_024.0;
const OPACITY_STEP: f64 = 1.0 / (1u64 << 33) as f64;
/// Marked colours count up from here.
const FIRST_COLOR: u32 = 0x03_F9_11;
const PICTURE_LINK: &str = "slot:";
/// The length of a PNG up to the end of its width and height.
const PNG_HEADER: usize = 24;

/// An element that needs more than usvg gives it.
pub(super) struct Slot {
    pub(super) line: usize,
    /// Whether it lies where it will show, so that its loss must be reported.
    pub(super) is_expected: bool,
    pub(super) kind: SlotKind,
}

pub(super) enum SlotKind {
    Text(Flow),
    Shown(FieldId),
    /// A shape that a picture fills.
    Shape(FieldId),
    Image(Link, Aspect),
}

pub(super) enum Link {
    Fixed(String),
    Field(FieldId),
}

/// A colour that each row gives.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Tint {
    /// What stands for it until then.
    pub(super) mark: Color,
    pub(super) field: FieldId,
    /// For an empty cell.
    pub(super) usual: Option<Color>,
}

#[derive(Default)]
pub(super) struct Slots {
    pub(super) all: Vec<Slot>,
    tints: Vec<Tint>,
}

impl Slots {
    /// Adds a slot, and returns the opacity of the group that is to be put round its element.
    pub(super) fn add_group(&mut self, slot: Slot) -> f64 {
        self.all.push(slot);
        FIRST_OPACITY + self.all.len() as f64 * OPACITY_STEP
    }

    pub(super) fn of_group(&self, opacity: f32) -> Option<usize> {
        let number = (f64::from(opacity) - FIRST_OPACITY) / OPACITY_STEP;
        (1.0..=self.all.len() as f64).contains(&number).then(|| number as usize - 1)
    }

    /// Adds a slot, and returns the link for its image.
    pub(super) fn add_image(&mut self, slot: Slot) -> String {
        self.all.push(slot);
        format!("{PICTURE_LINK}{}", self.all.len() - 1)
    }

    pub(super) fn of_link(&self, link: &str) -> Option<usize> {
        link.strip_prefix(PICTURE_LINK)?.parse().ok().filter(|&index| index < self.all.len())
    }

    /// Enough of a PNG for usvg to read its size, and then the slot.
    pub(super) fn placeholder(index: usize, size: Size) -> usvg::ImageKind {
        let mut bytes = b"\x89PNG\r\n\x1a\n\0\0\0\x0dIHDR".to_vec();
        for side in [size.width, size.height] {
            bytes.extend((side.round().max(1.0) as u32).to_be_bytes());
        }
        bytes.extend((index as u32).to_be_bytes());
        usvg::ImageKind::PNG(Arc::new(bytes))
    }

    pub(super) fn of_placeholder(image: &usvg::Image) -> Option<usize> {
        let usvg::ImageKind::PNG(bytes) = image.kind() else { return None };
        Some(u32::from_be_bytes(*bytes.get(PNG_HEADER..)?.first_chunk()?) as usize)
    }

    /// Adds a colour that `field` gives, and returns what stands for it.
    pub(super) fn add_tint(&mut self, field: FieldId, usual: Option<Color>) -> String {
        let known = self.tints.iter().position(|tint| (tint.field, tint.usual) == (field, usual));
        let mark = FIRST_COLOR + known.unwrap_or(self.tints.len()) as u32;
        if known.is_none() {
            self.tints.push(Tint { mark: Color::hex(mark), field, usual });
        }
        format!("#{mark:06x}")
    }

    pub(super) fn tint(&self, color: usvg::Color) -> Option<Tint> {
        let mark = u32::from_be_bytes([0, color.red, color.green, color.blue]);
        self.tints.get(mark.checked_sub(FIRST_COLOR)? as usize).copied()
    }
}
