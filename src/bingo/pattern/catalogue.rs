//! The named patterns, fitted to a game's board.

use super::file::parse_patterns;
use super::rule::{Board, Pattern, Rule, Shape, plain_name};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{quoted, suggestion};

/// Names that halls use for the same pattern. The board decides which of a group is listed.
const SYNONYMS: &[&[&str]] = &[
    &["line", "one-line", "1-line", "single-line", "any-line"],
    &["two-lines", "2-lines", "double-line"],
    &["three-lines", "3-lines", "triple-line"],
    &["coverall", "full-house", "blackout", "cover-all", "full-card", "house"],
    &["corners", "four-corners", "4-corners"],
    &["postage-stamp", "stamp"],
    &["hardway", "hard-way"],
    &["six-pack", "6-pack"],
    &["nine-pack", "9-pack"],
    &["plus", "cross"],
    &["frame", "large-frame", "outer-frame"],
    &["small-frame", "inner-frame"],
    &["diamond", "large-diamond"],
    &["letter-x", "x"],
    &["letter-t", "t"],
    &["letter-l", "l"],
    &["letter-h", "h"],
    &["letter-z", "z"],
];

/// The patterns that can be played on one board.
#[derive(Debug, Clone)]
pub(crate) struct Catalogue {
    pub(crate) board: Board,
    patterns: Vec<Pattern>,
}

impl Catalogue {
    /// The built-in patterns that fit `board`, the plain line first. `stars` says whether cards carry one.
    pub(crate) fn new(board: Board, stars: bool) -> Self {
        let mut patterns = if board.by_rows { for_tickets(board) } else { for_grids(board) };
        if (board.columns, board.rows) == (5, 5) {
            let drawn = parse_patterns(include_str!("drawn.patterns"), "", board);
            patterns.extend(drawn.expect("the built-in drawings are sound"));
        }
        if stars {
            let about = "The star on each of a player's cards in the game".into();
            patterns.push(Pattern { name: "stars".into(), about, rule: Rule::Stars });
        }
        Self { board, patterns }
    }

    /// Adds a user's patterns, in place of any with the same names.
    pub(crate) fn add(&mut self, own: Vec<Pattern>) {
        self.patterns.retain(|pattern| own.iter().all(|new| new.name != pattern.name));
        self.patterns.extend(own);
    }

    pub(crate) fn patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// The pattern with this name, or one that means the same, in any letter case.
    pub(crate) fn find(&self, typed: &str) -> Result<&Pattern> {
        let name = plain_name(typed);
        if let Some(pattern) = self.named(&name) {
            return Ok(pattern);
        }
        let names = || self.patterns.iter().map(|pattern| pattern.name.as_str());
        let classic = Board { columns: 5, rows: 5, free: 1 << 12, by_rows: false };
        Err(if name == "stars" {
            Error::new("these cards have no stars")
                .with_hint(message!("if they were printed with {stars}, add that option", stars))
        } else if Self::new(classic, false).named(&name).is_some() {
            let Board { columns, rows, .. } = self.board;
            Error::new(format!("the pattern {} does not fit these {columns} x {rows} cards", quoted(typed)))
                .with_hint(suggestion("", names()))
        } else {
            Error::new(format!("there is no pattern {}", quoted(typed))).with_hint(suggestion(&name, names()))
        })
    }

    fn named(&self, name: &str) -> Option<&Pattern> {
        let exact = |name: &str| self.patterns.iter().find(|pattern| pattern.name == name);
        let synonyms = || SYNONYMS.iter().find(|group| group.contains(&name));
        exact(name).or_else(|| synonyms()?.iter().find_map(|name| exact(name)))
    }
}

fn pattern(name: &str, about: &str, masks: Vec<u64>, need: usize) -> Pattern {
    Pattern { name: name.into(), about: about.into(), rule: Rule::Shape(Shape::new(masks, need)) }
}

fn for_tickets(board: Board) -> Vec<Pattern> {
    let rows = || (0..board.rows).map(|row| board.row(row)).collect();
    vec![
        pattern("one-line", "Every number in any row", rows(), 1),
        pattern("two-lines", "Every number in any two rows", rows(), 2),
        pattern("full-house", "Every number on the ticket", vec![board.all()], 1),
    ]
}

