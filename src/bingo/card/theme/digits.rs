//! Lifting a card's number out of a theme's text, so that each card needs only a stamp for each digit.
//!
//! The text is drawn with zeros and with eights. The glyphs that differ are the number's.

use crate::bingo::card::figures::Figures;
use crate::frame::{Content, Frame, Glyph, Point, TextRun, Transform};

/// One digit of a number: a run that holds only it, and where that lies on the card.
struct Digit {
    run: TextRun,
    transform: Transform,
}

/// Takes the digits out of `zeros`, and returns figures in their style and the place of each. `None`
/// unless they are `count` plain glyphs, all alike.
pub(super) fn lift(zeros: &mut Frame, eights: &Frame, count: usize) -> Option<(Figures<Frame>, Vec<Point>)> {
    let mut digits = Vec::new();
    gather(zeros, eights, Transform::IDENTITY, &mut digits)?;
    let Digit { run, transform } = digits.first().filter(|_| digits.len() == count)?;
    if digits.iter().any(|digit| digit.transform.0[..4] != transform.0[..4] || digit.run.font != run.font) {
        return None;
    }
    let [a, b, c, d, ..] = transform.0;
    let width = run.font.advance(run.glyphs[0].id);
    let figure = |digit: char| {
        let id = run.font.glyph(digit)?;
        let at = Point::new((width - run.font.advance(id)) / 2.0 * run.size, 0.0);
        let own = TextRun { text: digit.into(), glyphs: vec![Glyph { id, at, text: 0..1 }], ..run.clone() };
        let mut frame = Frame::new();
        frame.push(Transform::new([a, b, c, d, 0.0, 0.0]), Content::Text(own));
        Some(frame)
    };
    let figures: Vec<Frame> = ('0'..='9').map(figure).collect::<Option<_>>()?;
    let places = digits.iter().map(|digit| digit.transform.apply(digit.run.glyphs[0].at)).collect();
    Some((Figures::of_digits(figures, width * run.size * a), places))
}

fn gather(zeros: &mut Frame, eights: &Frame, outer: Transform, digits: &mut Vec<Digit>) -> Option<()> {
    if zeros.items.len() != eights.items.len() {
        return None;
    }
    for (item, other) in zeros.items.iter_mut().zip(&eights.items) {
        let transform = item.transform.then(outer);
        match (&mut item.content, &other.content) {
            (Content::Text(run), Content::Text(other)) if run.glyphs.len() == other.glyphs.len() => {
                let pairs = std::mem::take(&mut run.glyphs).into_iter().zip(&other.glyphs);
                let (same, differing): (Vec<_>, Vec<_>) = pairs.partition(|(own, other)| own.id == other.id);
                let digit =
                    |(glyph, _)| Digit { run: TextRun { glyphs: vec![glyph], ..run.clone() }, transform };
                digits.extend(differing.into_iter().map(digit));
                run.glyphs = same.into_iter().map(|(glyph, _)| glyph).collect();
            }
            (Content::Group(group), Content::Group(other)) => {
                gather(&mut group.frame, &other.frame, transform, digits)?
            }
            (Content::Fill { path, .. }, Content::Fill { path: other, .. })
            | (Content::Stroke { path, .. }, Content::Stroke { path: other, .. })
                if path == other => {}
            _ => return None,
        }
    }
    zeros.items.retain(|item| !matches!(&item.content, Content::Text(run) if run.glyphs.is_empty()));
    Some(())
}
