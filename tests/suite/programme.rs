//! Printing an evening of games: what `--games` implies, programmes, covers, and late arrivals.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::goldens::check_folder;
use crate::play::faces;
use crate::sandbox::{Ran, Sandbox};

fn list(prefix: &str, count: usize) -> String {
    (1..=count).map(|number| format!("{prefix} {number}\n")).collect()
}

#[test]
fn a_count_of_games_implies_books_that_waste_no_paper_in_any_game_and_locale() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", list("word", 40));
    let kinds = [
        ("", 3),
        ("--game 90", 6),
        ("--game 80", 3),
        ("--game 30", 3),
        ("--words words.txt", 1),
        ("--cards-per-game 4", 4),
    ];
    for (flags, each) in kinds {
        for (locale, paper, theme) in
            [("en_GB", "a4", ""), ("en_US", "letter", ""), ("de_DE", "a4", "--theme pub")]
        {
            let line = format!("print --games 10 --players 12 {flags} {theme} --force --json -q");
            let ran = Ran::from(sandbox.command(&line).env("LC_ALL", locale));
            assert_eq!((ran.status, ran.stderr.as_str()), (0, ""), "{line}");
            let plan: Value = serde_json::from_str(&ran.stdout).unwrap();
            assert_eq!(
                json!([plan["cards"], plan["paper"], plan["books"]]),
                json!([120 * each, paper, 12]),
                "{line}"
            );
            assert_eq!(
                plan["sheets"].as_u64().unwrap() * plan["per_sheet"].as_u64().unwrap(),
                120 * each,
                "{line}"
            );
        }
    }
    assert_eq!(sandbox.json("plan --games 64 --cards 384")["books"], 2);
    assert_eq!(sandbox.json("odds --games 200 --cards 5")["trials"], 200);
}

#[test]
fn each_game_has_its_own_list_and_the_record_needs_none_of_the_files() {
    let sandbox = Sandbox::new();
    sandbox.write("in/a.txt", list("early", 20));
    sandbox.write(
        "in/b.csv",
        format!(
            "title,artist\n{}",
            list("late,band", 20).replace("late,band ", "late,band").replace("late", "song")
        ),
    );
    sandbox.write("in/night.toml", "Players = 3\ngrid = 4\n[[Game]]\nWords = 'a.txt'\nColour = 'Orange'\n[[Game]]\nwords = 'b.csv'\nPrize = 50");
    sandbox.ok("print in/night.toml --call-sheet -o night.pdf");
    std::fs::remove_dir_all(sandbox.path("in")).unwrap();
    let cards = faces(&sandbox, "night.job.toml");
    let kind = |card: &Value| {
        format!("{} {}", card["color"].as_str().unwrap(), &card["cells"][3][3].as_str().unwrap()[..4])
    };
    assert_eq!(
        BTreeSet::from_iter(cards.iter().map(kind)),
        ["orange earl", "red song"].map(String::from).into()
    );
    assert_eq!(sandbox.json("print night.job.toml -o again.pdf")["pages"], 2 + 4);
    assert!(sandbox.read("night.pdf") == sandbox.read("again.pdf"));
}

#[test]
fn a_fault_in_a_programme_names_its_game_and_a_way_out() {
    let sandbox = Sandbox::new();
    sandbox.write("few.txt", list("word", 5));
    let faults = [
        ("[[games]]\n[[games]]\npatterns = 'ful house'", "game 2: there is no pattern"),
        ("[[games]]\npatterns = 'line'\nprizes = [1, 2]", "game 1: it has 2 prizes for 1 pattern"),
        ("[[games]]\ntitle = 'x'", "above the first [[games]]"),
        ("[[games]]\nsponser = 'x'", "did you mean \"sponsor\""),
        ("prize = 'x'", "under a line that says [[games]]"),
        ("[[games]]\ncolor = 'red'\n[[games]]\ncolor = 'red'", "given twice"),
        ("[[games]]\nwords = 'few.txt'", "game 1: few.txt"),
        ("[[games]]\ncolumn = 'x'", "game 1: --column says how"),
        ("game = 90\n[[games]]\nwords = 'few.txt'", "tickets of 90-ball"),
        ("games = 3\ncolors = 'red'", "1 colour for 3 games"),
        ("games = 0", "cannot have 0 games"),
        ("games = 65", "cannot have 65 games"),
        ("games = ['a']", "start each game with a line"),
        ("games = 2\ncards = 7", "whole books of 6"),
        ("cover = true", "only books have a cover"),
        ("programme-page = true", "the job has none"),
    ];
    for (text, words) in faults {
        sandbox.write("job.toml", text);
        sandbox.refused("print job.toml", words);
    }
}

