//! Whether what is drawn of a rectangle is a broken box, and how it is broken.

use super::fault::{BoxFlaw, Fault};
use super::outline::Outline;
use super::plane::Plane;
use crate::grid::Direction::{self, Left, Right, Up};
use crate::grid::{Kind, Position, Row, Strokes};

pub(super) enum Verdict {
    /// The one fault that stands for all that is missing.
    Final(Fault),
    ToAudit(Option<Fault>),
}

/// Whether the glyph at `place` will do for a corner with `strokes`.
pub(super) fn is_corner(plane: &Plane, place: Position, strokes: Strokes) -> bool {
    let cell = plane.cell(place);
    cell.kind() == Kind::Joint && cell.has(strokes) || cell.glyph() == '+'
}

/// How much of a rectangle is drawn.
pub(super) struct Remains<'a> {
    plane: &'a Plane<'a>,
    outline: &'a Outline,
    corners: [bool; 4],
    /// How many glyphs each wall has.
    walls: [usize; 2],
    rows: usize,
}

impl<'a> Remains<'a> {
    pub fn new(plane: &'a Plane, outline: &'a Outline) -> Self {
        let count = |side| {
            outline
                .wall(side)
                .filter(|&at| plane.cell(at).has(Strokes::VERTICAL))
                .count()
        };
        Self {
            plane,
            outline,
            corners: outline
                .corners()
                .map(|(place, strokes)| is_corner(plane, place, strokes)),
            walls: [count(0), count(1)],
            rows: outline.walls.len() - 2,
        }
    }

    fn is_blank(&self, place: Position) -> bool {
        self.plane.is(place, Kind::Space)
    }

    /// Whether a border is a line from end to end, titles aside.
    fn has_border(&self, row: Row) -> bool {
        let [left, right] = self.outline.ends(row);
        let is_line = |end, way| {
            self.plane.first_ink(end, way, 2).is_some_and(|ink| {
                self.plane.faces(ink, way.opposite()) && ink != left && ink != right
                    || self.plane.step(left, Right) == right
            })
        };
        let is_split = |at: Position| {
            let cell = self.plane.cell(at);
            cell.kind() == Kind::Joint && !cell.has(Strokes::HORIZONTAL) && cell.glyph() != '+'
                || cell.kind() == Kind::Head && cell.strokes().has_any(Strokes::HORIZONTAL)
        };
        is_line(left, Right)
            && is_line(right, Left)
            && !self.outline.border(self.plane, row).any(is_split)
    }

    fn adjoins_a_box(&self) -> bool {
        self.outline
            .corners()
            .iter()
            .any(|&(place, _)| self.plane.is_outline(place))
    }

    fn holds_text(&self) -> bool {
        let rows = (self.outline.top + 1).until(self.outline.bottom());
        let mut inside = rows
            .take(8)
            .flat_map(|row| self.outline.border(self.plane, row));
        inside.any(|place| self.plane.is(place, Kind::Text))
    }

    pub fn corners(&self) -> usize {
        self.corners.iter().filter(|&&is| is).count()
    }

    pub fn verdict(&self) -> Option<Verdict> {
        let outline = self.outline;
        if outline.is_packet(self.plane) {
            return None;
        }
        if let Some(fault) = self.unfinished() {
            return Some(Verdict::Final(fault));
        }
        let is_sided = |side| {
            outline.wall(side).all(|at| {
                let cell = self.plane.cell(at);
                cell.kind() == Kind::Space
                    || cell.has(Strokes::VERTICAL)
                    || cell.kind() == Kind::Head && cell.strokes().has_any(Strokes::HORIZONTAL)
            })
        };
        if !is_sided(0) || !is_sided(1) {
            return None;
        }
        let borders = [outline.top, outline.bottom()].map(|row| self.has_border(row));
        let walls = self.walls[0] + self.walls[1];
        let missing: Vec<usize> = (0..4).filter(|&corner| !self.corners[corner]).collect();
        match (borders, &missing[..]) {
            ([false, true], [0, 1]) if walls == 2 * self.rows => {
                self.missing_top().map(Verdict::Final)
            }
            _ if self.rows == 0 => None,
            ([true, true], []) => {
                let is_box = match self.adjoins_a_box() {
                    true => walls >= self.rows && self.holds_text(),
                    false => walls >= self.rows || self.holds_text(),
                };
                is_box.then_some(Verdict::ToAudit(None))
            }
            ([true, true], &[corner]) if walls + 1 >= 2 * self.rows => {
                Some(Verdict::ToAudit(Some(self.missing_corner(corner)?)))
            }
            _ => None,
        }
    }

