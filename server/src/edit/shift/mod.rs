//! Moves the pieces of a sketch along one axis, while the lines and blanks between them stretch.
//!
//! An operation says what it needs: this box one cell on, that area clear. `ties` says what the
//! drawing itself needs and would like, and the solver finds the movement that gives up least.

mod pieces;
mod stretch;
mod ties;

use std::collections::BTreeMap;

use index_vec::IndexVec;

use super::axis::{Axis, cells};
use super::sketch::Sketch;
use crate::grid::{Position, Rect};
use crate::layout::{Budget, REQUIRED, Solver, Weight};
use crate::model::{BoxId, Owner};
use pieces::Pieces;
pub(super) use pieces::{Piece, Port};
use stretch::Stretch;

const CENTRING_ROUNDS: usize = 2;

/// What each cell of a wish that is not met costs. A wish gives way to any that is heavier.
pub(super) mod weight {
    use crate::layout::Weight;

    pub const PADDING: Weight = 1_000_000;
    pub const STACK: Weight = 50_000;
    pub const BAND: Weight = 5_000;
    pub const FIT: Weight = 2_000;
    pub const ALIGNED: Weight = 500;
    pub const SPACING: Weight = 400;
    pub const CENTRED: Weight = 350;
    pub const STRAIGHT: Weight = 300;
    pub const IN_LINE: Weight = 150;
    pub const TIDY: Weight = 100;
    pub const HUG: Weight = 60;
    pub const FOLLOW: Weight = 50;
    pub const PORT: Weight = 30;
    pub const LABEL: Weight = 8;
}

/// What a connector does when one of its boxes moves across it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Grip {
    /// It slides along the outline. As few boxes move as can, and gaps close up first.
    Slides,
    /// It takes the other box along. Boxes stay in line, and keep their spacing.
    Holds,
    /// As with `Holds`, but the operation says how far from a wall the things in a box stand.
    Fits,
}

/// How far each piece moves.
pub(super) type Moves = IndexVec<Piece, i32>;

/// Asks that `to` move by `by` more than `from`, with the cost of each cell under and over.
#[derive(Clone, Copy)]
struct Tie {
    from: Option<Piece>,
    to: Piece,
    by: i32,
    costs: [Weight; 2],
}

/// Asks that the span between two `inner` glyphs have `aside` more cells before it than after it,
/// between two `outer` ones.
#[derive(Clone, Copy)]
struct Centring {
    inner: [Position; 2],
    outer: [Position; 2],
    aside: i32,
    weight: Weight,
}

pub(super) struct Shift<'s, 'a> {
    sketch: &'s Sketch<'a>,
    axis: Axis,
    grip: Grip,
    boxes: BTreeMap<BoxId, Rect>,
    elastic: Vec<BoxId>,
    pieces: Pieces,
    ties: Vec<Tie>,
    centrings: Vec<Centring>,
}

impl<'s, 'a> Shift<'s, 'a> {
    /// Only the `elastic` boxes can change size, and those that share both edges with one.
    pub fn new(sketch: &'s Sketch<'a>, axis: Axis, grip: Grip, elastic: &[BoxId]) -> Self {
        let boxes = sketch.boxes();
        let mut elastic = elastic.to_vec();
        let stacked = ties::stacked_parents(axis, &boxes, &elastic);
        elastic.extend(stacked.iter().map(|&[_, other]| other));
        let mut shift = Self {
            pieces: Pieces::cut(sketch, axis, &boxes, &elastic),
            sketch,
            axis,
            grip,
            boxes,
            elastic,
            ties: Vec::new(),
            centrings: Vec::new(),
        };
        shift.tie_drawing(&stacked);
        shift
    }

    pub fn piece(&self, at: Position) -> Option<Piece> {
        self.pieces.at(self.axis, at)
    }

    /// The pieces of a box's near and far sides. They are one unless it is elastic.
    pub fn sides(&self, id: BoxId) -> Option<[Piece; 2]> {
        let rect = self.boxes.get(&id)?;
        let lanes = self.axis.cross().span(*rect);
        let [near, far] = self.axis.span(*rect).map(|offset| {
            let mut side = cells(self.axis.rect(lanes, [offset; 2]));
            side.find_map(|at| {
                self.piece(at)
                    .filter(|_| self.sketch.owner(at) == Owner::Box(id))
            })
        });
        Some([near?, far?])
    }

