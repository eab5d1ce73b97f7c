//! Gathers text into labels, and finds what each belongs to.
//!
//! A phrase is a row's words as far as a double space or a stroke. Each phrase gets an owner, and
//! those that share one and stand together make a label.

use std::ops::Range;

use index_vec::IndexVec;

use super::alignment::{Padded, alignments, prevailing};
use super::sheet::Sheet;
use super::tolerances::BESIDE;
use crate::grid::Direction::{self, Down, Right, Up};
use crate::grid::{Cell, Column, Grid, Interval, Kind, Position, Row};
use crate::model::{
    Alignment, BoxId, Edge, EdgeId, EdgeKind, GapKind, Label, LabelId, LabelLine, LabelOwner,
    Owner, Target,
};
use crate::source::COMMENT_MARKS;

/// The blank rows that may lie between a box and its caption.
const MAX_CAPTION_GAP: i32 = 1;

struct Labeller<'a, 'b> {
    sheet: &'a mut Sheet<'b>,
    edges: &'a IndexVec<EdgeId, Edge>,
    labels: IndexVec<LabelId, Label>,
    /// For each edge, whether text beside it is about it.
    takes_labels: Vec<bool>,
    has_children: Vec<bool>,
    /// The column after the comment's mark that starts every row, if there is one.
    margin: Column,
    /// The label in each cell of each childless box, by the rows and columns of dividers before it.
    cells: std::collections::HashMap<(BoxId, usize, Column), LabelId>,
}

/// The labels in reading order. Boxes and edges are given theirs.
pub(super) fn find(
    sheet: &mut Sheet,
    edges: &mut IndexVec<EdgeId, Edge>,
) -> IndexVec<LabelId, Label> {
    let mut has_children = vec![false; sheet.boxes.len()];
    for parent in sheet.boxes.iter().filter_map(|outline| outline.parent) {
        has_children[parent.index()] = true;
    }
    let mut labeller = Labeller {
        margin: margin(sheet.grid),
        sheet,
        edges,
        labels: IndexVec::new(),
        takes_labels: edges.iter().map(takes_labels).collect(),
        has_children,
        cells: std::collections::HashMap::new(),
    };
    for row in labeller.sheet.grid.rows() {
        labeller.read_row(row);
    }
    let mut labels = labeller.labels;
    for (index, label) in labels.iter_mut().enumerate() {
        let id = LabelId::new(index);
        label.alignment = alignment(sheet, label);
        match label.owner {
            LabelOwner::Box(own) => sheet.boxes[own].labels.push(id),
            LabelOwner::Title(own) if label.lines[0].row == sheet.boxes[own].rect.top => {
                sheet.boxes[own].title.get_or_insert(id);
            }
            LabelOwner::Edge(own) => edges[own].labels.push(id),
            LabelOwner::Title(_) | LabelOwner::Caption(_) | LabelOwner::Nobody => {}
        }
    }
    labels
}

fn margin(grid: &Grid) -> Column {
    let first = grid.text(Row(0));
    let rest = first.trim_start_matches(' ');
    let rest = rest.trim_start_matches(COMMENT_MARKS);
    let mark = first[..first.len() - rest.len()].trim_end();
    let is_shared = grid.rows().all(|row| grid.text(row).starts_with(mark));
    Column::from_index(if is_shared { mark.len() } else { 0 })
}

/// An arrow or a tree among a box's own words takes none of them.
fn takes_labels(edge: &Edge) -> bool {
    let leads_to_box = |end: &crate::model::End| matches!(end.target, Target::Box(_, side) if side != end.direction);
    edge.kind == EdgeKind::Message
        || edge.kind == EdgeKind::Connector && edge.ends.iter().any(leads_to_box)
}

