//! The ways to make room in a sketch, and to give it back.

use super::Sketch;
use crate::edit::axis::{Axis, carried};
use crate::edit::shift::{Grip, Shift};
use crate::grid::{Position, Rect};
use crate::model::BoxId;

impl<'a> Sketch<'a> {
    /// Moves everything that starts at or after `seam` on by `count`. Lines and parents stretch.
    pub fn opened(&self, axis: Axis, seam: i32, count: i32) -> Option<Self> {
        let mut shift = Shift::new(self, axis, Grip::Holds, &self.parents_across(axis, seam));
        shift.open(seam, count);
        shift.apply()
    }

    /// Makes a box longer or shorter by `count`, just before `seam`.
    pub fn resized(&self, id: BoxId, axis: Axis, seam: i32, count: i32) -> Option<Self> {
        let rect = self.rect(id)?;
        let mut elastic = self.boxes_around(rect);
        elastic.push(id);
        if axis == Axis::Vertical {
            elastic.extend(self.parents_across(axis, seam));
        }
        let mut shift = Shift::new(self, axis, Grip::Holds, &elastic);
        shift.resize_at(id, seam, count)?;
        if axis == Axis::Vertical {
            shift.open(seam, count);
        }
        shift.apply()
    }

    /// Pushes along `axis` whatever is in `area` or too near it, and grows the boxes around `anchor`
    /// until they hold it. The area goes where the glyph at `anchor` goes, and is given back too.
    pub fn cleared(&self, axis: Axis, area: Rect, anchor: Rect) -> Option<(Self, Rect)> {
        let parents = self.boxes_around(anchor);
        let mut shift = Shift::new(self, axis, Grip::Holds, &parents);
        let piece = shift.bind(anchor)?;
        shift.clear(area, anchor, piece, &parents);
        let solution = shift.solve()?;
        let from = anchor.top_left();
        let to: Position = from.moved(axis.forward(), solution[piece]);
        Some((shift.redraw(&solution), carried(area, from, to)))
    }

    /// The boxes that a seam passes through, and that have others inside them.
    pub fn parents_across(&self, axis: Axis, seam: i32) -> Vec<BoxId> {
        let boxes = self.boxes();
        let is_across = |rect: Rect| {
            let [near, far] = axis.span(rect);
            let mut others = boxes.values();
            near < seam && seam <= far && others.any(|&child| rect.encloses(child.expanded(1)))
        };
        let across = boxes.iter().filter(|&(_, &rect)| is_across(rect));
        across.map(|(&id, _)| id).collect()
    }
}
