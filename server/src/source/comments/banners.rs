//! Comments that are drawn as a box, with their own markers for its left wall.
//!
//! ```text
//! /***********/     ###########
//! /* Weights */     # Weights #
//! /***********/     ###########
//! ```

use std::ops::Range;

use super::lexer::{Comment, Form};
use crate::source::banner::banner_length;
use crate::source::lines::{line_start, lines};
use crate::source::marker::Marker;
use crate::source::part::{Anchor, Draft, Kind, Part};

/// Takes the comments that make banners out of `comments`, and returns their parts.
pub(super) fn extract(text: &str, comments: &mut Vec<Comment>) -> Vec<Part> {
    let (mut parts, mut others, mut next) = (Vec::new(), Vec::new(), 0);
    while let Some(first) = comments.get(next) {
        let Some((rows, count)) = banner(text, &comments[next..]) else {
            others.push(first.clone());
            next += 1;
            continue;
        };
        let end = rows[rows.len() - 1].end;
        let anchor = Anchor {
            at: first.start,
            comment: match first.form {
                Form::Line => ("# ", ""),
                _ => ("/* ", " */"),
            },
            prefix: text[rows[0].start..first.start].to_owned(),
        };
        parts.push(Draft::indented(text, Kind::Prose, rows, Some(anchor)).into());
        parts.push(Part::BlockEnd(end));
        next += count;
    }
    *comments = others;
    parts
}

/// The lines of the banner that `comments` start with, and how many of them it takes.
fn banner(text: &str, comments: &[Comment]) -> Option<(Vec<Range<usize>>, usize)> {
    let first = &comments[0];
    let opener = match first.form {
        Form::Line => "#",
        Form::Block => "/*",
        _ => return None,
    };
    let is_ruled = |rest: &str| rest.starts_with(['*', '#', '=', '-']);
    if !text[first.start..]
        .strip_prefix(opener)
        .is_some_and(is_ruled)
    {
        return None;
    }
    let start = line_start(text, first.start);
    let length = banner_length(lines(text, start..text.len()).map(|line| &text[line]))?;
    let rows: Vec<_> = lines(text, start..text.len()).take(length).collect();
    let end = rows[length - 1].end;
    let count = comments.partition_point(|comment| comment.end <= end);
    // Nothing but whole comments may be on those lines.
    let ends = comments[..count].iter().map(|comment| comment.end);
    let starts = comments[..count].iter().map(|comment| comment.start);
    let mut gaps = [start].into_iter().chain(ends).zip(starts.chain([end]));
    let is_all_comment = gaps.all(|(from, to)| text[from..to].trim().is_empty());
    let has_marker = |row: &Range<usize>| Marker::on_line(&text[row.clone()]).is_some();
    (is_all_comment && !rows.iter().any(has_marker)).then_some((rows, count))
}
