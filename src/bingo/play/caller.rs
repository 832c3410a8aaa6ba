//! The evening as the caller runs it. Its state is nothing but the replay of its log.

use std::path::Path;

use serde::Deserialize;

use super::claim::{Called, Hand, Standing, standing};
use super::hall::{Hall, KnownCards, ScheduledGame};
use super::log::{Event, Log, damaged};
use super::pattern::{Pattern, Rule};
use super::report::Report;
use crate::base::error::{Error, Result};
use crate::base::message::message;

/// What a caller can ask for.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    Draw,
    /// A ball from a real call_set, as it was typed.
    Enter {
        text: String,
    },
    Undo,
    Next,
    /// Starts the game with this index in the hall's programme.
    Game {
        game: usize,
    },
    Pattern {
        name: String,
    },
}

/// One playing of a game.
#[derive(Debug, Clone)]
pub(crate) struct Round {
    /// An index into the hall's programme.
    pub(crate) game: usize,
    pub(crate) pattern: Pattern,
    /// The pattern before the first call. A game may go on from it to a full house, say, but the
    /// next game starts with it again.
    opening: Pattern,
    pub(crate) calls: Vec<u16>,
}

pub(crate) struct Caller {
    pub(crate) hall: Hall,
    log: Log,
    /// Never empty. Earlier rounds are kept so that "next game" can be undone.
    rounds: Vec<Round>,
    revision: usize,
    /// The hands in play, with the game that they are for and whether they are stars.
    hands: Option<((usize, bool), Vec<Hand>)>,
}

impl Caller {
    /// Goes on where the log at `path` ends or, if it has no events, starts `game` with `pattern`.
    /// Also says whether it resumed.
    pub(crate) fn open(hall: Hall, path: &Path, game: usize, pattern: &Pattern) -> Result<(Self, bool)> {
        let (log, events) = Log::open(path, &hall.fingerprint()?)?;
        let mut caller = Self { hall, log, rounds: Vec::new(), revision: 0, hands: None };
        for (line, event) in &events {
            caller.check(event).map_err(|error| {
                let fault = match event {
                    Event::Game { pattern, .. } | Event::Pattern { pattern }
                        if caller.hall.catalogue.find(pattern).is_err() =>
                    {
                        error.within(format_args!("line {line}")).with_hint(message!(
                            "give the same options and pattern file as before, or {new} to start afresh",
                            new
                        ))
                    }
                    _ => damaged(*line, error.message()),
                };
                fault.within(path.display())
            })?;
            caller.apply(event)?;
        }
        if events.is_empty() {
            caller.record(&Event::Game { game: game + 1, pattern: pattern.name.clone() })?;
        }
        Ok((caller, !events.is_empty()))
    }

    pub(crate) fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    pub(crate) fn game(&self) -> ScheduledGame {
        self.hall.games[self.round().game]
    }

    /// Rises with every change.
    #[cfg(feature = "caller")]
    pub(crate) fn revision(&self) -> usize {
        self.revision
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.rounds.len() > 1 || !self.round().calls.is_empty()
    }

    /// Does `action`, on the disk first. After an error nothing has changed.
    pub(crate) fn act(&mut self, action: &Action) -> Result<()> {
        let event = match action {
            Action::Draw => Event::Call { call: self.draw()?, by_hand: false },
            Action::Enter { text } => match self.hall.call_set.parse(text)?[..] {
                [call] => Event::Call { call, by_hand: true },
                _ => return Err(Error::new("enter one call at a time")),
            },
            Action::Undo => Event::Undo,
            Action::Next => self.start((self.round().game + 1) % self.hall.games.len())?,
            Action::Game { game } => self.start(*game)?,
            Action::Pattern { name } => {
                Event::Pattern { pattern: self.hall.catalogue.find(name)?.name.clone() }
            }
        };
        self.record(&event)
    }

    /// Each call is drawn on its own from the system's source, so no order exists to be found out.
    fn draw(&self) -> Result<u16> {
        let mut left: Vec<u16> = (1..=self.hall.call_set.count()).collect();
        self.round().calls.iter().for_each(|&call| left[usize::from(call) - 1] = 0);
        left.retain(|&call| call != 0);
        if left.is_empty() {
            return Err(Error::new("everything has been called").with_hint("go on to the next game"));
        }
        loop {
            let word = getrandom::u32().map_err(|cause| {
                Error::new(format!("the system's random source failed: {cause}"))
                    .with_hint("enter calls by hand")
            })?;
            // Drawing again when the index is too large keeps every call equally likely.
            if let Some(&call) = left.get(word as usize % left.len().next_power_of_two()) {
                return Ok(call);
            }
        }
    }

