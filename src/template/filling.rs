//! Filling a template's holes from one row: text, pictures, codes, colours and switches.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::binding::Field;
use super::columns::Columns;
use super::markup::{self, Run};
use super::qr;
use super::text::TextField;
use super::tokens::Segment;
use crate::base::error::{Error, Result};
use crate::base::wording::{quoted, suggestion};
use crate::draw::{self, Color, Frame, Group, Rect, Text, Transform};
use crate::svg::{Artwork, Aspect, Assets, Emphasis, FieldId, Filling, Piece, open_picture, parse_color};

/// What all the rows of a run draw on.
pub(crate) struct Supplies {
    pub(crate) assets: Assets,
    pub(crate) columns: Columns,
    /// Where a cell's picture is looked for, in turn.
    folders: Vec<PathBuf>,
    /// Files by their names in lower case, less their endings.
    icons: BTreeMap<String, PathBuf>,
    /// By column, the text that has shrunk most.
    shrunk: Mutex<BTreeMap<usize, Shrunk>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Shrunk {
    pub(crate) row: u64,
    /// The share of its size that is left, and that in points.
    pub(crate) scale: f32,
    pub(crate) size: f32,
}

/// A cell for each column.
#[derive(Clone, Copy)]
pub(crate) struct Row<'a> {
    pub(crate) cells: &'a [&'a str],
    /// Which it is, to say where text has shrunk.
    pub(crate) index: u64,
}

/// A hole of a drawing, ready to fill.
pub(super) struct Place {
    pub(super) transform: Transform,
    pub(super) content: Content,
}

pub(super) enum Content {
    Text(TextField),
    Picture { field: FieldId, area: Rect, aspect: Aspect, outline: Option<draw::Path> },
}

pub(super) struct Filler<'a> {
    pub(super) places: &'a [Place],
    pub(super) fields: &'a [Field],
    pub(super) supplies: &'a Supplies,
    pub(super) row: Row<'a>,
}

impl Supplies {
    pub(crate) fn new(assets: Assets, columns: Columns, folders: Vec<PathBuf>, icons: Vec<PathBuf>) -> Self {
        let named = |path: PathBuf| Some((path.file_stem()?.to_string_lossy().to_lowercase(), path));
        Self {
            assets,
            columns,
            folders,
            icons: icons.into_iter().filter_map(named).collect(),
            shrunk: Mutex::default(),
        }
    }

    pub(crate) fn folders(&self) -> &[PathBuf] {
        &self.folders
    }

    pub(crate) fn picture(&self, name: &str) -> Result<Arc<Artwork>> {
        open_picture(name, &self.folders.iter().map(PathBuf::as_path).collect::<Vec<_>>(), &self.assets)
    }

    /// `None`, with a warning if there are any icons, for a name that is not one of them.
    fn icon(&self, name: &str) -> Option<Result<Arc<Artwork>>> {
        let path = self.icons.get(&name.to_lowercase());
        if path.is_none() && !self.icons.is_empty() {
            let warning = Error::new(format!("there is no icon {}, so it stays text", quoted(name)));
            self.assets
                .warn(warning.with_hint(suggestion(name, self.icons.keys().map(String::as_str).take(30))));
        }
        path.map(|path| open_picture(&path.to_string_lossy(), &[Path::new("")], &self.assets))
    }

    /// Each column whose text has shrunk, and where it has most.
    pub(crate) fn shrunk(&self) -> BTreeMap<usize, Shrunk> {
        self.shrunk.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    fn note(&self, column: usize, shrunk: Shrunk) {
        let mut all = self.shrunk.lock().unwrap_or_else(PoisonError::into_inner);
        let most = all.entry(column).or_insert(shrunk);
        if (shrunk.scale, shrunk.row) < (most.scale, most.row) {
            *most = shrunk;
        }
    }
}

impl Filler<'_> {
    /// Adds to an error the one of `columns` that has the most to do with it.
    fn blamed(&self, error: Error, columns: impl Iterator<Item = usize>) -> Error {
        match self.longest(columns) {
            Some(column) => {
                error.within(format_args!("column {}", quoted(self.supplies.columns.name(column))))
            }
            None => error,
        }
    }

    fn longest(&self, columns: impl Iterator<Item = usize>) -> Option<usize> {
        columns.max_by_key(|&column| self.row.cells[column].len())
    }

