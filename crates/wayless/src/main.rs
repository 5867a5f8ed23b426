//! The `wayless` program.

fn main() -> std::process::ExitCode {
    wayless::cli::run(std::env::args_os()).into()
}
