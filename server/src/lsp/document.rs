//! An open document: its text, its diagrams and their findings, kept current through changes.

use std::cell::OnceCell;
use std::iter;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ropey::Rope;
use tower_lsp::lsp_types::{self as lsp, TextEdit};

use super::position::Encoding;
use crate::config::Settings;
use crate::engine::{self, PastLimit};
use crate::rules::Finding;
use crate::source::{Block, Diagram, Host, Outline, Splice};
use crate::workspace::MOST_FILE_BYTES;

/// A block's findings, or the message that says why it was skipped.
pub(super) type Verdict = Result<Vec<Finding>, String>;
pub(super) type Checker = fn(&Diagram, &Settings) -> Result<Vec<Finding>, PastLimit>;

pub(crate) struct Document {
    text: Rope,
    host: Host,
    encoding: Encoding,
    settings: Arc<Settings>,
    /// `None` while the text is past the limit on a file's size.
    outline: Option<Outline>,
    /// One for each block, filled when first needed. Findings are relative to their block.
    verdicts: Vec<OnceCell<Verdict>>,
    checker: Checker,
    is_lost: bool,
    /// Editors disagree on whether a lone CR ends a line, and so on every position after it.
    met_lone_cr: bool,
}

impl Document {
    pub fn new(text: &str, host: Host, settings: Arc<Settings>, encoding: Encoding) -> Self {
        let mut document = Self {
            text: Rope::new(),
            host,
            encoding,
            settings,
            outline: None,
            verdicts: Vec::new(),
            checker: engine::check,
            is_lost: false,
            met_lone_cr: false,
        };
        document.change(None, text);
        document
    }

    #[cfg(test)]
    pub(super) fn checked_by(self, checker: Checker) -> Self {
        Self { checker, ..self }
    }

    /// Puts `new` in place of `range`, or of the whole text. Any range is survived.
    pub fn change(&mut self, range: Option<lsp::Range>, new: &str) {
        let Some(range) = range else {
            self.text = Rope::from_str(new);
            self.is_lost = false;
            self.met_lone_cr = has_lone_cr(new);
            return self.read(new);
        };
        let start = self.encoding.offset(&self.text, range.start);
        let end = self.encoding.offset(&self.text, range.end);
        // Clients name the end of a text with no final newline by the line after it.
        let ends_with_text = range.end == lsp::Position::new(self.text.len_lines() as u32, 0);
        let is_sound = start.is_exact && (end.is_exact || ends_with_text) && start.byte <= end.byte;
        self.is_lost |= !is_sound;
        self.met_lone_cr |= has_lone_cr(new);
        self.replace(start.byte..end.byte.max(start.byte), new);
    }

    fn replace(&mut self, old: Range<usize>, new: &str) {
        let start = self.text.byte_to_char(old.start);
        self.text.remove(start..self.text.byte_to_char(old.end));
        self.text.insert(start, new);
        // Taken, so that a panic leaves no half-edited outline behind.
        let outline = self.outline.take();
        if self.is_too_large() {
            self.verdicts.clear();
        } else if let Some(mut outline) = outline {
            let replaced = outline.edit(&self.text, old, new.len(), &self.settings);
            let unchecked = iter::repeat_with(OnceCell::new).take(replaced.added);
            self.verdicts.splice(replaced.removed, unchecked);
            self.outline = Some(outline);
        } else {
            self.read(&self.text.to_string());
        }
    }

    fn read(&mut self, text: &str) {
        self.outline =
            (!self.is_too_large()).then(|| Outline::new(text, self.host, &self.settings));
        self.verdicts = vec![OnceCell::new(); self.blocks().len()];
    }

    pub(super) fn configure(&mut self, settings: Arc<Settings>) {
        self.settings = settings;
        self.read(&self.text.to_string());
    }

    /// Notes that the client's text may differ from ours, until it sends the whole again.
    pub(super) fn lose_track(&mut self) {
        self.is_lost = true;
    }

    pub(super) fn is_lost(&self) -> bool {
        self.is_lost
    }

    /// Whether an edit would surely land where it is meant to.
    pub(super) fn takes_edits(&self) -> bool {
        !self.is_lost && !self.met_lone_cr
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.text.len_bytes() > MOST_FILE_BYTES
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.settings
    }

    fn blocks(&self) -> &[Block] {
        self.outline.as_ref().map_or(&[], Outline::blocks)
    }

    /// The blocks that stand on any line that `bytes` touch, each with its verdict.
    pub(super) fn checked(&self, bytes: Range<usize>) -> impl Iterator<Item = (&Block, &Verdict)> {
        let blocks = self.blocks();
        let first_line_start = self.text.line_to_byte(self.text.byte_to_line(bytes.start));
        let last_line = self.text.byte_to_line(bytes.end);
        let first = blocks.partition_point(|block| block.extent().end < first_line_start);
        iter::zip(&blocks[first..], &self.verdicts[first..])
            .take_while(move |(block, _)| block.first_line() <= last_line)
            .map(|(block, verdict)| (block, verdict.get_or_init(|| self.check(block))))
    }

    fn check(&self, block: &Block) -> Verdict {
        let check = || (self.checker)(block.diagram(), &self.settings);
        match catch_unwind(AssertUnwindSafe(check)) {
            Ok(checked) => checked.map_err(|limit| limit.to_string()),
            Err(_) => Err("diagram skipped: checking it ran into a bug in boxmend".to_owned()),
        }
    }

    pub(super) fn whole(&self) -> Range<usize> {
        0..self.text.len_bytes()
    }

    /// The bytes that a request's range stands for, less the line end that a selection may take in.
    pub(super) fn bytes(&self, range: lsp::Range) -> Range<usize> {
        let (start, mut end) = (range.start.min(range.end), range.start.max(range.end));
        if end.character == 0 && end.line > start.line {
            end = lsp::Position::new(end.line - 1, u32::MAX);
        }
        let byte = |position| self.encoding.offset(&self.text, position).byte;
        byte(start)..byte(end)
    }

    pub(super) fn range(&self, bytes: Range<usize>) -> lsp::Range {
        self.encoding.range(&self.text, bytes)
    }

    pub(super) fn text_edits(&self, splices: Vec<Splice>) -> Vec<TextEdit> {
        let edit = |splice: Splice| TextEdit::new(self.range(splice.bytes), splice.text);
        splices.into_iter().map(edit).collect()
    }
}

fn has_lone_cr(text: &str) -> bool {
    text.match_indices('\r')
        .any(|(at, _)| !text[at..].starts_with("\r\n"))
}
