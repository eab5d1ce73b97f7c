//! A drawing cut into pieces that keep their width and pieces that stretch.
//!
//! ```text
//! │ rye   ├────►│
//! GSWWWSSSGLLLLGG     Glyph, Spaces, Words, Line
//! ```

use std::ops::Range;

use super::system::Side;
use crate::edit::Drawing;
use crate::edit::room::is_structure;
use crate::grid::{Column, Direction, Interval, Kind, Position, Row};
use crate::model::{End, Owner, Target};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Stuff {
    Spaces,
    /// A run of one horizontal line glyph.
    Line,
    /// One bar, joint or arrowhead.
    Glyph,
    /// Text, with the spaces between its words.
    Words,
    /// The text that is being replaced.
    Field,
}

#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub stuff: Stuff,
    pub row: Row,
    pub columns: Range<Column>,
    /// Its place among all pieces.
    pub index: usize,
}

impl Piece {
    pub fn start(&self) -> Position {
        Position::new(self.row, self.columns.start)
    }

    pub fn width(&self) -> i32 {
        self.columns.length()
    }

    /// Its left and right sides. Each row has one side more than it has pieces.
    pub fn sides(&self) -> [Side; 2] {
        let left = self.index + self.row.index();
        [
            Side::new(left, self.columns.start),
            Side::new(left + 1, self.columns.end),
        ]
    }

    pub fn left(&self) -> Side {
        self.sides()[0]
    }

    pub fn is(&self, stuff: Stuff) -> bool {
        self.stuff == stuff
    }

    pub fn is_text(&self) -> bool {
        matches!(self.stuff, Stuff::Words | Stuff::Field)
    }

    /// How many columns it shares with `columns`.
    pub fn overlap(&self, columns: &Range<Column>) -> i32 {
        (self.columns.start.max(columns.start)..self.columns.end.min(columns.end)).length()
    }
}

/// A piece of a row that has no place among all pieces yet.
pub(super) type Cut = (Stuff, Range<Column>);

pub(super) struct Pieces {
    pub all: Vec<Piece>,
    /// Where each row starts in `all`, and where the last ends.
    row_starts: Vec<usize>,
}

impl Pieces {
    /// `edited` takes the place of the pieces of `edited_row`.
    pub fn new(drawing: &Drawing, edited_row: Row, edited: &[Cut]) -> Self {
        let (mut all, mut row_starts) = (Vec::new(), vec![0]);
        for row in drawing.grid.rows() {
            let cuts = match row == edited_row {
                true => edited.to_vec(),
                false => cut(drawing, row),
            };
            for (stuff, columns) in cuts {
                let index = all.len();
                all.push(Piece {
                    stuff,
                    row,
                    columns,
                    index,
                });
            }
            row_starts.push(all.len());
        }
        Self { all, row_starts }
    }

    pub fn side_count(&self) -> usize {
        self.all.len() + self.row_starts.len()
    }

    pub fn on(&self, row: Row) -> &[Piece] {
        match self.row_starts.get(row.index()..) {
            Some(&[start, end, ..]) => &self.all[start..end],
            _ => &[],
        }
    }

    /// The piece that holds a cell, unless that is blank.
    pub fn at(&self, Position { row, column }: Position) -> Option<&Piece> {
        self.over(row, column..column + 1).next()
    }

    /// The pieces of a row, but for spaces, that reach into some columns.
    pub fn over(&self, row: Row, columns: Range<Column>) -> impl Iterator<Item = &Piece> {
        let own = self.on(row);
        let first = own.partition_point(|piece| piece.columns.end <= columns.start);
        let reaching = own[first..].iter();
        reaching
            .take_while(move |piece| piece.columns.start < columns.end)
            .filter(|piece| !piece.is(Stuff::Spaces))
    }

    /// The next piece to the left or right.
    pub fn beside(&self, piece: &Piece, way: Direction) -> Option<&Piece> {
        let by = if way == Direction::Left { -1 } else { 1 };
        let next = self.all.get(piece.index.checked_add_signed(by)?);
        next.filter(|next| next.row == piece.row)
    }

