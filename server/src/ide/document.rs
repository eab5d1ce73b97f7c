//! An open document: its text, its diagrams and their findings, kept current through changes.

use std::cell::{Cell, OnceCell};
use std::iter;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use ropey::Rope;

use super::symbols::SymbolCache;
use super::typing::History;
use crate::config::Settings;
use crate::engine::{self, PastLimit};
use crate::rules::Finding;
use crate::source::{Block, Diagram, Host, Outline, Point};

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

/// A block's findings, or the message that says why it was skipped.
pub(super) type Checked = Result<Vec<Finding>, String>;
pub(super) type Checker = fn(&Diagram, &Settings) -> Result<Vec<Finding>, PastLimit>;

pub(crate) struct Document {
    text: Rope,
    pub(super) host: Host,
    settings: Arc<Settings>,
    /// `None` while the text is past the limit on a file's size.
    outline: Option<Outline>,
    /// One for each block, filled when first needed. Findings are relative to their block.
    checks: Vec<OnceCell<Checked>>,
    checker: Checker,
    pub(super) symbol_cache: Cell<SymbolCache>,
    /// An earlier text, whose diagrams formatting leaves as they are.
    pub spared: Option<Rope>,
    pub(super) history: History,
}

impl Document {
    pub fn new(text: &str, host: Host, settings: Arc<Settings>) -> Self {
        let mut document = Self {
            text: Rope::new(),
            host,
            settings,
            outline: None,
            checks: Vec::new(),
            checker: engine::check,
            symbol_cache: Cell::default(),
            spared: None,
            history: History::default(),
        };
        document.replace_all(text);
        document
    }

    #[cfg(test)]
    pub(super) fn checked_by(self, checker: Checker) -> Self {
        Self { checker, ..self }
    }

    pub fn text(&self) -> &Rope {
        &self.text
    }

    pub(super) fn host(&self) -> Host {
        self.host
    }

    pub fn whole(&self) -> Range<usize> {
        0..self.text.len_bytes()
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn configure(&mut self, settings: Arc<Settings>) {
        self.settings = settings;
        self.symbol_cache.take();
        self.read(&self.text.to_string());
    }

    pub fn replace_all(&mut self, text: &str) {
        self.text = Rope::from_str(text);
        self.history = History::default();
        self.read(text);
    }

    /// Puts `new` in place of the bytes `old`, which start and end between characters.
    pub fn replace(&mut self, old: Range<usize>, new: &str) {
        self.note_change(&old, new);
        let start = self.text.byte_to_char(old.start);
        self.text.remove(start..self.text.byte_to_char(old.end));
        self.text.insert(start, new);
        self.history.recognize_reply(&self.text);
        // Taken, so that a panic leaves no half-edited outline behind.
        let outline = self.outline.take();
        if self.is_too_large() {
            self.checks.clear();
        } else if let Some(mut outline) = outline {
            let replaced = outline.edit(&self.text, old, new.len(), &self.settings);
            let unchecked = iter::repeat_with(OnceCell::new).take(replaced.added);
            self.checks.splice(replaced.removed, unchecked);
            self.outline = Some(outline);
        } else {
            self.read(&self.text.to_string());
        }
    }

    fn read(&mut self, text: &str) {
        self.outline =
            (!self.is_too_large()).then(|| Outline::new(text, self.host, &self.settings));
        self.checks = vec![OnceCell::new(); self.blocks().len()];
    }

    pub(super) fn is_too_large(&self) -> bool {
        self.text.len_bytes() > MAX_FILE_BYTES
    }

    pub(super) fn blocks(&self) -> &[Block] {
        self.outline.as_ref().map_or(&[], Outline::blocks)
    }

    /// The blocks that stand on any line that `bytes` touch, each with its findings.
    pub(super) fn checked(&self, bytes: Range<usize>) -> impl Iterator<Item = (&Block, &Checked)> {
        let blocks = self.blocks();
        let first_line_start = self.text.line_to_byte(self.text.byte_to_line(bytes.start));
        let last_line = self.text.byte_to_line(bytes.end);
        let first = blocks.partition_point(|block| block.extent().end < first_line_start);
        iter::zip(&blocks[first..], &self.checks[first..])
            .take_while(move |(block, _)| block.first_line() <= last_line)
            .map(|(block, checked)| (block, checked.get_or_init(|| self.check(block))))
    }

    /// The blocks that have findings, among those on the lines that `bytes` touch.
    pub(super) fn faulty(&self, bytes: Range<usize>) -> impl Iterator<Item = (&Block, &[Finding])> {
        self.checked(bytes)
            .filter_map(|(block, checked)| Some((block, checked.as_deref().ok()?)))
            .filter(|(_, findings)| !findings.is_empty())
    }

    fn check(&self, block: &Block) -> Checked {
        let check = || (self.checker)(block.diagram(), &self.settings);
        match catch_unwind(AssertUnwindSafe(check)) {
            Ok(checked) => checked.map_err(|limit| limit.to_string()),
            Err(_) => Err("diagram skipped: checking it ran into a bug in boxmend".to_owned()),
        }
    }
}

/// The place in `block` that is nearest to a byte of the document.
pub(super) fn nearest_point(block: &Block, byte: usize) -> Option<Point> {
    let extent = block.extent();
    block.point_at(byte.clamp(extent.start, extent.end))
}
