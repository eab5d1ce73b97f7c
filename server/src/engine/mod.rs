//! Check, fix and score, one diagram at a time. Holds each repair to the promises.

use std::fmt;
use std::ops::Range;

use crate::config::Settings;
use crate::rules::Finding;
use crate::source::{Diagram, Edit, Point};

/// The limit that a diagram is past, and for which it was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct PastLimit(String);

impl fmt::Display for PastLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// How much of a diagram to repair.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Every safe fix.
    Safe,
    /// Every fix.
    WithUnsafe,
    /// The safe fixes of the findings on these rows, and what they push.
    Rows(Range<usize>),
    /// The innermost crooked box around this place, and what it pushes.
    BoxAt(Point),
    /// The rail of the finding that starts here, and what it pushes.
    RailAt(Point),
    /// Like `BoxAt`, with the spaces before this cursor counted as text.
    Typing(Point),
}

/// A change that is asked for, and mends no finding.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aid {
    ToUnicode,
    ToAscii,
    DrawBox(Range<Point>),
    FitBox(Point),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub correct_rectangles: usize,
    pub rectangle_errors: usize,
    pub connector_errors: usize,
    pub arrow_errors: usize,
}

/// The findings, in reading order, less those of rules that are off or suppressed.
pub(crate) fn check(_diagram: &Diagram, _settings: &Settings) -> Result<Vec<Finding>, PastLimit> {
    Ok(Vec::new())
}

/// The smallest edits that make the repair, in order; none if there is nothing to offer.
pub(crate) fn fix(_diagram: &Diagram, _settings: &Settings, _scope: &Scope) -> Vec<Edit> {
    Vec::new()
}

/// The edits for `aid`, in order; none where it does not apply.
pub(crate) fn assist(_diagram: &Diagram, _settings: &Settings, _aid: &Aid) -> Vec<Edit> {
    Vec::new()
}

/// The counts by the strict profile, or `None` if nothing is drawn in the block.
pub(crate) fn score(_diagram: &Diagram, _settings: &Settings) -> Result<Option<Score>, PastLimit> {
    Ok(None)
}
