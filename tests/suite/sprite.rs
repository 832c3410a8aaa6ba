//! `dauber sprite`, on sheets in which every card has a colour of its own.

use std::collections::BTreeSet;

use dauber::sprite::Sheet;
use image::{DynamicImage, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::goldens::check_folder;
use crate::rendering::render;
use crate::sandbox::Sandbox;

const FELT: [u8; 4] = [10, 100, 40, 255];
const NAMES: &str = "--rank-names A,2,3,4,5 --suit-names hearts,spades,clubs";

fn color(column: u32, row: u32) -> [u8; 4] {
    [250 - 15 * column as u8, 240 - 45 * row as u8, 200, 255]
}

/// Cards of 30 x 42 with notched corners and a black mark at the top left. They start at (6, 6),
/// and are `pitch` apart across and 46 down.
fn sheet([columns, rows]: [u32; 2], cards: u32, pitch: f32) -> RgbaImage {
    let left = |column: u32| 6 + (column as f32 * pitch).round() as u32;
    let mut image = RgbaImage::from_pixel(left(columns - 1) + 36, rows * 46 + 8, Rgba(FELT));
    for (column, row) in (0..cards).map(|index| (index % columns, index / columns)) {
        for (x, y) in (0..30 * 42).map(|at| (at % 30, at / 30)) {
            let marked = (6..11).contains(&x) && (6..11).contains(&y);
            if x.min(29 - x) + y.min(41 - y) >= 2 {
                let pixel = if marked { [0, 0, 0, 255] } else { color(column, row) };
                image.put_pixel(left(column) + x, 6 + row * 46 + y, Rgba(pixel));
            }
        }
    }
    image
}

fn holding(image: &RgbaImage) -> Sandbox {
    let sandbox = Sandbox::new();
    image.save(sandbox.path("s.png")).unwrap();
    sandbox
}

/// Five columns and three rows, of which the last two cells are empty.
fn exact() -> Sandbox {
    holding(&sheet([5, 3], 13, 34.0))
}

fn drifting() -> Sandbox {
    holding(&sheet([5, 3], 13, 33.5))
}

fn open(sandbox: &Sandbox, name: &str) -> RgbaImage {
    image::open(sandbox.path(name)).unwrap().into_rgba8()
}

fn check(sandbox: &Sandbox, flags: &str) -> (i32, Value) {
    let ran = sandbox.run(&format!("sprite check --json {flags}"));
    (ran.status, serde_json::from_str(&ran.stdout).unwrap())
}

#[test]
fn an_exact_sheet_passes_in_every_format_though_its_size_does_not_divide() {
    let sandbox = Sandbox::new();
    for name in ["s.png", "s.gif", "s.jpg", "s.bmp", "s.webp"] {
        DynamicImage::from(sheet([5, 3], 13, 34.0)).into_rgb8().save(sandbox.path(name)).unwrap();
        let (status, grid) = check(&sandbox, name);
        assert_eq!(
            json!([status, grid["columns"], grid["rows"], grid["exact"]]),
            json!([0, 5, 3, true]),
            "{name}"
        );
        assert_eq!(grid["pitch"], json!({ "x": 34.0, "y": 46.0 }), "{name}");
        assert_eq!(json!([grid["cells"][12]["empty"], grid["cells"][13]["empty"]]), json!([false, true]));
    }
    let cell = &check(&sandbox, "s.png").1["cells"][7];
    assert_eq!(["column", "row", "x", "y", "width", "height"].map(|key| &cell[key]), [2, 1, 74, 52, 30, 42]);
}

#[test]
fn a_drifting_sheet_fails_and_says_how_far_and_where() {
    let ran = drifting().run("sprite check s.png");
    assert_eq!(ran.status, 1);
    assert!(ran.stdout.contains("every 33 pixels drift 2.0 pixels by column 4"), "{}", ran.stdout);
    assert!(ran.stdout.contains("r2-c3, r2-c4"), "{}", ran.stdout);
}

#[test]
fn cards_that_touch_and_part_by_turns_are_fitted_within_a_pixel() {
    let (_, grid) = check(&holding(&sheet([5, 3], 13, 30.5)), "s.png");
    for (column, left) in [6, 37, 67, 98, 128].into_iter().enumerate() {
        let [x, width] = ["x", "width"].map(|key| grid["cells"][column][key].as_u64().unwrap());
        assert!(x.abs_diff(left) <= 1 && (x + width).abs_diff(left + 30) <= 1, "{}", grid["cells"][column]);
    }
}

#[test]
fn without_a_grid_it_asks_for_the_counts_and_then_says_that_it_only_divided() {
    let sandbox = holding(&RgbaImage::from_pixel(130, 60, Rgba(FELT)));
    let ran = sandbox.run("sprite check s.png");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(ran.stderr.contains("found no grid") && ran.stderr.contains("--ranks"), "{}", ran.stderr);
    sandbox.refused("sprite slice s.png", "found no grid");
    assert!(sandbox.ok("sprite check s.png --ranks 13 --suits 4").stderr.contains("divided evenly"));
    let (status, grid) = check(&sandbox, "s.png --ranks 12 --suits 4");
    assert_eq!(json!([status, grid["measured"]]), json!([1, false]));
}

#[test]
fn counts_may_leave_out_spare_lines_or_add_empty_ones_but_not_contradict_the_pixels() {
    let counts = |sandbox: &Sandbox, flags: &str| {
        let (status, grid) = check(sandbox, &format!("s.png {flags}"));
        json!([status, grid["columns"], grid["rows"]])
    };
    assert_eq!(counts(&exact(), "--ranks 3 --suits 5"), json!([0, 5, 3]));
    assert_eq!(counts(&exact(), "--ranks 5 --suits 2"), json!([0, 5, 2]));
    assert_eq!(counts(&holding(&sheet([5, 3], 10, 34.0)), "--ranks 5 --suits 3"), json!([0, 5, 3]));
    assert_eq!(counts(&holding(&sheet([13, 5], 65, 34.0)), "--ranks 13 --suits 4"), json!([0, 13, 4]));
    assert_eq!(counts(&holding(&sheet([13, 4], 52, 34.0)), "--ranks 12 --suits 4"), json!([1, null, null]));
    exact().refused("sprite slice s.png --ranks 7 --suits 3", "lie in 5 columns and 3 rows");
    assert_eq!(counts(&exact(), "--ranks 2 --suits 2 --even"), json!([0, 2, 2]));
}

#[test]
fn slices_are_the_cards_alone_and_named_along_either_axis() {
    let upright = sheet([5, 3], 13, 30.3);
    let turned = RgbaImage::from_fn(upright.height(), upright.width(), |x, y| *upright.get_pixel(y, x));
    for (image, size) in [(upright, (30, 42)), (turned, (42, 30))] {
        let sandbox = holding(&image);
        sandbox.ok(&format!("sprite slice s.png -o out {NAMES}"));
        assert_eq!(sandbox.list("out").len(), 13);
        for index in 0..13 {
            let (rank, suit) =
                (["A", "2", "3", "4", "5"][index % 5], ["hearts", "spades", "clubs"][index / 5]);
            let card = open(&sandbox, &format!("out/{rank}-{suit}.png"));
            let colors: BTreeSet<[u8; 4]> = card.pixels().map(|pixel| pixel.0).collect();
            assert_eq!(card.dimensions(), size);
            assert_eq!(colors, [color(index as u32 % 5, index as u32 / 5), FELT, [0, 0, 0, 255]].into());
        }
    }
}

#[test]
fn spare_cards_are_named_by_place_and_corners_are_cleared_on_request() {
    let sandbox = exact();
    sandbox.ok("sprite slice s.png --transparent --rank-names 'A 2 3 4 5' --suit-names 'H; S;'");
    assert_eq!(sandbox.list("s-cards")[8..], ["A-H.png", "A-S.png", "r2-c0.png", "r2-c1.png", "r2-c2.png"]);
    let card = open(&sandbox, "s-cards/A-H.png");
    assert_eq!(card.pixels().filter(|pixel| pixel[3] < 255).count(), 12);
    assert!(card.pixels().all(|pixel| pixel.0 != FELT));
}

#[test]
fn names_that_would_escape_collide_or_miscount_are_refused() {
    let sandbox = exact();
    sandbox.refused("sprite slice s.png --suit-names a/../../b,c,d", "cannot be part of a file name");
    sandbox.refused("sprite slice s.png --suit-names a,A,b", "would both be named");
    sandbox.refused("sprite slice s.png --suit-names a,,b", "a name is empty");
    sandbox.refused("sprite slice s.png --rank-names 1,2,3,4,5,6", "6 rank names");
    assert_eq!(sandbox.list(""), ["s.png"]);
}

#[test]
fn an_atlas_is_exact_and_its_json_finds_each_card_within_its_extrusion() {
    let sandbox = drifting();
    sandbox.ok(&format!("sprite pack s.png -o a.png --padding 3 --extrude 2 {NAMES}"));
    sandbox.ok(&format!("sprite slice s.png -o out {NAMES}"));
    let (atlas, data) =
        (open(&sandbox, "a.png"), serde_json::from_str::<Value>(&sandbox.text("a.json")).unwrap());
    assert_eq!(
        json!([data["meta"]["image"], data["meta"]["size"]]),
        json!(["a.png", { "w": 188, "h": 150 }])
    );
    assert_eq!(data["frames"].as_object().unwrap().len(), 13);
    for (name, frame) in data["frames"].as_object().unwrap() {
        let [x, y, w, h] = ["x", "y", "w", "h"].map(|key| frame["frame"][key].as_u64().unwrap() as u32);
        let card = open(&sandbox, &format!("out/{name}"));
        assert_eq!(image::imageops::crop_imm(&atlas, x, y, w, h).to_image(), card);
        assert_eq!([atlas[(x - 2, y + 20)], atlas[(x - 3, y + 20)]], [card[(0, 20)], Rgba([0; 4])]);
    }
    assert_eq!(check(&sandbox, "a.png").0, 0);
}

#[test]
fn a_folder_is_packed_in_the_order_of_its_numbers_or_of_the_names() {
    let sandbox = Sandbox::new();
    sandbox.write("in/notes.txt", "not a card");
    for name in ["10-x.png", "2-x.PNG", "A-x.bmp"] {
        RgbaImage::from_pixel(4, 6, Rgba(FELT)).save(sandbox.path(&format!("in/{name}"))).unwrap();
    }
    let order = |flags: &str| {
        sandbox.ok(&format!("sprite pack in {flags}"));
        let data: Value = serde_json::from_str(&sandbox.text("in-atlas.json")).unwrap();
        data["frames"].as_object().unwrap().keys().cloned().collect::<Vec<_>>()
    };
    assert_eq!(order("--columns 1"), ["2-x.PNG", "10-x.png", "A-x.bmp"]);
    assert_eq!(open(&sandbox, "in-atlas.png").dimensions(), (4, 18));
    assert_eq!(order("--rank-names A,2,10 --suit-names x"), ["A-x.bmp", "2-x.PNG", "10-x.png"]);
    sandbox.refused("sprite pack in -o in/10-x.png", "among the cards");
    RgbaImage::new(5, 6).save(sandbox.path("in/wide.png")).unwrap();
    assert!(sandbox.ok("sprite pack in").stderr.contains("differ in size"));
}

#[test]
fn a_hit_names_the_card_and_is_none_in_a_gutter_a_margin_or_an_empty_cell() {
    let sandbox = exact();
    let hit = |point: &str| sandbox.ok(&format!("sprite hit s.png {point} {NAMES}")).stdout;
    for point in ["74 52", "103.9 93"] {
        assert_eq!(hit(point), "3-spades (column 2, row 1)\n");
    }
    for point in ["73 60", "104 60", "80 94", "-5 10", "150 120", "9999 9999"] {
        assert_eq!(hit(point), "none\n", "{point}");
    }
    assert_eq!(sandbox.json("sprite hit s.png 0 0"), Value::Null);
}

#[test]
fn the_library_opens_a_sheet_gets_a_card_and_hit_tests() {
    let sandbox = exact();
    let sheet = Sheet::open(sandbox.path("s.png")).unwrap();
    assert_eq!(sheet.hit(80, 60).map(|cell| (cell.column, cell.row)), Some((2, 1)));
    assert_eq!(sheet.card(2, 1).unwrap().rgba[4 * 15..][..4], color(2, 1));
    assert_eq!([sheet.card(4, 2), sheet.card(5, 0), sheet.card(0, u32::MAX)], [None, None, None]);
    assert_eq!(Sheet::open_with_counts(sandbox.path("s.png"), 5, 2).unwrap().cells(), &sheet.cells()[..10]);
    assert!(Sheet::from_rgba(2, 2, vec![0; 17]).unwrap_err().message().contains("17 bytes"));
}

/// The least and greatest x and y of the pixels of a colour.
fn extent(page: &image::RgbImage, color: [u8; 4]) -> [u32; 4] {
    let found = page.enumerate_pixels().filter(|(.., pixel)| pixel.0 == color[..3]);
    found.fold([u32::MAX, u32::MAX, 0, 0], |[a, b, c, d], (x, y, _)| [a.min(x), b.min(y), c.max(x), d.max(y)])
}

#[track_caller]
fn assert_near(found: [u32; 4], wanted: [u32; 4]) {
    assert!(found.iter().zip(wanted).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {wanted:?}");
}

#[test]
fn cards_print_at_their_true_size_with_bleed_and_a_warning_of_low_resolution() {
    let sandbox = exact();
    // Pages are drawn at two pixels to the point.
    for (flags, width, height) in [
        ("", 360, 504),
        ("--size bridge --stretch", 324, 504),
        ("--size 1x1.4in --bleed 9pt --crop-marks", 180, 238),
    ] {
        assert!(sandbox.ok(&format!("sprite print s.png {flags}")).stderr.contains("low resolution"));
        let [left, top, right, bottom] = extent(&render(sandbox.read("s.pdf"), 0), color(0, 0));
        assert_near([right - left + 1, bottom - top + 1, 0, 0], [width, height, 0, 0]);
    }
    assert!(String::from_utf8_lossy(&sandbox.read("s.pdf")).contains("/TrimBox"));
    assert!(!sandbox.ok("sprite print s.png --size 10x14pt").stderr.contains("warning"));
    sandbox.refused("sprite print s.png --size pokr", "did you mean \"poker\"");
    sandbox.refused("sprite print s.png --size 9x12in", "not even one card");
}

#[test]
fn a_back_lies_behind_its_front_and_stands_the_same_way_however_the_paper_turns() {
    // Two fronts leave most of a sheet bare, so that a wrong place cannot pass.
    let sandbox = holding(&sheet([3, 1], 3, 34.0));
    let cases =
        [("", true), ("--flip short", false), ("--landscape", false), ("--landscape --flip short", true)];
    for (flags, sideways) in cases {
        assert_eq!(sandbox.json(&format!("sprite print s.png --back r0-c2 --bleed {flags}"))["pages"], 2);
        let [front, back] = [0, 1].map(|page| render(sandbox.read("s.pdf"), page));
        let through = if sideways {
            image::imageops::flip_horizontal(&back)
        } else {
            image::imageops::flip_vertical(&back)
        };
        let ([left, top, ..], [.., right, bottom]) =
            (extent(&front, color(0, 0)), extent(&front, color(1, 0)));
        assert_near(extent(&through, color(2, 0)), [left, top, right, bottom]);
        // Seen through the paper, the mark at a back's top left is at the top right.
        let [mark_left, mark_top, ..] = extent(&through, [0, 0, 0, 255]);
        assert!(mark_top < top + 150 && mark_left > left + 200, "{flags}");
    }
    assert_eq!(sandbox.json("sprite print s.png --back 2,0")["cards"], 2);
    assert_eq!(sandbox.json("sprite print s.png --back s.png")["cards"], 3);
    sandbox.refused("sprite print s.png --back 4,2", "neither a file nor a card");
}

#[test]
fn a_rim_that_may_be_cut_off_is_reported() {
    let mut image = sheet([5, 3], 15, 34.0);
    for pixel in image.pixels_mut().filter(|pixel| pixel.0 == FELT) {
        *pixel = Rgba([255; 4]);
    }
    assert!(holding(&image).ok("sprite check s.png").stderr.contains("rim in the background's colour"));
    assert_eq!(exact().ok("sprite check s.png").stderr, "");
}

const BORDER: [u8; 4] = [150, 20, 20, 255];

fn numbered(number: u32) -> [u8; 4] {
    [255 - number as u8, 230, 100 + number as u8, 255]
}

/// The folder `in`, with `1.png` and on: cards of 30 x 42 within a border of 3 pixels.
fn bordered(cards: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("in")).unwrap();
    for number in 1..=cards {
        let is_inside = |x, y| (3..27).contains(&x) && (3..39).contains(&y);
        let card =
            RgbaImage::from_fn(30, 42, |x, y| Rgba(if is_inside(x, y) { numbered(number) } else { BORDER }));
        card.save(sandbox.path(&format!("in/{number}.png"))).unwrap();
    }
    sandbox
}

#[test]
fn a_packed_atlas_prints_as_its_folder_does_with_every_border_whole() {
    let sandbox = bordered(120);
    assert_eq!(sandbox.json("sprite print in")["cards"], 120);
    let direct = sandbox.read("in.pdf");
    // Nine cards of 360 x 504, and within the first a border of 36.
    let page = render(direct.clone(), 0);
    let [left, top, right, bottom] = extent(&page, BORDER);
    assert_near([right - left + 1, bottom - top + 1, 0, 0], [1080, 1512, 0, 0]);
    let inner = extent(&page, numbered(1));
    assert!(inner[0] >= left + 34 && inner[1] >= top + 34 && inner[2] <= left + 326, "{inner:?}");
    assert!(extent(&page, numbered(2))[0] > left + 360, "2 follows 1, and 10 does not");

    for flags in [
        "",
        "--padding 3",
        "--extrude 2",
        "--padding 1 --extrude 4 --columns 7",
        "--columns 1",
        "--columns 200",
    ] {
        sandbox.ok(&format!("sprite pack in -o in.png {flags}"));
        assert!(sandbox.ok("sprite print in.png").stderr.contains("Using the frames in in.json"), "{flags}");
        assert!(sandbox.read("in.pdf") == direct, "{flags}");
    }
}

#[test]
fn every_command_uses_the_frames_unless_the_counts_say_otherwise() {
    let sandbox = bordered(12);
    sandbox.ok("sprite pack in -o a.png --extrude 2");
    let size = |flags: &str| {
        let grid = check(&sandbox, &format!("a.png {flags}")).1;
        json!([grid["data"], grid["card"]["width"]])
    };
    assert_eq!(size(""), json!(["a.json", 30.0]));
    assert_eq!(size("--ranks 4 --suits 3"), json!(["a.json", 30.0]));
    assert_eq!(size("--ranks 4 --suits 3 --even"), json!([null, 34.0]));
    assert_eq!(size("--ranks 2 --suits 1 --even"), json!([null, 68.0]));
    assert_eq!(sandbox.ok("sprite hit a.png 1 10").stdout, "none\n");
    sandbox.ok("sprite slice a.png -o out");
    assert_eq!(open(&sandbox, "out/r1-c0.png"), open(&sandbox, "in/5.png"));
    assert_eq!(sandbox.json("sprite print a.png --back 12.png")["cards"], 11);
}

#[test]
fn a_json_that_does_not_describe_the_picture_is_reported_and_not_used() {
    let sandbox = bordered(12);
    sandbox.ok("sprite pack in -o a.png --padding 2");
    let text = sandbox.text("a.json");
    let good: Value = serde_json::from_str(&text).unwrap();
    let changed = |pointer: &str, value: Value| {
        let mut data = good.clone();
        *data.pointer_mut(pointer).unwrap() = value;
        data.to_string()
    };
    let mut fewer = good["frames"].clone();
    fewer.as_object_mut().unwrap().remove("2.png");
    for (data, words) in [
        (text[..text.len() / 2].to_owned(), "is damaged"),
        (changed("/meta/size/w", json!(64)), "describes 64 x 134 pixels"),
        (changed("/frames/3.png/frame/x", json!(u32::MAX)), "\"3.png\" reaches outside"),
        (changed("/frames/3.png/frame/x", json!(-1)), "\"3.png\" is damaged"),
        (changed("/frames/3.png/frame/x", json!(65)), "do not lie on a grid"),
        (changed("/frames/3.png/frame/w", json!(0)), "has no pixels"),
        (changed("/frames/3.png/rotated", json!(true)), "rotated"),
        (changed("/frames", fewer), "at (34, 2), outside every frame"),
        (changed("/frames", json!({})), "lists no frames"),
        ("[1, 2]".into(), "is not from `sprite pack`"),
    ] {
        sandbox.write("a.json", data);
        let stderr = sandbox.ok("sprite check a.png").stderr;
        assert!(stderr.contains(words) && stderr.contains("not used"), "{words}: {stderr}");
    }
}

#[test]
fn frames_follow_a_renamed_or_retouched_atlas_but_not_another_picture() {
    let sandbox = bordered(12);
    sandbox.ok("sprite pack in -o a.png");
    let says = |name: &str| sandbox.run(&format!("sprite check {name}")).stderr;
    sandbox.write("b.png", sandbox.read("a.png"));
    sandbox.write("b.json", sandbox.read("a.json"));
    assert_eq!(says("b.png"), "Using the frames in b.json.\n");

    // The first release wrote no checksum, so its JSON is known by the picture's name.
    let mut data: Value = serde_json::from_str(&sandbox.text("a.json")).unwrap();
    data["meta"].as_object_mut().unwrap().remove("checksum").unwrap();
    sandbox.write("b.json", data.to_string());
    assert!(says("b.png").contains("describes \"a.png\", not \"b.png\""));
    data["meta"]["image"] = json!("b.png");
    sandbox.write("b.json", data.to_string());
    assert_eq!(says("b.png"), "Using the frames in b.json.\n");

    let mut image = open(&sandbox, "a.png");
    image.put_pixel(15, 20, Rgba(FELT));
    image.save(sandbox.path("a.png")).unwrap();
    assert!(says("a.png").contains("Using the frames") && says("a.png").contains("has changed since"));
    RgbaImage::from_pixel(120, 126, Rgba(FELT)).save(sandbox.path("a.png")).unwrap();
    assert!(says("a.png").contains("written for other pixels"));
}

#[test]
fn a_folder_takes_its_back_by_path_or_name_and_reports_what_is_odd() {
    let sandbox = bordered(4);
    sandbox.write("in/back.png", sandbox.read("in/1.png"));
    sandbox.write("other.png", sandbox.read("in/1.png"));
    for (back, cards) in [("in/back.png", 4), ("back", 4), ("back.png", 4), ("other.png", 5)] {
        let printed = sandbox.json(&format!("sprite print in --back {back}"));
        assert_eq!([&printed["cards"], &printed["pages"]], [cards, 2], "{back}");
    }
    sandbox.refused("sprite print in --back joker", "neither a file nor a card in in");
    sandbox.refused("sprite print in --ranks 4", "not a folder");

    sandbox.write("in/5.svg", "<svg/>");
    RgbaImage::from_pixel(50, 50, Rgba(FELT)).save(sandbox.path("in/6.png")).unwrap();
    let stderr = sandbox.ok("sprite print in").stderr;
    for words in ["add --back back.png", "\"5.svg\"", "6.png is 50 x 50", "1 of the fronts will not fill"] {
        assert!(stderr.contains(words), "{words}: {stderr}");
    }
    let direct = sandbox.read("in.pdf");
    sandbox.ok("sprite pack in -o in.png --extrude 1");
    assert!(sandbox.ok("sprite print in.png").stderr.contains("differ in size"));
    assert!(sandbox.read("in.pdf") == direct);
}

#[test]
fn bad_images_are_refused_and_the_input_is_never_replaced() {
    let sandbox = exact();
    let whole = sandbox.read("s.png");
    sandbox.write("cut.png", &whole[..whole.len() / 2]);
    sandbox.write("text.png", "cards");
    sandbox.write("r0-c0.png", &whole);
    RgbaImage::new(40_000, 1).save(sandbox.path("long.png")).unwrap();
    sandbox.refused("sprite check cut.png", "cut short");
    sandbox.refused("sprite slice text.png", "is not a PNG");
    sandbox.refused("sprite pack long.png", "limit of 32,768");
    sandbox.write("back", &whole);
    sandbox.refused("sprite print s.png -o s.png", "would be a PDF");
    for line in [
        "check s.png --overlay ./s.png",
        "pack s.png -o s.png",
        "print s.png --back back -o back",
        "slice r0-c0.png -o .",
    ] {
        sandbox.refused(&format!("sprite {line}"), "is the input");
    }
    assert_eq!([sandbox.read("s.png"), sandbox.read("r0-c0.png")], [whole.clone(), whole]);
    assert_eq!(sandbox.list("").len(), 6);
}

#[test]
fn overlays_and_atlases_look_as_they_did() {
    let sandbox = drifting();
    assert_eq!(sandbox.run("sprite check s.png --overlay overlay.png").status, 1);
    sandbox.ok("sprite pack s.png -o atlas.png --padding 2 --extrude 1 --transparent");
    check_folder("sprite", &["overlay.png", "atlas.png"].map(|name| (name, sandbox.read(name))));
}
