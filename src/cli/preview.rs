//! `dauber preview`: sheets or one card as PNG images.

use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use super::console::Console;
use super::job_args::JobArgs;
use super::{Outcome, viewer};
use crate::error::{Error, Result};
use crate::job::{Job, parse_sheet_range};
use crate::output::{OutputFolder, write_file};
use crate::phrase::{counted, duration, file_size, quoted};
use crate::raster::Dpi;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber preview --stars --open
  dauber preview bingo.job.toml --sheets all -o sheets
  dauber preview --seed 7 --face 4 --dpi 300 -o card.png")]
pub(super) struct Args {
    /// A PNG file, or a folder for sheet-0001.png and so on [default: preview.png or preview]
    #[arg(short, long, value_name = "DIR|FILE.png")]
    output: Option<PathBuf>,
    /// Which sheets: 7, 41-42 or all
    #[arg(long, value_name = "A-B", default_value = "1")]
    sheets: String,
    /// One card, as it is printed: 2_004 or 4
    #[arg(long, value_name = "N", conflicts_with = "sheets")]
    face: Option<String>,
    /// Resolution, from 18 to 1200
    #[arg(long, value_name = "N", default_value_t = 150)]
    dpi: u32,
    /// Show the result when it is done
    #[arg(long)]
    open: bool,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let (started, dpi) = (Instant::now(), Dpi::new(args.dpi)?);
    let job = args.job.resolve(console)?;
    let sheets = job.sheets(parse_sheet_range(&args.sheets)?)?;
    let count = sheets.count();
    let output = args.output.unwrap_or_else(|| if count == 1 { "preview.png" } else { "preview" }.into());
    let to_file = names_a_file(&output, count)?;
    let (what, bytes) = match &args.face {
        Some(face) => ("1 card".to_owned(), save_face(&job, face, dpi, &output, to_file)?),
        None if to_file => (format!("sheet {}", sheets.ends().0), sheets.save_png(&output, dpi)?),
        None => {
            let bar = console.progress(count, "sheets");
            (counted(count, "sheet"), sheets.on_progress(&|done| bar.inc(done)).save_pngs(&output, dpi)?)
        }
    };
    let (elapsed, seed) = (started.elapsed(), job.options().seed);
    let again = seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let text = format!(
        "Wrote {}: {what} at {} dpi{again}, {} in {}",
        output.display(),
        args.dpi,
        file_size(bytes),
        duration(elapsed)
    );
    let seconds = elapsed.as_secs_f64();
    console.summary(text, &json!({ "output": output.to_string_lossy(), "images": count, "dpi": args.dpi, "seed": seed, "bytes": bytes, "seconds": seconds }))?;
    if args.open {
        viewer::open(&output, console);
    }
    Ok(Outcome::Done)
}

fn names_a_file(output: &Path, sheets: u64) -> Result<bool> {
    let extension = output
        .extension()
        .filter(|_| !output.is_dir())
        .map(|extension| extension.to_string_lossy().to_lowercase());
    match extension.as_deref() {
        Some("png") if sheets > 1 => Err(Error::new(format!(
            "{} cannot go into the one file {}",
            counted(sheets, "sheet"),
            output.display()
        ))
        .with_hint("give -o a folder, or choose one sheet")),
        Some("png") => Ok(true),
        Some("pdf" | "jpg" | "jpeg" | "gif" | "webp" | "svg" | "tif" | "tiff" | "bmp") => Err(Error::new(
            format!("preview writes PNG, and {} is named as something else", output.display()),
        )
        .with_hint("end the name in .png, or use dauber print for a PDF")),
        _ => Ok(false),
    }
}

fn save_face(job: &Job, typed: &str, dpi: Dpi, output: &Path, to_file: bool) -> Result<u64> {
    let face: u64 = typed.rsplit('_').next().unwrap_or_default().trim().parse().map_err(|_| {
        Error::new(format!("{} is not a face number", quoted(typed))).with_hint("write it like 4 or 2_004")
    })?;
    let png = job.face_png(face, dpi)?;
    if to_file {
        write_file(output, &png)?;
    } else {
        let folder = OutputFolder::create(output)?;
        folder.add(&format!("face-{face:04}.png"), |file| std::io::Write::write_all(file, &png))?;
        folder.commit()?;
    }
    Ok(png.len() as u64)
}
