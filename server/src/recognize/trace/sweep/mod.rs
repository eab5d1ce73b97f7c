//! Follows strokes down a diagram, row by row, and notes which top borders turn out to be boxes.
//!
//! A wall may be any distance out and a connector may not, yet a top border looks like a fork until
//! its bottom confirms it. So each is taken for a box at first, and the sweep is repeated without
//! those that were not.

use index_vec::{IndexVec, index_vec};

use super::candidate::{Candidate, CandidateId, Member, Side, top_border};
use super::costs::RowMatcher;
use super::strand::{Strand, find_partners_in_place, rising_on};
use crate::grid::{Grid, Kind, Row, Strokes};
use crate::model::{MarkId, MarkIds, Marks};
use crate::recognize::lookalike::FrozenRows;

#[cfg(test)]
mod tests;

const MAX_PASSES: usize = 4;

/// How a mark hangs from the one above it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link {
    pub above: MarkId,
    /// How far it is out, after the drift to its left.
    pub step: i32,
    /// Whether an edited label explains the step.
    pub is_explained_by_label: bool,
    /// Whether messages show that both marks are on one lifeline.
    pub is_on_lifeline: bool,
}

impl Link {
    pub fn new(above: MarkId, step: i32) -> Self {
        Self {
            above,
            step,
            is_explained_by_label: false,
            is_on_lifeline: false,
        }
    }
}

pub(super) struct Sweep {
    pub links: IndexVec<MarkId, Option<Link>>,
    /// The candidates that a bottom confirmed.
    pub boxes: Vec<Candidate>,
    /// The top borders that none did.
    pub unconfirmed: Vec<[MarkId; 2]>,
    pub frozen_rows: FrozenRows,
}

pub(super) fn sweep(grid: &Grid, marks: &Marks) -> Sweep {
    let mut last_rows = LastRows::default();
    let mut unconfirmed = Vec::new();
    let frozen_rows = FrozenRows::default();
    let mut passes = 0;
    loop {
        passes += 1;
        let mut pass = Pass::new(grid, marks, &last_rows, &frozen_rows, passes == 1);
        pass.run();
        let overruns = pass.overruns();
        let is_settled = !pass.has_guessed || overruns.is_empty() && !pass.has_lost_wall;
        let (links, mut boxes) = (pass.links, pass.candidates.raw);
        let rejected = boxes.extract_if(.., |candidate| candidate.bottom.is_none());
        unconfirmed.extend(rejected.map(|candidate| candidate.top));
        if is_settled || passes == MAX_PASSES {
            unconfirmed.sort_unstable();
            unconfirmed.dedup();
            return Sweep {
                links,
                boxes,
                unconfirmed,
                frozen_rows,
            };
        }
        last_rows.0.resize(marks.len(), None);
        for (start, last_row) in overruns {
            last_rows.0[start] = Some(last_row);
        }
    }
}

/// For a mark that starts a candidate or a divider, the last row that earlier passes allow it.
#[derive(Default)]
struct LastRows(IndexVec<MarkId, Option<Row>>);

impl LastRows {
    /// The last row of what may not start at all.
    const NEVER: Row = Row(0);

    /// Whether what starts at `start` may go on after `row`.
    fn allow(&self, start: MarkId, row: Row) -> bool {
        let last = self.0.get(start).copied().flatten();
        last.is_none_or(|last| row < last)
    }
}

/// One way down the diagram.
struct Pass<'a> {
    grid: &'a Grid,
    marks: &'a Marks,
    last_rows: &'a LastRows,
    frozen_rows: &'a FrozenRows,
    is_first: bool,
    links: IndexVec<MarkId, Option<Link>>,
    members: IndexVec<MarkId, Option<Member>>,
    candidates: IndexVec<CandidateId, Candidate>,
    /// The strands that the row in hand has no mark for.
    carried: Vec<Strand>,
    /// Whether any link could have come out otherwise, had a top been taken for a fork.
    has_guessed: bool,
    /// Whether a wall found no partner in the first pass, when it may yet have been a fork's.
    has_lost_wall: bool,
}

impl<'a> Pass<'a> {
    fn new(
        grid: &'a Grid,
        marks: &'a Marks,
        last_rows: &'a LastRows,
        frozen_rows: &'a FrozenRows,
        is_first: bool,
    ) -> Self {
        Self {
            grid,
            marks,
            last_rows,
            frozen_rows,
            is_first,
            links: index_vec![None; marks.len()],
            members: index_vec![None; marks.len()],
            candidates: IndexVec::new(),
            carried: Vec::new(),
            has_guessed: false,
            has_lost_wall: false,
        }
    }

