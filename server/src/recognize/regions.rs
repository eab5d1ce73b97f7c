//! Finds the opaque regions: text that uses the glyphs of a diagram by rules of its own.

use super::sheet::Sheet;
use crate::grid::{Cell, Column, Grid, Position, Rect, Row};
use crate::model::{Opaque, OpaqueKind, Owner};

/// Finds the regions, and gives them the cells that no box has.
pub(super) fn claim(sheet: &mut Sheet) -> Vec<Opaque> {
    let regions = find(sheet.grid);
    for row in regions.iter().flat_map(|region| region.rect.rows()) {
        for column in Column(0).until(sheet.grid.end(row)) {
            let at = Position::new(row, column);
            if sheet.is_free(at) {
                sheet.cells.claim(at, Owner::Opaque);
            }
        }
    }
    regions
}

/// The regions, from the top down. Each is some whole rows.
pub(super) fn find(grid: &Grid) -> Vec<Opaque> {
    let mut regions = Vec::new();
    let (mut row, mut floor) = (Row(0), Row(0));
    while grid.has_row(row) {
        let Some(kind) = telltale(grid, row) else {
            row += 1;
            continue;
        };
        let belongs = |&row: &Row| is_part(kind, grid.text(row));
        let top = floor
            .until(row)
            .rev()
            .take_while(belongs)
            .last()
            .unwrap_or(row);
        let below = (row + 1).until(Row(grid.height()));
        let bottom = below.take_while(belongs).last().unwrap_or(row);
        regions.push(rows(grid, kind, top, bottom));
        (row, floor) = (bottom + 1, bottom + 1);
    }
    regions
}

fn rows(grid: &Grid, kind: OpaqueKind, top: Row, bottom: Row) -> Opaque {
    let end = top.through(bottom).map(|row| grid.end(row)).max();
    let rect = Rect {
        top,
        left: Column(0),
        bottom,
        right: end.unwrap_or_default() - 1,
    };
    Opaque { rect, kind }
}

/// The kind of region that a row gives away.
fn telltale(grid: &Grid, row: Row) -> Option<OpaqueKind> {
    let text = grid.text(row);
    if is_ruler(text) {
        Some(OpaqueKind::Packet)
    } else if is_table_rule(text) && grid.text(row - 1).contains('|') {
        Some(OpaqueKind::PipeTable)
    } else if has_shadows(grid, row) {
        Some(OpaqueKind::Lettering)
    } else {
        None
    }
}

fn is_part(kind: OpaqueKind, row: &str) -> bool {
    match kind {
        OpaqueKind::PipeTable => row.contains('|') && !row.contains("+-"),
        OpaqueKind::Lettering => row.contains('█') || row.contains("╚═"),
        _ => !row.trim().is_empty(),
    }
}

/// Whether a drawing is a packet's layout, whose rows are ragged on purpose.
pub(super) fn is_packet_layout(grid: &Grid) -> bool {
    grid.rows().any(|row| is_ruler(grid.text(row)))
}

/// `+-+-+-+-+-+-+-+-+`, or the bit numbers `0 1 2 3 4 5 6 7 8 9 0 1 2 3 4 5`.
fn is_ruler(row: &str) -> bool {
    let is_digit = |word: &&str| matches!(word.as_bytes(), [b'0'..=b'9']);
    row.contains("+-+-+-+-+-+-+-+-+")
        || (row.contains("3 4 5 6") || row.contains("6 5 4 3"))
            && row.split(' ').filter(is_digit).count() >= 16
}

/// `|---|:--|`, under the head of a Markdown table.
fn is_table_rule(row: &str) -> bool {
    let row = row.trim();
    row.bytes().all(|byte| b"|-: ".contains(&byte))
        && row.contains('|')
        && row.contains('-')
        && !row.contains("  ")
}

/// `██╗  ██╗`: block letters whose shadows are drawn with double lines.
fn has_shadows(grid: &Grid, row: Row) -> bool {
    let is_shadow = |pair: &&[Cell]| pair[0].glyph() == '█' && "╗╔║╝".contains(pair[1].glyph());
    grid.text(row).contains('█') && grid.cells(row).windows(2).filter(is_shadow).count() > 1
}

/// Whether a row has the shadows of block letters, or those under their feet.
pub(super) fn is_lettering(grid: &Grid, row: Row) -> bool {
    has_shadows(grid, row) || grid.text(row).contains("╚═") && has_shadows(grid, row - 1)
}

/// Whether a glyph on a row of lettering is part of a letter's shadow.
pub(super) fn is_shadow(grid: &Grid, Position { row, column }: Position) -> bool {
    "╗╔║╝╚".contains(grid.at(row, column).glyph())
}
