//! Image files as lazy images: the header is read at once, and the pixels when a back end asks.

use std::borrow::Cow;
use std::fmt;
use std::io::{BufReader, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::decode::{Checked, Header, MAX_IMAGE_BYTES, too_large};
use super::photo::as_jpeg;
use super::scale::{fitted, on_white, shrunk};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::grouped;
use crate::files::{FileKind, Files};
use crate::frame::{Bitmap, Embedded, ImageSource};

pub(crate) const MAX_PIXELS: u64 = 120_000_000;
/// The most that a JPEG, and so a photo in a PDF, can have.
const MAX_SIDE: u32 = 65_535;

/// An image file whose header has been read, and what is to be done to its pixels.
#[derive(Clone)]
pub(crate) struct Picture {
    origin: Origin,
    /// Upright, as the file has it.
    own_size: (u32, u32),
    is_jpeg: bool,
    warning: Option<Error>,
    /// The most pixels that are needed, across and down.
    limit: Option<(u32, u32)>,
    finish: Finish,
    /// A picture with a limit is small and may be slow to make, so it keeps what it has made.
    kept: Arc<Kept>,
}

#[derive(Clone)]
enum Origin {
    File(Arc<dyn Files>, PathBuf),
    Bytes(Arc<Vec<u8>>, PathBuf),
}

/// What becomes of a picture's pixels once they are upright, scaled and in sRGB.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Finish {
    /// Nothing. A PDF stores them with loss only if their file did.
    Faithful,
    /// A PDF stores any photo as a JPEG.
    Compact,
    /// As [`Finish::Compact`], in grey.
    Grey,
    /// They are laid on white, and a PDF loses no more of them.
    OnWhite,
}

#[derive(Default)]
struct Kept {
    bitmap: Mutex<Option<Arc<Bitmap>>>,
    for_pdf: Mutex<Option<Embedded>>,
}

impl Picture {
    pub(crate) fn open(files: Arc<dyn Files>, path: &Path) -> Result<Self> {
        let name = files.label(path);
        // A pipe can be read only once. For anything else that is amiss, reading gives the reason.
        if !matches!(files.kind(path), Ok(FileKind::File(..=MAX_IMAGE_BYTES))) {
            return Self::from_bytes(files.read(path, MAX_IMAGE_BYTES, "a picture")?, name, MAX_PIXELS);
        }
        let file = files.open(path).map_err(|cause| Error::reading(name, cause))?;
        let header = Header::read(BufReader::new(file), name, MAX_PIXELS)?;
        Self::new(&header, Origin::File(files, path.into()))
    }

    pub(crate) fn from_bytes(bytes: Vec<u8>, name: &Path, max_pixels: u64) -> Result<Self> {
        let header = Header::read(Cursor::new(&bytes), name, max_pixels)?;
        Self::new(&header, Origin::Bytes(Arc::new(bytes), name.into()))
    }

    fn new(header: &Header, origin: Origin) -> Result<Self> {
        let own_size = header.size();
        if own_size.0.max(own_size.1) > MAX_SIDE {
            return Err(too_large(
                origin.name(),
                own_size,
                &format!("{} pixels a side", grouped(MAX_SIDE.into())),
            ));
        }
        let warning = header.warning(origin.name());
        Ok(Self {
            origin,
            own_size,
            is_jpeg: header.is_jpeg(),
            warning,
            limit: None,
            finish: Finish::Faithful,
            kept: Arc::default(),
        })
    }

    /// The same picture, scaled down to fit `limit` if it is larger.
    pub(crate) fn limited(&self, limit: (u32, u32), finish: Finish) -> Self {
        Self { limit: Some(limit), finish, kept: Arc::default(), ..self.clone() }
    }

    /// The picture as a logo: on white, where logos always lie, and no finer than any card needs.
    pub(crate) fn as_logo(&self) -> Self {
        /// Over 300 dpi on the largest card of a Tabloid sheet.
        const MOST_PIXELS: (u32, u32) = (1_600, 320);
        self.limited(MOST_PIXELS, Finish::OnWhite)
    }

    /// How many pixels decoding it takes.
    pub(crate) fn pixels(&self) -> u64 {
        u64::from(self.own_size.0) * u64::from(self.own_size.1)
    }

