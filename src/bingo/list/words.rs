//! From a list file to distinct entries.

use std::path::Path;

use rustc_hash::FxHashMap;

use super::columns::{Selection, Source, choose};
use super::{formats, free_cell, playlist};
use crate::base::characters::is_no_break_space;
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::wording::{counted, quoted, some_of};
use crate::bingo::deck::entry::{Entry, EntryList};
use crate::files::Files;
use crate::table::{Table, is_error_value, left_out};

const MAX_LIST_BYTES: u64 = 16_000_000;
/// Far more than a cell can show, and enough for any clue.
const MAX_CHARACTERS: usize = 1_000;
/// As many as a row of the checklist holds.
const MOST_CLUES: usize = 8;

#[derive(Debug, Default)]
pub(crate) struct WordList {
    /// One list, or one for each column of the card.
    pub(crate) lists: Vec<EntryList>,
    /// The list's own name for the free cell, which is not among its entries.
    pub(crate) free: Option<String>,
    /// What was guessed, merged or left out.
    pub(crate) notes: Vec<Message>,
    /// A warning about the file's encoding.
    pub(crate) doubt: Option<Error>,
}

/// Reads the list in a file.
pub(crate) fn read_words(files: &dyn Files, path: &Path, selection: &Selection) -> Result<WordList> {
    parse_words(&files.read(path, MAX_LIST_BYTES, "a list")?, files.label(path), selection)
}

/// As [`read_words`], for the bytes of the file `name`.
pub(crate) fn parse_words(bytes: &[u8], name: &Path, selection: &Selection) -> Result<WordList> {
    let mut list = WordList::default();
    let in_file = |error: Error| error.in_file(name);
    let (table, doubt) = formats::read(bytes, name, selection, &mut list.notes).map_err(in_file)?;
    list.doubt = doubt.map(in_file);
    list.fill(&table, selection).map_err(in_file)?;
    for note in &mut list.notes {
        *note = message!("{file}: {note}", file = name.display().to_string(), note = &*note);
    }
    Ok(list)
}

impl WordList {
    fn fill(&mut self, table: &Table, selection: &Selection) -> Result<()> {
        if table.rows.is_empty() {
            return Err(Error::new("it holds no entries").with_hint("write one entry on each line"));
        }
        let choice = choose(table, selection, &mut self.notes)?;
        let plain = |text: &str| Entry { text: text.into(), ..Entry::default() };
        let mut found = Found { is_card: choice.is_card, ..Found::default() };
        match &choice.source {
            &Source::Column { shown, artist, clue } => {
                let mut blanks = Vec::new();
                for row in choice.rows {
                    let Some(text) = row.cell(shown) else {
                        blanks.extend(clue.and_then(|clue| row.cell(clue)));
                        continue;
                    };
                    let artists = artist.and_then(|column| row.cell(column));
                    let artists = artists.filter(|artists| !is_error_value(artists)).map(playlist::artists);
                    let (detail, first_artist) = artists.filter(|(listed, _)| !listed.is_empty()).unzip();
                    let clue = clue.and_then(|column| row.cell(column)).map(String::from);
                    found.add(
                        Entry { detail, first_artist: first_artist.flatten(), clue, ..plain(text) },
                        row.line,
                    )?;
                }
                if let Some(first) = blanks.first() {
                    let clues = counted(blanks.len() as u64, "clue");
                    self.notes
                        .push(format!("left out {clues} with no answer, from {}", quoted(first)).into());
                }
                found.close(None);
            }
            Source::EveryCell => {
                for row in choice.rows {
                    row.texts().try_for_each(|text| found.add(plain(text), row.line))?;
                }
                found.close(None);
            }
            Source::PerColumn(columns) if !(3..=7).contains(&columns.len()) => {
                let columns = counted(columns.len() as u64, "column");
                return Err(Error::new(format!("it has {columns}, but a card has 3 to 7")).with_hint(
                    message!(
                        "give each column of the card one column of the table, or drop {per_column}",
                        per_column
                    ),
                ));
            }
            Source::PerColumn(columns) => {
                for &column in columns {
                    for row in choice.rows {
                        row.cell(column).into_iter().try_for_each(|text| found.add(plain(text), row.line))?;
                    }
                    found.close(choice.header.and_then(|header| header.cell(column)));
                }
            }
        }
        self.notes.extend(left_out("failed formula", &found.errors));
        self.notes.extend(merged_note(&found.repeats).map(Message::from));
        let entries = found.lists.iter().flat_map(|list| &list.entries);
        let several: Vec<String> =
            entries.filter(|entry| !entry.more_clues.is_empty()).map(Entry::label).collect();
        if !several.is_empty() {
            self.notes.push(format!("there are several clues for {}", some_of(&several)).into());
        }
        (self.lists, self.free) = (found.lists, found.free);
        Ok(())
    }
}

