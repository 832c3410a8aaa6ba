//! The user's locale, which decides the usual paper, the likeliest text encoding, and hyphenation.

use crate::base::locale;
use crate::paper::usual_paper;

/// The tag for one `category` of the locale: `en_GB`.
fn tag(category: &str) -> Option<String> {
    let variables = ["LC_ALL", category, "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    let locale = variables.into_iter().find(|value| !value.is_empty()).or_else(sys_locale::get_locale)?;
    locale.split(['.', '@']).next().map(String::from)
}

/// In capitals: `GB`.
fn country(category: &str) -> Option<String> {
    locale::country(&tag(category)?)
}

/// The language that the user writes: `en`.
pub(super) fn text_language() -> Option<String> {
    locale::language(&tag("LC_CTYPE")?)
}

/// The paper that a home printer holds.
pub(super) fn home_paper() -> &'static str {
    usual_paper(country("LC_PAPER").as_deref())
}

/// The country whose encodings a text file is likeliest to have.
pub(super) fn text_region() -> Option<String> {
    country("LC_CTYPE")
}
