use std::process::ExitCode;

fn main() -> ExitCode {
    boxmend::run()
}