    pub fn ports(&self) -> Vec<Port> {
        self.pieces.ports.clone()
    }

    /// Asks that `to` move by `by` more than `from`, or than the page.
    pub fn equal(&mut self, from: impl Into<Option<Piece>>, to: Piece, by: i32, weight: Weight) {
        let (from, costs) = (from.into(), [weight; 2]);
        self.ties.push(Tie {
            from,
            to,
            by,
            costs,
        });
    }

    pub fn at_least(&mut self, from: impl Into<Option<Piece>>, to: Piece, by: i32, weight: Weight) {
        let (from, costs) = (from.into(), [weight, 0]);
        self.ties.push(Tie {
            from,
            to,
            by,
            costs,
        });
    }

    /// Asks for a `Centring`.
    pub fn centre(
        &mut self,
        inner: [Position; 2],
        outer: [Position; 2],
        aside: i32,
        weight: Weight,
    ) {
        self.centrings.push(Centring {
            inner,
            outer,
            aside,
            weight,
        });
    }

    /// Makes all that is in `area` move as one, and gives a piece of it.
    pub fn bind(&mut self, area: Rect) -> Option<Piece> {
        let mut pieces: Vec<Piece> = cells(area).filter_map(|at| self.piece(at)).collect();
        pieces.dedup();
        let first = *pieces.first()?;
        for piece in pieces {
            self.equal(first, piece, 0, REQUIRED);
        }
        Some(first)
    }

    /// Moves what starts at or after `seam` by `count`, and nothing else, as far as it can.
    pub fn open(&mut self, seam: i32, count: i32) {
        for (piece, start) in self.starts().into_iter_enumerated() {
            let by = if start >= seam { count } else { 0 };
            self.equal(None, piece, by, weight::BAND);
        }
    }

    /// Makes what starts at or after `seam` move together, if any of it does.
    pub fn band(&mut self, seam: i32) {
        let starts = self.starts().into_iter_enumerated();
        let pieces: Vec<Piece> = starts
            .filter(|&(_, at)| at >= seam)
            .map(|it| it.0)
            .collect();
        for pair in pieces.windows(2) {
            self.equal(pair[0], pair[1], 0, weight::BAND);
        }
    }

    /// Moves the part of an elastic box that starts at or after `seam` by `count` more than the rest.
    pub fn resize_at(&mut self, id: BoxId, seam: i32, count: i32) -> Option<()> {
        let ([near, far], starts) = (self.sides(id)?, self.starts());
        self.equal(near, far, count, REQUIRED);
        self.equal(None, near, 0, weight::BAND);
        let inside = cells(self.boxes[&id].expanded(-1));
        let mut pieces: Vec<Piece> = inside.filter_map(|at| self.piece(at)).collect();
        pieces.dedup();
        for piece in pieces {
            let by = if starts[piece] >= seam { count } else { 0 };
            self.equal(near, piece, by, 4 * weight::BAND);
        }
        Some(())
    }

    /// Pushes what is in `area`, or too near it, away from `anchor`, and the sides of `parents` past
    /// it. The area moves with `piece`, which is the anchor's.
    pub fn clear(&mut self, area: Rect, anchor: Rect, piece: Piece, parents: &[BoxId]) {
        let axis = self.axis;
        let margin = axis.pick(1, 0);
        let [near, far] = axis.span(axis.padded(area, margin));
        let mut obstacles = Vec::new();
        let [first, last] = axis.span(anchor);
        // No push along the axis would take away what is level with the anchor.
        let is_beside = |at| !area.contains(at) && (first..=last).contains(&axis.offset(at));
        let places = cells(Axis::Horizontal.padded(area, 1));
        for at in places.filter(|&at| !anchor.contains(at) && !is_beside(at)) {
            obstacles.extend(self.piece(at).map(|own| (own, axis.offset(at))));
        }
        for &id in parents {
            let offsets = axis.span(self.boxes[&id]);
            obstacles.extend(self.sides(id).into_iter().flatten().zip(offsets));
        }
        for (obstacle, offset) in obstacles.into_iter().filter(|&(own, _)| own != piece) {
            let (from, to, by) = match 2 * offset < first + last {
                true if far < first || near <= first => (obstacle, piece, offset + 1 - near),
                _ if offset < first && offset < near => continue,
                _ => (piece, obstacle, far + 1 - offset),
            };
            self.at_least(from, to, by, REQUIRED);
            self.at_least(from, to, by + margin * i32::from(by > 0), weight::FOLLOW);
        }
        self.at_least(None, piece, -axis.span(area)[0], REQUIRED);
        if axis == Axis::Vertical {
            self.band(last + 1);
        }
    }

