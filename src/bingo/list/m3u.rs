//! M3U playlists: each song's title and artist, from its `#EXTINF` line or else its file's name.

use quick_m3u8::HlsLine;
use quick_m3u8::config::ParsingOptions;
use quick_m3u8::custom_parsing::line::parse;
use quick_m3u8::tag::{KnownTag, hls};

use crate::base::error::Result;
use crate::base::message::Message;
use crate::base::on_demand::seldom_used;
use crate::base::wording::{counted, some_of};
use crate::table::{Table, left_out};

const SOUND_FILES: [&str; 12] =
    ["mp3", "m4a", "flac", "ogg", "opus", "wav", "wma", "aac", "aif", "aiff", "mp4", "m4p"];

pub(super) fn is_m3u(text: &str) -> bool {
    ["#EXTM3U", "#EXTINF"].iter().any(|tag| text.trim_start().starts_with(tag))
}

pub(super) fn read(text: &str, notes: &mut Vec<Message>) -> Result<Table> {
    seldom_used();
    let options = ParsingOptions::builder().with_parsing_for_inf().build();
    let mut table = Table::default();
    table.header = Some(true);
    table.add_row(["title", "artist"])?;
    let mut title: Option<String> = None;
    let mut from_files = Vec::new();
    let mut nameless = Vec::new();
    for line in text.lines() {
        let name = match parse(line.trim(), &options).map(|line| line.parsed) {
            Ok(HlsLine::KnownTag(KnownTag::Hls(hls::Tag::Inf(inf)))) => title.replace(inf.title().into()),
            // Some players put attributes after the length, which the standard does not allow.
            Ok(HlsLine::UnknownTag(tag)) if tag.name() == "INF" => {
                let after_attributes = line.rsplit_once("\",").or(line.split_once(','));
                title.replace(after_attributes.map_or("", |(_, name)| name).into())
            }
            Ok(HlsLine::Uri(place)) => match title.take().filter(|title| !title.trim().is_empty()) {
                Some(title) => Some(title),
                None => {
                    let name = name_of_file(&place);
                    match &name {
                        Some(name) => from_files.push(name.clone()),
                        None => nameless.push(place.into_owned()),
                    }
                    name
                }
            },
            _ => None,
        };
        add_song(&mut table, name)?;
    }
    add_song(&mut table, title)?;
    if !from_files.is_empty() {
        let songs = counted(from_files.len() as u64, "song");
        notes.push(format!("named {songs} with no title after the file: {}", some_of(&from_files)).into());
    }
    notes.extend(left_out("untitled link", &nameless));
    Ok(table)
}

/// `name` is `Artist - Title`, or a title alone.
fn add_song(table: &mut Table, name: Option<String>) -> Result<()> {
    let Some(name) = name else { return Ok(()) };
    // A player that knows no title writes the file's name, or its whole path.
    let name =
        if without_extension(&name).is_some() { name_of_file(&name).unwrap_or_default() } else { name };
    let mut parts = name.match_indices(['-', '–']).map(|(at, dash)| (&name[..at], &name[at + dash.len()..]));
    let is_spaced = |(before, after): &(&str, &str)| {
        before.ends_with(char::is_whitespace) && after.starts_with(char::is_whitespace)
    };
    let (artist, title) = parts.find(is_spaced).unwrap_or(("", &name));
    if title.trim().is_empty() { table.add_row([artist]) } else { table.add_row([title, artist]) }
}

/// A file's name without its folder, extension and track number. A stream has none.
fn name_of_file(place: &str) -> Option<String> {
    let is_address = place.contains("://");
    let path = if is_address { place.split(['?', '#']).next()? } else { place };
    let name = path.rsplit(['/', '\\']).next()?;
    let name = match without_extension(name) {
        Some(name) => name,
        None if is_address || place.starts_with("spotify:") => return None,
        None => name,
    };
    let name =
        if is_address { percent_encoding::percent_decode_str(name).decode_utf8_lossy() } else { name.into() };
    let name = name.replace('_', " ");
    let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_numbered = name.starts_with('0')
        || name.len() - rest.len() <= 2 && rest.starts_with(". ")
        || rest.starts_with(" - ") && name.len() - rest.len() == 2;
    let title = rest.trim_start_matches([' ', '.', '-']);
    Some(if is_numbered && !title.is_empty() { title.into() } else { name })
}

fn without_extension(name: &str) -> Option<&str> {
    let (stem, extension) = name.trim().rsplit_once('.')?;
    SOUND_FILES.iter().any(|known| known.eq_ignore_ascii_case(extension)).then_some(stem)
}
