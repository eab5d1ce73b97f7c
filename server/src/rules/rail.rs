//! `rail`: a connector, junction, column divider or arrowhead off the line it belongs to.

use super::{Docs, Message, Misplaced};
use crate::model::Rails;

pub(super) fn message(fault: &Misplaced, rails: &Rails) -> Message {
    fault.describe("box char ", rails)
}

pub(super) const DOCS: Docs = Docs {
    summary: "A connector, junction, column divider or arrowhead off the line it belongs to",
    fix: "safe",
    explanation: "\
A junction (`┬`, `┴`) outranks a corner, which outranks a count of `│`. Between two junctions, \
the one with more of the line behind it wins, and on a tie the upper.

A line of bare `│` with over a third of them elsewhere has no clear column, and is reported \
without a fix.",
    wrong: "\
┌───────────┐
│ Reservoir │
└─────┬─────┘
       │
       ▼
   fountain",
    right: "\
┌───────────┐
│ Reservoir │
└─────┬─────┘
      │
      ▼
   fountain",
};
