//! Fonts, colours and ransom text, through the command.

use std::io::Write;
use std::process::Stdio;

use dauber::golden::Golden;
use image::ImageEncoder;
use image::codecs::png::PngEncoder;

use crate::sandbox::{Ran, Sandbox};

const FONTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts");

/// Runs a command on a system whose only fonts are in `folder`.
fn with_system_fonts(sandbox: &Sandbox, folder: &str, line: &str) -> Ran {
    Ran::from(sandbox.command(line).env("DAUBER_FONT_PATH", folder))
}

fn picture(sandbox: &Sandbox, name: &str) -> image::RgbaImage {
    image::load_from_memory(&sandbox.read(name)).unwrap().into_rgba8()
}

#[test]
fn the_reported_seed_repeats_a_note_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for kind in ["png", "pdf"] {
        let seed = sandbox.json(&format!("ransom 'Pay up' -o a.{kind}"))["seed"].as_u64().unwrap();
        sandbox.ok(&format!("ransom 'Pay up' -o b.{kind} --seed {seed} --threads 1"));
        sandbox.ok(&format!("ransom 'Pay up' -o c.{kind} --seed {}", seed + 1));
        let [a, b, c] = ["a", "b", "c"].map(|name| sandbox.read(&format!("{name}.{kind}")));
        assert!(a == b && a != c, "seed {seed}");
    }
}

#[test]
fn a_picture_is_as_wide_as_asked_and_clear_on_request() {
    let sandbox = Sandbox::new();
    sandbox.ok("ransom 'Leave it by the door' --seed 1 --width 3in --dpi 100 -o white.png");
    sandbox.ok("ransom 'Leave it by the door' --seed 1 --width 216 --dpi 100 --transparent -o clear.png");
    let (white, clear) = (picture(&sandbox, "white.png"), picture(&sandbox, "clear.png"));
    assert_eq!((white.width(), white.dimensions()), (300, clear.dimensions()));
    assert_eq!((white[(0, 0)].0, clear[(0, 0)][3]), ([255; 4], 0));
    assert!(clear.pixels().any(|pixel| pixel[3] == 255));
}

#[test]
fn long_text_flows_over_pdf_pages_and_numbered_pictures() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", "All your balls are belong to us. ".repeat(12));
    let pages = sandbox.json("ransom --file long.txt --seed 1 -o note.pdf")["pages"].clone();
    assert_eq!(pages, 2);
    assert_eq!(hayro::hayro_syntax::Pdf::new(sandbox.read("note.pdf")).unwrap().pages().len(), 2);
    sandbox.ok("ransom --file long.txt --seed 1 --paper letter --dpi 20 -o page.png");
    sandbox.ok("ransom --file long.txt --seed 1 --dpi 20 -o tall.png");
    assert_eq!(sandbox.list("."), ["long.txt", "note.pdf", "page-1.png", "page-2.png", "tall.png"]);
}

#[test]
fn a_file_or_a_pipe_gives_the_same_note_as_typed_text() {
    let sandbox = Sandbox::new();
    sandbox.ok("ransom 'café\nnoir' --seed 1 -o typed.png");
    let utf16: Vec<u8> = "\u{feff}\r\ncafé \r\nnoir\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    sandbox.write("saved.txt", utf16);
    sandbox.ok("ransom --file saved.txt --seed 1 -o saved.png");
    let mut command = sandbox.command("ransom --file - --seed 1 -q -o piped.png");
    let mut piped = command.stdin(Stdio::piped()).spawn().unwrap();
    piped.stdin.take().unwrap().write_all("cafe\u{301}\nnoir\n".as_bytes()).unwrap();
    assert!(piped.wait().unwrap().success());
    assert!(["saved.png", "piped.png"].iter().all(|name| sandbox.read(name) == sandbox.read("typed.png")));
}

#[test]
fn system_fonts_are_named_and_a_given_font_goes_before_them() {
    let sandbox = Sandbox::new();
    let ran = with_system_fonts(&sandbox, FONTS, "ransom 'hi שלום' -o a.pdf");
    assert!(ran.stderr.contains("System fonts used: NotoSansHebrew-Regular"), "{}", ran.stderr);
    let ran =
        with_system_fonts(&sandbox, FONTS, &format!("ransom 'hi שלום' -o a.pdf --font '{FONTS}/hebrew.ttf'"));
    assert!(ran.status == 0 && !ran.stderr.contains("System fonts"), "{}", ran.stderr);
}

#[test]
fn a_font_that_forbids_embedding_is_used_with_a_warning() {
    let sandbox = Sandbox::new();
    let mut font = std::fs::read(format!("{FONTS}/hebrew.ttf")).unwrap();
    let record = font.windows(4).position(|tag| tag == b"OS/2").unwrap();
    let table = u32::from_be_bytes(*font[record + 8..].first_chunk().unwrap()) as usize;
    font[table + 9] = 2;
    sandbox.write("locked.ttf", font);
    for (line, warns) in [
        ("print --cards 1 --title שלום", true),
        ("ransom שלום -o a.pdf", true),
        ("ransom שלום -o a.png", false),
    ] {
        let said = sandbox.ok(&format!("{line} --font locked.ttf")).stderr;
        assert_eq!(said.contains("NotoSansHebrew-Regular (locked.ttf) restricts embedding"), warns, "{said}");
    }
}

