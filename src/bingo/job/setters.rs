//! The library's way to give each option.

use std::path::PathBuf;

use super::games::{GameOptions, Games};
use super::options::JobOptions;
use super::recorded::Recorded;
use crate::base::wording::name_of;
use crate::bingo::card::{FooterStyle, HeadingStyle, Style};
use crate::bingo::deck::Game;
use crate::files::{Files, SharedFiles};
use crate::paper::Order;

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $kind:ty => $($group:ident).+;)*) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $name(mut self, $name: $kind) -> Self {
                self.0.$($group).+.$name = Some($name.into());
                self
            }
        )*
    };
}

impl JobOptions {
    /// The classic run. The library draws no random numbers, so the seed is yours to choose.
    pub fn new(seed: u64) -> Self {
        Self::default().seed(seed)
    }

    setters! {
        /// The same seed gives the same faces.
        seed: u64 => faces;
        /// The number of players.
        players: u64 => event;
        /// The number of sessions.
        sessions: u64 => event;
        /// How many cards each player has in one game.
        cards_per_game: u64 => event;
        /// Whether each player has a single-card special between sessions.
        blackout: bool => event;
        /// Simply this many cards, in place of players and sessions.
        cards: u64 => event;
        /// The first face number.
        start: u64 => faces;
        /// Whether one number of each card has a star.
        stars: bool => faces;
        /// The column of the list that cards show: a name, a number, or `"all"`.
        column: &str => list;
        /// The column of the list that the caller reads, when cards show the answers.
        clues: &str => list;
        /// Whether each column of the card is filled from its own column of the list.
        per_column: bool => list;
        /// Whether each line of the list is one entry, commas and all.
        whole_lines: bool => list;
        /// Whether the list's first row names its columns. Without it, that is guessed.
        header: bool => list;
        /// The encoding of a list that is not UTF-8, such as `"windows-1252"`.
        encoding: &str => list;
        /// Whether each picture has its name under it.
        captions: bool => list;
        /// Whether a folder's SVG files are taken even where its other pictures are enough.
        with_svg: bool => list;
        /// A paper name such as `"a4"`, or a size such as `"200x300mm"`.
        paper: &str => sheets.paper;
        /// Whether the paper's long side runs across.
        landscape: bool => sheets.paper;
        /// The number of cards on a sheet.
        per_sheet: u64 => sheets;
        /// The blank edge of the sheet, such as `"0.25in"`.
        margin: &str => sheets.cutting;
        /// The space between cards, such as `"4mm"`.
        gap: &str => sheets.cutting;
        /// How far the colour runs past the cuts, such as `"3mm"`.
        bleed: &str => sheets.cutting;
        /// Whether the cuts are marked.
        crop_marks: bool => sheets.cutting;
        /// The day that a PDF/X file says it was made, such as `"2027-03-14"`.
        pdfx_date: &str => sheets.press;
        /// Whether the caller's checklist and slips follow the cards.
        call_sheet: bool => sheets;
        /// Whether a long entry is refused, where it would be cut short or take more paper.
        strict: bool => sheets;
        /// Whether each book has a cover.
        cover: bool => book;
        /// Whether a page that lists the games follows the cards.
        programme_page: bool => book;
        /// Whether colours are given as press inks.
        cmyk: bool => look;
        /// Text for the top of each card.
        title: &str => look;
        /// A line under the title, such as the place and date.
        event: &str => look;
        /// A letter for each column, or words with commas between.
        heading: &str => look;
        /// What the free cell says; with a list, also `"on"` or `"off"`.
        free: &str => look;
        /// The series number in the footer. Without it, cards show none.
        series: u64 => look;
        /// Whether each card has a line for the player's name.
        name_line: bool => look;
        /// Whether each cell has a line to sign.
        sign_lines: bool => look;
        /// A few lines of text under the grid.
        rules: &str => look;
        /// Whether the cells are left empty, for guests to fill in.
        blank: bool => look;
        /// The language of dauber's own words and of hyphenation, such as `"de"`.
        lang: &str => look;
        /// The family of the title's font, such as `"Lobster"`.
        title_font: &str => look;
        /// The family of the font in the cells.
        cell_font: &str => look;
        /// Whether emoji take the bundled colour font before installed ones. Without it, they do.
        color_emoji: bool => look;
    }

