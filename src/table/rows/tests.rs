//! Tests of reading a table by rows, in every format.

use std::path::Path;
use std::sync::Arc;

use super::Rows;
use crate::base::error::{Error, Result};
use crate::files::encoding::Decoding;
use crate::files::{Files, MemoryFiles};

fn open(bytes: impl Into<Vec<u8>>) -> Result<(Rows, Vec<Error>)> {
    let files: Arc<dyn Files> = Arc::new(MemoryFiles::new().with("t.csv", bytes.into()));
    let wanted = |name: &str| ["name", "code"].contains(&name.to_lowercase().as_str());
    let mut warnings = Vec::new();
    let mut rows = Rows::open(&files, Path::new("t.csv"), &Decoding::default(), &wanted, &mut warnings)?;
    rows.index(|_, _| {})?;
    Ok((rows, warnings))
}

/// Each row as `name/code`.
fn cells(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let (rows, _) = open(bytes).unwrap();
    let mut reader = rows.reader().unwrap();
    let column = |name: &str| rows.columns().iter().position(|own| own.eq_ignore_ascii_case(name));
    let shown = |row| {
        let record = rows.read(&mut reader, row).unwrap();
        ["name", "code"].map(|name| column(name).and_then(|at| record.get(at)).unwrap_or("").trim()).join("/")
    };
    (0..rows.count()).map(shown).collect()
}

#[test]
fn a_table_reads_the_same_however_it_was_saved() {
    let utf16: Vec<u8> = "\u{feff}name\tcode\r\nCafé, bar\t007\r\nB\t1.50\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    let saved: [&[u8]; 13] = [
        "name,code\n\"Café, bar\",007\nB,1.50".as_bytes(),
        "\u{feff}Name;CODE\r\nCafé, bar;007\r\n;\r\n\r\nB;1.50\r\n".as_bytes(),
        "sep=;\nname;code\nCafé, bar;007\nB;1.50\n".as_bytes(),
        "Guests, spring\n\nname|code\nCafé, bar|007\nB|1.50\n".as_bytes(),
        "Name\n,code,name,\n,007,\"Café, bar\",\n,1.50,B,\n".as_bytes(),
        "name\tcode\rCafé, bar\t007\rB\t1.50\r".as_bytes(),
        b"name;code\nCaf\xE9, bar;007\nB;1.50\n",
        &utf16,
        "```csv\nname;code\nCafé, bar;007\nB;1.50\n```\n".as_bytes(),
        "```json\n[[\"name\", \"code\"], [\"Café, bar\", \"007\"], [\"B\", 1.50]]\n```".as_bytes(),
        r#"[{"name": "Café, bar", "code": "007"}, {"code": 1.50, "name": "B", "more": {"a": null}}]"#
            .as_bytes(),
        r#"{"title": "x", "rows": [["name", "code"], ["Café, bar", "007"], ["B", 1.50]]}"#.as_bytes(),
        "{\"name\": [\"Café\", \"bar\"], \"code\": \"007\"}\n{\"name\": \"B\", \"code\": 1.50}\n".as_bytes(),
    ];
    for bytes in saved {
        assert_eq!(cells(bytes), ["Café, bar/007", "B/1.50"], "{}", String::from_utf8_lossy(bytes));
    }
}

#[test]
fn a_comma_in_a_single_column_is_text_and_a_cell_may_repeat_a_name() {
    assert_eq!(cells("name\nOslo, Norway\nLima, Peru\n"), ["Oslo, Norway/", "Lima, Peru/"]);
    assert_eq!(cells("word,name\ncode,x\n"), ["x/"]);
    assert!(open("Guests\nname,code\na,b\n").unwrap().1[0].message().contains("\"Guests\""));
}

#[test]
fn any_row_can_be_read_after_any_other() {
    let lines = (0..100).map(|row| format!("\"line\n{row}\",{row}\r\n{}", ",\n".repeat(row % 3)));
    let (rows, _) = open(format!("name,code\n{}", lines.collect::<String>())).unwrap();
    let mut reader = rows.reader().unwrap();
    for row in (0..300).map(|step| step * step / 7 % 100) {
        assert_eq!(&rows.read(&mut reader, row).unwrap()[1], row.to_string());
    }
    assert_eq!(rows.place(3), "t.csv, row 4 (line 11)");
}

#[test]
fn a_fault_names_its_place_and_cause() {
    for (text, words) in [
        ("name,code\r\na,1\r\nb,c,2\r\n", "t.csv, row 2 (line 3): it has more cells"),
        ("name,code\na,\"1\nb,2\nc,3\n", "row 1 (line 2): a quote is never closed"),
        ("name,code\n", "no rows"),
        ("", "no rows"),
        ("[{\"name\": 1},", "not valid JSON"),
        ("<svg/>", "a drawing"),
    ] {
        let error = open(text).err().unwrap();
        assert!(error.message().contains(words), "{error}");
    }
}
