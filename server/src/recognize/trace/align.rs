//! Pairs the strokes that come down from one row with the strokes that go up from the next.
//!
//! This is sequence alignment by dynamic programming (Needleman and Wunsch, 1970), kept to a band
//! around the diagonal. Drift adds up from left to right, so what costs is a change of offset, and
//! the offset itself costs little:
//!
//! ```text
//! │ rye │  │ oat │
//! │ wheat │  │ oat │      One step of 2, and then two strokes that only share its drift.
//! ```
//!
//! A pair's cost thus depends on the pair before it. Each entry of the table keeps two paths: the
//! best of all, and the best that ends in a pair.

use std::ops::Range;

use crate::grid::Column;

pub(super) type Cost = u32;

/// How far from the likely partner to look, which keeps wide rows linear.
const BAND: usize = 24;
const IMPOSSIBLE: Cost = Cost::MAX / 2;

/// Two sequences of strokes, and what each way of pairing them costs.
pub(super) trait Sequences {
    fn upper_len(&self) -> usize;
    fn lower_len(&self) -> usize;
    fn upper_column(&self, upper: usize) -> Column;
    fn lower_column(&self, lower: usize) -> Column;
    /// The cost of leaving an upper stroke without a partner.
    fn skip_upper(&self, upper: usize) -> Cost;
    fn skip_lower(&self, lower: usize) -> Cost;
    /// The cost of a pair, given the offset of the pair to its left; `None` if it cannot be.
    fn pair(&self, upper: usize, lower: usize, drift: i32) -> Option<Cost>;
}

/// The index of an upper stroke and of its partner.
pub(super) type Pair = (usize, usize);

#[derive(Clone, Copy)]
struct Path {
    cost: Cost,
    /// The offset of its last pair.
    drift: i32,
    /// Its last pair, as an index into the traceback.
    last: Option<u32>,
}

impl Path {
    const NONE: Self = Self {
        cost: IMPOSSIBLE,
        drift: 0,
        last: None,
    };

    fn plus(self, cost: Cost) -> Self {
        let cost = (self.cost + cost).min(IMPOSSIBLE);
        Self { cost, ..self }
    }

    fn or_cheaper(self, other: Self) -> Self {
        if other.cost < self.cost { other } else { self }
    }
}

/// The best path over two prefixes, and the best one that ends by pairing their last strokes.
#[derive(Clone, Copy)]
struct Entry {
    any: Path,
    paired: Path,
}

/// The entries of one row of the table that lie in the band.
#[derive(Default)]
struct TableRow {
    start: usize,
    entries: Vec<Entry>,
}

impl TableRow {
    fn get(&self, index: usize) -> Option<&Entry> {
        self.entries.get(index.checked_sub(self.start)?)
    }
}

/// The cheapest pairs, from left to right.
pub(super) fn align(strokes: &impl Sequences) -> Vec<Pair> {
    let lower_skips: Vec<Cost> = (0..strokes.lower_len())
        .map(|lower| strokes.skip_lower(lower))
        .collect();
    // Each pair that some path has, and the one before it.
    let mut traceback: Vec<(Pair, Option<u32>)> = Vec::new();
    let (mut above, mut current) = (TableRow::default(), TableRow::default());
    for (i, band) in bands(strokes).enumerate() {
        let upper_skip = if i > 0 { strokes.skip_upper(i - 1) } else { 0 };
        current.start = band.start;
        current.entries.clear();
        for j in band {
            let mut any = (above.get(j)).map_or(Path::NONE, |over| over.any.plus(upper_skip));
            let mut paired = Path::NONE;
            if (i, j) == (0, 0) {
                any.cost = 0;
            }
            if let Some(left) = current.entries.last() {
                any = any.or_cheaper(left.any.plus(lower_skips[j - 1]));
            }
            if let Some(diagonal) = j.checked_sub(1).and_then(|j| above.get(j)) {
                paired = pair_after(strokes, diagonal, (i - 1, j - 1));
            }
            if paired.cost < IMPOSSIBLE {
                traceback.push(((i - 1, j - 1), paired.last));
                paired.last = Some(traceback.len() as u32 - 1);
                paired.drift = strokes.lower_column(j - 1) - strokes.upper_column(i - 1);
                any = any.or_cheaper(paired);
            }
            current.entries.push(Entry { any, paired });
        }
        std::mem::swap(&mut above, &mut current);
    }
    let step = |index: Option<u32>| index.map(|index| traceback[index as usize]);
    let last = step(above.entries.last().and_then(|entry| entry.any.last));
    let backwards = std::iter::successors(last, |&(_, earlier)| step(earlier));
    let mut pairs: Vec<Pair> = backwards.map(|(pair, _)| pair).collect();
    pairs.reverse();
    pairs
}

/// The cheaper of an entry's paths, once the cost of one more pair is added.
fn pair_after(strokes: &impl Sequences, entry: &Entry, (upper, lower): Pair) -> Path {
    let extended = |path: Path| {
        let cost = strokes.pair(upper, lower, path.drift);
        path.plus(cost.unwrap_or(IMPOSSIBLE))
    };
    let best = extended(entry.any);
    if entry.paired.cost == IMPOSSIBLE || entry.paired.drift == entry.any.drift {
        return best;
    }
    best.or_cheaper(extended(entry.paired))
}

/// For each prefix of the upper strokes, the prefixes of the lower ones that are worth trying.
/// The band follows the strokes' indices if both rows have about as many, and else their columns.
fn bands(strokes: &impl Sequences) -> impl Iterator<Item = Range<usize>> {
    let (uppers, lowers) = (strokes.upper_len(), strokes.lower_len());
    let is_by_index = uppers.abs_diff(lowers) < BAND / 2;
    let mut centre: usize = 0;
    (0..=uppers).map(move |upper| {
        let start = centre.saturating_sub(BAND);
        if upper == uppers {
            centre = lowers;
        } else if is_by_index {
            centre = upper.min(lowers);
        } else {
            while centre < lowers && strokes.lower_column(centre) < strokes.upper_column(upper) {
                centre += 1;
            }
        }
        start..(centre + BAND).min(lowers) + 1
    })
}
