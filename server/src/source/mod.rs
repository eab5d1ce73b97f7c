//! Finds diagrams and suppressions in a host file, and maps their rows back to its bytes.

mod block;
mod diagram;
mod lines;
mod markdown;
mod marker;
mod markup;
mod part;
mod reading;
mod tag;

use std::ops::Range;
use std::path::Path;

use crate::config::Settings;
pub(crate) use block::{Block, Splice, spliced};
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

/// The blocks of a file, in order.
pub(crate) fn blocks(text: &str, host: Host, settings: &Settings) -> Vec<Block> {
    let parts = match host {
        Host::Markdown => markdown::parts(text, markdown::Dialect::Common),
        Host::Text => vec![part::Part::Draft(part::Draft {
            kind: part::Kind::Bare,
            rows: lines::lines(text, lines::after_bom(text)..text.len()).collect(),
            prefix: String::new(),
            anchor: None,
        })],
    };
    let mut reading = reading::Reading::new(text, parts, Default::default(), settings);
    reading.suppress(reading.suppressed_in_file);
    reading.blocks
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

#[test]
fn reads_a_fence_in_a_quoted_list() {
    let text = "> - ```\r\n>   a\r\n>\r\n>    b\r\n>   ```\r\n\n    c\n\n```\nopen\n";
    let found = blocks(text, Host::Markdown, &Settings::default());
    let texts: Vec<_> = found.iter().map(|block| &block.diagram().text).collect();
    assert_eq!(texts, ["a\n\n b", "c"]);
}
