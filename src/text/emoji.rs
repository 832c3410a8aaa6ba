//! Colour emoji: the bundled font, and runs of any colour font as pictures over text that can be copied.

use std::sync::LazyLock;

use unicode_properties::{EmojiStatus, UnicodeEmoji};

use super::color_layers;
use super::typeface::{Typeface, Weight};
use crate::base::characters::is_skin_tone;
use crate::base::on_demand::bundled_font;
use crate::frame::{Artistry, Color, Content, Frame, Glyph, Group, Paint, Point, TextRun, Transform};

pub(super) fn bundled_face() -> &'static Typeface {
    static FACE: LazyLock<Typeface> =
        LazyLock::new(|| Typeface::embedded(bundled_font!("twemoji/Twemoji.ttf")));
    &FACE
}

/// Whether Unicode shows `grapheme` as a picture. A sign such as ♥ or ☀ is text unless a selector follows.
pub(super) fn is_pictorial(grapheme: &str) -> bool {
    let asks = |character: char| {
        matches!(character, '\u{FE0F}' | '\u{20E3}')
            || is_skin_tone(character)
            || matches!(
                character.emoji_status(),
                EmojiStatus::EmojiPresentation
                    | EmojiStatus::EmojiPresentationAndModifierBase
                    | EmojiStatus::EmojiPresentationAndEmojiComponent
            )
    };
    !grapheme.contains('\u{FE0E}') && grapheme.chars().any(asks)
}

/// Whether `run` has glyphs that a PDF font cannot show, and so must go through [`in_color`].
pub(super) fn needs_color(run: &TextRun) -> bool {
    let font = &run.font;
    font.has_color() && (font.is_bitmap() || run.glyphs.iter().any(|glyph| font.artistry(glyph.id).is_some()))
}

/// The glyphs of `run` as shapes and images, with its text unseen over them.
fn in_color(run: &TextRun) -> Content {
    let ink = match &run.paint {
        Paint::Solid(color) => *color,
        Paint::Gradient(gradient) => gradient.stops[0].color,
    };
    let mut frame = Frame::new();
    for glyph in &run.glyphs {
        let mut own = Frame::new();
        match (run.font.artistry(glyph.id), run.font.ink(glyph.id)) {
            (Some(Artistry::Bitmap(image)), Some(area)) => own.image(image, area),
            (Some(Artistry::Layers), _) => {
                own = color_layers::draw(&run.font, glyph.id, ink.with_alpha(255)).unwrap_or_default();
            }
            (_, Some(_)) => {
                run.font.with_outline(glyph.id, |path| own.fill(path.clone(), ink.with_alpha(255)))
            }
            (_, None) => {}
        }
        frame.append(own, run.place(glyph));
    }
    for cluster in run.glyphs.chunk_by(|a, b| a.text == b.text) {
        add_stand_in(&mut frame, run, cluster);
    }
    // Text under a gradient has no colour of its own, and its pictures still show.
    let opacity = if ink.alpha == 0 { 1.0 } else { f32::from(ink.alpha) / 255.0 };
    Content::Group(Box::new(Group { opacity, ..Group::new(frame) }))
}

/// Adds one unseen letter that is as wide as `cluster`, and copies as its text. The letters are rare
/// ones, as each further meaning of a glyph costs a PDF another font.
fn add_stand_in(frame: &mut Frame, run: &TextRun, cluster: &[Glyph]) {
    let text = &run.text[cluster[0].text.clone()];
    let font = Weight::Regular.card_face().font();
    let letter = char::from_u32(0x1EA0 + u32::from(cluster[0].id) % 90);
    let width: f32 = cluster.iter().map(|glyph| run.font.advance(glyph.id)).sum();
    let Some(id) = letter.and_then(|letter| font.glyph(letter)).filter(|_| !text.is_empty()) else { return };
    let hidden = TextRun {
        font: font.hidden(),
        size: run.size,
        paint: Color::BLACK.into(),
        embolden: 0.0,
        text: text.into(),
        glyphs: vec![Glyph { id, at: Point::ZERO, text: 0..text.len() }],
    };
    let Point { x, y } = cluster[0].at;
    let stretch = Transform::scale_xy(width.max(0.1) / font.advance(id), 1.0);
    frame.push(stretch.then(Transform::translate(x, y)), Content::Text(hidden));
}

/// `run` as it is, or [`in_color`] if it needs that.
pub(crate) fn shown(run: TextRun) -> Content {
    if needs_color(&run) { in_color(&run) } else { Content::Text(run) }
}
