//! Stretches: the parts of rows between two rails.

use std::collections::BTreeMap;
use std::ops::Range;

use super::Columns;
use super::runs::{Run, RunFinder};
use crate::grid::{Column, Grid, Interval, Position, Row};
use crate::model::{MarkId, RailId, Rails};

/// Words that all have a wider indent than this are right-aligned, and not just padded.
const MAX_PADDING: i32 = 3;

#[derive(Clone, Debug)]
pub(super) struct Stretch {
    pub row: Row,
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
    /// How many columns it can give up.
    pub fn spare(&self) -> i32 {
        let runs = self.elastic.iter().chain(&self.reserve);
        runs.map(|run| run.spare).sum()
    }

    /// Whether a change of so many columns is a whole number of its glyphs, which may be wide.
    pub fn can_draw(&self, change: i32) -> bool {
        (self.elastic.as_ref()).is_none_or(|run| change % run.glyph_width == 0)
    }

    pub fn can_change_by(&self, change: i32) -> bool {
        self.right.is_none()
            || change == 0
            || self.elastic.is_some() && change >= -self.spare() && self.can_draw(change)
    }
}

pub(super) struct StretchReader<'a> {
    grid: &'a Grid,
    rails: &'a Rails,
    intended: &'a Columns,
    /// Spaces before it count as text.
    cursor: Option<Position>,
    /// By its rails, whether a column of cells is right-aligned.
    alignments: BTreeMap<[RailId; 2], bool>,
}

/// The text in one cell of a column.
struct Entry {
    indent: i32,
    padding: i32,
    is_straight: bool,
    is_number: bool,
}

impl<'a> StretchReader<'a> {
    pub fn new(
        grid: &'a Grid,
        rails: &'a Rails,
        intended: &'a Columns,
        cursor: Option<Position>,
    ) -> Self {
        Self {
            grid,
            rails,
            intended,
            cursor,
            alignments: BTreeMap::new(),
        }
    }

    /// Every stretch, in reading order.
    pub fn read_all(mut self) -> Vec<Stretch> {
        let (grid, rails) = (self.grid, self.rails);
        let mut stretches = Vec::new();
        for row in grid.rows() {
            let mut left = None;
            for right in rails.drawn_on(row) {
                stretches.push(self.read(left, right));
                left = Some(right);
            }
            stretches.push(Stretch {
                row,
                left,
                right: None,
                columns: left.map_or(Column(0), |id| rails.marks[id].end())..grid.end(row),
                elastic: None,
                reserve: None,
            });
        }
        stretches
    }

    fn read(&mut self, left: Option<MarkId>, right: MarkId) -> Stretch {
        let row = self.rails.marks[right].row;
        let finder = RunFinder::new(self.grid, self.rails, self.intended, left, right);
        let (mut elastic, reserve) = finder.runs();
        if let Some(run) = elastic.as_mut().filter(|run| run.is_spaces()) {
            let is_snug = run.columns.length() == 1 && run.columns.start > finder.columns.start;
            if is_snug && left.is_some_and(|left| self.is_right_aligned([left, right])) {
                *run = Run::spaces(finder.indent(), 1);
            }
            if let Some(Position { column, .. }) = self.cursor.filter(|cursor| cursor.row == row)
                && run.columns.start < column
                && column <= run.columns.end
            {
                *run = Run::spaces(column..run.columns.end, 1);
            }
        }
        Stretch {
            row,
            left,
            right: Some(right),
            elastic,
            reserve: reserve.or_else(|| finder.slack()),
            columns: finder.columns,
        }
    }

    /// Whether two marks are the sides of a cell, in a column that is plainly right-aligned.
    fn is_right_aligned(&mut self, sides: [MarkId; 2]) -> bool {
        if !self.rails.is_cell(sides[0], sides[1]) {
            return false;
        }
        let sides = sides.map(|mark| self.rails.rail_of(mark));
        let known = self.alignments.get(&sides).copied();
        let is_so = known.unwrap_or_else(|| self.judge_alignment(sides));
        self.alignments.insert(sides, is_so);
        is_so
    }

    fn judge_alignment(&self, sides: [RailId; 2]) -> bool {
        let mut entries = self.cells(sides).filter_map(|cell| self.entry(cell));
        let heading = entries.next();
        let snug = |entry: Entry| (entry.padding == 1).then_some(entry);
        let Some(mut body) = entries.map(snug).collect::<Option<Vec<_>>>() else {
            return false;
        };
        let are_numbers = body.iter().all(|entry| entry.is_number);
        let max_padding = if are_numbers { 1 } else { MAX_PADDING };
        // A heading may be aligned in another way.
        body.extend(heading.and_then(snug));
        let straight = body.iter().filter(|entry| entry.is_straight);
        let indents = straight.map(|entry| entry.indent);
        let (min, max) = (indents.clone().min(), indents.max());
        min < max || min > Some(max_padding) && body.len() > 1
    }

    /// The marks of two rails, on each row where nothing drawn stands between them.
    fn cells(&self, sides: [RailId; 2]) -> impl Iterator<Item = [MarkId; 2]> {
        let rails = self.rails;
        // Going by the shorter keeps a tall box with many short dividers linear.
        let is_left_shorter = rails[sides[0]].len <= rails[sides[1]].len;
        let cell = move |mark: MarkId| match is_left_shorter {
            true => Some([mark, rails.drawn_after(mark)?]),
            false => Some([rails.drawn_before(mark)?, mark]),
        };
        let cells = (rails.along(sides[usize::from(!is_left_shorter)])).filter_map(cell);
        cells.filter(move |cell| cell.map(|mark| rails.rail_of(mark)) == sides)
    }

    fn entry(&self, [left, right]: [MarkId; 2]) -> Option<Entry> {
        let rails = self.rails;
        let finder = RunFinder::new(self.grid, rails, self.intended, Some(left), right);
        let is_padding = |run: &Run| run.is_spaces() && run.columns.start > finder.columns.start;
        let (indent, padding) = (finder.indent(), finder.runs().0.filter(is_padding)?.columns);
        let text = (self.grid).cells_in(rails.marks[left].row, indent.end..padding.start);
        let intended = |mark| self.intended[rails.rail_of(mark)];
        Some(Entry {
            indent: indent.length(),
            padding: padding.length(),
            is_straight: rails.width([left, right]) == intended(right) - intended(left),
            is_number: text.iter().all(|cell| cell.glyph().is_ascii_digit()),
        })
    }
}
