//! Tidy diagram. Its steps are repeated until none changes anything, so a second Tidy has nothing
//! left to do.

mod heights;
mod widths;

use super::path::Intent;
use super::{Outcome, Redrawn, Site};
use crate::edit::Drawing;
use crate::edit::sketch::Sketch;
use crate::grid::{Interval, Position};
use crate::model::{BoxId, LabelLine, LabelOwner, Model};

const TIDY: &str = "This diagram is tidy already.";
const MAX_ROUNDS: usize = 8;
/// By how much the blanks on the two sides of a line differ when it is centred by eye.
const CENTRE_TOLERANCE: i32 = 4;

/// Sketches of one step, the best first.
type Step = for<'a> fn(&Sketch<'a>) -> Vec<Sketch<'a>>;

const STEPS: [Step; 4] = [
    centred_lines,
    widths::fitted,
    heights::evened,
    heights::closed_up,
];

pub(super) fn tidy(site: &Site) -> Outcome {
    if site.model().boxes.is_empty() {
        return Err("There is no box here. Put the cursor in a diagram that has one.");
    }
    let mut texts = vec![site.drawing.text().to_owned()];
    for _ in 0..MAX_ROUNDS {
        let text = round(site, &texts[texts.len() - 1]).ok_or(TIDY)?;
        if let Some(first) = texts.iter().position(|own| *own == text) {
            // Should the rounds go in a circle, every way into it ends at the same text.
            let text = texts
                .drain(first..)
                .min()
                .filter(|own| own != site.drawing.text());
            let (text, selection) = (text.ok_or(TIDY)?, None);
            return Ok(Redrawn { text, selection });
        }
        texts.push(text);
    }
    Err("This diagram has no one tidy form. Use Fit box to text, and move its boxes.")
}

fn round(site: &Site, text: &str) -> Option<String> {
    let mut drawing = site.drawing.reread(text)?;
    for step in STEPS {
        if let Some(redrawn) = take(site, &drawing, step) {
            drawing = drawing.reread(&redrawn.text)?;
        }
    }
    Some(drawing.text().to_owned())
}

fn take(site: &Site, drawing: &Drawing, step: Step) -> Option<Redrawn> {
    let site = Site {
        drawing,
        selection: site.selection.clone(),
        is_clean: site.is_clean,
    };
    let intent = Intent::unchanged(drawing);
    let sketches = step(&site.sketch());
    let mut changed = sketches
        .iter()
        .take_while(|sketch| sketch.canvas.text() != drawing.text());
    changed.find_map(|sketch| site.accept(&sketch.canvas, &intent, None))
}

fn is_leaf(model: &Model, id: BoxId) -> bool {
    model.children(id).next().is_none()
}

fn blanks(LabelLine { columns, room, .. }: &LabelLine) -> [i32; 2] {
    [columns.start - room.start, room.end - columns.end]
}

/// Centres each line of the labels that are nearly centred in a box.
fn centred_lines<'a>(sketch: &Sketch<'a>) -> Vec<Sketch<'a>> {
    let (model, mut centred) = (sketch.model(), sketch.clone());
    for label in &model.labels {
        let lines = || label.lines.iter();
        let is_flush = lines().all(|line| line.columns.start == label.lines[0].columns.start);
        let is_near = |line| {
            let [before, after] = blanks(line);
            (before - after).abs() <= CENTRE_TOLERANCE + before.min(after) / 4
        };
        let is_centred =
            lines().all(is_near) && lines().any(|line| blanks(line).iter().all(|&it| it > 2));
        if is_flush
            || !is_centred
            || !matches!(label.owner, LabelOwner::Box(id) if is_leaf(model, id))
        {
            continue;
        }
        for line in &label.lines {
            let [before, after] = blanks(line);
            let is_alone = (line.room.iter()).all(|column| {
                line.columns.contains(&column) || sketch.is_empty(Position::new(line.row, column))
            });
            if is_alone && (before - after).abs() > 1 {
                let tiles = centred.canvas.cut(line.row, line.columns.clone());
                let start = line.room.start + (before + after) / 2;
                centred.canvas.paste(Position::new(line.row, start), &tiles);
            }
        }
    }
    vec![centred]
}
