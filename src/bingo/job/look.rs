//! From the options for a card's look to its design, fonts, pictures and theme.

use std::path::{Path, PathBuf};

use super::decks::JobDeck;
use super::entries;
use super::option_groups::{BookOptions, LookOptions};
use super::options::{Options, is_bundled_name};
use super::pins::read_pinned;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::parsed::Parsed;
use crate::base::wording::quoted;
use crate::bingo::card::{
    self, Billing, BillingRoom, CardColor, Design, FooterStyle, LANGUAGES, Language, Shipped, Theme,
};
use crate::bingo::deck::entry::Entry;
use crate::bingo::deck::{Deck, Game};
use crate::files::Files;
use crate::frame::{Illustration, Image, ImageSource};
use crate::picture::{Finish, Picture};
use crate::svg::{Assets, Source, open_drawing};
use crate::template::Supplies;
use crate::text::{FontFile, Hyphenation, Typesetter, Variant};

const MAX_TEXT_CHARACTERS: usize = 500;
const MAX_ADVERTS: usize = 40;
/// The theme of a job that has a background and names none.
const PLAINEST_THEME: &str = "minimal";

/// All that cards are drawn with.
pub(super) struct Look {
    pub(super) design: Design,
    pub(super) theme: Option<Theme>,
    pub(super) supplies: Supplies,
    /// The language whose rules hyphenate the entries.
    pub(super) hyphenation: String,
}

impl Look {
    pub(super) fn new(options: &mut Options, decks: &[JobDeck], colors: &[CardColor]) -> Result<Self> {
        let deck = &decks[0].deck;
        let language = Parsed::optional(&options.look.lang)?;
        let mut design = design(options, deck, language.as_ref())?;
        let files = options.reading.files.handle().clone();
        let games = || colors.iter().filter_map(|color| color.billing.as_ref());
        design.billing_room = BillingRoom::of(games(), design.phrases);
        let entries = || decks.iter().filter_map(|deck| deck.deck.entries()).flat_map(|deck| deck.entries());
        let texts =
            design.texts().chain(entries().flat_map(Entry::texts)).chain(games().flat_map(Billing::texts));
        let typesetter = typesetter(&*files, &mut options.look)?.for_texts(texts);
        let assets = Assets::with_typesetter(files, typesetter);
        if let Some(Language(code)) = language.as_ref().filter(|language| language.phrases().is_none()) {
            let known = LANGUAGES.iter().map(|phrases| phrases.code).collect::<Vec<_>>().join(", ");
            let warning =
                Error::new(format!("dauber has no words in {}, so its own stay English", quoted(code)));
            assets.warn(warning.with_hint(message!(
                "it has {known}; give your own with {free} and {title}",
                free,
                title
            )));
        }
        let hyphenation = hyphenation(options, entries(), language);
        design.hyphenation = Hyphenation::of(&hyphenation).unwrap_or_default();
        add_fonts(&mut design, &options.look, &assets.typesetter)?;
        add_pictures(&mut design, &mut options.look, deck, &assets)?;
        add_inserts(&mut design, &mut options.book, &assets)?;
        let supplies = Supplies::new(assets, card::theme_columns(), Vec::new(), Vec::new());
        let source = theme_source(&*supplies.assets.files, &mut options.look, deck)?;
        let theme = source.map(|source| Theme::new(&source, &mut design, &supplies)).transpose()?;
        Ok(Self { design, theme, supplies, hyphenation })
    }

    /// Writes into `options` the fonts that the cards have needed.
    pub(super) fn record_fonts(&self, options: &mut LookOptions) {
        let typesetter = &self.supplies.assets.typesetter;
        let listed = |fonts: Vec<FontFile>| Some(fonts).filter(|fonts| !fonts.is_empty());
        options.font_files = listed(typesetter.user_fonts());
        options.fallback_files = listed(typesetter.spare_fonts());
        options.system_fonts = listed(typesetter.system_fonts_used());
        if typesetter.has_set_emoji() {
            options.color_emoji.get_or_insert(typesetter.prefers_color());
        }
    }
}