fn for_grids(board: Board) -> Vec<Pattern> {
    let Board { columns: width, rows: height, .. } = board;
    let right = width - 1;
    let bottom = height - 1;
    let side = width.min(height);
    let rows: Vec<u64> = (0..height).map(|row| board.row(row)).collect();
    let columns: Vec<u64> = (0..width).map(|column| board.mask(|x, _| x == column)).collect();
    let falling = board.mask(|x, y| x == y);
    let diagonals = if width == height { vec![falling, board.mirrored(falling)] } else { Vec::new() };
    let lines = [&rows[..], &columns, &diagonals].concat();
    let hard = lines.iter().copied().filter(|line| line & board.free == 0).collect();
    let corners = board.mask(|x, y| (x == 0 || x == right) && (y == 0 || y == bottom));
    let frame = rows[0] | rows[bottom] | columns[0] | columns[right];
    let inner = board.mask(|x, y| x.min(y).min(right - x).min(bottom - y) == 1);
    let block = |across: usize, down: usize| board.mask(|x, y| x < across && y < down);
    let anywhere = |across, down| board.slides(block(across, down));
    let stamps = || [block(2, 2), board.mirrored(block(2, 2))].map(|stamp| board.turns(stamp)).concat();
    let tee = rows[0] | columns[width / 2];
    let ell = columns[0] | rows[bottom];
    let square = width == height;
    let odd = width % 2 == 1 && height % 2 == 1;
    let line = if square { "Any row, column or diagonal" } else { "Any row or column" };
    let mut patterns = Vec::new();
    let mut offer = |fits: bool, name, about, masks: Vec<u64>, need| {
        if fits && masks.len() >= need && masks.iter().all(|mask| mask & !board.free != 0) {
            patterns.push(pattern(name, about, masks, need));
        }
    };
    offer(true, "line", line, lines.clone(), 1);
    offer(true, "two-lines", "Any two lines, which may cross", lines.clone(), 2);
    offer(true, "three-lines", "Any three lines, which may cross", lines.clone(), 3);
    offer(true, "coverall", "Every cell on the card", vec![board.all()], 1);
    offer(true, "row", "Any line across", rows.clone(), 1);
    offer(true, "column", "Any line down", columns.clone(), 1);
    offer(true, "diagonal", "Either line from corner to corner", diagonals.clone(), 1);
    offer(true, "hardway", "Any line that does not use a free cell", hard, 1);
    offer(true, "corners", "The four corners", vec![corners], 1);
    offer(true, "line-or-corners", "Any line, or the four corners", [&lines[..], &[corners]].concat(), 1);
    offer(true, "postage-stamp", "A block of four in any corner", stamps(), 1);
    offer(side > 3, "double-stamp", "Blocks of four in any two corners", stamps(), 2);
    offer(true, "four-pack", "A block of four, anywhere", anywhere(2, 2), 1);
    offer(true, "six-pack", "A block of six, anywhere", [anywhere(3, 2), anywhere(2, 3)].concat(), 1);
    offer(side > 3, "nine-pack", "A block of nine, anywhere", anywhere(3, 3), 1);
    offer(square, "letter-x", "Both diagonals", vec![falling | board.mirrored(falling)], 1);
    offer(
        odd,
        "plus",
        "The middle row and the middle column",
        vec![rows[height / 2] | columns[width / 2]],
        1,
    );
    offer(odd, "letter-t", "The top row and the middle column", vec![tee], 1);
    offer(odd, "crazy-t", "A letter T, any way up", board.turns(tee), 1);
    offer(true, "letter-l", "The left column and the bottom row", vec![ell], 1);
    offer(true, "crazy-l", "A letter L, any way up", board.turns(ell), 1);
    offer(true, "frame", "Every cell on the edge", vec![frame], 1);
    offer(side > 3, "small-frame", "The ring just inside the edge", vec![inner], 1);
    offer(true, "checkerboard", "Every other cell", vec![board.mask(|x, y| (x + y) % 2 == 0)], 1);
    patterns
}

#[cfg(test)]
pub(super) mod tests {
    use super::super::rule::tests::{CLASSIC, TICKET};
    use super::*;

    pub(crate) fn shape(board: Board, name: &str) -> Shape {
        match &Catalogue::new(board, false).find(name).unwrap().rule {
            Rule::Shape(shape) => shape.clone(),
            Rule::Stars => panic!("{name} has no shape"),
        }
    }

    #[test]
    fn the_trade_patterns_have_their_known_counts_and_sizes() {
        let known = [
            ("line", 12, 5),
            ("hardway", 8, 5),
            ("Four Corners", 1, 4),
            ("postage_stamp", 4, 4),
            ("six pack", 24, 6),
            ("nine-pack", 9, 9),
            ("X", 1, 9),
            ("plus", 1, 9),
            ("T", 1, 9),
            ("L", 1, 9),
            ("frame", 1, 16),
            ("small-frame", 1, 8),
            ("diamond", 1, 8),
            ("kite", 4, 7),
            ("blackout", 1, 25),
        ];
        for (name, count, size) in known {
            let sizes: Vec<u32> = shape(CLASSIC, name).masks.iter().map(|mask| mask.count_ones()).collect();
            assert_eq!(sizes, vec![size; count], "{name}");
        }
    }

    #[test]
    fn no_two_classic_patterns_are_the_same() {
        let catalogue = Catalogue::new(CLASSIC, true);
        assert_eq!(catalogue.patterns.len(), 40);
        for (index, pattern) in catalogue.patterns.iter().enumerate() {
            let same = |other: &Pattern| other.name == pattern.name || other.rule == pattern.rule;
            assert!(!catalogue.patterns[..index].iter().any(same), "{}", pattern.name);
        }
    }

    #[test]
    fn on_every_board_each_pattern_is_won_by_a_full_card_and_not_by_an_empty_one() {
        for (columns, rows) in (3..=7).flat_map(|columns| (3..=7).map(move |rows| (columns, rows))) {
            let center = u64::from(columns * rows % 2 == 1) << (columns * rows / 2);
            for board in [0, center].map(|free| Board { columns, rows, free, by_rows: false }) {
                for pattern in Catalogue::new(board, false).patterns {
                    let Rule::Shape(shape) = pattern.rule else { panic!("stars were not asked for") };
                    let fair = shape.is_won(board.all()) && !shape.is_won(board.free);
                    assert!(fair && shape.masks.len() <= Shape::MAX_MASKS, "{} {board:?}", pattern.name);
                }
            }
        }
    }

    #[test]
    fn a_name_that_cannot_be_played_says_why() {
        let tickets = Catalogue::new(TICKET, false);
        assert_eq!(tickets.find("line").unwrap().name, "one-line");
        assert!(tickets.find("kite").unwrap_err().message().contains("does not fit these 9 x 3 cards"));
        assert!(tickets.find("stars").unwrap_err().message().contains("no stars"));
        assert_eq!(tickets.find("ful house").unwrap_err().hint(), Some("did you mean \"full-house\"?"));
    }
}
