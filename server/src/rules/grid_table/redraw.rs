//! Puts a table's walls in their columns, and widens the columns whose text does not fit.

use super::columns::{Columns, Wall};
use super::row::Row;
use crate::source::{Edit, Point, Span};

/// The edits, in order, unless a row lacks a wall, or a bar of text would come to stand for one.
pub(super) fn edits(rows: &[Row], columns: &Columns, cursor: Option<Point>) -> Option<Vec<Edit>> {
    let walls: Vec<&[Wall]> =
        (columns.walls.iter().map(Option::as_deref)).collect::<Option<_>>()?;
    let mut needs = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let cursor = cursor.filter(|at| at.row == index).map(|at| at.byte);
        let need = |pair: &[Wall]| {
            (
                pair[1].column,
                pair[0].column,
                least_width(row, pair, cursor),
            )
        };
        needs.extend(walls[index].windows(2).map(need));
    }
    needs.sort_unstable();
    let mut at = columns.at.clone();
    let mut needs = needs.into_iter().peekable();
    for column in 1..at.len() {
        at[column] = at[column - 1] + columns.at[column] - columns.at[column - 1];
        while let Some((_, left, width)) = needs.next_if(|&(right, ..)| right == column) {
            at[column] = at[column].max(at[left] + width + 1);
        }
    }

    let mut edits = Vec::new();
    for (index, (row, walls)) in rows.iter().zip(walls).enumerate() {
        let mut shift = 0;
        let mut resize = |wall: &Wall, glyph: &str| {
            let bar = &row.bars[wall.bar];
            let growth = at[wall.column] as isize - bar.column as isize - shift;
            shift += growth;
            let bytes = bar.byte - growth.min(0).unsigned_abs()..bar.byte;
            let (span, text) = (
                Span { row: index, bytes },
                glyph.repeat(growth.max(0) as usize),
            );
            edits.extend((growth != 0).then_some(Edit { span, text }));
        };
        resize(walls.first()?, " ");
        for pair in walls.windows(2) {
            let (left, right) = (pair[0].bar, pair[1].bar);
            let spanned = &at[pair[0].column + 1..pair[1].column];
            let lands_on_wall = |bar: usize| {
                let column = at[pair[0].column] + row.bars[bar].column - row.bars[left].column;
                column != row.bars[bar].column && spanned.contains(&column)
            };
            if (left + 1..right).any(lands_on_wall) {
                return None;
            }
            let line = row
                .between(left, right)
                .get(..1)
                .filter(|_| row.is_line(left, right));
            resize(&pair[1], line.unwrap_or(" "));
        }
    }
    Some(edits)
}

/// The columns that the cell between two walls needs: its text's, and one of padding if it has that.
fn least_width(row: &Row, walls: &[Wall], cursor: Option<usize>) -> usize {
    let (left, right) = (&row.bars[walls[0].bar], &row.bars[walls[1].bar]);
    let cell = row.between(walls[0].bar, walls[1].bar);
    let width = right.column - left.column - 1;
    if row.is_line(walls[0].bar, walls[1].bar) {
        return cell.trim_end_matches(['-', '=']).len() + width.min(1);
    }
    let mut spare = cell.len() - cell.trim_end_matches(' ').len();
    if let Some(cursor) = cursor.filter(|cursor| (left.byte + 1..=right.byte).contains(cursor)) {
        spare = spare.min(right.byte - cursor);
    }
    width - spare + usize::from(spare > 0 && spare < cell.len() && cell.starts_with(' '))
}
