//! The `dauber` command.

/// Setting a card's text makes dozens of small allocations: docs/performance.md has what this saves.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    dauber::cli::main()
}
