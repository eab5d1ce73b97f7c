//! A diagram apart from its host, and places in it.

use std::ops::Range;

use super::banner::may_hold_banner;
use crate::config::RuleSet;

/// Past this many bytes of a line, quote marks and list markers are text. The Markdown parser's time
/// for a line grows with the containers that are open, even if the line does not repeat their marks.
pub(crate) const MOST_PREFIX_BYTES: usize = 2048;

/// A block's text as a reader sees it: all that the engine is told about a file.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Diagram {
    /// The rows, joined by `\n`, without the host's prefixes, markup or line ends.
    pub text: String,
    pub context: Context,
    pub suppressed: RuleSet,
    /// The name in a fence's `frame=NAME`.
    pub frame: Option<String>,
    /// Set, with no text, for what stands behind more than `MOST_PREFIX_BYTES` and was not read.
    pub is_too_deep: bool,
    /// Set for a table of reStructuredText, whose glyphs are syntax that no redrawing may replace.
    pub is_grid_table: bool,
}

/// What else may stand beside a drawing, which sets how much evidence the engine needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Context {
    /// A block meant for drawings, such as an untagged or `text` fence.
    #[default]
    Drawing,
    /// Running text, such as a comment: only what is drawn around a box counts.
    Prose,
    /// A fence tagged with a language: only whole boxes in comments or on rows of their own count.
    Code,
}

/// A place in a diagram: a row from 0, and a byte offset in that row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Point {
    pub row: usize,
    pub byte: usize,
}

/// Some bytes of one row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub row: usize,
    pub bytes: Range<usize>,
}

/// A change to one row. A `\n` in `text` starts a new row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edit {
    pub span: Span,
    pub text: String,
}

impl Edit {
    /// The bytes that stand for a row's line break, and for the next row's prefix.
    const LINE_BREAK: Range<usize> = usize::MAX - 1..usize::MAX;

    /// Joins the next row to `row`. It comes after the other edits of `row`.
    pub fn join(row: usize) -> Self {
        let (bytes, text) = (Self::LINE_BREAK, String::new());
        let span = Span { row, bytes };
        Self { span, text }
    }

    pub fn is_join(&self) -> bool {
        self.span.bytes == Self::LINE_BREAK
    }
}

impl Diagram {
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.text.split('\n')
    }

    /// Whether its rows may hold a comment's markers, so that only realigning is safe.
    pub fn may_be_comment_banner(&self) -> bool {
        self.context != Context::Drawing && may_hold_banner(&self.text)
    }

    /// This diagram after `edits`, which are in order and do not overlap.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let mut text = String::with_capacity(self.text.len());
        let mut edits = edits.iter().peekable();
        for (index, row) in self.rows().enumerate() {
            if index > 0
                && edits
                    .next_if(|edit| edit.is_join() && edit.span.row < index)
                    .is_none()
            {
                text.push('\n');
            }
            let mut copied = 0;
            while let Some(edit) = edits.next_if(|edit| edit.span.row == index && !edit.is_join()) {
                text.push_str(&row[copied..edit.span.bytes.start]);
                text.push_str(&edit.text);
                copied = edit.span.bytes.end;
            }
            text.push_str(&row[copied..]);
        }
        Self {
            text,
            context: self.context,
            suppressed: self.suppressed,
            frame: self.frame.clone(),
            is_too_deep: self.is_too_deep,
            is_grid_table: self.is_grid_table,
        }
    }
}
