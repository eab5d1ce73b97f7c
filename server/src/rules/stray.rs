//! `stray`: drawing glyphs that belong to no shape.

use super::{Docs, Message};

/// `glyph` is the first of the cluster.
pub(super) fn message(glyph: char) -> Message {
    Message::new(format!("stray {glyph} belongs to no box or line"))
}

pub(super) const DOCS: Docs = Docs {
    summary: "Drawing glyphs that belong to no shape",
    fix: "none",
    explanation: "\
Glyphs that are part of no box, and lead to no box or arrowhead, are left over. Those that \
touch, corner to corner included, are one finding.

By default only a diagram with a box is searched, and what stands by text is left alone, as are \
long horizontal rules. The strict profile reports those too.",
    wrong: "\
┌─────────┐
│ Lantern │    ─┘
└─────────┘",
    right: "\
┌─────────┐
│ Lantern │
└─────────┘",
};
