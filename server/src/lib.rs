//! Keeps text diagrams straight. The product is the `boxmend` binary; this library is its body.
//!
//! A module imports only those declared above it.

mod config;

mod source;

mod grid;

mod recognize;

mod layout;

mod rules;

mod engine;

mod workspace;

mod lsp;

mod cli;

#[cfg(any(test, fuzzing))]
pub mod invariants;

pub use cli::run;
