//! PNG files, their names and sizes, Tabletop Simulator, and watching.

use super::*;

const POKER: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="63mm" height="88mm"><rect width="100%" height="100%" fill="{{color}}"/></svg>"#;

#[test]
fn a_card_can_be_any_size_or_that_of_a_maker() {
    let sandbox = with("", "color\nred\n");
    sandbox.write("t.svg", POKER);
    for (flags, size) in [
        ("", (744, 1039)),
        ("--pixels 126", (126, 176)),
        ("--pixels 250x350", (250, 350)),
        ("--preset game-crafter", (825, 1125)),
        ("--preset MPC", (822, 1122)),
    ] {
        sandbox.silent(&format!("merge t.svg t.csv {flags} -o a.png"));
        let image = open(&sandbox, "a.png");
        assert!(image.dimensions() == size && image.pixels().all(|pixel| pixel.0 == RED), "{flags}");
    }
    sandbox.warned(
        "merge t.svg t.csv --pixels 100x100 --transparent -o a.png",
        "does not fill 100 x 100 pixels",
    );
    assert_eq!(image::open(sandbox.path("a.png")).unwrap().into_rgba8()[(0, 0)][3], 0);
    sandbox.refused("merge t.svg t.csv --preset mpc -o a.pdf", "--preset is for a PNG");
    sandbox.refused("merge t.svg t.csv -o a.jpg", "neither a PDF nor a PNG");
    sandbox.warned("merge t.svg t.csv --copies 2 --dpi 18 -o a.png", "only the first of 2 cards");
}

#[test]
fn names_from_a_column_stay_in_the_folder_and_replace_no_input() {
    let sandbox = with(
        r#"<image href="{{art}}" width="9" height="9"/>"#,
        "name,art,n\nAce,,1\nace,,2\n../up,,3\n/tmp/x,,4\n,,5\n",
    );
    sandbox.warned(
        "merge t.svg t.csv --name name --dpi 18 -o out/each",
        "row 2 (line 3): \"ace\" cannot name its file",
    );
    assert_eq!(sandbox.list("out/each"), ["Ace.png", "ace-2.png", "card-0005.png", "tmp_x.png", "up.png"]);
    assert_eq!(sandbox.list("out"), ["each"]);

    solid(&sandbox, "art/Ace.png", (4, 4), RED);
    sandbox.write("t.csv", "name,art\nAce,art/Ace.png\n");
    sandbox.refused("merge t.svg t.csv --name name -o art", "is the input");
    assert_eq!(open(&sandbox, "art/Ace.png").dimensions(), (4, 4));
    sandbox.warned("merge t.svg t.csv --dpi 18 -o out/each", "an earlier run left 1 file");
}

#[test]
fn tabletop_sheets_hold_69_cards_and_the_saved_object_finds_each() {
    let rows: String =
        (1..=71).map(|row| format!("Card {row},#{row:02x}00ff,{}\n", if row == 2 { 3 } else { 1 })).collect();
    let sandbox = with("", &format!("name,color,copies\n{rows}"));
    sandbox.write("t.svg", POKER);
    sandbox.silent("merge t.svg t.csv --tabletop --url https://example.org/deck/ -o tts");
    assert_eq!(sandbox.list("tts"), ["back.png", "deck.json", "faces-1.png", "faces-2.png"]);
    let saved: serde_json::Value = serde_json::from_slice(&sandbox.read("tts/deck.json")).unwrap();
    let deck = &saved["ObjectStates"][0];
    let ids: Vec<u64> = deck["DeckIDs"].as_array().unwrap().iter().map(|id| id.as_u64().unwrap()).collect();
    assert_eq!(
        (deck["Name"].as_str(), &ids[..5], &ids[70..]),
        (Some("DeckCustom"), &[100, 101, 101, 101, 102][..], &[168, 200, 201][..])
    );
    let sheets = [1, 2].map(|number| image::open(sandbox.path(&format!("tts/faces-{number}.png"))).unwrap());
    for (id, card) in ids.iter().zip(deck["ContainedObjects"].as_array().unwrap()) {
        let about = &deck["CustomDeck"][(id / 100).to_string()];
        assert_eq!(about["FaceURL"], format!("https://example.org/deck/faces-{}.png", id / 100));
        assert_eq!(
            (&about["NumWidth"], &about["NumHeight"], &card["CardID"]),
            (&10.into(), &7.into(), &(*id).into())
        );
        let sheet = sheets[*id as usize / 100 - 1].as_rgb8().unwrap();
        assert!(sheet.width().max(sheet.height()) <= 4096);
        let place = (id % 100) as u32;
        let corner = sheet[(place % 10 * sheet.width() / 10, place / 10 * sheet.height() / 7)];
        assert_eq!(card["Nickname"], format!("Card {}", corner[0]));
    }
    sandbox.silent("merge t.svg t.csv --rows 1-3 --back t.svg --tabletop --dpi 30 -o own");
    assert!(sandbox.read("own/backs-1.png") == sandbox.read("own/faces-1.png"));
    assert!(sandbox.text("own/deck.json").contains("\"UniqueBack\": true"));
}

#[test]
fn watching_draws_again_after_a_change_and_outlasts_a_fault() {
    use std::io::{BufRead, BufReader};

    let sandbox = with(r#"<image href="{{art}}" width="144" height="72"/>"#, "art\na.png\n");
    solid(&sandbox, "a.png", (2, 1), RED);
    let mut command = sandbox.command("merge t.svg t.csv --watch --dpi 144 -o out.png");
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let mut until = |words: &str| {
        assert!(lines.any(|line| line.contains(words)) && lines.any(|line| line.starts_with("Watching")));
        at(&open(&sandbox, "out.png"), 9.0, 9.0)
    };
    let first = until("Wrote");
    sandbox.write("t.csv", "art\nlater.png\n");
    let kept = until("there is no picture");
    solid(&sandbox, "elsewhere.png", (2, 1), BLUE);
    std::fs::rename(sandbox.path("elsewhere.png"), sandbox.path("later.png")).unwrap();
    let last = until("Wrote");
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!([first, kept, last], [RED, RED, BLUE]);
}
