//! The evening as the caller runs it. Its state is nothing but the replay of its log.

use std::path::Path;

use serde::Deserialize;

use super::arrivals::RecordWatch;
use super::call_set::CallSet;
use super::claim::{Called, Hand, Standing, standing};
use super::guests::Guests;
use super::hall::{Hall, KnownCards, ScheduledGame};
use super::log::{Event, Log, damaged, read_log};
use super::report::Report;
use super::round::{Claimant, Round};
use super::sold::Sold;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::bingo::job::Seat;
use crate::bingo::pattern::{Pattern, Rule};

/// What a caller can ask for.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(crate) enum Action {
    Draw,
    /// A ball from a real cage, as it was typed.
    Enter {
        text: String,
    },
    Undo,
    /// Goes on to the next stage, or the next game, or the end of the evening.
    Next,
    /// Starts the game with this index in the hall's programme.
    Game {
        game: usize,
    },
    Pattern {
        name: String,
    },
}

/// What [`Action::Next`] leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Next {
    Stage(usize),
    Game(usize),
    End,
    /// The first game, with the same cards.
    Again,
}

pub(crate) struct Caller {
    pub(crate) hall: Hall,
    /// None, if the log is only being read.
    log: Option<Log>,
    /// Never empty. Earlier rounds are kept for the results, and so that "next game" can be undone.
    rounds: Vec<Round>,
    /// Each list of sold books that it has been given. The last one holds.
    sold: Vec<Sold>,
    guests: Guests,
    /// The code and port by which phones have joined.
    pub(super) room: Option<(String, u16)>,
    record: Option<RecordWatch>,
    revision: usize,
    /// The hands in play, with the game that they are for and whether they are stars.
    hands: Option<((usize, bool), Vec<Hand>)>,
}

impl Caller {
    /// Goes on where the log at `path` ends or, if it has no events, starts `game` with `pattern`.
    /// Also says whether it resumed.
    pub(crate) fn open(hall: Hall, path: &Path, game: usize, pattern: &Pattern) -> Result<(Self, bool)> {
        let (log, events) = Log::open(path, &hall.fingerprint()?)?;
        let mut caller = Self::replay(hall, path, &events)?;
        caller.log = Some(log);
        caller.record = RecordWatch::of(&caller.hall.job);
        if events.is_empty() {
            caller.record(&Event::Game { game: game + 1, pattern: pattern.name.clone() })?;
        }
        Ok((caller, !events.is_empty()))
    }

    /// The evening as the log at `path` has it, while another caller may be adding to that.
    pub(crate) fn read(hall: Hall, path: &Path) -> Result<Self> {
        let mut events = read_log(path, &hall.fingerprint()?)?;
        if events.is_empty() {
            events
                .push((1, Event::Game { game: 1, pattern: hall.usual_pattern(hall.games[0])?.name.clone() }));
        }
        Self::replay(hall, path, &events)
    }

