//! Finding the entries of a list in what a caller types: their text, their clue, or a song's short title.

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;

use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::quoted;
use crate::bingo::deck::entry::Entry;

/// The most words or comma-separated parts that one entry is looked for in.
const MAX_PARTS: usize = 24;

type Index = FxHashMap<String, Vec<u16>>;

/// The entries of a list game. Calls count from 1.
#[derive(Debug, Clone)]
pub(crate) struct Slips {
    pub(super) entries: Vec<Entry>,
    /// Each index is searched only for what those before it do not have.
    by_text: Index,
    by_clue: Index,
    by_short_name: Index,
    /// The most words that any way of calling an entry has, up to [`MAX_PARTS`].
    most_parts: usize,
}

/// The calls that have been read from one text.
#[derive(Default)]
pub(super) struct Reading {
    pub(super) calls: Vec<u16>,
    has_clue: bool,
    /// A call whose text is also the clue of another, and that other.
    twofold: Option<(u16, u16)>,
}

#[derive(Clone, Copy)]
struct Match {
    call: u16,
    by_clue: bool,
    /// Another entry, whose clue the same words are.
    rival: Option<u16>,
}

impl Slips {
    pub(super) fn new(entries: Vec<Entry>) -> Self {
        let [mut by_text, mut by_clue, mut by_short_name] = <[Index; 3]>::default();
        for (entry, call) in entries.iter().zip(1..=u16::MAX) {
            let add = |index: &mut Index, key: String| {
                let calls = index.entry(key).or_default();
                if calls.last() != Some(&call) {
                    calls.push(call);
                }
            };
            add(&mut by_text, loosened(&entry.label()));
            // A song goes by its title alone, too.
            add(&mut by_text, loosened(&entry.text));
            for clue in entry.clues() {
                add(&mut by_clue, tokens(&loosened(clue)));
            }
            for title in short_titles(&entry.text) {
                add(&mut by_short_name, tokens(&loosened(title)));
                if let Some(artist) = &entry.detail {
                    for name in [
                        format!("{title} - {artist}"),
                        format!("{artist} - {title}"),
                        format!("{title} by {artist}"),
                    ] {
                        add(&mut by_short_name, tokens(&loosened(&name)));
                    }
                }
            }
        }
        by_clue.remove("");
        by_short_name.remove("");
        let keys = [&by_text, &by_clue, &by_short_name].into_iter().flat_map(Index::keys);
        // A clue may be typed with "= ?" after it.
        let most_parts = keys.map(|key| key.split([' ', ',']).count() + 2).max().unwrap_or(1).min(MAX_PARTS);
        Self { entries, by_text, by_clue, by_short_name, most_parts }
    }

    fn text(&self, call: u16) -> String {
        self.entries[usize::from(call) - 1].label()
    }

    pub(super) fn read_line(&self, line: &str, reading: &mut Reading) -> Result<()> {
        // An entry alone on its line is never split, so any list can be typed one to a line.
        if let Some(found) = self.find(line)? {
            return self.add(found, reading);
        }
        let parts: Vec<&str> = line.split(is_comma).filter(|part| !loosened(part).is_empty()).collect();
        let mut rest = &parts[..];
        while let Some(part) = rest.first() {
            let taken = self.take(rest, ",", reading)?;
            let words: Vec<&str> = if taken == 0 { part.split_whitespace().collect() } else { Vec::new() };
            let mut words = &words[..];
            // Bare spaces part entries only in a line that has nothing better.
            while !words.is_empty() {
                match if parts.len() == 1 { self.take(words, " ", reading)? } else { 0 } {
                    0 => return Err(self.unknown(part)),
                    count => words = &words[count..],
                }
            }
            rest = &rest[taken.max(1)..];
        }
        Ok(())
    }

    /// Where clues are typed, words that are both a clue and an answer could be either.
    fn add(&self, found: Match, reading: &mut Reading) -> Result<()> {
        reading.calls.push(found.call);
        reading.has_clue |= found.by_clue;
        reading.twofold = reading.twofold.or(found.rival.map(|rival| (found.call, rival)));
        match reading.twofold.filter(|_| reading.has_clue) {
            Some((call, rival)) => {
                let text = quoted(&self.text(call));
                let other = quoted(&self.text(rival));
                Err(Error::new(format!("{text} is an entry, and also the clue of {other}"))
                    .with_hint(format!("type only answers, or #{call} for {text} and #{rival} for {other}")))
            }
            None => Ok(()),
        }
    }

    /// Adds the entry that the first of `parts` spell when joined, and says how many it took.
    fn take(&self, parts: &[&str], joint: &str, reading: &mut Reading) -> Result<usize> {
        let mut longest = None;
        for count in 1..=parts.len().min(self.most_parts) {
            let Some(found) = self.find(&parts[..count].join(joint))? else { continue };
            if let Some((shorter, _)) = longest
                && self.find(&parts[shorter..count].join(joint))?.is_some()
            {
                return Err(Error::new(format!(
                    "{} could be one entry or two",
                    quoted(&self.text(found.call))
                ))
                .with_hint(message!("give each call its own {called}, or its own line in a file", called)));
            }
            longest = Some((count, found));
        }
        let Some((count, found)) = longest else { return Ok(0) };
        self.add(found, reading)?;
        Ok(count)
    }

