//! The manual as tests: its commands run, its pictures are what they make, and its links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use crate::sandbox::Sandbox;

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir("docs").unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
        .chain(["README.md".into()])
        .collect()
}

/// Where the links and pictures of a page point within the project.
fn links(text: &str) -> impl Iterator<Item = &str> {
    let prose = text.split('`').step_by(2);
    let targets =
        prose.flat_map(|part| part.split("](").skip(1)).filter_map(|rest| rest.split([')', '#']).next());
    targets.filter(|target| !target.is_empty() && !target.contains("://"))
}

#[test]
fn every_link_leads_to_a_file_and_the_readme_lists_every_page() {
    let readme = fs::read_to_string("README.md").unwrap();
    for page in pages() {
        for target in links(&fs::read_to_string(&page).unwrap()) {
            assert!(page.with_file_name(target).exists(), "{} links to {target}", page.display());
        }
        assert!(
            page.ends_with("README.md") || links(&readme).any(|target| Path::new(target) == page),
            "{}",
            page.display()
        );
    }
}

#[test]
fn help_starts_from_examples_and_a_mistyped_flag_gets_a_suggestion() {
    let sandbox = Sandbox::new();
    for command in [
        "", "print", "preview", "plan", "faces", "deck", "ransom", "sprite", "diff", "patterns", "verify",
        "call", "odds", "merge", "new", "themes", "share", "studio",
    ] {
        assert!(sandbox.ok(&format!("{command} --help")).stdout.starts_with("Examples:"), "{command}");
    }
    sandbox.refused("print --playrs 3", "--players");
    assert!(sandbox.ok("completions zsh").stdout.contains("--per-sheet"));
    assert!(sandbox.ok("man").stdout.contains(".SH \"DAUBER SPRITE CHECK\""));
}

/// The commands are written for a POSIX shell.
#[cfg(unix)]
#[test]
fn every_console_command_runs_and_makes_the_pictures_shown() {
    use rayon::prelude::*;

    let golden = dauber::golden::Golden::new("docs/images");
    let run_page = |page: &PathBuf| {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(page).unwrap());
        let examples = std::path::absolute("docs/examples").unwrap();
        assert_eq!(sandbox.shell(&format!("cp -R '{}/.' .", examples.display())).status, 0);
        sandbox.write("press.icc", include_bytes!("../fixtures/press.icc"));
        let blocks = text.split("```console\n").skip(1).filter_map(|rest| rest.split("```").next());
        for block in blocks.map(|block| block.replace("\\\n", "")) {
            for line in block.lines().filter_map(|line| line.strip_prefix("$ ")) {
                let ran = sandbox.shell(line);
                assert_eq!(
                    ran.status,
                    i32::from(line.ends_with("# status 1")),
                    "{}: {line}\n{}",
                    page.display(),
                    ran.stderr
                );
            }
        }
        let pictures = links(&text).filter_map(|target| Some(target.split_once("images/")?.1.to_owned()));
        pictures.inspect(|name| golden.assert(name, &sandbox.read(name))).collect::<Vec<_>>()
    };
    let shown: Vec<String> = pages().par_iter().flat_map(run_page).collect();
    golden.check_no_orphans(shown).unwrap();
}
