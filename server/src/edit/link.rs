//! Routes a connector between two boxes of a sketch, and draws it.

use super::axis::{Axis, on_side};
use super::habits::Habits;
use super::sketch::Sketch;
use crate::grid::{Direction, Kind, Position, Rect};
use crate::layout::route::{self, COLUMN, Cost, ROW, Route, Terminal, Terrain};
use crate::model::{BoxId, EdgeId, EdgeKind, Owner};

const BEND: Cost = 10;
/// A bend with no straight piece between it and a wall or a head, as in `├┐`.
const CRAMPED_BEND: Cost = 14;
const CROSSING: Cost = 24;
const FORK: Cost = 4;
/// Text that a line passes closely may be taken for its label.
const BESIDE_TEXT: Cost = 16;
const BESIDE_UPRIGHT: Cost = 8;
const BESIDE_LEVEL: Cost = 1;
/// A port that touches a corner or another port.
const CROWDED_PORT: Cost = 6;
/// What opening room costs, apart from the longer way that it makes.
const ROOM: Cost = 12;

/// Where a connector may start.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Box(BoxId),
    /// Anywhere on a line that is there.
    Fork(EdgeId),
}

#[derive(Clone, Copy)]
pub(super) struct Linker {
    pub habits: Habits,
    /// Whether it has a head at its source (0) and at its target (1).
    pub heads: [bool; 2],
}

/// A sketch with a connector more.
pub(super) struct Linked<'a> {
    pub sketch: Sketch<'a>,
    pub route: Route,
}

impl Linked<'_> {
    /// A cell of the connector that is not shared with the line that it may fork from.
    pub fn place(&self) -> Position {
        let steps = &self.route.steps;
        let last = steps[steps.len() - 1].1;
        let straight = steps.iter().rev().take_while(|step| step.1 == last).count();
        steps[steps.len() - 1 - straight / 2].0
    }
}

