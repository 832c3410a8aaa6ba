//! From options to a job: defaults, limits and the files that the options name.

use std::path::Path;

use super::Job;
use super::entries::{self, ListSource};
use super::file::RECORD_VERSION;
use super::layout::{Layout, Layouts, usual_per_sheet};
use super::look::Look;
use super::option_groups::EventOptions;
use super::options::{JobOptions, Options, Unstated};
use super::pins::pin;
use super::schedule::{Count, Schedule};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::parsed::Parsed;
use crate::base::wording::{counted, grouped};
use crate::bingo::card::{self, CLASSIC_COLORS, CardColor};
use crate::bingo::deck::{CardFile, Dealer, Deck, FACE_ALGORITHM, Game};
use crate::files::encoding::Decoding;
use crate::paper::{Order, Paper, SheetSetup};

const MAX_CARDS: u64 = 10_000_000;
/// Keeps a PDF under the 8 million objects that viewers must accept.
const MAX_SHEETS: u64 = 2_000_000;
const MAX_SESSIONS: u64 = 10_000;
const MAX_CARDS_PER_GAME: u64 = 1_000;
/// Enough for a class or a party.
const CARDS_FOR_A_LIST: u64 = 30;

impl Job {
    /// Checks the options, opens the files that they name, and fits all text.
    pub fn new(options: JobOptions) -> Result<Self> {
        let job = Self::with_unread_pictures(options)?;
        job.check_pictures()?;
        Ok(job)
    }

    /// As [`Job::new`], for a task that may draw no picture: decoding photos takes seconds.
    pub(crate) fn with_unread_pictures(options: JobOptions) -> Result<Self> {
        job(options.0)
    }

    /// Fails if a picture is damaged, so that this is known before any output appears.
    pub(crate) fn check_pictures(&self) -> Result<()> {
        crate::bingo::list::check_pictures(&self.list_source.pictures)
    }
}

/// Builds the job, and writes into `options` every default that decides its cards.
fn job(mut options: Options) -> Result<Job> {
    (options.version, options.face_algorithm) = (Some(RECORD_VERSION), Some(FACE_ALGORITHM));
    let home = options.is_for_home();
    let unstated = Unstated::of(&options.event);
    let has_own_color = home && options.event.colors.is_none();
    let default_colors = if home { &["blue"][..] } else { &CLASSIC_COLORS };
    let mut colors = card::parse_colors(
        options.event.colors.get_or_insert_with(|| default_colors.iter().map(|&name| name.into()).collect()),
    )?;
    options.event.colors = Some(colors.iter().map(|color| color.name.clone()).collect());
    let has_list = options.has_list();
    let (count, cards_per_game) = count(&mut options.event, has_list, colors.len() as u64)?;
    let mut list_source = ListSource::default();
    let mut deck = deck(&mut options, &mut list_source)?;
    let mut look = Look::new(&mut options, &deck)?;
    if let Some(theme) = look.theme.as_ref().filter(|_| has_own_color) {
        colors = card::parse_colors(options.event.colors.insert(vec![theme.color().to_string()]))?;
    }

    let (mut paper, setup) = sheet(&mut options, home)?;
    let usual = || usual_per_sheet(&deck, paper.size, look.theme.is_some());
    let per_sheet = at_least_one(options.sheets.per_sheet.unwrap_or_else(usual), "per_sheet")?;
    let start = at_least_one(*options.faces.start.get_or_insert(1), "start")?;
    let schedule = Schedule::new(count, colors.len() as u64, cards_per_game, per_sheet.min(MAX_CARDS), start);
    check_capacity(&deck, options.faces.deck.as_deref(), start, schedule.cards())?;
    if schedule.blackouts > 0 {
        colors.push(CardColor::blackout());
    }
    let mut layouts = Layouts {
        deck: &mut deck,
        look: &mut look,
        pictures: &mut list_source.pictures,
        colors: &colors,
        stars: options.faces.stars == Some(true),
        setup,
        may_turn: options.sheets.paper.landscape.is_none(),
        order: order(&options, &schedule)?,
    };
    let Layout { schedule, arrangement, imposition, card_size, art, may_break, mut warnings } =
        layouts.best(&schedule, options.sheets.per_sheet.is_none(), options.sheets.strict == Some(true))?;
    at_most(arrangement.sheets, MAX_SHEETS, "the number of sheets")?;
    paper.size = imposition.setup.paper;
    list_source.notes.extend(art.notes.clone());
    let call_pages = match options.sheets.call_sheet {
        Some(true) => {
            card::call_sheet(&deck, &look.design, &imposition.setup, &look.supplies.assets.typesetter)?
        }
        _ => Vec::new(),
    };
    warnings.splice(..0, look.supplies.assets.warnings());

    look.record_fonts(&mut options.look);
    options.look.hyphenation = (may_break && options.look.lang.is_none()).then_some(look.hyphenation);
    options.sheets.per_sheet = Some(schedule.per_sheet);
    options.list.encoding = None;
    Ok(Job {
        options,
        deck,
        colors,
        schedule,
        arrangement,
        paper,
        card_size,
        crop_marks: imposition.crop_marks().map(|marks| marks.into_model()).transpose()?,
        imposition,
        art,
        call_pages,
        list_source,
        unstated,
        remarks: warnings,
    })
}

