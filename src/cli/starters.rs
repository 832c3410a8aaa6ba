//! Templates and tables to start from. They use only bundled fonts, so they look the same everywhere.

use crate::base::error::Result;
use crate::base::wording::choose;

pub(super) const TEMPLATE: &str = "template.svg";
pub(super) const TABLE: &str = "data.csv";

#[derive(Clone, Copy)]
pub(super) struct Starter {
    pub(super) name: &'static str,
    /// The words after the template in a command that prints it well.
    pub(super) arguments: &'static str,
    /// Each file's name, and what it holds.
    pub(super) files: &'static [(&'static str, &'static str)],
}

macro_rules! starter {
    ($name:literal, $arguments:literal $(, $more:literal)*) => {
        Starter {
            name: $name,
            arguments: $arguments,
            files: &[
                (TEMPLATE, include_str!(concat!("../../starters/", $name, "/template.svg"))),
                (TABLE, include_str!(concat!("../../starters/", $name, "/data.csv"))),
                $(($more, include_str!(concat!("../../starters/", $name, "/", $more)))),*
            ],
        }
    };
}

const STARTERS: [Starter; 6] = [
    starter!(
        "cards",
        "data.csv --back back.svg",
        "back.svg",
        "art/boat.svg",
        "art/island.svg",
        "art/lighthouse.svg",
        "art/storm.svg",
        "icons/coin.svg",
        "icons/heart.svg"
    ),
    starter!("tickets", "--numbers 1-500 --order cut-stack --crop-marks"),
    starter!("badges", "data.csv --labels 5395"),
    starter!("certificates", "data.csv"),
    starter!("labels", "data.csv --labels 5160"),
    starter!("flash-cards", "data.csv --back back.svg --crop-marks", "back.svg"),
];

impl Starter {
    /// The one that `kind` names, in the singular too, and with words such as "raffle" before it.
    pub(super) fn named(kind: &str) -> Result<Self> {
        let letters: String = kind.to_lowercase().chars().filter(char::is_ascii_alphabetic).collect();
        let name = match letters.trim_end_matches('s') {
            "card" | "gamecard" | "game" | "deck" => "cards",
            "ticket" | "raffle" | "raffleticket" => "tickets",
            "badge" | "namebadge" | "nametag" => "badges",
            "certificate" => "certificates",
            "label" | "addresslabel" => "labels",
            "flashcard" | "flash" => "flash-cards",
            _ => kind,
        };
        choose("kind", name, &STARTERS.map(|starter| (starter.name, starter)))
    }
}
