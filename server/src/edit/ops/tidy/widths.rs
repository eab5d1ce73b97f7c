//! The widths of boxes, and the columns between them.

use super::{blanks, is_leaf};
use crate::edit::axis::Axis::{Horizontal, Vertical};
use crate::edit::fit::{Fit, is_nearly_centred};
use crate::edit::habits::{BoxHabits, Habits};
use crate::edit::shift::weight;
use crate::edit::sketch::Sketch;
use crate::grid::{Kind, Position, Rect};
use crate::model::{Alignment, BoxId, EdgeKind, LabelOwner, Model};

/// The rows across which two boxes still make a stack.
const MAX_STACK_GAP: i32 = 6;
/// The columns between two boxes beyond which they are slack.
const MAX_GAP: i32 = 12;
/// Gaps in one row that differ by no more than this were meant to be equal.
const GAP_TOLERANCE: i32 = 2;
/// On a shorter bar, any stem is near the middle.
const MIN_FORK: i32 = 9;

/// Where closing the gaps would make the drawing read differently, the boxes are only fitted.
pub(super) fn fitted<'a>(sketch: &Sketch<'a>) -> Vec<Sketch<'a>> {
    let options = [true, false].into_iter();
    options
        .filter_map(|closes_gaps| fit_all(sketch, closes_gaps))
        .collect()
}

fn fit_all<'a>(sketch: &Sketch<'a>, closes_gaps: bool) -> Option<Sketch<'a>> {
    let model = sketch.model();
    let ids: Vec<BoxId> = model
        .boxes
        .indices()
        .filter(|&id| is_elastic(model, id))
        .collect();
    let mut fit = Fit::new(sketch, &ids);
    let look = BoxHabits::of(model, None);
    let in_leaves = model
        .labels
        .iter()
        .filter(|label| matches!(label.owner, LabelOwner::Box(id) if is_leaf(model, id)));
    let centres = look.is_centred
        || in_leaves
            .clone()
            .all(|label| label.alignment != Alignment::Left);
    let blanks = in_leaves.flat_map(|label| &label.lines).flat_map(blanks);
    let padding = blanks.min().unwrap_or(1).clamp(1, look.padding);
    let ports = fit.shift.ports();
    let is_bar = |fit: &Fit, id| {
        ports
            .iter()
            .any(|&port| port.owner == id && fit.ports_beside(port) > 1)
    };
    let mut plain = Vec::new();
    for &id in &ids {
        let ([left, right], rect) = (fit.shift.sides(id)?, model[id].rect);
        let cells = fit.cells(id).unwrap_or_default();
        if !is_leaf(model, id) {
            fit.hug(id);
        } else if cells.is_empty() {
            fit.shift.bind(rect);
        } else if is_bar(&fit, id) {
            // A box that several lines meet is as wide as it is for their sake.
            for cell in &cells {
                fit.pad_cell(cell, 1, centres);
            }
            fit.shift.equal(left, right, -rect.width(), weight::HUG);
        } else if model[id].table.columns.is_empty() {
            cells
                .iter()
                .for_each(|cell| fit.fit_cell(cell, padding, centres));
            let slack = cells
                .iter()
                .map(|cell| cell.blanks().iter().sum::<i32>())
                .min()?;
            plain.push((id, slack - 2 * padding));
        } else {
            cells.iter().for_each(|cell| fit.fit_cell(cell, 1, false));
        }
    }
    // Boxes of one width keep one width.
    for &(id, _) in &plain {
        let alike = plain
            .iter()
            .filter(|&&(other, _)| model[other].rect.width() == model[id].rect.width());
        let ([left, right], slack) = (fit.shift.sides(id)?, alike.map(|&(_, slack)| slack).min()?);
        fit.shift.at_least(left, right, -slack, weight::STACK);
    }
    let plain: Vec<BoxId> = plain.into_iter().map(|(id, _)| id).collect();
    ports.iter().for_each(|&port| fit.centre_port(port));
    centre_forks(&mut fit, model);
    even_stacks(&mut fit, model, &plain);
    for id in model.boxes.indices() {
        centre_row(&mut fit, model, id);
        if closes_gaps {
            space_row(&mut fit, model, id);
        }
    }
    let first = model
        .boxes
        .indices()
        .min_by_key(|&id| model[id].rect.left)?;
    fit.shift
        .equal(None, fit.shift.sides(first)?[0], 0, weight::STRAIGHT);
    fit.shift.apply()
}

