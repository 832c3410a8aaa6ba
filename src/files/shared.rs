//! A handle on the `Files` that a job keeps reading from.

use std::ops::Deref;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use super::disk::DiskFiles;
use super::source::Files;

/// The disk, unless it is given others. It is only read through, so its holders stay unwind safe.
#[derive(Debug)]
pub(crate) struct SharedFiles(AssertUnwindSafe<Arc<dyn Files>>);

impl SharedFiles {
    pub(crate) fn new(files: impl Files + 'static) -> Self {
        Self(AssertUnwindSafe(Arc::new(files)))
    }

    /// For what reads a file later, as a lazy image does.
    pub(crate) fn handle(&self) -> &Arc<dyn Files> {
        &self.0
    }
}

impl Default for SharedFiles {
    fn default() -> Self {
        Self::new(DiskFiles)
    }
}

impl Clone for SharedFiles {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(Arc::clone(&self.0)))
    }
}

impl Deref for SharedFiles {
    type Target = dyn Files;

    fn deref(&self) -> &Self::Target {
        &**self.0
    }
}
