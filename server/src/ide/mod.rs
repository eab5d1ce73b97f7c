//! What an editor does with an open document: diagnostics, actions and typing.
//!
//! Every place is a byte offset in the document. Nothing here knows files, threads or the protocol,
//! so the language server and the web page share all of it.

mod actions;
mod diagnostics;
mod document;
mod fixes;
mod refactorings;
mod typing;

pub(crate) use actions::{Action, Change, Kind, Query};
pub(crate) use diagnostics::Diagnostic;
pub(crate) use document::{Document, MAX_FILE_BYTES};
