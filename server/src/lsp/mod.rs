//! The language server: the only place that knows the protocol.

use std::process::ExitCode;

/// Serves on standard streams until `exit` or the end of input.
pub(crate) fn serve() -> ExitCode {
    ExitCode::FAILURE
}
