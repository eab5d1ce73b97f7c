//! The first judge: traced afresh, a repaired drawing must still be the same drawing.

use super::reading::Reading;
use crate::grid::{Direction, Footing, Kind, Position, StrokeEnd, Strokes};
use crate::model::{MarkId, Role};

/// Whether every box is still one, every right joint still meets, and no stroke has come loose.
pub(super) fn keeps_drawing(before: &Reading, after: &Reading) -> bool {
    let (old, new) = (&before.rails, &after.rails);
    // A connector alone is too little evidence to resize a box by.
    let is_any_box_crooked = before
        .misplaced
        .iter()
        .any(|fault| old.role(fault.mark) != Role::Connector);
    let mut drawn = old.marks.ids().filter(|&id| old.role(id) != Role::Text);
    old.marks.len() == new.marks.len()
        && old.boxes.len() <= new.boxes.len()
        && (is_any_box_crooked
            || old
                .boxes
                .iter()
                .all(|own| old.width(own.top) == new.width(own.top)))
        && drawn.all(|id| keeps_joint(before, after, id) && keeps_hold(before, after, id))
}

fn keeps_joint(before: &Reading, after: &Reading, upper: MarkId) -> bool {
    let (old, new) = (&before.rails, &after.rails);
    let mark = &old.marks[upper];
    let is_beneath = |&lower: &MarkId| {
        (old.marks[lower].row, old.marks[lower].column) == (mark.row + 1, mark.column)
    };
    if !mark.has(Strokes::DOWN) {
        return true;
    }
    let is_out = |id| before.is_misplaced(id) || old.marks[id].is_plus() && is_carried(before, id);
    let lower = old.below(upper).filter(is_beneath);
    let lower = lower.or_else(|| old.marks.at(mark.row + 1, mark.column));
    lower.is_none_or(|lower| {
        new.marks[lower].column == new.marks[upper].column
            || !old.marks[lower].has(Strokes::UP)
            || old.role(lower) == Role::Text
            || [upper, lower].into_iter().any(is_out)
            || curves(after, upper)
    })
}

/// Whether a mark goes on downwards in a rounded corner that bulges.
fn curves(reading: &Reading, id: MarkId) -> bool {
    let (at, direction) = (reading.rails.marks[id].position(), Direction::Down);
    StrokeEnd { at, direction }.footing(&reading.grid) == Footing::Curve
}

/// Whether a mark is a lone glyph in a row that is out, and so may meet a stroke by chance.
fn is_carried(reading: &Reading, id: MarkId) -> bool {
    let rails = &reading.rails;
    let row_of = |mark: MarkId| rails.marks[mark].row;
    let on_its_row =
        (reading.misplaced).binary_search_by_key(&row_of(id), |fault| row_of(fault.mark));
    rails[rails.rail_of(id)].len == 1 && on_its_row.is_ok()
}

/// A repair that leaves a stroke in the air has most likely misread the drawing.
fn keeps_hold(before: &Reading, after: &Reading, id: MarkId) -> bool {
    let old = &before.rails;
    let (was, column) = (&old.marks[id], after.rails.marks[id].column);
    let is_bare = |direction: Direction| {
        let end = StrokeEnd {
            at: Position::new(was.row, column),
            direction,
        };
        was.has(direction.stroke())
            && !after.grid.cell(end.ahead()).is_drawn()
            && end.footing(&after.grid) != Footing::Curve
    };
    let lets_go = |facing, row| {
        let held = before.grid.at(row, was.column);
        let is_near_ink =
            |column| matches!(after.grid.at(row, column).kind(), Kind::Text | Kind::Line);
        (held.has(facing) || held.kind() == Kind::Line)
            && !(column - 1).through(column + 1).any(is_near_ink)
    };
    let (above, below) = (was.row - 1, was.row + 1);
    let comes_loose = is_bare(Direction::Up) && lets_go(Strokes::DOWN, above)
        || is_bare(Direction::Down) && lets_go(Strokes::UP, below);
    !comes_loose || was.is_plus() || is_carried(before, id)
}