fn design(options: &Options, deck: &Deck, language: Option<&Language>) -> Result<Design> {
    let text = |text: &Option<String>, name: &str| match text {
        Some(text) if text.chars().count() > MAX_TEXT_CHARACTERS => {
            Err(Error::too_large(format!("the {name} is over the limit of {MAX_TEXT_CHARACTERS} characters"))
                .with_hint("shorten it"))
        }
        _ => Ok(text.as_deref().map(str::trim).map(str::to_owned)),
    };
    let look = &options.look;
    let usual_heading = if deck.columns() == 5 { "BINGO" } else { "" };
    let phrases = language.and_then(Language::phrases).unwrap_or_default();
    let blank = look.blank == Some(true);
    let usual_footer = match look.theme.is_some() || look.background.is_some() {
        _ if blank => FooterStyle::None,
        true => FooterStyle::Number,
        false => FooterStyle::Full,
    };
    Ok(Design {
        style: Parsed::optional(&look.style)?.unwrap_or_default(),
        title: text(&look.title, "title")?.filter(|title| !title.is_empty()),
        event: text(&look.event, "event line")?.filter(|event| !event.is_empty()),
        heading: match (text(&look.heading, "heading")?, &options.list.column_headings) {
            (None, Some(headings)) => headings.clone(),
            (typed, _) => card::split_heading(typed.as_deref().unwrap_or(usual_heading), deck.columns())?,
        },
        captions: options.list.captions == Some(true),
        heading_style: Parsed::optional(&look.heading_style)?.unwrap_or_default(),
        free: text(&entries::free_cell(options).1, "free cell's text")?
            .unwrap_or_else(|| phrases.free.into()),
        footer: Parsed::optional(&look.footer)?.unwrap_or(usual_footer),
        name_line: look.name_line == Some(true),
        sign_lines: look.sign_lines == Some(true),
        // A shell has no easy way to type a line end.
        rules: text(&look.rules, "text of the rules")?
            .filter(|rules| !rules.is_empty())
            .map(|rules| rules.replace("\\n", "\n")),
        blank,
        phrases,
        series: look.series,
        seed: options.faces.seed.unwrap_or(0),
        ..Design::default()
    })
}

/// The language that was asked for, or recorded, or is the user's. English rules would break German
/// words badly, and those are the likeliest to need breaking.
fn hyphenation<'a>(
    options: &Options,
    entries: impl Iterator<Item = &'a Entry>,
    language: Option<Language>,
) -> String {
    let looks_german = || {
        let entries: Vec<&Entry> = entries.collect();
        entries.iter().filter(|entry| entry.text.contains(['ß', 'ä', 'ö', 'ü'])).count() * 10 > entries.len()
    };
    let given = language.map(|Language(code)| code).or(options.look.hyphenation.clone());
    let own = options.reading.language.clone().filter(|code| code != "en" && Hyphenation::of(code).is_some());
    given.or(own).unwrap_or_else(|| if looks_german() { "de" } else { "en" }.into())
}

fn typesetter(files: &dyn Files, options: &mut LookOptions) -> Result<Typesetter> {
    let is_bundled = |path: &PathBuf| is_bundled_name(path) && !files.exists(path);
    let (names, paths): (Vec<PathBuf>, Vec<PathBuf>) =
        options.font.take().into_iter().flatten().partition(is_bundled);
    if let Some(name) = names.first().map(|name| name.to_string_lossy()) {
        options.title_font.get_or_insert_with(|| name.to_string());
        options.cell_font.get_or_insert_with(|| name.to_string());
    }
    let with_pinned = |paths: Vec<PathBuf>, pinned: Option<Vec<FontFile>>| -> Vec<FontFile> {
        paths.into_iter().map(|path| FontFile::new(files, path)).chain(pinned.into_iter().flatten()).collect()
    };
    let user = with_pinned(paths, options.font_files.take());
    let mut spare =
        with_pinned(options.fallback_font.take().unwrap_or_default(), options.fallback_files.take());
    // A file in place of a name joins the fallbacks, and is then known by its family.
    for name in [&mut options.title_font, &mut options.cell_font].into_iter().flatten() {
        if Path::new(name).extension().is_some() {
            let file = FontFile::new(files, &*name);
            *name = file.family(files)?;
            spare.push(file);
        }
    }
    spare.dedup();
    let pinned = options.system_fonts.as_deref().unwrap_or_default();
    // A record that pins fonts and is silent on emoji was printed with theirs.
    let prefers_color = options.color_emoji.unwrap_or(pinned.is_empty());
    Ok(Typesetter::with_fonts(files, &user, pinned)?
        .with_spares(files, &spare)?
        .preferring_color(prefers_color))
}

