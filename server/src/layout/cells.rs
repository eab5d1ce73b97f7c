//! Keeps the text in boxes and table cells aligned as it was, when their walls move.

use std::collections::BTreeMap;

use super::Placement;
use super::runs::Run;
use super::stretch::Stretch;
use crate::grid::{Interval, Kind};
use crate::model::{Alignment, RailId};
use crate::recognize::alignment::{Padded, alignments, prevailing};

/// Makes each stretch from wall to wall give and take on the sides that its alignment calls for.
pub(super) fn align(placement: &Placement, stretches: &mut [Stretch]) {
    let rails = placement.rails;
    let mut columns: BTreeMap<[RailId; 2], (Vec<usize>, Vec<Padded>)> = BTreeMap::new();
    for (index, stretch) in stretches.iter_mut().enumerate() {
        let sides = stretch.left.zip(stretch.right);
        let Some((left, right)) = sides.filter(|&(left, right)| rails.is_cell(left, right)) else {
            continue;
        };
        let Some(line) = padded(placement, stretch) else {
            continue;
        };
        if rails.marks[left].is_joined_to(&rails.marks[right]) {
            // A title is judged alone.
            keep(placement, stretch, alignments(&[line], line.left)[0], 1);
        } else {
            let key = [left, right].map(|mark| rails.rail_of(mark));
            let (indices, lines) = columns.entry(key).or_default();
            indices.push(index);
            lines.push(line);
        }
    }
    let all = columns.values().flat_map(|(_, lines)| lines);
    let padding = all.map(|line| line.left).min().unwrap_or(1);
    let found = columns
        .values()
        .map(|(_, lines)| alignments(lines, padding));
    let found: Vec<Vec<Alignment>> = found.collect();
    let habit = prevailing(
        found
            .iter()
            .flatten()
            .copied()
            .filter(|&own| own != Alignment::Right),
    );
    for ((indices, lines), found) in columns.values().zip(found) {
        let margin = lines.iter().map(|line| line.left).min().unwrap_or(1);
        for (&index, alignment) in indices.iter().zip(found) {
            let alignment = match alignment {
                Alignment::Unknown => habit,
                known => known,
            };
            keep(placement, &mut stretches[index], alignment, margin);
        }
    }
}

/// The text of a stretch that starts and ends in runs of one glyph, as a label or a title does.
fn padded<'a>(placement: &Placement<'a>, stretch: &Stretch) -> Option<Padded<'a>> {
    let after = (stretch.elastic.as_ref()).filter(|run| run.columns.end == stretch.columns.end)?;
    let before = indent(placement, stretch, after);
    let text = (placement.grid).cells_in(stretch.row, before.columns.end..after.columns.start);
    let has_text = text.iter().any(|cell| cell.is(Kind::Text));
    (has_text || after.is_spaces() && !text.is_empty()).then(|| Padded {
        left: before.columns.length(),
        text,
        right: after.columns.length(),
        is_straight: placement.change(stretch) == 0,
    })
}

/// The run that a stretch starts with, of the same glyph as its `elastic` one.
fn indent(placement: &Placement, stretch: &Stretch, elastic: &Run) -> Run {
    let (start, end) = (stretch.columns.start, elastic.columns.start);
    let cells = placement.grid.cells_in(stretch.row, start..end).iter();
    let length = cells
        .take_while(|cell| cell.glyph() == elastic.glyph)
        .count() as i32;
    let min = elastic.columns.length() - elastic.spare;
    Run {
        columns: start..start + length,
        spare: (length - min.max(elastic.glyph_width)).max(0),
        ..*elastic
    }
}

/// `margin` is the narrowest indent in the stretch's column.
fn keep(placement: &Placement, stretch: &mut Stretch, alignment: Alignment, margin: i32) {
    let Some(elastic) = &stretch.elastic else {
        return;
    };
    let indent = indent(placement, stretch, elastic);
    let mut padding = margin;
    match alignment {
        Alignment::Right => return stretch.elastic = Some(indent),
        Alignment::Centre => {
            padding = indent.columns.length();
            stretch.counterweight = Some(indent);
        }
        Alignment::Left | Alignment::Unknown => {}
    }
    // A box that has to grow for this line may as well leave it the padding that it has, or give it
    // a space where it has one only on the left.
    if placement.change(stretch) < -stretch.spare()
        && let Some(elastic) = &mut stretch.elastic
    {
        let length = elastic.columns.length();
        elastic.spare = match length {
            0 if padding > 0 => -1,
            _ => (length - padding).clamp(0, elastic.spare),
        };
    }
}
