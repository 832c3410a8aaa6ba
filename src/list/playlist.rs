//! Playlist exports: which columns hold the title and the artist.

use super::table::Row;

/// Where several columns match, the earlier name wins.
const TITLES: &[&str] =
    &["track name", "song title", "song name", "track title", "title", "song", "track", "name"];
const ARTISTS: &[&str] = &["artist name(s)", "artist name", "artist(s)", "artists", "artist"];

/// The columns of the title and the artist, if these rows, header first, are a playlist.
pub(super) fn columns(rows: &[Row]) -> Option<(usize, usize)> {
    let named = |names: &[&str]| {
        let cells = &rows.first()?.cells;
        names
            .iter()
            .find_map(|name| cells.iter().find(|cell| cell.1.eq_ignore_ascii_case(name)))
            .map(|cell| cell.0)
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

/// Artists as a person would list them. Exports join them with a bare semicolon or comma.
pub(super) fn artists(joined: &str) -> String {
    let joined = joined.replace("\\,", ",");
    let mut listed = String::new();
    for (at, character) in joined.char_indices() {
        let after = &joined[at + character.len_utf8()..];
        let is_digit = |c: char| c.is_ascii_digit();
        let in_number = character == ',' && joined[..at].ends_with(is_digit) && after.starts_with(is_digit);
        if matches!(character, ',' | ';') && !in_number {
            listed += if after.is_empty() || after.starts_with(' ') { "," } else { ", " };
        } else {
            listed.push(character);
        }
    }
    listed
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn artists_are_parted_but_numbers_are_not() {
        assert_eq!(artists("Air;Sea,5,000 Owls,Rain\\, Again"), "Air, Sea, 5,000 Owls, Rain, Again");
    }
}
