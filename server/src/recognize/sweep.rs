//! Follows strokes down a diagram, row by row, and notes which top borders turn out to be boxes.
//!
//! A wall may be any distance out and a connector may not, yet a top border looks like a fork until
//! its bottom confirms it. So each is taken for a box at first, and the sweep is repeated without
//! those that were not.

use super::evidence::Meeting;
use super::lookalike::ExactRows;
use super::mark::{Mark, MarkId, Marks};
use super::open::{Open, find_partners_in_place};
use super::outline::{Outline, Part, Side, top_border};
use super::pairing::Pairing;
use crate::grid::{Column, Grid, Kind, Strokes};

const MOST_SWEEPS: usize = 4;
/// Room for this many strokes on a row spares most diagrams from growing a vector.
const USUAL_STROKES: usize = 16;

/// How a mark hangs from the one above it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub above: MarkId,
    /// How far it is out, after the drift to its left.
    pub step: Column,
    /// Whether an edited label explains the step.
    pub is_borne_out: bool,
}

pub(super) struct Sweep {
    pub links: Vec<Option<Link>>,
    /// The outlines that a bottom confirmed.
    pub outlines: Vec<Outline>,
    /// The top borders that none did.
    pub unconfirmed: Vec<[MarkId; 2]>,
    pub exact_rows: ExactRows,
}

pub(super) fn sweep(grid: &Grid, marks: &Marks) -> Sweep {
    let mut last_rows = Vec::new();
    let mut unconfirmed = Vec::new();
    let exact_rows = ExactRows::default();
    let mut sweeps = 0;
    loop {
        sweeps += 1;
        let mut pass = Pass {
            grid,
            marks,
            last_rows: &last_rows,
            exact_rows: &exact_rows,
            is_first: sweeps == 1,
            links: vec![None; marks.len()],
            parts: vec![None; marks.len()],
            outlines: Vec::with_capacity(marks.len() / 8),
            open: Vec::with_capacity(USUAL_STROKES),
            has_guessed: false,
            wants_caution: false,
        };
        pass.run();
        let overreach = pass.overreach();
        let is_settled = !pass.has_guessed || overreach.is_empty() && !pass.wants_caution;
        let Pass {
            links,
            mut outlines,
            ..
        } = pass;
        unconfirmed.extend(
            outlines
                .extract_if(.., |outline| outline.bottom.is_none())
                .map(|outline| outline.top),
        );
        if is_settled || sweeps == MOST_SWEEPS {
            unconfirmed.sort_unstable();
            unconfirmed.dedup();
            return Sweep {
                links,
                outlines,
                unconfirmed,
                exact_rows,
            };
        }
        last_rows.resize(marks.len(), usize::MAX);
        for (start, last_row) in overreach {
            last_rows[start] = last_row;
        }
    }
}

/// Whether what starts at `start` may go on after `row`.
fn allows(last_rows: &[usize], start: MarkId, row: usize) -> bool {
    last_rows.get(start).is_none_or(|&last| row < last)
}

struct Pass<'a> {
    grid: &'a Grid<'a>,
    marks: &'a Marks,
    /// For a mark that starts an outline or a divider, the last row that earlier sweeps allow it.
    /// Empty in the first sweep.
    last_rows: &'a [usize],
    exact_rows: &'a ExactRows,
    is_first: bool,
    links: Vec<Option<Link>>,
    parts: Vec<Option<Part>>,
    outlines: Vec<Outline>,
    open: Vec<Open>,
    /// Whether any link could have come out otherwise, had a top been taken for a fork.
    has_guessed: bool,
    /// Whether a row lost a wall in the first sweep, when that may yet have been a fork's.
    wants_caution: bool,
}