    fn run(&mut self) {
        let (mut strands, mut partners) = (Vec::new(), Vec::new());
        for row in self.grid.rows() {
            if find_partners_in_place(self.marks, row, &strands, &mut partners) {
                self.link_in_place(row, &strands, &partners);
            } else {
                self.link_by_alignment(row, &strands);
            }
            self.advance(row, &mut strands);
        }
    }

    /// Goes on from a row that has been linked to `strands`.
    fn advance(&mut self, row: Row, strands: &mut Vec<Strand>) {
        self.finish_row(row, strands);
        self.start_members(row);
        self.open_strands(row, strands);
    }

    fn link_in_place(&mut self, row: Row, strands: &[Strand], partners: &[Option<MarkId>]) {
        for (strand, &partner) in strands.iter().zip(partners) {
            match partner {
                Some(id) => self.link(strand, id, 0, false),
                None => self.carry(row, strand, 0),
            }
        }
    }

    /// Links the strands to a row whose marks may be out of their columns.
    fn link_by_alignment(&mut self, row: Row, strands: &[Strand]) {
        let rising: Vec<MarkId> = rising_on(self.marks, row).collect();
        let (grid, marks) = (self.grid, self.marks);
        let mut matcher = RowMatcher::new(grid, marks, self.frozen_rows, row, strands, &rising);
        let mut pairs = matcher.pairs();
        if matcher.loses_a_wall(&pairs) {
            match self.is_first {
                true => self.has_lost_wall = true,
                false => pairs = matcher.cautious_pairs(),
            }
        }
        let mut pairs = pairs.into_iter().peekable();
        let mut drift = 0;
        for (upper, strand) in strands.iter().enumerate() {
            let Some((_, lower)) = pairs.next_if(|pair| pair.0 == upper) else {
                self.carry(row, strand, drift);
                continue;
            };
            let mark = &marks[rising[lower]];
            let step = strand.step(mark, drift);
            let is_explained = step > 0 && matcher.is_explained_by_label(upper, lower);
            self.link(strand, rising[lower], step, is_explained);
            drift = mark.column - strand.column;
            self.has_guessed |= drift != 0;
        }
    }

    fn link(&mut self, strand: &Strand, id: MarkId, step: i32, is_explained_by_label: bool) {
        self.links[id] = Some(Link {
            above: strand.mark,
            step,
            is_explained_by_label,
            is_on_lifeline: false,
        });
        self.has_guessed |= strand.missed > 1;
        // One `+---+` directly under another starts a new box.
        let is_stacked = |member: &Member| {
            (strand.may_end || member.start == strand.mark && member.side != Side::Divider)
                && self.marks[id].is_plus()
                && self.marks[strand.mark].is_plus()
        };
        if let Some(member) = strand.member.filter(|member| !is_stacked(member)) {
            self.members[id] = Some(member);
            self.candidates[member.candidate].extend(member.side, id, step);
        }
    }

    /// Keeps a strand that `row` has no mark for, in case the next row has.
    fn carry(&mut self, row: Row, strand: &Strand, drift: i32) {
        if strand.member.is_some() && !strand.may_end {
            self.has_guessed |= rising_on(self.marks, row).next().is_some();
        }
        self.carried.push(strand.carried(drift));
    }

    /// Lets each candidate with a wall among `strands` judge `row`.
    fn finish_row(&mut self, row: Row, strands: &[Strand]) {
        let Self { marks, members, .. } = self;
        let is_in_a_new_top = |id: MarkId| {
            let top = top_border(marks, marks[id].line_start);
            top.is_some_and(|top| top.iter().all(|&corner| members[corner].is_none()))
        };
        let can_go_on = |id: MarkId| {
            marks[id].has(Strokes::DOWN)
                && !(marks[id].is_plus() && marks[id].is_junction() && is_in_a_new_top(id))
        };
        let walls = strands.iter().filter_map(|strand| strand.member);
        for wall in walls.filter(|member| member.side == Side::Left) {
            let candidate = &mut self.candidates[wall.candidate];
            candidate.finish_row(marks, row, can_go_on);
            candidate.is_open &= self.last_rows.allow(wall.start, row);
        }
    }

    /// Starts the walls of each top border on `row`, and the dividers that hang from any border.
    fn start_members(&mut self, row: Row) {
        let marks = self.marks;
        for first in marks.on(row).filter(|&id| marks[id].line_end > id) {
            let is_free = |top: &[MarkId; 2]| {
                top.iter().all(|&corner| self.members[corner].is_none())
                    && self.last_rows.allow(first, row)
            };
            if let Some(top) = top_border(marks, first).filter(is_free) {
                let candidate = self.candidates.push(Candidate::new(top));
                self.start_member(candidate, Side::Left, top[0]);
                self.start_member(candidate, Side::Right, top[1]);
            }
            self.start_dividers(first);
        }
    }

