//! Text through the PDF back end: what an independent reader copies out, and fonts of every kind.

use hayro::hayro_interpret::font::GlyphRun;
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps, InterpreterCache,
    InterpreterSettings, SoftMask, interpret_page,
};
use hayro::hayro_syntax::Pdf;
use hayro::kurbo::{self, Affine, BezPath};

use super::tests::{folder, typesetter};
use super::*;
use crate::base::error::Result;
use crate::base::random::Key;
use crate::draw;
use crate::files::DISK;
use crate::frame::{Color, Document, Frame, Point, Size};
use crate::raster::{Background, Dpi, Renderer};

/// Gathers the text of a page in the order that it is drawn.
struct Reader(String);

impl<'a> Device<'a> for Reader {
    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, _: DrawProps<'a>, _: &DrawMode) {
        for glyph in run.glyphs() {
            match glyph.as_unicode().expect("every glyph has a meaning") {
                BfString::Char(character) => self.0.push(character),
                BfString::String(text) => self.0.push_str(&text),
            }
        }
    }
    fn draw_path(&mut self, _: &BezPath, _: DrawProps<'a>, _: &DrawMode) {}
    fn push_clip_path(&mut self, _: &ClipPath) {}
    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}
    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {}
    fn pop_clip(&mut self) {}
    fn pop_transparency_group(&mut self) {}
}

pub(super) fn pdf(document: &Document) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    crate::pdf::write(document, &mut bytes, "test.pdf".as_ref(), &|_| ())?;
    Ok(bytes)
}

/// The text of each page of `document` as a PDF, from left to right.
pub(crate) fn copied(document: &Document) -> Vec<String> {
    copied_from_pdf(pdf(document).unwrap())
}

pub(crate) fn copied_from_pdf(bytes: Vec<u8>) -> Vec<String> {
    let pdf = Pdf::new(bytes).unwrap();
    let cache = InterpreterCache::new();
    let everywhere = kurbo::Rect::new(0.0, 0.0, 1e4, 1e4);
    let pages = pdf.pages().iter().map(|page| {
        let settings = InterpreterSettings::default();
        let mut context = Context::new(Affine::IDENTITY, everywhere, &cache, pdf.xref(), settings);
        let mut reader = Reader(String::new());
        interpret_page(page, &mut context, &mut reader);
        reader.0
    });
    pages.collect()
}

pub(super) fn page_each(lines: impl IntoIterator<Item = Line>) -> Document<'static> {
    let frames = lines.into_iter().map(|line| {
        let mut frame = Frame::new();
        line.draw(&mut frame, Point::new(5.0, 25.0), Align::Left, 20.0, Color::BLACK);
        frame
    });
    Document::of_frames(Size::new(300.0, 40.0), frames)
}

fn copy_of(typesetter: &Typesetter, texts: &[&str]) -> Vec<String> {
    copied(&page_each(texts.iter().map(|text| typesetter.line(text, Weight::Regular).unwrap())))
}

#[test]
fn text_copies_out_of_a_pdf_as_it_was_written() {
    let texts = [
        "office fluffy",
        "नमस्ते हिन्दी किताब क्षमा धर्म",
        "東京の夜、你好",
        "q\u{302} e\u{301} é",
        "👍🏽 ❤\u{fe0f}",
        "=1+1 <b> ) Tj \\",
    ];
    assert_eq!(copy_of(&typesetter(), &texts), texts);
}

#[test]
fn right_to_left_text_copies_as_written_once_a_viewer_turns_it_round() {
    let texts = ["שלום (עולם)", "שָׁלוֹם", "لا سلام", "مَرْحَبًا"];
    let copies = copy_of(&typesetter(), &texts);
    assert_eq!(copies.iter().map(|copy| copy.chars().rev().collect()).collect::<Vec<String>>(), texts);
}

#[test]
fn one_glyph_copies_as_each_of_the_characters_that_share_it() {
    // Each text alone is a plain string on the page; together they need a form.
    let texts = ["é", "e\u{301}", "é e\u{301} é"];
    let glyph = |text| typesetter().line(text, Weight::Regular).unwrap().runs[0].glyphs[0].id;
    assert_eq!(glyph(texts[0]), glyph(texts[1]));
    assert_eq!(copy_of(&typesetter(), &texts), texts);
    let lobster = [FontFile::new(DISK, folder().join("../../fonts/lobster/lobster.otf"))];
    assert_eq!(copy_of(&Typesetter::with_fonts(DISK, &lobster, &[]).unwrap(), &texts), texts);
}