impl Linker {
    /// The ways to draw the connector, the best first. Room is opened for it unless it has an easy way.
    pub fn options<'s, 'a>(
        self,
        sketch: &'s Sketch<'a>,
        sources: &'s [Source],
        target: BoxId,
    ) -> impl Iterator<Item = Linked<'a>> + use<'s, 'a> {
        let in_sketch = move |sketch: &Sketch<'a>| -> Vec<Linked<'a>> {
            let mut links: Vec<_> = sources
                .iter()
                .filter_map(|&it| self.link(sketch, it, target))
                .collect();
            links.sort_by_key(|link| link.route.cost);
            links
        };
        let (easy, mut others): (Vec<_>, Vec<_>) = in_sketch(sketch).into_iter().partition(is_easy);
        let with_room = std::iter::once_with(move || {
            for (axis, seam, count) in self.seams(sketch, sources, target) {
                let links = sketch.opened(axis, seam, count).map(|it| in_sketch(&it));
                others.extend(links.into_iter().flatten().map(|mut link| {
                    link.route.cost += ROOM;
                    link
                }));
            }
            others.sort_by_key(|link| link.route.cost);
            others
        });
        easy.into_iter().chain(with_room.flatten())
    }

    /// Where room may help: between the two boxes, and on each side of each.
    fn seams(&self, sketch: &Sketch, sources: &[Source], target: BoxId) -> Vec<(Axis, i32, i32)> {
        let boxes = sketch.boxes();
        let ids = sources.iter().filter_map(|source| match source {
            Source::Box(id) => Some(*id),
            Source::Fork(_) => None,
        });
        let rects: Vec<Rect> = ids
            .chain([target])
            .filter_map(|id| boxes.get(&id).copied())
            .collect();
        let mut seams = Vec::new();
        for axis in [Axis::Horizontal, Axis::Vertical] {
            if let [one, other] = rects[..] {
                let (gap, length) = (axis.gap(one, other), self.habits.ends(axis).length);
                let seam = axis.span(one)[1].min(axis.span(other)[1]) + 1;
                seams.extend(
                    (0..length)
                        .contains(&gap)
                        .then_some((axis, seam, length - gap)),
                );
            }
            for &rect in &rects {
                let [near, far] = axis.span(rect);
                seams.extend([near, far + 1].map(|seam| (axis, seam, axis.pick(5, 2))));
            }
        }
        seams.sort_by_key(|&(axis, seam, count)| (axis == Axis::Vertical, seam, count));
        seams.dedup();
        seams
    }

    /// The best way to draw the connector with nothing moved.
    pub fn link<'a>(
        &self,
        sketch: &Sketch<'a>,
        source: Source,
        target: BoxId,
    ) -> Option<Linked<'a>> {
        let boxes = sketch.boxes();
        let to = *boxes.get(&target)?;
        let (from, mut starts) = match source {
            Source::Box(id) => {
                let rect = *boxes.get(&id)?;
                (rect, self.ports(sketch, id, rect, self.heads[0]))
            }
            Source::Fork(id) => {
                let starts = forks(sketch, id);
                let nearest = starts
                    .iter()
                    .min_by_key(|start| start.at.distance(to.top_left()))?
                    .at;
                (Rect::spanning(nearest, nearest), starts)
            }
        };
        let mut goals = self.ports(sketch, target, to, self.heads[1]);
        goals
            .iter_mut()
            .for_each(|goal| goal.way = goal.way.opposite());
        // Where two boxes disagree, the line is centred on the narrower.
        let narrower = if from.width() < to.width() {
            &mut starts
        } else {
            &mut goals
        };
        narrower
            .iter_mut()
            .for_each(|port| port.cost += port.cost / 3);
        let holds = |outer: Rect, inner: Rect| outer.encloses(inner.expanded(1));
        let between = boxes
            .iter()
            .filter(|&(_, &rect)| holds(rect, from) != holds(rect, to));
        let level = starts
            .iter()
            .chain(&goals)
            .filter(|port| !port.way.is_vertical());
        let ground = Ground {
            sketch,
            bounds: sketch.bounds().expanded(6),
            crossable: between.map(|(&id, _)| id).collect(),
            cramped: level
                .map(|port| port.at)
                .chain(
                    goals
                        .iter()
                        .map(|goal| goal.at.step(goal.way.opposite()))
                        .filter(|at| (to.top..=to.bottom).contains(&at.row)),
                )
                .collect(),
            heads: starts
                .iter()
                .filter(|_| self.heads[0])
                .map(|port| port.at)
                .collect(),
        };
        let route = route::route(&ground, &starts, &goals)?;
        let sketch = self.drawn(sketch.clone(), source, &route)?;
        Some(Linked { sketch, route })
    }

    /// The cells around a box in which a line may start, each with the way out.
    fn ports(&self, sketch: &Sketch, id: BoxId, rect: Rect, has_head: bool) -> Vec<Terminal> {
        let mut ports = Vec::new();
        for way in Direction::ALL {
            let (axis, along) = (Axis::of(way), Axis::of(way).cross());
            let gap = self.habits.ends(axis).gap(has_head);
            let is_plain =
                |at| sketch.owner(at) == Owner::Box(id) && sketch.cell(at).is(along.plain());
            let [first, last] = along.span(rect);
            for lane in first + 1..last {
                let outline = on_side(rect, way, lane);
                let is_free = |at| sketch.is_empty(at);
                if !is_plain(outline) || !outline.ray(way).take(gap as usize + 1).all(is_free) {
                    continue;
                }
                let is_crowded = way.is_vertical()
                    && !along
                        .ways()
                        .into_iter()
                        .all(|side| is_plain(outline.step(side)));
                let aside = (lane - along.middle(rect)).abs() * (along.pick(COLUMN, ROW) + 1);
                let cost = aside + CROWDED_PORT * Cost::from(is_crowded);
                ports.push(Terminal {
                    at: outline.moved(way, gap + 1),
                    way,
                    cost,
                });
            }
        }
        ports
    }

    /// `None` if the route is too short to be read as a connector.
    fn drawn<'a>(
        &self,
        mut sketch: Sketch<'a>,
        source: Source,
        route: &Route,
    ) -> Option<Sketch<'a>> {
        let steps = &route.steps;
        let ((first, outward), (last, inward)) = (steps[0], steps[steps.len() - 1]);
        let ends = self.habits.ends(Axis::of(inward));
        let is_ascii = self.habits.head(inward).is_ascii();
        let min = match source {
            _ if !inward.is_vertical() => 2 + usize::from(is_ascii && ends.gap(true) == 0),
            Source::Box(_) if !ends.has_junction && !ends.is_head_in_outline => 2,
            _ => 1,
        };
        if steps.len() < min + usize::from(self.heads == [true; 2]) {
            return None;
        }
        let owner = Owner::Edge(match source {
            Source::Box(_) => sketch.fresh_edge(),
            Source::Fork(id) => id,
        });
        let mut crossings = Vec::new();
        for (index, &(at, way)) in steps.iter().enumerate() {
            let onward = steps.get(index + 1).map_or(way, |next| next.1);
            match sketch.cell(at).is_drawn() {
                true => crossings.push(at),
                false => sketch.draw(
                    at,
                    self.habits.pen,
                    way.opposite().stroke() | onward.stroke(),
                    owner,
                ),
            }
        }
        for at in crossings {
            sketch.redraw(at, Axis::Horizontal.strokes() | Axis::Vertical.strokes());
        }
        match source {
            Source::Box(_) => {
                self.habits
                    .dress(&mut sketch, first, outward.opposite(), self.heads[0])
            }
            Source::Fork(_) => sketch.add_arm(first.step(outward.opposite()), outward),
        }
        self.habits.dress(&mut sketch, last, inward, self.heads[1]);
        Some(sketch)
    }
}

