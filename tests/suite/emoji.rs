//! Colour emoji: the bundled ones, and the colour fonts of the user and the system.

use crate::goldens::check_folder;
use crate::rendering::{DPI, MOST_DIFFERENCE, render, worst_block};
use crate::sandbox::{Ran, Sandbox};

const ENTRIES: &str = "🎂\n👍🏽\n🇳🇴\n👩‍🚒\n1️⃣\nCake 🍰 time\n👨‍👩‍👧\n🏴󠁧󠁢󠁷󠁬󠁳󠁿\n";
const CARD: &str = "--words emoji.txt --grid 3x3 --seed 1 --series 1 --cards 1";

fn with_emoji() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("emoji.txt", ENTRIES);
    for font in ["bitmaps", "layers", "emoji"] {
        sandbox.write(&format!("{font}/a.ttf"), std::fs::read(format!("tests/fonts/{font}.ttf")).unwrap());
    }
    sandbox
}

/// Runs a command on a system whose only fonts are those in `folder`.
fn with_installed(sandbox: &Sandbox, folder: &str, line: &str) -> Ran {
    let ran = Ran::from(sandbox.command(line).env("DAUBER_FONT_PATH", folder));
    assert_eq!(ran.status, 0, "{line}: {}", ran.stderr);
    ran
}

#[test]
fn emoji_look_as_they_did_with_nothing_installed_and_in_the_users_fonts() {
    let sandbox = with_emoji();
    let cases = [
        ("bundled.png", ""),
        ("bitmaps.png", "--font bitmaps/a.ttf"),
        ("layers.png", "--fallback-font layers/a.ttf"),
        ("mono.png", "--style mono"),
    ];
    let draw = |(name, flags)| {
        with_installed(
            &sandbox,
            "",
            &format!("preview {CARD} --title 'Party 🎉' {flags} --face 1 --dpi 60 -o {name}"),
        );
        (name, sandbox.read(name))
    };
    check_folder("emoji", &cases.map(draw));
}

#[test]
fn the_pdf_shows_the_emoji_that_the_preview_shows() {
    let sandbox = with_emoji();
    for flags in ["", "--font bitmaps/a.ttf", "--font layers/a.ttf"] {
        sandbox.ok(&format!("print {CARD} {flags} --force -o a.pdf"));
        sandbox.ok(&format!("preview a.job.toml --dpi {DPI} -o a.png"));
        let preview = image::open(sandbox.path("a.png")).unwrap().into_rgb8();
        let difference = worst_block(&render(sandbox.read("a.pdf"), 0), &preview);
        assert!(difference < MOST_DIFFERENCE, "{flags}: {difference}");
    }
}

#[test]
fn an_installed_colour_font_is_used_on_request_and_a_record_keeps_the_font_that_it_had() {
    let sandbox = with_emoji();
    let print = |folder, line: &str| with_installed(&sandbox, folder, &format!("print {line}")).stderr;
    assert!(!print("bitmaps", &format!("{CARD} -o own.pdf")).contains("System font"));
    assert!(print("bitmaps", &format!("{CARD} --color-emoji=false -o noto.pdf")).contains("NotoColorEmoji"));

    // A record from before there were colour emoji pins an outline font, and says nothing of them.
    print("emoji", "--cards 1 --seed 1 --title '👍' --color-emoji=false -o old.pdf");
    sandbox.write("older.toml", sandbox.text("old.job.toml").replace("color-emoji = false\n", ""));
    print("emoji", "older.toml -o again.pdf");
    assert!(sandbox.read("old.pdf") == sandbox.read("again.pdf"));

    // The star is text, and pins a font that has the thumb too.
    assert!(print("emoji", "--cards 1 --seed 1 --title '★ 👍' -o new.pdf").contains("System font"));
    print("emoji", "new.job.toml -o new-again.pdf");
    assert!(sandbox.read("new.pdf") == sandbox.read("new-again.pdf"));
}