/// The entries so far, without their repeats.
#[derive(Default)]
struct Found {
    lists: Vec<EntryList>,
    entries: Vec<Entry>,
    /// By what tells entries apart, the place of each in its list.
    seen: FxHashMap<String, usize>,
    repeats: Vec<String>,
    errors: Vec<String>,
    free: Option<String>,
    has_small_letters: bool,
    is_card: bool,
}

impl Found {
    fn add(&mut self, entry: Entry, line: u64) -> Result<()> {
        let label = entry.label();
        if is_too_long(&entry) {
            let limit = counted(MAX_CHARACTERS as u64, "character");
            return Err(Error::too_large(format!(
                "line {line}: {} is over the limit of {limit}",
                quoted(&label)
            ))
            .with_hint("put each entry on a line of its own"));
        }
        // In alphabet bingo, "A" and "a" are two entries.
        let key = match label.chars().count() {
            1 => label.clone(),
            _ => label.to_lowercase().replace('’', "'").replace(is_no_break_space, " "),
        };
        let context = free_cell::Context {
            is_at_usual_place: [0, 12].contains(&self.seen.len()),
            follows_small_letters: self.has_small_letters,
            is_card: self.is_card,
        };
        self.has_small_letters |= label.contains(char::is_lowercase);
        let may_be_free = entry.clue.is_none() && entry.detail.is_none() && self.free.is_none();
        if is_error_value(&entry.text) {
            self.errors.push(entry.text);
        } else if let Some(name) = free_cell::named_by(&label, context).filter(|_| may_be_free) {
            self.free = Some(name.into());
        } else if let Some(&place) = self.seen.get(&key) {
            if !self.add_clue(place, entry.clue) {
                self.repeats.push(label);
            }
        } else {
            self.seen.insert(key, self.entries.len());
            self.entries.push(entry);
        }
        Ok(())
    }

    /// Gives the entry at `place` another clue, if that is new and it has room for one.
    fn add_clue(&mut self, place: usize, clue: Option<String>) -> bool {
        let Some((clue, entry)) = clue.zip(self.entries.get_mut(place)) else { return false };
        let length: usize = entry.clues().chain([clue.as_str()]).map(|clue| clue.chars().count()).sum();
        if entry.clues().any(|known| known == clue)
            || entry.clues().count() == MOST_CLUES
            || length > MAX_CHARACTERS
        {
            return false;
        }
        match entry.clue {
            Some(_) => entry.more_clues.push(clue),
            None => entry.clue = Some(clue),
        }
        true
    }

    fn close(&mut self, heading: Option<&str>) {
        self.lists.push(EntryList {
            heading: heading.map(String::from),
            entries: std::mem::take(&mut self.entries),
        });
    }
}

/// Whether an entry or its clue is over the limit.
pub(crate) fn is_too_long(entry: &Entry) -> bool {
    let length = |text: &Option<String>| text.as_ref().map_or(0, |text| text.chars().count());
    (entry.text.chars().count() + length(&entry.detail))
        .max(entry.clues().map(|clue| clue.chars().count()).sum())
        > MAX_CHARACTERS
}

