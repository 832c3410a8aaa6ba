//! Which font is chosen, and how it is set: families, variable weights, licences and CJK regions.

use std::path::PathBuf;

use tempfile::TempDir;

use super::embedding_tests::{page_each, pdf};
use super::tests::{folder, system_of};
use super::*;
use crate::files::DISK;
use crate::frame::Font;
use crate::raster::{Background, Dpi, Renderer};

const RESTRICTED: u16 = 0x2;

/// A test font under other names.
#[derive(Clone, Copy)]
struct Disguise<'a> {
    file: &'a str,
    family: &'a str,
    postscript: &'a str,
    weight: u16,
    fs_type: u16,
}

impl<'a> Disguise<'a> {
    fn new(file: &'a str, family: &'a str, postscript: &'a str) -> Self {
        Self { file, family, postscript, weight: 400, fs_type: 0 }
    }

    fn save(self, scratch: &TempDir) -> PathBuf {
        let mut data = std::fs::read(folder().join(self.file)).unwrap();
        let record = |data: &[u8], tag: &[u8]| data.windows(4).position(|bytes| bytes == tag).unwrap();
        let os2 = u32::from_be_bytes(*data[record(&data, b"OS/2") + 8..].first_chunk().unwrap()) as usize;
        data[os2 + 4..][..2].copy_from_slice(&self.weight.to_be_bytes());
        data[os2 + 8..][..2].copy_from_slice(&self.fs_type.to_be_bytes());

        let family = 2 * self.family.len() as u16;
        let postscript = 2 * self.postscript.len() as u16;
        let mut names = vec![0, 2, 30, 3, 1, 0x409, 1, family, 0, 3, 1, 0x409, 6, postscript, family];
        names.extend(self.family.encode_utf16().chain(self.postscript.encode_utf16()));
        let place = [data.len() as u32, 2 * names.len() as u32].map(u32::to_be_bytes);
        let start = record(&data, b"name") + 8;
        data[start..][..8].copy_from_slice(place.as_flattened());
        data.extend(names.into_iter().flat_map(u16::to_be_bytes));

        let path = scratch.path().join(format!("{}.ttf", self.postscript));
        std::fs::write(&path, data).unwrap();
        path
    }
}

fn installed(fonts: &[Disguise]) -> TempDir {
    let scratch = tempfile::tempdir().unwrap();
    for font in fonts {
        font.save(&scratch);
    }
    scratch
}

fn given(fonts: &[Disguise]) -> Typesetter {
    let scratch = tempfile::tempdir().unwrap();
    let files: Vec<FontFile> = fonts.iter().map(|font| FontFile::new(DISK, font.save(&scratch))).collect();
    system_of(&[]).adding(DISK, &files, &[]).unwrap()
}

fn font(typesetter: &Typesetter, text: &str, weight: Weight) -> Font {
    let line = typesetter.line(text, weight).unwrap();
    assert!(line.runs.iter().all(|run| run.font == line.runs[0].font), "{text} is in two fonts");
    line.runs[0].font.clone()
}

/// The font of `text` when regular, and when bold.
fn names(typesetter: &Typesetter, text: &str) -> [String; 2] {
    [Weight::Regular, Weight::Bold].map(|weight| format!("{:?}", font(typesetter, text, weight)))
}

#[test]
fn a_family_is_known_by_its_name_table() {
    let regular = Disguise::new("hebrew.ttf", "Arial", "ArialMT");
    let bold = Disguise { postscript: "Arial-BoldMT", weight: 700, ..regular };
    for pair in [[regular, bold], [bold, regular]] {
        assert_eq!(names(&given(&pair), "א"), ["ArialMT", "Arial-BoldMT"]);
        assert_eq!(names(&system_of(&[installed(&pair).path()]), "א"), ["ArialMT", "Arial-BoldMT"]);
    }
    let first = Disguise::new("hebrew.ttf", "Town Sans", "Town-Sans");
    let stranger = Disguise { family: "Town Slab", postscript: "Town-Slab", ..bold };
    assert_eq!(names(&given(&[first, stranger]), "א"), ["Town-Sans", "Town-Sans"]);
}

