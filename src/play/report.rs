//! A claim looked into: the cards behind a printed number, their marks, and the verdict in words.

use std::str::FromStr;

use super::claim::{Called, Verdict, judge};
use super::hall::{Hall, Known, Sitting};
use super::pattern::{Pattern, Rule};
use crate::deck::{Face, FaceNumber};
use crate::error::{Error, Result};
use crate::frame::Color;
use crate::phrase::{counted, grouped, quoted};

/// A card's number as it is printed, `2_004`, or the face number alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct CardNumber {
    group: Option<u64>,
    pub(crate) face: FaceNumber,
}

impl FromStr for CardNumber {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let number = |text: &str| {
            let mut groups = text.trim().split(',');
            let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
            let sound =
                groups.next().is_some_and(digits) && groups.all(|part| digits(part) && part.len() == 3);
            text.trim().replace(',', "").parse::<u64>().ok().filter(|_| sound)
        };
        let text = typed.trim().trim_start_matches('#');
        // An underscore is awkward on a phone or a number pad.
        let read = match text.split_once(['_', '-', ' ']) {
            Some((group, face)) => number(group).map(Some).zip(number(face)),
            None => number(text).map(|face| (None, face)),
        };
        read.map(|(group, face)| Self { group, face: FaceNumber(face) }).ok_or_else(|| {
            Error::new(format!("{} is not a card's number", quoted(typed)))
                .with_hint("type it as it is printed, such as 2_004, or just 4")
        })
    }
}

/// One card of a claim. The masks are sets of its cells.
#[derive(Debug, Clone)]
pub(crate) struct MarkedCard {
    pub(crate) number: FaceNumber,
    pub(crate) label: String,
    #[cfg_attr(not(feature = "caller"), expect(dead_code, reason = "only the page shows colours"))]
    pub(crate) color: Color,
    pub(crate) face: Face,
    /// Called or free.
    pub(crate) marked: u64,
    pub(crate) winning: u64,
    pub(crate) missing: u64,
    pub(crate) star: Option<usize>,
}

#[derive(Debug, Clone)]
pub(crate) struct Report {
    pub(crate) verdict: Verdict,
    /// The claimed card or, for stars, all of its player's.
    pub(crate) cards: Vec<MarkedCard>,
    pub(crate) headline: String,
    /// Whole sentences.
    pub(crate) details: Vec<String>,
    /// Reasons to look at the paper before paying.
    pub(crate) flags: Vec<Error>,
}

impl Report {
    /// Checks a card against `calls`, which hold no repeat. `playing` is the game that is being called.
    pub(crate) fn new(
        hall: &Hall,
        number: CardNumber,
        pattern: &Pattern,
        calls: &[u16],
        playing: Option<Sitting>,
    ) -> Result<Self> {
        if hall.known == Known::Game {
            return Err(Error::new("nothing says which cards were printed, so no claim can be checked")
                .with_hint("call with the job record, the --deck, or the --seed from a card's footer"));
        }
        let schedule = hall.job.schedule();
        let seat = schedule.seat(number.face);
        let game = seat.map(|seat| Sitting { session: seat.session, color: seat.color });
        let numbers = match (&pattern.rule, seat) {
            (Rule::Shape(_), _) => vec![number.face],
            (Rule::Stars, Some(seat)) => schedule.pad_faces(seat).collect(),
            (Rule::Stars, None) => {
                return Err(outside_run(hall, number.face).with_hint(
                    "stars needs the player's other cards: give the job record that this one was printed from",
                ));
            }
        };
        let faces = hall.faces(numbers.iter().copied())?;
        let called = Called::new(calls);
        let verdict = judge(
            &hall.hands(&faces, game.unwrap_or(hall.games[0]), &pattern.rule)?[0],
            &pattern.rule,
            &called,
        );
        // Where the schedule is a guess, so is the colour, unless a game is being called by it.
        let color =
            game.filter(|_| hall.known == Known::Run || playing.is_some()).map(|game| hall.color(game));
        let label = |face: FaceNumber| match color {
            Some(color) => format!("{}_{:03}", color.group, face.0),
            None => face.0.to_string(),
        };
        let mark = |(&number, face): (&FaceNumber, Face)| {
            let (winning, missing) = deciding_cells(&face, &pattern.rule, &verdict);
            MarkedCard {
                number,
                label: label(number),
                color: color.map_or(Color::grey(0x73), |color| color.color),
                marked: called.marks(&face) | hall.catalogue.board.free,
                winning,
                missing,
                star: hall.job.has_stars().then(|| face.star()),
                face,
            }
        };
        let cards = numbers.iter().zip(faces).map(mark).collect();
        let mut details = explain(hall, pattern, &verdict, calls.len());
        let mut flags = Vec::new();
        match (seat.zip(game), color) {
            (None, _) => flags.push(outside_run(hall, number.face)),
            (Some((seat, game)), Some(color)) => {
                let (label, title) = (label(number.face), hall.game_title(game));
                let player =
                    if schedule.is_event { format!(", player {}", seat.player + 1) } else { String::new() };
                details.push(format!("Card {label}: {title}{player}."));
                if let Some(group) = number.group.filter(|&group| group != color.group) {
                    let message = format!(
                        "face {} was printed as {label}, not {group}_{:03}",
                        number.face.0, number.face.0
                    );
                    flags.push(
                        Error::new(message).with_hint("check the number, and that this is the card's job"),
                    );
                }
                if playing.is_some_and(|playing| playing != game) {
                    flags.push(Error::new(format!("card {label} is not in this game ({title})")));
                }
            }
            (Some(_), None) if pattern.rule == Rule::Stars => flags.push(
                Error::new("without the job record, which cards go together is a guess")
                    .with_hint("check that the player holds the cards shown"),
            ),
            (Some(_), None) => {}
        }
        let headline = match (&verdict, flags.is_empty()) {
            (Verdict::NotYet { .. }, _) => "Not yet",
            (Verdict::Won { .. }, false) => "A win, but check the card",
            (Verdict::Won { late_by: 0, .. }, true) => "Bingo!",
            (Verdict::Won { .. }, true) => "A win, but late",
        };
        Ok(Self { verdict, cards, headline: headline.into(), details, flags })
    }

