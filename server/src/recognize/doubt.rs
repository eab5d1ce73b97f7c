//! Cuts the crooked links that too little speaks for, so that what only looks broken is left alone.

use super::evidence::{CONNECTOR_TOLERANCE, is_broken};
use super::lookalike;
use super::sweep::Sweep;
use super::{Mark, MarkId, RailId, Role, Shape};
use crate::grid::{Column, Grid, Kind, Strokes};
use crate::source::Context;

const MOST_MISSES: usize = 60;

/// Finds the unfinished boxes and cuts doubtful links. Says whether it cut any.
pub(super) fn cut_links(
    grid: &Grid,
    shape: &mut Shape,
    sweep: &mut Sweep,
    context: Context,
) -> bool {
    let tops = sweep.unconfirmed.iter().copied();
    shape.unfinished = tops
        .filter(|&top| is_unfinished(grid, shape, top))
        .collect();
    if !(0..shape.rails.len()).any(|rail| is_in_doubt(shape, rail)) {
        return false;
    }
    let is_hands_off = hands_off_rows(grid, shape, sweep);
    // In a packet layout, only the outer edge is sure to be one line, and only a slip is a fault.
    let is_packet = shape.boxes.is_empty() && lookalike::is_packet_layout(grid);
    let is_slipped_edge = |mark: MarkId| {
        mark + 1 == shape.marks.on(shape.marks[mark].row).end
            && offset(shape, sweep, mark).is_none_or(|offset| offset.abs() <= 1)
    };
    let is_noise = is_noise(shape, sweep);
    let is_welcome = |rail: RailId| match context {
        _ if is_noise => false,
        _ if is_packet => shape.along(rail).all(is_slipped_edge),
        Context::Drawing => true,
        Context::Prose => !shape.boxes.is_empty(),
        Context::Code => shape.within(shape.rails[rail].first).is_some(),
    };
    let is_trusted = trusted_rails(grid, shape, sweep, is_welcome);
    let is_doubtful = |&mark: &MarkId| {
        let rail = shape.rail_of(mark);
        let Some(link) = sweep.links[mark].filter(|_| is_in_doubt(shape, rail)) else {
            return false;
        };
        let (here, above) = (&shape.marks[mark], &shape.marks[link.above]);
        let is_drift = link.step == 0 && is_welcome(rail) && follows_a_wall(shape, sweep, mark);
        let is_near =
            link.step <= CONNECTOR_TOLERANCE && is_broken(grid, above, here) || link.is_borne_out;
        let is_free = !is_hands_off[here.row] && !is_hands_off[above.row];
        here.column != above.column && !is_drift && !(is_trusted[rail] && is_near && is_free)
    };
    let doubtful: Vec<MarkId> = (0..shape.marks.len()).filter(is_doubtful).collect();
    doubtful.iter().for_each(|&mark| sweep.links[mark] = None);
    !doubtful.is_empty()
}

/// For each row, whether its strokes stand where they are meant to, or in a box still being drawn.
fn hands_off_rows(grid: &Grid, shape: &Shape, sweep: &Sweep) -> Vec<bool> {
    let mut is_hands_off = sweep.exact_rows.of(grid).to_vec();
    for &[left, right] in &shape.unfinished {
        let last_row = |corner| shape.marks[shape.rails[shape.rail_of(corner)].last].row;
        is_hands_off[shape.marks[left].row..=last_row(left).max(last_row(right))].fill(true);
    }
    is_hands_off
}

fn is_in_doubt(shape: &Shape, rail: RailId) -> bool {
    shape.rails[rail].role == Role::Connector && shape.rails[rail].is_crooked
}

fn trusted_rails(
    grid: &Grid,
    shape: &Shape,
    sweep: &Sweep,
    is_welcome: impl Fn(RailId) -> bool,
) -> Vec<bool> {
    let mut is_trusted: Vec<bool> = (0..shape.rails.len())
        .map(|rail| {
            !is_in_doubt(shape, rail) || is_welcome(rail) && is_credible(grid, shape, sweep, rail)
        })
        .collect();
    // A stroke that is out only because a doubted one is, is doubted too.
    for mark in (1..shape.marks.len()).filter(|&mark| is_in_doubt(shape, shape.rail_of(mark))) {
        let is_alike = shape.marks[mark - 1].row == shape.marks[mark].row
            && offset(shape, sweep, mark - 1) == offset(shape, sweep, mark);
        if is_alike
            && offset(shape, sweep, mark).is_some_and(|offset| offset != 0)
            && !is_trusted[shape.rail_of(mark - 1)]
            && !follows_a_wall(shape, sweep, mark)
        {
            is_trusted[shape.rail_of(mark)] = false;
        }
    }
    is_trusted
}

/// Whether so many connectors miss each other that the glyphs are a texture, and no drawing.
fn is_noise(shape: &Shape, sweep: &Sweep) -> bool {
    let links = || {
        sweep
            .links
            .iter()
            .enumerate()
            .filter(|&(mark, _)| shape.role(mark) == Role::Connector)
            .filter_map(|(_, link)| *link)
    };
    let missed = links().filter(|link| link.step > 0).count();
    missed > MOST_MISSES && 3 * missed > links().count()
}

