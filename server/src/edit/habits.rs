//! How a drawing's author draws, so that what is added looks as if they had drawn it.

use super::axis::Axis;
use crate::grid::{Direction, Kind, Pen, Strokes};
use crate::model::{Alignment, BoxId, Edge, EdgeId, EdgeKind, End, Model, Owner, Target};

/// Arrowheads that go together, each in the order of `Direction::ALL`.
const HEAD_FAMILIES: [&str; 7] = ["▲▼◀▶", "▲▼◄►", "△▽◁▷", "▴▾◂▸", "↑↓←→", "^v<>", "∧∨<>"];
const ASCII_HEADS: &str = "^v<>";

/// How connectors are drawn.
#[derive(Clone, Copy)]
pub(super) struct Habits {
    pub pen: Pen,
    heads: [char; 4],
    horizontal: Ends,
    vertical: Ends,
}

/// How the connectors along one axis meet their boxes.
#[derive(Clone, Copy)]
pub(super) struct Ends {
    /// `├──`, not `│──`.
    pub has_junction: bool,
    /// `┌──▼──┐`
    pub is_head_in_outline: bool,
    /// The blanks between a box and an end with no head (0), or one with a head (1).
    gaps: [i32; 2],
    /// From one box to the next.
    pub length: i32,
}

impl Ends {
    pub fn gap(self, has_head: bool) -> i32 {
        self.gaps[usize::from(has_head)]
    }
}

/// The value with the most votes. Of two with as many, it is the first.
pub(super) fn most_voted<T: PartialEq>(votes: impl IntoIterator<Item = (T, usize)>) -> Option<T> {
    let mut tally: Vec<(T, usize)> = Vec::new();
    for (value, weight) in votes {
        match tally.iter_mut().find(|(own, _)| *own == value) {
            Some((_, count)) => *count += weight,
            None => tally.push((value, weight)),
        }
    }
    let winner = tally.into_iter().rev().max_by_key(|&(_, count)| count);
    winner.map(|(value, _)| value)
}

impl Habits {
    pub fn of(model: &Model) -> Self {
        Self::by_vote(model, '┌', |_, _| 1)
    }

    /// Those of the whole drawing. The connectors of one box count double.
    pub fn near(model: &Model, id: BoxId) -> Self {
        let weight = |_, edge: &Edge| {
            1 + usize::from(edge.ends.iter().any(|end| model.box_of(end) == Some(id)))
        };
        let corner = model.cell(model[id].corners()[0]).glyph();
        Self::by_vote(model, corner, weight)
    }

    /// Those of one connector, and of the others where it shows none.
    pub fn of_edge(model: &Model, id: EdgeId) -> Self {
        let first = model[id].positions().next();
        let glyph = first.map_or('┌', |at| model.cell(at).glyph());
        Self::by_vote(model, glyph, |own, _| if own == id { 1000 } else { 1 })
    }

    pub fn head(&self, way: Direction) -> char {
        self.heads[way as usize]
    }

    pub fn ends(&self, axis: Axis) -> Ends {
        axis.pick(self.horizontal, self.vertical)
    }

    /// `sample` is a glyph to go by where there is no connector.
    fn by_vote(model: &Model, sample: char, weight: impl Fn(EdgeId, &Edge) -> usize) -> Self {
        let edges = model.edges.iter_enumerated();
        let voters: Vec<(&Edge, usize)> = edges
            .filter(|(_, edge)| matches!(edge.kind, EdgeKind::Connector | EdgeKind::Message))
            .filter(|(_, edge)| edge.reaches_box || edge.kind == EdgeKind::Message)
            .map(|(id, edge)| (edge, weight(id, edge)))
            .collect();
        let pen = pen(model, &voters, sample);
        let is_ascii = pen.glyph(Strokes::VERTICAL).is_ascii();
        let horizontal = ends(model, &voters, Axis::Horizontal, !is_ascii);
        Self {
            pen,
            heads: heads(model, &voters, is_ascii),
            horizontal,
            vertical: ends(model, &voters, Axis::Vertical, horizontal.gaps[0] == 0),
        }
    }
}

fn pen(model: &Model, voters: &[(&Edge, usize)], sample: char) -> Pen {
    let glyph = |kind: Kind, arms: u32| {
        most_voted(voters.iter().filter_map(|&(edge, weight)| {
            let mut cells = edge.positions().map(|at| model.cell(at));
            let cell = cells.find(|cell| cell.is(kind) && cell.strokes().count() == arms)?;
            Some((cell.glyph(), weight))
        }))
    };
    let (across, down) = (glyph(Kind::Line, 2), glyph(Kind::Bar, 2));
    let plain = match across.or(down).unwrap_or(sample).is_ascii() {
        true => ['-', '|'],
        false => ['─', '│'],
    };
    let down = down.filter(|glyph| glyph.is_ascii() == plain[1].is_ascii() && *glyph != '+');
    let pen = Pen::matching(across.unwrap_or(plain[0]), down.unwrap_or(plain[1]));
    let corner = glyph(Kind::Joint, 2).unwrap_or(sample);
    match corner.is_ascii() == plain[0].is_ascii() {
        true => pen.cornered_like(corner),
        false => pen,
    }
}

