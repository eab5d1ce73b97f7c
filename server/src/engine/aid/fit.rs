//! Shrinks or grows a box to its text.

use crate::engine::reading::Reading;
use crate::engine::realign::Realigner;
use crate::engine::revision::Revision;
use crate::engine::{mend, scope, score};
use crate::grid::{Column, Kind, Strokes};
use crate::layout::{self, Columns};
use crate::model::{MarkId, MarkIds, RailId, RectangleId, Role};
use crate::source::{Edit, Point, Span};

pub(super) fn fit_box(reading: &Reading, realigner: &Realigner, point: Point) -> Option<Vec<Edit>> {
    let id = scope::boxes_around(&reading.rails, reading.grid.position(point)).next()?;
    let mut revision = Revision::new(reading.text());
    // Resizing keeps the order of the boxes, so `id` stays true.
    for step in [straighten, pad, straighten, resize] {
        let current = Reading::new(&revision.text, realigner.context, realigner.settings);
        if current.rails.boxes.len() != reading.rails.boxes.len() {
            return None;
        }
        let edits = step(&current, realigner, id)?;
        revision.apply(&edits);
    }
    (revision.text != reading.text()).then_some(revision.edits)
}

fn straighten(reading: &Reading, realigner: &Realigner, id: RectangleId) -> Option<Vec<Edit>> {
    let rails = &reading.rails;
    let rows = [rails.boxes[id].top, rails.boxes[id].bottom].map(|[left, _]| rails.marks[left].row);
    let is_beside = |mark: MarkId| (rows[0]..=rows[1]).contains(&rails.marks[mark].row);
    if !reading.misplaced.iter().any(|fault| is_beside(fault.mark)) {
        return Some(Vec::new());
    }
    Some(realigner.some(reading, is_beside)?.edits)
}

/// Gives a space of padding to a plain box whose text touches its left wall.
fn pad(reading: &Reading, _: &Realigner, id: RectangleId) -> Option<Vec<Edit>> {
    let (grid, rails) = (&reading.grid, &reading.rails);
    let rows = || {
        rails
            .wall_pairs(id)
            .filter(|&[left, _]| rails.marks[left].is(Kind::Bar))
    };
    let is_plain = rows().all(|[left, right]| {
        MarkIds::between(left, right).all(|mark| rails.role(mark) == Role::Text)
    });
    let is_cramped = rows().any(|[left, _]| {
        grid.at(rails.marks[left].row, rails.marks[left].end())
            .kind()
            == Kind::Text
    });
    let insertions = rows()
        .filter(|_| is_plain && is_cramped)
        .flat_map(|[left, right]| {
            let (left, right) = (&rails.marks[left], &rails.marks[right]);
            let touches = grid.at(left.row, right.column - 1).kind() == Kind::Text;
            let columns = [Some(left.end()), touches.then_some(right.column)];
            columns.into_iter().flatten().map(|column| {
                let byte = grid.byte(left.row, column);
                Edit {
                    span: Span {
                        row: left.row.index(),
                        bytes: byte..byte,
                    },
                    text: " ".to_owned(),
                }
            })
        });
    Some(insertions.collect())
}

/// Moves the connectors along with a shrinking box, or else stops shrinking at them.
fn resize(reading: &Reading, realigner: &Realigner, id: RectangleId) -> Option<Vec<Edit>> {
    let (grid, rails) = (&reading.grid, &reading.rails);
    let chosen = rails
        .marks
        .ids()
        .map(|mark| !rails[rails.rail_of(mark)].is_crooked)
        .collect();
    [true, false].into_iter().find_map(|moves_connectors| {
        let intended = Fitting { reading, id }.columns(moves_connectors)?;
        let text = layout::realign(
            grid,
            rails,
            &intended,
            &chosen,
            None,
            &mut layout::Budget::default(),
        )?;
        let after = Reading::new(&text, realigner.context, realigner.settings);
        let is_sound = after.misplaced.len() == reading.misplaced.len()
            && score::count(&after, realigner.context) == score::count(reading, realigner.context)
            && mend::faults(&after, realigner).len() <= mend::faults(reading, realigner).len();
        is_sound.then(|| crate::edit::resizes(grid, &after.grid))?
    })
}

struct Fitting<'a> {
    reading: &'a Reading,
    id: RectangleId,
}

