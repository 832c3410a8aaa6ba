//! Times the classic run as whole processes, in turn: dauber, the same sheets drawn with krilla,
//! and a floor that only starts and writes as many bytes.
//!
//! Usage: `dauber-baseline PATH/TO/dauber [FOLDER]`. Give a folder in memory, such as /dev/shm.

mod sheets;

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 21;
const JOB: [&str; 6] = ["--seed", "1", "--stars", "--quiet", "--threads", "2"];

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["--krilla", path] => Ok(fs::write(path, sheets::classic_run()?)?),
        ["--floor", files, bytes, folder] => {
            let block = vec![1; bytes.parse::<usize>()? / files.parse::<usize>()?];
            Ok((0..files.parse()?)
                .try_for_each(|file: usize| fs::write(format!("{folder}/{file}"), &block))?)
        }
        [dauber] => compare(dauber, &std::env::temp_dir()),
        [dauber, folder] => compare(dauber, Path::new(folder)),
        _ => Err("usage: dauber-baseline PATH/TO/dauber [FOLDER]".into()),
    }
}

fn compare(dauber: &str, folder: &Path) -> Result<()> {
    let out = folder.join(format!("dauber-baseline-{}", std::process::id()));
    let command = |program: PathBuf, arguments: &[&str], target: PathBuf| {
        let mut command = Command::new(program);
        command.args(arguments).arg(target).env("RAYON_NUM_THREADS", "2");
        command
    };
    let ours = |verb: &[&str], target| command(dauber.into(), &[verb, &JOB, &["-o"]].concat(), target);
    let (mut pdf, mut png) =
        (ours(&["print"], out.join("a.pdf")), ours(&["preview", "--sheets", "all"], out.clone()));
    let own = std::env::current_exe()?;
    let floor =
        |files, bytes: u64| command(own.clone(), &["--floor", files, &bytes.to_string()], out.clone());
    let (pdf_floor, png_floor) = (floor("1", run(&mut pdf, &out)?.1), floor("630", run(&mut png, &out)?.1));
    let mut entries = [
        ("PDF, krilla", command(own.clone(), &["--krilla"], out.join("a.pdf"))),
        ("PDF, dauber", pdf),
        ("PDF, floor", pdf_floor),
        ("PNG, dauber", png),
        ("PNG, floor", png_floor),
    ];
    let mut results = vec![Vec::new(); entries.len()];
    for _ in 0..ROUNDS {
        for ((_, command), results) in entries.iter_mut().zip(&mut results) {
            results.push(run(command, &out)?);
        }
    }
    for ((name, _), results) in entries.iter().zip(&mut results) {
        results.sort_by(|a, b| a.0.total_cmp(&b.0));
        println!("{name:<12} {:>8.1} ms {:>11} bytes", results[ROUNDS / 2].0, results[ROUNDS / 2].1);
    }
    println!(
        "dauber's PDF is {:.1} times as fast as krilla's",
        results[0][ROUNDS / 2].0 / results[1][ROUNDS / 2].0
    );
    Ok(())
}

/// The milliseconds that a command takes, and the bytes that it leaves in `out`.
fn run(command: &mut Command, out: &Path) -> Result<(f64, u64)> {
    fs::create_dir(out)?;
    let started = Instant::now();
    let status = command.status();
    let elapsed = started.elapsed().as_secs_f64() * 1e3;
    let bytes = fs::read_dir(out)?.map(|entry| Ok(entry?.metadata()?.len())).sum::<Result<u64>>()?;
    fs::remove_dir_all(out)?;
    if status?.success() { Ok((elapsed, bytes)) } else { Err(format!("{command:?} failed").into()) }
}
