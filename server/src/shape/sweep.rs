//! Follows strokes down a diagram, row by row, and notes which top borders turn out to be boxes.
//!
//! A wall may be any distance out and a connector may not, yet a top border looks like a fork until
//! its bottom confirms it. So each is taken for a box at first, and the sweep is repeated without
//! those that were not.

use std::cell::OnceCell;

use super::evidence::{Meeting, pinned_until};
use super::lookalike::exact_rows;
use super::mark::{MarkId, Marks};
use super::pairing::pair_up;
use crate::grid::{Column, Grid, Kind, Strokes};

const MOST_SWEEPS: usize = 4;
/// How far a box's corners may disagree when its walls bear neither out.
const CORNER_TOLERANCE: Column = 8;
/// Smaller boxes are recognised when exact, and not guessed at.
const LEAST_GUESSED_WIDTH: Column = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Side {
    Left,
    Right,
    Divider,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Part {
    outline: usize,
    pub side: Side,
    /// The mark at which the wall or divider starts.
    start: MarkId,
}

/// A stroke that may go on in the next row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Open {
    pub mark: MarkId,
    pub column: Column,
    /// Where it may return to: a wall's or divider's first column, or a connector's column a row before.
    pub earlier: Column,
    /// How many rows have passed without it.
    pub missed: usize,
    pub part: Option<Part>,
    pub is_linked: bool,
    /// Set after a `+---+`, which may be a divider or the bottom.
    pub may_end: bool,
}

/// A top border, and what became of its walls.
#[derive(Clone, Debug)]
pub(super) struct Outline {
    pub top: [MarkId; 2],
    pub bottom: Option<[MarkId; 2]>,
    /// The marks at which its column dividers start.
    pub dividers: Vec<MarkId>,
    /// The widths of the rows that have both walls.
    widths: Vec<Column>,
    on_this_row: [Option<MarkId>; 2],
    rows_without_walls: usize,
    /// The furthest that its left wall has been out.
    left_step: Column,
    is_open: bool,
}

/// How a mark hangs from the one above it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub above: MarkId,
    /// How far it is out, after the drift to its left.
    pub step: Column,
    pub is_borne_out: bool,
}

pub(super) struct Sweep {
    pub links: Vec<Option<Link>>,
    pub outlines: Vec<Outline>,
    /// The top borders that no bottom confirmed.
    pub unconfirmed: Vec<[MarkId; 2]>,
}

pub(super) fn sweep(grid: &Grid, marks: &Marks) -> Sweep {
    let mut last_rows = vec![usize::MAX; marks.len()];
    let mut unconfirmed = Vec::new();
    let exact_rows = OnceCell::new();
    let mut sweeps = 0;
    loop {
        let mut pass = Pass {
            grid,
            marks,
            last_rows: &last_rows,
            exact_rows: &exact_rows,
            links: vec![None; marks.len()],
            parts: vec![None; marks.len()],
            outlines: Vec::new(),
            open: Vec::new(),
            is_first: sweeps == 0,
            has_guessed: false,
            has_miscounted: false,
        };
        let mut scratch = Scratch::default();
        (0..grid.height()).for_each(|row| pass.take_row(row, &mut scratch));
        let overreach = pass.overreach();
        let Pass {
            links,
            mut outlines,
            has_guessed,
            has_miscounted,
            ..
        } = pass;
        unconfirmed.extend(
            outlines
                .iter()
                .filter(|o| o.bottom.is_none())
                .map(|o| o.top),
        );
        sweeps += 1;
        let is_settled = if overreach.is_empty() {
            !(has_miscounted && has_guessed && sweeps == 1)
        } else {
            !has_guessed && !has_miscounted
        };
        if is_settled || sweeps == MOST_SWEEPS {
            outlines.retain(|outline| outline.bottom.is_some());
            return Sweep {
                links,
                outlines,
                unconfirmed,
            };
        }
        for (start, last_row) in overreach {
            last_rows[start] = last_row;
        }
    }
}

struct Pass<'a> {
    grid: &'a Grid<'a>,
    marks: &'a Marks,
    /// For a mark that starts a wall or a divider, the last row that earlier sweeps allow it.
    last_rows: &'a [usize],
    exact_rows: &'a OnceCell<Vec<bool>>,
    links: Vec<Option<Link>>,
    parts: Vec<Option<Part>>,
    outlines: Vec<Outline>,
    open: Vec<Open>,
    is_first: bool,
    has_guessed: bool,
    has_miscounted: bool,
}

