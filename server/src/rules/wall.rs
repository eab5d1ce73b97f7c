//! `wall`: a box's side out of its column.

use super::{Docs, Message, Misplaced};
use crate::model::{Rails, Role};

pub(super) fn message(fault: &Misplaced, rails: &Rails) -> Message {
    let message = fault.describe("box wall ", rails);
    let (Role::LeftWall(id) | Role::RightWall(id)) = rails.role(fault.mark) else {
        return message;
    };
    let corner = &rails.marks[rails.boxes[id].top[0]];
    message
        .text(" (box ")
        .glyph(corner.cell.glyph())
        .text(" at ")
        .line(corner.row)
        .text(" ")
        .column(corner.row, corner.column)
        .text(")")
}

pub(super) const DOCS: Docs = Docs {
    summary: "A box's side out of its column",
    fix: "safe",
    explanation: "\
If a box's top and bottom agree and its text fits, the walls go to them, however many rows \
disagree. A label that does not fit grows its box, and pushes what stands to the right.

A tab has no certain width, so a box that holds one is reported without a fix.",
    wrong: "\
┌──────────────┐
│ Tide gauge   │
│ reads hourly  │
└──────────────┘",
    right: "\
┌──────────────┐
│ Tide gauge   │
│ reads hourly │
└──────────────┘",
};
