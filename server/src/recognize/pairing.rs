//! Pairs the strokes that come down from one row with the strokes that go up from the next.
//!
//! Drift adds up from left to right, so this is a sequence alignment in which a change of offset
//! costs, and the offset itself costs little.

use std::ops::Range;

use crate::grid::Column;

pub(super) type Cost = u32;

/// How far from the likely partner to look, which keeps wide rows linear.
const BAND: usize = 24;
const NEVER: Cost = Cost::MAX / 2;

/// Two sequences of strokes, and what each way of pairing them costs.
pub(super) trait Strands {
    fn upper(&self) -> usize;
    fn lower(&self) -> usize;
    fn upper_column(&self, upper: usize) -> Column;
    fn lower_column(&self, lower: usize) -> Column;
    fn skip_upper(&self, upper: usize) -> Cost;
    fn skip_lower(&self, lower: usize) -> Cost;
    /// The cost of a pair, given the offset of the pair to its left; `None` if it cannot be.
    fn pair(&self, upper: usize, lower: usize, drift: Column) -> Option<Cost>;
}

#[derive(Clone, Copy)]
struct Path {
    cost: Cost,
    drift: Column,
    /// The last pair, as an index into the trail.
    last: Option<u32>,
}

const NO_PATH: Path = Path {
    cost: NEVER,
    drift: 0,
    last: None,
};

impl Path {
    fn longer_by(self, cost: Cost) -> Self {
        let cost = (self.cost + cost).min(NEVER);
        Self { cost, ..self }
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// The best path over two prefixes, and the best one that ends by pairing their last strokes.
#[derive(Clone, Copy)]
struct Best {
    any: Path,
    paired: Path,
}

const NO_BEST: Best = Best {
    any: NO_PATH,
    paired: NO_PATH,
};

/// The last pairs found, and room for finding the next.
#[derive(Default)]
pub(super) struct Pairing {
    /// From left to right.
    pub pairs: Vec<(usize, usize)>,
    skips: Vec<Cost>,
    /// Each pair that some path has, and the one before it.
    trail: Vec<(usize, usize, Option<u32>)>,
    rows: [Vec<Best>; 2],
}

/// Leaves the cheapest pairs in `pairing`.
pub(super) fn pair_up(strands: &impl Strands, pairing: &mut Pairing) {
    let Pairing {
        pairs,
        skips,
        trail,
        rows: [above, current],
    } = pairing;
    pairs.clear();
    if is_best_by_index(strands) {
        return pairs.extend((0..strands.lower()).map(|index| (index, index)));
    }
    skips.clear();
    skips.extend((0..strands.lower()).map(|j| strands.skip_lower(j)));
    trail.clear();
    trail.reserve(4 * skips.len());
    above.clear();
    let bound = cost_by_column(strands, skips);
    let (mut bands, mut above_start) = (Bands::new(strands), 0);
    for i in 0..=strands.upper() {
        let mut band = bands.next(strands, i);
        let dead = above
            .iter()
            .take_while(|best| best.any.cost > bound)
            .count();
        band.start = band.start.max(above_start + dead);
        let skip = if i > 0 { strands.skip_upper(i - 1) } else { 0 };
        current.clear();
        current.reserve(band.len());
        let (mut left, mut diagonal) = (NO_PATH, NO_BEST);
        if let Some(index) = band.start.checked_sub(above_start + 1) {
            diagonal = above.get(index).copied().unwrap_or(NO_BEST);
        }
        for j in band.clone() {
            let over = above.get(j.wrapping_sub(above_start)).unwrap_or(&NO_BEST);
            let mut any = over.any.longer_by(skip);
            if (i, j) == (0, 0) {
                any.cost = 0;
            } else if j > 0 {
                any = any.or_cheaper(left.longer_by(skips[j - 1]));
            }
            let mut paired = NO_PATH;
            if diagonal.any.cost <= bound {
                let pair = |path: Path| {
                    path.longer_by(strands.pair(i - 1, j - 1, path.drift).unwrap_or(NEVER))
                };
                paired = pair(diagonal.any);
                if diagonal.paired.drift != diagonal.any.drift && diagonal.paired.cost <= bound {
                    paired = paired.or_cheaper(pair(diagonal.paired));
                }
                if paired.cost < NEVER {
                    trail.push((i - 1, j - 1, paired.last));
                    paired.last = Some(trail.len() as u32 - 1);
                    paired.drift = strands.lower_column(j - 1) - strands.upper_column(i - 1);
                    any = any.or_cheaper(paired);
                }
            }
            if any.cost > bound && j >= above_start + above.len() {
                break;
            }
            current.push(Best { any, paired });
            (left, diagonal) = (any, *over);
        }
        while current.pop_if(|best| best.any.cost > bound).is_some() {}
        std::mem::swap(above, current);
        above_start = band.start;
    }
    let mut last = above.last().and_then(|best| best.any.last);
    while let Some(index) = last {
        let (upper, lower, earlier) = trail[index as usize];
        pairs.push((upper, lower));
        last = earlier;
    }
    pairs.reverse();
}

/// What it costs to pair only the strokes that share a column. No dearer path is worth extending.
fn cost_by_column(strands: &impl Strands, skips: &[Cost]) -> Cost {
    if strands.upper().max(skips.len()) > BAND {
        return NEVER - 1;
    }
    let (mut cost, mut lower) = (skips.iter().sum::<Cost>(), 0);
    for upper in 0..strands.upper() {
        let column = strands.upper_column(upper);
        while lower < skips.len() && strands.lower_column(lower) < column {
            lower += 1;
        }
        let is_beneath = lower < skips.len() && strands.lower_column(lower) == column;
        match is_beneath.then(|| strands.pair(upper, lower, 0)).flatten() {
            Some(pair) => (cost, lower) = (cost + pair - skips[lower], lower + 1),
            None => cost += strands.skip_upper(upper),
        }
    }
    cost
}

/// Whether pairing equal numbers of strokes in order costs less than leaving out any two could.
fn is_best_by_index(strands: &impl Strands) -> bool {
    let mut drift = 0;
    let pair = |index| {
        let cost = strands.pair(index, index, drift);
        drift = strands.lower_column(index) - strands.upper_column(index);
        cost
    };
    let indices = 0..strands.lower();
    let least_skips = || {
        let upper = indices.clone().map(|index| strands.skip_upper(index));
        let lower = indices.clone().map(|index| strands.skip_lower(index));
        Some(upper.min()? + lower.min()?)
    };
    strands.upper() == strands.lower()
        && (indices.clone().map(pair).sum::<Option<Cost>>())
            .is_some_and(|cost| Some(cost) < least_skips())
}

/// For each prefix of the upper strokes, the prefixes of the lower ones that are worth trying.
struct Bands {
    by_index: bool,
    centre: usize,
}

impl Bands {
    fn new(strands: &impl Strands) -> Self {
        let by_index = strands.upper().abs_diff(strands.lower()) < BAND / 2;
        Self {
            by_index,
            centre: 0,
        }
    }

    fn next(&mut self, strands: &impl Strands, upper: usize) -> Range<usize> {
        let start = self.centre.saturating_sub(BAND);
        if upper == strands.upper() {
            self.centre = strands.lower();
        } else if self.by_index {
            self.centre = upper.min(strands.lower());
        } else {
            while self.centre < strands.lower()
                && strands.lower_column(self.centre) < strands.upper_column(upper)
            {
                self.centre += 1;
            }
        }
        start..(self.centre + BAND).min(strands.lower()) + 1
    }
}
