//! Clusters the drawing glyphs that belong to no shape.

use super::fault::{Fault, Flaw};
use super::network::{Net, Network};
use super::plane::{Owner, Plane};
use super::{Standard, lines};
use crate::grid::Direction::{Down, Left, Right};
use crate::grid::{Kind, Position, Strokes};

/// A horizontal line this long, by itself, is a rule between sections.
const LEAST_RULE_WIDTH: usize = 8;

pub(super) fn find(plane: &mut Plane, network: &mut Network, standard: Standard) -> Vec<Fault> {
    let is_left_over: Vec<bool> = (0..network.nets.len())
        .map(|id| {
            !lines::is_drawing(network, id, standard) && is_suspect(plane, network, id, standard)
        })
        .collect();
    let mut faults = Vec::new();
    for (id, net) in network.nets.iter().enumerate() {
        if is_left_over[id] && plane.owner(net.first) == Owner::Net(id as u32) {
            let is_beginning = is_beginning(plane, net);
            let is_box_like = take_cluster(plane, net.first, &is_left_over);
            faults.push(Fault::new(
                Flaw::Stray {
                    is_box_like,
                    is_beginning,
                },
                net.first,
            ));
        }
    }
    faults
}

fn is_suspect(plane: &Plane, network: &mut Network, id: usize, standard: Standard) -> bool {
    let has_boxes = !plane.boxes.is_empty();
    let ties = *network.ties(id);
    let net = &network.nets[id];
    if net.head.is_some() {
        return false;
    }
    let is_in_words = net.cells <= 2 && net.joints == 0 && plane.has_text_beside(net.first, 2);
    if standard.is_strict {
        return match has_boxes {
            true => !(is_in_words || net.is_ascii && net.joints == 0 && ties.to_text),
            false => !ties.to_text && (!net.is_ascii || net.joints > 1),
        };
    }
    let is_rule = net.is_flat && (net.cells >= LEAST_RULE_WIDTH || net.is_ascii);
    (has_boxes || is_beginning(plane, net))
        && !ties.to_text
        && !ties.is_dashed
        && !is_rule
        && !is_in_words
}

/// Whether a net is a top left corner and its line, with nothing beside it.
pub(super) fn is_beginning(plane: &Plane, net: &Net) -> bool {
    let corner = plane.cell(net.first);
    let is_top_left = corner.strokes() == Strokes::DOWN | Strokes::RIGHT
        || corner.glyph() == '+' && !plane.boxes.is_empty();
    is_top_left
        && net.joints == 1
        && !plane.is_drawn(plane.step(net.first, Down))
        && [Left, Right].into_iter().all(|way| {
            plane.first_ink(net.first, way, 2).is_none_or(|ink| {
                plane.is_outline(ink) || plane.owner(ink) == plane.owner(net.first)
            })
        })
}

/// Takes the left-over glyphs that are neighbours of `first`, and theirs in turn.
/// Says whether they are mostly corners, or have the shape of a box.
fn take_cluster(plane: &mut Plane, first: Position, is_left_over: &[bool]) -> bool {
    let (mut cells, mut corners, mut has_border, mut has_wall) = (0, 0, false, false);
    let mut stack = vec![first];
    plane.claim(first, Owner::Nobody);
    while let Some(place) = stack.pop() {
        let cell = plane.cell(place);
        cells += 1;
        corners += usize::from(
            cell.kind() == Kind::Joint
                && !cell.has(Strokes::HORIZONTAL)
                && (cell.strokes().count() == 2 || cell.glyph() == '+'),
        );
        has_border |= cell.kind() == Kind::Line;
        has_wall |= cell.kind() == Kind::Bar;
        for column in [plane.step(place, Left), place, plane.step(place, Right)] {
            for neighbour in [-1, 0, 1].map(|rows| column.moved(Down, rows)) {
                if matches!(plane.owner(neighbour), Owner::Net(net) if is_left_over[net as usize]) {
                    plane.claim(neighbour, Owner::Nobody);
                    stack.push(neighbour);
                }
            }
        }
    }
    2 * corners > cells
        || has_border && corners >= 2
        || has_border && has_wall && corners >= 1 && cells > 8
}
