//! What is asked of the pieces' sides, and how far each must move to meet it.

use std::iter::repeat_n;
use std::ops::Range;

use crate::grid::Column;
use crate::layout::{Budget, ORIGIN, Solver, Weight};
use crate::model::RailId;
use crate::recognize::Groups;

// Each weight outweighs any likely sum of those below it.
/// Nothing is torn, cut or overrun. A layout that fails here is no layout.
pub(super) const FIRM: Weight = 1 << 40;
/// Boxes that share both edges go on sharing them.
pub(super) const STACKED: Weight = 1 << 34;
/// A box grows only for its contents.
pub(super) const GROWTH: Weight = 1 << 29;
/// Boxes that share a left edge go on sharing it.
pub(super) const IN_LINE: Weight = 1 << 25;
/// Things go together, even if a box has to move for that.
pub(super) const ATTACHED: Weight = 1 << 20;
/// A box stays while there is slack before it.
pub(super) const BOX_MOVE: Weight = 1 << 15;
/// Things go together, unless a box has to move for that.
pub(super) const FOLLOWING: Weight = 1 << 11;
const CENTRED: Weight = 1 << 8;
pub(super) const LINE_LENGTH: Weight = 4;
pub(super) const SHIFT: Weight = 1;

/// The left or right side of a piece.
#[derive(Clone, Copy, Debug)]
pub(super) struct Side {
    id: usize,
    pub column: Column,
}

impl Side {
    /// The left edge of the drawing, which never moves.
    pub const MARGIN: Self = Self {
        id: 0,
        column: Column(0),
    };

    pub fn new(id: usize, column: Column) -> Self {
        Self { id, column }
    }
}

/// Asks that two sides part by `change` columns, with the cost of each column under and over.
struct Wish {
    sides: [Side; 2],
    change: i32,
    costs: [Weight; 2],
}

/// Something that stands in the middle of a frame. `hold` keeps it between its place and the middle.
struct Centring {
    frame: [Side; 2],
    item: [Side; 2],
    /// The item without the spaces that it may start and end with.
    ink: Range<Column>,
    hold: Weight,
}

pub(super) struct System {
    groups: Groups,
    side_count: usize,
    wishes: Vec<Wish>,
    centrings: Vec<Centring>,
}

/// How far each side moves to the right.
pub(super) struct Shifts(Vec<i32>);

impl Shifts {
    pub fn of(&self, side: Side) -> i32 {
        self.0[side.id]
    }

    /// By how much two sides part.
    pub fn change(&self, [left, right]: [Side; 2]) -> i32 {
        self.of(right) - self.of(left)
    }
}

impl System {
    pub fn new(side_count: usize) -> Self {
        Self {
            groups: Groups::new(side_count),
            side_count,
            wishes: Vec::new(),
            centrings: Vec::new(),
        }
    }

    /// Makes two sides move as one.
    pub fn weld(&mut self, [one, other]: [Side; 2]) {
        self.groups.join(one.id, other.id);
    }

    pub fn wish(&mut self, sides: [Side; 2], change: i32, costs: [Weight; 2]) {
        self.wishes.push(Wish {
            sides,
            change,
            costs,
        });
    }

    /// Asks that two sides move by the same amount.
    pub fn tie(&mut self, sides: [Side; 2], weight: Weight) {
        self.wish(sides, 0, [weight, weight]);
    }

    /// Keeps two sides at least `min` columns apart.
    pub fn keep_apart(&mut self, sides @ [left, right]: [Side; 2], min: i32) {
        self.wish(sides, min - (right.column - left.column), [FIRM, 0]);
    }

    /// Keeps `item` in the middle of `frame` as either changes its width, if no box has to move.
    pub fn centre(&mut self, frame: [Side; 2], item: [Side; 2], ink: Range<Column>, hold: Weight) {
        self.centrings.push(Centring {
            frame,
            item,
            ink,
            hold,
        });
    }

    /// Whether a side is the left one of something centred.
    pub fn is_centred(&self, side: Side) -> bool {
        self.centrings.iter().any(|own| own.item[0].id == side.id)
    }

    /// `None` if a firm wish can't be met.
    ///
    /// A middle is no distance between two sides, so a first solution gives the widths for a second.
    pub fn solve(mut self) -> Option<Shifts> {
        let plain = self.wishes.len();
        for Centring {
            frame, item, hold, ..
        } in &self.centrings
        {
            self.wishes.push(Wish {
                sides: [frame[0], item[0]],
                change: 0,
                costs: [*hold, *hold],
            });
        }
        let first = self.optimum()?;
        self.wishes.truncate(plain);
        for centring in std::mem::take(&mut self.centrings) {
            let sides = [centring.frame[0], centring.item[0]];
            let change = centring.change(&first);
            self.wish(sides, change.min(0), [centring.hold, 0]);
            self.wish(sides, change.max(0), [0, centring.hold]);
            self.wish(sides, change, [CENTRED, CENTRED]);
        }
        let shifts = self.optimum()?;
        let is_met = |wish: &Wish| match shifts.change(wish.sides) - wish.change {
            0 => true,
            excess => wish.costs[usize::from(excess > 0)] < FIRM,
        };
        self.wishes.iter().all(is_met).then_some(shifts)
    }

    fn optimum(&mut self) -> Option<Shifts> {
        // A group is named by its lowest side, so the margin's comes first.
        let mut variables = vec![ORIGIN];
        let mut count = 0;
        for id in 1..self.side_count {
            let group = self.groups.find(id);
            variables.push(variables.get(group).copied().unwrap_or_else(|| {
                count += 1;
                Some(RailId::new(count - 1))
            }));
        }
        let mut solver = Solver::new(repeat_n(0, count));
        for wish in &self.wishes {
            let [left, right] = wish.sides.map(|side| variables[side.id]);
            solver.constrain(left, right, wish.change, wish.costs);
        }
        let solution = solver.solve(&mut Budget::default());
        let shift = |variable: Option<RailId>| variable.map_or(0, |id| solution.values[id]);
        let shifts = variables.into_iter().map(shift).collect();
        solution.is_optimal.then_some(Shifts(shifts))
    }
}

impl Centring {
    /// How much further from the frame's left side the item belongs. An odd column stays on its side.
    fn change(&self, shifts: &Shifts) -> i32 {
        let Self {
            frame, item, ink, ..
        } = self;
        let width =
            |sides @ [left, right]: [Side; 2]| right.column - left.column + shifts.change(sides);
        let (left, right) = (ink.start - frame[0].column, frame[1].column - ink.end);
        let half = |slack: i32| (slack + i32::from(left > right)).div_euclid(2);
        half(width(*frame) - width(*item)) - half(left + right) + (ink.start - item[0].column)
    }
}
