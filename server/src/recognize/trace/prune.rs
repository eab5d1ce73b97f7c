//! Cuts the crooked links that too little speaks for, so that what only looks broken is left alone.
//!
//! The sweep judges a link by two rows. This judges it by its whole rail, and by the drawing.

use index_vec::IndexVec;

use super::costs::{CONNECTOR_TOLERANCE, looks_broken};
use super::sweep::Sweep;
use crate::grid::{Grid, Kind, Strokes};
use crate::model::{Mark, MarkId, RailId, Rails, Role};
use crate::recognize::{lookalike, regions};
use crate::source::Context;

/// With more connectors out of line than this, and a third of all, the glyphs are a texture.
const MAX_MISSES: usize = 60;
/// How many marks to the left to look for a wall that explains a drift.
const MAX_DRIFT_SEARCH: usize = 16;

/// Says whether it cut any.
pub(super) fn cut_doubtful_links(
    grid: &Grid,
    rails: &Rails,
    sweep: &mut Sweep,
    context: Context,
) -> bool {
    if !rails.ids().any(|rail| is_crooked_connector(rails, rail)) {
        return false;
    }
    let doubtful = Pruner { grid, rails, sweep }.doubtful_links(context);
    doubtful.iter().for_each(|&mark| sweep.links[mark] = None);
    !doubtful.is_empty()
}

fn is_crooked_connector(rails: &Rails, rail: RailId) -> bool {
    rails[rail].role == Role::Connector && rails[rail].is_crooked
}

struct Pruner<'a> {
    grid: &'a Grid,
    rails: &'a Rails,
    sweep: &'a Sweep,
}

