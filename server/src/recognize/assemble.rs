//! Builds rails and boxes from the links between marks.

use std::num::NonZeroU32;

use super::sweep::Sweep;
use super::{BoxId, Rail, Rectangle, Role, Shape, Standing};

impl Shape {
    pub(super) fn assemble(&mut self, sweep: &Sweep) {
        self.standings = vec![Standing::default(); self.marks.len()];
        for outline in &sweep.outlines {
            for &corner in &outline.top {
                self.standings[corner].is_top = true;
            }
            for &corner in outline.bottom.iter().flatten() {
                self.standings[corner].is_bottom = true;
            }
        }
        self.string_rails(sweep);
        self.boxes = Vec::with_capacity(sweep.outlines.len());
        for outline in &sweep.outlines {
            let (id, top) = (self.boxes.len(), outline.top);
            let Some(bottom) = outline.bottom else {
                continue;
            };
            let dividers = outline.dividers.iter().map(|&at| (at, Role::Divider(id)));
            let walls = [(top[0], Role::LeftWall(id)), (top[1], Role::RightWall(id))];
            for (mark, role) in dividers.chain(walls) {
                let rail = self.rail_of(mark);
                self.rails[rail].role = role;
            }
            self.boxes.push(Rectangle {
                top,
                bottom,
                parent: None,
                depth: 0,
            });
        }
        if !self.boxes.is_empty() {
            self.nest();
        }
    }

    fn string_rails(&mut self, sweep: &Sweep) {
        let Self {
            marks, standings, ..
        } = self;
        let mut rails: Vec<Rail> = Vec::with_capacity(marks.len() / 2);
        for (id, link) in sweep.links.iter().enumerate() {
            let above = link.map(|link| link.above);
            // A wall is a rail of its own, even where a connector runs into its `+`.
            match above.filter(|&above| !standings[id].is_top && !standings[above].is_bottom) {
                Some(above) => {
                    standings[above].below = NonZeroU32::new(id as u32);
                    standings[id].rail = standings[above].rail;
                    let rail = &mut rails[standings[id].rail as usize];
                    rail.last = id;
                    rail.len += 1;
                    rail.is_crooked |= marks[id].column != marks[above].column;
                }
                None => {
                    standings[id].rail = rails.len() as u32;
                    rails.push(Rail {
                        role: Role::Connector,
                        first: id,
                        last: id,
                        len: 1,
                        is_crooked: false,
                    });
                }
            }
        }
        self.rails = rails;
    }

    fn nest(&mut self) {
        let (mut inside, mut row) = (None, 0);
        for ((id, mark), standing) in self.marks.iter().enumerate().zip(&mut self.standings) {
            if mark.row != row {
                (inside, row) = (None, mark.row);
            }
            let mut around = inside;
            match self.rails[standing.rail as usize].role {
                Role::LeftWall(own) => {
                    if self.boxes[own].top[0] == id {
                        let depth = inside.map_or(0, |parent: BoxId| self.boxes[parent].depth + 1);
                        (self.boxes[own].parent, self.boxes[own].depth) = (inside, depth);
                    }
                    (around, inside) = (self.boxes[own].parent, Some(own));
                }
                Role::RightWall(own) => {
                    inside = self.boxes[own].parent;
                    around = inside;
                }
                _ => {}
            }
            standing.within = around.and_then(|id| NonZeroU32::new(id as u32 + 1));
        }
    }
}
