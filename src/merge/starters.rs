//! Templates and tables to start from. They use only bundled fonts, so they look the same everywhere.

use crate::base::error::Result;
use crate::base::wording::choose;

pub(crate) const TEMPLATE: &str = "template.svg";
pub(crate) const TABLE: &str = "data.csv";

#[derive(Clone, Copy)]
pub(crate) struct Starter {
    pub(crate) name: &'static str,
    /// Those of a merge that prints it well, with no value for a switch.
    pub(crate) options: &'static [(&'static str, Option<&'static str>)],
    /// Each file's name, and what it holds.
    pub(crate) files: &'static [(&'static str, &'static str)],
}

macro_rules! starter {
    ($name:literal, $options:expr $(, $more:literal)*) => {
        Starter {
            name: $name,
            options: &$options,
            files: &[
                (TEMPLATE, include_str!(concat!("../../starters/", $name, "/template.svg"))),
                (TABLE, include_str!(concat!("../../starters/", $name, "/data.csv"))),
                $(($more, include_str!(concat!("../../starters/", $name, "/", $more)))),*
            ],
        }
    };
}

const BACK: (&str, Option<&str>) = ("back", Some("back.svg"));
const CROP_MARKS: (&str, Option<&str>) = ("crop-marks", None);

pub(crate) const STARTERS: [Starter; 6] = [
    starter!(
        "cards",
        [BACK],
        "back.svg",
        "art/boat.svg",
        "art/island.svg",
        "art/lighthouse.svg",
        "art/storm.svg",
        "icons/coin.svg",
        "icons/heart.svg"
    ),
    starter!("tickets", [("numbers", Some("1-500")), ("order", Some("cut-stack")), CROP_MARKS]),
    starter!("badges", [("labels", Some("5395"))]),
    starter!("certificates", []),
    starter!("labels", [("labels", Some("5160"))]),
    starter!("flash-cards", [BACK, CROP_MARKS], "back.svg"),
];

impl Starter {
    /// The one that `kind` names, in the singular too, and with words such as "raffle" before it.
    pub(crate) fn named(kind: &str) -> Result<Self> {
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
