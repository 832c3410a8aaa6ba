//! Bad input and bad luck: a clear message, no partial file, and the earlier output spared.

use crate::sandbox::Sandbox;

/// A folder with the output of an earlier run, and a check that nothing in it has changed.
fn with_earlier_output() -> (Sandbox, impl Fn(&Sandbox)) {
    let sandbox = Sandbox::new();
    sandbox.ok("print --cards 2 --seed 1");
    sandbox.ok("preview --cards 2 --seed 1 --dpi 18 -o sheets");
    sandbox.ok("deck new hall.deck --cards 5");
    sandbox.write("typo.toml", "players = 3\nsesions = 2\n");
    let state = |sandbox: &Sandbox| {
        let files = ["bingo.pdf", "bingo.job.toml", "sheets/sheet-0001.png", "hall.deck"]
            .map(|name| sandbox.read(name));
        let shown = |folder| {
            sandbox.list(folder).into_iter().filter(|name| !name.ends_with(".part")).collect::<Vec<_>>()
        };
        (shown("."), shown("sheets"), files)
    };
    let before = state(&sandbox);
    (sandbox, move |sandbox: &Sandbox| assert!(state(sandbox) == before, "{:?}", sandbox.list(".")))
}

fn staged_files(sandbox: &Sandbox) -> usize {
    [".", "sheets"]
        .iter()
        .flat_map(|folder| sandbox.list(folder))
        .filter(|name| name.ends_with(".part"))
        .count()
}

#[test]
fn bad_options_are_refused_with_their_cause_and_a_way_out() {
    let (sandbox, assert_unchanged) = with_earlier_output();
    let cases = [
        ("--players 0", "players cannot be 0"),
        ("--colors ''", "no colour is given"),
        ("--colors red,bleu", "did you mean \"blue\"?"),
        ("--start 0", "start cannot be 0"),
        ("--players 18446744073709551615", "over the limit of 10,000,000"),
        ("--players 9000000 --sessions 9000", "over the limit of 10,000,000"),
        ("--cards 2 --start 18446744073709551615", "only 111,007,923,832,370,565 different faces exist"),
        ("--cards 2000000 --game 30", "only 1,728,000 different faces exist"),
        ("--cards 5 --players 3", "give either --cards, or --players"),
        ("--cards 5 --blackout", "between sessions"),
        ("--cards 5 --order books", "books are made for players"),
        ("--sheets 630-631", "there is no sheet 631"),
        ("--sheets 5-4", "backwards"),
        ("--sheets 0", "no sheet 0"),
        ("--sheets 1,2", "not a range"),
        ("typo.toml", "typo.toml: line 2: there is no option \"sesions\""),
        ("bingo.pdf", "is a PDF, not a job file"),
        ("absent.toml", "cannot read absent.toml"),
        ("--paper leagl", "did you mean \"legal\"?"),
        ("--paper 8x11furlong", "no unit \"furlong\""),
        ("--margin 5in", "less margin"),
        ("--per-sheet 500", "too small to read"),
        ("--style lowink", "did you mean \"low-ink\"?"),
        ("--heading LOTTERY", "7 parts for 5 columns"),
        ("--logo typo.toml", "is not a PNG"),
        ("--deck typo.toml", "typo.toml"),
        ("-o absent/a.pdf", "cannot write absent/a.pdf"),
        ("-o bingo.pdf/a.pdf", "cannot write bingo.pdf/a.pdf"),
        ("-o sheets", "names no file"),
        ("--manifest bingo.pdf", "already another file"),
        ("--manifest absent/m.csv", "cannot write absent/m.csv"),
        ("--deck hall.deck --cards 1 -o hall.deck", "is the input"),
    ];
    for (flags, words) in cases {
        let ran = sandbox.refused(&format!("print --force {flags}"), words);
        assert!(ran.stderr.starts_with("error: ") && ran.stderr.contains("\nhint: "), "{}", ran.stderr);
    }
    sandbox.refused(&format!("print --force --title '{}'", "long ".repeat(60)), "too long to be read");
    sandbox.refused("preview --dpi 17", "18 to 1200");
    sandbox.refused("preview --dpi 1201", "18 to 1200");
    sandbox.refused("preview --sheets all -o a.png", "give -o a folder");
    sandbox.refused("preview --face 3781", "not in this run");
    sandbox.refused("preview --paper 100x100in --dpi 1200", "--dpi 320 or less");
    assert_unchanged(&sandbox);
    assert_eq!(staged_files(&sandbox), 0);
}

