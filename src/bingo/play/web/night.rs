//! The state that windows and phones share, the changes that they may ask for, and telling them of each.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use axum::body::Bytes;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::watch;

use super::show::{Panel, Show};
use super::view;
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::wording::books;
use crate::base::workers::lock;
use crate::bingo::play::caller::{Action, Caller};
use crate::bingo::play::pictures::picture_file;
use crate::bingo::play::report::Report;
use crate::bingo::play::round::Claimant;
use crate::http::LONGEST_WAIT;

/// The timer stops when no window has been open for so long.
const UNWATCHED: Duration = Duration::from_secs(3);

/// How the front end words a message.
pub(crate) type Wording = fn(&Message) -> String;

/// Its bytes, and its kind.
type PictureFile = (Bytes, &'static str);

/// A change to what is shown, or to who has won, that does not move the game on.
#[derive(Deserialize)]
#[serde(tag = "cue", rename_all = "snake_case")]
pub(super) enum Cue {
    Timed { on: bool },
    Pace { seconds: f64 },
    Speaking { on: bool },
    Reveal,
    Repeat,
    Nicknames { on: bool },
    Panel { panel: Panel },
    Close { panel: Panel },
    ShowClaim { by: Claimant },
    Winner { by: Claimant, on: bool },
    Sold { books: String },
}

pub(super) struct Game {
    pub(super) caller: Caller,
    pub(super) show: Show,
    /// The windows' state as last worked out, and its serial number.
    for_windows: (u64, Bytes),
    /// The phones' state, without its serial number.
    for_phones: Value,
    last_watched: Instant,
}

pub(super) struct Night {
    game: Mutex<Game>,
    /// Tells this run from an earlier one on the same port.
    pub(super) run: String,
    wording: Wording,
    /// The serial number of the windows' state.
    windows: watch::Sender<u64>,
    /// The phones' state and its serial number. It is written once, however many ask.
    phones: watch::Sender<(u64, Bytes)>,
    /// By deck and call.
    pictures: Mutex<FxHashMap<(usize, u16), PictureFile>>,
}

impl Night {
    pub(super) fn new(caller: Caller, show: Show, run: String, wording: Wording) -> Arc<Self> {
        let game = Game {
            caller,
            show,
            for_windows: (0, Bytes::new()),
            for_phones: Value::Null,
            last_watched: Instant::now(),
        };
        let night = Self {
            game: Mutex::new(game),
            run,
            wording,
            windows: watch::Sender::new(0),
            phones: watch::Sender::new((0, Bytes::new())),
            pictures: Mutex::default(),
        };
        night.change(|_| ());
        Arc::new(night)
    }

    pub(super) fn game(&self) -> MutexGuard<'_, Game> {
        lock(&self.game)
    }

    /// Makes a change, and wakes all who wait for one that they can see.
    pub(super) fn change<T>(&self, change: impl FnOnce(&mut Game) -> T) -> T {
        let mut game = self.game();
        let outcome = change(&mut game);
        self.windows.send_modify(|serial| *serial += 1);
        let mut state = view::phone_state(&game.caller, &game.show);
        if state != game.for_phones {
            game.for_phones = state.clone();
            self.phones.send_modify(|(serial, text)| {
                *serial += 1;
                state["serial"] = json!(serial);
                state["run"] = json!(self.run);
                *text = state.to_string().into();
            });
        }
        outcome
    }

    pub(super) fn window_state(&self) -> Bytes {
        let game = &mut *self.game();
        let serial = *self.windows.borrow();
        if game.for_windows.0 != serial {
            let mut state = view::state(&mut game.caller, &game.show);
            state["serial"] = json!(serial);
            state["run"] = json!(self.run);
            game.for_windows = (serial, state.to_string().into());
        }
        game.for_windows.1.clone()
    }

    /// The windows' state, once it is not the one that was `seen`.
    pub(super) async fn next_window_state(&self, seen: u64) -> Bytes {
        let mut serial = self.windows.subscribe();
        let _ = tokio::time::timeout(LONGEST_WAIT, serial.wait_for(|serial| *serial != seen)).await;
        self.window_state()
    }

    pub(super) async fn next_phone_state(&self, seen: u64) -> Bytes {
        let mut state = self.phones.subscribe();
        let _ = tokio::time::timeout(LONGEST_WAIT, state.wait_for(|(serial, _)| *serial != seen)).await;
        self.phones.borrow().1.clone()
    }

    /// Makes a timed call if one is due, and looks for late arrivals.
    pub(super) fn tick(&self, now: Instant) {
        let mut game = self.game();
        if self.windows.receiver_count() > 0 {
            game.last_watched = now;
        }
        let is_abandoned = game.show.is_timed() && now > game.last_watched + UNWATCHED;
        let is_due = game.show.is_call_due(now);
        let arrivals = game.caller.take_arrivals();
        drop(game);
        let news = match arrivals {
            Ok(books_added) => {
                books_added.map(|(first, last)| format!("Late arrivals: {} now in play.", books(first, last)))
            }
            Err(error) => Some(self.words(&error)),
        };
        if let Some(news) = news {
            self.change(|game| game.show.tell(news));
        }
        if is_abandoned {
            self.change(|game| game.show.set_timed(false, now));
        } else if is_due {
            self.change(|game| {
                game.act(&Action::Draw).unwrap_or_else(|error| game.show.tell(self.words(&error)))
            });
        }
    }

    /// An error as a page shows it.
    fn words(&self, error: &Error) -> String {
        let parts = [error.statement()].into_iter().chain(error.advice());
        parts.map(|part| view::sentence(&(self.wording)(part))).collect::<Vec<_>>().join(" ")
    }

    pub(super) fn refusal(&self, error: &Error) -> Response {
        (StatusCode::UNPROCESSABLE_ENTITY, self.words(error)).into_response()
    }

    /// The run is part of a picture's address, so that the browser may keep it.
    pub(super) fn picture(&self, run: &str, deck: usize, call: u16) -> Response {
        let picture =
            self.game().caller.hall.call_sets.get(deck).and_then(|calls| calls.entry(call)?.picture.clone());
        let Some(picture) = picture.filter(|_| run == self.run) else {
            return StatusCode::NOT_FOUND.into_response();
        };
        let mut files = lock(&self.pictures);
        let file = files.get(&(deck, call)).cloned();
        match file.map_or_else(|| picture_file(&picture).map(|(bytes, kind)| (bytes.into(), kind)), Ok) {
            Ok((bytes, kind)) => {
                files.insert((deck, call), (bytes.clone(), kind));
                let kind = format!("image/{kind}");
                (
                    [
                        (header::CONTENT_TYPE, kind.as_str()),
                        (header::CACHE_CONTROL, "private, max-age=86400"),
                    ],
                    bytes,
                )
                    .into_response()
            }
            Err(error) => self.refusal(&error),
        }
    }
}

