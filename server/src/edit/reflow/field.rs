//! The field: the replaced text, with as much around it as has to move with it.

use std::ops::Range;

use super::pieces::{Cut, Stuff, cut};
use super::system::{FIRM, GROWTH, Side};
use super::{Layout, Refusal, Rewrite};
use crate::edit::{Drawing, Room};
use crate::grid::Direction::{Left, Right};
use crate::grid::{Column, Interval, Kind, Position, Row, Strokes, display_width};
use crate::model::{Alignment, BoxId, Owner};
use crate::source::Point;

pub(super) struct Field<'a> {
    /// The pieces of its row, with itself among them.
    pub cuts: Vec<Cut>,
    pub row: Row,
    pub text: String,
    /// How many bytes of `text` come before the rewrite's.
    pub lead: usize,
    pub purpose: Purpose,
    /// The cell that it stands in, from wall to wall.
    pub room: Option<Room<'a>>,
    pub alignment: Option<Alignment>,
    growth: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    /// The spaces or the line after it give way.
    Text,
    /// A connector is made longer or shorter, and what it leads to follows.
    Line,
    /// The spaces before a box or a connector change, to move it.
    Gap(Option<BoxId>),
}

impl<'a> Field<'a> {
    pub fn new(drawing: &'a Drawing, rewrite: &Rewrite) -> Result<Self, Refusal> {
        let (grid, row) = (&drawing.grid, rewrite.row);
        let (line, bytes) = (grid.text(row), &rewrite.bytes);
        let [start, end] = [bytes.start, bytes.end].map(|byte| {
            let row = row.index();
            grid.position(Point { row, byte }).column
        });
        let (cuts, edited) = (cut(drawing, row), start..end);
        admit(drawing, row, &edited, &cuts)?;
        let room = Room::at(drawing, Position::new(row, start)).filter(Room::is_walled);
        let changed = [&line[bytes.clone()], &rewrite.text].concat();
        let is_spacing = !changed.is_empty() && changed.chars().all(|glyph| glyph == ' ');
        let is_after_words = touching(&cuts, Stuff::Words, &(start..start), 0).next();
        let next = cuts
            .iter()
            .find(|(stuff, own)| *stuff != Stuff::Spaces && own.end > end);
        let mut alignment = rewrite.alignment;
        let (mut columns, mut purpose) = (edited.clone(), Purpose::Text);
        let mut take = |other: &Range<Column>| {
            columns = columns.start.min(other.start)..columns.end.max(other.end);
        };

        let lines: Vec<_> = touching(&cuts, Stuff::Line, &edited, 0).collect();
        let is_line = |glyph| {
            let is_own = |own: &&Range<Column>| grid.at(row, own.start).glyph() == glyph;
            glyph == '-' || lines.iter().any(is_own)
        };
        if !lines.is_empty() && !changed.is_empty() && changed.chars().all(is_line) {
            let owner = drawing
                .model
                .owner_of_cell(Position::new(row, lines[0].start));
            // Someone who does that is reshaping the box by hand, a row at a time.
            if matches!(owner, Owner::Box(_)) {
                return Err(Refusal::Deliberate);
            }
            lines.into_iter().for_each(&mut take);
            purpose = Purpose::Line;
        } else if is_spacing && is_after_words.is_none_or(|words| words.start == start) {
            match next {
                Some((Stuff::Words, words)) => {
                    take(words);
                    alignment = Some(Alignment::Left);
                }
                Some((Stuff::Glyph, glyph)) if room.is_none() => {
                    take(&(glyph.start..glyph.start));
                    purpose = moved(drawing, Position::new(row, glyph.start))?;
                }
                _ => {}
            }
        }
        if purpose == Purpose::Text {
            touching(&cuts, Stuff::Words, &edited, 1).for_each(&mut take);
        }

        let old = grid.span_of(row, columns.clone()).bytes;
        let lead = line.get(old.start..bytes.start).ok_or(Refusal::Unknown)?;
        let text = [lead, &rewrite.text, &line[bytes.end..old.end]].concat();
        Ok(Self {
            cuts: with_field(cuts, columns.clone(), purpose),
            row,
            growth: display_width(&text, grid.ambiguous()) as i32 - columns.length(),
            text,
            lead: lead.len(),
            purpose,
            room,
            alignment,
        })
    }

    /// Whether it may draw things to the left.
    pub fn pulls(&self) -> bool {
        self.purpose != Purpose::Text && self.growth < 0
    }

    /// The spaces that it keeps before the next glyph.
    pub fn clearance(&self) -> i32 {
        match (&self.room, self.text.chars().next_back()) {
            (Some(room), _) => room.ink().map_or(1, |ink| {
                let padding = (ink.start - room.columns.start).min(room.columns.end - ink.end);
                padding.min(1)
            }),
            (None, Some(last)) => i32::from(!" -=<>─━═◀◄▶►←→".contains(last)),
            (None, None) => 0,
        }
    }
}

