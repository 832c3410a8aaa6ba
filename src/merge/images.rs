//! A merge as PNG: a file for each card, at any size, or for each page of its sheets.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use super::arrangement::Arrangement;
use super::designs::Side;
use super::job::Merge;
use super::layout::{Layout, measure};
use super::names::{BACK, Names, USUAL_STEM};
use super::options::{Options, Preset};
use super::sheets::{Progress, Sheets, Written};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::{counted, quoted};
use crate::draw::{Document, Size};
use crate::files::output::{Outputs, is_numbered, leftovers};
use crate::frame::Pt;
use crate::paper::SheetSetup;
use crate::raster::Dpi;
use crate::template::Format;

/// A poker card at the 300 dpi that its makers ask for.
const POKER_PIXELS: [f32; 2] = [750.0, 1_050.0];

/// The cards, each on a page of its own that is a whole number of pixels.
pub(super) fn lay_out<'a>(merge: &'a Merge, options: &Options, dpi: Dpi) -> Result<Sheets<'a>> {
    let per_point = dpi.get() as f32 / 72.0;
    let card = merge.card_size();
    let mut setup = SheetSetup { margin: Pt(0.0), ..options.sheets.setup(card)? };
    let mut trim = merge.trim;
    let bleed = 2.0 * setup.bleed.0 * per_point;
    let pixels = match (options.images.preset, &options.images.pixels) {
        (Some(preset), _) => {
            let [width, height] = POKER_PIXELS;
            let cut =
                if card.width > card.height { Size::new(height, width) } else { Size::new(width, height) };
            let bleed = if preset == Preset::GameCrafter { 37.5 } else { 36.0 };
            setup.bleed = Pt(bleed / per_point);
            if options.design.trim.is_none() {
                trim = own_bleed(card, cut, bleed, merge);
            }
            cut
        }
        (_, Some(text)) => {
            let (width, height) =
                parse_pixels(text).map_err(|error| error.after(Mention::Option("pixels")))?;
            // The bleed keeps its share of the card.
            let scale = width / (card.width + 2.0 * setup.bleed.0);
            let bleed = 2.0 * setup.bleed.0 * scale;
            setup.bleed = Pt(bleed / 2.0 / per_point);
            Size::new(
                width - bleed,
                height.unwrap_or((card.height * scale + bleed).round()).max(bleed + 1.0) - bleed,
            )
        }
        _ => {
            let [width, height] = [card.width, card.height]
                .map(|side| (side * per_point + bleed).round().max(bleed + 1.0) - bleed);
            Size::new(width, height)
        }
    };
    let cut = Size::new(pixels.width / per_point, pixels.height / per_point);
    let is_resized = options.images.preset.is_some() || options.images.pixels.is_some();
    if is_resized
        && !(Format { cut, bleed: 0.0, trim, resolution: 1.0 }).suits(merge.designs.all[0].template.size)
    {
        let message = format!(
            "the template is {}, which does not fill {:.0} x {:.0} pixels",
            measure(card),
            pixels.width,
            pixels.height
        );
        merge.warn(Error::new(message).with_hint("give its page that shape"));
    }
    let arrangement = Arrangement::in_order(merge.cards.count(), 1);
    Sheets::new(merge, Layout::snug(setup, cut, (1, 1)), arrangement, trim, dpi.get() as f32)
}

/// How much of each side of a template is bleed, if it has the size of a maker's whole image.
fn own_bleed(card: Size, cut: Size, bleed: f32, merge: &Merge) -> f32 {
    let miss = |width: f32, height: f32| (card.width / card.height - width / height).abs();
    let (width, height) = (cut.width + 2.0 * bleed, cut.height + 2.0 * bleed);
    if miss(width, height) > 0.005 || miss(cut.width, cut.height) < miss(width, height) {
        return 0.0;
    }
    let warning =
        Error::new("the template has the shape of a card with its bleed, so its edges are taken for that");
    merge.warn(
        warning.with_hint(message!("say so with {trim} 0.125in, or that they are not with {trim} 0", trim)),
    );
    card.width * bleed / width
}

/// Reads `600` or `600x840`.
fn parse_pixels(text: &str) -> Result<(f32, Option<f32>)> {
    let side = |digits: &str| {
        digits.trim().parse::<u16>().ok().filter(|side| (16..=32_000).contains(side)).map(f32::from)
    };
    let sides: Option<Vec<f32>> =
        text.trim().trim_end_matches("px").split(['x', 'X', '×']).map(side).collect();
    match sides.as_deref() {
        Some(&[width]) => Ok((width, None)),
        Some(&[width, height]) => Ok((width, Some(height))),
        _ => Err(Error::new(format!("{} is not a size in pixels", quoted(text)))
            .with_hint("write it like 600 or 600x840, with sides from 16 to 32,000")),
    }
}

