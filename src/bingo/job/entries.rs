//! Word and picture cards: from the options to a deck, and the entries as a job record keeps them.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::option_groups::GridShape;
use super::options::Options;
use super::recorded::{Fields, Recorded};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::parsed::Parsed;
use crate::base::wording::quoted;
use crate::bingo::deck::Deck;
use crate::bingo::deck::entries::{EntryDeck, Grid};
use crate::bingo::deck::entry::{Entry, EntryList};
use crate::bingo::list::{self, PictureFile, Selection};
use crate::files::Files;
use crate::files::encoding::Decoding;

/// What reading a job's list brought, apart from its entries.
#[derive(Debug, Default)]
pub(crate) struct ListSource {
    /// What was guessed, merged or left out.
    pub(crate) notes: Vec<Message>,
    pub(crate) file: Option<PathBuf>,
    /// Those of the entries that have one, in order.
    pub(crate) pictures: Vec<PictureFile>,
}

/// What `free` asks for: whether there is a free cell, and what it says.
pub(super) fn free_cell(options: &Options) -> (Option<bool>, Option<String>) {
    match options.look.free.as_deref().map(|free| free.trim().to_lowercase()).as_deref() {
        None => (None, None),
        Some("off" | "no" | "none" | "false") => (Some(false), None),
        Some("on" | "yes" | "true") => (Some(true), None),
        Some(_) => (Some(true), options.look.free.clone()),
    }
}

/// Whether two records of list jobs put the same things in the same cells, given the same seed.
#[cfg(feature = "studio")]
pub(super) fn deal_alike(one: &Options, other: &Options) -> bool {
    let grid = |options: &Options| {
        let (columns, rows) = asked_grid(options).ok()??;
        Grid::new(columns, rows, free_cell(options).0).ok()
    };
    grid(one) == grid(other) && shown(&one.list.entries) == shown(&other.list.entries)
}

/// As [`deal_alike`], for the lists of single games.
#[cfg(feature = "studio")]
pub(super) fn games_deal_alike(one: &Options, other: &Options) -> bool {
    let lists = |options: &Options| {
        let lists = options.listed_games().iter().map(|game| shown(&game.entries)).enumerate();
        lists.filter(|(_, entries)| !entries.is_empty()).collect::<Vec<_>>()
    };
    lists(one) == lists(other)
}

/// The entries, with only what cards show of them.
#[cfg(feature = "studio")]
fn shown(entries: &Option<Vec<Recorded>>) -> Vec<Fields> {
    let shown = |Fields { text, artist, column, sha256, .. }| Fields {
        text,
        artist,
        column,
        sha256,
        ..Fields::default()
    };
    entries.iter().flatten().map(Recorded::fields).map(shown).collect()
}

