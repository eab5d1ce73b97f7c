//! Marks as text the short rails that join nothing, such as the `|` in `a | b`.

use crate::grid::{Grid, Kind};
use crate::model::{RailId, Rails, Role};

pub(super) fn demote(grid: &Grid, rails: &mut Rails) {
    for id in rails.ids() {
        if rails[id].role == Role::Connector && !rails[id].is_crooked && is_text(grid, rails, id) {
            rails.all[id].role = Role::Text;
        }
    }
}

fn is_text(grid: &Grid, rails: &Rails, id: RailId) -> bool {
    let rail = &rails[id];
    let (first, last) = (&rails.marks[rail.first], &rails.marks[rail.last]);
    let [above, beneath] = [first.row - 1, first.row + 1].map(|row| grid.at(row, first.column));
    match rail.len {
        1 => {
            let is_adrift =
                !above.is(Kind::Line) && !beneath.is(Kind::Line) && !first.is(Kind::Joint);
            // `│ load ↑ │`
            let ends_a_label =
                first.is(Kind::Head) && first.is_after_word && rails.within(rail.first).is_some();
            is_adrift || ends_a_label || first.is_between_words || first.is_foreign
        }
        // Two bars in words, which are two rows apart and in one column by chance.
        2 if beneath.is(Kind::Space) => first.is_between_words && last.is_between_words,
        _ => (rails.marks_of(id)).all(|mark| mark.is_foreign && mark.is_between_words),
    }
}
