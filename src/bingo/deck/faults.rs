//! What is wrong with the faces of a file: the first few by number, and a count of the rest.

use std::fmt;

use crate::base::wording::grouped;

#[derive(Debug, Default, serde::Serialize)]
pub(crate) struct Faults {
    pub(crate) count: u64,
    first: Vec<Fault>,
}

#[derive(Debug, serde::Serialize)]
struct Fault {
    face: u64,
    fault: String,
}

impl Faults {
    const NAMED: usize = 20;

    pub(super) fn add(&mut self, face: u64, fault: impl fmt::Display) {
        self.count += 1;
        if self.first.len() < Self::NAMED {
            self.first.push(Fault { face, fault: fault.to_string() });
        }
    }
}

/// An indented line for each face, every one after a line break.
impl fmt::Display for Faults {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for Fault { face, fault } in &self.first {
            write!(f, "\n  face {}: {fault}", grouped(*face))?;
        }
        match self.count - self.first.len() as u64 {
            0 => Ok(()),
            more => write!(f, "\n  and {} more", grouped(more)),
        }
    }
}
