//! Counts of findings: the summary that ends a report, and `--statistics`.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::iter::Sum;

use serde::Serialize;

use super::json;
use super::problem::{Problem, UNUSED_IGNORE};
use crate::cli::terminal::counted;
use crate::config::Severity;
use crate::rules::Safety;

#[derive(Default)]
pub(in crate::cli) struct Tally {
    /// The highest severity of any finding.
    pub worst: Option<Severity>,
    /// How many files have findings.
    files: usize,
    by_rule: BTreeMap<&'static str, Counts>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Counts {
    findings: usize,
    safe_fixes: usize,
    unsafe_fixes: usize,
}

#[derive(Serialize)]
struct Statistic {
    rule: &'static str,
    #[serde(flatten)]
    counts: Counts,
}

impl Counts {
    fn add(&mut self, more: Self) {
        self.findings += more.findings;
        self.safe_fixes += more.safe_fixes;
        self.unsafe_fixes += more.unsafe_fixes;
    }
}

impl Tally {
    /// Counts one more finding in the one file that this tally is for.
    pub(super) fn add(&mut self, problem: &Problem) {
        self.worst = self.worst.max(Some(problem.severity));
        self.files = 1;
        self.by_rule.entry(problem.rule).or_default().add(Counts {
            findings: 1,
            safe_fixes: usize::from(problem.fix == Some(Safety::Safe)),
            unsafe_fixes: usize::from(problem.fix == Some(Safety::Unsafe)),
        });
    }

    fn total(&self) -> Counts {
        let mut total = Counts::default();
        self.by_rule.values().for_each(|&counts| total.add(counts));
        total
    }

    /// How many findings there are, unused markers aside.
    pub fn in_diagrams(&self) -> usize {
        let unused = self.by_rule.get(UNUSED_IGNORE);
        self.total().findings - unused.map_or(0, |counts| counts.findings)
    }

    pub fn has_fixes(&self) -> bool {
        let total = self.total();
        total.safe_fixes + total.unsafe_fixes > 0
    }

    pub fn after_check(&self, checked: usize) -> String {
        let checked = counted(checked, "file");
        match self.total().findings {
            0 => format!("No findings in {checked}.\n"),
            findings => {
                let (findings, files) = (counted(findings, "finding"), self.files);
                format!("{findings} in {files} of {checked}.\n{}", self.advice())
            }
        }
    }

    /// `verb` says what became of the findings that are `gone` from the `changed` files.
    pub fn after_change(&self, verb: &str, gone: usize, changed: usize) -> String {
        let (gone, changed) = (counted(gone, "finding"), counted(changed, "file"));
        match self.total().findings {
            0 => format!("{verb} {gone} in {changed}.\n"),
            left => format!(
                "{verb} {gone} in {changed}; {left} left.\n{}",
                self.advice()
            ),
        }
    }

    fn advice(&self) -> String {
        let total = self.total();
        match (total.safe_fixes, total.unsafe_fixes) {
            (0, 0) => "None can be fixed automatically.\n".to_owned(),
            (safe, 0) => format!("{safe} can be fixed with `boxmend fix`.\n"),
            (0, more) => format!("{more} can be fixed with `boxmend fix --unsafe-fixes`.\n"),
            (safe, more) => format!(
                "{safe} can be fixed with `boxmend fix`, and {more} more with `--unsafe-fixes`.\n"
            ),
        }
    }

    /// The commonest rule first.
    fn statistics(&self) -> Vec<Statistic> {
        let statistic = |(&rule, &counts)| Statistic { rule, counts };
        let mut all: Vec<_> = self.by_rule.iter().map(statistic).collect();
        all.sort_by_key(|statistic| Reverse(statistic.counts.findings));
        all
    }

    pub(super) fn statistics_as_json(&self) -> String {
        let items: Vec<_> = self.statistics().iter().map(json::encode).collect();
        json::array(items.iter().map(String::as_str)).concat()
    }

    pub(super) fn statistics_as_table(&self) -> String {
        if self.by_rule.is_empty() {
            return String::new();
        }
        let row = |Statistic { rule, counts }: &Statistic| {
            let Counts {
                findings,
                safe_fixes,
                unsafe_fixes,
            } = counts;
            format!("{rule:<13}  {findings:>8}  {safe_fixes:>8}  {unsafe_fixes:>10}\n")
        };
        let rows: String = self.statistics().iter().map(row).collect();
        format!("rule           findings  safe fix  unsafe fix\n{rows}\n")
    }
}

impl<'a> Sum<&'a Self> for Tally {
    fn sum<I: Iterator<Item = &'a Self>>(tallies: I) -> Self {
        let mut total = Self::default();
        for tally in tallies {
            total.worst = total.worst.max(tally.worst);
            total.files += tally.files;
            for (rule, &counts) in &tally.by_rule {
                total.by_rule.entry(rule).or_default().add(counts);
            }
        }
        total
    }
}
