//! Draw box around selection: around some text, or around whole boxes, as their parent.

mod area;
mod parent;

use super::path::Intent;
use super::{Outcome, Redrawn, Site};
use crate::edit::axis::Axis;
use crate::edit::habits::BoxHabits;
use crate::edit::shift::{Grip, Shift};
use crate::grid::{Column, Interval, Position, Rect};
use crate::layout::REQUIRED;
use crate::source::Context;
use area::Area;

pub(super) fn draw_box(site: &Site) -> Outcome {
    let grid = &site.drawing.grid;
    let area = Area::selected(grid, &site.selection);
    let area = area.ok_or("Select some text first, or from one box to another.")?;
    if let Some(children) = parent::selected_boxes(site) {
        return parent::draw_parent(site, children);
    }
    if area.cuts_a_line(grid) {
        return Err("A box there would cut through the drawing. Select only text, or whole boxes.");
    }
    let is_alone = (area.rows.iter()).all(|row| area.neighbours(grid, row) == (None, None));
    if !is_alone && site.drawing.context == Context::Code {
        return Err("This is in the middle of code. Select whole lines.");
    }
    around_text(site, &area, is_alone)
        .ok_or("There is no room for a box here. Move what is beside the text away.")
}

/// Text that `is_alone` on its rows gets new ones for its borders. Other text uses blank ones.
fn around_text(site: &Site, area: &Area, is_alone: bool) -> Option<Redrawn> {
    let (model, grid, mut sketch) = (site.model(), &site.drawing.grid, site.sketch());
    let (above, below) = (area.rows.start - 1, area.rows.end);
    let (start, end) = (area.columns.start, area.columns.end);
    let lines: Vec<_> = area
        .rows
        .iter()
        .map(|row| sketch.canvas.cut(row, start..end))
        .collect();
    let [is_top_new, is_bottom_new] =
        [above, below].map(|row| is_alone || !area.has_room(grid, row));
    for (row, is_new) in [(below, is_bottom_new), (area.rows.start, is_top_new)] {
        if is_new {
            sketch.canvas.insert_row(row);
        }
    }
    let top = above + i32::from(is_top_new);
    let bottom = top + area.rows.length() + 1;

    // Text stays where it is if a line leads to it, and otherwise makes way for the wall.
    let pen = BoxHabits::of(model, None).pen;
    let step = sketch.width_of(pen);
    let is_joined = [above, below].iter().any(|&row| {
        area.columns
            .iter()
            .any(|column| grid.at(row, column).is_drawn())
    });
    let ink_before = |row| {
        Column(0)
            .until(start)
            .rfind(|&column| !sketch.canvas.is_blank(Position::new(row, column)))
    };
    let least = top
        .through(bottom)
        .filter_map(ink_before)
        .max()
        .map_or(Column(0), |ink| ink + 2);
    let left = least.max(start - if is_alone && !is_joined { 0 } else { step + 1 });
    let right = left + ((end - start + 1 + step) / step + 1) * step;
    let rect = Rect {
        top,
        left,
        bottom,
        right,
    };

    // While room is made, a filler holds the text's place and keeps the lines on each side apart.
    for row in (top + 1).until(bottom) {
        sketch.canvas.write(
            Position::new(row, start),
            &"x".repeat((end - start) as usize),
        );
    }
    let first = Position::new(top + 1, start);
    let parents = sketch.boxes_around(Rect::spanning(first, first));
    let mut shift = Shift::new(&sketch, Axis::Horizontal, Grip::Holds, &parents);
    for row in rect.rows() {
        let mut after = end.until(sketch.canvas.end(row));
        let next =
            after.find_map(|column| Some((column, shift.piece(Position::new(row, column))?)));
        if let Some((column, piece)) = next {
            shift.at_least(None, piece, right + step + 1 - column, REQUIRED);
        }
    }
    shift.equal(None, shift.piece(first)?, 0, REQUIRED);
    let mut sketch = shift.apply()?;
    for row in rect.rows() {
        sketch.canvas.erase(row, left.min(start)..right + step + 1);
    }
    sketch.draw_box(rect, pen);
    for (row, tiles) in (top + 1).until(bottom).zip(lines) {
        sketch
            .canvas
            .paste(Position::new(row, left + step + 1), &tiles);
    }
    let mut intent = Intent::unchanged(site.drawing);
    // Lines that led to the text now lead to its box.
    (intent.added_boxes, intent.relabelled, intent.arcs) = (1, parents, None);
    site.accept(&sketch.canvas, &intent, None)
}