    /// Where each piece starts.
    fn starts(&self) -> Moves {
        let mut starts: Moves = vec![i32::MAX; self.pieces.count].into();
        for &(offset, piece) in self.pieces.lanes.iter().flatten() {
            starts[piece] = starts[piece].min(offset);
        }
        starts
    }

    /// `None` if what is required can't all be had.
    pub fn solve(&self) -> Option<Moves> {
        let mut moves = self.solve_with(&[])?;
        // A middle is not a distance, so it is found once the glyphs have roughly their places.
        for _ in 0..CENTRING_ROUNDS {
            let ties = self
                .centrings
                .iter()
                .filter_map(|own| self.ties_for(own, &moves));
            let ties: Vec<Tie> = ties.flatten().collect();
            if ties.iter().all(|tie| tie.cost(&moves) == 0) {
                break;
            }
            moves = self.solve_with(&ties)?;
        }
        Some(moves)
    }

    /// Where an odd cell is left over, it may be on either side.
    fn ties_for(&self, centring: &Centring, moves: &Moves) -> Option<[Tie; 2]> {
        let Centring {
            inner,
            outer,
            aside,
            weight,
        } = *centring;
        let place = |at| Some(self.axis.offset(at) + moves[self.piece(at)?]);
        let length = |[first, last]: [Position; 2]| Some(place(last)? - place(first)?);
        let twice = length(outer)? - length(inner)? + aside;
        let had = self.axis.offset(inner[0]) - self.axis.offset(outer[0]);
        let (from, to) = (self.piece(outer[0]), self.piece(inner[0])?);
        let bounds = [(twice, [weight, 0]), (twice + 1, [0, weight])];
        Some(bounds.map(|(twice, costs)| Tie {
            from,
            to,
            by: twice.div_euclid(2) - had,
            costs,
        }))
    }

    fn solve_with(&self, more: &[Tie]) -> Option<Moves> {
        let mut solver = Solver::new(std::iter::repeat_n(0, self.pieces.count));
        for tie in self.ties.iter().chain(more) {
            solver.constrain(tie.from, tie.to, tie.by, tie.costs);
        }
        let moves = solver.solve(&mut Budget::default()).values;
        let is_met = |tie: &Tie| tie.cost(&moves) < REQUIRED;
        self.ties.iter().all(is_met).then_some(moves)
    }

    pub fn apply(&self) -> Option<Sketch<'a>> {
        Some(self.redraw(&self.solve()?))
    }

    pub fn redraw(&self, moves: &Moves) -> Sketch<'a> {
        let (axis, mut sketch) = (self.axis, self.sketch.clone());
        let mut placed = Vec::new();
        for (lane, anchors) in (0..).zip(&self.pieces.lanes) {
            let at = |offset| axis.position(lane, offset);
            for &(offset, piece) in anchors {
                placed.push((at(offset + moves[piece]), sketch.canvas.tile(at(offset))));
            }
            for pair in anchors.windows(2) {
                let stretch = Stretch::between(self.sketch, axis, [at(pair[0].0), at(pair[1].0)]);
                let length = stretch.length + moves[pair[1].1] - moves[pair[0].1];
                let places = at(pair[0].0 + moves[pair[0].1]).ray(axis.forward());
                placed.extend(places.zip(stretch.tiles(&mut sketch, length)));
            }
        }
        sketch.canvas.rearrange(placed);
        let has_moved = |&&id: &&BoxId| {
            self.sides(id)
                .into_iter()
                .flatten()
                .any(|it| moves[it] != 0)
        };
        sketch.disturbance += self.boxes.keys().filter(has_moved).count();
        sketch
    }
}

impl Tie {
    /// What each cell costs by which it is not met, or 0 if it is.
    fn cost(&self, moves: &Moves) -> Weight {
        match moves[self.to] - self.from.map_or(0, |from| moves[from]) - self.by {
            0 => 0,
            excess => self.costs[usize::from(excess > 0)],
        }
    }
}
