//! A page's content stream, joined from fragments that pdf-writer formats once.
//!
//! Every move is relative, so the same few fragments recur on every card and compress to almost
//! nothing. Positions are whole hundredths of a point, so relative moves gather no error.

use pdf_writer::{Content as Stream, Name};
use rustc_hash::FxHashMap;

use super::file::COMPACT;
use super::fonts::Fonts;
use super::resources::Resources;
use super::text;
use crate::frame::{Content, Frame, Page, Point, Size, Transform};

/// A position in hundredths of a point, with y up.
type Spot = (i32, i32);

#[inline]
fn hundredths(points: f32) -> i32 {
    // `round` is a library call on baseline x86-64.
    (points * 100.0 + 0.5f32.copysign(points)) as i32
}

/// Bytes that are appended often. They are stored in whole blocks, which copy without a call.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Fragment {
    blocks: Box<[[u8; 16]]>,
    length: usize,
}

impl Fragment {
    fn new(mut bytes: Vec<u8>) -> Self {
        let length = bytes.len();
        bytes.resize(length.next_multiple_of(16), 0);
        Self { blocks: bytes.as_chunks().0.into(), length }
    }

    /// Operators, and then `end`.
    fn operators(end: u8, write: impl FnOnce(&mut Stream)) -> Self {
        let mut stream = Stream::with_settings_and_capacity(COMPACT, 48);
        write(&mut stream);
        Self::new([stream.finish().trim_ascii_end(), &[end]].concat())
    }

    #[inline(always)]
    fn append_to(&self, bytes: &mut Vec<u8>) {
        let end = bytes.len() + self.length;
        self.blocks.iter().for_each(|block| bytes.extend_from_slice(block));
        bytes.truncate(end);
    }
}

/// How a page draws a stamp.
pub(super) enum Stamp {
    /// The operator that invokes its Form XObject.
    Form(Fragment),
    Label(Label),
}

impl Stamp {
    pub(super) fn form(name: &str) -> Self {
        Self::Form(Fragment::operators(b'\n', |stream| _ = stream.x_object(Name(name.as_bytes()))))
    }
}

/// A stamp that is one upright string, such as a number. It is written into the page.
pub(super) struct Label {
    /// Labels with equal ids have the same `style`.
    style_id: usize,
    style: Fragment,
    offset: Point,
    /// The inside of a PDF string.
    string: Fragment,
    advance: i32,
}

impl Label {
    pub(super) fn of(
        frame: &Frame,
        fonts: &Fonts,
        cmyk: bool,
        styles: &mut FxHashMap<Fragment, usize>,
    ) -> Option<Self> {
        let [item] = &frame.items[..] else { return None };
        let (Content::Text(run), Transform([scale, 0.0, 0.0, down, ..])) = (&item.content, item.transform)
        else {
            return None;
        };
        let (codes, advance) = text::plain_codes(run, fonts).filter(|_| scale == down && scale > 0.0)?;
        let style =
            Fragment::operators(b'\n', |stream| text::set_style(stream, run, run.size * scale, fonts, cmyk));
        let known = styles.len();
        // pdf-writer would give these bytes in hex, at twice the length.
        let escaped = codes.into_iter().flat_map(|byte| match byte {
            b'(' | b')' | b'\\' => [Some(b'\\'), Some(byte)],
            b'\r' => [Some(b'\\'), Some(b'r')],
            _ => [None, Some(byte)],
        });
        Some(Self {
            style_id: *styles.entry(style.clone()).or_insert(known),
            style,
            offset: item.transform.apply(run.glyphs[0].at),
            string: Fragment::new(escaped.flatten().collect()),
            advance: hundredths(advance * scale),
        })
    }
}

/// Makes content streams, keeping its buffer and the moves that it has formatted.
#[derive(Default)]
pub(super) struct PageWriter {
    bytes: Vec<u8>,
    form_moves: FxHashMap<Spot, Fragment>,
    text_moves: FxHashMap<Spot, Fragment>,
}

/// An unfinished string in an open text object.
struct OpenString {
    start: Spot,
    pen: i32,
}

impl PageWriter {
    pub(super) fn content(&mut self, page: &Page, size: Size, resources: &Resources) -> &[u8] {
        const MOST_MOVES: usize = 1 << 14;
        if self.form_moves.len() + self.text_moves.len() > MOST_MOVES {
            *self = Self::default();
        }
        let Self { bytes, form_moves, text_moves } = self;
        let spot = |at: Point| (hundredths(at.x), hundredths(size.height - at.y));
        let points = |value: i32| value as f32 / 100.0;
        let (mut origin, mut style_id, mut open) = ((0, 0), usize::MAX, None::<OpenString>);
        bytes.clear();
        bytes.extend_from_slice(b"q\n");
        for placed in page.backdrop.iter().chain(&page.details) {
            match &resources.stamps[placed.stamp.index()] {
                Stamp::Form(invoke) => {
                    if open.take().is_some() {
                        bytes.extend_from_slice(b")Tj\nET\n");
                    }
                    let to = spot(placed.at);
                    let (x, y) = (to.0 - origin.0, to.1 - origin.1);
                    form_moves
                        .entry((x, y))
                        .or_insert_with(|| {
                            Fragment::operators(b'\n', |stream| {
                                _ = stream.transform([1.0, 0.0, 0.0, 1.0, points(x), points(y)])
                            })
                        })
                        .append_to(bytes);
                    invoke.append_to(bytes);
                    origin = to;
                }
                Stamp::Label(label) => {
                    let to = spot(placed.at + label.offset);
                    let same_style = label.style_id == style_id;
                    match &mut open {
                        Some(open) if same_style && open.start.1 == to.1 && (open.pen - to.0).abs() <= 5 => {
                            open.pen += label.advance;
                        }
                        _ => {
                            let from = open.as_ref().map_or(origin, |open| open.start);
                            if open.is_some() {
                                bytes.extend_from_slice(b")Tj\n")
                            } else {
                                bytes.extend_from_slice(b"BT\n")
                            }
                            if !same_style {
                                label.style.append_to(bytes);
                                style_id = label.style_id;
                            }
                            let (x, y) = (to.0 - from.0, to.1 - from.1);
                            text_moves
                                .entry((x, y))
                                .or_insert_with(|| {
                                    Fragment::operators(b'(', |stream| {
                                        _ = stream.next_line(points(x), points(y))
                                    })
                                })
                                .append_to(bytes);
                            open = Some(OpenString { start: to, pen: to.0 + label.advance });
                        }
                    }
                    label.string.append_to(bytes);
                }
            }
        }
        if open.is_some() {
            bytes.extend_from_slice(b")Tj\nET\n");
        }
        bytes.push(b'Q');
        bytes
    }
}
