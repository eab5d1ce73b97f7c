//! Drawings and rows that only look crooked, and so must not be realigned.

use std::cell::OnceCell;

use memchr::memchr3_iter;

use super::regions;
use crate::grid::{Column, Grid, Kind, Row, Strokes};
use crate::model::{Mark, Opaque, OpaqueKind, RailId, Rails};
use crate::source::may_hold_drawing;

/// Whether the text is laid out otherwise when it is shown, so that its columns mean nothing.
pub(crate) fn is_shown_otherwise(text: &str) -> bool {
    const ESCAPE: u8 = 0x1b;
    memchr3_iter(ESCAPE, b'<', b'\\', text.as_bytes()).any(|at| {
        let (before, rest) = text.split_at(at);
        let is_in_drawn_row = || {
            let halves = [before.rsplit('\n').next(), rest.split('\n').next()];
            halves.into_iter().flatten().any(may_hold_drawing)
        };
        match rest.as_bytes()[0] {
            b'<' => closes_a_style(rest) && is_in_drawn_row(),
            b'\\' => is_escaped_row_end(before, rest),
            _ => is_in_drawn_row(),
        }
    })
}

/// Whether a top border ends in a written `\n`, as in a drawing that is folded into a string.
fn is_escaped_row_end(before: &str, escape: &str) -> bool {
    let corners = ["┐", "╮", "┓", "╗", "--+", "==+"];
    (escape.starts_with(r"\n") || escape.starts_with(r"\r\n"))
        && corners.iter().any(|corner| before.ends_with(corner))
}

/// Whether `text` starts with a styling tag's end. Like terminal escapes, those take no room.
fn closes_a_style(text: &str) -> bool {
    let names = [
        "b>", "i>", "u>", "em>", "strong>", "span>", "font>", "mark>",
    ];
    text.strip_prefix("</")
        .is_some_and(|rest| names.iter().any(|name| rest.starts_with(name)))
}

/// The rows whose strokes stand where their text puts them: those of Markdown tables, commit
/// graphs, circuits and banners. So do the walls of a box drawn with gaps, which skip every other row.
#[derive(Default)]
pub(super) struct FrozenRows(OnceCell<Vec<bool>>);

impl FrozenRows {
    /// For each row, whether it is one. Found when first asked for, which in most diagrams is never.
    pub fn of(&self, grid: &Grid) -> &[bool] {
        self.0.get_or_init(|| frozen_rows(grid))
    }
}

fn frozen_rows(grid: &Grid) -> Vec<bool> {
    let is_foreign = grid
        .rows()
        .any(|row| may_be_foreign(grid, row) && is_foreign_row(grid.text(row)));
    let mut is_frozen = vec![is_foreign; grid.height() as usize];
    for Opaque { rect, kind } in regions::find(grid) {
        if kind == OpaqueKind::PipeTable {
            is_frozen[rect.top.index()..=rect.bottom.index()].fill(true);
        }
    }
    is_frozen
}

/// Whether a row has `─ ─`, `: ─`, or a `|` beside a slash or an underscore.
fn may_be_foreign(grid: &Grid, row: Row) -> bool {
    grid.strokes(row).any(|(columns, cell)| {
        let glyph = |offset| grid.at(row, columns.start + offset).glyph();
        match cell.glyph() {
            '─' => matches!(glyph(-2), '─' | ':') && glyph(-1) == ' ',
            '|' => matches!(glyph(1), '\\' | '/' | '_') || glyph(-1) == '_',
            _ => false,
        }
    })
}

fn is_foreign_row(text: &str) -> bool {
    let is_branching = text.bytes().all(|byte| b"|/\\ ".contains(&byte))
        && (text.contains("|\\") || text.contains("|/"));
    let is_wire = text.contains(": ─") && text.contains('┤');
    let is_banner =
        text.contains('_') && text.matches("|_").count() + text.matches("_|").count() > 2;
    is_branching || is_wire || has_dashed_corner(text) || is_banner
}

/// Whether a row has the corner of a box that is drawn with gaps.
pub(super) fn has_dashed_corner(row: &str) -> bool {
    let corners = ["┌ ─ ─", "─ ─ ┐", "└ ─ ─", "─ ─ ┘"];
    row.contains("─ ─") && corners.iter().any(|corner| row.contains(corner))
}

/// Whether a bar is one end of `|--width--|`, with no line coming down into it.
pub(super) fn caps_a_measure(grid: &Grid, row: Row, column: Column) -> bool {
    let is_dash = |column| grid.at(row, column).glyph() == '-';
    grid.at(row, column).glyph() == '|'
        && is_dash(column - 1) != is_dash(column + 1)
        && !grid.at(row - 1, column).has(Strokes::DOWN)
}

/// Whether a rail is the trunk of a tree: only branches to the right, with only trunks before it.
pub(super) fn is_tree(grid: &Grid, rails: &Rails, rail: RailId) -> bool {
    let marks = || rails.along(rail).map(|id| &rails.marks[id]);
    let is_branch = |mark: &Mark| {
        let cells = &grid.cells(mark.row)[mark.end().index()..];
        let after = cells.iter().take(8).find(|cell| cell.kind() != Kind::Line);
        mark.is(Kind::Joint)
            && mark.has(Strokes::UP | Strokes::RIGHT)
            && !mark.has(Strokes::LEFT)
            && after.is_none_or(|cell| matches!(cell.kind(), Kind::Space | Kind::Text | Kind::Head))
    };
    let is_leading = |mark: &Mark| {
        let before = &grid.cells(mark.row)[..mark.column.index()];
        before
            .iter()
            .rev()
            .take(200)
            .all(|cell| matches!(cell.kind(), Kind::Space | Kind::Bar))
    };
    marks().any(is_branch)
        && marks().all(|mark| (mark.is(Kind::Bar) || is_branch(mark)) && is_leading(mark))
}
