//! Boxes, whole or broken.

use super::LabelId;
use crate::grid::{Column, Pen, Position, Rect, Row, Strokes};

index_vec::define_index_type! {
    /// A box of a model.
    pub(crate) struct BoxId = u32;
}

/// A table is one box, and a box in a box is another.
#[derive(Clone, Debug)]
pub(crate) struct DrawnBox {
    /// From its top left corner to its bottom right one, or to where a missing one belongs.
    pub rect: Rect,
    /// The columns of the left and right walls on each row, borders included. They differ from
    /// the sides of `rect` only while the box is crooked.
    pub walls: Vec<[Column; 2]>,
    /// The innermost box around this one.
    pub parent: Option<BoxId>,
    pub pen: Pen,
    /// The text in its top border, as in `┌─ Stores ─┐`.
    pub title: Option<LabelId>,
    /// The text directly inside, in reading order. In a box with no children there is one label
    /// for each cell of its table that has text.
    pub labels: Vec<LabelId>,
    pub table: Table,
    pub defects: Vec<Defect>,
}

/// Where a box is divided. A plain box has no dividers, and so is one cell.
///
/// ```text
/// ┌─────┬───┐   columns: [6]
/// │ rye │ 4 │   rows: [2]
/// ├─────┼───┤
/// │ oat │ 7 │
/// └─────┴───┘
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Table {
    /// The columns of the vertical dividers, from left to right. One need not span every row.
    pub columns: Vec<Column>,
    /// The rows of the horizontal dividers, from the top down.
    pub rows: Vec<Row>,
}

impl Table {
    /// Whether rules part its rows. One alone only sets off the heading.
    pub fn is_ruled(&self) -> bool {
        self.rows.len() > 1
    }
}

/// Something that is missing from a box's outline, or is in it twice.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Defect {
    pub kind: DefectKind,
    /// The glyph at fault, or the blank where one is missing.
    pub at: Position,
    /// The strokes that belong in each faulty cell, in reading order: none where a glyph is too
    /// many. Empty if no change to single cells would do.
    pub cells: Vec<(Position, Strokes)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DefectKind {
    MissingWall,
    MissingCorner,
    /// The walls start with no border over them.
    OpenTop,
    /// A table's walls go on under its last border, and stop.
    OpenBottom,
    /// From one `+` to the next there is no wall, and no sign that one was meant.
    OpenSide,
    HoledBorder,
    DoubledWall,
    DoubledCorner,
    DoubledBorder,
    /// An ASCII `|` in a Unicode wall.
    ForeignWall,
    /// All is there up to some glyph, in the order that one types it.
    Unfinished,
}

impl DrawnBox {
    /// The left and right ends of one of its rows.
    pub fn ends(&self, row: Row) -> [Position; 2] {
        self.walls[(row - self.rect.top) as usize].map(|column| Position::new(row, column))
    }

    /// Its corners in reading order, where they are drawn.
    pub fn corners(&self) -> [Position; 4] {
        let ([a, b], [c, d]) = (self.ends(self.rect.top), self.ends(self.rect.bottom));
        [a, b, c, d]
    }

    /// The cells of the left wall (0) or the right one (1) between the borders, from the top down.
    pub fn wall(&self, side: usize) -> impl Iterator<Item = Position> + Clone {
        let rows = (self.rect.top + 1).until(self.rect.bottom);
        rows.map(move |row| self.ends(row)[side])
    }

    pub fn is_on_outline(&self, position: Position) -> bool {
        self.contains(position)
            && ([self.rect.top, self.rect.bottom].contains(&position.row)
                || self.ends(position.row).contains(&position))
    }

    /// Whether a position is on its outline or inside.
    pub fn contains(&self, position: Position) -> bool {
        (self.rect.top..=self.rect.bottom).contains(&position.row) && {
            let [left, right] = self.ends(position.row);
            (left..=right).contains(&position)
        }
    }

    /// Whether each wall is in one column.
    pub fn is_straight(&self) -> bool {
        let sides = [self.rect.left, self.rect.right];
        self.walls.iter().all(|&walls| walls == sides)
    }

    pub fn is_table(&self) -> bool {
        self.table != Table::default()
    }
}
