//! `dauber deck`: making, auditing and importing card files.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::console::Console;
use super::job_args::random_seed;
use super::locale::text_region;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, file_size, grouped};
use crate::bingo::deck::audit::Audit;
use crate::bingo::deck::import::{Imported, MAX_IMPORT_BYTES, Repairs};
use crate::bingo::deck::write::NewDeck;
use crate::bingo::deck::{Game, Origin};
use crate::files::DISK;
use crate::files::encoding::Decoding;
use crate::files::output::{Outputs, is_stream, shown};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber deck new hall.deck --cards 9000 --balanced
  dauber deck info hall.deck
  dauber deck import faces.csv -o hall.deck
  dauber print --deck hall.deck --start 3781")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Make a card file
    New(New),
    /// Audit a card file: damage, duplicates, evenness and shared lines
    Info(Info),
    /// Convert a classic card file, or CSV from `dauber faces`
    Import(Import),
}

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber deck new hall.deck --cards 9000 --balanced
  dauber deck new strips.deck --game 90 --cards 6000 --seed 7")]
struct New {
    /// The card file to write
    file: PathBuf,
    /// How many faces it holds
    #[arg(long, value_name = "N", default_value_t = 9_000)]
    cards: u64,
    /// 75, 90, 80 or 30
    #[arg(long, default_value = "75")]
    game: String,
    /// The same seed makes the same file [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Use every number of a column equally often, and share few winning lines
    #[arg(long)]
    balanced: bool,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
}

#[derive(clap::Args)]
#[command(before_help = "Examples:\n  dauber deck info hall.deck\n  dauber deck info hall.deck --json")]
struct Info {
    /// The card file to audit
    file: PathBuf,
}

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber deck import cards.dat -o hall.deck
  dauber deck import red-only.csv -o red.deck --renumber")]
struct Import {
    /// A classic card file, or CSV
    source: PathBuf,
    /// The card file to write [default: SOURCE, ending in .deck]
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(short, long, value_name = "FILE", conflicts_with = "file")]
    output: Option<PathBuf>,
    /// Leave out invalid faces, which lowers the numbers of those after them
    #[arg(long)]
    skip_invalid: bool,
    /// Number the rows of a CSV from 1 as they stand, whatever its face column says
    #[arg(long)]
    renumber: bool,
    /// The encoding of a CSV that is not UTF-8, such as windows-1252 [default: guessed]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Replace the card file if it exists
    #[arg(long)]
    force: bool,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    match args.command {
        Command::New(args) => new(args, console).map(|()| Outcome::Done),
        Command::Info(args) => info(&args.file, console),
        Command::Import(args) => import(args, console).map(|()| Outcome::Done),
    }
}

/// Lets the card file at `path` replace nothing unless by `force`, even if it appears meanwhile.
fn spare_existing(outputs: &Outputs, path: &Path, force: bool) -> Result<()> {
    if force || is_stream(path) {
        return Ok(());
    }
    let path = path.to_owned();
    outputs.require(move || {
        if !path.is_file() {
            return Ok(());
        }
        Err(Error::new(format!("{} exists, and may be the only key to printed cards", path.display()))
            .with_hint("choose another name, or replace it with --force"))
    })
}

fn new(args: New, console: Console) -> Result<()> {
    let game: Game = args.game.parse()?;
    let outputs = Outputs::default();
    spare_existing(&outputs, &args.file, args.force)?;
    let seed = args.seed.map_or_else(random_seed, Ok)?;
    let bar = console.progress(args.cards, "faces");
    let deck = NewDeck { game, seed, count: args.cards, balanced: args.balanced };
    let saved = deck.write(outputs, &args.file, |faces| bar.advance(faces))?;
    drop(bar);
    if game == Game::Ball90 && !args.cards.is_multiple_of(6) {
        let warning = Error::new(format!("the last strip has {} of its six tickets", args.cards % 6));
        console.warn(
            &warning.with_hint(format!("--cards {} makes whole strips", args.cards.next_multiple_of(6))),
        );
    }
    let kind = format!("{}{game}-ball face", if args.balanced { "balanced " } else { "" });
    let name = shown(&args.file).display().to_string();
    let size = file_size(saved.bytes);
    console.summary(
        format!("Wrote {name}: {} from seed {seed}, {size}", counted(args.cards, &kind)),
        &json!({
            "file": name, "game": game.balls(), "count": args.cards, "seed": seed, "balanced": args.balanced,
            "bytes": saved.bytes, "fingerprint": saved.fingerprint,
        }),
    )
}

