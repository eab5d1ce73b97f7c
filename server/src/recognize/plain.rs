//! Spares trees and the like from being traced. Fences are full of them.

use super::structure::{is_corner, may_fault_open_lines};
use crate::config::Profile;
use crate::grid::{Grid, Strokes};
use crate::source::Context;

/// Whether tracing is sure to find no box, no crooked rail and no fault.
pub(crate) fn is_plain(grid: &Grid, context: Context, profile: Profile) -> bool {
    // Lettering hides some of its strokes from the tracer.
    !grid.has_block()
        && has_only_straight_trunks(grid)
        && !may_fault_open_lines(grid, context, profile)
}

/// Whether there is no corner, and no row in which one stroke ends as another starts. Only there
/// could the tracer take two columns for one line.
fn has_only_straight_trunks(grid: &Grid) -> bool {
    // One bit for each column. A stroke may go on after one row without it.
    let (mut open, mut interrupted) = (0_u128, 0);
    for row in 0..grid.height() {
        let (mut up, mut down) = (0, 0);
        for (columns, cell) in grid.strokes(row) {
            if !cell.strokes().has_any(Strokes::VERTICAL) {
                continue;
            }
            let bit = 1_u128.checked_shl(columns.start as u32);
            let Some(bit) = bit.filter(|_| !is_corner(cell)) else {
                return false;
            };
            up |= if cell.has(Strokes::UP) { bit } else { 0 };
            down |= if cell.has(Strokes::DOWN) { bit } else { 0 };
        }
        if (open | interrupted) & !up != 0 && up & !open != 0 {
            return false;
        }
        (open, interrupted) = (down, open & !up);
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::AmbiguousWidth;
    use crate::recognize::{Shape, structure};

    #[test]
    fn tracing_finds_nothing_in_what_is_plain() {
        let pieces = [
            " ", "  ", "a", "\n", "\n", "\n│", "\n├─", "│", "|", "└─", "┴", "┼", "┐", "─", "--",
            "+", "▼", "▲", "►", ">",
        ];
        let mut rng = fastrand::Rng::with_seed(1);
        let mut plain = 0;
        for _ in 0..20_000 {
            let text: String = (0..9).filter_map(|_| rng.choice(pieces)).collect();
            let context = [Context::Drawing, Context::Prose, Context::Code][rng.usize(..3)];
            let grid = Grid::new(&text, AmbiguousWidth::Narrow, 4);
            if is_plain(&grid, context, Profile::default()) {
                let shape = Shape::trace(&grid, context, None);
                let faults = structure::faults(&grid, &shape, context, Profile::default());
                assert!(
                    shape.boxes.is_empty() && !shape.is_crooked() && faults.is_empty(),
                    "{text}"
                );
                plain += 1;
            }
        }
        assert!(plain > 2000, "only {plain} were plain");
    }
}
