//! A block with the lines that it stands on, as they were at some time.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;

use super::carry::applied;
use crate::config::{Rule, Settings};
use crate::edit::{Drawing, Run, diff};
use crate::grid::{Footing, Grid, Position, StrokeEnd};
use crate::model::EdgeKind;
use crate::recognize::{drawings, is_shown_otherwise};
use crate::source::{Block, Context, Point, may_hold_drawing};

/// A larger block is not copied for a keystroke, and is left to the stateless repair.
const MAX_BYTES: usize = 64 << 10;
/// Marks the cursor's place on the way from a drawing's text to the file's. No text has it.
const CURSOR: char = '\u{ffff}';

pub(super) struct Page {
    pub block: Block,
    /// Whole lines, from the document's byte `start` on.
    pub text: String,
    pub start: usize,
    /// How many bytes of the document follow.
    rest: usize,
}

/// One drawing of a page.
pub(super) struct Sheet {
    pub drawing: Arc<Drawing>,
    /// The block's row at which it starts.
    pub first_row: usize,
}

/// A page's text after a run of typing, and the cursor's byte in that.
pub(super) struct Redrawn {
    pub start: usize,
    pub text: String,
    pub cursor: usize,
}

impl Page {
    pub fn new(block: &Block, document: &Rope) -> Option<Self> {
        let extent = block.extent();
        let start = document.line_to_byte(document.byte_to_line(extent.start));
        let end = document.line_to_byte(document.byte_to_line(extent.end) + 1);
        // A grid table has a repair of its own, which knows its syntax.
        let is_drawing = may_hold_drawing(&block.diagram().text) && !block.diagram().is_grid_table;
        (end - start <= MAX_BYTES && is_drawing).then(|| Self {
            block: block.clone(),
            text: document.byte_slice(start..end).to_string(),
            start,
            rest: document.len_bytes() - end,
        })
    }

    /// Whether some bytes of the document, which now has `length` of them, are on this page.
    pub fn holds(&self, bytes: &Range<usize>, length: usize) -> bool {
        self.start <= bytes.start && bytes.end <= length - self.rest
    }

    /// What stands in its place in the document now.
    pub fn now(&self, document: &Rope) -> String {
        let bytes = self.start..document.len_bytes() - self.rest;
        document.byte_slice(bytes).to_string()
    }

    /// The drawing at a byte of the document, if typing there is ours to follow, and that place in it.
    pub fn drawing_at(&self, byte: usize, settings: &Settings) -> Option<(Sheet, Point)> {
        let (diagram, mut point) = (self.block.diagram(), self.block.point_at(byte)?);
        let row_start = self.block.row_start(point.row);
        let row = diagram.rows().nth(point.row)?;
        let is_plain = row_start <= byte && self.text[row_start - self.start..].starts_with(row);
        let is_framed = diagram.frame.is_some() || !settings.file_frames.is_empty();
        let is_muted = diagram
            .suppressed
            .union(settings.disabled)
            .contains(Rule::Wall);
        if !is_plain || is_framed || is_muted || diagram.may_be_comment_banner() {
            return None;
        }
        let (first_row, text) =
            drawing_on(&diagram.text, point.row).filter(|(_, own)| !is_shown_otherwise(own))?;
        let drawing = Drawing::read(text, diagram.context, settings.ambiguous_width)?;
        point.row -= first_row;
        let model = &drawing.model;
        let is_lifeline = |kind| matches!(kind, EdgeKind::Lifeline(_) | EdgeKind::Message);
        let is_ours = !model.boxes.is_empty()
            || diagram.context != Context::Code
                && (model.edges.iter().any(|edge| is_lifeline(edge.kind))
                    || is_before_joint(&drawing.grid, point));
        let drawing = Arc::new(drawing);
        is_ours.then_some((Sheet { drawing, first_row }, point))
    }

    /// This page with one of its drawings as `run` shows it.
    pub fn redrawn(&self, sheet: &Sheet, run: &Run) -> Option<Redrawn> {
        let Point { row, byte } = run.cursor();
        let above: usize = run
            .text()
            .split('\n')
            .take(row)
            .map(|own| own.len() + 1)
            .sum();
        let mut marked = run.text().to_owned();
        marked.insert(above + byte, CURSOR);
        let edits = diff(sheet.drawing.text(), &marked, sheet.first_row);
        let marked = applied(&self.text, self.start, &self.block.splices(&edits));
        let (before, after) = marked.split_once(CURSOR)?;
        (!after.contains(CURSOR)).then(|| Redrawn {
            start: self.start,
            text: [before, after].concat(),
            cursor: before.len(),
        })
    }
}

/// The first row and the text of the drawing on a row of a block. Columns of text that stand under
/// it, after a blank row, come with it, since they have to follow its boxes.
fn drawing_on(text: &str, row: usize) -> Option<(usize, &str)> {
    let all = drawings(text);
    let index = all.iter().position(|own| own.rows.contains(&row))?;
    let (own, next) = (&all[index].rows, all.get(index + 1));
    let rows: Vec<&str> = text.split('\n').collect();
    let below = &rows[own.end..next.map_or(rows.len(), |next| next.rows.start)];
    let paragraph = below
        .iter()
        .skip(1)
        .take_while(|row| !row.trim().is_empty());
    let is_in_columns = paragraph.clone().any(|row| row.trim_end().contains("   "));
    let end = own.end
        + if is_in_columns {
            1 + paragraph.count()
        } else {
            0
        };
    let start_of = |row| rows[..row].iter().map(|own| own.len() + 1).sum::<usize>();
    Some((own.start, &text[start_of(own.start)..start_of(end) - 1]))
}

/// Whether typing at a point would push a stroke off the one that it meets, as in a bare table.
fn is_before_joint(grid: &Grid, point: Point) -> bool {
    let Position { row, column } = grid.position(point);
    let rest = column.until(grid.end(row));
    let mut ends = rest.flat_map(|column| StrokeEnd::of(grid, Position::new(row, column)));
    ends.any(|end| end.footing(grid) == Footing::Joint && end.is_drawing(grid))
}
