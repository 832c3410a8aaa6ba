//! PDF/X-4: its structure against the rules of ISO 15930-7, its inks, and the warnings that go with it.

use std::collections::BTreeMap;
use std::io::Read;

use dauber::{Job, JobOptions, MemoryFiles};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{self, Array, Dict, MaybeRef, Name, Object, Stream};

use crate::sandbox::Sandbox;

/// See tests/fixtures/press.py for the inks that it gives.
const PROFILE: &[u8] = include_bytes!("../fixtures/press.icc");
const DATED: &str = "--pdfx press.icc --pdfx-date 2027-03-14";

fn with_profile() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("press.icc", PROFILE);
    sandbox.write_logo("logo.png");
    sandbox
}

/// A design of 100 x 60 mm, in units of a millimetre.
fn design(content: &str) -> String {
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="60mm" viewBox="0 0 100 60">{content}</svg>"#
    )
}

fn dict_of<'a>(object: &Object<'a>) -> Option<Dict<'a>> {
    match object {
        Object::Dict(dict) => Some(dict.clone()),
        Object::Stream(stream) => Some(stream.dict().clone()),
        _ => None,
    }
}

fn name(dict: &Dict, key: &str) -> String {
    dict.get::<Name>(key.as_bytes()).map_or_else(String::new, |name| name.as_str().into())
}

fn string(dict: &Dict, key: &str) -> String {
    let bytes =
        dict.get::<object::String>(key.as_bytes()).unwrap_or_else(|| panic!("no {key}")).as_bytes().to_vec();
    let encoding =
        if bytes.starts_with(&[0xFE, 0xFF]) { encoding_rs::UTF_16BE } else { encoding_rs::WINDOWS_1252 };
    encoding.decode(&bytes).0.into()
}

/// Calls `visit` with an object, and with each that is written inside it.
fn walk<'a>(object: &Object<'a>, visit: &mut impl FnMut(&Object<'a>)) {
    visit(object);
    let inner: Vec<MaybeRef<Object>> = match object {
        Object::Array(array) => array.raw_iter().collect(),
        other => dict_of(other).map_or(Vec::new(), |dict| dict.entries().map(|(_, value)| value).collect()),
    };
    for value in inner {
        if let MaybeRef::NotRef(value) = value {
            walk(&value, visit);
        }
    }
}

/// The operands of each operator that sets a colour, with the operator last.
fn colors(content: &[u8]) -> Vec<(Vec<f32>, String)> {
    let text = String::from_utf8_lossy(content);
    let words: Vec<&str> = text.split(|c: char| c.is_whitespace() || "()[]/".contains(c)).collect();
    let mut colors = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let Some(count) =
            ["g", "", "rg", "k"].iter().position(|it| !it.is_empty() && it.eq_ignore_ascii_case(word))
        else {
            continue;
        };
        let operands = words[place.saturating_sub(count + 1)..place].iter().map(|word| word.parse());
        colors.extend(operands.collect::<Result<_, _>>().map(|operands| (operands, word.to_lowercase())));
    }
    colors
}

/// The text of each element of the metadata. It must be sound XML.
fn properties(xmp: &str) -> BTreeMap<String, String> {
    let document = usvg::roxmltree::Document::parse(xmp).unwrap();
    let leaves =
        document.descendants().filter(|node| node.is_element() && node.first_element_child().is_none());
    leaves.map(|node| (node.tag_name().name().into(), node.text().unwrap_or_default().into())).collect()
}

