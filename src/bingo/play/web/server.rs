//! The caller's port, and running everything that is served until the process ends.

use std::time::{Duration, Instant};

use super::lobby::Lobby;
use super::night::{Night, Wording};
use super::show::Show;
use super::{phones, screen};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::bingo::play::caller::{Caller, random};
use crate::http::{self, Loopback};

/// The port that is tried first, so that an open page finds a restarted caller.
const USUAL_PORT: u16 = 7575;
const TICK: Duration = Duration::from_millis(100);
const PHONE_HEAD_BYTES: usize = 8_192;

/// A port on the loopback address, not yet served.
pub(crate) struct Screen(Loopback);

pub(crate) struct Settings {
    /// The seconds between timed calls to start with.
    pub(crate) pace: f64,
    pub(crate) has_nicknames: bool,
    pub(crate) wording: Wording,
}

impl Screen {
    /// Without a `port`, takes the usual one or else any that is free.
    pub(crate) fn bind(port: Option<u16>) -> Result<Self> {
        let hint = message!("choose another with {port}, or call with {terminal}", port, terminal);
        Loopback::bind(port, USUAL_PORT).map(Self).map_err(|error| error.with_hint(hint))
    }

    pub(crate) fn address(&self) -> String {
        self.0.address()
    }

    /// Serves the screen, and phones if there is a `lobby`, until the process ends.
    pub(crate) fn serve(self, caller: Caller, lobby: Option<Lobby>, settings: &Settings) -> Result<()> {
        let show = Show::new(settings.pace, settings.has_nicknames);
        let night = Night::new(caller, show, format!("{:016x}", random()?), settings.wording);
        let windows = screen::router(night.clone(), lobby.as_ref().map(Lobby::address))?;
        let serve = || {
            tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
                if let Some(Lobby { listener, code, .. }) = lobby {
                    http::allow_many_connections();
                    tokio::spawn(http::serve(
                        listener,
                        phones::router(night.clone(), &code),
                        PHONE_HEAD_BYTES,
                    ));
                }
                tokio::spawn(async move {
                    loop {
                        tokio::time::sleep(TICK).await;
                        night.tick(Instant::now());
                    }
                });
                self.0.serve(windows).await
            })
        };
        serve().map_err(|cause| {
            Error::new(format!("cannot serve the caller's screen: {cause}"))
                .of_kind(ErrorKind::System)
                .with_hint(message!("call with {terminal}", terminal))
        })
    }
}