    /// Reads every input through `files`, in place of the disk.
    #[must_use]
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.0.reading.files = SharedFiles::new(files);
        self
    }

    /// A colour for each game of a session, by name or hex.
    #[must_use]
    pub fn colors(mut self, colors: &[&str]) -> Self {
        self.0.event.colors = Some(colors.iter().map(|&color| color.to_owned()).collect());
        self
    }

    /// An evening of this many games, printed as books. It replaces any that were added.
    #[must_use]
    pub fn games(mut self, count: u64) -> Self {
        self.0.event.games = Some(Games::Count(count));
        self
    }

    /// Adds a game to the programme, in place of any count of [`JobOptions::games`].
    #[must_use]
    pub fn add_game(mut self, game: GameOptions) -> Self {
        let mut games = self.0.listed_games().to_vec();
        games.push(game);
        self.0.event.games = Some(Games::Listed(games));
        self
    }

    /// A file of patterns that the games may name.
    #[must_use]
    pub fn pattern_file(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.event.pattern_file = Some(file.into());
        self.0.event.pattern_file_hash = None;
        self
    }

    /// Makes the PDF a PDF/X-4 for the press that this ICC profile describes. It needs a
    /// [date](JobOptions::pdfx_date).
    #[must_use]
    pub fn pdfx(mut self, profile: impl Into<PathBuf>) -> Self {
        self.0.sheets.press.pdfx = Some(profile.into());
        self.0.sheets.press.pdfx_hash = None;
        self
    }

    /// A picture for the cover of each book.
    #[must_use]
    pub fn cover_image(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.book.cover_image = Some(file.into());
        self.0.book.cover_image_hash = None;
        self
    }

    /// Adds a picture that takes a page of each book.
    #[must_use]
    pub fn advert(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.book.advert.get_or_insert_default().push(file.into());
        self
    }

    /// The kind of bingo.
    #[must_use]
    pub fn game(mut self, game: Game) -> Self {
        self.0.faces.game = Some(game.to_string().into());
        self
    }

    /// Takes the faces from a card file, in place of any that a record names.
    #[must_use]
    pub fn deck(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.faces.deck = Some(file.into());
        self.0.faces.deck_hash = None;
        self
    }

    /// Cards from a list: text, CSV, XLSX, ODS, JSON, Markdown or M3U. It replaces any other list.
    #[must_use]
    pub fn words(mut self, file: impl Into<PathBuf>) -> Self {
        self.forget_list();
        self.0.list.words = Some(file.into());
        self
    }

    /// Cards from a folder of pictures. It replaces any other list.
    #[must_use]
    pub fn images(mut self, folder: impl Into<PathBuf>) -> Self {
        self.forget_list();
        self.0.list.images = Some(folder.into());
        self
    }

    /// Cards that mix the words of a list with a folder of pictures. They replace any other list.
    #[must_use]
    pub fn words_and_images(self, file: impl Into<PathBuf>, folder: impl Into<PathBuf>) -> Self {
        let mut options = self.words(file);
        options.0.list.images = Some(folder.into());
        options
    }

    /// Cards from these texts, which must all differ. They replace any other list.
    #[must_use]
    pub fn entries(mut self, texts: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.forget_list();
        self.0.list.entries = Some(texts.into_iter().map(|text| Recorded::Text(text.into())).collect());
        self
    }

    /// The cells of a card of words or pictures, from 3 to 7 each way.
    #[must_use]
    pub fn grid(mut self, columns: usize, rows: usize) -> Self {
        self.0.list.grid = Some(format!("{columns}x{rows}").into());
        self
    }

    /// The order in which cards are printed.
    #[must_use]
    pub fn order(mut self, order: Order) -> Self {
        self.0.sheets.order = Some(name_of(&order, Order::NAMES).into());
        self
    }

    /// The look of the cards.
    #[must_use]
    pub fn style(mut self, style: Style) -> Self {
        self.0.look.style = Some(name_of(&style, Style::NAMES).into());
        self
    }

    /// How the letters over the columns are drawn.
    #[must_use]
    pub fn heading_style(mut self, style: HeadingStyle) -> Self {
        self.0.look.heading_style = Some(name_of(&style, HeadingStyle::NAMES).into());
        self
    }

    /// A picture for the top of each card, in place of any that a record names.
    #[must_use]
    pub fn logo(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.look.logo = Some(file.into());
        self.0.look.logo_hash = None;
        self
    }

    /// Adds a font to use before the built-in ones, in place of those that a record names.
    #[must_use]
    pub fn font(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.look.font.get_or_insert_default().push(file.into());
        self.0.look.font_files = None;
        self
    }

    /// A design: the name of a bundled one, such as `"birthday"`, or an SVG file.
    #[must_use]
    pub fn theme(mut self, theme: impl Into<PathBuf>) -> Self {
        self.0.look.theme = Some(theme.into());
        self.0.look.theme_hash = None;
        self
    }

    /// A picture behind each card.
    #[must_use]
    pub fn background(mut self, background: impl Into<PathBuf>) -> Self {
        self.0.look.background = Some(background.into());
        self.0.look.background_hash = None;
        self
    }

    /// A picture for the free cell.
    #[must_use]
    pub fn free_image(mut self, free_image: impl Into<PathBuf>) -> Self {
        self.0.look.free_image = Some(free_image.into());
        self.0.look.free_image_hash = None;
        self
    }

    /// How much each card says of itself. Without it, that is all, or only the number in a theme.
    #[must_use]
    pub fn footer(mut self, footer: FooterStyle) -> Self {
        self.0.look.footer = Some(name_of(&footer, FooterStyle::NAMES).into());
        self
    }

    /// Adds a font for letters that the others lack, in place of those that a record names.
    #[must_use]
    pub fn fallback_font(mut self, file: impl Into<PathBuf>) -> Self {
        self.0.look.fallback_font.get_or_insert_default().push(file.into());
        self.0.look.fallback_files = None;
        self
    }

    fn forget_list(&mut self) {
        let list = &mut self.0.list;
        list.words = None;
        list.images = None;
        list.entries = None;
        list.column_headings = None;
    }
}
