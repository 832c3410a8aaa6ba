//! The PDF, drawn by an independent renderer, against the preview.

use hayro::hayro_syntax::Pdf;
use image::RgbImage;

use crate::sandbox::Sandbox;

pub const DPI: f32 = 144.0;
/// The side of the squares that are compared: 4 pt, the width of a digit's stroke.
const BLOCK: u32 = 8;
/// Edges and hairlines in two renderers differ by less than this, and two digits by far more.
pub const MOST_DIFFERENCE: f32 = 40.0;

pub fn render(pdf: Vec<u8>, page: usize) -> RgbImage {
    let pdf = Pdf::new(pdf).unwrap();
    let settings = hayro::RenderSettings { hinting: false, ..Default::default() };
    let pixmap = hayro::render_pdf(&pdf, DPI / 72.0, Default::default(), &settings, Some(page..=page))
        .unwrap()
        .remove(0);
    let rgba = image::RgbaImage::from_raw(
        pixmap.width().into(),
        pixmap.height().into(),
        pixmap.data_as_u8_slice().to_vec(),
    );
    image::DynamicImage::from(rgba.unwrap()).into_rgb8()
}

/// The largest difference between the mean colours of two small squares at the same place.
pub fn worst_block(a: &RgbImage, b: &RgbImage) -> f32 {
    assert!(a.width().abs_diff(b.width()) <= 1 && a.height().abs_diff(b.height()) <= 1);
    let (columns, rows) = (a.width().min(b.width()) / BLOCK, a.height().min(b.height()) / BLOCK);
    let mut sums = vec![[0i32; 3]; (columns * rows) as usize];
    for (y, x) in (0..rows * BLOCK).flat_map(|y| (0..columns * BLOCK).map(move |x| (y, x))) {
        for (channel, sum) in sums[(y / BLOCK * columns + x / BLOCK) as usize].iter_mut().enumerate() {
            *sum += i32::from(a[(x, y)][channel]) - i32::from(b[(x, y)][channel]);
        }
    }
    sums.iter().flatten().map(|sum| sum.abs()).max().unwrap() as f32 / (BLOCK * BLOCK) as f32
}

fn preview(sandbox: &Sandbox, job: &str) -> RgbImage {
    sandbox.ok(&format!("preview {job} --dpi {DPI} -o a.png"));
    image::open(sandbox.path("a.png")).unwrap().into_rgb8()
}

#[test]
fn the_pdf_shows_what_the_preview_shows() {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    let jobs = [
        ("--stars", 629),
        ("--game 90 --paper a4 --stars --players 2 --order books", 1),
        ("--game 80 --cards 9 --per-sheet 9 --style low-ink --crop-marks --title 'A ) Tj \\ (fair'", 0),
        ("--cards 4 --bleed 3mm --logo logo.png --event Tonight --heading-style ransom", 0),
        ("--cards 1 --game 30 --call-sheet --paper a5 --landscape", 2),
    ];
    for (flags, page) in jobs {
        sandbox.ok(&format!("print --seed 8 --force {flags}"));
        let shown = preview(&sandbox, &format!("bingo.job.toml --sheets {}", page + 1));
        let difference = worst_block(&render(sandbox.read("bingo.pdf"), page), &shown);
        assert!(difference < MOST_DIFFERENCE, "{flags}: {difference}");
    }
}

#[test]
fn one_wrong_digit_fails_that_comparison() {
    let sandbox = Sandbox::new();
    // One card, whose top left cell holds `corner`.
    let card = |corner: u32| {
        let cells: Vec<String> = (0..25)
            .map(|cell| match cell {
                0 => corner.to_string(),
                12 => String::new(),
                _ => (cell % 5 * 15 + 11 + cell / 5).to_string(),
            })
            .collect();
        let names: Vec<String> = (0..25).map(|cell| format!("r{}c{}", cell / 5 + 1, cell % 5 + 1)).collect();
        sandbox.write("card.csv", format!("face,{}\n1,{}\n", names.join(","), cells.join(",")));
        sandbox.ok("deck import card.csv -o card.deck --force");
        "--deck card.deck --cards 1 --per-sheet 4 --series 1"
    };
    sandbox.ok(&format!("print {}", card(8)));
    let printed = render(sandbox.read("bingo.pdf"), 0);
    assert!(worst_block(&printed, &preview(&sandbox, card(8))) < MOST_DIFFERENCE);
    for alike in [3, 6, 9] {
        assert!(
            worst_block(&printed, &preview(&sandbox, card(alike))) > 2.0 * MOST_DIFFERENCE,
            "8 and {alike}"
        );
    }
}

#[test]
fn a_reprint_shows_the_same_sheets() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --stars");
    sandbox.ok("print bingo.job.toml --sheets 41-42 -o again.pdf");
    assert!(render(sandbox.read("again.pdf"), 1) == render(sandbox.read("bingo.pdf"), 41));
}