/// Checks all the rules that a file of dauber's could break, and returns its title.
fn check_structure(bytes: &[u8], is_cmyk: bool) -> String {
    assert!(bytes.starts_with(b"%PDF-1.6\n"));
    let trailer = String::from_utf8_lossy(&bytes[bytes.len() - 200..]).into_owned();
    assert!(trailer.contains("/ID[<") && !trailer.contains("/Encrypt"));
    let pdf = Pdf::new(bytes.to_vec()).unwrap();
    let objects: Vec<Object> = pdf.objects().into_iter().collect();
    let only = |key: &str| {
        let found: Vec<Dict> =
            objects.iter().filter_map(dict_of).filter(|dict| dict.contains_key(key.as_bytes())).collect();
        assert_eq!(found.len(), 1, "{key}");
        found[0].clone()
    };

    let catalog = only("OutputIntents");
    let intents: Vec<Dict> = catalog.get::<Array>(b"OutputIntents".as_slice()).unwrap().iter().collect();
    assert_eq!((intents.len(), name(&intents[0], "S").as_str()), (1, "GTS_PDFX"));
    assert_eq!(
        [string(&intents[0], "OutputConditionIdentifier"), string(&intents[0], "Info")],
        ["Custom", "Test press"]
    );
    let profile: Stream = intents[0].get(b"DestOutputProfile".as_slice()).unwrap();
    assert!(*profile.decoded().unwrap() == *PROFILE && profile.dict().get::<u8>(b"N".as_slice()) == Some(4));

    let metadata: Stream = catalog.get(b"Metadata".as_slice()).unwrap();
    assert_eq!([name(metadata.dict(), "Subtype"), name(metadata.dict(), "Filter")], ["XML", ""]);
    let xmp = properties(std::str::from_utf8(&metadata.decoded().unwrap()).unwrap());
    let information = only("Producer");
    assert_eq!([&xmp["GTS_PDFXVersion"], &string(&information, "GTS_PDFXVersion")], ["PDF/X-4"; 2]);
    assert_eq!([&xmp["Trapped"], &name(&information, "Trapped")], ["False"; 2]);
    assert_eq!(
        ["CreateDate", "ModifyDate", "MetadataDate"].map(|key| &xmp[key]),
        ["2027-03-14T00:00:00Z"; 3]
    );
    assert_eq!(["CreationDate", "ModDate"].map(|key| string(&information, key)), ["D:20270314000000Z"; 2]);
    assert!(["DocumentID", "VersionID", "RenditionClass", "li"].iter().all(|&key| !xmp[key].is_empty()));
    assert_eq!(xmp["li"], string(&information, "Title"));

    for page in pdf.pages().iter() {
        let [media, bleed, trim] = ["MediaBox", "BleedBox", "TrimBox"]
            .map(|key| page.raw().get::<[f32; 4]>(key.as_bytes()).expect(key));
        for (outer, inner) in [(media, bleed), (bleed, trim)] {
            assert!((0..2).all(|axis| outer[axis] <= inner[axis] && inner[axis + 2] <= outer[axis + 2]));
        }
        check_colors(page.page_stream().unwrap(), &page.raw().get(b"Resources".as_slice()).unwrap(), is_cmyk);
    }
    let mut check = |object: &Object| {
        if let Object::Name(name) = object {
            assert!(name.as_str() != "DeviceRGB" && !(is_cmyk && name.as_str() == "ICCBased"));
        }
        let Some(dict) = dict_of(object) else { return };
        for key in
            ["ArtBox", "AA", "OpenAction", "Annots", "TR", "HT", "Alternates", "OPI", "PickTrayByPDFSize"]
        {
            assert!(!dict.contains_key(key.as_bytes()), "{key}");
        }
        if name(&dict, "Type") == "FontDescriptor" {
            assert!(["FontFile2", "FontFile3"].iter().any(|key| dict.contains_key(key.as_bytes())));
        }
        if let (Object::Stream(stream), Some(resources)) = (object, dict.get(b"Resources".as_slice())) {
            check_colors(&stream.decoded().unwrap(), &resources, is_cmyk);
        }
    };
    objects.iter().for_each(|object| walk(object, &mut check));
    xmp["li"].clone()
}

/// A stream may use RGB only if its own resources say which RGB that is.
fn check_colors(content: &[u8], resources: &Dict, is_cmyk: bool) {
    if colors(content).iter().all(|(_, operator)| operator != "rg") {
        return;
    }
    assert!(!is_cmyk);
    let spaces: Dict = resources.get(b"ColorSpace".as_slice()).unwrap();
    let space: Array = spaces.get(b"DefaultRGB".as_slice()).unwrap();
    let profile =
        space.iter::<Object>().nth(1).and_then(Object::into_stream).unwrap().decoded().unwrap().to_vec();
    assert_eq!((&profile[8..10], &profile[12..20]), (&[4, 0][..], &b"mntrRGB "[..]));
}

