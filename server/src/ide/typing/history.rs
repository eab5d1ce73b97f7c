//! What a document remembers of the changes since typing was last made room for.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;

use super::burst::Burst;
use super::carry::applied;
use super::page::Page;
use crate::edit::Run;
use crate::source::Splice;

/// Each is read when the keys are replayed, so there are few.
const MAX_PAGES: usize = 12;

#[derive(Default)]
pub(crate) struct History {
    /// The block being edited, as it was before each change, from the oldest on. Keys that type
    /// one character after another count as one change.
    pages: Vec<Arc<Page>>,
    pub(super) burst: Option<Burst>,
    /// Where the last change ended, if it typed one character.
    typed_to: Option<usize>,
    run: Option<Run>,
    reply: Option<Reply>,
    /// Whether nothing has changed since a reply was taken.
    is_settled: bool,
}

/// Edits that the editor was given, and may or may not make.
struct Reply {
    /// The length of the text after them, and the part of it that they change.
    length: usize,
    start: usize,
    text: String,
    run: Option<Run>,
}

impl History {
    pub(super) fn pages(&self) -> &[Arc<Page>] {
        &self.pages
    }

    pub(super) fn run(&self) -> Option<&Run> {
        self.run.as_ref()
    }

    pub(super) fn is_settled(&self) -> bool {
        self.is_settled
    }

    /// Whether a change only types the next character.
    pub(super) fn goes_on(&self, old: &Range<usize>, new: &str) -> bool {
        is_one_key(old, new) && self.typed_to == Some(old.start) && !self.pages.is_empty()
    }

    /// Notes a change to `text`, with the `page` from before it.
    pub(super) fn note(&mut self, page: Option<Page>, old: &Range<usize>, new: &str, text: &Rope) {
        let (page, length) = (page.map(Arc::new), text.len_bytes());
        self.pages.retain(|page| page.holds(old, length));
        let with = |burst: Burst| burst.with(old, new, text);
        let fresh = (page.clone()).map(|page| Burst::after(self.burst.as_ref(), page, old.end));
        self.burst = self.burst.take().and_then(with).or_else(|| with(fresh?));
        if page.is_some() && self.pages.len() == MAX_PAGES {
            self.pages.remove(1);
        }
        self.pages.extend(page);
        self.typed_to = is_one_key(old, new).then_some(old.start + new.len());
        self.is_settled = false;
    }

    /// Remembers the edits that the editor is given for `text`, and the run that they show.
    pub(super) fn offer(&mut self, text: &Rope, splices: &[Splice], run: Option<Run>) {
        let (Some(first), Some(last)) = (splices.first(), splices.last()) else {
            return self.settle(run);
        };
        let (start, end) = (first.bytes.start, last.bytes.end);
        let changed = applied(&text.byte_slice(start..end).to_string(), start, splices);
        self.reply = Some(Reply {
            length: text.len_bytes() - (end - start) + changed.len(),
            start,
            text: changed,
            run,
        });
    }

    /// Starts afresh if `text` is what the last reply makes.
    pub fn recognize_reply(&mut self, text: &Rope) {
        let is_made = |reply: &mut Reply| {
            let changed = reply.start..reply.start + reply.text.len();
            reply.length == text.len_bytes()
                && text
                    .get_byte_slice(changed)
                    .is_some_and(|own| own == reply.text)
        };
        if let Some(reply) = self.reply.take_if(is_made) {
            self.settle(reply.run);
        }
    }

    fn settle(&mut self, run: Option<Run>) {
        *self = Self {
            run,
            is_settled: true,
            ..Self::default()
        };
    }
}

fn is_one_key(old: &Range<usize>, new: &str) -> bool {
    old.is_empty() && new.chars().count() == 1
}
