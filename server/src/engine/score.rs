//! Counts what is right and wrong in a diagram, for people who grade generated ones.

use std::collections::HashSet;

use super::reading::Reading;
use super::{PastLimit, limits, split_off_frames};
use crate::config::{Profile, Settings};
use crate::grid::Position;
use crate::model::Role;
use crate::recognize::structure::{Flaw, Structure};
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
    let Some(drawing) = split_off_frames(diagram, settings)?.1 else {
        return Ok(None);
    };
    let reading = Reading::new(drawing, diagram.context, settings);
    limits::admit_rails(&reading.rails)?;
    Ok(count(&reading, diagram.context))
}

pub(super) fn count(reading: &Reading, context: Context) -> Option<Score> {
    let rails = &reading.rails;
    let mut structure = Structure::survey(&reading.grid, rails, context, Profile::Strict);
    let mut score = Score::default();
    let wholes = structure.wholes();
    let mut malformed = HashSet::new();
    for fault in &structure.faults {
        match fault.flaw {
            Flaw::OpenBox(id, _) => malformed.extend([wholes[id]]),
            Flaw::Stray {
                is_box_like: true, ..
            } => score.rectangle_errors += 1,
            Flaw::Stray { .. } | Flaw::Connector(_) => score.connector_errors += 1,
            Flaw::Arrow(_) => score.arrow_errors += 1,
        }
    }
    for (id, rail) in rails
        .all
        .iter_enumerated()
        .filter(|(_, rail)| rail.is_crooked)
    {
        let box_at = |mark| {
            let mark = &rails.marks[mark];
            structure.box_at(Position::new(mark.row, mark.column))
        };
        let own = match rail.role {
            Role::LeftWall(own) | Role::RightWall(own) | Role::Divider(own) => Some(own.index()),
            // The wall of a box too broken to be traced.
            _ => box_at(rail.first)
                .filter(|&own| rails.along(id).all(|mark| box_at(mark) == Some(own))),
        };
        malformed.extend(own.map(|own| wholes[own]));
        score.connector_errors += usize::from(own.is_none());
    }
    score.rectangle_errors += malformed.len();
    score.correct_rectangles = wholes.iter().collect::<HashSet<_>>().len() - malformed.len();
    (structure.has_drawing() || score != Score::default()).then_some(score)
}
