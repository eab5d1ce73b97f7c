//! Moves about a diagram cell by cell, and remembers which shape has claimed each.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::config::AmbiguousWidth;
use crate::grid::{Cell, Column, Grid, Kind, Like, Strokes, is_box_drawing};
use crate::recognize::{Role, Shape};

/// A row and a display column. A place outside the text holds a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub row: usize,
    pub column: Column,
}

impl Place {
    pub fn new(row: usize, column: Column) -> Self {
        Self { row, column }
    }

    pub fn moved(self, direction: Direction, by: Column) -> Self {
        let (rows, columns) = [(-1, 0), (1, 0), (0, -1), (0, 1)][direction as usize];
        let row = self.row.wrapping_add_signed((rows * by) as isize);
        Self::new(row, self.column + columns * by)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    pub fn stroke(self) -> Strokes {
        [Strokes::UP, Strokes::DOWN, Strokes::LEFT, Strokes::RIGHT][self as usize]
    }

    /// The ways in which a glyph connects, in the order of `ALL`.
    pub fn each_of(cell: Cell) -> impl Iterator<Item = Self> {
        let mut bits = cell.strokes().bits();
        std::iter::from_fn(move || {
            let way = Self::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*way)
        })
    }

    pub fn opposite(self) -> Self {
        [Self::Down, Self::Up, Self::Right, Self::Left][self as usize]
    }

    pub fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub fn sideways(self) -> [Self; 2] {
        if self.is_vertical() {
            [Self::Left, Self::Right]
        } else {
            [Self::Up, Self::Down]
        }
    }

    /// The way that an arrowhead points.
    pub fn of_head(head: Cell) -> Self {
        let back = Self::each_of(head).next();
        back.map_or(Self::Right, Self::opposite)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Owner {
    Nobody,
    /// A stroke that is part of some text, such as the bar in `a | b`.
    Label,
    Outline(u32),
    Net(u32),
}

impl Owner {
    /// In half the room, since there is one for each cell.
    fn packed(self) -> u32 {
        match self {
            Self::Nobody => 0,
            Self::Label => 1,
            Self::Outline(id) => id << 2 | 2,
            Self::Net(id) => id << 2 | 3,
        }
    }

    fn unpacked(bits: u32) -> Self {
        match bits & 3 {
            0 => Self::Nobody,
            1 => Self::Label,
            2 => Self::Outline(bits >> 2),
            _ => Self::Net(bits >> 2),
        }
    }
}

fn is_wide(grid: &Grid) -> bool {
    let first = (0..grid.height())
        .flat_map(|row| grid.strokes(row))
        .find(|(_, cell)| {
            is_box_drawing(cell.glyph()) || cell.kind() == Kind::Head && cell.width() > 1
        });
    first.is_some_and(|(_, cell)| cell.width() > 1)
}

pub(super) struct Plane<'a> {
    pub grid: &'a Grid<'a>,
    pub shape: &'a Shape,
    /// Packed, for each of the grid's cells.
    owners: Vec<u32>,
    /// The top left and bottom right corners of each box.
    pub boxes: Vec<[Place; 2]>,
    /// The boxes that turned out to be the lower part of another, each with that other.
    pub continuations: Vec<(usize, usize)>,
    /// Where a crooked rail goes on, which is the alignment rules' business.
    bends: HashMap<(Place, Direction), Place>,
    has_ruler: OnceCell<bool>,
    /// Whether any stroke is part of a label.
    has_labels: bool,
    /// Whether Unicode lines take two columns.
    is_wide: bool,
}

impl<'a> Plane<'a> {
    pub fn new(grid: &'a Grid<'a>, shape: &'a Shape) -> Self {
        let mut plane = Self {
            grid,
            shape,
            owners: vec![Owner::Nobody.packed(); grid.all_cells().len()],
            boxes: Vec::new(),
            continuations: Vec::new(),
            bends: HashMap::new(),
            has_ruler: OnceCell::new(),
            has_labels: false,
            is_wide: grid.ambiguous() == AmbiguousWidth::Wide && is_wide(grid),
        };
        for (id, rail) in shape.rails.iter().enumerate() {
            if rail.is_crooked {
                plane.follow_bends(id);
            } else if rail.role == Role::Text {
                let marks = shape.along(id).map(|mark| shape.marks[mark]);
                for mark in marks.filter(|mark| mark.is_between_words() || mark.is_foreign) {
                    if !mark.reaches_left && !mark.reaches_right {
                        plane.claim(Place::new(mark.row, mark.column), Owner::Label);
                        plane.has_labels = true;
                    }
                }
            }
        }
        plane
    }