/// How far a mark is from the one that it hangs from.
fn offset(shape: &Shape, sweep: &Sweep, mark: MarkId) -> Option<Column> {
    Some(shape.marks[mark].column - shape.marks[sweep.links[mark]?.above].column)
}

/// Whether a wall or divider to the left of `mark` is out by just as much.
fn follows_a_wall(shape: &Shape, sweep: &Sweep, mark: MarkId) -> bool {
    let offset = |id: MarkId| offset(shape, sweep, id);
    let leftwards = (shape.marks.on(shape.marks[mark].row).start..mark)
        .rev()
        .take(16);
    let mut alike = leftwards
        .filter(|&id| offset(id).is_some())
        .take_while(|&id| offset(id) == offset(mark));
    alike.any(|id| shape.role(id) != Role::Connector)
}

/// Whether a crooked connector is one line, and not unrelated glyphs that happen to be close.
fn is_credible(grid: &Grid, shape: &Shape, sweep: &Sweep, rail: RailId) -> bool {
    let marks = || shape.along(rail).map(|id| &shape.marks[id]);
    let len = shape.rails[rail].len;
    if lookalike::is_tree(grid, shape, rail) {
        return false;
    }
    if marks().any(|mark| !mark.is(Kind::Bar)) {
        return true;
    }
    let links = || shape.along(rail).filter_map(|id| sweep.links[id]);
    let is_boxed = shape.within(shape.rails[rail].first).is_some();
    if is_boxed && links().all(|link| link.step == 0 || link.is_borne_out) {
        return true;
    }
    let straight = links().filter(|link| link.step == 0).count();
    let is_wordy = 2 * marks().filter(|mark| mark.is_between_words()).count() > len;
    let is_ascii = marks().any(|mark| mark.cell.glyph() == '|');
    match (is_wordy, is_ascii) {
        (true, _) => is_boxed && len >= 3 && 2 * straight >= len - 1,
        (false, true) => !shape.boxes.is_empty() || len >= 4 && 2 * straight >= len - 1,
        (false, false) => true,
    }
}

/// Whether a top border with no bottom is a box in the making, and not a fork or a loop.
fn is_unfinished(grid: &Grid, shape: &Shape, [left, right]: [MarkId; 2]) -> bool {
    let rail = |corner| &shape.rails[shape.rail_of(corner)];
    let end = |corner| &shape.marks[rail(corner).last];
    let hangs = |mark: &Mark| {
        mark.has(Strokes::DOWN) && grid.at(mark.row + 1, mark.column).kind() == Kind::Space
    };
    let is_free = |corner| rail(corner).first == corner && rail(corner).role == Role::Connector;
    let bottom = end(left);
    let has_begun_bottom = rail(left).len > 2 && bottom.reaches_right && !bottom.reaches_left;
    let holds_text = shape.along(shape.rail_of(left)).skip(1).any(|id| {
        let wall = &shape.marks[id];
        wall.is(Kind::Bar)
            && (wall.end()..shape.marks[right].column)
                .any(|column| grid.at(wall.row, column).kind() == Kind::Text)
    });
    let is_fed = (left + 1..right)
        .any(|id| shape.marks[id].has(Strokes::UP) && shape.rails[shape.rail_of(id)].first != id);
    let is_right_loose = hangs(end(right))
        || has_begun_bottom && end(right).is(Kind::Bar) && end(right).row + 1 == bottom.row;
    is_free(left)
        && is_free(right)
        && (hangs(bottom) || has_begun_bottom)
        && is_right_loose
        && (holds_text || !is_fed)
}

/// Marks as text the short rails that join nothing, such as the `|` in `a | b`.
pub(super) fn demote_text(grid: &Grid, shape: &mut Shape) {
    for id in 0..shape.rails.len() {
        let rail = &shape.rails[id];
        if rail.role != Role::Connector {
            continue;
        }
        let mark = &shape.marks[rail.first];
        let touches_line = [mark.row.wrapping_sub(1), mark.row + 1]
            .map(|row| grid.at(row, mark.column).kind())
            .contains(&Kind::Line);
        let ends_a_label =
            mark.is(Kind::Head) && mark.is_after_word() && shape.within(rail.first).is_some();
        let is_adrift = !touches_line && !mark.is(Kind::Joint);
        let is_text = match rail.len {
            _ if shape.is_code(mark.row)
                && shape.is_code(shape.marks[rail.last].row)
                && !rail.is_crooked =>
            {
                true
            }
            1 => is_adrift || ends_a_label || mark.is_between_words() || mark.is_foreign,
            2 if grid.at(mark.row + 1, mark.column).kind() == Kind::Space && !rail.is_crooked => {
                mark.is_between_words() && shape.marks[rail.last].is_between_words()
            }
            _ => {
                !rail.is_crooked
                    && shape
                        .along(id)
                        .all(|id| shape.marks[id].is_foreign && shape.marks[id].is_between_words())
            }
        };
        if is_text {
            shape.rails[id].role = Role::Text;
        }
    }
}
