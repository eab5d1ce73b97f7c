//! A strand: a vertical stroke that one row leaves open for the next.

use super::candidate::{Member, Side};
use crate::grid::{Column, Kind, Row, Strokes};
use crate::model::{Mark, MarkId, Marks};

#[derive(Clone, Copy, Debug)]
pub(super) struct Strand {
    /// Its last mark so far.
    pub mark: MarkId,
    /// Where it is expected: under that mark, plus the drift of any rows that it has missed.
    pub column: Column,
    /// Where it may return to: a wall's first column, or a connector's column a row before.
    pub home: Column,
    /// How many rows have passed without it.
    pub missed: usize,
    /// Set for a wall or a divider.
    pub member: Option<Member>,
    /// Whether its last mark hangs from another.
    pub is_linked: bool,
    /// Set after a `+---+` that may be its box's bottom.
    pub may_end: bool,
}

impl Strand {
    /// How far a mark is from the nearest column in which this strand could be expected: its own,
    /// its own plus the `drift` of the strand to its left, or its home.
    pub fn step(&self, mark: &Mark, drift: i32) -> i32 {
        let distance = |column| mark.column.distance(column);
        distance(self.column)
            .min(distance(self.column + drift))
            .min(distance(self.home))
    }

    /// The strand after a row without it, in which the drift to its left was `drift`.
    pub fn carried(&self, drift: i32) -> Self {
        Self {
            column: self.column + drift,
            home: self.member.map_or(self.column, |_| self.home),
            missed: self.missed + 1,
            may_end: false,
            ..*self
        }
    }

    /// Whether this is a right wall, and a mark the end of a line that lies inside its box.
    ///
    /// ```text
    /// ╭───────╮
    /// │ ╰─────╯ │
    /// ```
    pub fn meets_inner_corner(&self, marks: &Marks, mark: &Mark) -> bool {
        let Some(wall) = self.member.filter(|member| member.side == Side::Right) else {
            return false;
        };
        let (left, start) = (
            marks[marks[wall.start].line_start].column,
            &marks[mark.line_start],
        );
        !mark.has(Strokes::DOWN)
            && start.is(Kind::Joint)
            && start.column > left
            && (marks.at(mark.row, left)).is_some_and(|id| marks[id].is(Kind::Bar))
    }

    pub fn side(&self) -> Option<Side> {
        self.member.map(|member| member.side)
    }
}

/// The marks of a row that have an upward stroke.
pub(super) fn rising_on(marks: &Marks, row: Row) -> impl Iterator<Item = MarkId> + Clone {
    marks.on(row).filter(|&id| marks[id].has(Strokes::UP))
}

/// The sweep's fast path. Leaves in `partners` the mark right beneath each strand, if there is one.
/// Says whether that settles the row, because no strand that ends could be taken for one that starts.
///
/// It agrees with alignment but for two rules, which hold where nothing else in the row is out. A wall
/// that runs into a glyph that no box has ends there, and pluses that miss each other are left so:
///
/// ```text
/// ┌───┐         +--+--+
/// │ x │         | +--+--+
/// ┴───┴──┘
/// ```
pub(super) fn find_partners_in_place(
    marks: &Marks,
    row: Row,
    strands: &[Strand],
    partners: &mut Vec<Option<MarkId>>,
) -> bool {
    partners.clear();
    let mut rising = rising_on(marks, row).peekable();
    let (mut has_end, mut has_start, mut has_lost_member) = (false, false, false);
    // A `+` need not connect, so two of them that miss each other are no broken line.
    let mut are_all_pluses = true;
    for strand in strands {
        if strand.column != strand.home {
            return false;
        }
        while let Some(start) = rising.next_if(|&id| marks[id].column < strand.column) {
            has_start = true;
            are_all_pluses &= marks[start].is_plus();
        }
        let partner = rising.next_if(|&id| marks[id].column == strand.column);
        match partner.map(|id| &marks[id]) {
            Some(mark) if mark.is(Kind::Head) && mark.is_after_word && strand.member.is_some() => {
                return false;
            }
            Some(mark) if strand.meets_inner_corner(marks, mark) => return false,
            Some(_) => {}
            None => {
                has_end = true;
                has_lost_member |= strand.member.is_some() && !strand.may_end;
                are_all_pluses &= marks[strand.mark].is_plus();
            }
        }
        partners.push(partner);
    }
    for start in rising {
        has_start = true;
        are_all_pluses &= marks[start].is_plus();
    }
    match has_lost_member {
        true => rising_on(marks, row).next().is_none(),
        false => !has_end || !has_start || are_all_pluses,
    }
}
