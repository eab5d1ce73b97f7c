//! How much of a diagram to repair, and which marks that comes to.

use std::ops::Range;

use super::reading::Reading;
use crate::grid::{Column, Kind, Position};
use crate::model::{MarkId, RailId, Rails, RectangleId, Role};
use crate::source::Point;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Every safe fix.
    Safe,
    /// Every fix.
    WithUnsafe,
    /// The safe fixes of the findings on these rows, and what they push.
    Rows(Range<usize>),
    /// The innermost crooked box around this place, and what it pushes.
    BoxAt(Point),
    /// The rail of the finding that starts here, and what it pushes.
    RailAt(Point),
    /// What typing at this cursor has moved, with the spaces before it counted as text.
    Typing(Point),
}

impl Scope {
    /// This scope as seen from a drawing on some `rows` of the block, unless it lies elsewhere.
    pub(super) fn within(&self, rows: &Range<usize>) -> Option<Self> {
        let inside = |Point { row, byte }| {
            let row = rows.contains(&row).then(|| row - rows.start)?;
            Some(Point { row, byte })
        };
        Some(match *self {
            Self::Safe | Self::WithUnsafe => self.clone(),
            Self::Rows(ref own) => {
                let shared = own.start.max(rows.start)..own.end.min(rows.end);
                (!shared.is_empty())
                    .then(|| Self::Rows(shared.start - rows.start..shared.end - rows.start))?
            }
            Self::BoxAt(point) => Self::BoxAt(inside(point)?),
            Self::RailAt(point) => Self::RailAt(inside(point)?),
            Self::Typing(point) => Self::Typing(inside(point)?),
        })
    }
}

/// The boxes around a place, walls included, from the innermost out.
pub(super) fn boxes_around(
    rails: &Rails,
    Position { row, column }: Position,
) -> impl Iterator<Item = RectangleId> {
    rails.boxes.indices().rev().filter(move |&id| {
        let own = &rails.boxes[id];
        let [left, right] = rails.walls(id).map(|rail| {
            let on_row = rails
                .along(rail)
                .take_while(|&mark| rails.marks[mark].row <= row)
                .last();
            on_row.map(|mark| rails.marks[mark])
        });
        rails.marks[own.bottom[0]].row >= row
            && left
                .zip(right)
                .is_some_and(|(left, right)| (left.column..=right.end()).contains(&column))
    })
}

/// The marks to move so that the innermost crooked box around `point` is straight.
pub(super) fn box_at(reading: &Reading, point: Point) -> Vec<MarkId> {
    let rails = &reading.rails;
    let owns = |id: RectangleId, mark: MarkId| match rails.role(mark) {
        Role::LeftWall(own) | Role::RightWall(own) | Role::Divider(own) => own == id,
        _ => {
            rails.within(mark) == Some(id)
                && error(reading, mark)
                    != inherited(reading, mark).map_or(0, |left| error(reading, left))
        }
    };
    let faults = |id| {
        reading
            .misplaced
            .iter()
            .map(|fault| fault.mark)
            .filter(move |&mark| owns(id, mark))
    };
    let mut crooked =
        boxes_around(rails, reading.grid.position(point)).map(|id| faults(id).collect::<Vec<_>>());
    with_their_drift(
        reading,
        crooked.find(|marks| !marks.is_empty()).unwrap_or_default(),
    )
}

/// The marks that typing at `point` has moved: those of its box, or in a label between boxes or
/// beside a connector, the rest of its row.
pub(super) fn typed_at(reading: &Reading, point: Point) -> Vec<MarkId> {
    let in_box = box_at(reading, point);
    let (marks, Position { row, column }) = (&reading.rails.marks, reading.grid.position(point));
    let after = marks
        .on(row)
        .filter(|&mark| marks[mark].column >= column && reading.is_misplaced(mark));
    let is_label = Column(0)
        .until(column)
        .any(|column| reading.grid.at(row, column).kind() == Kind::Text);
    if in_box.is_empty() && is_label {
        after.collect()
    } else {
        in_box
    }
}

/// The marks to move so that the rail through `point` is straight.
pub(super) fn rail_at(reading: &Reading, point: Point) -> Vec<MarkId> {
    let rails = &reading.rails;
    let Position { row, column } = reading.grid.position(point);
    let rail: Option<RailId> = rails.marks.at(row, column).map(|mark| rails.rail_of(mark));
    let marks = rail.into_iter().flat_map(|rail| rails.along(rail));
    with_their_drift(
        reading,
        marks.filter(|&mark| reading.is_misplaced(mark)).collect(),
    )
}

fn error(reading: &Reading, mark: MarkId) -> i32 {
    reading.rails.marks[mark].column - reading.intended[reading.rails.rail_of(mark)]
}

/// The drawn mark to the left, from which `mark` may have its error.
fn inherited(reading: &Reading, mark: MarkId) -> Option<MarkId> {
    reading.rails.drawn_before(mark)
}

/// Adds the neighbours that are out by just as much, since one cause moved them all. In order.
pub(super) fn with_their_drift(reading: &Reading, mut marks: Vec<MarkId>) -> Vec<MarkId> {
    let rails = &reading.rails;
    let runs = reading.misplaced.chunk_by(|left, right| {
        rails.marks[left.mark].row == rails.marks[right.mark].row
            && inherited(reading, right.mark) == Some(left.mark)
            && error(reading, left.mark) == error(reading, right.mark)
    });
    let touched: Vec<_> = runs
        .filter(|run| {
            run.iter()
                .any(|fault| marks.binary_search(&fault.mark).is_ok())
        })
        .collect();
    marks.extend(touched.into_iter().flatten().map(|fault| fault.mark));
    marks.sort_unstable();
    marks.dedup();
    marks
}
