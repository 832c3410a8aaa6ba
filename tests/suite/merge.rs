//! `dauber merge` and `dauber new`. Templates here use only bundled fonts.

mod bad_input;
mod fields;
mod files;
mod paper;
mod tables;
mod text;

use image::RgbImage;

use crate::goldens::check_folder;
use crate::rendering::{DPI, render, worst_block};
use crate::sandbox::Sandbox;

const WHITE: [u8; 3] = [255; 3];
const RED: [u8; 3] = [255, 0, 0];
const BLUE: [u8; 3] = [0, 0, 255];

/// A card of 2 x 1 inches whose unit is a point, and which [`card`] draws at two pixels to that.
fn svg(inside: &str) -> String {
    let names = r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
        xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:sodipodi="urn:sodipodi""#;
    format!(
        r#"<svg {names} width="2in" height="1in" viewBox="0 0 144 72" font-family="Roboto" font-size="10">{inside}</svg>"#
    )
}

fn with(inside: &str, table: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("t.svg", svg(inside));
    sandbox.write("t.csv", table);
    sandbox
}

fn open(sandbox: &Sandbox, name: &str) -> RgbImage {
    image::open(sandbox.path(name)).unwrap().into_rgb8()
}

/// One row's card, which must bring no warning.
#[track_caller]
fn card(sandbox: &Sandbox, row: u32, flags: &str) -> RgbImage {
    sandbox.silent(&format!("merge t.svg t.csv --rows {row} --dpi 144 {flags} -o card.png"));
    open(sandbox, "card.png")
}

/// The colour at a point of an image that has two pixels to the point.
fn at(image: &RgbImage, x: f32, y: f32) -> [u8; 3] {
    image[((x * 2.0) as u32, (y * 2.0) as u32)].0
}

/// The left, top, right and bottom of all that is dark, in points.
fn ink(image: &RgbImage) -> [f32; 4] {
    let dark = image.enumerate_pixels().filter(|(.., pixel)| pixel.0.iter().all(|&level| level < 128));
    let edges = dark.fold([u32::MAX, u32::MAX, 0, 0], |[left, top, right, bottom], (x, y, _)| {
        [left.min(x), top.min(y), right.max(x + 1), bottom.max(y + 1)]
    });
    edges.map(|edge| edge as f32 / 2.0)
}

fn solid(sandbox: &Sandbox, name: &str, size: (u32, u32), color: [u8; 3]) {
    sandbox.write(name, "");
    RgbImage::from_pixel(size.0, size.1, image::Rgb(color)).save(sandbox.path(name)).unwrap();
}

#[test]
fn every_starter_works_as_its_command_says_and_looks_as_it_did() {
    let sandbox = Sandbox::new();
    let mut images = Vec::new();
    for (kind, golden, dpi) in [
        ("cards", "cards.png", 110),
        ("tickets", "tickets.png", 80),
        ("badges", "badges.png", 100),
        ("certificates", "certificates.png", 50),
        ("labels", "labels.png", 130),
        ("flash-cards", "flash-cards.png", 80),
    ] {
        let made = sandbox.json(&format!("new {kind}"));
        sandbox.silent(&made["command"].as_str().unwrap().replace("dauber ", ""));
        let numbers = if kind == "tickets" { "--numbers 1-500" } else { "" };
        sandbox.silent(&format!(
            "merge {kind}/template.svg {kind}/data.csv {numbers} --rows 1 --copies 1 --dpi {dpi} -o {golden}"
        ));
        images.push((golden, sandbox.read(golden)));
    }
    for (kind, golden) in [("cards", "cards-back.png"), ("flash-cards", "flash-cards-back.png")] {
        sandbox
            .ok(&format!("merge {kind}/back.svg {kind}/data.csv --rows 1 --copies 1 --dpi 80 -o {golden}"));
        images.push((golden, sandbox.read(golden)));
    }
    let long_words_and_no_link = "The Harbour Hospice Winter Bingo Night,In aid of the hospice and its garden of \
        remembrance,£2.50 each,dinner for two,a cake,Drawn at the interval on Friday 14 November.,";
    let header = sandbox.text("tickets/data.csv").lines().next().unwrap().to_owned();
    sandbox.write("long.csv", format!("{header}\n{long_words_and_no_link}\n"));
    sandbox.silent("merge tickets/template.svg long.csv --numbers 1-5000 --rows 1 --dpi 100 -o long.png");
    images.push(("tickets-long.png", sandbox.read("long.png")));
    check_folder("starters", &images);
}

#[test]
fn new_takes_other_names_and_never_replaces_a_file() {
    let sandbox = Sandbox::new();
    sandbox.ok("new Raffle-Tickets fair");
    sandbox.write("fair/data.csv", "mine");
    sandbox.refused("new badge fair", "is there already");
    assert_eq!(sandbox.text("fair/data.csv"), "mine");
    sandbox.refused("new lables", "did you mean \"labels\"?");
}

#[test]
fn an_svg_with_no_table_looks_as_it_did_and_the_same_in_a_pdf() {
    let sandbox = Sandbox::new();
    sandbox.write("a.svg", std::fs::read("tests/fixtures/svg/features.svg").unwrap());
    sandbox.silent(&format!("merge a.svg --dpi {DPI} -o a.png"));
    assert_eq!(sandbox.json("merge a.svg --paper card")["cards"], 1);
    assert!(worst_block(&render(sandbox.read("a.pdf"), 0), &open(&sandbox, "a.png")) < 40.0);
    // Filters round differently on a processor with no fused multiplication.
    sandbox.write("a.svg", sandbox.text("a.svg").replace(r#"filter="url(#shadow)""#, ""));
    sandbox.silent("merge a.svg --dpi 96 -o a.png");
    check_folder("svg", &[("features.png", sandbox.read("a.png"))]);
}

#[test]
fn bytes_are_equal_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.ok("new cards .");
    let table = sandbox.text("data.csv");
    let (header, rows) = table.split_once('\n').unwrap();
    let varied: String =
        (0..40).map(|round| rows.replace("the ", &format!("{} ", char::from(b'A' + round)))).collect();
    sandbox.write("data.csv", format!("{header}\n{varied}"));
    let run = |threads: u32| {
        let job = format!("merge template.svg data.csv --back back.svg --threads {threads}");
        sandbox.ok(&format!("{job} --bleed 2mm --order cut-stack -o a.pdf"));
        sandbox.ok(&format!("{job} --rows 1-12 --dpi 40 -o each"));
        let pngs = sandbox.list("each").into_iter().map(|name| sandbox.read(&format!("each/{name}")));
        pngs.chain([sandbox.read("a.pdf")]).collect::<Vec<_>>()
    };
    assert!(run(1) == run(5));
}
