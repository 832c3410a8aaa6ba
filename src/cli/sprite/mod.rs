//! `dauber sprite`: its subcommands.

mod check;
mod cut;
mod deck;
mod opening;
mod print;

use super::console::Console;
use super::outcome::Outcome;
use crate::base::error::Result;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber sprite check cards.png --overlay grid.png
  dauber sprite slice cards.png -o cards
  dauber sprite print cards.png --back back.png")]
pub(super) struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Find a sheet's grid, and say whether whole-pixel slicing is exact
    Check(check::CheckArgs),
    /// Write one PNG for each card
    Slice(cut::SliceArgs),
    /// Rebuild a sheet, or a folder of cards, as an exact atlas with JSON
    Pack(cut::PackArgs),
    /// Name the card under a point
    Hit(check::HitArgs),
    /// Lay a sheet, or a folder of cards, out on paper as a PDF
    Print(Box<print::PrintArgs>),
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    match args.command {
        Command::Check(args) => check::check(args, console),
        Command::Slice(args) => cut::slice(args, console),
        Command::Pack(args) => cut::pack(args, console),
        Command::Hit(args) => check::hit(args, console),
        Command::Print(args) => print::print(*args, console),
    }
}
