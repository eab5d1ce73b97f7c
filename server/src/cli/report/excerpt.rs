//! The lines that are shown around a fault.

use std::ops::Range;

use super::place::Place;
use super::problem::Problem;
use crate::cli::terminal::printable_lines;

/// How many lines are shown above and below a fault.
const CONTEXT_LINES: usize = 2;
/// How many rows away the glyph that decided a column may be, and still be shown.
const REACH_ROWS: usize = 8;
/// How far from the fault an excerpt may go, since one line of minified HTML may be the whole file.
const REACH_BYTES: usize = 4096;

pub(super) struct Excerpt {
    pub first_line: usize,
    /// Printable, with LF for every line end.
    pub text: String,
    pub fault: Range<usize>,
}

impl Excerpt {
    /// `None` if the start of the fault's line is out of reach.
    pub fn new(problem: &Problem) -> Option<Self> {
        let source = problem.document.text;
        let (start, end) = (problem.start.byte, problem.end.byte);
        let near = source.floor_char_boundary(start.saturating_sub(REACH_BYTES));
        let near =
            near.max(Place::start(source).byte)..source.floor_char_boundary(end + REACH_BYTES);
        let extent = problem.block.extent();
        let (above, below) = context(problem);
        let ending = |is_crlf: bool| 1 + usize::from(is_crlf);

        let line_start = |byte: usize| {
            let previous = source[near.start..byte].rfind(['\n', '\r']);
            near.start + previous.map_or(0, |previous| previous + 1)
        };
        let mut first_line = problem.start.line;
        let mut from = line_start(start);
        if source[from..start].chars().count() + 1 < problem.start.column {
            return None;
        }
        while from > extent.start.max(near.start + 1) && problem.start.line - first_line < above {
            from = line_start(from - ending(source[..from].ends_with("\r\n")));
            first_line -= 1;
        }

        let line_end = |byte: usize| {
            let next = source[byte..near.end].find(['\n', '\r']);
            next.map_or(near.end, |next| byte + next)
        };
        let mut to = line_end(end);
        for _ in 0..below {
            if to < extent.end && to + 1 < near.end {
                to = line_end(to + ending(source[to..].starts_with("\r\n")));
            }
        }

        let shown = |bytes: Range<usize>| {
            printable_lines(&source[bytes].replace("\r\n", "\n").replace('\r', "\n"))
        };
        let (before, fault) = (shown(from..start), shown(start..end));
        Some(Self {
            first_line,
            text: [before.as_str(), &fault, &shown(end..to)].concat(),
            fault: before.len()..before.len() + fault.len(),
        })
    }
}

/// How many lines to show above and below the fault.
fn context(problem: &Problem) -> (usize, usize) {
    let row = problem.finding.span.row;
    let related = problem.finding.related.as_ref().map(|(span, _)| span.row);
    let related = related.filter(|related| related.abs_diff(row) <= REACH_ROWS);
    let related = related.unwrap_or(row);
    (
        row.saturating_sub(related).max(CONTEXT_LINES),
        related.saturating_sub(row).max(CONTEXT_LINES),
    )
}
