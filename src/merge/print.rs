//! A merge as sheets of paper: a PDF, several, or a PNG of each page.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::arrangement::Arrangement;
use super::cards::resolved;
use super::job::Merge;
use super::layout::Layout;
use super::options::Options;
use super::sheets::{Progress, Sheets, Written};
use crate::base::error::Result;
use crate::base::message::{Mention, Message};
use crate::draw::Document;
use crate::files::output::{Outputs, earlier_parts, is_stream, named_parts};
use crate::paper::parse_sheet_range;
use crate::raster::Dpi;

/// The sheets of a run, and those of them that have been asked for.
pub(super) fn lay_out<'a>(
    merge: &'a Merge,
    options: &Options,
    usual_paper: &str,
    dpi: Dpi,
) -> Result<(Sheets<'a>, Range<u64>)> {
    let layout = Layout::new(merge, &options.sheets, usual_paper)?;
    let per_sheet = options.sheets.per_sheet.unwrap_or(u64::MAX).min(layout.imposition.per_sheet());
    let arrangement = Arrangement::new(merge, options, per_sheet)?;
    let range = parse_sheet_range(options.sheets.sheets.as_deref().unwrap_or("all"))?;
    let range = resolved(range, arrangement.sheets(), "sheet")
        .map_err(|error| error.after(Mention::Option("sheets")))?;
    Ok((Sheets::new(merge, layout, arrangement, merge.trim, dpi.get() as f32)?, range))
}

pub(super) fn add_pdf(
    (sheets, range): (Sheets, Range<u64>),
    options: &Options,
    path: &Path,
    outputs: &Outputs,
    progress: &dyn Progress,
) -> Result<Written> {
    let parts: Vec<(PathBuf, Range<u64>)> = match options.sheets.split {
        Some(most) => {
            let starts = range.clone().step_by(usize::try_from(most).unwrap_or(usize::MAX));
            named_parts(path, most, starts.map(|start| start..start.saturating_add(most).min(range.end)))?
        }
        None => vec![(path.into(), range.clone())],
    };
    // What has gone down a pipe cannot be taken back.
    if is_stream(path) {
        sheets.find_faults(range.clone())?;
    }
    let mut written = sheets.counts(range.clone());
    progress.start(written.pages, "pages");
    for (path, part) in parts {
        let bytes = document(&sheets, part, options, progress)?.export().add_pdf(outputs, &path);
        written.bytes += bytes.map_err(|failure| sheets.with_other_faults(failure, range.clone()))?;
        written.files.push(path);
    }
    sheets.check_for_press(range)?;
    if options.sheets.split.is_some() {
        earlier_parts(path, ".pdf", &written.files, |_| false)
            .into_iter()
            .for_each(|warning| sheets.merge.warn(warning));
    }
    written.advice.push(advice(&sheets, options));
    Ok(written)
}

/// The pages of a PDF.
pub(super) fn document<'a>(
    sheets: &'a Sheets,
    part: Range<u64>,
    options: &Options,
    progress: &'a dyn Progress,
) -> Result<Document<'a>> {
    let title = options.template.file_stem().unwrap_or_default().to_string_lossy();
    let document = sheets.whole(part.start, part.end - part.start)?;
    let document = document.title(title).cmyk(options.sheets.cmyk).press(sheets.merge.press.clone());
    Ok(document.on_progress(|done| progress.advance(done)))
}

/// How to print them.
pub(super) fn advice(sheets: &Sheets, options: &Options) -> Message {
    let how = match sheets.layout.backing {
        Some(backing) if backing.is_folded => ", then fold on the dashed line, glue and cut".into(),
        Some(_) => format!(", {}", options.sheets.duplex.advice()),
        None => String::new(),
    };
    format!("Print at actual size{how}.").into()
}
