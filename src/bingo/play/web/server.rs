//! The caller's port, and running everything that is served until the process ends.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::{Duration, Instant};

use super::lobby::Lobby;
use super::night::{Night, Wording};
use super::show::Show;
use super::{http, phones, screen};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::bingo::play::caller::{Caller, random};

/// The port that is tried first, so that an open page finds a restarted caller.
const USUAL_PORT: u16 = 7575;
const TICK: Duration = Duration::from_millis(100);
/// Other programs on this computer may have left long cookies.
const SCREEN_HEAD_BYTES: usize = 400_000;
const PHONE_HEAD_BYTES: usize = 8_192;

/// A port on the loopback address, not yet served.
pub(crate) struct Screen {
    listener: TcpListener,
    port: u16,
}

pub(crate) struct Settings {
    /// The seconds between timed calls to start with.
    pub(crate) pace: f64,
    pub(crate) has_nicknames: bool,
    pub(crate) wording: Wording,
}

impl Screen {
    /// Without a `port`, takes the usual one or else any that is free.
    pub(crate) fn bind(port: Option<u16>) -> Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let bound = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind);
        bound.and_then(|listener| Ok(Self { port: listener.local_addr()?.port(), listener })).map_err(
            |cause| {
                let why = match cause.kind() {
                    io::ErrorKind::AddrInUse => "it is in use".into(),
                    kind => kind.to_string(),
                };
                Error::new(format!("cannot listen on port {}: {why}", port.unwrap_or(USUAL_PORT)))
                    .of_kind(ErrorKind::System)
                    .with_hint(message!(
                        "choose another with {port}, or call with {terminal}",
                        port,
                        terminal
                    ))
            },
        )
    }

    pub(crate) fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves the screen, and phones if there is a `lobby`, until the process ends.
    pub(crate) fn serve(self, caller: Caller, lobby: Option<Lobby>, settings: &Settings) -> Result<()> {
        let show = Show::new(settings.pace, settings.has_nicknames);
        let night = Night::new(caller, show, format!("{:016x}", random()?), settings.wording);
        let windows = screen::router(night.clone(), self.port, lobby.as_ref().map(Lobby::address))?;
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
                http::serve(self.listener, windows, SCREEN_HEAD_BYTES).await
            })
        };
        serve().map_err(|cause| {
            Error::new(format!("cannot serve the caller's screen: {cause}"))
                .of_kind(ErrorKind::System)
                .with_hint(message!("call with {terminal}", terminal))
        })
    }
}
