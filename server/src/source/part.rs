//! What the reader of each host reports, in the file's order.

use std::ops::Range;

use super::lines::{dedent, is_blank, shared_indent};
use super::marker::Marker;
use super::markup::Markup;
use super::tag::Tag;

#[derive(Debug)]
pub(super) enum Part {
    Draft(Box<Draft>),
    /// A marker, and a byte of the line on which it or its comment starts.
    Marker(Marker, usize),
    /// The end of what an `ignore-next` marker covers.
    BlockEnd(usize),
    /// A line from which the rest of the file reads the same without what comes before.
    Restart(usize),
}

impl Part {
    /// Where it is in the file. A draft with no rows is nowhere.
    pub fn start(&self) -> Option<usize> {
        match self {
            Self::Draft(draft) => draft.rows.first().map(|row| row.start),
            Self::Marker(_, at) | Self::BlockEnd(at) | Self::Restart(at) => Some(*at),
        }
    }
}

impl From<Draft> for Part {
    fn from(draft: Draft) -> Self {
        Self::Draft(Box::new(draft))
    }
}

/// Rows that may hold a diagram.
#[derive(Debug)]
pub(super) struct Draft {
    pub kind: Kind,
    /// The file's bytes, without prefixes and line ends.
    pub rows: Vec<Range<usize>>,
    /// What a new row starts with.
    pub prefix: String,
    pub anchor: Option<Anchor>,
}

impl Draft {
    /// Stands for whatever is nested past the limit, from the line that starts at `at`.
    pub fn too_deep(at: usize) -> Self {
        Self {
            kind: Kind::TooDeep,
            rows: Vec::from_iter(Some(at..at)),
            prefix: String::new(),
            anchor: None,
        }
    }

    /// Rows whose shared indent is the host's.
    pub fn indented(
        text: &str,
        kind: Kind,
        mut rows: Vec<Range<usize>>,
        anchor: Option<Anchor>,
    ) -> Self {
        let indent = shared_indent(rows.iter().map(|row| &text[row.clone()]));
        dedent(&mut rows, indent.len());
        Self {
            kind,
            rows,
            prefix: indent.to_owned(),
            anchor,
        }
    }

    /// Each row as a reader sees it.
    pub fn shown<'a>(&'a self, text: &'a str) -> Vec<&'a str> {
        match &self.kind {
            Kind::Html { shown, .. } => shown.split('\n').take(self.rows.len()).collect(),
            _ => self.rows.iter().map(|row| &text[row.clone()]).collect(),
        }
    }

    /// The draft of some of its rows, given all that are `shown`, unless those are blank.
    pub fn piece(&self, shown: &[&str], rows: Range<usize>) -> Option<Self> {
        let shown = &shown[rows.clone()];
        if shown.iter().all(|row| is_blank(row)) {
            return None;
        }
        let kind = match &self.kind {
            Kind::Html {
                tag,
                markup,
                is_fragment,
                ..
            } => Kind::Html {
                is_fragment: *is_fragment,
                tag: tag.clone(),
                shown: shown.join("\n"),
                markup: markup.of_rows(rows.clone()),
            },
            other => other.clone(),
        };
        Some(Self {
            kind,
            rows: self.rows[rows].to_vec(),
            prefix: self.prefix.clone(),
            anchor: self.anchor.clone(),
        })
    }
}

#[derive(Clone, Debug)]
pub(super) enum Kind {
    /// A code block, which the settings may choose or skip by its tag.
    Code(Tag),
    /// A whole file of plain text.
    Bare,
    Prose,
    /// A table of reStructuredText, which is markup and no mere picture.
    GridTable,
    TooDeep,
    /// The content of a `<pre>`.
    Html {
        /// Present if a class or an attribute names a language.
        tag: Option<Tag>,
        shown: String,
        markup: Markup,
        /// Set if there is no `<pre>`, and the text is read only for the sake of a frame.
        is_fragment: bool,
    },
}

/// Where and how to write a marker for a block.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Anchor {
    pub at: usize,
    /// The text before and after the marker's name.
    pub comment: (&'static str, &'static str),
    /// What the line needs to go on as it did, once the marker has split it.
    pub prefix: String,
}

pub(super) const HTML_COMMENT: (&str, &str) = ("<!-- ", " -->");

/// Whether `text` has a glyph that a box could be drawn with.
pub(crate) fn may_hold_drawing(text: &str) -> bool {
    let bytes = text.as_bytes();
    memchr::memchr3_iter(b'|', b'+', 0xE2, bytes)
        .any(|at| bytes[at] != 0xE2 || matches!(bytes[at + 1], 0x94 | 0x95))
}
