//! The user's country, which decides the usual paper and the likeliest text encoding.

const LETTER_COUNTRIES: [&str; 14] =
    ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "PR", "SV", "BZ"];

/// The country for one `category` of the locale, in capitals: `GB`.
fn country(category: &str) -> Option<String> {
    let variables = ["LC_ALL", category, "LANG"].into_iter().filter_map(|name| std::env::var(name).ok());
    let locale = variables.into_iter().find(|value| !value.is_empty()).or_else(sys_locale::get_locale)?;
    let language = locale.split(['.', '@']).next()?;
    language.split(['_', '-']).skip(1).find(|part| part.len() == 2).map(str::to_uppercase)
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
