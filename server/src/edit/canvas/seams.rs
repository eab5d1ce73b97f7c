//! Rows that go in or come out, across the whole drawing, without breaking a line.

use super::{Canvas, Line, Tile};
use crate::grid::Direction::{self, Down, Up};
use crate::grid::{Cell, Column, Kind, Pen, Position, Row};
use crate::model::Owner;

impl Canvas {
    /// Inserts a row before `row`. Each stroke that crosses there goes on through it, and each
    /// arrowhead stays against what it points at.
    ///
    /// ```text
    /// │ rye ├──▶ │       │ rye ├──▶ │
    /// └──┬──┘    │   ⇒   │     │    │
    ///                    └──┬──┘    │
    /// ```
    pub fn insert_row(&mut self, row: Row) {
        let end = self.end(row - 1).max(self.end(row));
        let mut tiles = Vec::new();
        while tiles.len() < end.index() {
            let below = Position::new(row, Column::from_index(tiles.len()));
            let pointing = [(below.step(Up), Down), (below, Up)];
            let head = pointing
                .into_iter()
                .find(|&(at, way)| self.is_loose_head(at, way) && !self.is_blank(at.step(way)));
            tiles.extend(match head {
                Some((at, way)) => self.draw_back(at, way),
                None => self.continuation(below, Down),
            });
        }
        self.reach(row - 1, Column(0));
        self.lines.insert(row.index(), Line { tiles, trailing: 0 });
    }

    /// Whether a row holds only lines that pass through it, or that end in it with a head.
    pub fn is_spare(&self, row: Row) -> bool {
        let is_passing = |at: Position| match self.cell(at).kind() {
            Kind::Space | Kind::Bar => true,
            _ => self.cell(at).width() == 0 || self.shaft_of(at).is_some(),
        };
        self.positions(row).all(is_passing)
    }

    /// Whether a row is all that keeps two things apart, or all of a connector between them.
    pub fn is_separator(&self, row: Row) -> bool {
        let end = self.end(row - 1);
        let separates = |column| {
            let at = Position::new(row, column);
            let around = [Up, Down].map(|way| self.cell(at.step(way)));
            match self.tile(at).owner {
                Owner::Box(_) | Owner::Label(_) | Owner::Opaque => false,
                Owner::Edge(_) => !around.iter().any(|cell| cell.is(Kind::Bar)),
                Owner::Nobody => around.iter().all(|cell| cell.is_drawn()),
            }
        };
        Column(0).until(end).any(separates)
    }

    /// Takes a row out. An arrowhead in it takes the place of the last piece of its line.
    pub fn remove_row(&mut self, row: Row) {
        for at in self.positions(row) {
            if let Some(shaft) = self.shaft_of(at) {
                let head = self.cut(row, at.column..at.column + self.cell(at).width());
                self.paste(shaft, &head);
            }
        }
        self.lines.remove(row.index());
    }

    fn positions(&self, row: Row) -> impl Iterator<Item = Position> + use<> {
        let columns = Column(0).until(self.end(row));
        columns.map(move |column| Position::new(row, column))
    }

    /// Whether an arrowhead points this way, and is not set in a box's outline.
    fn is_loose_head(&self, at: Position, way: Direction) -> bool {
        let Tile { cell, owner, .. } = self.tile(at);
        let is_fed = self.cell(at.step(way.opposite())).has(way.stroke());
        cell.is(Kind::Head)
            && cell.width() > 0
            && cell.pointing() == way
            && is_fed
            && matches!(owner, Owner::Edge(_))
    }

    /// The plain piece of vertical line just behind an arrowhead.
    fn shaft_of(&self, head: Position) -> Option<Position> {
        let way = [Up, Down]
            .into_iter()
            .find(|&way| self.is_loose_head(head, way))?;
        Some(head.step(way.opposite())).filter(|&at| self.cell(at).is(Kind::Bar))
    }

    /// Takes an arrowhead away, and leaves a piece of its line.
    fn draw_back(&mut self, at: Position, way: Direction) -> Vec<Tile> {
        let line = self.line_through(at.step(way.opposite()), way, self.tile(at).owner);
        let head = self.cut(at.row, at.column..at.column + self.cell(at).width());
        self.paste(at, &line);
        head
    }

    /// What belongs in a new row or column just before `at`: a piece of the line that crosses
    /// there, or a blank.
    fn continuation(&mut self, at: Position, way: Direction) -> Vec<Tile> {
        let back = way.opposite();
        let (before, after) = (self.tile(at.step(back)), self.tile(at));
        let (leaves, arrives) = (before.cell.has(way.stroke()), after.cell.has(back.stroke()));
        // A line that stops against something goes on doing so.
        let abuts = |line: Tile, other: Tile| {
            line.cell.is(plain(way)) && !other.is_blank() && other.owner != line.owner
        };
        let goes_on =
            leaves && (arrives || abuts(before, after)) || arrives && abuts(after, before);
        match (goes_on, leaves) {
            (false, _) => vec![Tile::BLANK],
            (true, true) if !(arrives && after.cell.is(plain(way))) => {
                self.line_through(at.step(back), way, before.owner)
            }
            (true, _) => self.line_through(at, way, after.owner),
        }
    }

    /// A plain piece of the line that runs through a glyph.
    fn line_through(&mut self, at: Position, way: Direction, owner: Owner) -> Vec<Tile> {
        let strokes = way.stroke() | way.opposite().stroke();
        let nearest = |way: Direction| {
            let cells = at.ray(way).map(|at| self.cell(at));
            let mut cells = cells.take_while(|cell| cell.has(way.opposite().stroke()));
            cells.find(|cell| cell.is(plain(way)))
        };
        let own = self.cell(at);
        let drawn = Some(own).filter(|cell| cell.is(plain(way)));
        let drawn = drawn.or_else(|| nearest(way.opposite()).or_else(|| nearest(way)));
        let in_pen = || Pen::matching(own.glyph(), own.glyph()).glyph(strokes);
        let glyph = drawn.map_or_else(in_pen, Cell::glyph);
        let mut tiles = self.tiles_of(glyph.encode_utf8(&mut [0; 4]));
        for tile in &mut tiles {
            (tile.cell, tile.owner) = (tile.cell.taken_for(plain(way), strokes), owner);
        }
        tiles
    }
}

/// The kind of a plain line that runs this way.
fn plain(way: Direction) -> Kind {
    match way.is_vertical() {
        true => Kind::Bar,
        false => Kind::Line,
    }
}