/// Refuses options that would have no effect, or that contradict each other.
pub(super) fn check_options(options: &Options) -> Result<()> {
    let first = |given: &[(&'static str, bool)]| {
        given.iter().filter(|option| option.1).map(|option| Mention::Option(option.0)).next()
    };
    let lists = [
        ("words", options.list.words.is_some()),
        ("images", options.list.images.is_some() && options.list.words.is_none()),
        ("entries", options.list.entries.is_some()),
    ];
    let numbers = [("deck", options.faces.deck.is_some()), ("game", options.faces.game.is_some())];
    let mut sources = lists.iter().chain(&numbers).filter(|source| source.1);
    if let (true, Some(one), Some(other)) = (options.has_list(), sources.next(), sources.next()) {
        // Only a job file can give entries, so no front end has another name for them.
        let [one, other] = [one.0, other.0]
            .map(|name| if name == "entries" { Message::from(name) } else { Mention::Option(name).into() });
        return Err(Error::new(message!(
            "{one} and {other} both say what is on the cards",
            one = one,
            other = other
        ))
        .with_hint("leave out one of them"));
    }
    if options.list.images.is_some() && options.list.per_column == Some(true) && options.list.words.is_some()
    {
        return Err(Error::new(message!("{per_column} cannot be used with {images}", per_column, images))
            .with_hint("leave out one of them"));
    }
    if options.is_blank_with_no_calls() && options.sheets.call_sheet == Some(true) {
        return Err(Error::new("blank cards have nothing for a call sheet to list").with_hint(message!(
            "give the {words} that guests choose from, or leave out {call_sheet}",
            words,
            call_sheet
        )));
    }
    let reading = first(&[
        ("column", options.list.column.is_some()),
        ("clues", options.list.clues.is_some()),
        ("per_column", options.list.per_column == Some(true)),
        ("whole_lines", options.list.whole_lines == Some(true)),
        ("header", options.list.header.is_some()),
    ]);
    if let Some(option) = reading.filter(|_| options.list.words.is_none()) {
        return Err(Error::new(message!(
            "{option} says how to read a list, and none is named",
            option = option
        ))
        .with_hint(message!("give {words} FILE as well", words)));
    }
    let picking =
        first(&[("column", options.list.column.is_some()), ("clues", options.list.clues.is_some())]);
    let taking = first(&[
        ("per_column", options.list.per_column == Some(true)),
        ("whole_lines", options.list.whole_lines == Some(true)),
    ]);
    if let (Some(one), Some(other)) = (picking, taking) {
        return Err(Error::new(message!("{one} cannot be used with {other}", one = one, other = other))
            .with_hint("leave out one of them"));
    }
    Ok(())
}

/// Refuses what only cards made from a list can do.
pub(super) fn check_number_game(options: &Options, deck: &Deck) -> Result<()> {
    let fixed = asked_grid(options)?.is_some_and(|grid| grid != (deck.columns(), deck.rows()));
    if fixed || free_cell(options).0 == Some(false) && deck.free_cell().is_some() {
        return Err(Error::new("the grid and free cell of a number game are fixed by its rules").with_hint(
            message!("choose another {game}, or make cards from {words} or {images}", game, words, images),
        ));
    }
    Ok(())
}

fn asked_grid(options: &Options) -> Result<Option<(usize, usize)>> {
    Ok(Parsed::optional(&options.list.grid)?.map(|GridShape(columns, rows)| (columns, rows)))
}

/// Builds the deck, and puts its entries into `options` in place of the file or folder.
pub(super) fn deck(
    options: &mut Options,
    seed: u64,
    decoding: Decoding,
    source: &mut ListSource,
) -> Result<EntryDeck> {
    let shape = asked_grid(options)?;
    let mut named_free = None;
    let files = options.reading.files.clone();
    let origin = options
        .list
        .words
        .as_ref()
        .or(options.list.images.as_ref())
        .filter(|path| files.label(path) == *path)
        .cloned();
    if options.is_blank_with_no_calls() {
        return stand_in_deck(options, shape, seed);
    }
    let words = options.list.words.take();
    let images = options.list.images.take();
    if words.is_none() && images.is_none() {
        source.pictures = open_pictures(files.handle(), options.list.entries.as_deref().unwrap_or_default())?;
        record_hashes(options, &source.pictures);
    }
    // A folder that makes cards without its drawings always has, and its faces must stay as they are.
    let takes_drawings = options.list.with_svg.take() == Some(true) || words.is_some();
    if let Some(path) = words {
        named_free = read_words(options, path, decoding, source)?;
    }
    if let Some(folder) = images {
        let (columns, rows) = shape.unwrap_or((5, 5));
        let enough = Grid::new(columns, rows, free_cell(options).0).map_or(0, Grid::calls);
        let enough = if takes_drawings { usize::MAX } else { enough };
        let pictures = list::list_pictures(files.handle(), &folder, enough, &mut source.notes)?;
        source.pictures = record_pictures(options.list.entries.get_or_insert_default(), pictures);
    }

    let lists = lists(options)?;
    let side = if lists.len() > 1 { lists.len() } else { 5 };
    let (columns, rows) = shape.unwrap_or((side, side));
    options.list.grid = Some(format!("{columns}x{rows}").into());
    let grid = Grid::new(columns, rows, free_cell(options).0)?;
    let deck = EntryDeck::new(lists, grid, seed).map_err(|error| {
        // What was merged or left out may be why there are too few.
        let hint = Message::join(error.advice().into_iter().chain(&source.notes).cloned(), "\n");
        let error = if hint.as_str().is_empty() { error } else { error.with_hint(hint) };
        match origin {
            Some(path) => error.within(path.display()),
            None => error,
        }
    })?;
    if let Some(name) = named_free {
        let used = deck.free_cell().is_some() && free_cell(options).1.is_none();
        source.notes.push(
            format!(
                "{} {}",
                quoted(&name),
                if used { "names the free cell" } else { "is left out, as it is a name for the free cell" }
            )
            .into(),
        );
        options.look.free = used.then_some(name).or(options.look.free.take());
    }
    Ok(deck)
}

/// Blank cards are dealt like any others, from entries that are never shown or recorded.
fn stand_in_deck(options: &mut Options, shape: Option<(usize, usize)>, seed: u64) -> Result<EntryDeck> {
    let (columns, rows) = shape.unwrap_or((5, 5));
    options.list.grid = Some(format!("{columns}x{rows}").into());
    let entries = (1..100).map(|number: u8| Entry { text: number.to_string(), ..Entry::default() }).collect();
    EntryDeck::new(
        vec![EntryList { heading: None, entries }],
        Grid::new(columns, rows, free_cell(options).0)?,
        seed,
    )
}

/// Returns the list's own name for the free cell.
fn read_words(
    options: &mut Options,
    path: PathBuf,
    decoding: Decoding,
    source: &mut ListSource,
) -> Result<Option<String>> {
    let selection = Selection {
        column: options.list.column.take(),
        clues: options.list.clues.take(),
        per_column: options.list.per_column.take() == Some(true),
        header: options.list.header.take(),
        whole_lines: options.list.whole_lines.take() == Some(true),
        decoding,
    };
    let words = list::read_words(&*options.reading.files, &path, &selection)?;
    options.reading.doubts.extend(words.doubt);
    let by_column = words.lists.len() > 1;
    let headings: Vec<String> =
        words.lists.iter().map(|list| list.heading.clone().unwrap_or_default()).collect();
    options.list.column_headings = headings.iter().any(|heading| !heading.is_empty()).then_some(headings);
    let recorded = (1..).zip(words.lists).flat_map(|(column, list)| {
        let column = by_column.then_some(column);
        list.entries.into_iter().map(move |Entry { text, detail, first_artist, clue, more_clues, .. }| {
            Recorded::new(Fields {
                text,
                artist: detail,
                first_artist,
                clue,
                more_clues,
                column,
                ..Fields::default()
            })
        })
    });
    options.list.entries = Some(recorded.collect());
    (source.notes, source.file) = (words.notes, Some(path));
    Ok(words.free)
}

/// The pictures that a job file names, each as it was when it was recorded.
fn open_pictures(files: &Arc<dyn Files>, entries: &[Recorded]) -> Result<Vec<PictureFile>> {
    let named = entries
        .iter()
        .map(Recorded::fields)
        .filter_map(|entry| Some(((entry.picture?, entry.text), entry.sha256)));
    let (named, hashes): (Vec<_>, Vec<_>) = named.unzip();
    let files = list::open_pictures(files, &named)?;
    match files.iter().zip(hashes).find(|(file, hash)| hash.as_ref().is_some_and(|hash| *hash != file.sha256))
    {
        Some((file, _)) => {
            Err(Error::new(format!("{} has changed since the job was recorded", file.path.display()))
                .of_kind(ErrorKind::Changed)
                .with_hint(
                    "put the earlier picture back, or delete its sha256 from the job file to use the new one",
                ))
        }
        None => Ok(files),
    }
}

/// Gives the entries that name a picture the hashes of their `files`.
fn record_hashes(options: &mut Options, files: &[PictureFile]) {
    let entries = options.list.entries.iter_mut().flatten().filter(|entry| entry.fields().picture.is_some());
    for (entry, file) in entries.zip(files) {
        *entry = Recorded::Table(Fields { sha256: Some(file.sha256.clone()), ..entry.fields() });
    }
}

/// Gives each picture to the word that is its name, or else an entry of its own. It returns the files
/// in the order of their entries.
fn record_pictures(entries: &mut Vec<Recorded>, files: Vec<PictureFile>) -> Vec<PictureFile> {
    let words = entries.iter().map(Recorded::fields).enumerate().filter(|(_, word)| word.artist.is_none());
    let mut places: HashMap<String, usize> =
        words.map(|(place, word)| (word.text.to_lowercase(), place)).collect();
    let mut placed = Vec::new();
    for file in files {
        let place = places.remove(&file.name.to_lowercase()).unwrap_or_else(|| {
            entries.push(Recorded::Text(file.name.clone()));
            entries.len() - 1
        });
        let picture = Some(file.path.clone());
        let sha256 = Some(file.sha256.clone());
        entries[place] = Recorded::Table(Fields { picture, sha256, ..entries[place].fields() });
        placed.push((place, file));
    }
    placed.sort_by_key(|(place, _)| *place);
    placed.into_iter().map(|(_, file)| file).collect()
}

/// The recorded entries, which someone may have typed. Merging any would change the faces.
fn lists(options: &Options) -> Result<Vec<EntryList>> {
    let recorded = options.list.entries.as_deref().unwrap_or_default();
    let headings = options.list.column_headings.iter().flatten();
    let mut lists: Vec<EntryList> =
        headings.map(|heading| EntryList { heading: Some(heading.clone()), entries: Vec::new() }).collect();
    let mut seen = HashSet::new();
    let mut by_column = None;
    let mut picture_files = 0..;
    for (place, fields) in (1..).zip(recorded.iter().map(Recorded::fields)) {
        let entry = Entry {
            text: fields.text,
            detail: fields.artist,
            first_artist: fields.first_artist,
            clue: fields.clue,
            more_clues: fields.more_clues,
            picture_file: fields.picture.and_then(|_| picture_files.next()),
            picture: None,
        };
        let column = fields.column.unwrap_or(1);
        let fault = if entry.text.trim().is_empty() {
            Some(("is empty", "remove it"))
        } else if list::is_too_long(&entry) {
            Some(("is over the limit of 1,000 characters", "shorten it"))
        } else if !(1..=7).contains(&column)
            || *by_column.get_or_insert(fields.column.is_some()) != fields.column.is_some()
        {
            Some(("has no place on a card", "give every entry a column from 1 to 7, or none"))
        } else {
            (!seen.insert(entry.label())).then_some(("is a duplicate", "remove it"))
        };
        if let Some((fault, hint)) = fault {
            return Err(
                Error::new(format!("entry {place}, {}, {fault}", quoted(&entry.label()))).with_hint(hint)
            );
        }
        lists.resize_with(lists.len().max(column), EntryList::default);
        lists[column - 1].entries.push(entry);
    }
    lists.resize_with(lists.len().max(1), EntryList::default);
    Ok(lists)
}