/// The widths have a meaning in a packet, and in a table that has uneven rows or a scale.
fn is_elastic(model: &Model, id: BoxId) -> bool {
    let outline = &model[id];
    let is_regular = outline.table.columns.iter().all(|&column| {
        let mut rows = (outline.rect.top + 1).until(outline.rect.bottom);
        rows.all(|row| model.cell(Position::new(row, column)).is_drawn())
    });
    let has_scale = [outline.rect.top - 1, outline.rect.bottom + 1]
        .into_iter()
        .any(|row| {
            let lines = model.labels.iter().flat_map(|label| &label.lines);
            let marks =
                lines.filter(|line| line.row == row && line.columns.start <= outline.rect.right);
            marks
                .filter(|line| line.columns.end > outline.rect.left)
                .count()
                > 1
        });
    is_regular
        && (outline.table.columns.is_empty() || !has_scale)
        && outline.defects.is_empty()
        && outline.is_straight()
        && model
            .opaque
            .iter()
            .all(|region| !region.rect.intersects(outline.rect))
        && outline
            .parent
            .is_none_or(|parent| is_elastic(model, parent))
}

/// The top corners of a box.
fn ends(model: &Model, id: BoxId) -> [Position; 2] {
    let [left, right, ..] = model[id].corners();
    [left, right]
}

fn siblings(model: &Model, id: BoxId) -> impl Iterator<Item = (BoxId, Rect)> + Clone {
    let others = model.boxes.indices();
    let own = others.filter(move |&other| other != id && model[other].parent == model[id].parent);
    own.map(|other| (other, model[other].rect))
}

/// The one box that is next under (`sign` 1) or over (-1) another, if there is just one.
fn next_in_stack(model: &Model, id: BoxId, sign: i32) -> Option<BoxId> {
    let rect = model[id].rect;
    let ahead = siblings(model, id)
        .filter(|&(_, own)| Horizontal.gap(rect, own) < 0 && (own.top - rect.top).signum() == sign);
    let (next, nearest) = ahead
        .clone()
        .min_by_key(|&(_, own)| Vertical.gap(rect, own))?;
    let level = ahead.filter(|&(_, own)| Vertical.gap(nearest, own) < 0);
    (level.count() == 1 && Vertical.gap(rect, nearest) <= MAX_STACK_GAP).then_some(next)
}

/// Boxes that share both edges go on doing so, and `plain` ones that nearly do now will.
fn even_stacks(fit: &mut Fit, model: &Model, plain: &[BoxId]) -> Option<()> {
    for id in model.boxes.indices() {
        let rect = model[id].rect;
        let mut later = model.boxes.indices().skip(id.index() + 1);
        let twin = later.find(|&other| Horizontal.span(model[other].rect) == Horizontal.span(rect));
        let mut partners = Vec::from_iter(twin);
        let next = next_in_stack(model, id, 1);
        if let Some(next) = next.filter(|&next| next_in_stack(model, next, -1) == Some(id)) {
            let mut pair = [id, next];
            pair.sort_by_key(|&own| model[own].rect.width());
            let [narrow, wide] = pair.map(|own| model[own].rect);
            let is_centred = is_nearly_centred(Horizontal.span(narrow), Horizontal.span(wide));
            let is_alike = pair.iter().all(|own| plain.contains(own))
                && 5 * narrow.width() >= 3 * wide.width();
            if is_alike && (is_centred || narrow.left.distance(wide.left) <= 1) {
                partners.push(next);
            } else if is_centred && narrow.left != wide.left {
                let [inner, outer] = pair.map(|own| ends(model, own));
                fit.shift.centre(inner, outer, 0, weight::CENTRED);
            }
        }
        for other in partners {
            let sides = fit
                .shift
                .sides(id)?
                .into_iter()
                .zip(fit.shift.sides(other)?);
            let [own, theirs] = [rect, model[other].rect].map(|it| Horizontal.span(it));
            for (side, (from, to)) in sides.enumerate() {
                fit.shift
                    .equal(from, to, own[side] - theirs[side], weight::STACK);
            }
        }
    }
    Some(())
}