#[cfg(unix)]
mod unix {
    use std::process::{Child, Command, Stdio};
    use std::time::Duration;

    use super::*;
    use crate::sandbox::Ran;

    const LONG_RUNS: [&str; 3] = [
        "print --cards 8000000 --force",
        "preview --cards 400000 --sheets all --dpi 18 -o sheets",
        "deck new hall.deck --cards 9000000 --force",
    ];

    /// Starts a command, and returns once it has begun to write.
    fn started(sandbox: &Sandbox, line: &str) -> Child {
        let before = staged_files(sandbox);
        let mut child = sandbox.command(line).stderr(Stdio::piped()).spawn().unwrap();
        while staged_files(sandbox) == before {
            assert!(child.try_wait().unwrap().is_none(), "dauber {line} ended before it could be stopped");
            std::thread::sleep(Duration::from_millis(1));
        }
        child
    }

    #[test]
    fn ctrl_c_removes_what_was_unfinished() {
        let (sandbox, assert_unchanged) = with_earlier_output();
        for line in LONG_RUNS {
            let child = started(&sandbox, line);
            assert!(
                Command::new("sh")
                    .args(["-c", &format!("kill -INT {}", child.id())])
                    .status()
                    .unwrap()
                    .success()
            );
            let output = child.wait_with_output().unwrap();
            let message = String::from_utf8(output.stderr).unwrap();
            assert!(
                output.status.code() == Some(130) && message.starts_with("error: interrupted"),
                "{message}"
            );
            assert_unchanged(&sandbox);
            assert_eq!(staged_files(&sandbox), 0);
        }
    }

    #[test]
    fn a_kill_at_any_moment_leaves_nothing_partial_under_a_final_name() {
        let (sandbox, assert_unchanged) = with_earlier_output();
        for (line, pause) in LONG_RUNS.into_iter().cycle().zip([0, 0, 0, 3, 7, 11, 19, 31, 43]) {
            let mut child = started(&sandbox, line);
            std::thread::sleep(Duration::from_millis(pause));
            child.kill().unwrap();
            child.wait().unwrap();
            assert_unchanged(&sandbox);
        }
    }

    #[test]
    fn a_write_that_fails_halfway_spares_the_earlier_output() {
        let (sandbox, assert_unchanged) = with_earlier_output();
        for line in
            ["print --force", "preview --sheets 1-9 -o sheets", "deck new hall.deck --cards 9000 --force"]
        {
            // A limit on file size fails a write as a full disk does, and needs no privileges.
            let script = format!("trap '' XFSZ; ulimit -f 20; exec \"$0\" {line}");
            let mut command = Command::new("sh");
            let ran = Ran::from(
                command.args(["-c", &script, env!("CARGO_BIN_EXE_dauber")]).current_dir(sandbox.path(".")),
            );
            assert!(ran.status == 2 && ran.stderr.contains("hint: free some space"), "{line}: {ran:?}");
            assert_unchanged(&sandbox);
            assert_eq!(staged_files(&sandbox), 0);
        }
    }

    #[test]
    fn a_closed_pipe_is_no_failure() {
        let sandbox = Sandbox::new();
        let mut child =
            sandbox.command("faces --seed 1").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }

    #[test]
    fn outputs_have_ordinary_permissions() {
        let sandbox = Sandbox::new();
        sandbox.write("plain", "");
        sandbox.ok("print --cards 1");
        let mode = |name| std::fs::metadata(sandbox.path(name)).unwrap().permissions();
        assert_eq!((mode("bingo.pdf"), mode("bingo.job.toml")), (mode("plain"), mode("plain")));
    }
}
