//! A face's number as it is printed, and telling a user which card they may have meant.

use super::checked::Job;
use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use crate::bingo::deck::FaceNumber;

impl Job {
    pub(super) fn group_of(&self, face: FaceNumber) -> Option<u64> {
        self.schedule.seat(face).map(|seat| self.colors[seat.color].group)
    }

    /// A face's number as it is printed. One outside the run has no group.
    pub(crate) fn label(&self, face: FaceNumber) -> String {
        self.group_of(face).map_or_else(|| face.0.to_string(), |group| format!("{group}_{:03}", face.0))
    }

    /// The end of a message about a face outside the run: which card it is if it has only lost its
    /// underscore, or else nothing.
    pub(crate) fn likely_card(&self, face: FaceNumber) -> String {
        let digits = face.0.to_string();
        let labels = (1..=2).filter_map(|at| {
            let (group, rest) = digits.split_at_checked(at)?;
            let label = self.label(FaceNumber(rest.parse().ok()?));
            (label == format!("{group}_{rest}")).then_some(label)
        });
        let labels: Vec<String> = labels.collect();
        if labels.is_empty() { String::new() } else { format!("; did you mean {}?", labels.join(" or ")) }
    }

    pub(crate) fn check_in_run(&self, face: FaceNumber) -> Result<()> {
        let (first, last) = (grouped(self.schedule.first_face().0), grouped(self.schedule.last_face().0));
        self.schedule.seat(face).map(drop).ok_or_else(|| {
            Error::new(format!("face {} is not in this run{}", grouped(face.0), self.likely_card(face)))
                .with_hint(format!("choose one from {first} to {last}"))
        })
    }
}
