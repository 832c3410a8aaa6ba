//! `dauber call`: opening the evening's log, then the caller's screen or the terminal.

pub(super) mod hall_args;
mod terminal;

use std::net::IpAddr;
use std::path::PathBuf;

use super::console::Console;
use super::job_args::JobArgs;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::message::printable;
use crate::base::wording::counted;
use crate::bingo::play::{Caller, Hall, KnownCards, Sold, results_as_text, set_aside, write_results};
use crate::files::output::Outputs;
use hall_args::{GameArgs, PatternArgs, game_night_help, open_hall, unknown_cards};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber call bingo.job.toml --open
  dauber call bingo.job.toml --new --session 2 --pattern corners
  dauber call bingo.job.toml --phones --sold 1-132
  dauber call bingo.job.toml --results -o results.csv
  dauber call --game 90 --terminal")]
#[command(mut_args(game_night_help))]
pub(super) struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    choice: GameArgs,
    /// Call in the terminal, without a browser
    #[arg(long)]
    terminal: bool,
    /// Show the screen in your browser
    #[arg(long, conflicts_with = "terminal")]
    open: bool,
    /// The port on 127.0.0.1 [default: 7575, or any that is free]
    #[arg(long, value_name = "N", conflicts_with = "terminal")]
    port: Option<u16>,
    /// Let players on this network join with their phones
    #[arg(long, conflicts_with = "terminal")]
    phones: bool,
    /// The one address of this computer that phones use [default: all]
    #[arg(long, value_name = "IP", requires = "phones")]
    phones_address: Option<IpAddr>,
    /// The port that phones use [default: 7576, or any that is free]
    #[arg(long, value_name = "N", requires = "phones")]
    phones_port: Option<u16>,
    /// The books that are in play, such as 1-120,125 [default: all]
    #[arg(long, value_name = "BOOKS")]
    sold: Option<String>,
    /// Give the traditional calls of 90-ball, such as "two little ducks"
    #[arg(long)]
    nicknames: bool,
    /// Only list the winners that the log holds
    #[arg(long, conflicts_with_all = ["terminal", "open", "port", "phones", "sold", "new"])]
    results: bool,
    /// Write the results as a table
    #[arg(short, long, value_name = "FILE.csv", requires = "results")]
    output: Option<PathBuf>,
    /// Where the calls are kept [default: NAME.calls.jsonl]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Start afresh, keeping the old log under another name
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    if args.results {
        results(&args, console)?;
    } else if args.terminal {
        terminal::run(open_caller(&args, console)?.0, args.nicknames, console)?;
    } else {
        serve(&args, console)?;
    }
    Ok(Outcome::Done)
}

#[cfg(feature = "caller")]
fn serve(args: &Args, console: Console) -> Result<()> {
    use crate::bingo::play::{Lobby, Screen, Settings};

    // The port comes first, so that one in use leaves the log alone.
    let screen = Screen::bind(args.port)?;
    let (mut caller, log) = open_caller(args, console)?;
    let lobby =
        args.phones.then(|| Lobby::open(&mut caller, args.phones_address, args.phones_port)).transpose()?;
    let address = screen.address();
    let mut json =
        serde_json::json!({ "url": address, "view": format!("{address}view"), "log": log.to_string_lossy() });
    let mut text = address.clone();
    if let Some(lobby) = &lobby {
        for warning in lobby.doubt().iter() {
            console.warn(warning);
        }
        console.say(format!(
            "{}\nPlayers scan this code, or type the second address below.",
            lobby.code_as_text()
        ));
        json["phones"] = lobby.address().into();
        text += &format!("\n{}", lobby.address());
    }
    console.say(format!("For a projector, {address}view has no controls."));
    console.say("Open this address in a browser. Ctrl-C stops the caller; the same command resumes it.");
    // Nothing can be done without the address, so --quiet keeps it.
    console.stream(|out| if console.json { writeln!(out, "{json}") } else { writeln!(out, "{text}") })?;
    if args.open {
        super::viewer::show(address.as_ref(), console);
    }
    let settings =
        Settings { pace: args.choice.pace, has_nicknames: args.nicknames, wording: super::flags::with_flags };
    screen.serve(caller, lobby, &settings)
}