/// Joins font files into a collection.
fn collection(fonts: &[Vec<u8>]) -> Vec<u8> {
    let mut header = [*b"ttcf", [0, 1, 0, 0], (fonts.len() as u32).to_be_bytes()].concat();
    let mut body = Vec::new();
    for font in fonts {
        let start = (12 + 4 * fonts.len() + body.len()) as u32;
        let mut font = font.clone();
        let tables = usize::from(font[5]);
        for [.., offset, _] in font[12..][..16 * tables].as_chunks_mut::<4>().0.as_chunks_mut::<4>().0 {
            *offset = (u32::from_be_bytes(*offset) + start).to_be_bytes();
        }
        header.extend(start.to_be_bytes());
        body.extend(font);
    }
    [header, body].concat()
}

#[test]
fn any_face_of_a_collection_can_be_chosen_and_embedded() {
    let scratch = tempfile::tempdir().unwrap();
    let fonts = ["hebrew.ttf", "cjk.ttf"].map(|name| std::fs::read(folder().join(name)).unwrap());
    std::fs::write(scratch.path().join("both.ttc"), collection(&fonts)).unwrap();
    let typesetter =
        Typesetter::with_fonts(DISK, &[FontFile::new(DISK, scratch.path().join("both.ttc#1"))], &[]).unwrap();
    assert_eq!(copy_of(&typesetter, &["東京"]), ["東京"]);
    let file = &typesetter.user_fonts()[0];
    assert_eq!((file.index, &*file.name), (1, "DroidSansFallback"));
    assert_eq!(typesetter.system_fonts_used(), []);
}

/// Sets and draws `text` in a font that may be damaged.
fn use_font(data: Vec<u8>, text: &str) -> Result<()> {
    let style = draw::TextStyle::new(20.0).font(&Font::from_bytes(data, 0)?);
    let mut frame = draw::Frame::new();
    frame.text(Typesetter::new().set(&draw::Text::new().span(text, &style))?, Point::ZERO);
    let document = Document::of_frames(Size::new(300.0, 40.0), [frame.into_model()?]);
    Renderer::new(&document, Dpi::new(36)?, Background::White)?.png(0)?;
    pdf(&document).map(drop)
}

#[test]
fn a_damaged_font_is_used_or_refused_with_a_way_out() {
    const ROUNDS: u64 = 150;
    let samples = [
        ("hebrew.ttf", "שָׁלוֹם"),
        ("arabic.ttf", "مَرْحَبًا لا"),
        ("devanagari.ttf", "हिन्दी क्षमा"),
        ("variable.ttf", "Iա"),
        ("../../fonts/league-spartan/LeagueSpartan-Black.otf", "office 12 é"),
    ];
    for (name, text) in samples {
        let sound = std::fs::read(folder().join(name)).unwrap();
        let key = Key::new(1, "damage");
        let mut refused = 0;
        for round in 0..ROUNDS {
            let mut data = sound.clone();
            let mut stream = key.stream(round);
            // The table directory and the small tables come first, and get more than their share.
            let reach = if round % 2 == 0 { 600 } else { data.len() as u64 };
            for _ in 0..1 + stream.below(reach / 100) {
                data[stream.below(reach) as usize] = [0, 255, stream.word() as u8][stream.below(3) as usize];
            }
            if let Err(error) = use_font(data, text) {
                assert!(error.hint().is_some(), "{name}, round {round}: {error}");
                refused += 1;
            }
        }
        // Each table in turn is renamed, and then cut short.
        for record in (0..usize::from(sound[5])).map(|table| 12 + 16 * table) {
            for (at, bytes) in [(record + 3, &b"~"[..]), (record + 12, &[0, 0, 0, 6])] {
                let mut data = sound.clone();
                data[at..][..bytes.len()].copy_from_slice(bytes);
                assert!(use_font(data, text).err().is_none_or(|error| error.hint().is_some()));
            }
        }
        assert!((1..ROUNDS).contains(&refused), "{name}: {refused}");
    }
}
