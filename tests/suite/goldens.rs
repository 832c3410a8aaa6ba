//! Reference images, compared pixel for pixel. `DAUBER_ACCEPT=1 cargo test` accepts changes.

use dauber::golden::Golden;

use crate::sandbox::Sandbox;

/// Each folder of `golden/` belongs to one test, which also looks for orphans in it.
const FOLDERS: [&str; 13] = [
    "cards",
    "draw",
    "emoji",
    "lists",
    "play",
    "ransom",
    "sheets",
    "sprite",
    "starters",
    "svg",
    "text",
    "programme",
    "themes",
];

/// Compares `images` with `golden/FOLDER`, which must hold exactly those.
pub fn check_folder(folder: &str, images: &[(&str, Vec<u8>)]) {
    assert!(FOLDERS.contains(&folder));
    let golden =
        Golden::new(format!("golden/{folder}")).failures_in(format!("target/golden-failures/{folder}"));
    let checks = images.iter().map(|(name, image)| golden.check(name, image));
    let mut faults: Vec<dauber::Error> = checks.filter_map(Result::err).collect();
    faults.extend(golden.check_no_orphans(images.iter().map(|(name, _)| name)).err());
    let faults: Vec<String> =
        faults.iter().map(|fault| format!("{fault}\n{}", fault.hint().unwrap_or(""))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn previews(common: &str, cases: &[(&'static str, &str)]) -> Vec<(&'static str, Vec<u8>)> {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    let draw = |&(name, flags): &(&'static str, &str)| {
        sandbox.ok(&format!("preview --seed 1 --series 20270314 {common} {flags} -o {name}"));
        (name, sandbox.read(name))
    };
    cases.iter().map(draw).collect()
}

#[test]
fn every_image_in_the_golden_folder_belongs_to_a_test() {
    for entry in std::fs::read_dir("golden").unwrap() {
        let name = entry.unwrap().file_name();
        assert!(FOLDERS.contains(&name.to_str().unwrap()), "golden/{} is an orphan", name.display());
    }
}

#[test]
fn cards_look_as_they_did() {
    let cases = [
        ("classic.png", "--face 10 --stars"),
        ("title.png", "--face 1 --title 'Spring Fair – Library Fund' --colors teal"),
        ("light-colour.png", "--face 1 --colors #ffe066 --stars"),
        (
            "banner.png",
            "--face 1 --title 'Spring Fair' --event 'Village hall, 14 March' --logo logo.png --heading LUCKY --free 'Raffle at 9'",
        ),
        ("low-ink.png", "--face 19 --style low-ink --stars --title 'Spring Fair'"),
        ("mono.png", "--face 19 --style mono --stars --logo logo.png"),
        ("large-print.png", "--face 19 --style large-print --stars"),
        ("ransom-heading.png", "--face 25 --heading-style ransom"),
        ("blackout.png", "--face 3781 --blackout"),
        ("book.png", "--face 600 --order books"),
        ("90-ball.png", "--face 13 --game 90 --stars"),
        ("80-ball.png", "--face 25 --game 80 --stars"),
        ("30-ball.png", "--face 7 --game 30"),
    ];
    check_folder("cards", &previews("--dpi 80", &cases));
}

#[test]
fn sheets_look_as_they_did() {
    let cases = [
        ("legal.png", "--stars"),
        ("a4-part-empty.png", "--cards 3 --paper a4"),
        ("letter-12-on.png", "--cards 12 --paper letter --per-sheet 12 --gap 2mm"),
        ("landscape-2-on.png", "--cards 2 --paper letter --landscape --per-sheet 2 --margin 0.5in"),
        ("bleed-and-marks.png", "--cards 4 --paper a4 --bleed 3mm --crop-marks"),
        ("cut-stack.png", "--players 7 --order cut-stack --crop-marks"),
        ("90-ball-strip.png", "--game 90 --paper a4"),
        ("checklist.png", "--cards 1 --paper a4 --call-sheet --sheets 2 --title 'Spring Fair'"),
        ("slips.png", "--cards 1 --paper a4 --call-sheet --sheets 3 --game 90"),
    ];
    check_folder("sheets", &previews("--dpi 40", &cases));
}
