//! Text, and what it belongs to.

use std::ops::Range;

use super::{BoxId, EdgeId};
use crate::grid::{Column, Grid, Position, Row};

index_vec::define_index_type! {
    /// A label of a model.
    pub(crate) struct LabelId = u32;
}

#[derive(Clone, Debug)]
pub(crate) struct Label {
    /// From the top down, and never empty. Blank rows are left out.
    pub lines: Vec<LabelLine>,
    pub owner: LabelOwner,
    pub alignment: Alignment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct LabelLine {
    pub row: Row,
    /// From its first glyph to after its last.
    pub columns: Range<Column>,
    /// The same, with the blanks on each side as far as the next glyph of anything else. For a
    /// label in a box, that is from wall to wall.
    pub room: Range<Column>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LabelOwner {
    /// It stands inside the box.
    Box(BoxId),
    /// It stands in one of the box's borders.
    Title(BoxId),
    /// It stands just under or over the box, and goes where the box goes.
    Caption(BoxId),
    /// It interrupts the edge, or stands beside it.
    Edge(EdgeId),
    Nobody,
}

/// How a label's lines stand in their room; for a caption, under its box.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Alignment {
    Left,
    Centre,
    Right,
    /// Nothing tells, as when the text fills its box.
    Unknown,
}

impl Label {
    /// The middle of its first line.
    pub fn middle(&self) -> Position {
        let LabelLine { row, columns, .. } = &self.lines[0];
        Position::new(*row, columns.start + (columns.end - columns.start) / 2)
    }

    /// Its lines, joined by `\n`.
    pub fn text(&self, grid: &Grid) -> String {
        let text = |line: &LabelLine| grid.slice(line.row, line.columns.clone());
        self.lines.iter().map(text).collect::<Vec<_>>().join("\n")
    }
}