    /// The entry that `typed` names, which may be by its place in the list: `#12`.
    fn find(&self, typed: &str) -> Result<Option<Match>> {
        let loose = loosened(typed);
        let key = tokens(&loose);
        let clued = self.by_clue.get(&key);
        let plain = |call| Match { call, by_clue: false, rival: None };
        if let Some(alike) = self.by_text.get(&loose) {
            let call = self.only(alike, typed)?;
            let rival = clued.into_iter().flatten().copied().find(|&other| other != call);
            return Ok(Some(Match { rival, ..plain(call) }));
        }
        let place = typed.trim().strip_prefix('#').and_then(|place| place.parse::<u16>().ok());
        if let Some(place) = place.filter(|&place| (1..=self.entries.len()).contains(&place.into())) {
            return Ok(Some(plain(place)));
        }
        match (clued, self.by_short_name.get(&key)) {
            (Some(alike), _) => Ok(Some(Match { by_clue: true, ..plain(self.only(alike, typed)?) })),
            (None, Some(alike)) => Ok(Some(plain(self.only(alike, typed)?))),
            (None, None) => Ok(None),
        }
    }

    /// The one call of `alike`, or the one that is written exactly as `typed`.
    fn only(&self, alike: &[u16], typed: &str) -> Result<u16> {
        const MOST_CHOICES: usize = 8;
        if let [call] = alike {
            return Ok(*call);
        }
        let exact: Vec<u16> = alike.iter().copied().filter(|&call| self.text(call) == typed.trim()).collect();
        if let [call] = exact[..] {
            return Ok(call);
        }
        let choice = |&call: &u16| format!("#{call} for {}", quoted(&self.text(call)));
        let choices: Vec<String> = alike.iter().take(MOST_CHOICES).map(choice).collect();
        Err(Error::new(format!("{} could be several entries", quoted(typed.trim())))
            .with_hint(format!("type {}", choices.join(", or "))))
    }

    fn unknown(&self, typed: &str) -> Error {
        let start = |text: &str| loosened(text).chars().take(64).collect::<String>();
        let sought = start(typed);
        let distance =
            |text: &str| if text.contains(&sought) { 1 } else { strsim::osa_distance(&sought, text) };
        let nearest = self.entries.iter().map(Entry::label).min_by_key(|label| distance(&start(label)));
        let hint = match nearest.filter(|label| distance(&start(label)) <= sought.chars().count().div_ceil(3))
        {
            Some(label) => format!("did you mean {}?", quoted(&label)),
            None => "type entries as they stand on the cards, with commas between them".into(),
        };
        Error::new(format!("{} is not in this game's list", quoted(typed.trim()))).with_hint(hint)
    }

    /// The call that `typed` is, if it is exactly one.
    pub(super) fn one(&self, typed: &str) -> Option<u16> {
        Some(self.find(typed).ok()??.call)
    }
}

/// A title, and what is left of it without each of its suffixes: ` - Remastered 2012`, ` (feat. Owl)`.
fn short_titles(title: &str) -> Vec<&str> {
    const MARKS: [&str; 8] = [" - ", " – ", " — ", " (", " [", " feat. ", " ft. ", " featuring "];
    const MOST_SUFFIXES: usize = 4;
    let mut cuts: Vec<usize> =
        MARKS.iter().flat_map(|mark| title.match_indices(mark)).map(|(at, _)| at).collect();
    cuts.sort_unstable();
    let mut titles: Vec<&str> =
        cuts.iter().take(MOST_SUFFIXES).map(|&at| &title[..at]).chain([title]).collect();
    // Some titles open with words in brackets that nobody says.
    titles.extend(titles[0].strip_prefix('(').and_then(|rest| rest.split_once(") ")).map(|(_, rest)| rest));
    titles
}

fn is_comma(character: char) -> bool {
    matches!(character, ',' | ';' | '\t' | '，' | '、' | '،')
}

/// Text without what people leave out or vary in typing: case, accents, spacing and quotation marks.
fn loosened(text: &str) -> String {
    let dropped =
        |c: char| matches!(c, '\u{300}'..='\u{36f}' | '\u{fe0f}' | '\u{feff}') || "\"'‘’“”".contains(c);
    let plain = |c: char| if matches!(c, '‐' | '–' | '—') { '-' } else { c };
    let text: String = text.nfkd().filter(|&c| !dropped(c)).map(plain).collect::<String>().to_lowercase();
    let parts = text.split(is_comma).map(|part| part.split_whitespace().collect::<Vec<_>>().join(" "));
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join(",")
}

/// [`loosened`] text in a form that is the same for `7x8`, `7 * 8` and `7 × 8 = ?`.
fn tokens(text: &str) -> String {
    let text = text.replace(['×', '*'], "x").replace('÷', "/").replace('−', "-");
    let mut tokens = String::new();
    let mut last_kind = None;
    for character in text.trim_end_matches(['?', '=', '.', '!', ' ']).chars() {
        let kind = character.is_alphanumeric().then(|| character.is_numeric());
        if character != ' ' {
            if !tokens.is_empty() && (kind.is_none() || kind != last_kind) {
                tokens.push(' ');
            }
            tokens.push(character);
        }
        last_kind = kind;
    }
    tokens
}
