//! What a merge is asked to do. The groups have plain comments, as clap would show a doc comment as the
//! command's own.

use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};

use crate::base::error::Result;
use crate::base::message::Mention;
use crate::base::parsed::Parsed;
use crate::paper::{CuttingOptions, DuplexOptions, Order, PaperOptions, PressOptions, parse_length};
use crate::raster::Dpi;

#[derive(Debug, Clone, Args)]
pub(crate) struct Options {
    /// The design, with fields such as {{name}}
    #[arg(value_name = "TEMPLATE.svg")]
    pub(crate) template: PathBuf,
    /// A row for each card: CSV, TSV, XLSX, ODS, JSON, or - for standard input
    #[arg(value_name = "DATA")]
    pub(crate) data: Option<PathBuf>,
    /// A PDF, a PNG, or a folder for a PNG of each card [default: the template's name, with .pdf]
    #[arg(short, long, value_name = "FILE|DIR")]
    pub(crate) output: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) rows: RowOptions,
    #[command(flatten)]
    pub(crate) design: DesignOptions,
    #[command(flatten)]
    pub(crate) sheets: PrintOptions,
    #[command(flatten)]
    pub(crate) images: ImageOptions,
}

// Which cards there are.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Rows")]
pub(crate) struct RowOptions {
    /// Fill {{number}} with each of these in turn, such as 1-5000 or 500-1
    #[arg(long, value_name = "A-B")]
    pub(crate) numbers: Option<String>,
    /// Pad numbers with zeros to this many digits [default: as many as the longest has]
    #[arg(long, value_name = "N", requires = "numbers", value_parser = value_parser!(u8).range(1..=19))]
    pub(crate) digits: Option<u8>,
    /// Cards in each seller's book, whose number fills {{book}} [default: 10]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000_000))]
    pub(crate) per_book: Option<u64>,
    /// Share the numbers between this many sellers, a book each
    #[arg(long, value_name = "N", requires = "numbers", conflicts_with = "per_book", value_parser = value_parser!(u64).range(1..))]
    pub(crate) sellers: Option<u64>,
    /// List the first and last number of each seller's book
    #[arg(long, value_name = "FILE.csv", requires = "numbers")]
    pub(crate) ranges: Option<PathBuf>,
    /// Only these rows, counted from 1 under the header, such as 3,10-12
    #[arg(long, value_name = "A-B")]
    pub(crate) rows: Option<String>,
    /// The column that says how many of each card, or one number for all [default: the column "copies"]
    #[arg(long, value_name = "COLUMN|N")]
    pub(crate) copies: Option<String>,
    /// The encoding of a table that is not UTF-8, such as windows-1252 [default: guessed]
    #[arg(long, value_name = "NAME")]
    pub(crate) encoding: Option<String>,
}

// What the cards show.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Design")]
pub(crate) struct DesignOptions {
    /// The back of each card: a template or a picture
    #[arg(long, value_name = "BACK.svg")]
    pub(crate) back: Option<PathBuf>,
    /// The column that names each row's template [default: the column "template"]
    #[arg(long, value_name = "COLUMN")]
    pub(crate) template_column: Option<String>,
    /// The column that names each row's back [default: the column "back", if it names files]
    #[arg(long, value_name = "COLUMN")]
    pub(crate) back_column: Option<String>,
    /// Make a word, colour or file name of the template a field; may be repeated
    #[arg(long, value_name = "LITERAL=COLUMN")]
    pub(crate) swap: Vec<String>,
    /// A font file to use, also in place of any that is missing; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(crate) font: Vec<PathBuf>,
    /// The pictures that :name: stands for in a cell [default: the folder "icons" beside the template]
    #[arg(long, value_name = "DIR")]
    pub(crate) icons: Option<PathBuf>,
    /// How much of each side of the template's page is bleed, such as 3mm
    #[arg(long, value_name = "LENGTH")]
    pub(crate) trim: Option<String>,
}

