//! How far apart things may be and still belong together.

use crate::grid::Direction;

/// A distance in cells. A cell is about twice as tall as it is wide, so each axis has its own.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub columns: i32,
    pub rows: i32,
}

impl Reach {
    const fn new(columns: i32, rows: i32) -> Self {
        Self { columns, rows }
    }

    pub fn along(self, direction: Direction) -> i32 {
        match direction.is_vertical() {
            true => self.rows,
            false => self.columns,
        }
    }
}

/// The blanks that may lie between an end and the box or line that it is meant for.
pub(crate) const TARGET: Reach = Reach::new(5, 2);
/// The blanks that may lie between an end and the text that it is meant for.
pub(crate) const TEXT_TARGET: Reach = Reach::new(24, 2);
/// The blanks across which a line is still one line.
pub(crate) const GAP: Reach = Reach::new(2, 1);
/// The blanks across which two loose ends still face each other.
pub(crate) const FACING: Reach = Reach::new(40, 6);
/// The size of a label that a line runs through.
pub(crate) const LABEL: Reach = Reach::new(100, 4);
/// The columns between a vertical line and the text that stands beside it.
pub(crate) const BESIDE: i32 = 4;
/// The lines and outlines, side by side, that a line may pass under.
pub(crate) const CROSSINGS: i32 = 3;
/// The rows for which labels, notes and frames may hide a lifeline.
pub(crate) const HIDDEN_ROWS: i32 = 8;
/// The columns by which a broken box's wall may be out.
pub(crate) const WALL_DRIFT: i32 = 3;
/// The longest dash of a dashed line.
pub(crate) const DASH: i32 = 3;
/// What happens this often is a pattern, not a slip: holes make a dashed line, doubles a thick one.
pub(crate) const MIN_PATTERN: usize = 3;
