//! What the drawings of one run share: files, fonts, pictures, and the warnings about them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::artwork::Artwork;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::quoted;
use crate::base::workers::lock;
use crate::draw::Typesetter;
use crate::files::Files;
use crate::text::{Choice, Variant};

/// A drawing with more faults than this needs no longer list.
const MOST_WARNINGS: usize = 40;

pub(crate) struct Assets {
    pub(crate) files: Arc<dyn Files>,
    pub(crate) typesetter: Typesetter,
    fonts: Mutex<FxHashMap<(Vec<String>, Variant), Choice>>,
    /// Each stays to the end, as a PDF knows a picture that it holds by its handle.
    pictures: Mutex<FxHashMap<PathBuf, Arc<Artwork>>>,
    /// Each after what tells it from those that say the same of another place.
    warnings: Mutex<Vec<(String, Error)>>,
}

impl Assets {
    /// `fonts` are files that come before those that are installed.
    #[cfg(feature = "studio")]
    pub(crate) fn new(files: Arc<dyn Files>, fonts: &[PathBuf]) -> Result<Self> {
        let fonts: Vec<_> = fonts.iter().map(|path| crate::text::FontFile::new(&*files, path)).collect();
        let typesetter = Typesetter::with_fonts(&*files, &fonts, &[])?;
        Ok(Self::with_typesetter(files, typesetter))
    }

    pub(crate) fn with_typesetter(files: Arc<dyn Files>, typesetter: Typesetter) -> Self {
        Self {
            files,
            typesetter,
            fonts: Mutex::default(),
            pictures: Mutex::default(),
            warnings: Mutex::default(),
        }
    }

    /// The font for a list of families.
    pub(crate) fn font(&self, families: &[String], variant: Variant) -> Choice {
        let mut known = lock(&self.fonts);
        let choose = || self.typesetter.font_like(families, variant);
        known.entry((families.to_vec(), variant)).or_insert_with(choose).clone()
    }

    /// Warns if text in the drawing `name` is set in a font that only stands in for another.
    pub(crate) fn report_font(&self, choice: &Choice, name: &Path) {
        let Some(missing) = &choice.stands_for else { return };
        let message =
            format!("the font {} is not installed, so {} stands in", quoted(missing), choice.font.family());
        let hint = message!("install it, or give its file with {font} FILE", font);
        self.warn_once(message.clone(), Error::new(message).within(name.display()).with_hint(hint));
    }

    /// The picture at `path`, which `open` makes if it is new.
    pub(super) fn picture(
        &self,
        path: &Path,
        open: impl FnOnce() -> Result<Artwork>,
    ) -> Result<Arc<Artwork>> {
        if let Some(known) = lock(&self.pictures).get(path) {
            return Ok(known.clone());
        }
        let picture = Arc::new(open()?);
        Ok(lock(&self.pictures).entry(path.into()).or_insert(picture).clone())
    }

    pub(crate) fn warn(&self, warning: Error) {
        self.warn_once(warning.message().into(), warning);
    }

    pub(super) fn left_out(&self, place: &str, what: &str) {
        let warning = Error::new(format!("left out {what}")).within(place);
        self.warn_once(
            what.into(),
            warning.with_hint("if it matters, turn it into paths or a picture in your editor"),
        );
    }

    pub(crate) fn warn_once(&self, key: String, warning: Error) {
        let mut warnings = lock(&self.warnings);
        if warnings.len() <= MOST_WARNINGS && warnings.iter().all(|(known, _)| *known != key) {
            let is_last = warnings.len() == MOST_WARNINGS;
            warnings.push((
                key,
                if is_last { Error::new("there are more warnings than these") } else { warning },
            ));
        }
    }

    /// The warnings so far.
    pub(crate) fn warnings(&self) -> Vec<Error> {
        let own = lock(&self.warnings).iter().map(|(_, warning)| warning.clone()).collect();
        [own, self.typesetter.licence_warnings()].concat()
    }
}
