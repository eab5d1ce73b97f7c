//! The actions that change a drawing because the user asks, and answer no finding.

use std::cell::OnceCell;
use std::ops::Range;
use std::rc::Rc;

use super::actions::{Action, Kind, Menu, Outcome};
use super::document::{Document, nearest_point};
use super::workpiece::{self, Workpiece};
use crate::edit::ops::{self, Operation};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::source::{Host, Point};

const OUTSIDE: &str = "There is no diagram here. Put the cursor in one.";
const CONNECT: Kind = Kind("refactor.rewrite.boxmend.connect");
/// In a drawing of more bytes, an operation is listed without being tried, and may refuse later.
const MAX_TRIED_BYTES: usize = 4_000;

macro_rules! listed {
    ($title:literal, $name:literal, $operation:expr) => {
        (
            $title,
            Kind(concat!("refactor.rewrite.boxmend.", $name)),
            $operation,
        )
    };
}

/// In the order of the menu, where those that connect follow the first two.
#[rustfmt::skip]
const OPERATIONS: [(&str, Kind, Operation); 21] = [
    listed!("Add box to the right", "addBoxRight", Operation::AddBox(Right)),
    listed!("Add box below", "addBoxBelow", Operation::AddBox(Down)),
    listed!("Insert box", "insertBox", Operation::InsertBox),
    listed!("Reverse arrow", "reverseArrow", Operation::ReverseArrow),
    listed!("Delete connector", "deleteConnector", Operation::DeleteConnector),
    listed!("Add table row", "addTableRow", Operation::AddTableRow),
    listed!("Add table column", "addTableColumn", Operation::AddTableColumn),
    listed!("Delete table row", "deleteTableRow", Operation::DeleteTableRow),
    listed!("Delete table column", "deleteTableColumn", Operation::DeleteTableColumn),
    listed!("Move box left", "moveLeft", Operation::MoveBox(Left)),
    listed!("Move box right", "moveRight", Operation::MoveBox(Right)),
    listed!("Move box up", "moveUp", Operation::MoveBox(Up)),
    listed!("Move box down", "moveDown", Operation::MoveBox(Down)),
    listed!("Add line to box", "addLine", Operation::AddLine),
    listed!("Remove line from box", "removeLine", Operation::RemoveLine),
    listed!("Delete box", "deleteBox", Operation::DeleteBox),
    listed!("Tidy diagram", "tidy", Operation::Tidy),
    listed!("Convert to Unicode lines", "toUnicode", Operation::ToUnicode),
    listed!("Convert to ASCII lines", "toAscii", Operation::ToAscii),
    listed!("Draw box around selection", "drawBox", Operation::DrawBox),
    listed!("Fit box to text", "fitBox", Operation::FitBox),
];

/// The drawing at a selection.
pub(super) struct Place<'a> {
    pub workpiece: Workpiece<'a>,
    selection: Range<Point>,
}

impl Place<'_> {
    pub fn with_site<T>(&self, act: impl FnOnce(&ops::Site) -> T) -> T {
        self.workpiece
            .at(&self.workpiece.drawing, &self.selection, act)
    }
}

/// How much of a block an operation takes in.
#[derive(Clone, Copy)]
enum Extent {
    /// The drawing at the cursor, and those next to it, which may be pushed or connected to.
    Neighbourhood,
    /// What a reader takes for one diagram: a fence, or in a text file, the drawing at the cursor.
    Diagram,
}

/// A selection, and the drawing there in each extent, read when it is first needed.
struct Places<'a> {
    document: &'a Document,
    bytes: Range<usize>,
    read: [OnceCell<Result<Place<'a>, String>>; 2],
}

impl<'a> Places<'a> {
    fn get(&self, extent: Extent) -> Result<&Place<'a>, String> {
        let place = self.read[extent as usize].get_or_init(|| self.read(extent));
        place.as_ref().map_err(String::clone)
    }

    fn read(&self, extent: Extent) -> Result<Place<'a>, String> {
        let (document, bytes) = (self.document, &self.bytes);
        let block = document.block_at(bytes.clone()).ok_or(OUTSIDE)??;
        let point = |byte| nearest_point(&block, byte).ok_or(OUTSIDE);
        let selection = point(bytes.start)?..point(bytes.end)?;
        let (diagram, selected) = (block.diagram(), selection.start.row..selection.end.row + 1);
        let rows = match (extent, document.host()) {
            (Extent::Neighbourhood, _) => workpiece::neighbourhood(diagram, selected),
            (Extent::Diagram, Host::Text) => workpiece::drawing_rows(diagram, selected),
            (Extent::Diagram, _) => 0..diagram.rows().count(),
        };
        let workpiece = Workpiece::new(block, rows, document.settings())?;
        Ok(Place {
            workpiece,
            selection,
        })
    }

    fn for_operation(&self, operation: Operation) -> Result<&Place<'a>, String> {
        self.get(match (operation, self.document.host()) {
            (Operation::ToUnicode | Operation::ToAscii, _) | (Operation::Tidy, Host::Text) => {
                Extent::Diagram
            }
            _ => Extent::Neighbourhood,
        })
    }

    fn perform(&self, operation: Operation) -> Outcome {
        let place = self.for_operation(operation)?;
        place.workpiece.perform(operation, &place.selection)
    }

    fn offer(self: &Rc<Self>, menu: &mut Menu<'a>, title: &str, kind: Kind, operation: Operation) {
        let is_untried = self.for_operation(operation).is_ok_and(|place| {
            place.workpiece.drawing.text().len() > MAX_TRIED_BYTES
                && place.with_site(|site| operation.suits(site))
        });
        let places = Rc::clone(self);
        let action = Action::new(title, kind, move || places.perform(operation));
        match is_untried {
            true => menu.offer(action),
            false => menu.offer_if_it_acts(action),
        }
    }

    fn offer_to_connect(self: &Rc<Self>, menu: &mut Menu<'a>) {
        let place = self.get(Extent::Neighbourhood);
        match place.and_then(|place| Ok(place.with_site(ops::peers)?)) {
            Ok(peers) => {
                for (name, peer) in peers {
                    self.offer(
                        menu,
                        &format!("Connect to {name}"),
                        CONNECT,
                        Operation::Connect(peer),
                    );
                }
            }
            Err(why) => {
                menu.offer_if_it_acts(Action::new("Connect", CONNECT, move || Err(why.clone())))
            }
        }
    }
}

impl Document {
    pub(super) fn place(&self, cursor: usize) -> Result<Place<'_>, String> {
        let places = Places {
            document: self,
            bytes: cursor..cursor,
            read: Default::default(),
        };
        places.read(Extent::Neighbourhood)
    }

    pub(super) fn offer_refactorings<'a>(&'a self, menu: &mut Menu<'a>) {
        let places = Rc::new(Places {
            document: self,
            bytes: menu.bytes(),
            read: Default::default(),
        });
        for (title, kind, operation) in OPERATIONS {
            if menu.wants(kind) {
                places.offer(menu, title, kind, operation);
            }
            if operation == Operation::AddBox(Down) && menu.wants(CONNECT) {
                places.offer_to_connect(menu);
            }
        }
    }
}
