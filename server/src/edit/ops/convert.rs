//! Convert to Unicode lines, and to ASCII lines: glyph for glyph, so that nothing moves.

use super::path::Intent;
use super::{Outcome, Refusal, Site};
use crate::config::AmbiguousWidth;
use crate::edit::{Canvas, Drawing, Tile};
use crate::grid::{Cell, Column, Direction, Grid, Kind, Pen, Position, Row, Strokes};
use crate::model::Role::LeftWall;
use crate::model::{Edge, EdgeKind, MarkId, Model, OpaqueKind, Owner};
use crate::source::Context;

pub(crate) const NOTHING_TO_CONVERT: Refusal = "No line here is drawn in the other glyphs.";

pub(super) fn to_unicode(site: &Site) -> Outcome {
    let drawing @ Drawing { grid, model, .. } = site.drawing;
    if grid.ambiguous() == AmbiguousWidth::Wide {
        return Err(
            "Unicode lines are two columns wide here, and would not fit. Set ambiguous-width to 1.",
        );
    }
    let mut canvas = Canvas::new(drawing);
    for (place, cell) in strokes(drawing).filter(|(_, cell)| cell.glyph().is_ascii()) {
        let glyph = match (cell.kind(), cell.glyph()) {
            (Kind::Head, _) => ['▲', '▼', '◀', '▶'][cell.pointing() as usize],
            (_, '<') => '◀',
            (_, '>') => '▶',
            (_, '=') => '═',
            (_, '-') => '─',
            (Kind::Bar, _) => pen(grid, place).glyph(Strokes::VERTICAL | divider(drawing, place)),
            (_, '+') => pen(grid, place).glyph(junction(drawing, place)),
            _ => Pen::ROUNDED.glyph(cell.strokes() | joins(model, place)),
        };
        canvas.put(place, glyph);
    }
    if is_half_converted(&canvas) {
        return Err("Only part of this drawing was understood. Give its tables all their borders.");
    }
    finish(site, &canvas)
}

