//! Changes that are asked for, and mend no finding.

mod convert;
mod draw;
mod fit;

use std::ops::Range;

use super::reading::Reading;
use super::{limits, realigner};
use crate::config::{RuleSet, Settings};
use crate::recognize::is_shown_otherwise;
use crate::source::{Diagram, Edit, Point};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Aid {
    ToUnicode,
    ToAscii,
    DrawBox(Range<Point>),
    FitBox(Point),
}

/// The edits for `aid`, in order; none where it does not apply.
pub(crate) fn assist(diagram: &Diagram, settings: &Settings, aid: &Aid) -> Vec<Edit> {
    if is_shown_otherwise(&diagram.text) || limits::admit_text(&diagram.text).is_err() {
        return Vec::new();
    }
    let reading = Reading::new(&diagram.text, diagram.context, settings);
    if limits::admit_rails(&reading.rails).is_err() {
        return Vec::new();
    }
    let mut realigner = realigner(diagram, settings);
    // Making room is part of what was asked for, whichever rules are off.
    realigner.muted = RuleSet::default();
    let edits = match aid {
        Aid::ToUnicode => convert::to_unicode(&reading, &realigner),
        Aid::ToAscii => convert::to_ascii(&reading, &realigner),
        Aid::DrawBox(selection) => draw::draw_box(&reading, &realigner, selection),
        Aid::FitBox(point) => fit::fit_box(&reading, &realigner, *point),
    };
    edits.unwrap_or_default()
}

/// Adds an edit to those before it, as part of the last if the two touch.
fn push_joined(edits: &mut Vec<Edit>, edit: Edit) {
    match edits.last_mut() {
        Some(last)
            if last.span.row == edit.span.row && last.span.bytes.end == edit.span.bytes.start =>
        {
            last.span.bytes.end = edit.span.bytes.end;
            last.text.push_str(&edit.text);
        }
        _ => edits.push(edit),
    }
}
