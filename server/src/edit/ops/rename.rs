//! Rename: other words for one line of a label, with room made for them.

use std::ops::Range;

use super::{Outcome, Redrawn, Refusal, Site};
use crate::edit::{Drawing, relabel};
use crate::model::{BoxId, EdgeKind, Graph, Heads, LabelId, LabelLine, LabelOwner, Model, Target};

pub(crate) const NO_LABEL: Refusal = "There is no label here. Put the cursor on one.";
const NO_ROOM: Refusal = "There is no making room for that name. Move what is in its way first.";
const MISREAD: Refusal = "That name would be taken for part of the drawing. Leave out its lines.";

/// The line of text that a rename would replace.
pub(crate) fn name_at(site: &Site) -> Option<LabelLine> {
    line_at(site).map(|(_, line)| line.clone())
}

pub(crate) fn rename(site: &Site, name: &str) -> Outcome {
    let name = name.trim();
    if name.is_empty() || name.contains(char::is_control) {
        return Err("A label needs some text, on one line and without tabs.");
    }
    let before = site.drawing;
    let (label, line) = line_at(site).ok_or(NO_LABEL)?;
    let renamed = |drawing: &Drawing, line| {
        let text = relabel(drawing, line, name).ok_or(NO_ROOM)?;
        let after = drawing.reread(&text).filter(|it| is_alike(drawing, it));
        after.ok_or(MISREAD)
    };
    let mut after = renamed(before, line)?;
    if let LabelOwner::Box(own) = before.model[label].owner
        && let Some(copy) = copy_of(before, own)
        && let Some(nth) = lines_in(&before.model, own).position(|other| other == line)
    {
        let line = lines_in(&after.model, copy).nth(nth).cloned();
        after = renamed(&after, &line.ok_or(MISREAD)?)?;
    }
    if links(before) != links(&after) {
        return Err(MISREAD);
    }
    let text = after.text().to_owned();
    let selection = None;
    ((site.is_clean)(&text).then_some(Redrawn { text, selection })).ok_or(NO_ROOM)
}

/// The line of a label that the cursor touches, or else the first in the box around it.
fn line_at<'a>(site: &Site<'a>) -> Option<(LabelId, &'a LabelLine)> {
    let (model, cursor) = (site.model(), site.cursor());
    let lines = (model.labels.iter_enumerated())
        .flat_map(|(id, label)| label.lines.iter().map(move |line| (id, line)));
    let mut on_row = lines.filter(|(_, line)| line.row == cursor.row);
    let is_at = |columns: &Range<_>| (columns.start..=columns.end).contains(&cursor.column);
    let touched = on_row.clone().find(|(_, line)| is_at(&line.columns));
    let is_boxed = |id: LabelId| matches!(model[id].owner, LabelOwner::Box(_));
    let beside = || on_row.find(|&(id, line)| is_boxed(id) && is_at(&line.room));
    let of_box = || {
        let own = &model[site
            .current_box()
            .ok()
            .filter(|&id| !model[id].is_table())?];
        let id = *own.title.iter().chain(&own.labels).next()?;
        Some((id, &model[id].lines[0]))
    };
    let touched = touched.filter(|&(id, _)| is_drawn(model, id));
    touched.or_else(beside).or_else(of_box)
}

/// Whether some text is part of the drawing, and no prose that stands near it.
fn is_drawn(model: &Model, id: LabelId) -> bool {
    let mut ends = model.edges.iter().flat_map(|edge| &edge.ends);
    model[id].owner != LabelOwner::Nobody || ends.any(|end| end.target == Target::Label(id))
}

fn lines_in(model: &Model, id: BoxId) -> impl Iterator<Item = &LabelLine> {
    (model[id].labels.iter()).flat_map(|&label| &model[label].lines)
}

/// The box at the other end of a party's lifeline, which repeats its name.
fn copy_of(Drawing { model, grid, .. }: &Drawing, id: BoxId) -> Option<BoxId> {
    let (lifeline, ..) = (model.ends_at(id))
        .find(|&(edge, ..)| matches!(model[edge].kind, EdgeKind::Lifeline(_)))?;
    let boxes = (model[lifeline].ends.iter()).filter_map(|end| match end.target {
        Target::Box(other, _) => Some(other),
        _ => None,
    });
    let mut others = boxes.filter(|&other| other != id);
    others.find(|&other| model.box_text(other, grid) == model.box_text(id, grid))
}

/// Whether two drawings have the same boxes, nested and divided in the same ways.
fn is_alike(before: &Drawing, after: &Drawing) -> bool {
    let shapes = |Drawing { model, .. }: &Drawing| -> Vec<_> {
        let boxes = model.boxes.iter();
        let shapes = boxes.map(|own| (own.parent, own.rect.top, own.table.columns.len()));
        shapes.collect()
    };
    shapes(before) == shapes(after)
}

/// Which boxes are joined, and which way.
fn links(Drawing { model, grid, .. }: &Drawing) -> Vec<(Option<usize>, Option<usize>, Heads)> {
    let edges = Graph::of(model, grid).edges.into_iter();
    let mut links: Vec<_> = edges.map(|edge| (edge.from, edge.to, edge.heads)).collect();
    links.sort_unstable();
    links
}