/// Refuses to go on where the rest of the row is out of place, or a wall is replaced.
fn admit(drawing: &Drawing, row: Row, edited: &Range<Column>, cuts: &[Cut]) -> Result<(), Refusal> {
    let (model, rails) = (&drawing.model, &drawing.model.rails);
    let mut boxes = model.boxes.iter().filter(|own| {
        (own.rect.top..=own.rect.bottom).contains(&row) && own.ends(row)[1].column >= edited.start
    });
    let is_crooked = |mark| {
        let rail = &rails[rails.rail_of(mark)];
        rails.marks[mark].column >= edited.start && rail.is_crooked
    };
    if boxes.any(|own| !own.is_straight() || !own.defects.is_empty())
        || rails.drawn_on(row).any(is_crooked)
        || model
            .opaque
            .iter()
            .any(|own| own.rect.rows().any(|own| own == row))
    {
        return Err(Refusal::Unknown);
    }
    let is_upright = |(stuff, own): &Cut| {
        let cell = model.cell(Position::new(row, own.start));
        *stuff == Stuff::Glyph
            && edited.contains(&own.start)
            && cell.strokes().has_any(Strokes::VERTICAL)
            && is_picture(drawing, Position::new(row, own.start))
    };
    match cuts.iter().any(is_upright) {
        true => Err(Refusal::Deliberate),
        false => Ok(()),
    }
}

/// Whether a glyph is more than a `|` among a label's words.
fn is_picture(drawing: &Drawing, at: Position) -> bool {
    drawing.model.box_around(at).is_none() || crate::edit::room::is_structure(drawing, at)
}

/// What spaces before a glyph are meant to move. A tree's indent moves only its own row.
fn moved(Drawing { model, .. }: &Drawing, at: Position) -> Result<Purpose, Refusal> {
    match model.owner_of_cell(at) {
        Owner::Box(id) if model[id].ends(at.row)[0] == at => Ok(Purpose::Gap(Some(id))),
        Owner::Box(_) => Ok(Purpose::Text),
        Owner::Edge(_) if model.cell(at).is(Kind::Head) => Ok(Purpose::Text),
        Owner::Edge(id) if model[id].reaches_box => Ok(Purpose::Gap(None)),
        _ => Err(Refusal::Deliberate),
    }
}

/// The pieces of one kind that are at most `reach` spaces from some columns.
fn touching<'a>(
    cuts: &'a [Cut],
    stuff: Stuff,
    columns: &Range<Column>,
    reach: i32,
) -> impl Iterator<Item = &'a Range<Column>> + use<'a> {
    let is_space = |column| {
        let holds = |(stuff, own): &Cut| *stuff == Stuff::Spaces && own.contains(&column);
        i32::from(cuts.iter().any(holds))
    };
    let start = columns.start - reach * is_space(columns.start - 1);
    let end = columns.end + reach * is_space(columns.end);
    let is_near = move |cut: &&Cut| cut.0 == stuff && cut.1.start <= end && start <= cut.1.end;
    cuts.iter().filter(is_near).map(|(_, own)| own)
}

/// A row's pieces with the field laid over them. Text always has something after it to give way.
fn with_field(cuts: Vec<Cut>, field: Range<Column>, purpose: Purpose) -> Vec<Cut> {
    let clipped = |clip: Range<Column>| {
        let within =
            move |(stuff, own): &Cut| (*stuff, own.start.max(clip.start)..own.end.min(clip.end));
        cuts.iter().map(within).filter(|(_, own)| !own.is_empty())
    };
    let mut after = clipped(field.end..Column(i32::MAX)).peekable();
    let is_stiff = matches!(after.peek(), Some((Stuff::Glyph | Stuff::Words, _)));
    let spaces = (is_stiff && purpose == Purpose::Text).then_some(field.end..field.end);
    clipped(Column(0)..field.start)
        .chain([(Stuff::Field, field.clone())])
        .chain(spaces.map(|columns| (Stuff::Spaces, columns)))
        .chain(after)
        .collect()
}

impl Layout<'_> {
    /// Gives the field its new width, and keeps it where it starts unless it is aligned otherwise.
    pub(super) fn hold_field(&mut self) {
        let pieces = self.pieces;
        let mut own = pieces.on(self.field.row).iter();
        let Some(piece) = own.find(|piece| piece.is(Stuff::Field)) else {
            return;
        };
        self.system
            .wish(piece.sides(), self.field.growth, [FIRM, FIRM]);
        let first = match &self.field.room {
            Some(room) => pieces.over(piece.row, room.columns.clone()).next(),
            None => None,
        };
        let is_centred = self.system.is_centred(first.unwrap_or(piece).left());
        if is_centred || self.is_flush_right(piece) {
            return;
        }
        self.system.tie([Side::MARGIN, piece.left()], GROWTH);
        if let Some(before) = pieces.beside(piece, Left) {
            self.system.tie(before.sides(), FIRM);
        }
        // The line of a border stands between a title and the corner. No spaces may come of it.
        if let Some(after) = pieces.beside(piece, Right).filter(|own| own.width() == 0)
            && let Owner::Box(id) = self.drawing.model.owner_of_cell(after.start())
            && !self.drawing.model[id].wall(1).any(|at| at.row == piece.row)
            && self.drawing.model.cell(after.start()).has(Strokes::LEFT)
        {
            self.system.tie(after.sides(), FIRM);
        }
    }
}
