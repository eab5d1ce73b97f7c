//! Formatting, and the actions that answer findings.

use std::ops::Range;

use super::actions::{Action, Change, Kind, Menu};
use super::document::{Document, nearest_point};
use super::spared::Spared;
use crate::config::Rule;
use crate::engine::{self, Scope};
use crate::rules::{Finding, Fix, Safety};
use crate::source::{Block, Point, Splice};

const REALIGN_BOX: &str = "Realign box";
const NOTHING_TO_REALIGN: &str = "Nothing here can be realigned safely.";
/// Each finding may cost a repair, and a selection can take in thousands.
const MAX_FINDINGS_ANSWERED: usize = 16;

impl Document {
    /// The safe fixes of the findings on the lines that `bytes` touch.
    pub fn realigned(&self, bytes: Range<usize>) -> Vec<Splice> {
        let spared = Spared::of(self);
        let fix = |(block, _)| {
            let rows = rows_touched(block, &bytes);
            let is_whole = rows == (0..block.diagram().rows().count());
            let scope = if is_whole {
                Scope::Safe
            } else {
                Scope::Rows(rows)
            };
            let edits = engine::fix(block.diagram(), self.settings(), &scope);
            block.splices(&spared.filter(block.diagram(), edits))
        };
        self.faulty(bytes.clone()).flat_map(fix).collect()
    }

    pub(super) fn offer_quick_fixes<'a>(&'a self, menu: &mut Menu<'a>) {
        let bytes = menu.bytes();
        let mut near = self.findings_near(&bytes);
        // A lost wall pulls the rest of its row in, and putting it back mends all of that.
        let mends_box = |finding: &Finding| finding.rule == Rule::OpenBox && finding.fix.is_some();
        near.sort_by_key(|(_, finding)| !mends_box(finding));
        let is_broken = near.first().is_some_and(|(_, first)| mends_box(first));
        let realign = |title, block, scope| quick_fix(title, move || self.fixed(block, &scope));
        let answering = |answered: Option<(&Block, &Finding)>, mut action: Action<'a>| {
            action.is_preferred &= !is_broken;
            action.diagnostic = answered.map(|(block, finding)| self.diagnostic(block, finding));
            action
        };

        if !is_broken
            && let Some((block, _)) = self.faulty(bytes.start..bytes.start).next()
            && let Some(cursor) = nearest_point(block, bytes.start)
        {
            let mut findings = near.iter().copied();
            let answered = findings.find(|(_, finding)| finding.fix == Some(Fix::Realign));
            let action = realign(REALIGN_BOX, block, Scope::BoxAt(cursor));
            menu.offer_if_it_acts(answering(answered, action));
        }
        for (block, finding) in near {
            let mut offer =
                |action| menu.offer_if_it_acts(answering(Some((block, finding)), action));
            let at = Point {
                row: finding.span.row,
                byte: finding.span.bytes.start,
            };
            match &finding.fix {
                Some(Fix::Realign) => {
                    offer(realign(REALIGN_BOX, block, Scope::BoxAt(at)));
                    let title = match finding.rule {
                        Rule::Closer => "Fix closer",
                        Rule::Rail => "Realign rail",
                        _ => continue,
                    };
                    offer(realign(title, block, Scope::RailAt(at)));
                }
                Some(Fix::Edits {
                    title,
                    edits,
                    safety,
                }) => {
                    let mut action = quick_fix(title, || block.splices(edits));
                    action.is_preferred &= *safety == Safety::Safe;
                    offer(action);
                }
                None => {}
            }
        }
        if self.has_safe_fix(bytes.clone()) {
            let bytes = bytes.clone();
            menu.offer(quick_fix("Realign diagram", move || {
                self.faulty(bytes.clone())
                    .flat_map(|(block, _)| self.fixed(block, &Scope::Safe))
                    .collect()
            }));
        }
        if let Some((block, _)) = self.faulty(bytes).next() {
            let suppress = || block.suppression().into_iter().collect();
            menu.offer_if_it_acts(quick_fix("Ignore this diagram", suppress));
        }
    }

    pub(super) fn offer_fix_all<'a>(&'a self, menu: &mut Menu<'a>) {
        if self.has_safe_fix(self.whole()) {
            menu.offer(Action::new("Realign all diagrams", Kind::FIX_ALL, || {
                Change::or_refusal(self.realigned(self.whole()), NOTHING_TO_REALIGN)
            }));
        }
    }

    fn has_safe_fix(&self, bytes: Range<usize>) -> bool {
        let findings = self.faulty(bytes).flat_map(|(_, findings)| findings);
        let mut fixes = findings.filter_map(|finding| finding.fix.as_ref());
        fixes.any(|fix| fix.safety() == Safety::Safe)
    }

    fn fixed(&self, block: &Block, scope: &Scope) -> Vec<Splice> {
        block.splices(&engine::fix(block.diagram(), self.settings(), scope))
    }

    /// The findings on the lines that `bytes` touch, nearest first.
    fn findings_near(&self, bytes: &Range<usize>) -> Vec<(&Block, &Finding)> {
        let mut near = Vec::new();
        for (block, findings) in self.faulty(bytes.clone()) {
            let rows = rows_touched(block, bytes);
            let on_rows = findings
                .iter()
                .filter(|finding| rows.contains(&finding.span.row));
            near.extend(on_rows.map(|finding| (block, finding)));
        }
        near.sort_by_cached_key(|(block, finding)| {
            block.locate(&finding.span).start.abs_diff(bytes.start)
        });
        near.truncate(MAX_FINDINGS_ANSWERED);
        near
    }
}

fn quick_fix<'a>(title: &str, splices: impl Fn() -> Vec<Splice> + 'a) -> Action<'a> {
    let make = move || Change::or_refusal(splices(), NOTHING_TO_REALIGN);
    let mut action = Action::new(title, Kind::QUICK_FIX, make);
    action.is_preferred = title == REALIGN_BOX;
    action
}

/// The rows of `block` on the lines that `bytes` touch.
fn rows_touched(block: &Block, bytes: &Range<usize>) -> Range<usize> {
    let row_at = |byte: usize| nearest_point(block, byte).map_or(0, |point| point.row);
    row_at(bytes.start)..row_at(bytes.end) + 1
}
