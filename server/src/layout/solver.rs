//! Integer positions that best meet weighted wishes about their differences.

use std::iter::successors;

pub(super) use super::flow::Weight;
use super::flow::{self, Effort, Wish};
use crate::grid::Column;

/// The weight of a wish that must hold, if any solution lets it.
pub(super) const MUST: Weight = 1 << 43;

/// Room for this many wishes a node spares most diagrams from growing a vector.
const USUAL_WISHES: usize = 8;

pub(super) struct Solver {
    /// The last one is the origin, which stays at 0.
    positions: Vec<Column>,
    wishes: Vec<Wish>,
    /// For each node, the last wish that has it on the right.
    latest: Vec<Option<usize>>,
    /// For each wish, the one before it with the same node on the right.
    earlier: Vec<Option<usize>>,
    /// By hash, the last wish that had it. Each glyph of a rail repeats the wishes of the one above
    /// it, and this finds most repeats. One that is missed only costs time.
    recent: Vec<u32>,
    /// The wishes that `spread` moved a node for, in that order.
    supports: Vec<usize>,
}

impl Solver {
    pub fn new(mut guesses: Vec<Column>) -> Self {
        guesses.push(0);
        let room = USUAL_WISHES * guesses.len();
        Self {
            wishes: Vec::with_capacity(room),
            earlier: Vec::with_capacity(room),
            recent: vec![0; (2 * room).next_power_of_two()],
            latest: vec![None; guesses.len()],
            supports: Vec::new(),
            positions: guesses,
        }
    }

    pub fn origin(&self) -> usize {
        self.positions.len() - 1
    }

    #[inline(always)]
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
        let hash = right * 61 + left * 7 + distance.unsigned_abs() as usize * 1021;
        let slot = hash & (self.recent.len() - 1);
        let is_same =
            |wish: &&mut Wish| (wish.left, wish.right, wish.distance) == (left, right, distance);
        if let Some(same) = self
            .wishes
            .get_mut(self.recent[slot] as usize)
            .filter(is_same)
        {
            same.less = (same.less + less).min(MUST);
            same.more = (same.more + more).min(MUST);
        } else {
            self.recent[slot] = self.wishes.len() as u32;
            self.push(Wish {
                left,
                right,
                distance,
                less,
                more,
            });
        }
    }

    fn push(&mut self, wish: Wish) {
        self.earlier
            .push(self.latest[wish.right].replace(self.wishes.len()));
        self.wishes.push(wish);
    }

    #[inline(always)]
    pub fn keep(&mut self, ends: [usize; 2], distance: Column, weight: Weight) {
        self.wish(ends, distance, weight, weight);
    }

    #[inline(always)]
    pub fn at_least(&mut self, ends: [usize; 2], distance: Column, weight: Weight) {
        self.wish(ends, distance, weight, 0);
    }

    /// Betters the guesses, once all wishes are made: takes `nodes` from left to right, and moves
    /// each as far as the wishes of at least `weight` push it.
    pub fn spread(&mut self, nodes: &[usize], weight: Weight) {
        let mut is_placed = vec![false; self.positions.len()];
        for &node in nodes {
            let firm = self.ending_at(node).filter(|&index| {
                let wish = &self.wishes[index];
                wish.less >= weight && is_placed[wish.left]
            });
            let reach = |index: usize| {
                (
                    self.positions[self.wishes[index].left] + self.wishes[index].distance,
                    index,
                )
            };
            if let Some((position, index)) = firm.map(reach).max()
                && position > self.positions[node]
            {
                self.positions[node] = position;
                self.supports.push(index);
            }
            is_placed[node] = true;
        }
    }

    /// The wishes that have `node` on the right, the latest first.
    fn ending_at(&self, node: usize) -> impl Iterator<Item = usize> {
        successors(self.latest[node], |&index| self.earlier[index])
    }

    /// The best positions, or as the error those reached when the search proved too long.
    pub fn solve(self, effort: &mut Effort) -> Result<Vec<Column>, Vec<Column>> {
        flow::settle(self.positions, &self.wishes, &self.supports, effort)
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

    fn tangle(nodes: usize) -> Solver {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut solver = Solver::new(vec![0; nodes]);
        for _ in 0..8 * nodes {
            let ends = [rng.usize(..=nodes), rng.usize(..=nodes)];
            solver.keep(ends, rng.i32(-20..20), rng.i64(1..1000));
        }
        solver
    }

    #[test]
    fn retries_use_up_the_effort_that_they_share() {
        let effort = &mut Effort::default();
        let solved = (0..100).take_while(|_| tangle(200).solve(effort).is_ok());
        assert!((1..100).contains(&solved.count()));

        let mut easy = Solver::new(vec![0]);
        easy.keep([easy.origin(), 0], 3, 1);
        assert_eq!(easy.solve(effort), Ok(vec![3]));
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
            if seed % 2 == 1 {
                solver.spread(&[2, 0, 1], 4);
            }
            let wishes = solver.wishes.clone();
            let all = (0..13 * 13 * 13).map(|n| [n % 13 - 6, n / 13 % 13 - 6, n / 169 - 6]);
            let best = all.map(|positions| cost(&wishes, &positions)).min();
            assert_eq!(
                Some(cost(
                    &wishes,
                    &solver.solve(&mut Effort::default()).unwrap()
                )),
                best,
                "seed {seed}"
            );
        }
    }
}
