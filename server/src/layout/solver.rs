//! Collects weighted constraints on the distances between rails, and finds the best values for them.

use index_vec::IndexVec;

pub(crate) use super::flow::Weight;
use super::flow::{self, Budget, Constraint};
use crate::model::RailId;

/// The weight of a constraint that must hold, if any solution lets it.
pub(crate) const REQUIRED: Weight = 1 << 43;

/// One end of a constraint: a rail, or `ORIGIN`.
pub(crate) trait Variable: Into<Option<RailId>> {}

impl<T: Into<Option<RailId>>> Variable for T {}

/// The variable that stays at 0, such as the left edge of the diagram.
pub(crate) const ORIGIN: Option<RailId> = None;

#[derive(Clone)]
pub(crate) struct Solver {
    /// One for each rail, and then the origin's.
    guess: Vec<i32>,
    constraints: Vec<Constraint>,
}

pub(crate) struct Solution {
    pub values: IndexVec<RailId, i32>,
    /// Unset if the budget ran out first.
    pub is_optimal: bool,
}

impl Solver {
    /// Starts from a guess for each rail. The nearer it is, the less work there is to do.
    pub fn new(guess: impl Iterator<Item = i32>) -> Self {
        Self {
            guess: guess.chain([0]).collect(),
            constraints: Vec::new(),
        }
    }

    /// Asks that `right - left` be `distance`, with the cost of each column under and over.
    pub fn constrain(
        &mut self,
        left: impl Variable,
        right: impl Variable,
        distance: i32,
        [under, over]: [Weight; 2],
    ) {
        let node = |rail: Option<RailId>| rail.map_or(self.guess.len() - 1, RailId::index);
        let (left, right) = (node(left.into()), node(right.into()));
        if left != right {
            self.constraints.push(Constraint {
                left,
                right,
                distance,
                under,
                over,
            });
        }
    }

    pub fn equal(&mut self, left: impl Variable, right: impl Variable, to: i32, weight: Weight) {
        self.constrain(left, right, to, [weight, weight]);
    }

    pub fn at_least(
        &mut self,
        left: impl Variable,
        right: impl Variable,
        min: i32,
        weight: Weight,
    ) {
        self.constrain(left, right, min, [weight, 0]);
    }

    pub fn at_most(&mut self, left: impl Variable, right: impl Variable, max: i32, weight: Weight) {
        self.constrain(left, right, max, [0, weight]);
    }

    pub fn solve(self, budget: &mut Budget) -> Solution {
        self.solve_from_left(&[], REQUIRED, budget)
    }

    /// Like `solve`, but first improves the guess: takes the rails of `order` in turn, and moves each
    /// to the right as far as the constraints of at least `weight` push it.
    pub fn solve_from_left(
        mut self,
        order: &[RailId],
        weight: Weight,
        budget: &mut Budget,
    ) -> Solution {
        self.merge_repeats();
        let tight = self.spread(order, weight);
        let mut solution = flow::solve(self.guess, &self.constraints, &tight, budget);
        solution.values.pop();
        Solution {
            values: solution.values.into(),
            is_optimal: solution.is_optimal,
        }
    }

    /// Each glyph of a rail repeats the constraints of the one above it. Leaves one of each with the
    /// sum of their weights, sorted by their right ends.
    fn merge_repeats(&mut self) {
        let key = |own: &Constraint| (own.right, own.left, own.distance);
        self.constraints.sort_unstable_by_key(key);
        self.constraints.dedup_by(|repeat, kept| {
            let is_repeat = key(repeat) == key(kept);
            if is_repeat {
                kept.under = (kept.under + repeat.under).min(REQUIRED);
                kept.over = (kept.over + repeat.over).min(REQUIRED);
            }
            is_repeat
        });
    }

    /// Returns the constraints that it moved a rail for, in that order.
    fn spread(&mut self, order: &[RailId], weight: Weight) -> Vec<usize> {
        let Self { guess, constraints } = self;
        let mut is_placed = vec![false; guess.len()];
        let mut tight = Vec::new();
        for node in order.iter().map(|rail| rail.index()) {
            let first = |node| constraints.partition_point(|own| own.right < node);
            let pushes = (first(node)..first(node + 1)).filter_map(|index| {
                let own = &constraints[index];
                let is_firm = own.under >= weight && is_placed[own.left];
                is_firm.then(|| (guess[own.left] + own.distance, index))
            });
            if let Some((value, index)) = pushes.max().filter(|&(value, _)| value > guess[node]) {
                guess[node] = value;
                tight.push(index);
            }
            is_placed[node] = true;
        }
        tight
    }
}

#[cfg(test)]
mod tests {
    use std::iter::repeat_n;

    use super::*;

    /// One of so many rails, or the origin.
    fn variable(rng: &mut fastrand::Rng, rails: usize) -> Option<RailId> {
        Some(RailId::new(rng.usize(..=rails))).filter(|rail| rail.index() < rails)
    }

    fn cost(constraints: &[Constraint], values: &[i32]) -> Weight {
        let values = [values, &[0]].concat();
        let of = |own: &Constraint| {
            let slack = Weight::from(own.slack(&values));
            (slack * own.over).max(-slack * own.under)
        };
        constraints.iter().map(of).sum()
    }

    fn tangle(rails: usize) -> Solver {
        let rng = &mut fastrand::Rng::with_seed(1);
        let mut solver = Solver::new(repeat_n(0, rails));
        for _ in 0..8 * rails {
            let (left, right) = (variable(rng, rails), variable(rng, rails));
            solver.equal(left, right, rng.i32(-20..20), rng.i64(1..1000));
        }
        solver
    }

    #[test]
    fn retries_use_up_the_budget_that_they_share() {
        let budget = &mut Budget::default();
        let solved = (0..100).take_while(|_| tangle(200).solve(budget).is_optimal);
        assert!((1..100).contains(&solved.count()));

        let mut easy = Solver::new(repeat_n(0, 1));
        easy.equal(ORIGIN, RailId::new(0), 3, 1);
        let solution = easy.solve(budget);
        assert_eq!((solution.values.raw, solution.is_optimal), (vec![3], true));
    }

    #[test]
    fn finds_the_optimum_that_exhaustive_search_finds() {
        for seed in 0..200 {
            let rng = &mut fastrand::Rng::with_seed(seed);
            let mut solver = Solver::new((0..3).map(|_| rng.i32(-4..4)));
            for rail in 0..3 {
                solver.equal(ORIGIN, RailId::new(rail), rng.i32(-2..=2), 1);
            }
            for _ in 0..6 {
                let (left, right) = (variable(rng, 3), variable(rng, 3));
                solver.constrain(left, right, rng.i32(-2..=2), [rng.i64(0..9), rng.i64(0..9)]);
            }
            let constraints = solver.constraints.clone();
            let all = (0..13 * 13 * 13).map(|n| [n % 13 - 6, n / 13 % 13 - 6, n / 169 - 6]);
            let best = all.map(|values| cost(&constraints, &values)).min();

            let budget = &mut Budget::default();
            let solution = match seed % 2 {
                0 => solver.solve(budget),
                _ => solver.solve_from_left(&[2, 0, 1].map(RailId::new), 4, budget),
            };
            let found = cost(&constraints, &solution.values.raw);
            assert_eq!(Some(found), best, "seed {seed}");
        }
    }
}
