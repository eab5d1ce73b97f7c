//! Edges: straight runs of glyphs, linked into lines, whose ends are then aimed at their targets.

mod ahead;
mod lifelines;
mod links;
mod runs;
mod target;

use index_vec::IndexVec;

use super::groups::Groups;
use super::sheet::Sheet;
use super::tolerances::{DASH, TARGET};
use crate::grid::{Direction, Kind, Position, Strokes};
use crate::model::{
    Arrowhead, BoxId, Edge, EdgeId, EdgeKind, End, Gap, GapKind, Owner, Shaft, Target,
};
use lifelines::Lifelines;
use links::Links;
use runs::{Run, Runs};
use target::{Aim, Targets};

/// The end of an edge that leads to the text at a position.
pub(super) struct EndAtText {
    pub edge: EdgeId,
    pub end: usize,
    pub text: Position,
}

/// The edges, and those of their ends whose target is a label.
pub(super) fn find(sheet: &mut Sheet) -> (IndexVec<EdgeId, Edge>, Vec<EndAtText>) {
    let mut runs = Runs::find(sheet);
    let mut links = Links::new(&runs);
    let lifelines = Lifelines::find(sheet, &mut runs, &mut links);
    links.join_all(sheet, &mut runs);
    let (mut edges, ids) = gather(sheet, &runs, &mut links);
    for line in &lifelines.0 {
        if let Some(id) = ids[line.run] {
            edges[id].kind = EdgeKind::Lifeline(line.party);
        }
    }
    let targets = Targets {
        sheet,
        lifelines: &lifelines,
        edges: &ids,
    };
    let ends_at_text = add_ends(&targets, &runs, &mut edges);
    links.side_shafts.sort_unstable();
    for edge in &mut edges {
        add_heads(sheet, edge, &links.side_shafts);
        mark_dashes(sheet, edge);
    }
    classify(sheet, &mut edges);
    fill_tables(sheet, &edges);
    (edges, ends_at_text)
}

/// Makes an edge of each group of runs, and gives it their cells. Also gives each run's edge.
fn gather(
    sheet: &mut Sheet,
    runs: &Runs,
    links: &mut Links,
) -> (IndexVec<EdgeId, Edge>, Vec<Option<EdgeId>>) {
    let mut edges: IndexVec<EdgeId, Edge> = IndexVec::new();
    let mut ids: Vec<Option<EdgeId>> = Vec::with_capacity(runs.all.len());
    let mut sizes = vec![0; runs.all.len()];
    (0..runs.all.len()).for_each(|run| sizes[links.groups.find(run)] += 1);
    for (index, run) in runs.all.iter().enumerate() {
        let first = links.groups.find(index);
        if sizes[first] == 1 && is_sign(sheet, run) {
            sheet.take_for(run.segment.from, Kind::Text, Strokes::NONE);
            if !run.is_stub {
                sheet.cells.claim(run.segment.from, Owner::Nobody);
            }
            ids.push(None);
            continue;
        }
        let id = ids
            .get(first)
            .copied()
            .flatten()
            .unwrap_or_else(|| edges.push(Edge::default()));
        ids.push(Some(id));
        if !run.is_stub {
            edges[id].segments.push(run.segment);
        }
    }
    for &(run, gap) in &links.gaps {
        if let Some(id) = ids[run].filter(|_| !sheet.is_faulty(gap.span.from)) {
            edges[id].gaps.push(gap);
        }
    }
    // Up to three lines come to the gap where a junction is missing.
    for edge in &mut edges {
        edge.gaps.sort_by_key(|gap| gap.span.from);
        edge.gaps.dedup_by_key(|gap| gap.span.from);
    }
    for owner in sheet.cells.owners_mut() {
        if let Owner::Edge(run) = *owner {
            *owner = ids[run.index()].map_or(Owner::Nobody, Owner::Edge);
        }
    }
    (edges, ids)
}