    fn follow_bends(&mut self, rail: usize) {
        let shape = self.shape;
        for (upper, lower) in shape.along(rail).zip(shape.along(rail).skip(1)) {
            let [upper, lower] = [upper, lower].map(|mark| self.place_of(mark));
            if upper.column != lower.column {
                self.bends.insert((upper, Direction::Down), lower);
                self.bends.insert((lower, Direction::Up), upper);
            }
        }
    }

    /// Whether some row is the ruler of a packet layout.
    pub fn has_ruler(&self) -> bool {
        let is_ruler = |row| self.grid.text(row).contains("+-+-+-+-+-+");
        *self
            .has_ruler
            .get_or_init(|| (0..self.grid.height()).any(is_ruler))
    }

    /// The last glyph of the horizontal line that goes on from `place`.
    pub fn end_of_line(&self, place: Place, way: Direction) -> Place {
        let (cells, at) = (self.grid.cells(place.row), place.column as usize);
        let line = Like::kind(Kind::Line);
        let mut last = match way {
            Direction::Left => at - line.trailing(&cells[..at]),
            _ => at + line.leading(&cells[at + 1..]),
        };
        while cells[last].width() == 0 {
            last -= 1;
        }
        Place::new(place.row, last as Column)
    }

    /// Claims the horizontal line that goes on from `place`, and gives its last glyph.
    pub fn claim_line(&mut self, place: Place, way: Direction, owner: Owner) -> Place {
        let cells = self.grid.cells(place.row);
        let first = self.grid.index(place.row, 0).unwrap_or_default();
        let owners = &mut self.owners[first..][..cells.len()];
        let width = cells[place.column as usize].width();
        let by = if way == Direction::Left { -1 } else { 1 } * isize::from(width);
        let mut last = place.column as usize;
        loop {
            let next = last.wrapping_add_signed(by);
            if cells
                .get(next)
                .is_none_or(|cell| cell.kind() != Kind::Line || cell.width() != width)
                || owners[next] != Owner::Nobody.packed()
            {
                return Place::new(place.row, last as Column);
            }
            (owners[next], last) = (owner.packed(), next);
        }
    }

    pub fn place_of(&self, mark: usize) -> Place {
        let mark = &self.shape.marks[mark];
        Place::new(mark.row, mark.column)
    }

    #[inline]
    fn index(&self, place: Place) -> Option<usize> {
        self.grid.index(place.row, place.column)
    }

    #[inline]
    pub fn owner(&self, place: Place) -> Owner {
        Owner::unpacked(self.packed_owner(place))
    }

    #[inline]
    fn packed_owner(&self, place: Place) -> u32 {
        self.index(place)
            .map_or(Owner::Nobody.packed(), |at| self.owners[at])
    }

    #[inline]
    pub fn is_free(&self, place: Place) -> bool {
        self.packed_owner(place) == Owner::Nobody.packed()
    }

    #[inline]
    pub fn claim(&mut self, place: Place, owner: Owner) {
        if let Some(at) = self.index(place) {
            self.owners[at] = owner.packed();
        }
    }

    /// Claims the cells of a row from `left` to `right`, both included.
    pub fn claim_row(&mut self, left: Place, right: Column, owner: Owner) {
        let end = (right + 1).min(self.grid.width(left.row));
        if let Some(at) = self.index(left) {
            self.owners[at..at + (end - left.column).max(0) as usize].fill(owner.packed());
        }
    }

    #[inline(always)]
    pub fn cell(&self, place: Place) -> Cell {
        let mut cell = self.grid.at(place.row, place.column);
        if self.has_labels && self.packed_owner(place) == Owner::Label.packed() {
            cell = cell.taken_for(Kind::Text, Strokes::NONE);
        }
        cell
    }

    #[inline]
    pub fn is(&self, place: Place, kind: Kind) -> bool {
        match kind {
            // A label's strokes are neither, so there is no need to ask who owns the place.
            Kind::Space | Kind::Line => self.grid.at(place.row, place.column).kind() == kind,
            _ => self.cell(place).kind() == kind,
        }
    }

