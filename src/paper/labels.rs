//! Sheets of die-cut labels, badges and business cards.

use super::size::{MM, Paper};
use crate::base::error::{Error, Result};
use crate::base::wording::{quoted, suggestion};
use crate::frame::Size;

const INCH: f32 = 72.0;

/// A sheet's labels, which lie in the middle of it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct LabelSheet {
    /// Avery's numbers for sheets that are cut alike.
    names: &'static [&'static str],
    paper: &'static str,
    pub(super) label: Size,
    /// Across and down.
    pub(super) grid: (u64, u64),
    /// Between two columns. Rows touch, but for `row_gap`.
    pub(super) column_gap: f32,
    pub(super) row_gap: f32,
}

const fn letter(names: &'static [&str], width: f32, height: f32, grid: (u64, u64), gap: f32) -> LabelSheet {
    let label = Size::new(width * INCH, height * INCH);
    LabelSheet { names, paper: "letter", label, grid, column_gap: gap * INCH, row_gap: 0.0 }
}

const fn a4(names: &'static [&str], width: f32, height: f32, grid: (u64, u64)) -> LabelSheet {
    let label = Size::new(width * MM, height * MM);
    LabelSheet { names, paper: "a4", label, grid, column_gap: 0.1 * INCH, row_gap: 0.0 }
}

const SHEETS: [LabelSheet; 14] = [
    letter(&["5160", "5260", "8160"], 2.625, 1.0, (3, 10), 0.125),
    letter(&["5161", "5261", "8161"], 4.0, 1.0, (2, 10), 0.1875),
    letter(&["5162", "5262", "8162"], 4.0, 4.0 / 3.0, (2, 7), 0.1875),
    letter(&["5163", "5263", "8163"], 4.0, 2.0, (2, 5), 0.1875),
    letter(&["5164", "5264", "8164"], 4.0, 10.0 / 3.0, (2, 3), 0.1875),
    letter(&["5167", "5267", "8167"], 1.75, 0.5, (4, 20), 0.3),
    letter(&["5371", "8371"], 3.5, 2.0, (2, 5), 0.0),
    LabelSheet { row_gap: 12.0, ..letter(&["5395", "8395"], 3.375, 7.0 / 3.0, (2, 4), 0.375) },
    a4(&["l7159", "j8159"], 63.5, 33.9, (3, 8)),
    a4(&["l7160", "j8160"], 63.5, 38.1, (3, 7)),
    a4(&["l7163", "j8163"], 99.06, 38.1, (2, 7)),
    a4(&["l7165", "j8165"], 99.06, 67.73, (2, 4)),
    a4(&["l7173", "j8173"], 99.06, 57.0, (2, 5)),
    a4(&["l7651", "j8651"], 38.1, 21.2, (5, 13)),
];

impl LabelSheet {
    /// Reads `5160`, `Avery 5160` or `L7160`.
    pub(crate) fn named(typed: &str) -> Result<Self> {
        let name = typed.trim().to_lowercase();
        let name = name.trim_start_matches("avery").trim_start_matches([' ', '-', '_']);
        let is_named = |known: &&str| *known == name || known.strip_prefix('l') == Some(name);
        SHEETS.into_iter().find(|sheet| sheet.names.iter().any(is_named)).ok_or_else(|| {
            Error::new(format!("there is no label sheet {}", quoted(typed)))
                .with_hint(suggestion("", SHEETS.map(|sheet| sheet.names[0])))
        })
    }

    /// The name of each sheet, and how many labels it has.
    pub(crate) fn all() -> impl Iterator<Item = (&'static str, u64)> {
        SHEETS.iter().map(|sheet| (sheet.names[0], sheet.grid.0 * sheet.grid.1))
    }

    pub(crate) fn paper(self) -> Result<Paper> {
        self.paper.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paper::Imposition;

    #[test]
    fn labels_lie_where_their_maker_cuts_them() {
        for (name, first, second_column, second_row) in [
            ("Avery 5160", (13.5, 36.0), 211.5, 108.0),
            ("8163", (11.25, 36.0), 312.75, 180.0),
            ("5371", (54.0, 36.0), 306.0, 180.0),
            ("5395", (49.5, 42.0), 319.5, 222.0),
            ("L7160", (20.4, 42.9), 207.6, 150.9),
            ("7165", (13.2, 37.0), 301.2, 229.0),
        ] {
            let sheet = LabelSheet::named(name).unwrap();
            let labels = Imposition::of_labels(sheet, sheet.paper().unwrap().size);
            let found =
                [labels.across(0).x, labels.across(0).y, labels.across(1).x, labels.across(labels.columns).y];
            for (found, stated) in found.into_iter().zip([first.0, first.1, second_column, second_row]) {
                assert!((found - stated).abs() < 0.1, "{name}: {found} for {stated}");
            }
        }
    }
}
