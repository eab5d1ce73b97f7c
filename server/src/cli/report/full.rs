//! The format `full`: each drawing once, with a caret under each fault and its repair beneath.
//!
//! Rows are shown as a reader sees them, and measured as the checker measures them. A library for
//! error reports counts characters one by one, and would show a straight row with emoji as crooked.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::concise;
use super::problem::{Headline, Problem};
use crate::cli::check::Checked;
use crate::cli::drawing::{Drawing, widened};
use crate::cli::terminal::{BLUE, GREEN, Stream, counted, printable};
use crate::config::AmbiguousWidth;
use crate::grid::display_width;
use crate::source::{Edit, Span, line_start};

/// Of a taller drawing, only the rows near its faults are shown.
const MAX_WHOLE_ROWS: usize = 30;
/// How many rows are shown above and below a fault, or a row that a repair changes.
const CONTEXT_ROWS: usize = 2;
/// How many faulty or changed rows of one drawing are shown.
const MAX_MARKED_ROWS: usize = 50;
/// One row of minified text may be the whole file.
const MAX_ROW_BYTES: usize = 1000;
/// Tabs are shown as spaces, since the gutter would move their stops. This is a terminal's stop.
const TAB_STOP: usize = 8;
/// Starts the end of a message, which is the same for many faults and is said once.
const OBSTACLE: &str = "; no safe fix";

/// The part of a message that says what decided a column, as in ` (box ┌ at L2 col 1)`.
static ASIDE: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r" \([^()]* L[0-9]+[^()]*\)").expect("the pattern is valid"));

/// The report on one drawing or marker, as it is being written.
pub(super) struct Entry<'a> {
    text: &'a mut String,
    stream: Stream,
    /// The digits in the highest line number.
    gutter: usize,
    /// The file's column at which the rows start, from which their tabs count.
    margin: usize,
}

impl<'a> Entry<'a> {
    /// Writes the heading for `problems`, which are not empty, and end by the file's `last_line`.
    pub fn new(
        text: &'a mut String,
        path: &str,
        problems: &[Problem],
        last_line: usize,
        stream: Stream,
    ) -> Self {
        let headline = Headline::of(problems, |count| {
            format!("{count} findings in this diagram")
        });
        let (blue, start) = (stream.style(BLUE), problems[0].start);
        let gutter = last_line.ilog10() as usize + 1;
        let _ = writeln!(
            text,
            "{}\n{:gutter$}{blue}-->{blue:#} {}:{}:{}",
            concise::title(&headline, stream),
            "",
            printable(path),
            start.line,
            start.column,
        );
        Self {
            text,
            stream,
            gutter,
            margin: 0,
        }
    }

    /// Writes the heading, and the rows of `drawing` with carets. `problems` match its findings.
    pub fn of_drawing(
        text: &'a mut String,
        checked: &Checked,
        drawing: &Drawing,
        problems: &[Problem],
        stream: Stream,
    ) -> Self {
        let line = |row: usize| checked.block.line(drawing.rows.start + row) + 1;
        let height = drawing.rows.len();
        let mut entry = Self::new(
            text,
            checked.document.name,
            problems,
            line(height - 1),
            stream,
        );
        let excerpt = checked.excerpt(drawing.rows.clone());
        if excerpt.text.contains('\t') {
            let text = checked.document.text;
            let start = checked.block.row_start(drawing.rows.start);
            entry.margin = width(&entry.visible(&text[line_start(text, start)..start]));
        }
        let rows: Vec<&str> = excerpt.rows().collect();
        let spans = drawing.findings.iter().map(|finding| &finding.span);
        let faults: Vec<(&Span, &Problem)> = spans.zip(problems).collect();
        let by_row = faults.chunk_by(|one, other| one.0.row == other.0.row);
        let row_of = |faults: &[(&Span, _)]| faults[0].0.row - drawing.rows.start;
        let marked: Vec<usize> = by_row.clone().map(row_of).collect();
        let context = match height {
            ..=MAX_WHOLE_ROWS => height,
            _ => CONTEXT_ROWS,
        };
        let mut by_row = by_row.peekable();
        entry.folded(height, &marked, context, |entry, row| {
            entry.row(Some(line(row)), rows[row]);
            if let Some(faults) = by_row.next_if(|faults| row_of(faults) == row) {
                entry.carets(rows[row], faults, problems.len() > 1);
            }
        });
        if problems.len() > 1 {
            let obstacle = |own: &Problem| Some(printable(split(own).1?).into_owned());
            for why in BTreeSet::from_iter(problems.iter().filter_map(obstacle)) {
                let _ = writeln!(entry.text, "{:1$} = no safe fix{why}", "", entry.gutter);
            }
        }
        entry
    }

