//! The glyphs that have a vertical stroke, and how each row's lines join them.

use std::hint::select_unpredictable;
use std::ops::{Index, Range};

use super::lookalike::is_lettering;
use crate::grid::{Cell, Column, Grid, Kind, Strokes, is_box_drawing};

pub(crate) type MarkId = usize;

/// A glyph with a vertical stroke.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mark {
    pub row: usize,
    pub column: Column,
    pub cell: Cell,
    /// Whether a line or a stroke of its own leaves it to the left.
    pub reaches_left: bool,
    pub reaches_right: bool,
    /// The first of the marks that one horizontal line, titles and all, joins to this one.
    pub(super) segment: MarkId,
    /// On the first of those marks, how many marks later the last one is.
    pub(super) joined: u32,
    /// A `|` on a row drawn in Unicode, which is most likely part of a label.
    pub(super) is_foreign: bool,
    words: Words,
}

/// On how many sides of a bar or a head a word stands close by, counting from the left.
/// Only a bar has two.
#[derive(Clone, Copy, Debug)]
struct Words(u8);

impl Mark {
    pub fn has(&self, strokes: Strokes) -> bool {
        self.cell.has(strokes)
    }

    /// A `+` does not say whether it connects upwards, downwards or both.
    pub fn is_plus(&self) -> bool {
        self.cell.glyph() == '+' && self.is(Kind::Joint)
    }

    pub fn is(&self, kind: Kind) -> bool {
        self.cell.kind() == kind
    }

    pub(super) fn is_after_word(&self) -> bool {
        self.words.0 > 0
    }

    pub(super) fn is_between_words(&self) -> bool {
        self.words.0 > 1
    }

    /// A joint that a horizontal line runs through.
    pub fn is_junction(&self) -> bool {
        self.is(Kind::Joint) && self.has(Strokes::HORIZONTAL)
    }

    /// Whether one horizontal line, titles and all, runs through both.
    pub fn is_joined_to(&self, other: &Self) -> bool {
        self.segment == other.segment
    }

    /// The column after the glyph.
    pub fn end(&self) -> Column {
        self.column + Column::from(self.cell.width())
    }
}

/// A diagram's marks, in reading order.
pub(crate) struct Marks {
    all: Vec<Mark>,
    row_starts: Vec<MarkId>,
}

