//! Tells ASCII strokes from the same characters in words and prose, by their neighbours in a row.

use memchr::{memchr, memchr2, memchr3};

use super::{Cell, Kind, Strokes};

/// How far along a row to look for the rest of a border.
const MAX_BORDER_SEARCH: usize = 200;

/// The left and right corner of a border, and the way that they turn.
const CORNER_PAIRS: [(char, char, Strokes); 6] = [
    ('/', '\\', Strokes::DOWN),
    ('\\', '/', Strokes::UP),
    (',', '.', Strokes::DOWN),
    (',', ',', Strokes::DOWN),
    ('`', '\'', Strokes::UP),
    ('`', '`', Strokes::UP),
];

/// Finds the strokes that their own row explains: first the lines, then what meets them. `text` is
/// the row's, and tells which of them are not worth looking for.
pub(super) fn mark_strokes(row: &mut [Cell], text: &str) {
    if memchr2(b'-', b'=', text.as_bytes()).is_some() {
        mark_lines(row);
    }
    for at in 0..row.len() {
        if matches!(row[at].kind(), Kind::Text | Kind::Head)
            && let Some((kind, strokes)) = stroke_at(row, at)
        {
            row[at] = row[at].taken_for(kind, strokes);
        }
    }
    if memchr3(b'/', b'\\', b',', text.as_bytes())
        .or(memchr(b'`', text.as_bytes()))
        .is_some()
    {
        mark_corner_pairs(row);
    }
    if memchr(b'+', text.as_bytes()).is_some() {
        mark_dashed_borders(row);
    }
}

fn mark_lines(row: &mut [Cell]) {
    let mut end = 0;
    while let Some(skipped) = row[end..].iter().position(|&cell| is_dash(cell)) {
        let start = end + skipped;
        let dash = row[start];
        end = start
            + row[start..]
                .iter()
                .take_while(|&&cell| cell == dash)
                .count();
        if is_line(row, start, end) {
            row[start..end].fill(dash.taken_for(Kind::Line, Strokes::HORIZONTAL));
        }
    }
}

/// Finds `+ - - - +`, in which no glyph is a stroke by itself.
fn mark_dashed_borders(row: &mut [Cell]) {
    for left in 0..row.len() {
        if row[left].glyph() != '+' {
            continue;
        }
        let is_next_dash = |pair: &&[Cell]| pair[0].is(Kind::Space) && pair[1].glyph() == '-';
        let dashes = row[left + 1..]
            .chunks_exact(2)
            .take_while(is_next_dash)
            .count();
        let last = left + 2 * dashes;
        let right = last + 1 + usize::from(beside(row, last, 1).is(Kind::Space));
        if dashes < 2 || beside(row, right, 0).glyph() != '+' {
            continue;
        }
        for (corner, side) in [(left, Strokes::RIGHT), (right, Strokes::LEFT)] {
            let strokes = row[corner].strokes() | Strokes::VERTICAL | side;
            row[corner] = row[corner].taken_for(Kind::Joint, strokes);
        }
        for dash in row[left + 2..right].iter_mut().step_by(2) {
            *dash = dash.taken_for(Kind::Line, Strokes::HORIZONTAL);
        }
    }
}

/// Finds the corners that need their twin, since alone they are as often a diagonal or a comma.
fn mark_corner_pairs(row: &mut [Cell]) {
    for left in 0..row.len() {
        let glyph = row[left].glyph();
        let mut pairs = CORNER_PAIRS.iter().filter(|pair| pair.0 == glyph);
        if pairs.clone().next().is_none() || !beside(row, left, 1).is(Kind::Line) {
            continue;
        }
        let is_border = |cell: &&Cell| cell.is_drawn() && !matches!(cell.glyph(), '.' | '\'');
        let right = left + 1 + row[left + 1..].iter().take_while(is_border).count();
        let is_apart =
            beside(row, left, -1).is(Kind::Space) && beside(row, right, 1).is(Kind::Space);
        if let Some(&(.., turn)) = pairs.find(|pair| pair.1 == beside(row, right, 0).glyph())
            && is_apart
            && row[right - 1].is(Kind::Line)
        {
            row[left] = row[left].taken_for(Kind::Joint, turn | Strokes::RIGHT);
            row[right] = row[right].taken_for(Kind::Joint, turn | Strokes::LEFT);
        }
    }
}

fn is_dash(cell: Cell) -> bool {
    matches!(cell.glyph(), '-' | '=')
}

/// Whether it is a `+` that no line runs through.
fn is_loose_plus(cell: Cell) -> bool {
    cell.glyph() == '+' && !cell.has(Strokes::HORIZONTAL)
}

/// The cell that is `offset` columns from `at`.
fn beside(row: &[Cell], at: usize, offset: isize) -> Cell {
    let cell = at.checked_add_signed(offset).and_then(|at| row.get(at));
    cell.copied().unwrap_or(Cell::BLANK)
}

