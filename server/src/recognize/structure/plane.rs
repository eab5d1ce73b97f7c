//! Moves about a diagram cell by cell, and remembers which shape has claimed each.

use std::cell::OnceCell;
use std::collections::HashMap;

use crate::config::AmbiguousWidth;
use crate::grid::{Cell, Column, Direction, Grid, Kind, Position, Strokes, is_box_drawing};
use crate::model::{MarkId, RailId, Rails, Role};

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
    let first = grid
        .rows()
        .flat_map(|row| grid.strokes(row))
        .find(|(_, cell)| {
            is_box_drawing(cell.glyph()) || cell.kind() == Kind::Head && cell.width() > 1
        });
    first.is_some_and(|(_, cell)| cell.width() > 1)
}

pub(super) struct Plane<'a> {
    pub grid: &'a Grid,
    pub rails: &'a Rails,
    /// Packed, for each of the grid's cells.
    owners: Vec<u32>,
    /// The top left and bottom right corners of each box.
    pub boxes: Vec<[Position; 2]>,
    /// The boxes that turned out to be the lower part of another, each with that other.
    pub continuations: Vec<(usize, usize)>,
    /// Where a crooked rail goes on, which is the alignment rules' business.
    bends: HashMap<(Position, Direction), Position>,
    has_ruler: OnceCell<bool>,
    /// Whether any stroke is part of a label.
    has_labels: bool,
    /// Whether Unicode lines take two columns.
    is_wide: bool,
}

impl<'a> Plane<'a> {
    pub fn new(grid: &'a Grid, rails: &'a Rails) -> Self {
        let mut plane = Self {
            grid,
            rails,
            owners: vec![Owner::Nobody.packed(); grid.cell_count()],
            boxes: Vec::new(),
            continuations: Vec::new(),
            bends: HashMap::new(),
            has_ruler: OnceCell::new(),
            has_labels: false,
            is_wide: grid.ambiguous() == AmbiguousWidth::Wide && is_wide(grid),
        };
        for (id, rail) in rails.all.iter_enumerated() {
            if rail.is_crooked {
                plane.follow_bends(id);
            } else if rail.role == Role::Text {
                let marks = rails.along(id).map(|mark| rails.marks[mark]);
                for mark in marks.filter(|mark| mark.is_between_words || mark.is_foreign) {
                    if !mark.reaches_left && !mark.reaches_right {
                        plane.claim(mark.position(), Owner::Label);
                        plane.has_labels = true;
                    }
                }
            }
        }
        plane
    }

