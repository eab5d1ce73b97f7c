//! Delete connector, with its labels. On a branch of a fork, only that branch goes.

use super::path::Intent;
use super::{Outcome, Site};
use crate::edit::wire::Wire;
use crate::model::{BoxId, EdgeKind, Graph, GraphEdge};

pub(super) fn delete_connector(site: &Site) -> Outcome {
    let (model, (id, at)) = (site.model(), site.connector()?);
    let wire = Wire::new(model, id);
    let arcs = Graph::arcs(model, id, &site.drawing.grid);
    let branch = wire.branch_at(at);
    let mut lost: Vec<&GraphEdge> = arcs.iter().collect();
    if let Some(end) = branch {
        let own = model.box_of(&end).map(BoxId::index);
        let twins = wire
            .edge
            .ends
            .iter()
            .filter(|other| model.box_of(other) == model.box_of(&end));
        lost.retain(|arc| arc.from == own || arc.to == own);
        // Several branches may lead to one box, or to none.
        lost.truncate(lost.len().div_ceil(twins.count()));
    }
    let ends = match branch {
        Some(end) if lost.len() < arcs.len() || arcs.is_empty() => vec![end],
        _ => wire.edge.ends.clone(),
    };
    let mut intent = Intent::unchanged(site.drawing);
    lost.into_iter().for_each(|arc| intent.remove_arc(arc));
    intent.erases_text = true;
    let mut sketch = site.sketch();
    wire.cut(&mut sketch, &ends);
    // Boxes stay where they are, but a sequence closes up.
    if wire.edge.kind == EdgeKind::Message {
        sketch.drop_emptied_rows();
    }
    let deleted = site.accept(&sketch.canvas, &intent, None);
    deleted.ok_or("Without this connector, the lines and text around it would read differently. Delete what leads to it first.")
}