/// Whether a run of `-` or `=` is a line. The shorter it is, the more its neighbours must show:
///
/// ```text
/// lines:  +-+   +- title   |--|   -->   a ---- b
/// text:   a-b   a - b      --flag       a---b
/// ```
fn is_line(row: &[Cell], start: usize, end: usize) -> bool {
    let (before, after) = (beside(row, start, -1), beside(row, end, 0));
    let is_stroke = |c: Cell| c.is_drawn() || matches!(c.glyph(), '+' | '|');
    let is_word = |c: Cell| c.glyph().is_alphanumeric();
    let is_arrow = before.glyph() == '<' || after.glyph() == '>';
    match end - start {
        1 => {
            let is_open = |c: Cell| is_stroke(c) || " <>[].,'`/\\".contains(c.glyph());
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

/// What a character is, once the row's lines are known. `None` leaves it as it is.
fn stroke_at(row: &[Cell], at: usize) -> Option<(Kind, Strokes)> {
    let glyph = row[at].glyph();
    if !matches!(
        glyph,
        '|' | '+' | '.' | '\'' | '<' | '>' | 'v' | 'V' | '^' | '↑' | '↓'
    ) {
        return None;
    }
    let (before, after) = (beside(row, at, -1), beside(row, at, 1));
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
                    after.glyph() == '<' && beside(row, at, 2).kind() == Kind::Line,
                    Strokes::RIGHT,
                );
            Some((Kind::Joint, Strokes::VERTICAL | sides | heads))
        }
        // As in `----++`, where a junction stands against a corner.
        '+' if before.glyph() == '+' && beside(row, at, -2).is(Kind::Line) => {
            Some((Kind::Joint, Strokes::VERTICAL | Strokes::LEFT))
        }
        '.' if stands_apart && left != right => Some((Kind::Joint, Strokes::DOWN | sides)),
        '\'' if stands_apart && left != right => Some((Kind::Joint, Strokes::UP | sides)),
        '>' if left => Some((Kind::Head, Strokes::LEFT)),
        '<' if right => Some((Kind::Head, Strokes::RIGHT)),
        'v' | 'V' if stands_apart => Some((Kind::Head, Strokes::UP)),
        '^' if stands_apart => Some((Kind::Head, Strokes::DOWN)),
        // As in `↑5%`.
        '↑' | '↓' if before.kind() == Kind::Text || after.kind() == Kind::Text => {
            Some((Kind::Text, Strokes::NONE))
        }
        _ => None,
    }
}

/// Finds the strokes among the `+` that only the rows above and below explain: one that stands
/// against a title, and one in a wall.
///
/// ```text
/// +Title---+      |
/// |        |      +
///                 |
/// ```
pub(super) fn mark_anchored_pluses(above: &[Cell], row: &mut [Cell], below: &[Cell]) {
    for at in 0..row.len() {
        if is_against_corner(above, row, below, at) {
            row[at] = row[at].taken_for(Kind::Joint, Strokes::VERTICAL | Strokes::HORIZONTAL);
        }
        if !is_loose_plus(row[at]) {
            continue;
        }
        let (over, under) = (beside(above, at, 0), beside(below, at, 0));
        let (before, after) = (beside(row, at, -1), beside(row, at, 1));
        let is_in_border = || {
            let is_corner = |cell: &Cell| cell.glyph() == '+' && cell.is(Kind::Joint);
            is_dash(before) || is_dash(after) || row.iter().take(MAX_BORDER_SEARCH).any(is_corner)
        };
        if before.is(Kind::Space) && after.is(Kind::Space) {
            let is_wall = |cell: Cell| matches!(cell.glyph(), '|' | '+');
            // As in `+     +-----+`, where a cell spans two rows.
            let is_in_table = || (over.glyph() == '|' || under.glyph() == '|') && is_in_border();
            let is_sum = beside(row, at, -2).is(Kind::Text) && beside(row, at, 2).is(Kind::Text);
            if (is_wall(over) && is_wall(under) || is_in_table()) && !is_sum {
                row[at] = row[at].taken_for(Kind::Bar, Strokes::VERTICAL);
            }
        } else if (over.glyph() == '|' || under.glyph() == '|') && is_in_border() {
            let mut strokes = row[at].strokes() | Strokes::VERTICAL;
            for (neighbour, stroke, head) in
                [(before, Strokes::LEFT, '<'), (after, Strokes::RIGHT, '>')]
            {
                let glyph = neighbour.glyph();
                if glyph.is_alphanumeric() || is_dash(neighbour) || glyph == head {
                    strokes = strokes | stroke;
                }
            }
            row[at] = row[at].taken_for(Kind::Joint, strokes);
            if is_dash(before) {
                row[at - 1] = before.taken_for(Kind::Line, Strokes::HORIZONTAL);
            }
            if is_dash(after) {
                row[at + 1] = after.taken_for(Kind::Line, Strokes::HORIZONTAL);
            }
        }
    }
}

/// Whether a `+` is a junction whose border goes on for one more column, to its corner.
///
/// ```text
///      |
/// +----++
/// | Ash |
/// ```
fn is_against_corner(above: &[Cell], row: &[Cell], below: &[Cell], at: usize) -> bool {
    let has_wall_next = |inside: &[Cell], outside: &[Cell]| {
        beside(inside, at, 1).glyph() == '|'
            && beside(inside, at, 0).glyph() != '|'
            && beside(outside, at, 0).glyph() != ' '
    };
    row[at].glyph() == '+'
        && beside(row, at, 1).glyph() == '+'
        && beside(row, at, -1).is(Kind::Line)
        && (has_wall_next(above, below) || has_wall_next(below, above))
}
