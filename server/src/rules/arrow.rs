//! `arrow`: a head with no shaft, no source or no target.

use super::{Docs, Message};
use crate::recognize::structure::ArrowFlaw;

/// `glyph` is the one that the fault is reported at.
pub(super) fn message(flaw: ArrowFlaw, glyph: char) -> Message {
    Message::new(match flaw {
        ArrowFlaw::Shaftless => format!("arrowhead {glyph} has no shaft"),
        ArrowFlaw::SecondShaft => format!("arrowhead {glyph} has a shaft at its side"),
        ArrowFlaw::Sourceless => format!("arrow's tail {glyph} comes from nothing"),
        ArrowFlaw::Aimless => format!("arrowhead {glyph} points at nothing"),
    })
}

pub(super) const DOCS: Docs = Docs {
    summary: "A head with no shaft, no source or no target",
    fix: "none",
    explanation: "\
An arrowhead needs one shaft behind it, a source for that shaft, and a target ahead, whichever \
way it points. A head among words, such as the one in `a → b`, is text.

By default the source or the target may be text, or a space or two away, and a label along the \
shaft may stand for either. In the strict profile an arrow must touch a wall, a line or a \
junction at both ends.",
    wrong: "\
┌────────┐
│ Sluice │
└───┬────┘
    │
    ▼",
    right: "\
┌────────┐
│ Sluice │
└───┬────┘
    │
    ▼
┌────────┐
│ Pond   │
└────────┘",
};
