//! From options to a job: defaults, limits and the files that the options name.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::Job;
use super::entries::{self, ListSource};
use super::file::RECORD_VERSION;
use super::option_groups::EventOptions;
use super::options::{JobOptions, Options, Unstated};
use super::order::Arrangement;
use super::schedule::{Count, Schedule};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Mention, message};
use crate::base::parsed::Parsed;
use crate::base::wording::{counted, grouped};
use crate::bingo::card::{self, CLASSIC_COLORS, CardArt, CardColor, Design, Geometry};
use crate::bingo::deck::{CardFile, Dealer, Deck, FACE_ALGORITHM, Game};
use crate::bingo::list::cell_images;
use crate::files::Files;
use crate::files::encoding::Decoding;
use crate::frame::{Image, ImageSource, Size};
use crate::paper::Order;
use crate::paper::{Imposition, Paper, SheetSetup};
use crate::picture::Picture;
use crate::picture::decode::MAX_IMAGE_BYTES;
use crate::text::{FontFile, Typesetter};

const MAX_CARDS: u64 = 10_000_000;
/// Keeps a PDF under the 8 million objects that viewers must accept.
const MAX_SHEETS: u64 = 2_000_000;
const MAX_SESSIONS: u64 = 10_000;
const MAX_CARDS_PER_GAME: u64 = 1_000;
/// Enough for a class or a party.
const CARDS_FOR_A_LIST: u64 = 30;
const MAX_TEXT_CHARACTERS: usize = 500;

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
    let default_colors = if home { &["blue"][..] } else { &CLASSIC_COLORS };
    let mut colors = card::parse_colors(
        options.event.colors.get_or_insert_with(|| default_colors.iter().map(|&name| name.into()).collect()),
    )?;
    options.event.colors = Some(colors.iter().map(|color| color.name.clone()).collect());
    let has_list = options.has_list();
    let (count, cards_per_game) = count(&mut options.event, has_list, colors.len() as u64)?;
    let mut list_source = ListSource::default();
    let mut deck = deck(&mut options, &mut list_source)?;
    let mut file_warnings = Vec::new();
    let mut design = design(&mut options, &deck, &mut file_warnings)?;

    let (paper, setup) = sheet(&mut options, home)?;
    let card = Geometry::new(&deck, &design).size;
    let per_sheet = *options.sheets.per_sheet.get_or_insert_with(|| usual_per_sheet(&deck, paper.size));
    at_least_one(per_sheet, "per_sheet")?;
    let imposition = Imposition::scaled_to_fit(setup, card, per_sheet, deck.strip_length())?;

    let start = at_least_one(*options.faces.start.get_or_insert(1), "start")?;
    let schedule = Schedule::new(count, colors.len() as u64, cards_per_game, per_sheet, start);
    check_capacity(&deck, options.faces.deck.as_deref(), start, schedule.cards())?;
    let arrangement = arrangement(&options, &schedule, &imposition)?;
    if schedule.blackouts > 0 {
        colors.push(CardColor::blackout());
    }
    design.last_face = schedule.last_face().0;
    design.last_audit =
        (arrangement.order == Order::Books).then_some((schedule.players, arrangement.book_length));

    if let (Deck::Entries(entries), [_, ..]) = (&mut deck, &list_source.pictures[..]) {
        let side = card::picture_side(card.width / entries.columns() as f32 * imposition.scale);
        let grey = design.style == card::Style::Mono;
        entries.set_pictures(cell_images(&mut list_source.pictures, side, grey, &mut file_warnings));
    }
    let mut typesetter = typesetter(&mut options)?.for_texts(design.texts(&deck));
    let art = draw_to_fit(&mut typesetter, &mut file_warnings, |typesetter| {
        CardArt::new(&deck, &design, &colors, options.faces.stars == Some(true), &imposition, typesetter)
    })?;
    list_source.notes.extend(art.note.clone());
    let call_pages = match options.sheets.call_sheet {
        Some(true) => card::call_sheet(&deck, &design, &setup, &typesetter)?,
        _ => Vec::new(),
    };
    file_warnings.extend(typesetter.licence_warnings());
    let listed = |fonts: Vec<FontFile>| Some(fonts).filter(|fonts| !fonts.is_empty());
    (options.look.font_files, options.look.system_fonts) =
        (listed(typesetter.user_fonts()), listed(typesetter.system_fonts_used()));
    options.list.encoding = None;
    Ok(Job {
        options,
        deck,
        colors,
        schedule,
        arrangement,
        paper,
        card_size: card,
        crop_marks: imposition.crop_marks().map(|marks| marks.into_model()).transpose()?,
        imposition,
        art,
        call_pages,
        list_source,
        unstated,
        remarks: file_warnings,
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

/// Records the hash of the file that `option` names, which must match one already recorded.
fn pin(recorded: &mut Option<String>, hash: String, path: &Path, option: &'static str) -> Result<()> {
    if *recorded.get_or_insert_with(|| hash.clone()) != hash {
        return Err(Error::new(format!("{} has changed since the job was recorded", path.display()))
            .of_kind(ErrorKind::Changed)
            .with_hint(message!(
                "put the earlier file back, or name the new one with {option}",
                option = Mention::Option(option)
            )));
    }
    Ok(())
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

fn design(options: &mut Options, deck: &Deck, warnings: &mut Vec<Error>) -> Result<Design> {
    let text = |text: &Option<String>, name: &str| match text {
        Some(text) if text.chars().count() > MAX_TEXT_CHARACTERS => {
            Err(Error::too_large(format!("the {name} is over the limit of {MAX_TEXT_CHARACTERS} characters"))
                .with_hint("shorten it"))
        }
        _ => Ok(text.as_deref().map(str::trim).map(str::to_owned)),
    };
    let usual_heading = if deck.columns() == 5 { "BINGO" } else { "" };
    Ok(Design {
        style: Parsed::optional(&options.look.style)?.unwrap_or_default(),
        title: text(&options.look.title, "title")?.filter(|title| !title.is_empty()),
        event: text(&options.look.event, "event line")?.filter(|event| !event.is_empty()),
        heading: match (text(&options.look.heading, "heading")?, &options.list.column_headings) {
            (None, Some(headings)) => headings.clone(),
            (typed, _) => card::split_heading(typed.as_deref().unwrap_or(usual_heading), deck.columns())?,
        },
        captions: options.list.captions == Some(true),
        heading_style: Parsed::optional(&options.look.heading_style)?.unwrap_or_default(),
        free: text(&entries::free_cell(options).1, "free cell's text")?.unwrap_or_else(|| "FREE".into()),
        logo: options
            .look
            .logo
            .as_deref()
            .map(|path| logo(&*options.reading.files, path, &mut options.look.logo_hash, warnings))
            .transpose()?,
        series: options.look.series,
        seed: options.faces.seed.unwrap_or(0),
        ..Design::default()
    })
}

fn logo(
    files: &dyn Files,
    path: &Path,
    hash: &mut Option<String>,
    warnings: &mut Vec<Error>,
) -> Result<Image> {
    let bytes = files.read(path, MAX_IMAGE_BYTES, "an image")?;
    pin(hash, format!("{:x}", Sha256::digest(&bytes)), path, "logo")?;
    let logo = Picture::from_bytes(bytes, path, 64_000_000)?.as_logo();
    warnings.extend(logo.warning().cloned());
    // It is on every card, so damage is reported at once.
    logo.bitmap()?;
    Ok(Image::new(logo))
}

fn sheet(options: &mut Options, home: bool) -> Result<(Paper, SheetSetup)> {
    let sheets = &mut options.sheets;
    let paper = sheets.paper.paper_or(if home { "letter" } else { "legal" })?;
    sheets.paper.paper = Some(paper.name.as_str().into());
    let setup = sheets.cutting.setup(paper.size, |error, option| error.within(option))?;
    Ok((paper, setup))
}

/// As many as fit at nearly full size. Only the paper and the game decide it, because the colour
/// of each face follows from it.
fn usual_per_sheet(deck: &Deck, paper: Size) -> u64 {
    let (card, strip) = (Geometry::new(deck, &Design::default()).size, deck.strip_length());
    let shrink = if strip > 1 { 0.72 } else { 0.87 };
    let (columns, rows) =
        SheetSetup::plain(paper).capacity(Size::new(card.width * shrink, card.height * shrink));
    let rows = if strip > 1 { (rows / strip).max(1) * strip } else { rows.max(1) };
    (columns.max(1) * rows).min(600)
}

fn arrangement(options: &Options, schedule: &Schedule, imposition: &Imposition) -> Result<Arrangement> {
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
    let arrangement = Arrangement::new(order, schedule, imposition.rows);
    at_most(arrangement.sheets, MAX_SHEETS, "the number of sheets")?;
    Ok(arrangement)
}

fn typesetter(options: &mut Options) -> Result<Typesetter> {
    let files = &*options.reading.files;
    let named = options.look.font.take().into_iter().flatten().map(|path| FontFile::new(files, path));
    let user: Vec<FontFile> = named.chain(options.look.font_files.take().into_iter().flatten()).collect();
    Typesetter::with_fonts(files, &user, options.look.system_fonts.as_deref().unwrap_or_default())
}

/// Bold is wider, and a job that was recorded when its fonts had no bold must still print.
fn draw_to_fit(
    typesetter: &mut Typesetter,
    warnings: &mut Vec<Error>,
    draw: impl Fn(&Typesetter) -> Result<CardArt>,
) -> Result<CardArt> {
    let error = match draw(typesetter) {
        Err(error) if typesetter.fonts().next().is_some() => error,
        outcome => return outcome,
    };
    typesetter.ignore_weights();
    let art = draw(typesetter).map_err(|_| error.clone())?;
    let message = message!(
        "all text is in the first {font}'s default weight, as otherwise {cause}",
        font,
        cause = error.statement()
    );
    warnings.push(
        Error::new(message).with_hint(error.advice().cloned().unwrap_or_else(|| "shorten the text".into())),
    );
    Ok(art)
}
