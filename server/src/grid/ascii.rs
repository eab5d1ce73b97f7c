//! Tells ASCII strokes from the same characters in words and prose, by their neighbours in a row.

use std::ops::Range;

use super::layout::Piece;
use super::{Cell, Kind, Strokes};

/// How far along a row to look for the rest of a border.
const MOST_BORDER: usize = 200;

/// Rules out, by the bytes on each side, most of the punctuation and letters in running text.
#[inline]
pub(super) fn may_be_stroke([before, byte, after]: [u8; 3]) -> bool {
    let may_be_line = |byte: u8| matches!(byte, b'-' | b'=' | 0x80..);
    let is_by_word = || before.is_ascii_alphanumeric() || after.is_ascii_alphanumeric();
    match byte {
        b'.' | b'\'' => (may_be_line(before) || may_be_line(after)) && !is_by_word(),
        b'>' => may_be_line(before),
        b'<' => may_be_line(after),
        b'v' | b'V' | b'^' => !is_by_word(),
        b'-' | b'=' if after != byte && before != b'+' && after != b'+' => {
            !is_by_word() && [before, after] != [b' '; 2]
        }
        _ => true,
    }
}

/// Classifies the cells of a row's `pieces`. Says whether that leaves a `+` that no line runs through.
pub(super) fn mark_strokes(row: &mut [Cell], pieces: &[Piece]) -> bool {
    for Range { start, end } in columns(pieces) {
        if matches!(row[start].glyph(), '-' | '=') && is_line(row, start, end) {
            let line = row[start].taken_for(Kind::Line, Strokes::HORIZONTAL);
            row[start..end].fill(line);
        }
    }
    let mut has_loose_plus = false;
    for Range { start: at, .. } in columns(pieces) {
        if let Some((kind, strokes)) = stroke_at(row, at) {
            row[at] = row[at].taken_for(kind, strokes);
        }
        has_loose_plus |= is_loose_plus(row[at]);
    }
    has_loose_plus
}

fn columns(pieces: &[Piece]) -> impl Iterator<Item = Range<usize>> {
    let visible = pieces.iter().filter(|piece| !piece.columns.is_empty());
    visible.map(|piece| piece.columns.start as usize..piece.columns.end as usize)
}

fn is_loose_plus(cell: Cell) -> bool {
    cell.glyph() == '+' && !cell.has(Strokes::HORIZONTAL)
}

fn cell(row: &[Cell], at: usize) -> Cell {
    row.get(at).copied().unwrap_or(Cell::BLANK)
}

fn is_line(row: &[Cell], start: usize, end: usize) -> bool {
    let (before, after) = (cell(row, start.wrapping_sub(1)), cell(row, end));
    let is_drawn = |c: Cell| matches!(c.kind(), Kind::Line | Kind::Bar | Kind::Joint | Kind::Head);
    let is_stroke = |c: Cell| is_drawn(c) || matches!(c.glyph(), '+' | '|');
    let is_word = |c: Cell| c.glyph().is_alphanumeric();
    let is_arrow = before.glyph() == '<' || after.glyph() == '>';
    match end - start {
        1 => {
            let is_open =
                |c: Cell| is_stroke(c) || matches!(c.glyph(), ' ' | '<' | '>' | '[' | ']');
            let is_corner = |c: Cell| c.glyph() == '+' || c.kind() == Kind::Joint;
            is_stroke(before) && is_stroke(after)
                || (is_corner(before) || is_corner(after))
                    && is_open(before)
                    && is_open(after)
                    && (row[start].glyph() == '-' || before.glyph() == ' ')
        }
        2 if is_word(after) => {
            before.glyph() == '+' || before.glyph() == '<' && after.glyph() != ' '
        }
        2 => is_stroke(before) || is_stroke(after) || is_arrow && row[start].glyph() == '-',
        _ => !(is_word(before) && is_word(after)) || end - start > 3,
    }
}

