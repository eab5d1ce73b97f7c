//! The one path of every operation: draw, read the text again, and compare the two models.

use std::ops::Range;

use super::Site;
use crate::edit::compare::tears;
use crate::edit::{Canvas, Difference, Drawing};
use crate::grid::{Position, Row};
use crate::model::{BoxId, Graph, GraphEdge, Heads, Owner};
use crate::recognize::drawings;
use crate::source::Point;

/// A drawing after an operation.
pub(crate) struct Redrawn {
    pub text: String,
    /// If it is empty, where the cursor goes.
    pub selection: Option<Range<Point>>,
}

/// What an operation declares that it does. Anything else in the result is a reason to refuse it.
#[derive(Clone)]
pub(super) struct Intent {
    /// In `arcs`, they are numbered on from the old boxes, in reading order.
    pub added_boxes: usize,
    pub removed_boxes: Vec<BoxId>,
    /// The boxes whose words may change.
    pub relabelled: Vec<BoxId>,
    /// The boxes that may get another parent.
    pub adopted: Vec<BoxId>,
    pub erases_text: bool,
    /// Whether only the arcs that have a box at each end are compared.
    pub ignores_stubs: bool,
    /// All the arcs of the result, or `None` if the old drawing gives no way to tell.
    pub arcs: Option<Vec<GraphEdge>>,
}

impl Intent {
    /// That the drawing means what it did.
    pub fn unchanged(drawing: &Drawing) -> Self {
        Self {
            added_boxes: 0,
            removed_boxes: Vec::new(),
            relabelled: Vec::new(),
            adopted: Vec::new(),
            erases_text: false,
            ignores_stubs: false,
            arcs: Some(Graph::of(&drawing.model, &drawing.grid).edges),
        }
    }

    pub fn add_arc(&mut self, arc: GraphEdge) {
        if arc.from.or(arc.to).is_some() {
            self.arcs.iter_mut().for_each(|arcs| arcs.push(arc.clone()));
        }
    }

    pub fn add_arrow(&mut self, from: BoxId, to: BoxId) {
        self.add_arc(GraphEdge {
            from: Some(from.index()),
            to: Some(to.index()),
            heads: Heads::To,
            label: String::new(),
        });
    }

    pub fn remove_arc(&mut self, arc: &GraphEdge) {
        if let Some(arcs) = &mut self.arcs
            && let Some(index) = arcs.iter().position(|own| own == arc)
        {
            arcs.swap_remove(index);
        }
    }

    fn is_met(&self, before: &Drawing, canvas: &Canvas, after: &Drawing) -> bool {
        let difference = Difference::between(before, canvas, after);
        let has_same_words = |&id: &BoxId| {
            let old = before.model.box_text(id, &before.grid);
            let new = difference
                .successor(id)
                .map(|id| after.model.box_text(id, &after.grid));
            new.is_some_and(|new| words(&old) == words(&new))
        };
        difference.added_boxes.len() == self.added_boxes
            && difference.removed_boxes == self.removed_boxes
            && difference
                .disturbed
                .iter()
                .all(|id| self.adopted.contains(id))
            && (difference.relabelled.iter())
                .all(|id| self.relabelled.contains(id) || has_same_words(id))
            && self.has_arcs(before, &difference, after)
    }

    fn has_arcs(&self, before: &Drawing, difference: &Difference, after: &Drawing) -> bool {
        let Some(arcs) = &self.arcs else {
            return true;
        };
        let successor = |index: usize| match index.checked_sub(before.model.boxes.len()) {
            Some(added) => difference.added_boxes.get(added).copied(),
            None => difference.successor(BoxId::new(index)),
        };
        let renumbered = arcs.iter().cloned().map(|arc| GraphEdge {
            from: arc.from.and_then(successor).map(BoxId::index),
            to: arc.to.and_then(successor).map(BoxId::index),
            ..arc
        });
        let counts = |arc: &GraphEdge| !self.ignores_stubs || arc.from.and(arc.to).is_some();
        let found = Graph::of(&after.model, &after.grid).edges.into_iter();
        in_order(renumbered.filter(counts)) == in_order(found.filter(counts))
    }
}

/// Arcs in a form that can be compared. One that has no direction starts at its lower end.
fn in_order(arcs: impl IntoIterator<Item = GraphEdge>) -> Vec<GraphEdge> {
    let mut arcs: Vec<GraphEdge> = arcs.into_iter().collect();
    for arc in arcs.iter_mut().filter(|arc| arc.heads != Heads::To) {
        (arc.from, arc.to) = (arc.from.min(arc.to), arc.from.max(arc.to));
    }
    arcs.sort();
    arcs
}

fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> = text.split_whitespace().collect();
    words.sort_unstable();
    words
}

/// How many glyphs of the drawing's labels a canvas holds.
fn label_glyphs(canvas: &Canvas) -> usize {
    let tiles = canvas.tiles().map(|(_, tile)| tile);
    let is_label = |owner| matches!(owner, Owner::Label(_) | Owner::Opaque);
    tiles
        .filter(|tile| is_label(tile.owner) && !tile.is_blank())
        .count()
}

/// Whether `text` merges separate drawings whose strokes would then be read as lines between them.
fn joins_by_chance(before: &Drawing, text: &str) -> bool {
    let apart = drawings(before.text());
    let arcs = |own: &Drawing| Graph::of(&own.model, &own.grid).edges.len();
    let arcs_apart = || -> usize {
        let each = apart.iter().filter_map(|own| before.reread(own.text));
        each.map(|own| arcs(&own)).sum()
    };
    drawings(text).len() < apart.len() && arcs_apart() != arcs(before)
}

/// How many blank rows a canvas ends in.
fn blank_rows(canvas: &Canvas) -> usize {
    canvas
        .rows()
        .rev()
        .take_while(|&row| canvas.row(row).is_empty())
        .count()
}

impl Site<'_> {
    /// The text of `canvas`, if it reads as `intent` says and draws no new finding.
    pub(super) fn accept(
        &self,
        canvas: &Canvas,
        intent: &Intent,
        selection: Option<Range<Position>>,
    ) -> Option<Redrawn> {
        let (before, mut canvas) = (self.drawing, canvas.clone());
        let blank = Canvas::new(before);
        while blank_rows(&canvas) > blank_rows(&blank) && canvas.height() > 1 {
            canvas.remove_row(Row(canvas.height() - 1));
        }
        let text = canvas.text();
        let after = before.reread(&text).filter(|_| text != before.text())?;
        let is_sound = (intent.erases_text || label_glyphs(&canvas) == label_glyphs(&blank))
            && intent.is_met(before, &canvas, &after)
            && !tears(before, &canvas, &after)
            && !joins_by_chance(before, &text)
            && (self.is_clean)(&text);
        let point = |Position { row, column }| {
            let row = row.min(Row(after.grid.height() - 1));
            let byte = after.grid.byte(row, column);
            Point {
                row: row.index(),
                byte,
            }
        };
        let selection = selection.map(|cells| point(cells.start)..point(cells.end));
        is_sound.then_some(Redrawn { text, selection })
    }
}
