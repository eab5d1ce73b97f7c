//! Which runs of spaces or of line between two marks may be resized.

use std::ops::Range;

use super::Columns;
use crate::grid::{Cell, Column, Grid, Interval, Kind, Row};
use crate::model::{Mark, MarkId, Rails, Role};

/// So many spaces part two labels. Fewer part the words of one.
pub(super) const LABEL_GAP: i32 = 2;
/// So many spaces before a label are surely there to place it, and may be resized.
const WIDE_GAP: i32 = 3;
/// Any shorter, and a run of `-` that meets no joint or bar reads as a dash or a flag.
const MIN_FREE_DASHES: i32 = 3;
/// How many rows of a rail to compare, which keeps a tall one linear.
const MAX_ROWS_COMPARED: usize = 16;

/// A run of spaces or of one line glyph. A run of spaces may be empty.
#[derive(Clone, Debug)]
pub(super) struct Run {
    pub columns: Range<Column>,
    /// How many columns it can give up. Below 0, how many it must gain.
    pub spare: i32,
    pub glyph: char,
    pub glyph_width: i32,
}

impl Run {
    /// Spaces that may shrink to `min`.
    pub fn spaces(columns: Range<Column>, min: i32) -> Self {
        Self {
            spare: (columns.length() - min).max(0),
            columns,
            glyph: ' ',
            glyph_width: 1,
        }
    }

    pub fn is_spaces(&self) -> bool {
        self.glyph == ' '
    }
}

/// Reads the stretch that ends at the mark `right`.
pub(super) struct RunFinder<'a> {
    grid: &'a Grid,
    rails: &'a Rails,
    intended: &'a Columns,
    row: Row,
    pub columns: Range<Column>,
    left: Option<MarkId>,
    right: MarkId,
}

impl<'a> RunFinder<'a> {
    pub fn new(
        grid: &'a Grid,
        rails: &'a Rails,
        intended: &'a Columns,
        left: Option<MarkId>,
        right: MarkId,
    ) -> Self {
        let Mark { row, column, .. } = rails.marks[right];
        Self {
            grid,
            rails,
            intended,
            row,
            columns: left.map_or(Column(0), |id| rails.marks[id].end())..column,
            left,
            right,
        }
    }

    fn kind(&self, column: Column) -> Kind {
        self.grid.at(self.row, column).kind()
    }

    /// How far a mark is to the right of its intended column.
    fn error(&self, id: MarkId) -> i32 {
        self.rails.marks[id].column - self.intended[self.rails.rail_of(id)]
    }

    /// Goes back from `end` over the stretch's cells that pass `test`.
    fn back(&self, end: Column, test: impl Fn(Cell) -> bool) -> Column {
        let cells = self.grid.cells_in(self.row, self.columns.start..end);
        end - cells.iter().rev().take_while(|&&cell| test(cell)).count() as i32
    }

    /// The spaces that the stretch starts with.
    fn indent(&self) -> Range<Column> {
        let cells = self.grid.cells_in(self.row, self.columns.clone());
        let count = cells.iter().take_while(|cell| cell.is(Kind::Space)).count();
        self.columns.start..self.columns.start + count as i32
    }

    /// The elastic run (`e`) and the reserve (`r`):
    ///
    /// ```text
    /// │ rye     │    ┌─ Mill ────┐    ├──────▶ │    │     by cart │    │ ──────   │
    ///      eeeee             eeee      eeeeee        eeeee               rrrrrreee
    /// ```
    pub fn runs(&self) -> (Option<Run>, Option<Run>) {
        let Range { start, end } = self.columns;
        let (rails, right) = (self.rails, &self.rails.marks[self.right]);
        let left = self.left.map(|id| &rails.marks[id]);
        let body_end = self.back(end, |cell| cell.is(Kind::Space));
        let padding = Run::spaces(body_end..end, i32::from(left.is_some() || body_end > start));
        if body_end == start {
            let is_joined =
                start == end && left.is_some_and(|left| left.reaches_right || right.reaches_left);
            return ((!is_joined).then_some(padding), None);
        }
        let tip = self.back(body_end, |cell| cell.is(Kind::Head));
        let last_line = || self.line_ending_at(self.back(body_end, |cell| !cell.is(Kind::Line)));
        let ends_in_line = tip > start && self.kind(tip - 1) == Kind::Line;
        let is_cell = (self.left).is_some_and(|left| rails.is_cell(left, self.right));
        let is_border = right.reaches_left
            && right.is(Kind::Joint)
            && left.is_some_and(|left| left.reaches_right);
        let is_arrow = ends_in_line && !is_cell && end - body_end == 1 && left.is_some();
        let touches = body_end == end && (ends_in_line || tip < body_end);
        if is_border || is_arrow || touches {
            match last_line() {
                Some(line) => return (Some(line), None),
                // An arrow with a shaft of its own reads as well with a space after it.
                None if touches && self.grid.at(self.row, end - 1).glyph() == '→' => {
                    return (self.last_gap(body_end, 1).or(Some(padding)), None);
                }
                None if touches => return (self.last_gap(body_end, 1), None),
                None => {}
            }
        }
        if rails.role(self.right) == Role::Connector {
            if left.is_none() && self.is_flush_right(padding.columns.length()) {
                return (Some(Run::spaces(self.indent(), 0)), Some(padding));
            }
            let gap = (self.last_gap(body_end, WIDE_GAP)).filter(|gap| !self.is_shared_indent(gap));
            let is_beside_wall = (self.left).is_some_and(|id| rails.role(id) != Role::Connector);
            return match gap {
                // A label belongs to the connector that it stands against.
                Some(gap) if end - body_end <= 1 => (Some(gap), None),
                gap => (Some(padding), gap.filter(|_| !is_beside_wall)),
            };
        }
        let is_rule = self.back(body_end, |cell| !cell.is(Kind::Text)) == start;
        (Some(padding), is_rule.then(last_line).flatten())
    }

