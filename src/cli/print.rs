//! `dauber print`: a job as PDF, with its record and manifest.

use std::ffi::OsString;
use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;

use super::console::Console;
use super::job_args::{JobArgs, Purpose, shell_word};
use super::table_output::Csv;
use super::{Outcome, plan, viewer};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, duration, file_size, grouped};
use crate::bingo::job::{Job, Options, Sheets, parse_sheet_range};
use crate::files::encoding::decode_text;
use crate::files::output::{Outputs, Stored, earlier_parts, is_stream, shown};
use crate::files::real_path;

const MAX_FILES: usize = 10_000;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber print -o bingo.pdf                      3,780 cards on 630 Legal sheets
  dauber print --cards 24 --title \"Spring Fair\"  a few for a home printer
  dauber print bingo.job.toml --sheets 41-42     again, just what jammed")]
pub(super) struct Args {
    /// The PDF to write, or - for standard output; NAME.job.toml goes beside it [default: bingo.pdf]
    #[arg(short, long, value_name = "FILE.pdf")]
    output: Option<PathBuf>,
    /// Only these sheets, such as 41-42
    #[arg(long, value_name = "A-B")]
    sheets: Option<String>,
    /// Write several files, of at most N sheets each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    split: Option<u64>,
    /// List which faces are on which sheet and in which book
    #[arg(long, value_name = "FILE.csv")]
    manifest: Option<PathBuf>,
    /// Replace the record of a different job
    #[arg(long)]
    force: bool,
    /// Show the PDF when it is done
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let started = Instant::now();
    let range = args.sheets.as_deref().unwrap_or("all");
    // The process ends with this command, so freeing a long list's glyphs one by one is wasted time.
    let job = ManuallyDrop::new(args.job.resolve(Purpose::Print(range), console)?);
    job.check_pictures()?;
    let sheets = job.sheets(parse_sheet_range(range)?)?;
    let output = output_path(&args, &job, &sheets)?;
    let bar = console.progress(sheets.count(), "sheets");
    let advance = |done| bar.inc(done);
    let parts = parts(sheets.clone().on_progress(&advance), args.split, &output)?;
    let record = (!is_stream(&output)).then(|| record_of(&output));
    let is_name_used = args.split.is_some() || record.as_deref().is_some_and(Path::exists);

    // The record takes its name first, so that no cards ever exist without it.
    let outputs = Outputs::sparing(job.inputs());
    if let Some(path) = &record {
        // Where nothing can be written, the file to name is the one that was asked for.
        add_record(&outputs, &job, path, args.force).map_err(|error| match error.is_failed_access() {
            true => Outputs::default().write_bytes(&output, &[]).err().unwrap_or(error),
            false => error,
        })?;
    }
    if let Some(path) = &args.manifest {
        if record.as_ref().is_some_and(|record| real_path(record) == real_path(path)) {
            return Err(Error::new(format!(
                "{} is already another file of this job: its record",
                path.display()
            ))
            .with_hint("choose another name"));
        }
        outputs.write(path, |file| write_manifest(file, &parts))?;
    }
    let mut bytes = 0;
    for (path, part) in &parts {
        if args.split.is_some() && !args.force {
            spare_other_job(path)?;
        }
        bytes += part.add_pdf(&outputs, path)?;
    }
    outputs.commit()?;
    bar.finish_and_clear();
    if is_name_used {
        let written = parts.iter().map(|(path, _)| path);
        let left = earlier_parts(&output, ".pdf", written, |part| record_of(part).exists());
        left.iter().for_each(|warning| console.warn(warning));
    }

    if console.json || !console.quiet {
        let files: Vec<&Path> = parts.iter().map(|(path, _)| path.as_path()).collect();
        let run = Run {
            job: &job,
            sheets: &sheets,
            files,
            output: &output,
            record: record.as_deref(),
            bytes,
            elapsed: started.elapsed(),
        };
        run.report(console)?;
    }
    if args.open {
        viewer::open(&parts[0].0, console);
    }
    Ok(Outcome::Done)
}

