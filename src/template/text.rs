//! A text with cells in it, as lines of literal words and cells, each in the style that it was drawn in.

use super::columns::Columns;
use super::tokens::Segment;
use crate::draw::Rect;
use crate::svg::Lettering;

pub(super) struct TextField {
    pub(super) lettering: Lettering,
    /// Each segment comes after the index of the piece whose style it takes.
    lines: Vec<Vec<(usize, Segment)>>,
    pub(super) room: Rect,
}

impl TextField {
    pub(super) fn new(lettering: Lettering, columns: &Columns, room: Rect) -> Self {
        let whole: String = lettering.pieces.iter().map(|piece| piece.text.as_str()).collect();
        let tokens = columns.tokens(&whole);
        let mut lines = vec![Vec::new()];
        let mut next = tokens.iter().peekable();
        let mut done = 0;
        let mut end = 0;
        for (index, piece) in lettering.pieces.iter().enumerate() {
            end += piece.text.len();
            while done < end {
                let literal_end = next.peek().map_or(end, |(range, _)| range.start.clamp(done, end));
                for (place, words) in whole[done..literal_end].split('\n').enumerate() {
                    if place > 0 {
                        lines.push(Vec::new());
                    }
                    // An empty line keeps its style, which gives it a height.
                    if !words.is_empty() || whole[done..literal_end].contains('\n') {
                        lines
                            .last_mut()
                            .into_iter()
                            .for_each(|line| line.push((index, Segment::Literal(lettering.cased(words)))));
                    }
                }
                done = literal_end;
                // A token that is split between styles takes the one in its middle.
                match next.next_if(|(range, _)| range.start <= done && range.start.midpoint(range.end) < end)
                {
                    Some((range, column)) => {
                        lines
                            .last_mut()
                            .into_iter()
                            .for_each(|line| line.push((index, Segment::Cell(*column))));
                        done = range.end;
                    }
                    None => done = done.max(end),
                }
            }
        }
        Self { lettering, lines, room }
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().flatten().filter_map(|(_, segment)| match segment {
            Segment::Cell(column) => Some(*column),
            Segment::Literal(_) => None,
        })
    }

    /// The lines that show for a row. One of nothing but empty cells closes up, as in an address.
    pub(super) fn lines(&self, cells: &[&str]) -> impl Iterator<Item = &[(usize, Segment)]> {
        let is_blank = |(_, segment): &(usize, Segment)| match segment {
            Segment::Cell(column) => cells[*column].is_empty(),
            Segment::Literal(words) => words.trim().is_empty(),
        };
        let has_cell = |(_, segment): &(usize, Segment)| matches!(segment, Segment::Cell(_));
        self.lines
            .iter()
            .map(Vec::as_slice)
            .filter(move |line| !line.iter().all(is_blank) || !line.iter().any(has_cell))
    }
}
