//! The command line: the only place that knows terminals.

use std::process::ExitCode;

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    crate::lsp::serve()
}
