//! A candidate: a top border that is a box if its walls lead to a bottom.

use index_vec::define_index_type;

use crate::grid::{Column, Kind, Row, Strokes};
use crate::model::{MarkId, Marks};

/// How far a box's corners may disagree when its walls support neither.
const CORNER_TOLERANCE: i32 = 8;
/// Narrower boxes are recognised when exact, and not guessed at.
const MIN_GUESSED_WIDTH: i32 = 4;

define_index_type! {
    pub(super) struct CandidateId = u32;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Divider,
}

/// A wall or a column divider of a candidate.
#[derive(Clone, Copy, Debug)]
pub(super) struct Member {
    pub candidate: CandidateId,
    pub side: Side,
    /// The corner or junction that it hangs from.
    pub start: MarkId,
    /// The column of `start`.
    pub column: Column,
}

#[derive(Clone, Debug)]
pub(super) struct Candidate {
    pub top: [MarkId; 2],
    /// The last border that confirmed it. In a table drawn with `+`, each rule does.
    pub bottom: Option<[MarkId; 2]>,
    /// The marks at which its column dividers start.
    pub dividers: Vec<MarkId>,
    /// Whether its walls may go on in the next row.
    pub is_open: bool,
    /// The last mark that either wall has come to.
    pub last_wall: MarkId,
    /// Its left and right wall on the row in hand.
    walls: [Option<MarkId>; 2],
    /// How many rows have had both walls, with room between them.
    walled_rows: i32,
    /// The distances between the walls on those rows, borders aside, less repeats.
    widths: Vec<i32>,
    /// How many rows running have had neither wall.
    bare_rows: i32,
    /// The furthest that its left wall has been out.
    left_step: i32,
}

impl Candidate {
    pub fn new(top: [MarkId; 2]) -> Self {
        Self {
            top,
            bottom: None,
            dividers: Vec::new(),
            is_open: true,
            last_wall: top[1],
            walls: [None; 2],
            walled_rows: 0,
            widths: Vec::new(),
            bare_rows: 0,
            left_step: 0,
        }
    }

    /// Notes that one of its sides goes on in `mark`, which is `step` columns out.
    pub fn extend(&mut self, side: Side, mark: MarkId, step: i32) {
        match side {
            Side::Left => (self.walls[0], self.left_step) = (Some(mark), self.left_step.max(step)),
            Side::Right => self.walls[1] = Some(mark),
            Side::Divider => return,
        }
        self.last_wall = mark;
    }

    pub fn has_bottom_on(&self, marks: &Marks, row: Row) -> bool {
        self.bottom.is_some_and(|[left, _]| marks[left].row == row)
    }

    /// Keeps the candidate open, confirms it or gives it up, by the walls that it had on `row`.
    pub fn finish_row(&mut self, marks: &Marks, row: Row, can_go_on: impl Fn(MarkId) -> bool) {
        let walls = std::mem::take(&mut self.walls);
        self.bare_rows = match walls {
            [None, None] => self.bare_rows + 1,
            _ => 0,
        };
        self.is_open = walls.into_iter().flatten().all(can_go_on);
        let [Some(left), Some(right)] = walls else {
            // ASCII forks and joins look too much like borders to be allowed a row with no walls.
            let max_bare_rows = i32::from(!marks[self.top[0]].is_plus());
            self.is_open &= self.bare_rows <= max_bare_rows
                && (walls[0].is_some() || !self.has_bottom_on(marks, row - 1));
            return;
        };
        let can_close = |id: MarkId| {
            marks[id].is_plus() || marks[id].is(Kind::Joint) && !marks[id].has(Strokes::DOWN)
        };
        let is_border =
            marks[left].is_joined_to(&marks[right]) && can_close(left) && can_close(right);
        if is_border && self.is_confirmed_by(marks, [left, right]) {
            self.bottom = Some([left, right]);
        }
        if marks[right].column > marks[left].end() {
            self.walled_rows += 1;
            let width = marks.width([left, right]);
            if !is_border && !self.widths.contains(&width) {
                self.widths.push(width);
            }
        }
    }

    /// Whether a border is the bottom, and not some other line that the walls ran into.
    fn is_confirmed_by(&self, marks: &Marks, bottom: [MarkId; 2]) -> bool {
        let (upper, lower) = (marks.width(self.top), marks.width(bottom));
        let (top_left, bottom_left) = (&marks[self.top[0]], &marks[bottom[0]]);
        let rows = bottom_left.row - top_left.row - 1;
        if rows == 0 || upper.max(lower) + 1 < MIN_GUESSED_WIDTH {
            let is_exact = upper == lower
                && top_left.column == bottom_left.column
                && self.widths.iter().all(|&width| width == upper);
            return is_exact && self.walled_rows == rows && (rows > 0 || !top_left.is_plus());
        }
        let supports_a_border =
            |&width: &i32| (width - upper).abs().min((width - lower).abs()) <= 1;
        let is_close =
            (upper - lower).abs() <= CORNER_TOLERANCE || self.widths.iter().any(supports_a_border);
        2 * self.walled_rows >= rows
            && (upper == lower || is_close && self.left_step <= CORNER_TOLERANCE)
    }
}

/// The corners of the line that starts at `first`, if it could be the top of a box.
pub(super) fn top_border(marks: &Marks, first: MarkId) -> Option<[MarkId; 2]> {
    let can_open = |id: MarkId| {
        let mark = &marks[id];
        mark.is_plus()
            || mark.is(Kind::Joint) && mark.has(Strokes::DOWN) && mark.cell.strokes().count() == 2
    };
    let last = marks[first].line_end;
    // `--+---+--` is a line with two junctions.
    let is_passing = marks[first].reaches_left && marks[last].reaches_right;
    (last > first && can_open(first) && can_open(last) && !is_passing).then_some([first, last])
}
