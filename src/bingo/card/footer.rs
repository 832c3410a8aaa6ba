//! The strip under the grid: group_face, audit number, colour name, series and seed.

use super::design::{Design, FooterStyle};
use super::figures::Code;
use super::geometry::Geometry;
use crate::base::error::Result;
use crate::frame::{Color, Frame, Point};
use crate::text::{Align, Line, Typesetter, Weight};

const CODE_SIZE: f32 = 10.0;
const SMALL_PRINT: f32 = 7.0;
const SPACE: f32 = 8.0;

/// Where the parts of a footer go. It leaves room for the longest codes of the job.
pub(super) struct Footer {
    pub(super) code_size: f32,
    pub(super) code_at: Point,
    pub(super) audit_at: Point,
    book: Option<(Line, Point)>,
    small_print: Line,
    /// Where the codes end.
    free_from: f32,
    right: Point,
}

impl Footer {
    pub(super) fn new(
        design: &Design,
        show_seed: bool,
        geometry: &Geometry,
        typesetter: &Typesetter,
    ) -> Result<Self> {
        let area = geometry.footer.inset(1.5);
        let y = geometry.footer.center().y - 0.4;
        let last_face = design.last_face.max(1_000);
        let is_full = design.footer == FooterStyle::Full;
        let longest = if is_full { Code::group_face(88, last_face) } else { Code::number(last_face, 3) };
        let longest = typesetter.line(&longest.text(), Weight::Bold)?;
        let code_size = longest.size_to_fit(if is_full { CODE_SIZE } else { SMALL_PRINT }, area.width / 4.0);
        let mut x = area.x + longest.width(code_size);
        let mut book = None;
        let mut audit_at = Point::ZERO;
        if let Some((last_book, last_page)) = design.last_audit.filter(|_| design.footer != FooterStyle::None)
        {
            let word = typesetter.line(&format!("{} ", design.phrases.book), Weight::Regular)?;
            audit_at = Point::new(x + 2.0 + word.width(SMALL_PRINT), y);
            x = audit_at.x
                + typesetter.line(&Code::audit(last_book, last_page).text(), Weight::Bold)?.width(code_size);
            book = Some((word, audit_at));
        }
        let small_print = design.small_print(show_seed).collect::<Vec<_>>().join(" · ");
        Ok(Self {
            code_size,
            code_at: Point::new(area.x, y),
            audit_at,
            book,
            small_print: typesetter.line(&small_print, Weight::Regular)?,
            free_from: x + SPACE / 2.0,
            right: Point::new(area.right(), y),
        })
    }

    /// Draws what every card of one colour has.
    pub(super) fn draw(&self, frame: &mut Frame, color_name: &Line, ink: Color) {
        const NAME_SIZE: f32 = 8.0;
        if let Some((word, at)) = &self.book {
            word.draw_middle(frame, *at, Align::Right, SMALL_PRINT, ink);
        }
        let wanted = color_name.width(NAME_SIZE) + SPACE + self.small_print.width(SMALL_PRINT);
        let shrink = ((self.right.x - self.free_from) / wanted).min(1.0);
        color_name.draw_middle(
            frame,
            Point::new(self.free_from, self.right.y),
            Align::Left,
            NAME_SIZE * shrink,
            ink,
        );
        self.small_print.draw_middle(frame, self.right, Align::Right, SMALL_PRINT * shrink, ink);
    }
}