    /// Writes `title`, and what `edits` make of the rows that they change.
    pub fn repair(&mut self, title: &str, checked: &Checked, drawing: &Drawing, edits: &[Edit]) {
        let edited_rows = edits.iter().map(|edit| edit.span.row);
        let rows = edited_rows.fold(drawing.rows.clone(), widened);
        let mut edits = edits.to_vec();
        (edits.iter_mut()).for_each(|edit| edit.span.row -= rows.start);
        // A row that an edit adds moves the later ones down.
        let (mut marked, mut added) = (Vec::new(), 0);
        for edit in &edits {
            let first = edit.span.row + added;
            let new_rows = edit.text.matches('\n').count();
            marked.extend(first..=first + new_rows);
            added += new_rows;
        }
        marked.dedup();
        let line = |row: usize| match added {
            0 => checked.block.line(rows.start + row) + 1,
            _ => checked.block.line(rows.start) + row + 1,
        };

        let green = self.stream.style(GREEN.bold());
        let _ = writeln!(
            self.text,
            "{:1$} {green}= {title}{green:#}",
            "", self.gutter
        );
        let repaired = checked.excerpt(rows.clone()).edited(&edits);
        let repaired: Vec<&str> = repaired.rows().collect();
        self.folded(repaired.len(), &marked, CONTEXT_ROWS, |entry, row| {
            entry.row(Some(line(row)), repaired[row]);
        });
    }

    pub fn end(self) {
        self.text.push('\n');
    }

    /// Has `write` show the rows within `context` of the `marked` ones, and marks the gaps.
    fn folded(
        &mut self,
        height: usize,
        marked: &[usize],
        context: usize,
        mut write: impl FnMut(&mut Self, usize),
    ) {
        let (shown, hidden) = marked.split_at(marked.len().min(MAX_MARKED_ROWS));
        let end = hidden.first().copied().unwrap_or(height);
        let mut next = 0;
        for &row in shown {
            let near: Range<usize> = row.saturating_sub(context)..end.min(row + context + 1);
            // A gap of one row takes no more room than the sign for it.
            if near.start > next + 1 {
                if next > 0 {
                    self.gap("");
                }
                next = near.start;
            }
            (next..near.end).for_each(|row| write(self, row));
            next = next.max(near.end);
        }
        if !hidden.is_empty() {
            self.gap(&format!(" and {}", counted(hidden.len(), "more such row")));
        }
    }

    fn gap(&mut self, remark: &str) {
        let blue = self.stream.style(BLUE);
        let _ = writeln!(self.text, "{:1$} {blue}:{blue:#}{remark}", "", self.gutter);
    }

    /// Writes a row of the user's text.
    pub fn row(&mut self, line: Option<usize>, row: &str) {
        let shown = shown(row);
        let ellipsis = if shown.len() < row.len() { "…" } else { "" };
        self.beside_gutter(
            line,
            &format!("{}{ellipsis}", self.visible(shown.trim_end())),
        );
    }

    /// The start of a row as it is printed.
    fn visible(&self, row: &str) -> String {
        let (mut visible, mut column) = (String::new(), self.margin);
        let mut pieces = row.split('\t').map(printable).peekable();
        while let Some(piece) = pieces.next() {
            visible += &piece;
            if pieces.peek().is_some() {
                column += width(&piece);
                let blanks = TAB_STOP - column % TAB_STOP;
                visible += &" ".repeat(blanks);
                column += blanks;
            }
        }
        visible
    }

    fn beside_gutter(&mut self, line: Option<usize>, content: &str) {
        let (blue, gutter) = (self.stream.style(BLUE), self.gutter);
        let number = line.map(|line| line.to_string()).unwrap_or_default();
        let space = if content.is_empty() { "" } else { " " };
        let _ = writeln!(
            self.text,
            "{blue}{number:>gutter$} |{blue:#}{space}{content}"
        );
    }

    /// Writes one line of carets for the `faults` of `row`.
    fn carets(&mut self, row: &str, faults: &[(&Span, &Problem)], is_labelled: bool) {
        let row = shown(row);
        let column = |byte: usize| width(&self.visible(&row[..byte.min(row.len())]));
        let mut carets = String::new();
        for (span, _) in faults {
            let (start, end) = (column(span.bytes.start), column(span.bytes.end));
            if let Some(blanks) = start.checked_sub(carets.len()) {
                carets += &" ".repeat(blanks);
                carets += &"^".repeat(end.saturating_sub(start).max(1));
            }
            if span.bytes.end > row.len() {
                break;
            }
        }
        let severity = faults.iter().map(|(_, problem)| problem.severity).max();
        let colour = self
            .stream
            .style(concise::colour(severity.unwrap_or_default()));
        let label = if is_labelled {
            label(faults)
        } else {
            String::new()
        };
        self.beside_gutter(None, &format!("{colour}{carets}{label}{colour:#}"));
    }
}

fn width(text: &str) -> usize {
    display_width(text, AmbiguousWidth::Narrow)
}

/// What `problem` says of the fault, and what follows [`OBSTACLE`].
fn split(problem: &Problem) -> (&str, Option<&str>) {
    match problem.message.rsplit_once(OBSTACLE) {
        Some((fault, why)) => (fault, Some(why)),
        None => (&problem.message, None),
    }
}

fn shown(row: &str) -> &str {
    &row[..row.floor_char_boundary(MAX_ROW_BYTES)]
}

/// The short message of each rule's first fault in a row, and how many others there are.
fn label(faults: &[(&Span, &Problem)]) -> String {
    let (mut rules, mut messages) = (Vec::new(), Vec::new());
    for (_, problem) in faults {
        if !rules.contains(&problem.rule) {
            rules.push(problem.rule);
            messages.push(printable(&ASIDE.replace(split(problem).0, "")).into_owned());
        }
    }
    if faults.len() > rules.len() {
        messages.push(format!("{} more", faults.len() - rules.len()));
    }
    format!(" {}", messages.join("; "))
}
