//! Everything that can be called in a game, and reading calls as people type them.

use unicode_normalization::UnicodeNormalization;

use super::slips::{Reading, Slips};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::bingo::deck::Game;
use crate::bingo::deck::entry::Entry;

/// The bands of 80-ball bingo, which callers say before the number.
const BAND_NAMES: [&str; 4] = ["red", "yellow", "blue", "silver"];

/// The balls of a number game or the slips of a list. Calls count from 1.
#[derive(Debug, Clone)]
pub(crate) enum CallSet {
    /// `letters` head the columns, if the cards have any.
    Balls {
        game: Game,
        letters: Vec<String>,
    },
    Slips(Slips),
}

impl CallSet {
    /// A `heading` is used in calls if it has one letter for each column of a 75-ball card.
    pub(crate) fn of_balls(game: Game, heading: &[String]) -> Self {
        let is_letter = |text: &String| text.chars().count() == 1 && text.chars().all(char::is_alphabetic);
        let lettered = game == Game::Ball75 && heading.len() == 5 && heading.iter().all(is_letter);
        Self::Balls { game, letters: if lettered { heading.to_vec() } else { Vec::new() } }
    }

    pub(crate) fn of_slips(slips: Vec<Entry>) -> Self {
        Self::Slips(Slips::new(slips))
    }

    pub(crate) fn count(&self) -> u16 {
        match self {
            Self::Balls { game, .. } => game.balls(),
            Self::Slips(slips) => slips.entries.len() as u16,
        }
    }

    /// The column that a ball belongs to.
    pub(crate) fn column(&self, call: u16) -> Option<usize> {
        let Self::Balls { game, .. } = self else { return None };
        (0..game.columns()).find(|&column| game.column_range(column).contains(&call))
    }

    pub(crate) fn letters(&self) -> &[String] {
        match self {
            Self::Balls { letters, .. } => letters,
            Self::Slips { .. } => &[],
        }
    }

    /// What a cell shows: `7`, or an entry.
    pub(crate) fn text(&self, call: u16) -> String {
        match self {
            Self::Balls { .. } => call.to_string(),
            Self::Slips(slips) => slips.entries[usize::from(call) - 1].label(),
        }
    }

    /// What a caller says: `B7`, or an entry.
    pub(crate) fn label(&self, call: u16) -> String {
        let letter = self.column(call).and_then(|column| self.letters().get(column));
        letter.cloned().unwrap_or_default() + &self.text(call)
    }

