//! Whether a drawing holds together: whole boxes, lines that lead somewhere, arrows that point.
//!
//! Boxes claim their cells first. The lines that remain form nets, whose open ends and heads are
//! judged, and what then belongs to nothing is stray.

mod audit;
mod broken;
mod fault;
mod glance;
mod lines;
mod network;
mod ordinary;
mod outline;

mod plane;
mod reach;
mod remains;
mod stray;
mod stroke;

use crate::config::Profile;
use crate::grid::{Grid, Position};
use crate::model::Rails;
use crate::source::Context;
pub(crate) use fault::{ArrowFlaw, BoxFlaw, Fault, Flaw, LineFlaw};

use network::Network;
use outline::Outline;

use plane::{Owner, Plane};

/// What a drawing is held to.
#[derive(Clone, Copy, Debug)]
struct Standard {
    context: Context,
    is_strict: bool,
}

/// The faults of a diagram, in reading order.
pub(crate) fn faults(grid: &Grid, rails: &Rails, context: Context, profile: Profile) -> Vec<Fault> {
    match glance::may_have_faults(grid, rails, context, profile) {
        true => Structure::survey(grid, rails, context, profile).faults,
        false => Vec::new(),
    }
}

pub(crate) struct Structure<'a> {
    plane: Plane<'a>,
    network: Network,
    context: Context,
    /// In reading order.
    pub faults: Vec<Fault>,
}

impl<'a> Structure<'a> {
    pub fn survey(grid: &'a Grid, rails: &'a Rails, context: Context, profile: Profile) -> Self {
        let is_strict = profile == Profile::Strict;
        let standard = Standard { context, is_strict };
        let mut plane = Plane::new(grid, rails);
        let mut faults = Vec::new();
        let outlines: Vec<Outline> = rails
            .boxes
            .indices()
            .map(|id| Outline::confirmed(&plane, id))
            .collect();
        outlines
            .iter()
            .for_each(|outline| outline.claim(&mut plane));
        outlines
            .iter()
            .for_each(|outline| outline.audit(&mut plane, &mut faults));
        let mut network = Network::default();
        if context != Context::Code {
            broken::find(&mut plane, &mut faults);
            network = Network::trace(&mut plane);
            let has_beginning = || {
                network
                    .nets
                    .iter()
                    .any(|net| stray::is_beginning(&plane, net))
            };
            if is_strict || !plane.boxes.is_empty() || !network.heads.is_empty() || has_beginning()
            {
                let (plane, network) = (&plane, &mut network);
                faults.extend(
                    lines::Judge {
                        plane,
                        network,
                        standard,
                    }
                    .faults(),
                );
            }
        }
        if context == Context::Drawing {
            faults.extend(stray::find(&mut plane, &mut network, standard));
        }
        if context == Context::Prose {
            // Among words, a border with no wall under it is more likely quoted than begun.
            faults.retain(|fault| {
                !matches!(fault.flaw, Flaw::OpenBox(_, BoxFlaw::Unfinished))
                    || fault
                        .related
                        .is_some_and(|corner| corner.row < fault.place.row)
            });
        }
        if !is_strict {
            ordinary::excuse_dashed_walls(grid, &mut faults);
        }
        faults.sort_by_key(|fault| fault.place);
        Self {
            plane,
            network,
            context,
            faults,
        }
    }

    /// For each box, the first one that it is one piece with. The shape's boxes come first.
    pub fn wholes(&self) -> Vec<usize> {
        let mut wholes: Vec<usize> = (0..self.plane.boxes.len()).collect();
        for &(lower, upper) in &self.plane.continuations {
            wholes[lower] = wholes[upper];
        }
        wholes
    }

    /// The box whose wall or border has a place.
    pub fn box_at(&self, place: Position) -> Option<usize> {
        match self.plane.owner(place) {
            Owner::Outline(id) => Some(id as usize),
            _ => None,
        }
    }

    /// Whether there is a box, an arrow or a fault: anything that can be graded.
    pub fn has_drawing(&mut self) -> bool {
        let mut nets = 0..self.network.nets.len();
        !self.plane.boxes.is_empty()
            || !self.faults.is_empty()
            || nets.any(|net| self.network.ties(net).has_arrow)
    }
}
