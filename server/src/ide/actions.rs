//! The actions on offer at a place. Listing one is cheap: its edits are made when first wanted.

use std::cell::OnceCell;
use std::ops::Range;

use super::{Diagnostic, Document};
use crate::source::Splice;

/// A dotted name by which editors filter actions and bind them to keys. Users depend on these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind(pub &'static str);

impl Kind {
    pub const QUICK_FIX: Self = Self("quickfix");
    /// Each refactoring has a kind of its own under this one.
    pub const REWRITE: Self = Self("refactor.rewrite");
    pub const FIX_ALL: Self = Self("source.fixAll.boxmend");
}

/// Whether the kind `inner` is `outer` or lies under it. Every kind lies under `""`.
fn is_within(inner: &str, outer: &str) -> bool {
    let rest = inner.strip_prefix(outer);
    outer.is_empty() || rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

/// Which actions are wanted, and where.
#[derive(Clone, Debug)]
pub(crate) struct Query {
    /// The selection, or the cursor.
    pub bytes: Range<usize>,
    /// If given, only these kinds and those under them.
    pub only: Option<Vec<String>>,
    /// Whether the editor asks by itself, as it does whenever the cursor moves.
    pub is_automatic: bool,
}

impl Query {
    /// Whether any action of `kind`, or of a kind under it, is wanted.
    pub fn wants(&self, kind: Kind) -> bool {
        if self.is_automatic && is_within(kind.0, Kind::REWRITE.0) {
            return false;
        }
        let overlaps = |wanted: &String| is_within(kind.0, wanted) || is_within(wanted, kind.0);
        match &self.only {
            Some(only) => only.iter().any(overlaps),
            None => !(self.is_automatic && kind == Kind::FIX_ALL),
        }
    }

    /// Whether it asks for one refactoring by its own kind, as a command or a key does.
    fn names(&self, kind: Kind) -> bool {
        let mut only = self.only.iter().flatten();
        is_within(kind.0, Kind::REWRITE.0) && only.any(|wanted| wanted == kind.0)
    }
}

/// What an action does to its document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Change {
    /// In order. Empty only if nothing changes but the selection.
    pub splices: Vec<Splice>,
    /// What to select afterwards, in the bytes of the new text. If empty, where the cursor goes.
    pub selection: Option<Range<usize>>,
}

impl Change {
    /// The change that `splices` make, or else `why` there is none.
    pub(super) fn or_refusal(splices: Vec<Splice>, why: &str) -> Outcome {
        if splices.is_empty() {
            Err(why.to_owned())
        } else {
            let selection = None;
            Ok(Self { splices, selection })
        }
    }
}

/// A change, or a sentence for the user on why the action can't act and what to do.
pub(super) type Outcome = Result<Change, String>;

pub(crate) struct Action<'a> {
    /// Unique among the actions of one query.
    pub title: String,
    pub kind: Kind,
    /// The diagnostic that it answers.
    pub diagnostic: Option<Diagnostic>,
    /// Whether it is the one to apply without asking which.
    pub is_preferred: bool,
    make: Box<dyn Fn() -> Outcome + 'a>,
    outcome: OnceCell<Outcome>,
}

impl<'a> Action<'a> {
    pub(super) fn new(
        title: impl Into<String>,
        kind: Kind,
        make: impl Fn() -> Outcome + 'a,
    ) -> Self {
        Self {
            title: title.into(),
            kind,
            diagnostic: None,
            is_preferred: false,
            make: Box::new(make),
            outcome: OnceCell::new(),
        }
    }

    /// Makes the edits, unless they have been made.
    pub fn change(&self) -> Result<&Change, &str> {
        let outcome = self.outcome.get_or_init(&self.make);
        outcome.as_ref().map_err(String::as_str)
    }

    /// Why it can't act, if that is known without making its edits.
    pub fn refusal(&self) -> Option<&str> {
        self.outcome.get()?.as_ref().err().map(String::as_str)
    }
}

/// Gathers the actions that a query wants. The first to claim a title keeps it.
pub(super) struct Menu<'a> {
    query: Query,
    actions: Vec<Action<'a>>,
}

impl<'a> Menu<'a> {
    pub fn bytes(&self) -> Range<usize> {
        self.query.bytes.clone()
    }

    pub fn wants(&self, kind: Kind) -> bool {
        self.query.wants(kind)
    }

    /// Lists an action that is known to apply, without making its edits.
    pub fn offer(&mut self, action: Action<'a>) {
        if self.has_room_for(&action) {
            self.actions.push(action);
        }
    }

    /// Makes an action's edits to see whether it applies. If not, it is listed only for a query
    /// that names its kind, so that the user learns why.
    pub fn offer_if_it_acts(&mut self, action: Action<'a>) {
        if self.has_room_for(&action) && (action.change().is_ok() || self.query.names(action.kind))
        {
            self.actions.push(action);
        }
    }

    fn has_room_for(&self, action: &Action) -> bool {
        let mut listed = self.actions.iter();
        self.wants(action.kind) && listed.all(|other| other.title != action.title)
    }
}

impl Document {
    /// Quick fixes, then refactorings, then the fix of the whole document.
    pub fn actions(&self, query: &Query) -> Vec<Action<'_>> {
        let mut menu = Menu {
            query: query.clone(),
            actions: Vec::new(),
        };
        if query.wants(Kind::QUICK_FIX) {
            self.offer_quick_fixes(&mut menu);
        }
        if query.wants(Kind::REWRITE) {
            self.offer_refactorings(&mut menu);
            #[cfg(feature = "mermaid")]
            self.offer_draw_as_text(&mut menu);
        }
        if query.wants(Kind::FIX_ALL) {
            self.offer_fix_all(&mut menu);
        }
        menu.actions
    }

    /// The change of an action that was listed for `bytes` of this same text.
    pub fn resolve(&self, bytes: Range<usize>, kind: &str, title: &str) -> Outcome {
        let actions = self.actions(&Query {
            bytes,
            only: Some(vec![kind.to_owned()]),
            is_automatic: false,
        });
        let action = actions.iter().find(|action| action.title == title);
        let action = action.ok_or_else(|| format!("{title} is no longer on offer here."))?;
        Ok(action.change()?.clone())
    }
}
