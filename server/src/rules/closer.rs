//! `closer`: a corner or divider end out of its column.

use super::{Docs, Message, Misplaced};
use crate::model::Rails;

pub(super) fn message(fault: &Misplaced, rails: &Rails) -> Message {
    fault.describe("box ", rails)
}

pub(super) const DOCS: Docs = Docs {
    summary: "A corner or divider end out of its column",
    fix: "safe",
    explanation: "\
When a box's top and bottom disagree, the one with more walls behind it wins. On a tie, the one \
in line with a neighbouring box wins, or else the wider. The fix resizes the other's line, and \
keeps a title where it is.",
    wrong: "\
┌─────────────┐
│ Ticket hall │
└───────────────┘",
    right: "\
┌─────────────┐
│ Ticket hall │
└─────────────┘",
};
