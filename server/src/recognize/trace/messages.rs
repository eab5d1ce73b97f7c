//! Links a lifeline through the rows in which a message has pushed it aside.
//!
//! ```text
//!   |            |
//!   | a longer request |
//!   |----------------->|
//!   |<-----------|
//! ```
//!
//! No box says how far such a bar may be out, and the sweep looks back by only one row. But arrows
//! from bar to bar show that a row's bars are the same lifelines as in the rows around it.

use std::collections::{HashMap, HashSet};

use super::sweep::{Link, Sweep};
use crate::grid::{Cell, Column, Grid, Kind, Row, Strokes};
use crate::model::{Mark, MarkId, Marks};

/// The marks of a row, each with the index of its lifeline.
type Crossings = Vec<(MarkId, usize)>;

pub(super) fn link(grid: &Grid, marks: &Marks, sweep: &mut Sweep) {
    let mut is_free = vec![true; grid.height() as usize];
    for own in &sweep.boxes {
        let [top, bottom] = [own.top, own.bottom.unwrap_or(own.top)].map(|[left, _]| left);
        is_free[marks[top].row.index()..=marks[bottom].row.index()].fill(false);
    }
    let is_open = |row: &Row| is_free[row.index()] && !marks.on(*row).is_empty();
    let rows: Vec<Row> = grid.rows().filter(is_open).collect();
    for band in rows.chunk_by(|&upper, &lower| lower - upper == 1) {
        if let Some(sequence) = Sequence::find(grid, marks, band) {
            sequence.link(band, sweep);
        }
    }
}

struct Sequence<'a> {
    grid: &'a Grid,
    marks: &'a Marks,
    lifelines: Vec<Column>,
    /// The columns of the marks in rows that have every lifeline. Each is a line of its own.
    taken: HashSet<Column>,
}

impl<'a> Sequence<'a> {
    /// The lifelines are the columns that most rows have, if an arrow joins two of them.
    fn find(grid: &'a Grid, marks: &'a Marks, band: &[Row]) -> Option<Self> {
        let has_message = |row: Row| marks.on(row).any(|id| ends_message(grid, marks, id));
        band.iter().any(|&row| has_message(row)).then_some(())?;
        let mut counts: HashMap<Vec<Column>, (usize, i32)> = HashMap::new();
        for &row in band {
            let own = marks.on(row).map(|id| &marks[id]);
            if own.clone().all(is_upright) {
                let columns = own.map(|mark| mark.column).collect();
                // On a tie, the upper row wins: it is nearer to the parties' names.
                counts.entry(columns).or_insert((0, Row(0) - row)).0 += 1;
            }
        }
        counts.retain(|columns, _| columns.len() > 1);
        let (lifelines, _) = counts.into_iter().max_by_key(|&(_, rank)| rank)?;
        let has_all = |row: &&Row| lifelines.iter().all(|&at| marks.at(**row, at).is_some());
        let beside = band.iter().filter(has_all).flat_map(|&row| marks.on(row));
        let taken = beside.map(|id| marks[id].column).collect();
        let sequence = Self {
            grid,
            marks,
            lifelines,
            taken,
        };
        let straight = band.iter().filter(|&&row| sequence.straight(row).is_some());
        let is_sequence =
            2 * straight.clone().count() >= band.len() && straight.copied().any(has_message);
        is_sequence.then_some(sequence)
    }

