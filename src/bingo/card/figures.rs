//! Short strings of digits that differ on every card, put together from a stamp for each character.

use crate::base::error::Result;
use crate::frame::{Color, Frame, Page, Point, StampId};
use crate::text::{Align, Typesetter, Weight};

const CHARACTERS: &str = "0123456789_-";

/// Digits, and two numbers with a separator between them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Code {
    /// Indices into `CHARACTERS`, filled from the end.
    characters: [u8; 64],
    start: usize,
}

impl Code {
    /// `2_004`: a colour's group and a face number.
    pub(super) fn group_face(group: u64, face: u64) -> Self {
        Self::pair((group, 1), 10, (face, 3))
    }

    /// `004`, in at least so many `digits`.
    pub(super) fn number(number: u64, digits: usize) -> Self {
        let mut code = Self { characters: [0; 64], start: 64 };
        code.prepend_number((number, digits));
        code
    }

    /// The same code after the digits of another `number`.
    pub(super) fn after(mut self, number: u64, digits: usize) -> Self {
        self.prepend_number((number, digits));
        self
    }

    /// `012-03`: a book and a page in it.
    pub(super) fn audit(book: u64, page: u64) -> Self {
        Self::pair((book, 3), 11, (page, 2))
    }

    /// Each number comes with the fewest digits that it may have.
    fn pair(first: (u64, usize), separator: u8, second: (u64, usize)) -> Self {
        let mut code = Self::number(second.0, second.1);
        code.prepend(separator);
        code.after(first.0, first.1)
    }

    fn prepend(&mut self, character: u8) {
        self.start -= 1;
        self.characters[self.start] = character;
    }

    fn prepend_number(&mut self, (mut number, digits): (u64, usize)) {
        let end = self.start;
        while number > 0 || end - self.start < digits {
            self.prepend((number % 10) as u8);
            number /= 10;
        }
    }

    fn characters(&self) -> impl Iterator<Item = usize> {
        self.characters[self.start..].iter().map(|&index| usize::from(index))
    }

    pub(super) fn text(&self) -> String {
        self.characters().map(|index| &CHARACTERS[index..=index]).collect()
    }
}

/// The characters of codes in one size and colour, each centred on the height of its origin.
#[derive(Debug, Clone)]
pub(super) struct Figures<T>(Vec<(T, f32)>);

impl Figures<Frame> {
    pub(super) fn new(typesetter: &Typesetter, size: f32, color: Color) -> Result<Self> {
        let figure = |index: usize| {
            let line = typesetter.line(&CHARACTERS[index..=index], Weight::Bold)?;
            let mut frame = Frame::new();
            line.draw_middle(&mut frame, Point::ZERO, Align::Left, size, color);
            Ok((frame, line.width(size)))
        };
        (0..CHARACTERS.len()).map(figure).collect::<Result<_>>().map(Self)
    }

    /// From the ten digits, which all take the same `width`.
    pub(super) fn of_digits(digits: impl IntoIterator<Item = Frame>, width: f32) -> Self {
        Self(digits.into_iter().map(|digit| (digit, width)).collect())
    }

    pub(super) fn turn_grey(&mut self) {
        for (frame, _) in self.0.iter_mut() {
            frame.turn_grey();
        }
    }

    pub(super) fn stamped(&self, scale: f32, mut stamp: impl FnMut(&Frame) -> StampId) -> Figures<StampId> {
        Figures(self.0.iter().map(|(frame, width)| (stamp(frame), width * scale)).collect())
    }
}

impl Figures<StampId> {
    pub(super) fn width(&self, code: &Code) -> f32 {
        code.characters().map(|index| self.0[index].1).sum()
    }

    /// Writes each character at its own place, and any more after the last.
    pub(super) fn write_at(&self, page: &mut Page, code: &Code, corner: Point, places: &[Point]) {
        let mut next = Point::ZERO;
        for (count, index) in code.characters().enumerate() {
            let (stamp, width) = self.0[index];
            let at = places.get(count).copied().unwrap_or(next);
            page.add_detail(stamp, corner + at);
            next = at + Point::new(width, 0.0);
        }
    }

    pub(super) fn write(&self, page: &mut Page, code: &Code, mut at: Point) {
        for index in code.characters() {
            let (stamp, width) = self.0[index];
            page.add_detail(stamp, at);
            at.x += width;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_face_pads_the_face_to_three_digits() {
        assert_eq!(Code::group_face(2, 4).text(), "2_004");
        assert_eq!(Code::group_face(18, u64::MAX).text(), format!("18_{}", u64::MAX));
        assert_eq!(Code::audit(12, 3).text(), "012-03");
    }
}
