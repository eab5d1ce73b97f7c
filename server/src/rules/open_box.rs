//! `open-box`: a missing or doubled wall or corner, or a gap in a border.

use super::fault::{Fault, Part, Subject};
use super::patch::{Change, Patch};
use super::{Docs, Message};
use crate::config::Rule;
use crate::grid::Direction::Right;
use crate::grid::{Kind, Position, Row, Strokes};
use crate::model::{BoxId, Defect, DefectKind, DrawnBox, End, Model, Owner};
use crate::source::Context;

/// Each finding carries a copy of its fix, so a box with more gaps than this is closed gap by gap.
const MAX_WALLS_AT_ONCE: usize = 32;

pub(super) fn check(subject: Subject, faults: &mut Vec<Fault>) {
    for (id, outline) in subject.model.boxes.iter_enumerated() {
        let defects = outline.defects.iter();
        let reported: Vec<&Defect> = defects
            .filter(|defect| is_reported(subject, outline, defect))
            .collect();
        let walls: Vec<&Defect> = reported
            .iter()
            .copied()
            .filter(|defect| is_wall(defect))
            .collect();
        faults.extend(reported.iter().map(|&defect| {
            // One fix closes the whole box.
            let mended = match is_wall(defect) && walls.len() <= MAX_WALLS_AT_ONCE {
                true => &walls[..],
                false => &[defect],
            };
            let mut patch: Patch = mended
                .iter()
                .flat_map(|defect| patch(subject.model, outline, defect))
                .collect();
            patch.sort_by_key(|&(at, _)| at);
            Fault {
                patch,
                ..describe(subject, id, defect)
            }
        }));
    }
    for edge in subject.judged_edges().filter(|_| subject.is_strict) {
        for end in edge.ends.iter().filter(|end| subject.is_loose(edge, end)) {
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
        DefectKind::OpenTop | DefectKind::OpenBottom | DefectKind::OpenSide => subject.is_strict,
        // Among words, a border with no wall under it is more likely quoted than begun.
        DefectKind::Unfinished => {
            subject.context != Context::Prose || defect.at.row > outline.rect.top
        }
        _ => true,
    }
}

fn describe(subject: Subject, id: BoxId, defect: &Defect) -> Fault {
    let outline = &subject.model[id];
    let glyph = subject.glyph(defect.at);
    let missing = |noun: &str| {
        let (at, strokes) = defect.cells[0];
        let glyph = outline.pen.glyph(strokes);
        Message::new(format!("box {noun} {glyph} missing at ")).column(at.row, at.column)
    };
    let doubled = |noun: &str| Message::new(format!("box {noun} {glyph} is doubled"));
    let (message, fix_title) = match defect.kind {
        DefectKind::MissingWall | DefectKind::OpenSide => (missing("wall"), "Add missing wall"),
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
        is_surplus: matches!(
            defect.kind,
            DefectKind::DoubledWall | DefectKind::DoubledCorner
        ),
        is_unfinished: matches!(defect.kind, DefectKind::OpenBottom | DefectKind::Unfinished),
        ..Fault::new(Rule::OpenBox, Part::Box(id), defect.at, message)
    }
}

fn is_wall(defect: &Defect) -> bool {
    matches!(
        defect.kind,
        DefectKind::MissingWall | DefectKind::OpenSide | DefectKind::ForeignWall
    )
}

fn patch(model: &Model, outline: &DrawnBox, defect: &Defect) -> Patch {
    let change = |&(at, strokes): &(Position, Strokes)| {
        let glyph = match strokes {
            Strokes::NONE => ' ',
            _ => outline.pen.glyph(strokes),
        };
        let room = is_wall(defect).then(|| make_room(model, outline, at, glyph));
        room.flatten().unwrap_or((at, Change::Overwrite(glyph)))
    };
    defect.cells.iter().map(change).collect()
}

/// Whether the labels on a row and its neighbours stand clear of the left wall.
fn is_padded(model: &Model, outline: &DrawnBox, row: Row) -> bool {
    let touches =
        |at: Position| model.cell(at).is(Kind::Bar) && model.cell(at.step(Right)).is(Kind::Text);
    !(row - 1)
        .through(row + 1)
        .any(|row| touches(outline.ends(row)[0]))
}

/// How to add a wall that would otherwise cover a label, or its padding.
fn make_room(
    model: &Model,
    outline: &DrawnBox,
    at: Position,
    wall: char,
) -> Option<(Position, Change)> {
    let [_, right] = outline.ends(at.row);
    let is_text = |at| model.cell(at).is(Kind::Text);
    let is_padded = is_padded(model, outline, at.row);
    let pad = if is_padded { " " } else { "" };
    if at > right {
        Some((at.moved(Right, -1), Change::Insert(format!("{pad}{wall}"))))
    } else if is_text(at) {
        Some((at, Change::Insert(format!("{wall}{pad}"))))
    } else if at < right && model.cell(at).is(Kind::Space) && is_padded && is_text(at.step(Right)) {
        Some((at, Change::Insert(wall.into())))
    } else {
        None
    }
}

pub(super) const DOCS: Docs = Docs {
    summary: "A missing or doubled wall or corner, or a gap in a border",
    fix: "unsafe",
    explanation: "\
A box needs four corners, two whole borders, and both walls on every row between. So does each \
divider of a table. A title, an arrowhead or a crossing line may stand in a border, a line may pass \
through a gap in a wall, and a border may be dashed. An ASCII `|` in a Unicode wall is a fault, \
unless most of that box's bars are ASCII.

A stack that is open at the top or the bottom, a stepped ASCII layout, and a junction with no line \
are reported only in the strict profile. A box that is drawn up to some point and blank after it \
is still being typed. It gets one finding, which an editor shows as a hint.

The fix adds the missing glyphs, or removes the doubled one. One fix adds all of a box's missing \
walls, and widens the box if a label has run over one. It keeps all text, and adds no rows.",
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
