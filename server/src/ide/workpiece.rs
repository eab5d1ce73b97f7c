//! The rows of a block that a drawing operation works on, and the way back to the document.

use std::borrow::Cow;
use std::ops::Range;

use super::actions::{Change, Outcome};
use crate::config::{Profile, Rule, RuleSet, Settings};
use crate::edit::ops::{self, Operation, Redrawn, Refusal, Site};
use crate::edit::{Drawing, diff};
use crate::engine::{self, Scope};
use crate::grid::Row;
use crate::recognize::is_shown_otherwise;
use crate::source::{Block, COMMENT_MARKS, Context, Diagram, Point, Span, Splice};

/// Drawings that no more blank rows part may be pushed, and connected, as one.
const MAX_BLANK_ROWS: usize = 6;
/// How many rows to take in from neighbouring drawings.
const MAX_NEIGHBOUR_ROWS: usize = 40;
/// A canvas has a tile for each cell of its bounds.
const MAX_CELLS: usize = 200_000;
/// Stands for each end of a selection while it is traced into the document. It is a noncharacter.
const MARK: char = '\u{fdd0}';

const CROOKED: &str = "This diagram has findings, and may be misread. Fix them first.";

pub(super) struct Workpiece<'a> {
    block: Cow<'a, Block>,
    settings: Settings,
    rows: Range<usize>,
    /// What each row starts with that is no part of the drawing, such as a comment's mark.
    margin: String,
    pub drawing: Drawing,
    findings: Vec<Rule>,
}

/// The rows of the drawings that `rows` touch, or else `rows` themselves.
pub(super) fn drawing_rows(diagram: &Diagram, rows: Range<usize>) -> Range<usize> {
    let drawings = engine::drawings(diagram).into_iter();
    let touched = drawings.filter(|own| own.start < rows.end && rows.start < own.end);
    touched.fold(rows.clone(), |all, own| {
        all.start.min(own.start)..all.end.max(own.end)
    })
}

/// Like `drawing_rows`, with the drawings that only blank rows part from those, and the blank rows
/// above that a box may move into.
pub(super) fn neighbourhood(diagram: &Diagram, rows: Range<usize>) -> Range<usize> {
    let (own, drawings) = (drawing_rows(diagram, rows), engine::drawings(diagram));
    let is_blank: Vec<bool> = diagram.rows().map(|row| row.trim().is_empty()).collect();
    let is_gap =
        |gap: Range<usize>| gap.len() <= MAX_BLANK_ROWS && is_blank[gap].iter().all(|&is| is);
    let mut rows = own.clone();
    for above in drawings.iter().rev().filter(|other| other.end <= own.start) {
        if !is_gap(above.end..rows.start) || own.start - above.start > MAX_NEIGHBOUR_ROWS {
            break;
        }
        rows.start = above.start;
    }
    for below in drawings.iter().filter(|other| other.start >= own.end) {
        if !is_gap(rows.end..below.start) || below.end - own.end > MAX_NEIGHBOUR_ROWS {
            break;
        }
        rows.end = below.end;
    }
    let text_above = is_blank[..rows.start].iter().rposition(|&is| !is);
    text_above.map_or(0, |row| (row + 2).min(rows.start))..rows.end
}

impl<'a> Workpiece<'a> {
    pub fn new(
        block: Cow<'a, Block>,
        mut rows: Range<usize>,
        settings: &Settings,
    ) -> Result<Self, Refusal> {
        let diagram = block.diagram();
        if diagram.is_grid_table {
            return Err(
                "This table is reStructuredText's own syntax, which redrawing could break.",
            );
        }
        if diagram.may_be_comment_banner() {
            return Err("The walls of this box may be the markers of a comment.");
        }
        let mut lines: Vec<&str> = diagram.rows().take(rows.end).skip(rows.start).collect();
        let read = |lines: &[&str]| {
            Drawing::as_drawn(&lines.join("\n"), diagram.context, settings.ambiguous_width)
        };
        let width = lines.iter().map(|line| line.chars().count()).max();
        if lines.len() * width.unwrap_or(0) > MAX_CELLS {
            return Err("This drawing is too large to redraw. Part it with two blank lines.");
        }
        // The code around a drawing is not its captions.
        if diagram.context == Context::Code {
            let own = rows_around_boxes(&read(&lines)).unwrap_or(0..lines.len());
            rows = rows.start + own.start..rows.start + own.end;
            lines = lines[own].to_vec();
        }
        let margin = margin(&lines, diagram.context).to_owned();
        let bare: Vec<&str> = lines
            .iter()
            .map(|line| line.get(margin.len()..).unwrap_or(""))
            .collect();
        let drawing = read(&bare);
        if is_shown_otherwise(drawing.text()) {
            return Err(
                "This drawing has escapes or styling, which hide its real columns. Take them out first.",
            );
        }
        let mut workpiece = Self {
            block,
            // What only the strict profile reports, such as a lifeline's free end, is no fault.
            settings: Settings {
                profile: Profile::Default,
                disabled: RuleSet::default(),
                ..settings.clone()
            },
            rows,
            margin,
            drawing,
            findings: Vec::new(),
        };
        workpiece.findings = workpiece
            .findings_in(workpiece.drawing.text())
            .unwrap_or_default();
        Ok(workpiece)
    }

