//! Themes, backgrounds, what else a card may have, and languages.

use image::RgbImage;
use rayon::prelude::*;

use crate::goldens::check_folder;
use crate::rendering::{DPI, MOST_DIFFERENCE, render, worst_block};
use crate::sandbox::Sandbox;

const OWN: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="100mm" height="140mm" viewBox="0 0 100 140">
  <rect width="100" height="24" fill="{{color}}"/>
  <text x="30" y="15" font-size="9" fill="#fff">{{title}}</text>
  <rect id="logo" x="6" y="4" width="18" height="16"/>
  <rect id="Grid" x="6" y="30" width="88" height="98" style="fill:#ffd;stroke:#960;stroke-width:0.4" rx="2"/>
  <text transform="translate(98 120) rotate(-90)" font-size="3.5" font-family="Lobster">Card {{number}} of ours</text>
</svg>"##;

fn with_inputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    sandbox.write("own.svg", OWN);
    sandbox.write("star.svg", r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10"><path d="M5 0l3 10-8-6h10l-8 6z" fill="#e33"/></svg>"##);
    sandbox.write("hebrew.ttf", std::fs::read("tests/fonts/hebrew.ttf").unwrap());
    sandbox.write(
        "long.txt",
        "Hausaufgabenheft\nBuch\nStraßenbahnhaltestelle\nשלום עולם\nUhr\nספרייה\nRock+Roll/Soul\n",
    );
    sandbox.write("art/star.svg", sandbox.read("star.svg"));
    sandbox.write("art/logo.png", sandbox.read("logo.png"));
    let stripes = |x: u32, y: u32| {
        image::Rgb(if ((x + y) / 12).is_multiple_of(2) { [20, 30, 90] } else { [230, 90, 40] })
    };
    RgbImage::from_fn(120, 160, stripes).save(sandbox.path("stripes.png")).unwrap();
    sandbox
}

fn names(sandbox: &Sandbox) -> Vec<String> {
    sandbox
        .json("themes")
        .as_array()
        .unwrap()
        .iter()
        .map(|theme| theme["name"].as_str().unwrap().into())
        .collect()
}

fn preview(sandbox: &Sandbox, flags: &str, name: &str) -> RgbImage {
    let ran = sandbox.ok(&format!("preview --seed 1 --series 20270314 {flags} -q -o {name}"));
    assert!(!ran.stderr.contains("theme"), "{flags}: {}", ran.stderr);
    image::open(sandbox.path(name)).unwrap().into_rgb8()
}

/// Some pictures side by side, as a PNG.
fn in_a_row(pictures: &[RgbImage]) -> Vec<u8> {
    let height = pictures.iter().map(RgbImage::height).max().unwrap();
    let mut row =
        RgbImage::from_pixel(pictures.iter().map(RgbImage::width).sum(), height, image::Rgb([255; 3]));
    let mut left = 0;
    for picture in pictures {
        image::imageops::replace(&mut row, picture, left.into(), 0);
        left += picture.width();
    }
    let mut png = std::io::Cursor::new(Vec::new());
    row.write_to(&mut png, image::ImageFormat::Png).unwrap();
    png.into_inner()
}

#[test]
fn every_theme_and_extra_looks_as_it_did() {
    let sandbox = with_inputs();
    let mixed = "--words long.txt --images art --fallback-font hebrew.ttf --grid 3x3 --per-sheet 2 --title 'ערב בינגו'";
    let themed = |theme: &String| {
        let jobs = ["--cards 4 --event 'Village hall, 14 March'", mixed, "--game 90 --cards 12"];
        (theme.clone(), jobs.map(|job| format!("--theme {theme} {job} --face 1 --dpi 30")).to_vec())
    };
    let notes = "--name-line --sign-lines --rules 'Five in a row wins.\\nShout!' --free-image star.svg --logo star.svg";
    let extras = [
        format!(
            "{notes} --footer number --title-font lobster --cell-font 'Roboto Slab' --title Fair --dpi 50"
        ),
        format!("{notes} --theme garden --lang fr --footer full --colors red"),
        "--background stripes.png --title Stripes --event Tonight".into(),
        "--background star.svg --theme birthday --game 80 --stars".into(),
        "--blank --theme baby-shower --grid 4x4".into(),
        "--theme own.svg --logo logo.png --title Ours --colors teal --start 1234 --face 1234 --dpi 48".into(),
    ];
    let extras = extras.map(|flags| format!("--cards 4 --face 1 --dpi 36 {flags}"));
    let hall = [
        "--theme winter --order books --face 600 --dpi 36",
        "--theme music --game 30 --style mono --face 7 --dpi 36",
        "--lang es --face 7 --dpi 50",
    ];
    let mut cases: Vec<(String, Vec<String>)> = names(&sandbox).iter().map(themed).collect();
    cases.extend([("extras".into(), extras.into()), ("hall".into(), hall.map(String::from).into())]);
    let draw = |(name, jobs): &(String, Vec<String>)| {
        let pictures: Vec<RgbImage> =
            jobs.iter().map(|flags| preview(&sandbox, flags, &format!("{name}.png"))).collect();
        (format!("{name}.png"), in_a_row(&pictures))
    };
    let images: Vec<(String, Vec<u8>)> = cases.par_iter().map(draw).collect();
    check_folder(
        "themes",
        &images.iter().map(|(name, png)| (name.as_str(), png.clone())).collect::<Vec<_>>(),
    );
}