    fn follow_bends(&mut self, rail: RailId) {
        let rails = self.rails;
        for (upper, lower) in rails.along(rail).zip(rails.along(rail).skip(1)) {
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
            .get_or_init(|| self.grid.rows().any(is_ruler))
    }

    /// The last glyph of the horizontal line that goes on from `place`.
    pub fn end_of_line(&self, place: Position, way: Direction) -> Position {
        let (cells, at) = (self.grid.cells(place.row), place.column.index());
        let is_line = |cell: &&Cell| cell.is(Kind::Line);
        let mut last = match way {
            Direction::Left => at - cells[..at].iter().rev().take_while(is_line).count(),
            _ => at + cells[at + 1..].iter().take_while(is_line).count(),
        };
        while cells[last].width() == 0 {
            last -= 1;
        }
        Position::new(place.row, Column::from_index(last))
    }

    /// Claims the horizontal line that goes on from `place`, and gives its last glyph.
    pub fn claim_line(&mut self, place: Position, way: Direction, owner: Owner) -> Position {
        let cells = self.grid.cells(place.row);
        let first = self
            .grid
            .index(Position::new(place.row, Column(0)))
            .unwrap_or_default();
        let owners = &mut self.owners[first..][..cells.len()];
        let width = cells[place.column.index()].width();
        let by = if way == Direction::Left { -1 } else { 1 } * width as isize;
        let mut last = place.column.index();
        loop {
            let next = last.wrapping_add_signed(by);
            if cells
                .get(next)
                .is_none_or(|cell| cell.kind() != Kind::Line || cell.width() != width)
                || owners[next] != Owner::Nobody.packed()
            {
                return Position::new(place.row, Column::from_index(last));
            }
            (owners[next], last) = (owner.packed(), next);
        }
    }

    pub fn place_of(&self, mark: MarkId) -> Position {
        let mark = &self.rails.marks[mark];
        mark.position()
    }

    #[inline]
    fn index(&self, place: Position) -> Option<usize> {
        self.grid.index(place)
    }

    #[inline]
    pub fn owner(&self, place: Position) -> Owner {
        Owner::unpacked(self.packed_owner(place))
    }

    #[inline]
    fn packed_owner(&self, place: Position) -> u32 {
        self.index(place)
            .map_or(Owner::Nobody.packed(), |at| self.owners[at])
    }

    #[inline]
    pub fn is_free(&self, place: Position) -> bool {
        self.packed_owner(place) == Owner::Nobody.packed()
    }

    #[inline]
    pub fn claim(&mut self, place: Position, owner: Owner) {
        if let Some(at) = self.index(place) {
            self.owners[at] = owner.packed();
        }
    }

    /// Claims the cells of a row from `left` to `right`, both included.
    pub fn claim_row(&mut self, left: Position, right: Column, owner: Owner) {
        let end = (right + 1).min(self.grid.end(left.row));
        if let Some(at) = self.index(left) {
            self.owners[at..at + (end - left.column).max(0) as usize].fill(owner.packed());
        }
    }

    #[inline(always)]
    pub fn cell(&self, place: Position) -> Cell {
        let mut cell = self.grid.cell(place);
        if self.has_labels && self.packed_owner(place) == Owner::Label.packed() {
            cell = cell.taken_for(Kind::Text, Strokes::NONE);
        }
        cell
    }

    #[inline]
    pub fn is(&self, place: Position, kind: Kind) -> bool {
        match kind {
            // A label's strokes are neither, so there is no need to ask who owns the place.
            Kind::Space | Kind::Line => self.grid.cell(place).kind() == kind,
            _ => self.cell(place).kind() == kind,
        }
    }

    #[inline]
    pub fn is_drawn(&self, place: Position) -> bool {
        !matches!(self.cell(place).kind(), Kind::Space | Kind::Text)
    }

    #[inline]
    pub fn is_outline(&self, place: Position) -> bool {
        self.packed_owner(place) & 3 == Owner::Outline(0).packed()
    }

    /// Whether `place` is inside the box whose outline has `edge`.
    pub fn is_inside(&self, place: Position, edge: Position) -> bool {
        let Owner::Outline(id) = self.owner(edge) else {
            return false;
        };
        let [first, last] = self.boxes[id as usize];
        (first.row..=last.row).contains(&place.row)
            && (first.column..=last.column).contains(&place.column)
    }

    /// Whether a place is one of a box's four corners.
    pub fn is_corner(&self, place: Position) -> bool {
        let Owner::Outline(id) = self.owner(place) else {
            return false;
        };
        let ends = self.boxes[id as usize];
        ends.iter().any(|end| end.row == place.row)
            && ends.iter().any(|end| end.column == place.column)
    }

    /// Where the next glyph starts, however wide this one and that one are.
    #[inline(always)]
    pub fn step(&self, place: Position, direction: Direction) -> Position {
        match self.is_wide {
            true => self.step_widely(place, direction),
            false => place.moved(direction, 1),
        }
    }

    #[cold]
    fn step_widely(&self, place: Position, direction: Direction) -> Position {
        let width = |place: Position| self.grid.cell(place).width();
        let by = match direction {
            Direction::Right => width(place).max(1),
            _ => 1,
        };
        let mut next = place.moved(direction, by);
        while width(next) == 0 && self.grid.cell(next).kind() != Kind::Text {
            next.column -= 1;
        }
        next
    }

    /// The places after `place`, for ever.
    pub fn ray(
        &self,
        place: Position,
        direction: Direction,
    ) -> impl Iterator<Item = Position> + Clone {
        let step = move |&place: &Position| Some(self.step(place, direction));
        std::iter::successors(step(&place), step)
    }

    /// Like `step`, but along a crooked rail too.
    #[inline(always)]
    pub fn follow(&self, place: Position, direction: Direction) -> Position {
        let may_bend = direction.is_vertical() && !self.bends.is_empty();
        let bend = may_bend.then(|| self.bends.get(&(place, direction)));
        bend.flatten()
            .map_or_else(|| self.step(place, direction), |&next| next)
    }

    /// Whether the glyph at `place` connects towards `direction`. Asked from a line that leads to
    /// it, so ASCII that is too short to be a stroke by itself counts, unless it is in a word.
    pub fn faces(&self, place: Position, direction: Direction) -> bool {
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
    pub fn has_text_beside(&self, place: Position, reach: usize) -> bool {
        [Direction::Left, Direction::Right].into_iter().any(|way| {
            self.first_ink(place, way, reach)
                .is_some_and(|ink| self.is(ink, Kind::Text))
        })
    }

    /// The first of the `reach` places after `place` that is not a space.
    #[inline(always)]
    pub fn first_ink(
        &self,
        place: Position,
        direction: Direction,
        reach: usize,
    ) -> Option<Position> {
        let mut at = place;
        (0..reach).find_map(|_| {
            at = self.step(at, direction);
            (self.grid.cell(at).kind() != Kind::Space).then_some(at)
        })
    }
}
