//! Which runs are one line.

use super::ahead::{Sequel, sequel};
use super::runs::{RunId, Runs, Tip};
use crate::grid::{Direction, Kind, Position};
use crate::model::{Gap, GapKind, Segment};
use crate::recognize::groups::Groups;
use crate::recognize::sheet::Sheet;

pub(super) struct Links {
    pub groups: Groups,
    /// Each with a run that it adjoins.
    pub gaps: Vec<(RunId, Gap)>,
    /// The arrowheads that a line comes to from one side; twice, if from both.
    pub side_shafts: Vec<Position>,
}

impl Links {
    pub fn new(runs: &Runs) -> Self {
        Self {
            groups: Groups::new(runs.all.len()),
            gaps: Vec::new(),
            side_shafts: Vec::new(),
        }
    }

    /// Joins the runs, and takes away the tips at which they are joined.
    pub fn join_all(&mut self, sheet: &Sheet, runs: &mut Runs) {
        let mut crossings = Vec::new();
        for joint in &runs.joints {
            let cell = sheet.cell(joint.at);
            if runs.all[joint.vertical].is_lifeline {
                let message = &mut runs.all[joint.horizontal];
                for way in message
                    .ways()
                    .into_iter()
                    .filter(|way| !cell.has(way.stroke()))
                {
                    message.set_tip(way, Some(Tip::new(joint.at, cell, way)));
                }
            } else if cell.strokes().count() == 4 {
                crossings.push([joint.horizontal, joint.vertical]);
            } else {
                self.groups.join(joint.horizontal, joint.vertical);
            }
        }
        // A line that goes on has the first claim to a tip, before one that only touches.
        for pass in [Self::go_on, Self::touch] {
            for run in 0..runs.all.len() {
                for way in runs.all[run].ways() {
                    let tip = runs.all[run].tip(way).filter(|tip| !tip.is_in_target);
                    if let Some(tip) = tip.filter(|_| !runs.all[run].is_lifeline) {
                        pass(self, sheet, runs, run, (way, tip));
                    }
                }
            }
        }
        self.join_forks(runs, &crossings);
    }

    fn go_on(&mut self, sheet: &Sheet, runs: &mut Runs, run: RunId, (way, tip): (Direction, Tip)) {
        let Some(Sequel { at, back, gap }) = sequel(sheet, tip.at, way) else {
            return;
        };
        let other = runs.at(sheet, at, back);
        let is_barred = |run: RunId| {
            runs.all[run].is_lifeline
                || gap == Some(GapKind::Crossing) && is_divider(sheet, runs, run)
        };
        // Past an arrowhead, only a line that starts at once is the same line.
        let has_arrived = tip.has_head && (gap.is_some() || sheet.is_outline(at));
        if has_arrived || is_barred(run) || other.is_some_and(is_barred) {
            return;
        }
        match other {
            Some(other) => {
                self.groups.join(run, other);
                runs.all[run].set_tip(way, None);
                close_tip(runs, other, at, back, sheet.glyph(at) == '+');
            }
            None if sheet.is_outline(at) && (gap.is_some() || sheet.is(at, Kind::Head)) => {
                let tip = Tip {
                    is_in_target: true,
                    ..Tip::new(at, sheet.cell(at), way)
                };
                runs.all[run].set_tip(way, Some(tip));
            }
            None => return,
        }
        if let Some(kind) = gap {
            let ends = [sheet.step(tip.at, way), sheet.step(at, back)];
            self.add_gap(run, kind, ends, way);
        }
    }

    /// Joins a line to one that it ends against, with no junction or corner.
    fn touch(&mut self, sheet: &Sheet, runs: &mut Runs, run: RunId, (way, tip): (Direction, Tip)) {
        let at = sheet.step(tip.at, way);
        if sheet.is(tip.at, Kind::Head) || sheet.is_outline(at) {
            return;
        }
        let Some(other) = runs
            .at(sheet, at, way)
            .filter(|&other| !runs.all[other].is_lifeline)
        else {
            return;
        };
        let cell = sheet.cell(at);
        if cell.is(Kind::Head) && cell.pointing().is_vertical() == way.is_vertical() {
            return;
        }
        self.groups.join(run, other);
        runs.all[run].set_tip(way, None);
        if cell.is(Kind::Head) {
            self.side_shafts.push(at);
        }
        let is_bend = |&(side, tip): &(Direction, Tip)| {
            tip.at == at && !tip.has_head && sheet.is(sheet.step(at, side), Kind::Space)
        };
        if let Some((side, _)) = runs.all[other].tips().find(is_bend) {
            runs.all[other].set_tip(side, None);
            if !cell.is(Kind::Head) {
                self.add_gap(run, GapKind::Corner, [at, at], way);
            }
        }
    }

    pub fn add_gap(&mut self, run: RunId, kind: GapKind, [a, b]: [Position; 2], way: Direction) {
        let span = Segment {
            from: a.min(b),
            to: a.max(b),
            is_vertical: way.is_vertical(),
        };
        self.gaps.push((run, Gap { kind, span }));
    }

    /// Joins the two lines through a `┼` if one makes no sense alone. If both do, they only cross.
    ///
    /// ```text
    ///      │                 │
    /// ┌────┼────┐       ─────┼────▶
    /// ▼    ▼    ▼            ▼
    /// ```
    fn join_forks(&mut self, runs: &Runs, crossings: &[[RunId; 2]]) {
        if crossings.is_empty() {
            return;
        }
        let mut tips = vec![Vec::new(); runs.all.len()];
        for (id, run) in runs.all.iter().enumerate() {
            tips[self.groups.find(id)].extend(run.tips().map(|(way, tip)| (way, tip.has_head)));
        }
        let is_branches = |tips: Vec<(Direction, bool)>| {
            tips.iter().all(|&(_, has_head)| has_head) || tips.iter().all(|&tip| tip == tips[0])
        };
        let is_branches: Vec<bool> = tips.into_iter().map(is_branches).collect();
        let lines: Vec<[RunId; 2]> = crossings
            .iter()
            .map(|pair| pair.map(|run| self.groups.find(run)))
            .collect();
        for [one, other] in lines {
            if is_branches[one] || is_branches[other] {
                self.groups.join(one, other);
            }
        }
    }
}

/// Takes away a run's tip at a glyph: the one that faces `way`, or any if the glyph is a `+`.
fn close_tip(runs: &mut Runs, run: RunId, at: Position, way: Direction, is_plus: bool) {
    let run = &mut runs.all[run];
    for (side, tip) in run.tips() {
        if tip.at == at && (side == way || is_plus) && !tip.is_in_target {
            run.set_tip(side, None);
        }
    }
}

/// Whether a run goes right across the inside of a box, and so is no part of a line outside.
fn is_divider(sheet: &Sheet, runs: &Runs, run: RunId) -> bool {
    let run = &runs.all[run];
    let [one, other] = run
        .ways()
        .map(|way| sheet.box_at(sheet.follow(run.last(way), way)));
    one.is_some() && one == other
}