    /// What is traditionally said before a number of 90-ball.
    pub(crate) fn nickname(&self, call: u16) -> Option<&'static str> {
        super::nicknames::nickname(call).filter(|_| matches!(self, Self::Balls { game: Game::Ball90, .. }))
    }

    /// A call within a sentence, where an entry needs quotes.
    pub(crate) fn mention(&self, call: u16) -> String {
        match self {
            Self::Balls { .. } => self.label(call),
            Self::Slips { .. } => quoted(&self.text(call)),
        }
    }

    /// The word or picture behind a call, if there is such a call.
    pub(crate) fn entry(&self, call: u16) -> Option<&Entry> {
        let Self::Slips(slips) = self else { return None };
        slips.entries.get(usize::from(call).checked_sub(1)?)
    }

    /// The calls in `text`, in order and with any repeats.
    pub(crate) fn parse(&self, text: &str) -> Result<Vec<u16>> {
        let mut reading = Reading::default();
        let several = text.trim_end().contains('\n');
        for (line, number) in text.lines().zip(1..) {
            let read = match self {
                Self::Balls { game, .. } => self.read_balls(*game, line, &mut reading.calls),
                Self::Slips(slips) => slips.read_line(line, &mut reading),
            };
            read.map_err(|error| if several { error.within(format_args!("line {number}")) } else { error })?;
        }
        Ok(reading.calls)
    }

    /// The call that `text` is, if it is exactly one.
    pub(super) fn one_call(&self, text: &str) -> Option<u16> {
        match self {
            Self::Balls { .. } => self.parse(text).ok().filter(|calls| calls.len() == 1)?.pop(),
            Self::Slips(slips) => slips.one(text),
        }
    }

    fn read_balls(&self, game: Game, line: &str, calls: &mut Vec<u16>) -> Result<()> {
        let line: String = line.nfkc().collect();
        let is_gap = |c: char| c.is_whitespace() || ",;|\"'[]、\u{feff}\u{200b}".contains(c);
        let is_dash = |c: char| matches!(c, '-' | '‐' | '–' | '—');
        let mut words = line.trim_end().trim_end_matches('.').split(is_gap).filter(|word| !word.is_empty());
        while let Some(word) = words.next() {
            let name = &word[..word.find(|c: char| !c.is_alphabetic()).unwrap_or(word.len())];
            let mut digits = word;
            if !name.is_empty() {
                // The number may stand apart from its letter: B 7, B-7, B - 7.
                let rest = std::iter::once(&word[name.len()..]).chain(words.by_ref());
                digits =
                    rest.map(|part| part.trim_matches(is_dash)).find(|part| !part.is_empty()).unwrap_or("");
            }
            // A spreadsheet may save 7 as 7.0.
            let digits = digits.strip_suffix(".0").unwrap_or(digits);
            let is_name =
                name.chars().count() <= 1 || BAND_NAMES.iter().any(|band| band.eq_ignore_ascii_case(name));
            if !is_name || digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
                return Err(Error::new(format!("{} is not a call", quoted(word))).with_hint(format!(
                    "part the calls with commas or spaces, as in {}, 22",
                    self.label(7)
                )));
            }
            let call =
                digits.parse().ok().filter(|call| (1..=game.balls()).contains(call)).ok_or_else(|| {
                    Error::new(format!("there is no ball {}", quoted(digits)))
                        .with_hint(format!("the balls of this game run from 1 to {}", game.balls()))
                })?;
            self.check_column(game, name, call)?;
            calls.push(call);
        }
        Ok(())
    }

    /// A letter that does not go with its number means that one of the two was mistyped.
    fn check_column(&self, game: Game, typed: &str, call: u16) -> Result<()> {
        let column = self.column(call).unwrap_or(0);
        let usual = match game {
            Game::Ball75 => &"BINGO"[column..=column],
            Game::Ball80 => BAND_NAMES[column],
            _ => "",
        };
        let own = self.letters().get(column).map_or(usual, String::as_str);
        if ["", usual, own].iter().any(|name| name.to_lowercase() == typed.to_lowercase()) {
            return Ok(());
        }
        let hint = match own {
            "" => "the calls of this game are plain numbers".into(),
            _ => format!("{call} is under {own}: check which was called"),
        };
        Err(Error::new(format!("there is no ball {}", quoted(&format!("{typed} {call}")))).with_hint(hint))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn balls(game: Game, heading: &str) -> CallSet {
        CallSet::of_balls(game, &heading.chars().map(String::from).collect::<Vec<_>>())
    }

    fn list() -> CallSet {
        let texts = [
            "Ice",
            "Cream",
            "Ice cream",
            "Hello, Goodbye",
            "Café",
            "Don’t",
            "7",
            "red, blue",
            "red",
            "blue",
            "US",
            "us",
        ];
        CallSet::of_slips(texts.map(|text| Entry { text: text.into(), ..Entry::default() }).to_vec())
    }

    #[test]
    fn balls_are_read_as_people_type_them() {
        let typed = [
            "B7, i22 35",
            "7,22,35,",
            "7.0,22.0,35.0",
            "b-7; I 22; N - 35.",
            "07\n\n22\t35\n",
            "[\"B7\", \"I22\", 35]",
            "Ｂ７、22 35",
        ];
        for text in typed {
            assert_eq!(balls(Game::Ball75, "BINGO").parse(text), Ok(vec![7, 22, 35]), "{text}");
        }
        assert_eq!(balls(Game::Ball75, "LUCKY").parse("l7 I22 Y75"), Ok(vec![7, 22, 75]));
        assert_eq!(balls(Game::Ball80, "").parse("red 7, Silver 80"), Ok(vec![7, 80]));
    }

    #[test]
    fn a_mistyped_ball_is_never_guessed_at() {
        let call_set = balls(Game::Ball75, "BINGO");
        for text in ["B22", "76", "0", "-7", "1-5", "7.5", "1. B7", "B", "B I7", "7B", "X7", "99999999999"] {
            assert!(call_set.parse(text).unwrap_err().hint().is_some(), "{text}");
        }
        assert_eq!(call_set.parse("NaN, 7").unwrap_err().message(), "\"NaN\" is not a call");
        assert_eq!(call_set.parse("B22").unwrap_err().hint(), Some("22 is under I: check which was called"));
        assert_eq!(call_set.parse("1\n2\nx\n").unwrap_err().message(), "line 3: \"x\" is not a call");
    }

    #[test]
    fn entries_are_found_whatever_their_case_accents_and_commas() {
        let read = |text| list().parse(text).unwrap();
        assert_eq!(read("ice, CREAM;ice  cream"), [1, 2, 3]);
        assert_eq!(read("cafe,hello,goodbye, don't, 7, #2"), [5, 4, 6, 7, 2]);
        assert_eq!(read("cafe ice 7"), [5, 1, 7]);
        assert_eq!(read("red, blue\nred\n\"blue\",,\nUS\nus"), [8, 9, 10, 11, 12]);
    }

    #[test]
    fn a_song_needs_its_artist_only_when_its_title_is_shared() {
        let song = |(text, artist): (&str, &str)| Entry {
            text: text.into(),
            detail: Some(artist.into()),
            ..Entry::default()
        };
        let call_set = CallSet::of_slips([("One", "A"), ("One", "B"), ("Two", "A")].map(song).to_vec());
        assert_eq!(call_set.parse(&format!("two, {}", call_set.text(2))), Ok(vec![3, 2]));
        assert!(call_set.parse("One").unwrap_err().message().contains("several entries"));
    }

    #[test]
    fn a_song_needs_no_suffix_unless_that_tells_it_from_another() {
        let song = |text: &str| Entry { text: text.into(), detail: Some("Owls".into()), ..Entry::default() };
        let titles = [
            "Rain - 2011 Remaster",
            "Fog (feat. Lark) [Live]",
            "(Oh) Snow",
            "Sun",
            "Sun - Live",
            "Ice (I)",
            "Ice (II)",
        ];
        let call_set = CallSet::of_slips(titles.map(song).to_vec());
        assert_eq!(call_set.parse("rain, Fog, snow, Sun, sun - live"), Ok(vec![1, 2, 3, 4, 5]));
        assert_eq!(
            call_set.parse("Rain – Owls\nOwls - Fog\nFog (feat. Lark)\nrain by owls"),
            Ok(vec![1, 2, 2, 1])
        );
        assert!(call_set.parse("Ice").unwrap_err().message().contains("several entries"));
    }

    #[test]
    fn a_clue_calls_its_answer_unless_it_is_an_answer_too() {
        let pair = |(clue, text): (&str, &str)| Entry {
            text: text.into(),
            clue: Some(clue.into()),
            ..Entry::default()
        };
        let pairs =
            [("7 x 8", "56"), ("7 + 0", "7"), ("2 × 4 = ?", "8"), ("Capital of Peru?", "Lima"), ("8", "16")];
        let call_set = CallSet::of_slips(pairs.map(pair).to_vec());
        assert_eq!(call_set.parse("7 x 8"), Ok(vec![1]));
        assert_eq!(call_set.parse("7×8, 7+0, 2*4, capital of peru, 16"), Ok(vec![1, 2, 3, 4, 5]));
        assert_eq!(call_set.parse("56, 8"), Ok(vec![1, 3]));
        let refusal = call_set.parse("7 x 8, 8").unwrap_err();
        assert_eq!(refusal.message(), "\"8\" is an entry, and also the clue of \"16\"");
    }

    #[test]
    fn a_doubtful_entry_is_refused_with_a_way_out() {
        let refusal = |text| list().parse(text).unwrap_err();
        assert!(refusal("ice, red, blue").message().contains("one entry or two"));
        assert!(refusal("7 ice cream").message().contains("one entry or two"));
        assert_eq!(refusal("Us").hint(), Some("type #11 for \"US\", or #12 for \"us\""));
        assert_eq!(refusal("ice, craem").hint(), Some("did you mean \"Cream\"?"));
        assert!(refusal("#13").message().contains("not in this game's list"));
    }

    proptest! {
        #![proptest_config(crate::bingo::pattern::seeded(1000))]

        #[test]
        fn any_text_gives_real_calls_or_an_error(text in "([BbiO#,; \n-]|[0-9]{1,2}|ice|red|\\PC){0,8}") {
            for call_set in [balls(Game::Ball75, "BINGO"), balls(Game::Ball90, ""), list()] {
                let calls = call_set.parse(&text).unwrap_or_default();
                prop_assert!(calls.iter().all(|call| (1..=call_set.count()).contains(call)));
            }
        }
    }
}
