//! What the targets in `fuzz/` for templates and their tables check.

use std::sync::Arc;

use clap::Parser;

use super::fuzz::accepted;
use crate::files::MemoryFiles;
use crate::files::output::Outputs;
use crate::merge::{self, Merge, Options, Progress};
use crate::template::markup::{self, Run};

const TABLE: &str = "name,rules,color,art,vip,link\nÉclair,\"**Two** :a:\nlines\",#345,a.svg,yes,https://a.b\n,,,,,\nB,,,,no,\n";
const PICTURE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><circle r="1"/></svg>"#;
const TEMPLATE: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200" fill="{{color}}">
    <text x="9" y="20">{{name}}</text><text x="9" y="40" style="inline-size:180;text-align:justify">a {{rules}} b</text>
    <image href="{{art}}" width="9" height="9"/><rect id="qr-link" width="30" height="30"/></svg>"#;

#[derive(Parser)]
struct Command {
    #[command(flatten)]
    options: Options,
}

struct Unwatched;

impl Progress for Unwatched {
    fn start(&self, _: u64, _: &str) {}
    fn advance(&self, _: u64) {}
}

/// A merge that is accepted gives a PDF, and a PNG too.
fn merge(template: &[u8], table: &[u8]) {
    let files = MemoryFiles::new()
        .with("t.svg", template)
        .with("t.csv", table)
        .with("a.svg", PICTURE)
        .with("icons/a.svg", PICTURE);
    let mut options = Command::parse_from(["", "t.svg", "t.csv"]).options;
    options.rows.copies = Some("1".into());
    options.images.dpi = Some(18);
    let Some(merge) = accepted(Merge::open(&options, Arc::new(files), None)) else { return };
    let folder = tempfile::tempdir().unwrap();
    for name in ["out.pdf", "out.png"] {
        let written =
            merge::write(&merge, &options, &folder.path().join(name), "a4", &Outputs::default(), &Unwatched);
        assert!(accepted(written).is_none_or(|written| written.cards > 0 && written.bytes > 0));
    }
    for warning in merge.warnings() {
        accepted::<()>(Err(warning));
    }
}

/// Templates: any text is refused with a reason, or drawn.
pub fn template(bytes: &[u8]) {
    merge(bytes, TABLE.as_bytes());
}

/// Tables: any bytes are refused with a reason, or fill a template.
pub fn table(bytes: &[u8]) {
    merge(TEMPLATE.as_bytes(), bytes);
}

/// Cells: markup takes away only its own signs, and whatever is left can be set.
pub fn cell(bytes: &[u8]) {
    let cell = String::from_utf8_lossy(bytes);
    let runs = markup::parse(&cell);
    let unmarked = |text: &str| text.replace(['*', '\\'], "");
    let texts = runs.iter().map(|run| match run {
        Run::Text(text, _) | Run::Icon { whole: text, .. } => Some(unmarked(text)),
        Run::Picture(_) => None,
    });
    assert!(texts.collect::<Option<String>>().is_none_or(|text| text == unmarked(&cell)));
    merge(
        TEMPLATE.as_bytes(),
        format!("rules,color,name,art\n\"{}\",red,,\n", cell.replace('"', "\"\"")).as_bytes(),
    );
}