#[test]
fn a_variable_font_is_shaped_and_drawn_at_the_weight_asked_for() {
    let user =
        system_of(&[]).adding(DISK, &[FontFile::new(DISK, folder().join("variable.ttf"))], &[]).unwrap();
    let system = system_of(&[&folder()]);
    system.line("ա", Weight::Bold).unwrap();
    let pinned = system_of(&[]).adding(DISK, &[], &system.system_fonts_used()).unwrap();
    for (typesetter, text) in [(&user, "I"), (&system, "ա"), (&pinned, "ա")] {
        for (weight, stem) in [(Weight::Regular, 140.0), (Weight::Bold, 260.0)] {
            let line = typesetter.line(text, weight).unwrap();
            let run = &line.runs[0];
            let glyph = run.glyphs[0].id;
            let measures = [run.font.ink(glyph).unwrap().width, run.font.advance(glyph), line.advance];
            assert_eq!(measures.map(|ems| (ems * 1000.0).round()), [stem, stem + 200.0, stem + 200.0]);
        }
    }
    // A record names the file once, as it did when only the default was used.
    assert_eq!(pinned.system_fonts_used().iter().map(|file| &file.name).collect::<Vec<_>>(), ["Bar-Thin"]);
}

#[test]
fn a_weight_past_the_end_of_the_axis_stops_there() {
    let bar = file::parse_font(std::fs::read(folder().join("variable.ttf")).unwrap(), 0).unwrap();
    assert_eq!(bar.at_weight(1_000).unwrap().variation(), Some(900));
    assert!(bar.at_weight(50).is_none() && Weight::Bold.card_face().font().at_weight(400).is_none());
}

#[test]
fn a_variable_font_gives_the_bold_that_a_static_relative_lacks() {
    let variable = Disguise { weight: 100, ..Disguise::new("variable.ttf", "Bar", "Bar-Thin") };
    let scratch = installed(&[variable]);
    let path = Disguise::new("variable.ttf", "Bar", "Bar-Regular").save(&scratch);
    let mut fixed = std::fs::read(&path).unwrap();
    for table in [b"fvar", b"gvar"] {
        let tag = fixed.windows(4).position(|tag| tag == table).unwrap();
        fixed[tag + 3] = b's';
    }
    std::fs::write(&path, fixed).unwrap();
    assert_eq!(names(&system_of(&[scratch.path()]), "ա"), ["Bar-Regular", "Bar-Thin"]);
}

#[test]
fn a_pdf_and_a_png_show_a_variable_font_at_the_same_weights() {
    let typesetter = system_of(&[&folder()]);
    let document =
        page_each([Weight::Regular, Weight::Bold].map(|weight| typesetter.line("աա", weight).unwrap()));
    let renderer = Renderer::new(&document, Dpi::new(72).unwrap(), Background::White).unwrap();
    let pdf = hayro::hayro_syntax::Pdf::new(pdf(&document).unwrap()).unwrap();
    let settings = hayro::RenderSettings { hinting: false, ..Default::default() };
    let pages = hayro::render_pdf(&pdf, 1.0, Default::default(), &settings, None).unwrap();
    for (index, stem) in [0.14, 0.26].into_iter().enumerate() {
        let preview = image::load_from_memory(&renderer.png(index as u64).unwrap()).unwrap().into_rgba8();
        for pixels in [preview.as_raw(), pages[index].data_as_u8_slice()] {
            let ink = pixels.chunks(4).map(|pixel| f32::from(255 - pixel[0]) * f32::from(pixel[3]));
            let area = ink.sum::<f32>() / (255.0 * 255.0);
            let expected = 2.0 * stem * 0.7 * 20.0 * 20.0;
            assert!((area / expected - 1.0).abs() < 0.05, "{area} is not {expected}");
        }
    }
}

