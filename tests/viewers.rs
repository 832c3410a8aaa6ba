//! Every kind of PDF in other people's programs: qpdf, poppler, MuPDF, Ghostscript and pdfium.
//!
//! `.ci/run` installs them and runs `cargo test --test viewers`.

#[allow(dead_code)]
#[path = "suite/sandbox.rs"]
mod sandbox;
#[path = "suite/scenes.rs"]
mod scenes;

use std::process::Command;

use sandbox::{Ran, Sandbox};

/// Runs another program, which must succeed with no warning, and returns its output.
#[track_caller]
fn tool(sandbox: &Sandbox, line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    let ran = Ran::from(Command::new(words[0]).args(&words[1..]).current_dir(sandbox.path(".")));
    // Debian builds MuPDF without colour management, and it says so for any file.
    let complaints = ran.stderr.lines().filter(|line| !line.contains("ICC support is not available"));
    assert!(ran.status == 0 && complaints.count() == 0, "{line}: {ran:?}");
    ran.stdout
}

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    for index in 0..9u32 {
        let noise =
            |x: u32, y: u32| image::Rgb([x + index * 20, y, (x * y) % 23 + 90].map(|level| level as u8));
        sandbox.write(&format!("photos/{index}.jpg"), "");
        image::RgbImage::from_fn(300, 200, noise).save(sandbox.path(&format!("photos/{index}.jpg"))).unwrap();
    }
    std::fs::copy(sandbox.path("logo.png"), sandbox.path("photos/logo.png")).unwrap();
    for font in ["hebrew", "arabic", "cjk", "bitmaps", "layers"] {
        std::fs::copy(format!("tests/fonts/{font}.ttf"), sandbox.path(&format!("{font}.ttf"))).unwrap();
    }
    sandbox.write(
        "words.txt",
        "=1+1\n<b>\n) Tj\nשלום\nسلام\nefficient office\nA rather long entry that must wrap\ncafé\nnine\n",
    );
    sandbox
}

#[test]
fn every_kind_of_pdf_is_sound_and_renders_without_a_warning() {
    let sandbox = with_inputs();
    let commands = [
        "print --stars",
        "print --cards 8000 --per-sheet 1 --sheets 3000-4100",
        "print --game 90 --players 3 --sessions 2 --order books --blackout --call-sheet --style low-ink",
        "print --game 80 --cards 9 --cmyk --bleed 3mm --crop-marks --logo logo.png --title 'Fête ) Tj' --event Tonight",
        "print --game 30 --cards 9 --style mono --heading-style ransom --logo logo.png --paper a5 --landscape",
        "print --words words.txt --grid 3x3 --cards 4 --font hebrew.ttf --font arabic.ttf --call-sheet",
        "print --images photos --grid 3x3 --cards 4 --call-sheet",
        "print --images photos --grid 3x3 --cards 4 --cmyk",
        "print --images photos --grid 3x3 --cards 4 --style mono",
        "print --theme halloween --order books --players 4 --lang de --name-line --rules 'Ring ) Tj'",
        "print --theme wedding --game 90 --cards 12 --cmyk --bleed 3mm --logo logo.png",
        "print --cards 4 --background photos/0.jpg --free-image logo.png --title '🎂 👍🏽' --font bitmaps.ttf",
        "print --cards 4 --theme birthday --title '🎂 🇳🇴' --font layers.ttf",
        "ransom 'The quick brown fox jumps over the lazy dog' --style cutout --underline",
        "ransom 'Pack my box with five dozen jugs' --style plain",
        "patterns",
        "sprite print photos/0.jpg --even --ranks 3 --suits 2 --back logo.png --bleed 2mm --crop-marks",
    ];
    for (index, command) in commands.into_iter().enumerate() {
        let pdf = format!("{index}.pdf");
        sandbox.ok(&format!("{command} -o {pdf}"));
        let pages: u32 = tool(&sandbox, &format!("qpdf --show-npages {pdf}")).trim().parse().unwrap();
        check_silence(&sandbox, &pdf, &[(1, 1), (pages, pages)]);
    }
}

