//! Draws and erases strokes, and keeps the junctions that they meet true.

use super::Sketch;
use crate::edit::axis::{Axis, cells};
use crate::grid::{Direction, Kind, Pen, Position, Rect, Strokes};
use crate::model::{BoxId, Owner};

fn strokes_of(ways: impl IntoIterator<Item = Direction>) -> Strokes {
    (ways.into_iter()).fold(Strokes::NONE, |all, way| all | way.stroke())
}

impl Sketch<'_> {
    /// Draws a line, a corner or a junction.
    pub fn draw(&mut self, at: Position, pen: Pen, strokes: Strokes, owner: Owner) {
        let kind = match strokes {
            Strokes::HORIZONTAL => Kind::Line,
            Strokes::VERTICAL => Kind::Bar,
            _ => Kind::Joint,
        };
        self.draw_glyph(at, pen.glyph(strokes), kind, strokes, owner);
    }

    pub fn draw_head(&mut self, at: Position, glyph: char, way: Direction, owner: Owner) {
        self.draw_glyph(at, glyph, Kind::Head, way.opposite().stroke(), owner);
    }

    fn draw_glyph(
        &mut self,
        at: Position,
        glyph: char,
        kind: Kind,
        strokes: Strokes,
        owner: Owner,
    ) {
        self.canvas.put(at, glyph);
        let mut tile = self.canvas.tile(at);
        (tile.cell, tile.owner) = (tile.cell.taken_for(kind, strokes), owner);
        self.canvas.set(at, tile);
    }

    /// Draws a box's outline. A line that passes through it gets a crossing.
    pub fn draw_box(&mut self, rect: Rect, pen: Pen) -> BoxId {
        let id = self.fresh_box();
        let step = self.width_of(pen);
        let is_on_outline = |at: Position| rect.contains(at) && !rect.expanded(-1).contains(at);
        let starts = cells(rect).filter(|&at| (at.column - rect.left) % step == 0);
        let mut crossings = Vec::new();
        for at in starts.filter(|&at| is_on_outline(at)) {
            if self.cell(at).is_drawn() {
                crossings.push(at);
            }
            let [rows, columns] = [
                [rect.top, rect.bottom].contains(&at.row),
                [rect.left, rect.right].contains(&at.column),
            ];
            let goes_on = |way: &Direction| {
                rect.contains(at.step(*way)) && if way.is_vertical() { columns } else { rows }
            };
            let strokes = strokes_of(Direction::ALL.into_iter().filter(goes_on));
            self.draw(at, pen, strokes, Owner::Box(id));
        }
        for at in crossings {
            self.redraw(at, Strokes::HORIZONTAL | Strokes::VERTICAL);
        }
        id
    }

    /// How many columns each of a pen's glyphs takes.
    pub fn width_of(&mut self, pen: Pen) -> i32 {
        let bar = pen.glyph(Strokes::VERTICAL).to_string();
        self.canvas.tiles_of(&bar).len() as i32
    }

    /// Gives a glyph other strokes, in the pen of the lines that meet in it.
    pub fn redraw(&mut self, at: Position, strokes: Strokes) {
        let (own, owner) = (self.cell(at), self.owner(at));
        let sample = |axis: Axis| {
            let joined = axis
                .ways()
                .into_iter()
                .filter(|way| strokes.has(way.stroke()));
            let around = joined.map(|way| self.cell(at.step(way)));
            let lines = around
                .chain([own])
                .filter(|cell| !cell.is(Kind::Head) && cell.strokes().has_any(axis.strokes()));
            let nearest = lines.min_by_key(|cell| !cell.is(axis.plain()));
            nearest.map(|cell| cell.glyph())
        };
        let (across, down) = (sample(Axis::Horizontal), sample(Axis::Vertical));
        let is_ascii = match own.kind() {
            Kind::Head | Kind::Space => across.or(down).is_some_and(|glyph| glyph.is_ascii()),
            _ => own.glyph().is_ascii(),
        };
        let [line, bar] = if is_ascii { ['-', '|'] } else { ['─', '│'] };
        let alike = |glyph: &char| glyph.is_ascii() == is_ascii;
        let mut pen = Pen::matching(
            across.filter(alike).unwrap_or(line),
            down.filter(alike).unwrap_or(bar),
        );
        let is_round = |glyph| "╭╮╰╯".contains(glyph);
        let mut kin = self.canvas.tiles().filter(|(_, tile)| tile.owner == owner);
        if strokes.count() == 2 && kin.any(|(_, tile)| is_round(tile.cell.glyph())) {
            pen = pen.cornered_like('╭');
        }
        drop(kin);
        self.draw(at, pen, strokes, owner);
    }

    pub fn add_arm(&mut self, at: Position, way: Direction) {
        self.redraw(at, self.cell(at).strokes() | way.stroke());
    }

    /// Takes a stroke from a junction. What is no junction stays as it is.
    pub fn drop_arm(&mut self, at: Position, way: Direction) {
        let cell = self.cell(at);
        if cell.has(way.stroke()) && cell.strokes().count() > 2 {
            self.redraw(at, strokes_of(cell.directions().filter(|&own| own != way)));
        }
    }

    /// Erases pieces of line. The junctions that they met lose their arms, and the lines that they
    /// crossed close up.
    pub fn erase_line(&mut self, line: &[Position]) {
        let mut arms = Vec::new();
        let mut crossings = Vec::new();
        for &at in line {
            let meets = |way: Direction| {
                let next = at.step(way);
                !line.contains(&next) && self.cell(next).has(way.opposite().stroke())
            };
            let crossed = [Axis::Horizontal, Axis::Vertical].into_iter().find(|axis| {
                let [one, other] = axis.ways().map(|way| self.owner(at.step(way)));
                axis.ways().into_iter().all(meets) && one == other && one != self.owner(at)
            });
            crossings.extend(crossed.map(|axis| (at, axis)));
            let ways = Direction::ALL.into_iter();
            let met = ways.filter(|&way| meets(way) && crossed != Some(Axis::of(way)));
            arms.extend(met.map(|way| (at.step(way), way.opposite())));
        }
        for &at in line {
            self.canvas.erase(at.row, at.column..at.column + 1);
        }
        for (at, axis) in crossings {
            let mut tile = self.canvas.tile(at.step(axis.forward())).duplicate();
            tile.cell = self.cell(at);
            self.canvas.set(at, tile);
            self.redraw(at, axis.strokes());
        }
        for (at, way) in arms {
            self.drop_arm(at, way);
        }
    }
}
