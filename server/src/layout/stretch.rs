//! The parts of rows between two rails.

use std::collections::BTreeMap;
use std::ops::Range;

use super::runs::{Reader, Run};
use crate::grid::{Column, Grid};
use crate::recognize::{MarkId, RailId, Role, Shape};

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub row: usize,
    /// `None` at the start of the row.
    pub left: Option<MarkId>,
    /// `None` at the end of the row.
    pub right: Option<MarkId>,
    pub columns: Range<Column>,
    /// The run that takes up any change. With none, the stretch is rigid.
    pub elastic: Option<Run>,
    /// A run that gives way when the elastic one has no more to give.
    pub reserve: Option<Run>,
}

impl Stretch {
    pub fn spare(&self) -> Column {
        [&self.elastic, &self.reserve]
            .into_iter()
            .flatten()
            .map(|run| run.spare)
            .sum()
    }

    /// Whether its glyphs can draw a change of so many columns, if they are wide.
    pub fn is_whole(&self, change: Column) -> bool {
        let is_whole = |run: &Run| run.glyph_width == 1 || change % run.glyph_width == 0;
        self.elastic.as_ref().is_none_or(is_whole)
    }

    pub fn can_change_by(&self, change: Column) -> bool {
        self.right.is_none()
            || change == 0
            || self.elastic.is_some() && change >= -self.spare() && self.is_whole(change)
    }
}

/// The stretches of the rows read so far. Most repairs need only the few rows that they change.
pub(super) struct Stretches<'a> {
    grid: &'a Grid<'a>,
    shape: &'a Shape,
    intended: &'a [Column],
    /// A row and a column. Spaces before it count as text.
    cursor: Option<(usize, Column)>,
    /// By its rails, whether a column of cells is right-aligned.
    alignments: BTreeMap<[RailId; 2], bool>,
    /// In reading order.
    pub read: Vec<Stretch>,
}

/// The text in one cell of a column.
struct Entry {
    indent: Column,
    padding: Column,
    is_straight: bool,
    is_number: bool,
}

impl<'a> Stretches<'a> {
    pub fn new(
        grid: &'a Grid,
        shape: &'a Shape,
        intended: &'a [Column],
        cursor: Option<(usize, Column)>,
    ) -> Self {
        Self {
            grid,
            shape,
            intended,
            cursor,
            alignments: BTreeMap::new(),
            read: Vec::new(),
        }
    }

    /// Reads `rows`, which are in order, as well.
    pub fn add(&mut self, rows: impl Iterator<Item = usize>) {
        let mut known = std::mem::take(&mut self.read).into_iter();
        self.read
            .reserve(self.shape.marks.len() + self.grid.height());
        for row in rows {
            let count = known
                .as_slice()
                .iter()
                .take_while(|own| own.row <= row)
                .count();
            self.read.extend(known.by_ref().take(count));
            if self.read.last().is_none_or(|last| last.row != row) {
                self.read_row(row);
            }
        }
        self.read.extend(known);
    }

    fn read_row(&mut self, row: usize) {
        let (grid, shape) = (self.grid, self.shape);
        let mut left = None;
        for right in shape.drawn_on(row) {
            let reader = Reader::new(grid, shape, self.intended, left, right);
            let (mut elastic, reserve) = reader.runs();
            if let Some(run) = elastic.as_mut().filter(|run| run.glyph == ' ') {
                let is_snug = run.columns.len() == 1 && run.columns.start > reader.columns.start;
                if is_snug && left.is_some_and(|left| self.is_right_aligned([left, right])) {
                    *run = Run::spaces(reader.indent(), 1);
                }
                if let Some((_, column)) = self.cursor.filter(|cursor| cursor.0 == row)
                    && run.columns.start < column
                    && column <= run.columns.end
                {
                    *run = Run::spaces(column..run.columns.end, 1);
                }
            }
            self.read.push(Stretch {
                row,
                left,
                right: Some(right),
                elastic,
                reserve: reserve.or_else(|| reader.slack()),
                columns: reader.columns,
            });
            left = Some(right);
        }
        self.read.push(Stretch {
            row,
            left,
            right: None,
            columns: left.map_or(0, |id| shape.marks[id].end())..grid.width(row),
            elastic: None,
            reserve: None,
        });
    }

    /// Whether two marks are the sides of a cell, in a column that is plainly right-aligned.
    fn is_right_aligned(&mut self, sides: [MarkId; 2]) -> bool {
        if !self.shape.is_cell(sides[0], sides[1]) {
            return false;
        }
        let rails = sides.map(|mark| self.shape.rail_of(mark));
        let known = self.alignments.get(&rails).copied();
        let is_so = known.unwrap_or_else(|| self.judge_alignment(rails));
        self.alignments.insert(rails, is_so);
        is_so
    }

    fn judge_alignment(&self, rails: [RailId; 2]) -> bool {
        let mut entries = self.cells(rails).filter_map(|sides| self.entry(sides));
        let heading = entries.next();
        let snug = |entry: Entry| (entry.padding == 1).then_some(entry);
        let Some(mut body) = entries.map(snug).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let most_padding = if body.iter().all(|entry| entry.is_number) {
            1
        } else {
            3
        };
        // A heading may be aligned in another way.
        body.extend(heading.and_then(snug));
        let indents = || {
            body.iter()
                .filter(|entry| entry.is_straight)
                .map(|entry| entry.indent)
        };
        indents().min() < indents().max() || indents().min() > Some(most_padding) && body.len() > 1
    }

    /// The marks of two rails, on each row where nothing drawn stands between them.
    fn cells(&self, rails: [RailId; 2]) -> impl Iterator<Item = [MarkId; 2]> {
        let shape = self.shape;
        // Going by the shorter keeps a tall box with many short dividers linear.
        let is_left_shorter = shape.rails[rails[0]].len <= shape.rails[rails[1]].len;
        let sides = move |mark: MarkId| {
            let row = shape.marks.on(shape.marks[mark].row);
            let is_drawn = |&other: &MarkId| shape.role(other) != Role::Text;
            Some(match is_left_shorter {
                true => [mark, (mark + 1..row.end).find(is_drawn)?],
                false => [(row.start..mark).rfind(is_drawn)?, mark],
            })
        };
        let all = shape
            .along(rails[usize::from(!is_left_shorter)])
            .filter_map(sides);
        all.filter(move |sides| sides.map(|mark| shape.rail_of(mark)) == rails)
    }

    fn entry(&self, [left, right]: [MarkId; 2]) -> Option<Entry> {
        let shape = self.shape;
        let reader = Reader::new(self.grid, shape, self.intended, Some(left), right);
        let is_padding = |run: &Run| run.glyph == ' ' && run.columns.start > reader.columns.start;
        let (indent, padding) = (reader.indent(), reader.runs().0.filter(is_padding)?.columns);
        let is_digit = |column| {
            self.grid
                .at(shape.marks[left].row, column)
                .glyph()
                .is_ascii_digit()
        };
        let intended = |mark| self.intended[shape.rail_of(mark)];
        Some(Entry {
            indent: indent.end - indent.start,
            padding: padding.end - padding.start,
            is_straight: shape.width([left, right]) == intended(right) - intended(left),
            is_number: (indent.end..padding.start).all(is_digit),
        })
    }
}
