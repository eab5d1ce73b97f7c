//! Finds the glyphs that are out of their column, for the rules `wall`, `closer` and `rail`.

use std::collections::HashSet;

use super::{Finding, Fix, Message, closer, rail, wall};
use crate::config::Rule;
use crate::grid::{Column, Grid, Kind, Strokes};
use crate::recognize::{Mark, MarkId, RailId, Role, Shape};

/// A glyph that is out of the column of its rail.
pub(crate) struct Misplaced {
    pub mark: MarkId,
    pub rule: Rule,
    pub obstacle: Option<Obstacle>,
    pub(super) expected: Column,
    /// The corner or junction that decided the column.
    anchor: MarkId,
}

/// Why a glyph has no safe fix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Obstacle {
    Tab,
    Ambiguous,
}

/// The glyphs of crooked rails that are not in their `intended` columns, in reading order.
pub(crate) fn misplaced(grid: &Grid, shape: &Shape, intended: &[Column]) -> Vec<Misplaced> {
    let error = |mark: MarkId| shape.marks[mark].column - intended[shape.rail_of(mark)];
    let tabbed = tabbed_rails(grid, shape);
    let mut found = Vec::new();
    for id in (0..shape.rails.len()).filter(|&id| shape.rails[id].is_crooked) {
        let obstacle = if tabbed.contains(&id) {
            Some(Obstacle::Tab)
        } else {
            wanders(grid, shape, id, error).then_some(Obstacle::Ambiguous)
        };
        let rank = |&mark: &MarkId| {
            let own = &shape.marks[mark];
            (error(mark) != 0, !own.is_junction(), !own.is(Kind::Joint))
        };
        let anchor = shape
            .along(id)
            .min_by_key(rank)
            .unwrap_or(shape.rails[id].first);
        let marks = shape.along(id).filter(|&mark| error(mark) != 0);
        found.extend(marks.map(|mark| Misplaced {
            mark,
            rule: rule(shape, mark),
            obstacle,
            expected: intended[id],
            anchor,
        }));
    }
    found.sort_unstable_by_key(|fault| fault.mark);
    found
}

fn rule(shape: &Shape, mark: MarkId) -> Rule {
    match shape.role(mark) {
        Role::LeftWall(_) | Role::RightWall(_) if shape.marks[mark].is(Kind::Joint) => Rule::Closer,
        Role::LeftWall(_) | Role::RightWall(_) => Rule::Wall,
        _ => Rule::Rail,
    }
}

/// Whether a connector is only bars, so many of them out that no column is clearly its own.
fn wanders(grid: &Grid, shape: &Shape, rail: RailId, error: impl Fn(MarkId) -> Column) -> bool {
    let is_own_fault = |&mark: &MarkId| {
        let row = shape.marks.on(shape.marks[mark].row);
        let left = (row.start..mark).rfind(|&left| shape.role(left) != Role::Text);
        let wall =
            || (mark + 1..row.end).find(|&right| matches!(shape.role(right), Role::RightWall(_)));
        // An error that the wall after it shares comes from an edited label.
        error(mark) != 0
            && error(mark) != left.map_or(0, &error)
            && wall().is_none_or(|wall| error(wall) != error(mark))
    };
    shape.rails[rail].role == Role::Connector
        && shape
            .along(rail)
            .all(|mark| is_bare_bar(grid, &shape.marks[mark]))
        && 3 * shape.along(rail).filter(is_own_fault).count() > shape.rails[rail].len
}

/// Whether a mark is a bar that no line or arrow meets from the side.
fn is_bare_bar(grid: &Grid, mark: &Mark) -> bool {
    let is_met = |column| {
        grid.at(mark.row, column)
            .strokes()
            .has_any(Strokes::HORIZONTAL)
    };
    mark.is(Kind::Bar) && !is_met(mark.column - 1) && !is_met(mark.end())
}

/// The rails whose width hangs on a tab: those after one, and the other walls of their boxes.
/// An indent that a whole rail shares moves all of it alike, so it does not count.
fn tabbed_rails(grid: &Grid, shape: &Shape) -> HashSet<RailId> {
    let up_to_last_tab = |mark: MarkId| {
        let mark = &shape.marks[mark];
        let before = &grid.text(mark.row)[..grid.byte(mark.row, mark.column)];
        before.rfind('\t').map_or("", |tab| &before[..=tab])
    };
    let mut tabbed = HashSet::new();
    let height = if grid.has_tab() { grid.height() } else { 0 };
    for row in (0..height).filter(|&row| grid.text(row).contains('\t')) {
        for mark in shape.drawn_on(row) {
            let (id, before) = (shape.rail_of(mark), up_to_last_tab(mark));
            let is_shared_indent = || {
                before.trim().is_empty()
                    && shape.along(id).all(|other| up_to_last_tab(other) == before)
            };
            let is_new = !tabbed.contains(&id)
                && (shape.rails[id].first == mark
                    || !before.trim().is_empty()
                    || before != up_to_last_tab(shape.rails[id].first));
            if !before.is_empty() && is_new && !is_shared_indent() {
                tabbed.insert(id);
                if let Role::LeftWall(own) | Role::RightWall(own) | Role::Divider(own) =
                    shape.role(mark)
                {
                    tabbed.extend(shape.walls(own));
                }
            }
        }
    }
    tabbed
}

impl Misplaced {
    pub fn finding(&self, grid: &Grid, shape: &Shape, is_fixed: bool) -> Finding {
        let (mark, anchor) = (&shape.marks[self.mark], &shape.marks[self.anchor]);
        let message = match self.rule {
            Rule::Wall => wall::message(self, shape),
            Rule::Closer => closer::message(self, shape),
            _ => rail::message(self, shape),
        };
        let message = match self.obstacle {
            _ if is_fixed => message,
            Some(Obstacle::Tab) => message.text("; no safe fix, since a tab has no certain width"),
            Some(Obstacle::Ambiguous) => {
                message.text("; no safe fix, since the line has no clear column")
            }
            None => message,
        };
        let note = Message::new("this ")
            .glyph(anchor.cell.glyph())
            .text(" sets the column");
        Finding {
            rule: self.rule,
            span: grid.span(mark.row, mark.column),
            message,
            related: (self.anchor != self.mark)
                .then(|| (grid.span(anchor.row, anchor.column), note)),
            fix: is_fixed.then_some(Fix::Realign),
            quiet: false,
        }
    }

    /// For example, `box wall │ at col 24, expected col 23`.
    pub(super) fn describe(&self, opening: &'static str, shape: &Shape) -> Message {
        let mark = &shape.marks[self.mark];
        Message::new(opening)
            .glyph(mark.cell.glyph())
            .text(" at ")
            .column(mark.row, mark.column)
            .text(", expected ")
            .column(mark.row, self.expected)
    }
}
