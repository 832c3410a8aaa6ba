//! Where the date enters.

use chrono::{Datelike, Local};

use crate::paper::PressOptions;

/// Today as YYYYMMDD.
pub(super) fn as_series() -> Option<u64> {
    let today = Local::now();
    let year = u64::try_from(today.year()).ok()?;
    Some(year * 10_000 + u64::from(today.month() * 100 + today.day()))
}

/// Gives a PDF/X file that has no date today's.
pub(super) fn date(press: &mut PressOptions) {
    if press.pdfx.is_some() && press.pdfx_date.is_none() {
        press.pdfx_date = Some(Local::now().date_naive().to_string().into());
    }
}
