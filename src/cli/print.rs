//! `dauber print`: a job as PDF, with its record and manifest.

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;

use super::console::Console;
use super::faces::csv_text;
use super::job_args::{JobArgs, shell_word};
use super::{Outcome, plan, viewer};
use crate::error::{Error, Result};
use crate::job::{Job, Options, Sheets, parse_sheet_range};
use crate::output::{OutputFile, Written, commit_together};
use crate::phrase::{counted, duration, file_size, grouped};

const MAX_FILES: usize = 10_000;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber print -o bingo.pdf                      3,780 cards on 630 Legal sheets
  dauber print --cards 24 --title \"Spring Fair\"  a few for a home printer
  dauber print bingo.job.toml --sheets 41-42     again, just what jammed")]
pub(super) struct Args {
    /// The PDF to write; NAME.job.toml goes beside it [default: bingo.pdf]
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
    // The process ends with this command, so freeing a long list's glyphs one by one is wasted time.
    let job = ManuallyDrop::new(args.job.resolve(console)?);
    let sheets = job.sheets(parse_sheet_range(args.sheets.as_deref().unwrap_or("all"))?)?;
    let output = output_path(&args, &job, &sheets)?;
    let bar = console.progress(sheets.count(), "sheets");
    let advance = |done| bar.inc(done);
    let parts = parts(sheets.clone().on_progress(&advance), args.split, &output)?;
    // A device or a pipe has nothing beside it.
    let record = (!output.exists() || output.is_file()).then(|| output.with_extension("job.toml"));
    check_distinct(&args, &job, parts.iter().map(|(path, _)| path).chain(&args.manifest), record.as_deref())?;

    // The record takes its name first, so that no cards ever exist without it.
    let mut written: Vec<Written> = Vec::new();
    let mut bytes = 0;
    if let Some(path) = &record {
        written.extend(stage_record(&job, path, &output, args.force)?);
    }
    if let Some(path) = &args.manifest {
        written.push(stage_manifest(path, &parts)?);
    }
    for (path, part) in &parts {
        let mut file = OutputFile::create(path)?;
        bytes += part.write_pdf_named(&mut file, path)?;
        written.push(file.close());
    }
    commit_together(written)?;
    bar.finish_and_clear();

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
    let extension = path.extension().map(|extension| extension.to_string_lossy().to_lowercase());
    if path.is_dir()
        || path.to_string_lossy().ends_with(std::path::is_separator)
        || path.file_name().is_none_or(|name| name == "-")
    {
        return Err(Error::new(format!("-o {} names no file", path.display())).with_hint(format!(
            "name the PDF, such as {}",
            path.join("bingo.pdf").display().to_string().trim_start_matches("-/")
        )));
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

/// Refuses outputs that would replace one another or something that the job reads.
fn check_distinct<'a>(
    args: &Args,
    job: &Job,
    outputs: impl Iterator<Item = &'a PathBuf>,
    record: Option<&Path>,
) -> Result<()> {
    let whole = |path: &Path| {
        path.canonicalize().or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.to_owned())
    };
    let inputs = [
        args.job.file.as_deref(),
        job.options().deck.as_deref(),
        job.options().logo.as_deref(),
        job.list_source().file.as_deref(),
        record,
    ];
    let mut taken: std::collections::BTreeSet<PathBuf> = inputs.into_iter().flatten().map(whole).collect();
    for path in outputs {
        if !taken.insert(whole(path)) {
            return Err(Error::new(format!("{} is already another file of this job", path.display()))
                .with_hint("choose another name"));
        }
    }
    Ok(())
}

/// The record ready to commit, unless the same one is already there.
fn stage_record(job: &Job, path: &Path, output: &Path, force: bool) -> Result<Option<Written>> {
    let folder = path.parent().unwrap_or(Path::new(""));
    let text = job.record(folder)?;
    if path.exists() {
        let earlier = std::fs::read(path).map(|bytes| Options::from_toml(&crate::input::decode_text(&bytes)));
        if earlier.is_ok_and(|earlier| earlier == Options::from_toml(&text)) {
            return Ok(None);
        }
        if !force {
            return Err(Error::new(format!("{} records a different job, and may be the only key to cards already on paper", path.display()))
                .with_hint(format!("choose another name with -o, print that job again with dauber print {}, or replace it with --force", shell_word(path))));
        }
    }
    // Where nothing can be written, the file to name is the one that was asked for.
    let written = OutputFile::holding(path, text.as_bytes());
    written.map(Some).map_err(|error| OutputFile::create(output).err().unwrap_or(error))
}

fn stage_manifest(path: &Path, parts: &[(PathBuf, Sheets)]) -> Result<Written> {
    let mut file = OutputFile::create(path)?;
    let write = |out: &mut dyn Write| -> io::Result<()> {
        writeln!(out, "face,sheet,slot,color,session,player,book,book_page,file,page")?;
        for (pdf, part) in parts {
            let name = csv_text(&pdf.file_name().unwrap_or_default().to_string_lossy());
            for card in part.whereabouts() {
                let book_page = card.book_page.map(|page| page.to_string()).unwrap_or_default();
                let (player, page) = (card.player, card.sheet - part.ends().0 + 1);
                write!(out, "{},{},{},{},{},", card.face, card.sheet, card.slot, card.color, card.session)?;
                writeln!(out, "{player},{player},{book_page},{name},{page}")?;
            }
        }
        out.flush()
    };
    let result = write(&mut BufWriter::new(&mut file));
    result.map_err(|cause| file.error(&cause))?;
    Ok(file.close())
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
            _ => self.files[0].display().to_string(),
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
        for font in options.system_fonts.iter().flatten() {
            text += &format!("System font:  {} ({})\n", font.name, font.path.display());
        }
        if let Some(seed) = options.seed {
            text += &format!("Seed:         {seed}\n");
        }
        if let Some(record) = self.record.map(shell_word) {
            text += &format!("Print again:  dauber print {record}\n");
            if plan.next_face + plan.cards - 1 <= self.job.deck().capacity() {
                let next = shell_word(&suffixed(self.output, &format!("-from-{}", plan.next_face)));
                text +=
                    &format!("More cards:   dauber print {record} --start {} -o {next}\n", plan.next_face);
            }
        }

        let mut value = plan::to_json(self.job);
        let printed = json!({
            "cards": cards, "sheets": sheets, "pages": self.sheets.count(), "first_face": first, "last_face": last,
            "seed": options.seed, "series": options.series,
            "files": self.files.iter().map(|path| path.to_string_lossy()).collect::<Vec<_>>(),
            "record": self.record.map(Path::to_string_lossy), "system_fonts": options.system_fonts.iter().flatten().map(|font| &font.name).collect::<Vec<_>>(),
            "bytes": self.bytes, "seconds": self.elapsed.as_secs_f64(),
        });
        for (key, field) in printed.as_object().into_iter().flatten() {
            value[key] = field.clone();
        }
        console.summary(text, &value)
    }
}
