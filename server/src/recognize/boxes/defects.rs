//! Finds what is missing from a box's outline, or doubled in it.

use super::{border, doubles, walls};
use crate::grid::Direction::{Down, Left, Right, Up};
use crate::grid::{Kind, Position, Row, Strokes, is_cornerless};
use crate::model::{BoxId, Defect, DefectKind, DrawnBox, Opaque, OpaqueKind};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::MIN_PATTERN;

/// Adds the defects of a box's walls and borders, and claims the glyphs that double them.
pub(super) fn audit(sheet: &mut Sheet, id: BoxId, opaque: &[Opaque]) {
    let outline = &sheet.boxes[id];
    // A box with no corners is only recognised when whole.
    if is_cornerless(sheet.glyph(outline.rect.top_left())) {
        return;
    }
    let holes = [outline.rect.top, outline.rect.bottom].map(|row| holes(sheet, outline, row));
    let is_dashed = holes.iter().all(|holes| holes.len() >= MIN_PATTERN);
    let solid = holes.into_iter().filter(|holes| holes.len() < MIN_PATTERN);
    let mut defects: Vec<Defect> = solid.flatten().collect();
    let is_packet =
        |region: &Opaque| region.kind == OpaqueKind::Packet && region.rect.intersects(outline.rect);
    if !is_dashed && !opaque.iter().any(is_packet) {
        defects.extend((0..2).flat_map(|side| walls::missing(sheet, outline, side)));
        defects.extend(walls::missing_dividers(sheet, outline));
    }
    defects.extend(walls::foreign(sheet, outline));
    for defect in defects {
        sheet.add_defect(id, defect);
    }
    doubles::find_walls(sheet, id);
    doubles::find_borders(sheet, id);
}

/// The runs of blanks in a border that have line on both sides.
fn holes(sheet: &Sheet, outline: &DrawnBox, row: Row) -> Vec<Defect> {
    let blanks = border(sheet, outline, row).filter(|&at| sheet.is(at, Kind::Space));
    let blanks: Vec<Position> = blanks.collect();
    let faces = |at, way| sheet.leads(at, way) || is_lone_piece(sheet, at);
    let hole = |run: &[Position]| {
        let (before, after) = (sheet.step(run[0], Left), run[run.len() - 1].step(Right));
        let is_notch = sheet.is(before, Kind::Joint) && sheet.is(after, Kind::Joint);
        let strokes = |&at: &Position| {
            let met = [Up, Down].into_iter().filter(|&way| sheet.is_met(at, way));
            (
                at,
                met.fold(Strokes::HORIZONTAL, |all, way| all | way.stroke()),
            )
        };
        let glyphs = run
            .iter()
            .step_by(sheet.cell(before).width().max(1) as usize);
        (faces(before, Right) && faces(after, Left) && !is_notch).then(|| Defect {
            kind: DefectKind::HoledBorder,
            at: run[0],
            cells: glyphs.map(strokes).collect(),
        })
    };
    let runs = blanks.chunk_by(|left, right| left.step(Right) == *right);
    runs.filter_map(hole).collect()
}

/// Whether a glyph of a border is a `-` or `+` that a hole has cut off, and no part of a title.
fn is_lone_piece(sheet: &Sheet, at: Position) -> bool {
    let is_word = |way| {
        let ink = sheet.first_ink(at, way, 1).map(|ink| sheet.cell(ink));
        ink.is_some_and(|cell| cell.is(Kind::Text) && !"-+".contains(cell.glyph()))
    };
    "-+".contains(sheet.glyph(at)) && !is_word(Left) && !is_word(Right)
}
