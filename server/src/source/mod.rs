//! Finds diagrams and suppressions in a host file, and maps their rows back to its bytes.

mod diagram;

use std::ops::Range;
use std::path::Path;

use crate::config::Settings;
pub(crate) use diagram::{Context, Diagram, Edit, Point, Span};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    Markdown,
    /// Plain text: the whole file is one diagram.
    Text,
}

impl Host {
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_str()? {
            "md" => Some(Self::Markdown),
            "txt" => Some(Self::Text),
            _ => None,
        }
    }

    /// The kind that an editor's `languageId` stands for.
    pub fn of_language(id: &str) -> Option<Self> {
        (id == "markdown").then_some(Self::Markdown)
    }

    /// Whether a walk over a folder reads this kind without being told to.
    pub fn is_markdown(self) -> bool {
        self == Self::Markdown
    }

    /// Whether this is a program's source, where fixing on save needs the user's consent.
    pub fn is_source_code(self) -> bool {
        false
    }
}

/// A change to a host file, in its bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Splice {
    pub bytes: Range<usize>,
    pub text: String,
}

/// `text` after `splices`, which are in order and do not overlap.
pub(crate) fn spliced(text: &str, splices: &[Splice]) -> String {
    let mut result = text.to_owned();
    for splice in splices.iter().rev() {
        result.replace_range(splice.bytes.clone(), &splice.text);
    }
    result
}

/// A diagram and where it stands in its file. Row `n` is on line `first_line() + n`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Block {
    diagram: Diagram,
    first_line: usize,
    rows: Vec<Range<usize>>,
}

impl Block {
    pub fn diagram(&self) -> &Diagram {
        &self.diagram
    }

    /// The file's line, from 0, that holds row 0.
    pub fn first_line(&self) -> usize {
        self.first_line
    }

    /// The file's bytes from the start of the first row to the end of the last.
    pub fn extent(&self) -> Range<usize> {
        self.rows[0].start..self.rows[self.rows.len() - 1].end
    }

    /// How many display columns the host's prefix takes on `row`.
    pub fn margin(&self, _row: usize) -> usize {
        0
    }

    /// The file's bytes that show `span`.
    pub fn locate(&self, span: &Span) -> Range<usize> {
        let start = self.rows[span.row].start;
        start + span.bytes.start..start + span.bytes.end
    }

    /// The place that a byte of the file stands for; in a prefix, the start of that row.
    pub fn point_at(&self, byte: usize) -> Option<Point> {
        let row = self.rows.iter().position(|row| byte <= row.end)?;
        let byte = byte.saturating_sub(self.rows[row].start);
        Some(Point { row, byte })
    }

    /// The changes to the file that make `edits`, in order. None lands in a prefix or in markup.
    pub fn splices(&self, edits: &[Edit]) -> Vec<Splice> {
        let splice = |edit: &Edit| Splice {
            bytes: self.locate(&edit.span),
            text: edit.text.clone(),
        };
        edits.iter().map(splice).collect()
    }

    /// The change that suppresses this diagram, in the host's own comment syntax.
    pub fn suppression(&self) -> Option<Splice> {
        None
    }
}

/// The blocks of a file, in order.
pub(crate) fn blocks(_text: &str, _host: Host, _settings: &Settings) -> Vec<Block> {
    Vec::new()
}

/// The blocks of a document, kept current through edits without reading all of it again.
#[derive(Clone, Debug)]
pub(crate) struct Outline {
    host: Host,
    blocks: Vec<Block>,
}

/// After an edit, `added` blocks stand where those at `removed` stood. The others only moved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Replaced {
    pub removed: Range<usize>,
    pub added: usize,
}

impl Outline {
    pub fn new(text: &str, host: Host, settings: &Settings) -> Self {
        let blocks = blocks(text, host, settings);
        Self { host, blocks }
    }

    pub fn blocks(&self) -> &[Block] {
        &self.blocks
    }

    /// Follows an edit that replaced the bytes `old` with `inserted` bytes and gave `text`.
    pub fn edit(
        &mut self,
        text: &ropey::Rope,
        _old: Range<usize>,
        _inserted: usize,
        settings: &Settings,
    ) -> Replaced {
        let removed = 0..self.blocks.len();
        self.blocks = blocks(&text.to_string(), self.host, settings);
        let added = self.blocks.len();
        Replaced { removed, added }
    }
}
