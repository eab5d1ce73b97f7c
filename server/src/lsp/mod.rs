//! The language server: the only place that knows the protocol.
//!
//! `transport` frames messages and `connection` feeds them to tower-lsp, which routes them to
//! `backend`. That queues each for its document's `worker`, a thread that owns one `Document`.

mod backend;
mod code_actions;
mod connection;
mod diagnostics;
mod document;
mod edits;
mod options;
mod origin;
mod position;
mod transport;
mod typing;
mod worker;

pub(crate) use connection::serve;
#[cfg(any(test, fuzzing))]
pub(crate) use {document::Document, position::Encoding};
