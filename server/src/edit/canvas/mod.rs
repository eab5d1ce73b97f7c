//! A drawing that can be drawn on. Whatever is not drawn over comes out byte for byte.

mod seams;

use std::ops::Range;

use super::Drawing;
use crate::config::AmbiguousWidth;
use crate::grid::{Cell, Column, Grid, Interval, Kind, Position, Row};
use crate::model::Owner;

/// What stands in one column of a canvas. A wide grapheme has one for each of its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tile {
    /// As the model took it. What was written since is taken as it would be alone on a row.
    pub cell: Cell,
    /// In the model that the canvas was made from.
    pub owner: Owner,
    /// Where it stood in the drawing, unless it is new.
    pub origin: Option<Position>,
    /// The start and end of its text in the canvas's pool.
    text: (u32, u32),
}

impl Tile {
    pub const BLANK: Self = Self {
        cell: Cell::BLANK,
        owner: Owner::Nobody,
        origin: None,
        text: (0, 1),
    };

    pub fn is_blank(self) -> bool {
        self.cell.is(Kind::Space)
    }

    /// A new tile that looks like this one.
    pub fn duplicate(self) -> Self {
        let origin = None;
        Self { origin, ..self }
    }
}

#[derive(Clone, Debug, Default)]
struct Line {
    tiles: Vec<Tile>,
    /// How many spaces ended the row in the drawing.
    trailing: usize,
}

/// It has no end to the right or downwards: everything beyond its text is blank, and can be set.
#[derive(Clone, Debug)]
pub(crate) struct Canvas {
    lines: Vec<Line>,
    /// The texts of all tiles, after one space for the blanks.
    pool: String,
    ambiguous: AmbiguousWidth,
}

impl Canvas {
    pub fn new(drawing: &Drawing) -> Self {
        let Drawing { grid, model, .. } = drawing;
        let mut canvas = Self {
            lines: Vec::new(),
            pool: " ".to_owned(),
            ambiguous: grid.ambiguous(),
        };
        for row in grid.rows() {
            let mut tiles = canvas.tiles_in(grid, row);
            for (tile, column) in tiles.iter_mut().zip(Column(0).until(grid.end(row))) {
                let at = Position::new(row, column);
                (tile.cell, tile.owner, tile.origin) =
                    (model.cell(at), model.owner_of_cell(at), Some(at));
            }
            let text = grid.text(row);
            let trailing = text.len() - text.trim_end_matches(' ').len();
            canvas.lines.push(Line { tiles, trailing });
        }
        canvas
    }

    pub fn height(&self) -> i32 {
        self.lines.len() as i32
    }

    pub fn rows(&self) -> impl DoubleEndedIterator<Item = Row> + Clone + use<> {
        Row(0).until(Row(self.height()))
    }

    /// A row's tiles, up to its last glyph.
    pub fn row(&self, row: Row) -> &[Tile] {
        let tiles = self.lines.get(row.index()).map_or(&[][..], |it| &it.tiles);
        let blanks = tiles.iter().rev().take_while(|tile| tile.is_blank());
        &tiles[..tiles.len() - blanks.count()]
    }

    /// The column after a row's last glyph.
    pub fn end(&self, row: Row) -> Column {
        Column::from_index(self.row(row).len())
    }

    pub fn tile(&self, at: Position) -> Tile {
        let line = self.lines.get(at.row.index());
        let tile = line.and_then(|line| line.tiles.get(at.column.index()));
        tile.copied().unwrap_or(Tile::BLANK)
    }

    pub fn cell(&self, at: Position) -> Cell {
        self.tile(at).cell
    }

    pub fn is_blank(&self, at: Position) -> bool {
        self.tile(at).is_blank()
    }

