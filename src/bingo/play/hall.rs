//! A job as it is played: what can be called, which patterns fit, and which cards are in each game.

use sha2::{Digest, Sha256};

use super::call_set::CallSet;
use super::claim::Hand;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, grouped, quoted, suggestion};
use crate::bingo::card::{CardColor, Stage, split_heading};
use crate::bingo::deck::{Deck, Face, FaceNumber, Game};
use crate::bingo::job::Job;
use crate::bingo::pattern::{Board, Catalogue, Pattern, Rule};

/// The most cards that are held in memory for one game.
const MAX_CARDS_IN_PLAY: u64 = 100_000;

/// How much is known of the cards on the tables.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum KnownCards {
    /// Only the kind of game: the job's faces are stand-ins.
    GameOnly,
    /// The faces, but not how many were printed or in which colours: the job's schedule is a guess.
    FacesOnly,
    WholeRun,
}

/// One game of the evening. Both fields count from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct ScheduledGame {
    pub(crate) session: u64,
    /// An index into the job's colours.
    pub(crate) color: usize,
}

pub(crate) struct Hall {
    pub(crate) job: Job,
    pub(crate) known: KnownCards,
    /// One for each of the job's decks.
    pub(super) call_sets: Vec<CallSet>,
    pub(crate) catalogue: Catalogue,
    /// The programme: every game in the order of play. Never empty.
    pub(crate) games: Vec<ScheduledGame>,
}

impl Hall {
    pub(crate) fn new(job: Job, known: KnownCards) -> Result<Self> {
        let call_set = |deck: &Deck| match deck.game() {
            Some(game) => {
                let usual = if game == Game::Ball75 { "BINGO" } else { "" };
                let heading =
                    split_heading(job.options().look.heading.as_deref().unwrap_or(usual), game.columns())?;
                Ok(CallSet::of_balls(game, &heading))
            }
            None => {
                Ok(CallSet::of_slips(deck.entries().map(|list| list.entries().to_vec()).unwrap_or_default()))
            }
        };
        let call_sets = job.decks().map(call_set).collect::<Result<_>>()?;
        let mut catalogue =
            Catalogue::new(Board::of(job.deck()), job.has_stars() || known == KnownCards::GameOnly);
        catalogue.add(job.own_patterns().to_vec());
        let games = job.schedule().games().map(|(session, color)| ScheduledGame { session, color }).collect();
        Ok(Self { job, known, call_sets, catalogue, games })
    }

    pub(crate) fn title(&self) -> &str {
        self.job.options().look.title.as_deref().filter(|title| !title.trim().is_empty()).unwrap_or("Bingo")
    }

    pub(crate) fn color(&self, game: ScheduledGame) -> &CardColor {
        &self.job.colors()[game.color]
    }

    pub(crate) fn call_set(&self, game: ScheduledGame) -> &CallSet {
        &self.call_sets[self.color(game).deck]
    }

    /// The game that a face is printed for. One outside the run is taken to be the first's.
    pub(crate) fn game_of(&self, face: FaceNumber) -> ScheduledGame {
        let seat = self.job.schedule().seat(face);
        seat.map_or(self.games[0], |seat| ScheduledGame { session: seat.session, color: seat.color })
    }

    /// What the programme says that a game is played for. None, if that is the caller's choice.
    pub(crate) fn stages(&self, game: ScheduledGame) -> &[Stage] {
        self.color(game).billing.as_ref().map_or(&[], |billing| &billing.stages)
    }

    pub(crate) fn sponsor(&self, game: ScheduledGame) -> Option<&str> {
        self.color(game).billing.as_ref()?.sponsor.as_deref()
    }

    /// What the programme calls a pattern in this game, or else its usual title.
    pub(crate) fn pattern_title(&self, game: ScheduledGame, pattern: &Pattern) -> String {
        let own = self.stages(game).iter().find(|stage| stage.pattern == pattern.name);
        own.map_or_else(|| pattern.title(), |stage| stage.title.clone())
    }

    /// The title of a `pattern` that is played at a `stage` of a game, and the stage's prize.
    pub(super) fn goal(
        &self,
        game: ScheduledGame,
        stage: usize,
        pattern: &Pattern,
    ) -> (String, Option<&str>) {
        (
            self.pattern_title(game, pattern),
            self.stages(game).get(stage).and_then(|stage| stage.prize.as_deref()),
        )
    }

    pub(crate) fn is_blackout(&self, game: ScheduledGame) -> bool {
        self.job.schedule().is_blackout(game.color)
    }

