//! Who won what, over the whole evening.

use std::io::{self, Write};

use serde::Serialize;

use super::caller::Caller;
use super::round::{Claimant, Round, Winner};
use crate::base::wording::counted;
use crate::bingo::deck::FaceNumber;
use crate::table::Csv;

/// One pattern of one game.
#[derive(Debug, Serialize)]
pub(crate) struct Outcome {
    /// Its place in the programme, from 1.
    game: usize,
    title: String,
    pattern: String,
    prize: Option<String>,
    sponsor: Option<String>,
    calls: usize,
    /// None, if no claim was checked.
    winners: Vec<Holder>,
}

#[derive(Debug, Serialize)]
pub(crate) struct Holder {
    /// All of the rest, in words.
    pub(crate) title: String,
    card: Option<String>,
    book: Option<u64>,
    phone: Option<usize>,
    name: Option<String>,
}

impl Caller {
    pub(crate) fn holder(&self, by: Claimant) -> Holder {
        match by {
            Claimant::Face(face) => {
                let job = &self.hall.job;
                let face = FaceNumber(face);
                let card = job.label(face);
                let book =
                    job.schedule().seat(face).filter(|_| job.schedule().is_event).map(|seat| seat.player + 1);
                let title = book
                    .map_or_else(|| format!("Card {card}"), |book| format!("Book {book:03}, card {card}"));
                Holder { title, card: Some(card), book, phone: None, name: None }
            }
            Claimant::Phone(phone) => {
                let guest = self.guests().get(phone);
                let title = guest.map(|guest| guest.title()).unwrap_or_default();
                Holder {
                    title,
                    card: None,
                    book: None,
                    phone: Some(phone),
                    name: guest.map(|guest| guest.name.clone()),
                }
            }
        }
    }

    /// Every pattern that was won, and every game that was called with no winner.
    pub(crate) fn results(&self) -> Vec<Outcome> {
        let mut outcomes = Vec::new();
        for round in self.rounds() {
            let is_same_prize = |a: &Winner, b: &Winner| a.stage == b.stage && a.pattern == b.pattern;
            outcomes
                .extend(round.winners.chunk_by(is_same_prize).map(|winners| self.outcome(round, winners)));
            if round.current_winners().next().is_none() && !round.calls.is_empty() {
                outcomes.push(self.outcome(round, &[]));
            }
        }
        outcomes
    }

    fn outcome(&self, round: &Round, winners: &[Winner]) -> Outcome {
        let game = self.hall.games[round.game];
        let (stage, pattern, calls) = match winners.first() {
            Some(first) => (first.stage, &first.pattern, first.turn),
            None => (round.stage, &round.pattern, round.calls.len()),
        };
        let (pattern, prize) = self.hall.goal(game, stage, pattern);
        Outcome {
            game: round.game + 1,
            title: self.hall.game_title(game),
            pattern,
            prize: prize.map(String::from),
            sponsor: self.hall.sponsor(game).map(String::from),
            calls,
            winners: winners.iter().map(|winner| self.holder(winner.by)).collect(),
        }
    }
}

pub(crate) fn results_as_text(outcomes: &[Outcome]) -> String {
    let mut text = String::new();
    let mut last_title = None;
    for outcome in outcomes {
        if last_title.replace(&outcome.title) != Some(&outcome.title) {
            text += &format!("{}\n", outcome.title);
        }
        let prize = outcome.prize.as_ref().map(|prize| format!(" ({prize})")).unwrap_or_default();
        let winners: Vec<&str> = outcome.winners.iter().map(|winner| winner.title.as_str()).collect();
        let winners = if winners.is_empty() { "no winner is recorded".into() } else { winners.join(" and ") };
        text += &format!(
            "  {}{prize}: {winners}, after {}\n",
            outcome.pattern,
            counted(outcome.calls as u64, "call")
        );
    }
    if text.is_empty() { "Nothing has been called yet.\n".into() } else { text }
}

/// A row for each winner, or for a game with none.
pub(crate) fn write_results(out: impl Write, outcomes: &[Outcome]) -> io::Result<()> {
    let header = ["game", "title", "pattern", "prize", "sponsor", "calls", "card", "book", "phone", "name"];
    let mut table = Csv::new(out, header)?;
    let nobody = [Holder { title: String::new(), card: None, book: None, phone: None, name: None }];
    for outcome in outcomes {
        for winner in if outcome.winners.is_empty() { &nobody[..] } else { &outcome.winners } {
            let texts = [
                Some(outcome.game.to_string()),
                Some(outcome.title.clone()),
                Some(outcome.pattern.clone()),
                outcome.prize.clone(),
                outcome.sponsor.clone(),
                Some(outcome.calls.to_string()),
                winner.card.clone(),
                winner.book.map(|book| book.to_string()),
                winner.phone.map(|phone| phone.to_string()),
                winner.name.clone(),
            ];
            for text in texts {
                table.text(&text.unwrap_or_default())?;
            }
            table.end_row()?;
        }
    }
    table.finish()
}
