//! The actions that change a drawing because the user asks, and answer no finding.

use std::ops::Range;
use std::rc::Rc;

use super::actions::{Action, Change, Kind, Menu, Outcome};
use super::document::{Document, nearest_point};
use super::workpiece::{self, Workpiece};
use crate::edit::ops::{self, Operation};
use crate::engine::{self, Aid};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::source::Point;

const OUTSIDE: &str = "There is no diagram here. Put the cursor in one.";
const CROOKED: &str = "This diagram has findings, and may be misread. Fix them first.";
const CONNECT: Kind = Kind("refactor.rewrite.boxmend.connect");
/// In a drawing of more bytes, an operation is listed without being tried, and may refuse later.
const MAX_TRIED_BYTES: usize = 16_000;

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
const OPERATIONS: [(&str, Kind, Operation); 16] = [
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
];

/// The drawing at a selection.
struct Place<'a> {
    workpiece: Workpiece<'a>,
    selection: Range<Point>,
}

impl Place<'_> {
    fn with_site<T>(&self, act: impl FnOnce(&ops::Site) -> T) -> T {
        self.workpiece
            .at(&self.workpiece.drawing, &self.selection, act)
    }

    fn perform(&self, operation: Operation) -> Outcome {
        match self.with_site(|site| operation.apply(site)) {
            Ok(redrawn) => self.workpiece.change(&redrawn),
            Err(why) if self.workpiece.has_findings() => Err(format!("{why} {CROOKED}")),
            Err(why) => Err(why.to_owned()),
        }
    }
}

struct Refactoring {
    title: &'static str,
    kind: Kind,
    /// What to ask of the engine for a selection.
    aid: fn(Range<Point>) -> Option<Aid>,
    /// What the user is told when it changes nothing.
    refusal: &'static str,
}

const REFACTORINGS: [Refactoring; 4] = [
    Refactoring {
        title: "Convert to Unicode lines",
        kind: Kind("refactor.rewrite.boxmend.toUnicode"),
        aid: |_| Some(Aid::ToUnicode),
        refusal: "There are no ASCII lines here that can be converted.",
    },
    Refactoring {
        title: "Convert to ASCII lines",
        kind: Kind("refactor.rewrite.boxmend.toAscii"),
        aid: |_| Some(Aid::ToAscii),
        refusal: "There are no Unicode lines here that can be converted.",
    },
    Refactoring {
        title: "Draw box around selection",
        kind: Kind("refactor.rewrite.boxmend.drawBox"),
        aid: |selection| (!selection.is_empty()).then_some(Aid::DrawBox(selection)),
        refusal: "Select some text that has room for a box around it.",
    },
    Refactoring {
        title: "Fit box to text",
        kind: Kind("refactor.rewrite.boxmend.fitBox"),
        aid: |selection| Some(Aid::FitBox(selection.start)),
        refusal: "Put the cursor in a box that is wider than its text needs.",
    },
];

impl Document {
    fn place(&self, bytes: Range<usize>) -> Result<Place<'_>, String> {
        let (block, checked) = self.checked(bytes.clone()).next().ok_or(OUTSIDE)?;
        checked.as_ref()?;
        let point = |byte| nearest_point(block, byte).ok_or(OUTSIDE);
        let selection = point(bytes.start)?..point(bytes.end)?;
        let rows =
            workpiece::neighbourhood(block.diagram(), selection.start.row..selection.end.row + 1);
        let workpiece = Workpiece::new(block, rows, self.settings())?;
        Ok(Place {
            workpiece,
            selection,
        })
    }

    fn offer_operations<'a>(&'a self, menu: &mut Menu<'a>) {
        let place = self.place(menu.bytes()).map(Rc::new);
        let mut offer = |title: String, kind, operation: Result<Operation, String>| {
            let is_untried = place.as_ref().is_ok_and(|place| {
                let suits = |&it: &Operation| place.with_site(|site| it.suits(site));
                place.workpiece.drawing.text().len() > MAX_TRIED_BYTES
                    && operation.as_ref().is_ok_and(suits)
            });
            let place = place.clone();
            let action = Action::new(title, kind, move || {
                place.clone()?.perform(operation.clone()?)
            });
            match is_untried {
                true => menu.offer(action),
                false => menu.offer_if_it_acts(action),
            }
        };
        for (title, kind, operation) in OPERATIONS {
            offer(title.to_owned(), kind, Ok(operation));
            if operation != Operation::AddBox(Down) {
                continue;
            }
            match place
                .clone()
                .and_then(|place| Ok(place.with_site(ops::peers)?))
            {
                Ok(peers) => {
                    for (name, peer) in peers {
                        offer(
                            format!("Connect to {name}"),
                            CONNECT,
                            Ok(Operation::Connect(peer)),
                        );
                    }
                }
                Err(why) => offer("Connect".to_owned(), CONNECT, Err(why)),
            }
        }
    }

    pub(super) fn offer_refactorings<'a>(&'a self, menu: &mut Menu<'a>) {
        self.offer_operations(menu);
        for refactoring in &REFACTORINGS {
            let bytes = menu.bytes();
            let make = move || {
                let outside = "Put the cursor in a diagram.";
                let (block, checked) = self.checked(bytes.clone()).next().ok_or(outside)?;
                checked.as_ref()?;
                let point = |byte| nearest_point(block, byte).ok_or(outside);
                let aid = (refactoring.aid)(point(bytes.start)?..point(bytes.end)?);
                let aid = aid.ok_or(refactoring.refusal)?;
                let edits = engine::assist(block.diagram(), self.settings(), &aid);
                Change::or_refusal(block.splices(&edits), refactoring.refusal)
            };
            menu.offer_if_it_acts(Action::new(refactoring.title, refactoring.kind, make));
        }
    }
}
