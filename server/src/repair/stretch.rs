//! The part of a row between two rails, and which of its runs may be resized.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::grid::{Column, Grid, Kind};
use crate::shape::{MarkId, RailId, Role, Shape};

/// How many rows of a rail to compare, which keeps a tall one linear.
const MOST_WITNESSES: usize = 16;

/// A run of spaces or of one line glyph. A run of spaces may be empty.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub columns: Range<Column>,
    /// How many columns it can give up.
    pub spare: Column,
    pub glyph: char,
    pub glyph_width: Column,
}

impl Run {
    pub fn spaces(columns: Range<Column>, least: Column) -> Self {
        let spare = (columns.end - columns.start - least).max(0);
        Self {
            columns,
            spare,
            glyph: ' ',
            glyph_width: 1,
        }
    }
}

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
}

/// Every stretch of the diagram, in reading order. Spaces before `cursor` count as text.
pub(super) fn stretches(
    grid: &Grid,
    shape: &Shape,
    intended: &[Column],
    cursor: Option<(usize, Column)>,
) -> Vec<Stretch> {
    let mut all = Vec::with_capacity(shape.marks.len() + grid.height());
    for row in 0..grid.height() {
        let mut left = None;
        for right in shape.drawn_on(row).map(Some).chain([None]) {
            let start = left.map_or(0, |id: MarkId| shape.marks[id].end());
            let columns = start..right.map_or(grid.width(row), |id| shape.marks[id].column);
            let mut stretch = Stretch {
                row,
                left,
                right,
                columns,
                elastic: None,
                reserve: None,
            };
            if let Some(right) = right {
                let reader = Reader {
                    grid,
                    shape,
                    intended,
                    stretch: &stretch,
                    right,
                };
                let (elastic, reserve) = reader.runs();
                (stretch.elastic, stretch.reserve) = (elastic, reserve.or_else(|| reader.slack()));
            }
            all.push(stretch);
            left = right;
        }
    }
    keep_right_alignment(grid, shape, intended, &mut all);
    if let Some((row, column)) = cursor {
        let runs = all
            .iter_mut()
            .filter(|stretch| stretch.row == row)
            .filter_map(|stretch| stretch.elastic.as_mut());
        for run in runs.filter(|run| {
            run.glyph == ' ' && run.columns.start < column && column <= run.columns.end
        }) {
            *run = Run::spaces(column..run.columns.end, 1);
        }
    }
    all
}

struct Reader<'a> {
    grid: &'a Grid<'a>,
    shape: &'a Shape,
    intended: &'a [Column],
    stretch: &'a Stretch,
    right: MarkId,
}