/// The note for entries that came more than once.
pub(super) fn merged_note(repeats: &[String]) -> Option<String> {
    let count = counted(repeats.len() as u64, "duplicate");
    (!repeats.is_empty()).then(|| format!("merged {count}: {}", some_of(repeats)))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn parse(name: &str, text: &str, selection: &Selection) -> Result<WordList> {
        parse_words(text.as_bytes(), Path::new(name), selection)
    }

    fn labels(list: &WordList) -> Vec<String> {
        list.lists.iter().flat_map(|list| &list.entries).map(Entry::label).collect()
    }

    fn csv(text: &str, selection: &Selection) -> Vec<String> {
        labels(&parse("a.csv", text, selection).unwrap())
    }

    fn column(name: &str) -> Selection {
        Selection { column: Some(name.into()), ..Selection::default() }
    }

    #[test]
    fn repeats_are_merged_and_reported_but_a_capital_letter_is_its_own_entry() {
        let list = parse("a.txt", "Café\n cafe\u{301} \n\nA\na\nCAFÉ", &Selection::default()).unwrap();
        assert_eq!(labels(&list), ["Café", "A", "a"]);
        assert_eq!(list.notes, ["a.txt: merged 2 duplicates: \"café\", \"CAFÉ\""]);
    }

    #[test]
    fn free_space_names_the_free_cell_but_the_word_free_is_an_entry() {
        let list = parse("a.txt", "Free space\nfree\ncat", &Selection::default()).unwrap();
        assert_eq!(
            (list.free.as_deref(), labels(&list)),
            (Some("Free space"), vec!["free".into(), "cat".into()])
        );
    }

    #[test]
    fn a_column_is_chosen_by_name_or_number_below_any_title() {
        for top in ["", "Animals\n", "Animals;;\n;;\nBy class 4;;\n", "Animals;2024\n\n"] {
            let text = format!("{top}English;French;Legs\ncat;chat;4\n;;\ndog;chien;4\nhen;poule;2\n");
            for name in ["french", "2"] {
                assert_eq!(csv(&text, &column(name)), ["chat", "chien", "poule"], "{top:?} {name}");
            }
        }
    }

    #[test]
    fn several_columns_need_a_choice_and_a_wrong_one_gets_help() {
        let text = "English,French\ncat,chat\n";
        let error = parse("a.csv", text, &Selection::default()).unwrap_err();
        assert_eq!(error.message(), "a.csv: it has 2 columns: 1 \"English\", 2 \"French\"");
        assert_eq!(
            parse("a.csv", text, &column("frnch")).unwrap_err().hint(),
            Some("did you mean \"French\"?")
        );
        assert!(parse("a.csv", text, &column("3")).unwrap_err().message().contains("no column \"3\""));
        assert_eq!(csv(text, &column("all")), ["English", "French", "cat", "chat"]);
    }

    #[test]
    fn a_lone_column_needs_no_choice() {
        for text in [
            "cat,,\ndog,,\nhen,,",
            "Word\ncat\ndog\nhen",
            "On the farm\n\nWords\ncat\ndog\nhen",
            ",animal\n0,cat\n1,dog\n2,hen",
            "cat, dog, hen",
            "```csv\nWord\ncat\ndog\nhen\n```\n",
            "# Saved: today\n# Class: 4\nWord\ncat\ndog\nhen",
            "Farm bingo\n\ncat\n\x1b[1;32mdog\x1b[0m\nhen",
        ] {
            assert_eq!(csv(text, &Selection::default()), ["cat", "dog", "hen"], "{text:?}");
        }
    }

    #[test]
    fn the_user_has_the_last_word_on_the_header() {
        assert_eq!(
            csv("cat,chat\ndog,chien", &Selection { header: Some(false), ..column("2") }),
            ["chat", "chien"]
        );
        assert_eq!(csv("Farm\ncat", &Selection { header: Some(true), ..Selection::default() }), ["cat"]);
    }

    #[test]
    fn a_first_line_that_may_be_a_heading_is_kept_and_named() {
        let list = parse("a.txt", "Farm\n\ncat\ndog", &Selection::default()).unwrap();
        assert_eq!(labels(&list), ["Farm", "cat", "dog"]);
        assert_eq!(list.notes, ["a.txt: took \"Farm\" for an entry; `header` yes leaves it out"]);
    }

    #[test]
    fn clues_pair_with_answers() {
        let clues = Selection { clues: Some("1".into()), ..Selection::default() };
        for (text, selection) in
            [("Answer,Question\n4,2+2\n9,3x3", Selection::default()), ("2+2,4\n3x3,9", clues)]
        {
            let list = parse("a.csv", text, &selection).unwrap();
            let pairs: Vec<_> =
                list.lists[0].entries.iter().map(|entry| (&*entry.text, entry.clue.as_deref())).collect();
            assert_eq!(pairs, [("4", Some("2+2")), ("9", Some("3x3"))]);
        }
    }

    #[test]
    fn columns_of_uneven_length_keep_their_headings() {
        let selection = Selection { per_column: true, ..Selection::default() };
        let list = parse("a.csv", "Quiz\nA,B,C\nant,bee,cat\nape,,cow\n,,cod\n,,ant", &selection).unwrap();
        let lists: Vec<_> =
            list.lists.iter().map(|list| (list.heading.as_deref().unwrap(), list.entries.len())).collect();
        assert_eq!(lists, [("A", 2), ("B", 1), ("C", 3)]);
    }

    #[test]
    fn a_playlist_gives_title_and_artist_in_any_language() {
        let rows = "spotify:track:1,Rain,Album,Air;Sea,1\nspotify:track:2,Rain,Album,Fog,2\n";
        for header in
            ["Track URI,Track Name,Album Name,Artist Name(s),Key\n", "URI,曲,アルバム,歌手,キー\n", ""]
        {
            assert_eq!(
                csv(&format!("{header}{rows}"), &Selection::default()),
                ["Rain – Air, Sea", "Rain – Fog"]
            );
        }
    }

    #[test]
    fn what_is_not_a_list_is_named() {
        let long = "word ".repeat(300);
        for (text, cause) in
            [("%PDF-1.7", "a PDF"), (" \n", "no entries"), ("ab\0cd", "not text"), (&long, "line 1")]
        {
            assert!(
                parse("a.txt", text, &Selection::default()).unwrap_err().message().contains(cause),
                "{cause}"
            );
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(2_000) })]

        #[test]
        fn any_text_gives_tidy_entries_or_an_error(text in "([,;\t\"\n\n é12]|word|clue){0,40}", mode in 0..4) {
            let selection = Selection {
                per_column: mode == 1,
                clues: (mode == 2).then(|| "2".into()),
                column: (mode == 3).then(|| "word".into()),
                ..Selection::default()
            };
            for label in parse("a.csv", &text, &selection).iter().flat_map(labels) {
                prop_assert!(!label.is_empty() && label == crate::table::tidy(&label));
            }
        }
    }
}