    /// Performs an operation at a selection in the block.
    pub fn perform(&self, operation: Operation, selection: &Range<Point>) -> Outcome {
        let straightened = match operation {
            Operation::Tidy => self.straightened(&Scope::Safe),
            Operation::FitBox => self.straightened(&Scope::BoxAt(self.point(selection.start))),
            _ => None,
        };
        let drawing = straightened.as_ref().unwrap_or(&self.drawing);
        match (
            self.at(drawing, selection, |site| operation.apply(site)),
            &straightened,
        ) {
            (Ok(redrawn), _) => self.change(&redrawn),
            (Err(_), Some(drawing)) => {
                let (text, selection) = (drawing.text().to_owned(), None);
                self.change(&Redrawn { text, selection })
            }
            (Err(why), None) if self.findings.is_empty() => Err(why.to_owned()),
            (Err(why), None) => Err(format!("{why} {CROOKED}")),
        }
    }

    /// Puts `name` in place of the label at a span of the drawing, once its box is straight.
    pub fn rename(&self, Span { row, bytes }: &Span, name: &str) -> Outcome {
        let (row, byte) = (*row, bytes.start);
        let straightened = self.straightened(&Scope::BoxAt(Point { row, byte }));
        let drawing = straightened.as_ref().unwrap_or(&self.drawing);
        let [was, is] = [&self.drawing, drawing].map(|it| it.grid.text(Row::from_index(row)));
        let old = &was[bytes.clone()];
        let moved = is.match_indices(old).nth(was[..byte].matches(old).count());
        let byte = moved.map_or(byte, |(byte, _)| byte);
        let cursor = drawing.grid.position(Point { row, byte });
        let site = Site {
            drawing,
            selection: cursor..cursor,
            is_clean: &|text| self.is_clean(text),
        };
        self.change(&ops::rename(&site, name)?)
    }

    /// The document's bytes for a span of the drawing.
    pub fn locate(&self, Span { row, bytes }: Span) -> Range<usize> {
        self.block.locate(&Span {
            row: self.rows.start + row,
            bytes: self.margin.len() + bytes.start..self.margin.len() + bytes.end,
        })
    }

    /// The drawing after some safe fixes, if there are any.
    fn straightened(&self, scope: &Scope) -> Option<Drawing> {
        self.findings.first()?;
        let diagram = self.diagram(self.drawing.text());
        let edits = engine::fix(&diagram, &self.settings, scope);
        edits.first()?;
        self.drawing.reread(&diagram.edited(&edits).text)
    }

    /// Calls `act` with `drawing`, which is this one or made from it, and a selection in the block.
    pub fn at<T>(
        &self,
        drawing: &Drawing,
        selection: &Range<Point>,
        act: impl FnOnce(&Site) -> T,
    ) -> T {
        let position = |point| drawing.grid.position(self.point(point));
        act(&Site {
            drawing,
            selection: position(selection.start)..position(selection.end),
            is_clean: &|text| self.is_clean(text),
        })
    }

    /// A place in the block as a place in the drawing. One outside it is past the end of a row.
    fn point(&self, Point { row, byte }: Point) -> Point {
        let is_inside = self.rows.contains(&row);
        Point {
            row: row.clamp(self.rows.start, self.rows.end - 1) - self.rows.start,
            byte: if is_inside {
                byte.saturating_sub(self.margin.len())
            } else {
                usize::MAX
            },
        }
    }