impl Reader<'_> {
    fn kind(&self, column: Column) -> Kind {
        self.grid.at(self.stretch.row, column).kind
    }

    /// Where the cells that pass `test` and end at `end` begin.
    fn back(&self, end: Column, test: impl Fn(Column) -> bool) -> Column {
        end - (self.stretch.columns.start..end)
            .rev()
            .take_while(|&column| test(column))
            .count() as Column
    }

    fn runs(&self) -> (Option<Run>, Option<Run>) {
        let Range { start, end } = self.stretch.columns;
        let (left, right) = (
            self.stretch.left.map(|id| &self.shape.marks[id]),
            &self.shape.marks[self.right],
        );
        let body_end = self.back(end, |column| self.kind(column) == Kind::Space);
        let padding = Run::spaces(
            body_end..end,
            Column::from(left.is_some() || body_end > start),
        );
        if body_end == start {
            let is_joined =
                start == end && left.is_some_and(|left| left.reaches_right || right.reaches_left);
            return ((!is_joined).then_some(padding), None);
        }
        let tip = self.back(body_end, |column| self.kind(column) == Kind::Head);
        let last_line =
            || self.line_ending_at(self.back(body_end, |column| self.kind(column) != Kind::Line));
        let ends_in_line = tip > start && self.kind(tip - 1) == Kind::Line;
        let is_cell = self
            .stretch
            .left
            .is_some_and(|left| self.shape.is_cell(left, self.right));
        let is_border = right.reaches_left
            && right.is(Kind::Joint)
            && left.is_some_and(|left| left.reaches_right);
        let is_arrow = ends_in_line && !is_cell && end - body_end == 1 && left.is_some();
        let touches = body_end == end && (ends_in_line || tip < body_end);
        if is_border || is_arrow || touches {
            match last_line() {
                Some(line) => return (Some(line), None),
                None if touches => return (self.gap_before_last_label(body_end, 1), None),
                None => {}
            }
        }
        if self.shape.role(self.right) == Role::Connector {
            let gap = self
                .gap_before_last_label(body_end, 3)
                .filter(|gap| !self.is_shared_indent(gap));
            let is_beside_wall = self
                .stretch
                .left
                .is_some_and(|left| self.shape.role(left) != Role::Connector);
            return match gap {
                // A label belongs to the connector that it stands against.
                Some(gap) if end - body_end <= 1 => (Some(gap), None),
                gap => (Some(padding), gap.filter(|_| !is_beside_wall)),
            };
        }
        let is_rule = (start..body_end).all(|column| self.kind(column) != Kind::Text);
        (Some(padding), last_line().filter(|_| is_rule))
    }

    /// The spaces that a wall stopped short by, where the rest of its row is in place all the same.
    fn slack(&self) -> Option<Run> {
        let (shape, Range { start, end }) = (self.shape, self.stretch.columns.clone());
        let error = |id: MarkId| shape.marks[id].column - self.intended[shape.rail_of(id)];
        let left = self.stretch.left?;
        if error(left) >= 0
            || error(self.right) != 0
            || !matches!(shape.role(left), Role::RightWall(_))
        {
            return None;
        }
        let label = (start..end).find(|&column| self.kind(column) != Kind::Space)?;
        let least = (label - start + error(left)).max(1);
        Some(Run::spaces(start..label, least))
    }

    /// Whether the label after a gap starts in line with others, as in a table with no frame.
    fn is_shared_indent(&self, gap: &Run) -> bool {
        let (grid, shape) = (self.grid, self.shape);
        let is_in_place = |id: MarkId| shape.marks[id].column == self.intended[shape.rail_of(id)];
        let starts_alike = |id: MarkId| {
            let kind = |column| grid.at(shape.marks[id].row, column).kind;
            kind(gap.columns.end) == Kind::Text
                && gap
                    .columns
                    .clone()
                    .all(|column| kind(column) == Kind::Space)
        };
        let mut others = shape.along(shape.rail_of(self.right)).take(MOST_WITNESSES);
        !is_in_place(self.right)
            && self.stretch.left.is_none_or(is_in_place)
            && others.any(|id| is_in_place(id) && starts_alike(id))
    }

    fn line_ending_at(&self, end: Column) -> Option<Run> {
        let last = self.grid.at(self.stretch.row, end - 1);
        let start = self.back(end, |column| {
            self.grid.at(self.stretch.row, column).glyph == last.glyph
        });
        let glyph_width = Column::from(self.grid.at(self.stretch.row, start).width);
        // Any shorter, and a run of `-` would read as a dash, an operator or a flag.
        let least = match (last.glyph.is_ascii(), self.kind(start - 1), self.kind(end)) {
            (false, ..) | (true, Kind::Joint, Kind::Joint) => glyph_width,
            (true, Kind::Joint | Kind::Bar, _) | (true, _, Kind::Joint | Kind::Bar) => 2,
            _ => 3,
        };
        let is_word = last.glyph.is_ascii()
            && least == 3
            && end - start < 3
            && self.kind(end + 1) == Kind::Space;
        let spare = (end - start - least).max(0);
        (start < end && !is_word).then_some(Run {
            columns: start..end,
            spare,
            glyph: last.glyph,
            glyph_width,
        })
    }

    /// The nearest run of at least `least` spaces before `end`.
    fn gap_before_last_label(&self, end: Column, least: Column) -> Option<Run> {
        let mut end = end;
        while end > self.stretch.columns.start {
            let gap_end = self.back(end, |column| self.kind(column) != Kind::Space);
            end = self.back(gap_end, |column| self.kind(column) == Kind::Space);
            let is_between_words =
                self.kind(end - 1) == Kind::Text && self.kind(gap_end) == Kind::Text;
            let is_indent = end == 0 && gap_end > 0;
            if is_indent || gap_end - end >= least.max(if is_between_words { 3 } else { 1 }) {
                return Some(Run::spaces(
                    end..gap_end,
                    if is_between_words {
                        2
                    } else {
                        Column::from(end > 0)
                    },
                ));
            }
        }
        None
    }
}

/// Makes the spaces before the text the elastic ones, in each column that is plainly right-aligned.
fn keep_right_alignment(grid: &Grid, shape: &Shape, intended: &[Column], all: &mut [Stretch]) {
    struct Entry {
        index: usize,
        before: Column,
        after: Column,
        is_straight: bool,
        is_number: bool,
    }
    let mut columns: BTreeMap<[RailId; 2], Vec<Entry>> = BTreeMap::new();
    for (index, stretch) in all.iter().enumerate() {
        let (Some(left), Some(right), Some(padding)) =
            (stretch.left, stretch.right, &stretch.elastic)
        else {
            continue;
        };
        if padding.glyph == ' '
            && padding.columns.start > stretch.columns.start
            && shape.is_cell(left, right)
        {
            let rails = [left, right].map(|mark| shape.rail_of(mark));
            let is_space = |column: &Column| grid.at(stretch.row, *column).kind == Kind::Space;
            let before = stretch.columns.clone().take_while(is_space).count() as Column;
            let is_digit = |column| grid.at(stretch.row, column).glyph.is_ascii_digit();
            columns.entry(rails).or_default().push(Entry {
                index,
                before,
                is_number: (stretch.columns.start + before..padding.columns.start).all(is_digit),
                after: padding.columns.end - padding.columns.start,
                is_straight: shape.width([left, right]) == intended[rails[1]] - intended[rails[0]],
            });
        }
    }
    for entries in columns.values() {
        // A heading may be aligned in another way.
        let are_numbers = entries[1..].iter().all(|entry| entry.is_number);
        let body = &entries[usize::from(entries[0].after != 1)..];
        let indents = || {
            body.iter()
                .filter(|entry| entry.is_straight)
                .map(|entry| entry.before)
        };
        let most_padding = if are_numbers { 1 } else { 3 };
        let is_ragged_left = indents().min() < indents().max()
            || indents().min() > Some(most_padding) && body.len() > 1;
        if is_ragged_left && body.iter().all(|entry| entry.after == 1) {
            for entry in body {
                let stretch = &mut all[entry.index];
                let start = stretch.columns.start;
                stretch.elastic = Some(Run::spaces(start..start + entry.before, 1));
            }
        }
    }
}
