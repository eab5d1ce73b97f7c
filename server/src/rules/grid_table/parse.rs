//! Whether rows parse as a grid table: closed cells must tile them.

use std::collections::BTreeSet;

use super::row::Row;

pub(super) fn is_table(rows: &[Row]) -> bool {
    let Some([left, right]) = rows[0].ends() else {
        return false;
    };
    if rows.iter().any(|row| row.ends() != Some([left, right])) {
        return false;
    }
    let last = rows.len() - 1;
    // For each column, the row down to which cells cover it.
    let mut covered = vec![0; right];
    let mut corners = BTreeSet::from([(0, left)]);
    while let Some((top, start)) = corners.pop_first() {
        if top < last
            && covered.get(start) == Some(&top)
            && let Some((bottom, end)) = far_corner(rows, top, start)
        {
            covered[start..end].fill(bottom);
            corners.extend([(top, end), (bottom, start)]);
        }
    }
    covered[left..].iter().all(|&row| row == last)
}

/// The bottom right corner of the smallest closed cell that has this top left corner.
fn far_corner(rows: &[Row], top: usize, left: usize) -> Option<(usize, usize)> {
    let row = &rows[top];
    let first = row.bar_at(left)?;
    let along = (first + 1..row.bars.len()).take_while(|&bar| row.is_line(bar - 1, bar));
    along.map(|bar| row.bars[bar].column).find_map(|right| {
        let walls = |below: usize| rows[below].bar_at(left).zip(rows[below].bar_at(right));
        let mut walled = (top + 1..rows.len()).map_while(|below| Some((below, walls(below)?)));
        let (bottom, _) = walled.find(|&(below, (start, end))| rows[below].is_line(start, end))?;
        Some((bottom, right))
    })
}