// How the cards go onto paper.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "Paper")]
pub(crate) struct PrintOptions {
    #[command(flatten)]
    pub(crate) paper: PaperOptions,
    /// Cards on a sheet, made smaller only if they must be [default: what fits at full size]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=1_000))]
    pub(crate) per_sheet: Option<u64>,
    #[command(flatten)]
    pub(crate) cutting: CuttingOptions,
    /// A sheet of Avery labels, such as 5160 or L7160
    #[arg(long, value_name = "NAME", conflicts_with_all = ["paper", "landscape", "per_sheet", "margin", "gap", "bleed", "crop_marks", "fold"])]
    pub(crate) labels: Option<String>,
    /// Leave the first sheet blank before this place, counted across from 1
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) start_at: Option<u64>,
    /// cycle (as the rows come), cut-stack, books, or games (a new sheet for each group) [default: cycle]
    #[arg(long)]
    pub(crate) order: Option<Parsed<Order>>,
    /// Start a new sheet when this column changes [default in games order: the template]
    #[arg(long, value_name = "COLUMN")]
    pub(crate) group: Option<String>,
    /// Put backs beside their fronts on one side of the paper, to fold and glue
    #[arg(long, conflicts_with_all = ["flip", "back_offset"])]
    pub(crate) fold: bool,
    #[command(flatten)]
    pub(crate) duplex: DuplexOptions,
    /// Only these sheets, such as 41-42
    #[arg(long, value_name = "A-B")]
    pub(crate) sheets: Option<String>,
    /// Write several PDFs, of at most N sheets each
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    pub(crate) split: Option<u64>,
    /// Give colours as press inks
    #[arg(long)]
    pub(crate) cmyk: bool,
    #[command(flatten)]
    pub(crate) press: PressOptions,
}

// The cards as PNG.
#[derive(Debug, Clone, Args)]
#[command(next_help_heading = "PNG")]
pub(crate) struct ImageOptions {
    /// Dots per inch, also of filters in a PDF [default: 300]
    #[arg(long, value_name = "N")]
    pub(crate) dpi: Option<u32>,
    /// The size of a card in pixels: a width, or such as 600x840
    #[arg(long, value_name = "W[xH]", conflicts_with_all = ["preset", "labels", "tabletop"])]
    pub(crate) pixels: Option<String>,
    /// The size and bleed that a maker of poker cards asks for
    #[arg(long, value_name = "MAKER", ignore_case = true, conflicts_with_all = ["dpi", "bleed", "paper", "labels", "crop_marks", "tabletop"])]
    pub(crate) preset: Option<Preset>,
    /// Leave clear what the template does not paint
    #[arg(long, conflicts_with = "tabletop")]
    pub(crate) transparent: bool,
    /// Name each file from a column, or from a text with fields [default: card-0001.png and so on]
    #[arg(long, value_name = "COLUMN", conflicts_with = "tabletop")]
    pub(crate) name: Option<String>,
    /// Write sheets and a saved object for Tabletop Simulator
    #[arg(long, conflicts_with_all = ["paper", "labels", "per_sheet", "bleed", "crop_marks", "fold", "order"])]
    pub(crate) tabletop: bool,
    /// Where those sheets will be on the web [default: their folder on this computer]
    #[arg(long, value_name = "BASE", requires = "tabletop")]
    pub(crate) url: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, ValueEnum)]
pub(crate) enum Preset {
    /// 825 x 1125 pixels
    #[value(aliases = ["the-game-crafter", "thegamecrafter", "tgc"])]
    GameCrafter,
    /// 822 x 1122 pixels
    #[value(aliases = ["make-playing-cards", "makeplayingcards"])]
    Mpc,
}

impl ImageOptions {
    pub(super) fn dpi(&self) -> Result<Dpi> {
        Dpi::new(self.dpi.unwrap_or(300))
    }
}

impl DesignOptions {
    /// In points.
    pub(super) fn trim(&self) -> Result<f32> {
        let trim = self.trim.as_deref().map_or(Ok(0.0), |text| parse_length(text).map(|length| length.0));
        trim.map_err(|error| error.after(Mention::Option("trim")))
    }
}
