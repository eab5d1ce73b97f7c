//! The summary that ends a report.

use std::iter::Sum;

use crate::cli::terminal::counted;
use crate::rules::Safety;

#[derive(Clone, Copy, Default)]
pub(in crate::cli) struct Tally {
    pub findings: usize,
    files: usize,
    safe_fixes: usize,
    unsafe_fixes: usize,
}

impl Tally {
    /// Counts one more finding in the one file that this tally is for.
    pub(super) fn add(&mut self, fix: Option<Safety>) {
        self.findings += 1;
        self.files = 1;
        self.safe_fixes += usize::from(fix == Some(Safety::Safe));
        self.unsafe_fixes += usize::from(fix == Some(Safety::Unsafe));
    }

    pub fn after_check(self, checked: usize) -> String {
        let checked = counted(checked, "file");
        match self.findings {
            0 => format!("No findings in {checked}.\n"),
            findings => {
                let findings = counted(findings, "finding");
                format!(
                    "{findings} in {} of {checked}.\n{}",
                    self.files,
                    self.advice()
                )
            }
        }
    }

    pub fn after_fix(self, fixed: usize, changed: usize) -> String {
        let (fixed, changed) = (counted(fixed, "finding"), counted(changed, "file"));
        match self.findings {
            0 => format!("Fixed {fixed} in {changed}.\n"),
            left => format!(
                "Fixed {fixed} in {changed}; {left} left.\n{}",
                self.advice()
            ),
        }
    }

    fn advice(self) -> String {
        match (self.safe_fixes, self.unsafe_fixes) {
            (0, 0) => "None can be fixed automatically.\n".to_owned(),
            (safe, 0) => format!("{safe} can be fixed with `boxmend fix`.\n"),
            (0, more) => format!("{more} can be fixed with `boxmend fix --unsafe-fixes`.\n"),
            (safe, more) => format!(
                "{safe} can be fixed with `boxmend fix`, and {more} more with `--unsafe-fixes`.\n"
            ),
        }
    }
}

impl Sum for Tally {
    fn sum<I: Iterator<Item = Self>>(tallies: I) -> Self {
        tallies.fold(Self::default(), |total, tally| Self {
            findings: total.findings + tally.findings,
            files: total.files + tally.files,
            safe_fixes: total.safe_fixes + tally.safe_fixes,
            unsafe_fixes: total.unsafe_fixes + tally.unsafe_fixes,
        })
    }
}
