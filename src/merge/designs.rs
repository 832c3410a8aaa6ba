//! The templates of a run: which each row takes for its front and back, and which art rows share.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::{quoted, suggestion};
use crate::files::FileKind;
use crate::picture::{is_picture_name, is_svg_name};
use crate::svg::Source;
use crate::template::{LayerKind, Supplies, Template};

const MOST_DESIGNS: usize = 1_000;
/// How many different fillings of one layer are counted, and so may become stamps. Those with a filter
/// hold pixels.
const MOST_FILLINGS: [usize; 2] = [1_000, 32];
const CELL_END: char = '\u{1f}';

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Side {
    Front,
    Back,
}

pub(super) struct Design {
    pub(super) template: Template,
    /// By [`Side`]; `None` if no chosen row has it there.
    pub(super) uses: [Option<Vec<Fillings>>; 2],
}

/// For one layer, by its cells: how many cards show them, and the first row that does.
pub(super) type Fillings = FxHashMap<String, (u64, u64)>;

pub(super) struct Designs {
    /// The template that was named comes first.
    pub(super) all: Vec<Design>,
    /// By a cell that names one.
    by_name: FxHashMap<String, usize>,
    /// By [`Side`]: the column that names the design, and the design for an empty cell.
    pub(super) columns: [Option<usize>; 2],
    usual: [Option<usize>; 2],
    trim: f32,
}

/// The cells of some `columns` as one text.
pub(super) fn key(columns: &[usize], cells: &[&str], into: &mut String) {
    into.clear();
    for &column in columns {
        into.push_str(cells[column]);
        into.push(CELL_END);
    }
}

impl Designs {
    pub(super) fn new(front: &Source, back: Option<&Path>, trim: f32, supplies: &Supplies) -> Result<Self> {
        let first = Design { template: Template::compile(front, supplies, trim)?, uses: [None, None] };
        let mut designs = Self {
            all: vec![first],
            by_name: FxHashMap::default(),
            columns: [None; 2],
            usual: [Some(0), None],
            trim,
        };
        if let Some(path) = back {
            designs.usual[Side::Back as usize] = Some(designs.open(path, supplies)?);
        }
        Ok(designs)
    }

    fn open(&mut self, path: &Path, supplies: &Supplies) -> Result<usize> {
        let files = &*supplies.assets.files;
        if let Some(known) = self.all.iter().position(|design| files.is_same(&design.template.name, path)) {
            return Ok(known);
        }
        if self.all.len() == MOST_DESIGNS {
            return Err(Error::too_large("the run is over the limit of 1,000 templates")
                .with_hint("use one template, with a field for the picture"));
        }
        let template = if is_picture_name(path) && !is_svg_name(path) {
            let picture =
                crate::svg::open_picture(&path.to_string_lossy(), &[Path::new("")], &supplies.assets)?;
            Template::of_picture(path.into(), &picture, self.all[0].template.size, supplies)
        } else {
            Template::compile(&Source::read(files, path)?, supplies, self.trim)?
        };
        self.all.push(Design { template, uses: [None, None] });
        Ok(self.all.len() - 1)
    }

    /// The file that a cell names, with or without its ending.
    pub(super) fn find(name: &str, supplies: &Supplies) -> Option<PathBuf> {
        let names = [name.to_owned(), format!("{name}.svg"), format!("{}.svg", name.to_lowercase())];
        let mut paths =
            supplies.folders().iter().flat_map(|folder| names.iter().map(|name| folder.join(name)));
        let is_design = |path: &PathBuf| is_svg_name(path) || is_picture_name(path);
        paths
            .find(|path| is_design(path) && matches!(supplies.assets.files.kind(path), Ok(FileKind::File(_))))
    }

    pub(super) fn has_backs(&self) -> bool {
        self.all.iter().any(|design| design.uses[Side::Back as usize].is_some())
    }

    /// Whether one picture would serve for the back of every card.
    pub(super) fn are_backs_alike(&self) -> bool {
        let mut backs = self.all.iter().filter(|design| design.uses[Side::Back as usize].is_some());
        self.columns[Side::Back as usize].is_none()
            && backs.all(|design| design.template.columns().next().is_none())
    }

    /// The design for one side of a row that has been surveyed.
    pub(super) fn of(&self, side: Side, cells: &[&str]) -> Option<usize> {
        match self.columns[side as usize].map(|column| cells[column]) {
            None | Some("") => self.usual[side as usize],
            Some(name) => self.by_name.get(name).copied(),
        }
    }

    /// Opens what a row names, and counts its `copies` towards each layer that rows may share.
    /// `cells` are the table's own, with no numbers.
    pub(super) fn survey(
        &mut self,
        row: u64,
        cells: &[&str],
        copies: u64,
        supplies: &Supplies,
    ) -> Result<()> {
        let mut own_key = String::new();
        for side in [Side::Front, Side::Back] {
            if let Some(column) = self.columns[side as usize]
                .filter(|&column| !cells[column].is_empty() && !self.by_name.contains_key(cells[column]))
            {
                let path =
                    Self::find(cells[column], supplies).ok_or_else(|| missing(cells[column], supplies));
                let design = path.and_then(|path| self.open(&path, supplies));
                let design = design.map_err(|error| {
                    error.within(format_args!("column {}", quoted(supplies.columns.name(column))))
                })?;
                self.by_name.insert(cells[column].into(), design);
            }
            let Some(design) = self.of(side, cells) else { continue };
            let Design { template, uses } = &mut self.all[design];
            let uses =
                uses[side as usize].get_or_insert_with(|| vec![Fillings::default(); template.layers.len()]);
            for (layer, fillings) in template.layers.iter().zip(uses) {
                let LayerKind::Art { has_filter } = layer.kind else { continue };
                if layer.columns.iter().any(|&column| column >= cells.len()) {
                    continue;
                }
                key(&layer.columns, cells, &mut own_key);
                if let Some((count, _)) = fillings.get_mut(&own_key) {
                    *count += copies;
                } else if fillings.len() < MOST_FILLINGS[usize::from(has_filter)] {
                    fillings.insert(own_key.clone(), (copies, row));
                }
            }
        }
        Ok(())
    }
}

fn missing(name: &str, supplies: &Supplies) -> Error {
    let listed = supplies
        .folders()
        .iter()
        .flat_map(|folder| supplies.assets.files.list(&Path::new(".").join(folder)))
        .flatten();
    let mut known: Vec<String> = listed
        .filter(|path| is_svg_name(path))
        .filter_map(|path| Some(path.file_stem()?.to_str()?.to_owned()))
        .collect();
    known.sort();
    known.dedup();
    known.truncate(20);
    Error::new(format!("there is no template {}", quoted(name)))
        .of_kind(ErrorKind::Read)
        .with_hint(suggestion(name, known.iter().map(String::as_str)))
}
