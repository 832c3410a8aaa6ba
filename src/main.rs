//! The `dauber` command.

fn main() -> std::process::ExitCode {
    dauber::cli::main()
}
