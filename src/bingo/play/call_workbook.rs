//! A workbook of calls, as the text that it would be pasted as.

use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::wording::grouped;
use crate::table::{Row, used_columns, workbook};

const MAX_SHEET_CELLS: usize = 100_000;

/// The sheet of a workbook with tabs between its cells, or `None` if `bytes` are no workbook.
pub(crate) fn sheet_as_text(bytes: &[u8], notes: &mut Vec<Message>) -> Result<Option<String>> {
    if !workbook::is_workbook(bytes) {
        return Ok(None);
    }
    let rows = workbook::read(bytes, notes)?.rows;
    let columns = used_columns(&rows);
    if rows.len().saturating_mul(columns.len()) > MAX_SHEET_CELLS {
        return Err(Error::too_large(format!(
            "it is over the limit of {} cells",
            grouped(MAX_SHEET_CELLS as u64)
        ))
        .with_hint("copy the calls into a file of their own"));
    }
    let line = |row: &Row| {
        let mut cells = row.cells.iter().peekable();
        let cell = |column: &usize| cells.next_if(|cell| cell.0 == *column).map_or("", |cell| &cell.1);
        columns.iter().map(cell).collect::<Vec<_>>().join("\t") + "\n"
    };
    Ok(Some(rows.iter().map(line).collect()))
}
