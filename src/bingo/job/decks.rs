//! Where a job's faces come from: its own deck, and one for each game that has a list of its own.

use std::path::Path;

use super::entries::{self, ListSource};
use super::games::GameOptions;
use super::option_groups::ListOptions;
use super::options::Options;
use super::pins::pin;
use super::programme::in_game;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::parsed::Parsed;
use crate::base::wording::{counted, grouped};
use crate::bingo::deck::{CardFile, Dealer, Deck, Game};
use crate::files::encoding::Decoding;

#[derive(Debug)]
pub(crate) struct JobDeck {
    pub(crate) deck: Deck,
    pub(crate) source: ListSource,
    /// The place of the one game that it is for, if it is not the whole job's.
    pub(super) game: Option<usize>,
}

impl JobDeck {
    /// Says which game an error about this deck is of, if the deck is one game's.
    pub(super) fn blamed(&self, error: Error) -> Error {
        match self.game {
            Some(game) => in_game(game)(error),
            None => error,
        }
    }
}

/// The job's own deck, unless every game has another, and then those of the games. All share one grid.
pub(super) fn open(options: &mut Options) -> Result<Vec<JobDeck>> {
    let mut decks = Vec::new();
    entries::check_options(options)?;
    if !options.has_only_game_lists() {
        let mut source = ListSource::default();
        decks.push(JobDeck { deck: own_deck(options, &mut source)?, source, game: None });
    }
    let mut games = options.event.games.take();
    for (place, game) in games.iter_mut().flat_map(|games| games.listed_mut()).enumerate() {
        if game.has_list() || game.column.is_some() || game.clues.is_some() {
            let first = decks.first().map(|first| &first.deck);
            let (deck, source) = game_deck(options, game, first).map_err(in_game(place))?;
            decks.push(JobDeck { deck, source, game: Some(place) });
        }
    }
    options.event.games = games;
    Ok(decks)
}

fn seed(options: &Options) -> Result<u64> {
    options
        .faces
        .seed
        .ok_or_else(|| Error::new("the job has no seed").with_hint("give any number as its seed"))
}

fn list_deck(options: &mut Options, source: &mut ListSource) -> Result<Deck> {
    let decoding = Decoding::new(options.list.encoding.as_deref(), options.reading.region.clone())?;
    entries::deck(options, seed(options)?, decoding, source).map(Deck::Entries)
}

fn own_deck(options: &mut Options, source: &mut ListSource) -> Result<Deck> {
    if options.has_list() {
        return list_deck(options, source);
    }
    Decoding::new(options.list.encoding.as_deref(), None)?;
    let game = Parsed::optional(&options.faces.game)?;
    let deck = match &options.faces.deck {
        Some(path) => {
            let file = CardFile::open(&*options.reading.files, path)?;
            if let Some(game) = game.filter(|&game| game != file.game()) {
                let message = format!("{} holds {}-ball cards, not {game}-ball", path.display(), file.game());
                return Err(Error::new(message).with_hint(message!("leave out {game}", game)));
            }
            pin(&mut options.faces.deck_hash, file.fingerprint(), path, "deck")?;
            Deck::File(file)
        }
        None => Deck::Dealt(Dealer::new(game.unwrap_or(Game::Ball75), seed(options)?)),
    };
    entries::check_number_game(options, &deck)?;
    options.faces.game = deck.game().map(|game| game.to_string().into());
    Ok(deck)
}

/// Reads a game's list as if it were a job's, on the grid of the `first` deck, and records its entries.
fn game_deck(job: &mut Options, game: &mut GameOptions, first: Option<&Deck>) -> Result<(Deck, ListSource)> {
    if first.and_then(Deck::game) == Some(Game::Ball90) {
        return Err(Error::new("a list cannot be played on the tickets of 90-ball")
            .with_hint("print that game as a job of its own"));
    }
    let mut own = Options::default();
    own.faces.seed = job.faces.seed;
    own.reading = std::mem::take(&mut job.reading);
    own.list = ListOptions {
        words: game.words.take(),
        images: game.images.take(),
        column: game.column.take(),
        clues: game.clues.take(),
        entries: game.entries.take(),
        grid: job.list.grid.clone(),
        encoding: job.list.encoding.clone(),
        with_svg: Some(true),
        ..ListOptions::default()
    };
    own.look.free = job.look.free.clone();
    if let Some(first) = first {
        own.list.grid = Some(format!("{}x{}", first.columns(), first.rows()).into());
        own.look.free = Some(if first.free_cell().is_some() { "on" } else { "off" }.into());
    }
    let mut source = ListSource::default();
    entries::check_options(&own)?;
    let deck = list_deck(&mut own, &mut source)?;
    game.entries = own.list.entries;
    job.reading = own.reading;
    if first.is_none() {
        job.list.grid = own.list.grid;
        job.look.free = own.look.free;
    }
    Ok((deck, source))
}

pub(super) fn check_capacity(deck: &Deck, file: Option<&Path>, start: u64, cards: u64) -> Result<()> {
    let capacity = deck.capacity();
    let last = start.saturating_add(cards - 1);
    if last <= capacity {
        return Ok(());
    }
    let holder = match file {
        Some(path) => format!("{} holds {}", path.display(), grouped(capacity)),
        None => format!("only {} different faces exist", grouped(capacity)),
    };
    let earlier =
        capacity.checked_sub(cards).map(|spare| format!("start at face {} or lower", grouped(spare + 1)));
    let fewer =
        capacity.checked_sub(start).map(|spare| format!("print at most {}", counted(spare + 1, "card")));
    let whole = (earlier.is_none() && fewer.is_none())
        .then(|| format!("print at most {} from face 1", counted(capacity, "card")));
    let ways: Vec<String> =
        [earlier, fewer, whole, file.map(|_| "make a larger deck".into())].into_iter().flatten().collect();
    Err(Error::new(format!(
        "{} from face {} would end at {}, but {holder}",
        counted(cards, "card"),
        grouped(start),
        grouped(last)
    ))
    .with_hint(ways.join(", or ")))
}