/// Buffers that every row reuses.
#[derive(Default)]
struct Scratch {
    rising: Vec<MarkId>,
    pairs: Vec<(usize, usize)>,
    carried: Vec<Open>,
}

impl Pass<'_> {
    fn take_row(&mut self, row: usize, scratch: &mut Scratch) {
        let marks = self.marks;
        scratch.rising.clear();
        scratch
            .rising
            .extend(marks.on(row).filter(|&id| marks[id].has(Strokes::UP)));
        self.link(row, scratch);
        for index in 0..self.open.len() {
            if let Some(Part {
                outline,
                side: Side::Left,
                ..
            }) = self.open[index].part
            {
                self.advance(outline, row);
            }
        }
        self.start_parts(row);
        self.reopen(row, &scratch.carried);
    }

    /// Links the row's marks to the open strokes, and leaves in `carried` those that found none.
    fn link(
        &mut self,
        row: usize,
        Scratch {
            rising,
            pairs,
            carried,
        }: &mut Scratch,
    ) {
        let mut meeting = Meeting {
            is_cautious: false,
            is_exact: false,
            pinned_until: -1,
            grid: self.grid,
            marks: self.marks,
            row,
            open: &self.open,
            rising,
        };
        if !pair_exactly(&meeting, pairs) {
            meeting.is_exact = self.exact_rows.get_or_init(|| exact_rows(self.grid))[row];
            meeting.pinned_until = pinned_until(self.grid, row, &self.open);
            *pairs = pair_up(&meeting);
            if meeting.is_miscounted(pairs) {
                self.has_miscounted = true;
                // Until a sweep has weeded out the forks, a lost wall says little.
                if !self.is_first {
                    meeting.is_cautious = true;
                    *pairs = pair_up(&meeting);
                }
            }
        }
        carried.clear();
        let mut pairs = pairs.iter().peekable();
        let mut drift = 0;
        for (upper, open) in self.open.iter().enumerate() {
            let Some(&(_, lower)) = pairs.next_if(|pair| pair.0 == upper) else {
                // A wall that found nothing may be a connector that would have.
                self.has_guessed |= open.part.is_some() && !open.may_end && !rising.is_empty();
                let column = open.column + drift;
                carried.push(Open {
                    column,
                    earlier: if open.part.is_some() {
                        open.earlier
                    } else {
                        open.column
                    },
                    missed: open.missed + 1,
                    ..*open
                });
                continue;
            };
            let (id, mark) = (rising[lower], &self.marks[rising[lower]]);
            let step = meeting.step(open, mark, drift);
            let is_borne_out = step > 0 && meeting.is_borne_out(upper, lower);
            self.links[id] = Some(Link {
                above: open.mark,
                step,
                is_borne_out,
            });
            // One `+---+` directly under another starts a new box.
            let is_stacked = mark.is_plus()
                && self.marks[open.mark].is_plus()
                && (open.may_end || self.is_top(open));
            let part = open.part.filter(|_| !is_stacked);
            self.parts[id] = part;
            drift = mark.column - open.column;
            self.has_guessed |= drift != 0 || open.missed > 1;
            if let Some(part) = part.filter(|part| part.side != Side::Divider) {
                let outline = &mut self.outlines[part.outline];
                outline.on_this_row[part.side as usize] = Some(id);
                if part.side == Side::Left {
                    outline.left_step = outline.left_step.max(step);
                }
            }
        }
    }

    fn first_of(&self, part: Part) -> MarkId {
        match part.side {
            Side::Divider => part.start,
            side => self.outlines[part.outline].top[side as usize],
        }
    }

    fn is_top(&self, open: &Open) -> bool {
        open.part
            .is_some_and(|part| self.outlines[part.outline].top.contains(&open.mark))
    }

    /// Extends, closes or gives up an outline, by what its walls met on `row`.
    fn advance(&mut self, index: usize, row: usize) {
        let marks = self.marks;
        let outline = &mut self.outlines[index];
        let walls = std::mem::take(&mut outline.on_this_row);
        let was_border = outline
            .bottom
            .is_some_and(|[left, _]| marks[left].row + 1 == row);
        let runs_into_a_top = |id: MarkId| {
            marks[id].is_plus()
                && marks[id].is_junction()
                && top_border(marks, marks[id].segment)
                    .is_some_and(|top| self.parts[top[0]].is_none() && self.parts[top[1]].is_none())
        };
        let goes_on = walls
            .iter()
            .flatten()
            .all(|&id| marks[id].has(Strokes::DOWN) && !runs_into_a_top(id));
        let has_walls = walls.iter().any(Option::is_some);
        outline.rows_without_walls = if has_walls {
            0
        } else {
            outline.rows_without_walls + 1
        };
        outline.is_open = goes_on
            && outline.rows_without_walls <= usize::from(!marks[outline.top[0]].is_plus())
            && (walls[0].is_some() || !was_border)
            && row < self.last_rows[outline.top[0]];
        if let [Some(left), Some(right)] = walls {
            let is_corner = |id: MarkId| {
                marks[id].is(Kind::Joint) && (marks[id].is_plus() || !marks[id].has(Strokes::DOWN))
            };
            let is_border =
                marks[left].segment == marks[right].segment && is_corner(left) && is_corner(right);
            if is_border && confirms(marks, outline, [left, right]) {
                outline.bottom = Some([left, right]);
            } else if marks[right].column > marks[left].end() {
                outline
                    .widths
                    .push(marks[right].column - marks[left].column);
            }
        }
    }

    /// Starts the walls of each top border on `row`, and the dividers that hang from any border.
    fn start_parts(&mut self, row: usize) {
        let marks = self.marks;
        for id in marks.on(row).filter(|&id| marks[id].segment == id) {
            let Some(last) = last_of_segment(marks, id) else {
                continue;
            };
            let is_free = self.parts[id].is_none() && self.parts[last].is_none();
            if let Some(top) = top_border(marks, id).filter(|_| is_free && self.last_rows[id] > row)
            {
                let outline = self.outlines.len();
                self.parts[id] = Some(Part {
                    outline,
                    side: Side::Left,
                    start: id,
                });
                self.parts[last] = Some(Part {
                    outline,
                    side: Side::Right,
                    start: id,
                });
                self.outlines.push(Outline {
                    top,
                    bottom: None,
                    dividers: Vec::new(),
                    widths: Vec::new(),
                    on_this_row: [None; 2],
                    rows_without_walls: 0,
                    left_step: 0,
                    is_open: true,
                });
            }
            self.start_dividers(id, last);
        }
    }

    fn start_dividers(&mut self, first: MarkId, last: MarkId) {
        let mut inside = None;
        for id in first..last {
            let mark = &self.marks[id];
            match (self.parts[id], inside) {
                (Some(part), _) => inside = (part.side != Side::Right).then_some(part.outline),
                (None, Some(outline)) => {
                    let is_entry = mark.is_plus()
                        && self.links[id].is_some_and(|link| {
                            !self.marks[link.above].is_between_words
                                && self.grid.at(mark.row - 1, self.marks[first].column).kind
                                    != Kind::Bar
                        });
                    let is_allowed =
                        self.outlines[outline].is_open && self.last_rows[id] > mark.row;
                    if mark.is_junction() && mark.has(Strokes::DOWN) && is_allowed && !is_entry {
                        self.parts[id] = Some(Part {
                            outline,
                            side: Side::Divider,
                            start: id,
                        });
                        self.outlines[outline].dividers.push(id);
                    }
                }
                (None, None) => {}
            }
        }
    }

    /// Makes the strokes that `row` leaves open the ones that the next row meets.
    fn reopen(&mut self, row: usize, carried: &[Open]) {
        let marks = self.marks;
        let mut open = std::mem::take(&mut self.open);
        open.clear();
        for id in marks.on(row).filter(|&id| marks[id].has(Strokes::DOWN)) {
            let part = self.parts[id].filter(|part| self.outlines[part.outline].is_open);
            let bottom = part.and_then(|part| self.outlines[part.outline].bottom);
            let column = marks[id].column;
            open.push(Open {
                mark: id,
                column,
                earlier: marks[part.map_or(self.links[id].map_or(id, |link| link.above), |part| {
                    self.first_of(part)
                })]
                .column,
                missed: 0,
                part,
                is_linked: self.links[id].is_some(),
                may_end: bottom.is_some_and(|[left, _]| {
                    marks[left].row == row
                        && self.grid.at(row + 1, marks[left].column).kind != Kind::Bar
                }),
            });
        }
        for &stroke in carried {
            let is_wall =
                |part: &Part| part.side != Side::Divider && self.outlines[part.outline].is_open;
            let part = stroke.part.filter(is_wall);
            let is_interrupted = stroke.missed == 1
                && !marks[stroke.mark].is_plus()
                && matches!(
                    self.grid.at(row, stroke.earlier).kind,
                    Kind::Text | Kind::Space | Kind::Line
                );
            if part.is_some() || is_interrupted {
                open.push(Open {
                    part,
                    may_end: false,
                    ..stroke
                });
            }
        }
        if !carried.is_empty() {
            open.sort_by_key(|stroke| stroke.column);
        }
        self.open = open;
    }

    /// Drops the dividers that reach no border. Returns the start of each wall or divider that was
    /// followed further than its box bears out, with the last row that it may have.
    fn overreach(&mut self) -> Vec<(MarkId, usize)> {
        let marks = self.marks;
        let mut ends = vec![0; marks.len()];
        for (id, part) in self.parts.iter().enumerate() {
            if let Some(part) = part {
                ends[part.start] = id;
            }
        }
        let mut overreach = Vec::new();
        for outline in &mut self.outlines {
            let last_row = outline.bottom.map_or(0, |[left, _]| marks[left].row);
            if marks[ends[outline.top[0]]].row > last_row {
                overreach.push((outline.top[0], last_row));
            }
            outline.dividers.retain(|&start| {
                let end = &marks[ends[start]];
                let lands =
                    self.grid.at(end.row + 1, end.column).kind == Kind::Line && end.is(Kind::Bar);
                let is_divider =
                    ends[start] != start && end.row <= last_row && (end.is_junction() || lands);
                if !is_divider && ends[start] != start && marks[start].row < last_row {
                    overreach.push((start, 0));
                }
                is_divider
            });
        }
        overreach
    }
}

