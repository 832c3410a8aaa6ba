//! `dauber ransom`: text as a ransom note, in a PNG or a PDF.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use serde_json::json;

use super::console::Console;
use super::job_args::random_seed;
use super::locale::{home_paper, text_region};
use super::outcome::Outcome;
use super::standard_input::read_file_or_input;
use crate::base::error::{Error, Result};
use crate::base::parsed::Parsed;
use crate::base::wording::{counted, file_size, quoted};
use crate::draw::export::Format;
use crate::draw::{Document, Size};
use crate::files::DISK;
use crate::files::encoding::{Decoding, Text};
use crate::files::output::{Outputs, earlier_parts, is_stream, shown};
use crate::paper::{Paper, parse_length};
use crate::ransom::{Look, Note, Sheet, Style};
use crate::raster::Dpi;
use crate::text::{Align, FontFile, Typesetter};

const FILE_LIMIT: u64 = 1_000_000;
/// A picture grows with its text up to this height in points, or as far as 30,000 pixels reach.
const TALLEST_PICTURE: f32 = 7_200.0;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber ransom \"We have your dauber\" -o note.png
  dauber ransom \"Bingo night\" --style plain --size 60-80 --transparent -o title.png
  dauber ransom --file demands.txt --seed 7 -o demands.pdf")]
pub(super) struct Args {
    /// The text to set
    #[arg(required_unless_present = "file", conflicts_with = "file")]
    text: Option<String>,
    /// Read the text from a file, or - for standard input
    #[arg(long, value_name = "FILE")]
    file: Option<PathBuf>,
    /// The encoding of a file that is not UTF-8, such as windows-1252 [default: guessed]
    #[arg(long, value_name = "NAME")]
    encoding: Option<String>,
    /// Where to write: FILE.png, FILE.pdf, or - for a PNG on standard output
    #[arg(short, long, value_name = "FILE", default_value = "ransom.png")]
    output: PathBuf,
    #[command(flatten)]
    letters: Letters,
    #[command(flatten)]
    page: Page,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Letters")]
struct Letters {
    /// Letters on scraps of paper, or straight on the page
    #[arg(long, value_enum, ignore_case = true, default_value = "cutout")]
    style: StyleName,
    /// The range of sizes in points, or one size
    #[arg(long, value_name = "MIN-MAX", default_value = "25-35")]
    size: String,
    /// Underline one letter in three
    #[arg(long)]
    underline: bool,
    /// Strike out one letter in three
    #[arg(long)]
    strikeout: bool,
    /// Add a font to the mix; may be repeated
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,
    /// Repeat an earlier note [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Page")]
struct Page {
    /// The width to wrap within, margins included: 400 (points), 6in, 15cm
    #[arg(long, value_name = "LENGTH")]
    width: Option<String>,
    /// The paper [default: letter or a4 for a PDF; a PNG fits its text]
    #[arg(long, value_name = "NAME")]
    paper: Option<Parsed<Paper>>,
    /// Where lines start [default: left, or right for right-to-left text]
    #[arg(long, value_enum, ignore_case = true)]
    align: Option<AlignName>,
    /// Leave the background of a PNG clear
    #[arg(long)]
    transparent: bool,
    /// The resolution of a PNG
    #[arg(long, value_name = "N", default_value_t = Dpi::default().get())]
    dpi: u32,
}

#[derive(Clone, Copy, ValueEnum)]
enum StyleName {
    Plain,
    Cutout,
}

#[derive(Clone, Copy, ValueEnum)]
enum AlignName {
    Left,
    #[value(alias = "centre")]
    Center,
    Right,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let is_picture = Format::of(&args.output)? == Format::Png;
    let dpi = Dpi::new(args.page.dpi)?;
    let look = args.letters.look()?;
    let sheet = args.page.sheet(is_picture, *look.sizes.end())?;
    let align = args.page.align.map(|align| match align {
        AlignName::Left => Align::Left,
        AlignName::Center => Align::Center,
        AlignName::Right => Align::Right,
    });
    let seed = args.letters.seed.map_or_else(random_seed, Ok)?;
    let fonts: Vec<FontFile> = args.letters.font.iter().map(|path| FontFile::new(DISK, path)).collect();
    let text = match &args.file {
        Some(file) => read_text(file, &Decoding::new(args.encoding.as_deref(), text_region())?, console)?,
        None => args.text.clone().unwrap_or_default(),
    };
    let typesetter = Typesetter::with_fonts(DISK, &fonts, &[])?.for_texts(text.lines());
    let note = Note { look, sheet, align, seed };
    let document = note.set(&text, &typesetter).map_err(|error| match &args.file {
        Some(file) => error.within(file.display()),
        None => error,
    })?;
    if !is_picture {
        for warning in typesetter.licence_warnings().iter() {
            console.warn(warning);
        }
    }

    let count = document.page_count();
    let size = document.size();
    let bar = console.progress(count, "pages");
    let document = document.transparent(args.page.transparent).on_progress(|pages| bar.advance(pages));
    let (system_fonts, system_files): (Vec<String>, Vec<PathBuf>) =
        typesetter.system_fonts_used().into_iter().map(|font| (font.name, font.path)).unzip();
    let font_files = fonts.into_iter().map(|font| font.path).chain(system_files);
    let outputs = Outputs::sparing(font_files.chain(args.file));
    let (files, bytes) = if is_picture {
        add_pictures(&document, &outputs, &args.output, dpi)?
    } else {
        (vec![args.output.clone()], document.export().add_pdf(&outputs, &args.output)?)
    };
    outputs.commit()?;
    drop(document);
    drop(bar);
    if is_picture {
        earlier_parts(&args.output, ".png", &files, |_| false)
            .iter()
            .for_each(|warning| console.warn(warning));
    }

