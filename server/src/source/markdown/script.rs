//! The JavaScript in an MDX file. A fence in one of its strings or comments is not a fence.

use std::ops::Range;

use crate::source::comments::embedded_length;
use crate::source::lines::line_start;
use crate::source::part::Part;

/// The stretches of script so far, in order. One that never ends takes the rest of the text.
#[derive(Default)]
pub(super) struct Scripts(Vec<Range<usize>>);

impl Scripts {
    /// Notes the scripts that start in what the parser took for a paragraph or for HTML.
    pub fn find(&mut self, text: &str, block: Range<usize>) {
        let mut from = block.start.max(self.0.last().map_or(0, |last| last.end));
        while let Some(start) = text.get(from..block.end).and_then(|rest| {
            let is_statement = rest.starts_with("export ") && line_start(text, from) == from;
            if is_statement {
                Some(0)
            } else {
                expression(rest)
            }
        }) {
            let start = from + start;
            from = embedded_length(&text[start..]).map_or(text.len() + 1, |length| start + length);
            self.0.push(start..from);
        }
    }

    pub fn hold(&self, part: &Part) -> bool {
        let holds = |at: usize| {
            let before = self.0.partition_point(|script| script.start < at);
            self.0[..before]
                .last()
                .is_some_and(|script| at < script.end)
        };
        matches!(part, Part::Draft(_) | Part::Restart(_)) && part.start().is_some_and(holds)
    }
}

/// The first `{` outside a code span that starts a template literal or a comment.
fn expression(prose: &str) -> Option<usize> {
    let mut in_span = false;
    let opens = |&(at, mark): &(usize, &str)| {
        in_span ^= mark == "`";
        let after = prose[at + 1..].trim_start();
        mark == "{"
            && !in_span
            && !prose[..at].ends_with('\\')
            && (after.starts_with('`') || after.starts_with("/*"))
    };
    prose
        .match_indices(['{', '`'])
        .find(opens)
        .map(|(at, _)| at)
}
