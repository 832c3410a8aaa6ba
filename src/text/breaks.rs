//! More places to end a line, for a word that is too wide for one.

use hypher::Lang;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::characters::{SOFT_HYPHEN, script_of};
use crate::base::on_demand::seldom_used;

const UNSEEN_SPACE: char = '\u{200b}';
/// The fewest letters that a break leaves on either side.
const FEWEST_LETTERS: usize = 2;

/// Where a word may break. Each allows all that those before it do.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Breaks {
    /// After `+`, `/`, a hyphen and their like.
    Signs,
    Syllables,
    Letters,
}

/// The rules by which words are split into syllables.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Hyphenation(Option<Lang>);

impl Hyphenation {
    /// Those of a two-letter language `code`, if they are bundled.
    pub(crate) fn of(code: &str) -> Option<Self> {
        Some(Self(Some(Lang::from_iso(code.as_bytes().try_into().ok()?)?)))
    }

    /// A word in another alphabet than the language's takes the commonest language of its own.
    fn language(self, word: &str) -> Option<Lang> {
        match (script_of(word)?, self.0) {
            (Script::Cyrillic, Some(Lang::Ukrainian)) => Some(Lang::Ukrainian),
            (Script::Cyrillic, _) => Some(Lang::Russian),
            (Script::Greek, _) => Some(Lang::Greek),
            (Script::Latin, None | Some(Lang::Russian | Lang::Ukrainian | Lang::Greek)) => {
                Some(Lang::English)
            }
            (Script::Latin, own) => own,
            _ => None,
        }
    }

    /// `word`, with a soft hyphen or an unseen space at each of its `breaks`.
    pub(crate) fn marked(self, word: &str, breaks: Breaks) -> String {
        let graphemes: Vec<&str> = word.graphemes(true).collect();
        let is_letter = |grapheme: &&str| grapheme.starts_with(char::is_alphabetic);
        let mut marked = String::with_capacity(2 * word.len());
        for run in graphemes.chunk_by(|a, b| is_letter(a) == is_letter(b)) {
            if is_letter(&run[0]) {
                self.add_letters(&mut marked, run, breaks);
                continue;
            }
            for &sign in run {
                let is_inside = !marked.is_empty();
                marked.push_str(sign);
                if breaks == Breaks::Letters
                    || is_inside && sign.starts_with(['+', '/', '\\', '-', '_', '=', '&', '|', '·'])
                {
                    marked.push(UNSEEN_SPACE);
                }
            }
        }
        marked
    }

    fn add_letters(self, marked: &mut String, letters: &[&str], breaks: Breaks) {
        let whole = letters.concat();
        let mut ends = Vec::new();
        if let Some(language) = self.language(&whole).filter(|_| breaks == Breaks::Syllables) {
            seldom_used();
            let syllables = hypher::hyphenate(&whole, language);
            ends.extend(syllables.scan(0, |end, syllable| {
                *end += syllable.len();
                Some(*end)
            }));
        }
        let mut end = 0;
        for (count, letter) in (1..).zip(letters) {
            marked.push_str(letter);
            end += letter.len();
            let leaves_enough = count.min(letters.len() - count) >= FEWEST_LETTERS;
            if leaves_enough && (breaks == Breaks::Letters || ends.binary_search(&end).is_ok()) {
                marked.push(SOFT_HYPHEN);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_breaks_at_signs_then_syllables_then_letters() {
        for (code, word, breaks, expected) in [
            ("de", "Hausaufgabenheft", Breaks::Syllables, "Haus~auf~ga~ben~heft"),
            ("de", "Hausaufgabenheft", Breaks::Signs, "Hausaufgabenheft"),
            ("en", "Rock+Roll/Pop-2", Breaks::Signs, "Rock+|Roll/|Pop-|2"),
            ("en", "(extensive)", Breaks::Syllables, "(ex~ten~sive)"),
            ("en", "молоко", Breaks::Syllables, "мо~ло~ко"),
            ("en", "zzzzz12", Breaks::Letters, "zz~z~zz1|2|"),
        ] {
            let marked = Hyphenation::of(code).unwrap().marked(word, breaks);
            assert_eq!(marked.replace(SOFT_HYPHEN, "~").replace(UNSEEN_SPACE, "|"), expected);
        }
        assert!(Hyphenation::of("xx").is_none());
    }
}