/// Whether a run that joins no other is a lone arrowhead in text, as in `a → b`, or far from a box.
fn is_sign(sheet: &Sheet, run: &Run) -> bool {
    let at = run.segment.from;
    let is_by_box = |way: Direction| {
        let ink = sheet.first_ink(at, way, TARGET.along(way));
        ink.is_some_and(|ink| sheet.is_outside(at, ink) || sheet.is_met(at, way))
    };
    at == run.segment.to
        && sheet.is(at, Kind::Head)
        && run.tips().all(|(_, tip)| tip.at == at)
        && !sheet.is_met(at, sheet.cell(at).pointing().opposite())
        && (sheet.text_beside(at, 1).is_some()
            || !run.is_stub && !run.ways().into_iter().any(is_by_box))
}

fn add_ends(targets: &Targets, runs: &Runs, edges: &mut IndexVec<EdgeId, Edge>) -> Vec<EndAtText> {
    let mut tips: Vec<_> = (runs.all.iter().zip(targets.edges))
        .filter_map(|(run, &id)| Some((run, id?)))
        .flat_map(|(run, id)| run.tips().map(move |(way, tip)| (id, way, tip)))
        .collect();
    tips.sort_by_key(|&(_, way, tip)| (tip.at, way));
    let mut ends_at_text = Vec::new();
    for (edge, direction, tip) in tips {
        let ends = &mut edges[edge].ends;
        let (aim, distance) = targets.target_of(tip, direction);
        let target = match aim {
            Aim::At(target) => target,
            Aim::Text(text) => {
                let end = ends.len();
                ends_at_text.push(EndAtText { edge, end, text });
                Target::Nothing
            }
        };
        ends.push(End {
            at: tip.at,
            direction,
            has_head: tip.has_head,
            target,
            distance,
        });
    }
    ends_at_text
}

/// A head has no stroke at its front, so each is the first or last glyph of a segment, or an end.
fn add_heads(sheet: &Sheet, edge: &mut Edge, side_shafts: &[Position]) {
    let outermost = edge.segments.iter().flat_map(|run| [run.from, run.to]);
    let mut heads: Vec<Position> = outermost
        .chain(edge.ends.iter().map(|end| end.at))
        .filter(|&at| sheet.is(at, Kind::Head))
        .collect();
    heads.sort_unstable();
    heads.dedup();
    let head = |at: Position| {
        let cell = sheet.cell(at);
        let direction = cell.pointing();
        let back = direction.opposite();
        let sides = side_shafts.partition_point(|&side| side <= at)
            - side_shafts.partition_point(|&side| side < at);
        let is_slanted = |side| "/\\╱╲".contains(sheet.glyph(at.step(back).step(side)));
        let has_own_shaft = matches!(cell.glyph(), '←' | '↑' | '→' | '↓')
            || back.sideways().into_iter().any(is_slanted);
        let shaft = match sides {
            1 => Shaft::Side,
            0 if edge.end_at(at, back).is_some() && !has_own_shaft && !sheet.is_met(at, back) => {
                Shaft::Missing
            }
            _ => Shaft::Behind,
        };
        Arrowhead {
            at,
            direction,
            shaft,
        }
    };
    edge.heads = heads.into_iter().map(head).collect();
}

/// Takes all the blanks in a line for dashes if any are: two close together, or `│─ ─▶`.
fn mark_dashes(sheet: &Sheet, edge: &mut Edge) {
    let is_blank = |gap: &Gap| gap.kind == GapKind::Blank;
    let is_dash = |gap: &Gap| {
        let ways = gap.span.ways();
        let sides = [(gap.span.from, ways[0]), (gap.span.to, ways[1])];
        let has_another_gap = |(from, way): (Position, Direction)| {
            let mut piece = sheet.ray(from, way).take(DASH as usize + 1);
            let after = piece.find(|&at| !sheet.leads(at, way) || sheet.is_outline(at));
            after.is_some_and(|after| {
                let next = sheet.first_ink(after, way, 1);
                after != sheet.step(from, way)
                    && sheet.is(after, Kind::Space)
                    && next.is_some_and(|next| sheet.leads(next, way.opposite()))
            })
        };
        let is_single = |(from, way): (Position, Direction)| {
            let dash = sheet.step(from, way);
            let next = sheet.cell(sheet.step(dash, way));
            sheet.is(dash, Kind::Line) && !matches!(next.kind(), Kind::Line | Kind::Joint)
        };
        sides.into_iter().any(has_another_gap) || sides.into_iter().all(is_single)
    };
    if edge.gaps.iter().filter(|gap| is_blank(gap)).any(is_dash) {
        for gap in edge.gaps.iter_mut().filter(|gap| is_blank(gap)) {
            gap.kind = GapKind::Dash;
        }
    }
}

