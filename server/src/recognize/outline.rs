//! A top border on trial: whether its walls lead to a bottom that confirms it as a box.

use super::mark::{MarkId, Marks};
use crate::grid::{Column, Kind, Strokes};

/// How far a box's corners may disagree when its walls bear neither out.
const CORNER_TOLERANCE: Column = 8;
/// Narrower boxes are recognised when exact, and not guessed at.
const LEAST_GUESSED_WIDTH: Column = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)] // Padding in a `Part` would be copied byte by byte.
pub(super) enum Side {
    Left,
    Right,
    Divider,
}

/// A wall or a column divider of an outline.
#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    pub outline: usize,
    pub side: Side,
    /// The corner or junction that it hangs from.
    pub start: MarkId,
    /// Where that stands.
    pub column: Column,
}

#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub top: [MarkId; 2],
    /// The last border that confirmed it. In a table drawn with `+`, each divider does.
    pub bottom: Option<[MarkId; 2]>,
    /// The marks at which its column dividers start.
    pub dividers: Vec<MarkId>,
    /// Whether its walls may go on in the next row.
    pub is_open: bool,
    /// The last mark that either wall has come to.
    pub last_wall: MarkId,
    /// Its left and right wall on the row in hand.
    walls: [Option<MarkId>; 2],
    walled_rows: usize,
    top_width: Column,
    /// Whether its walls are as wide as its top on some row.
    has_top_width: bool,
    /// Their widths on the other rows, less repeats.
    other_widths: Vec<Column>,
    bare_rows: usize,
    /// The furthest that its left wall has been out.
    left_step: Column,
}

impl Outline {
    pub fn new(marks: &Marks, top: [MarkId; 2]) -> Self {
        Self {
            top,
            bottom: None,
            dividers: Vec::new(),
            is_open: true,
            last_wall: top[1],
            walls: [None; 2],
            walled_rows: 0,
            top_width: marks[top[1]].column - marks[top[0]].column,
            has_top_width: false,
            other_widths: Vec::new(),
            bare_rows: 0,
            left_step: 0,
        }
    }

    pub fn meet(&mut self, side: Side, mark: MarkId, step: Column) {
        match side {
            Side::Left => (self.walls[0], self.left_step) = (Some(mark), self.left_step.max(step)),
            Side::Right => self.walls[1] = Some(mark),
            Side::Divider => return,
        }
        self.last_wall = mark;
    }

    pub fn has_bottom_on(&self, marks: &Marks, row: usize) -> bool {
        self.bottom.is_some_and(|[left, _]| marks[left].row == row)
    }

    /// Extends, closes or gives up the outline, by the walls that it met on `row`.
    pub fn advance(&mut self, marks: &Marks, row: usize, can_go_on: impl Fn(MarkId) -> bool) {
        let walls = std::mem::take(&mut self.walls);
        let [Some(left), Some(right)] = walls else {
            return self.go_without_a_wall(marks, row, walls, can_go_on);
        };
        self.bare_rows = 0;
        if marks[left].is(Kind::Bar) && marks[right].is(Kind::Bar) {
            self.is_open = true;
            return self.note_walls(marks, [left, right], false);
        }
        self.is_open = can_go_on(left) && can_go_on(right);
        let can_close = |id: MarkId| {
            marks[id].is_plus() || marks[id].is(Kind::Joint) && !marks[id].has(Strokes::DOWN)
        };
        let is_border =
            marks[left].is_joined_to(&marks[right]) && can_close(left) && can_close(right);
        if is_border && self.is_confirmed_by(marks, [left, right]) {
            self.bottom = Some([left, right]);
        }
        self.note_walls(marks, [left, right], is_border);
    }

    fn go_without_a_wall(
        &mut self,
        marks: &Marks,
        row: usize,
        walls: [Option<MarkId>; 2],
        can_go_on: impl Fn(MarkId) -> bool,
    ) {
        self.bare_rows = if walls == [None; 2] {
            self.bare_rows + 1
        } else {
            0
        };
        // ASCII forks and joins look too much like borders to be given the benefit of a bare row.
        let most_bare_rows = usize::from(!marks[self.top[0]].is_plus());
        self.is_open = walls.into_iter().flatten().all(can_go_on)
            && self.bare_rows <= most_bare_rows
            && (walls[0].is_some() || !self.has_bottom_on(marks, row - 1));
    }

    #[inline(always)]
    fn note_walls(&mut self, marks: &Marks, [left, right]: [MarkId; 2], is_border: bool) {
        if marks[right].column <= marks[left].end() {
            return;
        }
        self.walled_rows += 1;
        let width = marks[right].column - marks[left].column;
        if is_border {
            return;
        }
        if width == self.top_width {
            self.has_top_width = true;
        } else if !self.other_widths.contains(&width) {
            self.other_widths.push(width);
        }
    }

    /// Whether a border is the bottom, and not some other line that the walls ran into.
    fn is_confirmed_by(&self, marks: &Marks, bottom: [MarkId; 2]) -> bool {
        let width = |[left, right]: [MarkId; 2]| marks[right].column - marks[left].column;
        let (upper, lower) = (self.top_width, width(bottom));
        let (top, left) = (&marks[self.top[0]], &marks[bottom[0]]);
        let rows = left.row - top.row - 1;
        if rows == 0 || upper.max(lower) + 1 < LEAST_GUESSED_WIDTH {
            let is_exact =
                upper == lower && top.column == left.column && self.other_widths.is_empty();
            return is_exact && self.walled_rows == rows && (rows > 0 || !top.is_plus());
        }
        let is_borne_out = self.has_top_width
            || self
                .other_widths
                .iter()
                .any(|&width| width.abs_diff(upper).min(width.abs_diff(lower)) <= 1);
        let is_close = (upper - lower).abs() <= CORNER_TOLERANCE || is_borne_out;
        2 * self.walled_rows >= rows
            && (upper == lower || is_close && self.left_step <= CORNER_TOLERANCE)
    }
}

/// The corners of the line that starts at `first`, if it could be the top of a box.
pub(super) fn top_border(marks: &Marks, first: MarkId) -> Option<[MarkId; 2]> {
    let is_corner = |id: MarkId| {
        let mark = &marks[id];
        mark.is_plus()
            || mark.is(Kind::Joint) && mark.has(Strokes::DOWN) && mark.cell.strokes().count() == 2
    };
    let last = marks.last_joined_to(first);
    let is_passing = marks[first].reaches_left && marks[last].reaches_right;
    (last > first && is_corner(first) && is_corner(last) && !is_passing).then_some([first, last])
}
