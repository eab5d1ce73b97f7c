//! The heights of boxes, and the rows between them.

use super::is_leaf;
use crate::edit::axis::Axis;
use crate::edit::habits::most_voted;
use crate::edit::shift::{Grip, Shift, weight};
use crate::edit::sketch::Sketch;
use crate::grid::{Kind, Row};
use crate::layout::REQUIRED;
use crate::model::{BoxId, Model, Owner};

/// Boxes in a row whose heights differ by more than this were not meant to be alike.
const HEIGHT_TOLERANCE: i32 = 2;

fn is_plain(model: &Model, id: BoxId) -> bool {
    is_leaf(model, id) && !model[id].is_table() && !model[id].labels.is_empty()
}

/// The boxes that start on one row get one height, if they nearly have.
pub(super) fn evened<'a>(sketch: &Sketch<'a>) -> Vec<Sketch<'a>> {
    let model = sketch.model();
    let plain = model.boxes.indices().filter(|&id| is_plain(model, id));
    let lack = |id: BoxId| {
        let level = plain.clone().filter(|&other| {
            model[other].rect.top == model[id].rect.top && model[other].parent == model[id].parent
        });
        let lack = level.map(|other| model[other].rect.bottom).max()? - model[id].rect.bottom;
        (1..=HEIGHT_TOLERANCE).contains(&lack).then_some((id, lack))
    };
    let short: Vec<(BoxId, i32)> = plain.clone().filter_map(lack).collect();
    let grown = || {
        let mut ids: Vec<BoxId> = short.iter().map(|&(id, _)| id).collect();
        ids.first()?;
        ids.extend(model.boxes.indices().filter(|&id| !is_leaf(model, id)));
        let mut shift = Shift::new(sketch, Axis::Vertical, Grip::Slides, &ids);
        for id in model.boxes.indices() {
            let [top, bottom] = shift.sides(id)?;
            shift.equal(None, top, 0, REQUIRED);
            if let Some(&(_, lack)) = short.iter().find(|&&(own, _)| own == id) {
                shift.equal(top, bottom, lack, weight::FIT);
            }
        }
        shift.apply()
    };
    Vec::from_iter(grown())
}

/// Takes out the rows that hold nothing but lines that pass through, beyond those that are usual.
pub(super) fn closed_up<'a>(sketch: &Sketch<'a>) -> Vec<Sketch<'a>> {
    let (model, canvas) = (sketch.model(), &sketch.canvas);
    let is_bare = |row: Row| {
        let mut tiles = canvas.row(row).iter();
        !canvas.row(row).is_empty() && tiles.all(|tile| tile.is_blank() || tile.cell.is(Kind::Bar))
    };
    let is_between = |row: Row| is_bare(row) && !sketch.is_in_leaf(row);
    let has_line = |row: Row| {
        canvas
            .row(row)
            .iter()
            .any(|tile| matches!(tile.owner, Owner::Edge(_)))
    };
    let rows: Vec<Row> = canvas.rows().collect();
    let runs = rows.chunk_by(|&one, &next| is_between(one) && is_between(next));
    let runs = runs.filter(|run| is_between(run[0]));
    let lengths = runs
        .clone()
        .filter(|run| has_line(run[0]))
        .map(<[Row]>::len);
    let (long, short): (Vec<usize>, Vec<usize>) = lengths.partition(|&length| length > 1);
    let usual = 1 + usize::from(long.len() > short.len());
    let mut spare: Vec<Row> = Vec::new();
    for run in runs {
        spare.extend(run.iter().skip(if has_line(run[0]) { usual } else { 1 }));
    }

    // Where most boxes have a blank line over and under their text, that is their padding.
    let plain = model.boxes.indices().filter(|&id| is_plain(model, id));
    let is_padded = |id| margins(sketch, id).iter().all(|&blank| blank > 0);
    let padding = i32::from(most_voted(plain.map(|id| (is_padded(id), 1))) == Some(true));
    let is_slack = |row: Row, id: BoxId| {
        let (rect, [over, under]) = (model[id].rect, margins(sketch, id));
        is_plain(model, id)
            && (row - rect.top <= over - padding || rect.bottom - row <= under - padding)
    };
    spare.extend(rows.iter().filter(|&&row| {
        let mut leaves = model.boxes.indices().filter(|&id| {
            is_leaf(model, id) && (model[id].rect.top..=model[id].rect.bottom).contains(&row)
        });
        is_bare(row) && sketch.is_in_leaf(row) && leaves.all(|id| is_slack(row, id))
    }));
    spare.sort_unstable();
    let mut closed = sketch.clone();
    spare
        .iter()
        .rev()
        .for_each(|&row| closed.canvas.remove_row(row));
    vec![closed]
}

/// The blank lines over and under what is in a box.
fn margins(sketch: &Sketch, id: BoxId) -> [i32; 2] {
    let inner = sketch.model()[id].rect.expanded(-1);
    let is_blank = |row: &Row| {
        let mut columns = inner.columns();
        columns.all(|column| sketch.drawing.grid.at(*row, column).is(Kind::Space))
    };
    let over = inner.rows().take_while(is_blank).count();
    [over, inner.rows().rev().take_while(is_blank).count()].map(|count| count as i32)
}
