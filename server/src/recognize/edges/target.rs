//! What the end of a line leads to.

use super::lifelines::Lifelines;
use super::runs::Tip;
use crate::grid::Direction::{self, Down, Left, Right, Up};
use crate::grid::{Kind, Position};
use crate::model::{BoxId, EdgeId, Owner, Target};
use crate::recognize::sheet::Sheet;
use crate::recognize::tolerances::{FACING, TARGET, TEXT_TARGET};

/// A target, but for text, which is not yet gathered into labels.
pub(super) enum Aim {
    At(Target),
    Text(Position),
}

pub(super) struct Targets<'a> {
    pub sheet: &'a Sheet<'a>,
    pub lifelines: &'a Lifelines,
    /// The edge of each run.
    pub edges: &'a [Option<EdgeId>],
}

impl Targets<'_> {
    /// What a tip leads to, and across how many blanks.
    pub fn target_of(&self, tip: Tip, way: Direction) -> (Aim, i32) {
        let sheet = self.sheet;
        let lifeline = |at| {
            let line = self.lifelines.at(at).filter(|_| !way.is_vertical())?;
            Some(Aim::At(Target::Edge(self.edges[line.run]?)))
        };
        if let Some(id) = sheet.box_at(tip.at).filter(|_| tip.is_in_target) {
            return (Aim::At(self.side_of(id, tip.at, way)), 0);
        }
        if let Some(aim) = lifeline(tip.at) {
            return (aim, 0);
        }
        let next = sheet.follow(tip.at, way);
        let ahead =
            || (0..=FACING.along(way)).zip(std::iter::once(next).chain(sheet.ray(next, way)));
        let mut beyond = Target::Outside;
        for (blanks, at) in ahead() {
            let is_near = blanks <= TARGET.along(way);
            if let Some(aim) = lifeline(at).filter(|_| is_near) {
                return (aim, blanks);
            }
            let aim = match sheet.cells.owner(at) {
                // A line inside a box is not meant for the wall that it stops short of.
                Owner::Box(id) if blanks == 0 || is_near && sheet.is_outside(tip.at, at) => {
                    Aim::At(self.side_of(id, at, way))
                }
                Owner::Edge(id) if is_near || sheet.leads(at, way.opposite()) => {
                    Aim::At(Target::Edge(id))
                }
                Owner::Nobody if sheet.is(at, Kind::Space) => continue,
                Owner::Nobody if blanks <= TEXT_TARGET.along(way) => Aim::Text(at),
                _ => {
                    beyond = Target::Nothing;
                    break;
                }
            };
            return (aim, blanks);
        }
        let mut rows = ahead()
            .take(TEXT_TARGET.rows as usize)
            .filter(|_| way.is_vertical());
        let aside = rows.find_map(|(blanks, at)| Some((Aim::Text(sheet.text_at(at)?), blanks)));
        aside.unwrap_or((Aim::At(beyond), 0))
    }

    fn side_of(&self, id: BoxId, at: Position, way: Direction) -> Target {
        let rect = self.sheet.boxes[id].rect;
        let side = match way.is_vertical() {
            true if at.row - rect.top < rect.bottom - at.row => Up,
            true => Down,
            false if at.column - rect.left < rect.right - at.column => Left,
            false => Right,
        };
        Target::Box(id, side)
    }
}
