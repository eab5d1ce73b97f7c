//! Whether what is drawn of a rectangle is a box, and how it is broken.

use super::{border, corners, walls};
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Kind, Position, Row, Strokes};
use crate::model::{Defect, DefectKind, DrawnBox};
use crate::recognize::sheet::Sheet;

/// How many rows of a rectangle to search for text.
const MAX_TEXT_ROWS: usize = 8;

pub(super) struct Verdict {
    pub defect: Option<Defect>,
    /// Whether it has both borders. If not, its one defect stands for all that is missing.
    pub is_closed: bool,
}

/// Whether the glyph at a position will do for a corner with `strokes`.
pub(super) fn is_corner(sheet: &Sheet, at: Position, strokes: Strokes) -> bool {
    let cell = sheet.cell(at);
    // Some draw all four corners with a dot.
    cell.is(Kind::Joint) && (cell.has(strokes) || cell.glyph() == '.') || cell.glyph() == '+'
}

/// How much of a rectangle is drawn.
pub(super) struct Remains<'a> {
    sheet: &'a Sheet<'a>,
    outline: &'a DrawnBox,
    corners: [bool; 4],
    /// How many glyphs each wall has.
    walls: [usize; 2],
    /// How many it should have.
    rows: usize,
}

impl<'a> Remains<'a> {
    pub fn new(sheet: &'a Sheet, outline: &'a DrawnBox) -> Self {
        let is_wall = |&at: &Position| sheet.cell(at).has(Strokes::VERTICAL);
        Self {
            sheet,
            outline,
            corners: corners(outline).map(|(at, strokes)| is_corner(sheet, at, strokes)),
            walls: [0, 1].map(|side| outline.wall(side).filter(is_wall).count()),
            rows: outline.walls.len() - 2,
        }
    }

    pub fn corners(&self) -> usize {
        self.corners.iter().filter(|&&is| is).count()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let verdict = |defect, is_closed| Verdict { defect, is_closed };
        if let Some(defect) = self.unfinished() {
            return Some(verdict(Some(defect), false));
        }
        if !self.is_sided(0) || !self.is_sided(1) {
            return None;
        }
        let rect = self.outline.rect;
        let borders = [rect.top, rect.bottom].map(|row| self.has_border(row));
        let walls = self.walls[0] + self.walls[1];
        let missing: Vec<usize> = (0..4).filter(|&corner| !self.corners[corner]).collect();
        match (borders, &missing[..]) {
            ([false, true], [0, 1]) if walls == 2 * self.rows => {
                Some(verdict(Some(self.missing_top()?), false))
            }
            _ if self.rows == 0 => None,
            ([true, true], []) => {
                let is_box = match self.adjoins_a_box() {
                    true => walls >= self.rows && self.holds_text(),
                    false => walls >= self.rows && !self.has_open_side() || self.holds_text(),
                };
                is_box.then(|| verdict(None, true))
            }
            ([true, true], &[corner]) if walls + 1 >= 2 * self.rows => {
                Some(verdict(Some(self.missing_corner(corner)?), true))
            }
            _ => None,
        }
    }

    fn is_blank(&self, at: Position) -> bool {
        self.sheet.is(at, Kind::Space)
    }

    /// Whether nothing but wall, or the want of one, is in a wall's place.
    fn is_sided(&self, side: usize) -> bool {
        self.outline.wall(side).all(|at| {
            let cell = self.sheet.cell(at);
            cell.is(Kind::Space)
                || cell.has(Strokes::VERTICAL)
                || cell.is(Kind::Head) && !cell.pointing().is_vertical()
                || walls::is_line_end(self.sheet, side, at)
                || walls::past_text(self.sheet, self.outline, side, at).is_some()
        })
    }

    /// Whether a border is a line from end to end, titles and doubled corners aside.
    fn has_border(&self, row: Row) -> bool {
        let sheet = self.sheet;
        let past_copy = |corner: Position, way| {
            let next = sheet.step(corner, way);
            let is_copy = sheet.is_drawn(corner)
                && sheet.glyph(next) == sheet.glyph(corner)
                && sheet.is(sheet.step(next, way), Kind::Line)
                && !sheet.is(next, Kind::Line);
            if is_copy { next } else { corner }
        };
        let [left, right] = self.outline.ends(row);
        let (left, right) = (past_copy(left, Right), past_copy(right, Left));
        let is_line = |end, way: Direction| {
            sheet.first_ink(end, way, 1).is_some_and(|ink| {
                let is_dash = sheet.leads(ink, way.opposite()) || sheet.glyph(ink) == '-';
                is_dash && ink != left && ink != right || sheet.step(left, Right) == right
            })
        };
        let is_split = |at: Position| {
            let cell = sheet.cell(at);
            cell.is(Kind::Joint) && !cell.has(Strokes::HORIZONTAL) && cell.glyph() != '+'
                || cell.is(Kind::Head) && !cell.pointing().is_vertical()
        };
        is_line(left, Right)
            && is_line(right, Left)
            && !border(sheet, self.outline, row).any(|at| left < at && at < right && is_split(at))
    }

    fn adjoins_a_box(&self) -> bool {
        let mut corners = self.outline.corners().into_iter();
        corners.any(|at| self.sheet.is_outline(at))
    }

    fn has_open_side(&self) -> bool {
        let mut defects = (0..2).flat_map(|side| walls::missing(self.sheet, self.outline, side));
        defects.any(|defect| defect.kind == DefectKind::OpenSide)
    }

