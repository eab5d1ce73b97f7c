//! The first promise: a safe fix only resizes runs of spaces and of horizontal line.
//!
//! The edits that users get are derived here, from the two texts alone, so a fault anywhere in the
//! repair can cost a fix but cannot damage any text.

use crate::grid::{Cell, Column, Grid, Kind, Row, Strokes};
use crate::source::Edit;

/// The smallest edits from `before` to `after`, or `None` if they would break the promise.
pub(crate) fn resizes(before: &Grid, after: &Grid) -> Option<Vec<Edit>> {
    let mut edits = Vec::new();
    for row in before
        .rows()
        .filter(|&row| after.has_row(row) && before.text(row) != after.text(row))
    {
        resize_row(before, after, row, &mut edits)?;
    }
    (before.height() == after.height()).then_some(edits)
}

fn resize_row(before: &Grid, after: &Grid, row: Row, edits: &mut Vec<Edit>) -> Option<()> {
    let (old, new) = (before.cells(row), after.cells(row));
    let run = |cells: &[Cell], at: usize, glyph| {
        cells[at..]
            .iter()
            .take_while(|cell| cell.glyph() == glyph)
            .count()
    };
    let last_tab = before
        .has_tab()
        .then(|| old.iter().rposition(|cell| cell.glyph() == '\t'))
        .flatten();
    let (mut i, mut j) = (0, 0);
    let first_edit = edits.len();
    while i < old.len() {
        let same = old[i..]
            .iter()
            .zip(&new[j..])
            .take_while(|(old, new)| {
                old.glyph() == new.glyph()
                    && old.kind() == Kind::Text
                    && old.width() == 1
                    && new.width() == 1
            })
            .count();
        if same > 0 {
            (i, j) = (i + same, j + same);
            continue;
        }
        let is_spaces = old[i].glyph() == ' ' || new.get(j)?.glyph() == ' ';
        let glyph = if is_spaces { ' ' } else { old[i].glyph() };
        let (had, has) = if is_spaces || old[i].kind() == Kind::Line {
            (run(old, i, glyph), run(new, j, glyph))
        } else {
            (
                old[i].width() as usize,
                new.get(j)
                    .filter(|cell| cell.width() == old[i].width())?
                    .width() as usize,
            )
        };

        if had != has {
            let neighbours = [
                i.checked_sub(1).map(|left| old[left]),
                old.get(i + had).copied(),
            ];
            let is_allowed = if is_spaces {
                // A `→` that ends no line has a shaft of its own, and need not touch anything.
                let is_after_arrow = matches!(old[..i], [.., shaft, head]
                    if head.glyph() == '→' && !shaft.is(Kind::Line));
                had == 0 && is_after_arrow || may_respace(neighbours, had, has)
            } else {
                has > 0 && new[j].kind() == Kind::Line
            };
            if !is_allowed || last_tab.is_some_and(|tab| i < tab || has_own_tabs(before, row)) {
                return None;
            }
            let glyph_width = if is_spaces {
                1
            } else {
                old[i].width() as usize
            };
            let text = glyph
                .encode_utf8(&mut [0; 4])
                .repeat(has.saturating_sub(had) / glyph_width);
            let columns = Column::from_index(i + had.min(has))..Column::from_index(i + had);
            edits.push(Edit {
                span: before.span_of(row, columns),
                text,
            });
        }
        (i, j) = (i + had, j + has);
        if j > new.len() || had + has == 0 {
            return None;
        }
    }
    let (text, mut rest, mut copied) = (before.text(row), after.text(row), 0);
    for Edit {
        span,
        text: inserted,
    } in &edits[first_edit..]
    {
        rest = rest.strip_prefix(&text[copied..span.bytes.start])?;
        rest = rest.strip_prefix(inserted)?;
        copied = span.bytes.end;
    }
    (rest == &text[copied..]).then_some(())
}

/// Whether a row's tabs differ from those of a drawn row next to it, so that no one can say which
/// columns face each other.
fn has_own_tabs(grid: &Grid, row: Row) -> bool {
    let up_to_last_tab = |row| grid.text(row).rsplit_once('\t').map(|(start, _)| start);
    let is_drawn = |row| grid.strokes(row).next().is_some();
    let differs = |other| is_drawn(other) && up_to_last_tab(other) != up_to_last_tab(row);
    differs(row - 1) || differs(row + 1)
}

fn may_respace([left, right]: [Option<Cell>; 2], had: usize, has: usize) -> bool {
    let (Some(left), Some(right)) = (left, right) else {
        // An indent may come and go. Trailing spaces stay as they are.
        return right.is_some();
    };
    let is_drawn_sideways = |cell: Cell| {
        cell.kind() == Kind::Line
            || cell.kind() == Kind::Head && cell.strokes().has_any(Strokes::HORIZONTAL)
    };
    let is_in_label = left.kind() == Kind::Text && right.kind() == Kind::Text;
    match had {
        0 => !is_in_label && !is_drawn_sideways(left) && !is_drawn_sideways(right),
        _ if is_in_label => had >= 2 && has >= 2,
        _ => has > 0,
    }
}