fn add_fonts(design: &mut Design, options: &LookOptions, typesetter: &Typesetter) -> Result<()> {
    let font = |name: &str, weight: u16, option: &'static str| {
        typesetter
            .family(name, Variant::new(weight, false))
            .map_err(|error| error.after(Mention::Option(option)))
    };
    if let Some(name) = &options.title_font {
        design.title_font = Some(font(name, 700, "title_font")?);
    }
    if let Some(name) = &options.cell_font {
        design.cell_fonts = Some([font(name, 400, "cell_font")?, font(name, 700, "cell_font")?]);
    }
    Ok(())
}

/// Reads and pins the picture or drawing that `option` names.
fn open_picture(
    path: &Path,
    hash: &mut Option<String>,
    option: &'static str,
    prepared: fn(&Picture) -> Picture,
    assets: &Assets,
) -> Result<Illustration> {
    let bytes = read_pinned(&*assets.files, path, hash, option)?;
    if Source::is_svg(&bytes) {
        return open_drawing(&Source::new(&bytes, path, folder_of(path))?, assets);
    }
    let picture = prepared(&Picture::from_bytes(bytes, path, 64_000_000)?);
    if let Some(warning) = picture.warning() {
        assets.warn(warning.clone());
    }
    // It is on every card, so damage is reported at once.
    picture.bitmap()?;
    Ok(Illustration::Pixels(Image::new(picture)))
}

/// At 300 dpi when it fills A4.
fn page(picture: &Picture) -> Picture {
    picture.limited((3_400, 3_400), Finish::Compact)
}

fn add_inserts(design: &mut Design, options: &mut BookOptions, assets: &Assets) -> Result<()> {
    design.has_cover = options.has_cover();
    if let Some(path) = &options.cover_image {
        design.cover_picture =
            Some(open_picture(path, &mut options.cover_image_hash, "cover_image", page, assets)?);
    }
    let adverts = options.advert.as_deref().unwrap_or_default();
    if adverts.len() > MAX_ADVERTS {
        return Err(Error::too_large(format!(
            "{} adverts are over the limit of {MAX_ADVERTS}",
            adverts.len()
        ))
        .with_hint("put several on one picture"));
    }
    let mut recorded = options.advert_hashes.take().into_iter().flatten();
    for path in adverts {
        let mut hash = recorded.next();
        design.adverts.push(open_picture(path, &mut hash, "advert", page, assets)?);
        options.advert_hashes.get_or_insert_default().extend(hash);
    }
    Ok(())
}

fn add_pictures(design: &mut Design, options: &mut LookOptions, deck: &Deck, assets: &Assets) -> Result<()> {
    let open =
        |path: &Option<PathBuf>, hash: &mut Option<String>, option, prepared: fn(&Picture) -> Picture| {
            path.as_ref().map(|path| open_picture(path, hash, option, prepared, assets)).transpose()
        };
    design.logo = open(&options.logo, &mut options.logo_hash, "logo", Picture::as_logo)?;
    // This is 300 dpi in the largest cell of a card that fills A4.
    let cell = |picture: &Picture| picture.limited((800, 800), Finish::Compact);
    design.background = open(&options.background, &mut options.background_hash, "background", page)?;
    design.free_picture = open(&options.free_image, &mut options.free_image_hash, "free_image", cell)?;
    if design.free_picture.is_some() && deck.free_cell().is_none() {
        let hint = match deck.entries() {
            Some(_) => message!("give {free} on, or leave it out", free),
            None => "leave it out".into(),
        };
        return Err(Error::new(message!("these cards have no free cell for {free_image}", free_image))
            .with_hint(hint));
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

fn theme_source(files: &dyn Files, options: &mut LookOptions, deck: &Deck) -> Result<Option<Source>> {
    let is_ticket = deck.game() == Some(Game::Ball90);
    match &options.theme {
        Some(path) if Shipped::is_file(path) => {
            let bytes = read_pinned(files, path, &mut options.theme_hash, "theme")?;
            Source::new(&bytes, path, folder_of(path)).map(Some)
        }
        Some(name) => Shipped::named(&name.to_string_lossy())?.source(is_ticket).map(Some),
        None => {
            options.background.as_ref().map(|_| Shipped::named(PLAINEST_THEME)?.source(is_ticket)).transpose()
        }
    }
}
