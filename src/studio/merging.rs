//! Cards from a template and a table: a preview of a card or a sheet, the PDF, the PNGs, and the job.

use std::sync::Arc;

use serde_json::{Value, json};

use super::catalogue::usual_paper;
use super::command::MergeWords;
use super::message::{Action, Reply, Request};
use super::supplied::Supplied;
use super::task::Task;
use super::{archive, remarks};
use crate::base::error::Result;
use crate::base::locale;
use crate::base::on_demand::seldom_used;
use crate::base::wording::counted;
use crate::merge::{Look, Merge, Options, Written};

struct Run<'a> {
    request: &'a Request,
    files: &'a Supplied,
    merge: Merge,
    /// Those of a PDF.
    options: Options,
    /// What its files are called.
    stem: String,
}

pub(super) fn answer(request: &Request, files: &Arc<Supplied>, task: &Task) -> Result<Reply> {
    seldom_used();
    let options = MergeWords::for_sheets(request)?.options()?;
    let merge = Merge::open(&options, files.clone(), locale::country(&request.locale))?;
    let stem = options.template.file_stem().unwrap_or_default().to_string_lossy().into();
    let run = Run { request, files, merge, options, stem };
    match request.action {
        Action::MergePdf => run.pdf(task),
        Action::MergePngs => run.pngs(task),
        Action::MergeJob => run.for_command_line(task),
        action => run.preview(action == Action::MergeSheet),
    }
}

impl Run<'_> {
    fn preview(&self, is_of_sheet: bool) -> Result<Reply> {
        let Self { request, merge, options, .. } = self;
        let look = Look { index: request.index, side: request.side, pixels: request.pixels };
        let (written, sheet) =
            merge.sheet_proof(options, usual_paper(request), is_of_sheet.then_some(look))?;
        let proof = match sheet {
            Some(proof) => proof,
            None => merge.card_proof(&MergeWords::for_images(request)?.options()?, look)?,
        };
        let steps = if is_of_sheet { written.sheets } else { written.cards };
        let index = request.index.min(steps - 1);
        let card = if is_of_sheet { index * written.per_sheet } else { index };
        let mut reply = self.described(Some(&written));
        reply.head["steps"] = steps.into();
        reply.head["index"] = index.into();
        reply.head["columns"] = json!(merge.column_names());
        reply.head["bindings"] = json!(merge.bindings(options, card)?);
        reply.head["sides"] = proof.sides.into();
        Ok(reply.with_file("side.png", proof.png))
    }

    fn write_pdf(&self, task: &Task) -> Result<(Vec<u8>, Written)> {
        task.file(|out| self.merge.write_pdf(&self.options, usual_paper(self.request), out, task))
    }

    fn pdf(&self, task: &Task) -> Result<Reply> {
        let (pdf, written) = self.write_pdf(task)?;
        Ok(self.described(Some(&written)).with_file(format!("{}.pdf", self.stem), pdf))
    }

    fn pngs(&self, task: &Task) -> Result<Reply> {
        let options = MergeWords::for_images(self.request)?.options()?;
        let zip = archive::zipped(self.merge.pngs(&options, |bytes| task.admit(bytes), task)?)?;
        Ok(self.described(None).with_file(format!("{}-png.zip", self.stem), zip))
    }

    /// Only drawing every row shows which files the job needs.
    fn for_command_line(&self, task: &Task) -> Result<Reply> {
        let (_, written) = self.write_pdf(task)?;
        let paper = if written.paper.is_some() { usual_paper(self.request) } else { "card" };
        let command = MergeWords::for_sheets(self.request)?.command(paper, &format!("{}.pdf", self.stem));
        let mut used = self.files.used()?;
        used.entry("command.txt".into()).or_insert_with(|| format!("{command}\n").into());
        Ok(Reply::new(json!({ "command": command }))
            .with_file(format!("{}.zip", self.stem), archive::zipped(used)?))
    }

    /// The counts of what was `written`, and all that there is to say so far.
    fn described(&self, written: Option<&Written>) -> Reply {
        let request = self.request;
        let warnings = self.merge.warnings();
        let advice = written.into_iter().flat_map(|written| written.advice.clone());
        let notes =
            self.merge.remarks().into_iter().chain(self.files.guesses().map(Into::into)).chain(advice);
        let warnings = warnings.iter().map(|warning| remarks::warning(warning, request));
        let mut head = json!({ "remarks": Value::from_iter(warnings.chain(notes.map(|note| remarks::note(note, request)))) });
        if let Some(Written { cards, sheets, pages, paper, .. }) = written {
            head["paper"] = match paper {
                Some(paper) => counted(*sheets, &format!("{paper} sheet")),
                None => counted(*pages, "page"),
            }
            .into();
            head["counts"] = counted(*cards, "card").into();
        }
        Reply::new(head)
    }
}
