//! Marks: the glyphs that have a vertical stroke, such as `│`, `┌`, `+` and `▼`.

use std::ops::Index;

use index_vec::{IndexVec, define_index_type};

use crate::grid::{Cell, Column, Kind, Position, Row, Strokes};

define_index_type! {
    /// Marks are numbered in reading order.
    pub(crate) struct MarkId = u32;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub row: Row,
    pub column: Column,
    pub cell: Cell,
    /// Whether a horizontal line leaves it to the left, as in `─┤` and `-|`.
    pub reaches_left: bool,
    pub reaches_right: bool,
    /// The first of the marks that one horizontal line, titles and all, joins to this one.
    pub line_start: MarkId,
    /// On the first of those marks, the last of them. On any other, the mark itself.
    pub line_end: MarkId,
    /// Whether it is a `|` on a row drawn in Unicode, where it is most likely part of a label.
    pub is_foreign: bool,
    /// Whether it is a bar or an arrowhead with text at most one space to its left.
    pub is_after_word: bool,
    /// Whether it is a bar with text that near on both sides, as in `a | b`.
    pub is_between_words: bool,
}

impl Mark {
    pub fn position(&self) -> Position {
        Position::new(self.row, self.column)
    }

    /// The column after the glyph.
    pub fn end(&self) -> Column {
        self.column + self.cell.width()
    }

    pub fn has(&self, strokes: Strokes) -> bool {
        self.cell.has(strokes)
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.cell.is(kind)
    }

    /// A `+` does not say whether it connects upwards, downwards or both.
    pub fn is_plus(&self) -> bool {
        self.cell.glyph() == '+' && self.is(Kind::Joint)
    }

    /// Whether it is a joint that a horizontal line runs through.
    pub fn is_junction(&self) -> bool {
        self.is(Kind::Joint) && self.has(Strokes::HORIZONTAL)
    }

    /// Whether one horizontal line, titles and all, runs through both.
    pub fn is_joined_to(&self, other: &Self) -> bool {
        self.line_start == other.line_start
    }
}

/// The marks from `start` up to, but not including, `end`.
#[derive(Clone, Debug)]
pub(crate) struct MarkIds {
    pub start: MarkId,
    pub end: MarkId,
}

impl MarkIds {
    pub fn new(start: MarkId, end: MarkId) -> Self {
        Self { start, end }
    }

    /// The marks after `left` and before `right`.
    pub fn between(left: MarkId, right: MarkId) -> Self {
        Self::new(left + 1, right)
    }

    pub fn is_empty(&self) -> bool {
        self.start >= self.end
    }
}

impl Iterator for MarkIds {
    type Item = MarkId;

    fn next(&mut self) -> Option<MarkId> {
        (!self.is_empty()).then(|| {
            self.start += 1;
            self.start - 1
        })
    }
}

impl DoubleEndedIterator for MarkIds {
    fn next_back(&mut self) -> Option<MarkId> {
        (!self.is_empty()).then(|| {
            self.end -= 1;
            self.end
        })
    }
}

/// A diagram's marks, in reading order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Marks {
    all: IndexVec<MarkId, Mark>,
    /// The first mark of each row, and then the end of the last row.
    row_starts: Vec<MarkId>,
}

impl Marks {
    pub fn new(all: IndexVec<MarkId, Mark>, row_starts: Vec<MarkId>) -> Self {
        Self { all, row_starts }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    pub fn ids(&self) -> MarkIds {
        MarkIds::new(MarkId::new(0), self.all.len_idx())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mark> {
        self.all.iter()
    }

    /// The marks of a row; none outside the diagram.
    pub fn on(&self, row: Row) -> MarkIds {
        match self.row_starts.get(row.index()..) {
            Some(&[start, end, ..]) => MarkIds::new(start, end),
            _ => MarkIds::new(MarkId::new(0), MarkId::new(0)),
        }
    }

    /// Like `on`, with the marks themselves.
    pub fn each_on(&self, row: Row) -> impl Iterator<Item = (MarkId, &Mark)> {
        self.on(row).map(|id| (id, &self[id]))
    }

    /// The marks before one on its row.
    pub fn left_of(&self, id: MarkId) -> MarkIds {
        MarkIds::new(self.on(self[id].row).start, id)
    }

    /// The marks after one on its row.
    pub fn right_of(&self, id: MarkId) -> MarkIds {
        MarkIds::between(id, self.on(self[id].row).end)
    }

    pub fn at(&self, row: Row, column: Column) -> Option<MarkId> {
        let (_, found) = self.around(row, column);
        found.filter(|&id| self[id].column == column)
    }

    /// The last mark of a row before a column, and the first in or after it.
    pub fn around(&self, row: Row, column: Column) -> (Option<MarkId>, Option<MarkId>) {
        let MarkIds { start, end } = self.on(row);
        let own = &self.all.raw[start.index()..end.index()];
        let split = start + own.partition_point(|mark| mark.column < column);
        (
            MarkIds::new(start, split).next_back(),
            MarkIds::new(split, end).next(),
        )
    }

    /// How many columns the second mark is to the right of the first.
    pub fn width(&self, [left, right]: [MarkId; 2]) -> i32 {
        self[right].column - self[left].column
    }
}

impl Index<MarkId> for Marks {
    type Output = Mark;

    fn index(&self, id: MarkId) -> &Mark {
        &self.all[id]
    }
}
