//! The straight runs of the glyphs that no box has claimed.

use crate::grid::Direction::{self, Down, Right};
use crate::grid::{Cell, Column, Kind, Position, Row, Strokes};
use crate::model::{EdgeId, Owner, Segment};
use crate::recognize::sheet::Sheet;

/// An index into `Runs::all`. Until the edges are known, it stands for them as a cell's owner.
pub(super) type RunId = usize;

pub(super) struct Run {
    pub segment: Segment,
    /// The first and the last end, unless the line turns or goes on there.
    tips: [Option<Tip>; 2],
    /// Whether it is only the arm of a junction or an arrowhead in a box's outline.
    pub is_stub: bool,
    pub is_lifeline: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Tip {
    pub at: Position,
    pub has_head: bool,
    /// Whether it is in the outline of the box that it leads to.
    pub is_in_target: bool,
}

/// A glyph that is in both a horizontal and a vertical run.
#[derive(Clone, Copy)]
pub(super) struct Joint {
    pub at: Position,
    pub horizontal: RunId,
    pub vertical: RunId,
}

/// Each list is in reading order.
#[derive(Default)]
pub(super) struct Runs {
    pub all: Vec<Run>,
    pub joints: Vec<Joint>,
    stubs: Vec<(Position, Direction, RunId)>,
}

impl Run {
    /// The ways in which its first and its last end face.
    pub fn ways(&self) -> [Direction; 2] {
        self.segment.ways()
    }

    /// Its last glyph towards `way`.
    pub fn last(&self, way: Direction) -> Position {
        [self.segment.from, self.segment.to][side(way)]
    }

    pub fn tip(&self, way: Direction) -> Option<Tip> {
        self.tips[side(way)]
    }

    pub fn set_tip(&mut self, way: Direction, tip: Option<Tip>) {
        self.tips[side(way)] = tip;
    }

    pub fn tips(&self) -> impl Iterator<Item = (Direction, Tip)> + use<> {
        let tips = self.ways().map(|way| Some((way, self.tip(way)?)));
        tips.into_iter().flatten()
    }
}

fn side(way: Direction) -> usize {
    usize::from(matches!(way, Down | Right))
}

impl Tip {
    pub fn new(at: Position, cell: Cell, way: Direction) -> Self {
        Self {
            at,
            has_head: cell.is(Kind::Head) && cell.pointing() == way,
            is_in_target: false,
        }
    }
}

impl Runs {
    pub fn find(sheet: &mut Sheet) -> Self {
        let mut runs = Self::default();
        for row in sheet.grid.rows() {
            runs.scan(sheet, row);
        }
        for run in runs.all.iter_mut().filter(|run| !run.is_stub) {
            for way in run.ways() {
                let (at, cell) = (run.last(way), sheet.cell(run.last(way)));
                // An arrowhead, or a `+` with one arm, is an end though it has no stroke that way.
                let is_end = cell.has(way.stroke()) || cell.strokes().count() == 1;
                run.set_tip(way, is_end.then(|| Tip::new(at, cell, way)));
            }
        }
        runs
    }

    fn scan(&mut self, sheet: &mut Sheet, row: Row) {
        // The last horizontal run through the glyph in hand.
        let mut last: Option<(RunId, Column)> = None;
        let mut column = Column(0);
        while let Some(at) = next_glyph(sheet, Position::new(row, column)) {
            let cell = sheet.cell(at);
            column = at.column + cell.width().max(1);
            let vertical = match sheet.cells.owner(at) {
                Owner::Box(_) => {
                    self.add_stubs(sheet, at);
                    continue;
                }
                Owner::Opaque | Owner::Label(_) => continue,
                Owner::Edge(run) => Some(run.index()),
                Owner::Nobody if cell.strokes().has_any(Strokes::VERTICAL) => {
                    Some(self.descend(sheet, at))
                }
                Owner::Nobody => None,
            };
            if !cell.strokes().has_any(Strokes::HORIZONTAL) {
                continue;
            }
            let horizontal = match last {
                Some((run, next)) if next == at.column && cell.has(Strokes::LEFT) => run,
                _ => self.start(at, false),
            };
            self.all[horizontal].segment.to = at;
            last = cell.has(Strokes::RIGHT).then_some((horizontal, column));
            match vertical {
                Some(vertical) => self.joints.push(Joint {
                    at,
                    horizontal,
                    vertical,
                }),
                None => sheet.cells.claim(at, owner(horizontal)),
            }
        }
    }

