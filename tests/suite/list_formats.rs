//! Lists as other programs and people write them give the entries that a plain list would.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

const WORDS: [&str; 9] = ["amber", "birch", "cedar", "dune", "elm", "fjord", "glade", "heath", "isle"];

/// What was made of a list.
struct Read {
    /// Those of the job record, with a song as `title|artist`.
    entries: Vec<String>,
    record: toml::Table,
    said: String,
}

fn read(name: &str, bytes: impl AsRef<[u8]>, flags: &str) -> Read {
    let sandbox = Sandbox::new();
    sandbox.write(name, bytes);
    let mut command = sandbox.command(&format!("print --words {name} --cards 1 {flags}"));
    let ran = Ran::from(command.env("LC_ALL", "en_GB.UTF-8"));
    assert_eq!(ran.status, 0, "{name}: {}", ran.stderr);
    let record: toml::Table = sandbox.text("bingo.job.toml").parse().unwrap();
    let label = |entry: &toml::Value| {
        let parts = [Some(entry), entry.get("text"), entry.get("artist")].into_iter().flatten();
        parts.filter_map(toml::Value::as_str).collect::<Vec<_>>().join("|")
    };
    Read {
        entries: record["entries"].as_array().unwrap().iter().map(label).collect(),
        record,
        said: ran.stderr,
    }
}

fn small(name: &str, bytes: impl AsRef<[u8]>) -> Read {
    read(name, bytes, "--grid 3x3")
}

fn each(line: impl Fn(&str) -> String) -> String {
    WORDS.map(line).concat()
}

fn objects(object: impl Fn(&str) -> Value) -> Value {
    WORDS.map(object).into_iter().collect()
}

fn songs() -> Vec<String> {
    WORDS.map(|word| format!("{word}, live|The {word}s")).to_vec()
}

#[test]
fn json_gives_its_list_wherever_it_lies() {
    let numbered: serde_json::Map<_, _> =
        (1..).zip(WORDS).map(|(place, word): (u8, _)| (place.to_string(), json!(word))).collect();
    let files = [
        json!(WORDS),
        json!({ "title": "Trees", "size": 3, "squares": WORDS }),
        json!({ "tags": ["a", "b"], "things": WORDS }),
        json!({ "data": { "board": { "cells": objects(|word| json!({ "id": word.len(), "text": word, "done": false })) } } }),
        json!([{ "name": "One", "words": WORDS[..4] }, { "name": "Two", "words": WORDS[4..] }]),
        objects(|word| json!([word])),
        json!(numbered),
    ];
    for file in files {
        assert_eq!(small("a.json", format!("{file:#}")).entries, WORDS, "{file}");
        assert_eq!(small("a.txt", file.to_string()).entries, WORDS, "{file}");
    }
    assert_eq!(small("a.jsonl", each(|word| format!("{{\"word\": \"{word}\"}}\n"))).entries, WORDS);
    let escaped = r#"["say \"hello\"", "caf\u00e9", 7, "a, b", "e", "f", "g", "h", null]"#;
    assert_eq!(small("a.json", escaped).entries[..4], ["say \"hello\"", "café", "7", "a, b"]);
    for (open, close) in [("[", "]"), ("[[", "]]"), ("{{", "}}")] {
        let list = small("a.txt", each(|word| format!("{open}{word}{close}\n")));
        assert_eq!(list.entries[0], format!("{open}amber{close}"));
    }
}

#[test]
fn what_is_no_list_is_refused_and_not_dealt() {
    let sandbox = Sandbox::new();
    let files = [
        ("a.json", "[\n\"a\",\n\"b\",\n]", "not valid JSON: trailing comma at line 4"),
        ("a.json", "{\"one\": [\"a\"], \"two\": [\"b\"]}", "it has 2 columns"),
        ("a.json", &"[".repeat(200), "recursion limit"),
        ("a.md", &"- a\n".repeat(500_001), "limit of 2.0 MB for Markdown"),
        ("a.xml", "<?xml version=\"1.0\"?>\n<a/>", "XML"),
        ("a.pls", "[playlist]\nFile1=a.mp3", "PLS"),
    ];
    for (name, text, cause) in files {
        sandbox.write(name, text);
        sandbox.refused(&format!("plan --words {name}"), cause);
    }
}

