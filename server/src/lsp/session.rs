//! A document from `didOpen` to `didClose`: its settings, its versions and what may change it.

use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ropey::Rope;
use tower_lsp::lsp_types::notification::{PublishDiagnostics, ShowMessage};
use tower_lsp::lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, MessageType, PublishDiagnosticsParams,
    ShowMessageParams, TextDocumentItem, Url,
};

use super::lock;
use super::mirror::Mirror;
use super::options::Options;
use super::origin::Origin;
use super::position::Encoding;
use super::transport::Output;
use crate::ide::Document;
use crate::workspace::Workspace;

/// Settings older than this are read again before a document is used.
const MAX_SETTINGS_AGE: Duration = Duration::from_secs(1);

/// Shows the user messages, but not the same one for each of many documents.
#[derive(Clone)]
pub(super) struct Messenger {
    output: Output,
    last_shown: Arc<Mutex<String>>,
}

impl Messenger {
    pub fn new(output: Output) -> Self {
        let last_shown = Arc::default();
        Self { output, last_shown }
    }

    fn show(&self, typ: MessageType, text: &str) {
        if self.remember(text) != text {
            let message = format!("boxmend: {text}");
            self.output
                .notify::<ShowMessage>(ShowMessageParams { typ, message });
        }
    }

    fn remember(&self, text: &str) -> String {
        mem::replace(&mut lock(&self.last_shown), text.to_owned())
    }
}

pub(super) struct Session {
    pub uri: Url,
    pub version: i32,
    pub mirror: Mirror,
    /// The text as it was opened. It shares its memory with the present one.
    opened: Rope,
    origin: Origin,
    options: Arc<Options>,
    messenger: Messenger,
    is_excluded: bool,
    /// Why the settings file can't be read. The last good settings stay in force.
    settings_error: Option<String>,
    settings_read_at: Instant,
    is_published: bool,
}

impl Session {
    pub fn new(
        item: TextDocumentItem,
        origin: Origin,
        options: Arc<Options>,
        encoding: Encoding,
        messenger: Messenger,
    ) -> Self {
        let document = Document::new("", origin.host(), Arc::default());
        let mut session = Self {
            uri: item.uri,
            version: item.version,
            mirror: Mirror::new(document, encoding),
            opened: Rope::new(),
            origin,
            options,
            messenger,
            is_excluded: false,
            settings_error: None,
            settings_read_at: Instant::now(),
            is_published: false,
        };
        session.guarded(|session| {
            session.read_settings(&session.options.workspace());
            session.mirror.change(None, &item.text);
            session.opened = session.mirror.document.text().clone();
        });
        session
    }

    pub fn run(&mut self, job: impl FnOnce(&mut Self)) {
        self.guarded(|session| {
            if session.settings_read_at.elapsed() > MAX_SETTINGS_AGE {
                session.read_settings(&session.options.workspace());
            }
            job(session);
        });
    }

    pub fn close(self) {
        self.send_diagnostics(Vec::new(), None);
    }

    /// Survives a panic in `job`, after which the document can't be trusted.
    fn guarded(&mut self, job: impl FnOnce(&mut Self)) {
        let was_lost = self.mirror.is_lost;
        if catch_unwind(AssertUnwindSafe(|| job(self))).is_err() {
            self.lose_track();
        }
        match (was_lost, self.mirror.is_lost) {
            (false, true) => {
                let uri = &self.uri;
                let text = format!("lost track of {uri}; save or reopen it to get fixes again");
                self.messenger.show(MessageType::WARNING, &text);
            }
            (true, false) => drop(self.messenger.remember("")),
            _ => {}
        }
    }

    /// Sends the diagnostics, unless the client has them.
    pub fn publish(&mut self) {
        if !mem::replace(&mut self.is_published, true) {
            self.guarded(|session| {
                session.send_diagnostics(session.diagnostics(), Some(session.version));
            });
        }
    }

    fn diagnostics(&self) -> Vec<Diagnostic> {
        if self.is_excluded {
            return Vec::new();
        }
        let found = self.mirror.document.diagnostics().into_iter();
        let convert = |found| self.mirror.diagnostic(&self.uri, found);
        found.map(convert).collect()
    }

    fn send_diagnostics(&self, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let params = PublishDiagnosticsParams::new(self.uri.clone(), diagnostics, version);
        self.messenger.output.notify::<PublishDiagnostics>(params);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        if params.text_document.version < self.version {
            self.lose_track();
        }
        self.version = params.text_document.version;
        self.is_published = false;
        for change in params.content_changes {
            self.mirror.change(change.range, &change.text);
        }
    }

    pub fn lose_track(&mut self) {
        self.mirror.is_lost = true;
    }

    /// Recovers from a lost change, with the text that was saved.
    pub fn saved(&mut self, text: &str) {
        if !self.mirror.takes_edits() {
            self.mirror.change(None, text);
            self.is_published = false;
        }
    }

    pub fn configure(&mut self, options: Arc<Options>, workspace: &Workspace) {
        self.options = options;
        self.read_settings(workspace);
    }

    fn read_settings(&mut self, workspace: &Workspace) {
        self.settings_read_at = Instant::now();
        match self.origin.resolve(workspace) {
            Ok(resolved) => {
                if self.settings_error.take().is_some() {
                    self.messenger.remember("");
                }
                if resolved.excluded != self.is_excluded {
                    self.is_excluded = resolved.excluded;
                    self.is_published = false;
                }
                if *resolved.settings != *self.mirror.document.settings() {
                    self.mirror.document.configure(resolved.settings);
                    self.is_published = false;
                }
            }
            Err(error) => {
                let error = format!("{error:#}");
                if self.settings_error.as_ref() != Some(&error) {
                    self.messenger.show(MessageType::ERROR, &error);
                    self.settings_error = Some(error);
                }
            }
        }
    }

    /// Whether edits that the user picks may be offered.
    pub fn may_edit(&self) -> bool {
        !self.is_excluded && self.mirror.takes_edits()
    }

    /// Whether saving, formatting and typing may change the document.
    pub fn may_edit_unasked(&mut self) -> bool {
        // An exclusion that was added a moment ago must already hold.
        self.read_settings(&self.options.workspace());
        self.mirror.document.spared = self.options.fix_edited_only.then(|| self.opened.clone());
        let has_consent = self.options.fix_source_files || !self.origin.needs_consent();
        self.may_edit() && has_consent && self.settings_error.is_none()
    }
}
