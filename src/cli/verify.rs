//! `dauber verify`.

use super::Outcome;
use super::console::Console;
use crate::error::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {}

pub(super) fn run(_: Args, _: Console) -> Result<Outcome> {
    Err(Error::new("this command is not built yet"))
}
