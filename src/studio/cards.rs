//! Bingo cards from the page's options or from a job record: a preview, the PDF, the job, and a claim.

use std::path::Path;
use std::sync::Arc;

use serde_json::{Value, json};

use super::message::{Reply, Request, malformed};
use super::store::Need;
use super::supplied::Supplied;
use super::task::Task;
use super::{archive, command, remarks};
use crate::base::error::{Error, Result};
use crate::base::locale;
use crate::base::message::Mention;
use crate::base::on_demand::seldom_used;
use crate::base::wording::counted;
use crate::bingo::job::{Job, JobOptions, Options};
use crate::bingo::pattern::{Board, Catalogue};
use crate::bingo::play::{Calls, Hall, KnownCards, Report};
use crate::draw::export::Export;
use crate::files::SharedFiles;
use crate::files::encoding::Decoding;
use crate::merge::Progress;
use crate::paper::parse_sheet_range;
use crate::raster::Dpi;

/// What the page says beside a job's options.
const OUTSIDE_JOB: [&str; 4] = ["sheets", "face", "called", "pattern"];

fn job(request: &Request, files: &Arc<Supplied>) -> Result<Job> {
    let files = SharedFiles::new(files.clone());
    let mut options = match &request.name {
        Some(record) => recorded(files, record.as_ref())?,
        None => {
            let mut options = Options::default();
            for (key, value) in request.options.iter().filter(|(key, _)| !OUTSIDE_JOB.contains(&key.as_str()))
            {
                options.set(key, &toml::Value::try_from(value).map_err(malformed)?)?;
            }
            options.reading.files = files;
            options
        }
    };
    options.reading.region = locale::country(&request.locale);
    options.reading.language = locale::language(&request.locale);
    Job::with_unread_pictures(JobOptions(options))
}

fn recorded(files: SharedFiles, path: &Path) -> Result<Options> {
    seldom_used();
    let options = Options::from_file(files, path, &Decoding::default())?;
    if options.version.is_none() {
        let error = Error::new("it is a job file, which does not say which cards were printed").in_file(path);
        return Err(
            error.with_hint("use the record that was written with their PDF, whose name ends in .job.toml")
        );
    }
    Ok(options)
}

/// The counts of a job, and all that there is to say about it.
fn described(job: &Job, request: &Request) -> Reply {
    let plan = job.plan();
    let mut counts = vec![counted(plan.cards, "card")];
    if plan.books > 0 {
        counts.push(counted(plan.books, "book"));
    }
    if plan.pages > 250 {
        counts.push(format!("{:.1} reams", plan.pages as f64 / 500.0));
    }
    let mut catalogue = Catalogue::new(Board::of(job.deck()), job.has_stars());
    catalogue.add(job.own_patterns().to_vec());
    let warnings = job.warnings();
    let warnings = warnings.iter().map(|warning| remarks::warning(warning, request));
    Reply::new(json!({
        "paper": counted(plan.pages, &format!("{} sheet", job.paper().title())),
        "counts": counts.join(" · "),
        "steps": plan.pages,
        "title": job.options().look.title,
        "patterns": Value::from_iter(catalogue.patterns().iter().map(|pattern| json!([pattern.name, pattern.title()]))),
        "remarks": Value::from_iter(warnings.chain(job.notes().map(|note| remarks::note(note, request)))),
    }))
}

/// `files` gives the request's, with pictures that suit cells of a size.
pub(super) fn preview(request: &Request, files: impl Fn(Need) -> Result<Arc<Supplied>>) -> Result<Reply> {
    let mut job = job(request, &files(Need::SmallCell)?)?;
    let dpi = Dpi::for_pixels(request.pixels, job.paper().size);
    let cell = job.imposition().slot(0).width / job.deck().columns() as f32 * dpi.get() as f32 / 72.0;
    if request.text("images").is_some() && cell > Need::SmallCell.side() as f32 {
        job = self::job(request, &files(Need::LargeCell)?)?;
    }
    let index = request.index.min(job.plan().pages - 1);
    let png = job.sheet_png(index + 1, dpi)?;
    let mut reply = described(&job, request).with_file("sheet.png", png);
    reply.head["index"] = index.into();
    Ok(reply)
}

