//! Finds the glyphs that have a vertical stroke, and how each row's lines join them.

use index_vec::IndexVec;

use crate::grid::{Cell, Grid, Kind, Position, Strokes, is_box_drawing};
use crate::model::{Mark, MarkId, Marks};
use crate::recognize::regions::{is_lettering, is_shadow};

pub(super) fn find(grid: &Grid) -> Marks {
    let mut all = IndexVec::<MarkId, Mark>::new();
    let mut row_starts = vec![all.len_idx()];
    let has_blocks = grid.whole().contains('█');
    for row in grid.rows() {
        let first = all.len_idx();
        let has_lettering = has_blocks && is_lettering(grid, row);
        for (columns, cell) in grid.strokes(row) {
            let position = Position::new(row, columns.start);
            if cell.strokes().has_any(Strokes::VERTICAL)
                && !(has_lettering && is_shadow(grid, position))
            {
                all.push(read(grid, position, all.len_idx()));
            }
        }
        join(&mut all.raw[first.index()..], first);
        row_starts.push(all.len_idx());
    }
    Marks::new(all, row_starts)
}

/// The mark at a position, not yet joined to any other.
fn read(grid: &Grid, Position { row, column }: Position, id: MarkId) -> Mark {
    let cells = grid.cells(row);
    let at = |offset: i32| *cells.get((column + offset).index()).unwrap_or(&Cell::BLANK);
    let cell = at(0);
    let mut mark = Mark {
        row,
        column,
        cell,
        reaches_left: cell.has(Strokes::LEFT),
        reaches_right: cell.has(Strokes::RIGHT),
        line_start: id,
        line_end: id,
        is_foreign: false,
        is_after_word: false,
        is_between_words: false,
    };
    if !cell.is(Kind::Joint) {
        let faces = |offset, stroke| at(offset).has(stroke) && !at(offset).is(Kind::Head);
        mark.reaches_left = faces(-1, Strokes::RIGHT);
        mark.reaches_right = faces(cell.width(), Strokes::LEFT);
        let has_word = |mut offset: i32, step: i32| {
            // `||` is one sign.
            if cell.glyph() == '|' && at(offset).glyph() == '|' {
                offset += step;
            }
            if at(offset).is(Kind::Space) {
                offset += step;
            }
            at(offset).is(Kind::Text)
        };
        mark.is_after_word = has_word(-1, -1);
        mark.is_between_words =
            mark.is_after_word && cell.is(Kind::Bar) && has_word(cell.width(), 1);
    }
    mark
}

/// Joins the marks of a row that face each other. What stands between them may be a title:
///
/// ```text
/// ┌─ in | out ─┬──┐      The ┌, ┬ and ┐ are joined. The | is not.
/// ```
fn join(row: &mut [Mark], first: MarkId) {
    let is_unicode = row.iter().any(|mark| is_box_drawing(mark.cell.glyph()));
    let mut open_line = None;
    for index in 0..row.len() {
        let (id, mark) = (first + index, &mut row[index]);
        let start = open_line.filter(|_| mark.reaches_left).unwrap_or(id);
        mark.line_start = start;
        mark.is_foreign = is_unicode && mark.cell.glyph() == '|';
        let is_in_title = (mark.is_foreign || mark.is(Kind::Head)) && !mark.reaches_right;
        if !is_in_title {
            open_line = mark.reaches_right.then_some(start);
        }
        row[start.index() - first.index()].line_end = id;
    }
}
