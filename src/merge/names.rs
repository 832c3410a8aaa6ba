//! The file name of each card: a number, or what a cell says, made safe.

use rustc_hash::FxHashMap;

use super::job::Merge;
use crate::base::characters::is_unfit_for_a_name;
use crate::base::error::{Error, Result};
use crate::base::message::Mention;
use crate::base::wording::quoted;
use crate::template::Pattern;

/// Leaves room in any file system's limit for a number and an ending.
const LONGEST: usize = 120;
pub(super) const USUAL_STEM: &str = "card";
pub(super) const BACK: &str = "back";

/// Names with no ending.
pub(super) enum Names {
    /// By position in the whole run, with so many digits that they sort.
    Numbered(usize),
    Listed(Vec<String>),
}

impl Names {
    /// `source` is a column, or a text with fields.
    pub(super) fn new(merge: &Merge, source: Option<&str>) -> Result<Self> {
        let numbered = Self::Numbered(merge.cards.total.to_string().len().max(4));
        let Some(source) = source else { return Ok(numbered) };
        let columns = &merge.supplies.columns;
        let pattern = match columns.pattern(source) {
            Some(pattern) => pattern,
            None => Pattern::of_column(
                columns.require(source).map_err(|error| error.after(Mention::Option("name")))?,
            ),
        };
        // By each name in lower case, as most disks ignore case: its row, and how many cards have wanted it.
        let mut taken: FxHashMap<String, (u64, u64)> = FxHashMap::default();
        let has_backs = merge.designs.has_backs();
        if has_backs {
            taken.insert(BACK.into(), (u64::MAX, 1));
        }
        let mut names = Vec::new();
        let mut cursor = merge.cards.cursor();
        for index in 0..merge.cards.count() {
            let card = merge.cards.card(index);
            let wanted = cursor.with_row(card, |row| Ok(pattern.fill(row.cells).into_owned()))?;
            let stem = safe(&wanted).unwrap_or_else(|| numbered.of(merge, index));
            let mut name = stem.clone();
            let mut is_faithful = stem == wanted.trim_end_matches(".png");
            let back_of = |name: &str| format!("{}-{BACK}", name.to_lowercase());
            while taken.contains_key(&name.to_lowercase()) || has_backs && taken.contains_key(&back_of(&name))
            {
                let (row, count) = taken.entry(stem.to_lowercase()).or_insert((u64::MAX, 1));
                *count += 1;
                is_faithful &= *row == card.row;
                name = format!("{stem}-{count}");
            }
            if !is_faithful {
                let warning =
                    Error::new(format!("{} cannot name its file, which is {name}.png", quoted(&wanted)));
                let warning = merge
                    .cards
                    .blamed(warning, card.row)
                    .with_hint("give each row a name of its own, with no / or other signs");
                merge.supplies.assets.warn_once("file names".into(), warning);
            }
            if has_backs {
                taken.insert(back_of(&name), (u64::MAX, 1));
            }
            taken.insert(name.to_lowercase(), (card.row, 1));
            names.push(name);
        }
        Ok(Self::Listed(names))
    }

    /// That of the chosen card with this index.
    pub(super) fn of(&self, merge: &Merge, index: u64) -> String {
        match self {
            Self::Numbered(digits) => {
                format!("{USUAL_STEM}-{:0digits$}", merge.cards.card(index).position + 1)
            }
            Self::Listed(names) => names[index as usize].clone(),
        }
    }
}

/// `text` as a name that stays in its folder on any system, if anything is left of it.
fn safe(text: &str) -> Option<String> {
    let is_unsafe = |c: char| is_unfit_for_a_name(c) || r#"/\:*?"<>|"#.contains(c);
    let text = text.trim_end_matches(".png").replace(is_unsafe, "_");
    let text = text[..text.floor_char_boundary(LONGEST)]
        .trim_start_matches(['.', '_', '-', ' '])
        .trim_end_matches(['.', ' ']);
    // Windows keeps these for devices, whatever follows the dot.
    let first = text.split('.').next().unwrap_or_default().trim_end().to_lowercase();
    let is_port = first.len() == 4
        && (first.starts_with("com") || first.starts_with("lpt"))
        && first.ends_with(|c: char| c.is_ascii_digit());
    let is_device = is_port || ["con", "prn", "aux", "nul"].contains(&first.as_str());
    Some(format!("{}{text}", if is_device { "_" } else { "" })).filter(|name| !name.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_cell_can_name_a_file_outside_the_folder() {
        for (cell, name) in [
            ("Küche 2", Some("Küche 2")),
            ("../../etc/passwd", Some("etc_passwd")),
            (r"C:\a\b.png", Some("C__a_b")),
            ("..", None),
            ("nul.txt", Some("_nul.txt")),
            ("-rf\n", Some("rf_")),
        ] {
            assert_eq!(safe(cell).as_deref(), name);
        }
        assert_eq!(safe(&"é".repeat(300)).unwrap().len(), LONGEST);
    }
}