/// `path` with `suffix` before its extension.
fn suffixed(path: &Path, suffix: &str) -> PathBuf {
    let mut name = OsString::from(path.with_extension(""));
    name.push(format!("{suffix}.pdf"));
    name.into()
}

fn output_path(args: &Args, job: &Job, sheets: &Sheets) -> Result<PathBuf> {
    let Some(path) = &args.output else {
        let mut name = OsString::from(args.job.stem().unwrap_or_else(|| "bingo".into()));
        // A reprint of a few sheets must not replace the whole run.
        if sheets.count() < job.plan().pages {
            name.push(format!("-sheets-{}-{}", sheets.ends().0, sheets.ends().1));
        }
        name.push(".pdf");
        return Ok(name.into());
    };
    if is_stream(path) {
        return Ok(path.clone());
    }
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    if path.is_dir()
        || path.to_string_lossy().ends_with(std::path::is_separator)
        || path.file_name().is_none()
    {
        return Err(Error::new(format!("-o {} names no file", path.display()))
            .with_hint(format!("name the PDF, such as {}", path.join("bingo.pdf").display())));
    }
    if matches!(extension.as_deref(), Some("png" | "jpg" | "toml" | "csv")) {
        return Err(Error::new(format!(
            "print writes PDF, and {} is named as something else",
            path.display()
        ))
        .with_hint("end the name in .pdf, or use dauber preview for a PNG"));
    }
    Ok(path.clone())
}

fn parts<'a>(sheets: Sheets<'a>, split: Option<u64>, output: &Path) -> Result<Vec<(PathBuf, Sheets<'a>)>> {
    let Some(most) = split else { return Ok(vec![(output.to_owned(), sheets)]) };
    if is_stream(output) {
        return Err(Error::new(format!(
            "--split makes several files, which cannot go to {}",
            shown(output).display()
        ))
        .with_hint("give -o the name of a file"));
    }
    let parts: Vec<Sheets> = sheets.split(most).take(MAX_FILES + 1).collect();
    if parts.len() > MAX_FILES {
        return Err(Error::new(format!(
            "--split {most} would make more files than the limit of {}",
            grouped(MAX_FILES as u64)
        ))
        .with_hint("put more sheets in each"));
    }
    let digits = parts.len().to_string().len();
    Ok((1..)
        .zip(parts)
        .map(|(number, part)| (suffixed(output, &format!("-{number:0digits$}")), part))
        .collect())
}

fn record_of(pdf: &Path) -> PathBuf {
    pdf.with_extension("job.toml")
}

/// Refuses a part whose name is that of another job's PDF.
fn spare_other_job(part: &Path) -> Result<()> {
    let record = record_of(part);
    if part.exists() && record.exists() {
        return Err(Error::new(format!(
            "{} is the PDF of another job, {}",
            part.display(),
            record.display()
        ))
        .with_hint("choose another name with -o, or replace it with --force"));
    }
    Ok(())
}

/// Adds the record, unless the same one is already there.
fn add_record(outputs: &Outputs, job: &Job, path: &Path, force: bool) -> Result<()> {
    let text = job.record(path.parent().unwrap_or(Path::new("")))?;
    let is_there = holds_record(path, &text);
    if is_there || !force {
        let (path, text) = (path.to_owned(), text.clone());
        outputs.require(move || {
            if !path.exists() || holds_record(&path, &text) {
                return Ok(());
            }
            Err(Error::new(format!("{} records a different job, and may be the only key to cards already on paper", path.display()))
                .with_hint(format!("choose another name with -o, print that job again with dauber print {}, or replace it with --force", shell_word(&path))))
        })?;
    }
    if is_there {
        Ok(())
    } else {
        outputs.store(path, Stored::Record, |file| file.write_all(text.as_bytes()))
    }
}