    /// `Game 3 · Eighties` in a programme, and otherwise `Session 2, green`, or `Green cards` in a lone session.
    pub(crate) fn game_title(&self, game: ScheduledGame) -> String {
        let session = game.session + 1;
        let color = &self.color(game).name;
        match (self.job.schedule().sessions, &self.color(game).billing) {
            _ if self.is_blackout(game) => format!("Blackout after session {session}"),
            (1, Some(billing)) => billing.title(),
            (_, Some(billing)) => format!("Session {session}, {}", billing.title()),
            (1, None) => format!("{}{} cards", color[..1].to_uppercase(), &color[1..]),
            _ => format!("Session {session}, {color}"),
        }
    }

    /// The place in the programme of the first game with this session, counted from 1, and colour.
    pub(crate) fn find_game(&self, session: Option<u64>, color: Option<&str>) -> Result<usize> {
        let sessions = self.job.schedule().sessions;
        if let Some(session) = session.filter(|session| !(1..=sessions).contains(session)) {
            let message =
                format!("there is no session {session}: the job has {}", counted(sessions, "session"));
            return Err(Error::new(message).with_hint("sessions count from 1"));
        }
        let in_session = |game: &ScheduledGame| session.is_none_or(|session| game.session + 1 == session);
        let typed = color.map(|color| color.trim().to_lowercase().replace("gray", "grey"));
        let in_color =
            |game: &ScheduledGame| typed.as_ref().is_none_or(|typed| self.color(*game).name == *typed);
        self.games.iter().position(|game| in_session(game) && in_color(game)).ok_or_else(|| {
            let typed = typed.as_deref().unwrap_or_default();
            let first = session.map_or(0, |session| session - 1);
            let played = self.games.iter().filter(|game| game.session == first);
            Error::new(format!("session {} has no game in {}", first + 1, quoted(color.unwrap_or_default())))
                .with_hint(suggestion(typed, played.map(|&game| self.color(game).name.as_str())))
        })
    }

    /// What a game is played for unless someone says otherwise.
    pub(crate) fn usual_pattern(&self, game: ScheduledGame) -> Result<&Pattern> {
        let usual = if self.is_blackout(game) { "coverall" } else { "line" };
        self.catalogue.find(self.stages(game).first().map_or(usual, |stage| &stage.pattern))
    }

    /// How many cards a player holds in a game.
    pub(crate) fn pad_size(&self, game: ScheduledGame) -> u64 {
        if self.is_blackout(game) { 1 } else { self.job.schedule().cards_per_game }
    }

    pub(crate) fn faces(
        &self,
        game: ScheduledGame,
        numbers: impl Iterator<Item = FaceNumber>,
    ) -> Result<Vec<Face>> {
        let numbers: Vec<FaceNumber> = numbers.take(MAX_CARDS_IN_PLAY as usize + 1).collect();
        if numbers.len() as u64 > MAX_CARDS_IN_PLAY {
            let limit = grouped(MAX_CARDS_IN_PLAY);
            return Err(Error::too_large(format!("the game is over the limit of {limit} cards in play"))
                .with_hint(message!("give fewer with {cards}", cards)));
        }
        numbers.into_iter().map(|number| self.job.deck_of(game.color).face(number)).collect()
    }

    /// The contenders among `faces`, which go player by player.
    pub(crate) fn hands(&self, faces: &[Face], game: ScheduledGame, rule: &Rule) -> Result<Vec<Hand>> {
        let pad = self.pad_size(game) as usize;
        match rule {
            Rule::Shape(_) => Ok(faces.iter().copied().map(Hand::of_card).collect()),
            Rule::Stars if pad <= Face::MAX_CELLS => Ok(faces.chunks(pad).map(Hand::of_stars).collect()),
            Rule::Stars => {
                Err(Error::new(format!("stars is played with up to {} cards each", Face::MAX_CELLS))
                    .with_hint("choose another pattern"))
            }
        }
    }

    /// Tells these cards and games from any others. Logs hold it, so it must never change, and late
    /// arrivals are no part of it.
    pub(crate) fn fingerprint(&self) -> Result<String> {
        let schedule = self.job.schedule();
        let mut hash = Sha256::new();
        let (first, last) = (schedule.first_face(), schedule.last_early_face());
        for count in [first.0, last.0, schedule.sessions, schedule.colors, self.call_sets[0].count().into()] {
            hash.update(count.to_le_bytes());
        }
        for entry in self.job.decks().filter_map(Deck::entries).flat_map(|list| list.entries()) {
            hash.update(entry.text.clone() + "\n");
        }
        if self.known != KnownCards::GameOnly {
            for face in [first, last] {
                for call in self.job.face(face)?.cells().iter() {
                    hash.update(call.to_le_bytes());
                }
            }
        }
        Ok(format!("{:x}", hash.finalize())[..16].into())
    }
}