#[test]
fn markdown_gives_its_items_or_its_table_without_markup() {
    let items = each(|word| format!("- {word}\n"));
    let marked = items
        .replace("birch", "**birch**")
        .replace("elm", "[elm](http://localhost)")
        .replace("- dune", "\n## More\n\n* [x] `dune`");
    let files = [
        format!("# Trees\n\nFind these:\n\n{marked}"),
        format!("---\ntitle: x\n---\nTrees\n=====\n{}", each(|word| format!("1. _{word}_\n\n"))),
        format!("# Trees\n\n| Tree |\n|---|\n{}", each(|word| format!("| *{word}* |\n"))),
        format!("# Trees\n{}", each(|word| format!("{word}\n"))),
    ];
    for (index, text) in files.iter().enumerate() {
        for name in &["a.md", "a.txt"][..if index == 1 { 1 } else { 2 }] {
            let list = small(name, text);
            assert_eq!(list.entries, WORDS, "{name}: {text}");
            assert!(list.said.contains("Trees") && list.said.contains("heading"), "{}", list.said);
        }
    }
    assert_eq!(small("a.txt", format!("Find these\n{items}")).entries, WORDS);
    assert_eq!(small("a.md", format!("- 2 * 3 \\* <my name>\n{items}")).entries[0], "2 * 3 * <my name>");
}

#[test]
fn an_m3u_playlist_gives_titles_and_artists_and_never_a_path() {
    let files = [
        format!(
            "#EXTM3U\n#曲のリスト\n{}",
            each(|word| format!("#EXTINF:180,The {word}s - {word}, live\nmusic/01.mp3\n"))
        ),
        each(|word| {
            format!(
                "#EXTINF:-1 logo=\"a,b\",The {word}s - {word}, live\r\n#EXTGRP:x\r\nhttp://localhost/1\r\n"
            )
        }),
        each(|word| format!("C:\\Music\\07 - The {word}s - {word}, live.MP3\n")),
        each(|word| {
            format!(
                "#EXTINF:1,\nfile:///music/The%20{word}s%20-%20{word},%20live.flac\nhttp://localhost/radio\n"
            )
        }),
    ];
    for text in files {
        assert_eq!(small("a.m3u", &text).entries, songs(), "{text}");
    }
    assert_eq!(small("a.m3u8", each(|word| format!("#EXTINF:1,{word}\na.mp3\n"))).entries, WORDS);
}

#[test]
fn a_playlists_headers_may_be_spelt_in_any_way() {
    let rows = each(|word| format!("The {word}s,First,\"{word}, live\"\n"));
    for header in
        ["artistName,albumName,trackName", "artist_name,album,track_name", "Artist(s),Album,SONG-TITLE"]
    {
        assert_eq!(small("a.csv", format!("{header}\n{rows}")).entries, songs(), "{header}");
    }
    let track = |word: &str| json!({ "track": { "album": { "name": "First" }, "artists": [{ "name": format!("The {word}s") }], "name": format!("{word}, live") } });
    assert_eq!(small("a.json", json!({ "items": objects(track) }).to_string()).entries, songs());
}

#[test]
fn a_bingo_header_gives_a_list_for_each_column_and_is_never_dealt() {
    let rows: String = (1..=5).map(|row| format!("b{row},i{row},n{row},g{row},o{row}\n")).collect();
    let rows = rows.replace("n3", "Free");
    for (name, top) in [("a.csv", "B,I,N,G,O\n"), ("a.txt", "Our card\n\nb,i,n,g,o\n")] {
        let list = read(name, format!("{top}{rows}"), "");
        assert_eq!((list.entries.len(), &list.entries[..2]), (24, &["b1".to_owned(), "b2".into()][..]));
        assert_eq!(list.record["entries"][23]["column"].as_integer(), Some(5));
        let mixed = read(name, format!("{top}{rows}"), "--column all");
        assert_eq!((mixed.entries.len(), &mixed.entries[..2]), (24, &["b1".to_owned(), "i1".into()][..]));
    }
}