    /// Whether it is an ASCII table. Those are often shown with no last border.
    fn is_ascii_table(&self) -> bool {
        let (sheet, outline) = (self.sheet, self.outline);
        let mut first_row = border(sheet, outline, outline.rect.top + 1);
        sheet.glyph(outline.rect.top_left()) == '+' && first_row.any(|at| sheet.is(at, Kind::Bar))
    }

    fn holds_text(&self) -> bool {
        let rect = self.outline.rect;
        let rows = (rect.top + 1).until(rect.bottom).take(MAX_TEXT_ROWS);
        rows.flat_map(|row| border(self.sheet, self.outline, row))
            .any(|at| self.sheet.is(at, Kind::Text))
    }

    fn missing_corner(&self, corner: usize) -> Option<Defect> {
        let sheet = self.sheet;
        let (at, strokes) = corners(self.outline)[corner];
        let leads_away = sheet
            .cell(at)
            .directions()
            .any(|way| !strokes.has(way.stroke()) && !self.is_blank(sheet.step(at, way)));
        let is_wrong_glyph =
            sheet.is_drawn(at) && !sheet.is(at, Kind::Head) && !leads_away && self.holds_text();
        (self.is_blank(at) || is_wrong_glyph).then(|| Defect {
            kind: DefectKind::MissingCorner,
            at,
            cells: vec![(at, strokes)],
        })
    }

    fn missing_top(&self) -> Option<Defect> {
        let (sheet, outline, top) = (self.sheet, self.outline, self.outline.rect.top);
        let ends = outline.ends(top);
        let is_bare = ends.iter().all(|&end| self.is_blank(end))
            && border(sheet, outline, top).all(|at| self.is_blank(at) || sheet.is(at, Kind::Line));
        let is_cut_off = top == Row(0) && ends.iter().all(|&end| sheet.is(end, Kind::Bar));
        (is_cut_off || is_bare && self.holds_text()).then(|| Defect {
            kind: DefectKind::OpenTop,
            at: outline.ends(top + i32::from(!is_cut_off))[0],
            cells: Vec::new(),
        })
    }

    /// The defect of a box that is there up to some glyph, in reading order, and blank after it.
    fn unfinished(&self) -> Option<Defect> {
        let (sheet, outline, rect) = (self.sheet, self.outline, self.outline.rect);
        let (top, bottom) = (outline.ends(rect.top), outline.ends(rect.bottom));
        let [has_first, has_second, has_third, has_last] = self.corners;
        if !(has_first && has_second && self.has_border(rect.top))
            || has_last
            || self.walls[0] < self.rows
            || !self.is_blank(bottom[1])
            || !has_third && sheet.glyph(top[0]) == '.'
        {
            return None;
        }
        let last_border = || border(sheet, outline, rect.bottom);
        let is_line = |&at: &Position| sheet.leads(at, Left) || sheet.glyph(at) == '-';
        let drawn = last_border()
            .take_while(|at| has_third && is_line(at))
            .last();
        let is_rest_blank = last_border().all(|at| Some(at) <= drawn || self.is_blank(at));
        let is_in_order = match has_third {
            true => self.rows > 0 && self.walls[1] == self.rows,
            false => self.is_blank(bottom[0]) && self.walls[1] + 1 >= self.rows,
        };
        if !is_in_order || !is_rest_blank || !has_third && self.is_part_of_more() {
            return None;
        }
        let last_wall = |side| outline.wall(side).filter(|&at| sheet.is_drawn(at)).last();
        let third = has_third.then_some(bottom[0]);
        let tips = [Some(top[1]), last_wall(0), last_wall(1), third, drawn];
        let blanks = last_border().filter(|&at| self.is_blank(at));
        let lines = blanks.step_by(sheet.cell(top[0]).width().max(1) as usize);
        let rest = lines
            .map(|at| (at, Strokes::HORIZONTAL))
            .chain([(bottom[1], Strokes::UP | Strokes::LEFT)]);
        Some(Defect {
            kind: match !has_third && (self.adjoins_a_box() || self.is_ascii_table()) {
                true => DefectKind::OpenBottom,
                false => DefectKind::Unfinished,
            },
            at: tips.into_iter().flatten().max()?,
            cells: rest.filter(|_| has_third).collect(),
        })
    }

    /// Whether a top with no bottom is a fork, or the top of a shape with slanted or curved sides.
    ///
    /// ```text
    ///    │        .----.
    /// ┌──┴──┐    /      \
    /// ```
    fn is_part_of_more(&self) -> bool {
        let (sheet, outline, rect) = (self.sheet, self.outline, self.outline.rect);
        let mut top = border(sheet, outline, rect.top).chain(outline.ends(rect.top));
        let is_fed = top.any(|at| sheet.is_met(at, Up));
        let is_mark = |at| sheet.is(at, Kind::Text) && !sheet.glyph(at).is_alphanumeric();
        let goes_on = |(end, outwards): (Position, Direction)| {
            let around = |at: Position| [at.step(Left), at, at.step(Right)];
            let mut near = [Up, Down].into_iter().flat_map(|way| around(end.step(way)));
            sheet.is(end.step(Down).step(outwards), Kind::Text)
                || self.rows == 0 && near.any(is_mark)
        };
        let last = outline.ends(rect.bottom - 1);
        let is_step = !self.adjoins_a_box()
            && outline
                .ends(rect.top)
                .iter()
                .all(|&at| sheet.is_met(at, Up));
        is_fed && !self.holds_text() || is_step || last.into_iter().zip([Left, Right]).any(goes_on)
    }
}
