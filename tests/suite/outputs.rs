//! The one writer, seen through each command: nothing is lost, and nothing is left half done.

use std::process::Stdio;

use crate::sandbox::Sandbox;

/// Every file of the folder, with its bytes.
fn state(sandbox: &Sandbox) -> Vec<(String, Vec<u8>)> {
    let files = sandbox.list(".").into_iter().filter(|name| sandbox.path(name).is_file());
    files.map(|name| (name.clone(), sandbox.read(&name))).collect()
}

fn words() -> String {
    (1..=30).map(|number| format!("word {number}\n")).collect()
}

#[test]
fn a_run_that_fails_leaves_the_old_record_beside_the_old_pdf() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --cards 12 --seed 1 -o a.pdf");
    sandbox.write("a-3.pdf/note", "");
    let before = state(&sandbox);
    for flags in ["--manifest lists/", "--manifest a-3.pdf", "--split 1"] {
        sandbox.refused(&format!("print --cards 12 --seed 2 --force -o a.pdf {flags}"), "it is a folder");
        assert!(state(&sandbox) == before, "{flags}");
    }
}

#[test]
fn diff_writes_and_accepts_nothing_if_one_of_its_files_fails() {
    let sandbox = Sandbox::new();
    sandbox.ok("preview --seed 1 --sheets 1-2 --dpi 18 -o old");
    sandbox.ok("preview --seed 2 --sheets 1 --dpi 18 -o new");
    sandbox.write("report/note", "");
    sandbox.refused("diff old new --accept --junit j.xml --report report", "it is a folder");
    sandbox.refused("diff old new --accept --junit same --report same", "already another file");
    assert_eq!(sandbox.list("."), ["new", "old", "report"]);
    assert_eq!(sandbox.list("old").len(), 2);
    sandbox.ok("diff old new --accept --junit j.xml");
    let junit = sandbox.text("j.xml");
    for element in junit.split("<test").skip(1) {
        let time = element.split("time=\"").nth(1).and_then(|rest| rest.split('"').next());
        assert!(time.unwrap().parse::<f64>().unwrap() >= 0.0, "{junit}");
    }
}

#[test]
fn of_two_runs_on_one_name_one_is_refused_and_the_record_is_the_other_ones() {
    let sandbox = Sandbox::new();
    let race = |line: &str| {
        let start =
            |seed| sandbox.command(&format!("{line} --seed {seed}")).stderr(Stdio::null()).spawn().unwrap();
        [start(1), start(2)].map(|mut child| child.wait().unwrap().success())
    };
    for round in 0..8 {
        let won = race(&format!("print -o a{round}.pdf"));
        assert_ne!(won[0], won[1]);
        assert!(sandbox.text(&format!("a{round}.job.toml")).contains(if won[0] {
            "seed = 1"
        } else {
            "seed = 2"
        }));
        assert_eq!(race(&format!("print -o b{round}.pdf --force")), [true; 2]);
        for name in [format!("a{round}"), format!("b{round}")] {
            sandbox.ok(&format!("print {name}.job.toml -o again.pdf --force"));
            assert!(sandbox.read("again.pdf") == sandbox.read(&format!("{name}.pdf")), "{name}");
        }
        let won = race(&format!("deck new d{round}.deck"));
        assert_ne!(won[0], won[1]);
    }
}

#[test]
fn no_output_replaces_an_input() {
    let sandbox = Sandbox::new();
    sandbox.write_logo("l.png");
    sandbox.write("words.csv", words());
    sandbox.write("calls.png", "7");
    sandbox.write("own.pdf", "X...X\n.....\n.....\n.....\nX...X\n");
    sandbox.write("hall.toml", "cards = 2");
    sandbox.write("font.pdf", include_bytes!("../fonts/hebrew.ttf"));
    sandbox.write("faces.csv", sandbox.ok("faces --cards 2").stdout);
    for index in 1..=8 {
        sandbox.ok(&format!("preview --face {index} --dpi 18 -o sheet-000{index}.png"));
        sandbox
            .write(&format!("pictures/sheet-000{index}.png"), sandbox.read(&format!("sheet-000{index}.png")));
    }
    let before = (state(&sandbox), sandbox.read("pictures/sheet-0001.png"));
    let lines = [
        "preview --logo l.png -o l.png",
        "preview --logo l.png --face 1 -o pictures/../l.png",
        "preview --images pictures --grid 3x3 -o pictures/sheet-0001.png",
        "preview --images pictures --grid 3x3 --sheets all -o pictures",
        "print --words words.csv --manifest words.csv",
        "print hall.toml --manifest hall.toml --force",
        "print --cards 1 --font font.pdf -o font.pdf",
        "verify --seed 1 --face 1 --called-file calls.png -o calls.png",
        "verify --seed 1 --face 1 --called 7 --logo l.png -o l.png",
        "patterns --pattern-file own.pdf -o own.pdf",
        "patterns --pattern own.pdf -o own.pdf",
        "ransom --file calls.png -o calls.png",
        "ransom hello --font font.pdf -o font.pdf",
        "deck import faces.csv -o faces.csv --force",
    ];
    for line in lines {
        sandbox.refused(line, "is the input");
    }
    assert!((state(&sandbox), sandbox.read("pictures/sheet-0001.png")) == before);
}

