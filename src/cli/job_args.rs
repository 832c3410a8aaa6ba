//! The job file and job flags that most commands share. The seed, the date and the locale enter here.

use std::fs;
use std::path::{Path, PathBuf};

use super::console::Console;
use super::flags::with_flags;
use super::locale::{home_paper, text_language, text_region};
use super::standard_input::{WithStandardInput, is_standard_input};
use super::today;
use crate::base::error::{Error, Result};
use crate::base::wording::{grouped, shell_word};
use crate::bingo::job::{Earlier, Job, JobOptions, Options};
use crate::files::SharedFiles;
use crate::files::encoding::Decoding;
use crate::files::output::Stored;
use crate::paper::parse_sheet_range;

#[derive(clap::Args)]
pub(super) struct JobArgs {
    /// A job file or job record (TOML); flags override it
    #[arg(value_name = "JOB")]
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) flags: Options,
}

/// What a command does with a job, and with which of its sheets, as they were typed.
#[derive(Clone, Copy)]
pub(super) enum Purpose<'a> {
    Plan,
    Print(&'a str),
    /// `is_chosen` if the user has asked for certain sheets or cards.
    Show {
        sheets: &'a str,
        is_chosen: bool,
    },
}

/// The options of a job, with no defaults filled in.
pub(super) struct Given {
    pub(super) options: Options,
    /// Those of the job record alone, and its path, if flags may have changed them.
    record: Option<(Options, PathBuf)>,
}

impl JobArgs {
    /// How the user's text files are to be decoded.
    pub(super) fn decoding(&self) -> Result<Decoding> {
        Decoding::new(self.flags.list.encoding.as_deref(), text_region())
    }

    pub(super) fn given(&self) -> Result<Given> {
        let mut given = Given { options: self.flags.clone(), record: None };
        if let Some(path) = &self.file {
            let file = Options::from_file(SharedFiles::default(), path, &self.decoding()?)?;
            if file.version.is_some() && self.flags != Options::default() {
                given.record = Some((file.clone(), path.clone()));
            }
            given.options = file.overridden_by(given.options)?;
        }
        if given.options.list.words.as_deref().is_some_and(is_standard_input) {
            given.options.reading.files = SharedFiles::new(WithStandardInput);
        }
        given.options.reading.region = text_region();
        given.options.reading.language = text_language();
        Ok(given)
    }

    /// The job, with a random seed if it needs one and has none. Its warnings are shown.
    pub(super) fn resolve(&self, purpose: Purpose, console: Console) -> Result<Job> {
        let Given { mut options, record } = self.given()?;
        let has_new_seed = lacks_seed(&options);
        if has_new_seed {
            options.faces.seed = Some(random_seed()?);
            options.reading.has_new_seed = true;
        }
        let is_record = options.version.is_some();
        let names_paper = options.sheets.paper.paper.is_some();
        let mut job = build(options)?;
        let sheets = job.sheets(parse_sheet_range(match purpose {
            Purpose::Plan => "all",
            Purpose::Print(sheets) | Purpose::Show { sheets, .. } => sheets,
        })?)?;

        let is_reprint = matches!(purpose, Purpose::Print(_)) && sheets.count() < job.plan().pages;
        let mut warnings = Vec::new();
        if has_new_seed {
            warnings.extend(late_start(&job));
            warnings.extend(self.new_job(purpose, is_reprint));
        } else if !is_record && is_reprint {
            warnings.extend(self.unlike_its_record(&job));
        }
        if let Some(earlier) = record.as_ref().and_then(|(record, path)| Earlier::of(record, path)) {
            warnings.extend(earlier.repeated(&sheets));
            warnings.extend(earlier.reassigned(&sheets));
        }
        if !names_paper {
            warnings.extend(foreign_paper(&job));
        }
        job.add_warnings(warnings);
        for note in job.notes() {
            console.say(with_flags(note));
        }
        for warning in job.warnings().iter() {
            console.warn(warning);
        }
        Ok(job)
    }

