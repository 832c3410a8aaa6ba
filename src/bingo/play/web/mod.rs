//! Game night over HTTP: the caller's screen on the loopback address, and players' phones on a port of their own.

mod lobby;
mod night;
mod phones;
mod rates;
mod screen;
mod server;
mod show;
mod view;

pub(crate) use lobby::Lobby;
pub(crate) use server::{Screen, Settings};
