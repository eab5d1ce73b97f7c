//! The language server: the only place that knows the protocol.
//!
//! `transport` frames messages and `connection` feeds them to tower-lsp, which routes them to
//! `backend`. That queues each for its document's `worker`, which owns one `session`. The answers
//! come from `ide`, and are only converted here.

mod backend;
mod code_actions;
mod completion;
mod connection;
mod mirror;
mod options;
mod origin;
mod position;
mod rename;
mod session;
mod spellings;
mod symbols;
mod transport;
mod typing;
mod watcher;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use connection::serve;

/// A panic costs one request or one document, never the server, so poisoning is ignored.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