    fn replay(hall: Hall, path: &Path, events: &[(usize, Event)]) -> Result<Self> {
        let mut caller = Self {
            hall,
            log: None,
            rounds: Vec::new(),
            sold: Vec::new(),
            guests: Guests::default(),
            room: None,
            record: None,
            revision: 0,
            hands: None,
        };
        for (line, event) in events {
            caller.check(event).map_err(|error| {
                let fault = match event.pattern() {
                    Some(pattern) if caller.hall.catalogue.find(pattern).is_err() => {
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
        Ok(caller)
    }

    pub(crate) fn rounds(&self) -> &[Round] {
        &self.rounds
    }

    pub(crate) fn round(&self) -> &Round {
        &self.rounds[self.rounds.len() - 1]
    }

    pub(crate) fn game(&self) -> ScheduledGame {
        self.hall.games[self.round().game]
    }

    pub(crate) fn call_set(&self) -> &CallSet {
        self.hall.call_set(self.game())
    }

    /// What is being played for, and its prize.
    pub(crate) fn goal(&self) -> (String, Option<&str>) {
        self.hall.goal(self.game(), self.round().stage, &self.round().pattern)
    }

    /// The clue of the latest call. Its turn picks among several.
    pub(crate) fn clue(&self) -> Option<&str> {
        let calls = &self.round().calls;
        let entry = self.call_set().entry(*calls.last()?)?;
        entry.clues().nth(calls.len().checked_rem(entry.clues().count())?)
    }

    pub(crate) fn guests(&self) -> &Guests {
        &self.guests
    }

    pub(crate) fn sold(&self) -> Sold {
        self.sold.last().unwrap_or(&Sold::default()).among(self.hall.job.schedule().players)
    }

    /// Whether this list of sold books has been given before.
    pub(crate) fn has_been_told_sold(&self, books: &str) -> bool {
        self.sold.iter().any(|sold| sold.is(books))
    }

    /// Rises with every change to the game, but not with a claim or an arrival.
    #[cfg(feature = "caller")]
    pub(crate) fn revision(&self) -> usize {
        self.revision
    }

    pub(crate) fn can_undo(&self) -> bool {
        self.rounds.len() > 1 || self.round().has_steps()
    }

    pub(crate) fn next(&self) -> Next {
        let round = self.round();
        let is_lone_game = self.hall.games.len() == 1 && self.hall.stages(self.game()).is_empty();
        if round.is_over() || is_lone_game {
            Next::Again
        } else if round.stage + 1 < self.hall.stages(self.game()).len() {
            Next::Stage(round.stage + 1)
        } else if round.game + 1 < self.hall.games.len() {
            Next::Game(round.game + 1)
        } else {
            Next::End
        }
    }

    /// Does `action`, on the disk first. After an error nothing has changed.
    pub(crate) fn act(&mut self, action: &Action) -> Result<()> {
        let event = match action {
            Action::Draw => Event::Call { call: self.draw()?, by_hand: false },
            Action::Enter { text } => match self.call_set().parse(text)?[..] {
                [call] => Event::Call { call, by_hand: true },
                _ => return Err(Error::new("enter one call at a time")),
            },
            Action::Undo => Event::Undo,
            Action::Next => match self.next() {
                Next::Stage(stage) => Event::Stage {
                    stage: stage + 1,
                    pattern: self.hall.stages(self.game())[stage].pattern.clone(),
                },
                Next::Game(game) => self.start(game)?,
                Next::End => Event::End,
                Next::Again => self.start(0)?,
            },
            Action::Game { game } => self.start(*game)?,
            Action::Pattern { name } => {
                Event::Pattern { pattern: self.hall.catalogue.find(name)?.name.clone() }
            }
        };
        self.record(&event)
    }

    /// Says which books were sold, as that was typed.
    pub(crate) fn set_sold(&mut self, books: &str) -> Result<()> {
        let printed = self.hall.job.schedule().players;
        let sold = Sold::parse(books, printed)?;
        if sold == self.sold() {
            return Ok(());
        }
        self.record(&Event::Sold { books: sold.to_string(), printed })
    }

    /// Records a winner of what is being played for, or takes one back.
    pub(crate) fn set_winner(&mut self, by: Claimant, has_won: bool) -> Result<()> {
        if self.round().has_won(by) == has_won {
            return Ok(());
        }
        self.record(&if has_won { Event::Winner { by } } else { Event::NoWinner { by } })
    }

    /// Takes in any books that were added to the job record, and gives the first and last of them.
    pub(crate) fn take_arrivals(&mut self) -> Result<Option<(u64, u64)>> {
        let batches = self.record.as_mut().map_or(Ok(Vec::new()), RecordWatch::arrivals)?;
        if batches.is_empty() {
            return Ok(None);
        }
        let before = self.hall.job.schedule().players;
        self.hall.job.admit(&batches)?;
        self.hands = None;
        Ok(Some((before + 1, self.hall.job.schedule().players)))
    }

    /// Each call is drawn on its own from the system's source, so no order exists to be found out.
    fn draw(&self) -> Result<u16> {
        let mut left: Vec<u16> = (1..=self.call_set().count()).collect();
        for &call in self.round().calls.iter() {
            left[usize::from(call) - 1] = 0;
        }
        left.retain(|&call| call != 0);
        if left.is_empty() {
            return Err(Error::new("everything has been called").with_hint("go on to the next game"));
        }
        loop {
            let word = random().map_err(|error| error.with_hint("enter calls by hand"))?;
            // Drawing again when the index is too large keeps every call equally likely.
            if let Some(&call) = left.get(word as usize % left.len().next_power_of_two()) {
                return Ok(call);
            }
        }
    }

    fn start(&self, game: usize) -> Result<Event> {
        let number = game.saturating_add(1);
        let scheduled =
            *self.hall.games.get(game).ok_or_else(|| Error::new(format!("there is no game {number}")))?;
        let is_open = |game: ScheduledGame| !self.hall.is_blackout(game) && self.hall.stages(game).is_empty();
        let pattern = match self.rounds.iter().rev().find(|round| is_open(self.hall.games[round.game])) {
            Some(round) if is_open(scheduled) => &round.opening,
            _ => self.hall.usual_pattern(scheduled)?,
        };
        Ok(Event::Game { game: number, pattern: pattern.name.clone() })
    }

    pub(super) fn record(&mut self, event: &Event) -> Result<()> {
        self.check(event)?;
        self.log.as_mut().ok_or_else(|| Error::new("the log is only being read"))?.append(event)?;
        self.apply(event)
    }

    fn check(&self, event: &Event) -> Result<()> {
        let refuse = |message: String| Err(Error::new(message));
        event.pattern().map(|pattern| self.hall.catalogue.find(pattern)).transpose()?;
        match event {
            Event::Game { game, .. } if !(1..=self.hall.games.len()).contains(game) => {
                refuse(format!("there is no game {game}"))
            }
            Event::Game { .. } => Ok(()),
            _ if self.rounds.is_empty() => refuse("no game has started".into()),
            Event::Call { .. } | Event::Stage { .. } | Event::End if self.round().is_over() => {
                Err(Error::new("the last game is over")
                    .with_hint("undo goes back to it, and next plays the first again"))
            }
            Event::Call { call, .. } if !(1..=self.call_set().count()).contains(call) => {
                refuse(format!("there is no call {call}"))
            }
            Event::Call { call, .. } if self.round().calls.contains(call) => {
                refuse(format!("{} has been called already", self.call_set().mention(*call)))
            }
            Event::Stage { stage: 0, .. } => refuse("there is no stage 0".into()),
            Event::Undo if !self.can_undo() => refuse("there is nothing to undo".into()),
            Event::Winner { by: Claimant::Phone(phone) } if self.guests.get(*phone).is_none() => {
                refuse(format!("there is no phone {phone}"))
            }
            Event::Sold { printed, .. } if *printed > self.hall.job.schedule().players => {
                refuse(format!("the job has fewer than {printed} books"))
            }
            Event::Sold { books, printed } => Sold::parse(books, *printed).map(drop),
            _ => Ok(()),
        }
    }

    /// `event` has passed [`Self::check`].
    fn apply(&mut self, event: &Event) -> Result<()> {
        let find = |name| self.hall.catalogue.find(name).cloned();
        match (event, self.rounds.last_mut()) {
            (Event::Game { game, pattern }, _) => self.rounds.push(Round::new(game - 1, find(pattern)?)),
            (_, None) => {}
            (Event::Pattern { pattern }, Some(round)) => {
                let pattern = find(pattern)?;
                let stages = self.hall.stages(self.hall.games[round.game]);
                round.stage =
                    stages.iter().position(|stage| stage.pattern == pattern.name).unwrap_or(round.stage);
                round.set_pattern(pattern);
            }
            (Event::Stage { stage, pattern }, Some(round)) => round.go_to_stage(stage - 1, find(pattern)?),
            (Event::Call { call, .. }, Some(round)) => round.call(*call),
            (Event::End, Some(round)) => round.end(),
            (Event::Undo, Some(round)) if round.has_steps() => round.undo(),
            (Event::Undo, _) => drop(self.rounds.pop()),
            (Event::Winner { by }, Some(round)) => round.set_winner(*by, true),
            (Event::NoWinner { by }, Some(round)) => round.set_winner(*by, false),
            (Event::Sold { books, printed }, _) => {
                self.sold.push(Sold::parse(books, *printed)?);
                self.hands = None;
            }
            (Event::Room { code, port }, _) => self.room = Some((code.clone(), *port)),
            (Event::Join { key, name, first_face }, _) => {
                self.guests.add(key, name, *first_face);
                self.hands = None;
            }
        }
        self.revision += usize::from(event.moves_the_game());
        Ok(())
    }

    /// How the cards of this game stand, unless they are unknown, unreadable or too many to follow.
    pub(crate) fn standing(&mut self) -> Option<Standing> {
        let wanted = (self.round().game, self.round().pattern.rule == Rule::Stars);
        if self.hands.as_ref().is_none_or(|(held, _)| *held != wanted) {
            self.hands = Some((wanted, self.hands_in_play().unwrap_or_default()));
        }
        let (_, hands) = self.hands.as_ref().filter(|(_, hands)| !hands.is_empty())?;
        Some(standing(hands, &self.round().pattern.rule, &Called::new(&self.round().calls)))
    }

    /// Those of the books that were sold, and those on phones.
    fn hands_in_play(&self) -> Result<Vec<Hand>> {
        let hall = &self.hall;
        let round = self.round();
        let game @ ScheduledGame { session, color } = self.game();
        let schedule = hall.job.schedule();
        let printed = if hall.known == KnownCards::GameOnly { 0 } else { schedule.players };
        let sold = self.sold();
        let players = (0..printed).filter(|player| sold.includes(player + 1));
        let faces =
            hall.faces(game, players.flat_map(|player| schedule.pad_faces(Seat { color, session, player })))?;
        let mut hands = hall.hands(&faces, game, &round.pattern.rule)?;
        for guest in self.guests.all() {
            hands.extend(hall.hands(&guest.faces(hall, round.game)?, game, &round.pattern.rule)?);
        }
        Ok(hands)
    }

    /// Checks the card whose number was typed against the game as it stands.
    pub(crate) fn check_card(&self, face: &str) -> Result<Report> {
        let Round { pattern, calls, .. } = self.round();
        let number = self.hall.job.card_number(face)?;
        Report::new(&self.hall, number, pattern, calls, Some((self.game(), &self.sold())))
    }

    /// Records the winner of a claim that is on time and beyond doubt. Any other is the caller's to decide.
    pub(crate) fn accept(&mut self, report: &Report) -> Result<()> {
        if report.is_win() && !report.is_late() && report.flags.is_empty() {
            self.set_winner(report.by, true)?;
        }
        Ok(())
    }
}

pub(super) fn random() -> Result<u64> {
    getrandom::u64().map_err(|cause| Error::new(format!("the system's random source failed: {cause}")))
}