impl Labeller<'_, '_> {
    fn read_row(&mut self, row: Row) {
        let (mut from, mut last_box) = (0, None);
        loop {
            let (cells, owners) = self.sheet.cells.row(row);
            let is_text = |index: usize| {
                cells.get(index).is_some_and(|cell| cell.is(Kind::Text))
                    && owners[index] != Owner::Opaque
            };
            let Some(start) = (from..cells.len()).find(|&index| is_text(index)) else {
                return;
            };
            let is_inside =
                |index: usize| is_text(index) || cells[index].is(Kind::Space) && is_text(index + 1);
            let end = (start..cells.len()).find(|&index| !is_inside(index));
            let end = end.unwrap_or(cells.len());
            let outline = owners[from..=start]
                .iter()
                .rev()
                .find_map(|owner| match owner {
                    Owner::Box(id) => Some(*id),
                    _ => None,
                });
            (from, last_box) = (end, outline.or(last_box));
            let blanks = |cells: &mut dyn Iterator<Item = &Cell>| {
                cells.take_while(|cell| cell.is(Kind::Space)).count()
            };
            let (before, after) = (
                blanks(&mut cells[..start].iter().rev()),
                blanks(&mut cells[end..].iter()),
            );
            let phrase = LabelLine {
                row,
                columns: Column::from_index(start)..Column::from_index(end),
                room: Column::from_index(start - before)..Column::from_index(end + after),
            };
            self.add(phrase, last_box);
        }
    }

    fn add(&mut self, mut phrase: LabelLine, last_box: Option<BoxId>) {
        let start = Position::new(phrase.row, phrase.columns.start);
        let around = self.sheet.box_around(start, last_box);
        let owner = self.owner(&phrase, around);
        let (row, columns) = (phrase.row, phrase.columns.clone());
        let fresh = LabelId::new(self.labels.len());
        let id = match owner {
            LabelOwner::Box(id) if !self.has_children[id.index()] => {
                phrase.room = self.table_cell(id, &phrase);
                let outline = &self.sheet.boxes[id];
                let band = outline.table.rows.partition_point(|&divider| divider < row);
                let offset = Column(phrase.room.start - outline.ends(row)[0].column);
                *self.cells.entry((id, band, offset)).or_insert(fresh)
            }
            _ => self.label_above(&phrase, owner).unwrap_or(fresh),
        };
        match self.labels.get_mut(id).map(|label| &mut label.lines) {
            Some(lines) => match lines.last_mut().filter(|line| line.row == row) {
                Some(line) => (line.columns.end, line.room.end) = (columns.end, phrase.room.end),
                None => lines.push(phrase),
            },
            None => {
                self.labels.push(Label {
                    lines: vec![phrase],
                    owner,
                    alignment: Alignment::Unknown,
                });
            }
        }
        self.sheet.cells.claim_row(row, columns, Owner::Label(id));
    }

    fn owner(&self, phrase: &LabelLine, around: Option<BoxId>) -> LabelOwner {
        if let Some(id) = self
            .sheet
            .box_at(Position::new(phrase.row, phrase.columns.start))
        {
            return LabelOwner::Title(id);
        }
        if phrase.columns.end <= self.margin {
            return LabelOwner::Nobody;
        }
        if let Some(id) = self.edge_by(phrase) {
            return LabelOwner::Edge(id);
        }
        let is_sibling = |id: &BoxId| {
            let outline = &self.sheet.boxes[*id];
            let span = outline.rect.expanded(BESIDE);
            outline.parent == around
                && span.left <= phrase.columns.start
                && phrase.columns.end - 1 <= span.right
        };
        let caption = |way| self.box_by(phrase, way).filter(is_sibling);
        match around {
            Some(id) if !self.has_children[id.index()] => LabelOwner::Box(id),
            // Text over a child is its parent's heading.
            Some(id) => caption(Up).map_or(LabelOwner::Box(id), LabelOwner::Caption),
            None => caption(Up)
                .or_else(|| caption(Down))
                .map_or(LabelOwner::Nobody, LabelOwner::Caption),
        }
    }

