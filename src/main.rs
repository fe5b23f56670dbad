//! The `oneortwo` command.

fn main() -> std::process::ExitCode {
    oneortwo::cli::main()
}