/// The PDF, and then its record.
pub(super) fn pdf(request: &Request, files: &Arc<Supplied>, task: &Task) -> Result<Reply> {
    seldom_used();
    let job = job(request, files)?;
    let range = parse_sheet_range(request.text("sheets").unwrap_or("all"));
    let sheets =
        range.and_then(|range| job.sheets(range)).map_err(|error| error.after(Mention::Option("sheets")))?;
    let advance = |done| task.advance(done);
    task.start(sheets.count(), "sheets");
    let (pdf, _) = task.file(|out| sheets.clone().on_progress(&advance).write_pdf(out))?;
    let stem = stem(&job, request);
    let name = format!("{stem}{}.pdf", sheets.name_ending());
    Ok(described(&job, request).with_file(name, pdf).with_file(format!("{stem}.job.toml"), job.record("")?))
}

/// The record, in an archive with its files if it needs any.
pub(super) fn for_command_line(request: &Request, files: &Arc<Supplied>) -> Result<Reply> {
    seldom_used();
    let job = job(request, files)?;
    let stem = stem(&job, request);
    let name = format!("{stem}.job.toml");
    let record = job.record("")?;
    // A record holds its lists, so it needs fewer files than the page has given.
    files.forget_use();
    let mut options = Options::from_toml(&record)?;
    options.reading.files = SharedFiles::new(files.clone());
    Job::with_unread_pictures(JobOptions(options))?;
    let mut used = files.used()?;
    let reply = Reply::new(json!({ "command": command::printing(&name) }));
    if used.is_empty() {
        return Ok(reply.with_file(name, record));
    }
    used.insert(name, record.into());
    Ok(reply.with_file(format!("{stem}.zip"), archive::zipped(used)?))
}

/// What the job's files are called: as its record is, or else by its title.
fn stem(job: &Job, request: &Request) -> String {
    let record = request.name.as_deref().map(|path| path.rsplit('/').next().unwrap_or(path));
    let given = record.map(|name| name.trim_end_matches(".toml").trim_end_matches(".job"));
    let text = given.or(job.options().look.title.as_deref()).unwrap_or_default().to_lowercase();
    let words: Vec<&str> =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "bingo".into() } else { words.join("-").chars().take(60).collect() }
}

pub(super) fn claim(request: &Request, files: &Arc<Supplied>) -> Result<Reply> {
    seldom_used();
    let job = job(request, files)?;
    if job.options().look.blank == Some(true) {
        return Err(Error::new("these cards are blank, so only their owners know what is on them"));
    }
    let hall = Hall::new(job, KnownCards::WholeRun)?;
    let about = |option: &'static str| move |error: Error| error.after(Mention::Option(option));
    let number = hall.job.card_number(request.text("face").unwrap_or_default()).map_err(about("face"))?;
    let first = hall.job.faces_of(number)[0];
    let game = hall.game_of(first);
    let pattern = match request.text("pattern") {
        Some(name) => hall.catalogue.find(name).map_err(about("pattern"))?,
        None => hall.usual_pattern(game)?,
    };
    let call_set = hall.call_set(game);
    let mut read =
        Calls::read(call_set, request.text("called").unwrap_or_default()).map_err(about("called"))?;
    read.drop_repeats(call_set);
    let report = Report::new(&hall, number, pattern, &read.calls, None).map_err(about("face"))?;
    let card = &report.cards[report.best];
    let marked = hall.job.card_document(card.number.unwrap_or(first), &card.marks())?;
    let png = Export::new(&marked).png(0, Dpi::for_pixels(request.pixels, marked.size))?;
    let doubts =
        read.warnings.into_iter().map(about("called")).chain(report.flags.iter().cloned().map(about("face")));
    let notes =
        read.notes.iter().map(|note| remarks::note(about("called")(Error::new(note)).statement(), request));
    Ok(Reply::new(json!({
        "win": report.is_win(),
        "headline": report.headline(),
        "details": report.details,
        "remarks": Value::from_iter(doubts.map(|doubt| remarks::warning(&doubt, request)).chain(notes)),
    }))
    .with_file("card.png", png))
}
