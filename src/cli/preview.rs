//! `dauber preview`: sheets or one card as PNG images.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use serde_json::json;

use super::console::Console;
use super::job_args::{JobArgs, Purpose};
use super::outcome::Outcome;
use super::viewer;
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, duration, file_size};
use crate::bingo::deck::FaceNumber;
use crate::bingo::job::{Job, Sheets};
use crate::draw::export::Export;
use crate::files::output::{Outputs, is_numbered, is_stream, leftovers, shown};
use crate::paper::parse_sheet_range;
use crate::raster::Dpi;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber preview --stars --open
  dauber preview bingo.job.toml --sheets all -o sheets
  dauber preview --seed 7 --face 4 --dpi 300 -o card.png")]
pub(super) struct Args {
    /// A PNG file, a folder for sheet-0001.png and so on, or - for standard output [default: preview.png or preview]
    #[arg(short, long, value_name = "DIR|FILE.png")]
    output: Option<PathBuf>,
    /// Which sheets: 7, 41-42 or all
    #[arg(long, value_name = "A-B", default_value = "1")]
    sheets: String,
    /// One card, as it is printed: 2_004 or 4; or the cards of a book's page: 002-05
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
    let started = Instant::now();
    let dpi = Dpi::new(args.dpi)?;
    let range = args.sheets.as_str();
    let is_chosen = args.face.is_some() || !["1", "all"].contains(&range);
    let job = args.job.resolve(Purpose::Show { sheets: range, is_chosen }, console)?;
    job.check_pictures()?;
    let sheets = job.sheets(parse_sheet_range(range)?)?;
    let number = args.face.as_deref().map(|typed| job.card_number(typed)).transpose()?;
    let faces = number.map(|number| job.faces_of(number));
    let (count, noun) =
        faces.as_ref().map_or((sheets.count(), "sheet"), |faces| (faces.len() as u64, "card"));
    let output = args.output.unwrap_or_else(|| if count == 1 { "preview.png" } else { "preview" }.into());
    let to_file = names_a_file(&output, count, noun)?;
    let outputs = Outputs::sparing(job.inputs());
    let (what, bytes) = match &faces {
        Some(faces) => (counted(count, noun), add_faces(&job, faces, dpi, &outputs, &output, to_file)?),
        None if to_file => {
            let bytes = Export::new(&sheets.document()).add_png(0, dpi, &outputs, &output)?;
            (format!("sheet {}", sheets.ends().0), bytes)
        }
        None => {
            let bar = console.progress(count, "sheets");
            let bytes = sheets.clone().on_progress(&|done| bar.advance(done)).save_pngs(&output, dpi)?;
            drop(bar);
            for warning in earlier_sheets(&job, &sheets, &output).iter() {
                console.warn(warning);
            }
            (counted(count, noun), bytes)
        }
    };
    outputs.commit()?;
    for warning in number.and_then(|number| job.wrong_group(number)).iter() {
        console.warn(warning);
    }
    let elapsed = started.elapsed();
    let seed = job.options().faces.seed;
    let again = seed.map_or(String::new(), |seed| format!(", seed {seed}"));
    let text = format!(
        "Wrote {}: {what} at {} dpi{again}, {} in {}",
        shown(&output).display(),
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

/// Names the images in `folder` that cannot be of this job: the other sheets of a part may be.
fn earlier_sheets(job: &Job, sheets: &Sheets, folder: &Path) -> Option<Error> {
    let (first, last) =
        if job.options().reading.has_new_seed { sheets.ends() } else { (1, job.plan().pages) };
    leftovers(folder, |name| {
        let number = name.trim_matches(|c: char| !c.is_ascii_digit()).parse().unwrap_or(0);
        is_numbered(name, "sheet", ".png")
            && !((first..=last).contains(&number) && name == job.png_name(number))
    })
}

/// Whether the `count` images of a `noun` go into one file, and not a folder.
fn names_a_file(output: &Path, count: u64, noun: &str) -> Result<bool> {
    let extension = output
        .extension()
        .filter(|_| !output.is_dir())
        .map(|extension| extension.to_string_lossy().to_lowercase());
    match if is_stream(output) { Some("png") } else { extension.as_deref() } {
        Some("png") if count > 1 => Err(Error::new(format!(
            "{} cannot go into the one file {}",
            counted(count, noun),
            shown(output).display()
        ))
        .with_hint(format!("give -o a folder, or choose one {noun}"))),
        Some("png") => Ok(true),
        Some("pdf" | "jpg" | "jpeg" | "gif" | "webp" | "svg" | "tif" | "tiff" | "bmp") => Err(Error::new(
            format!("preview writes PNG, and {} is named as something else", output.display()),
        )
        .with_hint("end the name in .png, or use dauber print for a PDF")),
        _ => Ok(false),
    }
}

fn add_faces(
    job: &Job,
    faces: &[FaceNumber],
    dpi: Dpi,
    outputs: &Outputs,
    output: &Path,
    to_file: bool,
) -> Result<u64> {
    let folder = if to_file { None } else { Some(outputs.folder(output)?) };
    let mut bytes = 0;
    for FaceNumber(face) in faces {
        let png = job.face_png(*face, dpi)?;
        match &folder {
            Some(folder) => folder.write(&format!("face-{face:04}.png"), |file| file.write_all(&png))?,
            None => outputs.write_bytes(output, &png)?,
        }
        bytes += png.len() as u64;
    }
    Ok(bytes)
}
