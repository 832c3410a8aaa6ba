//! Patterns that users draw in a text file.

use std::path::Path;

use super::rule::{Board, Pattern, Rule, Shape, plain_name};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped, quoted, suggestion};
use crate::files::Files;
use crate::files::encoding::{Decoding, Text};

const MAX_FILE_BYTES: u64 = 100_000;
const MAX_PATTERNS: usize = 200;
const MAX_TEXT: usize = 100;
/// Finding what a card lacks tries every way to win.
const MAX_WAYS: u64 = 50_000;
const KEYS: [&str; 7] = ["name", "about", "need", "turn", "mirror", "slide", "format"];

/// The bytes of a pattern file.
pub(crate) struct PatternFile<'a> {
    path: &'a Path,
    pub(crate) bytes: Vec<u8>,
}

impl<'a> PatternFile<'a> {
    pub(crate) fn read(files: &dyn Files, path: &'a Path) -> Result<Self> {
        Ok(Self { path, bytes: files.read(path, MAX_FILE_BYTES, "a pattern file")? })
    }

    /// A pattern without a name takes the file's. Also gives a warning if the encoding is in doubt.
    pub(crate) fn patterns(
        &self,
        decoding: &Decoding,
        board: Board,
    ) -> Result<(Vec<Pattern>, Option<Error>)> {
        let Text { text, doubt } = decoding.decode_unless_utf8(&self.bytes);
        let name = self.path.file_stem().unwrap_or_default().to_string_lossy();
        let in_file = |error: Error| error.within(self.path.display());
        Ok((parse_patterns(&text, &name, board).map_err(in_file)?, doubt.map(in_file)))
    }
}

/// There is at least one pattern in the result.
pub(crate) fn parse_patterns(text: &str, default_name: &str, board: Board) -> Result<Vec<Pattern>> {
    let mut drafts = vec![Draft::default()];
    for (index, line) in text.lines().enumerate() {
        let read = read_line(line, index + 1, &mut drafts, board);
        read.map_err(|error| error.within(format_args!("line {}", index + 1)))?;
    }
    let mut patterns: Vec<Pattern> = Vec::new();
    for draft in drafts {
        let pattern = draft.finish(default_name, board)?;
        if patterns.iter().any(|earlier| earlier.name == pattern.name) {
            return Err(Error::new(format!("two patterns are named {}", quoted(&pattern.name)))
                .with_hint("rename one, or put both drawings under one name to let either win"));
        }
        patterns.push(pattern);
    }
    Ok(patterns)
}

/// A pattern whose lines are still being read.
#[derive(Default)]
struct Draft {
    name: Option<String>,
    about: String,
    need: Option<usize>,
    turn: bool,
    mirror: bool,
    slide: bool,
    /// The line number and the marks of each row drawn.
    rows: Vec<(usize, u64)>,
}

fn read_line(line: &str, number: usize, drafts: &mut Vec<Draft>, board: Board) -> Result<()> {
    let line = line.trim_matches(is_spacing);
    let last = drafts.len() - 1;
    let row: Option<Vec<bool>> =
        line.replace('…', "...").chars().filter(|&c| !is_spacing(c)).map(mark).collect();
    match (row, line.split_once([':', '='])) {
        (Some(row), _) if row.is_empty() || line == "#" => {}
        (Some(row), _) if row.len() == board.columns => {
            drafts[last].rows.push((number, row.iter().rev().fold(0, |bits, &on| bits << 1 | u64::from(on))));
        }
        (Some(row), _) => {
            let cells = counted(row.len() as u64, "cell");
            let columns = board.columns;
            return Err(Error::new(format!("this row has {cells}, but the cards have {columns} columns"))
                .with_hint("draw every cell of the card, or give the job that the pattern is for"));
        }
        // A row drawn with # has no words in it, and a comment does.
        (None, _) if line.starts_with('#') && line.chars().filter(|&c| mark(c).is_none()).count() > 1 => {}
        (None, Some((key, value))) => {
            let key = key.trim().to_lowercase();
            if key == "name" && (drafts[last].name.is_some() || !drafts[last].rows.is_empty()) {
                if drafts.len() == MAX_PATTERNS {
                    return Err(Error::new(format!("a file may hold {MAX_PATTERNS} patterns"))
                        .with_hint("split it in two"));
                }
                drafts.push(Draft::default());
            }
            let last = drafts.len() - 1;
            drafts[last].set(&key, value.trim_matches(is_spacing))?;
        }
        (None, None) => {
            return Err(Error::new(format!("{} is neither a row of cells nor a setting", quoted(line)))
                .with_hint("draw with X for a marked cell and . for any other; start a comment with #"));
        }
    }
    Ok(())
}