#[test]
fn every_command_writes_the_structure_of_pdf_x_4() {
    let sandbox = with_profile();
    sandbox.write("features.svg", include_bytes!("../fixtures/svg/features.svg"));
    sandbox.ok("new cards");
    for (command, title) in [
        (
            "print --cards 9 --title 'Fête <&> )' --logo logo.png --theme summer --bleed 3mm --call-sheet",
            "Fête <&> )",
        ),
        ("print --games 2 --players 3 --cover --crop-marks", "Bingo cards"),
        ("print --cards 2", "Bingo cards"),
        ("merge features.svg --paper card --bleed 3mm", "features"),
        ("merge cards/template.svg cards/data.csv --back cards/back.svg --fold", "template"),
        ("sprite print logo.png --even --ranks 2 --suits 1 --back logo.png --crop-marks", "logo"),
    ] {
        for flag in ["", "--cmyk"] {
            let _ = std::fs::remove_file(sandbox.path("a.job.toml"));
            sandbox.ok(&format!("{command} {DATED} {flag} -o a.pdf"));
            assert_eq!(check_structure(&sandbox.read("a.pdf"), !flag.is_empty()), title, "{command}");
        }
    }
}

/// A colour's shares in percent, and the operator that sets it.
type Setting = (Vec<u8>, String);

/// Every colour that the forms and pages of a file set, and the samples of its pictures.
fn inks(bytes: Vec<u8>) -> (Vec<Setting>, Vec<Vec<u8>>) {
    let pdf = Pdf::new(bytes).unwrap();
    let mut found: Vec<_> = pdf.pages().iter().flat_map(|page| colors(page.page_stream().unwrap())).collect();
    let mut pictures = Vec::new();
    for stream in pdf.objects().into_iter().filter_map(Object::into_stream) {
        if name(stream.dict(), "Subtype") == "Form" {
            found.extend(colors(&stream.decoded().unwrap()));
        } else if name(stream.dict(), "ColorSpace") == "DeviceCMYK" {
            let mut samples = Vec::new();
            flate2::read::ZlibDecoder::new(&*stream.raw_data()).read_to_end(&mut samples).unwrap();
            pictures.push(samples);
        }
    }
    let percent = |shares: Vec<f32>| shares.iter().map(|share| (share * 100.0).round() as u8).collect();
    (found.into_iter().map(|(shares, operator)| (percent(shares), operator)).collect(), pictures)
}

#[test]
fn colours_go_through_the_profile_and_black_text_stays_on_its_plate() {
    let sandbox = with_profile();
    let pixels =
        image::RgbImage::from_fn(3, 1, |x, _| image::Rgb([[255, 0, 0], [0; 3], [255; 3]][x as usize]));
    pixels.save(sandbox.path("three.png")).unwrap();
    let content = r##"<rect width="9" height="9" fill="red"/><image href="three.png" width="9" height="3"/>
        <text x="9" y="20" font-size="5">Black</text><text x="9" y="30" font-size="5" fill="#231f20">Nearly</text>"##;
    sandbox.write("a.svg", design(content));
    sandbox.ok(&format!("merge a.svg {DATED} --cmyk"));
    let (colors, pictures) = inks(sandbox.read("a.pdf"));
    // Red is L 54, a 81, b 70.
    let is_near = |inks: &[u8], scale: f32, wanted: [f32; 4]| {
        inks.iter().zip(wanted).all(|(&ink, wanted)| (f32::from(ink) / scale - wanted).abs() < 2.0)
    };
    let red = [9.0, 60.0, 53.0, 46.0];
    let (inked, greys): (Vec<_>, Vec<_>) = colors.into_iter().partition(|(_, operator)| operator == "k");
    assert!(inked.len() == 1 && is_near(&inked[0].0, 1.0, red), "{inked:?}");
    assert!(!greys.is_empty() && greys.iter().all(|grey| *grey == (vec![0], "g".into())), "{greys:?}");
    let picture = &pictures[0];
    assert!(
        is_near(&picture[..4], 2.55, red) && is_near(&picture[4..8], 2.55, [20.0, 20.0, 20.0, 100.0]),
        "{picture:?}"
    );
    assert_eq!(picture[8..], [0; 4]);
}

#[test]
fn the_record_keeps_the_date_and_the_profile() {
    let sandbox = with_profile();
    sandbox.ok("print --cards 4 --seed 1 --pdfx press.icc -o a.pdf");
    let record: toml::Table = sandbox.text("a.job.toml").parse().unwrap();
    assert_eq!(record["pdfx-date"].as_str().unwrap().len(), 10);

    sandbox.write("old.job.toml", include_bytes!("../fixtures/press-1.job.toml"));
    let faces = include_str!("../fixtures/press-1.faces.csv").replace('\r', "");
    assert_eq!(sandbox.ok("faces old.job.toml").stdout, faces);
    sandbox.ok("print old.job.toml --threads 1");
    check_structure(&sandbox.read("old.pdf"), true);
    let files = MemoryFiles::new().with("press.icc", PROFILE);
    let options = JobOptions::new(1)
        .cards(4)
        .series(1)
        .paper("a4")
        .bleed("3mm")
        .cmyk(true)
        .files(files)
        .pdfx("press.icc");
    assert!(Job::new(options.clone()).unwrap_err().message().contains("when it was made"));
    let mut pdf = Vec::new();
    Job::new(options.pdfx_date("2027-03-14")).unwrap().sheets(..).unwrap().write_pdf(&mut pdf).unwrap();
    assert!(pdf == sandbox.read("old.pdf"));

    sandbox.write("press.icc", [PROFILE, b"\0\0\0\0"].concat());
    sandbox.refused("print old.job.toml", "press.icc has changed");
}

