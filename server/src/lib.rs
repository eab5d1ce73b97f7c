//! Keeps text diagrams straight: [`check`] and [`fix`] them in a string, or read their [`graph`].
//!
//! The default feature, `cli`, is the `boxmend` command and its language server. Without it, the
//! library uses no files or threads, and builds for WebAssembly.

// Dead code is reported by the default build, which has every caller.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// A module imports only those declared above it.

mod pattern;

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

mod api;

#[cfg(feature = "web")]
mod web;

#[cfg(feature = "cli")]
mod workspace;

#[cfg(feature = "cli")]
mod lsp;

#[cfg(feature = "cli")]
mod cli;

#[cfg(any(test, feature = "fuzzing"))]
pub mod invariants;

pub use api::{Finding, Format, check, fix, graph};
#[cfg(feature = "cli")]
pub use cli::run;
pub use model::{Graph, GraphBox, GraphEdge, Heads};