#[test]
fn emoji_and_a_themes_text_copy_out_and_no_word_is_under_twelve_points() {
    let sandbox = with_inputs();
    let entries = ["🎂", "👍🏽", "🇳🇴", "👩‍🚒", "1️⃣", "cake 🍰", "❤️", "🏴󠁧󠁢󠁷󠁬󠁳󠁿"];
    sandbox.write("emoji.txt", entries.join("\n"));
    for font in ["", "--font bitmaps.ttf", "--font layers.ttf"] {
        sandbox.ok(&format!(
            "print --words emoji.txt --grid 3x3 --cards 1 --start 1 --theme garden --force {font} -o a.pdf"
        ));
        let text = tool(&sandbox, "pdftotext -raw a.pdf -");
        for words in entries.into_iter().flat_map(|entry| entry.split(' ')).chain(["Spring Bingo", "001"]) {
            assert!(text.contains(words), "{font} lacks {words}: {text}");
        }
    }
    let long =
        "Hausaufgabenheft Straßenbahnhaltestelle Weihnachtsbaumschmuck Fußgängerüberweg Wasserfarbkasten";
    sandbox.write(
        "de.txt",
        format!("{long} Buch Heft Tafel Schere Lineal Kreide Füller Stift Maus Uhr Tür").replace(' ', "\n"),
    );
    for theme in sandbox.json("themes").as_array().unwrap() {
        let theme = theme["name"].as_str().unwrap();
        sandbox.ok(&format!("print --words de.txt --grid 4x4 --per-sheet 2 --cards 1 --footer none --theme {theme} --force -o de.pdf"));
        let page = tool(&sandbox, "mutool draw -q -F stext de.pdf");
        let sizes =
            page.split(" size=\"").skip(1).map(|rest| rest.split('"').next().unwrap().parse().unwrap());
        let least = sizes.reduce(f32::min).unwrap();
        assert!(least >= 12.0, "{theme} has {least} pt");
    }
}

#[test]
fn all_that_the_drawing_api_draws_renders_without_a_warning() {
    let sandbox = Sandbox::new();
    let document = scenes::document();
    document.save_pdf(sandbox.path("scenes.pdf")).unwrap();
    check_silence(&sandbox, "scenes.pdf", &[(1, document.page_count() as u32)]);
}

#[test]
fn merged_cards_render_without_a_warning_and_their_text_copies() {
    let sandbox = with_inputs();
    for kind in ["cards", "tickets", "badges", "certificates", "labels", "flash-cards"] {
        let command =
            sandbox.json(&format!("new {kind}"))["command"].as_str().unwrap().replace("dauber ", "");
        sandbox.silent(&command);
        check_silence(&sandbox, &format!("{kind}/{kind}.pdf"), &[(1, 1)]);
    }
    let text = tool(&sandbox, "pdftotext -raw certificates/certificates.pdf -");
    for words in ["is presented to", "The Garden Club", "one thousand books", "14 March 2027"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
    assert_eq!(tool(&sandbox, "pdfimages -list cards/cards.pdf").lines().count(), 2, "only its heading");

    std::fs::copy("tests/fixtures/svg/features.svg", sandbox.path("features.svg")).unwrap();
    sandbox.silent("merge features.svg --paper card --bleed 3mm --cmyk -o features.pdf");
    check_silence(&sandbox, "features.pdf", &[(1, 1)]);
    let text = tool(&sandbox, "pdftotext -raw features.pdf -");
    assert!(text.contains("Plain and bold") && text.contains("Outlined"), "{text}");
}

#[test]
fn files_for_a_press_render_without_a_warning_and_black_text_is_on_one_plate() {
    let sandbox = with_inputs();
    for name in ["press.icc", "svg/features.svg"] {
        sandbox.write(name, std::fs::read(format!("tests/fixtures/{name}")).unwrap());
    }
    let commands = [
        "print --images photos --grid 3x3 --cards 4 --theme birthday --bleed 3mm --crop-marks --call-sheet",
        "merge svg/features.svg --paper card --bleed 3mm",
        "sprite print photos/0.jpg --even --ranks 3 --suits 2 --back logo.png",
    ];
    for (index, command) in commands.into_iter().enumerate() {
        for flag in ["", "--cmyk"] {
            let pdf = format!("{index}{flag}.pdf");
            sandbox.ok(&format!("{command} --pdfx press.icc {flag} -o {pdf}"));
            check_silence(&sandbox, &pdf, &[(1, 1)]);
            assert!(tool(&sandbox, &format!("pdfinfo {pdf}")).contains("PDF/X-4"));
        }
    }
    for flag in ["", "--cmyk"] {
        let plates = inks(&sandbox, &format!("--style mono --pdfx press.icc {flag}"));
        assert!(plates[..3] == [0.0; 3] && plates[3] > 1.0, "{plates:?}");
    }
}

#[test]
fn zbar_reads_every_code_back() {
    let sandbox = Sandbox::new();
    let read = |file: &str| {
        let mut codes: Vec<String> =
            tool(&sandbox, &format!("zbarimg -q --nodbus --raw {file}")).lines().map(String::from).collect();
        codes.sort();
        codes
    };
    sandbox.ok("new tickets");
    sandbox.ok("merge tickets/template.svg tickets/data.csv --numbers 4996-5000 -o tickets.pdf");
    tool(&sandbox, "pdftoppm -r 200 -png -singlefile tickets.pdf sheet");
    assert_eq!(
        read("sheet.png"),
        (4996..=5000).map(|number| format!("https://example.org/raffle#{number}")).collect::<Vec<_>>()
    );
    sandbox.ok("new badges");
    sandbox.ok("merge badges/template.svg badges/data.csv -o each");
    for (index, row) in sandbox.text("badges/data.csv").lines().skip(1).enumerate() {
        assert_eq!(read(&format!("each/card-000{}.png", index + 1)), [row.rsplit(',').next().unwrap()]);
    }
}

/// Checks the file, and renders each range of its pages in every viewer.
fn check_silence(sandbox: &Sandbox, pdf: &str, ranges: &[(u32, u32)]) {
    tool(sandbox, &format!("qpdf --check {pdf}"));
    for (first, last) in ranges {
        tool(sandbox, &format!("pdftoppm -r 30 -f {first} -l {last} {pdf} poppler"));
        tool(sandbox, &format!("pdftops -f {first} -l {last} {pdf} poppler.ps"));
        tool(sandbox, &format!("mutool draw -q -r 30 -o mupdf%d.png {pdf} {first}-{last}"));
        let range = format!("-dFirstPage={first} -dLastPage={last}");
        let said = tool(
            sandbox,
            &format!("gs -q -dPDFSTOPONWARNING {range} -sDEVICE=png16m -r30 -o gs%d.png {pdf}"),
        );
        assert_eq!(said, "");
        let pages = format!("--pages {first}-{last}");
        tool(
            sandbox,
            &format!("env PYPDFIUM_LOGLEVEL=warning pypdfium2 render {pdf} -o . {pages} --scale 0.4"),
        );
    }
}

#[test]
fn every_number_of_the_classic_run_reads_back_from_its_own_cell() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --stars");
    let cards = sandbox.json("faces bingo.job.toml");
    let mut read = vec![[const { String::new() }; 25]; 3780];
    for (sheet, page) in tool(&sandbox, "pdftotext -bbox bingo.pdf -").split("<page ").skip(1).enumerate() {
        for word in page.lines().filter(|line| line.contains("<word ")) {
            let edges: Vec<f32> = word.split('"').filter_map(|part| part.parse().ok()).collect();
            let (x, y) = ((edges[0] + edges[2]) / 2.0 - 18.0, (edges[1] + edges[3]) / 2.0 - 18.0);
            let (slot, column, row) = (
                (x / 288.0) as usize * 3 + (y / 324.0) as usize,
                (x % 288.0 - 9.0) / 54.0,
                (y % 324.0 - 36.0) / 54.0,
            );
            if (0.0..5.0).contains(&row) {
                read[sheet * 6 + slot][row as usize * 5 + column as usize] +=
                    word.split(['<', '>']).nth(2).unwrap();
            }
        }
    }
    for (index, cells) in read.iter().enumerate() {
        let listed = |cell: usize| match cards[index]["cells"][cell / 5][cell % 5].as_u64() {
            Some(number) => number.to_string(),
            None => format!("FREE{}_{:03}", index / 6 % 6 + 1, index + 1),
        };
        assert_eq!(*cells, std::array::from_fn(listed), "face {}", index + 1);
    }
}

