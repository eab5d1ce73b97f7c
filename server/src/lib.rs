//! Keeps text diagrams straight. The product is the `boxmend` binary; this library is its body.
//!
//! A module imports only those declared above it.

// Dead code is reported by the default build, which has every caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod config;

mod source;

mod grid;

mod model;

mod recognize;

mod layout;

mod rules;

mod edit;

mod engine;

#[cfg(feature = "mermaid")]
mod mermaid;

mod ide;

#[cfg(feature = "cli")]
mod workspace;

#[cfg(feature = "cli")]
mod lsp;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(test, feature = "fuzzing"))]
pub mod invariants;

#[cfg(feature = "cli")]
pub use cli::run;