impl Pruner<'_> {
    /// The marks that should not hang from the one above them.
    fn doubtful_links(&self, context: Context) -> Vec<MarkId> {
        let Self { grid, rails, sweep } = *self;
        let is_frozen = self.frozen_rows();
        let is_allowed = self.allowed_rails(context);
        let is_trusted = self.trusted_rails(&is_allowed);
        let is_doubtful = |&mark: &MarkId| {
            let rail = rails.rail_of(mark);
            let Some(link) = sweep.links[mark].filter(|_| is_crooked_connector(rails, rail)) else {
                return false;
            };
            let (here, above) = (&rails.marks[mark], &rails.marks[link.above]);
            let is_drift = || link.step == 0 && is_allowed[rail] && self.follows_a_wall(mark);
            let is_slip = || {
                let is_near = link.step <= CONNECTOR_TOLERANCE && looks_broken(grid, above, here);
                is_trusted[rail]
                    && (is_near || link.is_explained_by_label)
                    && !is_frozen[here.row.index()]
                    && !is_frozen[above.row.index()]
            };
            here.column != above.column && !is_drift() && !is_slip()
        };
        rails.marks.ids().filter(is_doubtful).collect()
    }

    /// For each row, whether it is a lookalike's, or part of a box that is still being drawn.
    fn frozen_rows(&self) -> Vec<bool> {
        let Self { grid, rails, sweep } = *self;
        let mut is_frozen = sweep.frozen_rows.of(grid).to_vec();
        for &[left, right] in &rails.unfinished {
            let last_row = |corner| rails.marks[rails[rails.rail_of(corner)].last].row;
            let (top, bottom) = (rails.marks[left].row, last_row(left).max(last_row(right)));
            is_frozen[top.index()..=bottom.index()].fill(true);
        }
        is_frozen
    }

    /// For each rail, whether a crooked connector may stand there at all.
    fn allowed_rails(&self, context: Context) -> IndexVec<RailId, bool> {
        let rails = self.rails;
        let is_noise = self.is_noise();
        let is_packet = rails.boxes.is_empty() && regions::is_packet_layout(self.grid);
        // In a packet layout only the right edge is sure to be one line, and only if it is 1 out.
        let is_slipped_edge = |mark: MarkId| {
            rails.marks.right_of(mark).is_empty()
                && self.offset(mark).is_none_or(|offset| offset.abs() <= 1)
        };
        let is_allowed = |rail: RailId| match context {
            _ if is_noise => false,
            _ if is_packet => rails.along(rail).all(is_slipped_edge),
            Context::Drawing => true,
            Context::Prose => !rails.boxes.is_empty(),
            Context::Code => rails.within(rails[rail].first).is_some(),
        };
        rails.ids().map(is_allowed).collect()
    }

    fn trusted_rails(&self, is_allowed: &IndexVec<RailId, bool>) -> IndexVec<RailId, bool> {
        let rails = self.rails;
        let is_in_question = |rail| is_crooked_connector(rails, rail);
        let is_credible =
            |rail| !is_in_question(rail) || is_allowed[rail] && self.is_credible(rail);
        let mut is_trusted: IndexVec<RailId, bool> = rails.ids().map(is_credible).collect();
        // A stroke that is out only because a doubted one is, is doubted too.
        for mark in (rails.marks.ids()).filter(|&mark| is_in_question(rails.rail_of(mark))) {
            if let Some(left) = rails.marks.left_of(mark).next_back()
                && self.offset(left) == self.offset(mark)
                && self.offset(mark).is_some_and(|offset| offset != 0)
                && !is_trusted[rails.rail_of(left)]
                && !self.follows_a_wall(mark)
            {
                is_trusted[rails.rail_of(mark)] = false;
            }
        }
        is_trusted
    }

    /// Whether so many connectors miss each other that the glyphs are a texture, and no drawing.
    fn is_noise(&self) -> bool {
        let marks = self.rails.marks.ids();
        let connectors = marks.filter(|&mark| self.rails.role(mark) == Role::Connector);
        let links = connectors.filter_map(|mark| self.sweep.links[mark]);
        let misses = links.clone().filter(|link| link.step > 0).count();
        misses > MAX_MISSES && 3 * misses > links.count()
    }

    /// How far a mark is to the right of the one that it hangs from.
    fn offset(&self, mark: MarkId) -> Option<i32> {
        Some(self.rails.width([self.sweep.links[mark]?.above, mark]))
    }

    /// Whether a wall or divider to the left of `mark` is out by just as much.
    fn follows_a_wall(&self, mark: MarkId) -> bool {
        let leftwards = self.rails.marks.left_of(mark).rev().take(MAX_DRIFT_SEARCH);
        leftwards
            .filter(|&id| self.offset(id).is_some())
            .take_while(|&id| self.offset(id) == self.offset(mark))
            .any(|id| self.rails.role(id) != Role::Connector)
    }

    /// Whether a crooked connector is one line, and not unrelated glyphs that happen to be close.
    fn is_credible(&self, rail: RailId) -> bool {
        let Self { grid, rails, sweep } = *self;
        let marks = || rails.marks_of(rail);
        if lookalike::is_tree(grid, rails, rail) {
            return false;
        }
        // The caps of a chart's intervals, `├──┤`, are stacked by chance and lead nowhere.
        let is_cap = |mark: &Mark| mark.has(Strokes::VERTICAL) && mark.cell.strokes().count() == 3;
        if marks().all(|mark| is_cap(mark) && !mark.is_plus()) {
            return false;
        }
        if marks().any(|mark| !mark.is(Kind::Bar)) {
            return true;
        }
        let links = || rails.along(rail).filter_map(|id| sweep.links[id]);
        if links().any(|link| link.is_on_lifeline) {
            return true;
        }
        let is_boxed = rails.within(rails[rail].first).is_some();
        if is_boxed && links().all(|link| link.step == 0 || link.is_explained_by_label) {
            return true;
        }
        let len = rails[rail].len;
        let is_mostly_straight = 2 * links().filter(|link| link.step == 0).count() >= len - 1;
        if 2 * marks().filter(|mark| mark.is_between_words).count() > len {
            is_boxed && len >= 3 && is_mostly_straight
        } else if marks().any(|mark| mark.cell.glyph() == '|') {
            !rails.boxes.is_empty() || len >= 4 && is_mostly_straight
        } else {
            true
        }
    }
}