#[test]
fn text_that_fits_only_at_a_variable_fonts_default_weight_is_set_so_with_a_warning() {
    let sandbox = Sandbox::new();
    for (letters, warns) in [(3, false), (35, true)] {
        let others: String = ('a'..='z').flat_map(|letter| [letter, '\n']).collect();
        sandbox.write("words.txt", others + &"I".repeat(letters));
        let said =
            sandbox.ok(&format!("plan --words words.txt --per-sheet 4 --font '{FONTS}/variable.ttf'")).stderr;
        assert_eq!(said.contains("default weight"), warns, "{said}");
    }
}

#[test]
fn a_logo_and_pictures_print_in_srgb_or_with_a_warning() {
    let sandbox = Sandbox::new();
    let save = |name: &str, level: u8, profile: Vec<u8>| {
        let mut png = Vec::new();
        let mut encoder = PngEncoder::new(&mut png);
        encoder.set_icc_profile(profile).unwrap();
        encoder.write_image(&[level; 64], 8, 8, image::ExtendedColorType::L8).unwrap();
        sandbox.write(name, png);
    };
    let linear = moxcms::ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    for level in 120..=128 {
        save(&format!("pictures/{level}.png"), level, linear.clone());
    }
    for flags in ["--logo pictures/128.png", "--images pictures --grid 3x3 --free off --style mono"] {
        let line = format!("preview --seed 1 --cards 1 --face 1 {flags} -o card.png");
        save("pictures/128.png", 128, linear.clone());
        assert!(!sandbox.ok(&line).stderr.contains("profile"));
        let count =
            |level| picture(&sandbox, "card.png").pixels().filter(|pixel| pixel.0[..3] == [level; 3]).count();
        assert!(count(188) > 2 * count(128), "{flags}");
        save("pictures/128.png", 128, b"nonsense".into());
        assert!(sandbox.ok(&line).stderr.contains("128.png has a colour profile that cannot be used"));
        assert!(count(128) > 2 * count(188), "{flags}");
    }
}

#[test]
fn a_character_that_no_font_has_is_named_and_nothing_is_written() {
    let sandbox = Sandbox::new();
    let ran = with_system_fonts(&sandbox, "", "ransom 'fine\nhi 東' -o a.png");
    assert_eq!(ran.status, 2);
    assert!(ran.stderr.contains("line 2: no font has \"東\" (U+6771) in \"hi 東\""), "{}", ran.stderr);
    assert!(ran.stderr.contains("--font") && sandbox.list(".").is_empty());
}

#[test]
fn bad_requests_are_refused_with_their_cause() {
    let sandbox = Sandbox::new();
    sandbox.write("long.txt", "a".repeat(50_001));
    sandbox.write("note.docx", b"PK\x03\x04\x14\0\x06\0\x08\0\0\0!");
    for (options, words) in [
        ("' '", "no text"),
        ("hi -o note.jpg", ".pdf or .png"),
        ("hi --size 35-25", "smaller first"),
        ("hi --size nan", "not a size"),
        ("hi --width 3", "outside the range"),
        ("hi --width 0.2in", "\"0.2in\" is outside"),
        ("hi --width 20in --paper a4", "more than the paper"),
        ("hi --font long.txt", "long.txt: this is not a font"),
        ("hi --font gone.ttf", "cannot read gone.ttf"),
        ("--file long.txt", "limit of 50,000 characters"),
        ("--file note.docx", "not plain text"),
    ] {
        sandbox.refused(&format!("ransom {options}"), words);
    }
    assert_eq!(sandbox.list("."), ["long.txt", "note.docx"]);
}

#[test]
fn both_styles_match_their_goldens() {
    let notes = [
        ("cutout.png", "'We have your dauber. Bring $75 (cash)!'"),
        ("plain.png", "'We have your dauber. Bring $75 (cash)!' --style plain --underline --strikeout"),
        ("scripts.png", "'שלום (12)\nمرحبا بالعالم\nहिन्दी 東京 Жук 👍'"),
    ];
    let (sandbox, golden) =
        (Sandbox::new(), Golden::new(concat!(env!("CARGO_MANIFEST_DIR"), "/golden/ransom")));
    for (name, note) in notes {
        let ran = with_system_fonts(
            &sandbox,
            FONTS,
            &format!("ransom {note} --seed 1 --width 400 --dpi 96 -o {name}"),
        );
        assert_eq!(ran.status, 0, "{}", ran.stderr);
        golden.assert(name, &sandbox.read(name));
    }
    golden.check_no_orphans(notes.map(|(name, _)| name)).unwrap();
}