    /// A warning if cards with a seed of our own making could be taken for ones that are on paper.
    fn new_job(&self, purpose: Purpose, is_reprint: bool) -> Option<Error> {
        let records = match purpose {
            Purpose::Print(_) if is_reprint => self.records_nearby(),
            Purpose::Show { is_chosen: true, .. } => self.records_nearby(),
            Purpose::Show { .. } => self.own_record().into_iter().collect(),
            Purpose::Print(_) | Purpose::Plan => return None,
        };
        let names: Vec<String> = records.iter().map(|record| shell_word(record)).collect();
        let hint = match &names[..] {
            [] if !is_reprint => return None,
            [] => "for cards that were printed, give their job record (NAME.job.toml) or their --seed".into(),
            _ => format!("for cards that were printed, give their record: {}", names.join(" or ")),
        };
        let source = self
            .file
            .as_ref()
            .map_or_else(|| "no seed is given".into(), |file| format!("{} has no seed", file.display()));
        Some(
            Error::new(format!("{source}, so this is a new random job, not one that was printed before"))
                .with_hint(hint),
        )
    }

    /// A warning if a job file, with these flags, is not the job that was printed from it.
    fn unlike_its_record(&self, job: &Job) -> Option<Error> {
        let path = self.own_record()?;
        let record = Options::from_file(SharedFiles::default(), &path, &Decoding::default()).ok()?;
        (!Earlier::of(&record, &path)?.is_same_run(job)).then(|| {
            Error::new(format!("these are not the sheets of {}, which records another job", path.display()))
                .with_hint(format!("for cards that were printed, give their record: {}", shell_word(&path)))
        })
    }

    /// A warning if a job file's own record has late arrivals, which its `options` know nothing of.
    pub(super) fn missed_arrivals(&self, options: &Options) -> Option<Error> {
        let path = self.own_record().filter(|_| options.event.late_players.is_none())?;
        Options::from_file(SharedFiles::default(), &path, &Decoding::default()).ok()?.event.late_players?;
        let warning = Error::new(format!("only {} has the books of late arrivals", path.display()));
        Some(warning.with_hint(format!("give {} in place of the job file", shell_word(&path))))
    }

    /// Where the calls of the job file's games are kept, unless another log is named.
    pub(super) fn usual_log(&self) -> Option<PathBuf> {
        Some(self.stem()?.with_added_extension("calls.jsonl"))
    }

    /// The job of a record with so many more `players`, and the record's path and options as they were.
    pub(super) fn extended(&self, players: u64, console: Console) -> Result<(Job, PathBuf, Options)> {
        let no_record = |what: String| {
            let record = self.own_record().map_or_else(|| "NAME.job.toml".into(), |path| shell_word(&path));
            Error::new(format!("--add-players needs the record of the books on paper, and {what}"))
                .with_hint(format!("give the {record} that dauber print wrote beside their PDF"))
        };
        let path = self.file.clone().ok_or_else(|| no_record("none is given".into()))?;
        let Given { options: earlier, record } = self.given()?;
        if earlier.version.is_none() {
            return Err(no_record(format!("{} is only a job file", path.display())));
        }
        if record.is_some() {
            return Err(Error::new(
                "--add-players keeps every option of the record, so no other can be given",
            )
            .with_hint("leave out the others; for books of another kind, print a new job with --start"));
        }
        let mut options = earlier.clone();
        options.event.late_players.get_or_insert_default().push(players);
        let job = build(options)?;
        let lowest = self.usual_log().and_then(|log| crate::bingo::play::lowest_phone_face(&log));
        if lowest.is_some_and(|lowest| lowest <= job.plan().last_face) {
            return Err(Error::new("the faces that these books need are on players' phones")
                .with_hint("add fewer players, or let them join by phone"));
        }
        for warning in job.warnings().iter() {
            console.warn(warning);
        }
        Ok((job, path, earlier))
    }

