//! Word and picture cards.

use std::collections::BTreeSet;
use std::io::{Cursor, Write};
use std::process::Stdio;

use image::{ImageEncoder, ImageFormat, Rgb, RgbImage, Rgba, RgbaImage};
use serde_json::Value;

use crate::goldens::check_folder;
use crate::sandbox::{Ran, Sandbox};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples");
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const FONTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fonts");

fn numbered(count: usize) -> String {
    (1..=count).map(|number| format!("word {number}\n")).collect()
}

fn with_words(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", text);
    sandbox
}

/// Each card's cells, row by row, with "" for a free one.
fn cards(sandbox: &Sandbox, job: &str) -> Vec<Vec<String>> {
    let cells = |card: &Value| {
        let rows = card["cells"].as_array().unwrap().iter();
        rows.flat_map(|row| row.as_array().unwrap()).map(|cell| cell.as_str().unwrap_or("").into()).collect()
    };
    sandbox.json(&format!("faces {job}")).as_array().unwrap().iter().map(cells).collect()
}

fn sets(cards: &[Vec<String>]) -> usize {
    cards.iter().map(|card| card.iter().collect::<BTreeSet<_>>()).collect::<BTreeSet<_>>().len()
}

fn occurrences(bytes: &[u8], text: &str) -> usize {
    bytes.windows(text.len()).filter(|window| *window == text.as_bytes()).count()
}

fn encoded(image: impl Into<image::DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Eight different pictures in `folder`, in each format but JPEG.
fn write_pictures(sandbox: &Sandbox, folder: &str) {
    for (index, extension) in (0u8..).zip(["png", "gif", "webp", "bmp"].repeat(2)) {
        let image = RgbaImage::from_fn(60 + u32::from(index) * 20, 120, |x, y| {
            let inside = (x / 20 + y / 20) % 2 == 0;
            Rgba(if inside { [index * 32, 160, 255 - index * 32, 255] } else { [0; 4] })
        });
        let bytes = encoded(image, ImageFormat::from_extension(extension).unwrap());
        sandbox.write(&format!("{folder}/tiles_{index}.{extension}"), bytes);
    }
}

#[test]
fn a_list_with_no_count_makes_thirty_different_cards_for_a_home_printer() {
    let sandbox = with_words(&format!("{}Word 3\n", numbered(26)));
    let ran = sandbox.ok("print --words words.txt");
    assert!(
        ran.stderr.contains("merged 1 duplicate: \"Word 3\"") && !ran.stderr.contains("warning"),
        "{ran:?}"
    );
    assert!(ran.stderr.contains("30 cards on 8 Letter sheets"), "{ran:?}");
    assert_eq!(sets(&cards(&sandbox, "bingo.job.toml")), 30);
}

#[test]
fn a_list_that_just_fills_a_card_differs_in_arrangement_and_warns() {
    let sandbox = with_words(&numbered(24));
    assert!(sandbox.ok("plan --words words.txt").stderr.contains("all will tie on a full card"));
    let cards = cards(&sandbox, "--words words.txt");
    assert_eq!((sets(&cards), cards.iter().collect::<BTreeSet<_>>().len()), (1, 30));
    sandbox.refused("plan --words words.txt --free off", "needs 25 different entries, but there are only 24");
}

#[test]
fn the_free_cell_can_be_on_off_or_named_in_any_grid() {
    let sandbox = with_words(&numbered(50));
    for (flags, cells, free) in [
        ("--grid 3x3", 9, Some(4)),
        ("--grid 7x7 --free off", 49, None),
        ("--grid 4x4", 16, None),
        ("--grid 4x4 --free Gratis", 16, Some(5)),
        ("--grid 5x3 --free on", 15, Some(7)),
    ] {
        let card = cards(&sandbox, &format!("--words words.txt {flags}")).remove(0);
        assert_eq!((card.len(), card.iter().position(String::is_empty)), (cells, free), "{flags}");
    }
}

#[test]
fn each_column_can_have_its_own_list() {
    let job = format!("--words '{EXAMPLES}/nature.csv' --per-column");
    let trees: BTreeSet<String> =
        cards(&Sandbox::new(), &job).into_iter().map(|card| card[1].clone()).collect();
    assert!(trees.iter().all(|tree| ["oak", "birch", "willow", "pine", "maple"].contains(&tree.as_str())));
}

#[test]
fn a_list_from_standard_input_reprints_from_its_record_alone() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("print --words - --call-sheet --stars -o a.pdf -q");
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(format!("Free space\n{}", numbered(40)).as_bytes()).unwrap();
    assert!(child.wait().unwrap().success());
    sandbox.ok("print a.job.toml -o b.pdf --threads 1");
    assert!(sandbox.read("a.pdf") == sandbox.read("b.pdf"));
    assert_eq!(sandbox.text("a.job.toml"), sandbox.text("b.job.toml"));

    sandbox.write("other.txt", numbered(30).replace("word", "term"));
    assert!(cards(&sandbox, "a.job.toml --words other.txt")[0][0].starts_with("term"));
}