/// A page for each card and its back, or for one back of them all, and the name of each page's file.
pub(super) fn single_cards<'a>(
    sheets: &'a Sheets,
    options: &Options,
) -> Result<(Document<'a>, impl Fn(u64) -> String + Sync + use<'a>)> {
    let merge: &'a Merge = sheets.merge;
    let names = Names::new(merge, options.images.name.as_deref())?;
    let cards = merge.cards.count();
    let are_alike = merge.designs.are_backs_alike();
    let backs = if merge.designs.has_backs() { if are_alike { 1 } else { cards } } else { 0 };
    let name = move |page: u64| match page.checked_sub(cards) {
        None => format!("{}.png", names.of(merge, page)),
        Some(_) if are_alike => format!("{BACK}.png"),
        Some(card) => format!("{}-{BACK}.png", names.of(merge, card)),
    };
    let document = sheets.document(cards + backs, move |page| {
        page.checked_sub(cards).map_or((page, Side::Front), |card| (card, Side::Back))
    })?;
    Ok((document, name))
}

/// What the ways of writing PNG share.
pub(super) struct Pngs<'a> {
    pub(super) options: &'a Options,
    pub(super) dpi: Dpi,
    pub(super) path: &'a Path,
    pub(super) outputs: &'a Outputs,
    pub(super) progress: &'a dyn Progress,
}

impl Pngs<'_> {
    /// The first page alone.
    pub(super) fn add_file(&self, sheets: &Sheets, range: Range<u64>) -> Result<Written> {
        if range.end - range.start > 1 {
            let thing = if sheets.layout.paper.is_some() { "sheet" } else { "card" };
            let message =
                format!("one PNG holds only the first of {}", counted(range.end - range.start, thing));
            let hint = message!(
                "give {output} a folder for them all, or choose one with {rows}",
                output = Mention::Output,
                rows
            );
            sheets.merge.warn(Error::new(message).with_hint(hint));
        }
        let document = sheets.whole(range.start, 1)?.transparent(self.options.images.transparent);
        let bytes = document.export().add_png(0, self.dpi, self.outputs, self.path)?;
        Ok(Written {
            pages: 1,
            bytes,
            files: vec![self.path.into()],
            ..sheets.counts(range.start..range.start + 1)
        })
    }

    /// Each page of some sheets.
    pub(super) fn add_sheets(&self, sheets: &Sheets, range: Range<u64>) -> Result<Written> {
        let each = sheets.pages_per_sheet();
        let digits = sheets.arrangement.sheets().to_string().len().max(4);
        let name = |page: u64| {
            format!(
                "sheet-{:0digits$}{}.png",
                range.start + page / each + 1,
                ["", "-back"][(page % each) as usize]
            )
        };
        let document = sheets.whole(range.start, range.end - range.start)?;
        self.add_folder(sheets, document, range.clone(), "sheet", name)
    }

    pub(super) fn add_cards(&self, sheets: &Sheets) -> Result<Written> {
        let (document, name) = single_cards(sheets, self.options)?;
        self.add_folder(sheets, document, 0..sheets.merge.cards.count(), USUAL_STEM, name)
    }

    fn add_folder(
        &self,
        sheets: &Sheets,
        document: Document,
        range: Range<u64>,
        stem: &str,
        name: impl Fn(u64) -> String + Sync,
    ) -> Result<Written> {
        let pages = document.page_count();
        self.progress.start(pages, "images");
        let document = document
            .transparent(self.options.images.transparent)
            .on_progress(|done| self.progress.advance(done));
        let bytes = document.export().add_folder_of_pngs(self.dpi, self.outputs, self.path, &name);
        let bytes = bytes.map_err(|failure| sheets.with_other_faults(failure, range.clone()))?;
        let names: Vec<String> = (0..pages).map(name).collect();
        if self.options.rows.rows.is_none() && self.options.sheets.sheets.is_none() {
            let written: BTreeSet<&str> = names.iter().map(String::as_str).collect();
            let is_left = |name: &str| {
                !written.contains(name)
                    && [".png", "-back.png"].iter().any(|ending| is_numbered(name, stem, ending))
            };
            if let Some(warning) = leftovers(self.path, is_left) {
                sheets.merge.warn(warning);
            }
        }
        let files = names.iter().map(|name| self.path.join(name)).collect();
        Ok(Written { pages, bytes, files, ..sheets.counts(range) })
    }
}
