//! The output of Go's examples, which `go test` compares with what they print.

use super::lexer::{Comment, Form};
use crate::source::lines::count_ends;

/// Marks the comments from an `Output:` to the end of their group.
pub(super) fn mark_example_output(text: &str, comments: &mut [Comment]) {
    let mut output_end = None;
    for comment in comments {
        let goes_on = output_end.is_some_and(|end: usize| {
            text[end..comment.start].trim().is_empty() && count_ends(text, end..comment.start) <= 1
        });
        let is_output = goes_on || announces_output(&text[comment.body.clone()]);
        output_end = is_output.then_some(comment.end);
        if is_output {
            comment.form = Form::Output;
        }
    }
}

fn announces_output(comment: &str) -> bool {
    let comment = comment.trim_start().as_bytes();
    ["output:", "unordered output:"].iter().any(|heading| {
        let start = comment.get(..heading.len());
        start.is_some_and(|start| start.eq_ignore_ascii_case(heading.as_bytes()))
    })
}