/// Whether the file at `path` records the same job as `text`.
fn holds_record(path: &Path, text: &str) -> bool {
    std::fs::read(path).is_ok_and(|bytes| {
        bytes == text.as_bytes() || Options::from_toml(&decode_text(&bytes)) == Options::from_toml(text)
    })
}

fn write_manifest(out: impl Write, parts: &[(PathBuf, Sheets)]) -> io::Result<()> {
    let header = ["face", "sheet", "slot", "color", "session", "player", "book", "book_page", "file", "page"];
    let mut table = Csv::new(out, header)?;
    for (pdf, part) in parts {
        let name = pdf.file_name().unwrap_or_default().to_string_lossy();
        for card in part.whereabouts() {
            table.numbers([card.face, card.sheet, card.slot])?;
            table.text(card.color)?;
            table.numbers([card.session, card.player, card.player])?;
            table.text(&card.book_page.map(|page| page.to_string()).unwrap_or_default())?;
            table.text(&name)?;
            table.numbers([card.sheet - part.ends().0 + 1])?;
            table.end_row()?;
        }
    }
    table.finish()
}

/// A finished run.
struct Run<'a> {
    job: &'a Job,
    sheets: &'a Sheets<'a>,
    files: Vec<&'a Path>,
    output: &'a Path,
    record: Option<&'a Path>,
    bytes: u64,
    elapsed: Duration,
}

impl Run<'_> {
    fn report(&self, console: Console) -> Result<()> {
        let (plan, options, (from, to)) = (self.job.plan(), self.job.options(), self.sheets.ends());
        let (mut cards, mut first, mut last) = (plan.cards, Some(plan.first_face), Some(plan.last_face));
        if self.sheets.count() < plan.pages {
            let faces = || self.sheets.whereabouts().map(|card| card.face);
            (cards, first, last) = (faces().count() as u64, faces().min(), faces().max());
        }
        let sheets = to.min(plan.sheets).saturating_sub(from - 1);

        let names = match self.files[..] {
            [first, .., last] => format!("{} to {}", first.display(), last.display()),
            _ => shown(self.files[0]).display().to_string(),
        };
        let mut text = format!(
            "Wrote {names}: {} on {}",
            counted(cards, "card"),
            counted(sheets, &format!("{} sheet", self.job.paper().title()))
        );
        if self.sheets.count() > sheets {
            text += &format!(" and {}", counted(self.sheets.count() - sheets, "caller's page"));
        }
        if let (Some(first), Some(last)) = (first, last) {
            text += &format!(", faces {} to {}", grouped(first), grouped(last));
        }
        text += &format!(", {} in {}\n", file_size(self.bytes), duration(self.elapsed));
        for font in options.look.system_fonts.iter().flatten() {
            text += &format!("System font:  {} ({})\n", font.name, font.path.display());
        }
        if let Some(seed) = options.faces.seed {
            text += &format!("Seed:         {seed}\n");
        }
        if let Some(record) = self.record.map(shell_word) {
            text += &format!("Print again:  dauber print {record}\n");
            if plan.next_face + plan.cards - 1 <= self.job.deck().capacity() {
                let next = shell_word(&suffixed(self.output, &format!("-from-{}", plan.next_face)));
                text +=
                    &format!("More cards:   dauber print {record} --start {} -o {next}\n", plan.next_face);
            }
        } else {
            text += "No job record was written, as there is no file for it to lie beside.\n";
        }

        let mut value = plan::to_json(self.job);
        let printed = json!({
            "cards": cards, "sheets": sheets, "pages": self.sheets.count(), "first_face": first, "last_face": last,
            "seed": options.faces.seed, "series": options.look.series,
            "files": self.files.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            "record": self.record.map(Path::to_string_lossy), "system_fonts": options.look.system_fonts.iter().flatten().map(|font| &font.name).collect::<Vec<_>>(),
            "bytes": self.bytes, "seconds": self.elapsed.as_secs_f64(),
        });
        for (key, field) in printed.as_object().into_iter().flatten() {
            value[key] = field.clone();
        }
        console.summary(text, &value)
    }
}
