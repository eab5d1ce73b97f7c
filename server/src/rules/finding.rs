//! What a rule reports.

use std::borrow::Cow;

use crate::config::Rule;
use crate::grid::{Column, Row};
use crate::source::{Block, Edit, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Finding {
    pub rule: Rule,
    /// The glyph at fault.
    pub span: Span,
    pub message: Message,
    /// The corner or junction that decided where the glyph belongs, and a note on it.
    pub related: Option<(Span, Message)>,
    pub fix: Option<Fix>,
    /// Set for a box still being drawn, which an editor shows as a hint.
    pub quiet: bool,
}

impl Finding {
    /// Turns a finding in a drawing into one in the block, where that drawing starts `rows` down.
    pub fn move_down(&mut self, rows: usize) {
        let related = self.related.iter_mut().map(|(span, note)| (span, note));
        for (span, message) in related.chain([(&mut self.span, &mut self.message)]) {
            span.row += rows;
            for part in &mut message.0 {
                if let Part::Line(row) | Part::Column(row, _) = part {
                    *row += rows as i32;
                }
            }
        }
        if let Some(Fix::Edits { edits, .. }) = &mut self.fix {
            edits.iter_mut().for_each(|edit| edit.span.row += rows);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Fix {
    /// Part of the diagram's realignment, which is safe and is solved as a whole.
    Realign,
    /// Edits of this finding's own, in order.
    Edits {
        title: &'static str,
        safety: Safety,
        edits: Vec<Edit>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Safety {
    Safe,
    Unsafe,
}

impl Fix {
    pub fn safety(&self) -> Safety {
        match self {
            Self::Realign => Safety::Safe,
            Self::Edits { safety, .. } => *safety,
        }
    }
}

/// Text whose lines and columns are filled in late, so that it stays true when its block moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Message(Vec<Part>);

#[derive(Clone, Debug, PartialEq, Eq)]
enum Part {
    Text(Cow<'static, str>),
    Glyph(char),
    Line(Row),
    Column(Row, Column),
}

impl Message {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self::default().text(text)
    }

    pub fn text(mut self, text: impl Into<Cow<'static, str>>) -> Self {
        self.0.push(Part::Text(text.into()));
        self
    }

    pub fn glyph(mut self, glyph: char) -> Self {
        self.0.push(Part::Glyph(glyph));
        self
    }

    /// Adds the file's line of `row`, as `L3`.
    pub fn line(mut self, row: Row) -> Self {
        self.0.push(Part::Line(row));
        self
    }

    /// Adds the file's display column, as `col 7`.
    pub fn column(mut self, row: Row, column: Column) -> Self {
        self.0.push(Part::Column(row, column));
        self
    }

    pub fn render(&self, block: &Block) -> String {
        let mut text = String::with_capacity(80);

        for part in &self.0 {
            match *part {
                Part::Text(ref words) => text.push_str(words),
                Part::Glyph(glyph) => text.push(glyph),
                Part::Line(row) => text += &format!("L{}", block.line(row.index()) + 1),
                Part::Column(row, column) => {
                    let column = column + block.margin(row.index()) as i32;
                    text += &format!("col {}", column.0 + 1);
                }
            }
        }
        text
    }
}