    fn start(&self, game: usize) -> Result<Event> {
        let is_blackout =
            |game: usize| self.hall.games.get(game).is_some_and(|&game| self.hall.is_blackout(game));
        let regular = self.rounds.iter().rev().find(|round| !is_blackout(round.game));
        let pattern = match regular {
            Some(round) if !is_blackout(game) => &round.opening,
            _ => self.hall.usual_pattern(is_blackout(game))?,
        };
        Ok(Event::Game { game: game.saturating_add(1), pattern: pattern.name.clone() })
    }

    fn record(&mut self, event: &Event) -> Result<()> {
        self.check(event)?;
        self.log.append(event)?;
        self.apply(event)
    }

    fn check(&self, event: &Event) -> Result<()> {
        let refuse = |message: String| Err(Error::new(message));
        match event {
            Event::Game { game, .. } if !(1..=self.hall.games.len()).contains(game) => {
                refuse(format!("there is no game {game}"))
            }
            Event::Game { pattern, .. } => self.hall.catalogue.find(pattern).map(drop),
            _ if self.rounds.is_empty() => refuse("no game has started".into()),
            Event::Pattern { pattern } => self.hall.catalogue.find(pattern).map(drop),
            Event::Call { call, .. } if !(1..=self.hall.call_set.count()).contains(call) => {
                refuse(format!("there is no call {call}"))
            }
            Event::Call { call, .. } if self.round().calls.contains(call) => {
                refuse(format!("{} has been called already", self.hall.call_set.mention(*call)))
            }
            Event::Undo if !self.can_undo() => refuse("there is nothing to undo".into()),
            Event::Call { .. } | Event::Undo => Ok(()),
        }
    }

    /// `event` has passed [`Self::check`].
    fn apply(&mut self, event: &Event) -> Result<()> {
        let find = |name| self.hall.catalogue.find(name).cloned();
        match (event, self.rounds.last_mut()) {
            (Event::Game { game, pattern }, _) => {
                let pattern = find(pattern)?;
                self.rounds.push(Round {
                    game: game - 1,
                    opening: pattern.clone(),
                    pattern,
                    calls: Vec::new(),
                });
            }
            (Event::Pattern { pattern }, Some(round)) => {
                round.pattern = find(pattern)?;
                if round.calls.is_empty() {
                    round.opening = round.pattern.clone();
                }
            }
            (Event::Call { call, .. }, Some(round)) => round.calls.push(*call),
            (Event::Undo, Some(round)) if !round.calls.is_empty() => drop(round.calls.pop()),
            _ => drop(self.rounds.pop()),
        }
        self.revision += 1;
        Ok(())
    }

    /// How the cards of this game stand, unless they are unknown, unreadable or too many to follow.
    pub(crate) fn standing(&mut self) -> Option<Standing> {
        if self.hall.known == KnownCards::GameOnly {
            return None;
        }
        let round = &self.rounds[self.rounds.len() - 1];
        let wanted = (round.game, round.pattern.rule == Rule::Stars);
        if self.hands.as_ref().is_none_or(|(held, _)| *held != wanted) {
            let (hall, game) = (&self.hall, self.game());
            let faces = hall.faces(hall.job.schedule().game_faces(game.session, game.color));
            let hands = faces.and_then(|faces| hall.hands(&faces, game, &round.pattern.rule));
            self.hands = Some((wanted, hands.unwrap_or_default()));
        }
        let (_, hands) = self.hands.as_ref().filter(|(_, hands)| !hands.is_empty())?;
        Some(standing(hands, &round.pattern.rule, &Called::new(&round.calls)))
    }

    /// Checks the card whose number was typed against the game as it stands.
    pub(crate) fn claim(&self, face: &str) -> Result<Report> {
        let Round { pattern, calls, .. } = self.round();
        Report::new(&self.hall, self.hall.job.card_number(face)?, pattern, calls, Some(self.game()))
    }
}
