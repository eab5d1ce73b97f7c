//! `connector`: a line that is broken, or ends at nothing.

use super::{Docs, Message};
use crate::recognize::structure::{Fault, LineFlaw};

/// The message, and the title of the fix. `glyph` is the one that the fault is reported at.
pub(super) fn describe(flaw: LineFlaw, fault: &Fault, glyph: char) -> (Message, &'static str) {
    let message = match flaw {
        LineFlaw::Gap => {
            Message::new("line has a gap at ").column(fault.place.row, fault.place.column)
        }
        LineFlaw::LooseEnd => Message::new(format!("line {glyph} ends at nothing")),
    };
    (message, "Close gap")
}

pub(super) const DOCS: Docs = Docs {
    summary: "A line that is broken, or ends at nothing",
    fix: "unsafe, for a gap",
    explanation: "\
Each end of a line needs an anchor: a box's wall at any point, another line, or the back of an \
arrowhead. A label may bridge a line. The two sides of a gap are one finding.

By default a line may also end at text, stop a space or two short, be dashed, or run out as the \
lifeline of a sequence diagram does. The strict profile accepts only drawn anchors.

Only lines that lead to a box or an arrowhead are judged, so trees, rules and underlines are not.",
    wrong: "\
┌──────┐       ┌──────┐
│ Weir ├─── ───┤ Mill │
└──────┘       └──────┘",
    right: "\
┌──────┐       ┌──────┐
│ Weir ├───────┤ Mill │
└──────┘       └──────┘",
};
