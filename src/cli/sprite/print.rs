//! `dauber sprite print`: the cards of a sheet or a folder as a PDF to cut out.

use std::path::PathBuf;

use serde_json::json;

use super::deck::Deck;
use super::opening::{SheetArgs, check_format, named_after, odd_size, sparing};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, file_size};
use crate::cli::console::Console;
use crate::cli::flags::without_a_job_file;
use crate::cli::locale::home_paper;
use crate::cli::outcome::Outcome;
use crate::cli::{today, viewer};
use crate::files::DISK;
use crate::files::output::shown;
use crate::frame::Size;
use crate::paper::{
    CuttingOptions, DuplexOptions, Imposition, LOW_DPI, PaperOptions, PressOptions, card_size,
};
use crate::sprite::Card;
use crate::sprite::artwork::picture_area;
use crate::sprite::print::Printing;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber sprite print cards.png -o cards.pdf
  dauber sprite print cards/ --back cards/back.png
  dauber sprite print cards.png --size bridge --back back.png --bleed 3mm --crop-marks")]
#[command(mut_args(|arg| needing_a_back(without_a_job_file(arg))))]
pub(super) struct PrintArgs {
    /// A picture of cards, or a folder with a picture of each
    #[arg(value_name = "SHEET|DIR")]
    input: PathBuf,
    /// The PDF to write [default: the input's name, with .pdf]
    #[arg(short, long, value_name = "FILE.pdf")]
    output: Option<PathBuf>,
    /// Show the PDF when it is done
    #[arg(long)]
    open: bool,

    /// poker, bridge, mini, tarot, or a size such as 63x88mm
    #[arg(long, default_value = "poker", help_heading = "Cards")]
    size: String,
    /// Fill the card even if the picture has another shape
    #[arg(long, help_heading = "Cards")]
    stretch: bool,
    /// Print on both sides, with this back: a picture, or a card's name or COLUMN,ROW
    #[arg(long, value_name = "FILE|CARD", help_heading = "Cards")]
    back: Option<PathBuf>,
    /// Give colours as press inks
    #[arg(long, help_heading = "Cards")]
    cmyk: bool,

    #[command(flatten)]
    paper: PaperOptions,
    #[command(flatten)]
    cutting: CuttingOptions,
    #[command(flatten)]
    duplex: DuplexOptions,
    #[command(flatten)]
    press: PressOptions,

    #[command(flatten)]
    grid: SheetArgs,
}

fn needing_a_back(arg: clap::Arg) -> clap::Arg {
    if matches!(arg.get_id().as_str(), "flip" | "back_offset") { arg.requires("back") } else { arg }
}

/// Warns of what would spoil the print of `cards`, and returns their lowest resolution.
fn advise(cards: &[Card], what: &str, size: Size, stretch: bool, console: Console) -> f32 {
    let resolution = |card: &Card| {
        let area = picture_area(card, size, stretch);
        (72.0 * (card.width as f32 / area.width).min(card.height as f32 / area.height)).round()
    };
    let some_of = |count: usize| if count < cards.len() { format!("{count} of {what}") } else { what.into() };
    let Some(card) = cards.iter().min_by(|a, b| resolution(a).total_cmp(&resolution(b))) else { return 0.0 };
    let dpi = resolution(card);
    if dpi < LOW_DPI {
        let what = some_of(cards.iter().filter(|&card| resolution(card) == dpi).count());
        let [width, height] = [size.width, size.height].map(|side| (side / 72.0 * 300.0).round());
        let message = format!(
            "low resolution: at {} x {} pixels, {what} will print at {dpi} dpi",
            card.width, card.height
        );
        let hint =
            format!("for a sharp 300 dpi, use cards of {width} x {height} pixels, or a smaller --size");
        console.warn(&Error::new(message).with_hint(hint));
    }
    let misshapen = cards.iter().filter(|card| picture_area(card, size, stretch).size() != size).count();
    if misshapen > 0 {
        let what = some_of(misshapen);
        let message = format!("{what} will not fill the card, which has another shape");
        console.warn(&Error::new(message).with_hint("choose another --size, or add --stretch"));
    }
    dpi
}

pub(super) fn print(mut args: PrintArgs, console: Console) -> Result<Outcome> {
    let path = args.output.clone().unwrap_or_else(|| named_after(&args.input, ".pdf"));
    check_format(&path, "pdf")?;
    let paper = args.paper.paper_or(home_paper())?;
    let setup = args.cutting.setup(paper.size, |error, option| error.within(format_args!("--{option}")))?;
    let backing = args.duplex.backing(paper.size)?;
    today::date(&mut args.press);
    let press = args.press.open(DISK, args.cmyk)?;
    let Deck { fronts, back } = Deck::open(&args.input, &args.grid, args.back.as_deref(), console)?;
    let outputs = sparing(&args.input, &fronts, args.back.as_deref());
    if let Some(message) = odd_size(&fronts) {
        let hint = "each is scaled to the one --size; print cards of another size in a run of their own";
        console.warn(&Error::new(message).with_hint(hint));
    }
    let fronts: Vec<Card> = fronts.into_iter().map(|entry| entry.card).collect();
    let wide = fronts.iter().filter(|card| card.width > card.height).count();
    let size = card_size(&args.size, wide * 2 > fronts.len())?;
    let imposition = Imposition::at_true_size(setup, size)?;

    if let Some(count) = imposition.more_if_turned().filter(|_| args.paper.landscape.is_none()) {
        console.say(format!("With --landscape, a sheet would hold {}.", counted(count, "card")));
    }

    let dpi = advise(&fronts, "the fronts", size, args.stretch, console);
    let back_dpi =
        back.as_ref().map(|back| advise(std::slice::from_ref(back), "the back", size, args.stretch, console));
    for warning in setup.thin_margin().iter() {
        console.warn(warning);
    }

    let printing = Printing { imposition, fronts, back, backing, stretch: args.stretch };
    let title = args.input.file_stem().unwrap_or_default().to_string_lossy();
    let document = printing.document()?.title(title).cmyk(args.cmyk).press(press);
    let bytes = document.export().add_pdf(&outputs, &path)?;
    outputs.commit_sparing(|| args.press.pdfx.iter().cloned().collect())?;

    let cards = counted(printing.fronts.len() as u64, "card");
    let sheets = counted(printing.sheets(), &format!("{} sheet", paper.title()));
    let sides = if back_dpi.is_some() { format!(", {}", args.duplex.advice()) } else { String::new() };
    let text = format!(
        "Wrote {}: {cards} on {sheets}, {}\nPrint at actual size{sides}.",
        shown(&path).display(),
        file_size(bytes)
    );
    let json = json!({
        "cards": printing.fronts.len(), "sheets": printing.sheets(), "pages": document.page_count(),
        "per_sheet": printing.imposition.per_sheet(), "dpi": dpi, "back_dpi": back_dpi, "file": path.to_string_lossy(), "bytes": bytes,
    });
    console.summary(text, &json)?;
    if args.open {
        viewer::open(&path, console);
    }
    Ok(Outcome::Done)
}
