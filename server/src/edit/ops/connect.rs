//! Connect to LABEL: a routed arrow from the box at the cursor to another.

use super::path::Intent;
use super::{Outcome, Refusal, Site, cursor_at, message};
use crate::edit::Drawing;
use crate::edit::axis::Axis;
use crate::edit::habits::Habits;
use crate::edit::link::{Linker, Source};
use crate::model::{BoxId, EdgeId, EdgeKind, Graph, Heads, Model};

const MAX_PEERS: usize = 8;
/// The characters of a label that a title shows.
const MAX_NAME: usize = 40;

/// What can be connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Peer {
    Box(BoxId),
    Lifeline(EdgeId),
}

/// The nearest others, nearest first, each with a name that tells it from the rest.
pub(crate) fn peers(site: &Site) -> Result<Vec<(String, Peer)>, Refusal> {
    let mut peers = match message::sender(site) {
        Some(sender) => message::receivers(site, sender),
        None => boxes_near(site.drawing, site.current_box()?),
    };
    peers.truncate(MAX_PEERS);
    for (name, _) in &mut peers {
        let line = name
            .lines()
            .find(|line| line.contains(char::is_alphanumeric))
            .or(name.lines().next());
        let line = line
            .unwrap_or("an empty box")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ");
        *name = match line.char_indices().nth(MAX_NAME) {
            Some((end, _)) => format!("{}…", &line[..end]),
            None => line,
        };
    }
    for index in (1..peers.len()).rev() {
        let namesakes = peers[..index]
            .iter()
            .filter(|(name, _)| *name == peers[index].0)
            .count();
        if namesakes > 0 {
            peers[index].0 += &format!(" ({})", namesakes + 1);
        }
    }
    match peers.is_empty() {
        true => Err("There is no other box to connect this one to. Add one first."),
        false => Ok(peers),
    }
}

fn boxes_near(Drawing { grid, model, .. }: &Drawing, id: BoxId) -> Vec<(String, Peer)> {
    let rect = model[id].rect;
    let mut others: Vec<BoxId> = (model.boxes.indices())
        .filter(|&other| !model[other].rect.intersects(rect))
        .collect();
    others.sort_by_key(|&other| {
        let [columns, rows] =
            [Axis::Horizontal, Axis::Vertical].map(|axis| axis.gap(rect, model[other].rect).max(0));
        columns + 2 * rows
    });
    others
        .into_iter()
        .map(|other| (model.box_text(other, grid), Peer::Box(other)))
        .collect()
}

pub(super) fn connect(site: &Site, peer: Peer) -> Outcome {
    let target = match peer {
        Peer::Box(id) => id,
        Peer::Lifeline(id) => return message::add_message(site, id),
    };
    let id = site.current_box()?;
    let linker = Linker {
        habits: Habits::near(site.model(), id),
        heads: [false, true],
    };
    let mut intent = Intent::unchanged(site.drawing);
    intent.add_arrow(id, target);
    let (sketch, mut sources) = (site.sketch(), sources(site.drawing, id));
    sources.retain(|&source| !leads_to(site.model(), source, target));
    let mut links = linker.options(&sketch, &sources, target);
    let linked =
        links.find_map(|link| site.accept(&link.sketch.canvas, &intent, cursor_at(link.place())));
    linked.ok_or("There is no clear way between these boxes. Move them apart, or move the text between them.")
}

/// Where an arrow from a box may start: on each arrow that comes from it alone, and last, on the box.
pub(super) fn sources(Drawing { grid, model, .. }: &Drawing, id: BoxId) -> Vec<Source> {
    let is_outgoing = |&edge: &EdgeId| {
        let arcs = Graph::arcs(model, edge, grid);
        model[edge].kind == EdgeKind::Connector
            && !model[edge].is_dashed()
            && !arcs.is_empty()
            && (arcs.iter()).all(|arc| arc.heads == Heads::To && arc.from == Some(id.index()))
    };
    let forks = model.edges.indices().filter(is_outgoing).map(Source::Fork);
    forks.chain([Source::Box(id)]).collect()
}

fn leads_to(model: &Model, source: Source, id: BoxId) -> bool {
    matches!(source, Source::Fork(edge) if model.ends_at(id).any(|(own, ..)| own == edge))
}