    fn link(&self, band: &[Row], sweep: &mut Sweep) {
        let marks = self.marks;
        let mut last: Vec<Option<MarkId>> = vec![None; self.lifelines.len()];
        for &row in band {
            let crossings = self.straight(row).or_else(|| self.pushed(row));
            let mut drift = 0;
            for (id, lifeline) in crossings.into_iter().flatten() {
                let is_out = |id: MarkId| marks[id].column != self.lifelines[lifeline];
                let above = last[lifeline].replace(id);
                let Some(above) = above.filter(|&above| {
                    (is_out(id) || is_out(above)) && self.leads_to(above, row, lifeline)
                }) else {
                    continue;
                };
                for other in marks.on(row).chain(marks.on(row + 1)) {
                    sweep.links[other].take_if(|link| link.above == above);
                }
                let offset = marks.width([above, id]);
                sweep.links[id] = Some(Link {
                    above,
                    step: (offset - drift).abs(),
                    is_explained_by_label: true,
                    is_on_lifeline: true,
                });
                drift = offset;
            }
        }
    }

    /// Whether a lifeline's mark is right above a row, or only a message passes between them.
    fn leads_to(&self, above: MarkId, row: Row, lifeline: usize) -> bool {
        let between = self.grid.at(row - 1, self.lifelines[lifeline]);
        match row - self.marks[above].row {
            1 => true,
            2 => between.is(Kind::Line),
            _ => false,
        }
    }

    fn crossing(&self, id: MarkId, offset: i32) -> Option<(MarkId, usize)> {
        let mark = Some(&self.marks[id]).filter(|mark| is_upright(mark))?;
        let lifeline = self.lifelines.binary_search(&(mark.column - offset));
        Some((id, lifeline.ok()?))
    }

    fn straight(&self, row: Row) -> Option<Crossings> {
        self.marks.on(row).map(|id| self.crossing(id, 0)).collect()
    }

    /// A row that is straight up to a message or its label, and out by one distance after that.
    fn pushed(&self, row: Row) -> Option<Crossings> {
        let Self { grid, marks, .. } = *self;
        let offset = marks[marks.on(row).next_back()?].column - *self.lifelines.last()?;
        let mut crossings: Crossings = (marks.on(row))
            .map_while(|id| self.crossing(id, 0))
            .collect();
        let &(anchor, from) = crossings.last()?;
        let first = marks.right_of(anchor).next();
        let first = first.filter(|&id| !self.taken.contains(&marks[id].column))?;
        for id in marks.right_of(anchor) {
            crossings.push(self.crossing(id, offset).filter(|&(_, own)| own > from)?);
        }
        let between = grid.cells_in(row, marks[anchor].end()..marks[first].column);
        let is_labelled = between.iter().any(|cell| cell.is(Kind::Text))
            && (!marks[first].is_between_words || !marks.right_of(first).is_empty());
        // A label that was deleted leaves only blanks, and a hole in the lifeline.
        let home = marks[first].column - offset;
        let is_emptied = between.iter().all(|cell| cell.is(Kind::Space))
            && [row - 1, row + 1]
                .iter()
                .all(|&row| marks.at(row, home).is_some());
        let is_whole = crossings.len() == self.lifelines.len();
        (is_whole && (is_labelled || is_emptied) || ends_message(grid, marks, first))
            .then_some(crossings)
    }
}

/// Whether a mark could be part of a lifeline: a bar, or the junction at which a message starts.
fn is_upright(mark: &Mark) -> bool {
    mark.has(Strokes::VERTICAL) && !mark.is(Kind::Head) && !mark.is_foreign
}

/// Whether an arrow spans the gap between a mark and the one before it.
fn ends_message(grid: &Grid, marks: &Marks, id: MarkId) -> bool {
    let Some(before) = marks.left_of(id).next_back() else {
        return false;
    };
    let cells = grid.cells_in(marks[id].row, marks[before].end()..marks[id].column);
    let is_shown = |cell: &&Cell| !cell.is(Kind::Space);
    let left = cells.iter().take(2).find(is_shown);
    let right = cells.iter().rev().take(2).find(is_shown);
    left.zip(right).is_some_and(|(left, right)| {
        let is_shaft = |cell: &Cell| cell.strokes().has_any(Strokes::HORIZONTAL);
        is_shaft(left) && is_shaft(right) && (left.is(Kind::Head) || right.is(Kind::Head))
    })
}