fn is_spacing(character: char) -> bool {
    character.is_whitespace() || matches!(character, ',' | ';' | '|' | '"' | '\u{feff}' | '\u{200b}')
}

/// Whether a character draws a marked cell or an open one. The letter O could mean either.
fn mark(character: char) -> Option<bool> {
    match character {
        'X' | 'x' | '#' | '*' | '1' | '■' | '█' | '●' => Some(true),
        '.' | '-' | '_' | '0' | '·' | '□' | '○' => Some(false),
        _ => None,
    }
}

impl Draft {
    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        let refuse = |hint: &str| Error::new(format!("{key} cannot be {}", quoted(value))).with_hint(hint);
        let switch = || match value.to_lowercase().as_str() {
            "yes" | "true" | "on" => Ok(true),
            "no" | "false" | "off" => Ok(false),
            _ => Err(refuse("write yes or no")),
        };
        let text = || {
            let plain = !plain_name(value).is_empty() && !value.contains(char::is_control);
            (plain && value.chars().count() <= MAX_TEXT)
                .then(|| value.to_owned())
                .ok_or_else(|| refuse(&format!("write 1 to {MAX_TEXT} characters of plain text")))
        };
        match key {
            "name" => self.name = Some(text()?),
            "about" => self.about = text()?,
            "need" => {
                let need = value.parse().ok().filter(|&need| need > 0);
                self.need = Some(need.ok_or_else(|| refuse("write how many drawings must be complete"))?);
            }
            "turn" => self.turn = switch()?,
            "mirror" => self.mirror = switch()?,
            "slide" => self.slide = switch()?,
            "format" if value == "1" => {}
            "format" => return Err(refuse("this version reads format 1; a newer dauber may read it")),
            _ => {
                let error = Error::new(format!("there is no setting {}", quoted(key)));
                return Err(error.with_hint(suggestion(key, KEYS)));
            }
        }
        Ok(())
    }

    fn finish(self, default_name: &str, board: Board) -> Result<Pattern> {
        let name = plain_name(self.name.as_deref().unwrap_or(default_name)).replace(char::is_control, "");
        let shape =
            self.shape(board).map_err(|error| error.within(format_args!("pattern {}", quoted(&name))))?;
        Ok(Pattern { name, about: self.about, rule: Rule::Shape(shape) })
    }

    fn drawings(&self, board: Board) -> Result<Vec<u64>> {
        let mut blocks: Vec<_> = self.rows.chunk_by(|above, below| above.0 + 1 == below.0).collect();
        if blocks.len() == self.rows.len() {
            // Double-spaced text, in which an empty line parts nothing.
            blocks = self.rows.chunks(board.rows).collect();
        }
        if let Some(block) = blocks.iter().find(|block| block.len() % board.rows != 0) {
            let line = block[0].0;
            let drawn = counted(block.len() as u64, "row");
            let rows = board.rows;
            return Err(Error::new(format!(
                "the drawing at line {line} has {drawn}, but the cards have {rows}"
            ))
            .with_hint("draw every row of the card, and leave empty lines only between drawings"));
        }
        let stack =
            |rows: &[(usize, u64)]| rows.iter().rev().fold(0, |mask, row| mask << board.columns | row.1);
        Ok(self.rows.chunks(board.rows).map(stack).collect())
    }

    fn shape(&self, board: Board) -> Result<Shape> {
        let mut masks = self.drawings(board)?;
        if masks.is_empty() || masks.contains(&0) {
            return Err(Error::new("nothing is drawn").with_hint(
                "draw each row of the card on a line, with X for a marked cell and . for any other",
            ));
        }
        let mut vary = |wanted: bool, variants: &dyn Fn(u64) -> Vec<u64>| {
            if wanted {
                masks = Shape::new(masks.iter().flat_map(|&mask| variants(mask)), 1).masks;
            }
        };
        vary(self.turn, &|mask| board.turns(mask));
        vary(self.mirror, &|mask| vec![mask, board.mirrored(mask)]);
        vary(self.slide, &|mask| board.slides(mask));
        let shape = Shape::new(masks, self.need.unwrap_or(1));
        check(&shape, board)?;
        Ok(shape)
    }
}