/// Pairs the strokes that share a column, and says whether that leaves nothing in doubt.
fn pair_exactly(meeting: &Meeting, pairs: &mut Vec<(usize, usize)>) -> bool {
    pairs.clear();
    let column = |lower: usize| {
        meeting
            .rising
            .get(lower)
            .map(|&id| meeting.marks[id].column)
    };
    let mut lower = 0;
    let mut is_wall_lost = false;
    for (upper, open) in meeting.open.iter().enumerate() {
        while column(lower).is_some_and(|column| column < open.column) {
            lower += 1;
        }
        if open.column != open.earlier {
            return false;
        }
        if column(lower) == Some(open.column) {
            pairs.push((upper, lower));
            lower += 1;
        } else {
            is_wall_lost |= open.part.is_some();
        }
    }
    meeting.rising.is_empty()
        || pairs.len() == meeting.open.len()
        || pairs.len() == meeting.rising.len() && !is_wall_lost
}

fn last_of_segment(marks: &Marks, first: MarkId) -> Option<MarkId> {
    let rest = first + 1..marks.on(marks[first].row).end;
    let is_in_title = |id: MarkId| marks[id].is_foreign || marks[id].is(Kind::Head);
    let joined = rest.take_while(|&id| {
        marks[id].segment == first || is_in_title(id) && marks[id - 1].segment >= first
    });
    marks[first]
        .reaches_right
        .then(|| joined.filter(|&id| marks[id].segment == first).last())?
}

