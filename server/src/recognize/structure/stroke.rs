//! Tells the glyphs of a drawing from the same glyphs in its labels, for redrawing it.

use super::Structure;
use super::plane::Owner;
use super::reach::MOST_LABEL_WIDTH;
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Direction, Kind, Position, Strokes};
use crate::source::Context;

/// A line this short, among words, is a dash or an operator such as `-->`.
const MOST_PHRASE_CELLS: usize = 4;
const MOST_PIPES: usize = 16;

impl Structure<'_> {
    /// The ways in which other strokes meet a place.
    pub fn joins(&self, place: Position) -> Strokes {
        let plane = &self.plane;
        let is_met = |way: &Direction| {
            let next = plane.follow(place, *way);
            let cell = plane.cell(next);
            let is_head_on = cell.kind() == Kind::Head && cell.pointing() == way.opposite();
            let is_stacked = way.is_vertical()
                && cell.glyph() == '+'
                && (plane.is_outline(place) || plane.is_outline(next))
                && plane.is_drawn(plane.step(next, *way))
                && plane.is_drawn(plane.step(place, way.opposite()));
            // Two `+` that each have a line of their own just happen to touch.
            let is_facing = cell.has(way.opposite().stroke()) && !is_stacked && !self.is_pipe(next);
            match (self.box_at(place), self.box_at(next)) {
                // The corners of stacked boxes touch, and are not joined.
                (Some(own), Some(other)) if own != other => false,
                // An outline goes on under a title or an arrowhead.
                (Some(_), Some(_)) => true,
                (Some(_), None) => is_facing,
                (None, _) => is_facing || is_head_on,
            }
        };
        let ways = Direction::ALL.into_iter().filter(is_met);
        ways.fold(Strokes::NONE, |all, way| all | way.stroke())
    }

    /// Whether the glyph at a place is a piece of a box or a line, and not of a label.
    pub fn is_stroke(&mut self, place: Position) -> bool {
        let plane = &self.plane;
        match plane.owner(place) {
            Owner::Label => false,
            Owner::Outline(_) if plane.is(place, Kind::Head) => !plane.has_text_beside(place, 2),
            Owner::Outline(_) | Owner::Nobody => plane.is_drawn(place),
            Owner::Net(net) => !self.is_pipe(place) && self.is_line(net as usize),
        }
    }

    /// Whether a `-`, `<` or `>` that is too short to be a stroke by itself is one by where it
    /// stands: between two boxes, as in `|->|`, or around the label of a line, as in `--yes-->`.
    pub fn is_short_stroke(&mut self, place: Position) -> bool {
        let plane = &self.plane;
        let is_piece = |at: Position| {
            plane.is(at, Kind::Text) && matches!(plane.cell(at).glyph(), '-' | '<' | '>')
        };
        if !is_piece(place) {
            return false;
        }
        let ends = [Left, Right].map(|way| {
            let pieces = plane
                .ray(place, way)
                .take(MOST_PHRASE_CELLS)
                .take_while(|&at| is_piece(at));
            (pieces.last().unwrap_or(place), way)
        });
        let run: String = ends[0]
            .0
            .column
            .through(ends[1].0.column)
            .map(|column| plane.cell(Position::new(place.row, column)).glyph())
            .collect();
        let meets_a_box = |(end, way)| {
            plane
                .first_ink(end, way, 2)
                .is_some_and(|ink| plane.is_outline(ink) && !plane.is_inside(place, ink))
        };
        if matches!(run.as_str(), "->" | "<-" | "<->") {
            return ends.into_iter().all(meets_a_box);
        }
        let past_label = ends.map(|(end, way)| {
            let past = plane
                .ray(end, way)
                .take(MOST_LABEL_WIDTH)
                .find(|&at| !plane.is(at, Kind::Text) || is_piece(at));
            past.filter(|&at| plane.is(at, Kind::Line))
        });
        run == "--"
            && past_label
                .into_iter()
                .flatten()
                .any(|line| self.is_stroke(line))
    }

    /// Whether a place is in a run of `|` that starts in text and has words after each, as the
    /// pipes of a command do, just above its output.
    fn is_pipe(&self, place: Position) -> bool {
        let plane = &self.plane;
        let is_bar = |&at: &Position| plane.cell(at).glyph() == '|' && !plane.is_outline(at);
        let mut upwards = std::iter::once(place)
            .chain(plane.ray(place, Up))
            .take(MOST_PIPES);
        let is_before_word = |at| {
            plane
                .first_ink(at, Right, 2)
                .is_some_and(|ink| plane.is(ink, Kind::Text))
        };
        let run = |way| {
            std::iter::once(place)
                .chain(plane.ray(place, way))
                .take(MOST_PIPES)
                .take_while(is_bar)
        };
        is_bar(&place)
            && upwards
                .find(|at| !is_bar(at))
                .is_some_and(|top| !plane.is_drawn(top))
            && run(Up).chain(run(Down)).all(is_before_word)
            && run(Down)
                .last()
                .is_some_and(|last| plane.is_outline(plane.step(last, Down)))
    }

    fn is_line(&mut self, net: usize) -> bool {
        let ties = *self.network.ties(net);
        let (plane, net) = (&self.plane, &self.network.nets[net]);
        let first = plane.cell(net.first);
        let last = net.first.moved(Right, net.cells as i32 - 1);
        let is_by_words = plane.has_text_beside(net.first, 2) || plane.has_text_beside(last, 2);
        if net.cells == 1 && first.kind() == Kind::Head && !ties.has_arrow {
            let ahead = plane.step(net.first, first.pointing());
            return ties.to_box && !is_by_words && !plane.is_inside(net.first, ahead);
        }
        let is_phrase = net.is_flat
            && net.cells <= MOST_PHRASE_CELLS
            && is_by_words
            && self.is_boxed(net.first);
        let is_rule = net.is_flat && net.cells > MOST_PHRASE_CELLS && !plane.boxes.is_empty();
        let is_drawn =
            !net.is_ascii || is_rule || net.head.is_some() || ties.has_arrow || ties.has_joint;
        ties.to_box
            || self.context == Context::Drawing && is_drawn && (!is_phrase || ties.has_joint)
    }

    /// Whether a place is inside the box whose wall is nearest on its left.
    fn is_boxed(&self, place: Position) -> bool {
        let plane = &self.plane;
        let mut leftwards = plane.ray(place, Left).take(MOST_LABEL_WIDTH);
        let wall = leftwards.find(|&wall| plane.is_outline(wall));
        wall.is_some_and(|wall| plane.is_inside(place, wall))
    }
}
