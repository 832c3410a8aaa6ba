//! `dauber plan`: what a job will print, before any paper is used.

use serde_json::{Value, json};

use super::call::hall_args::parse_pace;
use super::console::Console;
use super::flags::with_flags;
use super::forecast::Forecast;
use super::job_args::{JobArgs, Purpose};
use super::outcome::Outcome;
use crate::base::error::Result;
use crate::base::message::printable;
use crate::base::wording::{counted, grouped};
use crate::bingo::job::Job;
use crate::bingo::play::{Hall, KnownCards};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber plan --players 80 --sessions 3 --blackout
  dauber plan --games 10 --players 140
  dauber plan hall.job.toml --json")]
pub(super) struct Args {
    /// Seconds from call to call, for the lengths of a programme's games
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_pace)]
    pace: f64,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let job = args.job.resolve(Purpose::Plan, console)?;
    job.check_pictures()?;
    let mut text = text(&job);
    let mut json = to_json(&job);
    if job.options().event.games.is_some() {
        let known =
            if job.options().reading.has_new_seed { KnownCards::GameOnly } else { KnownCards::WholeRun };
        match Forecast::of(&Hall::new(job, known)?, args.pace) {
            Ok(forecast) => {
                text += &printable(&forecast.text(), ' ');
                json["games"] = json!(forecast.games);
                json["minutes"] = json!(forecast.minutes());
            }
            Err(error) => console.warn(&error.within("the games cannot be estimated")),
        }
    }
    console.answer(text, &json)?;
    Ok(Outcome::Done)
}

pub(super) fn to_json(job: &Job) -> Value {
    let mut value = json!(job.plan());
    let options = job.options();
    value["paper"] = json!(options.sheets.paper.paper);
    value["per_sheet"] = json!(options.sheets.per_sheet);
    value["cards_on_a_sheet"] = json!(job.cards_on_a_sheet());
    value["colors"] = json!(options.event.colors);
    if let Some(entries) = job.deck().entries() {
        value["entries"] = json!(entries.call_count());
        value["notes"] = job.notes().map(with_flags).collect();
    }
    value["warnings"] = job.warnings().iter().map(|warning| with_flags(warning.statement())).collect();
    value
}

fn text(job: &Job) -> String {
    let plan = job.plan();
    let schedule = job.schedule();
    let options = job.options();
    let mut rows: Vec<(&str, String)> = Vec::new();
    let kind = match (job.deck().game(), &options.list.grid) {
        (Some(game), _) => format!(" of {game}-ball bingo"),
        (None, _) if job.decks().count() > 1 => {
            format!(" from {}", counted(job.decks().count() as u64, "list"))
        }
        (None, grid) => {
            format!(
                " of {} from {} entries",
                grid.as_ref().map_or("", |grid| grid.text()),
                grouped(job.deck().call_count().into())
            )
        }
    };
    rows.push(("Cards", format!("{}{kind}", grouped(plan.cards))));
    if schedule.is_event {
        rows.push(("Event", schedule.factors()));
    }
    if plan.blackout_cards > 0 {
        rows.push(("Blackout", format!("{} of those cards, between sessions", grouped(plan.blackout_cards))));
    }
    rows.push(("Colours", options.event.colors.as_deref().unwrap_or_default().join(", ")));
    let per_sheet = options.sheets.per_sheet.unwrap_or(1);
    let percent = job.imposition().scale * 100.0;
    let most = job.cards_on_a_sheet();
    let room = if most < per_sheet { format!(" (room for {per_sheet})") } else { String::new() };
    rows.push((
        "Sheets",
        format!(
            "{} of {}, {most} to a sheet{room} at {percent:.0}% size",
            grouped(plan.sheets),
            job.paper().title()
        ),
    ));
    if plan.pages > plan.sheets {
        let name = if options.book.programme_page == Some(true) { "Programme" } else { "Call sheet" };
        rows.push((name, counted(plan.pages - plan.sheets, "more page")));
    }
    match job.book_shape() {
        Some((length, 1)) => {
            rows.push(("Books", format!("{} of {}", grouped(plan.books), counted(length, "page"))))
        }
        Some((length, abreast)) => {
            rows.push((
                "Books",
                format!(
                    "{} of {}, {abreast} side by side to cut apart",
                    grouped(plan.books),
                    counted(length, "page")
                ),
            ));
        }
        None if plan.books > 0 => rows.push((
            "Books",
            format!("{}, one for each player (--order books collates them)", grouped(plan.books)),
        )),
        None => {}
    }
    rows.push(("Reams", format!("{} ({:.2} x 500 sheets)", grouped(plan.reams), plan.pages as f64 / 500.0)));
    rows.push(("Faces", format!("{} to {}", grouped(plan.first_face), grouped(plan.last_face))));
    let is_left = plan.next_face <= job.deck().capacity();
    rows.push((
        "Next time",
        if is_left { format!("--start {}", plan.next_face) } else { "no faces are left".into() },
    ));
    rows.iter().map(|(name, value)| format!("{name:<11}{value}\n")).collect()
}