impl Habits {
    /// Gives the plain end of a line its head, or its junction with the box that it touches.
    pub fn dress(&self, sketch: &mut Sketch, tip: Position, way: Direction, has_head: bool) {
        let (ends, ahead) = (self.ends(Axis::of(way)), tip.step(way));
        let is_at_outline = matches!(sketch.owner(ahead), Owner::Box(_))
            && sketch.cell(ahead).is(Axis::of(way).cross().plain());
        let has_no_room = !sketch.cell(tip).is(Axis::of(way).plain());
        let at = match is_at_outline && (ends.is_head_in_outline || has_no_room) {
            true => ahead,
            false => tip,
        };
        if has_head {
            sketch.draw_head(at, self.head(way), way, sketch.owner(at));
        } else if is_at_outline && (ends.has_junction || has_no_room) {
            sketch.add_arm(ahead, way.opposite());
        }
    }
}

/// Whether a route is about as short and straight as its ends allow.
fn is_easy(link: &Linked) -> bool {
    let Route { steps, cost } = &link.route;
    let length: Cost = steps
        .iter()
        .map(|step| Axis::of(step.1).pick(COLUMN, ROW))
        .sum();
    let bends = link.route.bends() as Cost;
    bends <= 2 && cost - length - BEND * bends < CROSSING && steps.len() > 1
}

/// The cells beside a line in which a branch may start.
fn forks(sketch: &Sketch, id: EdgeId) -> Vec<Terminal> {
    let mut starts = Vec::new();
    for at in sketch.cells_of(Owner::Edge(id)) {
        let cell = sketch.cell(at);
        let is_bare = |way: Direction| {
            let next = sketch.cell(at.step(way));
            !way.is_vertical() && !next.is(Kind::Line) || !next.is_drawn()
        };
        if cell.is(Kind::Head)
            || cell
                .directions()
                .any(|way| is_bare(way) && !cell.is(Kind::Joint))
        {
            continue;
        }
        let cost = if cell.is(Kind::Joint) { 0 } else { FORK };
        let ways = Direction::ALL
            .into_iter()
            .filter(|way| !cell.has(way.stroke()));
        let free = ways.filter(|&way| sketch.is_empty(at.step(way)));
        starts.extend(free.map(|way| Terminal {
            at: at.step(way),
            way,
            cost,
        }));
    }
    starts
}

/// A sketch as the router sees it.
struct Ground<'s, 'a> {
    sketch: &'s Sketch<'a>,
    bounds: Rect,
    /// The boxes that are around one end only.
    crossable: Vec<BoxId>,
    cramped: Vec<Position>,
    /// The cells in which a first head would stand.
    heads: Vec<Position>,
}

impl Terrain for Ground<'_, '_> {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn entering(&self, at: Position, way: Direction) -> Option<Cost> {
        let (sketch, axis) = (self.sketch, Axis::of(way));
        if !sketch.is_empty(at) {
            let is_across = sketch.cell(at).is(axis.cross().plain())
                && (way.sideways().into_iter()).all(|side| sketch.cell(at.step(side)).is_drawn());
            return match sketch.owner(at) {
                Owner::Box(id) if is_across && self.crossable.contains(&id) => Some(0),
                Owner::Edge(id) if is_across => match sketch.edge_kind(id) {
                    EdgeKind::Divider(_) => Some(2 * CROSSING),
                    _ => Some(CROSSING),
                },
                _ => None,
            };
        }
        let mut cost = 0;
        for side in Direction::ALL {
            let reach = Axis::of(side).pick(3, 0);
            let Some(ink) = sketch.first_ink(at, side, reach) else {
                continue;
            };
            let (is_adjacent, is_beside) = (ink == at.step(side), Axis::of(side) != axis);
            let is_text = !sketch.cell(ink).is_drawn();
            if sketch.opens(ink, side.opposite()) && at.distance(ink) <= 2
                || is_text && is_adjacent && !side.is_vertical()
            {
                return None;
            }
            cost += match (is_beside, is_text) {
                (true, true) => BESIDE_TEXT / axis.pick(4, 1),
                (true, false) if is_adjacent => axis.pick(BESIDE_LEVEL, BESIDE_UPRIGHT),
                _ => 0,
            };
        }
        Some(cost)
    }

    fn turning(&self, at: Position) -> Option<Cost> {
        let is_cramped = self.cramped.contains(&at);
        (self.sketch.is_empty(at) && !self.heads.contains(&at))
            .then_some(BEND + CRAMPED_BEND * Cost::from(is_cramped))
    }
}
