//! Finds the cheapest way for a line of horizontal and vertical pieces, by A*.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::grid::{Direction, Position, Rect};

pub(crate) type Cost = i32;

/// A cell is about twice as tall as it is wide.
pub(crate) const COLUMN: Cost = 2;
pub(crate) const ROW: Cost = 4;

/// What it costs to draw in each cell, beyond the distance. `None` where a line may not.
pub(crate) trait Terrain {
    fn bounds(&self) -> Rect;
    fn entering(&self, at: Position, way: Direction) -> Option<Cost>;
    fn turning(&self, at: Position) -> Option<Cost>;
}

/// A cell in which a route may start or end, the way that it is entered, and the cost of doing so.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Terminal {
    pub at: Position,
    pub way: Direction,
    pub cost: Cost,
}

#[derive(Clone, Debug)]
pub(crate) struct Route {
    /// Each cell, with the way that it is entered. Never empty.
    pub steps: Vec<(Position, Direction)>,
    pub cost: Cost,
}

impl Route {
    pub fn bends(&self) -> usize {
        let pairs = self.steps.windows(2);
        pairs.filter(|pair| pair[0].1 != pair[1].1).count()
    }
}

/// The best way found so far to enter one cell in one direction.
#[derive(Clone, Copy)]
struct Visit {
    cost: Cost,
    /// How the cell before it was entered, unless it is a start.
    previous: Option<Direction>,
}

pub(crate) fn route(
    terrain: &impl Terrain,
    starts: &[Terminal],
    goals: &[Terminal],
) -> Option<Route> {
    let bounds = terrain.bounds();
    let areas = goals.iter().map(|goal| Rect::spanning(goal.at, goal.at));
    let target = areas.reduce(Rect::union)?;
    let estimate = |at: Position| {
        let rows = (target.top - at.row).max(at.row - target.bottom);
        let columns = (target.left - at.column).max(at.column - target.right);
        ROW * rows.max(0) + COLUMN * columns.max(0)
    };
    let index = |at: Position, way: Direction| {
        let cell = (at.row - bounds.top) * bounds.width() + (at.column - bounds.left);
        4 * cell as usize + way as usize
    };
    let mut visits: Vec<Option<Visit>> =
        vec![None; index(bounds.bottom_right(), Direction::Up) + 4];
    let mut open = BinaryHeap::new();
    let reach = |visits: &mut [Option<Visit>], at, way: Direction, cost, previous| {
        let toll = bounds.contains(at).then(|| terrain.entering(at, way))??;
        let cost = cost + toll + if way.is_vertical() { ROW } else { COLUMN };
        let visit = &mut visits[index(at, way)];
        visit.is_none_or(|known| cost < known.cost).then(|| {
            *visit = Some(Visit { cost, previous });
            Reverse((cost + estimate(at), at, way))
        })
    };
    for start in starts {
        open.extend(reach(&mut visits, start.at, start.way, start.cost, None));
    }

    let mut best: Option<(Cost, Position, Direction)> = None;
    while let Some(Reverse((least, at, way))) = open.pop() {
        let cost = visits[index(at, way)]?.cost;
        if best.is_some_and(|(total, ..)| total <= least) {
            break;
        }
        if cost + estimate(at) < least {
            continue;
        }
        if target.contains(at) {
            let met = goals.iter().filter(|goal| (goal.at, goal.way) == (at, way));
            best = met
                .map(|goal| (cost + goal.cost, at, way))
                .chain(best)
                .min();
        }
        open.extend(reach(&mut visits, at.step(way), way, cost, Some(way)));
        if let Some(toll) = terrain.turning(at) {
            for side in way.sideways() {
                open.extend(reach(
                    &mut visits,
                    at.step(side),
                    side,
                    cost + toll,
                    Some(way),
                ));
            }
        }
    }

    let (cost, at, way) = best?;
    let before = |&(at, way): &(Position, Direction)| {
        Some((at.step(way.opposite()), visits[index(at, way)]?.previous?))
    };
    let mut steps: Vec<_> = std::iter::successors(Some((at, way)), before).collect();
    steps.reverse();
    Some(Route { steps, cost })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Column, Row};

    /// `#` is a wall, and a digit is a toll of ten times as much.
    struct Map(Vec<&'static str>);

    impl Terrain for Map {
        fn bounds(&self) -> Rect {
            Rect::spanning(at(0, 0), at(self.0.len() - 1, self.0[0].len() - 1))
        }

        fn entering(&self, at: Position, _: Direction) -> Option<Cost> {
            let glyph = self.0[at.row.index()].as_bytes()[at.column.index()];
            (glyph != b'#').then(|| 10 * char::from(glyph).to_digit(10).unwrap_or(0) as Cost)
        }

        fn turning(&self, _: Position) -> Option<Cost> {
            Some(10)
        }
    }

    fn at(row: usize, column: usize) -> Position {
        Position::new(Row::from_index(row), Column::from_index(column))
    }

    fn across(rows: &[&'static str]) -> Option<(usize, Cost)> {
        let (way, cost) = (Direction::Right, 0);
        let [start, goal] = [at(0, 0), at(0, 4)].map(|at| Terminal { at, way, cost });
        route(&Map(rows.to_vec()), &[start], &[goal]).map(|found| (found.bends(), found.cost))
    }

    #[test]
    fn a_toll_is_paid_until_the_way_round_is_cheaper() {
        assert_eq!(across(&["..4..", "....."]), Some((0, 50)));
        assert_eq!(across(&["..5..", "....."]), Some((4, 58)));
        assert_eq!(across(&["..#..", "..#.."]), None);
    }
}
