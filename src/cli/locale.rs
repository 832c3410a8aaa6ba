//! The user's locale, which decides the usual paper, the likeliest text encoding, and hyphenation.

const LETTER_COUNTRIES: [&str; 14] =
    ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "PR", "SV", "BZ"];

/// The tag for one `category` of the locale: `en_GB`.
fn tag(category: &str) -> Option<String> {
    let variables = ["LC_ALL", category, "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    let locale = variables.into_iter().find(|value| !value.is_empty()).or_else(sys_locale::get_locale)?;
    locale.split(['.', '@']).next().map(String::from)
}

/// In capitals: `GB`.
fn country(category: &str) -> Option<String> {
    tag(category)?.split(['_', '-']).skip(1).find(|part| part.len() == 2).map(str::to_uppercase)
}

/// The language that the user writes: `en`.
pub(super) fn text_language() -> Option<String> {
    tag("LC_CTYPE")?.split(['_', '-']).next().map(str::to_lowercase)
}

/// The paper that a home printer holds.
pub(super) fn home_paper() -> &'static str {
    match country("LC_PAPER") {
        Some(country) if !LETTER_COUNTRIES.contains(&country.as_str()) => "a4",
        _ => "letter",
    }
}

/// The country whose encodings a text file is likeliest to have.
pub(super) fn text_region() -> Option<String> {
    country("LC_CTYPE")
}