    #[inline]
    pub fn is_drawn(&self, place: Place) -> bool {
        !matches!(self.cell(place).kind(), Kind::Space | Kind::Text)
    }

    #[inline]
    pub fn is_outline(&self, place: Place) -> bool {
        self.packed_owner(place) & 3 == Owner::Outline(0).packed()
    }

    /// Whether `place` is inside the box whose outline has `edge`.
    pub fn is_inside(&self, place: Place, edge: Place) -> bool {
        let Owner::Outline(id) = self.owner(edge) else {
            return false;
        };
        let [first, last] = self.boxes[id as usize];
        (first.row..=last.row).contains(&place.row)
            && (first.column..=last.column).contains(&place.column)
    }

    /// Whether a place is one of a box's four corners.
    pub fn is_corner(&self, place: Place) -> bool {
        let Owner::Outline(id) = self.owner(place) else {
            return false;
        };
        let ends = self.boxes[id as usize];
        ends.iter().any(|end| end.row == place.row)
            && ends.iter().any(|end| end.column == place.column)
    }

    /// Where the next glyph starts, however wide this one and that one are.
    #[inline(always)]
    pub fn step(&self, place: Place, direction: Direction) -> Place {
        match self.is_wide {
            true => self.step_widely(place, direction),
            false => place.moved(direction, 1),
        }
    }

    #[cold]
    fn step_widely(&self, place: Place, direction: Direction) -> Place {
        let width = |place: Place| self.grid.at(place.row, place.column).width();
        let by = match direction {
            Direction::Right => width(place).max(1),
            _ => 1,
        };
        let mut next = place.moved(direction, Column::from(by));
        while width(next) == 0 && self.grid.at(next.row, next.column).kind() != Kind::Text {
            next.column -= 1;
        }
        next
    }

    /// The places after `place`, for ever.
    pub fn ray(&self, place: Place, direction: Direction) -> impl Iterator<Item = Place> + Clone {
        let step = move |&place: &Place| Some(self.step(place, direction));
        std::iter::successors(step(&place), step)
    }

    /// Like `step`, but along a crooked rail too.
    #[inline(always)]
    pub fn follow(&self, place: Place, direction: Direction) -> Place {
        let may_bend = direction.is_vertical() && !self.bends.is_empty();
        let bend = may_bend.then(|| self.bends.get(&(place, direction)));
        bend.flatten()
            .map_or_else(|| self.step(place, direction), |&next| next)
    }

    /// Whether the glyph at `place` connects towards `direction`. Asked from a line that leads to
    /// it, so ASCII that is too short to be a stroke by itself counts, unless it is in a word.
    pub fn faces(&self, place: Place, direction: Direction) -> bool {
        let cell = self.cell(place);
        let is_fitting = match cell.glyph() {
            '+' => true,
            '-' => !direction.is_vertical(),
            '>' => direction == Direction::Left,
            '<' => direction == Direction::Right,
            _ => false,
        };
        let is_in_word = || {
            [Direction::Left, Direction::Right].into_iter().any(|way| {
                let mut beside = self.ray(place, way).take(2).map(|at| self.cell(at));
                let other = beside.find(|other| other.glyph() != cell.glyph());
                other.is_some_and(|other| {
                    other.kind() == Kind::Text && !"-+<>".contains(other.glyph())
                })
            })
        };
        cell.has(direction.stroke()) || is_fitting && (cell.kind() == Kind::Joint || !is_in_word())
    }

    /// Whether there is text on a place's row, at most `reach` columns away, with nothing between.
    pub fn has_text_beside(&self, place: Place, reach: usize) -> bool {
        [Direction::Left, Direction::Right].into_iter().any(|way| {
            self.first_ink(place, way, reach)
                .is_some_and(|ink| self.is(ink, Kind::Text))
        })
    }

    /// The first of the `reach` places after `place` that is not a space.
    #[inline(always)]
    pub fn first_ink(&self, place: Place, direction: Direction, reach: usize) -> Option<Place> {
        let mut at = place;
        (0..reach).find_map(|_| {
            at = self.step(at, direction);
            (self.grid.at(at.row, at.column).kind() != Kind::Space).then_some(at)
        })
    }
}
