//! `dauber odds`: how long a game takes and how often it ties, in words and as JSON.

use serde_json::{Value, json};

use super::call::hall_args::{GameArgs, PatternArgs, game_night_help, open_hall};
use super::console::Console;
use super::job_args::JobArgs;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::message::printable;
use crate::base::wording::{counted, grouped};
use crate::bingo::pattern::{Pattern, Rule};
use crate::bingo::play::{Hall, Odds, Played, ScheduledGame};

const HISTOGRAM_ROWS: usize = 30;
const BAR_WIDTH: f64 = 48.0;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber odds --cards 100
  dauber odds bingo.job.toml --pattern corners --pace 8
  dauber odds --game 90 --cards 120 --pattern full-house")]
#[command(mut_args(game_night_help))]
// Here --games is another name for --trials.
#[command(mut_arg("games", |arg| arg.long("programme-games").hide(true)))]
pub(super) struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    choice: GameArgs,
    /// Games to simulate [default: 100,000]
    #[arg(long, alias = "games", value_name = "N", value_parser = clap::value_parser!(u64).range(100..=10_000_000))]
    trials: Option<u64>,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(mut args: Args, console: Console) -> Result<Outcome> {
    // Here --cards says how many are in play, and must not turn an event into another job.
    let in_play = args.job.flags.event.cards;
    if args.job.file.is_some() || !args.job.flags.is_for_home() {
        args.job.flags.event.cards = None;
    }
    if in_play == Some(0) {
        return Err(Error::new("a game needs cards").with_hint("give --cards 1 or more"));
    }
    let mut hall = open_hall(&args.job, console)?;
    let game = hall.games[args.choice.find(&hall)?];
    let pattern = args.pattern.one(&mut hall, game, &args.job, console)?;
    let cards = in_play.unwrap_or_else(|| hall.job.schedule().game_size(game.session, game.color));
    let trials = args.trials.unwrap_or((1_000_000_000 / cards).clamp(100, 100_000));
    let bar = console.progress(trials, "games");
    let odds = Odds::of(&hall, game, &pattern.rule, cards, trials, &|done| bar.advance(done))?;
    drop(bar);
    let pace = args.choice.pace;
    let text = [
        heading(&hall, game, &pattern, cards, &odds),
        figures(&odds, pace),
        histogram(&odds),
        alone(&odds, &pattern),
    ];
    console.answer(printable(&text.join("\n"), ' '), &as_json(&odds, &pattern, cards, pace))?;
    Ok(Outcome::Done)
}

fn heading(hall: &Hall, game: ScheduledGame, pattern: &Pattern, cards: u64, odds: &Odds) -> String {
    let mut who = counted(cards, "card");
    if pattern.rule == Rule::Stars {
        who = format!("{who} among {}", counted(odds.hands as u64, "player"));
    }
    let faces = match odds.played {
        Played::OfGame => format!("the real faces ({})", hall.game_title(game)),
        Played::OfJob => format!(
            "the faces from {} on, as one game has fewer",
            grouped(hall.job.schedule().first_face().0)
        ),
        Played::AnyDeal => "many different deals, as no job record or seed was given".into(),
    };
    let method = match odds.trials {
        0 => "These figures are exact.".into(),
        trials => format!("{} on {faces}.\n± is the 95% confidence interval.", counted(trials, "game")),
    };
    format!("{}, with {who} in play\n{method}\n", pattern.title())
}

fn figures(odds: &Odds, pace: f64) -> String {
    let tally = &odds.tally;
    let minutes = pace / 60.0;
    let shown = |value: f64, margin: f64, unit: &str| match odds.trials {
        0 => format!("{value:.2}{unit}"),
        // Rounded up, so that no simulated figure looks exact.
        _ => format!("{value:.2}{unit} ± {:.2}", (margin * 100.0).ceil() / 100.0),
    };
    let [low, median, high] = [0.05, 0.5, 0.95].map(|share| odds.calls_by(share));
    let calls = tally.mean_calls;
    let tie = tally.tie;
    let winners = tally.mean_winners;
    format!(
        "Mean calls       {}\n\
         Mean minutes     {}, at {pace} s a call\n\
         9 games in 10    {low} to {high} calls, or {:.1} to {:.1} minutes; half end by call {median}\n\
         Chance of a tie  {}\n\
         Mean winners     {}\n",
        shown(calls.value, calls.margin, ""),
        shown(calls.value * minutes, calls.margin * minutes, ""),
        low as f64 * minutes,
        high as f64 * minutes,
        shown(tie.value * 100.0, tie.margin * 100.0, "%"),
        shown(winners.value, winners.margin, ""),
    )
}