fn stroke_at(row: &[Cell], at: usize) -> Option<(Kind, Strokes)> {
    let glyph = row[at].glyph();
    if !matches!(
        glyph,
        '|' | '+' | '.' | '\'' | '<' | '>' | 'v' | 'V' | '^' | '↑' | '↓'
    ) {
        return None;
    }
    let (before, after) = (cell(row, at.wrapping_sub(1)), cell(row, at + 1));
    let (left, right) = (before.kind() == Kind::Line, after.kind() == Kind::Line);
    let side = |is: bool, stroke: Strokes| if is { stroke } else { Strokes::NONE };
    let sides = side(left, Strokes::LEFT) | side(right, Strokes::RIGHT);
    let is_apart = |c: Cell| matches!(c.kind(), Kind::Space | Kind::Line);
    let stands_apart = is_apart(before) && is_apart(after);
    match glyph {
        '|' => Some((Kind::Bar, Strokes::VERTICAL)),
        '+' if left || right => {
            let heads = side(before.kind() == Kind::Head, Strokes::LEFT)
                | side(
                    after.glyph() == '<' && cell(row, at + 2).kind() == Kind::Line,
                    Strokes::RIGHT,
                );
            Some((Kind::Joint, Strokes::VERTICAL | sides | heads))
        }
        '.' if stands_apart && left != right => Some((Kind::Joint, Strokes::DOWN | sides)),
        '\'' if stands_apart && left != right => Some((Kind::Joint, Strokes::UP | sides)),
        '>' if left => Some((Kind::Head, Strokes::LEFT)),
        '<' if right => Some((Kind::Head, Strokes::RIGHT)),
        'v' | 'V' if stands_apart => Some((Kind::Head, Strokes::UP)),
        '^' if stands_apart => Some((Kind::Head, Strokes::DOWN)),
        '↑' | '↓' if before.kind() == Kind::Text || after.kind() == Kind::Text => {
            Some((Kind::Text, Strokes::NONE))
        }
        _ => None,
    }
}

/// Takes for a joint each `+` that its row alone does not explain, but a bar above or below does:
/// one that stands against a title, or in a wall.
pub(super) fn mark_anchored_pluses(
    above: &[Cell],
    row: &mut [Cell],
    below: &[Cell],
    pieces: &[Piece],
) {
    for Range { start: at, .. } in columns(pieces) {
        if !is_loose_plus(row[at]) {
            continue;
        }
        let (over, under) = (cell(above, at), cell(below, at));
        let (before, after) = (cell(row, at.wrapping_sub(1)), cell(row, at + 1));
        let is_dash = |c: Cell| matches!(c.glyph(), '-' | '=');
        let is_in_border = || {
            is_dash(before)
                || is_dash(after)
                || row
                    .iter()
                    .take(MOST_BORDER)
                    .any(|c| c.glyph() == '+' && c.kind() == Kind::Joint)
        };
        if before.kind() == Kind::Space && after.kind() == Kind::Space {
            let is_wall = |c: Cell| matches!(c.glyph(), '|' | '+');
            let is_sum = [at.wrapping_sub(2), at + 2]
                .iter()
                .all(|&side| cell(row, side).kind() == Kind::Text);
            if is_wall(over) && is_wall(under) && !is_sum {
                row[at] = row[at].taken_for(Kind::Bar, Strokes::VERTICAL);
            }
        } else if (over.glyph() == '|' || under.glyph() == '|') && is_in_border() {
            let mut strokes = row[at].strokes() | Strokes::VERTICAL;
            for (neighbour, stroke) in [
                (at.wrapping_sub(1), Strokes::LEFT),
                (at + 1, Strokes::RIGHT),
            ] {
                if cell(row, neighbour).glyph().is_alphanumeric() || is_dash(cell(row, neighbour)) {
                    strokes = strokes | stroke;
                }
                if is_dash(cell(row, neighbour)) {
                    row[neighbour] = row[neighbour].taken_for(Kind::Line, Strokes::HORIZONTAL);
                }
            }
            row[at] = row[at].taken_for(Kind::Joint, strokes);
        }
    }
}
