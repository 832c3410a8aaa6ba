//! A claim looked into: the cards behind a printed number, their marks, and the verdict in words.

use super::call_set::CallSet;
use super::claim::{Called, Verdict, judge};
use super::hall::{Hall, KnownCards, ScheduledGame};
use super::round::Claimant;
use super::sold::Sold;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, grouped};
use crate::bingo::card::Mark;
use crate::bingo::deck::{Face, FaceNumber};
use crate::bingo::job::{CardNumber, page_label};
use crate::bingo::pattern::{Pattern, Rule, cells};
use crate::frame::Color;

/// One card of a claim. The masks are sets of its cells.
#[derive(Debug, Clone)]
pub(crate) struct MarkedCard {
    /// A card on a phone has none that may be told.
    pub(crate) number: Option<FaceNumber>,
    pub(crate) label: String,
    pub(crate) color: Color,
    pub(crate) face: Face,
    /// Called or free.
    pub(crate) marked: u64,
    pub(crate) winning: u64,
    pub(crate) missing: u64,
    pub(crate) star: Option<usize>,
}

impl MarkedCard {
    /// The mark on a cell, if it has one.
    pub(crate) fn mark(&self, cell: usize) -> Option<Mark> {
        let kinds =
            [(self.winning, Mark::Winning), (self.marked, Mark::Called), (self.missing, Mark::Missing)];
        kinds.into_iter().find(|(mask, _)| mask >> cell & 1 == 1).map(|(_, mark)| mark)
    }