fn import(args: Import, console: Console) -> Result<()> {
    let path = args.file.or(args.output).unwrap_or_else(|| args.source.with_extension("deck"));
    let repairs = Repairs { skip_invalid: args.skip_invalid, renumber: args.renumber };
    let decoding = Decoding::new(args.encoding.as_deref(), text_region())?;
    let imported =
        Imported::parse(&DISK.read(&args.source, MAX_IMPORT_BYTES, "an import")?, &decoding, repairs)
            .map_err(|error| error.within(args.source.display()))?;
    let outputs = Outputs::sparing([&args.source]);
    spare_existing(&outputs, &path, args.force)?;
    let bar = console.progress(imported.count(), "faces");
    let saved = imported.write(outputs, &path, |faces| bar.advance(faces))?;
    drop(bar);
    let (duplicates, broken_strips) = imported.flaws();
    for warning in imported.warnings.iter() {
        console.warn(warning);
    }
    if duplicates.count > 0 {
        let warning =
            Error::new(format!("kept {}:{duplicates}", counted(duplicates.count, "duplicate face")));
        console
            .warn(&warning.with_hint("duplicates always tie on a full card, so keep them out of one game"));
    }
    if broken_strips.count > 0 {
        let warning =
            Error::new(format!("kept {}:{broken_strips}", counted(broken_strips.count, "broken strip")));
        console.warn(&warning.with_hint("faces 1-6, 7-12 and so on are printed as strips"));
    }
    let (name, faces) = (
        shown(&path).display().to_string(),
        counted(imported.count(), &format!("{}-ball face", imported.game)),
    );
    console.summary(
        format!("Wrote {name}: {faces} from {}", imported.format),
        &json!({
            "file": name, "game": imported.game.balls(), "count": imported.count(), "source": imported.format,
            "duplicates": duplicates, "bytes": saved.bytes, "fingerprint": saved.fingerprint,
        }),
    )
}

fn info(path: &Path, console: Console) -> Result<Outcome> {
    let audit = Audit::of(DISK, path)?;
    let mut json = json!(audit);
    json["valid"] = audit.damage.is_none().into();
    console.answer(describe(path, &audit), &json)?;
    match audit.damage {
        Some(damage) => Err(damage),
        None if audit.duplicates.count + audit.broken_strips.count > 0 => Ok(Outcome::No),
        None => Ok(Outcome::Done),
    }
}

fn describe(path: &Path, audit: &Audit) -> String {
    let mut text = String::new();
    let mut line = |label: &str, value: String| {
        let _ = writeln!(text, "{label:<14}{}", value.replace("\n", "\n            "));
    };
    let name = path.display().to_string().replace(char::is_control, "\u{fffd}");
    line("File", format!("{name}, {}, version {}", file_size(audit.bytes), audit.version));
    line("Game", format!("{}-ball", audit.game));
    let origin = match (audit.origin, audit.seed) {
        (Origin::Balanced, Some(seed)) => format!("balanced, from seed {seed}"),
        (_, Some(seed)) => format!("from seed {seed}"),
        (_, None) => "imported".into(),
    };
    line("Faces", format!("{}, {origin}", grouped(audit.count)));
    line("Fingerprint", audit.fingerprint.clone());
    let valid = format!("{} of {}", grouped(audit.valid_faces), grouped(audit.count));
    line("Valid", if audit.damage.is_some() { valid + ", and the file is damaged" } else { valid });
    line("Duplicates", format!("{}{}", grouped(audit.duplicates.count), audit.duplicates));
    let strips = audit.game == Game::Ball90.balls();
    if strips {
        line("Broken strips", format!("{}{}", grouped(audit.broken_strips.count), audit.broken_strips));
    }
    for (index, column) in audit.columns.iter().enumerate() {
        let times = match (column.least, column.most) {
            (least, most) if least == most => counted(most, "time"),
            (least, most) => format!("{} to {}", grouped(least), counted(most, "time")),
        };
        let range = format!("{}-{}", column.first, column.last);
        line(if index == 0 { "Numbers" } else { "" }, format!("{range:>5} each appear {times}"));
    }
    let shared = &audit.shared_lines;
    line("Shared lines", format!("faces that share a winning line: {}", grouped(shared.faces)));
    if !strips {
        line("", format!("faces that share a row or diagonal: {}", grouped(shared.faces_by_row_or_diagonal)));
    }
    line("", format!("pairs of faces with a line in common: {}", grouped(shared.pairs)));
    line("", format!("most faces on one line: {}", grouped(shared.most_on_one_line.into())));
    text
}
