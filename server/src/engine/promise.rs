//! The first promise: a safe fix only resizes runs of spaces and of horizontal line.
//!
//! The edits that users get are derived here, from the two texts alone, so a fault anywhere in the
//! repair can cost a fix but cannot damage anything.

use super::reading::Reading;
use crate::grid::{Cell, Column, Grid, Kind, Strokes};
use crate::shape::{MarkId, Role};
use crate::source::{Edit, Span};

/// Whether every box is still one, every right joint still meets, and no stroke has come loose.
pub(super) fn keeps_drawing(before: &Reading, after: &Reading) -> bool {
    let (old, new) = (&before.shape, &after.shape);
    let is_right = |mark: MarkId| old.role(mark) != Role::Text && !before.is_misplaced(mark);
    let is_joint_kept = |upper: MarkId| {
        let mark = &old.marks[upper];
        let lower = mark
            .has(Strokes::DOWN)
            .then(|| old.marks.at(mark.row + 1, mark.column))
            .flatten();
        let lower = lower.filter(|&lower| {
            old.marks[lower].has(Strokes::UP) && is_right(upper) && is_right(lower)
        });
        lower.is_none_or(|lower| new.marks[lower].column == new.marks[upper].column)
    };
    let is_row_out = |row: usize| {
        before
            .misplaced
            .binary_search_by_key(&row, |fault| old.marks[fault.mark].row)
            .is_ok()
    };
    let is_still_held = |id: MarkId| {
        let (was, is) = (&old.marks[id], &new.marks[id]);
        let ends = [
            (Strokes::UP, Strokes::DOWN, was.row.wrapping_sub(1)),
            (Strokes::DOWN, Strokes::UP, was.row + 1),
        ];
        let is_adrift = old.rails[old.rail_of(id)].len == 1 && is_row_out(was.row);
        old.role(id) == Role::Text
            || was.is_plus()
            || is_adrift
            || ends.into_iter().all(|(stroke, facing, row)| {
                let (held, holds) = (
                    before.grid.at(row, was.column),
                    after.grid.at(row, is.column),
                );
                let was_held = was.has(stroke) && (held.has(facing) || held.kind == Kind::Line);
                // In a row that is out, a stroke may have met another by chance.
                let was_by_chance = || {
                    (-1..=1).any(|side| {
                        matches!(
                            after.grid.at(row, is.column + side).kind,
                            Kind::Text | Kind::Line
                        )
                    })
                };
                !was_held || holds.strokes != Strokes::NONE || was_by_chance()
            })
    };
    old.marks.len() == new.marks.len()
        && old.boxes.len() <= new.boxes.len()
        && (0..old.marks.len()).all(|id| is_joint_kept(id) && is_still_held(id))
}

/// The smallest edits from `before` to `after`, or `None` if they would break the promise.
pub(super) fn resizes(before: &Grid, after: &Grid) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for row in (0..before.height())
        .filter(|&row| row < after.height() && before.text(row) != after.text(row))
    {
        resize_row(before, after, row, &mut edits)?;
    }
    (before.height() == after.height()).then_some(edits)
}

fn resize_row(before: &Grid, after: &Grid, row: usize, edits: &mut Vec<Edit>) -> Option<()> {
    let (old, new) = (before.cells(row), after.cells(row));
    let bytes = |grid: &Grid, from: usize, to: usize| {
        grid.byte(row, from as Column)..grid.byte(row, to as Column)
    };
    let run = |cells: &[Cell], at: usize, glyph: char| {
        cells[at..]
            .iter()
            .take_while(|cell| cell.glyph == glyph)
            .count()
    };
    let last_tab = old.iter().rposition(|cell| cell.glyph == '\t');
    let (mut i, mut j) = (0, 0);
    let mut rebuilt = before.text(row)[..before.byte(row, 0)].to_owned();
    while i < old.len() {
        let is_spaces = old[i].glyph == ' ' || new.get(j)?.glyph == ' ';
        let glyph = if is_spaces { ' ' } else { old[i].glyph };
        let (had, has) = if is_spaces || old[i].kind == Kind::Line {
            (run(old, i, glyph), run(new, j, glyph))
        } else {
            (
                usize::from(old[i].width),
                usize::from(new.get(j).filter(|cell| cell.width == old[i].width)?.width),
            )
        };
        let kept = bytes(before, i, i + had.min(has));
        rebuilt.push_str(&before.text(row)[kept.clone()]);
        if had != has {
            let neighbours = [
                i.checked_sub(1).map(|left| old[left]),
                old.get(i + had).copied(),
            ];
            let is_allowed = if is_spaces {
                may_respace(neighbours, had, has)
            } else {
                has > 0 && new[j].kind == Kind::Line
            };
            if !is_allowed || last_tab.is_some_and(|tab| i < tab) {
                return None;
            }
            let glyph_width = if is_spaces {
                1
            } else {
                usize::from(old[i].width)
            };
            let text: String =
                std::iter::repeat_n(glyph, has.saturating_sub(had) / glyph_width).collect();
            rebuilt.push_str(&text);
            let bytes = kept.end..before.byte(row, (i + had) as Column);
            edits.push(Edit {
                span: Span { row, bytes },
                text,
            });
        }
        (i, j) = (i + had, j + has);
        if j > new.len() || had + has == 0 {
            return None;
        }
    }
    (rebuilt == after.text(row)).then_some(())
}

fn may_respace([left, right]: [Option<Cell>; 2], had: usize, has: usize) -> bool {
    let (Some(left), Some(right)) = (left, right) else {
        // An indent may come and go. Trailing spaces stay as they are.
        return right.is_some();
    };
    let is_drawn_sideways = |cell: Cell| {
        cell.kind == Kind::Line
            || cell.kind == Kind::Head && cell.strokes.has_any(Strokes::HORIZONTAL)
    };
    let is_in_label = left.kind == Kind::Text && right.kind == Kind::Text;
    match had {
        0 => !is_in_label && !is_drawn_sideways(left) && !is_drawn_sideways(right),
        _ if is_in_label => had >= 2 && has >= 2,
        _ => has > 0,
    }
}
