//! `open-box`: a missing or doubled wall or corner, or a gap in a border.

use super::{Docs, Message};
use crate::recognize::structure::{BoxFlaw, Fault};

/// The message, and the title of the fix. `glyph` is the one that the fault is reported at.
pub(super) fn describe(flaw: BoxFlaw, fault: &Fault, glyph: char) -> (Message, &'static str) {
    let missing = |noun: &str| {
        let (place, glyph) = fault.patch.first().copied().unwrap_or((fault.place, glyph));
        Message::new(format!("box {noun} {glyph} missing at ")).column(place.row, place.column)
    };
    let doubled = |noun: &str| Message::new(format!("box {noun} {glyph} is doubled"));
    match flaw {
        BoxFlaw::MissingWall => (missing("wall"), "Add missing wall"),
        BoxFlaw::MissingCorner => (missing("corner"), "Add missing corner"),
        BoxFlaw::HoledBorder => (missing("border"), "Close gap"),
        BoxFlaw::MissingBorder => (Message::new("box has no top border"), ""),
        BoxFlaw::DoubledWall => (doubled("wall"), "Remove doubled wall"),
        BoxFlaw::DoubledCorner => (doubled("corner"), "Remove doubled corner"),
        BoxFlaw::DoubledBorder => (Message::new("box border is doubled"), ""),
        BoxFlaw::IdleJunction => (
            Message::new(format!("box junction {glyph} joins no line")),
            "",
        ),
        BoxFlaw::Unfinished => (Message::new("box is not closed"), "Close box"),
    }
}

pub(super) const DOCS: Docs = Docs {
    summary: "A missing or doubled wall or corner, or a gap in a border",
    fix: "unsafe",
    explanation: "\
A box needs four corners, two whole borders, and both walls on every row between. A title, an \
arrowhead or a crossing line may stand in a border, a line may pass through a gap in a wall, and \
a border may be dashed.

A box that is drawn up to some point and blank after it is still being typed. It gets one \
finding, which an editor shows as a hint.

The fix adds the missing glyphs, or removes the doubled one. It does not add or remove rows.",
    wrong: "\
┌────────────┐
│ Boat shed  │
│ and slip
└────────────┘",
    right: "\
┌────────────┐
│ Boat shed  │
│ and slip   │
└────────────┘",
};
