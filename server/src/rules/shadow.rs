//! The part of `open-box` that keeps a shadow as wide as its box.
//!
//! ```text
//! │ rye │░
//! └─────┘░
//!  ░░░░░░░
//! ```

use super::Message;
use super::fault::{Fault, Part, Subject};
use super::patch::Change;
use crate::config::Rule;
use crate::grid::Direction::{Down, Right};
use crate::grid::{Kind, Position};
use crate::model::{BoxId, DrawnBox, Model};

const SHADES: &str = "░▒▓█";

pub(super) fn check(subject: Subject, faults: &mut Vec<Fault>) {
    let boxes = subject.model.boxes.iter_enumerated();
    faults.extend(boxes.filter_map(|(id, outline)| fault(subject.model, id, outline)));
}

fn fault(model: &Model, id: BoxId, outline: &DrawnBox) -> Option<Fault> {
    let [.., left, right] = outline.corners();
    let shade = model.cell(right.step(Right));
    let is_shade = |at: &Position| model.cell(*at) == shade;
    if !SHADES.contains(shade.glyph())
        || shade.width() != 1
        || !outline.is_straight()
        || !outline.wall(1).all(|at| is_shade(&at.step(Right)))
        || is_shade(&left.step(Down))
    {
        return None;
    }
    // The shadow falls as far to the right at both ends.
    let depth = right.ray(Right).take_while(is_shade).count() as i32;
    let start = left.step(Down).moved(Right, depth);
    let end = right.step(Down).moved(Right, depth);
    let last = start.ray(Right).take_while(is_shade).last()?;
    let (first, glyph) = match last < end {
        true => (last, shade.glyph()),
        false => (end, ' '),
    };
    let cells: Vec<Position> = first.ray(Right).take(last.distance(end) as usize).collect();
    let is_free = |at: &Position| is_shade(at) || model.cell(*at).is(Kind::Space);
    if cells.is_empty() || !is_shade(&start) || !cells.iter().all(is_free) {
        return None;
    }
    let message = Message::new("box shadow should end at ").column(end.row, end.column);
    let overwrite = |at| (at, Change::Overwrite(glyph));
    Some(Fault {
        fix_title: "Fit shadow to box",
        patch: cells.into_iter().map(overwrite).collect(),
        ..Fault::new(Rule::OpenBox, Part::Box(id), last, message)
    })
}