#[test]
fn a_font_that_may_not_be_embedded_is_named_once_it_sets_text() {
    let free = Disguise::new("hebrew.ttf", "Locked", "Locked-Regular");
    for (fs_type, words) in [(RESTRICTED, "embedding it"), (0x200, "its outlines"), (0x104, "a subset")] {
        let locked = [Disguise { fs_type, ..free }];
        let scratch = installed(&locked);
        for typesetter in [given(&locked), system_of(&[scratch.path()])] {
            typesetter.line("abc", Weight::Bold).unwrap();
            assert_eq!(typesetter.licence_warnings(), []);
            names(&typesetter, "א");
            let [warning] = &typesetter.licence_warnings()[..] else { panic!("not one warning") };
            assert!(warning.message().contains("Locked-Regular") && warning.message().contains(words));
            assert!(warning.hint().unwrap().contains("`font`"));
        }
    }
    for fs_type in [0, 0x4, 0x8] {
        let typesetter = given(&[Disguise { fs_type, ..free }]);
        names(&typesetter, "א");
        assert_eq!(typesetter.licence_warnings(), []);
    }
}

#[test]
fn a_system_font_that_may_be_embedded_goes_before_a_better_one_that_may_not() {
    for (file, family, text) in
        [("hebrew.ttf", "Noto Sans Hebrew", "א"), ("cjk.ttf", "Noto Sans CJK JP", "さくら")]
    {
        let locked = Disguise { fs_type: RESTRICTED, ..Disguise::new(file, family, "Locked") };
        let scratch = installed(&[locked, Disguise::new(file, "Zed Serif", "Free")]);
        let typesetter = system_of(&[scratch.path()]).for_texts([text]);
        assert_eq!(names(&typesetter, text), ["Free", "Free"]);
        assert_eq!(typesetter.licence_warnings(), []);
    }
}

fn regional_fonts() -> TempDir {
    let families = ["HK", "JP", "KR", "SC", "TC"].map(|region| format!("Noto Sans CJK {region}"));
    installed(&families.each_ref().map(|family| Disguise::new("cjk.ttf", family, &family[14..])))
}

#[test]
fn all_the_cjk_text_of_a_job_is_in_one_regional_font() {
    let scratch = regional_fonts();
    for (texts, expected) in [
        (["東京", "「」", "夜に駆ける", "中文"], "JP"),
        (["你好", "、", "大会", "の"], "SC"),
        (["你好", "。", "東京", "日本語"], "TC"),
    ] {
        let first = system_of(&[scratch.path()]).for_texts(texts);
        for text in texts {
            assert_eq!(names(&first, text), [expected, expected], "{text}");
        }
        let again = Typesetter::with_fonts(DISK, &[], &first.system_fonts_used()).unwrap().for_texts(texts);
        assert!(texts.iter().all(|text| names(&again, text) == [expected, expected]));
    }
}

#[test]
fn a_font_that_has_all_the_text_goes_before_a_regional_one_that_has_little() {
    let partial = Disguise::new("variable.ttf", "Noto Sans CJK JP", "JP");
    let scratch = installed(&[partial, Disguise::new("cjk.ttf", "Zed Serif", "Whole")]);
    assert_eq!(names(&system_of(&[scratch.path()]).for_texts(["東"]), "東"), ["JP", "JP"]);
    assert_eq!(names(&system_of(&[scratch.path()]).for_texts(["東", "さくら"]), "東"), ["Whole", "Whole"]);
}

#[test]
fn a_record_that_pins_two_regions_keeps_both_and_prints_in_one() {
    let scratch = regional_fonts();
    let files = ["JP.ttf", "SC.ttf"].map(|name| FontFile::new(DISK, scratch.path().join(name)));
    let texts = ["東京", "さくら"];
    let typesetter = system_of(&[]).adding(DISK, &[], &files).unwrap().for_texts(texts);
    assert!(texts.iter().all(|text| names(&typesetter, text) == ["JP", "JP"]));
    assert_eq!(typesetter.system_fonts_used().len(), 2);
}

#[test]
fn a_record_that_pins_a_different_region_for_each_weight_keeps_its_weights() {
    let scratch = regional_fonts();
    let bold = Disguise { weight: 700, ..Disguise::new("cjk.ttf", "Noto Sans CJK JP", "NotoSansCJKjp-Bold") };
    let files = [bold.save(&scratch), scratch.path().join("SC.ttf")].map(|path| FontFile::new(DISK, path));
    let typesetter = system_of(&[]).adding(DISK, &[], &files).unwrap().for_texts(["東京", "さくら"]);
    assert_eq!(names(&typesetter, "東京"), ["SC", "NotoSansCJKjp-Bold"]);
}