    pub(crate) fn is_win(&self) -> bool {
        matches!(self.verdict, Verdict::Won { .. })
    }

    pub(crate) fn is_late(&self) -> bool {
        matches!(self.verdict, Verdict::Won { late_by: 1.., .. })
    }
}

fn outside_run(hall: &Hall, face: FaceNumber) -> Error {
    let schedule = hall.job.schedule();
    let [face, first, last] = [face, schedule.first_face(), schedule.last_face()].map(|face| grouped(face.0));
    let run =
        if hall.known == Known::Run { "the run" } else { "the run that is assumed without a job record" };
    Error::new(format!("face {face} is outside {run}, which is faces {first} to {last}"))
        .with_hint("check the number, and that the card is from this event")
}

/// The cells of `face` that made the win, and those that it lacks.
fn deciding_cells(face: &Face, rule: &Rule, verdict: &Verdict) -> (u64, u64) {
    let counts = if *rule == Rule::Stars { 1 << face.star() } else { u64::MAX };
    match verdict {
        Verdict::Won { .. } if *rule == Rule::Stars => (counts, 0),
        Verdict::Won { cells, .. } => (*cells, 0),
        Verdict::NotYet { missing, waiting_for } => {
            (0, Called::new(if waiting_for.is_empty() { missing } else { waiting_for }).marks(face) & counts)
        }
    }
}

fn explain(hall: &Hall, pattern: &Pattern, verdict: &Verdict, count: usize) -> Vec<String> {
    let title = pattern.title();
    let listed = |calls: &[u16], last: &str| {
        let names: Vec<String> = calls.iter().map(|&call| hall.cage.mention(call)).collect();
        match names.split_last() {
            Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
            _ => names.concat(),
        }
    };
    match verdict {
        Verdict::Won { turn, call, late_by, .. } => vec![
            format!("{title}: complete on call {turn} of {count}, {}.", hall.cage.mention(*call)),
            match late_by {
                0 => "The claim is on time.".into(),
                _ => format!("The claim is {} late.", counted(*late_by as u64, "call")),
            },
        ],
        Verdict::NotYet { missing, waiting_for } => {
            let needed =
                if waiting_for.is_empty() { listed(missing, "and") } else { listed(waiting_for, "or") };
            let short = counted(missing.len() as u64, "call");
            vec![
                format!("{title}: {short} short after {}.", counted(count as u64, "call")),
                format!("Missing: {needed}."),
            ]
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_is_read_as_printed_and_bare_digits_are_a_face() {
        let read = |text: &str| text.parse().map(|CardNumber { group, face }| (group, face.0)).ok();
        for text in ["2_004", " 2-004 ", "2 4", "#2_004"] {
            assert_eq!(read(text), Some((Some(2), 4)), "{text}");
        }
        assert_eq!(["4", "2004", "3,780"].map(read), [4, 2004, 3780].map(|face| Some((None, face))));
        for text in ["", "-4", "+4", "2_", "2_0_4", "4.0", "2,4", "four", "99999999999999999999"] {
            assert_eq!(read(text), None, "{text}");
        }
    }
}
