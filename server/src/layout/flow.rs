//! Finds integer values that minimise the weighted violation of constraints on their differences.
//!
//! That is the dual of a minimum-cost flow problem: each variable is a node and its value is the
//! node's potential; each constraint is an arc, and its weights bound the arc's flow. It is solved
//! by successive shortest paths (Ahuja, Magnanti and Orlin, *Network Flows*, 1993, section 9.7),
//! starting from a guess. Only a violated constraint leaves an excess to route, and the origin
//! absorbs any, so the work stays near the faults.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(crate) type Weight = i64;

/// Far more than real diagrams take.
const SHARED_WORK: usize = 1_000_000;
const WORK_PER_CONSTRAINT: usize = 10;

/// Asks that `right - left` be `distance`.
#[derive(Clone, Copy)]
pub(super) struct Constraint {
    pub left: usize,
    pub right: usize,
    pub distance: i32,
    /// The cost of each unit by which the difference is smaller.
    pub under: Weight,
    /// The cost of each unit by which it is greater.
    pub over: Weight,
}

impl Constraint {
    /// By how much the difference is too great.
    pub fn slack(&self, values: &[i32]) -> i32 {
        values[self.right] - values[self.left] - self.distance
    }

    fn other_end(&self, node: usize) -> usize {
        if self.left == node {
            self.right
        } else {
            self.left
        }
    }
}

/// How many arcs the searches may look at, beyond what a problem's size explains. Retries share
/// one budget, so that their number does not multiply it.
pub(crate) struct Budget(usize);

impl Budget {
    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self(SHARED_WORK)
    }
}

pub(super) struct Solution {
    pub values: Vec<i32>,
    /// Unset if the budget ran out first.
    pub is_optimal: bool,
}

/// Improves the `guess`, whose last value is the origin's and stays as it is.
///
/// `tight` are constraints that the guess meets exactly, each after the one that ends at its left
/// node. Passing flow down them in one go spares a search for every link of a long chain.
pub(super) fn solve(
    guess: Vec<i32>,
    constraints: &[Constraint],
    tight: &[usize],
    budget: &mut Budget,
) -> Solution {
    let max_work = budget.0 + WORK_PER_CONSTRAINT * constraints.len();
    let mut network = FlowNetwork::new(guess, constraints);
    for &arc in tight.iter().rev() {
        network.push_leftwards(arc);
    }
    for node in 0..network.origin() {
        while network.excess[node] != 0 && network.work < max_work {
            network.augment(node);
        }
    }
    budget.0 = budget.0.min(max_work.saturating_sub(network.work));
    Solution {
        values: network.potentials,
        is_optimal: network.work < max_work,
    }
}

/// An entry in the queue of Dijkstra's algorithm. Of two as near, a sink comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Visit {
    distance: i32,
    /// Whether the node cannot absorb the flow, and so is no sink.
    is_transit: bool,
    hops: u32,
    node: usize,
    arc: usize,
}

struct FlowNetwork<'a> {
    potentials: Vec<i32>,
    arcs: &'a [Constraint],
    /// For each arc, from `-under` to `over`. It is at one of those bounds if the arc is violated.
    flow: Vec<Weight>,
    /// For each node, its inflow less its outflow. With none anywhere, the potentials are optimal.
    excess: Vec<Weight>,
    /// Each node's arcs are `incident[starts[node]..starts[node + 1]]`.
    starts: Vec<usize>,
    incident: Vec<usize>,
    /// For each node, where among them its last scan ended. A tall box's wall has thousands.
    current_arc: Vec<usize>,
    /// For each node that the last search settled: its distance, and the arc that led there.
    reached: Vec<Option<(i32, usize)>>,
    settled: Vec<usize>,
    queue: BinaryHeap<Reverse<Visit>>,
    /// How many arcs the searches have looked at.
    work: usize,
}

impl<'a> FlowNetwork<'a> {
    fn new(potentials: Vec<i32>, arcs: &'a [Constraint]) -> Self {
        let saturated = |arc: &Constraint| match arc.slack(&potentials) {
            1.. => arc.over,
            0 => 0,
            ..0 => -arc.under,
        };
        let flow: Vec<Weight> = arcs.iter().map(saturated).collect();
        let mut excess = vec![0; potentials.len()];
        let mut starts = vec![0; potentials.len() + 1];
        for (arc, flow) in arcs.iter().zip(&flow) {
            excess[arc.right] += flow;
            excess[arc.left] -= flow;
            starts[arc.left] += 1;
            starts[arc.right] += 1;
        }
        for node in 1..starts.len() {
            starts[node] += starts[node - 1];
        }
        let mut incident = vec![0; 2 * arcs.len()];
        for (index, arc) in arcs.iter().enumerate() {
            for node in [arc.left, arc.right] {
                starts[node] -= 1;
                incident[starts[node]] = index;
            }
        }
        Self {
            reached: vec![None; potentials.len()],
            potentials,
            arcs,
            flow,
            excess,
            current_arc: starts.clone(),
            starts,
            incident,
            settled: Vec::new(),
            queue: BinaryHeap::new(),
            work: 0,
        }
    }

