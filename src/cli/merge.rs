//! `dauber merge`: cards from a template and a table, once or whenever they change.

use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Instant;

use serde_json::json;

use super::console::{self, Bar, Console};
use super::flags::{with_flags, without_a_job_file};
use super::locale::{home_paper, text_region};
use super::outcome::Outcome;
use super::standard_input::{WithStandardInput, is_standard_input};
use super::{viewer, watch};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, duration, file_size};
use crate::files::Recorder;
use crate::files::output::{Outputs, is_stream, shown};
use crate::merge::{self, Merge, Options, Progress, Written};
use crate::svg::hear_the_parser;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber merge card.svg cards.csv --back back.svg --crop-marks -o deck.pdf
  dauber merge ticket.svg --numbers 1-5000 --order cut-stack
  dauber merge label.svg guests.xlsx --labels 5160 --start-at 7
  dauber merge card.svg cards.csv --preset game-crafter --name name -o cards/")]
#[command(mut_args(fit_flags))]
pub(super) struct Args {
    /// Draw again whenever the template, the table or a picture changes
    #[arg(long)]
    pub(super) watch: bool,
    /// Show the result when it is done
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    options: Options,
}

fn fit_flags(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "paper" => arg
            .help("letter, a4, legal, a3, a5, tabloid, a size, or card for a page each [default: by locale]"),
        "bleed" => arg.help("Run the art this far past the cuts, such as 3mm"),
        _ => without_a_job_file(arg),
    }
}

pub(super) fn run(mut args: Args, console: Console) -> Result<Outcome> {
    hear_the_parser();
    super::today::date(&mut args.options.sheets.press);
    let options = &args.options;
    let path = options.output.clone().unwrap_or_else(|| usual_output(options));
    let reads_input = [Some(&options.template), options.data.as_ref()]
        .into_iter()
        .flatten()
        .any(|path| is_standard_input(path));
    if args.watch && (reads_input || is_stream(&path)) {
        return Err(Error::new("--watch needs files to read and write, not pipes").with_hint("name them"));
    }
    let mut may_open = args.open;
    loop {
        let files =
            Arc::new(Recorder::new(WithStandardInput, if args.watch { watch::look } else { |_| None }));
        let result = merge_once(&args, &path, &files, console);
        if let Ok(written) = &result
            && std::mem::take(&mut may_open)
        {
            viewer::open(if path.is_dir() { &path } else { &written.files[0] }, console);
        }
        if !args.watch {
            return result.map(|_| Outcome::Done);
        }
        if let Err(error) = result {
            console::report(&error);
        }
        console.say("Watching for changes. Ctrl-C stops.");
        watch::wait_for_a_change(files.seen());
    }
}

fn usual_output(options: &Options) -> PathBuf {
    let stem = options
        .template
        .file_stem()
        .filter(|_| !is_standard_input(&options.template))
        .unwrap_or("cards".as_ref());
    let images = &options.images;
    let is_folder =
        images.tabletop || images.preset.is_some() || images.pixels.is_some() || images.name.is_some();
    if is_folder { Path::new(stem).join("") } else { Path::new(stem).with_added_extension("pdf") }
}

fn merge_once(
    args: &Args,
    path: &Path,
    files: &Arc<Recorder<watch::State>>,
    console: Console,
) -> Result<Written> {
    let started = Instant::now();
    let merge = ManuallyDrop::new(Merge::open(&args.options, files.clone(), text_region())?);
    // Those that are known already may be a reason to stop a long run.
    let early = merge.warnings();
    for warning in early.iter() {
        console.warn(warning);
    }
    let outputs = Outputs::default();
    let bar = LateBar { console, bar: OnceLock::new() };
    let written = merge::write(&merge, &args.options, path, home_paper(), &outputs, &bar);
    let written = written
        .and_then(|written| outputs.commit_sparing(|| files.seen().into_keys().collect()).map(|()| written));
    drop(bar);
    merge
        .warnings()
        .iter()
        .filter(|warning| !early.contains(warning))
        .for_each(|warning| console.warn(warning));
    let remarks = merge.remarks();
    // A process that is about to end need not free its drawings one by one.
    if args.watch {
        drop(ManuallyDrop::into_inner(merge));
    }
    let written = written?;
    for remark in remarks.iter() {
        console.say(with_flags(remark));
    }
    report(&written, path, &args.options, started, console)?;
    Ok(written)
}

fn report(
    written: &Written,
    path: &Path,
    options: &Options,
    started: Instant,
    console: Console,
) -> Result<()> {
    let name = match &written.files[..] {
        [only] if only == path => shown(path).display().to_string(),
        [first, .., last] if !path.is_dir() => format!("{} to {}", first.display(), last.display()),
        [only] => only.display().to_string(),
        files => format!("{} in {}", counted(files.len() as u64, "file"), path.display()),
    };
    let sheets = match &written.paper {
        Some(paper) => format!(" on {}", counted(written.sheets, &format!("{paper} sheet"))),
        None => String::new(),
    };
    let cards = counted(written.cards, "card");
    let size = file_size(written.bytes);
    let mut text = format!("Wrote {name}: {cards}{sheets}, {size}, in {}\n", duration(started.elapsed()));
    if let Some(ranges) = &options.rows.ranges {
        text += &format!("Listed the sellers' books in {}.\n", shown(ranges).display());
    }
    for advice in &written.advice {
        text += &(with_flags(advice) + "\n");
    }
    let files: Vec<_> =
        written.files.iter().filter(|_| console.json).map(|path| path.to_string_lossy()).collect();
    let json = json!({
        "cards": written.cards, "sheets": written.sheets, "pages": written.pages, "per_sheet": written.per_sheet,
        "files": files, "bytes": written.bytes, "seconds": started.elapsed().as_secs_f64(),
    });
    console.summary(text, &json)
}

/// A bar that appears when its length is known.
struct LateBar {
    console: Console,
    bar: OnceLock<Bar>,
}

impl Progress for LateBar {
    fn start(&self, total: u64, things: &str) {
        self.bar.get_or_init(|| self.console.progress(total, things));
    }

    fn advance(&self, done: u64) {
        if let Some(bar) = self.bar.get() {
            bar.advance(done);
        }
    }
}
