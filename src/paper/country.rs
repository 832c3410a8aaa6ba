//! The paper that a country's printers hold.

const LETTER_COUNTRIES: [&str; 14] =
    ["US", "CA", "MX", "PH", "CL", "CO", "VE", "CR", "GT", "NI", "PA", "PR", "SV", "BZ"];

/// `country` is a code in capitals, such as `GB`.
pub(crate) fn usual_paper(country: Option<&str>) -> &'static str {
    match country {
        Some(country) if !LETTER_COUNTRIES.contains(&country) => "a4",
        _ => "letter",
    }
}