    fn start(&mut self, at: Position, is_vertical: bool) -> RunId {
        self.all.push(Run {
            segment: Segment {
                from: at,
                to: at,
                is_vertical,
            },
            tips: [None; 2],
            is_stub: false,
            is_lifeline: false,
        });
        self.all.len() - 1
    }

    /// Claims the vertical run that starts at `top`.
    fn descend(&mut self, sheet: &mut Sheet, top: Position) -> RunId {
        let (run, mut at) = (self.start(top, true), top);
        loop {
            sheet.cells.claim(at, owner(run));
            let next = at.step(Down);
            let goes_on = sheet.leads(at, Down)
                && sheet.is_met(at, Down)
                && sheet.follow(at, Down) == next
                && sheet.is_free(next)
                && sheet.cell(next).width() > 0;
            if !goes_on {
                self.all[run].segment.to = at;
                return run;
            }
            at = next;
        }
    }

    /// Adds the arms of a glyph in an outline that lead off the outline, and into no run.
    fn add_stubs(&mut self, sheet: &Sheet, at: Position) {
        let (cell, Some(id)) = (sheet.cell(at), sheet.box_at(at)) else {
            return;
        };
        let is_passed_through =
            |way: Direction| sheet.leads(at, way.opposite()) && sheet.is_met(at, way.opposite());
        let is_along_wall = |way: Direction| {
            let outline = &sheet.boxes[id];
            let has_row = |row| (outline.rect.top..=outline.rect.bottom).contains(&row);
            way.is_vertical()
                && has_row(at.row)
                && has_row(at.step(way).row)
                && outline.ends(at.row).contains(&at)
        };
        for way in cell.directions() {
            let next = sheet.follow(at, way);
            if sheet.box_at(next) == Some(id)
                || sheet.boxes[id].is_on_outline(next)
                || is_along_wall(way)
                || sheet.is_met(at, way) && (!sheet.is_outline(next) || is_passed_through(way))
                || sheet.is_faulty(at)
            {
                continue;
            }
            let run = self.start(at, way.is_vertical());
            let root = Tip {
                is_in_target: true,
                ..Tip::new(at, cell, way.opposite())
            };
            self.all[run].is_stub = true;
            self.all[run].set_tip(way, Some(Tip::new(at, cell, way)));
            self.all[run].set_tip(way.opposite(), Some(root));
            self.stubs.push((at, way, run));
        }
    }

    /// The run at a glyph: of two, the one that lies along `way`. In an outline, the stub that way.
    pub fn at(&self, sheet: &Sheet, at: Position, way: Direction) -> Option<RunId> {
        let Owner::Edge(run) = sheet.cells.owner(at) else {
            let stub = self
                .stubs
                .binary_search_by_key(&(at, way), |&(at, way, _)| (at, way));
            return stub.ok().map(|index| self.stubs[index].2);
        };
        match self.joints.binary_search_by_key(&at, |joint| joint.at) {
            Ok(index) if !way.is_vertical() => Some(self.joints[index].horizontal),
            _ => Some(run.index()),
        }
    }
}

fn owner(run: RunId) -> Owner {
    Owner::Edge(EdgeId::new(run))
}

/// The first drawn glyph from a position on, other than the plain lines and bars of an outline.
fn next_glyph(sheet: &Sheet, from: Position) -> Option<Position> {
    let (cells, owners) = sheet.cells.row(from.row);
    let is_wanted = |(cell, owner): (&Cell, &Owner)| {
        cell.is_drawn()
            && cell.width() > 0
            && !(matches!(owner, Owner::Box(_)) && matches!(cell.kind(), Kind::Line | Kind::Bar))
    };
    let start = from.column.index().min(cells.len());
    let skipped = cells[start..]
        .iter()
        .zip(&owners[start..])
        .position(is_wanted)?;
    Some(from.moved(Right, skipped as i32))
}
