//! Builds rails and boxes from the links between marks.

use index_vec::{IndexVec, index_vec};

use super::sweep::Sweep;
use crate::grid::Row;
use crate::model::{MarkId, MarkInfo, Rail, Rails, Rectangle, RectangleId, Role};

/// Replaces all rails and boxes with those that the sweep's links give.
pub(super) fn assemble(rails: &mut Rails, sweep: &Sweep) {
    string_rails(rails, sweep);
    rails.boxes.clear();
    for own in &sweep.boxes {
        let Some(bottom) = own.bottom else { continue };
        let id = rails.boxes.push(Rectangle {
            top: own.top,
            bottom,
            parent: None,
            depth: 0,
        });
        let dividers = own.dividers.iter().map(|&start| (start, Role::Divider(id)));
        let walls = [Role::LeftWall(id), Role::RightWall(id)];
        for (mark, role) in dividers.chain(own.top.into_iter().zip(walls)) {
            let rail = rails.rail_of(mark);
            rails.all[rail].role = role;
        }
    }
    nest(rails);
}

fn string_rails(rails: &mut Rails, sweep: &Sweep) {
    let marks = &rails.marks;
    // A wall is a rail of its own, even where a connector runs into its `+`.
    let mut is_top: IndexVec<MarkId, bool> = index_vec![false; marks.len()];
    let mut is_bottom = is_top.clone();
    for own in &sweep.boxes {
        own.top.iter().for_each(|&corner| is_top[corner] = true);
        (own.bottom.iter().flatten()).for_each(|&corner| is_bottom[corner] = true);
    }
    rails.all.clear();
    rails.mark_info = IndexVec::with_capacity(marks.len());
    for (id, link) in sweep.links.iter_enumerated() {
        let above = link.map(|link| link.above);
        let rail = match above.filter(|&above| !is_top[id] && !is_bottom[above]) {
            Some(above) => {
                let info = &mut rails.mark_info[above];
                info.below = Some(id);
                let rail = &mut rails.all[info.rail];
                rail.last = id;
                rail.len += 1;
                rail.is_crooked |= marks[id].column != marks[above].column;
                info.rail
            }
            None => rails.all.push(Rail {
                role: Role::Connector,
                first: id,
                last: id,
                len: 1,
                is_crooked: false,
            }),
        };
        rails.mark_info.push(MarkInfo {
            rail,
            below: None,
            within: None,
        });
    }
}

/// Finds the box around each mark and each box, by reading the walls of a row as brackets.
fn nest(rails: &mut Rails) {
    let (mut inside, mut row) = (None::<RectangleId>, Row(0));
    for id in rails.marks.ids() {
        if rails.marks[id].row != row {
            (inside, row) = (None, rails.marks[id].row);
        }
        rails.mark_info[id].within = match rails.role(id) {
            Role::LeftWall(own) => {
                if rails.boxes[own].top[0] == id {
                    let depth = inside.map_or(0, |parent| rails.boxes[parent].depth + 1);
                    (rails.boxes[own].parent, rails.boxes[own].depth) = (inside, depth);
                }
                inside = Some(own);
                rails.boxes[own].parent
            }
            Role::RightWall(own) => {
                inside = rails.boxes[own].parent;
                inside
            }
            _ => inside,
        };
    }
}
