//! Suppression markers, ours and other tools', and what they leave in force.

use crate::config::{Rule, RuleSet};

/// Starts a region, and the names of our other markers.
pub(super) const IGNORE: &str = "boxmend-ignore";
pub(super) const IGNORE_END: &str = "boxmend-ignore-end";
pub(super) const IGNORE_FILE: &str = "boxmend-ignore-file";
pub(super) const IGNORE_NEXT: &str = "boxmend-ignore-next";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Marker {
    pub reach: Reach,
    pub rules: RuleSet,
    /// Whether it is boxmend's, and not another tool's.
    pub is_ours: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Reach {
    Next,
    Start,
    End,
    File,
}

/// How a marker may be wrapped on a line of its own.
const WRAPPINGS: [(&str, &str); 3] = [("<!--", "-->"), ("{/*", "*/}"), ("", "")];

impl Marker {
    /// The marker on a line that is in a comment or in plain text.
    pub fn on_line(line: &str) -> Option<Self> {
        Self::unwrapped(line, &WRAPPINGS)
    }

    /// The marker in a line of Markdown that is one HTML or MDX comment.
    pub fn in_comment(line: &str) -> Option<Self> {
        Self::unwrapped(line, &WRAPPINGS[..2])
    }

    fn unwrapped(line: &str, wrappings: &[(&str, &str)]) -> Option<Self> {
        let line = line.trim();
        let inside = |&(open, close): &(&str, &str)| line.strip_prefix(open)?.strip_suffix(close);
        Self::parse(wrappings.iter().find_map(inside)?)
    }

    /// The marker that a comment's text starts with.
    pub fn parse(comment: &str) -> Option<Self> {
        let comment = comment.trim_start();
        if !comment.starts_with(['b', 'a', '/']) {
            return None;
        }
        let mut words = (comment.split(|c: char| c.is_whitespace() || c == ','))
            .map(|word| word.trim_end_matches(':'))
            .filter(|word| !word.is_empty());
        let reach = match words.next()? {
            IGNORE_NEXT | "ascii-guard-ignore-next" => Reach::Next,
            IGNORE | "ascii-guard-ignore" | "ascfix:ignore" => Reach::Start,
            IGNORE_END | "ascii-guard-ignore-end" | "/ascfix:ignore" => Reach::End,
            IGNORE_FILE => Reach::File,
            _ => return None,
        };
        // What follows the names is a reason. A misspelt name thus errs towards silence.
        let named: RuleSet = words.map_while(Rule::named).collect();
        let rules = if named.is_empty() {
            RuleSet::ALL
        } else {
            named
        };
        Some(Self {
            reach,
            rules,
            is_ours: comment.starts_with(IGNORE),
        })
    }
}

/// The marker `name`, limited to `rules`.
pub(super) fn spelled(name: &str, rules: RuleSet) -> String {
    if rules == RuleSet::ALL {
        return name.to_owned();
    }
    let names: Vec<_> = rules.iter().map(Rule::name).collect();
    format!("{name} {}", names.join(", "))
}

/// What the markers so far have switched off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Suppressed {
    next: RuleSet,
    region: RuleSet,
    pub file: RuleSet,
}

impl Suppressed {
    pub fn note(&mut self, Marker { reach, rules, .. }: Marker) {
        match reach {
            Reach::Next => self.next = self.next.union(rules),
            Reach::Start => self.region = self.region.union(rules),
            Reach::File => self.file = self.file.union(rules),
            Reach::End => self.region = self.region.without(rules),
        }
    }

    /// The rules that are off here, those of the whole file aside.
    pub fn here(self) -> RuleSet {
        self.next.union(self.region)
    }

    /// Notes that the block which an `ignore-next` meant has gone by.
    pub fn pass_block(&mut self) {
        self.next = RuleSet::default();
    }
}
