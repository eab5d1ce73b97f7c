//! Moves captions and edge labels along with the boxes and strokes that they belong to.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::Layout;
use crate::grid::{Column, Kind, Like, Strokes};
use crate::recognize::{MarkId, Role};

/// How far the label that starts at each row and column should move.
pub(super) type Moves = BTreeMap<(usize, Column), Column>;

pub(super) fn moves(layout: &Layout, pushes: &[Column]) -> Moves {
    let mut follower = Follower {
        layout,
        pushes,
        moves: Moves::new(),
        queue: VecDeque::new(),
    };
    let shape = layout.shape;
    let is_pushing = pushes.iter().any(|&push| push != 0);
    for id in (0..shape.marks.len()).filter(|&id| shape.role(id) == Role::Connector) {
        if is_pushing || layout.place(id) != shape.marks[id].column {
            follower.follow_stroke(id);
        }
    }
    if is_pushing {
        let is_edge = |pair: &&[MarkId]| {
            shape.marks[pair[0]].is_joined_to(&shape.marks[pair[1]])
                && shape.border_of(pair[0]).is_none()
                && !shape.is_cell(pair[0], pair[1])
        };
        follower.spread();
        for own in &shape.boxes {
            follower.follow_border(own.top, shape.marks[own.top[0]].row.wrapping_sub(1));
            follower.follow_border(own.bottom, shape.marks[own.bottom[0]].row + 1);
        }
        follower.spread();
        for pair in layout.drawn.windows(2).filter(is_edge) {
            let row = shape.marks[pair[0]].row;
            follower.follow_border([pair[0], pair[1]], row.wrapping_sub(1));
            follower.follow_border([pair[0], pair[1]], row + 1);
        }
        follower.spread();
    }
    follower.moves.retain(|&(row, _), _| !shape.is_code(row));
    follower.moves
}

struct Follower<'a> {
    layout: &'a Layout<'a>,
    pushes: &'a [Column],
    moves: Moves,
    /// Labels whose other lines are yet to be found: their row, intended columns and push.
    queue: VecDeque<(usize, Range<Column>, Column)>,
}

impl Follower<'_> {
    fn push(&self, mark: MarkId) -> Column {
        self.pushes[self.layout.shape.rail_of(mark)]
    }

    /// The label at an intended column, and how far straightening its row moves it.
    fn label(&self, row: usize, place: Column) -> Option<(Range<Column>, Column)> {
        let (left, _, column) = self.layout.locate(row, place);
        let label = self.label_after(left, row, column)?;
        (!self.moves.contains_key(&(row, label.start))).then_some((label, place - column))
    }

    /// The label at a column, unless the mark `left` is part of it.
    fn label_after(
        &self,
        left: Option<MarkId>,
        row: usize,
        column: Column,
    ) -> Option<Range<Column>> {
        let label = self.layout.shape.label_at(self.layout.grid, row, column)?;
        left.is_none_or(|left| self.layout.shape.marks[left].column < label.start)
            .then_some(label)
    }

    fn take(&mut self, row: usize, label: &Range<Column>, drift: Column, push: Column) {
        self.moves.insert((row, label.start), drift + push);
        self.queue
            .push_back((row, label.start + drift..label.end + drift, push));
    }

    fn follow_stroke(&mut self, id: MarkId) {
        let mark = &self.layout.shape.marks[id];
        let (place, push) = (self.layout.place(id), self.push(id));
        let sides = [
            (mark.row.wrapping_sub(1), Strokes::UP),
            (mark.row + 1, Strokes::DOWN),
        ];
        for (row, _) in sides
            .into_iter()
            .filter(|&(_, stroke)| mark.has(stroke) || mark.is(Kind::Head))
        {
            let (beside, ..) = self.layout.locate(row, place);
            if beside.is_some_and(|mark| self.layout.place(mark) == place) {
                continue;
            }
            if let Some((label, drift)) = self.label(row, place) {
                if self.is_words(row, &label) || self.is_free(row, &label) {
                    self.take(row, &label, drift, push);
                }
            } else if let Some((label, drift)) = self
                .label(row, mark.column)
                .filter(|(label, _)| self.is_words(row, label))
            {
                // The stroke is leaving the label that it landed on, so the label goes along.
                self.take(row, &label, drift, push + place - mark.column);
            }
        }
    }

    /// Whether spaces set a label apart from every mark, as they do an underline.
    fn is_free(&self, row: usize, label: &Range<Column>) -> bool {
        [label.start - 1, label.end]
            .iter()
            .all(|&column| self.layout.grid.at(row, column).kind() == Kind::Space)
    }

    fn is_words(&self, row: usize, label: &Range<Column>) -> bool {
        label.clone().any(|column| {
            matches!(
                self.layout.grid.at(row, column).kind(),
                Kind::Text | Kind::Head
            )
        })
    }

    /// Takes the captions on `row` that stand mostly within the columns of a border or a line.
    fn follow_border(&mut self, [left, right]: [MarkId; 2], row: usize) {
        let span = self.layout.place(left)..self.layout.place(right) + 1;
        self.take_overlapping(row, &span, self.push(left));
    }

    /// Takes the other lines of the labels taken so far.
    fn spread(&mut self) {
        while let Some((row, span, push)) = self.queue.pop_front() {
            for row in [row.wrapping_sub(1), row + 1] {
                self.take_overlapping(row, &span, push);
            }
        }
    }

    fn take_overlapping(&mut self, row: usize, span: &Range<Column>, push: Column) {
        let mut place = span.start;
        while place < span.end {
            let (left, _, column) = self.layout.locate(row, place);
            if let Some(label) = self.label_after(left, row, column) {
                let drift = place - column;
                let shared =
                    (label.end + drift).min(span.end) - (label.start + drift).max(span.start);
                let is_flush = label.start + drift == span.start && span.start > 0;
                if !self.moves.contains_key(&(row, label.start))
                    && (3 * shared > 2 * (label.end - label.start) || is_flush)
                    && self.is_words(row, &label)
                {
                    self.take(row, &label, drift, push);
                }
                place = place.max(label.end + drift);
            } else {
                let cells = self.layout.grid.cells(row);
                let Some(rest) = cells.get(column.max(0) as usize..) else {
                    return;
                };
                let within = &rest[..rest.len().min((span.end - place) as usize)];
                let blank = Like::kind(Kind::Space).leading(within);
                place += (blank as Column - 1).max(0);
            }
            place += 1;
        }
    }
}
