//! What `open-box`, `connector`, `arrow` and `stray` look at, and what they give back.

use super::patch::Patch;
use super::{Finding, Fix, Message, Safety, arrow, connector, open_box, patch, shadow, stray};
use crate::config::{Profile, Rule};
use crate::grid::{Column, Grid, Kind, Position};
use crate::model::{BoxId, Edge, EdgeKind, End, Model, Target};
use crate::source::{Context, Span};

pub(crate) const STRUCTURE_RULES: [Rule; 4] =
    [Rule::OpenBox, Rule::Connector, Rule::Arrow, Rule::Stray];

/// A model, and what it is held to.
#[derive(Clone, Copy)]
pub(super) struct Subject<'a> {
    pub model: &'a Model,
    pub context: Context,
    pub is_strict: bool,
}

/// A finding, in cells.
#[derive(Clone, Debug)]
pub(crate) struct Fault {
    pub rule: Rule,
    pub part: Part,
    /// The glyph at fault, or the blank where one is missing.
    pub at: Position,
    pub(super) message: Message,
    /// A glyph that helps to see the fault, and a note on it.
    pub(super) related: Option<(Position, &'static str)>,
    pub(super) fix_title: &'static str,
    /// What would mend it, if anything.
    pub patch: Patch,
    /// Whether the glyph at fault is one too many.
    pub is_surplus: bool,
    /// Whether it looks like something still being typed.
    pub is_unfinished: bool,
}

/// What a fault counts against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    Box(BoxId),
    /// Stray glyphs that are mostly corners, or have the shape of a box.
    BoxFragment,
    Line,
    Arrow,
}

/// The faults of a drawing, in reading order.
pub(crate) fn faults(model: &Model, context: Context, profile: Profile) -> Vec<Fault> {
    let subject = Subject {
        model,
        context,
        is_strict: profile == Profile::Strict,
    };
    let mut faults = Vec::new();
    for check in [
        open_box::check,
        shadow::check,
        connector::check,
        arrow::check,
        stray::check,
    ] {
        check(subject, &mut faults);
    }
    faults.sort_by_key(|fault| fault.at);
    faults
}

impl<'a> Subject<'a> {
    /// Whether an edge is held to be a connector, and not a tree, a rule or a compiler's pointer.
    pub fn is_judged(self, edge: &Edge) -> bool {
        match self.context {
            Context::Drawing => edge.kind != EdgeKind::Fragment,
            Context::Prose => edge.reaches_box,
            Context::Code => false,
        }
    }

    pub fn judged_edges(self) -> impl Iterator<Item = &'a Edge> {
        self.model
            .edges
            .iter()
            .filter(move |edge| self.is_judged(edge))
    }

    /// Whether an end is left loose. By default that takes evidence of a slip: a corner that turns
    /// into nothing, as in `◄──┘`. Two that turn the same way are a bracket.
    pub fn is_loose(self, edge: &Edge, end: &End) -> bool {
        if self.is_strict {
            return !end.touches_drawing();
        }
        let is_corner = |at| {
            let cell = self.model.cell(at);
            cell.is(Kind::Joint) && cell.strokes().count() == 2 && !cell.glyph().is_ascii()
        };
        let has_twin = || {
            end.direction.sideways().into_iter().any(|way| {
                let mut along = end.at.ray(way).map_while(|at| {
                    self.model
                        .cell(at)
                        .has(way.opposite().stroke())
                        .then_some(at)
                });
                along.any(|at| {
                    is_corner(at)
                        && edge
                            .end_at(at, end.direction)
                            .is_some_and(|twin| !twin.touches_drawing())
                })
            })
        };
        is_corner(end.at)
            && matches!(end.target, Target::Outside | Target::Nothing)
            && !self.model.is_near_text(end.at)
            && !has_twin()
            && (!edge.heads.is_empty()
                || edge
                    .ends
                    .iter()
                    .any(|end| matches!(end.target, Target::Box(..))))
    }

    pub fn is_ascii(self, edge: &Edge) -> bool {
        edge.positions().all(|at| self.glyph(at).is_ascii())
    }

    pub fn glyph(self, at: Position) -> char {
        self.model.cell(at).glyph()
    }
}

impl Fault {
    pub(super) fn new(rule: Rule, part: Part, at: Position, message: Message) -> Self {
        Self {
            rule,
            part,
            at,
            message,
            related: None,
            fix_title: "",
            patch: Vec::new(),
            is_surplus: false,
            is_unfinished: false,
        }
    }

    pub fn finding(&self, grid: &Grid) -> Finding {
        let related = self.related.filter(|&(at, _)| at != self.at);
        Finding {
            rule: self.rule,
            span: span(grid, self.at),
            message: self.message.clone(),
            related: related.map(|(at, note)| (span(grid, at), Message::new(note))),
            fix: (!self.patch.is_empty()).then(|| Fix::Edits {
                title: self.fix_title,
                safety: Safety::Unsafe,
                edits: patch::edits(grid, &self.patch),
            }),
            quiet: self.is_unfinished,
        }
    }
}

/// The glyph at a position, or the last one of a row that stops short of it.
fn span(grid: &Grid, at: Position) -> Span {
    let cells = grid.cells_in(at.row, Column(0)..at.column + 1);
    let column = cells.iter().rposition(|cell| cell.width() > 0).unwrap_or(0);
    grid.span(Position::new(at.row, Column::from_index(column)))
}