#[test]
fn a_plan_gives_each_stage_the_length_and_ties_that_the_tables_have() {
    let sandbox = Sandbox::new();
    sandbox.write("own.txt", "name: dot\nX....\n.....\n.....\n.....\n.....\n");
    sandbox.write("night.toml", "players = 100\ncards-per-game = 1\npattern-file = 'own.txt'\n[[games]]\nprizes = [1, 2]\n[[games]]\npatterns = 'dot'");
    let plan = sandbox.json("plan night.toml --pace 6");
    let figure =
        |game: usize, stage: usize, name: &str| plan["games"][game]["stages"][stage][name].as_f64().unwrap();
    // Published figures for a line with 100 cards.
    assert!(
        (figure(0, 0, "mean_calls") - 16.15).abs() < 0.4
            && (figure(0, 0, "tie_probability") - 0.1615).abs() < 0.03
    );
    assert!(figure(0, 1, "mean_calls") > 55.0 && figure(1, 0, "mean_calls") < 6.0);
    let minutes = (figure(0, 1, "mean_calls") + figure(1, 0, "mean_calls")) / 10.0;
    assert!((plan["minutes"].as_f64().unwrap() - minutes).abs() < 1e-9);
}

#[test]
fn late_arrivals_get_new_books_and_no_earlier_card_changes() {
    let jobs = [
        "--games 3 --players 5 --cover",
        "--games 2 --players 5 --game 90",
        "--players 5 --sessions 2 --blackout",
        "--cards 5",
    ];
    for job in jobs {
        let sandbox = Sandbox::new();
        let sheets = sandbox.json(&format!("print {job} -o night.pdf"))["sheets"].take();
        let picture = || {
            sandbox.ok(&format!("preview night.job.toml --sheets {sheets} --dpi 30 -o last.png"));
            sandbox.read("last.png")
        };
        let (early, last_sheet) = (faces(&sandbox, "night.job.toml"), picture());
        let late = sandbox.json("print night.job.toml --add-players 2 -o late.pdf");
        assert_eq!(
            json!([late["first_book"], late["last_book"], late["cards"]]),
            json!([6, 7, early.len() / 5 * 2]),
            "{job}"
        );
        sandbox.ok("print night.job.toml --add-players 1");
        assert_eq!(
            sandbox.list(""),
            ["last.png", "late.pdf", "night-books-8-8.pdf", "night.job.toml", "night.pdf"]
        );

        let all = faces(&sandbox, "night.job.toml");
        assert!(all[..early.len()] == early && picture() == last_sheet, "{job}");
        assert_eq!(
            BTreeSet::from_iter(all[early.len()..].iter().map(|card| card["player"].as_u64().unwrap())),
            [6, 7, 8].into()
        );
        assert_eq!(
            BTreeSet::from_iter(all.iter().map(|card| card["cells"].to_string())).len(),
            early.len() / 5 * 8
        );
    }
}

#[test]
fn players_are_added_only_to_an_unchanged_record_and_over_no_other_file() {
    let sandbox = Sandbox::new();
    sandbox.write("night.toml", "games = 2\nplayers = 2");
    sandbox.ok("print night.toml");
    let record = sandbox.text("night.job.toml");
    sandbox.refused("print --add-players 2", "none is given");
    sandbox.refused("print night.toml --add-players 2", "give the night.job.toml");
    sandbox.refused("print night.job.toml --add-players 2 --seed 1", "keeps every option");
    sandbox.refused("print night.job.toml --add-players 2 -o night.pdf", "night.pdf exists");
    sandbox.refused("print night.job.toml --add-players 9999999", "over the limit");
    sandbox.refused("print night.job.toml --add-players 2 -o missing/late.pdf", "missing");
    assert_eq!(sandbox.text("night.job.toml"), record);
}

#[test]
fn programmes_look_as_they_did() {
    let sandbox = Sandbox::new();
    for name in ["night.toml", "bakery.svg", "road-trip.txt"] {
        sandbox.write(name, std::fs::read(format!("docs/examples/{name}")).unwrap());
    }
    sandbox.write_logo("logo.png");
    sandbox.write(
        "strips.toml",
        "game = 90\npaper = 'a4'\n[[games]]\nprizes = ['5 €', '10 €', '50 €']\nsponsor = 'Mühle'",
    );
    let night = "night.toml --players 2";
    let cases = [
        ("game.png", format!("{night} --sheets 5")),
        ("cover.png", format!("{night} --sheets 1")),
        ("advert.png", format!("{night} --sheets 6")),
        ("page.png", format!("{night} --sheets 7")),
        ("theme.png", format!("{night} --theme pub --cards-per-game 1 --face 3")),
        ("small-covers.png", format!("{night} --cards-per-game 1 --cover-image logo.png --sheets 1")),
        ("strip.png", "strips.toml --lang de".into()),
    ];
    let draw = |(name, flags): (&'static str, String)| {
        sandbox.ok(&format!("preview {flags} --seed 1 --series 1 --dpi 44 -o {name}"));
        (name, sandbox.read(name))
    };
    check_folder("programme", &cases.map(draw));
}
