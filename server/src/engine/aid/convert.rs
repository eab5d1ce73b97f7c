//! Redraws lines in Unicode or in ASCII, glyph for glyph, so that nothing moves.

use super::push_joined;
use crate::config::{AmbiguousWidth, Profile};
use crate::engine::reading::Reading;
use crate::engine::realign::Realigner;
use crate::grid::{Cell, Grid, Kind, Strokes};
use crate::recognize::Role::LeftWall;
use crate::recognize::structure::{Direction, Pen, Place, Structure};
use crate::source::{Context, Edit};

pub(super) fn to_unicode(reading: &Reading, realigner: &Realigner) -> Option<Vec<Edit>> {
    // A line of one column has no counterpart two columns wide.
    if realigner.settings.ambiguous_width == AmbiguousWidth::Wide {
        return None;
    }
    let mut structure = survey(reading, realigner);
    let mut edits = Vec::new();
    for (place, cell) in
        cells(reading, realigner.context).filter(|(_, cell)| cell.glyph().is_ascii())
    {
        let is_crossing = || {
            cell.glyph() == '+'
                && cell.kind() == Kind::Text
                && structure.joins(place).has(Strokes::VERTICAL)
        };
        if !is_crossing() && !structure.is_stroke(place) && !structure.is_short_stroke(place) {
            continue;
        }
        let glyph = match (cell.kind(), cell.glyph()) {
            (Kind::Head, _) => ['▲', '▼', '◀', '▶'][Direction::of_head(cell) as usize],
            (_, '<') => '◀',
            (_, '>') => '▶',
            (_, '=') => '═',
            (_, '-') => '─',
            (Kind::Bar, _) => {
                pen(&reading.grid, place).glyph(Strokes::VERTICAL | divider(reading, place))
            }
            (_, '+') => pen(&reading.grid, place).glyph(junction(&structure, reading, place)),
            _ => Pen::ROUNDED.glyph(cell.strokes() | structure.joins(place)),
        };
        replace(&mut edits, &reading.grid, place, &glyph.to_string());
    }
    Some(edits)
}

pub(super) fn to_ascii(reading: &Reading, realigner: &Realigner) -> Option<Vec<Edit>> {
    let mut structure = survey(reading, realigner);
    let mut edits = Vec::new();
    for (place, cell) in
        cells(reading, realigner.context).filter(|(_, cell)| !cell.glyph().is_ascii())
    {
        if !structure.is_stroke(place) {
            continue;
        }
        let glyph = match cell.kind() {
            Kind::Head => ['^', 'v', '<', '>'][Direction::of_head(cell) as usize],
            Kind::Line if cell.glyph() == '═' => '=',
            _ => Pen::ASCII.glyph(cell.strokes()),
        };
        let text = match (cell.width(), glyph) {
            (1, _) => glyph.to_string(),
            (_, '>') => "->".to_owned(),
            (_, '=') => "==".to_owned(),
            _ if cell.has(Strokes::RIGHT) => format!("{glyph}-"),
            _ => format!("{glyph} "),
        };
        replace(&mut edits, &reading.grid, place, &text);
    }
    Some(edits)
}

fn survey<'a>(reading: &'a Reading, realigner: &Realigner) -> Structure<'a> {
    // Code has no lines of its own to follow, but the dividers in its boxes are wanted.
    let context = match realigner.context {
        Context::Code => Context::Prose,
        other => other,
    };
    Structure::survey(&reading.grid, &reading.shape, context, Profile::Default)
}

/// The glyphs that may be strokes, in reading order. In code, only on the rows of its boxes.
fn cells<'a>(reading: &'a Reading, context: Context) -> impl Iterator<Item = (Place, Cell)> + 'a {
    let Reading { grid, shape, .. } = reading;
    let is_open = move |&row: &usize| {
        context != Context::Code
            || shape
                .marks
                .on(row)
                .any(|mark| matches!(shape.role(mark), LeftWall(_)))
    };
    let on_row = |row| {
        (0..)
            .map(move |column| Place::new(row, column))
            .zip(grid.cells(row).iter().copied())
    };
    (0..grid.height())
        .filter(is_open)
        .flat_map(on_row)
        .filter(|(_, cell)| {
            cell.width() > 0
                && (cell.strokes() != Strokes::NONE
                    || matches!(cell.glyph(), '+' | '-' | '<' | '>'))
        })
}

fn replace(edits: &mut Vec<Edit>, grid: &Grid, place: Place, text: &str) {
    let span = grid.span(place.row, place.column);
    let text = text.to_owned();
    push_joined(edits, Edit { span, text });
}

/// The pen for a joint, which takes after the lines that meet in it.
fn pen(grid: &Grid, place: Place) -> Pen {
    let neighbour = |ways: [Direction; 2], kind, or| {
        let mut cells = ways
            .into_iter()
            .map(|way| place.moved(way, 1))
            .map(|at| grid.at(at.row, at.column));
        let glyph = cells
            .find(|cell| cell.kind() == kind)
            .map(|cell| cell.glyph());
        glyph
            .filter(|&glyph| glyph != '-' && glyph != '|')
            .unwrap_or(or)
    };
    let across = neighbour([Direction::Left, Direction::Right], Kind::Line, '─');
    Pen::matching(
        across,
        neighbour([Direction::Up, Direction::Down], Kind::Bar, '│'),
    )
}

/// The strokes of a `+`. Where no bar reaches it, it opens towards the text that it is for.
fn junction(structure: &Structure, Reading { grid, shape, .. }: &Reading, place: Place) -> Strokes {
    let (strokes, marks) = (structure.joins(place), &shape.marks);
    let above = place.row.wrapping_sub(1);
    let is_branch = !strokes.has(Strokes::LEFT)
        && marks.at(place.row, place.column).is_some_and(|own| {
            !marks.on(place.row).contains(&(own + 1)) || !marks[own].is_joined_to(&marks[own + 1])
        });
    let is_under_text = grid.at(above, place.column).kind() == Kind::Text;
    if is_branch && is_under_text
        || is_branch && !strokes.has_any(Strokes::VERTICAL) && place.row > 0
    {
        strokes | Strokes::UP
    } else if strokes.has_any(Strokes::VERTICAL) || strokes.has(Strokes::HORIZONTAL) {
        strokes
    } else if is_under_text && grid.at(place.row + 1, place.column).kind() != Kind::Text {
        strokes | Strokes::UP
    } else {
        strokes | Strokes::DOWN
    }
}

/// The branch that a wall needs where a line runs from it right across its box.
fn divider(reading: &Reading, place: Place) -> Strokes {
    let marks = &reading.shape.marks;
    let Some(own) = marks.at(place.row, place.column) else {
        return Strokes::NONE;
    };
    let is_ruled = |left: usize| {
        let on_row = marks.on(place.row);
        on_row.contains(&left)
            && on_row.contains(&(left + 1))
            && reading.shape.is_cell(left, left + 1)
            && marks[left].end() < marks[left + 1].column
            && (marks[left].end()..marks[left + 1].column)
                .all(|column| reading.grid.at(place.row, column).kind() == Kind::Line)
    };
    let side = |is: bool, stroke| if is { stroke } else { Strokes::NONE };
    side(is_ruled(own.wrapping_sub(1)), Strokes::LEFT) | side(is_ruled(own), Strokes::RIGHT)
}