/// Gives each edge its kind. Lines that touch vouch for each other.
fn classify(sheet: &Sheet, edges: &mut IndexVec<EdgeId, Edge>) {
    let mut touching = Groups::new(edges.len());
    for (index, edge) in edges.iter().enumerate() {
        for end in &edge.ends {
            if let Target::Edge(other) = end.target {
                touching.join(index, other.index());
            }
        }
    }
    let (mut reaches_box, mut has_arrow) = (vec![false; edges.len()], vec![false; edges.len()]);
    for (index, edge) in edges.iter().enumerate() {
        let group = touching.find(index);
        reaches_box[group] |= edge
            .ends
            .iter()
            .any(|end| matches!(end.target, Target::Box(..)));
        has_arrow[group] |= !edge.heads.is_empty() && !is_operator(sheet, edge);
    }
    for index in 0..edges.len() {
        let (edge, group) = (&edges[index], touching.find(index));
        let is_at_lifeline = |end: &End| match end.target {
            Target::Edge(other) => matches!(edges[other].kind, EdgeKind::Lifeline(_)),
            _ => false,
        };
        edges[index].kind = match edge.kind {
            kind @ EdgeKind::Lifeline(_) => kind,
            _ if !edge.heads.is_empty() && edge.ends.iter().any(is_at_lifeline) => {
                EdgeKind::Message
            }
            _ if let Some(id) = divided_box(sheet, edge) => EdgeKind::Divider(id),
            _ if reaches_box[group] || has_arrow[group] && !is_operator(sheet, edge) => {
                EdgeKind::Connector
            }
            _ => EdgeKind::Fragment,
        };
        edges[index].reaches_box = reaches_box[group];
    }
}

/// Whether an edge's only arrow is `-->`, which is as often an operator or a compiler's pointer.
fn is_operator(sheet: &Sheet, edge: &Edge) -> bool {
    let [head] = edge.heads[..] else {
        return false;
    };
    let back = head.direction.opposite();
    let mut shaft = sheet.ray(head.at, back).take(3);
    let tail = shaft.find(|&at| sheet.glyph(at) != '-');
    "<>".contains(sheet.glyph(head.at))
        && tail.is_some_and(|at| {
            !sheet.is_drawn(at) && edge.end_at(sheet.step(at, head.direction), back).is_some()
        })
}

/// The box that an edge runs across, if all its ends touch that box from inside.
fn divided_box(sheet: &Sheet, edge: &Edge) -> Option<BoxId> {
    let Target::Box(id, _) = edge.ends.first()?.target else {
        return None;
    };
    let is_inside = |end: &End| end.distance == 0 && end.target == Target::Box(id, end.direction);
    let outline = &sheet.boxes[id];
    (edge.heads.is_empty()
        && edge
            .ends
            .iter()
            .all(|end| is_inside(end) && outline.contains(end.at)))
    .then_some(id)
}

fn fill_tables(sheet: &mut Sheet, edges: &IndexVec<EdgeId, Edge>) {
    for edge in edges {
        if let EdgeKind::Divider(id) = edge.kind {
            let table = &mut sheet.boxes[id].table;
            for segment in &edge.segments {
                match segment.is_vertical {
                    true => table.columns.push(segment.from.column),
                    false => table.rows.push(segment.from.row),
                }
            }
        }
    }
    for table in sheet.boxes.iter_mut().map(|outline| &mut outline.table) {
        table.columns.sort_unstable();
        table.columns.dedup();
        table.rows.sort_unstable();
        table.rows.dedup();
    }
}