    fn missing_corner(&self, corner: usize) -> Option<Fault> {
        let (plane, outline) = (self.plane, self.outline);
        let (place, strokes) = outline.corners()[corner];
        let mut outwards = Direction::ALL
            .into_iter()
            .filter(|way| !strokes.has(way.stroke()));
        let leads_away = outwards.any(|way| {
            plane.cell(place).has(way.stroke()) && !self.is_blank(plane.step(place, way))
        });
        let is_wrong_glyph = plane.is_drawn(place)
            && !plane.is(place, Kind::Head)
            && !leads_away
            && self.holds_text();
        let patch = vec![(place, outline.pen(plane).glyph(strokes))];
        (self.is_blank(place) || is_wrong_glyph)
            .then(|| outline.fault(BoxFlaw::MissingCorner, place, patch))
    }

    fn missing_top(&self) -> Option<Fault> {
        let outline = self.outline;
        let ends = outline.ends(outline.top);
        let is_bare = ends.iter().all(|&end| self.is_blank(end))
            && outline
                .border(self.plane, outline.top)
                .all(|at| self.is_blank(at) || self.plane.is(at, Kind::Line));
        let is_cut_off =
            outline.top == Row(0) && ends.iter().all(|&end| self.plane.is(end, Kind::Bar));
        let first_wall = outline.ends(outline.top + i32::from(!is_cut_off))[0];
        (is_cut_off || is_bare && self.holds_text()).then(|| Fault {
            related: None,
            ..outline.fault(BoxFlaw::MissingBorder, first_wall, Vec::new())
        })
    }

    /// The fault of a box that is there up to some glyph, in reading order, and blank after it.
    fn unfinished(&self) -> Option<Fault> {
        let (plane, outline) = (self.plane, self.outline);
        let (top, bottom) = (outline.ends(outline.top), outline.ends(outline.bottom()));
        let [has_first, has_second, has_third, has_last] = self.corners;
        if !has_first
            || !has_second
            || !self.has_border(outline.top)
            || has_last
            || self.walls[0] < self.rows
            || !self.is_blank(bottom[1])
        {
            return None;
        }
        let border = || outline.border(plane, outline.bottom());
        let drawn = border()
            .take_while(|&at| has_third && plane.faces(at, Left))
            .last();
        let is_rest_blank =
            border().all(|at| drawn.is_some_and(|last| at <= last) || self.is_blank(at));
        let is_fed = outline.border(plane, outline.top).chain(top).any(|at| {
            plane.is_drawn(at.moved(Up, 1)) && plane.cell(at.moved(Up, 1)).has(Strokes::DOWN)
        });
        let is_in_order = match has_third {
            true => self.rows > 0 && self.walls[1] == self.rows,
            false => self.is_blank(bottom[0]) && self.walls[1] + 1 >= self.rows,
        };
        let is_boxlike = has_third || !is_fed || self.holds_text();
        if !is_in_order || !is_rest_blank || !is_boxlike {
            return None;
        }
        let last_wall = |side| outline.wall(side).filter(|&at| plane.is_drawn(at)).last();
        let tips = [
            Some(top[1]),
            last_wall(0),
            last_wall(1),
            has_third.then_some(bottom[0]),
            drawn,
        ];
        let pen = outline.pen(plane);
        let width = plane.cell(top[0]).width() as usize;
        let lines = border().filter(|&at| self.is_blank(at)).step_by(width);
        let mut patch: Vec<_> = lines
            .map(|at| (at, pen.glyph(Strokes::HORIZONTAL)))
            .collect();
        patch.push((bottom[1], pen.glyph(Strokes::UP | Strokes::LEFT)));
        let tip = tips.into_iter().flatten().max()?;
        Some(outline.fault(
            BoxFlaw::Unfinished,
            tip,
            if has_third { patch } else { Vec::new() },
        ))
    }
}