    fn origin(&self) -> usize {
        self.potentials.len() - 1
    }

    /// The sign of the change in an arc's flow that takes an excess of `sign` away from `node`.
    fn direction(&self, arc: usize, node: usize, sign: Weight) -> Weight {
        if self.arcs[arc].left == node {
            sign
        } else {
            -sign
        }
    }

    /// How much of an excess of `sign` an arc can still take away from `node`.
    fn residual(&self, arc: usize, node: usize, sign: Weight) -> Weight {
        match self.direction(arc, node, sign) {
            1 => self.arcs[arc].over - self.flow[arc],
            _ => self.arcs[arc].under + self.flow[arc],
        }
    }

    /// Passes the excess of a tight arc's right node to its left one.
    fn push_leftwards(&mut self, arc: usize) {
        let Constraint {
            left, right, under, ..
        } = self.arcs[arc];
        let amount = self.excess[right].clamp(0, under);
        self.flow[arc] -= amount;
        self.excess[right] -= amount;
        self.excess[left] += amount;
    }

    /// Sends flow from `source` to the nearest sink, and updates the potentials so that the path
    /// between them is tight.
    fn augment(&mut self, source: usize) {
        let sign = self.excess[source].signum();
        let Some((sink, length)) = self.shortest_path(source, sign) else {
            self.excess[source] = 0;
            return;
        };
        let mut amount = self.excess[source].abs();
        if sink != self.origin() {
            amount = amount.min(self.excess[sink].abs());
        }
        let mut node = sink;
        while let Some((arc, from)) = self.step_back(node, source) {
            amount = amount.min(self.residual(arc, from, sign));
            node = from;
        }
        node = sink;
        while let Some((arc, from)) = self.step_back(node, source) {
            self.flow[arc] += self.direction(arc, from, sign) * amount;
            node = from;
        }
        self.excess[source] -= sign * amount;
        self.excess[sink] += sign * amount;
        for &node in &self.settled {
            if let Some((distance, _)) = self.reached[node] {
                self.potentials[node] -= sign as i32 * (length - distance);
            }
        }
    }

    /// The arc by which the search from `source` came to `node`, and the node that it came from.
    fn step_back(&self, node: usize, source: usize) -> Option<(usize, usize)> {
        let (_, arc) = self.reached[node].filter(|_| node != source)?;
        Some((arc, self.arcs[arc].other_end(node)))
    }

    /// The nearest node that can absorb an excess of `sign`, and its distance.
    fn shortest_path(&mut self, source: usize, sign: Weight) -> Option<(usize, i32)> {
        for node in self.settled.drain(..) {
            self.reached[node] = None;
        }
        self.queue.clear();
        self.queue.push(Reverse(Visit {
            distance: 0,
            is_transit: true,
            hops: 0,
            node: source,
            arc: 0,
        }));
        while let Some(Reverse(visit)) = self.queue.pop() {
            if self.reached[visit.node].is_some() {
                continue;
            }
            self.reached[visit.node] = Some((visit.distance, visit.arc));
            self.settled.push(visit.node);
            if !visit.is_transit {
                return Some((visit.node, visit.distance));
            }
            self.scan(&visit, sign);
        }
        None
    }

    /// Queues a node's neighbours, up to the first that is a sink and no further away.
    fn scan(&mut self, from: &Visit, sign: Weight) {
        let (node, current) = (from.node, self.current_arc[from.node]);
        for at in (current..self.starts[node + 1]).chain(self.starts[node]..current) {
            let arc = self.incident[at];
            let other = self.arcs[arc].other_end(node);
            self.work += 1;
            if self.residual(arc, node, sign) <= 0 || self.reached[other].is_some() {
                continue;
            }
            let length = self.arcs[arc].slack(&self.potentials).abs();
            let is_transit = other != self.origin() && self.excess[other] * sign >= 0;
            self.queue.push(Reverse(Visit {
                distance: from.distance + length,
                is_transit,
                hops: from.hops + 1,
                node: other,
                arc,
            }));
            if !is_transit && length == 0 {
                self.current_arc[node] = at;
                return;
            }
        }
    }
}
