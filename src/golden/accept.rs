//! Makes the expected images match the actual ones.

use rayon::prelude::*;

use super::disk::{make_folders_for, read_image};
use super::pair::Pair;
use super::pairs::{Finding, Inputs};
use super::rows::{Source, validate};
use crate::base::error::{Error, Result};
use crate::files::output::Outputs;

/// Replaces, adds and removes expected images. Those that passed stay as they are.
///
/// Nothing changes if an actual image is unreadable, or if there is none: a run that went wrong
/// must not wipe out the references.
pub(crate) fn accept(outputs: &Outputs, inputs: &Inputs, findings: &[Finding<'_>]) -> Result<()> {
    if !inputs.pairs.iter().any(|pair| pair.actual.exists) {
        return Err(Error::new(format!(
            "nothing was accepted: there is no image in {}",
            inputs.actual.display()
        ))
        .with_hint("make the actual images first"));
    }
    let failed = findings.iter().filter(|finding| !finding.verdict.passed());
    let (mut copied, mut removed): (Vec<&Pair>, Vec<&Pair>) =
        failed.map(|finding| finding.pair).partition(|pair| pair.actual.exists);
    let check = |pair: &&Pair| {
        let bytes = pair.has(&pair.actual).then(|| pair.read(&pair.actual))?;
        bytes.and_then(|bytes| validate(Source { name: &pair.actual.path, bytes: &bytes })).err()
    };
    if let Some(error) = copied.par_iter().find_map_first(check) {
        return Err(error.within("nothing was accepted"));
    }
    // A PDF is one file, however many of its pages have failed.
    for pairs in [&mut copied, &mut removed] {
        pairs.dedup_by_key(|pair| &pair.expected.path);
    }
    // Removal comes first, for a name that only changed its case on a disk that ignores case.
    for pair in removed {
        outputs.remove(&pair.expected.path);
    }
    for pair in copied {
        make_folders_for(&pair.expected.path)?;
        outputs.write_bytes(&pair.expected.path, &read_image(&pair.actual.path)?)?;
    }
    Ok(())
}
