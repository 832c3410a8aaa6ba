//! From a request to its reply.

use serde_json::json;

use super::message::{Action, Reply, Request};
use super::store::{Need, Store};
use super::task::Task;
use super::{archive, cards, catalogue, merging, remarks};
use crate::base::error::Result;

/// The engine, with the files that it has been sent.
pub struct Studio {
    store: Store,
}

impl Default for Studio {
    fn default() -> Self {
        crate::svg::hear_the_parser();
        Self { store: Store::default() }
    }
}

impl Studio {
    /// The reply to a `request`, which may say what is wrong with it. Meanwhile `progress` hears percentages,
    /// and can stop the work by returning false.
    pub fn answer(&mut self, request: &[u8], progress: &(dyn Fn(u8) -> bool + Sync)) -> Vec<u8> {
        let refusal = |error, request| Reply::new(json!({ "error": remarks::error(&error, request) }));
        let reply = match Request::read(request) {
            Ok((request, body)) => self
                .reply(&request, body, &Task::new(progress))
                .unwrap_or_else(|error| refusal(error, Some(&request))),
            Err(error) => refusal(error, None),
        };
        reply.into_bytes()
    }

    fn reply(&mut self, request: &Request, body: &[u8], task: &Task) -> Result<Reply> {
        let missing = self.store.receive(&request.files, body)?;
        if !missing.is_empty() {
            return Ok(Reply::new(json!({ "missing": missing })));
        }
        let originals = || self.store.originals(&request.files);
        let small = |for_cells: Need| {
            let is_for_cell =
                |name: &str| request.text("images").is_some_and(|folder| name.starts_with(folder));
            let need = |name: &str| if is_for_cell(name) { for_cells } else { Need::Card };
            self.store.for_preview(&request.files, need, task)
        };
        match request.action {
            Action::Setup => Ok(catalogue::setup(request)),
            Action::Theme => catalogue::theme(request),
            Action::Starter => catalogue::starter(request),
            Action::Unzip => archive::unzip(&*originals(), request.name()?.as_ref()),
            // A record knows its pictures by their hashes.
            Action::CardsPreview if request.name.is_some() => cards::preview(request, |_| Ok(originals())),
            Action::CardsPreview => cards::preview(request, small),
            Action::CardsPdf => cards::pdf(request, &originals(), task),
            Action::CardsJob => cards::for_command_line(request, &originals()),
            Action::Claim => cards::claim(request, &originals()),
            Action::MergeCard | Action::MergeSheet => merging::answer(request, &small(Need::Card)?, task),
            Action::MergePdf | Action::MergePngs | Action::MergeJob => {
                merging::answer(request, &originals(), task)
            }
        }
    }
}
