//! `stray`: drawing glyphs that belong to no shape.

use std::collections::HashSet;

use super::fault::{Fault, Part, Subject};
use super::{Docs, Message};
use crate::config::Rule;
use crate::grid::Direction::{Down, Left, Right};
use crate::grid::{Cell, Kind, Position, Strokes};
use crate::model::{Edge, EdgeId, EdgeKind, GapKind, Model, Owner, Target};
use crate::source::Context;

/// With more glyphs than this, a corner with a wall and a border is most of a box.
const MAX_BEND_GLYPHS: usize = 8;
const MAX_SYMBOL_WIDTH: i32 = 3;

pub(super) fn check(subject: Subject, faults: &mut Vec<Fault>) {
    let model = subject.model;
    if subject.context != Context::Drawing {
        return;
    }
    let ids = model.edges.indices();
    let strays: Vec<EdgeId> = ids.filter(|&id| is_stray(subject, &model[id])).collect();
    let mut left: HashSet<EdgeId> = strays.iter().copied().collect();
    for id in strays {
        let cluster = take_cluster(model, id, &mut left);
        if let Some(&first) = cluster.first() {
            let message = format!("stray {} belongs to no box or line", subject.glyph(first));
            let part = if is_box_like(model, &cluster) {
                Part::BoxFragment
            } else {
                Part::Line
            };
            faults.push(Fault {
                is_unfinished: is_begun_box(model, &model[id]),
                ..Fault::new(Rule::Stray, part, first, Message::new(message))
            });
        }
    }
}

fn is_stray(subject: Subject, edge: &Edge) -> bool {
    let model = subject.model;
    if edge.kind != EdgeKind::Fragment || !edge.heads.is_empty() {
        return false;
    }
    let cells = || edge.positions().map(|at| model.cell(at));
    let has_boxes = !model.boxes.is_empty();
    let is_ascii = || subject.is_ascii(edge);
    // A joint is in two segments.
    let joints = || {
        cells()
            .filter(|cell| cell.is(Kind::Joint))
            .count()
            .div_ceil(2)
    };
    let is_bridged = edge.gaps.iter().any(|gap| gap.kind == GapKind::Label);
    let leads_to_text = edge
        .ends
        .iter()
        .any(|end| matches!(end.target, Target::Label(_)));
    let is_about_text =
        || leads_to_text || is_bridged || edge.positions().any(|at| model.is_near_text(at));
    if !subject.is_strict {
        let is_box_part = || {
            has_boxes
                && !is_ascii()
                && cells().any(is_corner)
                && !edge.is_dashed()
                && !is_symbol(model, edge)
        };
        return (is_box_part() || is_begun_box(model, edge)) && !is_about_text();
    }
    match has_boxes {
        _ if is_bridged && !leads_to_text => has_boxes || !is_ascii(),
        true => joints() > 0 || !(is_about_text() && (is_ascii() || cells().count() <= 2)),
        false => !is_about_text() && (!is_ascii() || joints() > 1),
    }
}

/// Whether an edge is a small bracket or figure: it has several corners, and is nowhere wide.
///
/// ```text
/// ─┐    ┌┼┐
///  │     │
/// ─┘    ┌┴┐
/// ```
fn is_symbol(model: &Model, edge: &Edge) -> bool {
    let flats = || edge.segments.iter().filter(|segment| !segment.is_vertical);
    let corners = flats()
        .flat_map(|flat| flat.positions())
        .filter(|&at| is_corner(model.cell(at)));
    corners.count() > 1 && flats().all(|flat| flat.length() <= MAX_SYMBOL_WIDTH)
}

fn is_corner(cell: Cell) -> bool {
    cell.is(Kind::Joint) && cell.strokes().count() <= 2 && !cell.has(Strokes::HORIZONTAL)
}

/// Whether an edge is a top left corner and its line: the first keystrokes of a box.
fn is_begun_box(model: &Model, edge: &Edge) -> bool {
    let Some(first) = edge.positions().min() else {
        return false;
    };
    let corner = model.cell(first);
    let is_top_left = corner.strokes() == Strokes::DOWN | Strokes::RIGHT
        || corner.glyph() == '+' && !model.boxes.is_empty();
    let is_plain = |at: Position| at == first || model.cell(at).is(Kind::Line);
    is_top_left && edge.positions().all(is_plain) && !model.cell(first.step(Down)).is_drawn()
}

/// Takes from `left` an edge, those that touch it even corner to corner, and so on. Gives their
/// glyphs, in reading order.
fn take_cluster(model: &Model, first: EdgeId, left: &mut HashSet<EdgeId>) -> Vec<Position> {
    let mut pending = Vec::from_iter(left.take(&first));
    let mut glyphs = Vec::new();
    while let Some(id) = pending.pop() {
        for at in model[id].positions() {
            glyphs.push(at);
            let beside = [at.step(Left), at, at.step(Right)].into_iter();
            for near in beside.flat_map(|at| [-1, 0, 1].map(|rows| at.moved(Down, rows))) {
                if let Owner::Edge(other) = model.owner_of_cell(near) {
                    pending.extend(left.take(&other));
                }
            }
        }
    }
    glyphs.sort_unstable();
    glyphs.dedup();
    glyphs
}

/// Whether a cluster is mostly corners, or has the shape of a box.
fn is_box_like(model: &Model, cluster: &[Position]) -> bool {
    let cells = || cluster.iter().map(|&at| model.cell(at));
    let corners = cells().filter(|&cell| is_corner(cell)).count();
    let has = |kind| cells().any(|cell| cell.is(kind));
    2 * corners > cluster.len()
        || has(Kind::Line) && corners >= 2
        || has(Kind::Line) && has(Kind::Bar) && corners == 1 && cluster.len() > MAX_BEND_GLYPHS
}

pub(super) const DOCS: Docs = Docs {
    summary: "Drawing glyphs that belong to no shape",
    fix: "none",
    explanation: "\
Glyphs that are part of no box, and lead to no box or arrowhead, are left over. Those that \
touch, corner to corner included, are one finding.

By default only a fragment of a box is reported: a Unicode corner in a drawing that has a box, away \
from any text. The strict profile reports plain lines too.",
    wrong: "\
┌─────────┐
│ Lantern │       ─┘
└─────────┘",
    right: "\
┌─────────┐
│ Lantern │
└─────────┘",
};
