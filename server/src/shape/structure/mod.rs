//! Whether a drawing holds together: whole boxes, lines that lead somewhere, arrows that point.
//!
//! Boxes claim their cells first. The lines that remain form nets, whose open ends and heads are
//! judged, and what then belongs to nothing is stray.

mod audit;
mod broken;
mod fault;
mod lines;
mod network;
mod ordinary;
mod outline;
mod pen;
mod plane;
mod reach;
mod remains;
mod stray;
mod stroke;

use super::Shape;
use crate::config::Profile;
use crate::grid::{Grid, Kind, Strokes};
use crate::source::Context;
pub(crate) use fault::{ArrowFlaw, BoxFlaw, Fault, Flaw, LineFlaw};
use network::Network;
use outline::Outline;
pub(crate) use pen::Pen;
pub(crate) use plane::{Direction, Place};
use plane::{Owner, Plane};

/// What a drawing is held to.
#[derive(Clone, Copy, Debug)]
struct Standard {
    context: Context,
    is_strict: bool,
}

/// The faults of a diagram, in reading order.
pub(crate) fn faults(grid: &Grid, shape: &Shape, context: Context, profile: Profile) -> Vec<Fault> {
    // Trees, tables and gutters have neither, and are most of what stands in fences.
    let has_corner = || {
        (0..shape.marks.len())
            .map(|mark| &shape.marks[mark])
            .any(|mark| {
                mark.is(Kind::Joint) && (mark.is_plus() || !mark.has(Strokes::UP | Strokes::RIGHT))
            })
    };
    let has_arrow = || (0..grid.height()).any(|row| has_arrow(grid, row));
    let may_have_faults = !shape.boxes.is_empty()
        || match context {
            Context::Code => false,
            Context::Prose => has_corner(),
            Context::Drawing => profile == Profile::Strict || has_corner() || has_arrow(),
        };
    match may_have_faults {
        true => Structure::survey(grid, shape, context, profile).faults,
        false => Vec::new(),
    }
}

/// Whether a row has an arrowhead that is not just a sign among words.
fn has_arrow(grid: &Grid, row: usize) -> bool {
    let mut heads = (0..)
        .zip(grid.cells(row))
        .filter(|(_, cell)| cell.kind == Kind::Head);
    heads.any(|(column, &head)| {
        let back = Direction::of_head(head).opposite();
        let mut behind = (1..=4).map(|by| Place::new(row, column).moved(back, by));
        behind.any(|at| grid.at(at.row, at.column).has(back.opposite().stroke()))
    })
}

pub(crate) struct Structure<'a> {
    plane: Plane<'a>,
    network: Network,
    context: Context,

    /// In reading order.
    pub faults: Vec<Fault>,
}

impl<'a> Structure<'a> {
    pub fn survey(grid: &'a Grid, shape: &'a Shape, context: Context, profile: Profile) -> Self {
        let is_strict = profile == Profile::Strict;
        let standard = Standard { context, is_strict };
        let mut plane = Plane::new(grid, shape);

        let mut faults = Vec::new();
        let outlines: Vec<Outline> = (0..shape.boxes.len())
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
            let found = lines::Judge {
                plane: &plane,
                network: &mut network,
                standard,
            }
            .faults();
            faults.extend(found);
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
    pub fn box_at(&self, place: Place) -> Option<usize> {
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