impl Game {
    /// Only a call that is drawn lets the timer run on.
    pub(super) fn act(&mut self, action: &Action) -> Result<()> {
        let Self { caller, show, .. } = self;
        let stays_timed = show.is_timed() && matches!(action, Action::Draw);
        show.set_timed(false, Instant::now());
        let clue = (caller.rounds().len(), caller.round().calls.len());
        caller.act(action)?;
        let is_call = matches!(action, Action::Draw | Action::Enter { .. });
        show.announcements += u64::from(is_call);
        show.is_revealed &= clue == (caller.rounds().len(), caller.round().calls.len());
        show.claims.clear();
        if !is_call {
            show.heard.clear();
        }
        show.set_panel(caller.round().is_over().then_some(Panel::Results));
        self.set_timed(stays_timed);
        Ok(())
    }

    fn set_timed(&mut self, is_wanted: bool) {
        let round = self.caller.round();
        let has_calls_left =
            round.calls.len() < usize::from(self.caller.call_set().count()) && !round.is_over();
        self.show.set_timed(is_wanted && has_calls_left && self.show.panel.is_none(), Instant::now());
        self.last_watched = Instant::now();
    }

    pub(super) fn cue(&mut self, cue: Cue) -> Result<()> {
        let Self { caller, show, .. } = self;
        match cue {
            Cue::Timed { on } => self.set_timed(on),
            Cue::Pace { seconds } if (1.0..=600.0).contains(&seconds) => show.pace = seconds,
            Cue::Pace { .. } => return Err(Error::new("give from 1 to 600 seconds")),
            Cue::Speaking { on } => show.set_speaking(on, Instant::now()),
            Cue::Reveal => show.is_revealed = true,
            Cue::Repeat => {
                show.announcements += 1;
                show.set_timed(show.is_timed(), Instant::now());
            }
            Cue::Nicknames { on } => show.has_nicknames = on,
            Cue::Panel { panel } => show.set_panel(Some(panel)),
            Cue::Close { panel } if show.panel == Some(panel) => show.set_panel(None),
            Cue::Close { .. } => {}
            Cue::ShowClaim { by } => show.show_claim(by),
            Cue::Winner { by, on }
                if !on || show.claims.iter().any(|claim| claim.by == by && claim.is_win()) =>
            {
                caller.set_winner(by, on)?;
            }
            Cue::Winner { .. } => return Err(Error::new("that card has not won").with_hint("check it again")),
            Cue::Sold { books } => caller.set_sold(&books)?,
        }
        Ok(())
    }

    /// Checks a card on paper, and shows it in every window.
    pub(super) fn check_card(&mut self, face: &str) -> Result<Report> {
        self.show.set_timed(false, Instant::now());
        let report = self.caller.check_card(face)?;
        self.caller.accept(&report)?;
        self.show.show_claim(report.by);
        self.show.add_claim(report.clone());
        Ok(report)
    }

    /// Checks a phone's cards. Only a win stops the game, and it never takes the place of another on the screen.
    pub(super) fn check_phone(&mut self, phone: usize) -> Result<Report> {
        let guest = self.caller.guests().get(phone).ok_or_else(|| Error::new("there is no such phone"))?;
        let report = Report::of_guest(&self.caller.hall, guest, self.caller.round())?;
        self.caller.accept(&report)?;
        if report.is_win() && !self.show.heard.contains(&report.by) {
            self.show.heard.push(report.by);
            if self.show.shown_claim.is_none() {
                self.show.show_claim(report.by);
            }
        }
        self.show.add_claim(report.clone());
        Ok(report)
    }
}
