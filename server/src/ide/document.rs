//! An open document: its text, its diagrams and their findings, kept current through changes.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};
use std::iter;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::ptr;
use std::sync::Arc;

use ropey::Rope;

use super::symbols::SymbolCache;
use super::typing::History;
use crate::config::Settings;
use crate::engine::{self, PastLimit};
use crate::recognize::CUTTER;
use crate::rules::Finding;
use crate::source::{Block, Diagram, Host, Outline, Point};

/// The largest file that is read.
pub(crate) const MAX_FILE_BYTES: usize = 64 << 20;

/// How far from the selection an action looks in plain text, which may be of any length.
const NEARBY_BYTES: usize = 8 << 10;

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
        self.read();
    }

    pub fn replace_all(&mut self, text: &str) {
        self.text = Rope::from_str(text);
        self.history = History::default();
        self.read();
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
            self.read();
        }
    }

    fn read(&mut self) {
        let outline = || Outline::new(&self.text, self.host, CUTTER, &self.settings);
        self.outline = (!self.is_too_large()).then(outline);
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

    /// The block for an action on `bytes`, or why it was skipped. In plain text, it takes in the
    /// sections that adjoin it nearby.
    pub(super) fn block_at(&self, bytes: Range<usize>) -> Option<Result<Cow<'_, Block>, &String>> {
        let (own, checked) = self.checked(bytes.clone()).next()?;
        if let Err(why) = checked {
            return Some(Err(why));
        }
        if self.host != Host::Text {
            return Some(Ok(Cow::Borrowed(own)));
        }
        let end = (bytes.end + NEARBY_BYTES).min(self.text.len_bytes());
        let near = self.checked(bytes.start.saturating_sub(NEARBY_BYTES)..end);
        let near: Vec<&Block> = near
            .filter_map(|(block, checked)| checked.is_ok().then_some(block))
            .collect();
        let mut runs = near.chunk_by(|above, below| below.follows(above));
        let run = runs.find(|run| run.iter().any(|&block| ptr::eq(block, own)))?;
        let mut joined = Cow::Borrowed(run[0]);
        run[1..]
            .iter()
            .for_each(|next| joined.to_mut().append(next));
        Some(Ok(joined))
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
