//! `frame`: a line that breaks a declared fixed-width layout.

use super::Finding;
use crate::config::Settings;
use crate::source::Diagram;

/// What the declared frames make of a diagram.
#[derive(Default)]
pub(crate) struct Framed {
    /// The rows that stand in a frame, in order. The other rules leave them alone.
    pub rows: Vec<usize>,
    pub findings: Vec<Finding>,
}

pub(crate) fn inspect(_diagram: &Diagram, _settings: &Settings) -> Framed {
    Framed::default()
}

pub(super) const DOCS: super::Docs = super::Docs {
    summary: "A line that breaks a declared fixed-width layout",
    fix: "safe for spaces, else unsafe",
    explanation: "",
    wrong: "",
    right: "",
};