#[test]
fn a_marked_line_names_the_free_cell_and_a_failed_formula_stays_out() {
    let list = small("a.txt", format!("{}#N/A\nSunrise (Free Space)", each(|word| format!("{word}\n"))));
    assert_eq!(
        (list.entries, list.record["free"].as_str()),
        (WORDS.map(String::from).to_vec(), Some("Sunrise"))
    );
    assert!(list.said.contains("left out 1 failed formula: \"#N/A\""), "{}", list.said);
}

#[test]
fn a_list_that_is_too_short_says_what_was_left_out_of_it() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", "cat\nCat\n#REF!");
    sandbox.refused(
        "plan --words a.txt",
        "add 23 more\na.txt: left out 1 failed formula: \"#REF!\"\na.txt: merged 1",
    );
}

#[test]
fn no_break_spaces_are_kept_and_give_way_only_where_text_would_not_fit() {
    let pasted = "a very long phrase that was pasted from a page".replace(' ', "\u{a0}");
    let list = small(
        "a.txt",
        format!("\u{a0}5\u{a0}km\u{a0}\n5 km\n10\u{202f}%\n{pasted}\n{}", each(|word| format!("{word}\n"))),
    );
    assert_eq!(list.entries[..3], ["5\u{a0}km", "10\u{202f}%", &pasted]);
}

#[test]
fn a_song_that_is_short_of_room_keeps_its_whole_first_artist() {
    let crowd = ",Another Long Name".repeat(12);
    let sandbox = Sandbox::new();
    let rows: String = (1..=24).map(|song| format!("Song {song},Owl\n")).collect();
    let print = |artists: &str| {
        sandbox.write("a.csv", format!("Title,Artist\nRain,\"{artists}\"\n{rows}"));
        sandbox.ok("preview --words a.csv --free off --seed 1 --series 1 --face 1 --dpi 72");
        sandbox.read("preview.png")
    };
    let expected = print("Wren\\, The Bold…");
    assert!(print(&format!("Wren\\, The Bold{crowd}")) == expected);
    assert!(print(&format!("Wren, The Bold{}", crowd.replace(',', ";"))) == expected);
}

#[test]
fn a_typed_playlist_is_parted_under_its_header_whatever_follows_the_mark() {
    for mark in [";", "; ", ", ", " | ", "\t"] {
        let songs = each(|word| format!("{word}{mark}Owl\n"));
        let read = small("a.txt", format!("Title{mark}Artist\n{songs}"));
        assert_eq!(read.entries, WORDS.map(|word| format!("{word}|Owl")), "{mark:?}");
    }
}

#[test]
fn a_guessed_encoding_follows_the_locale_and_is_always_reported() {
    let bytes = [each(|word| format!("{word}\n")).as_bytes(), b"\xA35 note"].concat();
    let guessed = read("a.txt", &bytes, "--grid 3x3 --quiet");
    assert_eq!(guessed.entries[9], "£5 note");
    assert!(guessed.said.contains("a.txt: guessed the encoding windows-1252"), "{}", guessed.said);
    let named = read("a.txt", &bytes, "--grid 3x3 --encoding windows-1250");
    assert!(
        named.entries[9] == "Ł5 note"
            && !named.said.contains("guessed")
            && !named.record.contains_key("encoding")
    );

    let sandbox = Sandbox::new();
    sandbox.write("a.toml", b"title = \"Caf\xE9\"");
    sandbox.write("own.txt", b"name: caf\xE9\nX...X\n.....\n.....\n.....\nX...X\n");
    for line in ["plan a.toml", "patterns a.toml", "ransom --file a.toml", "patterns --pattern-file own.txt"]
    {
        sandbox.warned(line, "guessed the encoding");
        sandbox.silent(&format!("{line} --encoding latin1"));
    }
    sandbox.refused("plan --encoding Klingon", "there is no encoding \"Klingon\"");
}
