//! Fitting one entry to a cell, giving up as little as it can.

use super::abridging::shortened;
use super::design::Design;
use super::lettering::{Fitted, Lettering};
use crate::base::error::Result;
use crate::bingo::deck::entry::Entry;
use crate::frame::Size;
use crate::text::{Breaks, Typesetter, Weight};

/// What an entry has given up, from the least.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Loss {
    /// What a song's title says of its release.
    Release,
    /// A word is in two.
    Break,
    FurtherArtists,
    Ending,
}

pub(super) struct Fit {
    pub(super) words: (Lettering, Fitted),
    pub(super) losses: Vec<Loss>,
}

/// Its sizes are of type, on the card before that is scaled.
#[derive(Clone, Copy)]
pub(super) struct Fitter<'a> {
    pub(super) typesetter: &'a Typesetter,
    pub(super) design: &'a Design,
    pub(super) weight: Weight,
    /// The room for words with a pleasant margin, and with the least that keeps them off the lines.
    pub(super) roomy: Size,
    pub(super) tight: Size,
    pub(super) largest: f32,
    /// Words are broken, where they may be, before they shrink below this, and again before the next.
    pub(super) ample: f32,
    pub(super) comfortable: f32,
    pub(super) smallest: f32,
}

/// A text, and perhaps a smaller one under it.
type Wording<'a> = (&'a str, Option<&'a str>);