    fn text(&self, field: &TextField) -> Result<Frame> {
        let pieces = &field.lettering.pieces;
        let mut text = Text::new();
        let mut last_piece: Option<&Piece> = None;
        for line in field.lines(self.row.cells) {
            if let Some(piece) = last_piece {
                // The line end takes the style of the line that it starts, which aligns that line.
                text = text.span(
                    "\n",
                    line.first().map_or(piece, |(index, _)| &pieces[*index]).style(Emphasis::default()),
                );
            }
            for (index, segment) in line {
                let piece = &pieces[*index];
                text = match segment {
                    Segment::Literal(words) => text.span(words, piece.style(Emphasis::default())),
                    Segment::Cell(column) => self
                        .add_cell(text, *column, piece, field)
                        .map_err(|error| self.blamed(error, [*column].into_iter()))?,
                };
                last_piece = Some(piece);
            }
        }
        if last_piece.is_none() {
            return Ok(Frame::new());
        }
        let drawn = field.lettering.draw(text, field.room, &self.supplies.assets);
        let (frame, scale) = drawn.map_err(|error| self.blamed(error, field.columns()))?;
        if scale < 1.0
            && let Some(column) = self.longest(field.columns())
        {
            self.supplies
                .note(column, Shrunk { row: self.row.index, scale, size: scale * field.lettering.size });
        }
        Ok(frame)
    }

    fn add_cell(&self, mut text: Text, column: usize, piece: &Piece, field: &TextField) -> Result<Text> {
        let cell = self.row.cells[column];
        let words = |text: Text, words: &str, emphasis| {
            text.span(field.lettering.cased(words), piece.style(emphasis))
        };
        let picture = |text: Text, art: Arc<Artwork>| {
            text.frame(art.frame.clone(), art.size, piece.style(Emphasis::default()))
        };
        if markup::is_plain(cell) {
            return Ok(words(text, cell, Emphasis::default()));
        }
        for run in markup::parse(cell) {
            text = match run {
                Run::Text(own, emphasis) => words(text, own, emphasis),
                Run::Picture(file) => picture(text, self.supplies.picture(file)?),
                Run::Icon { name, whole, emphasis } => match self.supplies.icon(name) {
                    Some(icon) => picture(text, icon?),
                    None => words(text, whole, emphasis),
                },
            };
        }
        Ok(text)
    }

    fn picture(
        &self,
        field: &Field,
        area: Rect,
        aspect: Aspect,
        outline: Option<&draw::Path>,
    ) -> Result<Frame> {
        let value = field.pattern.fill(self.row.cells);
        if value.is_empty() {
            return Ok(Frame::new());
        }
        if field.is_code {
            return qr::draw(&value, area);
        }
        let placed = self.supplies.picture(&value)?.placed(area, aspect);
        let Some(outline) = outline else { return Ok(placed) };
        let mut frame = Frame::new();
        frame.group(Group::new(placed).clip(outline.clone()));
        Ok(frame)
    }
}

impl Filling for Filler<'_> {
    fn hole(&self, index: usize) -> Result<Frame> {
        let place = &self.places[index];
        let frame = match &place.content {
            Content::Text(field) => self.text(field)?,
            Content::Picture { field, area, aspect, outline } => {
                let field = &self.fields[field.0];
                self.picture(field, *area, *aspect, outline.as_ref())
                    .map_err(|error| self.blamed(error, field.pattern.columns()))?
            }
        };
        Ok(frame.transformed(place.transform))
    }

    fn shows(&self, field: FieldId) -> bool {
        let field = &self.fields[field.0];
        field.test.passes(&field.pattern.fill(self.row.cells))
    }

    fn color(&self, field: FieldId) -> Result<Option<Color>> {
        let pattern = &self.fields[field.0].pattern;
        let value = pattern.fill(self.row.cells);
        if value.is_empty() {
            return Ok(None);
        }
        // The drawing may have the sign before its token, and the cell have it too.
        let color = if value.eq_ignore_ascii_case("none") {
            Some(Color::WHITE.with_alpha(0))
        } else {
            parse_color(&value.replace("##", "#"))
        };
        color.map(Some).ok_or_else(|| {
            let error = Error::new(format!("{} is not a colour", quoted(&value)))
                .with_hint("write it like #1d3557, navy or rgb(29, 53, 87)");
            self.blamed(error.in_content(), pattern.columns())
        })
    }
}
