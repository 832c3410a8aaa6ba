//! `dauber print`: a job as PDF, with its record and manifest.

use std::ffi::OsString;
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::json;

use super::console::Console;
use super::job_args::{JobArgs, Purpose};
use super::outcome::Outcome;
use super::{plan, viewer};
use crate::base::error::{Error, Result};
use crate::base::wording::{books, counted, duration, file_size, grouped, shell_word};
use crate::bingo::job::{Job, PrintRun, Sheets};
use crate::files::output::{is_stream, shown, suffixed};
use crate::paper::parse_sheet_range;
use crate::text::{Typesetter, Weight};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber print -o bingo.pdf                      3,780 cards on 630 Legal sheets
  dauber print --cards 24 --title \"Spring Fair\"  a few for a home printer
  dauber print bingo.job.toml --sheets 41-42     again, just what jammed
  dauber print --games 10 --players 140 --cover  books for an evening
  dauber print bingo.job.toml --add-players 20   more books, for late arrivals")]
pub(super) struct Args {
    /// The PDF to write, or - for standard output; NAME.job.toml goes beside it [default: bingo.pdf]
    #[arg(short, long, value_name = "FILE.pdf")]
    output: Option<PathBuf>,
    /// Only these sheets, such as 41-42
    #[arg(long, value_name = "A-B")]
    sheets: Option<String>,
    /// Print only the books of this many more players, and add them to the job record
    #[arg(long, value_name = "N", conflicts_with = "sheets", value_parser = clap::value_parser!(u64).range(1..))]
    add_players: Option<u64>,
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

/// Has another thread prepare the cards' fonts, while this one reads the command line.
pub(super) fn prepare() {
    rayon::spawn(|| {
        for weight in [Weight::Bold, Weight::Regular] {
            let _ = Typesetter::new().line("Series 0123456789", weight);
        }
    });
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let started = Instant::now();
    let range = args.sheets.as_deref().unwrap_or("all");
    let (job, earlier) = match args.add_players {
        Some(players) => {
            args.job.extended(players, console).map(|(job, path, options)| (job, Some((path, options))))?
        }
        None => (args.job.resolve(Purpose::Print(range), console)?, None),
    };
    // The process ends with this command, so freeing a long list's glyphs one by one is wasted time.
    let job = ManuallyDrop::new(job);
    job.check_pictures()?;
    let sheets = if earlier.is_some() {
        job.sheets(job.last_batch().0)?
    } else {
        job.sheets(parse_sheet_range(range)?)?
    };
    let output = output_path(&args, &job, &sheets)?;
    let bar = console.progress(sheets.count(), "sheets");
    let advance = |done| bar.advance(done);
    let run = PrintRun {
        sheets: sheets.clone().on_progress(&advance),
        output: &output,
        split: args.split,
        manifest: args.manifest.as_deref(),
        force: args.force,
        extends: earlier.as_ref().map(|(path, options)| (path.as_path(), options)),
    };
    let printed = run.write()?;
    drop(bar);
    for warning in printed.leftovers.iter() {
        console.warn(warning);
    }

    if console.json || !console.quiet {
        let files: Vec<&Path> = printed.files.iter().map(PathBuf::as_path).collect();
        let summary = Summary {
            job: &job,
            sheets: &sheets,
            files,
            output: &output,
            record: printed.record.as_deref(),
            is_late: earlier.is_some(),
            bytes: printed.bytes,
            elapsed: started.elapsed(),
        };
        summary.report(console)?;
    }
    if args.open {
        viewer::open(&printed.files[0], console);
    }
    Ok(Outcome::Done)
}

fn output_path(args: &Args, job: &Job, sheets: &Sheets) -> Result<PathBuf> {
    let Some(path) = &args.output else {
        let mut name = OsString::from(args.job.stem().unwrap_or_else(|| "bingo".into()));
        if args.add_players.is_some() {
            let (first, last) = job.last_batch().1;
            name.push(format!("-books-{first}-{last}"));
        } else {
            name.push(sheets.name_ending());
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

/// A finished run.
struct Summary<'a> {
    job: &'a Job,
    sheets: &'a Sheets<'a>,
    files: Vec<&'a Path>,
    output: &'a Path,
    record: Option<&'a Path>,
    /// Whether the sheets were added to the record.
    is_late: bool,
    bytes: u64,
    elapsed: Duration,
}

impl Summary<'_> {
    fn report(&self, console: Console) -> Result<()> {
        let (plan, options, (from, to)) = (self.job.plan(), self.job.options(), self.sheets.ends());
        let mut cards = plan.cards;
        let mut first = Some(plan.first_face);
        let mut last = Some(plan.last_face);
        if self.sheets.count() < plan.pages {
            let faces = || self.sheets.placements().map(|card| card.face);
            (cards, first, last) = (faces().count() as u64, faces().min(), faces().max());
        }
        let sheets = to.min(plan.sheets).saturating_sub(from - 1);

        let names = match self.files[..] {
            [first, .., last] => format!("{} to {}", first.display(), last.display()),
            _ => shown(self.files[0]).display().to_string(),
        };
        let (first_book, last_book) = self.job.last_batch().1;
        let late = if self.is_late { books(first_book, last_book) + ", " } else { String::new() };
        let mut text = format!(
            "Wrote {names}: {late}{} on {}",
            counted(cards, "card"),
            counted(sheets, &format!("{} sheet", self.job.paper().title()))
        );
        if self.sheets.count() > sheets {
            let kind = if options.book.programme_page == Some(true) { "more page" } else { "caller's page" };
            text += &format!(" and {}", counted(self.sheets.count() - sheets, kind));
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
        if let Some(record) = self.record.map(shell_word).filter(|_| self.is_late) {
            text += &format!("Added to:     {record}, which now has {}\n", counted(last_book, "book"));
            text += &format!("Print again:  dauber print {record} --sheets {from}-{to}\n");
        } else if let Some(record) = self.record.map(shell_word) {
            text += &format!("Print again:  dauber print {record}\n");
            if options.event.games.is_some() {
                text += &format!("More books:   dauber print {record} --add-players 10\n");
                text += &format!("Play:         dauber call {record} --open\n");
            } else if plan.next_face + plan.cards - 1 <= self.job.deck().capacity() {
                let next = shell_word(&suffixed(self.output, &format!("-from-{}", plan.next_face), "pdf"));
                text +=
                    &format!("More cards:   dauber print {record} --start {} -o {next}\n", plan.next_face);
            }
        } else {
            text += "No job record was written, as there is no file for it to lie beside.\n";
        }

        if self.job.deck().entries().is_some()
            && options.look.theme.is_none()
            && options.look.background.is_none()
        {
            text += "Other looks:  --theme birthday, classroom, wedding and more; dauber themes shows them\n";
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
        if self.is_late {
            value["first_book"] = first_book.into();
            value["last_book"] = last_book.into();
        }
        console.summary(text, &value)
    }
}
