//! A claim looked into: the cards behind a printed number, their marks, and the verdict in words.

use super::claim::{Called, Verdict, judge};
use super::hall::{Hall, KnownCards, ScheduledGame};
use super::pattern::{Pattern, Rule};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, grouped};
use crate::bingo::deck::{Face, FaceNumber};
use crate::bingo::job::{CardNumber, page_label};
use crate::frame::Color;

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
    /// The card that the verdict is about: of a book's page, the one with the best claim.
    pub(crate) face: FaceNumber,
    /// The claimed card, those of the claimed page or, for stars, all of the player's.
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
        playing: Option<ScheduledGame>,
    ) -> Result<Self> {
        if hall.known == KnownCards::GameOnly {
            return Err(Error::new("nothing says which cards were printed, so no claim can be checked")
                .with_hint(message!(
                    "call with the job record, the {deck}, or the {seed} from a card's footer",
                    deck,
                    seed
                )));
        }
        let job = &hall.job;
        let claimed = job.faces_of(number);
        let seat = job.schedule().seat(claimed[0]);
        let game = seat.map(|seat| ScheduledGame { session: seat.session, color: seat.color });
        let numbers = match (&pattern.rule, seat) {
            (Rule::Shape(_), _) => claimed.clone(),
            (Rule::Stars, Some(seat)) => job.schedule().pad_faces(seat).collect(),
            (Rule::Stars, None) => {
                return Err(outside_run(hall, claimed[0]).with_hint(
                    "stars needs the player's other cards: give the job record that this one was printed from",
                ));
            }
        };
        // A card file has no face at all for some numbers outside the run.
        let faces = hall.faces(numbers.iter().copied());
        let faces = faces.map_err(|error| {
            if job.likely_card(claimed[0]).is_empty() { error } else { outside_run(hall, claimed[0]) }
        })?;
        let called = Called::new(calls);
        let hands = hall.hands(&faces, game.unwrap_or(hall.games[0]), &pattern.rule)?;
        let verdicts: Vec<Verdict> = hands.iter().map(|hand| judge(hand, &pattern.rule, &called)).collect();
        let best = (0..verdicts.len()).min_by_key(|&hand| weakness(&verdicts[hand])).unwrap_or(0);
        let (verdict, face) = (verdicts[best].clone(), claimed[best]);

        // Where the schedule is a guess, so is the colour, unless a game is being called by it.
        let is_page = matches!(number, CardNumber::Page { .. });
        let known_game = game.filter(|_| hall.known == KnownCards::WholeRun || playing.is_some() || is_page);
        let label =
            |face: FaceNumber| if known_game.is_some() { job.label(face) } else { face.0.to_string() };
        let mark = |(index, (&number, face)): (usize, (&FaceNumber, Face))| {
            // The cards of a player's stars are one hand.
            let own = verdicts.get(index).unwrap_or(&verdict);
            let (winning, missing) = deciding_cells(&face, &pattern.rule, own);
            MarkedCard {
                number,
                label: label(number),
                color: known_game.map_or(Color::grey(0x73), |game| hall.color(game).color),
                marked: called.marks(&face) | hall.catalogue.board.free,
                winning,
                missing: if matches!(verdict, Verdict::Won { .. }) { 0 } else { missing },
                star: job.has_stars().then(|| face.star()),
                face,
            }
        };
        let cards = numbers.iter().zip(faces).enumerate().map(mark).collect();

        let mut details = explain(hall, pattern, &verdict, calls.len());
        let mut flags = Vec::new();
        if let CardNumber::Page { book, page } = number {
            let labels: Vec<String> = claimed.iter().map(|&face| label(face)).collect();
            let mut text = format!("{} holds {}", page_label(book, page), labels.join(", "));
            if verdicts.len() > 1 {
                text += &format!("; the best claim is {}", label(face));
            }
            details.insert(0, text + ".");
        }
        if let Some((seat, game)) = seat.zip(known_game) {
            let title = hall.game_title(game);
            let player =
                if job.schedule().is_event { format!(", player {}", seat.player + 1) } else { String::new() };
            details.push(format!("Card {}: {title}{player}.", label(face)));
            flags.extend(job.wrong_group(number));
            if let Some(playing) = playing.filter(|&playing| playing != game) {
                let (card, playing) = (label(face), hall.game_title(playing));
                flags.push(Error::new(format!(
                    "card {card} is not in this game: it is for \"{title}\", and the game being called is \"{playing}\""
                )));
            }
        }
        if seat.is_none() {
            flags.push(outside_run(hall, face));
        } else if hall.known != KnownCards::WholeRun
            && (is_page || pattern.rule == Rule::Stars && playing.is_none())
        {
            flags.push(
                Error::new("without the job record, which cards go together is a guess")
                    .with_hint("check that the player holds the cards shown"),
            );
        }
        let headline = match (&verdict, flags.is_empty()) {
            (Verdict::NotYet { .. }, _) => "Not yet",
            (Verdict::Won { .. }, false) => "A win, but check the card",
            (Verdict::Won { late_by: 0, .. }, true) => "Bingo!",
            (Verdict::Won { .. }, true) => "A win, but late",
        };
        Ok(Self { verdict, face, cards, headline: headline.into(), details, flags })
    }

    pub(crate) fn is_win(&self) -> bool {
        matches!(self.verdict, Verdict::Won { .. })
    }

    pub(crate) fn is_late(&self) -> bool {
        matches!(self.verdict, Verdict::Won { late_by: 1.., .. })
    }
}

/// Orders verdicts from the best claim down: a win on time, a late one, then the fewest calls short.
fn weakness(verdict: &Verdict) -> (usize, usize) {
    match verdict {
        Verdict::Won { late_by, .. } => (0, *late_by),
        Verdict::NotYet { missing, .. } => (1, missing.len()),
    }
}

fn outside_run(hall: &Hall, face: FaceNumber) -> Error {
    let likely = hall.job.likely_card(face);
    let schedule = hall.job.schedule();
    let [face, first, last] = [face, schedule.first_face(), schedule.last_face()].map(|face| grouped(face.0));
    let run = if hall.known == KnownCards::WholeRun {
        "the run"
    } else {
        "the run that is assumed without a job record"
    };
    Error::new(format!("face {face} is outside {run}, which is faces {first} to {last}{likely}"))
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
        let names: Vec<String> = calls.iter().map(|&call| hall.call_set.mention(call)).collect();
        match names.split_last() {
            Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
            _ => names.concat(),
        }
    };
    match verdict {
        Verdict::Won { turn, call, late_by, .. } => vec![
            format!("{title}: complete on call {turn} of {count}, {}.", hall.call_set.mention(*call)),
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