    /// A text for the drawing, as the engine takes it.
    fn diagram(&self, text: &str) -> Diagram {
        let Diagram { context, frame, .. } = self.block.diagram();
        Diagram {
            text: text.to_owned(),
            context: *context,
            frame: frame.clone(),
            ..Diagram::default()
        }
    }

    fn findings_in(&self, text: &str) -> Option<Vec<Rule>> {
        let findings = engine::check(&self.diagram(text), &self.settings).ok()?;
        Some(findings.into_iter().map(|finding| finding.rule).collect())
    }

    fn is_clean(&self, text: &str) -> bool {
        let count = |rules: &[Rule], rule: &Rule| rules.iter().filter(|&own| own == rule).count();
        let is_old = |new: Vec<Rule>| {
            new.iter()
                .all(|rule| count(&new, rule) <= count(&self.findings, rule))
        };
        self.findings_in(text).is_some_and(is_old)
    }

    fn change(&self, redrawn: &Redrawn) -> Outcome {
        let mut change =
            Change::or_refusal(self.splices(&redrawn.text), "That would change nothing.")?;
        change.selection =
            (redrawn.selection.clone()).and_then(|selection| self.trace(&redrawn.text, selection));
        Ok(change)
    }

    fn splices(&self, text: &str) -> Vec<Splice> {
        let old: Vec<&str> = self
            .block
            .diagram()
            .rows()
            .take(self.rows.end)
            .skip(self.rows.start)
            .collect();
        let with_margin = |row: &str| match row.is_empty() {
            true => self.margin.trim_end().to_owned(),
            false => [&self.margin, row].concat(),
        };
        let new: Vec<String> = text.split('\n').map(with_margin).collect();
        self.block
            .splices(&diff(&old.join("\n"), &new.join("\n"), self.rows.start))
    }

    /// The bytes that a selection in `text` has once that is in the document, whatever the host adds.
    fn trace(&self, text: &str, selection: Range<Point>) -> Option<Range<usize>> {
        let mut rows: Vec<String> = text.split('\n').map(str::to_owned).collect();
        for Point { row, byte } in [selection.end, selection.start] {
            rows.get_mut(row)?.insert(byte, MARK);
        }
        let (mut marks, mut growth) = (Vec::new(), 0);
        for Splice { bytes, text } in self.splices(&rows.join("\n")) {
            let start = bytes.start.checked_add_signed(growth)?;
            marks.extend(text.match_indices(MARK).map(|(byte, _)| start + byte));
            growth += text.len() as isize - bytes.len() as isize;
        }
        let [start, end] = marks[..] else {
            return None;
        };
        Some(start..end - MARK.len_utf8())
    }
}

/// From the first row to the last that has a box, or a line that leads to one.
fn rows_around_boxes(Drawing { model, .. }: &Drawing) -> Option<Range<usize>> {
    let corners = model.boxes.iter().flat_map(|own| own.corners());
    let lines = model
        .edges
        .iter()
        .filter(|edge| edge.reaches_box)
        .flat_map(|edge| edge.positions());
    let rows = corners.chain(lines).map(|at| at.row.index());
    Some(rows.clone().min()?..rows.max()? + 1)
}

/// The tabs, or in code the comment's mark, that all rows start with.
fn margin<'a>(rows: &[&'a str], context: Context) -> &'a str {
    let is_margin = |glyph: char| {
        " \t".contains(glyph) || context == Context::Code && COMMENT_MARKS.contains(&glyph)
    };
    let margins = rows
        .iter()
        .filter(|row| !row.trim().is_empty())
        .map(|row| &row[..row.len() - row.trim_start_matches(is_margin).len()]);
    let shared = margins.reduce(|all, own| {
        &all[..all
            .bytes()
            .zip(own.bytes())
            .take_while(|(a, b)| a == b)
            .count()]
    });
    let shared = shared.unwrap_or("");
    // Further spaces are the drawing's, to move into.
    let marks = shared.trim_end_matches(' ').len();
    let space = usize::from(marks > 0 && !shared[..marks].ends_with('\t'));
    &shared[..shared.len().min(marks + space)]
}
