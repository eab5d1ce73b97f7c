//! What a block holds: declared frames, and separate drawings.

use std::borrow::Cow;

use super::{PastLimit, limits};
use crate::config::Settings;
use crate::recognize::{self, Drawing, is_shown_otherwise};
use crate::rules::{Finding, frame};
use crate::source::{Context, Diagram, is_worth_tracing};

pub(super) struct Contents<'a> {
    pub frame_findings: Vec<Finding>,
    /// The block's text, with the rows of its frames left blank.
    unframed: Cow<'a, str>,
    context: Context,
}

impl<'a> Contents<'a> {
    pub fn of(diagram: &'a Diagram, settings: &Settings) -> Result<Self, PastLimit> {
        limits::admit_place(diagram)?;
        if diagram.frame.is_some() || !settings.file_frames.is_empty() {
            limits::admit_text(&diagram.text)?;
        }
        let framed = frame::inspect(diagram, settings);
        let unless_framed = |(row, text)| match framed.rows.binary_search(&row) {
            Ok(_) => "",
            Err(_) => text,
        };
        let unframed = if framed.rows.is_empty() {
            Cow::Borrowed(diagram.text.as_str())
        } else {
            let rows: Vec<&str> = diagram.rows().enumerate().map(unless_framed).collect();
            Cow::Owned(rows.join("\n"))
        };
        Ok(Self {
            frame_findings: framed.findings,
            unframed,
            context: diagram.context,
        })
    }

    /// The drawings whose columns can be judged, in order.
    pub fn drawings(&self) -> Result<Vec<Drawing<'_>>, PastLimit> {
        let is_drawn = |text: &str| is_worth_tracing(text, self.context);
        if !is_drawn(&self.unframed) {
            return Ok(Vec::new());
        }
        let mut drawings = recognize::drawings(&self.unframed);
        drawings.retain(|own| is_drawn(own.text) && !is_shown_otherwise(own.text));
        for drawing in &drawings {
            limits::admit_text(drawing.text)?;
        }
        Ok(drawings)
    }
}
