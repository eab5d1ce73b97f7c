//! Moves captions and edge labels along with the boxes and strokes that they belong to.

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use super::stretch::{self, Stretch};
use super::{Placement, Pushes, left_half};
use crate::grid::{Column, Interval, Kind, Position, Row, Strokes};
use crate::model::{MarkId, Role};
use crate::recognize::alignment::is_balanced;

/// Text that is further from a box than this is not a note on it.
const MAX_NOTE_GAP: i32 = 4;

/// How far the label that starts at each position should move.
pub(super) type Moves = BTreeMap<Position, i32>;

pub(super) fn moves(placement: &Placement, stretches: &[Stretch], pushes: &Pushes) -> Moves {
    let mut follower = Follower {
        placement,
        pushes,
        moves: Moves::new(),
        queue: VecDeque::new(),
    };
    let rails = placement.rails;
    let row = |mark: MarkId| rails.marks[mark].row;
    let is_pushing = pushes.iter().any(|&push| push != 0);
    let is_free = |&id: &MarkId| match rails.role(id) {
        Role::Connector => true,
        // A divider may run on out of its box, as an axis does.
        Role::Divider(own) => rails.within(id) != Some(own),
        _ => false,
    };
    for id in rails.marks.ids().filter(is_free) {
        if is_pushing || placement.shift(id) != 0 {
            follower.follow_stroke(id);
        }
    }
    if is_pushing {
        follower.take_other_lines();
        for own in &rails.boxes {
            let above = row(own.top[0]) - 1;
            // Centred text over a box is the heading of its parent.
            let source = placement.locate(above, placement.column(own.top[0])).source;
            if stretch::at(stretches, above, source).is_none_or(|own| own.counterweight.is_none()) {
                follower.follow_line(own.top, above);
            }
            follower.follow_line(own.bottom, row(own.bottom[0]) + 1);
        }
        follower.take_other_lines();
        for &[left, right] in placement.drawn.array_windows() {
            if rails.marks[left].is_joined_to(&rails.marks[right])
                && rails.border_of(left).is_none()
                && !rails.is_cell(left, right)
            {
                follower.follow_line([left, right], row(left) - 1);
                follower.follow_line([left, right], row(left) + 1);
            }
        }
        follower.take_other_lines();
        for own in &rails.boxes {
            follower.follow_corner(own.top[1]);
            follower.follow_corner(own.bottom[1]);
        }
        follower.take_other_lines();
    }
    follower.moves
}

/// One line of a label.
struct Words {
    row: Row,
    columns: Range<Column>,
    /// How far straightening its row moves it.
    shift: i32,
}

impl Words {
    fn start(&self) -> Position {
        Position::new(self.row, self.columns.start)
    }

    /// Its columns once its row is straight.
    fn placed(&self) -> Range<Column> {
        self.columns.start + self.shift..self.columns.end + self.shift
    }
}

struct Follower<'a> {
    placement: &'a Placement<'a>,
    pushes: &'a Pushes,
    moves: Moves,
    /// The labels whose other lines are yet to be found, each with its push.
    queue: VecDeque<(Words, i32)>,
}

