//! Choosing the kind of output from its name, and adding its files.

use std::path::Path;

use super::images::{self, Pngs};
use super::job::Merge;
use super::options::Options;
use super::sheets::{Progress, Written};
use super::{print, tabletop};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::files::output::{Outputs, is_stream};

/// A name with one of these is not meant as a folder.
const OTHER_ENDINGS: [&str; 13] =
    ["jpg", "jpeg", "gif", "webp", "tif", "tiff", "bmp", "svg", "csv", "tsv", "json", "xlsx", "ods"];

#[derive(PartialEq)]
enum Kind {
    Pdf,
    Png,
    Folder,
}

/// Adds the files of a merge to `outputs`. `usual_paper` is that of the user's country.
pub(crate) fn write(
    merge: &Merge,
    options: &Options,
    path: &Path,
    usual_paper: &str,
    outputs: &Outputs,
    progress: &dyn Progress,
) -> Result<Written> {
    let kind = kind_of(path)?;
    let on_sheets = kind == Kind::Pdf || options.sheets.asks_for_sheets();
    check_options(merge, options, &kind, on_sheets)?;
    let dpi = options.images.dpi()?;
    if let Some((path, numbers)) = options.rows.ranges.as_ref().zip(merge.cards.numbers) {
        outputs.write(path, |file| numbers.write_ranges(merge.cards.numbers_used(), file))?;
    }
    let pngs = Pngs { options, dpi, path, outputs, progress };
    if options.images.tabletop {
        return tabletop::add(merge, &pngs);
    }
    let (sheets, range) = match on_sheets {
        true => print::lay_out(merge, options, usual_paper, dpi)?,
        false => (images::lay_out(merge, options, dpi)?, 0..merge.cards.count()),
    };
    match kind {
        Kind::Pdf => print::add_pdf((sheets, range), options, path, outputs, progress),
        Kind::Png => pngs.add_file(&sheets, range),
        Kind::Folder if on_sheets => pngs.add_sheets(&sheets, range),
        Kind::Folder => pngs.add_cards(&sheets),
    }
}

fn kind_of(path: &Path) -> Result<Kind> {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match ending.as_str() {
        _ if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) => Ok(Kind::Folder),
        "pdf" => Ok(Kind::Pdf),
        "png" => Ok(Kind::Png),
        _ if is_stream(path) => Ok(Kind::Pdf),
        other if OTHER_ENDINGS.contains(&other) => {
            Err(Error::new(format!("{} is named as neither a PDF nor a PNG", path.display()))
                .with_hint("end the name in .pdf or .png, or name a folder"))
        }
        _ => Ok(Kind::Folder),
    }
}

/// Refuses an option that this kind of output would ignore.
fn check_options(merge: &Merge, options: &Options, kind: &Kind, on_sheets: bool) -> Result<()> {
    let Options { sheets, images, .. } = options;
    let for_each_card = *kind == Kind::Folder && !on_sheets;
    let needs = [
        ("tabletop", images.tabletop, *kind == Kind::Folder, "a folder"),
        ("name", images.name.is_some(), for_each_card, "a folder of single cards"),
        ("preset", images.preset.is_some(), !on_sheets, "a PNG or a folder of single cards"),
        ("pixels", images.pixels.is_some(), !on_sheets, "a PNG or a folder of single cards"),
        ("transparent", images.transparent, *kind != Kind::Pdf, "a PNG or a folder"),
        ("split", sheets.split.is_some(), *kind == Kind::Pdf, "a PDF"),
        ("cmyk", sheets.cmyk, *kind == Kind::Pdf, "a PDF"),
        ("pdfx", sheets.press.pdfx.is_some(), *kind == Kind::Pdf, "a PDF"),
        ("sheets", sheets.sheets.is_some(), on_sheets, "sheets of paper"),
        ("order", sheets.order.is_some(), on_sheets, "sheets of paper"),
        ("group", sheets.group.is_some(), on_sheets, "sheets of paper"),
        ("start_at", sheets.start_at.is_some(), on_sheets, "sheets of paper"),
        ("margin", sheets.cutting.margin.is_some(), on_sheets, "sheets of paper"),
        ("gap", sheets.cutting.gap.is_some(), on_sheets, "sheets of paper"),
        (
            "back_offset",
            sheets.duplex.back_offset.is_some(),
            on_sheets && merge.designs.has_backs(),
            "sheets with backs",
        ),
    ];
    match needs.into_iter().find(|&(_, is_given, is_used, _)| is_given && !is_used) {
        Some((option, .., what)) => {
            Err(Error::new(message!("{option} is for {what}", option = Mention::Option(option))).with_hint(
                message!("leave it out, or change {output} or {paper}", output = Mention::Output, paper),
            ))
        }
        None => Ok(()),
    }
}
