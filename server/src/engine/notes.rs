//! The notes of directory trees, which are lined up once their trunks are straight.

use super::Scope;
use super::revision::Revision;
use crate::config::{Rule, Settings};
use crate::recognize::is_shown_otherwise;
use crate::rules::{Finding, Fix, frame, note_column};
use crate::source::{Diagram, Edit};

pub(super) fn findings(diagram: &Diagram, settings: &Settings) -> Vec<Finding> {
    if is_muted(diagram, settings) || is_shown_otherwise(&diagram.text) {
        return Vec::new();
    }
    let framed = frame::inspect(diagram, settings).rows;
    let mut findings = note_column::findings(&diagram.text, settings.ambiguous_width);
    findings.retain(|finding| framed.binary_search(&finding.span.row).is_err());
    findings
}

/// `edits`, and those that then line up the notes in `scope`.
pub(super) fn then_lined_up(
    diagram: &Diagram,
    settings: &Settings,
    scope: &Scope,
    edits: Vec<Edit>,
) -> Vec<Edit> {
    let rows = match scope {
        _ if is_muted(diagram, settings) => return edits,
        Scope::Safe | Scope::WithUnsafe => 0..usize::MAX,
        Scope::Rows(rows) => rows.clone(),
        _ => return edits,
    };
    let own = |finding: Finding| match finding.fix {
        Some(Fix::Edits { edits, .. }) if rows.contains(&finding.span.row) => edits,
        _ => Vec::new(),
    };
    let findings = findings(&diagram.edited(&edits), settings);
    let moves: Vec<Edit> = findings.into_iter().flat_map(own).collect();
    if moves.is_empty() {
        return edits;
    }
    let mut revision = Revision::new(&diagram.text);
    revision.apply(&edits);
    revision.apply(&moves);
    revision.edits
}

fn is_muted(diagram: &Diagram, settings: &Settings) -> bool {
    let muted = diagram.suppressed.union(settings.disabled);
    muted.contains(Rule::NoteColumn)
}
