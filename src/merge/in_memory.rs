//! A merge that touches no disk: its PDF and PNGs as bytes, and a look at one card or sheet.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::Range;
use std::sync::Mutex;

use super::job::{Merge, words_of};
use super::options::Options;
use super::sheets::{Progress, Sheets, Written};
use super::{images, print};
use crate::base::error::Result;
use crate::base::workers::lock;
use crate::raster::Dpi;
use crate::svg::Source;
use crate::template::tokens_in;

/// A field of the templates, and what fills it on one card.
#[derive(serde::Serialize)]
pub(crate) struct Binding {
    /// As it is typed in a template. `None` for an element that bears its column's name.
    token: Option<String>,
    column: Option<String>,
    cell: Option<String>,
}

/// Which side of which card or sheet to draw. Each counts from 0, and stops at the last.
#[derive(Clone, Copy)]
pub(crate) struct Look {
    pub(crate) index: u64,
    pub(crate) side: u64,
    /// About how long the PNG's longer side is.
    pub(crate) pixels: u32,
}

pub(crate) struct Proof {
    pub(crate) png: Vec<u8>,
    /// 2 if there is a back.
    pub(crate) sides: u64,
}

impl Look {
    fn at(self, sheets: &Sheets, range: Range<u64>) -> Result<Proof> {
        let document = sheets.whole(range.start.saturating_add(self.index).min(range.end - 1), 1)?;
        let sides = document.page_count();
        let dpi = Dpi::for_pixels(self.pixels, document.size());
        Ok(Proof { png: document.export().png(self.side.min(sides - 1), dpi)?, sides })
    }
}

impl Merge {
    pub(crate) fn write_pdf(
        &self,
        options: &Options,
        usual_paper: &str,
        out: impl Write + Send,
        progress: &dyn Progress,
    ) -> Result<Written> {
        let (sheets, range) = print::lay_out(self, options, usual_paper, options.images.dpi()?)?;
        let mut written = sheets.counts(range.clone());
        progress.start(written.pages, "pages");
        let bytes = print::document(&sheets, range.clone(), options, progress)?.write_pdf(out);
        written.bytes = bytes.map_err(|failure| sheets.with_other_faults(failure, range.clone()))?;
        sheets.check_for_press(range)?;
        written.advice.push(print::advice(&sheets, options));
        Ok(written)
    }

    /// The PNG of each card and back, by its name. `admit` may refuse one of so many bytes.
    pub(crate) fn pngs(
        &self,
        options: &Options,
        admit: impl Fn(usize) -> Result<()> + Sync,
        progress: &dyn Progress,
    ) -> Result<BTreeMap<String, Vec<u8>>> {
        let dpi = options.images.dpi()?;
        let sheets = images::lay_out(self, options, dpi)?;
        let (document, name) = images::single_cards(&sheets, options)?;
        progress.start(document.page_count(), "images");
        let document =
            document.transparent(options.images.transparent).on_progress(|done| progress.advance(done));
        let files = Mutex::new(BTreeMap::new());
        let drawn = document.for_each_png(dpi, |page, png| {
            admit(png.len())?;
            lock(&files).insert(name(page), png.to_vec());
            Ok(())
        });
        drawn.map_err(|failure| sheets.with_other_faults(failure, 0..self.cards.count()))?;
        Ok(std::mem::take(&mut lock(&files)))
    }

    /// What a PDF would hold, and a look at any sheet that is asked for.
    pub(crate) fn sheet_proof(
        &self,
        options: &Options,
        usual_paper: &str,
        look: Option<Look>,
    ) -> Result<(Written, Option<Proof>)> {
        let (sheets, range) = print::lay_out(self, options, usual_paper, Dpi::default())?;
        let mut written = sheets.counts(range.clone());
        written.advice.push(print::advice(&sheets, options));
        let proof = look.map(|look| look.at(&sheets, range)).transpose()?;
        Ok((written, proof))
    }

    pub(crate) fn card_proof(&self, options: &Options, look: Look) -> Result<Proof> {
        let sheets = images::lay_out(self, options, Dpi::for_pixels(look.pixels, self.card_size()))?;
        look.at(&sheets, 0..self.cards.count())
    }

    pub(crate) fn column_names(&self) -> Vec<&str> {
        let columns = &self.supplies.columns;
        (0..columns.count()).map(|column| columns.name(column)).filter(|name| !name.is_empty()).collect()
    }

    /// Every field, with its cell on the card with that `index`, or else on the last.
    pub(crate) fn bindings(&self, options: &Options, index: u64) -> Result<Vec<Binding>> {
        let files = &*self.supplies.assets.files;
        let columns = &self.supplies.columns;
        let words = words_of(&Source::read(files, &options.template)?, options, files)?;
        let mut fields: Vec<_> =
            tokens_in(&words, columns).into_iter().map(|(token, column)| (Some(token), column)).collect();
        for column in self.designs.all.iter().flat_map(|design| design.template.columns()) {
            if fields.iter().all(|(_, taken)| *taken != Some(column)) {
                fields.push((None, Some(column)));
            }
        }
        self.cards.cursor().with_row(self.cards.card(index.min(self.cards.count() - 1)), |row| {
            let binding = |(token, column): (Option<String>, Option<usize>)| Binding {
                token,
                column: column.map(|column| columns.name(column).into()),
                cell: column.map(|column| row.cells[column].chars().take(200).collect()),
            };
            Ok(fields.into_iter().map(binding).collect())
        })
    }
}
