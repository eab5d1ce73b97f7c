//! Integer positions that best meet weighted wishes about their differences.

use std::iter::successors;

pub(super) use super::flow::Weight;
use super::flow::{self, Wish};
use crate::grid::Column;

/// The weight of a wish that must hold, if any solution lets it.
pub(super) const MUST: Weight = 1 << 43;

/// Each glyph of a rail repeats the wishes of the one above it, so a repeat is among the last few.
const MOST_LOOKED_BACK: usize = 8;

pub(super) struct Solver {
    /// The last one is the origin, which stays at 0.
    positions: Vec<Column>,
    wishes: Vec<Wish>,
    /// For each node, the last wish that has it on the right.
    latest: Vec<Option<usize>>,
    /// For each wish, the one before it with the same node on the right.
    earlier: Vec<Option<usize>>,
}

impl Solver {
    pub fn new(mut guesses: Vec<Column>) -> Self {
        guesses.push(0);
        Self {
            wishes: Vec::with_capacity(8 * guesses.len()),
            earlier: Vec::with_capacity(8 * guesses.len()),
            latest: vec![None; guesses.len()],
            positions: guesses,
        }
    }

    pub fn origin(&self) -> usize {
        self.positions.len() - 1
    }

    pub fn wish(
        &mut self,
        [left, right]: [usize; 2],
        distance: Column,
        less: Weight,
        more: Weight,
    ) {
        if left == right {
            return;
        }
        let is_same = |&index: &usize| {
            (self.wishes[index].left, self.wishes[index].distance) == (left, distance)
        };
        let mut recent =
            successors(self.latest[right], |&index| self.earlier[index]).take(MOST_LOOKED_BACK);
        if let Some(index) = recent.find(is_same) {
            let same = &mut self.wishes[index];
            same.less = (same.less + less).min(MUST);
            same.more = (same.more + more).min(MUST);
        } else {
            self.earlier
                .push(self.latest[right].replace(self.wishes.len()));
            self.wishes.push(Wish {
                left,
                right,
                distance,
                less,
                more,
            });
        }
    }

    pub fn keep(&mut self, ends: [usize; 2], distance: Column, weight: Weight) {
        self.wish(ends, distance, weight, weight);
    }

    pub fn at_least(&mut self, ends: [usize; 2], distance: Column, weight: Weight) {
        self.wish(ends, distance, weight, 0);
    }

    /// The best positions, or as the error those reached when the search proved too long.
    pub fn solve(self) -> Result<Vec<Column>, Vec<Column>> {
        flow::settle(self.positions, &self.wishes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cost(wishes: &[Wish], positions: &[Column]) -> Weight {
        let at = |node: usize| positions.get(node).copied().unwrap_or(0);
        let of = |wish: &Wish| {
            let slack = Weight::from(at(wish.right) - at(wish.left) - wish.distance);
            (slack * wish.more).max(-slack * wish.less)
        };
        wishes.iter().map(of).sum()
    }

    #[test]
    fn finds_the_optimum_that_exhaustive_search_finds() {
        for seed in 0..200 {
            let mut rng = fastrand::Rng::with_seed(seed);
            let mut solver = Solver::new((0..3).map(|_| rng.i32(-4..4)).collect());
            for node in 0..3 {
                solver.keep([solver.origin(), node], rng.i32(-2..=2), 1);
            }
            for _ in 0..6 {
                let ends = [rng.usize(0..4), rng.usize(0..4)];
                solver.wish(ends, rng.i32(-2..=2), rng.i64(0..9), rng.i64(0..9));
            }
            let wishes = solver.wishes.clone();
            let all = (0..13 * 13 * 13).map(|n| [n % 13 - 6, n / 13 % 13 - 6, n / 169 - 6]);
            let best = all.map(|positions| cost(&wishes, &positions)).min();
            assert_eq!(
                Some(cost(&wishes, &solver.solve().unwrap())),
                best,
                "seed {seed}"
            );
        }
    }
}
