//! From options to a job: defaults, limits and the files that the options name.

use super::Job;
use super::batch::Batch;
use super::counts::{MAX_CARDS, at_least_one, at_most, count, with_late_players};
use super::decks::{self, JobDeck, check_capacity};
use super::file::RECORD_VERSION;
use super::layout::{Layout, Layouts, usual_per_sheet};
use super::look::Look;
use super::options::{JobOptions, Options, Unstated};
use super::order::Inserts;
use super::schedule::Schedule;
use super::{press, programme};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::parsed::Parsed;
use crate::bingo::card::{self, CLASSIC_COLORS, CardColor, InsertArt};
use crate::bingo::deck::FACE_ALGORITHM;
use crate::frame::{Frame, Inks};
use crate::paper::{Order, Paper, SheetSetup};

/// Keeps a PDF under the 8 million objects that viewers must accept.
const MAX_SHEETS: u64 = 2_000_000;

impl Job {
    /// Checks the options, opens the files that they name, and fits all text.
    pub fn new(options: JobOptions) -> Result<Self> {
        let job = Self::with_unread_pictures(options)?;
        job.check_pictures()?;
        Ok(job)
    }

    /// As [`Job::new`], for a task that may draw no picture: decoding photos takes seconds.
    pub(crate) fn with_unread_pictures(options: JobOptions) -> Result<Self> {
        let mut job = job(options.0)?;
        if job.inks.press.is_some() {
            job.remarks.extend(job.preflight()?);
        }
        Ok(job)
    }

    /// Fails if a picture is damaged, so that this is known before any output appears.
    pub(crate) fn check_pictures(&self) -> Result<()> {
        self.decks.iter().try_for_each(|deck| crate::bingo::list::check_pictures(&deck.source.pictures))
    }
}

/// Builds the job, and writes into `options` every default that decides its cards.
fn job(mut options: Options) -> Result<Job> {
    (options.version, options.face_algorithm) = (Some(RECORD_VERSION), Some(FACE_ALGORITHM));
    let home = options.is_for_home();
    let has_own_color = home && options.event.colors.is_none();
    let has_list = options.has_list();
    let mut decks = decks::open(&mut options)?;
    programme::imply(&mut options, &decks[0].deck)?;
    let unstated = Unstated::of(&options.event);
    let mut colors = colors(&mut options, home, &decks)?;
    let (count, cards_per_game) = count(&mut options.event, has_list, colors.len() as u64)?;
    let patterns = programme::own_patterns(&mut options, &decks[0].deck)?;
    programme::bill(&options, &decks[0].deck, &patterns, &mut colors)?;
    let mut look = Look::new(&mut options, &decks, &colors)?;
    if let Some(theme) = look.theme.as_ref().filter(|_| has_own_color) {
        colors = card::parse_colors(options.event.colors.insert(vec![theme.color().to_string()]))?;
    }

    let inks = Inks { cmyk: options.look.cmyk == Some(true), press: press::open(&mut options)? };
    let is_programme = options.event.games.is_some();
    let (mut paper, setup) = sheet(&mut options, home || is_programme)?;
    let usual = || usual_per_sheet(&decks[0].deck, paper.size, &look);
    let per_sheet = at_least_one(options.sheets.per_sheet.unwrap_or_else(usual), "per_sheet")?;
    let start = at_least_one(*options.faces.start.get_or_insert(1), "start")?;
    let first = Batch::new(count, colors.len() as u64, cards_per_game, per_sheet.min(MAX_CARDS), start);
    let check = |cards: u64| {
        let file = |deck: &JobDeck| options.faces.deck.as_deref().filter(|_| deck.game.is_none());
        decks.iter().try_for_each(|deck| check_capacity(&deck.deck, file(deck), start, cards))
    };
    check(first.cards())?;
    let mut schedule = with_late_players(first, &options.event, decks[0].deck.strip_length())?;
    check(schedule.last_face().0 - start + 1)?;
    if schedule.blackouts() > 0 {
        colors.push(CardColor::blackout());
    }
    look.design.has_several_colors = colors.len() > 1;
    let mut layouts = Layouts {
        decks: &mut decks,
        look: &mut look,
        colors: &colors,
        stars: options.faces.stars == Some(true),
        setup,
        may_turn: options.sheets.paper.landscape.is_none(),
        order: order(&options, &schedule)?,
        inserts: Inserts::of(&options.book),
    };
    let may_change = options.sheets.per_sheet.is_none();
    if is_programme && may_change {
        schedule = layouts.filling_the_sheets(schedule);
    }
    let Layout { schedule, arrangement, imposition, card_size, arts, may_break, mut warnings } =
        layouts.best(&schedule, may_change, options.sheets.strict == Some(true))?;
    at_most(arrangement.sheets, MAX_SHEETS, "the number of sheets")?;
    paper.size = imposition.setup.paper;
    for (deck, art) in decks.iter_mut().zip(&arts) {
        deck.source.notes.extend(art.notes.clone());
    }
    let page = arrangement.lane_area(&imposition, 0).size();
    let inserts = InsertArt::new(page, &look.design, &colors, &look.supplies.assets.typesetter)?;
    if inserts.lacks_programme {
        let warning = Error::new("the cover is too small to list the games");
        warnings.push(warning.with_hint(message!("{programme_page} lists them on a page", programme_page)));
    }
    let extra_pages = extra_pages(&options, &decks, &colors, &look, &imposition.setup)?;
    warnings.splice(..0, look.supplies.assets.warnings());

    look.record_fonts(&mut options.look);
    options.look.hyphenation = (may_break && options.look.lang.is_none()).then_some(look.hyphenation);
    options.sheets.per_sheet = Some(schedule.per_sheet);
    options.list.encoding = None;
    Ok(Job {
        options,
        decks,
        colors,
        patterns,
        schedule,
        arrangement,
        paper,
        card_size,
        crop_marks: imposition.crop_marks().map(|marks| marks.into_model()).transpose()?,
        inks,
        imposition,
        arts,
        inserts,
        extra_pages,
        free_text: look.design.free,
        unstated,
        remarks: warnings,
    })
}

