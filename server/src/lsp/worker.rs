//! One thread for each open document, so that its work stays in order and holds up no other.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{io, mem};

use tower_lsp::lsp_types::notification::{PublishDiagnostics, ShowMessage};
use tower_lsp::lsp_types::{
    Diagnostic, DidChangeTextDocumentParams, MessageType, PublishDiagnosticsParams,
    ShowMessageParams, TextDocumentItem, Url,
};

use super::document::Document;
use super::options::Options;
use super::origin::Origin;
use super::position::Encoding;
use super::transport::Output;
use crate::workspace::Workspace;

/// As much as a main thread has, so that what the command line can check, the server can.
const STACK_BYTES: usize = 8 << 20;
/// A version that waited this long is not checked if more work is queued behind it.
const MOST_LAG: Duration = Duration::from_millis(500);

type Job = Box<dyn FnOnce(&mut Session) + Send>;

/// Dropping `queue` closes the document, once its work is done.
pub(super) struct Worker {
    queue: mpsc::Sender<(Instant, Job)>,
    thread: JoinHandle<()>,
}

impl Worker {
    /// Waits for the thread of the document's `earlier` life, which has yet to clear its diagnostics.
    pub fn open(
        item: TextDocumentItem,
        options: Arc<Options>,
        encoding: Encoding,
        messenger: Messenger,
        earlier: Option<JoinHandle<()>>,
    ) -> io::Result<Self> {
        let (queue, jobs) = mpsc::channel();
        let thread = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn(move || {
                let _ = earlier.map(JoinHandle::join);
                Session::new(item, options, encoding, messenger).run(&jobs);
            })?;
        Ok(Self { queue, thread })
    }

    pub fn send(&self, job: impl FnOnce(&mut Session) + Send + 'static) {
        let _ = self.queue.send((Instant::now(), Box::new(job)));
    }

    pub fn close(self) -> JoinHandle<()> {
        self.thread
    }
}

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
        let last_shown = self.last_shown.lock();
        let mut last_shown = last_shown.unwrap_or_else(PoisonError::into_inner);
        mem::replace(&mut last_shown, text.to_owned())
    }
}

/// A document from `didOpen` to `didClose`.
pub(super) struct Session {
    pub uri: Url,
    pub version: i32,
    document: Document,
    origin: Origin,
    options: Arc<Options>,
    messenger: Messenger,
    is_excluded: bool,
    /// Why the settings file can't be read. The last good settings stay in force.
    settings_error: Option<String>,
    is_published: bool,
}

impl Session {
    fn new(
        item: TextDocumentItem,
        options: Arc<Options>,
        encoding: Encoding,
        messenger: Messenger,
    ) -> Self {
        let origin = Origin::new(&item.uri, &item.language_id);
        let mut session = Self {
            uri: item.uri,
            version: item.version,
            document: Document::new("", origin.host(), Arc::default(), encoding),
            origin,
            options,
            messenger,
            is_excluded: false,
            settings_error: None,
            is_published: false,
        };
        session.guarded(|session| {
            session.read_settings(&session.options.workspace());
            session.document.change(None, &item.text);
        });
        session.guarded(Self::publish);
        session
    }

    fn run(mut self, jobs: &mpsc::Receiver<(Instant, Job)>) {
        let mut next = jobs.recv().ok();
        while let Some((queued, job)) = next {
            let is_late = queued.elapsed() > MOST_LAG;
            self.guarded(job);
            next = jobs.try_recv().ok();
            if !(is_late && next.is_some()) {
                self.guarded(Self::publish);
            }
            next = next.or_else(|| jobs.recv().ok());
        }
        self.send_diagnostics(Vec::new(), None);
    }

    /// Survives a panic in `job`, after which the document can't be trusted.
    fn guarded(&mut self, job: impl FnOnce(&mut Self)) {
        let was_lost = self.document.is_lost();
        if catch_unwind(AssertUnwindSafe(|| job(self))).is_err() {
            self.document.lose_track();
        }
        match (was_lost, self.document.is_lost()) {
            (false, true) => {
                let uri = &self.uri;
                let text = format!("lost track of {uri}; save or reopen it to get fixes again");
                self.messenger.show(MessageType::WARNING, &text);
            }
            (true, false) => drop(self.messenger.remember("")),
            _ => {}
        }
    }

    fn publish(&mut self) {
        if !mem::replace(&mut self.is_published, true) {
            let diagnostics = (!self.is_excluded).then(|| self.document.diagnostics(&self.uri));
            self.send_diagnostics(diagnostics.unwrap_or_default(), Some(self.version));
        }
    }

    fn send_diagnostics(&self, diagnostics: Vec<Diagnostic>, version: Option<i32>) {
        let params = PublishDiagnosticsParams::new(self.uri.clone(), diagnostics, version);
        self.messenger.output.notify::<PublishDiagnostics>(params);
    }

    pub fn change(&mut self, params: DidChangeTextDocumentParams) {
        if params.text_document.version < self.version {
            self.document.lose_track();
        }
        self.version = params.text_document.version;
        self.is_published = false;
        for change in params.content_changes {
            self.document.change(change.range, &change.text);
        }
    }

    pub fn lose_track(&mut self) {
        self.document.lose_track();
    }

    /// Takes up the thread again from the text that was saved.
    pub fn saved(&mut self, text: &str) {
        if !self.document.takes_edits() {
            self.document.change(None, text);
            self.is_published = false;
        }
    }

    pub fn configure(&mut self, options: Arc<Options>, workspace: &Workspace) {
        self.options = options;
        self.read_settings(workspace);
    }

    fn read_settings(&mut self, workspace: &Workspace) {
        match self.origin.resolve(workspace) {
            Ok(resolved) => {
                if self.settings_error.take().is_some() {
                    self.messenger.remember("");
                }
                if resolved.excluded != self.is_excluded {
                    self.is_excluded = resolved.excluded;
                    self.is_published = false;
                }
                if *resolved.settings != *self.document.settings() {
                    self.document.configure(resolved.settings);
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

    /// The document, if edits that the user picks may be offered for it.
    pub fn editable(&self) -> Option<&Document> {
        (!self.is_excluded && self.document.takes_edits()).then_some(&self.document)
    }

    /// The document, if saving, formatting and typing may change it.
    pub fn editable_unasked(&mut self) -> Option<&Document> {
        // An exclusion that was added a moment ago must already hold.
        self.read_settings(&self.options.workspace());
        let has_consent = self.options.fix_source_files || !self.origin.needs_consent();
        self.editable()
            .filter(|_| has_consent && self.settings_error.is_none())
    }
}