#[test]
fn no_output_replaces_a_record_a_card_file_or_a_log() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --cards 1 -o a.pdf");
    sandbox.ok("print --cards 1 -o b-1.pdf");
    sandbox.ok("deck new hall.deck --cards 5");
    sandbox.write("renamed.png", sandbox.read("a.job.toml"));
    sandbox.write("calls", include_str!("../fixtures/calls-1.jsonl"));
    sandbox.ok("preview --dpi 18");
    let before = state(&sandbox);
    let cases = [
        ("print --cards 1 --force --manifest a.job.toml", "is a job record"),
        ("print --cards 1 --force -o a.pdf --manifest a.job.toml", "its record"),
        ("print --cards 1 -o c.pdf --manifest c.job.toml", "its record"),
        ("print --cards 1 -o hall.deck", "is a card file"),
        ("print --cards 1 --manifest calls", "is a game log"),
        ("print --cards 8 -o b.pdf --split 1", "the PDF of another job"),
        ("preview -o renamed.png", "is a job record"),
        ("deck new a.job.toml --force", "is a job record"),
        ("diff preview.png preview.png --junit a.job.toml", "is a job record"),
    ];
    for (line, cause) in cases {
        sandbox.refused(line, cause);
    }
    assert!(state(&sandbox) == before);
}

#[test]
fn the_parts_of_an_earlier_run_are_named() {
    let sandbox = Sandbox::new();
    let print = "print --cards 16 --seed 1 -o a.pdf";
    sandbox.ok("print --cards 1 -o a-2027.pdf");
    sandbox.silent(&format!("{print} --split 1"));
    sandbox.silent(&format!("{print} --split 1"));
    sandbox
        .warned(&format!("{print} --split 2"), "2 files that this one did not replace: a-3.pdf, a-4.pdf\n");
    sandbox.warned(print, ": a-1.pdf, a-2.pdf, a-3.pdf, a-4.pdf\n");
    sandbox.warned(&format!("{print} --split 1"), ": a.pdf\n");

    let preview = "preview --seed 1 --dpi 18 -o out";
    sandbox.silent(&format!("{preview} --cards 16 --sheets all"));
    sandbox.silent(&format!("{preview} --cards 16 --sheets 2-3"));
    sandbox.warned(&format!("{preview} --cards 12 --sheets all"), "sheet-0004.png\n");

    sandbox.ok("sprite pack out -o atlas.png");
    sandbox.silent("sprite slice atlas.png -o cut");
    sandbox.write("cut/joker.png", "");
    sandbox.warned("sprite slice atlas.png -o cut", "joker.png\n");

    sandbox.silent(&format!("ransom '{}' --paper a5 --dpi 18 -o note.png", "pay up ".repeat(150)));
    sandbox.warned("ransom hello -o note.png", "note-1.png, note-2.png");
}

#[test]
fn an_option_that_is_given_twice_says_which_value_counts() {
    let sandbox = Sandbox::new();
    sandbox.write("a.txt", words());
    sandbox.write("b.txt", words());
    sandbox.write_logo("l.png");
    sandbox.warned(
        "plan --words a.txt --words=b.txt",
        "--words is given more than once: \"b.txt\" is used, not \"a.txt\"",
    );
    sandbox.warned("plan --logo absent.png --logo l.png", "\"absent.png\"");
    sandbox.warned("preview --dpi 18 -o a.png --output b.png", "\"a.png\"");
    sandbox.warned("deck new a.deck --cards 5 --cards 6", "\"6\" is used");
    sandbox.silent("plan --words a.txt --words a.txt --colors red --colors blue --stars --stars");
}

