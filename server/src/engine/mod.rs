//! Check, fix and score, one diagram at a time. Holds each repair to the promises.

mod aid;
mod graph;
mod limits;
mod mend;
mod promise;
mod reading;
mod realign;
mod revision;
mod scope;
mod score;

use std::borrow::Cow;

use crate::config::{Rule, Settings};
use crate::recognize::is_shown_otherwise;
use crate::rules::{Finding, Fix, Safety, frame};
use crate::source::{Diagram, Edit, may_hold_drawing};
pub(crate) use aid::{Aid, assist};
pub(crate) use graph::graphs;
pub(crate) use limits::PastLimit;
use reading::Reading;
use realign::Realigner;
pub(crate) use scope::Scope;
pub(crate) use score::{Score, score};

/// The findings, in reading order, less those of rules that are off or suppressed.
pub(crate) fn check(diagram: &Diagram, settings: &Settings) -> Result<Vec<Finding>, PastLimit> {
    let (mut findings, drawing) = split_off_frames(diagram, settings)?;
    let realigner = realigner(diagram, settings);
    let read = |drawing| Reading::new(drawing, diagram.context, settings);
    if let Some(reading) = drawing.map(read) {
        limits::admit_rails(&reading.rails)?;
        let repair = realigner.all(&reading);
        findings.extend(reading.misplaced.iter().map(|fault| {
            let is_fixed = repair
                .as_ref()
                .is_some_and(|repair| !repair.result.is_misplaced(fault.mark));
            fault.finding(&reading.grid, &reading.rails, is_fixed)
        }));
        findings.extend(mend::findings(&reading, repair.as_ref(), &realigner));
    }
    findings.retain(|finding| !realigner.muted.contains(finding.rule));
    findings.sort_by_key(|finding| (finding.span.row, finding.span.bytes.start));
    Ok(findings)
}

/// The smallest edits that make the repair, in order; none if there is nothing to offer.
pub(crate) fn fix(diagram: &Diagram, settings: &Settings, scope: &Scope) -> Vec<Edit> {
    let Ok((framed, drawing)) = split_off_frames(diagram, settings) else {
        return Vec::new();
    };
    let mut edits = drawing
        .and_then(|drawing| realign(diagram, &drawing, settings, scope))
        .unwrap_or_default();
    let is_muted = realigner(diagram, settings).muted.contains(Rule::Frame);
    for finding in framed.into_iter().filter(|_| !is_muted) {
        let Some(Fix::Edits {
            safety, edits: own, ..
        }) = finding.fix
        else {
            continue;
        };
        let is_wanted = match scope {
            Scope::WithUnsafe => true,
            Scope::Safe => safety == Safety::Safe,
            Scope::Rows(rows) => safety == Safety::Safe && rows.contains(&finding.span.row),
            Scope::BoxAt(_) | Scope::RailAt(_) | Scope::Typing(_) => false,
        };
        if is_wanted {
            edits.extend(own);
        }
    }
    edits.sort_by_key(|edit| (edit.span.row, edit.span.bytes.start));
    edits
}

fn realigner<'a>(diagram: &Diagram, settings: &'a Settings) -> Realigner<'a> {
    let muted = diagram.suppressed.union(settings.disabled);
    Realigner {
        settings,
        context: diagram.context,
        muted,
        cursor: None,
    }
}

fn realign(
    diagram: &Diagram,
    drawing: &str,
    settings: &Settings,
    scope: &Scope,
) -> Option<Vec<Edit>> {
    let reading = Reading::new(drawing, diagram.context, settings);
    limits::admit_rails(&reading.rails).ok()?;
    let mut realigner = realigner(diagram, settings);
    let marks = match *scope {
        Scope::WithUnsafe => return Some(mend::everything(drawing, &realigner)),
        _ if reading.misplaced.is_empty() => return None,
        Scope::Safe => return Some(realigner.all(&reading)?.edits),
        Scope::Rows(ref rows) => {
            let marks = reading.misplaced.iter().map(|fault| fault.mark);
            marks
                .filter(|&mark| rows.contains(&reading.rails.marks[mark].row.index()))
                .collect()
        }
        Scope::BoxAt(point) => scope::box_at(&reading, point),
        Scope::RailAt(point) => scope::rail_at(&reading, point),
        Scope::Typing(point) => {
            realigner.cursor = Some(reading.grid.position(point));
            scope::typed_at(&reading, point)
        }
    };
    Some(
        realigner
            .some(&reading, |mark| marks.binary_search(&mark).is_ok())?
            .edits,
    )
}

/// The findings in declared frames, and the text left for the other rules, if it can hold a drawing.
fn split_off_frames<'a>(
    diagram: &'a Diagram,
    settings: &Settings,
) -> Result<(Vec<Finding>, Option<Cow<'a, str>>), PastLimit> {
    limits::admit_place(diagram)?;
    if diagram.frame.is_some() || !settings.file_frames.is_empty() {
        limits::admit_text(&diagram.text)?;
    }
    let framed = frame::inspect(diagram, settings);
    if !may_hold_drawing(&diagram.text) || is_shown_otherwise(&diagram.text) {
        return Ok((framed.findings, None));
    }
    limits::admit_text(&diagram.text)?;
    if framed.rows.is_empty() {
        return Ok((framed.findings, Some(Cow::Borrowed(&diagram.text))));
    }
    let unless_framed = |(row, text)| {
        if framed.rows.binary_search(&row).is_ok() {
            ""
        } else {
            text
        }
    };
    let rows: Vec<&str> = diagram.rows().enumerate().map(unless_framed).collect();
    Ok((framed.findings, Some(Cow::Owned(rows.join("\n")))))
}
