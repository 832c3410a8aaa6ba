//! `dauber diff`: comparing images with their golden references.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::console::Console;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped};
use crate::files::output::Outputs;
use crate::golden::accept::accept;
use crate::golden::pairs::{Finding, Inputs, Search, Verdict};
use crate::golden::tolerance::Tolerance;
use crate::golden::{junit, report};
use crate::raster::Dpi;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber diff golden/card.png out/card.png -o diff.png
  dauber diff golden out --report report.html --junit results.xml
  dauber diff golden/cards.pdf out/cards.pdf --report report.html
  dauber diff golden out --accept")]
pub(super) struct Args {
    /// The reference image or PDF, or a folder of them
    expected: PathBuf,
    /// The image, PDF or folder to check
    actual: PathBuf,
    /// Make EXPECTED match ACTUAL: replace, add and remove images
    #[arg(long)]
    accept: bool,
    /// In folders, compare PDFs too
    #[arg(long)]
    pdfs: bool,
    /// Dots per inch at which PDFs are drawn
    #[arg(long, value_name = "N", default_value = "100")]
    dpi: u32,
    /// How far a channel may differ: levels out of 255, a fraction such as 0.1, or 10%
    #[arg(long, value_name = "LEVELS", default_value = "0", help_heading = "Tolerance")]
    threshold: String,
    /// How many pixels of an image may differ by more: a count, or 0.1%
    #[arg(long, value_name = "N", default_value = "0", help_heading = "Tolerance")]
    max_pixels: String,
    /// A region of every image to leave out; may be repeated
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", help_heading = "Tolerance")]
    ignore: Vec<String>,
    /// Write diff images to this folder, or for two files to this PNG
    #[arg(short, long, visible_alias = "diff-dir", value_name = "DIR|FILE.png", help_heading = "Results")]
    output: Option<PathBuf>,
    /// Write a self-contained page that shows each failure
    #[arg(long, value_name = "FILE.html", help_heading = "Results")]
    report: Option<PathBuf>,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE.xml", help_heading = "Results")]
    junit: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let tolerance = Tolerance {
        threshold: args.threshold.parse()?,
        max_pixels: args.max_pixels.parse()?,
        ignored: args.ignore.iter().map(|region| region.parse()).collect::<Result<_>>()?,
    };
    let search = Search { is_first_run: args.accept, with_pdfs: args.pdfs, dpi: Dpi::new(args.dpi)? };
    let inputs = Inputs::find(&args.expected, &args.actual, search)?;
    args.report.iter().chain(&args.junit).try_for_each(|path| inputs.protect(path))?;
    if inputs.are_one() {
        console.warn(&Error::new(format!("{} is being compared with itself", args.actual.display())));
    }
    let bar = console.progress(inputs.pairs.len() as u64, "images");
    let outputs = Outputs::default();
    let findings = inputs.compare(&outputs, &tolerance, args.output.as_deref(), || bar.advance(1))?;
    drop(bar);
    if let Some(path) = &args.junit {
        junit::write(&outputs, path, &inputs, &findings)?;
    }
    if let Some(path) = &args.report {
        report::write(&outputs, path, &inputs, &findings, &tolerance)?;
    }
    if args.accept {
        accept(&outputs, &inputs, &findings)?;
    }
    outputs.commit()?;

    let failed = findings.iter().filter(|finding| !finding.verdict.passed()).count();
    let json = json!({
        "passed": failed == 0, "total": findings.len(), "failed": failed, "accepted": args.accept && failed > 0,
        "other_files": inputs.others, "images": findings.iter().map(finding_json).collect::<Value>(),
    });
    // One unreadable file is bad input; in a folder it is a failure among the others.
    if let [Finding { verdict: Verdict::Unreadable(error), .. }] = &findings[..]
        && !inputs.folders
        && !args.accept
    {
        Console { quiet: true, ..console }.answer("", &json)?;
        return Err(error.clone());
    }
    console.answer(describe(&inputs, &findings, &args), &json)?;
    Ok(if failed == 0 || args.accept { Outcome::Done } else { Outcome::No })
}

fn finding_json(finding: &Finding<'_>) -> Value {
    let verdict = &finding.verdict;
    let mut json =
        json!({ "name": finding.pair.name(), "status": verdict.status(), "message": verdict.to_string() });
    if let Verdict::Compared(found) = verdict {
        json["different_pixels"] = found.pixels.into();
        json["largest_difference"] = found.largest_levels().into();
        json["bounds"] = json!(found.bounds);
        json["expected_size"] = json!(found.expected_size);
        json["actual_size"] = json!(found.actual_size);
    }
    if let Some(path) = &finding.picture {
        json["diff"] = path.to_string_lossy().into();
    }
    json
}

fn describe(inputs: &Inputs, findings: &[Finding<'_>], args: &Args) -> String {
    let mut lines = Vec::new();
    for Finding { pair, verdict, .. } in findings.iter().filter(|finding| !finding.verdict.passed()) {
        lines.push(match verdict {
            Verdict::Missing if args.accept => format!("removed    {}", pair.name()),
            Verdict::Extra if args.accept => format!("added      {}", pair.name()),
            _ if args.accept => format!("replaced   {}: {verdict}", pair.name()),
            _ => format!("{:<11}{}: {verdict}", verdict.status(), pair.name()),
        });
    }
    let failed = lines.len() as u64;
    let images = counted(findings.len() as u64, "image");
    lines.push(match failed {
        0 => format!("{images} passed"),
        _ if args.accept => format!("Accepted {} in {}", counted(failed, "change"), args.expected.display()),
        _ => format!("{} of {images} failed", grouped(failed)),
    });
    if inputs.others > 0 {
        lines.push(format!("Not compared: {} of other kinds", counted(inputs.others, "file")));
    }
    if let Some(path) =
        args.output.as_ref().filter(|_| findings.iter().any(|finding| finding.picture.is_some()))
    {
        lines.push(format!("Diff images: {}", path.display()));
    }
    lines.extend(args.report.iter().map(|path| format!("Report: {}", path.display())));
    // A file name must not be able to steer the terminal, or forge a line of a CI log.
    lines.iter().map(|line| line.replace(char::is_control, "\u{fffd}") + "\n").collect()
}
