//! `dauber completions` and `dauber man`: the command line described for shells and for `man`.

use std::io::{self, Write};

use clap_mangen::Man;

use super::console::Console;
use super::outcome::Outcome;
use crate::base::error::Result;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber completions bash > ~/.local/share/bash-completion/completions/dauber
  dauber completions fish > ~/.config/fish/completions/dauber.fish")]
pub(super) struct CompletionsArgs {
    /// The shell to write them for
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub(super) fn completions(
    args: &CompletionsArgs,
    mut command: clap::Command,
    console: Console,
) -> Result<Outcome> {
    // The generator panics if a write fails, so it never sees the pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "dauber", &mut script);
    emit(&script, console)
}

pub(super) fn man_page(command: clap::Command, console: Console) -> Result<Outcome> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let man = Man::new(command.clone());
    let mut page = Vec::new();
    let mut render = || -> io::Result<()> {
        man.render_title(&mut page)?;
        man.render_name_section(&mut page)?;
        man.render_synopsis_section(&mut page)?;
        write_examples(&command, &mut page)?;
        man.render_options_section(&mut page)?;
        write_commands(&command, &mut page)?;
        writeln!(
            page,
            ".SH \"EXIT STATUS\"\n0 done; 1 the check said no; 2 bad usage, bad input or a failed read or write; 130 interrupted."
        )?;
        writeln!(
            page,
            ".SH ENVIRONMENT\n.TP\nDAUBER_SIMD\nscalar, sse or avx2: caps the instruction set.\n.TP\nNO_COLOR\nTurns colour off."
        )
    };
    render().expect("writing to memory cannot fail");
    emit(&page, console)
}

/// One section for each command, with its options as subsections.
fn write_commands(parent: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    for command in parent.get_subcommands() {
        let name = command.get_bin_name().unwrap_or_default().to_uppercase();
        writeln!(page, ".SH \"{name}\"\n{}", command.get_about().unwrap_or_default())?;
        write_examples(command, page)?;
        let own = command.clone().mut_args(|arg| {
            let hidden = arg.is_hide_set() || arg.is_global_set() || arg.get_id() == "help";
            arg.hide(hidden)
        });
        let mut options = Vec::new();
        Man::new(own).render_options_section(&mut options)?;
        page.extend(String::from_utf8_lossy(&options).replace("\n.SH ", "\n.SS ").bytes());
        write_commands(command, page)?;
    }
    Ok(())
}

fn write_examples(command: &clap::Command, page: &mut Vec<u8>) -> io::Result<()> {
    let examples = command.get_before_help().map(ToString::to_string).unwrap_or_default();
    writeln!(page, ".PP\n.nf\n{}\n.fi", examples.replace('\\', "\\e").replace('-', "\\-"))
}

fn emit(text: &[u8], console: Console) -> Result<Outcome> {
    match console.json {
        true => console.answer("", &String::from_utf8_lossy(text).into())?,
        false => console.stream(|out| out.write_all(text))?,
    }
    Ok(Outcome::Done)
}