impl Fitting<'_> {
    /// The column of every rail once the box fits; `None` if it holds nothing.
    fn columns(&self, moves_connectors: bool) -> Option<Columns> {
        let rails = &self.reading.rails;
        let mut columns: Columns = rails
            .iter()
            .map(|rail| rails.marks[rail.first].column)
            .collect();
        let [left, right] = rails.walls(self.id);
        let mut sides: Vec<RailId> = rails
            .ids()
            .filter(|&rail| rails[rail].role == Role::Divider(self.id))
            .collect();
        sides.sort_by_key(|&rail| columns[rail]);
        sides.push(right);
        let (old_left, old_right) = (columns[left], columns[right]);
        let mut is_empty = true;
        for &side in &sides {
            let cells = || {
                rails
                    .along(side)
                    .filter_map(|mark| Some([self.side_before(mark)?, mark]))
            };
            let padding = cells().filter_map(|cell| Some(self.content(cell)?.0)).min();
            is_empty &= padding.is_none();
            let need = |cell: [MarkId; 2]| {
                columns[rails.rail_of(cell[0])]
                    + self.least_width(cell, padding.unwrap_or(1).max(1))
            };
            columns[side] = cells().map(need).max()?;
        }
        let attached = self.attached();
        let last = attached
            .iter()
            .map(|&rail| columns[rail])
            .max()
            .unwrap_or(old_left);
        let step = rails.marks[rails[right].first].cell.width();
        if last + step >= columns[right] && moves_connectors {
            for rail in attached {
                let offset = (columns[rail] - old_left) * (columns[right] - old_left)
                    / (old_right - old_left);
                columns[rail] = old_left + (offset / step).max(1) * step;
            }
        } else {
            columns[right] = columns[right].max((last + 2 * step).min(old_right));
        }
        (!is_empty).then_some(columns)
    }

    /// The box's wall or divider to the left of one of its others.
    fn side_before(&self, mark: MarkId) -> Option<MarkId> {
        let rails = &self.reading.rails;
        let is_side = |&other: &MarkId| {
            [Role::LeftWall(self.id), Role::Divider(self.id)].contains(&rails.role(other))
        };
        rails.marks.left_of(mark).rfind(is_side)
    }

    /// The padding before the contents of a cell, and the column after them. None on a border.
    fn content(&self, [left, right]: [MarkId; 2]) -> Option<(i32, Column)> {
        let (grid, marks) = (&self.reading.grid, &self.reading.rails.marks);
        let (left, right) = (&marks[left], &marks[right]);
        let kind = |column| grid.at(left.row, column).kind();
        let mut ink = left
            .end()
            .until(right.column)
            .filter(|&column| kind(column) != Kind::Space);
        let first = ink.next()?;
        let is_ruled = left.reaches_right && right.reaches_left && left.is_joined_to(right);
        (!is_ruled).then(|| (first - left.end(), ink.next_back().unwrap_or(first) + 1))
    }

    /// The least distance between the sides of a cell.
    fn least_width(&self, cell: [MarkId; 2], padding: i32) -> i32 {
        let (grid, marks) = (&self.reading.grid, &self.reading.rails.marks);
        let (left, right) = (&marks[cell[0]], &marks[cell[1]]);
        let step = left.end() - left.column;
        let is_text = |&column: &Column| grid.at(left.row, column).kind() == Kind::Text;
        let end = match (
            self.content(cell),
            left.end().until(right.column).rfind(is_text),
        ) {
            (Some(_), _) if right.reaches_left => right.column,
            (Some((_, end)), _) => end + padding,
            (None, Some(title)) => (title + 2 + step).min(right.column),
            (None, None) => left.end() + step,
        };
        (end - left.column + step - 1) / step * step
    }

    /// The connectors that meet the box's top or bottom, in the border or from either side.
    fn attached(&self) -> Vec<RailId> {
        let rails = &self.reading.rails;
        let own = &rails.boxes[self.id];
        let mut attached = Vec::new();
        for [left, right] in [own.top, own.bottom].map(|ends| ends.map(|end| &rails.marks[end])) {
            let rows = [
                (left.row - 1, Strokes::DOWN),
                (left.row, Strokes::NONE),
                (left.row + 1, Strokes::UP),
            ];
            for (row, towards) in rows {
                let is_attached = |&id: &MarkId| {
                    let mark = &rails.marks[id];
                    (rails.role(id) == Role::Connector
                        || rails.role(id) == Role::Text && mark.is(Kind::Head))
                        && (left.end()..right.column).contains(&mark.column)
                        && (mark.has(towards) || mark.is(Kind::Head))
                };
                attached.extend(
                    rails
                        .marks
                        .on(row)
                        .filter(is_attached)
                        .map(|id| rails.rail_of(id)),
                );
            }
        }
        attached.sort_unstable();
        attached.dedup();
        attached
    }
}