fn check(shape: &Shape, board: Board) -> Result<()> {
    let refuse = |message: String, hint: &str| Err(Error::new(message).with_hint(hint));
    let count = shape.masks.len();
    let need = shape.need;
    if count > Shape::MAX_MASKS {
        let limit = Shape::MAX_MASKS;
        return refuse(
            format!("it has {count} positions, over the limit of {limit}"),
            "draw or move it less",
        );
    }
    if need > count {
        let positions = counted(count as u64, "position");
        return refuse(format!("it needs {need} drawings complete, but has {positions}"), "lower its need");
    }
    let ways = (0..need as u128).fold(1, |ways, taken| ways * (count as u128 - taken) / (taken + 1));
    if ways > MAX_WAYS.into() {
        return refuse(format!("it has over {} ways to win", grouped(MAX_WAYS)), "lower its need");
    }
    if shape.is_won(board.free) {
        return refuse("free cells alone would win it".into(), "mark a cell that has to be called");
    }
    let splits_a_row =
        |mask: &u64| (0..board.rows).any(|y| ![0, board.row(y)].contains(&(mask & board.row(y))));
    if board.by_rows && shape.masks.iter().any(splits_a_row) {
        let message = "it marks part of a row, where tickets hold different amounts of numbers";
        return refuse(message.into(), "mark whole rows");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::rule::tests::{CLASSIC, TICKET};
    use super::*;

    const SMALL: Board = Board { columns: 3, rows: 3, free: 1 << 4, by_rows: false };

    fn rule(text: &str) -> Rule {
        parse_patterns(text, "own", SMALL).unwrap().remove(0).rule
    }

    #[test]
    fn a_drawing_reads_the_same_however_it_is_typed() {
        let typed = [
            "XX.\n...\n..X",
            "# A remark: nothing more\n#\n\n  x x .\n  . . .\n  . . x  \n\n",
            "##.\n…\n..#",
            "1,1,0\n0,0,0\n0,0,1\n,,",
            "Name = Own\n|X|X|-|\n\n|-|-|-|\n\n|-|-|X|",
        ];
        for text in typed {
            assert_eq!(rule(text), Rule::Shape(Shape::new([0b100_000_011], 1)), "{text}");
        }
    }

    #[test]
    fn settings_multiply_the_positions() {
        for (settings, count) in
            [("turn: yes", 4), ("mirror: YES", 2), ("slide: on", 6), ("turn:yes\nslide:yes", 12)]
        {
            let Rule::Shape(shape) = rule(&format!("{settings}\nXX.\n...\n...")) else { panic!() };
            assert_eq!(shape.masks.len(), count, "{settings}");
        }
    }

    #[test]
    fn a_faulty_file_is_refused_with_its_place_and_cause() {
        let faults = [
            ("", "nothing is drawn"),
            ("XXX\nXX\nXXX", "line 2: this row has 2 cells"),
            ("XXX\nXOX\nXXX", "line 2: \"XOX\" is neither"),
            ("XXX\n#O#\nXXX", "line 2: \"#O#\" is neither"),
            ("XXX\n...\n\nXXX\n...\n...\n...", "drawing at line 1 has 2 rows"),
            ("...\n.X.\n...", "free cells alone"),
            ("need: 2\nXXX\n...\n...", "needs 2 drawings complete, but has 1 position"),
            ("need: 0", "need cannot be \"0\""),
            ("trun: yes", "no setting \"trun\""),
            ("format: 2", "format cannot be \"2\""),
            ("name: a\nXXX\n...\n...\nname: A\nXXX\n...\n...", "two patterns are named \"a\""),
        ];
        for (text, cause) in faults {
            let error = parse_patterns(text, "own", SMALL).unwrap_err();
            assert!(error.message().contains(cause) && error.hint().is_some(), "{text}: {error}");
        }
        let refusal = |text: &str, board| parse_patterns(text, "own", board).unwrap_err().to_string();
        assert!(refusal("X........\n.........\n.........", TICKET).contains("part of a row"));
        let dot = "X....\n.....\n.....\n.....\n.....";
        assert!(refusal(&format!("slide: yes\nneed: 12\n{dot}"), CLASSIC).contains("50,000 ways"));
    }

    proptest! {
        #![proptest_config(super::super::seeded(500))]

        #[test]
        fn whatever_is_accepted_can_be_won(text in "(([X.]{3}\n){3}\n?|need: [0-3]\n|(turn|slide): yes\n|.{0,4}\n){0,5}") {
            for pattern in parse_patterns(&text, "own", SMALL).unwrap_or_default() {
                let Rule::Shape(shape) = pattern.rule else { panic!() };
                prop_assert!(shape.is_won(SMALL.all()) && !shape.is_won(SMALL.free));
            }
        }
    }
}
