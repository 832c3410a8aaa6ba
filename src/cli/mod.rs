//! The command line: the only code that prints, exits, or reads the clock for a job.

mod call;
mod console;
mod deck;
mod diff;
mod faces;
mod flags;
mod forecast;
mod job_args;
mod locale;
mod manual;
mod merge;
mod new;
mod odds;
mod outcome;
mod patterns;
mod plan;
mod preview;
mod print;
mod ransom;
mod repeats;
mod share;
mod signals;
mod sprite;
mod standard_input;
mod studio;
mod themes;
mod today;
mod verify;
mod viewer;
mod watch;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::base::error::{Error, ErrorKind, Result};
use console::Console;
use outcome::Outcome;

/// Print-ready bingo and game cards, in milliseconds.
#[derive(Parser)]
#[command(name = "dauber", version, args_override_self = true)]
#[command(before_help = "Examples:
  dauber studio --open                       make cards in a browser
  dauber print -o bingo.pdf                  3,780 cards on 630 Legal sheets
  dauber print --words list.txt              30 word cards for a class
  dauber merge card.svg cards.csv            your own design, a card for each row
  dauber verify bingo.job.toml --face 4 --called B7,I22,N35,G50,O61")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    general: General,
}

#[derive(Args)]
#[command(next_help_heading = "General")]
struct General {
    /// Threads to use [default: one per core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Show only warnings and errors
    #[arg(short, long, global = true)]
    quiet: bool,
    /// Give the result as JSON on standard output
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Make cards in a browser
    Studio(studio::Args),
    /// Write a job as a print-ready PDF
    Print(print::Args),
    /// Draw sheets or one card as PNG
    Preview(preview::Args),
    /// Count the cards and paper that a job needs
    Plan(plan::Args),
    /// List a job's cards as CSV or JSON
    Faces(faces::Args),
    /// List the themes of cards, and draw a gallery of them
    Themes(themes::Args),
    /// Make cards, tickets, badges or labels from an SVG and a table
    Merge(merge::Args),
    /// Write a template and a table to start from
    New(new::Args),
    /// Make, audit and import card files
    Deck(deck::Args),
    /// Set text as a ransom note
    Ransom(ransom::Args),
    /// Check, slice, pack and print playing-card sprite sheets
    Sprite(sprite::Args),
    /// Compare images with their golden references
    Diff(diff::Args),
    /// List the winning patterns
    Patterns(patterns::Args),
    /// Check a claim by face number
    Verify(verify::Args),
    /// Call a game, on a screen and to players' phones
    Call(call::Args),
    /// Write a static site with each player's cards, for remote play
    Share(share::Args),
    /// Work out how long a game takes and how often it ties
    Odds(odds::Args),
    /// Write tab completions for a shell
    Completions(manual::CompletionsArgs),
    /// Write the man page
    Man,
}

/// Runs the command that the process was started with.
pub fn main() -> ExitCode {
    let words: Vec<OsString> = std::env::args_os().collect();
    let started = start_early(&words);
    let mut command = Cli::command();
    let matches = command.try_get_matches_from_mut(&words).unwrap_or_else(|error| error.exit());
    let cli = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let console = Console { quiet: cli.general.quiet, json: cli.general.json };
    for warning in repeats::overridden(&command, &matches, &words).iter() {
        console.warn(warning);
    }
    let is_stopped_by_signal = matches!(
        cli.command,
        Command::Call(_) | Command::Studio(_) | Command::Merge(merge::Args { watch: true, .. })
    );
    let started = started.unwrap_or_else(|| start(is_stopped_by_signal, cli.general.threads));
    match started.and_then(|()| run(cli, console)) {
        Ok(Outcome::Done) => ExitCode::SUCCESS,
        Ok(Outcome::No) => ExitCode::from(1),
        Err(error) => {
            console::report(&error);
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli, console: Console) -> Result<Outcome> {
    crate::base::simd::check_cap()?;
    match cli.command {
        Command::Studio(args) => studio::run(&args, console),
        Command::Print(args) => print::run(args, console),
        Command::Preview(args) => preview::run(args, console),
        Command::Plan(args) => plan::run(args, console),
        Command::Faces(args) => faces::run(args, console),
        Command::Themes(args) => themes::run(args, console),
        Command::Merge(args) => merge::run(args, console),
        Command::New(args) => new::run(args, console),
        Command::Deck(args) => deck::run(args, console),
        Command::Ransom(args) => ransom::run(args, console),
        Command::Sprite(args) => sprite::run(args, console),
        Command::Diff(args) => diff::run(args, console),
        Command::Patterns(args) => patterns::run(args, console),
        Command::Verify(args) => verify::run(args, console),
        Command::Call(args) => call::run(args, console),
        Command::Share(args) => share::run(&args, console),
        Command::Odds(args) => odds::run(args, console),
        Command::Completions(args) => manual::completions(&args, Cli::command(), console),
        Command::Man => manual::man_page(Cli::command(), console),
    }
}

/// Printing takes so little time that reading its flags is a good part of it, so its threads start
/// first where no flag can change their number.
fn start_early(words: &[OsString]) -> Option<Result<()>> {
    let sets_threads = words.iter().any(|word| word.as_encoded_bytes().starts_with(b"--threads"));
    (words.get(1)? == "print" && !sets_threads).then(|| start(false, None).inspect(|()| print::prepare()))
}

/// Handles signals, and makes this thread one of a pool that all its parallel work then goes to.
/// Building the global pool instead would wait for each thread to start.
fn start(is_stopped_by_signal: bool, count: Option<u16>) -> Result<()> {
    signals::stop_cleanly(is_stopped_by_signal);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(count.map_or(0, usize::from)).use_current_thread();
    pool.build().map(std::mem::forget).map_err(|cause| {
        Error::new(format!("cannot start threads: {cause}"))
            .of_kind(ErrorKind::System)
            .with_hint("ask for fewer with --threads")
    })
}
