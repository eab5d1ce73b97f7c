//! Which runs of spaces or of line between two marks may be resized.

use std::ops::Range;

use crate::grid::{Cell, Column, Grid, Kind, Like};
use crate::recognize::{Mark, MarkId, Role, Shape};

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

/// Reads the stretch that ends at the mark `right`.
pub(super) struct Reader<'a> {
    grid: &'a Grid<'a>,
    shape: &'a Shape,
    intended: &'a [Column],
    cells: &'a [Cell],
    row: usize,
    pub columns: Range<Column>,
    left: Option<MarkId>,
    right: MarkId,
}

impl<'a> Reader<'a> {
    #[inline(always)]
    pub fn new(
        grid: &'a Grid,
        shape: &'a Shape,
        intended: &'a [Column],
        left: Option<MarkId>,
        right: MarkId,
    ) -> Self {
        let Mark { row, column, .. } = shape.marks[right];
        Self {
            grid,
            shape,
            intended,
            cells: grid.cells(row),
            row,
            columns: left.map_or(0, |id| shape.marks[id].end())..column,
            left,
            right,
        }
    }

    fn kind(&self, column: Column) -> Kind {
        self.cells
            .get(column as usize)
            .map_or(Kind::Space, |cell| cell.kind())
    }

    /// Where the cells that are `like` and end at `end` begin.
    #[inline]
    fn back(&self, end: Column, like: Like) -> Column {
        end - like.trailing(self.up_to(end)) as Column
    }

    fn up_to(&self, end: Column) -> &[Cell] {
        &self.cells[self.columns.start as usize..end as usize]
    }

    /// The spaces that the stretch starts with.
    pub fn indent(&self) -> Range<Column> {
        let count = Like::kind(Kind::Space).leading(self.up_to(self.columns.end));
        self.columns.start..self.columns.start + count as Column
    }

    /// The elastic run and the reserve.
    pub fn runs(&self) -> (Option<Run>, Option<Run>) {
        let Range { start, end } = self.columns;
        let (left, right) = (
            self.left.map(|id| &self.shape.marks[id]),
            &self.shape.marks[self.right],
        );
        let body_end = self.back(end, Like::kind(Kind::Space));
        let padding = Run::spaces(
            body_end..end,
            Column::from(left.is_some() || body_end > start),
        );
        if body_end == start {
            let is_joined =
                start == end && left.is_some_and(|left| left.reaches_right || right.reaches_left);
            return ((!is_joined).then_some(padding), None);
        }
        let tip = self.back(body_end, Like::kind(Kind::Head));
        let last_line = || self.line_ending_at(self.back(body_end, !Like::kind(Kind::Line)));
        let ends_in_line = tip > start && self.kind(tip - 1) == Kind::Line;
        let is_cell = self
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
                .left
                .is_some_and(|left| self.shape.role(left) != Role::Connector);
            return match gap {
                // A label belongs to the connector that it stands against.
                Some(gap) if end - body_end <= 1 => (Some(gap), None),
                gap => (Some(padding), gap.filter(|_| !is_beside_wall)),
            };
        }
        let is_rule = self.back(body_end, !Like::kind(Kind::Text)) == start;
        (Some(padding), is_rule.then(last_line).flatten())
    }

    /// The spaces that a wall stopped short by, where the rest of its row is in place all the same.
    pub fn slack(&self) -> Option<Run> {
        let shape = self.shape;
        let error = |id: MarkId| shape.marks[id].column - self.intended[shape.rail_of(id)];
        let left = self.left?;
        if error(left) >= 0
            || error(self.right) != 0
            || !matches!(shape.role(left), Role::RightWall(_))
        {
            return None;
        }
        let indent = self.indent();
        let least = (indent.end - indent.start + error(left)).max(1);
        (indent != self.columns).then(|| Run::spaces(indent, least))
    }

    /// Whether the label after a gap starts in line with others, as in a table with no frame.
    fn is_shared_indent(&self, gap: &Run) -> bool {
        let (grid, shape) = (self.grid, self.shape);
        let is_in_place = |id: MarkId| shape.marks[id].column == self.intended[shape.rail_of(id)];
        let starts_alike = |id: MarkId| {
            let kind = |column| grid.at(shape.marks[id].row, column).kind();
            kind(gap.columns.end) == Kind::Text
                && gap
                    .columns
                    .clone()
                    .all(|column| kind(column) == Kind::Space)
        };
        let has_padding = |id: MarkId| {
            let Mark { row, column, .. } = shape.marks[id];
            (column - 2..column).all(|at| grid.at(row, at).kind() == Kind::Space)
        };
        let mut others = shape.along(shape.rail_of(self.right)).take(MOST_WITNESSES);
        !is_in_place(self.right)
            && self.left.is_none_or(is_in_place)
            && others.any(|id| (is_in_place(id) || has_padding(id)) && starts_alike(id))
    }

    fn line_ending_at(&self, end: Column) -> Option<Run> {
        let last = self.grid.at(self.row, end - 1);
        let start = self.back(end, Like::glyph(last.glyph()));
        let glyph_width = Column::from(self.grid.at(self.row, start).width());
        // Any shorter, and a run of `-` would read as a dash, an operator or a flag.
        let least = match (
            last.glyph().is_ascii(),
            self.kind(start - 1),
            self.kind(end),
        ) {
            (false, ..) | (true, Kind::Joint, Kind::Joint) => glyph_width,
            (true, Kind::Joint | Kind::Bar, _) | (true, _, Kind::Joint | Kind::Bar) => 2,
            _ => 3,
        };
        let is_word = last.glyph().is_ascii()
            && least == 3
            && end - start < 3
            && self.kind(end + 1) == Kind::Space;
        let spare = (end - start - least).max(0);
        (start < end && !is_word).then_some(Run {
            columns: start..end,
            spare,
            glyph: last.glyph(),
            glyph_width,
        })
    }

    /// The nearest run of at least `least` spaces before `end`.
    fn gap_before_last_label(&self, end: Column, least: Column) -> Option<Run> {
        let mut end = end;
        while end > self.columns.start {
            let gap_end = self.back(end, !Like::kind(Kind::Space));
            end = self.back(gap_end, Like::kind(Kind::Space));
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
