//! Meets wishes as the dual of a min-cost flow, by successive shortest paths from a first guess.
//!
//! Only broken wishes start a search, and a search stops at the origin, so the work stays local.

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use crate::grid::Column;

pub(super) type Weight = i64;

/// Far more than real diagrams take.
const SPARE_WORK: usize = 1_000_000;
const WORK_PER_WISH: usize = 10;
/// Room for this many nodes spares most searches from growing a vector.
const USUAL_SEARCH: usize = 64;

/// A wish that `right` stand `distance` after `left`, with the cost of each column less and more.
#[derive(Clone, Copy)]
pub(super) struct Wish {
    pub left: usize,
    pub right: usize,
    pub distance: Column,
    pub less: Weight,
    pub more: Weight,
}

/// The work left for what a problem's size does not explain. Retries share one, so that their
/// number does not multiply it.
pub(crate) struct Effort(usize);

impl Default for Effort {
    fn default() -> Self {
        Self(SPARE_WORK)
    }
}

/// Moves all `positions` but the last, the origin, which is left out of the result.
///
/// `supports` are wishes that hold exactly, each after the one that supports its left end.
pub(super) fn settle(
    positions: Vec<Column>,
    wishes: &[Wish],
    supports: &[usize],
    effort: &mut Effort,
) -> Result<Vec<Column>, Vec<Column>> {
    let most_work = effort.0 + WORK_PER_WISH * wishes.len();
    let mut network = Network::new(positions, wishes);
    // Pressure gathered down a chain in one pass would otherwise take a search for every link.
    for &index in supports.iter().rev() {
        network.lean_on(index);
    }
    for node in 0..network.positions.len() - 1 {
        while network.pressure[node] != 0 && network.work < most_work {
            network.relieve(node);
        }
    }
    effort.0 = effort.0.min(most_work.saturating_sub(network.work));
    network.positions.pop();
    if network.work < most_work {
        Ok(network.positions)
    } else {
        Err(network.positions)
    }
}

/// A node that a search may go to next. Of two as near, one that ends the search comes first.
#[derive(PartialEq, Eq)]
struct Visit {
    distance: Column,
    is_passing: bool,
    hops: u32,
    node: u32,
    via: u32,
}