    /// The spaces that a wall stopped short by, where the rest of its row is in place all the same.
    ///
    /// ```text
    /// ┌───────┐      │
    /// │ rye │   sack │
    /// ```
    pub fn slack(&self) -> Option<Run> {
        let left = self.left?;
        let is_short_wall =
            self.error(left) < 0 && matches!(self.rails.role(left), Role::RightWall(_));
        if !is_short_wall || self.error(self.right) != 0 {
            return None;
        }
        let indent = self.indent();
        let min = (indent.length() + self.error(left)).max(1);
        (indent != self.columns).then(|| Run::spaces(indent, min))
    }

    /// Whether the straight rows of the rail all have text that ends `gap` spaces before it, and
    /// that starts in different columns.
    ///
    /// ```text
    ///  120  ├── rye
    /// 4500  └── oats
    /// ```
    fn is_flush_right(&self, gap: i32) -> bool {
        let (grid, rails) = (self.grid, self.rails);
        let others = rails
            .along(rails.rail_of(self.right))
            .take(MAX_ROWS_COMPARED);
        let margins = others.filter(|&id| self.error(id) == 0).map(|id| {
            let before = grid.cells_in(rails.marks[id].row, Column(0)..rails.marks[id].column);
            let is_ink = |cell: &Cell| !cell.is(Kind::Space);
            (
                before.iter().position(is_ink),
                before.iter().rev().position(is_ink),
            )
        });
        let indents = margins.clone().map(|(indent, _)| indent);
        margins.clone().all(|(_, own)| own == Some(gap as usize))
            && indents.clone().min() < indents.max()
    }

    /// Whether the label after a gap starts in line with others, as in a table with no frame.
    fn is_shared_indent(&self, gap: &Run) -> bool {
        let (grid, rails) = (self.grid, self.rails);
        let is_in_place = |id: MarkId| self.error(id) == 0;
        let is_blank =
            |row, columns: Range<Column>| columns.iter().all(|at| grid.at(row, at).is(Kind::Space));
        let starts_alike = |id: MarkId| {
            let Mark { row, column, .. } = rails.marks[id];
            (is_in_place(id) || is_blank(row, column - LABEL_GAP..column))
                && grid.at(row, gap.columns.end).is(Kind::Text)
                && is_blank(row, gap.columns.clone())
        };
        let others = rails.along(rails.rail_of(self.right));
        !is_in_place(self.right)
            && self.left.is_none_or(is_in_place)
            && others.take(MAX_ROWS_COMPARED).any(starts_alike)
    }

    fn line_ending_at(&self, end: Column) -> Option<Run> {
        let glyph = self.grid.at(self.row, end - 1).glyph();
        let start = self.back(end, |cell| cell.glyph() == glyph);
        let glyph_width = self.grid.at(self.row, start).width();
        let min = match (self.kind(start - 1), self.kind(end)) {
            _ if !glyph.is_ascii() => glyph_width,
            (Kind::Joint, Kind::Joint) => 1,
            (Kind::Joint | Kind::Bar, _) | (_, Kind::Joint | Kind::Bar) => 2,
            _ => MIN_FREE_DASHES,
        };
        // As in `a --> b`.
        let is_word =
            min == MIN_FREE_DASHES && end - start < min && self.kind(end + 1) == Kind::Space;
        (start < end && !is_word).then_some(Run {
            columns: start..end,
            spare: (end - start - min).max(0),
            glyph,
            glyph_width,
        })
    }

    /// The nearest run of at least `min` spaces before `end`, or else the row's indent.
    fn last_gap(&self, mut end: Column, min: i32) -> Option<Run> {
        while end > self.columns.start {
            let gap_end = self.back(end, |cell| !cell.is(Kind::Space));
            end = self.back(gap_end, |cell| cell.is(Kind::Space));
            let gap = end..gap_end;
            let is_between_words =
                self.kind(end - 1) == Kind::Text && self.kind(gap_end) == Kind::Text;
            let (needed, kept) = match is_between_words {
                _ if end == Column(0) => (1, 0),
                true => (WIDE_GAP, LABEL_GAP),
                false => (min, 1),
            };
            if gap.length() >= needed {
                return Some(Run::spaces(gap, kept));
            }
        }
        None
    }
}