/// The corners of the segment that starts at `first`, if they could be the top of a box.
fn top_border(marks: &Marks, first: MarkId) -> Option<[MarkId; 2]> {
    let is_corner = |id: MarkId| {
        let mark = &marks[id];
        mark.is_plus()
            || mark.is(Kind::Joint) && mark.has(Strokes::DOWN) && mark.cell.strokes.count() == 2
    };
    let last = is_corner(first).then(|| last_of_segment(marks, first))??;
    let is_passing = marks[first].reaches_left && marks[last].reaches_right;
    (is_corner(last) && !is_passing).then_some([first, last])
}

/// Whether a border is the bottom of `outline`, and not some other line that its walls ran into.
fn confirms(marks: &Marks, outline: &Outline, bottom: [MarkId; 2]) -> bool {
    let width = |[left, right]: [MarkId; 2]| marks[right].column - marks[left].column;
    let (upper, lower) = (width(outline.top), width(bottom));
    let (top, left) = (&marks[outline.top[0]], &marks[bottom[0]]);
    let rows = left.row - top.row - 1;
    if rows == 0 || upper.max(lower) + 1 < LEAST_GUESSED_WIDTH {
        let is_exact = upper == lower
            && top.column == left.column
            && outline.widths.iter().all(|&w| w == upper);
        return is_exact && outline.widths.len() == rows && (rows > 0 || !top.is_plus());
    }
    let is_near = |a: Column, b: Column| (a - b).abs() <= 1;
    let is_borne_out = outline
        .widths
        .iter()
        .any(|&w| is_near(w, upper) || is_near(w, lower));
    let is_in_place = outline.left_step <= CORNER_TOLERANCE;
    2 * outline.widths.len() >= rows
        && (upper == lower
            || is_in_place && ((upper - lower).abs() <= CORNER_TOLERANCE || is_borne_out))
}