#[test]
fn users_text_copies_out_as_it_was_written() {
    let sandbox = with_inputs();
    sandbox.ok("print --words words.txt --grid 3x3 --free off --cards 1 --font hebrew.ttf --font arabic.ttf --title 'Fête (2027)'");
    let text = tool(&sandbox, "pdftotext bingo.pdf -");
    for words in ["=1+1", "<b>", ") Tj", "שלום", "سلام", "efficient", "café", "Fête (2027)"] {
        assert!(text.contains(words), "{words} is not in {text}");
    }
}

/// The share of the first sheet that each of cyan, magenta, yellow and black covers.
fn inks(sandbox: &Sandbox, flags: &str) -> Vec<f32> {
    sandbox.ok(&format!("print --seed 1 --stars --cards 6 --paper legal --force {flags}"));
    let line = tool(sandbox, "gs -q -r150 -sDEVICE=ink_cov -o - bingo.pdf");
    line.split_whitespace().take(4).map(|share| share.parse().unwrap()).collect()
}

#[test]
fn low_ink_uses_under_a_quarter_of_the_ink_and_mono_only_black() {
    let sandbox = with_inputs();
    for color in ["red", "orange", "green", "blue", "purple", "brown"] {
        let total = |style| inks(&sandbox, &format!("--colors {color} --style {style}")).iter().sum::<f32>();
        let share = total("low-ink") / total("classic");
        println!("{color}: {share:.3}");
        assert!(share < 0.25, "{color}: {share}");
    }
    for flags in ["--logo logo.png --heading-style ransom", "--images photos --grid 3x3"] {
        let mono = inks(&sandbox, &format!("--style mono {flags}"));
        assert!(mono[..3] == [0.0; 3] && mono[3] > 0.0, "{flags}: {mono:?}");
    }
}
