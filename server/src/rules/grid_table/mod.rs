//! A grid table of reStructuredText, held to the grammar that docutils reads it by.
//!
//! It is no drawing. A bar in a cell is text unless it stands under a `+`, and the spaces that start
//! a cell are syntax. So a table that parses is right, and a repair resizes only a cell's end.

mod columns;
mod parse;
mod redraw;
mod row;

use super::{Finding, Fix, Message, Safety};
use crate::config::Rule;
use crate::grid::{self, Column};
use crate::source::{Diagram, Edit, Point, Span};
use columns::Columns;
use row::{Bar, Row};

#[derive(Default)]
pub(crate) struct Inspection {
    /// One for each crooked row, in order.
    pub findings: Vec<Finding>,
    /// What makes the whole table parse. Half a repair would not.
    pub repair: Option<(Safety, Vec<Edit>)>,
}

/// The spaces before `cursor` count as text.
pub(crate) fn inspect(diagram: &Diagram, cursor: Option<Point>) -> Inspection {
    // A tab's width depends on the table's indent and on docutils' settings.
    if diagram.text.contains('\t') || !diagram.text.contains('\n') {
        return Inspection::default();
    }
    let rows: Vec<Row> = diagram.rows().map(Row::new).collect();
    let parses = parse::is_table(&rows);
    let columns = Columns::of(&rows);
    let repair = (redraw::edits(&rows, &columns, cursor)).filter(|edits| {
        let text = diagram.edited(edits).text;
        !edits.is_empty() && parse::is_table(&Vec::from_iter(text.split('\n').map(Row::new)))
    });
    if parses && repair.is_none() {
        return Inspection::default();
    }
    // A divider that has slipped in a row of the right length merges two cells. So may a bar in text.
    let safety = if parses { Safety::Unsafe } else { Safety::Safe };
    let fix = repair.as_ref().map(|edits| match safety {
        Safety::Safe => Fix::Realign,
        Safety::Unsafe => Fix::Edits {
            title: "Part the merged cells",
            safety,
            edits: edits.clone(),
        },
    });
    let crooked = rows.iter().enumerate().filter_map(|(index, row)| {
        let Some(walls) = &columns.walls[index] else {
            let message = Message::new("table row has no right wall");
            return Some(finding(index, row.bars.last()?, message, None));
        };
        let mut walls = (walls.iter()).map(|wall| (&row.bars[wall.bar], columns.at[wall.column]));
        let (bar, column) = walls.find(|(bar, column)| bar.column != *column)?;
        let at = |message: Message, column| {
            message.column(grid::Row::from_index(index), Column::from_index(column))
        };
        let message = Message::new("table wall ").glyph(bar.glyph).text(" at ");
        let message = at(at(message, bar.column).text(", expected "), column);
        Some(finding(index, bar, message, fix.clone()))
    });
    let mut findings: Vec<Finding> = crooked.collect();
    if findings.is_empty() {
        let message = Message::new("table has a cell that is not closed");
        findings.extend((rows[0].bars.first()).map(|bar| finding(0, bar, message, None)));
    }
    let repair = repair.map(|edits| (safety, edits));
    Inspection { findings, repair }
}

fn finding(row: usize, bar: &Bar, message: Message, fix: Option<Fix>) -> Finding {
    let bytes = bar.byte..bar.byte + 1;
    Finding {
        rule: Rule::Wall,
        span: Span { row, bytes },
        message,
        related: None,
        fix,
        quiet: false,
    }
}
