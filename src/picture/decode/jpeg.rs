//! Checking that a JPEG's scans hold the whole picture, and nothing else.
//!
//! The decoder makes up whatever is missing. Its strict mode is no remedy: that accepts a progressive
//! file that is cut short, and refuses stray bytes between headers, which harm nothing. So this
//! module follows the segments, and [`super::scan`] counts the blocks. Neither makes pixels.

use std::borrow::Cow;
use std::sync::LazyLock;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;

use super::codes::{CORRUPT, CUT_SHORT, Codes, Fault, Unit};
use super::scan::{Pass, Scan};

pub(super) const END: [u8; 2] = [0xFF, 0xD9];
/// The decoder's own limit.
const MOST_SCANS: usize = 100;
/// Fewer bytes are followed in less time than it takes to make a table of leaps.
const WORTH_LEAPING: usize = 16 << 10;

/// The four DC code tables and then the four AC ones, as a file states them.
type Tables<'a> = [&'a [u8]; 8];

struct Component {
    id: u8,
    across: usize,
    down: usize,
    /// The lowest bit of each coefficient that has been sent.
    precision: [Option<u8>; 64],
    /// For each block of a progressive picture, the coefficients that are not zero so far.
    history: Vec<u64>,
}

struct Picture<'a> {
    width: usize,
    height: usize,
    is_progressive: bool,
    components: Vec<Component>,
    tables: Tables<'a>,
    restart_interval: usize,
}

/// The JPEG `bytes`, of `width` by `height` pixels, with an end marker straight after the last block.
pub(super) fn whole(bytes: &[u8], width: u32, height: u32) -> Result<Cow<'_, [u8]>, Fault> {
    let mut picture = Picture {
        width: width as usize,
        height: height as usize,
        is_progressive: false,
        components: Vec::new(),
        tables: usual_tables(),
        restart_interval: 0,
    };
    let mut rest = bytes;
    let mut scans = 0;
    while let Some((marker, body)) = next_segment(&mut rest) {
        match marker {
            0xC0..=0xC2 if picture.components.is_empty() => picture.read_frame(body, marker == 0xC2)?,
            0xC4 => read_tables(body, &mut picture.tables),
            0xDD => picture.restart_interval = u16::from_be_bytes(*body.first_chunk().ok_or(CORRUPT)?).into(),
            // Lossless and arithmetic scans are not followed, so they must reach an end marker.
            0xD9 if picture.components.is_empty() => return Ok(bytes.into()),
            0xD9 => break,
            0xDA if scans == MOST_SCANS => return Err("it has too many scans"),
            0xDA if !picture.components.is_empty() => {
                scans += 1;
                let junk = picture.read_scan(body, &mut rest)?;
                if picture.is_complete() && junk == 0 && rest.starts_with(&END) {
                    return Ok(bytes.into());
                } else if picture.is_complete() {
                    return Ok([&bytes[..bytes.len() - rest.len() - junk], &END].concat().into());
                }
            }
            _ => {}
        }
    }
    Err(CUT_SHORT)
}

/// How many channels the picture has, if `start` holds all that comes before its first scan's data.
pub(super) fn channels(mut start: &[u8]) -> Option<u8> {
    let mut channels = 0;
    loop {
        match next_segment(&mut start)? {
            (0xC0..=0xC2, &[_, _, _, _, _, count, ..]) => channels = count,
            (0xDA, _) => return Some(channels),
            _ => {}
        }
    }
}

/// Turns the code tables before the first scan into comments, for a decoder that is to read only the header.
pub(super) fn hide_tables(start: &mut [u8]) {
    let mut at = 0;
    loop {
        let mut rest = &start[at..];
        let Some((marker @ ..=0xD8 | marker @ 0xDB.., body)) = next_segment(&mut rest) else { return };
        at = start.len() - rest.len();
        let marker_at = at - body.len() - 3;
        if marker == 0xC4 {
            start[marker_at] = 0xFE;
        }
    }
}

/// Takes the next marker and its segment from `rest`, past any bytes that belong to none.
pub(super) fn next_segment<'a>(rest: &mut &'a [u8]) -> Option<(u8, &'a [u8])> {
    let start = rest.windows(2).position(|pair| matches!(pair, [0xFF, 0x02..=0xCF | 0xD9..=0xFE]))?;
    let marker = rest[start + 1];
    let after = &rest[start + 2..];
    if marker == END[1] {
        *rest = after;
        return Some((marker, &[]));
    }
    let length = usize::from(u16::from_be_bytes(*after.first_chunk()?));
    *rest = after.get(length..)?;
    Some((marker, after.get(2..length)?))
}