impl Pass<'_> {
    fn run(&mut self) {
        let mut partners = Vec::with_capacity(USUAL_STROKES);
        let (mut rising, mut pairing) = (Vec::new(), Pairing::default());
        let mut carried = Vec::new();
        for row in 0..self.grid.height() {
            if self.run_straight_down(row) {
                continue;
            }
            carried.clear();
            if !self.open.is_empty() {
                let open = std::mem::take(&mut self.open);
                if find_partners_in_place(self.marks, row, &open, &mut partners) {
                    self.link_in_place(row, &open, &partners, &mut carried);
                } else {
                    rising.clear();
                    rising.reserve(USUAL_STROKES);
                    rising.extend(self.marks.rising_on(row).map(|(id, _)| id));
                    self.link_freely(row, &open, &rising, &mut pairing, &mut carried);
                }
                self.open = open;
                self.advance_outlines(row);
            }
            self.start_parts(row);
            self.reopen(row, &carried);
        }
    }

    /// Takes a row that is only a bar under each open stroke, as most are. Says whether it was.
    fn run_straight_down(&mut self, row: usize) -> bool {
        let ids = self.marks.on(row);
        let goes_on = |(open, mark): (&Open, &Mark)| {
            (open.column, open.earlier, open.missed) == (mark.column, mark.column, 0)
                && mark.is(Kind::Bar)
                && !mark.reaches_right
        };
        let marks = self.marks.slice(ids.clone());
        if marks.len() != self.open.len() || !self.open.iter().zip(marks).all(goes_on) {
            return false;
        }
        for (open, id) in self.open.iter_mut().zip(ids) {
            self.links[id] = Some(Link {
                above: open.mark,
                step: 0,
                is_borne_out: false,
            });
            self.parts[id] = open.part;
            (open.mark, open.is_linked, open.may_end) = (id, true, false);
            if let Some(part) = open.part {
                self.outlines[part.outline].meet(part.side, id, 0);
            }
        }
        if !self.advance_outlines(row) {
            for open in &mut self.open {
                open.part
                    .take_if(|part| !self.outlines[part.outline].is_open);
            }
        }
        true
    }

    /// Links the open strokes to their `partners`, and leaves in `carried` those that have none.
    fn link_in_place(
        &mut self,
        row: usize,
        open: &[Open],
        partners: &[Option<MarkId>],
        carried: &mut Vec<Open>,
    ) {
        for (open, &partner) in open.iter().zip(partners) {
            match partner {
                Some(id) => self.hang(id, open, 0, false),
                None => carried.push(self.carry(row, open, 0)),
            }
        }
    }

    /// Like `link_in_place`, for a row whose `rising` marks may be out of their columns.
    #[inline(never)]
    fn link_freely(
        &mut self,
        row: usize,
        open: &[Open],
        rising: &[MarkId],
        pairing: &mut Pairing,
        carried: &mut Vec<Open>,
    ) {
        let mut meeting = Meeting::new(self.grid, self.marks, self.exact_rows, row, open, rising);
        meeting.pair_freely(pairing);
        match meeting.has_lost_a_wall(&pairing.pairs) {
            true if self.is_first => self.wants_caution = true,
            true => meeting.pair_cautiously(pairing),
            false => {}
        }
        let mut pairs = pairing.pairs.iter().peekable();
        let mut drift = 0;
        for (upper, open) in open.iter().enumerate() {
            let Some(&(_, lower)) = pairs.next_if(|pair| pair.0 == upper) else {
                carried.push(self.carry(row, open, drift));
                continue;
            };
            let (id, mark) = (rising[lower], &self.marks[rising[lower]]);
            let step = open.step(mark, drift);
            self.hang(
                id,
                open,
                step,
                step > 0 && meeting.is_borne_out(upper, lower),
            );
            drift = mark.column - open.column;
            self.has_guessed |= drift != 0;
        }
    }

    #[inline(always)]
    fn hang(&mut self, id: MarkId, open: &Open, step: Column, is_borne_out: bool) {
        self.links[id] = Some(Link {
            above: open.mark,
            step,
            is_borne_out,
        });
        self.has_guessed |= open.missed > 1;
        // One `+---+` directly under another starts a new box.
        let is_stacked = |part: &Part| {
            (open.may_end || part.start == open.mark && part.side != Side::Divider)
                && self.marks[id].is_plus()
                && self.marks[open.mark].is_plus()
        };
        if let Some(part) = open.part.filter(|part| !is_stacked(part)) {
            self.parts[id] = Some(part);
            self.outlines[part.outline].meet(part.side, id, step);
        }
    }

    /// A stroke that `row` has no mark for, as the next row will meet it.
    fn carry(&mut self, row: usize, open: &Open, drift: Column) -> Open {
        if !self.has_guessed && open.part.is_some() && !open.may_end {
            self.has_guessed = self.marks.rising_on(row).next().is_some();
        }
        open.carried(drift)
    }

    /// Says whether all of them stay open.
    #[inline(always)]
    fn advance_outlines(&mut self, row: usize) -> bool {
        let Self { marks, parts, .. } = self;
        let is_in_a_new_top = |id: MarkId| {
            let top = top_border(marks, marks[id].segment);
            top.is_some_and(|top| top.iter().all(|&corner| parts[corner].is_none()))
        };
        let can_go_on = |id: MarkId| {
            marks[id].has(Strokes::DOWN)
                && !(marks[id].is_plus() && marks[id].is_junction() && is_in_a_new_top(id))
        };
        let mut are_open = true;
        for part in self
            .open
            .iter()
            .filter_map(|open| open.part)
            .filter(|part| part.side == Side::Left)
        {
            let outline = &mut self.outlines[part.outline];
            outline.advance(marks, row, can_go_on);
            outline.is_open &= allows(self.last_rows, part.start, row);
            are_open &= outline.is_open;
        }
        are_open
    }

    /// Starts the walls of each top border on `row`, and the dividers that hang from any border.
    fn start_parts(&mut self, row: usize) {
        let marks = self.marks;
        for (first, _) in marks.each_on(row).filter(|(_, mark)| mark.joined > 0) {
            let is_free = |top: &[MarkId; 2]| {
                top.iter().all(|&corner| self.parts[corner].is_none())
                    && allows(self.last_rows, first, row)
            };
            if let Some(top) = top_border(marks, first).filter(is_free) {
                let outline = self.outlines.len();
                for (start, side) in top.into_iter().zip([Side::Left, Side::Right]) {
                    self.parts[start] = Some(Part {
                        outline,
                        side,
                        start,
                        column: marks[start].column,
                    });
                }
                self.outlines.push(Outline::new(marks, top));
            }
            self.start_dividers(first);
        }
    }

    fn start_dividers(&mut self, first: MarkId) {
        let marks = self.marks;
        let row = marks[first].row;
        let is_top = self
            .grid
            .at(row.wrapping_sub(1), marks[first].column)
            .kind()
            != Kind::Bar;
        let mut inside = None;
        for id in first..marks.last_joined_to(first) {
            if let Some(part) = self.parts[id] {
                inside = Some(part.outline)
                    .filter(|&outline| part.side != Side::Right && self.outlines[outline].is_open);
            } else if let Some(outline) = inside {
                // A `+` that a connector arrives at is explained without a divider.
                let is_entry = is_top
                    && marks[id].is_plus()
                    && self.links[id].is_some_and(|link| !marks[link.above].is_between_words());
                if marks[id].is_junction()
                    && marks[id].has(Strokes::DOWN)
                    && !is_entry
                    && allows(self.last_rows, id, row)
                {
                    self.parts[id] = Some(Part {
                        outline,
                        side: Side::Divider,
                        start: id,
                        column: marks[id].column,
                    });
                    self.outlines[outline].dividers.push(id);
                }
            }
        }
    }

    /// Makes the strokes that `row` leaves open the ones that the next row meets.
    fn reopen(&mut self, row: usize, carried: &[Open]) {
        let Self {
            grid,
            marks,
            outlines,
            open,
            ..
        } = self;
        open.clear();
        for (id, mark) in marks
            .each_on(row)
            .filter(|(_, mark)| mark.has(Strokes::DOWN))
        {
            let part = self.parts[id].filter(|part| outlines[part.outline].is_open);
            let above = self.links[id].map(|link| link.above);
            let bottom = part.and_then(|part| outlines[part.outline].bottom);
            let may_end = bottom.is_some_and(|[left, _]| {
                marks[left].row == row && grid.at(row + 1, marks[left].column).kind() != Kind::Bar
            });
            let earlier =
                part.map_or_else(|| marks[above.unwrap_or(id)].column, |part| part.column);
            open.push(Open {
                mark: id,
                column: mark.column,
                earlier,
                missed: 0,
                part,
                is_linked: above.is_some(),
                may_end,
            });
        }
        for &stroke in carried {
            let part = stroke
                .part
                .filter(|part| part.side != Side::Divider && outlines[part.outline].is_open);
            let is_interrupted = stroke.missed == 1
                && !marks[stroke.mark].is_plus()
                && matches!(
                    grid.at(row, stroke.earlier).kind(),
                    Kind::Text | Kind::Space | Kind::Line
                );
            if part.is_some() || is_interrupted {
                open.push(Open { part, ..stroke });
            }
        }
        if !carried.is_empty() {
            open.sort_by_key(|stroke| stroke.column);
        }
    }

    /// Drops the dividers that reach no border. Returns the start of each outline or divider that
    /// was followed further than its box bears out, with the last row that it may have.
    fn overreach(&mut self) -> Vec<(MarkId, usize)> {
        let marks = self.marks;
        let mut ends = Vec::new();
        if self.outlines.iter().any(|own| !own.dividers.is_empty()) {
            ends.resize(marks.len(), 0);
            for (id, part) in self.parts.iter().enumerate() {
                if let Some(part) = part {
                    ends[part.start] = id;
                }
            }
        }
        let mut overreach = Vec::new();
        for outline in &mut self.outlines {
            let last_row = outline.bottom.map_or(0, |[left, _]| marks[left].row);
            if marks[outline.last_wall].row > last_row {
                overreach.push((outline.top[0], last_row));
            }
            outline.dividers.retain(|&start| {
                let end = &marks[ends[start]];
                let lands =
                    end.is(Kind::Bar) && self.grid.at(end.row + 1, end.column).kind() == Kind::Line;
                let has_length = ends[start] != start;
                let is_divider = has_length && end.row <= last_row && (end.is_junction() || lands);
                if has_length && !is_divider && marks[start].row < last_row {
                    overreach.push((start, 0));
                }
                is_divider
            });
        }
        overreach
    }
}