    /// The edge that a phrase interrupts, or else stands over, beside or under.
    fn edge_by(&self, phrase: &LabelLine) -> Option<EdgeId> {
        if self.edges.is_empty() {
            return None;
        }
        let sheet = &*self.sheet;
        let edge_at = |at: Position| match sheet.cells.owner(at) {
            Owner::Edge(id) if self.takes_labels[id.index()] => Some(id),
            _ => None,
        };
        let interrupts = |from: Position, way: Direction| {
            let is_bridge = |gap: &crate::model::Gap| {
                gap.kind == GapKind::Label && gap.span.from == from.step(way)
            };
            edge_at(from).filter(|id| self.edges[*id].gaps.iter().any(is_bridge))
        };
        let on_row = |column| Position::new(phrase.row, column);
        let flanks = [on_row(phrase.room.start - 1), on_row(phrase.room.end)];
        let pads = [
            phrase.columns.start - phrase.room.start,
            phrase.room.end - phrase.columns.end,
        ];
        let beside = |side: usize| {
            let is_upright = sheet.leads(flanks[side], Up) || sheet.leads(flanks[side], Down);
            let is_near = pads[side] < BESIDE && is_upright && !sheet.is(flanks[side], Kind::Joint);
            edge_at(flanks[side]).filter(|_| is_near)
        };
        let across = |way: Direction| {
            let mut cells = phrase.columns.iter().map(|column| on_row(column).step(way));
            cells.find_map(|at| match sheet.cell(at).kind() {
                Kind::Line => edge_at(at),
                _ if way == Up => interrupts(at, Down),
                _ => None,
            })
        };
        let nearer = usize::from(pads[1] < pads[0]);
        interrupts(flanks[0], Right)
            .or_else(|| across(Down))
            .or_else(|| beside(nearer).or_else(|| beside(1 - nearer)))
            .or_else(|| across(Up))
    }

    /// The box whose border is just above or below the middle of a phrase.
    fn box_by(&self, phrase: &LabelLine, way: Direction) -> Option<BoxId> {
        let middle = Position::new(
            phrase.row,
            phrase.columns.start + phrase.columns.length() / 2,
        );
        let ink = self.sheet.first_ink(middle, way, MAX_CAPTION_GAP)?;
        self.sheet.box_at(ink)
    }

    /// The label that a phrase is the next line of. Loose text goes with whatever is over it.
    fn label_above(&self, phrase: &LabelLine, owner: LabelOwner) -> Option<LabelId> {
        let above = phrase
            .columns
            .iter()
            .map(|column| Position::new(phrase.row - 1, column));
        let id = above
            .into_iter()
            .find_map(|at| match self.sheet.cells.owner(at) {
                Owner::Label(id) => Some(id),
                _ => None,
            })?;
        let label = &self.labels[id];
        let is_same = match (label.owner, owner) {
            (LabelOwner::Title(_), _) => false,
            (LabelOwner::Caption(_) | LabelOwner::Edge(_), LabelOwner::Nobody) => true,
            (LabelOwner::Caption(_), LabelOwner::Box(_)) => true,
            (theirs, own) => theirs == own,
        };
        // Two phrases of one row are one line only if nothing is drawn between them.
        let is_next =
            |line: &LabelLine| line.row < phrase.row || line.room.end == phrase.columns.start;
        (is_same && label.lines.last().is_some_and(is_next)).then_some(id)
    }

    /// The columns between the walls or dividers on each side of a phrase.
    fn table_cell(&self, id: BoxId, phrase: &LabelLine) -> Range<Column> {
        let outline = &self.sheet.boxes[id];
        let [left, right] = outline.ends(phrase.row);
        let columns = &outline.table.columns;
        let (before, after) =
            columns.split_at(columns.partition_point(|&at| at < phrase.columns.start));
        let is_drawn = |&at: &Position| self.sheet.is_drawn(at);
        let on_row = |&column: &Column| Position::new(phrase.row, column);
        let left = before
            .iter()
            .rev()
            .map(on_row)
            .find(is_drawn)
            .unwrap_or(left);
        let right = after.iter().map(on_row).find(is_drawn).unwrap_or(right);
        self.sheet.step(left, Right).column..right.column.max(phrase.columns.end)
    }
}

/// The alignment that most of a label's lines have.
fn alignment(sheet: &Sheet, label: &Label) -> Alignment {
    let padded = |line: &LabelLine| {
        let room = match label.owner {
            LabelOwner::Caption(id) | LabelOwner::Title(id) => {
                let rect = sheet.boxes[id].rect;
                rect.left + 1..rect.right
            }
            _ => line.room.clone(),
        };
        Padded {
            left: line.columns.start - room.start,
            text: sheet.grid.cells_in(line.row, line.columns.clone()),
            right: room.end - line.columns.end,
            is_straight: true,
        }
    };
    let lines: Vec<Padded> = label.lines.iter().map(padded).collect();
    prevailing(alignments(&lines, 1).into_iter())
}
