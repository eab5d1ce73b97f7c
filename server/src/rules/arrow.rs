//! `arrow`: a head with no shaft, no source or no target.

use super::fault::{Fault, Part, Subject};
use super::{Docs, Message};
use crate::config::Rule;
use crate::grid::{Kind, Position};
use crate::model::{Arrowhead, Edge, End, Shaft, Target};

pub(super) fn check(subject: Subject, faults: &mut Vec<Fault>) {
    let fault = |at: Position, text| Fault::new(Rule::Arrow, Part::Arrow, at, Message::new(text));
    for edge in subject.judged_edges() {
        let before = faults.len();
        for head in &edge.heads {
            if let Some(flaw) = flaw(subject, edge, head) {
                faults.push(fault(
                    head.at,
                    format!("arrowhead {} {flaw}", subject.glyph(head.at)),
                ));
            }
        }
        // An arrow that is loose at both ends is one fault.
        let is_tail = |end: &&End| is_loose_end(subject, edge, end) && is_tail(subject, edge, end);
        if faults.len() == before
            && let Some(tail) = edge.ends.iter().find(is_tail)
        {
            let text = format!("arrow's tail {} comes from nothing", subject.glyph(tail.at));
            faults.push(Fault {
                related: edge
                    .heads
                    .first()
                    .map(|head| (head.at, "the arrow ends here")),
                ..fault(tail.at, text)
            });
        }
    }
}

/// Whether a loose end is the back of an arrowhead, or part of an unbroken arrow that has no source at all.
pub(super) fn is_tail(subject: Subject, edge: &Edge, end: &End) -> bool {
    subject.model.cell(end.at).is(Kind::Head)
        || !edge.heads.is_empty()
            && edge.gaps.is_empty()
            && edge
                .ends
                .iter()
                .all(|end| end.has_head || is_loose_end(subject, edge, end))
}

fn is_loose_end(subject: Subject, edge: &Edge, end: &End) -> bool {
    !end.has_head && subject.is_loose(edge, end) && subject.model.facing(end).is_none()
}

fn flaw(subject: Subject, edge: &Edge, head: &Arrowhead) -> Option<&'static str> {
    let front = edge.end_at(head.at, head.direction);
    let back = edge.end_at(head.at, head.direction.opposite());
    match head.shaft {
        Shaft::Missing if back.is_some_and(|back| subject.model.facing(back).is_some()) => None,
        Shaft::Missing if subject.is_strict || has_lost_shaft(front, back) => Some("has no shaft"),
        _ if !subject.is_strict => None,
        Shaft::Side => Some("has a shaft at its side"),
        _ => front
            .is_some_and(|front| subject.is_loose(edge, front))
            .then_some("points at nothing"),
    }
}

/// Whether a bare head touches its box, with a blank between it and the box that it comes from.
fn has_lost_shaft(front: Option<&End>, back: Option<&End>) -> bool {
    let distance = |end: Option<&End>| {
        end.filter(|end| matches!(end.target, Target::Box(..)))
            .map(|end| end.distance)
    };
    distance(front) == Some(0) && distance(back).is_some_and(|blanks| blanks > 0)
}

pub(super) const DOCS: Docs = Docs {
    summary: "A head with no shaft, no source or no target",
    fix: "none",
    explanation: "\
An arrowhead needs one shaft behind it, a source for that shaft, and a target ahead, whichever \
way it points. A head among words, such as the one in `a → b`, is text.

Arrows may enter and leave the picture, so by default only two slips are reported: a bare head \
between two boxes, and a tail that turns a corner into nothing. In the strict profile an arrow must \
touch a wall, a line or a junction at both ends.",
    wrong: "\
┌────────┐     ┌──────┐
│ Sluice │    ▶│ Pond │
└────────┘     └──────┘",
    right: "\
┌────────┐     ┌──────┐
│ Sluice │────▶│ Pond │
└────────┘     └──────┘",
};