    /// Like `beside`, but across spaces.
    pub fn neighbour(&self, piece: &Piece, way: Direction) -> Option<&Piece> {
        let next = self.beside(piece, way)?;
        match next.stuff {
            Stuff::Spaces => self.beside(next, way),
            _ => Some(next),
        }
    }
}

/// The pieces of one row.
pub(super) fn cut(drawing: &Drawing, row: Row) -> Vec<Cut> {
    let mut cuts: Vec<Cut> = Vec::new();
    let (mut column, end) = (Column(0), drawing.grid.end(row));
    while column < end {
        let at = Position::new(row, column);
        let (stuff, cell) = (stuff_at(drawing, at), drawing.grid.cell(at));
        let goes_on = |&next: &Column| {
            let other = drawing.grid.at(row, next);
            let is_run = matches!(stuff, Stuff::Spaces | Stuff::Line);
            other.width() == 0
                || is_run
                    && other.glyph() == cell.glyph()
                    && stuff_at(drawing, Position::new(row, next)) == stuff
        };
        let next = (column + 1).until(end).find(|next| !goes_on(next));
        let next = next.unwrap_or(end);
        match (stuff, &mut cuts[..]) {
            (Stuff::Words, [.., (Stuff::Words, last)]) => last.end = next,
            (Stuff::Words, [.., (Stuff::Words, last), (Stuff::Spaces, gap)])
                if is_in_phrase(drawing, row, gap) =>
            {
                last.end = next;
                cuts.pop();
            }
            _ => cuts.push((stuff, column..next)),
        }
        column = next;
    }
    cuts
}

fn stuff_at(drawing: &Drawing, at: Position) -> Stuff {
    let cell = drawing.model.cell(at);
    // As in the label `rye --> flour`.
    let is_among_words =
        || !is_structure(drawing, at) && (is_in_leaf(drawing, at) || joins_words(drawing, at));
    match cell.kind() {
        _ if drawing.model.owner_of_cell(at) == Owner::Opaque => Stuff::Words,
        Kind::Space => Stuff::Spaces,
        Kind::Text => Stuff::Words,
        Kind::Head if cell.pointing().is_vertical() => Stuff::Glyph,
        Kind::Line | Kind::Head if is_among_words() && !is_rule(drawing, at) => Stuff::Words,
        Kind::Line => Stuff::Line,
        Kind::Head | Kind::Bar | Kind::Joint => Stuff::Glyph,
    }
}

/// Whether a line runs straight from one word to another.
fn joins_words(Drawing { model, .. }: &Drawing, at: Position) -> bool {
    let Owner::Edge(id) = model.owner_of_cell(at) else {
        return false;
    };
    let is_at_word = |end: &End| matches!(end.target, Target::Label(_));
    model[id].segments.len() == 1 && model[id].ends.iter().all(is_at_word)
}

fn is_in_leaf(Drawing { model, .. }: &Drawing, at: Position) -> bool {
    let around = model.box_around(at);
    around.is_some_and(|id| model.children(id).next().is_none())
}

/// Whether a line runs across its box, from a space after one wall to a space before the other.
fn is_rule(Drawing { model, .. }: &Drawing, at: Position) -> bool {
    [Direction::Left, Direction::Right].into_iter().all(|way| {
        let mut beyond = at.ray(way).skip_while(|&at| model.cell(at).is(Kind::Line));
        let wall = beyond.nth(1).map(|at| model.owner_of_cell(at));
        model.cell(at).is(Kind::Line) && matches!(wall, Some(Owner::Box(_)))
    })
}

/// Whether spaces only part two words. Two of them may also lead to a column of text.
fn is_in_phrase(drawing: &Drawing, row: Row, gap: &Range<Column>) -> bool {
    let is_space = |row, column| drawing.grid.at(row, column).is(Kind::Space);
    let starts_column = |row: Row| {
        let is_parted = gap.iter().all(|column| is_space(row, column));
        is_parted && !is_space(row, gap.end)
    };
    let owner = |column| drawing.model.owner_of_cell(Position::new(row, column));
    match gap.length() {
        1 => true,
        2 => {
            owner(gap.start - 1) == owner(gap.end)
                && !starts_column(row - 1)
                && !starts_column(row + 1)
        }
        _ => false,
    }
}
