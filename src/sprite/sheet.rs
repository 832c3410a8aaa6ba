//! A sprite sheet with its grid: opening one, hit-testing and cutting out cards.

use std::path::Path;

use image::RgbaImage;

use super::card::Card;
use super::counts::Counts;
use super::grid::{Cell, Grid};
use super::limits::{check_size, read};
use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use crate::files::{DiskFiles, Files};

/// A picture of cards, and the grid that they lie on.
#[derive(Clone)]
pub struct Sheet {
    pub(super) image: RgbaImage,
    pub(super) grid: Grid,
    cells: Vec<Cell>,
    cuts: Vec<Cell>,
}

impl Sheet {
    /// Reads a PNG, GIF, JPEG, BMP or WebP file and finds its grid.
    ///
    /// # Errors
    /// If the file cannot be read, has over 150 million pixels or 32,768 on a side, or shows no grid.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(&DiskFiles, path)
    }

    /// As [`Sheet::open`], for one of `files`.
    pub fn open_in(files: &dyn Files, path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::find(read(files, path)?, Counts::default()).map_err(|error| error.in_file(path))
    }

    /// As [`Sheet::open`], for a sheet whose counts are known. If its pixels show no grid at all,
    /// it is divided evenly.
    ///
    /// # Errors
    /// If the file cannot be read, or shows a grid that does not fit these counts.
    pub fn open_with_counts(path: impl AsRef<Path>, columns: u32, rows: u32) -> Result<Self> {
        Self::open_with_counts_in(&DiskFiles, path, columns, rows)
    }

    /// As [`Sheet::open_with_counts`], for one of `files`.
    pub fn open_with_counts_in(
        files: &dyn Files,
        path: impl AsRef<Path>,
        columns: u32,
        rows: u32,
    ) -> Result<Self> {
        let path = path.as_ref();
        let [ranks, suits] = [columns, rows].map(|count| Some(count as usize));
        let counts = Counts { ranks, suits, rank_axis: Some(0), even: false };
        Self::find(read(files, path)?, counts).map_err(|error| error.in_file(path))
    }

    /// Finds the grid in rows of red, green, blue and alpha, not premultiplied.
    ///
    /// # Errors
    /// If there are not `width * height * 4` bytes, and as [`Sheet::open`].
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        check_size(width.into(), height.into())?;
        let bytes = rgba.len();
        let image = RgbaImage::from_raw(width, height, rgba)
            .filter(|_| bytes == width as usize * height as usize * 4);
        let wrong = || {
            Error::new(format!("{} bytes are not {width} x {height} pixels", grouped(bytes as u64)))
                .with_hint("give four bytes for each pixel")
        };
        Self::find(image.ok_or_else(wrong)?, Counts::default())
    }

    pub(super) fn find(image: RgbaImage, counts: Counts) -> Result<Self> {
        let found = counts.apply(&image)?;
        Ok(Self::new(image, found.grid))
    }

    pub(crate) fn new(image: RgbaImage, grid: Grid) -> Self {
        Self { image, cells: grid.cells(), cuts: grid.cuts(), grid }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The same picture under another grid.
    #[cfg(feature = "cli")]
    pub(crate) fn regrid(self, grid: Grid) -> Self {
        Self::new(self.image, grid)
    }

    /// The number of columns.
    pub fn columns(&self) -> u32 {
        self.grid.counts()[0] as u32
    }

    /// The number of rows.
    pub fn rows(&self) -> u32 {
        self.grid.counts()[1] as u32
    }

    /// Whether every card is the same whole number of pixels from the one before.
    pub fn is_exact(&self) -> bool {
        self.grid.is_exact()
    }

    /// Every cell, row by row, with the empty ones.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The cell whose card covers a pixel: `None` in a gutter, a margin or an empty cell.
    pub fn hit(&self, x: i32, y: i32) -> Option<Cell> {
        let cards = || self.cells.iter().copied().filter(|cell| !cell.empty);
        let covers = |cell: &Cell, [wider, taller]: [u32; 2]| {
            let within = |at: i32, start: u32, size: u32| {
                (0..size.into()).contains(&(i64::from(at) - i64::from(start)))
            };
            within(x, cell.x, cell.width + wider) && within(y, cell.y, cell.height + taller)
        };
        // Cells of one size leave an odd pixel between cards that touch at a fractional pitch.
        let slack = self.grid.axes.each_ref().map(|axis| u32::from(axis.gutter() < 0.5 && !axis.is_exact()));
        let inside = i64::from(x) < self.image.width().into() && i64::from(y) < self.image.height().into();
        cards()
            .find(|cell| covers(cell, [0, 0]))
            .or_else(|| cards().find(|cell| inside && covers(cell, slack)))
    }

    /// The card in a cell, unless that is empty or off the grid.
    ///
    /// All cards are the same size. Where two of them share a line of pixels, neither gets it, so
    /// they may be a pixel or two smaller than their cells.
    pub fn card(&self, column: u32, row: u32) -> Option<Card> {
        let index = (column < self.columns())
            .then(|| u64::from(row) * u64::from(self.columns()) + u64::from(column))?;
        let cut = self.cuts.get(usize::try_from(index).ok()?).filter(|cut| !cut.empty)?;
        Some(Card::from_fn(cut.width, cut.height, |x, y| self.image.get_pixel(cut.x + x, cut.y + y).0))
    }
}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Sheet")
            .field("columns", &self.columns())
            .field("rows", &self.rows())
            .finish_non_exhaustive()
    }
}
