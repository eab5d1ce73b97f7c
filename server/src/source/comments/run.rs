//! Groups the lines of comments into runs that share a prefix.

use std::ops::Range;

use super::lexer::{Comment, Form};
use crate::source::lines::{
    count_ends, dedent, indent, is_blank, line_start, lines, prefix_width, shared_indent,
    trim_blank,
};

/// Consecutive lines of comment.
pub(super) struct Run<'a> {
    /// The text after each line's marker and the indent that they share.
    pub rows: Vec<Range<usize>>,
    /// What a new row starts with.
    pub prefix: String,
    /// The comment's opener, such as `///`, `/**` or `r"""`.
    pub opener: &'a str,
    pub form: Form,
    /// The closer on each line, where each line is a block comment of its own.
    pub closer: &'a str,
    /// Where the run's first comment starts.
    pub start: usize,
}

pub(super) fn runs<'a>(text: &'a str, comments: &[Comment]) -> Vec<Run<'a>> {
    let mut runs: Vec<Run> = Vec::new();
    // The end of the last one-line comment, and its marker with the code before it blanked.
    let mut above: Option<(usize, String)> = None;
    for comment in comments {
        let mut body = comment.body.clone();
        if comment.form != Form::Docstring {
            body.start += decoration(&text[comment.start..body.start], &text[body.clone()]);
        }
        let opener = &text[comment.start..body.start];
        let run = |rows, prefix, closer| Run {
            rows,
            prefix,
            opener,
            form: comment.form,
            closer,
            start: comment.start,
        };
        if count_ends(text, comment.start..comment.end) > 0 {
            let sections = block_sections(text, body, comment.form);
            runs.extend(
                sections
                    .into_iter()
                    .map(|(rows, prefix)| run(rows, prefix, "")),
            );
            continue;
        }
        // Code after a comment would move with it.
        let after = text[comment.end..].trim_start_matches([' ', '\t']);
        if comment.form == Form::Docstring || !(after.is_empty() || after.starts_with(['\n', '\r']))
        {
            continue;
        }
        let start = line_start(text, comment.start);
        let marker = blanked(&text[start..comment.start]) + opener;
        let is_below =
            |(end, own): (usize, String)| own == marker && count_ends(text, end..start) == 1;
        match runs.last_mut() {
            Some(last) if above.is_some_and(is_below) => last.rows.push(body),
            _ if comment.form == Form::Line => runs.push(run(vec![body], marker.clone(), "")),
            _ => {
                let closer = &text[comment.body.end..comment.end];
                runs.push(run(vec![body], blanked(&marker), closer));
            }
        }
        above = Some((comment.end, marker));
    }
    for run in &mut runs {
        let shared = shared_indent(run.rows.iter().map(|row| &text[row.clone()]));
        dedent(&mut run.rows, shared.len());
        run.prefix.push_str(shared);
    }
    runs
}

/// How many bytes of `body` belong with the marker, as in `///`, `//!`, `/**`, `;;` and `#'`.
fn decoration(opener: &str, body: &str) -> usize {
    let rest = body.trim_start_matches(|glyph| opener.ends_with(glyph));
    let rest = match opener {
        "//" | "/*" => rest
            .strip_prefix(['!', '<'])
            .filter(|rest| !rest.starts_with('-')),
        "#" => rest.strip_prefix(['\'', ':']),
        _ => None,
    }
    .unwrap_or(rest);
    body.len() - rest.len()
}

/// The rows of a comment over several lines, in sections that share a prefix.
fn block_sections(text: &str, body: Range<usize>, form: Form) -> Vec<(Vec<Range<usize>>, String)> {
    let mut rest = lines(text, body);
    let first = rest.next().filter(|first| !is_blank(&text[first.clone()]));
    let mut sections: Vec<(Vec<Range<usize>>, String)> = Vec::new();
    for line in rest {
        let own = &text[line.clone()];
        let is_starred = form == Form::Block && own.trim_start().starts_with('*');
        let starred = own.trim_start_matches([' ', '\t']).trim_start_matches('*');
        let marker = if is_starred {
            &own[..own.len() - starred.len()]
        } else {
            ""
        };
        let row = line.start + marker.len()..line.end;
        match sections.last_mut() {
            Some((rows, prefix)) if prefix == marker => rows.push(row),
            // A blank line without its star has no room for one.
            Some((rows, _)) if is_blank(own) => rows.push(line.end..line.end),
            Some((rows, prefix)) if prefix.is_empty() && trim_blank(text, rows).is_empty() => {
                rows.iter_mut().for_each(|row| row.start = row.end);
                rows.push(row);
                marker.clone_into(prefix);
            }
            _ => sections.push((vec![row], marker.to_owned())),
        }
    }
    if let Some(first) = first {
        let joined = sections
            .first_mut()
            .is_some_and(|(rows, prefix)| join_first_line(text, first.clone(), rows, prefix));
        if !joined {
            let prefix = blanked(&text[line_start(text, first.start)..first.start]);
            sections.insert(0, (vec![first], prefix));
        }
    }
    sections
}

/// Adds the text after a comment's opener to the rows below it, if they can start in its column.
fn join_first_line(
    text: &str,
    first: Range<usize>,
    rows: &mut Vec<Range<usize>>,
    prefix: &mut String,
) -> bool {
    let column = prefix_width(&text[line_start(text, first.start)..first.start]);
    let shared = shared_indent(rows.iter().map(|row| &text[row.clone()]));
    let own = indent(&text[first.clone()]);
    let start = prefix_width(prefix);
    let (skipped, taken) = if start <= column {
        let reaches =
            |&length: &usize| prefix_width(&[prefix, &shared[..length]].concat()) >= column;
        (0, (0..=shared.len().min(column)).find(reaches))
    } else {
        (start - column, (start - column <= own.len()).then_some(0))
    };
    let Some(taken) = taken else {
        return false;
    };
    dedent(rows, taken);
    prefix.push_str(&shared[..taken]);
    rows.insert(0, first.start + skipped..first.end);
    true
}

/// The start of a line with blanks for its code.
pub(super) fn blanked(start: &str) -> String {
    let indent = indent(start);
    indent.to_owned() + &" ".repeat(prefix_width(start) - prefix_width(indent))
}