    /// Says that the file has a colour profile which cannot be used.
    pub(crate) fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    fn checked<'a>(&'a self, bytes: &'a [u8]) -> Result<Checked<'a>> {
        let name = self.origin.name();
        let file = Checked::new(bytes, name, MAX_PIXELS)?;
        if file.header.size() != self.own_size {
            return Err(Error::new(format!("{} has changed since it was opened", name.display()))
                .of_kind(ErrorKind::Changed)
                .with_hint("leave it as it is until the run has ended"));
        }
        Ok(file)
    }

    fn decode(&self, (width, height): (u32, u32)) -> Result<Arc<Bitmap>> {
        seldom_used();
        let decoded = self.checked(&self.origin.bytes()?)?.decode()?;
        let mut image = decoded.into_srgb_after(|image| shrunk(image, (width, height)));
        match self.finish {
            Finish::Grey => image = image::DynamicImage::from(image).grayscale().into_rgba8(),
            Finish::OnWhite => on_white(&mut image),
            Finish::Faithful | Finish::Compact => {}
        }
        Ok(Arc::new(Bitmap { width, height, rgba: image.into_raw() }))
    }

    fn embed(&self) -> Result<Embedded> {
        seldom_used();
        let needed = self.size();
        let own = self.own_size;
        // Up to half as many pixels again as are needed, each way, cost less than a second loss.
        if self.is_jpeg && 2 * own.0.max(own.1) <= 3 * needed.0.max(needed.1) {
            let jpeg = self.checked(&self.origin.bytes()?)?.bare_jpeg();
            if let Some(jpeg) = jpeg.filter(|jpeg| jpeg.is_grey || self.finish != Finish::Grey) {
                return Ok(Embedded::Jpeg(jpeg));
            }
        }
        let bitmap = self.bitmap()?;
        let may_lose = match self.finish {
            Finish::Faithful => self.is_jpeg,
            Finish::Compact | Finish::Grey => true,
            Finish::OnWhite => false,
        };
        let jpeg = if may_lose { as_jpeg(&bitmap) } else { None };
        Ok(jpeg.map_or(Embedded::Bitmap(bitmap), Embedded::Jpeg))
    }

    fn keep<T: Clone>(&self, place: &Mutex<Option<T>>, make: impl FnOnce() -> Result<T>) -> Result<T> {
        if self.limit.is_none() {
            return make();
        }
        let mut place = place.lock().unwrap_or_else(PoisonError::into_inner);
        match &*place {
            Some(value) => Ok(value.clone()),
            None => Ok(place.insert(make()?).clone()),
        }
    }
}

impl ImageSource for Picture {
    fn size(&self) -> (u32, u32) {
        self.limit.map_or(self.own_size, |limit| fitted(self.own_size, limit))
    }

    fn bitmap(&self) -> Result<Arc<Bitmap>> {
        self.keep(&self.kept.bitmap, || self.decode(self.size()))
    }

    fn bitmap_for(&self, size: (u32, u32)) -> Result<Arc<Bitmap>> {
        let shrinks = size.0 <= self.own_size.0 && size.1 <= self.own_size.1;
        if shrinks && self.limit.is_none() { self.decode(size) } else { self.bitmap() }
    }

    fn for_pdf(&self) -> Result<Embedded> {
        self.keep(&self.kept.for_pdf, || self.embed())
    }

    fn name(&self) -> Option<&Path> {
        Some(self.origin.name())
    }

    fn is_in_a_file(&self) -> bool {
        self.limit.is_none() && matches!(self.origin, Origin::File(..))
    }
}

impl fmt::Debug for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Picture").field(&self.origin.name()).field(&self.size()).finish()
    }
}

impl Origin {
    fn name(&self) -> &Path {
        match self {
            Self::File(files, path) => files.label(path),
            Self::Bytes(_, name) => name,
        }
    }

    fn bytes(&self) -> Result<Cow<'_, [u8]>> {
        match self {
            Self::File(files, path) => files.read(path, MAX_IMAGE_BYTES, "a picture").map(Cow::Owned),
            Self::Bytes(bytes, _) => Ok(Cow::Borrowed(bytes)),
        }
    }
}