impl Ord for Visit {
    /// Field by field, as one number, since comparing is most of what the queue does.
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |own: &Self| {
            let nearness = u32::from(own.is_passing) << 31 | own.hops;
            let fields = [own.distance as u32, nearness, own.node, own.via];
            fields
                .iter()
                .fold(0, |key, &field| key << 32 | u128::from(field))
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for Visit {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

struct Network<'a> {
    positions: Vec<Column>,
    wishes: &'a [Wish],
    /// How hard each wish pulls its ends together: from `-less` to `more`, and at a bound if broken.
    tension: Vec<Weight>,
    /// The net pull to the left on each node. With none anywhere, the positions are the best.
    pressure: Vec<Weight>,
    /// Each node's wishes are `incident[starts[node]..starts[node + 1]]`.
    starts: Vec<usize>,
    incident: Vec<usize>,
    /// Where each node's last search ended among them. A tall box's wall has thousands.
    resumes: Vec<usize>,
    /// For the nodes that a search has settled: their distance, and the wish that led there.
    reached: Vec<Option<(Column, usize)>>,
    settled: Vec<usize>,
    /// How many wishes the searches have looked at.
    work: usize,
    queue: BinaryHeap<Reverse<Visit>>,
}

impl<'a> Network<'a> {
    fn new(positions: Vec<Column>, wishes: &'a [Wish]) -> Self {
        let mut pressure = vec![0; positions.len()];
        let mut starts = vec![0; positions.len() + 1];
        let mut tension = Vec::with_capacity(wishes.len());
        for wish in wishes {
            let pull = match (positions[wish.right] - positions[wish.left] - wish.distance).signum()
            {
                1 => wish.more,
                -1 => -wish.less,
                _ => 0,
            };
            tension.push(pull);
            pressure[wish.right] += pull;
            pressure[wish.left] -= pull;
            starts[wish.left] += 1;
            starts[wish.right] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut incident = vec![0; 2 * wishes.len()];
        for (index, wish) in wishes.iter().enumerate() {
            for node in [wish.left, wish.right] {
                starts[node] -= 1;
                incident[starts[node]] = index;
            }
        }
        let reached = vec![None; positions.len()];
        Self {
            positions,
            wishes,
            tension,
            pressure,
            resumes: starts.clone(),
            starts,
            incident,
            reached,
            settled: Vec::with_capacity(USUAL_SEARCH),
            work: 0,
            queue: BinaryHeap::with_capacity(USUAL_SEARCH),
        }
    }

    /// The other end of a wish, how much pressure of `sign` it can take off `node`, and the sign of
    /// the change in its tension that does so.
    fn outlet(&self, index: usize, node: usize, sign: Weight) -> (usize, Weight, Weight) {
        let wish = &self.wishes[index];
        let (other, change) = if wish.left == node {
            (wish.right, sign)
        } else {
            (wish.left, -sign)
        };
        let room = if change > 0 {
            wish.more - self.tension[index]
        } else {
            wish.less + self.tension[index]
        };
        (other, room, change)
    }

    /// Passes the leftward pressure on a wish's right end to its left one. The wish must hold exactly.
    fn lean_on(&mut self, index: usize) {
        let Wish {
            left, right, less, ..
        } = self.wishes[index];
        let amount = self.pressure[right].clamp(0, less);
        self.tension[index] -= amount;
        self.pressure[right] -= amount;
        self.pressure[left] += amount;
    }

    /// Moves what is pressed with `start` until a wish can pass some of its pressure on.
    fn relieve(&mut self, start: usize) {
        let sign = self.pressure[start].signum();
        let Some((end, distance)) = self.search(start, sign) else {
            self.pressure[start] = 0;
            return;
        };
        let is_origin = end == self.positions.len() - 1;
        let mut amount = self.pressure[start].abs();
        if !is_origin {
            amount = amount.min(self.pressure[end].abs());
        }
        for is_applying in [false, true] {
            let mut node = end;
            while let Some((_, index)) = self.reached[node].filter(|_| node != start) {
                node = self.outlet(index, node, sign).0;
                let (_, room, change) = self.outlet(index, node, sign);
                if is_applying {
                    self.tension[index] += change * amount;
                } else {
                    amount = amount.min(room);
                }
            }
        }
        self.pressure[start] -= sign * amount;
        self.pressure[end] += sign * amount;
        for &node in &self.settled {
            if let Some((own, _)) = self.reached[node] {
                self.positions[node] -= sign as Column * (distance - own);
            }
        }
    }

    /// The nearest node that can take pressure of `sign`, and how far `start` must move to reach it.
    fn search(&mut self, start: usize, sign: Weight) -> Option<(usize, Column)> {
        self.settled
            .drain(..)
            .for_each(|node| self.reached[node] = None);
        self.queue.clear();
        self.queue.push(Reverse(Visit {
            distance: 0,
            is_passing: true,
            hops: 0,
            node: start as u32,
            via: 0,
        }));
        while let Some(Reverse(visit)) = self.queue.pop() {
            let (distance, node, via) = (visit.distance, visit.node as usize, visit.via as usize);
            if self.reached[node].is_some() {
                continue;
            }
            self.reached[node] = Some((distance, via));
            self.settled.push(node);
            if !visit.is_passing {
                return Some((node, distance));
            }
            self.look_around(&visit, sign);
        }
        None
    }

    /// Queues a node's neighbours, up to the first that ends the search where it stands.
    fn look_around(&mut self, from: &Visit, sign: Weight) {
        let (node, origin) = (from.node as usize, self.positions.len() - 1);
        let resume = self.resumes[node];
        for at in (resume..self.starts[node + 1]).chain(self.starts[node]..resume) {
            let via = self.incident[at];
            let (other, room, _) = self.outlet(via, node, sign);
            self.work += 1;
            if room <= 0 || self.reached[other].is_some() {
                continue;
            }
            let wish = &self.wishes[via];
            let slack = self.positions[wish.right] - self.positions[wish.left] - wish.distance;
            let is_passing = other != origin && self.pressure[other] * sign >= 0;
            self.queue.push(Reverse(Visit {
                distance: from.distance + slack.abs(),
                is_passing,
                hops: from.hops + 1,
                node: other as u32,
                via: via as u32,
            }));
            if !is_passing && slack == 0 {
                self.resumes[node] = at;
                return;
            }
        }
    }
}
