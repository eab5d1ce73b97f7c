//! Finds the glyphs that are out of their column, for the rules `wall`, `closer` and `rail`.

use std::collections::HashSet;

use super::{Finding, Fix, Message, closer, rail, wall};
use crate::config::Rule;
use crate::grid::{Column, Grid, Kind, Strokes};
use crate::layout::Columns;
use crate::model::{Mark, MarkId, RailId, Rails, Role};

/// A glyph that is out of the column of its rail.
#[derive(Clone, Copy)]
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
    SearchBound,
}

/// The glyphs of crooked rails that are not in their `intended` columns, in reading order.
pub(crate) fn misplaced(grid: &Grid, rails: &Rails, intended: &Columns) -> Vec<Misplaced> {
    let error = |mark: MarkId| rails.marks[mark].column - intended[rails.rail_of(mark)];
    let tabbed = tabbed_rails(grid, rails);
    let mut found = Vec::new();
    for id in rails.ids().filter(|&id| rails[id].is_crooked) {
        let obstacle = if tabbed.contains(&id) {
            Some(Obstacle::Tab)
        } else {
            wanders(grid, rails, id, error).then_some(Obstacle::Ambiguous)
        };
        let rank = |&mark: &MarkId| {
            let own = &rails.marks[mark];
            (error(mark) != 0, !own.is_junction(), !own.is(Kind::Joint))
        };
        let anchor = rails.along(id).min_by_key(rank).unwrap_or(rails[id].first);
        let marks = rails.along(id).filter(|&mark| error(mark) != 0);
        found.extend(marks.map(|mark| Misplaced {
            mark,
            rule: rule(rails, mark),
            obstacle,
            expected: intended[id],
            anchor,
        }));
    }
    found.sort_unstable_by_key(|fault| fault.mark);
    found
}

fn rule(rails: &Rails, mark: MarkId) -> Rule {
    match rails.role(mark) {
        Role::LeftWall(_) | Role::RightWall(_) if rails.marks[mark].is(Kind::Joint) => Rule::Closer,
        Role::LeftWall(_) | Role::RightWall(_) => Rule::Wall,
        _ => Rule::Rail,
    }
}

/// Whether a connector is only bars, so many of them out that no column is clearly its own.
fn wanders(grid: &Grid, rails: &Rails, rail: RailId, error: impl Fn(MarkId) -> i32) -> bool {
    let is_own_fault = |&mark: &MarkId| {
        let left = rails.drawn_before(mark);
        let wall = || {
            rails
                .marks
                .right_of(mark)
                .find(|&right| matches!(rails.role(right), Role::RightWall(_)))
        };
        // An error that the wall after it shares comes from an edited label.
        error(mark) != 0
            && error(mark) != left.map_or(0, &error)
            && wall().is_none_or(|wall| error(wall) != error(mark))
    };
    rails[rail].role == Role::Connector
        && rails
            .along(rail)
            .all(|mark| is_bare_bar(grid, &rails.marks[mark]))
        && 3 * rails.along(rail).filter(is_own_fault).count() > rails[rail].len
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
fn tabbed_rails(grid: &Grid, rails: &Rails) -> HashSet<RailId> {
    let up_to_last_tab = |mark: MarkId| {
        let mark = &rails.marks[mark];
        let before = &grid.text(mark.row)[..grid.byte(mark.row, mark.column)];
        before.rfind('\t').map_or("", |tab| &before[..=tab])
    };
    let mut tabbed = HashSet::new();

    for row in grid
        .rows()
        .filter(|&row| grid.has_tab() && grid.text(row).contains('\t'))
    {
        for mark in rails.drawn_on(row) {
            let (id, before) = (rails.rail_of(mark), up_to_last_tab(mark));
            let is_shared_indent = || {
                before.trim().is_empty()
                    && rails.along(id).all(|other| up_to_last_tab(other) == before)
            };
            let is_new = !tabbed.contains(&id)
                && (rails[id].first == mark
                    || !before.trim().is_empty()
                    || before != up_to_last_tab(rails[id].first));
            if !before.is_empty() && is_new && !is_shared_indent() {
                tabbed.insert(id);
                if let Role::LeftWall(own) | Role::RightWall(own) | Role::Divider(own) =
                    rails.role(mark)
                {
                    tabbed.extend(rails.walls(own));
                }
            }
        }
    }
    tabbed
}

impl Misplaced {
    pub fn hindered_by(self, obstacle: Option<Obstacle>) -> Self {
        Self { obstacle, ..self }
    }

    pub fn finding(&self, grid: &Grid, rails: &Rails, fix: Option<Fix>) -> Finding {
        let (mark, anchor) = (&rails.marks[self.mark], &rails.marks[self.anchor]);
        let message = match self.rule {
            Rule::Wall => wall::message(self, rails),
            Rule::Closer => closer::message(self, rails),
            _ => rail::message(self, rails),
        };
        let message = match self.obstacle {
            _ if fix.is_some() => message,
            Some(Obstacle::Tab) => message.text("; no safe fix, since a tab has no certain width"),
            Some(Obstacle::Ambiguous) => {
                message.text("; no safe fix, since the line has no clear column")
            }
            Some(Obstacle::SearchBound) => {
                message.text("; no safe fix, since the search for one reached its bound")
            }
            None => message,
        };
        let note = Message::new("this ")
            .glyph(anchor.cell.glyph())
            .text(" sets the column");
        Finding {
            rule: self.rule,
            span: grid.span(mark.position()),
            message,
            related: (self.anchor != self.mark).then(|| (grid.span(anchor.position()), note)),
            fix,
            quiet: false,
        }
    }

    /// For example, `box wall │ at col 24, expected col 23`.
    pub(super) fn describe(&self, opening: &'static str, rails: &Rails) -> Message {
        let mark = &rails.marks[self.mark];
        Message::new(opening)
            .glyph(mark.cell.glyph())
            .text(" at ")
            .column(mark.row, mark.column)
            .text(", expected ")
            .column(mark.row, self.expected)
    }
}
