//! Prints an evening's cards from a program: `cargo run --example hall -- FOLDER`.

use std::path::PathBuf;

use dauber::{Dpi, Job, JobOptions};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).unwrap_or_else(|| ".".into()));
    let options = JobOptions::new(2027).players(12).sessions(2).colors(&["red", "blue"]).title("Spring Fair");
    let job = Job::new(options)?;

    job.sheets(..)?.save_pdf(folder.join("hall.pdf"))?;
    std::fs::write(folder.join("hall.job.toml"), job.record(&folder)?)?;
    std::fs::write(folder.join("hall.png"), job.sheet_png(1, Dpi::default())?)?;

    let plan = job.plan();
    println!("{} cards on {} sheets; start at face {} next time", plan.cards, plan.sheets, plan.next_face);
    Ok(())
}