#[test]
fn every_theme_fills_its_page_with_little_ink_and_keeps_to_the_margins() {
    let sandbox = Sandbox::new();
    let names = names(&sandbox);
    assert!(names.len() >= 10);
    let layouts = [
        "--per-sheet 1",
        "--per-sheet 2",
        "--per-sheet 4",
        "--per-sheet 2 --paper a4",
        "--game 90 --paper a4",
    ];
    names.par_iter().for_each(|theme| {
        for layout in layouts {
            let page = preview(
                &sandbox,
                &format!("--theme {theme} --cards 12 {layout} --dpi 36"),
                &format!("{theme}.png"),
            );
            let inked: Vec<(u32, u32)> = page
                .enumerate_pixels()
                .filter(|(.., pixel)| pixel.0 != [255; 3])
                .map(|(x, y, _)| (x, y))
                .collect();
            let span = |side: u32, along: fn(&(u32, u32)) -> u32| {
                let (first, last) =
                    (inked.iter().map(along).min().unwrap(), inked.iter().map(along).max().unwrap());
                assert!(first >= 8 && last < side - 8, "{theme} {layout} has ink in the margin");
                (last - first) as f32 / side as f32
            };
            let spans = [span(page.width(), |at| at.0), span(page.height(), |at| at.1)];
            assert!(spans.iter().all(|&span| span > 0.8), "{theme} {layout} spans {spans:?}");
            let ink: u64 = page.as_raw().iter().map(|&level| u64::from(255 - level)).sum();
            assert!(ink < 255 * page.as_raw().len() as u64 / 4, "{theme} {layout} takes much ink");
        }
    });
    assert_eq!(sandbox.json("plan --theme pub --game 90 --paper a4 --cards 12")["sheets"], 1);
}

#[test]
fn a_theme_changes_no_face_and_its_pdf_shows_its_preview_and_reprints() {
    let sandbox = with_inputs();
    assert_eq!(sandbox.ok("faces --seed 1 --theme pub").stdout, sandbox.ok("faces --seed 1").stdout);
    for flags in [
        "--theme halloween --order books",
        "--theme own.svg --cards 2 --per-sheet 2 --bleed",
        "--cards 4 --background stripes.png --lang nl",
    ] {
        sandbox.ok(&format!("print --seed 1 {flags} --force -o a.pdf"));
        sandbox.ok("print a.job.toml --threads 1 --force -o b.pdf");
        assert!(sandbox.read("a.pdf") == sandbox.read("b.pdf"), "{flags}");
        let difference = worst_block(
            &render(sandbox.read("a.pdf"), 0),
            &preview(&sandbox, &format!("a.job.toml --dpi {DPI}"), "a.png"),
        );
        assert!(difference < MOST_DIFFERENCE, "{flags}: {difference}");
    }
    sandbox.write("stripes.png", sandbox.read("logo.png"));
    sandbox.refused("print a.job.toml -o c.pdf", "stripes.png has changed");
}

#[test]
fn a_theme_that_cannot_serve_says_why() {
    let sandbox = with_inputs();
    sandbox.refused("plan --theme weding", "wedding");
    for (from, to, words) in [
        ("id=\"Grid\"", "", "no place for the grid"),
        ("fill:#ffd", "fill:url(#a)", "bad.svg, line 5: the grid cannot be painted"),
        ("height=\"98\"", "height=\"9\"", "under a tenth"),
        ("font-family=\"Lobster\"", "stroke=\"red\"", "the number is not plain text"),
        ("</svg>", "", "ends before the drawing does"),
    ] {
        sandbox.write("bad.svg", OWN.replace(from, to));
        sandbox.refused("plan --theme bad.svg", words);
    }
    sandbox.write("bad.svg", OWN.replace("{{number}}", ""));
    sandbox.warned("plan --theme bad.svg", "shows no number");
    sandbox.silent("plan --theme bad.svg --footer none");
    sandbox.warned("plan --theme own.svg --event Tonight", "no field for the event line");
    sandbox.refused("print --theme own.svg --cards 1 --manifest own.svg", "own.svg");
    sandbox.refused("themes pub -o own.svg", "there already");
    assert_eq!(sandbox.text("own.svg"), OWN);
}

#[test]
fn options_that_would_do_nothing_are_refused_or_warned_of() {
    let sandbox = with_inputs();
    sandbox.refused("plan --game 90 --free-image logo.png", "no free cell");
    sandbox.refused("plan --title-font lobstr", "lobster");
    sandbox.refused("plan --lang 12", "not a language");
    sandbox.warned("plan --lang pl", "no words in \"pl\"");
    sandbox.refused("plan --blank --call-sheet", "nothing for a call sheet");
    assert_eq!(sandbox.json("print --blank -o blank.pdf")["per_sheet"], 2);
    sandbox.refused("faces blank.job.toml", "no faces");
    sandbox.refused("verify blank.job.toml --face 1 --called 1", "blank");
}

#[test]
fn the_summary_of_a_list_mentions_themes_until_one_is_used() {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", "a\nb\nc\nd\ne\nf\ng\nh\n");
    let summary =
        |flags: &str| sandbox.ok(&format!("print --words list.txt --grid 3x3 --force {flags}")).stderr;
    assert!(summary("").contains("dauber themes") && !summary("--theme pub").contains("dauber themes"));
}

#[test]
fn a_frozen_record_with_a_theme_of_its_own_gives_the_same_faces_and_prints() {
    let sandbox = Sandbox::new();
    for name in ["theme.job.toml", "own.svg", "green.png", "faces.csv"] {
        sandbox.write(name, std::fs::read(format!("tests/fixtures/theme-1/{name}")).unwrap());
    }
    assert_eq!(sandbox.ok("faces theme.job.toml").stdout, sandbox.text("faces.csv"));
    assert_eq!(sandbox.json("print theme.job.toml")["cards"], 4);
}
