//! Calling a game from lines typed in a terminal.

use std::io::{self, BufRead, IsTerminal, Read};
use std::path::Path;

use serde_json::json;

use crate::base::error::{Error, Result};
use crate::base::message::printable;
use crate::base::wording::{books, counted, grouped};
use crate::bingo::pattern::Rule;
use crate::bingo::play::{Action, CallSet, Caller, Next, results_as_text};
use crate::cli::console::{self, Console};
use crate::cli::verify::{call_json, describe};
use crate::files::encoding::decode_text;

const MAX_LINE_BYTES: u64 = 8_192;
const HELP: &str = "\
Enter         call
B7            record a call from a real cage (`enter WORD` if it is also a command)
undo          take back the last call
check NUMBER  check a claim, and record a win that is on time
award NUMBER  record a late win all the same, or take a win back
sold BOOKS    say which books are in play, such as 1-120,125
pattern NAME  play on for another pattern
board         show what has been called
next          go on to the next stage or game
results       list the winners so far
quit          stop; the same command goes on from here";

/// Reads commands until `quit` or the end of the input.
pub(super) fn run(mut caller: Caller, has_nicknames: bool, console: Console) -> Result<()> {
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
        match caller.take_arrivals() {
            Ok(None) => {}
            Ok(Some((first, last))) => show(format!("Late arrivals: {} now in play.", books(first, last)))?,
            Err(error) => console.warn(&error),
        }
        match obey(&mut caller, line.trim(), has_nicknames) {
            Ok(text) => show(text)?,
            Err(error) => console::report(&error),
        }
    }
    if !console.json {
        return Ok(());
    }
    let standing = caller.standing();
    let hall = &caller.hall;
    let round = caller.round();
    let state = json!({
        "game": round.game + 1,
        "title": hall.game_title(caller.game()),
        "pattern": round.pattern.name,
        "calls": round.calls.iter().map(|&call| call_json(caller.call_set(), call)).collect::<Vec<_>>(),
        "standing": standing,
        "over": round.is_over(),
        "results": caller.results(),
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
fn obey(caller: &mut Caller, line: &str, has_nicknames: bool) -> Result<String> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let is_entry = caller.call_set().parse(line).is_ok_and(|calls| calls.len() == 1);
    let action = match (word.to_lowercase().as_str(), rest.trim()) {
        ("", _) => Action::Draw,
        ("undo" | "u", "") => Action::Undo,
        ("next" | "n", "") => Action::Next,
        ("board", "") => return Ok(board(caller)),
        ("help" | "h" | "?", "") => return Ok(HELP.into()),
        _ if is_entry => Action::Enter { text: line.into() },
        ("results", "") => return Ok(results_as_text(&caller.results())),
        ("check" | "c" | "claim", face) => return check(caller, face),
        ("award", face) => return award(caller, face),
        ("sold", list) => {
            if !list.is_empty() {
                caller.set_sold(list)?;
            }
            return Ok(format!("Books in play: {}.", caller.sold()));
        }
        ("pattern" | "p", name) => Action::Pattern { name: name.into() },
        ("enter", text) => Action::Enter { text: text.into() },
        _ => Action::Enter { text: line.into() },
    };
    let before = caller.round().clone();
    let next = caller.next();
    caller.act(&action)?;
    let round = caller.round();
    Ok(match (action, before.calls.last()) {
        (Action::Draw | Action::Enter { .. }, _) => latest(caller, has_nicknames),
        (Action::Undo, Some(&call)) if round.calls.len() < before.calls.len() => {
            format!("Took back {}.", caller.call_set().mention(call))
        }
        (Action::Next, _) if next == Next::End => {
            format!(
                "That was the last game; next plays the first again.\n{}",
                results_as_text(&caller.results())
            )
        }
        (Action::Next, _) if next == Next::Again => {
            format!("Playing again, with the same cards.\n{}", board(caller))
        }
        _ => board(caller),
    })
}

fn check(caller: &mut Caller, face: &str) -> Result<String> {
    let report = caller.check_card(face)?;
    caller.accept(&report)?;
    let mut text = describe(&report, caller.hall.call_set(report.game));
    text.extend(report.flags.iter().map(|flag| format!("Take care: {}.\n", flag.message())));
    if caller.round().has_won(report.by) {
        text += "The win is recorded.";
    } else if report.is_win() {
        text += &format!("To record it all the same: award {face}");
    }
    Ok(text)
}

fn award(caller: &mut Caller, face: &str) -> Result<String> {
    let report = caller.check_card(face)?;
    let had_won = caller.round().has_won(report.by);
    let holder = caller.holder(report.by).title;
    if !had_won && !report.is_win() {
        return Err(Error::new("that card has not won").with_hint(format!("see why with: check {face}")));
    }
    caller.set_winner(report.by, !had_won)?;
    Ok(format!("{holder}: the win is {}.", if had_won { "taken back" } else { "recorded" }))
}

fn latest(caller: &mut Caller, has_nicknames: bool) -> String {
    let standing = caller.standing();
    let call_set = caller.call_set();
    let round = caller.round();
    let call = round.calls[round.calls.len() - 1];
    let label = call_set.label(call);
    let said = match (caller.clue(), call_set.nickname(call)) {
        (Some(clue), _) => format!("{clue}  [answer: {label}]"),
        (_, Some(nickname)) if has_nicknames => format!("{nickname}, {label}"),
        _ => label,
    };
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
    let call_set = caller.call_set();
    let round = caller.round();
    let (goal, prize) = caller.goal();
    let prize = prize.map(|prize| format!(" Prize: {prize}.")).unwrap_or_default();
    let mut text = format!("{}. Pattern: {goal}.{prize}\n", caller.hall.game_title(caller.game()));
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
