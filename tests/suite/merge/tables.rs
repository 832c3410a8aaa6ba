//! Tables in every format, their steering columns, and runs of numbers.

use super::*;
use crate::workbooks::{xlsx, zip};

const CODE: &str = r#"<text x="10" y="20">{{code}}</text><text x="10" y="40">{{name}}</text>"#;

#[test]
fn every_format_gives_the_same_bytes_with_cells_verbatim() {
    let sandbox = with(CODE, "code,name\n007,\"Two  words,\nand a line\"\n");
    sandbox.silent("merge t.svg t.csv -o clean.pdf");
    let cell = |text: &str| format!(r#"<c t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>"#);
    let sheet = format!(
        "<sheetData><row r='3'>{}{}</row><row>{}{}</row></sheetData>",
        cell("code"),
        cell("name"),
        cell("007"),
        cell("Two  words,\nand a line")
    );
    sandbox.write("t.xlsx", xlsx(&[("name='A'", &sheet)], ""));
    let row = |a: &str, b: &str| {
        format!(
            "<table:table-row><table:table-cell><text:p>{a}</text:p></table:table-cell><table:table-cell><text:p>{b}</text:p></table:table-cell></table:table-row>"
        )
    };
    let rows = row("code", "name") + &row("007", "Two <text:s/>words,</text:p><text:p>and a line");
    let content = format!(
        "<office:document-content><office:body><office:spreadsheet><table:table table:name='A'>{rows}</table:table></office:spreadsheet></office:body></office:document-content>"
    );
    sandbox.write(
        "t.ods",
        zip([("mimetype", "application/vnd.oasis.opendocument.spreadsheet"), ("content.xml", &content)]),
    );
    sandbox.write("t.tsv", "\u{feff}NAME\tCode\r\n\r\n\"Two  words,\r\nand a line\"\t007\r\n");
    sandbox.write("t.json", r#"[{"name": "Two  words,\nand a line", "code": "007"}]"#);
    for name in ["t.xlsx", "t.ods", "t.tsv", "t.json"] {
        sandbox.silent(&format!("merge t.svg {name} -o other.pdf"));
        assert!(sandbox.read("other.pdf") == sandbox.read("clean.pdf"), "{name}");
    }
    let table = std::fs::File::open(sandbox.path("t.xlsx")).unwrap();
    assert!(
        sandbox.command("merge t.svg - -o -").stdin(table).output().unwrap().stdout
            == sandbox.read("clean.pdf")
    );
    sandbox.write("t.csv", "code,name\n7,\"Two  words,\nand a line\"\n");
    sandbox.silent("merge t.svg t.csv -o other.pdf");
    assert!(sandbox.read("other.pdf") != sandbox.read("clean.pdf"));
}

#[test]
fn columns_give_copies_templates_and_backs() {
    let sandbox = with(
        r#"<rect width="144" height="72" fill="{{color}}"/>"#,
        "color,Copies,Template,Back\nred,2,,blue.png\nred,0,,\nred,,Other,other.svg\n",
    );
    sandbox.write("other.svg", svg(r#"<rect width="144" height="72" fill="lime"/>"#));
    solid(&sandbox, "blue.png", (4, 4), BLUE);
    let made = sandbox.json("merge t.svg t.csv --dpi 144 -o each");
    assert_eq!((&made["cards"], &made["pages"]), (&3.into(), &6.into()));
    let colors: Vec<_> = sandbox
        .list("each")
        .iter()
        .map(|name| at(&open(&sandbox, &format!("each/{name}")), 9.0, 9.0))
        .collect();
    assert_eq!(colors, [BLUE, RED, BLUE, RED, [0, 255, 0], [0, 255, 0]]);
    assert_eq!(sandbox.json("merge t.svg t.csv --copies 4")["cards"], 12);

    sandbox.write("t.csv", "color,copies,template\nred,1,other\nred,1,othre\n");
    sandbox
        .refused("merge t.svg t.csv", "row 2 (line 3): column \"template\": there is no template \"othre\"");
    sandbox.write("t.csv", "color,copies\nred,two\n");
    sandbox
        .refused("merge t.svg t.csv", "row 1 (line 2): column \"copies\": \"two\" is not a number of copies");
}

#[test]
fn numbers_need_no_table_and_are_padded_counted_down_and_listed() {
    let sandbox = with(r#"<text x="10" y="20">{{number}}</text>"#, "event\nFair\n");
    let names = |flags: &str| {
        let made =
            sandbox.json(&format!("merge t.svg {flags} --name {{{{book}}}}_{{{{number}}}} --dpi 18 -o each"));
        let files = made["files"]
            .as_array()
            .unwrap()
            .iter()
            .map(|file| file.as_str().unwrap()[5..].replace(".png", ""));
        files.collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names("--numbers 9-11"), "1_09 1_10 1_11");
    assert_eq!(names("t.csv --numbers 0003-0001 --per-book 2"), "1_0003 1_0002 2_0001");
    assert_eq!(names("--numbers 1-5,000 --digits 1 --rows 7,4999-"), "1_7 500_4999 500_5000");
    assert_eq!(sandbox.json("merge t.svg --numbers 1-100 --sellers 3 --ranges sellers.csv")["cards"], 100);
    assert_eq!(
        sandbox.text("sellers.csv"),
        "book,first,last,tickets,seller\n1,001,034,34,\n2,035,067,33,\n3,068,100,33,\n"
    );

    sandbox.write("t.csv", "event,copies\nA,2\nB,1\n");
    assert_eq!(names("t.csv --numbers 5-7 --rows 2"), "1_7");
    sandbox.refused("merge t.svg t.csv --numbers 5-6", "there are 2 numbers for 3 cards");
    sandbox.refused("merge t.svg --numbers 1-9999999999", "over the limit of 10,000,000 cards");
    sandbox.refused("merge t.svg --numbers 1-9 --rows 10", "there is no row 10, but only 9 rows");
}

#[test]
fn a_reprint_of_some_rows_has_the_same_names_and_pixels() {
    let rows: String = (0..40).map(|row| format!("{row},N{row}\n")).collect();
    let sandbox = with(CODE, &format!("code,name\n{rows}"));
    sandbox.silent("merge t.svg t.csv --dpi 50 -o all");
    sandbox.silent("merge t.svg t.csv --dpi 50 --rows 33,9-10 -o some");
    assert_eq!(sandbox.list("some"), ["card-0009.png", "card-0010.png", "card-0033.png"]);
    for name in sandbox.list("some") {
        assert!(sandbox.read(&format!("some/{name}")) == sandbox.read(&format!("all/{name}")), "{name}");
    }
}

#[test]
fn a_long_header_is_cut_short_in_a_warning() {
    let sandbox = with("", &format!("{}\ncell\n", "name".repeat(2_000)));
    let said = sandbox.ok("merge t.svg t.csv").stderr;
    assert!(said.contains("none of the columns") && said.len() < 1_000, "{said}");
}