#[test]
fn a_panic_in_a_progress_callback_reaches_the_caller_and_leaves_no_file() {
    let sandbox = Sandbox::new();
    let job = dauber::Job::new(dauber::JobOptions::new(1).players(300)).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(4).build().unwrap();
    let progress = |sheets| assert_eq!(sheets, 0, "the callback gives up");
    let save =
        || pool.install(|| job.sheets(..).unwrap().on_progress(&progress).save_pdf(sandbox.path("a.pdf")));
    assert!(std::panic::catch_unwind(std::panic::AssertUnwindSafe(save)).is_err());
    assert!(sandbox.list(".").is_empty());
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Command;

    use super::*;

    #[test]
    fn standard_output_gets_the_same_bytes_as_a_file_whatever_it_leads_to() {
        let sandbox = Sandbox::new();
        sandbox.ok("preview --seed 1 --dpi 18 -o one.png");
        sandbox.ok("preview --seed 2 --dpi 18 -o two.png");
        sandbox.ok("preview --seed 1 --sheets 1-4 --dpi 18 -o cards");
        let lines = [
            ("print --cards 2 --seed 1 --series 1 --json -o", "a.pdf"),
            ("preview --seed 1 --series 1 --dpi 18 -o", "a.png"),
            ("preview --seed 1 --series 1 --dpi 18 --face 2 -o", "a.png"),
            ("verify --seed 1 --series 1 --face 2 --called 7 -o", "a.png"),
            ("patterns --dpi 18 -o", "a.png"),
            ("ransom hello --seed 1 -o", "a.png"),
            ("sprite print cards -o", "a.pdf"),
            ("sprite pack cards -o", "a.png"),
            ("sprite check a.png --overlay", "b.png"),
            ("diff one.png two.png -o", "a.png"),
            ("diff one.png two.png --report", "a.html"),
            ("deck new --cards 5 --seed 1", "a.deck"),
        ];
        for (line, file) in lines {
            sandbox.run(&format!("{line} {file}"));
            let expected = [&b"earlier\n"[..], &sandbox.read(file)].concat();
            for ending in ["-", "/dev/stdout", "/dev/fd/1 | cat"] {
                let ran = sandbox.shell(&format!("{{ echo earlier; dauber {line} {ending}; }} > out"));
                assert!(sandbox.read("out") == expected, "{line} {ending}: {}", ran.stderr);
            }
        }
        let records = sandbox.list(".").into_iter().filter(|name| name.ends_with(".toml") || name == "-");
        assert_eq!(records.collect::<Vec<_>>(), ["a.job.toml"]);
        sandbox.refused("print --split 5 -o -", "cannot go to standard output");
        sandbox.refused("preview --sheets 1-2 -o -", "give -o a folder");
        sandbox.refused("print -o - --manifest /dev/stdout --cards 1", "already another file");
    }

    #[test]
    fn a_descriptor_is_appended_to() {
        let sandbox = Sandbox::new();
        sandbox.ok("preview --dpi 18");
        for ending in ["/dev/fd/1 >> log", "/dev/stderr 2>> log", "/dev/fd/5 5>> log"] {
            sandbox.write("log", "earlier\n");
            sandbox.shell(&format!("cp preview.png b.png; dauber diff preview.png b.png --junit {ending}"));
            assert!(sandbox.text("log").starts_with("earlier\n<?xml"), "{ending}");
        }
    }

    #[test]
    fn a_caller_that_was_started_with_nohup_survives_a_hang_up() {
        let sandbox = Sandbox::new();
        let mut command = Command::new("nohup");
        command.args([env!("CARGO_BIN_EXE_dauber"), "call", "--seed", "1", "--terminal", "--quiet"]);
        let mut child = command
            .current_dir(sandbox.path("."))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        lines.next().unwrap().unwrap();
        assert_eq!(sandbox.shell(&format!("kill -HUP {}; sleep 0.2", child.id())).status, 0);
        child.stdin.as_ref().unwrap().write_all(b"B7\n").unwrap();
        assert!(lines.next().unwrap().unwrap().starts_with("Call 1: B7"));
        // It still stops cleanly when it is told to.
        let _input = child.stdin.take();
        sandbox.shell(&format!("kill -TERM {}", child.id()));
        assert_eq!(child.wait().unwrap().code(), Some(0));
    }
}
