//! Check, fix and score, one diagram at a time. Holds each repair to the promises.

mod contents;
mod crooked;
mod graph;
mod grid_table;
mod limits;
mod mend;
mod notes;
mod promise;
mod reading;
mod realign;
mod revision;
mod scope;
mod score;
#[cfg(test)]
mod snapshots;

use std::ops::Range;

use crate::config::{Rule, Settings};
use crate::edit::Verdict;
use crate::recognize;
use crate::rules::{Finding, Fix, Safety};
use crate::source::{Diagram, Edit};
use contents::Contents;
pub(crate) use graph::graphs;
pub(crate) use limits::PastLimit;
use reading::Reading;
use realign::Realigner;
pub(crate) use scope::Scope;
pub(crate) use score::{Score, score};

/// The rows of each separate drawing in a block, in order.
pub(crate) fn drawings(diagram: &Diagram) -> Vec<Range<usize>> {
    let drawings = recognize::drawings(&diagram.text).into_iter();
    drawings.map(|drawing| drawing.rows).collect()
}

/// The findings, in reading order, less those of rules that are off or suppressed.
pub(crate) fn check(diagram: &Diagram, settings: &Settings) -> Result<Vec<Finding>, PastLimit> {
    if diagram.is_grid_table {
        return grid_table::check(diagram, settings);
    }
    let mut contents = Contents::of(diagram, settings)?;
    let mut findings = std::mem::take(&mut contents.frame_findings);
    let realigner = realigner(diagram, settings);
    for drawing in contents.drawings()? {
        let first = findings.len();
        findings.extend(check_drawing(drawing.text, &realigner)?);
        for finding in &mut findings[first..] {
            finding.move_down(drawing.rows.start);
        }
    }
    findings.extend(notes::findings(diagram, settings));
    findings.retain(|finding| !realigner.muted.contains(finding.rule));
    findings.sort_by_key(|finding| (finding.span.row, finding.span.bytes.start));
    Ok(findings)
}

fn check_drawing(text: &str, realigner: &Realigner) -> Result<Vec<Finding>, PastLimit> {
    let reading = Reading::new(text, realigner.context, realigner.settings);
    limits::admit_rails(&reading.rails)?;
    let repair = realigner.all(&reading);
    let mut findings = crooked::findings(&reading, repair.as_ref(), realigner);
    findings.extend(mend::findings(&reading, repair.as_ref(), realigner));
    Ok(findings)
}

/// The smallest edits that make the repair, in order; none if there is nothing to offer.
pub(crate) fn fix(diagram: &Diagram, settings: &Settings, scope: &Scope) -> Vec<Edit> {
    fix_within_limits(diagram, settings, scope).unwrap_or_default()
}

fn fix_within_limits(
    diagram: &Diagram,
    settings: &Settings,
    scope: &Scope,
) -> Result<Vec<Edit>, PastLimit> {
    if diagram.is_grid_table {
        return grid_table::fix(diagram, settings, scope);
    }
    let contents = Contents::of(diagram, settings)?;
    let realigner = realigner(diagram, settings);
    let mut edits = Vec::new();
    for drawing in contents.drawings()? {
        let Some(scope) = scope.within(&drawing.rows) else {
            continue;
        };
        let reading = Reading::new(drawing.text, diagram.context, settings);
        limits::admit_rails(&reading.rails)?;
        for mut edit in realign(&reading, realigner, &scope).unwrap_or_default() {
            edit.span.row += drawing.rows.start;
            edits.push(edit);
        }
    }
    if !realigner.muted.contains(Rule::Frame) {
        let findings = contents.frame_findings.into_iter();
        edits.extend(findings.flat_map(|finding| frame_edits(finding, scope)));
    }
    edits.sort_by_key(|edit| (edit.span.row, edit.span.bytes.start));
    Ok(notes::then_lined_up(diagram, settings, scope, edits))
}

fn frame_edits(finding: Finding, scope: &Scope) -> Vec<Edit> {
    let Some(Fix::Edits { safety, edits, .. }) = finding.fix else {
        return Vec::new();
    };
    let is_wanted = match scope {
        Scope::WithUnsafe => true,
        Scope::Safe => safety == Safety::Safe,
        Scope::Rows(rows) => safety == Safety::Safe && rows.contains(&finding.span.row),
        Scope::BoxAt(_) | Scope::RailAt(_) | Scope::Typing(_) => false,
    };
    if is_wanted { edits } else { Vec::new() }
}

fn realigner<'a>(diagram: &Diagram, settings: &'a Settings) -> Realigner<'a> {
    Realigner {
        settings,
        context: diagram.context,
        muted: diagram.suppressed.union(settings.disabled),
        cursor: None,
        min_verdict: Verdict::Safe,
    }
}

fn realign(reading: &Reading, mut realigner: Realigner, scope: &Scope) -> Option<Vec<Edit>> {
    let marks = match *scope {
        Scope::WithUnsafe => {
            realigner.min_verdict = Verdict::Likely;
            return Some(mend::everything(reading.text(), &realigner));
        }
        _ if reading.misplaced.is_empty() => return None,
        Scope::Safe => return Some(realigner.all(reading)?.edits),
        Scope::Rows(ref rows) => {
            let marks = reading.misplaced.iter().map(|fault| fault.mark);
            marks
                .filter(|&mark| rows.contains(&reading.rails.marks[mark].row.index()))
                .collect()
        }
        Scope::BoxAt(point) => scope::box_at(reading, point),
        Scope::RailAt(point) => scope::rail_at(reading, point),
        Scope::Typing(point) => {
            realigner.cursor = Some(reading.grid.position(point));
            scope::typed_at(reading, point)
        }
    };
    let repair = realigner.some(reading, |mark| marks.binary_search(&mark).is_ok())?;
    Some(repair.edits)
}