    /// Every tile, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Position, Tile)> {
        self.rows().flat_map(move |row| {
            let at = move |column| Position::new(row, Column::from_index(column));
            let tiles = self.row(row).iter().enumerate();
            tiles.map(move |(column, &tile)| (at(column), tile))
        })
    }

    /// Where the glyph is now that stood at `origin` in the drawing.
    pub fn locate(&self, origin: Position) -> Option<Position> {
        let mut tiles = self.tiles();
        tiles.find_map(|(at, tile)| (tile.origin == Some(origin)).then_some(at))
    }

    /// Sets one column, which must not be left of or above the canvas. The caller keeps the
    /// columns of a wide grapheme together.
    pub fn set(&mut self, at: Position, tile: Tile) {
        self.reach(at.row, at.column + 1)[at.column.index()] = tile;
    }

    /// Lays tiles over what is there, and gives the column after them.
    pub fn paste(&mut self, at: Position, tiles: &[Tile]) -> Column {
        let end = at.column + tiles.len() as i32;
        self.erase(at.row, at.column..end);
        self.reach(at.row, end)[at.column.index()..end.index()].copy_from_slice(tiles);
        end
    }

    /// Writes text with no line break over what is there, and gives the column after it.
    pub fn write(&mut self, at: Position, text: &str) -> Column {
        let tiles = self.tiles_of(text);
        self.paste(at, &tiles)
    }

    /// Changes the glyph at a position. It still counts as the one that was there, so a corner that
    /// becomes a junction can be located.
    pub fn put(&mut self, at: Position, glyph: char) {
        let old = self.tile(at);
        self.write(at, glyph.encode_utf8(&mut [0; 4]));
        let mut tile = self.tile(at);
        (tile.owner, tile.origin) = (old.owner, old.origin);
        self.set(at, tile);
    }

    /// Blanks some columns, and the rest of any wide grapheme that reaches into them.
    pub fn erase(&mut self, row: Row, columns: Range<Column>) {
        let Some(line) = self.lines.get_mut(row.index()) else {
            return;
        };
        let tiles = &mut line.tiles;
        let clamp = |column: Column| column.max(Column(0)).index().min(tiles.len());
        let (mut start, mut end) = (clamp(columns.start), clamp(columns.end));
        if start >= end {
            return;
        }
        while start > 0 && tiles[start].cell.width() == 0 {
            start -= 1;
        }
        while tiles.get(end).is_some_and(|tile| tile.cell.width() == 0) {
            end += 1;
        }
        tiles[start..end].fill(Tile::BLANK);
    }

    /// Takes the tiles out of some columns, to be pasted elsewhere.
    pub fn cut(&mut self, row: Row, columns: Range<Column>) -> Vec<Tile> {
        let tile = |column| self.tile(Position::new(row, column));
        let tiles = columns.iter().map(tile).collect();
        self.erase(row, columns);
        tiles
    }

    /// The tiles for new text with no line break.
    pub fn tiles_of(&mut self, text: &str) -> Vec<Tile> {
        self.tiles_in(&Grid::new(text, self.ambiguous, 1), Row(0))
    }

    /// Starts afresh with these tiles. A row takes its trailing spaces from the row of its first
    /// glyph, so that one which has only moved comes out as it was.
    pub fn rearrange(&mut self, tiles: Vec<(Position, Tile)>) {
        let key = |line: &Line| {
            line.tiles
                .iter()
                .find(|tile| !tile.is_blank())
                .map(|tile| tile.origin)
        };
        let old = std::mem::take(&mut self.lines);
        for (at, tile) in tiles {
            self.set(at, tile);
        }
        let blank_rows = old
            .iter()
            .rposition(|line| key(line).is_some())
            .map_or(0, |last| last + 1);
        self.lines.extend_from_slice(&old[blank_rows..]);
        for line in &mut self.lines {
            let source = old
                .iter()
                .find(|other| key(line).is_some() && key(other) == key(line));
            line.trailing = source.map_or(line.trailing, |other| other.trailing);
        }
    }

    /// All the rows, joined by `\n`. A row ends in as many spaces as it did in the drawing.
    pub fn text(&self) -> String {
        let mut text = String::with_capacity(self.pool.len());
        for (row, line) in self.rows().zip(&self.lines) {
            if row > Row(0) {
                text.push('\n');
            }
            for &Tile { text: (a, b), .. } in self.row(row) {
                text.push_str(&self.pool[a as usize..b as usize]);
            }
            text.extend(std::iter::repeat_n(' ', line.trailing));
        }
        text
    }

    fn tiles_in(&mut self, grid: &Grid, row: Row) -> Vec<Tile> {
        let start = self.pool.len();
        self.pool.push_str(grid.text(row));
        let tile = |(column, &cell): (usize, &Cell)| {
            let column = Column::from_index(column);
            // An invisible character that starts the row goes with the first tile.
            let from = if column == Column(0) {
                0
            } else {
                grid.byte(row, column)
            };
            let to = grid.byte(row, column + cell.width()).max(from);
            let text = ((start + from) as u32, (start + to) as u32);
            Tile {
                cell,
                text,
                ..Tile::BLANK
            }
        };
        grid.cells(row).iter().enumerate().map(tile).collect()
    }

    /// A row's tiles, padded as far as `end`.
    fn reach(&mut self, row: Row, end: Column) -> &mut Vec<Tile> {
        let row = row.max(Row(0)).index();
        if self.lines.len() <= row {
            self.lines.resize_with(row + 1, Line::default);
        }
        let tiles = &mut self.lines[row].tiles;
        tiles.resize(tiles.len().max(end.index()), Tile::BLANK);
        tiles
    }
}
