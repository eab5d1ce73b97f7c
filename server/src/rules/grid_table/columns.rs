//! The columns that a table's borders declare, and which bar of each row is meant for which.

use std::collections::BTreeMap;

use super::row::Row;

/// Bounds the search in one row, which is quadratic in the columns.
const MAX_COLUMNS: usize = 100;
/// How many bars of text may stand between two walls.
const MAX_BARS_IN_CELL: usize = 12;

/// A cell that is too wide or too narrow, besides one for each column of the difference.
const RESIZED: usize = 10;
/// A bar that looks like a wall and is taken for text, or the reverse.
const MISREAD: usize = 20;
/// A cell that spans a column which the borders above and below it both mark.
const SPANNED: usize = 8;

pub(super) struct Columns {
    /// Where walls stand, from left to right.
    pub at: Vec<usize>,
    /// For each row, its walls from left to right, unless it lacks one at an end.
    pub walls: Vec<Option<Vec<Wall>>>,
}

/// An index into a row's bars, and one into the columns.
#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub bar: usize,
    pub column: usize,
}

/// What the borders above and below a row lead one to expect in a column.
#[derive(Clone, Copy, PartialEq)]
enum Expected {
    /// With the cost of doing without it.
    Wall(usize),
    Text,
    /// The row is a border itself.
    Either,
}

impl Columns {
    pub fn of(rows: &[Row]) -> Self {
        let at = declared(rows);
        let mut walls: Vec<_> = (rows.iter())
            .map(|row| {
                row.has_line()
                    .then(|| align(row, &at, |_| Expected::Either))?
            })
            .collect();
        let borders: Vec<usize> = (0..rows.len())
            .filter(|&row| rows[row].has_line())
            .collect();
        for (index, row) in rows.iter().enumerate().filter(|(_, row)| !row.has_line()) {
            let next = borders.partition_point(|&border| border < index);
            let around = &borders[next.saturating_sub(1)..borders.len().min(next + 1)];
            let mut marks = vec![0; at.len()];
            for wall in around
                .iter()
                .flat_map(|&border| walls[border].iter().flatten())
            {
                marks[wall.column] += 1;
            }
            let neighbours = [index.wrapping_sub(1), index + 1].map(|other| rows.get(other));
            let is_beside = |column: usize| {
                let mut others = neighbours.iter().flatten();
                others.any(|other| !other.has_line() && other.bar_at(at[column]).is_some())
            };
            let expected = |column: usize| match marks[column] == around.len() {
                true if is_beside(column) => Expected::Wall(SPANNED + MISREAD),
                true => Expected::Wall(SPANNED),
                false => Expected::Text,
            };
            walls[index] = align(row, &at, expected);
        }
        Self { at, walls }
    }
}

/// The columns of the joints in the borders that have the usual ends.
fn declared(rows: &[Row]) -> Vec<usize> {
    let mut votes = BTreeMap::<_, (usize, usize)>::new();
    for (row, ends) in rows.iter().filter_map(|row| Some((row, row.ends()?))) {
        let (borders, all) = votes.entry(ends).or_default();
        *borders += usize::from(row.has_line());
        *all += 1;
    }
    let Some((&ends, _)) = votes.iter().max_by_key(|&(_, votes)| votes) else {
        return Vec::new();
    };
    let mut columns = ends.to_vec();
    for row in rows.iter().filter(|row| row.ends() == Some(ends)) {
        let joints = (0..row.bars.len()).filter(|&bar| row.is_joint(bar));
        columns.extend(joints.map(|bar| row.bars[bar].column));
    }
    columns.sort_unstable();
    columns.dedup();
    columns
}

/// The cheapest way to put a row's bars in columns.
fn align(row: &Row, columns: &[usize], expected: impl Fn(usize) -> Expected) -> Option<Vec<Wall>> {
    row.ends()?;
    let (bars, count) = (&row.bars, columns.len());
    let wall = |(bar, column)| Wall { bar, column };
    let in_place = |column: usize| row.bar_at(columns[column]).map(|bar| wall((bar, column)));
    let is_expected = |column| matches!(expected(column), Expected::Wall(_));
    let is_whole = row.ends() == Some([*columns.first()?, *columns.last()?])
        && (0..count).all(|column| !is_expected(column) || in_place(column).is_some());
    if is_whole || count > MAX_COLUMNS || bars.len() > MAX_COLUMNS * MAX_BARS_IN_CELL {
        let is_wall = |own: &Wall| expected(own.column) != Expected::Text;
        return Some((0..count).filter_map(in_place).filter(is_wall).collect());
    }

    // For each bar in each column, the least cost so far and the wall before it.
    let mut best = vec![vec![None::<(usize, Wall)>; count]; bars.len()];
    best[0][0] = Some((0, wall((0, 0))));
    for (bar, column) in (1..bars.len()).flat_map(|bar| (1..count).map(move |column| (bar, column)))
    {
        let is_doubtful =
            expected(column) == Expected::Text || bars[bar].glyph == '+' && !row.has_line();
        let mut cost = if is_doubtful { MISREAD } else { 0 };
        for left in (bar.saturating_sub(MAX_BARS_IN_CELL + 1)..bar).rev() {
            let mut spanned = 0;
            for start in (0..column).rev() {
                if let Some((before, _)) = best[left][start] {
                    let width = bars[bar].column - bars[left].column;
                    let resized = match width.abs_diff(columns[column] - columns[start]) {
                        0 => 0,
                        difference => RESIZED + difference.min(RESIZED),
                    };
                    let total = before + cost + spanned + resized;
                    if best[bar][column].is_none_or(|(least, _)| total < least) {
                        best[bar][column] = Some((total, wall((left, start))));
                    }
                }
                if let Expected::Wall(own) = expected(start) {
                    spanned += own;
                }
            }
            cost += cost_as_text(row, left);
        }
    }
    let mut walls = vec![wall((bars.len() - 1, count - 1))];
    while let Some(&Wall { bar, column }) = walls.last().filter(|last| last.bar > 0) {
        walls.push(best[bar][column]?.1);
    }
    walls.reverse();
    Some(walls)
}

fn cost_as_text(row: &Row, bar: usize) -> usize {
    let (before, after) = row.text.split_at(row.bars[bar].byte);
    // `| | a line block`
    let starts_a_cell = bar > 0 && matches!(row.between(bar - 1, bar), "" | " ");
    let stands_apart =
        before.ends_with(' ') && (after.starts_with("| ") || after.starts_with("||"));
    match row.is_joint(bar) {
        true => 2 * MISREAD,
        false if stands_apart && !starts_a_cell => MISREAD,
        false => 0,
    }
}