    let files: Vec<String> = files.iter().map(|file| shown(file).display().to_string()).collect();
    let named = match &files[..] {
        [first, .., last] => format!("{first} to {last}"),
        only => only.concat(),
    };
    let pages = counted(count, "page");
    let mut summary = format!("Wrote {named}: {pages}, {}. --seed {seed} repeats it.", file_size(bytes));
    if !system_fonts.is_empty() {
        summary += &format!("\nSystem fonts used: {}", system_fonts.join(", "));
    }
    let json = json!({
        "files": files, "pages": count, "bytes": bytes, "seed": seed,
        "width": size.width, "height": size.height, "system_fonts": system_fonts,
    });
    console.summary(summary, &json)?;
    Ok(Outcome::Done)
}

fn read_text(file: &Path, decoding: &Decoding, console: Console) -> Result<String> {
    let (bytes, name) = read_file_or_input(file, FILE_LIMIT, "ransom text")?;
    let Text { text, doubt } = decoding.decode(&bytes);
    if text.contains('\0') || text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Err(
            Error::new(format!("{} is not plain text", file.display())).with_hint("save it as a .txt file")
        );
    }
    if let Some(doubt) = doubt {
        console.warn(&doubt.within(name.display()));
    }
    Ok(text)
}

/// Adds one PNG, or one for each page with its number in the name. Returns the names and their size.
fn add_pictures(
    document: &Document,
    outputs: &Outputs,
    path: &Path,
    dpi: Dpi,
) -> Result<(Vec<PathBuf>, u64)> {
    let count = document.page_count();
    let name = |page: u64| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{page:00$}.png", count.to_string().len()));
        if count == 1 { path.to_owned() } else { path.with_file_name(name) }
    };
    if count > 1 && is_stream(path) {
        return Err(Error::new(format!(
            "{} cannot go to {}",
            counted(count, "picture"),
            shown(path).display()
        ))
        .with_hint("give -o the name of a file"));
    }
    let bytes = document.export().add_pngs(dpi, outputs, |index| name(index + 1))?;
    Ok(((1..=count).map(name).collect(), bytes))
}

impl Letters {
    fn look(&self) -> Result<Look> {
        let style = match self.style {
            StyleName::Plain => Style::Plain,
            StyleName::Cutout => Style::Cutout,
        };
        let sizes = sizes(&self.size).ok_or_else(|| {
            Error::new(format!("--size {} is not a size or a range of sizes", quoted(&self.size)))
                .with_hint("give points from 4 to 500, smaller first: --size 25-35, or --size 40")
        })?;
        Ok(Look { style, sizes, underline: self.underline, strikeout: self.strikeout })
    }
}

fn sizes(typed: &str) -> Option<RangeInclusive<f32>> {
    let size = |text: &str| {
        let number = text.trim().trim_end_matches("pt").trim().parse().ok();
        number.filter(|size| (4.0..=500.0).contains(size))
    };
    let (least, most) = typed.split_once(['-', '–']).or(typed.split_once("..")).unwrap_or((typed, typed));
    Some(size(least)?..=size(most)?).filter(|sizes| !sizes.is_empty())
}

impl Page {
    /// The page for letters of up to `largest` points.
    fn sheet(&self, is_picture: bool, largest: f32) -> Result<Sheet> {
        let width = self.width.as_deref().map(length).transpose()?;
        let typed = quoted(self.width.as_deref().unwrap_or_default());
        if width.is_some_and(|width| !(36.0..=14_400.0).contains(&width)) {
            return Err(Error::new(format!("--width {typed} is outside the range of 36 to 14,400 points"))
                .with_hint("a bare number is in points, 72 to the inch: try --width 6in"));
        }
        if is_picture && self.paper.is_none() {
            let tallest = TALLEST_PICTURE.min(30_000.0 * 72.0 / self.dpi as f32);
            let size = Size::new(width.unwrap_or(18.0 * largest), tallest);
            let margin = (largest / 2.0).min(size.width / 12.0);
            let margins = Size::new(margin, margin);
            return Ok(Sheet { size, margins, trim_width: width.is_none(), trim_height: true });
        }
        let paper = Paper::given_or(&self.paper, home_paper())?.size;
        if paper.width.min(paper.height) < 36.0 {
            return Err(Error::new("the paper is under half an inch on a side").with_hint("check its unit"));
        }
        let width = width.unwrap_or(paper.width);
        if self.paper.is_some() && width > paper.width + 0.01 {
            return Err(Error::new(format!(
                "--width {typed} is more than the paper's {:.1} points",
                paper.width
            ))
            .with_hint("leave out --paper to get a page as wide as --width"));
        }
        let size = if self.paper.is_some() { paper } else { Size::new(width, paper.height) };
        let margin = (width.min(size.height) / 12.0).min(54.0);
        let margins = Size::new(margin + (size.width - width) / 2.0, margin.max(size.height / 22.0));
        Ok(Sheet { size, margins, trim_width: false, trim_height: false })
    }
}

/// Reads `--width`. A bare number is in points, like `--size`.
fn length(typed: &str) -> Result<f32> {
    typed.trim().parse().or_else(|_| Ok(parse_length(typed).map_err(|error| error.within("--width"))?.0))
}