    pub(crate) fn marks(&self) -> Vec<(usize, Mark)> {
        cells(self.marked | self.missing).filter_map(|cell| Some((cell, self.mark(cell)?))).collect()
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Report {
    pub(crate) by: Claimant,
    /// The game whose calls the cards hold.
    pub(crate) game: ScheduledGame,
    pub(crate) verdict: Verdict,
    /// The place of the card that the verdict is about: of several, the one with the best claim.
    pub(crate) best: usize,
    /// The claimed card, those of the claimed page or, for stars, all of the player's.
    pub(crate) cards: Vec<MarkedCard>,
    /// Whole sentences.
    pub(crate) details: Vec<String>,
    /// Reasons to look at the paper before paying.
    pub(crate) flags: Vec<Error>,
}

impl Report {
    /// Checks a card against `calls`, which hold no repeat. `playing` is the game that is being called,
    /// and the books that were sold.
    pub(crate) fn new(
        hall: &Hall,
        number: CardNumber,
        pattern: &Pattern,
        calls: &[u16],
        playing: Option<(ScheduledGame, &Sold)>,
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
        let game = seat.map(|_| hall.game_of(claimed[0]));
        let (playing, sold) = playing.unzip();
        let of_cards = game.or(playing).unwrap_or(hall.games[0]);
        if let Some(playing) =
            playing.filter(|&playing| hall.color(playing).deck != hall.color(of_cards).deck)
        {
            return Err(other_game(hall, &job.label(claimed[0]), of_cards, playing)
                .with_hint("ask for the page of this game"));
        }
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
        let faces = hall.faces(of_cards, numbers.iter().copied());
        let faces = faces.map_err(|error| {
            if job.likely_card(claimed[0]).is_empty() { error } else { outside_run(hall, claimed[0]) }
        })?;
        let mut report = Self::judged(hall, of_cards, faces, pattern, calls)?;
        if pattern.rule == Rule::Stars {
            report.best = numbers.iter().position(|&own| own == claimed[0]).unwrap_or(0);
        }
        let face = numbers[report.best];
        report.by = Claimant::Face(face.0);

        // Where the schedule is a guess, so is the colour, unless a game is being called by it.
        let is_page = matches!(number, CardNumber::Page { .. });
        let known_game = game.filter(|_| hall.known == KnownCards::WholeRun || playing.is_some() || is_page);
        let label =
            |face: FaceNumber| if known_game.is_some() { job.label(face) } else { face.0.to_string() };
        for (card, &number) in report.cards.iter_mut().zip(&numbers) {
            card.number = Some(number);
            card.label = label(number);
            card.color = known_game.map_or(Color::grey(0x73), |game| hall.color(game).color);
        }

        let Self { details, flags, .. } = &mut report;
        if let CardNumber::Page { book, page } = number {
            let labels: Vec<String> = claimed.iter().map(|&face| label(face)).collect();
            let mut text = format!("{} holds {}", page_label(book, page), labels.join(", "));
            if claimed.len() > 1 && pattern.rule != Rule::Stars {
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
                flags.push(other_game(hall, &label(face), game, playing));
            }
            if sold.is_some_and(|sold| !sold.includes(seat.player + 1)) {
                flags.push(Error::new(format!("book {} is not among those that were sold", seat.player + 1)));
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
        Ok(report)
    }

    /// Checks all the cards on a guest's phone.
    #[cfg(feature = "caller")]
    pub(super) fn of_guest(
        hall: &Hall,
        guest: &super::guests::Guest,
        round: &super::round::Round,
    ) -> Result<Self> {
        let faces = guest.faces(hall, round.game)?;
        let mut report = Self::judged(hall, hall.games[round.game], faces, &round.pattern, &round.calls)?;
        report.by = Claimant::Phone(guest.number);
        if round.pattern.rule != Rule::Stars {
            report.cards = vec![report.cards.swap_remove(report.best)];
            report.best = 0;
        }
        for card in report.cards.iter_mut() {
            card.label = guest.title();
        }
        Ok(report)
    }

    /// The verdict on the best of `faces`, which are as yet nobody's.
    fn judged(
        hall: &Hall,
        game: ScheduledGame,
        faces: Vec<Face>,
        pattern: &Pattern,
        calls: &[u16],
    ) -> Result<Self> {
        let called = Called::new(calls);
        let hands = hall.hands(&faces, game, &pattern.rule)?;
        let verdicts: Vec<Verdict> = hands.iter().map(|hand| judge(hand, &pattern.rule, &called)).collect();
        let best = (0..verdicts.len()).min_by_key(|&hand| weakness(&verdicts[hand])).unwrap_or(0);
        let verdict = verdicts[best].clone();
        let mark = |(index, face): (usize, Face)| {
            // The cards of a player's stars are one hand.
            let (winning, missing) =
                deciding_cells(&face, &pattern.rule, verdicts.get(index).unwrap_or(&verdict));
            MarkedCard {
                number: None,
                label: String::new(),
                color: hall.color(game).color,
                marked: called.marks(&face) | hall.catalogue.board.free,
                winning,
                missing: if matches!(verdict, Verdict::Won { .. }) { 0 } else { missing },
                star: hall.job.has_stars().then(|| face.star()),
                face,
            }
        };
        let cards = faces.into_iter().enumerate().map(mark).collect();
        let details = explain(hall.call_set(game), &hall.pattern_title(game, pattern), &verdict, calls.len());
        Ok(Self { by: Claimant::Face(0), game, verdict, best, cards, details, flags: Vec::new() })
    }

    pub(crate) fn headline(&self) -> &'static str {
        match (&self.verdict, self.flags.is_empty()) {
            (Verdict::NotYet { .. }, _) => "Not yet",
            (Verdict::Won { .. }, false) => "A win, but check the card",
            (Verdict::Won { late_by: 0, .. }, true) => "Bingo!",
            (Verdict::Won { .. }, true) => "A win, but late",
        }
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

fn other_game(hall: &Hall, card: &str, own: ScheduledGame, playing: ScheduledGame) -> Error {
    let [own, playing] = [own, playing].map(|game| hall.game_title(game));
    Error::new(format!(
        "card {card} is not in this game: it is for \"{own}\", and the game being called is \"{playing}\""
    ))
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

fn explain(call_set: &CallSet, title: &str, verdict: &Verdict, count: usize) -> Vec<String> {
    let listed = |calls: &[u16], last: &str| {
        let names: Vec<String> = calls.iter().map(|&call| call_set.mention(call)).collect();
        match names.split_last() {
            Some((end, rest)) if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
            _ => names.concat(),
        }
    };
    match verdict {
        Verdict::Won { turn, call, late_by, .. } => vec![
            format!("{title}: complete on call {turn} of {count}, {}.", call_set.mention(*call)),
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
