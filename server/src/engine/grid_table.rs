//! Check and fix for a grid table of reStructuredText, which is repaired whole or not at all.

use super::{PastLimit, Scope, limits};
use crate::config::{Rule, Settings};
use crate::rules::grid_table::{Inspection, inspect};
use crate::rules::{Finding, Safety};
use crate::source::{Diagram, Edit, Point};

pub(super) fn check(table: &Diagram, settings: &Settings) -> Result<Vec<Finding>, PastLimit> {
    Ok(inspection(table, settings, None)?.findings)
}

pub(super) fn fix(
    table: &Diagram,
    settings: &Settings,
    scope: &Scope,
) -> Result<Vec<Edit>, PastLimit> {
    let cursor = match *scope {
        Scope::Typing(cursor) => Some(cursor),
        _ => None,
    };
    let Inspection { findings, repair } = inspection(table, settings, cursor)?;
    let is_in_scope = |finding: &Finding| match scope {
        Scope::Rows(rows) => rows.contains(&finding.span.row),
        Scope::Typing(cursor) => cursor.row == finding.span.row,
        _ => true,
    };
    let is_wanted = |&(safety, _): &(Safety, _)| {
        (safety == Safety::Safe || *scope == Scope::WithUnsafe) && findings.iter().any(is_in_scope)
    };
    Ok(repair
        .filter(is_wanted)
        .map_or_else(Vec::new, |(_, edits)| edits))
}

fn inspection(
    table: &Diagram,
    settings: &Settings,
    cursor: Option<Point>,
) -> Result<Inspection, PastLimit> {
    limits::admit_text(&table.text)?;
    let is_muted = (table.suppressed.union(settings.disabled)).contains(Rule::Wall);
    Ok(if is_muted {
        Inspection::default()
    } else {
        inspect(table, cursor)
    })
}
