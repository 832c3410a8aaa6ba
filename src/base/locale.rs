//! The parts of a locale's tag, such as `en_GB` or `zh-Hant-TW`.

/// In capitals: `GB`.
pub(crate) fn country(tag: &str) -> Option<String> {
    tag.split(['_', '-']).skip(1).find(|part| part.len() == 2).map(str::to_uppercase)
}

/// In lower case: `en`.
pub(crate) fn language(tag: &str) -> Option<String> {
    tag.split(['_', '-']).next().map(str::to_lowercase)
}
