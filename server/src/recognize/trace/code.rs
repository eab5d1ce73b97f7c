//! Tells code from drawings in a fence that is tagged with a language.
//!
//! The fence may be a fragment in any language, so this goes by quotes alone, and errs towards code.

use crate::grid::{Grid, Row};
use crate::model::Marks;

const COMMENT_MARKERS: [&str; 8] = ["#", "//", "--", ";", "*", "/*", "%", "' "];

/// In order, the rows that are in a string, or are neither a comment nor a drawing alone.
pub(super) fn code_rows(grid: &Grid, marks: &Marks) -> Vec<Row> {
    let mut closer: Option<&str> = None;
    let is_code = |&row: &Row| {
        let text = grid.text(row).trim();
        let first_mark = marks
            .on(row)
            .next()
            .map(|id| grid.byte(row, marks[id].column));
        let is_drawing = first_mark.is_some_and(|byte| grid.text(row)[..byte].trim().is_empty());
        if let Some(end) = closer {
            // A pair of quotes in a drawn row is part of a label.
            let count = text.matches(end).count();
            closer = closer.filter(|_| count == 0 || is_drawing && count.is_multiple_of(2));
        } else if COMMENT_MARKERS
            .iter()
            .any(|marker| text.starts_with(marker))
        {
            return false;
        } else if is_drawing {
            return text.ends_with(['"', '\\']);
        } else if !text.starts_with("```") {
            closer = string_left_open(text);
        }
        true
    };
    grid.rows().filter(is_code).collect()
}

/// What will close the string that a row of code opens and does not close.
fn string_left_open(code: &str) -> Option<&str> {
    let heredoc = code.split_once("<<").and_then(|(_, rest)| {
        let rest = rest.trim_start_matches(['<', '-', '~', '"', '\'', ' ']);
        rest.split(|c: char| !c.is_ascii_uppercase() && c != '_')
            .next()
            .filter(|word| word.len() > 1)
    });
    let is_odd = |quote: &&str| code.matches(quote).count() % 2 == 1;
    let quote = ["\"\"\"", "'''", "`", "\""].into_iter().find(is_odd);
    heredoc
        .or(quote)
        .or(Some("'").filter(|quote| is_odd(quote) && code.ends_with(quote)))
}
