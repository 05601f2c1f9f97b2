//! The `llna` command.

fn main() -> std::process::ExitCode {
    llna_cli::run(std::env::args_os()).into()
}
