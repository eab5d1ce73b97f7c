//! `connector`: a line that is broken, or ends at nothing.

use super::fault::{Fault, Part, Subject};
use super::patch::{Change, Patch};
use super::{Docs, Message, arrow, open_box};
use crate::config::Rule;
use crate::grid::{Direction, Kind, Pen, Position, Strokes};
use crate::model::{Edge, EdgeKind, End, Gap, GapKind, Model, Segment, Target};

pub(super) fn check(subject: Subject, faults: &mut Vec<Fault>) {
    let model = subject.model;
    for edge in subject.judged_edges() {
        faults.extend(breaks(subject, edge).map(|gap| gap_fault(model, gap.span)));
        for end in edge.ends.iter().filter(|end| !end.has_head) {
            match model.facing(end) {
                // The first of the two ends speaks for both.
                Some(other) if other.at < end.at => {}
                Some(other) if subject.is_strict || is_torn(model, edge, end) => {
                    faults.push(gap_fault(model, between(model, end, other)));
                }
                _ if !subject.is_loose(edge, end) || is_reported_elsewhere(subject, edge, end) => {}
                _ => {
                    let message = format!("line {} ends at nothing", subject.glyph(end.at));
                    faults.push(Fault::new(
                        Rule::Connector,
                        Part::Line,
                        end.at,
                        Message::new(message),
                    ));
                }
            }
        }
    }
}

/// The gaps that are faults. By default they must be in an arrow, or in a line that is otherwise whole.
fn breaks<'a>(subject: Subject<'a>, edge: &'a Edge) -> impl Iterator<Item = &'a Gap> {
    let is_lifeline = matches!(edge.kind, EdgeKind::Lifeline(_));
    let is_whole = !edge.heads.is_empty()
        || edge
            .ends
            .iter()
            .all(|end| matches!(end.target, Target::Box(..) | Target::Edge(_)))
            && edge.segments.iter().any(|segment| segment.length() > 2);
    // A legend lists the glyphs: `┬ ┴ ├ ┤ ┼`.
    let is_legend = || {
        let mut flats = edge.segments.iter().filter(|segment| !segment.is_vertical);
        flats.clone().count() > 2 && flats.all(|flat| flat.length() == 1)
    };
    let is_ascii = !edge.gaps.is_empty() && subject.is_ascii(edge);
    let is_dashed = edge.is_dashed();
    edge.gaps.iter().filter(move |gap| {
        let is_blank = subject.model.cell(gap.span.from).is(Kind::Space);
        match gap.kind {
            GapKind::Label | GapKind::Crossing => false,
            // ASCII has no glyphs for a dashed line, nor any for a round corner.
            GapKind::Dash | GapKind::Corner if is_ascii && is_dashed => false,
            GapKind::Corner if is_ascii && edge.heads.is_empty() && edge.ends.is_empty() => false,
            _ if subject.is_strict => is_blank,
            GapKind::Blank if is_lifeline => gap.span.length() == 1,
            GapKind::Blank => is_whole && !is_legend(),
            // Who draws in Unicode has corners to hand.
            GapKind::Corner => is_blank && is_whole && !is_dashed && !is_ascii,
            GapKind::Dash => false,
        }
    })
}

/// Whether an end and the one that faces it are the halves of one plain line between two boxes.
fn is_torn(model: &Model, edge: &Edge, end: &End) -> bool {
    let is_half = |edge: &Edge, end: &End| match &edge.ends[..] {
        [one, other] => {
            let root = if one == end { other } else { one };
            matches!(root.target, Target::Box(..))
                && edge.kind == EdgeKind::Connector
                && edge.gaps.is_empty()
                && !edge.segments.is_empty()
                && !edge
                    .positions()
                    .any(|at| model.is_near_text(at) && at.distance(root.at) > 1)
        }
        _ => false,
    };
    let (Target::Edge(id), Some(facing)) = (end.target, model.facing(end)) else {
        return false;
    };
    let heads = edge.heads.len() + model[id].heads.len();
    heads == 1 && is_half(edge, end) && is_half(&model[id], facing)
}

fn is_reported_elsewhere(subject: Subject, edge: &Edge, end: &End) -> bool {
    open_box::idle_junction(subject, end).is_some() || arrow::is_tail(subject, edge, end)
}

/// The blanks between two ends that face each other.
fn between(model: &Model, first: &End, last: &End) -> Segment {
    let is_vertical = first.direction.is_vertical();
    let width = if is_vertical {
        1
    } else {
        model.cell(first.at).width()
    };
    Segment {
        from: first.at.moved(first.direction, width),
        to: last.at.step(last.direction),
        is_vertical,
    }
}

fn gap_fault(model: &Model, span: Segment) -> Fault {
    let message = Message::new("line has a gap at ").column(span.from.row, span.from.column);
    Fault {
        fix_title: "Close gap",
        patch: filling(model, span),
        ..Fault::new(Rule::Connector, Part::Line, span.from, message)
    }
}

/// The glyphs that close a gap, in the pen of the lines that meet there.
fn filling(model: &Model, span: Segment) -> Patch {
    let ways = span.ways();
    let sides = [span.from.step(ways[0]), span.to.step(ways[1])].map(|at| model.cell(at));
    let own = sides.into_iter().filter(|cell| cell.is_drawn());
    let own = own.min_by_key(|cell| (cell.is(Kind::Head), cell.is(Kind::Joint)));
    let own = own.unwrap_or(sides[0]).glyph();
    let is_bend = sides.iter().any(|cell| cell.is(Kind::Space));
    let fill = |hole: Position| {
        let (mut strokes, mut across, mut down) = (Strokes::NONE, own, own);
        for way in Direction::ALL {
            let other = model.cell(hole.step(way));
            let is_met = other.has(way.opposite().stroke()) && !other.is(Kind::Head);
            if is_met || ways.contains(&way) && !is_bend {
                strokes = strokes | way.stroke();
            }
            match other.kind() {
                Kind::Line if is_met => across = other.glyph(),
                Kind::Bar if is_met => down = other.glyph(),
                _ => {}
            }
        }
        (
            hole,
            Change::Overwrite(Pen::matching(across, down).glyph(strokes)),
        )
    };
    // The second column of a wide glyph has no width of its own.
    let is_wide = !span.is_vertical && sides[0].width() == 0;
    span.positions()
        .step_by(1 + usize::from(is_wide))
        .map(fill)
        .collect()
}

pub(super) const DOCS: Docs = Docs {
    summary: "A line that is broken, or ends at nothing",
    fix: "unsafe, for a gap",
    explanation: "\
Each end of a line needs an anchor: a box's wall at any point, another line, or the back of an \
arrowhead. A label may bridge a line. The two sides of a gap are one finding.

By default a finding needs evidence of a slip: a short gap in a line that is otherwise whole, or a \
corner that turns into nothing. Stubs, axes, free lifelines and dashed lines are ordinary. The \
strict profile reports every end with no drawn anchor.

Only lines that lead to a box or an arrowhead are judged, so trees, rules and underlines are not.",
    wrong: "\
┌──────┐       ┌──────┐
│ Weir ├─── ───┤ Mill │
└──────┘       └──────┘",
    right: "\
┌──────┐       ┌──────┐
│ Weir ├───────┤ Mill │
└──────┘       └──────┘",
};
