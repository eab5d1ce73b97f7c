//! The actions that change a drawing because the user asks, and answer no finding.

use std::ops::Range;

use super::actions::{Action, Change, Kind, Menu};
use super::document::{Document, nearest_point};
use crate::engine::{self, Aid};
use crate::source::Point;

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
    pub(super) fn offer_refactorings<'a>(&'a self, menu: &mut Menu<'a>) {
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