impl Follower<'_> {
    fn push_of(&self, mark: MarkId) -> i32 {
        self.pushes[self.placement.rails.rail_of(mark)]
    }

    /// The label that will be in a column once its row is straight, unless it holds a drawn mark.
    fn words_at(&self, row: Row, column: Column) -> Option<Words> {
        let (grid, rails) = (self.placement.grid, self.placement.rails);
        let located = self.placement.locate(row, column);
        let columns = rails.label_at(grid, row, located.source)?;
        let is_clear = (located.left).is_none_or(|left| rails.marks[left].column < columns.start);
        is_clear.then_some(Words {
            row,
            columns,
            shift: column - located.source,
        })
    }

    fn is_taken(&self, words: &Words) -> bool {
        self.moves.contains_key(&words.start())
    }

    fn take(&mut self, words: Words, push: i32) {
        self.moves.insert(words.start(), words.shift + push);
        self.queue.push_back((words, push));
    }

    /// Takes the labels that a connector's glyph points at.
    fn follow_stroke(&mut self, id: MarkId) {
        let placement = self.placement;
        let mark = &placement.rails.marks[id];
        // A head or a `+` in a border is meant for the box, and not for the words in it.
        let border = placement.rails.border_of(id);
        let inside = border
            .filter(|_| mark.is(Kind::Head) || mark.is_plus())
            .map(|id| {
                let own = &placement.rails.boxes[id];
                placement.rails.marks[own.top[0]].row..placement.rails.marks[own.bottom[0]].row
            });
        let (column, push) = (placement.column(id), self.push_of(id));
        for (row, stroke) in [(mark.row - 1, Strokes::UP), (mark.row + 1, Strokes::DOWN)] {
            let points = mark.has(stroke) || mark.is(Kind::Head);
            let is_inwards = inside.as_ref().is_some_and(|rows| rows.contains(&row));
            if !points || is_inwards || placement.locate(row, column).is_on_mark {
                continue;
            }
            let untaken = |column| (self.words_at(row, column)).filter(|own| !self.is_taken(own));
            if let Some(words) = untaken(column) {
                if self.has_text(&words) || self.stands_free(&words) {
                    self.take(words, push);
                }
            } else if let Some(words) = untaken(mark.column).filter(|own| self.has_text(own)) {
                // The stroke is leaving the label that it landed on, so the label goes along.
                self.take(words, push + placement.shift(id));
            } else if stroke == Strokes::UP
                && placement.grid.text(row).trim().is_empty()
                && let Some(heading) = self.words_at(row - 1, column)
                && !self.is_taken(&heading)
                && (self.has_text(&heading) || self.stands_free(&heading))
            {
                // A blank row may part a lifeline from its name.
                self.take(heading, push);
            }
        }
    }

    /// Takes the note that a box's right corner pushes, so that its other lines go along.
    ///
    /// ```text
    /// └──────┘  once
    ///           a week
    /// ```
    fn follow_corner(&mut self, corner: MarkId) {
        let (placement, mark) = (self.placement, &self.placement.rails.marks[corner]);
        let after = (placement.grid).cells_in(mark.row, mark.end()..placement.grid.end(mark.row));
        let gap = after.iter().take_while(|cell| cell.is(Kind::Space)).count() as i32;
        let note = self.words_at(mark.row, mark.end() + placement.shift(corner) + gap);
        if let Some(note) = note.filter(|note| !self.is_taken(note) && self.has_text(note))
            && self.push_of(corner) != 0
            && gap <= MAX_NOTE_GAP
        {
            self.take(note, self.push_of(corner));
        }
    }

    /// Whether spaces set a label apart from every mark, as they do an underline.
    fn stands_free(&self, Words { row, columns, .. }: &Words) -> bool {
        let is_space = |column| self.placement.grid.at(*row, column).is(Kind::Space);
        is_space(columns.start - 1) && is_space(columns.end)
    }

    fn has_text(&self, words: &Words) -> bool {
        let cells = (self.placement.grid).cells_in(words.row, words.columns.clone());
        (cells.iter()).any(|cell| matches!(cell.kind(), Kind::Text | Kind::Head))
    }

    /// Takes the captions on `row` that stand mostly within the columns of a border or a line.
    fn follow_line(&mut self, [left, right]: [MarkId; 2], row: Row) {
        let span = self.placement.column(left)..self.placement.column(right) + 1;
        self.take_overlapping(row, &span, [left, right].map(|end| self.push_of(end)));
    }

    /// Takes the other lines of the labels taken so far.
    fn take_other_lines(&mut self) {
        while let Some((words, push)) = self.queue.pop_front() {
            for row in [words.row - 1, words.row + 1] {
                self.take_overlapping(row, &words.placed(), [push; 2]);
            }
        }
    }

    /// Takes the labels that start where `span` does, or have over two thirds of their width in it.
    /// They go with its start, or with its middle if they are centred on it.
    fn take_overlapping(&mut self, row: Row, span: &Range<Column>, [push, end_push]: [i32; 2]) {
        let mut column = span.start;
        while column < span.end {
            if let Some(words) = self.words_at(row, column) {
                let placed = words.placed();
                let shared = placed.end.min(span.end) - placed.start.max(span.start);
                let is_flush = placed.start == span.start && span.start > Column(0);
                let is_within = 3 * shared > 2 * placed.length();
                if !self.is_taken(&words) && (is_within || is_flush) && self.has_text(&words) {
                    let (left, right) = (placed.start - span.start, span.end - placed.end);
                    let is_centred = left != 0 && is_balanced(left, right);
                    let half = left_half(end_push - push, left, right);
                    self.take(words, push + if is_centred { half } else { 0 });
                }
                column = column.max(placed.end);
            } else {
                let (grid, source) = (
                    self.placement.grid,
                    self.placement.locate(row, column).source,
                );
                if source > grid.end(row) {
                    return;
                }
                let ahead = grid.cells_in(row, source..source + (span.end - column));
                let blanks = ahead.iter().take_while(|cell| cell.is(Kind::Space)).count();
                column += (blanks as i32 - 1).max(0);
            }
            column += 1;
        }
    }
}
