//! Finds the boxes that too much is missing from for the tracer to confirm them.
//!
//! From each free corner, one border and one wall give a rectangle. It is a box if the rest of it
//! is there too, or blank: a fork or a loop has something else in those places.

use super::Direction::{self, Down, Left, Right, Up};
use super::Place;
use super::fault::{BoxFlaw, Fault};
use super::outline::Outline;
use super::plane::{Owner, Plane};
use crate::grid::{Column, Kind, Strokes};

const MOST_TITLE_WIDTH: usize = 120;
/// How far out of its column a wall is still taken for one.
const MOST_DRIFT: Column = 3;
/// How many cells the search may visit for each in the diagram, which keeps it linear.
const EFFORT: usize = 16;

/// Claims each broken box and adds its faults.
pub(super) fn find(plane: &mut Plane, faults: &mut Vec<Fault>) {
    let marks = &plane.shape.marks;
    let cells: usize = (0..plane.grid.height())
        .map(|row| plane.grid.cells(row).len())
        .sum();
    let mut effort = EFFORT * cells + 1000;

    // The best evidence claims its cells first.
    for least_corners in [3, 2] {
        for mark in (0..marks.len()).filter(|&mark| marks[mark].is(Kind::Joint)) {
            let corner = plane.place_of(mark);
            for (across, down) in [(Right, Down), (Left, Down), (Right, Up), (Left, Up)] {
                if effort == 0 || !is_free_corner(plane, corner, across, down) {
                    continue;
                }
                let (far, mut end) = (
                    along_border(plane, corner, across),
                    along_wall(plane, corner, down),
                );
                if end.row > plane.grid.height() {
                    // The wall runs off the top of the diagram.
                    end.row = 0;
                }
                let size =
                    far.column.abs_diff(corner.column) as usize + end.row.abs_diff(corner.row);
                effort = effort.saturating_sub(size.min(cells));
                let Some(mut outline) = rectangle(plane, corner, far, end) else {
                    continue;
                };
                let Some(id) = identify(plane, &outline) else {
                    continue;
                };
                outline.id = id;
                let survey = Survey::new(plane, &outline);
                if survey.corners.iter().filter(|&&is| is).count() >= least_corners
                    && let Some(verdict) = survey.verdict()
                {
                    if let Owner::Outline(lower) = plane.owner(outline.corners()[3].0)
                        && lower as usize != id
                    {
                        plane.continuations.push((lower as usize, id));
                    }
                    outline.claim(plane);
                    match verdict {
                        Verdict::Final(fault) => faults.push(fault),
                        Verdict::ToAudit(fault) => {
                            faults.extend(fault);
                            outline.audit(plane, faults);
                        }
                    }
                }
            }
        }
    }
}

/// The number of the box that an outline is, or is the rest of; `None` if it borrows from others.
fn identify(plane: &Plane, outline: &Outline) -> Option<usize> {
    let owners = outline
        .corners()
        .map(|(place, _)| match plane.owner(place) {
            Owner::Outline(id) => Some(id as usize),
            _ => None,
        });
    match owners {
        [None, None, None, None] => Some(plane.boxes.len()),
        [a, b, c, d] if a == b && c == d => a.or(c),
        _ => None,
    }
}

/// Whether a glyph turns from `across` to `down`, and no box has both of those sides yet.
fn is_free_corner(plane: &Plane, corner: Place, across: Direction, down: Direction) -> bool {
    let cell = plane.cell(corner);
    if !cell.has(across.stroke() | down.stroke()) || cell.has(across.opposite().stroke()) {
        return false;
    }
    if cell.glyph != '+' {
        return cell.strokes.count() == 2 && !plane.is_outline(corner);
    }
    // A `+` may be a table's corner and the end of its divider at once.
    let wall = plane.step(corner, down);
    if plane.is(wall, Kind::Bar) {
        !plane.is_outline(wall)
    } else {
        !plane.is_outline(corner) && !plane.is_drawn(plane.step(corner, down.opposite()))
    }
}

/// The far corner of a border, or the place after its line stops.
fn along_border(plane: &Plane, corner: Place, way: Direction) -> Place {
    let mut last = corner;
    let mut title = 0;
    for place in plane.ray(corner, way) {
        let cell = plane.cell(place);
        let is_crossing =
            cell.kind == Kind::Bar && title == 0 && plane.is(plane.step(place, way), Kind::Line);
        match cell.kind {
            Kind::Joint if !cell.has(way.opposite().stroke()) => break,
            Kind::Joint if !cell.has(way.stroke()) => return place,
            Kind::Joint | Kind::Line => (last, title) = (place, 0),
            Kind::Bar if !is_crossing => break,
            _ if title == MOST_TITLE_WIDTH => break,
            // Two spaces running are no part of a title.
            Kind::Space
                if title > 0
                    && plane.is(plane.step(place, way.opposite()), Kind::Space)
                    && plane.is(plane.step(place, way), Kind::Space) =>
            {
                break;
            }
            _ => title += 1,
        }
    }
    plane.step(last, way)
}

