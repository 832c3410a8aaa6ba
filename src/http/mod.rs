//! What the pages that dauber serves have in common: limits, headers, and a port for this computer alone.

mod loopback;
mod serving;

pub(crate) use loopback::Loopback;
pub(crate) use serving::{LONGEST_WAIT, Peer, allow_many_connections, files, json_text, serve};
