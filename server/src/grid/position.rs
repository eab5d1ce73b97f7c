//! Rows, columns, positions, directions and rectangles.
//!
//! Both axes are signed and count from 0, so the row above the first is just -1. A distance along
//! either axis is a plain `i32`.

use std::ops::{Add, AddAssign, Range, Sub, SubAssign};

use super::Strokes;

/// Lets a `Range` of rows or columns do what a range of integers can.
pub(crate) trait Interval<T> {
    fn iter(&self)
    -> impl DoubleEndedIterator<Item = T> + ExactSizeIterator + Clone + use<T, Self>;

    /// How many rows or columns it holds.
    fn length(&self) -> i32;
}

macro_rules! axis {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub(crate) struct $name(pub i32);

        impl $name {
            pub const fn from_index(index: usize) -> Self {
                Self(index as i32)
            }

            /// For indexing a slice. A negative one is past the end of any slice, so `get` fails.
            pub const fn index(self) -> usize {
                self.0 as usize
            }

            pub const fn distance(self, other: Self) -> i32 {
                (self.0 - other.0).abs()
            }

            /// `self..end`
            pub fn until(
                self,
                end: Self,
            ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                (self.0..end.0).map(Self)
            }

            /// `self..=last`
            pub fn through(
                self,
                last: Self,
            ) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
                self.until(last + 1)
            }
        }

        impl Interval<$name> for Range<$name> {
            fn iter(
                &self,
            ) -> impl DoubleEndedIterator<Item = $name> + ExactSizeIterator + Clone + use<> {
                self.start.until(self.end)
            }

            fn length(&self) -> i32 {
                (self.end - self.start).max(0)
            }
        }

        impl Add<i32> for $name {
            type Output = Self;

            fn add(self, distance: i32) -> Self {
                Self(self.0 + distance)
            }
        }

        impl Sub<i32> for $name {
            type Output = Self;

            fn sub(self, distance: i32) -> Self {
                Self(self.0 - distance)
            }
        }

        impl Sub for $name {
            type Output = i32;

            fn sub(self, other: Self) -> i32 {
                self.0 - other.0
            }
        }

        impl AddAssign<i32> for $name {
            fn add_assign(&mut self, distance: i32) {
                self.0 += distance;
            }
        }

        impl SubAssign<i32> for $name {
            fn sub_assign(&mut self, distance: i32) {
                self.0 -= distance;
            }
        }
    };
}

axis! {
    /// A row of a diagram.
    Row
}

axis! {
    /// A display column of a diagram.
    Column
}

/// Where a cell is. Positions sort in reading order. One outside the text holds a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Position {
    pub row: Row,
    pub column: Column,
}

impl Position {
    pub const fn new(row: Row, column: Column) -> Self {
        Self { row, column }
    }

    pub fn moved(self, direction: Direction, distance: i32) -> Self {
        let Self { row, column } = self;
        match direction {
            Direction::Up => Self::new(row - distance, column),
            Direction::Down => Self::new(row + distance, column),
            Direction::Left => Self::new(row, column - distance),
            Direction::Right => Self::new(row, column + distance),
        }
    }

    /// The neighbouring cell.
    pub fn step(self, direction: Direction) -> Self {
        self.moved(direction, 1)
    }

    /// The positions after this one, without end.
    pub fn ray(self, direction: Direction) -> impl Iterator<Item = Self> + Clone {
        (1..).map(move |distance| self.moved(direction, distance))
    }

    /// Rows apart plus columns apart.
    pub fn distance(self, other: Self) -> i32 {
        self.row.distance(other.row) + self.column.distance(other.column)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];
    pub const SIDES: [Self; 2] = [Self::Left, Self::Right];

    pub fn stroke(self) -> Strokes {
        match self {
            Self::Up => Strokes::UP,
            Self::Down => Strokes::DOWN,
            Self::Left => Strokes::LEFT,
            Self::Right => Strokes::RIGHT,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Up => Self::Down,
            Self::Down => Self::Up,
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    /// The two directions at right angles to this one.
    pub fn sideways(self) -> [Self; 2] {
        if self.is_vertical() {
            [Self::Left, Self::Right]
        } else {
            [Self::Up, Self::Down]
        }
    }
}

/// A rectangle of cells. All four sides belong to it, as a box's borders and walls do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Rect {
    pub top: Row,
    pub left: Column,
    pub bottom: Row,
    pub right: Column,
}

impl Rect {
    /// The smallest rectangle that holds both positions.
    pub fn spanning(one: Position, other: Position) -> Self {
        Self {
            top: one.row.min(other.row),
            left: one.column.min(other.column),
            bottom: one.row.max(other.row),
            right: one.column.max(other.column),
        }
    }

    pub fn top_left(self) -> Position {
        Position::new(self.top, self.left)
    }

    pub fn bottom_right(self) -> Position {
        Position::new(self.bottom, self.right)
    }

    /// In reading order.
    pub fn corners(self) -> [Position; 4] {
        [
            self.top_left(),
            Position::new(self.top, self.right),
            Position::new(self.bottom, self.left),
            self.bottom_right(),
        ]
    }

    pub fn width(self) -> i32 {
        self.right - self.left + 1
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top + 1
    }

    pub fn rows(self) -> impl DoubleEndedIterator<Item = Row> + ExactSizeIterator + Clone {
        self.top.through(self.bottom)
    }

    pub fn columns(self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + Clone {
        self.left.through(self.right)
    }

    pub fn contains(self, position: Position) -> bool {
        (self.top..=self.bottom).contains(&position.row)
            && (self.left..=self.right).contains(&position.column)
    }

    /// Whether all of `other` lies in this one. They may share sides.
    pub fn encloses(self, other: Self) -> bool {
        self.contains(other.top_left()) && self.contains(other.bottom_right())
    }

    /// Whether they share a cell.
    pub fn intersects(self, other: Self) -> bool {
        self.top <= other.bottom
            && other.top <= self.bottom
            && self.left <= other.right
            && other.left <= self.right
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Self) -> Self {
        Self {
            top: self.top.min(other.top),
            left: self.left.min(other.left),
            bottom: self.bottom.max(other.bottom),
            right: self.right.max(other.right),
        }
    }

    /// With each side moved out by `margin`, or in if that is negative.
    pub fn expanded(self, margin: i32) -> Self {
        Self {
            top: self.top - margin,
            left: self.left - margin,
            bottom: self.bottom + margin,
            right: self.right + margin,
        }
    }
}