    fn start_member(&mut self, candidate: CandidateId, side: Side, start: MarkId) {
        self.members[start] = Some(Member {
            candidate,
            side,
            start,
            column: self.marks[start].column,
        });
    }

    /// Starts a divider at each downward junction of the line from `first` that is in a candidate.
    fn start_dividers(&mut self, first: MarkId) {
        let marks = self.marks;
        let row = marks[first].row;
        let is_top = !self.grid.at(row - 1, marks[first].column).is(Kind::Bar);
        let mut inside = None;
        for id in MarkIds::new(first, marks[first].line_end) {
            if let Some(member) = self.members[id] {
                let is_open = self.candidates[member.candidate].is_open;
                inside = (is_open && member.side != Side::Right).then_some(member.candidate);
            } else if let Some(candidate) = inside {
                // A `+` that a connector arrives at is explained without a divider.
                let is_entry = is_top
                    && marks[id].is_plus()
                    && self.links[id].is_some_and(|link| !marks[link.above].is_between_words);
                if marks[id].is_junction()
                    && marks[id].has(Strokes::DOWN)
                    && !is_entry
                    && self.last_rows.allow(id, row)
                {
                    self.start_member(candidate, Side::Divider, id);
                    self.candidates[candidate].dividers.push(id);
                }
            }
        }
    }

    /// Replaces `strands` with those that `row` leaves open, from left to right.
    fn open_strands(&mut self, row: Row, strands: &mut Vec<Strand>) {
        let (grid, marks, candidates) = (self.grid, self.marks, &self.candidates);
        let is_open = |member: &Member| candidates[member.candidate].is_open;
        strands.clear();
        for (id, mark) in (marks.each_on(row)).filter(|(_, mark)| mark.has(Strokes::DOWN)) {
            let member = self.members[id].filter(is_open);
            let above = self.links[id].map(|link| link.above);
            let bottom = member.and_then(|member| candidates[member.candidate].bottom);
            strands.push(Strand {
                mark: id,
                column: mark.column,
                home: member.map_or(marks[above.unwrap_or(id)].column, |member| member.column),
                missed: 0,
                member,
                is_linked: above.is_some(),
                may_end: bottom.is_some_and(|[left, _]| {
                    marks[left].row == row && !grid.at(row + 1, marks[left].column).is(Kind::Bar)
                }),
            });
        }
        if self.carried.is_empty() {
            return;
        }
        // A wall lasts as long as its box. Any other line may miss one row, as for a label.
        for strand in self.carried.drain(..) {
            let member = (strand.member).filter(|own| own.side != Side::Divider && is_open(own));
            let instead = grid.at(row, strand.home).kind();
            let is_interrupted = strand.missed == 1
                && !marks[strand.mark].is_plus()
                && matches!(instead, Kind::Text | Kind::Space | Kind::Line);
            if member.is_some() || is_interrupted {
                strands.push(Strand { member, ..strand });
            }
        }
        strands.sort_by_key(|strand| strand.column);
    }

    /// Drops the dividers that reach no border. Returns the start of each wall or divider that was
    /// traced past where its box ends, with the last row that it may have.
    fn overruns(&mut self) -> Vec<(MarkId, Row)> {
        let marks = self.marks;
        let mut last_marks: IndexVec<MarkId, MarkId> = marks.ids().collect();
        for (id, member) in self.members.iter_enumerated() {
            if let Some(member) = member {
                last_marks[member.start] = id;
            }
        }
        let mut overruns = Vec::new();
        for candidate in &mut self.candidates {
            let last_row = (candidate.bottom).map_or(LastRows::NEVER, |[left, _]| marks[left].row);
            if marks[candidate.last_wall].row > last_row {
                overruns.push((candidate.top[0], last_row));
            }
            candidate.dividers.retain(|&start| {
                let end = &marks[last_marks[start]];
                let lands =
                    end.is(Kind::Bar) && self.grid.at(end.row + 1, end.column).is(Kind::Line);
                let has_length = last_marks[start] != start;
                let is_divider = has_length && end.row <= last_row && (end.is_junction() || lands);
                if has_length && !is_divider && marks[start].row < last_row {
                    overruns.push((start, LastRows::NEVER));
                }
                is_divider
            });
        }
        overruns
    }
}