/// The row of boxes that starts with `id`, from left to right. It is empty if `id` starts none.
fn row_from(model: &Model, id: BoxId) -> Vec<BoxId> {
    let rect = model[id].rect;
    let level = siblings(model, id).filter(|&(_, own)| Vertical.gap(rect, own) < 0);
    let mut row: Vec<BoxId> = level.map(|(other, _)| other).chain([id]).collect();
    row.sort_by_key(|&own| model[own].rect.left);
    row.dedup_by(|next, kept| Horizontal.gap(model[*kept].rect, model[*next].rect) < 0);
    if row[0] == id { row } else { Vec::new() }
}

/// Centres a row of boxes in its parent, if it nearly is.
fn centre_row(fit: &mut Fit, model: &Model, id: BoxId) -> Option<()> {
    let (parent, last) = (model[id].parent?, *row_from(model, id).last()?);
    let inner = [ends(model, id)[0], ends(model, last)[1]];
    let span = inner.map(|at| at.column.0);
    if is_nearly_centred(span, Horizontal.span(model[parent].rect)) {
        fit.shift
            .centre(inner, ends(model, parent), 0, weight::IN_LINE);
    }
    Some(())
}

/// No gap in a row of boxes grows. Bare arrows get their usual length, and gaps that were nearly
/// equal become so.
fn space_row(fit: &mut Fit, model: &Model, id: BoxId) -> Option<()> {
    let row = row_from(model, id);
    let gap = |pair: &[BoxId]| Horizontal.gap(model[pair[0]].rect, model[pair[1]].rect);
    let narrowest = row.windows(2).map(gap).min()?;
    let usual = Habits::of(model).ends(Horizontal).length;
    for pair in row.windows(2) {
        let (from, to) = (fit.shift.sides(pair[0])?[1], fit.shift.sides(pair[1])?[0]);
        let mut links = (model.ends_at(pair[0]).map(|(edge, ..)| &model[edge]))
            .filter(|edge| {
                edge.ends
                    .iter()
                    .any(|end| model.box_of(end) == Some(pair[1]))
            })
            .peekable();
        let is_linked = links.peek().is_some();
        let is_bare = links.all(|edge| edge.labels.is_empty() && edge.segments.len() == 1);
        let is_party = model
            .edges
            .iter()
            .any(|edge| edge.kind == EdgeKind::Lifeline(Some(pair[0])));
        let wanted = match gap(pair) {
            _ if is_linked && is_bare => usual,
            own if is_linked || is_party => own,
            own if own - narrowest <= GAP_TOLERANCE => narrowest.min(MAX_GAP),
            own => own.min(MAX_GAP),
        };
        fit.shift.equal(from, to, wanted - gap(pair), weight::TIDY);
    }
    Some(())
}

/// Centres the stem of a fork on its bar, if it nearly is.
fn centre_forks(fit: &mut Fit, model: &Model) {
    let edges = model
        .edges
        .iter()
        .filter(|edge| edge.kind == EdgeKind::Connector);
    for bar in edges
        .flat_map(|edge| &edge.segments)
        .filter(|own| !own.is_vertical)
    {
        let is_joint = |&at: &Position| model.cell(at).is(Kind::Joint);
        let outer = [bar.from, bar.to];
        let stems = bar
            .positions()
            .filter(|at| is_joint(at) && !outer.contains(at));
        let is_central =
            |at: &Position| is_nearly_centred([at.column.0; 2], outer.map(|end| end.column.0));
        if let [stem] = stems.filter(is_central).collect::<Vec<_>>()[..]
            && outer.iter().all(is_joint)
            && bar.length() >= MIN_FORK
        {
            fit.shift.centre([stem; 2], outer, 0, weight::IN_LINE);
        }
    }
}