    /// The record that printing the job file has left beside it.
    pub(super) fn own_record(&self) -> Option<PathBuf> {
        Some(self.stem()?.with_added_extension("job.toml"))
            .filter(|path| path.is_file() && self.file.as_ref() != Some(path))
    }

    /// The job file's own record, or else the first few in its folder.
    fn records_nearby(&self) -> Vec<PathBuf> {
        if let Some(record) = self.own_record() {
            return vec![record];
        }
        let folder = self.file.as_deref().and_then(Path::parent).unwrap_or(Path::new(""));
        let entries = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
        let paths = entries.map(|entry| folder.join(entry.file_name()));
        let mut records: Vec<PathBuf> =
            paths.filter(|path| Stored::is_record_name(path) && self.file.as_ref() != Some(path)).collect();
        records.sort();
        records.truncate(3);
        records
    }

    /// The name that outputs take from the job file: `hall` for `hall.job.toml`.
    pub(super) fn stem(&self) -> Option<PathBuf> {
        let stem = self.file.as_deref()?.with_extension("");
        Some(if stem.extension().is_some_and(|extension| extension == "job") {
            stem.with_extension("")
        } else {
            stem
        })
    }
}

impl Given {
    /// The job of cards that are already on paper. It warns if flags have made them other cards.
    pub(super) fn printed(self, console: Console) -> Result<Job> {
        let job = build(self.options)?;
        for doubt in job.options().reading.doubts.iter() {
            console.warn(doubt);
        }
        if let Some(earlier) = self.record.as_ref().and_then(|(record, path)| Earlier::of(record, path)) {
            let sheets = job.sheets(..)?;
            for warning in earlier.reassigned(&sheets).iter() {
                console.warn(warning);
            }
        }
        Ok(job)
    }
}

fn lacks_seed(options: &Options) -> bool {
    options.faces.seed.is_none() && options.faces.deck.is_none()
}

fn build(mut options: Options) -> Result<Job> {
    // A record without a series was printed without one.
    if options.look.series.is_none() && options.version.is_none() {
        options.look.series = today::as_series();
    }
    today::date(&mut options.sheets.press);
    // With one colour the paper decides nothing about the cards, so it can follow the locale, as a programme's does.
    // Where that is Letter, scripts rely on Legal for a job that names its colour.
    if options.sheets.paper.paper.is_none()
        && (options.is_for_home()
            || options.event.games.is_some()
            || options.is_small_in_one_color() && home_paper() == "a4")
    {
        options.sheets.paper.paper = Some(home_paper().into());
    }
    Job::with_unread_pictures(JobOptions(options))
}

fn late_start(job: &Job) -> Option<Error> {
    let start = job.options().faces.start.filter(|&start| start > 1)?;
    let message = format!(
        "--start {} has a new random seed, so these cards may repeat an earlier run's",
        grouped(start)
    );
    Some(Error::new(message).with_hint("give that run's job record, or the --seed from its cards"))
}

/// A warning for the default paper of a hall, where no printer holds it.
fn foreign_paper(job: &Job) -> Option<Error> {
    (job.paper().name == "legal" && home_paper() == "a4").then(|| {
        let per_sheet = job.options().sheets.per_sheet.unwrap_or(1);
        Error::new("this is laid out on Legal paper (8.5 x 14 in), and the usual paper in your locale is A4")
            .with_hint(format!(
                "--paper a4 --per-sheet {per_sheet} keeps the counts; --paper legal says that Legal is meant"
            ))
    })
}

/// Ten digits: short enough to type from a card.
pub(super) fn random_seed() -> Result<u64> {
    let random = getrandom::u64().map_err(|cause| {
        Error::new(format!("the system gave no random number: {cause}")).with_hint("choose a --seed yourself")
    })?;
    Ok(1_000_000_000 + random % 9_000_000_000)
}
