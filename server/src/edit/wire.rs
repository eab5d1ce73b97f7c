//! A connector as a network of cells, from which branches can be cut.

use std::collections::{BTreeMap, BTreeSet};

use super::axis::Axis;
use super::sketch::{Lifted, Sketch};
use crate::grid::{Direction, Kind, Position};
use crate::model::{Edge, EdgeId, End, GapKind, LabelId, Model, Owner};

pub(super) struct Wire<'a> {
    pub id: EdgeId,
    pub edge: &'a Edge,
    model: &'a Model,
    /// The cells that each cell leads on to. The gaps in the line are cells too.
    links: BTreeMap<Position, Vec<Position>>,
}

impl<'a> Wire<'a> {
    pub fn new(model: &'a Model, id: EdgeId) -> Self {
        let edge = &model[id];
        let mut ways: BTreeMap<Position, Vec<Direction>> = BTreeMap::new();
        for at in edge.positions() {
            let cell = model.cell(at);
            let pointing = cell.is(Kind::Head).then(|| cell.pointing());
            ways.insert(at, cell.directions().chain(pointing).collect());
        }
        for end in &edge.ends {
            ways.entry(end.at).or_insert(vec![end.direction.opposite()]);
        }
        for gap in &edge.gaps {
            let through = match gap.kind {
                GapKind::Corner => Direction::ALL.to_vec(),
                _ => gap.span.ways().to_vec(),
            };
            ways.extend(gap.span.positions().map(|at| (at, through.clone())));
        }
        let neighbours = |(&at, own): (&Position, &Vec<Direction>)| {
            let is_linked = |way: &Direction| {
                let other = ways.get(&at.step(*way));
                other.is_some_and(|other| own.contains(way) || other.contains(&way.opposite()))
            };
            (
                at,
                Direction::ALL
                    .into_iter()
                    .filter(is_linked)
                    .map(|way| at.step(way))
                    .collect(),
            )
        };
        let links = ways.iter().map(neighbours).collect();
        Self {
            id,
            edge,
            model,
            links,
        }
    }

    /// The cells that lead to none but the `cut` ends.
    pub fn branches(&self, cut: &[End]) -> BTreeSet<Position> {
        let kept: Vec<&End> = self
            .edge
            .ends
            .iter()
            .filter(|end| !cut.contains(end))
            .collect();
        if kept.len() < 2 {
            return self.links.keys().copied().collect();
        }
        let mut gone = BTreeSet::new();
        let mut pending: Vec<Position> = cut.iter().map(|end| end.at).collect();
        while let Some(at) = pending.pop() {
            let onward: Vec<Position> = self.links[&at]
                .iter()
                .copied()
                .filter(|it| !gone.contains(it))
                .collect();
            let kept_here = kept.iter().filter(|end| end.at == at).count();
            if onward.len() + kept_here <= 1 && gone.insert(at) {
                pending.extend(onward);
            }
        }
        gone
    }

    /// The end whose own branch of a fork holds a cell, or has a label there.
    pub fn branch_at(&self, at: Position) -> Option<End> {
        if let Owner::Label(label) = self.model.owner_of_cell(at) {
            return self
                .end_of(label)
                .copied()
                .filter(|_| self.edge.ends.len() > 2);
        }
        let mut ends = self
            .edge
            .ends
            .iter()
            .copied()
            .filter(|_| self.edge.ends.len() > 2);
        ends.find(|&end| self.branches(&[end]).contains(&at))
    }

    /// The end that a label is nearest to.
    fn end_of(&self, label: LabelId) -> Option<&End> {
        let middle = self.model[label].middle();
        self.edge
            .ends
            .iter()
            .min_by_key(|end| end.at.distance(middle))
    }

    /// Erases the branches to some ends from a sketch in which nothing has moved yet. Gives their
    /// labels, which it lifts.
    pub fn cut(&self, sketch: &mut Sketch, ends: &[End]) -> Vec<Lifted> {
        let is_whole = self.edge.ends.len() < ends.len() + 2;
        let ends = if is_whole { &self.edge.ends } else { ends };
        let is_lost = |&&label: &&LabelId| {
            is_whole || self.end_of(label).is_some_and(|end| ends.contains(end))
        };
        let labels = self.edge.labels.iter().filter(is_lost);
        let lifted = labels.map(|&label| sketch.lift(label)).collect();

        let gone = self.branches(ends);
        let is_own = |&at: &Position| sketch.owner(at) == Owner::Edge(self.id);
        let own: Vec<Position> = gone.iter().copied().filter(is_own).collect();
        sketch.erase_line(&own);
        for end in ends {
            match gone.contains(&end.at) {
                true => restore_outline(sketch, end),
                false => sketch.drop_arm(end.at, end.direction),
            }
            if end.distance == 0 && !end.has_head {
                sketch.drop_arm(end.at.step(end.direction), end.direction.opposite());
            }
        }
        lifted
    }
}

/// Takes the head or the junction of an end out of the outline that it is set in, if it is.
pub(super) fn restore_outline(sketch: &mut Sketch, end: &End) {
    if !matches!(sketch.owner(end.at), Owner::Box(_)) {
        return;
    }
    match sketch.cell(end.at).is(Kind::Head) {
        true => sketch.redraw(end.at, Axis::of(end.direction).cross().strokes()),
        false => sketch.drop_arm(end.at, end.direction.opposite()),
    }
}