impl Marks {
    /// `earlier` are those of the grid that this one was laid out after.
    pub(super) fn find(grid: &Grid, earlier: Option<&Self>) -> Self {
        let mut all = Vec::with_capacity(grid.whole().len() / 12);
        let mut row_starts = Vec::with_capacity(grid.height() + 1);
        for row in 0..grid.height() {
            let first = all.len();
            row_starts.push(first);
            let is_same = |marks: &&Self| grid.is_copied(row) && marks.on(row).start == first;
            if let Some(marks) = earlier.filter(is_same) {
                all.extend_from_slice(marks.slice(marks.on(row)));
                continue;
            }
            let has_lettering = grid.has_block() && is_lettering(grid, row);
            let (cells, mut are_apart) = (grid.cells(row), true);
            for (Range { start: column, .. }, cell) in grid.strokes(row) {
                if cell.strokes().has_any(Strokes::VERTICAL)
                    && !(has_lettering && is_shadow(grid, row, column))
                {
                    let mark = read(cells, row, column, all.len());
                    are_apart &= !mark.reaches_right && cell.glyph() != '|';
                    all.push(mark);
                }
            }
            if !are_apart {
                join(&mut all[first..], first);
            }
        }
        row_starts.push(all.len());
        Self { all, row_starts }
    }

    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// The marks of a row; none outside the diagram.
    pub fn on(&self, row: usize) -> Range<MarkId> {
        match self.row_starts.get(row..).unwrap_or_default() {
            [start, end, ..] => *start..*end,
            _ => 0..0,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Mark> {
        self.all.iter()
    }

    pub(super) fn each_on(&self, row: usize) -> impl Iterator<Item = (MarkId, &Mark)> {
        let ids = self.on(row);
        ids.clone().zip(&self.all[ids])
    }

    /// The marks of a row that have an upward stroke.
    pub(super) fn rising_on(&self, row: usize) -> impl Iterator<Item = (MarkId, &Mark)> {
        self.each_on(row).filter(|(_, mark)| mark.has(Strokes::UP))
    }

    pub(super) fn slice(&self, ids: Range<MarkId>) -> &[Mark] {
        &self.all[ids]
    }

    /// The last of the marks on the line that starts at `first`.
    pub(super) fn last_joined_to(&self, first: MarkId) -> MarkId {
        first + self.all[first].joined as usize
    }

    /// The nearest marks before and after a place that holds none.
    pub fn around(&self, row: usize, column: Column) -> (Option<MarkId>, Option<MarkId>) {
        let ids = self.on(row);
        let after = ids.start + self.all[ids.clone()].partition_point(|mark| mark.column < column);
        (
            (after > ids.start).then(|| after - 1),
            (after < ids.end).then_some(after),
        )
    }

    pub fn at(&self, row: usize, column: Column) -> Option<MarkId> {
        let ids = self.on(row);
        let found = self.all[ids.clone()].binary_search_by_key(&column, |mark| mark.column);
        found.ok().map(|index| ids.start + index)
    }
}

impl Index<MarkId> for Marks {
    type Output = Mark;

    fn index(&self, id: MarkId) -> &Mark {
        &self.all[id]
    }
}

fn is_shadow(grid: &Grid, row: usize, column: Column) -> bool {
    let stands_apart = [column - 1, column + 1]
        .iter()
        .all(|&side| grid.at(row, side).kind() == Kind::Space);
    "╗╔║╝╚".contains(grid.at(row, column).glyph()) && !stands_apart
}

/// Has few branches, since what stands beside a bar is hard to predict.
#[inline(always)]
fn read(cells: &[Cell], row: usize, column: Column, id: MarkId) -> Mark {
    let at = |index: usize| *cells.get(index).unwrap_or(&Cell::BLANK);
    let cell = cells[column as usize];
    let (mut reaches_left, mut reaches_right) = (cell.has(Strokes::LEFT), cell.has(Strokes::RIGHT));
    let (mut is_after_word, mut is_between_words) = (false, false);
    if cell.kind() != Kind::Joint {
        let mut before = (column as usize).wrapping_sub(1);
        let mut after = column as usize + usize::from(cell.width());
        let faces = |cell: Cell, facing| cell.has(facing) & (cell.kind() != Kind::Head);
        reaches_left = faces(at(before), Strokes::RIGHT);
        reaches_right = faces(at(after), Strokes::LEFT);
        // `||` is one sign.
        if cell.glyph() == '|' {
            before = before.wrapping_sub(usize::from(at(before).glyph() == '|'));
            after += usize::from(at(after).glyph() == '|');
        }
        let is_by_word = |near, far| {
            let is_apart = at(near).kind() == Kind::Space;
            at(select_unpredictable(is_apart, far, near)).kind() == Kind::Text
        };
        is_after_word = is_by_word(before, before.wrapping_sub(1));
        is_between_words =
            is_after_word & (cell.kind() == Kind::Bar) & is_by_word(after, after + 1);
    }
    Mark {
        row,
        column,
        cell,
        reaches_left,
        reaches_right,
        segment: id,
        joined: 0,
        is_foreign: false,
        words: Words(u8::from(is_after_word) + u8::from(is_between_words)),
    }
}

fn join(row: &mut [Mark], first: MarkId) {
    let is_unicode = row.iter().any(|mark| is_box_drawing(mark.cell.glyph()));
    let mut open = None;
    for index in 0..row.len() {
        let (id, mark) = (first + index, &mut row[index]);
        mark.is_foreign = is_unicode && mark.cell.glyph() == '|';
        mark.segment = open.filter(|_| mark.reaches_left).unwrap_or(id);
        let is_in_title = (mark.is_foreign || mark.is(Kind::Head)) && !mark.reaches_right;
        if !is_in_title {
            open = mark.reaches_right.then_some(mark.segment);
        }
        let segment = mark.segment;
        row[segment - first].joined = (id - segment) as u32;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::AmbiguousWidth;

    #[test]
    fn marks_taken_over_are_those_that_a_search_finds() {
        let before = Grid::new("│ a  │\n└─┬─┘\n│ b │", AmbiguousWidth::Narrow, 4);
        let earlier = Marks::find(&before, None);
        for first_row in ["│ a │", "│ a", "│ │ │"] {
            let after = Grid::after(&before, format!("{first_row}\n└─┬─┘\n│ b │"), 4);
            let found = |earlier| format!("{:?}", Marks::find(&after, earlier).all);

            assert!(after.is_copied(1));
            assert_eq!(found(Some(&earlier)), found(None));
        }
    }
}
