//! Finds the boxes whose glyphs mean nothing by themselves, and gives them strokes.
//!
//! ```text
//! =======     _____     /*******/    #######    +-----+
//! | rye |    | rye |    /* rye */    # rye #    : rye :
//! -------    |_____|    /*******/    #######    +-----+
//! ```
//!
//! From then on they are boxes like any other. Since a row of `=` or `*` is seldom a border, it takes
//! a straight left side, borders of one length, and a right wall on every row.

mod border;
mod outline;

use super::{Cell, Column, Grid, Kind, Position, Row, Strokes};
use border::{Border, DELIMITERS, LINES};
use outline::Outline;

/// Whether a box with this glyph at its top left is one of these.
pub(crate) fn is_cornerless(corner: char) -> bool {
    corner == ' ' || LINES.contains(corner)
}

/// The cells of all such boxes. An inset border's corner is a blank, and may be just past its row.
pub(super) fn find(grid: &Grid) -> Vec<(Position, Cell)> {
    let mut found = Found {
        grid,
        cells: Vec::new(),
    };
    each_outline(grid, |outline| found.take_box(outline));
    found.cells
}

/// How many such boxes there are.
pub(crate) fn count_cornerless(grid: &Grid) -> usize {
    let mut count = 0;
    each_outline(grid, |_| count += 1);
    count
}

fn each_outline(grid: &Grid, mut visit: impl FnMut(&Outline)) {
    // The boxes that reach the row in hand.
    let mut open: Vec<Outline> = Vec::new();
    for row in grid.rows() {
        open.retain(|outline| outline.bottom().row >= row);
        let mut column = Column(0);
        while let Some(top) = Border::next(grid, Position::new(row, column)) {
            column = top.right + 1;
            if !open.iter().any(|outline| outline.has_border(top))
                && let Some(outline) = Outline::under(grid, top, open.last())
            {
                visit(&outline);
                open.push(outline);
            }
        }
    }
}

struct Found<'a> {
    grid: &'a Grid,
    cells: Vec<(Position, Cell)>,
}

impl Found<'_> {
    fn take_box(&mut self, outline: &Outline) {
        for walls in &outline.walls {
            for column in [walls.left, walls.right] {
                self.take(walls.row, column, Kind::Bar, Strokes::VERTICAL);
            }
            self.hide_outside(walls.row, [walls.left, walls.right], outline.thickness);
        }
        let top = outline.borders[0];
        if self.grid.at(top.row, top.left).is(Kind::Joint) {
            return;
        }
        for &Border { row, left, right } in &outline.borders {
            let turn = match row {
                _ if row == top.row => Strokes::DOWN,
                _ if row == outline.bottom().row => Strokes::UP,
                _ => Strokes::VERTICAL,
            };
            self.take(row, left, Kind::Joint, turn | Strokes::RIGHT);
            self.take(row, right, Kind::Joint, turn | Strokes::LEFT);
            for column in (left + 1).until(right) {
                if LINES.contains(self.grid.at(row, column).glyph()) {
                    self.take(row, column, Kind::Line, Strokes::HORIZONTAL);
                }
            }
            self.hide_outside(row, [left, right], outline.thickness);
        }
    }

    /// Makes plain text of the outer part of thick walls, and of a comment's delimiters.
    fn hide_outside(&mut self, row: Row, [left, right]: [Column; 2], thickness: i32) {
        for by in 1..=thickness {
            for at in [left - by, right + by].map(|column| Position::new(row, column)) {
                if by < thickness || DELIMITERS.contains(self.grid.cell(at).glyph()) {
                    self.cells.push((at, Cell::cluster(1)));
                }
            }
        }
    }

    fn take(&mut self, row: Row, column: Column, kind: Kind, strokes: Strokes) {
        let cell = self.grid.at(row, column).taken_for(kind, strokes);
        self.cells.push((Position::new(row, column), cell));
    }
}