#[test]
fn records_of_the_first_version_give_the_same_cards_for_ever() {
    let sandbox = Sandbox::new();
    for name in ["words-1", "columns-1", "pictures-1"] {
        let faces = sandbox.ok(&format!("faces '{FIXTURES}/{name}.job.toml'")).stdout;
        let frozen = std::fs::read_to_string(format!("{FIXTURES}/{name}.faces.csv")).unwrap();
        assert!(faces.lines().eq(frozen.lines()), "{faces}");
    }
}

#[test]
fn entries_that_look_like_code_stay_text() {
    let entries = ["=1+1", "<b>", ") Tj", "a\\(", "@x, \"y\"", "''' #", "-2", "%%EOF"];
    let sandbox = with_words(&entries.join("\n"));
    sandbox.ok("print --words words.txt --grid 3x3 --cards 1 --seed 1 --call-sheet");
    let mut shown = cards(&sandbox, "bingo.job.toml").remove(0);
    shown.retain(|cell| !entries.contains(&cell.as_str()));
    assert_eq!(shown, [""]);
    let csv = sandbox.ok("faces bingo.job.toml").stdout;
    assert!([",'=1+1", ",'-2", ",\"'@x, \"\"y\"\"\""].iter().all(|field| csv.contains(field)), "{csv}");
    assert_eq!(occurrences(&sandbox.read("bingo.pdf"), "%%EOF"), 1);
}

#[test]
fn options_that_contradict_each_other_or_would_lose_the_list_are_refused() {
    let sandbox = with_words(&numbered(30));
    sandbox.write("twice.toml", "entries = ['a', 'b', 'a']");
    for (flags, words) in [
        ("--words words.txt --game 90", "--words and --game both"),
        ("--words words.txt --images . --per-column", "cannot be used with --images"),
        ("--words words.txt --grid 8x8", "cannot be 8x8"),
        ("--words words.txt --grid big", "not a grid"),
        ("--words words.txt --manifest words.txt", "is the input"),
        ("--column 2", "give --words"),
        ("--grid 4x4", "fixed by its rules"),
        ("--free off", "fixed by its rules"),
        ("--images .", "holds no pictures"),
        ("twice.toml", "entry 3, \"a\", is a duplicate"),
    ] {
        sandbox.refused(&format!("print {flags}"), words);
    }
}

#[test]
fn a_long_list_gets_as_many_callers_pages_as_it_needs() {
    let plan = with_words(&numbered(200)).json("plan --words words.txt --cards 4 --call-sheet");
    // 78 rows or 40 slips fill a Letter page.
    assert_eq!(plan["pages"], 1 + 3 + 5);
}

#[test]
fn a_photo_is_turned_upright_stripped_scaled_and_embedded_once() {
    let sandbox = Sandbox::new();
    write_pictures(&sandbox, "all");
    std::fs::remove_file(sandbox.path("all/tiles_0.png")).unwrap();
    // Red on the left as stored, and so on top once it has been turned clockwise.
    let grain = |x: u32, y: u32| (x * 3 + y) as u8 / 4;
    let photo = RgbImage::from_fn(900, 600, |x, y| Rgb([if x < 450 { 250 } else { 0 }, grain(x, y), 0]));
    let mut jpeg = Vec::new();
    let mut encoder = image::codecs::jpeg::JpegEncoder::new(&mut jpeg);
    encoder
        .set_exif_metadata(
            b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0HOME ADDRESS".to_vec(),
        )
        .unwrap();
    encoder.write_image(&photo, 900, 600, image::ExtendedColorType::Rgb8).unwrap();
    sandbox.write("all/photo.JPG", &jpeg);
    sandbox.ok("print --images all --grid 3x3 --call-sheet --seed 1");

    let pdf = sandbox.read("bingo.pdf");
    assert_eq!([occurrences(&pdf, "DCTDecode"), occurrences(&pdf, "HOME ADDRESS")], [1, 0]);
    let start = pdf.windows(4).position(|bytes| bytes == b"\xFF\xD8\xFF\xE0").unwrap();
    let embedded = image::load_from_memory(&pdf[start..]).unwrap().into_rgb8();
    // A third of the card, 96 pt, at 300 dpi.
    assert_eq!(embedded.dimensions(), (267, 400));
    assert!(embedded[(125, 20)][0] > 200 && embedded[(125, 350)][0] < 50);
}

