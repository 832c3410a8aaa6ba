//! What a print shop would send back: pictures that are too coarse, and text that a cut could touch.

use std::collections::BTreeMap;
use std::path::PathBuf;

use super::size::MM;
use crate::base::error::Error;
use crate::base::wording::{counted, quoted};
use crate::frame::{Content, Frame, Rect, Transform};

/// Below this, single pixels show on a card in the hand.
pub(crate) const LOW_DPI: f32 = 200.0;
/// What shops ask for, as a cut can stray by a millimetre or two.
const CLEARANCE: f32 = 3.0 * MM;

/// The worst that has been seen. It does not depend on the order of looking.
#[derive(Default)]
pub(crate) struct Preflight {
    /// The lowest resolution of each coarse picture, with its width and height in pixels.
    coarse: BTreeMap<PathBuf, (u32, (u32, u32))>,
    /// The text that is nearest to a cut, after its distance in tenths of a millimetre.
    nearest: Option<(i32, String)>,
}

impl Preflight {
    /// Looks at a frame, and at its text too if it is given the `cut` around it.
    pub(crate) fn look(&mut self, frame: &Frame, cut: Option<Rect>) {
        self.look_within(frame, Transform::IDENTITY, cut.map(|cut| (cut, cut.inset(-CLEARANCE))));
    }

    /// `areas` are the cut, and what clips leave of the ground around it.
    fn look_within(&mut self, frame: &Frame, outer: Transform, areas: Option<(Rect, Rect)>) {
        for item in &frame.items {
            let transform = item.transform.then(outer);
            match &item.content {
                Content::Image(image) => {
                    let Some(name) = image.source().name() else { continue };
                    let (across, down) = transform.magnifications();
                    let pixels = image.shape();
                    let dpi = (72.0 * (pixels.width / across).min(pixels.height / down)).round();
                    if dpi < LOW_DPI {
                        let found = (dpi as u32, image.source().size());
                        let lowest = self.coarse.entry(name.into()).or_insert(found);
                        *lowest = found.min(*lowest);
                    }
                }
                Content::Text(run) => {
                    let Some(((cut, shown), ink)) = areas.zip(run.bounds()) else { continue };
                    let ink = transform.apply_to_rect(ink).intersection(shown);
                    // What lies wholly outside is cut off on purpose.
                    if let Some(ink) = ink.filter(|ink| ink.intersection(cut).is_some()) {
                        self.measure(&run.text, ink, cut);
                    }
                }
                Content::Group(group) => {
                    let clip = group.clip.as_ref().and_then(|clip| clip.path.bounds());
                    let clipped = |(cut, shown): (Rect, Rect)| match clip {
                        Some(clip) => Some((cut, shown.intersection(transform.apply_to_rect(clip))?)),
                        None => Some((cut, shown)),
                    };
                    self.look_within(&group.frame, transform, areas.and_then(clipped));
                }
                Content::Tiling(tiling) => self.look_within(&tiling.frame, transform, None),
                Content::Fill { .. } | Content::Stroke { .. } => {}
            }
        }
    }

    fn measure(&mut self, text: &str, ink: Rect, cut: Rect) {
        let gaps = [ink.x - cut.x, ink.y - cut.y, cut.right() - ink.right(), cut.bottom() - ink.bottom()];
        let tenths = |points: f32| (points / MM * 10.0).round() as i32;
        let gap = tenths(gaps.into_iter().fold(CLEARANCE, f32::min));
        let text = text.trim();
        let is_nearer = |(known, other): &(i32, String)| (gap, text) < (*known, other);
        if gap < tenths(CLEARANCE) && self.nearest.as_ref().is_none_or(is_nearer) {
            self.nearest = Some((gap, text.into()));
        }
    }

    pub(crate) fn warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::new();
        if let Some((name, &(dpi, (width, height)))) = self.coarse.iter().min_by_key(|(_, found)| found.0) {
            let others = match self.coarse.len() as u64 - 1 {
                0 => String::new(),
                count => format!(", and {} under {LOW_DPI}", counted(count, "other picture")),
            };
            let [across, down] = [width, height].map(|side| u64::from(side) * 300 / u64::from(dpi.max(1)));
            let warning = Error::new(format!("{} will print at {dpi} dpi{others}", name.display()));
            warnings.push(warning.with_hint(format!(
                "for a sharp 300 dpi, use {across} x {down} pixels in place of its {width} x {height}"
            )));
        }
        if let Some((gap, text)) = &self.nearest {
            let place = match gap {
                ..=0 => "reaches a cut".into(),
                _ => format!("is {:.1} mm from a cut", f64::from(*gap) / 10.0),
            };
            let warning = Error::new(format!("the text {} {place}", quoted(text)));
            warnings.push(warning.with_hint("move text 3 mm or more inside the card, as a cut can stray"));
        }
        warnings
    }
}