#[test]
fn coarse_pictures_and_text_near_a_cut_are_named() {
    let sandbox = with_profile();
    let merge = |content: &str| {
        sandbox.write("a.svg", design(content));
        sandbox.ok(&format!("merge a.svg rows.csv {DATED} --quiet")).stderr
    };
    sandbox.write("rows.csv", "name\nI\nIIIIIIIIIIIIII\nII\n");
    let logo = |side: f32| format!(r#"<image href="logo.png" width="{side}" height="{side}"/>"#);
    let text = |y: u32| format!(r#"<text x="10" y="{y}" font-size="5">{{{{name}}}}</text>"#);
    assert_eq!(merge(&(logo(12.0) + &text(57) + r#"<text y="90" font-size="5">A note</text>"#)), "");
    assert!(merge(&(logo(25.4) + &text(30))).contains("logo.png will print at 96 dpi"));
    assert!(merge(&text(58)).contains(r#"the text "I" is 2.0 mm from a cut"#));
    assert!(merge(&text(61)).contains("reaches a cut"));
    sandbox.silent("merge a.svg rows.csv");
    sandbox.warned(&format!("print --cards 4 --background logo.png {DATED}"), "logo.png will print at");
}

#[test]
fn daubers_own_designs_pass() {
    let sandbox = with_profile();
    let themes = sandbox.json("themes");
    let themes =
        themes.as_array().unwrap().iter().map(|theme| format!("--theme {}", theme["name"].as_str().unwrap()));
    for flags in themes.chain(["--stars", "--game 90", "--per-sheet 9"].map(String::from)) {
        sandbox.silent(&format!("plan --cards 18 --title Fair --paper a4 --bleed 3mm {flags} {DATED}"));
    }
    for kind in ["cards", "tickets", "badges", "certificates", "labels", "flash-cards"] {
        let command =
            sandbox.json(&format!("new {kind}"))["command"].as_str().unwrap().replace("dauber ", "");
        sandbox.silent(&format!("{command} {DATED}"));
    }
}

#[test]
fn a_profile_may_be_as_large_as_the_stated_limit() {
    let sandbox = Sandbox::new();
    let mut profile = PROFILE.to_vec();
    profile.resize(20_000_000, 0);
    sandbox.write("press.icc", &profile);
    sandbox.silent(&format!("plan --cards 4 --cmyk {DATED}"));
    profile.push(0);
    sandbox.write("press.icc", &profile);
    sandbox.refused(&format!("plan --cards 4 {DATED}"), "over the limit of 20.0 MB");
}

#[test]
fn a_profile_that_is_not_a_presss_is_refused() {
    let sandbox = with_profile();
    let refused = |bytes: &[u8], words: &str| {
        sandbox.write("other.icc", bytes);
        sandbox.refused("print --cards 4 --pdfx other.icc --cmyk", &format!("other.icc: {words}"));
    };
    refused(b"no profile", "it is not an ICC profile");
    refused(&PROFILE[..PROFILE.len() - 8], "it is not an ICC profile, or it is damaged");
    refused(&moxcms::ColorProfile::new_srgb().encode().unwrap(), "it describes a screen");
    let mut lacking = PROFILE.to_vec();
    let tag = PROFILE.windows(4).position(|tag| tag == b"B2A0").unwrap();
    lacking[tag] = b'x';
    refused(&lacking, "it has no usable table");
    sandbox.refused("print --pdfx press.icc --pdfx-date 2027-02-30", "is not a date");
    sandbox.refused("print --pdfx-date 2027-02-03", "only for PDF/X");
    sandbox.write("a.svg", design(""));
    sandbox.refused("merge a.svg --pdfx press.icc -o a.png", "--pdfx is for a PDF");
    assert_eq!(sandbox.list("."), ["a.svg", "logo.png", "other.icc", "press.icc"]);
}
