//! The suppression markers of a file: where each stands, and what it covers.

use std::ops::Range;

use super::Host;
use super::lines::line_around;
use super::markdown::Extent;
use super::marker::{IGNORE, Reach};
use super::part::Part;
use crate::config::{Rule, RuleSet, Settings};

/// One of boxmend's own markers. Those of other tools may still serve those tools.
pub(crate) struct Suppression {
    /// The marker's name, the rules and the reason, without the comment's delimiters.
    pub bytes: Range<usize>,
    pub rules: RuleSet,
    /// It applies to the blocks that start in these bytes. `None` for the end of a region.
    pub covers: Option<Range<usize>>,
}

/// The markers of a file, in order.
pub(crate) fn suppressions(text: &str, host: Host, settings: &Settings) -> Vec<Suppression> {
    let mut all: Vec<Suppression> = Vec::new();
    if !text.contains(IGNORE) {
        return all;
    }
    // The indices of the markers still in force, and for a region the rules not yet lifted.
    let mut awaiting_block: Vec<usize> = Vec::new();
    let mut regions: Vec<(usize, RuleSet)> = Vec::new();
    for part in host.parts(text, settings, Extent::Whole) {
        match part {
            Part::BlockEnd(at) => {
                for index in awaiting_block.drain(..) {
                    all[index].end_at(at);
                }
            }
            Part::Marker(marker, at) => {
                if marker.reach == Reach::End {
                    regions.retain_mut(|(index, rules)| {
                        *rules = rules.without(marker.rules);
                        if rules.is_empty() {
                            all[*index].end_at(at);
                        }
                        !rules.is_empty()
                    });
                }
                let Some(bytes) = marker.is_ours.then(|| written(text, at)).flatten() else {
                    continue;
                };
                let covers = match marker.reach {
                    Reach::Next => {
                        awaiting_block.push(all.len());
                        Some(at..text.len())
                    }
                    Reach::Start => {
                        regions.push((all.len(), marker.rules));
                        Some(at..text.len())
                    }
                    Reach::File => Some(0..text.len()),
                    Reach::End => None,
                };
                all.push(Suppression {
                    bytes,
                    rules: marker.rules,
                    covers,
                });
            }
            Part::Draft(_) | Part::Restart(_) => {}
        }
    }
    all
}

/// The bytes of the first marker from `at` on.
fn written(text: &str, at: usize) -> Option<Range<usize>> {
    let start = at + text[at..].find(IGNORE)?;
    let line = &text[start..line_around(text, start).end];
    let closers = ["-->", "*/"].into_iter();
    let end = closers.filter_map(|closer| line.find(closer)).min();
    Some(start..start + line[..end.unwrap_or(line.len())].trim_end().len())
}

impl Suppression {
    fn end_at(&mut self, byte: usize) {
        if let Some(covers) = &mut self.covers {
            covers.end = byte;
        }
    }

    /// The word that starts the marker's reason, if it seems meant for a rule, and that rule.
    ///
    /// `walls` and `rail, Wall: why` have one. `walls are meant to lean` is a reason.
    pub fn misspelling<'a>(&self, text: &'a str) -> Option<(&'a str, Rule)> {
        let written = &text[self.bytes.clone()];
        let before_reason = written.split(':').next()?;
        let (_, list) = before_reason.split_once(char::is_whitespace)?;
        let words = list.split(',').flat_map(|item| {
            let is_list = (item.split_whitespace()).all(|word| resembled(word).is_some());
            item.split_whitespace().map(move |word| (word, is_list))
        });
        let mut unknown = words.filter(|(word, _)| Rule::named(word).is_none());
        let (word, is_list) = unknown.next()?;
        Some(word).zip(resembled(word)).filter(|_| is_list)
    }
}

/// The rule whose name is `word`, but for letter case and a slip or two of the fingers.
fn resembled(word: &str) -> Option<Rule> {
    let word = word.to_lowercase();
    let is_near = |rule: &Rule| {
        let name = rule.name();
        let max_slips = if name.len() > 5 { 2 } else { 1 };
        strsim::osa_distance(&word, name) <= max_slips
    };
    // `all` is one letter from `wall`, and does what it says.
    Rule::ALL
        .into_iter()
        .find(is_near)
        .filter(|_| word != "all")
}