/// The schedule of a job record, which needs none of the files that it names.
#[cfg(feature = "cli")]
pub(super) fn recorded_schedule(record: &Options) -> Option<Schedule> {
    let colors = card::parse_colors(record.event.colors.as_deref()?).ok()?.len() as u64;
    let (count, cards_per_game) = count(&mut record.event.clone(), false, colors).ok()?;
    let per_sheet = at_most(record.sheets.per_sheet?, MAX_CARDS, "per_sheet").ok()?;
    let start = at_most(record.faces.start?, u64::MAX / 2, "start").ok()?;
    Some(Schedule::new(count, colors, cards_per_game, per_sheet, start))
}

fn at_least_one(value: u64, option: &'static str) -> Result<u64> {
    if value == 0 {
        let hint = message!("give {mention} 1 or more", mention = Mention::Option(option));
        return Err(Error::new(format!("{} cannot be 0", option.replace('_', "-"))).with_hint(hint));
    }
    Ok(value)
}

fn at_most(value: u64, limit: u64, name: &'static str) -> Result<u64> {
    if at_least_one(value, name)? > limit {
        let name = name.replace('_', "-");
        let (value, limit) = (grouped(value), grouped(limit));
        return Err(Error::too_large(format!("{name} is {value}, over the limit of {limit}"))
            .with_hint(message!("print the event in several runs, each with the next {start}", start)));
    }
    Ok(value)
}

/// The count of cards, and the cards in a player's game.
fn count(counts: &mut EventOptions, has_list: bool, colors: u64) -> Result<(Count, u64)> {
    let named_event = counts.players.or(counts.sessions).is_some();
    let blackout = counts.blackout == Some(true);
    if has_list && !named_event && !blackout {
        counts.cards.get_or_insert(CARDS_FOR_A_LIST);
    }
    if let Some(cards) = counts.cards.filter(|_| !named_event) {
        if blackout {
            return Err(Error::new(message!(
                "a blackout is played between sessions, and {cards} has none",
                cards
            ))
            .with_hint(message!(
                "give {players} and {sessions} in place of {cards}",
                players,
                sessions,
                cards
            )));
        }
        let cards_per_game =
            at_most(counts.cards_per_game.unwrap_or(1), MAX_CARDS_PER_GAME, "cards_per_game")?;
        return Ok((Count::Cards(at_most(cards, MAX_CARDS, "cards")?), cards_per_game));
    }
    let players = at_most(*counts.players.get_or_insert(30), MAX_CARDS, "players")?;
    let sessions = at_most(*counts.sessions.get_or_insert(7), MAX_SESSIONS, "sessions")?;
    let cards_per_game =
        at_most(*counts.cards_per_game.get_or_insert(3), MAX_CARDS_PER_GAME, "cards_per_game")?;
    let regular = players * sessions * colors * cards_per_game;
    at_most(regular + if blackout { players * (sessions - 1) } else { 0 }, MAX_CARDS, "the number of cards")?;
    if let Some(cards) = counts.cards.take().filter(|&cards| cards != regular) {
        let event = format!(
            "{} in {} need {}",
            counted(players, "player"),
            counted(sessions, "session"),
            counted(regular, "card")
        );
        return Err(Error::new(message!("{cards} is {count}, but {event}", cards, count = grouped(cards)))
            .with_hint(message!(
                "give either {cards}, or {players} and {sessions}",
                cards,
                players,
                sessions
            )));
    }
    Ok((Count::Event { players, sessions, blackout }, cards_per_game))
}

fn deck(options: &mut Options, list_source: &mut ListSource) -> Result<Deck> {
    let no_seed = || Error::new("the job has no seed").with_hint("give any number as its seed");
    entries::check_options(options)?;
    let decoding = Decoding::new(options.list.encoding.as_deref(), options.reading.region.clone())?;
    if options.has_list() {
        return Ok(Deck::Entries(entries::deck(
            options,
            options.faces.seed.ok_or_else(no_seed)?,
            decoding,
            list_source,
        )?));
    }
    let game = Parsed::optional(&options.faces.game)?;
    let deck = match &options.faces.deck {
        Some(path) => {
            let file = CardFile::open(&*options.reading.files, path)?;
            if let Some(game) = game.filter(|&game| game != file.game()) {
                return Err(Error::new(format!(
                    "{} holds {}-ball cards, not {game}-ball",
                    path.display(),
                    file.game()
                ))
                .with_hint(message!("leave out {game}", game)));
            }
            pin(&mut options.faces.deck_hash, file.fingerprint(), path, "deck")?;
            Deck::File(file)
        }
        None => {
            Deck::Dealt(Dealer::new(game.unwrap_or(Game::Ball75), options.faces.seed.ok_or_else(no_seed)?))
        }
    };
    entries::check_number_game(options, &deck)?;
    options.faces.game = deck.game().map(|game| game.to_string().into());
    Ok(deck)
}

fn check_capacity(deck: &Deck, file: Option<&Path>, start: u64, cards: u64) -> Result<()> {
    let (capacity, last) = (deck.capacity(), start.saturating_add(cards - 1));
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

fn sheet(options: &mut Options, home: bool) -> Result<(Paper, SheetSetup)> {
    let sheets = &mut options.sheets;
    let paper = sheets.paper.paper_or(if home { "letter" } else { "legal" })?;
    sheets.paper.paper = Some(paper.name.as_str().into());
    let setup = sheets.cutting.setup(paper.size, |error, option| error.within(option))?;
    Ok((paper, setup))
}

fn order(options: &Options, schedule: &Schedule) -> Result<Order> {
    let order = Parsed::optional(&options.sheets.order)?.unwrap_or_default();
    if order == Order::Books && !schedule.is_event {
        return Err(Error::new("books are made for players, and this job has only a number of cards")
            .with_hint(message!(
                "give {players} and {sessions} in place of {cards}",
                players,
                sessions,
                cards
            )));
    }
    Ok(order)
}