/// All but the rarest lengths of a game, several to a row if there are many.
fn histogram(odds: &Odds) -> String {
    let endings = &odds.tally.endings;
    let (first, last) = (odds.calls_by(0.001), odds.calls_by(0.999));
    let step = (last - first + 1).div_ceil(HISTOGRAM_ROWS);
    // Rows are counted back from the last, where a short one would look like a dip.
    let row = |to: usize| {
        let from = to.saturating_sub(step) + 1;
        let label = if to == from { from.to_string() } else { format!("{from}-{to}") };
        (label, endings[from..=to].iter().sum::<f64>(), endings[..=to].iter().sum::<f64>())
    };
    let rows: Vec<(String, f64, f64)> = (first..=last).rev().step_by(step).map(row).collect();
    let tallest = rows.iter().map(|row| row.1).fold(f64::MIN_POSITIVE, f64::max);
    let line = |(label, share, ended): &(String, f64, f64)| {
        let bar = "█".repeat((share / tallest * BAR_WIDTH).round() as usize);
        format!("{label:>9} {:6.1}% {:6.1}%  {bar}", share * 100.0, ended * 100.0).trim_end().to_owned()
            + "\n"
    };
    format!("    calls    ends  by now\n{}", rows.iter().rev().map(line).collect::<String>())
}

fn alone(odds: &Odds, pattern: &Pattern) -> String {
    let Some(exact) = &odds.alone else { return "This pattern is too intricate for exact odds.".into() };
    let who =
        if pattern.rule == Rule::Stars { "One player whose stars all differ" } else { "One card alone" };
    let median = odds.calls_by(0.5);
    let chance = match exact.within(median) {
        chance if chance >= 0.1 => format!("{:.1}%", chance * 100.0),
        chance => format!("1 in {}", grouped((1.0 / chance).round() as u64)),
    };
    format!("{who}, exactly: {:.4} calls on average; chance by call {median}: {chance}", exact.mean_calls())
}

fn as_json(odds: &Odds, pattern: &Pattern, cards: u64, pace: f64) -> Value {
    let tally = &odds.tally;
    let endings = tally.endings.iter().enumerate().filter(|(_, share)| **share > 0.0);
    let one_card = odds.alone.as_ref().map(|exact| {
        let call = |call| json!({ "call": call, "on": exact.on(call), "within": exact.within(call) });
        json!({ "mean_calls": exact.mean_calls(), "calls": Value::from_iter((1..tally.endings.len()).map(call)) })
    });
    json!({
        "pattern": pattern.name,
        "cards": cards,
        "trials": odds.trials,
        "exact": odds.trials == 0,
        "real_faces": odds.played != Played::AnyDeal,
        "mean_calls": tally.mean_calls.value,
        "mean_calls_margin": tally.mean_calls.margin,
        "mean_minutes": tally.mean_calls.value * pace / 60.0,
        "mean_minutes_margin": tally.mean_calls.margin * pace / 60.0,
        "tie_probability": tally.tie.value,
        "tie_probability_margin": tally.tie.margin,
        "mean_winners": tally.mean_winners.value,
        "mean_winners_margin": tally.mean_winners.margin,
        "calls_5_percent": odds.calls_by(0.05),
        "median_calls": odds.calls_by(0.5),
        "calls_95_percent": odds.calls_by(0.95),
        "histogram": Value::from_iter(endings.map(|(calls, share)| json!({ "calls": calls, "probability": share }))),
        "one_card": one_card,
    })
}