pub(super) fn to_ascii(site: &Site) -> Outcome {
    let mut canvas = Canvas::new(site.drawing);
    for (place, cell) in strokes(site.drawing).filter(|(_, cell)| !cell.glyph().is_ascii()) {
        let glyph = match cell.kind() {
            Kind::Head => ['^', 'v', '<', '>'][cell.pointing() as usize],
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
        for (by, glyph) in (0..).zip(text.chars()) {
            canvas.put(place.moved(Direction::Right, by), glyph);
        }
    }
    finish(site, &canvas)
}

/// Whether ASCII uprights go on from Unicode ones. A single one may be a pipe in a line of text.
fn is_half_converted(canvas: &Canvas) -> bool {
    let is_stranded = |&(at, tile): &(Position, Tile)| {
        let touches = |way| {
            let next = canvas.cell(at.step(way));
            !next.glyph().is_ascii() && matches!(next.kind(), Kind::Joint | Kind::Bar)
        };
        "|+".contains(tile.cell.glyph()) && (touches(Direction::Up) || touches(Direction::Down))
    };
    canvas.tiles().filter(is_stranded).count() > 1
}

fn finish(site: &Site, canvas: &Canvas) -> Outcome {
    if canvas.text() == site.drawing.text() {
        return Err(NOTHING_TO_CONVERT);
    }
    let mut intent = Intent::unchanged(site.drawing);
    // A `+` has no way to show an arm that leads nowhere.
    intent.ignores_stubs = true;
    let converted = site.accept(canvas, &intent, None);
    converted.ok_or("In the other glyphs, some lines here would join or part. Leave a blank between lines and what they pass.")
}

/// A line this short, among words, is a dash or an operator such as `-->`.
const MAX_PHRASE_GLYPHS: usize = 4;

/// Whether a glyph is a piece of a box or a line, and not of a label.
fn is_stroke(model: &Model, context: Context, at: Position) -> bool {
    let is_in_packet = || {
        let mut regions = model.opaque.iter();
        regions.any(|region| region.kind == OpaqueKind::Packet && region.rect.contains(at))
    };
    match model.owner_of_cell(at) {
        Owner::Box(_) => true,
        Owner::Edge(id) => is_line(model, context, &model[id]),
        Owner::Opaque => is_in_packet(),
        Owner::Label(_) | Owner::Nobody => false,
    }
}

fn is_line(model: &Model, context: Context, edge: &Edge) -> bool {
    let cells = || edge.positions().map(|at| model.cell(at));
    let is_short = cells().nth(MAX_PHRASE_GLYPHS).is_none();
    let is_flat = edge.segments.iter().all(|segment| !segment.is_vertical);
    let is_in_label = |at| model.is_near_text(at) && model.box_around(at).is_some();
    let is_phrase = || is_flat && is_short && edge.positions().any(is_in_label);
    let is_drawn = || {
        edge.kind != EdgeKind::Fragment
            || is_flat && !is_short && !model.boxes.is_empty()
            || cells().any(|cell| {
                !cell.glyph().is_ascii() || matches!(cell.kind(), Kind::Joint | Kind::Head)
            })
    };
    edge.reaches_box || context == Context::Drawing && is_drawn() && !is_phrase()
}

/// The ways in which other strokes meet a position.
fn joins(model: &Model, at: Position) -> Strokes {
    let is_met = |way: &Direction| model.cell(at.step(*way)).has(way.opposite().stroke());
    let ways = Direction::ALL.into_iter().filter(is_met);
    ways.fold(Strokes::NONE, |all, way| all | way.stroke())
}

/// The glyphs of boxes and lines, in reading order. In code, only on the rows of its boxes.
fn strokes(drawing: &Drawing) -> impl Iterator<Item = (Position, Cell)> {
    let (model, rails, context) = (&drawing.model, &drawing.model.rails, drawing.context);
    let is_open = move |&row: &Row| {
        let mut roles = rails.marks.on(row).map(|mark| rails.role(mark));
        context != Context::Code || roles.any(|role| matches!(role, LeftWall(_)))
    };
    let on_row = move |row| {
        let places = (0..).map(move |column| Position::new(row, Column(column)));
        places.zip(model.cells.row(row).0.iter().copied())
    };
    let cells = drawing.grid.rows().filter(is_open).flat_map(on_row);
    cells.filter(move |&(at, cell)| {
        cell.width() > 0 && cell.is_drawn() && is_stroke(model, context, at)
    })
}

/// The pen for a joint, which takes after the lines that meet in it.
fn pen(grid: &Grid, place: Position) -> Pen {
    let neighbour = |ways: [Direction; 2], kind, or| {
        let mut cells = ways
            .into_iter()
            .map(|way| place.moved(way, 1))
            .map(|at| grid.cell(at));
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
fn junction(drawing: &Drawing, place: Position) -> Strokes {
    let (grid, marks) = (&drawing.grid, &drawing.model.rails.marks);
    let strokes = drawing.model.cell(place).strokes();
    let above = place.row - 1;
    let is_branch = !strokes.has(Strokes::LEFT)
        && marks.at(place.row, place.column).is_some_and(|own| {
            marks.right_of(own).is_empty() || !marks[own].is_joined_to(&marks[own + 1])
        });
    let is_under_text = grid.at(above, place.column).kind() == Kind::Text;
    if is_branch && is_under_text
        || is_branch && !strokes.has_any(Strokes::VERTICAL) && place.row > Row(0)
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
fn divider(drawing: &Drawing, place: Position) -> Strokes {
    let marks = &drawing.model.rails.marks;
    let Some(own) = marks.at(place.row, place.column) else {
        return Strokes::NONE;
    };
    let is_ruled = |left: MarkId| {
        !marks.right_of(left).is_empty()
            && drawing.model.rails.is_cell(left, left + 1)
            && marks[left].end() < marks[left + 1].column
            && marks[left]
                .end()
                .until(marks[left + 1].column)
                .all(|column| drawing.grid.at(place.row, column).kind() == Kind::Line)
    };
    let side = |is: bool, stroke| if is { stroke } else { Strokes::NONE };
    side(
        marks.left_of(own).next_back().is_some_and(is_ruled),
        Strokes::LEFT,
    ) | side(is_ruled(own), Strokes::RIGHT)
}
