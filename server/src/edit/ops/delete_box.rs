//! Delete box, with its text and its connectors. The boxes inside it stay.

use super::add_party::{footer_of, lifeline_of};
use super::path::Intent;
use super::{Outcome, Site};
use crate::edit::axis::cells;
use crate::edit::sketch::Sketch;
use crate::edit::wire::Wire;
use crate::grid::Position;
use crate::model::{BoxId, EdgeId, EdgeKind, End, Graph, LabelOwner, Model, Owner, Target};

pub(super) fn delete_box(site: &Site) -> Outcome {
    let (model, id) = (site.model(), site.current_box()?);
    let lifeline = lifeline_of(model, id);
    let mut ids = vec![id];
    if let Some(line) = lifeline
        && let EdgeKind::Lifeline(party) = model[line].kind
    {
        ids = party.into_iter().chain(footer_of(model, line)).collect();
        // The box at the other end goes too only if it is a copy.
        let text = |id| model.box_text(id, &site.drawing.grid);
        ids.retain(|&other| text(other) == text(id));
    }
    let (mut sketch, mut intent) = (site.sketch(), Intent::unchanged(site.drawing));
    let is_gone = |node: Option<usize>| node.is_some_and(|index| ids.contains(&BoxId::new(index)));
    for edge in model.edges.indices().filter(|&edge| Some(edge) != lifeline) {
        let arcs = Graph::arcs(model, edge, &site.drawing.grid);
        let lost: Vec<_> = arcs
            .iter()
            .filter(|arc| is_gone(arc.from) || is_gone(arc.to))
            .collect();
        lost.iter().for_each(|arc| intent.remove_arc(arc));
        if !lost.is_empty() {
            let is_own = |end: &&End| {
                lost.len() == arcs.len() || ids.iter().any(|&id| is_at(model, end, id))
            };
            let ends: Vec<End> = model[edge].ends.iter().filter(is_own).copied().collect();
            Wire::new(model, edge).cut(&mut sketch, &ends);
        }
    }
    if let Some(line) = lifeline {
        erase_lifeline(&mut sketch, line);
    }
    for &id in &ids {
        erase_box(&mut sketch, id);
        intent.adopted.extend(model.children(id));
    }
    (intent.removed_boxes, intent.erases_text) = (ids, true);
    let mut closed_up = sketch.clone();
    closed_up.drop_emptied_rows();
    let mut options = [closed_up, sketch].into_iter();
    let deleted = options.find_map(|sketch| site.accept(&sketch.canvas, &intent, None));
    deleted.ok_or("Without this box, the lines and text around it would read differently. Delete its connectors first.")
}

fn is_at(model: &Model, end: &End, id: BoxId) -> bool {
    match end.target {
        Target::Box(own, _) => own == id,
        _ => model.box_of(end).or(model.box_around(end.at)) == Some(id),
    }
}

fn erase_lifeline(sketch: &mut Sketch, id: EdgeId) {
    let cells = sketch.cells_of(Owner::Edge(id));
    sketch.erase_line(&cells);
}

fn erase_box(sketch: &mut Sketch, id: BoxId) {
    let model = sketch.model();
    for (label, own) in model.labels.iter_enumerated() {
        if [
            LabelOwner::Box(id),
            LabelOwner::Title(id),
            LabelOwner::Caption(id),
        ]
        .contains(&own.owner)
        {
            sketch.lift(label);
        }
    }
    let children: Vec<BoxId> = model.children(id).collect();
    let is_own = |&at: &Position| match sketch.owner(at) {
        _ if children.is_empty() => model[id].contains(at),
        Owner::Box(own) => own == id,
        Owner::Edge(own) => {
            let is_loose = !model[own].reaches_box && model.box_around(at) == Some(id);
            model[own].kind == EdgeKind::Divider(id) || is_loose
        }
        _ => false,
    };
    let area = model[id].walls.iter().zip(model[id].rect.rows());
    let area = area.flat_map(|(&[left, right], row)| {
        cells(crate::grid::Rect {
            top: row,
            bottom: row,
            left,
            right,
        })
    });
    let own: Vec<Position> = area.filter(is_own).collect();
    sketch.erase_line(&own);
}
