//! Suppression markers: writing them, and finding those that are unused or misspelt.

use std::collections::BTreeMap;
use std::ops::Range;
use std::slice;

use super::Status;
use super::args::Common;
use super::batch::{Document, Notes};
use super::check::{Checked, Checker};
use super::drawing::Drawing;
use super::report::Place;
use super::rewrite::{self, Change};
use crate::config::{RuleSet, Settings};
use crate::engine;
use crate::rules::Finding;
use crate::source::{self, Block, Host, Splice, Suppression};

const NO_PLACE: &str = "no place for a marker here; write `boxmend-ignore` in a comment above, \
                        and `boxmend-ignore-end` in one below";

/// `boxmend check --add-ignores`.
pub(super) fn add(arguments: &Common) -> anyhow::Result<Status> {
    rewrite::apply_and_report(arguments, "Ignored", |document, notes| {
        let mut change = marked(document, notes);
        // In plain text an `ignore-next` reaches to the next marker, so a new one can uncover
        // the drawings below it.
        if let (Some(text), Some(Host::Text)) = (&change.text, document.input.host) {
            let again = marked(&Document { text, ..*document }, &mut Notes::default());
            change.text = again.text.or(change.text);
        }
        change
    })
}

fn marked(document: &Document, notes: &mut Notes) -> Change {
    let checker = Checker::new(document);
    let mut findings = 0;
    // The drawings of one fence share a marker, which names the rules of all.
    let mut by_place = BTreeMap::<usize, (RuleSet, Vec<Splice>)>::new();
    for block in document.blocks() {
        let Some(checked) = checker.check(block, notes) else {
            continue;
        };
        findings += checked.findings.len();
        for (rows, rules) in stretches(&checked, &checked.drawings()) {
            let Some(first) = markers(&checked, &rows, rules).into_iter().next() else {
                let (name, line) = (document.name, checked.block.line(rows.start) + 1);
                notes.warn(format!("{name}:{line}: {NO_PLACE}"));
                continue;
            };
            let (named, splices) = by_place.entry(first.bytes.start).or_default();
            *named = named.union(rules);
            *splices = markers(&checked, &rows, *named);
        }
    }
    let splices: Vec<_> = by_place.into_values().flat_map(|(_, own)| own).collect();
    let text = rewrite::spliced(document, &splices);
    Change { text, findings }
}

/// The changes that suppress the findings of `drawing`; none if its host has no place for a marker.
pub(super) fn markers_for(checked: &Checked, drawing: &Drawing) -> Vec<Splice> {
    let stretches = stretches(checked, slice::from_ref(drawing)).into_iter();
    let own = stretches.flat_map(|(rows, rules)| markers(checked, &rows, rules));
    own.collect()
}

/// The paragraphs that `drawings` stand in, with the rules to name for each run of them. A marker
/// anywhere but at a blank row might cut a sentence, or a drawing that was read as two.
fn stretches(checked: &Checked, drawings: &[Drawing]) -> Vec<(Range<usize>, RuleSet)> {
    let is_blank = |row: usize| checked.row(row).is_none_or(|text| text.trim().is_empty());
    let mut stretches: Vec<(Range<usize>, RuleSet)> = Vec::new();
    for drawing in drawings {
        let Range { start, end } = drawing.rows;
        let (mut rows, mut rules) = (start..end, rules_to_name(checked, drawing));
        if let Some((above, more)) = stretches.pop_if(|(above, _)| above.end > start) {
            (rows, rules) = (above.start..above.end.max(end), rules.union(more));
        }
        while rows.start > 0 && !is_blank(rows.start - 1) {
            rows.start -= 1;
        }
        while !is_blank(rows.end) {
            rows.end += 1;
        }
        stretches.push((rows, rules));
    }
    stretches
}

/// Only plain text can have markers around some `rows`. Elsewhere one covers the whole block.
fn markers(checked: &Checked, rows: &Range<usize>, rules: RuleSet) -> Vec<Splice> {
    let block = &checked.block;
    match checked.document.input.host {
        Some(Host::Text) => block.suppression_around(rows.clone(), rules).into(),
        _ => Vec::from_iter(block.suppression_of(rules)),
    }
}

/// The rules that must be off for `drawing` to have no findings. They may be more than have
/// findings now: a line that `rail` would straighten is a broken `connector` once `rail` is off.
fn rules_to_name(checked: &Checked, drawing: &Drawing) -> RuleSet {
    let mut alone = checked.excerpt(drawing.rows.clone());
    let mut named = RuleSet::default();
    let mut found = rules_of(drawing.findings);
    while !found.without(named).is_empty() {
        named = named.union(found);
        alone.suppressed = alone.suppressed.union(named);
        let left = engine::check(&alone, &checked.document.input.settings);
        found = rules_of(&left.unwrap_or_default());
    }
    named
}

fn rules_of(findings: &[Finding]) -> RuleSet {
    findings.iter().map(|finding| finding.rule).collect()
}

fn suppressions(document: &Document) -> Vec<Suppression> {
    let of_host = |host| source::suppressions(document.text, host, &document.input.settings);
    document.input.host.map(of_host).unwrap_or_default()
}

pub(super) fn warn_of_misspellings(document: &Document, notes: &mut Notes) {
    let mut place = Place::start(document.text);
    for suppression in suppressions(document) {
        if let Some((word, rule)) = suppression.misspelling(document.text) {
            place = place.moved_to(document.text, suppression.bytes.start);
            let effect = match suppression.rules {
                RuleSet::ALL => ", and the marker applies to every rule",
                _ => "",
            };
            notes.warn(format!(
                "{}:{}: no rule is named `{word}`; did you mean `{}`? It counts as a reason{effect}",
                document.name,
                place.line,
                rule.name(),
            ));
        }
    }
}

/// The markers that suppress nothing, if the settings ask for them.
pub(super) fn unused(document: &Document) -> Vec<Suppression> {
    if !document.input.settings.report_unused_ignores {
        return Vec::new();
    }
    let mut suppressions = suppressions(document);
    if suppressions.is_empty() {
        return suppressions;
    }
    // A marker is not unused because this run leaves its rule out.
    let settings = Settings {
        disabled: RuleSet::default(),
        ..Settings::clone(&document.input.settings)
    };
    let blocks = Vec::from_iter(document.blocks());
    let first_from = |byte: usize| blocks.partition_point(|block| block.row_start(0) < byte);
    suppressions.retain(|Suppression { rules, covers, .. }| {
        let would_be_faulted = |block: &Block| {
            let mut diagram = block.diagram().clone();
            diagram.suppressed = diagram.suppressed.without(*rules);
            // Of a diagram past a limit, nothing is known.
            let findings = engine::check(&diagram, &settings);
            findings.map_or(true, |all| all.iter().any(|own| rules.contains(own.rule)))
        };
        covers.as_ref().is_some_and(|covers| {
            let covered = blocks.get(first_from(covers.start)..first_from(covers.end));
            !covered.unwrap_or_default().iter().any(would_be_faulted)
        })
    });
    suppressions
}