#[test]
fn a_record_notices_a_changed_picture_but_not_a_new_one_and_moves_with_its_folder() {
    let sandbox = Sandbox::new();
    write_pictures(&sandbox, "job/all");
    sandbox.write("job/all/copy.png", sandbox.read("job/all/tiles_0.png"));
    sandbox.write("job/all/holiday.heic", "");
    let notes = sandbox.ok("print --images job/all --grid 3x3 --captions -o job/a.pdf").stderr;
    assert!(notes.contains("merged 1 duplicate") && notes.contains("\"holiday.heic\""), "{notes}");
    std::fs::rename(sandbox.path("job"), sandbox.path("moved")).unwrap();
    sandbox.write_logo("moved/all/new.png");
    sandbox.ok("print moved/a.job.toml -o b.pdf --threads 1");
    assert!(sandbox.read("moved/a.pdf") == sandbox.read("b.pdf"));
    sandbox.write_logo("moved/all/tiles_4.png");
    sandbox.refused("print moved/a.job.toml -o c.pdf", "tiles_4.png has changed");
}

#[test]
fn a_huge_or_damaged_picture_is_named() {
    let sandbox = Sandbox::new();
    write_pictures(&sandbox, "all");
    let whole = sandbox.read("all/tiles_0.png");
    sandbox.write("all/tiles_0.png", &whole[..whole.len() - 40]);
    sandbox.refused("print --images all --grid 3x3", "tiles_0.png is damaged");
    let mut huge = sandbox.read("all/tiles_1.gif");
    huge[6..10].copy_from_slice(&[0, 0x40, 0, 0x40]);
    sandbox.write("all/tiles_1.gif", huge);
    sandbox.refused("print --images all --grid 3x3", "tiles_1.gif is 16384 x 16384, over the limit");
}

#[test]
fn word_and_picture_cards_look_as_they_did() {
    let sandbox = Sandbox::new();
    write_pictures(&sandbox, "tiles");
    let long = "Someone says that this meeting could have been a short message\nMisunderstanding\n\
                The slides will not load\nA dog barks\nYou are on mute\nEcho\nLet us take that offline\n\
                =1+1\n<b>\n) Tj\nCan everyone see my screen?\nOne more quick question\nNext slide\nLate";
    sandbox.write("long.txt", long);
    let right_to_left = "שלום\nבוקר טוב לכולם (שוב)\nחדר 12, קומה 3\nשיר של ABBA\nمرحبا بالعالم\n\
                         صباح الخير يا أصدقائي الأعزاء\nكتاب\nتفاحة ٣";
    sandbox.write("right-to-left.txt", right_to_left);
    let songs = "Title,Artist\nRain,Air\nLow Tide,The Gulls;Sea\nさくら,東京\nNight Bus - 2011 Remaster,Route 9\n\
                 One,Fog\nOne,Sleet\nPaper Moon (Live at the Pier),Lanterns\nGo,Quartet for Four Old Clocks";
    sandbox.write("songs.csv", songs);
    let shapes = format!("--images '{EXAMPLES}/shapes' --grid 4x4 --cards 1");
    let clues = format!("--words '{EXAMPLES}/capitals.csv' --clues country --grid 4x4 --cards 1");
    let cases = [
        ("long-entries.png", "--words long.txt --grid 5x3 --per-sheet 6 --face 1 --dpi 110".into()),
        ("right-to-left.png", "--words right-to-left.txt --grid 3x3 --face 1 --dpi 80".into()),
        ("songs.png", "--words songs.csv --grid 3x3 --free Encore --stars --face 1 --dpi 80".into()),
        ("per-column.png", format!("--words '{EXAMPLES}/nature.csv' --per-column --face 1 --dpi 60")),
        ("pictures.png", format!("{shapes} --captions --stars --face 1 --dpi 80")),
        ("picture-formats.png", "--images tiles --grid 3x3 --style mono --face 1 --dpi 60".into()),
        ("picture-slips.png", format!("{shapes} --call-sheet --sheets 3 --dpi 40")),
        ("clue-checklist.png", format!("{clues} --call-sheet --sheets 2 --dpi 50")),
    ];
    let images = cases.map(|(name, flags): (&str, String)| {
        let mut command = sandbox.command(&format!("preview --seed 1 --series 20270314 {flags} -o {name}"));
        let ran = Ran::from(command.env("DAUBER_FONT_PATH", FONTS));
        assert_eq!(ran.status, 0, "{name}: {}", ran.stderr);
        (name, sandbox.read(name))
    });
    check_folder("lists", &images);
}