fn heads(model: &Model, voters: &[(&Edge, usize)], is_ascii: bool) -> [char; 4] {
    let drawn = || {
        voters.iter().flat_map(|&(edge, weight)| {
            let heads = edge.heads.iter();
            heads.map(move |head| (head.direction, model.cell(head.at).glyph(), weight))
        })
    };
    let votes = |family: &&str| -> usize {
        let own = drawn().filter(|&(_, glyph, _)| family.contains(glyph));
        2 * own.map(|(.., weight)| weight).sum::<usize>()
            + usize::from(is_ascii && *family == ASCII_HEADS)
    };
    let family = HEAD_FAMILIES.into_iter().rev().max_by_key(votes);
    Direction::ALL.map(|way| {
        let usual = |way| {
            let own = drawn().filter(|&(direction, ..)| direction == way);
            most_voted(own.map(|(_, glyph, weight)| (glyph, weight)))
        };
        // Many drawings have `>` across and `▼` down, so the opposite head is the nearest kin.
        let family_of = |glyph| {
            family
                .into_iter()
                .chain(HEAD_FAMILIES)
                .find(|own| own.contains(glyph))
        };
        let family = usual(way.opposite()).and_then(family_of).or(family);
        let kin = family.and_then(|family| family.chars().nth(way as usize));
        usual(way).or(kin).unwrap_or('>')
    })
}

fn ends(model: &Model, voters: &[(&Edge, usize)], axis: Axis, has_junction: bool) -> Ends {
    let is_at_box = |end: &End| match end.target {
        Target::Box(_, side) => side != end.direction,
        Target::Edge(id) => matches!(model[id].kind, EdgeKind::Lifeline(_)),
        _ => false,
    };
    let vote = |has_head: bool, value: &dyn Fn(&End) -> i32| {
        most_voted(voters.iter().flat_map(|&(edge, weight)| {
            let own = edge.ends.iter().filter(move |end| {
                is_at_box(end) && Axis::of(end.direction) == axis && end.has_head == has_head
            });
            own.map(move |end| (value(end), weight))
        }))
    };
    let is_in_outline = |end: &End| matches!(model.owner_of_cell(end.at), Owner::Box(_));
    let is_at_junction = |end: &End| {
        let ahead = model.cell(end.at.step(end.direction));
        model.cell(end.at).is(Kind::Joint) && !model.cell(end.at).has(end.direction.stroke())
            || ahead.has(end.direction.opposite().stroke())
    };
    let gaps =
        [false, true].map(|has_head| vote(has_head, &|end| end.distance.min(axis.pick(2, 0))));
    let gaps = [gaps[0].or(gaps[1]), gaps[1].or(gaps[0])].map(Option::unwrap_or_default);
    let is_head_in_outline = vote(true, &|end| is_in_outline(end).into()) == Some(1);
    let has_junction = gaps[0] == 0
        && vote(false, &|end| is_at_junction(end).into()).map_or(has_junction, |is| is == 1);
    let lengths = voters.iter().filter_map(|&(edge, weight)| {
        let [one, other] = edge.ends[..] else {
            return None;
        };
        let [from, to] = [model.box_of(&one)?, model.box_of(&other)?].map(|id| model[id].rect);
        let is_straight = axis.lane(one.at) == axis.lane(other.at) && edge.segments.len() == 1;
        (is_straight && edge.labels.is_empty()).then(|| (axis.gap(from, to), weight))
    });
    let vertical_min = 1 + i32::from(!is_head_in_outline && !has_junction);
    let min = gaps[0] + gaps[1] + axis.pick(3, vertical_min);
    let usual = axis.pick(5, 2 - i32::from(is_head_in_outline));
    Ends {
        has_junction,
        is_head_in_outline,
        gaps,
        length: most_voted(lengths)
            .unwrap_or(usual)
            .min(axis.pick(9, 4))
            .max(min),
    }
}

/// How boxes are drawn.
#[derive(Clone, Copy)]
pub(super) struct BoxHabits {
    pub pen: Pen,
    /// The blanks between a wall and the text.
    pub padding: i32,
    pub is_centred: bool,
}

impl BoxHabits {
    /// Those of the boxes that have none inside them. `model_box` breaks a tie.
    pub fn of(model: &Model, model_box: Option<BoxId>) -> Self {
        let leaves = (model.boxes.indices()).filter(|&id| model.children(id).next().is_none());
        let voters: Vec<BoxId> = model_box
            .into_iter()
            .chain(leaves.filter(|&id| Some(id) != model_box))
            .collect();
        let corner = |id: BoxId| model.cell(model[id].corners()[0]).glyph();
        let usual = most_voted(voters.iter().map(|&id| (corner(id), 1)));
        let drawn = voters.iter().find(|&&id| Some(corner(id)) == usual);
        let is_ascii = || {
            let mut cells = model.edges.iter().flat_map(Edge::positions);
            cells
                .next()
                .is_some_and(|at| model.cell(at).glyph().is_ascii())
        };
        let labels = || {
            voters
                .iter()
                .filter_map(|&id| Some(&model[*model[id].labels.first()?]))
        };
        let alignments = labels().filter(|label| label.alignment != Alignment::Unknown);
        let paddings = labels().filter(|label| label.alignment != Alignment::Centre);
        let paddings =
            paddings.map(|label| label.lines[0].columns.start - label.lines[0].room.start);
        Self {
            pen: drawn.map_or_else(
                || if is_ascii() { Pen::ASCII } else { Pen::LIGHT },
                |&id| model[id].pen,
            ),
            padding: most_voted(paddings.map(|it| (it.clamp(1, 2), 1))).unwrap_or(1),
            is_centred: most_voted(alignments.map(|label| (label.alignment, 1)))
                == Some(Alignment::Centre),
        }
    }
}
