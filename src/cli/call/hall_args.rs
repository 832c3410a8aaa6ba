//! What the game night commands share: finding the cards, the pattern and the game from their flags.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::base::wording::shell_word;
use crate::bingo::deck::CardFile;
use crate::bingo::job::Options;
use crate::bingo::pattern::{Pattern, PatternFile};
use crate::bingo::play::{Hall, KnownCards, ScheduledGame};
use crate::cli::console::Console;
use crate::cli::job_args::JobArgs;
use crate::files::DISK;

/// The cards of a job that gives no count.
const CLASSIC_RUN: u64 = 3_780;

/// The hall of a job. Without a seed or card file its faces are stand-ins, and it says so.
pub(in crate::cli) fn open_hall(args: &JobArgs, console: Console) -> Result<Hall> {
    let mut given = args.given()?;
    if args.file.is_some() && args.flags.event.colors.is_some() {
        console.warn(
            &Error::new("--colors replaces the job's colours, which changes the cards of every game")
                .with_hint("to choose one of its games, use --game-color"),
        );
    }
    let options = &mut given.options;
    if options.is_blank_with_no_calls() {
        return Err(Error::new("these cards are blank, and no list says what is called")
            .with_hint("give the --words that guests choose from"));
    }
    let counted = options.event.cards.or(options.event.players).or(options.event.sessions).is_some();
    for warning in args.missed_arrivals(options).iter() {
        console.warn(warning);
    }
    let known = match (options.faces.seed, &options.faces.deck) {
        (None, None) => KnownCards::GameOnly,
        // Only its owner knows what is on a blank card.
        _ if options.look.blank == Some(true) => KnownCards::GameOnly,
        _ if counted || args.file.is_some() => KnownCards::WholeRun,
        _ => KnownCards::FacesOnly,
    };
    if known == KnownCards::GameOnly {
        options.faces.seed.get_or_insert(0);
    } else if !counted && options.event.games.is_none() {
        fit_to_card_file(options)?;
    }
    Hall::new(given.printed(console)?, known)
}

/// Why cards cannot be looked up, and the `consequence`.
pub(in crate::cli) fn unknown_cards(args: &JobArgs, consequence: &str) -> Error {
    let record = args.own_record().map_or_else(|| "NAME.job.toml".into(), |path| shell_word(&path));
    Error::new(format!("nothing says which cards were printed, so {consequence}"))
        .with_hint(format!("give the job record ({record}), the --deck, or the --seed from a card's footer"))
}

/// Fits the help of a job option to cards that are already printed. Hidden options still work.
pub(in crate::cli) fn game_night_help(arg: clap::Arg) -> clap::Arg {
    match (arg.get_id().as_str(), arg.get_help_heading()) {
        ("seed", _) => arg.help("The seed in the cards' footer"),
        ("paper" | "per_sheet" | "title" | "heading", _) => arg,
        (_, Some("Paper" | "Books" | "Look")) => arg.hide(true),
        _ => arg,
    }
}

/// A card file that is too small for the classic run is played whole.
fn fit_to_card_file(options: &mut Options) -> Result<()> {
    if let Some(path) = &options.faces.deck {
        let faces = CardFile::open(DISK, path)?
            .count()
            .saturating_sub(options.faces.start.unwrap_or(1).saturating_sub(1));
        options.event.cards = Some(faces).filter(|faces| (1..CLASSIC_RUN).contains(faces));
    }
    Ok(())
}

#[derive(clap::Args)]
pub(in crate::cli) struct PatternArgs {
    /// What wins, by name or file; see dauber patterns [default: the programme's, or line]
    #[arg(long, value_name = "NAME")]
    pub(in crate::cli) pattern: Option<String>,
    /// A text file of your own patterns
    #[arg(long, value_name = "FILE")]
    pattern_file: Option<PathBuf>,
}

impl PatternArgs {
    /// Adds the user's patterns to the hall's, and gives those that were named, with commas between,
    /// or else those of the file.
    pub(in crate::cli) fn chosen(
        &self,
        hall: &mut Hall,
        job: &JobArgs,
        console: Console,
    ) -> Result<Vec<Pattern>> {
        let catalogue = &mut hall.catalogue;
        let board = catalogue.board;
        let read = |path: &Path| {
            let (patterns, doubt) = PatternFile::read(DISK, path)?.patterns(&job.decoding()?, board)?;
            for doubt in doubt.iter() {
                console.warn(doubt);
            }
            Ok::<_, Error>(patterns)
        };
        let mut chosen = Vec::new();
        if let Some(path) = &self.pattern_file {
            chosen = read(path)?;
            catalogue.add(chosen.clone());
        }
        let Some(typed) = &self.pattern else { return Ok(chosen) };
        if let Ok(pattern) = catalogue.find(typed) {
            return Ok(vec![pattern.clone()]);
        }
        if Path::new(typed).is_file() || typed.contains(['.', '/', '\\']) {
            chosen = read(Path::new(typed))?;
            catalogue.add(chosen.clone());
            return Ok(chosen);
        }
        typed.split(',').map(|name| catalogue.find(name).cloned()).collect()
    }

    /// The files that patterns may have been read from.
    pub(in crate::cli) fn inputs(&self) -> impl Iterator<Item = PathBuf> {
        self.pattern_file.clone().into_iter().chain(self.pattern.clone().map(PathBuf::from))
    }

    /// The one pattern to play for. Of a file's, it is the first.
    pub(in crate::cli) fn one(
        &self,
        hall: &mut Hall,
        game: ScheduledGame,
        job: &JobArgs,
        console: Console,
    ) -> Result<Pattern> {
        let mut chosen = self.chosen(hall, job, console)?.into_iter();
        if chosen.len() > 1 && self.pattern.as_ref().is_some_and(|typed| !Path::new(typed).is_file()) {
            return Err(Error::new("a game is played for one pattern at a time").with_hint("name just one"));
        }
        chosen.next().map_or_else(|| hall.usual_pattern(game).cloned(), Ok)
    }
}

#[derive(clap::Args)]
pub(in crate::cli) struct GameArgs {
    /// Which session's game [default: the first]
    #[arg(long, value_name = "N")]
    pub(in crate::cli) session: Option<u64>,
    /// Which colour's game [default: the first]
    #[arg(long, value_name = "COLOR", alias = "game-colour")]
    pub(in crate::cli) game_color: Option<String>,
    /// Seconds from call to call
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_pace)]
    pub(in crate::cli) pace: f64,
}

impl GameArgs {
    /// The chosen game's place in the programme.
    pub(in crate::cli) fn find(&self, hall: &Hall) -> Result<usize> {
        hall.find_game(self.session, self.game_color.as_deref())
    }
}

pub(in crate::cli) fn parse_pace(text: &str) -> Result<f64, &'static str> {
    let seconds = text.trim().trim_end_matches('s').replace(',', ".").parse().ok();
    seconds.filter(|seconds| (1.0..=600.0).contains(seconds)).ok_or("give from 1 to 600 seconds")
}
