//! What follows from a job's `games`: its counts and colours, and what each game is played for.

use super::games::{GameOptions, Games};
use super::options::Options;
use super::pins::pin_bytes;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::parsed::Parsed;
use crate::base::wording::{counted, grouped, name_of};
use crate::bingo::card::{Billing, CardColor, MOST_COLORS, Phrases, Stage, parse_colors, usual_colors};
use crate::bingo::deck::Deck;
use crate::bingo::pattern::{Board, Catalogue, Pattern, PatternFile, title_of};
use crate::files::encoding::Decoding;
use crate::paper::Order;

const MAX_STAGES: usize = 6;
const MAX_TEXT_CHARACTERS: usize = 200;

/// Writes into `options` what a programme implies, where nothing else is said. `deck` is the job's own.
pub(super) fn imply(options: &mut Options, deck: &Deck) -> Result<()> {
    let event = &mut options.event;
    let Some(games) = &event.games else { return Ok(()) };
    let count = games.count();
    if !(1..=MOST_COLORS as u64).contains(&count) {
        return Err(Error::new(format!("a programme cannot have {}", counted(count, "game"))).with_hint(
            message!("give 1 to {MOST_COLORS} {games}, in several {sessions} if need be", games, sessions),
        ));
    }
    event.colors = Some(colors(games, event.colors.as_deref())?);
    let sessions = *event.sessions.get_or_insert(1);
    let usual = if deck.entries().is_some() { 1 } else { deck.strip_length().max(3) };
    let each = count.saturating_mul(sessions).saturating_mul(*event.cards_per_game.get_or_insert(usual));
    if let Some(cards) = event.cards.filter(|_| event.players.is_none() && each > 0) {
        if !cards.is_multiple_of(each) {
            let message = format!("{} do not make whole books of {}", counted(cards, "card"), grouped(each));
            return Err(Error::new(message).with_hint(message!(
                "give {players} in place of {cards}",
                players,
                cards
            )));
        }
        event.players = Some(cards / each);
    }
    options.sheets.order.get_or_insert_with(|| name_of(&Order::Books, Order::NAMES).into());
    Ok(())
}

/// Each game's own colour, or else the one `given` for its place, or else the next that no game has.
fn colors(games: &Games, given: Option<&[String]>) -> Result<Vec<String>> {
    let count = games.count() as usize;
    let mut colors: Vec<Option<String>> = vec![None; count];
    if let Some(given) = given.map(parse_colors).transpose()? {
        if given.len() != count {
            let [colors, games] =
                [(given.len(), "colour"), (count, "game")].map(|(n, noun)| counted(n as u64, noun));
            return Err(Error::new(format!("the job names {colors} for {games}"))
                .with_hint(message!("give one for each game, or leave out {colors}", colors)));
        }
        colors = given.into_iter().map(|color| Some(color.name)).collect();
    }
    for (place, game) in games.listed().iter().enumerate() {
        let Some(own) = &game.color else { continue };
        let mut own = parse_colors(std::slice::from_ref(own)).map_err(in_game(place))?;
        if own.len() > 1 {
            return Err(in_game(place)(Error::new("it has several colours").with_hint("give it one")));
        }
        colors[place] = own.pop().map(|color| color.name);
    }
    let taken = colors.clone();
    let mut spare = usual_colors().filter(|name| !taken.iter().flatten().any(|taken| taken == name));
    Ok(colors.into_iter().filter_map(|color| color.or_else(|| spare.next())).collect())
}

pub(super) fn in_game(place: usize) -> impl Fn(Error) -> Error {
    move |error| error.within(format_args!("game {}", place + 1))
}

/// The patterns of the job's pattern file, which it pins.
pub(super) fn own_patterns(options: &mut Options, deck: &Deck) -> Result<Vec<Pattern>> {
    let Some(path) = &options.event.pattern_file else { return Ok(Vec::new()) };
    let decoding = Decoding::new(options.list.encoding.as_deref(), options.reading.region.clone())?;
    let file = PatternFile::read(&*options.reading.files, path)?;
    let (patterns, doubt) = file.patterns(&decoding, Board::of(deck))?;
    options.reading.doubts.extend(doubt);
    pin_bytes(&mut options.event.pattern_file_hash, &file.bytes, path, "pattern_file").map_err(|error| {
        error.with_hint("put the earlier file back, or delete pattern-file-hash from the job file")
    })?;
    Ok(patterns)
}

/// Gives each colour of a programme its game.
pub(super) fn bill(options: &Options, deck: &Deck, own: &[Pattern], colors: &mut [CardColor]) -> Result<()> {
    let Some(games) = &options.event.games else { return Ok(()) };
    let phrases =
        Parsed::optional(&options.look.lang)?.and_then(|language| language.phrases()).unwrap_or_default();
    let mut catalogue = Catalogue::new(Board::of(deck), options.faces.stars == Some(true));
    catalogue.add(own.to_vec());
    for (place, color) in colors.iter_mut().enumerate() {
        let mut billing = Billing {
            number: format!("{} {}", phrases.game, place + 1),
            name: None,
            stages: Vec::new(),
            sponsor: None,
        };
        if let Some(game) = games.listed().get(place) {
            let describe = |billing: &mut Billing| {
                billing.name = text(game.name.as_deref())?;
                billing.sponsor = text(game.sponsor.as_deref())?;
                billing.stages = stages(game, &catalogue, phrases)?;
                Ok(())
            };
            describe(&mut billing).map_err(in_game(place))?;
        }
        color.billing = Some(billing);
    }
    Ok(())
}

fn text(typed: Option<&str>) -> Result<Option<String>> {
    if typed.is_some_and(|text| text.chars().count() > MAX_TEXT_CHARACTERS) {
        let message =
            format!("its name, a prize or its sponsor is over the limit of {MAX_TEXT_CHARACTERS} characters");
        return Err(Error::too_large(message).with_hint("shorten it"));
    }
    Ok(typed
        .map(|text| text.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|text| !text.is_empty()))
}

fn stages(game: &GameOptions, catalogue: &Catalogue, phrases: &Phrases) -> Result<Vec<Stage>> {
    let prizes = game.prizes.as_deref().unwrap_or_default();
    let typed = game.patterns.iter().flatten().flat_map(|names| names.split(','));
    let mut names: Vec<&str> = typed.map(str::trim).filter(|name| !name.is_empty()).collect();
    if names.is_empty() {
        names = match prizes.len() {
            0 | 1 => vec!["line"],
            2 => vec!["line", "full house"],
            _ => vec!["line", "two lines", "full house"],
        };
    }
    if names.len() > MAX_STAGES {
        let message = format!("its {} stages are over the limit of {MAX_STAGES}", names.len());
        return Err(Error::too_large(message).with_hint("give it fewer patterns"));
    }
    if !prizes.is_empty() && prizes.len() != names.len() {
        let [prizes, patterns] =
            [(prizes.len(), "prize"), (names.len(), "pattern")].map(|(n, noun)| counted(n as u64, noun));
        return Err(Error::new(format!("it has {prizes} for {patterns}"))
            .with_hint("give a prize for each pattern, in the same order, with \"\" for none"));
    }
    let stage = |(place, typed): (usize, &str)| {
        let pattern = catalogue.find(typed)?;
        // A hall's own word for a pattern is the one that its players know.
        let title = phrases.pattern(&pattern.name).map_or_else(|| title_of(typed), String::from);
        Ok(Stage {
            pattern: pattern.name.clone(),
            title,
            prize: text(prizes.get(place).map(String::as_str))?,
        })
    };
    names.into_iter().enumerate().map(stage).collect()
}
