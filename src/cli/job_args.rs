//! The job file and job flags that most commands share. The seed, the date and the locale enter here.

use std::path::{Path, PathBuf};

use chrono::Datelike;

use super::console::Console;
use crate::error::{Error, Result};
use crate::job::{Job, JobOptions, Options};
use crate::phrase::grouped;

#[derive(clap::Args)]
pub(super) struct JobArgs {
    /// A job file or job record (TOML); flags override it
    #[arg(value_name = "JOB")]
    pub(super) file: Option<PathBuf>,
    #[command(flatten)]
    pub(super) flags: Options,
}

impl JobArgs {
    /// The job's options, with no defaults filled in.
    pub(super) fn given(&self) -> Result<Options> {
        match &self.file {
            Some(path) => Options::from_file(path)?.overridden_by(self.flags.clone()),
            None => Ok(self.flags.clone()),
        }
    }

    /// The job, with a random seed if it needs one and has none. Its warnings are shown.
    pub(super) fn resolve(&self, console: Console) -> Result<Job> {
        let mut options = self.given()?;
        let new_seed = lacks_seed(&options);
        if new_seed {
            options.seed = Some(random_seed()?);
        }
        let start = options.start.filter(|&start| start > 1 && new_seed);
        let job = build(options)?;
        if let Some(start) = start {
            let message = format!(
                "--start {} has a new random seed, so these cards may repeat an earlier run's",
                grouped(start)
            );
            console.warn(
                &Error::new(message).with_hint("give that run's job record, or the --seed from its cards"),
            );
        }
        job.list_source().notes.iter().for_each(|note| console.say(note));
        job.warnings().iter().for_each(|warning| console.warn(warning));
        Ok(job)
    }

    /// The job of cards that are already on paper, for which no seed may be made up.
    pub(super) fn resolve_printed(&self) -> Result<Job> {
        let options = self.given()?;
        if lacks_seed(&options) {
            return Err(Error::new("nothing says which cards were printed").with_hint(
                "give the job record (NAME.job.toml), the --deck, or the --seed from a card's footer",
            ));
        }
        build(options)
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

fn lacks_seed(options: &Options) -> bool {
    options.seed.is_none() && options.deck.is_none()
}

fn build(mut options: Options) -> Result<Job> {
    // A record without a series was printed without one.
    if options.series.is_none() && options.version.is_none() {
        let today = chrono::Local::now();
        options.series = u64::try_from(today.year())
            .ok()
            .map(|year| year * 10_000 + u64::from(today.month() * 100 + today.day()));
    }
    if options.paper.is_none() && options.is_for_home() {
        options.paper = Some(home_paper().into());
    }
    Job::new(JobOptions(options))
}

/// Ten digits: short enough to type from a card.
pub(super) fn random_seed() -> Result<u64> {
    let random = getrandom::u64().map_err(|cause| {
        Error::new(format!("the system gave no random number: {cause}")).with_hint("choose a --seed yourself")
    })?;
    Ok(1_000_000_000 + random % 9_000_000_000)
}

/// The paper that a home printer holds in the user's country.
pub(super) fn home_paper() -> &'static str {
    const LETTER_COUNTRIES: [&str; 14] =
        ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "PR", "SV", "BZ"];
    let variable = ["LC_ALL", "LC_PAPER", "LANG"]
        .into_iter()
        .filter_map(|name| std::env::var(name).ok())
        .find(|value| !value.is_empty());
    let locale = variable.or_else(sys_locale::get_locale).unwrap_or_default();
    let language = locale.split(['.', '@']).next().unwrap_or_default();
    match language.split(['_', '-']).skip(1).find(|part| part.len() == 2) {
        Some(country) if !LETTER_COUNTRIES.contains(&country.to_uppercase().as_str()) => "a4",
        _ => "letter",
    }
}

/// A path as one word of a shell command.
pub(super) fn shell_word(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "/._-+:@,".contains(c) || (cfg!(windows) && c == '\\')) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}