fn read_tables<'a>(mut body: &'a [u8], tables: &mut Tables<'a>) {
    while let Some([slot, counts @ ..]) = body.first_chunk::<17>() {
        let symbols: usize = counts.iter().map(|&count| usize::from(count)).sum();
        let Some((table, rest)) = body[1..].split_at_checked(16 + symbols) else { return };
        tables[usize::from((slot >> 4 & 1) * 4 + (slot & 3))] = table;
        body = rest;
    }
}

/// Frames of motion JPEG leave out the standard's example tables. The encoder writes those.
fn usual_tables() -> Tables<'static> {
    static SAMPLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let mut jpeg = Vec::new();
        JpegEncoder::new(&mut jpeg).encode(&[0; 3], 1, 1, ExtendedColorType::Rgb8).expect("a pixel encodes");
        jpeg
    });
    let mut tables = Tables::default();
    let mut rest = SAMPLE.as_slice();
    while let Some((marker, body)) = next_segment(&mut rest) {
        if marker == 0xC4 {
            read_tables(body, &mut tables);
        }
    }
    tables
}

impl Picture<'_> {
    fn read_frame(&mut self, body: &[u8], is_progressive: bool) -> Result<(), Fault> {
        self.is_progressive = is_progressive;
        for &[id, sampling, _] in body.get(6..).ok_or(CORRUPT)?.as_chunks().0.iter().take(4) {
            let across = usize::from(sampling >> 4).max(1);
            let down = usize::from(sampling & 15).max(1);
            self.components.push(Component { id, across, down, precision: [None; 64], history: Vec::new() });
        }
        Ok(())
    }

    fn is_complete(&self) -> bool {
        self.components.iter().all(|component| component.precision == [Some(0); 64])
    }

    /// How many blocks cover the picture in a component with this sampling.
    fn blocks(&self, across: usize, down: usize) -> usize {
        let most_across = self.components.iter().map(|component| component.across).fold(1, usize::max);
        let most_down = self.components.iter().map(|component| component.down).fold(1, usize::max);
        (self.width * across).div_ceil(8 * most_across) * (self.height * down).div_ceil(8 * most_down)
    }

    /// Follows the scan that `header` announces, and takes its data from `rest`. Returns how many of
    /// those bytes came after its last block.
    fn read_scan(&mut self, header: &[u8], rest: &mut &[u8]) -> Result<usize, Fault> {
        let &[_, ref members @ .., first, last, bits] = header else { return Err(CORRUPT) };
        let members = members.as_chunks::<2>().0;
        // Sequential files in the wild have anything in these three bytes.
        let [first, last, bits] = if self.is_progressive { [first, last, bits] } else { [0, 63, 0] };
        let pass = match (first, last, bits >> 4) {
            _ if !self.is_progressive => Pass::Sequential,
            (0, 0, 0) => Pass::FirstDc,
            (0, 0, _) => Pass::FinerDc,
            (1.., ..=63, 0) if first <= last && members.len() == 1 => Pass::FirstAc,
            (1.., ..=63, _) if first <= last && members.len() == 1 => Pass::FinerAc,
            _ => return Err(CORRUPT),
        };

        let mut units = Vec::new();
        let mut places = Vec::new();
        for &[id, slots] in members {
            let is_next = |&place: &usize| self.components[place].id == id && !places.contains(&place);
            let place = (0..self.components.len()).find(is_next).ok_or(CORRUPT)?;
            places.push(place);
            let component = &mut self.components[place];
            for precision in &mut component.precision[first.into()..=last.into()] {
                // A scan that refines bits which never came shows that an earlier one is lost.
                if bits >> 4 != 0 && *precision != Some(bits >> 4) {
                    return Err(CORRUPT);
                }
                *precision = Some(bits & 15);
            }
            let dc = Codes::new(self.tables[usize::from(slots >> 4 & 3)]);
            let ac = Codes::new(self.tables[usize::from(4 + (slots & 3))]);
            let is_worth_leaping = pass == Pass::Sequential && rest.len() >= WORTH_LEAPING;
            units.push(Unit {
                blocks: if members.len() == 1 { 1 } else { component.across * component.down },
                leaps: is_worth_leaping.then(|| ac.leaps(&dc)),
                dc,
                ac,
            });
        }

        let place = *places.first().ok_or(CORRUPT)?;
        let count = match &self.components[place] {
            only if places.len() == 1 => self.blocks(only.across, only.down),
            _ => self.blocks(1, 1),
        };
        let is_last = self.is_complete();
        let history = &mut self.components[place].history;
        if first > 0 {
            history.resize(count, 0);
        }
        let scan = Scan { pass, first: first.into(), last: last.into(), units, is_last };
        scan.follow(rest, count, self.restart_interval, history)
    }
}
