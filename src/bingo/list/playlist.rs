//! Playlist exports: which columns hold the title and the artist.

use crate::table::{Row, header_key};

/// Where several columns match, the earlier name wins.
const TITLES: &[&str] =
    &["trackname", "songtitle", "songname", "tracktitle", "title", "song", "track", "name"];
const ARTISTS: &[&str] = &[
    "artistnames",
    "artistname",
    "artistsname",
    "artistsnames",
    "artists",
    "artist",
    "songartist",
    "performer",
    "albumartistname",
];
/// What exports put before those names, for the object that a field belongs to.
const PREFIXES: [&str; 3] = ["", "track", "mastermetadata"];

/// The columns of the title and the artist, if these rows, header first, are a playlist.
pub(super) fn columns(rows: &[Row]) -> Option<(usize, usize)> {
    let named = |names: &[&str]| {
        let cells = &rows.first()?.cells;
        let keys: Vec<String> = cells.iter().map(|cell| header_key(&cell.1)).collect();
        let is_named =
            |key: &String, name: &str| PREFIXES.iter().any(|prefix| key.strip_prefix(prefix) == Some(name));
        let place = names.iter().find_map(|name| keys.iter().position(|key| is_named(key, name)))?;
        Some(cells[place].0)
    };
    // Exportify translates its header, but always starts with the track's address, then its title.
    let by_place = || {
        let first = rows.first().filter(|header| header.cells.len() >= 4)?.cells[0].0;
        let tracks = rows.iter().filter(|row| row.cell(first).is_some_and(is_track)).count();
        (tracks * 2 >= rows.len()).then_some((first + 1, first + 3))
    };
    named(TITLES).zip(named(ARTISTS)).or_else(by_place)
}

pub(super) fn is_track(text: &str) -> bool {
    let is_id = text.len() == 22 && text.bytes().all(|byte| byte.is_ascii_alphanumeric());
    is_id || text.starts_with("spotify:")
}

/// Artists as a person would list them, and the first of them if it has a comma of its own.
///
/// Exports join them with a semicolon or else with a comma, and write a comma in a name as `\,`.
pub(super) fn artists(joined: &str) -> (String, Option<String>) {
    let separator = if joined.contains(';') { ';' } else { ',' };
    let is_digit = |c: char| c.is_ascii_digit();
    let mut names = Vec::new();
    let mut start = 0;
    for (at, _) in joined.match_indices(separator) {
        let before = &joined[..at];
        let after = &joined[at + 1..];
        let in_number = separator == ',' && before.ends_with(is_digit) && after.starts_with(is_digit);
        if !in_number && !before.ends_with('\\') {
            names.push(&joined[start..at]);
            start = at + 1;
        }
    }
    names.push(&joined[start..]);
    let unescaped = |name: &str| name.trim().replace("\\,", ",").replace("\\;", ";");
    let names: Vec<String> = names.into_iter().map(unescaped).filter(|name| !name.is_empty()).collect();
    let first = names.first().filter(|first| names.len() > 1 && first.contains(", ")).cloned();
    (names.join(", "), first)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn artists_are_parted_but_numbers_and_names_are_not() {
        let listed = |joined| artists(joined).0;
        assert_eq!(listed("Air,Sea,5,000 Owls,Rain\\,Again, Fog"), "Air, Sea, 5,000 Owls, Rain,Again, Fog");
        assert_eq!(listed("Air;Wind,Sea;\u{a0}Mr\u{a0}Fog"), "Air, Wind,Sea, Mr\u{a0}Fog");
        for joined in ["Rain\\, Again,Air", "Rain, Again;Air"] {
            assert_eq!(artists(joined), ("Rain, Again, Air".into(), Some("Rain, Again".into())));
        }
        assert_eq!(artists("Air,Rain\\, Again").1, None);
    }
}