#[cfg(not(feature = "caller"))]
fn serve(_: &Args, _: Console) -> Result<()> {
    Err(Error::new("this dauber was built without the caller's screen")
        .with_hint("call with --terminal, or build it with the caller feature"))
}

fn results(args: &Args, console: Console) -> Result<()> {
    let mut hall = open_hall(&args.job, console)?;
    args.pattern.chosen(&mut hall, &args.job, console)?;
    let log = log_path(args, &hall)?;
    let outputs = Outputs::sparing(hall.job.inputs().into_iter().chain(args.pattern.inputs()));
    let results = Caller::read(hall, &log)?.results();
    if let Some(path) = &args.output {
        outputs.write(path, |file| write_results(file, &results))?;
        outputs.commit()?;
    }
    console.answer(printable(&results_as_text(&results), ' '), &serde_json::json!(results))
}

fn log_path(args: &Args, hall: &Hall) -> Result<PathBuf> {
    let unnamed = || Ok(format!("dauber-{}.calls.jsonl", &hall.fingerprint()?[..8]).into());
    args.log.clone().or(args.job.usual_log()).map_or_else(unnamed, Ok)
}

/// The caller, and where its log is.
fn open_caller(args: &Args, console: Console) -> Result<(Caller, PathBuf)> {
    let mut hall = open_hall(&args.job, console)?;
    hall.job.check_pictures()?;
    let game = args.choice.find(&hall)?;
    let first = hall.games[game];
    let pattern = args.pattern.one(&mut hall, first, &args.job, console)?;
    match hall.known {
        KnownCards::GameOnly if args.phones => {
            console.warn(&unknown_cards(&args.job, "only claims from phones can be checked"))
        }
        KnownCards::GameOnly => console.warn(&unknown_cards(&args.job, "claims cannot be checked")),
        KnownCards::FacesOnly => console.say(format!(
            "Without a job record, the run is taken to be {} in {}; if not, give --cards or --players.",
            counted(hall.job.schedule().cards(), "card"),
            counted(hall.games.len() as u64, "game")
        )),
        KnownCards::WholeRun => {}
    }
    if args.nicknames && hall.call_set(first).nickname(1).is_none() {
        console.warn(&Error::new("only 90-ball has traditional calls").with_hint("leave out --nicknames"));
    }
    if let Some(books) = &args.sold {
        Sold::parse(books, hall.job.schedule().players).map_err(|error| error.within("--sold"))?;
    }
    let log = log_path(args, &hall)?;
    if args.new
        && let Some(aside) = set_aside(&log)?
    {
        console.say(format!("The earlier log is now {}.", aside.display()));
    }
    let (mut caller, resumed) = Caller::open(hall, &log, game, &pattern)?;
    // Giving the same command again must not take back the late arrivals, nor a change made on the screen.
    if let Some(books) = args.sold.as_ref().filter(|books| !caller.has_been_told_sold(books)) {
        caller.set_sold(books)?;
    }
    if args.sold.is_some() {
        console.say(format!("Books in play: {}.", caller.sold()));
    }
    if !resumed {
        console.say(format!("Every call is kept in {}.", log.display()));
        return Ok((caller, log));
    }
    let round = caller.round();
    let title = caller.hall.game_title(caller.game());
    let place =
        format!("{title}, for {}, after {}", round.pattern.name, counted(round.calls.len() as u64, "call"));
    let chose_game = args.choice.session.is_some() || args.choice.game_color.is_some();
    if (chose_game && round.game != game) || (args.pattern.pattern.is_some() && round.pattern != pattern) {
        let message = format!("resumed from {}, not as the options ask: {place}", log.display());
        console.warn(
            &Error::new(message).with_hint("change the game while calling, or give --new to start afresh"),
        );
    } else {
        console.say(format!("Resumed from {}: {place}. --new starts afresh.", log.display()));
    }
    Ok((caller, log))
}
