//! Writing a run of sheets: its PDF or the parts of it, its record and its manifest, all or none.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::checked::Job;
use super::options::Options;
use super::sheets::Sheets;
use super::tables::write_manifest;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::shell_word;
use crate::files::encoding::{Decoding, decode_text};
use crate::files::output::{Outputs, Stored, earlier_parts, is_stream, named_parts};
use crate::files::real_path;

/// What to write, and where.
pub(crate) struct PrintRun<'a> {
    pub(crate) sheets: Sheets<'a>,
    pub(crate) output: &'a Path,
    /// The most sheets in one file.
    pub(crate) split: Option<u64>,
    pub(crate) manifest: Option<&'a Path>,
    /// Whether another job's files may be replaced.
    pub(crate) force: bool,
    /// The record that these sheets are added to, and its options as they were read.
    pub(crate) extends: Option<(&'a Path, &'a Options)>,
}

/// What a run has written.
pub(crate) struct Printed {
    /// The PDFs: at least one.
    pub(crate) files: Vec<PathBuf>,
    /// A stream has none.
    pub(crate) record: Option<PathBuf>,
    /// The size of the PDFs.
    pub(crate) bytes: u64,
    /// A warning of files that an earlier run has left among them.
    pub(crate) leftovers: Option<Error>,
}

impl PrintRun<'_> {
    pub(crate) fn write(&self) -> Result<Printed> {
        let parts = match self.split {
            Some(most) => named_parts(self.output, most, self.sheets.split(most))?,
            None => vec![(self.output.to_owned(), self.sheets.clone())],
        };
        let record = match self.extends {
            Some((path, _)) => Some(path.to_owned()),
            None => (!is_stream(self.output)).then(|| record_of(self.output)),
        };
        let is_name_used = self.split.is_some() || record.as_deref().is_some_and(Path::exists);

        // The record takes its name first, so that no cards ever exist without it.
        let outputs = Outputs::sparing(self.sheets.job.inputs());
        if let Some((path, earlier)) = self.extends {
            extend_record(&outputs, self.sheets.job, path, earlier)?;
        } else if let Some(path) = &record {
            // Where nothing can be written, the file to name is the one that was asked for.
            add_record(&outputs, self.sheets.job, path, self.force).map_err(|error| match error.kind() {
                ErrorKind::Read | ErrorKind::Write => {
                    Outputs::default().write_bytes(self.output, &[]).err().unwrap_or(error)
                }
                _ => error,
            })?;
        }
        if let Some(path) = self.manifest {
            if record.as_ref().is_some_and(|record| real_path(record) == real_path(path)) {
                let message = format!("{} is already another file of this job: its record", path.display());
                return Err(Error::new(message).with_hint("choose another name"));
            }
            outputs.write(path, |file| write_manifest(file, &parts))?;
        }
        let mut bytes = 0;
        for (path, part) in &parts {
            if self.split.is_some() && !self.force {
                spare_other_job(path)?;
            }
            if self.extends.is_some() && !self.force && !is_stream(path) && path.exists() {
                let message =
                    format!("{} exists, and may hold books that are not yet on paper", path.display());
                return Err(in_the_way(message));
            }
            bytes += part.add_pdf(&outputs, path)?;
        }
        outputs.commit()?;

        let files: Vec<PathBuf> = parts.into_iter().map(|(path, _)| path).collect();
        let leftovers = match is_name_used {
            true => earlier_parts(self.output, ".pdf", &files, |part| record_of(part).exists()),
            false => None,
        };
        Ok(Printed { files, record, bytes, leftovers })
    }
}

fn record_of(pdf: &Path) -> PathBuf {
    pdf.with_extension("job.toml")
}

/// The refusal to replace a PDF.
fn in_the_way(message: String) -> Error {
    Error::new(message).of_kind(ErrorKind::Protected).with_hint(message!(
        "choose another name with {output}, or replace it with {force}",
        output = Mention::Output,
        force
    ))
}

/// Refuses a part whose name is that of another job's PDF.
fn spare_other_job(part: &Path) -> Result<()> {
    let record = record_of(part);
    if part.exists() && record.exists() {
        return Err(in_the_way(format!(
            "{} is the PDF of another job, {}",
            part.display(),
            record.display()
        )));
    }
    Ok(())
}

/// Adds the record, unless the same one is already there.
fn add_record(outputs: &Outputs, job: &Job, path: &Path, force: bool) -> Result<()> {
    let text = job.record(path.parent().unwrap_or(Path::new("")))?;
    let is_there = holds_record(path, &text);
    if is_there || !force {
        let path = path.to_owned();
        let text = text.clone();
        outputs.require(move || {
            if !path.exists() || holds_record(&path, &text) {
                return Ok(());
            }
            let name = path.display();
            let word = shell_word(&path);
            let message =
                format!("{name} records a different job, and may be the only key to cards already on paper");
            Err(Error::new(message).of_kind(ErrorKind::Protected).with_hint(message!(
                "choose another name with {output}, print that job again with {print} {word}, \
                 or replace it with {force}",
                output = Mention::Output,
                print = Mention::Printing,
                force
            )))
        })?;
    }
    if is_there {
        Ok(())
    } else {
        outputs.store(path, Stored::Record, |file| file.write_all(text.as_bytes()))
    }
}

/// Replaces a record with that of `job`, which only adds to it, unless another run has come in between.
fn extend_record(outputs: &Outputs, job: &Job, path: &Path, earlier: &Options) -> Result<()> {
    let text = job.record(path.parent().unwrap_or(Path::new("")))?;
    let place = path.to_owned();
    let earlier = earlier.clone();
    outputs.require(move || {
        if Options::from_file(earlier.reading.files.clone(), &place, &Decoding::default())? == earlier {
            return Ok(());
        }
        let error = Error::new(format!("{} has changed while these books were made", place.display()));
        Err(error.of_kind(ErrorKind::Changed).with_hint("give the same command again"))
    })?;
    outputs.store(path, Stored::Record, |file| file.write_all(text.as_bytes()))
}

/// Whether the file at `path` records the same job as `text`.
fn holds_record(path: &Path, text: &str) -> bool {
    std::fs::read(path).is_ok_and(|bytes| {
        bytes == text.as_bytes() || Options::from_toml(&decode_text(&bytes)) == Options::from_toml(text)
    })
}

impl Sheets<'_> {
    /// Parts of at most `most` sheets. A book is split only if it is longer than that.
    fn split(&self, most: u64) -> impl Iterator<Item = Self> {
        let book = self.job.book_shape().map_or(1, |(length, _)| length);
        let (step, skipped) =
            if most >= book { (most / book * book, self.pages.start % book) } else { (most, 0) };
        let starts =
            (self.pages.start - skipped..self.pages.end).step_by(usize::try_from(step).unwrap_or(usize::MAX));
        starts.map(move |start| Self {
            pages: start.max(self.pages.start)..start.saturating_add(step).min(self.pages.end),
            ..self.clone()
        })
    }
}