impl Fitter<'_> {
    fn lettering(&self, (text, second): Wording, weight: Weight) -> Result<Lettering> {
        let voices = [weight, Weight::Regular].map(|weight| self.design.cell_voice(weight));
        Lettering::new(text, second, voices, self.typesetter)
    }

    /// A long entry gives up its margin, then its size, then its bold, and a song its further artists.
    pub(super) fn unbroken(&self, entry: &Entry) -> Result<Option<Fit>> {
        let comfortable = self.comfortable.min(self.largest);
        for (place, artist) in artists(entry).iter().enumerate() {
            for weight in [self.weight, Weight::Regular] {
                let lettering = self.lettering((&entry.text, artist.as_deref()), weight)?;
                let roomy = lettering.fit(self.roomy, self.largest, comfortable);
                if let Some(fitted) = roomy.or_else(|| lettering.fit(self.tight, comfortable, self.smallest))
                {
                    let losses = (place > 0).then_some(Loss::FurtherArtists).into_iter().collect();
                    return Ok(Some(Fit { words: (lettering, fitted), losses }));
                }
            }
        }
        Ok(None)
    }

    /// As [`Self::unbroken`], but before it shrinks an entry takes its `bare` title and breaks its words.
    pub(super) fn broken(&self, entry: &Entry, bare: Option<&str>) -> Result<Option<Fit>> {
        let whole = self.lettering((&entry.text, entry.detail.as_deref()), self.weight)?;
        let ample = self.ample.min(self.largest);
        let roomy = whole.fit(self.roomy, self.largest, ample);
        if let Some(fitted) = roomy.or_else(|| whole.fit(self.tight, ample, ample)) {
            return Ok(Some(Fit { words: (whole, fitted), losses: Vec::new() }));
        }
        let text = bare.unwrap_or(&entry.text);
        let artists = artists(entry);
        let comfortable = self.comfortable.min(ample);
        let mut steps = vec![(0, self.weight, ample, Breaks::Syllables)];
        // A word that is a little too wide looks better small than in two.
        let middles = [0.88, 0.76].map(|share| ample * share).into_iter().filter(|&size| size > comfortable);
        steps.extend(middles.chain([comfortable]).map(|size| (0, self.weight, size, Breaks::Syllables)));
        for breaks in [Breaks::Syllables, Breaks::Letters] {
            for artist in 0..artists.len() {
                steps.extend(
                    [self.weight, Weight::Regular].map(|weight| (artist, weight, self.smallest, breaks)),
                );
            }
        }
        for (artist, weight, least, breaks) in steps {
            if let Some(mut fit) = self.attempt((text, artists[artist].as_deref()), weight, least, breaks)? {
                fit.losses.extend(bare.map(|_| Loss::Release));
                fit.losses.extend((artist > 0).then_some(Loss::FurtherArtists));
                return Ok(Some(fit));
            }
        }
        Ok(None)
    }

    /// Sets `wording` no smaller than `least`, with the mildest breaks up to `most` that allow that.
    fn attempt(&self, wording: Wording, weight: Weight, least: f32, most: Breaks) -> Result<Option<Fit>> {
        let whole = self.lettering(wording, weight)?;
        let roomy = whole.fit(self.roomy, self.largest, least.max(self.comfortable));
        if let Some(fitted) = roomy.or_else(|| whole.fit(self.tight, least.max(self.comfortable), least)) {
            return Ok(Some(Fit { words: (whole, fitted), losses: Vec::new() }));
        }
        for breaks in
            [Breaks::Signs, Breaks::Syllables, Breaks::Letters].into_iter().filter(|&breaks| breaks <= most)
        {
            let text = self.marked(wording.0, weight, least, breaks)?;
            let second =
                wording.1.map(|text| self.marked(text, Weight::Regular, least * 0.85, breaks)).transpose()?;
            if (text.as_str(), second.as_deref()) == wording {
                continue;
            }
            let lettering = self.lettering((&text, second.as_deref()), weight)?;
            // Larger type would break the word in more places.
            let largest = if breaks == Breaks::Signs { self.largest } else { self.largest.min(least * 1.06) };
            if let Some(fitted) =
                lettering.fit(self.roomy, largest, least).or_else(|| lettering.fit(self.tight, least, least))
            {
                return Ok(Some(Fit { words: (lettering, fitted), losses: vec![Loss::Break] }));
            }
        }
        Ok(None)
    }

    /// `text`, with `breaks` in the words that are too wide for a line at `size`.
    fn marked(&self, text: &str, weight: Weight, size: f32, breaks: Breaks) -> Result<String> {
        let mut marked = String::with_capacity(text.len());
        for word in text.split_inclusive(char::is_whitespace) {
            let width = self.typesetter.line(word.trim_end(), self.design.cell_voice(weight))?.width(size);
            match width > self.tight.width * 0.98 {
                true => marked.push_str(&self.design.hyphenation.marked(word, breaks)),
                false => marked.push_str(word),
            }
        }
        Ok(marked)
    }

    /// As much as fits of a `text` whose first `shared` graphemes are another's too, of its artist, and
    /// then all of `suffix`. It returns the words that are shown too. `None` if not even a letter fits.
    pub(super) fn cut_short(
        &self,
        (text, artist): Wording,
        shared: usize,
        suffix: &str,
    ) -> Result<Option<(Fit, String)>> {
        /// No cell holds more, and fewer are quicker to try.
        const MOST_GRAPHEMES: usize = 1_000;
        let mut best = None;
        let (mut low, mut high) =
            (1, text.len().max(artist.map_or(0, |artist| 2 * artist.len())).min(MOST_GRAPHEMES));
        while low <= high {
            let most = low.midpoint(high);
            let main = shortened(text, most, shared) + suffix;
            let second = artist.map(|artist| shortened(artist, most.div_ceil(2), 0));
            match self.attempt((&main, second.as_deref()), self.weight, self.smallest, Breaks::Letters)? {
                Some(fit) => {
                    let shown = format!("{main}\n{}", second.unwrap_or_default());
                    best = Some((Fit { losses: vec![Loss::Ending], ..fit }, shown));
                    low = most + 1;
                }
                None => high = most - 1,
            }
        }
        Ok(best)
    }
}

/// The ways to give an entry's artists, from the longest.
fn artists(entry: &Entry) -> Vec<Option<String>> {
    let all = entry.detail.as_deref();
    let up_to_comma = all.and_then(|artists| artists.split_once(", ")).map(|(first, _)| first);
    let firsts = entry.first_artist.as_deref().into_iter().chain(up_to_comma);
    [entry.detail.clone()].into_iter().chain(firsts.map(|first| Some(format!("{first}…")))).collect()
}
