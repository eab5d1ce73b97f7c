//! What an editor does with an open document: diagnostics, actions and typing.
//!
//! Every place is a byte offset in the document. Nothing here knows files, threads or the protocol,
//! so the language server and the web page share all of it.

mod actions;
mod conversion;
mod diagnostics;
mod document;
mod fixes;
#[cfg(feature = "mermaid")]
mod mermaid;
mod refactorings;
mod rename;
mod snippets;
mod spared;
mod symbols;
mod typing;
mod workpiece;

pub(crate) use actions::{Action, Change, Kind, Query};
pub(crate) use conversion::Conversion;
pub(crate) use diagnostics::Diagnostic;
pub(crate) use document::{Document, MAX_FILE_BYTES};
pub(crate) use snippets::Snippet;
pub(crate) use symbols::Symbol;
pub(crate) use typing::Key;
