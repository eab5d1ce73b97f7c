//! What lies between two anchors of a lane, and how it is drawn at another length.

use super::pieces::reach;
use crate::edit::Tile;
use crate::edit::axis::Axis;
use crate::edit::sketch::Sketch;
use crate::grid::{Cell, Kind, Pen, Position};
use crate::model::Owner;

/// The longest pattern of dashes and gaps that is repeated.
const MAX_DASH_PERIOD: usize = 4;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fill {
    Line,
    /// Blanks, if any, between the end of a line and what it leads to. The line grows, from the
    /// first anchor (0) or the second (1).
    StandOff(usize),
    Blank,
}

pub(super) struct Stretch {
    axis: Axis,
    pub anchors: [Position; 2],
    pub length: i32,
    pub fill: Fill,
}

impl Stretch {
    pub fn between(sketch: &Sketch, axis: Axis, anchors: [Position; 2]) -> Self {
        let length = anchors[0].distance(anchors[1]) - 1;
        let [back, forward] = axis.ways();
        let leads_in = [(anchors[0], forward), (anchors[1], back)]
            .map(|(at, way)| sketch.cell(at).has(way.stroke()));
        let mut inner = anchors[0].ray(forward).take(length as usize);
        let fill = match leads_in {
            _ if inner.any(|at| !sketch.canvas.is_blank(at)) => Fill::Line,
            [true, true] if length == 0 => Fill::Line,
            _ if length > reach(axis) => Fill::Blank,
            [true, _] => Fill::StandOff(0),
            [_, true] => Fill::StandOff(1),
            _ => Fill::Blank,
        };
        Self {
            axis,
            anchors,
            length,
            fill,
        }
    }

    /// The shortest that it can be and still read the same.
    pub fn min_length(&self, sketch: &Sketch) -> i32 {
        let cells = self.anchors.map(|at| sketch.cell(at));
        let is_in_outline =
            (self.anchors.iter()).all(|&at| matches!(sketch.owner(at), Owner::Box(_)));
        let min = match (self.fill, self.axis) {
            (Fill::StandOff(_), _) => self.length,
            (Fill::Line, Axis::Horizontal) => {
                let is_plain = cells.iter().filter(|cell| cell.is(Kind::Line)).count() as i32;
                let is_ascii = |cell: &Cell| cell.glyph().is_ascii();
                let has_ascii_head =
                    cells.iter().any(|it| it.is(Kind::Head)) && cells.iter().all(is_ascii);
                let is_one_outline = sketch.owner(self.anchors[0]) == sketch.owner(self.anchors[1])
                    && is_in_outline
                    && !cells[0].glyph().is_ascii();
                1 + i32::from(has_ascii_head) - is_plain - i32::from(is_one_outline)
            }
            (Fill::Line, Axis::Vertical) => {
                let are_pluses = cells.iter().all(|cell| cell.glyph() == '+');
                let are_heads = cells.iter().all(|cell| cell.is(Kind::Head));
                i32::from(
                    are_pluses
                        || are_heads
                        || is_in_outline
                            && sketch.owner(self.anchors[0]) != sketch.owner(self.anchors[1]),
                )
            }
            // Two spaces keep two labels apart.
            (Fill::Blank, Axis::Horizontal) => {
                1 + i32::from(cells.iter().all(|it| it.is(Kind::Text)))
            }
            (Fill::Blank, Axis::Vertical) => 0,
        };
        min.clamp(0, self.length)
    }

    /// Its tiles, when it is `length` long.
    pub fn tiles(&self, sketch: &mut Sketch, length: i32) -> Vec<Tile> {
        let inner = self.anchors[0].ray(self.axis.forward());
        let inner = inner.take(self.length as usize);
        let mut tiles: Vec<Tile> = inner.map(|at| sketch.canvas.tile(at)).collect();
        let (length, growth) = (length as usize, (length - self.length).max(0) as usize);
        match self.fill {
            _ if length == tiles.len() => {}
            Fill::Blank => tiles.resize(length, Tile::BLANK),
            Fill::Line if tiles.is_empty() => tiles = vec![self.line(sketch, 0); length],
            Fill::Line => tiles = repeated(&tiles, length),
            Fill::StandOff(side) => {
                let at = side * tiles.len();
                tiles.splice(at..at, vec![self.line(sketch, side); growth]);
            }
        }
        tiles
    }

    /// A plain piece of the line that comes out of one of the anchors.
    fn line(&self, sketch: &mut Sketch, side: usize) -> Tile {
        let axis = self.axis;
        let anchors = [self.anchors[side], self.anchors[1 - side]];
        let is_edge = |at: &Position| matches!(sketch.owner(*at), Owner::Edge(_));
        let at = anchors
            .into_iter()
            .find(|at| is_edge(at) && self.fill == Fill::Line);
        let own = sketch.canvas.tile(at.unwrap_or(anchors[0]));
        let kin = (sketch.canvas.tiles().map(|(_, tile)| tile))
            .find(|tile| tile.owner == own.owner && tile.cell.is(axis.plain()));
        if let Some(tile) = kin.filter(|tile| tile.cell.width() == 1) {
            return tile.duplicate();
        }
        let glyph = Pen::matching(own.cell.glyph(), own.cell.glyph()).glyph(axis.strokes());
        let mut tile =
            sketch.canvas.tiles_of(&glyph.to_string())[usize::from(own.cell.width() == 0)];
        (tile.cell, tile.owner) = (tile.cell.taken_for(axis.plain(), axis.strokes()), own.owner);
        tile
    }
}

/// A plain or dashed line at another length. It ends as it did.
fn repeated(tiles: &[Tile], length: usize) -> Vec<Tile> {
    let repeats = |&period: &usize| {
        let mut pairs = tiles.iter().zip(&tiles[period..]).rev().skip(1);
        pairs.all(|(one, other)| one.is_blank() == other.is_blank())
    };
    let has_gap = tiles.iter().any(|tile| tile.is_blank());
    let period = (2..=MAX_DASH_PERIOD.min(tiles.len())).find(repeats);
    let period = period.filter(|_| has_gap).unwrap_or(tiles.len());
    let tile = |index: usize| match tiles.get(index) {
        Some(&tile) if index + 1 < tiles.len() => tile,
        _ => tiles[index % period].duplicate(),
    };
    let mut resized: Vec<Tile> = (0..length).map(tile).collect();
    if let (Some(new), Some(&old)) = (resized.last_mut(), tiles.last())
        && !old.is_blank()
    {
        *new = old;
    }
    resized
}
