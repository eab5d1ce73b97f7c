//! `open-box`: a missing or doubled wall or corner, or a gap in a border.

use super::fault::{Fault, Part, Subject};
use super::{Docs, Message};
use crate::config::Rule;
use crate::grid::{Position, Strokes};
use crate::model::{BoxId, Defect, DefectKind, DrawnBox, End, Owner};
use crate::source::Context;

pub(super) fn check(subject: Subject, faults: &mut Vec<Fault>) {
    for (id, outline) in subject.model.boxes.iter_enumerated() {
        let reported = outline
            .defects
            .iter()
            .filter(|defect| is_reported(subject, outline, defect));
        faults.extend(reported.map(|defect| describe(subject, id, defect)));
    }
    for edge in subject.judged_edges().filter(|_| subject.is_strict) {
        for end in edge.ends.iter().filter(|end| subject.is_loose(end)) {
            if let Some(id) = idle_junction(subject, end) {
                let message = format!("box junction {} joins no line", subject.glyph(end.at));
                faults.push(Fault::new(
                    Rule::OpenBox,
                    Part::Box(id),
                    end.at,
                    Message::new(message),
                ));
            }
        }
    }
}

/// The box in whose wall an end is, if it is only the arm of a junction there.
pub(super) fn idle_junction(subject: Subject, end: &End) -> Option<BoxId> {
    let is_in_wall =
        !end.direction.is_vertical() && subject.model.cell(end.at).has(Strokes::VERTICAL);
    match subject.model.owner_of_cell(end.at) {
        Owner::Box(id) if is_in_wall && subject.model.facing(end).is_none() => Some(id),
        _ => None,
    }
}

fn is_reported(subject: Subject, outline: &DrawnBox, defect: &Defect) -> bool {
    match defect.kind {
        // A stack or a table that goes on out of the picture.
        DefectKind::OpenTop | DefectKind::OpenBottom => subject.is_strict,
        // Among words, a border with no wall under it is more likely quoted than begun.
        DefectKind::Unfinished => {
            subject.context != Context::Prose || defect.at.row > outline.rect.top
        }
        _ => true,
    }
}

fn describe(subject: Subject, id: BoxId, defect: &Defect) -> Fault {
    let outline = &subject.model[id];
    let draw = |&(at, strokes): &(Position, Strokes)| match strokes {
        Strokes::NONE => (at, ' '),
        _ => (at, outline.pen.glyph(strokes)),
    };
    let patch: Vec<_> = defect.cells.iter().map(draw).collect();
    let glyph = subject.glyph(defect.at);
    let missing = |noun: &str| {
        let (at, glyph) = patch.first().copied().unwrap_or((defect.at, glyph));
        Message::new(format!("box {noun} {glyph} missing at ")).column(at.row, at.column)
    };
    let doubled = |noun: &str| Message::new(format!("box {noun} {glyph} is doubled"));
    let (message, fix_title) = match defect.kind {
        DefectKind::MissingWall => (missing("wall"), "Add missing wall"),
        DefectKind::MissingCorner => (missing("corner"), "Add missing corner"),
        DefectKind::HoledBorder => (missing("border"), "Close gap"),
        DefectKind::OpenTop => (Message::new("box has no top border"), ""),
        DefectKind::DoubledWall => (doubled("wall"), "Remove doubled wall"),
        DefectKind::DoubledCorner => (doubled("corner"), "Remove doubled corner"),
        DefectKind::DoubledBorder => (Message::new("box border is doubled"), ""),
        DefectKind::ForeignWall => (
            Message::new("box wall | is ASCII, unlike its box"),
            "Redraw wall",
        ),
        DefectKind::OpenBottom | DefectKind::Unfinished => {
            (Message::new("box is not closed"), "Close box")
        }
    };
    Fault {
        related: Some((outline.rect.top_left(), "the box starts here")),
        fix_title,
        patch,
        is_unfinished: matches!(defect.kind, DefectKind::OpenBottom | DefectKind::Unfinished),
        ..Fault::new(Rule::OpenBox, Part::Box(id), defect.at, message)
    }
}

pub(super) const DOCS: Docs = Docs {
    summary: "A missing or doubled wall or corner, or a gap in a border",
    fix: "unsafe",
    explanation: "\
A box needs four corners, two whole borders, and both walls on every row between. A title, an \
arrowhead or a crossing line may stand in a border, a line may pass through a gap in a wall, and \
a border may be dashed.

A box that is drawn up to some point and blank after it is still being typed. It gets one \
finding, which an editor shows as a hint.

The fix adds the missing glyphs, or removes the doubled one. It does not add or remove rows.",
    wrong: "\
┌────────────┐
│ Boat shed  │
│ and slip
└────────────┘",
    right: "\
┌────────────┐
│ Boat shed  │
│ and slip   │
└────────────┘",
};
