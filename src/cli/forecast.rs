//! How long each game of a programme will take, and how often it will tie.

use serde::Serialize;

use crate::base::error::Result;
use crate::bingo::play::{Hall, Odds};

/// Cards times trials, for one stage. It keeps a plan within a moment.
const EFFORT: u64 = 4_000_000;

pub(super) struct Forecast {
    pub(super) games: Vec<GameForecast>,
    pace: f64,
    sessions: u64,
    trials: u64,
}

#[derive(Serialize)]
pub(super) struct GameForecast {
    game: usize,
    title: String,
    color: String,
    cards: u64,
    stages: Vec<StageForecast>,
}

/// The calls and minutes count from the start of the game.
#[derive(Clone, Serialize)]
struct StageForecast {
    pattern: String,
    title: String,
    prize: Option<String>,
    mean_calls: f64,
    mean_minutes: f64,
    tie_probability: f64,
}

impl Forecast {
    /// Of the first session, with every book in play.
    pub(super) fn of(hall: &Hall, pace: f64) -> Result<Self> {
        let schedule = hall.job.schedule();
        let cards = schedule.game_size(0, 0);
        let trials = (EFFORT / cards).clamp(100, 10_000);
        // Games with one list and one pattern differ only by chance.
        let mut known: Vec<((usize, String), (f64, f64))> = Vec::new();
        let mut games = Vec::new();
        for &game in hall.games.iter().take(schedule.colors as usize) {
            let usual = [(hall.usual_pattern(game)?.name.clone(), None)];
            let listed: Vec<_> =
                hall.stages(game).iter().map(|stage| (stage.pattern.clone(), stage.prize.clone())).collect();
            let mut stages = Vec::new();
            for (name, prize) in if listed.is_empty() { usual.to_vec() } else { listed } {
                let pattern = hall.catalogue.find(&name)?;
                let kind = (hall.color(game).deck, name.clone());
                let (mean_calls, tie_probability) = match known.iter().find(|(earlier, _)| *earlier == kind) {
                    Some((_, figures)) => *figures,
                    None => {
                        let tally = Odds::of(hall, game, &pattern.rule, cards, trials, &|_| {})?.tally;
                        known.push((kind, (tally.mean_calls.value, tally.tie.value)));
                        (tally.mean_calls.value, tally.tie.value)
                    }
                };
                let title = hall.pattern_title(game, pattern);
                let mean_minutes = mean_calls * pace / 60.0;
                stages.push(StageForecast {
                    pattern: name,
                    title,
                    prize,
                    mean_calls,
                    mean_minutes,
                    tie_probability,
                });
            }
            let color = hall.color(game).name.clone();
            games.push(GameForecast {
                game: games.len() + 1,
                title: hall.game_title(game),
                color,
                cards,
                stages,
            });
        }
        Ok(Self { games, pace, sessions: schedule.sessions, trials })
    }

    /// The time that one session's calls take.
    pub(super) fn minutes(&self) -> f64 {
        self.games
            .iter()
            .map(|game| game.stages.iter().map(|stage| stage.mean_minutes).fold(0.0, f64::max))
            .sum()
    }

    pub(super) fn text(&self) -> String {
        let widest = |lengths: &mut dyn Iterator<Item = &String>| {
            lengths.map(|text| text.chars().count()).fold(7, usize::max)
        };
        let games = widest(&mut self.games.iter().map(|game| &game.title));
        let patterns = widest(&mut self.games.iter().flat_map(|game| &game.stages).map(|stage| &stage.title));
        let mut text = format!("\n{:games$}  {:patterns$}  calls  minutes  tie  prize\n", "game", "pattern");
        for game in &self.games {
            for (place, stage) in game.stages.iter().enumerate() {
                let StageForecast { title, mean_calls, mean_minutes, .. } = stage;
                let name = if place == 0 { &game.title } else { "" };
                let tie = stage.tie_probability * 100.0;
                let prize = stage.prize.as_deref().unwrap_or_default();
                let row = format!(
                    "{name:games$}  {title:patterns$}  {mean_calls:5.0}  {mean_minutes:7.1}  {tie:2.0}%  {prize}"
                );
                text += &format!("{}\n", row.trim_end());
            }
        }
        let each = if self.sessions > 1 { " a session" } else { "" };
        text + &format!(
            "About {:.0} minutes of calling{each} at {} s a call, without claims or breaks. Means of {} trials.\n",
            self.minutes(),
            self.pace,
            crate::base::wording::grouped(self.trials)
        )
    }
}
