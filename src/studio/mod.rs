//! The engine behind the studio's page: one function from the bytes of a request to those of a reply.
//!
//! `dauber studio` carries them over HTTP, and `web/` to WebAssembly. Only the page that comes with a release
//! speaks to it, so none of this is promised to other programs.

mod answer;
mod archive;
mod cards;
mod catalogue;
mod command;
mod merging;
mod message;
mod remarks;
#[cfg(feature = "caller")]
mod server;
mod store;
mod supplied;
mod task;

pub use answer::Studio;
pub use message::progress_message;
#[cfg(feature = "caller")]
pub(crate) use server::{bind, serve};

#[cfg(all(target_family = "wasm", feature = "on-demand"))]
pub use crate::base::on_demand::Host;
