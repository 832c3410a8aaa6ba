//! Lists in XLSX and ODS workbooks: what shows is read, and the rest is reported.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::sandbox::Sandbox;

const WORDS: [&str; 9] = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen", "owl"];

pub fn zip<N: AsRef<str>, T: AsRef<[u8]>>(parts: impl IntoIterator<Item = (N, T)>) -> Vec<u8> {
    let mut writer = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        writer.start_file(name.as_ref(), SimpleFileOptions::default()).unwrap();
        writer.write_all(text.as_ref()).unwrap();
    }
    writer.finish().unwrap().into_inner()
}

fn link(id: &str, kind: &str, target: &str) -> String {
    let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
    format!(r#"<Relationship Id="{id}" Type="{kind}" Target="{target}"/>"#)
}

/// A workbook of sheets, each with its attributes and its XML. `settings` go in the main part.
pub fn xlsx(sheets: &[(&str, &str)], settings: &str) -> Vec<u8> {
    let mut parts = Vec::new();
    let mut tabs = String::new();
    let mut links = link("s", "sharedStrings", "sharedStrings.xml") + &link("f", "styles", "styles.xml");
    for (index, (attributes, xml)) in sheets.iter().enumerate() {
        tabs += &format!(r#"<sheet {attributes} sheetId="{index}" r:id="r{index}"/>"#);
        links += &link(&format!("r{index}"), "worksheet", &format!("/xl/worksheets/{index}.xml"));
        parts.push((format!("xl/worksheets/{index}.xml"), format!("<worksheet>{xml}</worksheet>")));
    }
    let main = link("w", "officeDocument", "xl/workbook.xml");
    let strings = r#"<sst><si><t>fish &amp; chips</t></si>
        <si><r><rPr><b/></rPr><t>caf</t></r><r><t>&#233;_x000D_
        noir</t></r><rPh><t>reading</t></rPh></si></sst>"#;
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="&quot;£&quot;0.00"/>
        <numFmt numFmtId="165" formatCode="d\ mmm\ yyyy"/><numFmt numFmtId="166" formatCode="@\!"/></numFmts>
        <cellStyleXfs><xf numFmtId="10"/></cellStyleXfs>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="12"/><xf numFmtId="164"/>
        <xf numFmtId="165"/><xf numFmtId="14"/><xf numFmtId="11"/><xf numFmtId="166"/></cellXfs>
        <dxfs><dxf><numFmt numFmtId="164" formatCode="0"/></dxf></dxfs></styleSheet>"#;
    for (name, xml) in [
        ("_rels/.rels", format!("<Relationships>{main}</Relationships>")),
        ("xl/workbook.xml", format!("<workbook>{settings}<sheets>{tabs}</sheets></workbook>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/SharedStrings.xml", strings.into()),
        ("xl/styles.xml", styles.into()),
    ] {
        parts.push((name.into(), xml));
    }
    zip(parts)
}

fn xlsx_cell(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// Sheet data with a row for each of the words, and then `rows`.
fn xlsx_words(rows: &str) -> String {
    let words = WORDS.map(|word| format!("<row>{}</row>", xlsx_cell(word))).concat();
    format!("<sheetData>{words}{rows}</sheetData>")
}

fn one_xlsx(sheet: &str) -> Vec<u8> {
    xlsx(&[(r#"name="One""#, sheet)], "")
}

/// A workbook of sheets, each with its attributes and its XML. The style `off` hides a sheet.
fn ods(sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut tables = String::new();
    for (attributes, xml) in sheets {
        tables += &format!("<table:table {attributes}>{xml}</table:table>");
    }
    let content = format!(
        r#"<?xml version="1.0"?><office:document-content><office:automatic-styles>
        <style:style style:name="on"><style:table-properties table:display="true"/></style:style>
        <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
        </office:automatic-styles><office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>
        </office:document-content>"#
    );
    zip([("content.xml", content)])
}

fn ods_cell(attributes: &str, text: &str) -> String {
    format!("<table:table-cell {attributes}><text:p>{text}</text:p></table:table-cell>")
}

fn ods_row(attributes: &str, cells: &str) -> String {
    format!("<table:table-row {attributes}>{cells}</table:table-row>")
}

fn ods_words(rows: &str) -> String {
    WORDS.map(|word| ods_row("", &ods_cell("", word))).concat() + rows
}

fn one_ods(sheet: &str) -> Vec<u8> {
    ods(&[(r#"table:name="One""#, sheet)])
}

/// Checks that `book` gives the words and `others`, with exactly these notes.
#[track_caller]
fn check(book: &[u8], flags: &str, others: &[&str], notes: &[&str]) {
    let sandbox = Sandbox::new();
    sandbox.write("book", book);
    let job = format!("faces --words book --header no --grid 3x3 --seed 1 --cards 1 {flags}");
    let said = sandbox.ok(&job).stderr;
    let said: Vec<&str> = said.lines().filter_map(|line| Some(line.split_once("book: ")?.1)).collect();
    assert_eq!(said, notes);
    sandbox.ok(&format!("{} -o a.pdf", job.replace("faces", "print")));
    let record: toml::Table = sandbox.text("a.job.toml").parse().unwrap();
    let entries: Vec<&str> =
        record["entries"].as_array().unwrap().iter().map(|entry| entry.as_str().unwrap()).collect();
    assert_eq!(entries, [&WORDS, others].concat());
}

#[track_caller]
fn refused(book: &[u8], words: &str) {
    let sandbox = Sandbox::new();
    sandbox.write("book", book);
    sandbox.refused("faces --words book --seed 1", words);
}

#[test]
fn hidden_sheets_stay_out() {
    let notes = ["left out 2 hidden sheets: \"Old\", \"R&D\"", "read only the sheet \"New\""];
    let other = format!("<sheetData><row>{}</row></sheetData>", xlsx_cell("other"));
    let sheets = [
        (r#"name="Old" state="hidden""#, &*other),
        (r#"name="Empty""#, "<sheetData/>"),
        (r#"name="New" state="visible""#, &xlsx_words("")),
        (r#"name="R&amp;D" state="veryHidden""#, &other),
        (r#"name="Later""#, &other),
    ];
    check(&xlsx(&sheets, ""), "", &[], &notes);
    let other = ods_row("", &ods_cell("", "other"));
    let sheets = [
        (r#"table:name="Old" table:style-name="off""#, &*other),
        (r#"table:name="Empty""#, ""),
        (r#"table:name="New" table:style-name="on""#, &ods_words("")),
        (r#"table:name="R&amp;D" table:style-name="off""#, &other),
        (r#"table:name="Later""#, &other),
    ];
    check(&ods(&sheets), "", &[], &notes);
}

#[test]
fn hidden_filtered_and_collapsed_rows_stay_out_and_empty_ones_need_no_note() {
    let notes = ["left out 4 hidden rows: 10 to 12, 14"];
    let no = xlsx_cell("no");
    let rows = format!(
        r#"<row hidden="1">{no}</row><row hidden="true" outlineLevel="1">{no}</row><row ht="0">{no}</row>
        <row hidden="false" collapsed="1">{}</row><row hidden="1">{no}</row><row r="99" hidden="1"><c s="1"/></row>"#,
        xlsx_cell("yes")
    );
    check(&one_xlsx(&xlsx_words(&rows)), "", &["yes"], &notes);
    let no = ods_cell("", "no");
    let rows = [
        ods_row(r#"table:visibility="collapse" table:number-rows-repeated="2""#, &no),
        ods_row(r#"table:visibility="filter""#, &no),
        format!("<table:table-row-group>{}</table:table-row-group>", ods_row("", &ods_cell("", "yes"))),
        format!(
            r#"<table:table-row-group table:display="false">{}</table:table-row-group>"#,
            ods_row("", &no)
        ),
        ods_row(r#"table:visibility="filter" table:number-rows-repeated="1000000""#, "<table:table-cell/>"),
    ];
    check(&one_ods(&ods_words(&rows.concat())), "", &["yes"], &notes);
}

#[test]
fn hidden_columns_stay_out_and_the_others_keep_their_numbers() {
    let rows = WORDS.map(|word| format!("<row>{}</row>", ["no", "no", word].map(xlsx_cell).concat()));
    let columns = r#"<cols><col min="4" max="16384" hidden="1"/><col min="1" max="2" hidden="1"/></cols>"#;
    let excel = one_xlsx(&format!("{columns}<sheetData>{}</sheetData>", rows.concat()));
    let twice = r#"table:number-columns-repeated="2""#;
    let rows = WORDS.map(|word| ods_row("", &(ods_cell(twice, "no") + &ods_cell("", word))));
    let columns =
        format!(r#"<table:table-column table:visibility="collapse" {twice}/><table:table-column/>"#);
    for book in [excel, one_ods(&(columns + &rows.concat()))] {
        for flags in ["", "--column 3"] {
            check(&book, flags, &[], &["left out 2 hidden columns: A to B"]);
        }
    }
}

#[test]
fn errors_and_formulas_without_a_result_stay_out() {
    let notes =
        ["left out 3 cells with an error: A10, A11, A12", "left out 1 formula with no saved result: A13"];
    let cells = [
        r#"<c t="e"><f>1/0</f><v>#DIV/0!</v></c>"#,
        r#"<c t="e"><v>#NEW!</v></c>"#,
        r#"<c t="str"><f>IMPORTED()</f><v>#N/A</v></c>"#,
        "<c><f>1+1</f><v/></c>",
        r#"<c t="str"><f>""</f><v></v></c>"#,
        r##"<c t="str"><f>"#1"</f><v>#1</v></c>"##,
        "<c><f>1-1</f><v>0</v></c>",
    ];
    let sheet = xlsx_words(&cells.map(|cell| format!("<row>{cell}</row>")).concat());
    check(&one_xlsx(&sheet), "", &["#1", "0"], &notes);
    let uncalculated = xlsx(&[(r#"name="One""#, &sheet)], r#"<calcPr fullCalcOnLoad="1"/>"#);
    check(&uncalculated, "", &["#1"], &[notes[0], "left out 2 formulas with no saved result: A13, A16"]);
    let cells = [
        ods_cell(r#"office:value-type="string" calcext:value-type="error""#, "#NV"),
        ods_cell(r#"table:formula="of:=X()" office:value-type="float" office:value="0""#, "Err:502"),
        ods_cell("", "#N/A"),
        r#"<table:table-cell table:formula="of:=1+1"/>"#.into(),
        ods_cell(r#"table:formula="of:=&quot;&quot;""#, ""),
        ods_cell("", "#1"),
    ];
    check(&one_ods(&ods_words(&cells.map(|cell| ods_row("", &cell)).concat())), "", &["#1"], &notes);
}

#[test]
fn a_workbook_that_shows_nothing_says_why() {
    let hidden = xlsx(&[(r#"name="A""#, ""), (r#"name="B" state="hidden""#, &xlsx_words(""))], "");
    refused(&hidden, "book: it shows no entries:\n  left out 1 hidden sheet: \"B\"");
    let filtered = ods_row(r#"table:visibility="filter""#, &ods_cell("", "no"));
    refused(&one_ods(&filtered), "it shows no entries:\n  left out 1 hidden row: 1");
    refused(&one_ods(""), "it holds no entries");
    let book = ods(&[(r#"table:name="A""#, &filtered), (r#"table:name="B""#, &ods_words(""))]);
    check(&book, "", &[], &["left out 1 hidden row in \"A\": 1", "read only the sheet \"B\""]);
}

#[test]
fn xlsx_cells_read_as_shown_or_get_a_note() {
    let cells = [
        (r#"t="s""#, "0", "fish & chips"),
        (r#"t="s""#, "1", "café noir"),
        (r#"t="b""#, "1", "TRUE"),
        ("", "0.30000000000000004", "0.3"),
        (r#"s="1""#, "0.25", "25%"),
        (r#"s="2""#, "1.75", "1 3/4"),
        (r#"s="3""#, "5", "£5.00"),
        (r#"s="4""#, "45351", "29 Feb 2024"),
        (r#"s="4" t="d""#, "2027-03-14T00:00:00", "14 Mar 2027"),
        (r#"s="5""#, "45351", "2024-02-29"),
        (r#"s="7" t="str""#, "snap", "snap"),
        (r#"s="6" r="A1048576""#, "1984", "1984"),
    ];
    let rows = cells.map(|(attributes, value, _)| format!("<row><c {attributes}><v>{value}</v></c></row>"));
    let notes = [
        "read the plain value of 2 cells whose format cannot be applied: A20, A1048576",
        "read 1 date as year-month-day, since the file gives no order: A19",
    ];
    check(&one_xlsx(&xlsx_words(&rows.concat())), "", &cells.map(|cell| cell.2), &notes);
    let sheet = xlsx_words(r#"<row><c s="4"><v>1</v></c></row>"#);
    check(&xlsx(&[("", &sheet)], r#"<workbookPr date1904="1"/>"#), "", &["2 Jan 1904"], &[]);
}

#[test]
fn ods_cells_read_as_shown_however_far_apart_and_without_their_comments() {
    let rows = [
        ods_row(
            r#"table:number-rows-repeated="4000000000""#,
            r#"<table:table-cell table:number-columns-repeated="16000"/>"#,
        ),
        ods_row(
            "",
            r#"<table:table-cell table:formula="1>0"><office:annotation><text:p>why?</text:p></office:annotation>
            <text:p>R&amp;<text:span>B</text:span><text:s/>caf&#233;</text:p><text:p>noir</text:p></table:table-cell>
            <table:covered-table-cell><text:p>covered</text:p></table:covered-table-cell>"#,
        ),
        ods_row(r#"table:number-rows-repeated="3""#, &ods_cell(r#"office:value="0.25""#, "25%")),
        ods_row("", r#"<table:table-cell office:value-type="percentage" office:value="0.5"/>"#),
    ];
    let notes = [
        "read the plain value of 1 cell whose format cannot be applied: A4000000014",
        "merged 2 duplicates: \"25%\"",
    ];
    check(&one_ods(&ods_words(&rows.concat())), "", &["R&B café noir", "25%", "0.5"], &notes);
}

#[test]
fn a_small_file_that_unfolds_without_end_is_refused() {
    let endless = |attributes: &str, text: &str| {
        let cell = ods_cell(r#"table:number-columns-repeated="4000000000""#, text);
        one_ods(&ods_row(&format!(r#"table:number-rows-repeated="4000000000" {attributes}"#), &cell))
    };
    refused(&endless("", "x"), "1,000,000 cells");
    refused(&endless("", "#N/A"), "cells with an error");
    refused(&endless(r#"table:visibility="collapse""#, "x"), "4,000,000,000 hidden rows");
    refused(&endless("", " "), "it holds no entries");
    refused(&one_ods(&"<table:table-rows>".repeat(100_000)), "nests too deeply");
    refused(&zip((0..10_001).map(|part| (part.to_string(), ""))), "limit of 10,000 parts");
}

#[test]
fn the_limit_on_size_holds_even_where_the_directory_understates_it() {
    let declaring = |size: u32| {
        let mut book = one_ods(&ods_words(&" ".repeat(1_000_000)));
        for (signature, offset) in [(b"PK\x03\x04", 22), (b"PK\x01\x02", 24)] {
            let at = book.windows(4).position(|bytes| bytes == signature).unwrap() + offset;
            book[at..at + 4].copy_from_slice(&size.to_le_bytes());
        }
        book
    };
    refused(&declaring(100_000_001), "limit of 100.0 MB");
    refused(&declaring(10_000), "larger than its declared");
}

#[test]
fn a_damaged_workbook_or_another_document_is_refused() {
    for mut book in [one_xlsx(&xlsx_words("")), one_ods(&ods_words(""))] {
        refused(&book[..book.len() / 2], "damaged");
        for (signature, offset) in [(b"PK\x03\x04", 14), (b"PK\x01\x02", 16)] {
            let checksum = book.windows(4).position(|bytes| bytes == signature).unwrap() + offset;
            book[checksum] ^= 1;
        }
        refused(&book, "damaged");
    }
    refused(&zip([("content.xml", "<a><office:body><office:spreadsheet>")]), "it stops before its end");
    refused(&one_xlsx(&xlsx_words(r#"<row><c t="s"><v>2</v></c></row>"#)), "a cell's text is missing");
    refused(
        &zip([("content.xml", "<a><office:body><office:text/></office:body></a>")]),
        "a document, not a list",
    );
    refused(&zip([("word/document.xml", "<a/>")]), "a document, not a list");
}

#[test]
fn calls_may_be_kept_in_a_spreadsheet() {
    let sandbox = Sandbox::new();
    let row = |(turn, ball)| format!("<row><c><v>{turn}</v></c><c><v>{ball}</v></c></row>");
    let rows = [(1, 22), (2, 42), (3, 50), (4, 73)].map(row).concat();
    sandbox.write("calls.xlsx", one_xlsx(&format!("<sheetData>{rows}</sheetData>")));
    let ran = sandbox.run("verify --seed 7 --face 4 --called-file calls.xlsx");
    assert!(ran.status == 1 && ran.stderr.contains("read 4 calls from column 2"), "{ran:?}");
}