/// The colours of a session's games, each with its deck.
fn colors(options: &mut Options, home: bool, decks: &[JobDeck]) -> Result<Vec<CardColor>> {
    let usual = if home { &["blue"][..] } else { &CLASSIC_COLORS };
    let names = options.event.colors.get_or_insert_with(|| usual.iter().map(|&name| name.into()).collect());
    let mut colors = card::parse_colors(names)?;
    *names = colors.iter().map(|color| color.name.clone()).collect();
    for (place, deck) in decks.iter().enumerate() {
        if let Some(game) = deck.game {
            colors[game].deck = place;
        }
    }
    Ok(colors)
}

/// The programme, and the call sheet of each deck.
fn extra_pages(
    options: &Options,
    decks: &[JobDeck],
    colors: &[CardColor],
    look: &Look,
    setup: &SheetSetup,
) -> Result<Vec<Frame>> {
    let design = &look.design;
    let typesetter = &look.supplies.assets.typesetter;
    let mut pages = Vec::new();
    if options.book.programme_page == Some(true) {
        if options.event.games.is_none() {
            return Err(Error::new(message!(
                "{programme_page} lists the games, and the job has none",
                programme_page
            ))
            .with_hint(message!("give {games} N, or list them in a job file", games)));
        }
        pages = card::programme_pages(colors, design, setup, typesetter)?;
    }
    for JobDeck { deck, game, .. } in decks.iter().filter(|_| options.sheets.call_sheet == Some(true)) {
        let title = game.and_then(|game| colors[game].billing.as_ref()).map(card::Billing::title);
        pages.extend(card::call_sheet(deck, title.as_deref(), design, setup, typesetter)?);
    }
    Ok(pages)
}

/// The schedule of a job record, which needs none of the files that it names.
#[cfg(feature = "studio")]
pub(super) fn recorded_schedule(record: &Options) -> Option<Schedule> {
    let colors = card::parse_colors(record.event.colors.as_deref()?).ok()?.len() as u64;
    let (count, cards_per_game) = count(&mut record.event.clone(), false, colors).ok()?;
    let per_sheet = at_most(record.sheets.per_sheet?, MAX_CARDS, "per_sheet").ok()?;
    let start = at_most(record.faces.start?, u64::MAX / 2, "start").ok()?;
    let strip = Parsed::optional(&record.faces.game).ok()?.map_or(1, crate::bingo::deck::Game::strip_length);
    with_late_players(Batch::new(count, colors, cards_per_game, per_sheet, start), &record.event, strip).ok()
}

fn sheet(options: &mut Options, home: bool) -> Result<(Paper, SheetSetup)> {
    let sheets = &mut options.sheets;
    let paper = sheets.paper.paper_or(if home { "letter" } else { "legal" })?;
    sheets.paper.paper = Some(paper.name.as_str().into());
    let mut setup = sheets.cutting.setup(paper.size, |error, option| error.within(option))?;
    if sheets.press.pdfx.is_some() && setup.is_trimmed() {
        setup.border = press::BORDER;
    }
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
    if order != Order::Books && options.book.has_inserts() {
        return Err(Error::new("only books have a cover and adverts").with_hint(message!(
            "give {order} books, or {games} N",
            order,
            games
        )));
    }
    Ok(order)
}