/// The far corner of a wall, or the place after it stops.
fn along_wall(plane: &Plane, corner: Place, way: Direction) -> Place {
    let mut place = plane.follow(corner, way);
    loop {
        let (cell, next) = (plane.cell(place), plane.follow(place, way));
        let is_continued = plane.cell(next).has(way.opposite().stroke());
        let goes_on = match cell.kind {
            Kind::Bar => true,
            Kind::Joint if cell.glyph == '+' => {
                plane.is(next, Kind::Bar) && !plane.is_outline(next)
            }
            Kind::Joint => cell.has(Strokes::VERTICAL),
            Kind::Space => is_continued && !plane.is_outline(next),
            _ => false,
        };
        if !goes_on || plane.is_outline(place) {
            return place;
        }
        place = next;
    }
}

fn rectangle(plane: &Plane, corner: Place, far: Place, end: Place) -> Option<Outline> {
    let (top, bottom) = (corner.row.min(end.row), corner.row.max(end.row));
    let columns = [corner.column.min(far.column), corner.column.max(far.column)];
    if bottom == top || columns[0] < 0 {
        return None;
    }
    let reach = MOST_DRIFT.min((columns[1] - columns[0] - 1) / 2);
    let nearest = |row: usize, column: Column| {
        let is_border = row == top || row == bottom;
        let is_wall = |&column: &Column| {
            let place = Place::new(row, column);
            let (cell, rail) = (plane.cell(place), plane.shape.marks.at(row, column));
            (cell.kind == Kind::Joint || cell.kind == Kind::Bar && !is_border)
                && !plane.is_outline(place)
                && rail.is_some_and(|mark| {
                    let rail = &plane.shape.rails[plane.shape.rail_of(mark)];
                    rail.is_crooked || rail.len == 1 && !cell.has(Strokes::HORIZONTAL)
                })
        };
        let mut near = (1..=reach).flat_map(|by| [column + by, column - by]);
        let is_there = row == corner.row
            || plane.is_drawn(Place::new(row, column)) && !is_border
            || plane.is(Place::new(row, column), Kind::Joint);
        if is_there {
            column
        } else {
            near.find(is_wall).unwrap_or(column)
        }
    };
    let walls = (top..=bottom).map(|row| columns.map(|column| nearest(row, column)));
    Some(Outline {
        id: 0,
        top,
        walls: walls.collect(),
    })
}

enum Verdict {
    /// The one fault that stands for all that is missing.
    Final(Fault),
    ToAudit(Option<Fault>),
}

/// How much of a rectangle is drawn.
struct Survey<'a> {
    plane: &'a Plane<'a>,
    outline: &'a Outline,
    corners: [bool; 4],
    /// How many glyphs each wall has.
    walls: [usize; 2],
    rows: usize,
}

impl<'a> Survey<'a> {
    fn new(plane: &'a Plane, outline: &'a Outline) -> Self {
        let is_corner = |(place, strokes): (Place, Strokes)| {
            let cell = plane.cell(place);
            cell.kind == Kind::Joint && cell.has(strokes) || cell.glyph == '+'
        };
        let count = |side| {
            outline
                .wall(side)
                .filter(|&at| plane.cell(at).has(Strokes::VERTICAL))
                .count()
        };
        Self {
            plane,
            outline,
            corners: outline.corners().map(is_corner),
            walls: [count(0), count(1)],
            rows: outline.walls.len() - 2,
        }
    }

    fn is_blank(&self, place: Place) -> bool {
        self.plane.is(place, Kind::Space)
    }

    /// Whether a border is a line from end to end, titles aside.
    fn has_border(&self, row: usize) -> bool {
        let [left, right] = self.outline.ends(row);
        let is_line = |end, way| {
            self.plane
                .first_ink(end, way, 2)
                .is_some_and(|ink| self.plane.faces(ink, way.opposite()))
        };
        let is_split = |at: Place| {
            let cell = self.plane.cell(at);
            cell.kind == Kind::Joint && !cell.has(Strokes::HORIZONTAL) && cell.glyph != '+'
                || cell.kind == Kind::Head && cell.strokes.has_any(Strokes::HORIZONTAL)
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
        let rows = self.outline.top + 1..self.outline.bottom();
        let mut inside = rows
            .take(8)
            .flat_map(|row| self.outline.border(self.plane, row));
        inside.any(|place| self.plane.is(place, Kind::Text))
    }

    fn verdict(&self) -> Option<Verdict> {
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
                cell.kind == Kind::Space
                    || cell.has(Strokes::VERTICAL)
                    || cell.kind == Kind::Head && cell.strokes.has_any(Strokes::HORIZONTAL)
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
        let is_cut_off = outline.top == 0 && ends.iter().all(|&end| self.plane.is(end, Kind::Bar));
        let first_wall = outline.ends(outline.top + usize::from(!is_cut_off))[0];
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
        let is_fed = outline.border(plane, outline.top).any(|at| {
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
        let width = usize::from(plane.cell(top[0]).width);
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
