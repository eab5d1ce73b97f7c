//! The changes to a drawing that a user asks for by name, one to a file.
//!
//! Each sketches one result after another, the best first, until `path` accepts one.

mod add_box;
mod add_party;
mod box_lines;
mod connect;
mod convert;
mod delete_box;
mod delete_connector;
mod draw_box;
mod fit_box;
mod insert_box;
mod message;
mod move_box;
mod path;
mod rename;
mod reverse_arrow;
mod table_columns;
mod table_rows;
mod tidy;

use std::ops::Range;

use super::Drawing;
use super::sketch::Sketch;
use crate::grid::{Direction, Position};
use crate::model::{BoxId, DrawnBox, EdgeId, EdgeKind, LabelOwner, Model, Owner};
pub(crate) use connect::{Peer, peers};
pub(crate) use convert::NOTHING_TO_CONVERT;
pub(crate) use path::Redrawn;
pub(crate) use rename::{NO_LABEL, name_at, rename};

/// A sentence for the user, on why an operation can't act and what to do.
pub(crate) type Refusal = &'static str;
pub(crate) type Outcome = Result<Redrawn, Refusal>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operation {
    AddBox(Direction),
    Connect(Peer),
    MoveBox(Direction),
    InsertBox,
    DeleteBox,
    DeleteConnector,
    ReverseArrow,
    AddLine,
    RemoveLine,
    AddTableRow,
    AddTableColumn,
    DeleteTableRow,
    DeleteTableColumn,
    Tidy,
    ToUnicode,
    ToAscii,
    DrawBox,
    FitBox,
}

/// A drawing, and the place in it at which the user asks.
pub(crate) struct Site<'a> {
    pub drawing: &'a Drawing,
    /// If it is empty, the cell after the cursor.
    pub selection: Range<Position>,
    /// Whether another text for the drawing would draw no new finding.
    pub is_clean: &'a dyn Fn(&str) -> bool,
}

impl Operation {
    pub fn apply(self, site: &Site) -> Outcome {
        if site.drawing.grid.has_tab() && !matches!(self, Self::ToUnicode | Self::ToAscii) {
            return Err("A tab has no fixed width. Replace the tabs in this drawing with spaces.");
        }
        let draws_lines = matches!(
            self,
            Self::AddBox(_)
                | Self::Connect(_)
                | Self::InsertBox
                | Self::ReverseArrow
                | Self::AddTableRow
                | Self::AddTableColumn
        );
        let is_wide = |own: &DrawnBox| site.model().cell(own.rect.top_left()).width() > 1;
        if draws_lines && site.model().boxes.iter().any(is_wide) {
            return Err("These lines are two columns wide. Use Convert to ASCII lines first.");
        }
        match self {
            Self::AddBox(way) => add_box::add_box(site, way),
            Self::Connect(peer) => connect::connect(site, peer),
            Self::MoveBox(way) => move_box::move_box(site, way),
            Self::InsertBox => insert_box::insert_box(site),
            Self::DeleteBox => delete_box::delete_box(site),
            Self::DeleteConnector => delete_connector::delete_connector(site),
            Self::ReverseArrow => reverse_arrow::reverse_arrow(site),
            Self::AddLine => box_lines::add(site),
            Self::RemoveLine => box_lines::remove(site),
            Self::AddTableRow => table_rows::add(site),
            Self::AddTableColumn => table_columns::add(site),
            Self::DeleteTableRow => table_rows::delete(site),
            Self::DeleteTableColumn => table_columns::delete(site),
            Self::Tidy => tidy::tidy(site),
            Self::ToUnicode => convert::to_unicode(site),
            Self::ToAscii => convert::to_ascii(site),
            Self::DrawBox => draw_box::draw_box(site),
            Self::FitBox => fit_box::fit_box(site),
        }
    }

    /// Whether the cursor is on the kind of thing that it acts on. This costs next to nothing.
    pub fn suits(self, site: &Site) -> bool {
        match self {
            Self::Connect(_) | Self::Tidy | Self::ToUnicode | Self::ToAscii => true,
            Self::DrawBox => !site.selection.is_empty(),
            Self::AddBox(_) | Self::MoveBox(_) | Self::DeleteBox => site.current_box().is_ok(),
            Self::AddLine | Self::RemoveLine | Self::FitBox => site.current_box().is_ok(),
            Self::InsertBox | Self::DeleteConnector | Self::ReverseArrow => {
                site.connector().is_ok()
            }
            Self::AddTableRow | Self::DeleteTableRow => site.table().is_ok(),
            Self::AddTableColumn | Self::DeleteTableColumn => site.table().is_ok(),
        }
    }
}

impl<'a> Site<'a> {
    fn model(&self) -> &'a Model {
        &self.drawing.model
    }

    fn sketch(&self) -> Sketch<'a> {
        Sketch::new(self.drawing)
    }

    fn cursor(&self) -> Position {
        self.selection.start
    }

    /// The cell after the cursor, and the one before it.
    fn cells(&self) -> [Position; 2] {
        [self.cursor(), self.cursor().step(Direction::Left)]
    }

    /// The innermost box that the cursor is in or on.
    fn current_box(&self) -> Result<BoxId, Refusal> {
        let around = self.cells().map(|at| self.model().box_around(at));
        (around[0].or(around[1])).ok_or("There is no box here. Put the cursor in one.")
    }

    fn table(&self) -> Result<BoxId, Refusal> {
        let id = self
            .current_box()
            .ok()
            .filter(|&id| self.model()[id].is_table());
        id.ok_or("There is no table here. Put the cursor in a box that has dividers.")
    }

    /// The connector or message that the cursor is on, or on whose label it is, with that cell.
    fn connector(&self) -> Result<(EdgeId, Position), Refusal> {
        let model = self.model();
        let is_connector =
            |&id: &EdgeId| matches!(model[id].kind, EdgeKind::Connector | EdgeKind::Message);
        let edge_at = |at: Position| {
            let ending = |&id: &EdgeId| model[id].ends.iter().any(|end| end.at == at);
            let passing = |&id: &EdgeId| {
                let mut gaps = model[id].gaps.iter().flat_map(|gap| gap.span.positions());
                gaps.any(|own| own == at)
            };
            let own = match model.owner_of_cell(at) {
                Owner::Edge(id) => Some(id),
                Owner::Label(label) => match model[label].owner {
                    LabelOwner::Edge(id) => Some(id),
                    _ => None,
                },
                _ => None,
            };
            let mut others = model.edges.indices().filter(is_connector);
            let id = own
                .filter(is_connector)
                .or_else(|| others.find(|id| ending(id) || passing(id)));
            Some((id?, at))
        };
        let found = self.cells().into_iter().find_map(edge_at);
        found.ok_or("There is no connector here. Put the cursor on a line or an arrowhead.")
    }
}

/// A selection that is only a cursor.
fn cursor_at(at: Position) -> Option<Range<Position>> {
    Some(at..at)
}
