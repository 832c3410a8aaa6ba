//! The terminal: messages and progress on standard error, results on standard output.

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use clap::builder::styling::AnsiColor;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::flags::with_flags;
use crate::base::error::{Error, Result};
use crate::base::message::printable;
use crate::files::output::took_standard_output;

/// Where a command's words go, given `--quiet` and `--json`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Console {
    pub(crate) quiet: bool,
    pub(crate) json: bool,
}

impl Console {
    /// A summary or remark, which `--quiet` hides.
    pub(crate) fn say(self, text: impl AsRef<str>) {
        if !self.quiet {
            to_stderr(None, text.as_ref());
        }
    }

    /// Something that could waste paper. It shows even with `--quiet`.
    pub(crate) fn warn(self, warning: &Error) {
        labelled(("warning", AnsiColor::Yellow), warning);
    }

    /// A command's answer: `json` with `--json`, and otherwise `text` unless `--quiet`.
    pub(crate) fn answer(self, text: impl AsRef<str>, json: &serde_json::Value) -> Result<()> {
        if self.json {
            self.stream(|out| writeln!(out, "{json:#}"))
        } else if self.quiet {
            Ok(())
        } else {
            self.stream(|out| writeln!(out, "{}", text.as_ref().trim_end()))
        }
    }

    /// The end of a command that wrote files: `text` as a summary, and `json` with `--json`.
    pub(crate) fn summary(self, text: impl AsRef<str>, json: &serde_json::Value) -> Result<()> {
        self.say(text.as_ref().trim_end());
        if self.json { self.answer("", json) } else { Ok(()) }
    }

    /// Writes to standard output, or to standard error if a file has gone there. A reader that stops
    /// early is no failure.
    pub(crate) fn stream(self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let out: Box<dyn Write> =
            if took_standard_output() { Box::new(io::stderr()) } else { Box::new(io::stdout().lock()) };
        let mut out = BufWriter::with_capacity(1 << 16, out);
        let written = write(&mut out).and_then(|()| out.flush());
        match written.map_err(|cause| Error::writing(Path::new("standard output"), cause)) {
            Err(error) if !error.is_closed_pipe() => Err(error),
            _ => Ok(()),
        }
    }

    /// A bar that counts `total` of `things`, shown only on a terminal and cleared when dropped.
    pub(crate) fn progress(self, total: u64, things: &str) -> Bar {
        // Even a hidden bar takes a hundredth of the classic run to make.
        if self.quiet || !io::stderr().is_terminal() {
            return Bar(None);
        }
        let template =
            format!("{{wide_bar}} {{human_pos}}/{{human_len}} {things}  {{per_sec:0}}  {{eta}} left");
        let style = ProgressStyle::with_template(&template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Bar(Some(ProgressBar::new(total).with_style(style).with_finish(ProgressFinish::AndClear)))
    }
}

pub(crate) struct Bar(Option<ProgressBar>);

impl Bar {
    pub(crate) fn advance(&self, done: u64) {
        if let Some(bar) = &self.0 {
            bar.inc(done);
        }
    }
}

pub(crate) fn report(error: &Error) {
    labelled(("error", AnsiColor::Red), error);
}

fn labelled(label: (&str, AnsiColor), error: &Error) {
    to_stderr(Some(label), &with_flags(error.statement()));
    if let Some(hint) = error.advice() {
        to_stderr(Some(("hint", AnsiColor::Cyan)), &with_flags(hint));
    }
}

/// Writes a line, after a label in the given colour.
fn to_stderr(label: Option<(&str, AnsiColor)>, text: &str) {
    let label = label.map_or_else(String::new, |(name, color)| {
        let style = color.on_default().bold();
        format!("{style}{name}:{style:#} ")
    });
    let text = printable(text, char::REPLACEMENT_CHARACTER);
    // With standard error closed there is nobody left to tell.
    let _ = anstream::stderr().write_all(format!("{label}{text}\n").as_bytes());
}
