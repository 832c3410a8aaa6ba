//! Calling a game from lines typed in a terminal.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use serde_json::json;

use crate::base::error::{Error, Result};
use crate::base::message::printable;
use crate::base::wording::{counted, grouped};
use crate::bingo::play::{Action, CallSet, Caller, Rule};
use crate::cli::console::{self, Console};
use crate::cli::verify::{call_json, describe};
use crate::files::encoding::decode_text;

const MAX_LINE_BYTES: u64 = 8_192;
const HELP: &str = "\
Enter         call
B7            record a call from a real call_set (`enter WORD` if it is also a command)
undo          take back the last call
check NUMBER  check a claim
pattern NAME  play on for another pattern
board         show what has been called
next          start the next game
quit          stop; the same command goes on from here";

/// Reads commands until `quit` or the end of the input.
pub(super) fn run(mut caller: Caller, console: Console) -> Result<()> {
    // The calls are the result, so --quiet keeps them; with --json they move out of its way.
    let show = |text: String| {
        let text = printable(&text, ' ');
        if console.json {
            console.say(text);
            return Ok(());
        }
        console.stream(|out| writeln!(out, "{}", text.trim_end()))
    };
    if io::stdin().is_terminal() {
        console.say(HELP);
    }
    show(board(&caller))?;
    while let Some(line) = next_line()? {
        if matches!(line.trim().to_lowercase().as_str(), "q" | "quit" | "exit") {
            break;
        }
        match obey(&mut caller, line.trim()) {
            Ok(text) => show(text)?,
            Err(error) => console::report(&error),
        }
    }
    if !console.json {
        return Ok(());
    }
    let standing = caller.standing();
    let (hall, round) = (&caller.hall, caller.round());
    let state = json!({
        "game": round.game + 1,
        "title": hall.game_title(caller.game()),
        "pattern": round.pattern.name,
        "calls": round.calls.iter().map(|&call| call_json(&hall.call_set, call)).collect::<Vec<_>>(),
        "standing": standing,
    });
    console.answer("", &state)
}

fn next_line() -> Result<Option<String>> {
    let mut line = Vec::new();
    let read = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut line);
    match read.map_err(|cause| Error::reading(Path::new("standard input"), cause))? as u64 {
        0 => Ok(None),
        MAX_LINE_BYTES => Err(Error::new("a line of input is over the limit of 8 kB")
            .with_hint("type one call or command on each line")),
        _ => Ok(Some(decode_text(&line))),
    }
}

/// Does what a line says, and gives the text to show.
fn obey(caller: &mut Caller, line: &str) -> Result<String> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_entry = caller.hall.call_set.parse(line).is_ok_and(|calls| calls.len() == 1);
    let action = match (word.to_lowercase().as_str(), rest.trim()) {
        ("", _) => Action::Draw,
        ("undo" | "u", "") => Action::Undo,
        ("next" | "n", "") => Action::Next,
        ("board", "") => return Ok(board(caller)),
        ("help" | "h" | "?", "") => return Ok(HELP.into()),
        _ if is_entry => Action::Enter { text: line.into() },
        ("check" | "c" | "claim", face) => {
            let report = caller.claim(face)?;
            let flags = report.flags.iter().map(|flag| format!("Take care: {}.\n", flag.message()));
            return Ok(describe(&report, &caller.hall.call_set) + &flags.collect::<String>());
        }
        ("pattern" | "p", name) => Action::Pattern { name: name.into() },
        ("enter", text) => Action::Enter { text: text.into() },
        _ => Action::Enter { text: line.into() },
    };
    let last = caller.round().calls.last().copied();
    caller.act(&action)?;
    Ok(match (action, last) {
        (Action::Draw | Action::Enter { .. }, _) => latest(caller),
        (Action::Undo, Some(call)) => format!("Took back {}.", caller.hall.call_set.mention(call)),
        _ => board(caller),
    })
}

fn latest(caller: &mut Caller) -> String {
    let standing = caller.standing();
    let (call_set, round) = (&caller.hall.call_set, caller.round());
    let call = round.calls[round.calls.len() - 1];
    let clues: Vec<&str> = call_set.entry(call).into_iter().flat_map(|entry| entry.clues()).collect();
    // The caller's screen picks the same one.
    let clue = clues.get(round.calls.len() % clues.len().max(1));
    let said = clue
        .map_or_else(|| call_set.label(call), |clue| format!("{clue}  [answer: {}]", call_set.label(call)));
    let mut text = format!("Call {}: {said}", round.calls.len());
    if let Some(standing) = standing {
        let hands =
            counted(standing.hands as u64, if round.pattern.rule == Rule::Stars { "player" } else { "card" });
        text += &format!("    ({} of {hands} one away", grouped(standing.one_away as u64));
        text += &if standing.won > 0 {
            format!(", {} complete)", grouped(standing.won as u64))
        } else {
            ")".into()
        };
    }
    text
}

/// The game, the pattern, the flashboard of a number game, and the calls in order.
fn board(caller: &Caller) -> String {
    let (call_set, round) = (&caller.hall.call_set, caller.round());
    let mut text =
        format!("{}. Pattern: {}.\n", caller.hall.game_title(caller.game()), round.pattern.title());
    if round.calls.is_empty() {
        return text;
    }
    if let CallSet::Balls { game, letters } = call_set {
        for column in 0..game.columns() {
            text += letters.get(column).map_or(" ", String::as_str);
            for call in game.column_range(column) {
                text += &if round.calls.contains(&call) { format!("{call:3}") } else { "  .".into() };
            }
            text.push('\n');
        }
    }
    let calls: Vec<String> = round.calls.iter().map(|&call| call_set.mention(call)).collect();
    text + "Called: " + &calls.join(", ")
}
