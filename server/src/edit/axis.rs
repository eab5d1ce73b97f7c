//! One of the two axes, so that what works on columns works on rows too.

use crate::grid::{Column, Direction, Kind, Position, Rect, Row, Strokes};

/// A lane runs along an axis, and an offset is a place in a lane. On the horizontal axis, lanes are
/// rows and offsets are columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Axis {
    Horizontal,
    Vertical,
}

impl Axis {
    pub fn of(way: Direction) -> Self {
        match way.is_vertical() {
            true => Self::Vertical,
            false => Self::Horizontal,
        }
    }

    /// The first of two values on the horizontal axis, and the second on the vertical one.
    pub fn pick<T>(self, horizontal: T, vertical: T) -> T {
        match self {
            Self::Horizontal => horizontal,
            Self::Vertical => vertical,
        }
    }

    pub fn cross(self) -> Self {
        self.pick(Self::Vertical, Self::Horizontal)
    }

    pub fn forward(self) -> Direction {
        self.pick(Direction::Right, Direction::Down)
    }

    /// Backward, then forward.
    pub fn ways(self) -> [Direction; 2] {
        [self.forward().opposite(), self.forward()]
    }

    /// The kind of a plain line along it.
    pub fn plain(self) -> Kind {
        self.pick(Kind::Line, Kind::Bar)
    }

    pub fn strokes(self) -> Strokes {
        self.pick(Strokes::HORIZONTAL, Strokes::VERTICAL)
    }

    pub fn offset(self, at: Position) -> i32 {
        self.pick(at.column.0, at.row.0)
    }

    pub fn lane(self, at: Position) -> i32 {
        self.cross().offset(at)
    }

    pub fn position(self, lane: i32, offset: i32) -> Position {
        let (row, column) = self.pick((lane, offset), (offset, lane));
        Position::new(Row(row), Column(column))
    }

    /// The offsets of a rectangle's near and far sides.
    pub fn span(self, rect: Rect) -> [i32; 2] {
        [rect.top_left(), rect.bottom_right()].map(|at| self.offset(at))
    }

    pub fn length(self, rect: Rect) -> i32 {
        self.pick(rect.width(), rect.height())
    }

    /// The offset at which a line meets the middle of a rectangle. Of two rows it is the upper,
    /// and of two columns the right.
    pub fn middle(self, rect: Rect) -> i32 {
        self.span(rect)[0] + self.half(self.length(rect))
    }

    /// How far the middle of so many cells is from the first.
    pub fn half(self, length: i32) -> i32 {
        self.pick(length / 2, (length - 1) / 2)
    }

    pub fn rect(self, lanes: [i32; 2], offsets: [i32; 2]) -> Rect {
        let [first, last] = [0, 1].map(|end| self.position(lanes[end], offsets[end]));
        Rect::spanning(first, last)
    }

    /// How many cells lie between two rectangles. Negative if they share an offset.
    pub fn gap(self, one: Rect, other: Rect) -> i32 {
        let (one, other) = (self.span(one), self.span(other));
        (other[0] - one[1]).max(one[0] - other[1]) - 1
    }

    /// A rectangle with its near and far sides moved out.
    pub fn padded(self, rect: Rect, margin: i32) -> Rect {
        let [near, far] = self.span(rect);
        self.rect(self.cross().span(rect), [near - margin, far + margin])
    }
}

/// The cells of a rectangle, in reading order.
pub(super) fn cells(rect: Rect) -> impl Iterator<Item = Position> + Clone {
    (rect.rows()).flat_map(move |row| rect.columns().map(move |column| Position::new(row, column)))
}

/// The cell of a rectangle's `side` that is in a lane.
pub(super) fn on_side(rect: Rect, side: Direction, lane: i32) -> Position {
    let axis = Axis::of(side);
    axis.position(lane, axis.span(rect)[usize::from(side == axis.forward())])
}

/// A rectangle that has moved as far as from `from` to `to`.
pub(super) fn carried(rect: Rect, from: Position, to: Position) -> Rect {
    let (rows, columns) = (to.row - from.row, to.column - from.column);
    let [first, last] = [rect.top_left(), rect.bottom_right()];
    let carry = |at: Position| Position::new(at.row + rows, at.column + columns);
    Rect::spanning(carry(first), carry(last))
}
