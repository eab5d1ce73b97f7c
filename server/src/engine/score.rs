//! Counts what is right and wrong in a diagram, for people who grade generated ones.

use std::collections::HashSet;

use super::reading::Reading;
use super::{Contents, PastLimit, limits};
use crate::config::{Profile, Settings};
use crate::model::{Edge, EdgeKind, Model, Owner, RailId, Role};
use crate::rules::{self, Part};
use crate::source::{Context, Diagram};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Score {
    pub correct_rectangles: usize,
    pub rectangle_errors: usize,
    pub connector_errors: usize,
    pub arrow_errors: usize,
}

/// The counts by the strict profile, or `None` if nothing is drawn in the block.
pub(crate) fn score(diagram: &Diagram, settings: &Settings) -> Result<Option<Score>, PastLimit> {
    // Colour codes take no room in the terminal that the diagram was made for.
    let text = anstream::adapter::strip_str(&diagram.text).to_string();
    let diagram = &Diagram {
        text,
        ..diagram.clone()
    };
    let mut total: Option<Score> = None;
    for drawing in Contents::of(diagram, settings)?.drawings()? {
        let reading = Reading::new(drawing.text, diagram.context, settings);
        limits::admit_rails(&reading.rails)?;
        if let Some(own) = count(&reading, diagram.context) {
            let total = total.get_or_insert_default();
            total.correct_rectangles += own.correct_rectangles;
            total.rectangle_errors += own.rectangle_errors;
            total.connector_errors += own.connector_errors;
            total.arrow_errors += own.arrow_errors;
        }
    }
    Ok(total)
}

pub(super) fn count(reading: &Reading, context: Context) -> Option<Score> {
    let model = reading.model();
    let faults = rules::faults(model, context, Profile::Strict);
    let crooked = model.rails.ids().filter(|&id| model.rails[id].is_crooked);
    let parts = faults.iter().map(|fault| fault.part);
    let mut score = Score::default();
    let boxes = model.boxes.indices();
    let mut malformed: HashSet<_> = boxes.filter(|&id| !model[id].is_straight()).collect();
    for part in parts.chain(crooked.map(|id| part_of(model, id))) {
        match part {
            Part::Box(id) => malformed.extend([id]),
            Part::BoxFragment => score.rectangle_errors += 1,
            Part::Line => score.connector_errors += 1,
            Part::Arrow => score.arrow_errors += 1,
        }
    }
    score.rectangle_errors += malformed.len();
    score.correct_rectangles = model.boxes.len() - malformed.len();
    let is_arrow = |edge: &Edge| edge.kind != EdgeKind::Fragment && !edge.heads.is_empty();
    let has_arrow = context != Context::Code && model.edges.iter().any(is_arrow);
    (has_arrow || score != Score::default()).then_some(score)
}

/// The box that a rail is a wall or a divider of, or else a line.
fn part_of(model: &Model, rail: RailId) -> Part {
    let mut owners = (model.rails.marks_of(rail)).map(|mark| model.owner_of_cell(mark.position()));
    match owners.next() {
        Some(first @ Owner::Box(id))
            if model.rails[rail].role != Role::Connector || owners.all(|owner| owner == first) =>
        {
            Part::Box(id)
        }
        _ => Part::Line,
    }
}
