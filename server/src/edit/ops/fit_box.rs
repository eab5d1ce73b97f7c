//! Fit box to text: the box at the cursor gets as narrow as its text allows, and no other moves.

use super::path::Intent;
use super::{Outcome, Site};
use crate::edit::fit::Fit;
use crate::edit::shift::weight;
use crate::layout::REQUIRED;

/// More blanks than these before a text are slack, and not padding.
const MAX_PADDING: i32 = 3;

pub(super) fn fit_box(site: &Site) -> Outcome {
    let (id, sketch) = (site.current_box()?, site.sketch());
    let rect = site.model()[id].rect;
    let fit = |moves_lines: bool| {
        let mut fit = Fit::new(&sketch, &[id]);
        let cells = fit.cells(id)?;
        let padding = cells.iter().map(|cell| cell.blanks()[0]).min()?;
        let padding = if padding > MAX_PADDING {
            1
        } else {
            padding.max(1)
        };
        cells
            .iter()
            .for_each(|cell| fit.fit_cell(cell, padding, false));
        let [left, _] = fit.shift.sides(id)?;
        fit.shift.equal(None, left, 0, REQUIRED);
        let others = sketch.boxes().into_iter();
        for (other, _) in others.filter(|&(_, own)| !rect.encloses(own)) {
            let [near, far] = fit.shift.sides(other)?;
            fit.shift.at_least(None, near, 0, REQUIRED);
            fit.shift.at_least(None, far, 0, REQUIRED);
            fit.shift.equal(None, near, 0, weight::STRAIGHT);
        }
        for port in fit.shift.ports() {
            if port.owner != id {
                continue;
            }
            match moves_lines {
                true => fit.centre_port(port),
                false => fit
                    .shift
                    .equal(None, fit.shift.piece(port.at)?, 0, weight::PADDING),
            }
        }
        let moves = fit.shift.solve()?;
        // A line gives up its place only if the box then fits.
        let is_tight = cells
            .iter()
            .any(|cell| fit.slack(cell, &moves) <= Some(2 * padding + 1));
        (is_tight || !moves_lines).then(|| fit.shift.redraw(&moves))
    };
    let intent = Intent::unchanged(site.drawing);
    let mut options = [true, false].into_iter().filter_map(fit);
    let fitted = options.find_map(|sketch| site.accept(&sketch.canvas, &intent, None));
    fitted.ok_or(match site.model()[id].labels.is_empty() {
        true => "This box has no text to fit. Type some in it.",
        false => "This box is as narrow as its text and its connectors allow.",
    })
}
