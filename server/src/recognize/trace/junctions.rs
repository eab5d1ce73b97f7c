//! Links an idle junction in a border to a connector any distance away, if no other could be meant.
//!
//! ```text
//! └──┬──────────┘     └───────┬───┘
//!          │             │ its label
//! ```

use super::costs::CONNECTOR_TOLERANCE;
use super::sweep::{Link, Sweep};
use crate::grid::{Direction, Footing, Grid, Kind, StrokeEnd};
use crate::model::{MarkId, MarkIds, Rails, Role};

/// Says whether it linked any.
pub(super) fn link_far_connectors(grid: &Grid, rails: &Rails, sweep: &mut Sweep) -> bool {
    let borders = rails.boxes.iter();
    let borders = borders.flat_map(|own| [(own.top, Direction::Up), (own.bottom, Direction::Down)]);
    let mut has_linked = false;
    for (border, outwards) in borders {
        let Some([junction, connector]) = lone_pair(grid, rails, border, outwards) else {
            continue;
        };
        let step = rails.width([junction, connector]).abs();
        if step > CONNECTOR_TOLERANCE {
            sweep.links[junction.max(connector)] = Some(Link::new(junction.min(connector), step));
            has_linked = true;
        }
    }
    has_linked
}

/// A border's only idle junction, and the only line that ends on that border without one.
fn lone_pair(
    grid: &Grid,
    rails: &Rails,
    [left, right]: [MarkId; 2],
    outwards: Direction,
) -> Option<[MarkId; 2]> {
    let marks = &rails.marks;
    let footing = |id: MarkId, direction| {
        let at = marks[id].position();
        StrokeEnd { at, direction }.footing(grid)
    };
    let is_idle = |&id: &MarkId| {
        marks[id].is_junction()
            && marks[id].has(outwards.stroke())
            && matches!(footing(id, outwards), Footing::Nothing | Footing::Text)
            && (!marks[id].is_plus() || footing(id, outwards.opposite()) != Footing::Joint)
    };
    let junction = only(MarkIds::new(left + 1, right).filter(is_idle))?;
    let lands = |&id: &MarkId| {
        (marks[left].column..marks[right].column).contains(&marks[id].column)
            && marks[id].has(outwards.opposite().stroke())
            && footing(id, outwards.opposite()) == Footing::Line
    };
    let row = marks[left].position().step(outwards).row;
    let connector = only(marks.on(row).filter(lands))?;
    let is_end = |id: MarkId, direction| {
        let rail = &rails[rails.rail_of(id)];
        id == if direction == Direction::Up {
            rail.first
        } else {
            rail.last
        }
    };
    // Text in front of the junction is what it points at, unless it is the connector's label.
    let faces_own_label = || {
        let between = grid.slice(row, marks[connector].end()..marks[junction].column);
        !marks[junction].is_plus() && between.starts_with(' ') && !between.contains("  ")
    };
    (rails.role(connector) == Role::Connector
        && (footing(junction, outwards) == Footing::Nothing || faces_own_label())
        && marks[connector].is(Kind::Bar)
        && marks[connector].cell.glyph().is_ascii() == marks[junction].cell.glyph().is_ascii()
        && is_end(junction, outwards)
        && is_end(connector, outwards.opposite()))
    .then_some([junction, connector])
}

fn only(mut marks: impl Iterator<Item = MarkId>) -> Option<MarkId> {
    marks.next().filter(|_| marks.next().is_none())
}
