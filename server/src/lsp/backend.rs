//! The protocol's methods. Each queues its work for a document before it first waits.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread::JoinHandle;
use std::time::Duration;

use memchr::memmem;
use serde_json::Value;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::code_actions;
use super::document::Document;
use super::options::{Editor, Options, SECTION};
use super::position::Encoding;
use super::transport::Output;
use super::worker::{Messenger, Session, Worker};

/// How often settings files are read again. Not every editor watches files, and none watches
/// the folders above its workspace.
const SETTINGS_POLL: Duration = Duration::from_secs(1);

pub(super) struct Backend {
    client: Client,
    messenger: Messenger,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    editor: Editor,
    options: Arc<Options>,
    open: HashMap<Url, Worker>,
    closing: HashMap<Url, JoinHandle<()>>,
}

fn lock(state: &Mutex<State>) -> MutexGuard<'_, State> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}

impl State {
    fn read_settings(&self) {
        let workspace = Arc::new(self.options.workspace());
        for worker in self.open.values() {
            let (options, workspace) = (Arc::clone(&self.options), Arc::clone(&workspace));
            worker.send(move |session| session.configure(options, &workspace));
        }
    }

    fn close(&mut self, uri: &Url) {
        self.closing.retain(|_, thread| !thread.is_finished());
        if let Some(worker) = self.open.remove(uri) {
            self.closing.insert(uri.clone(), worker.close());
        }
    }
}

async fn poll_settings(state: Weak<Mutex<State>>) -> Option<()> {
    loop {
        tokio::time::sleep(SETTINGS_POLL).await;
        lock(&*state.upgrade()?).read_settings();
    }
}

impl Backend {
    pub fn new(client: Client, output: Output) -> Self {
        let state = Arc::default();
        tokio::spawn(poll_settings(Arc::downgrade(&state)));
        Self {
            client,
            messenger: Messenger::new(output),
            state,
        }
    }

    /// Distrusts the documents that a `message` which could not be read may have changed.
    pub fn missed(&self, message: &[u8]) {
        let mentions = |word: &str| memmem::find(message, word.as_bytes()).is_some();
        if !mentions("didChange\"") && !mentions("contentChanges") {
            return;
        }
        let state = lock(&self.state);
        let is_named = |uri: &Url| mentions(&format!("\"{uri}\""));
        let names_any = state.open.keys().any(is_named);
        for (uri, worker) in &state.open {
            if !names_any || is_named(uri) {
                worker.send(Session::lose_track);
            }
        }
    }

    fn tell(&self, uri: &Url, job: impl FnOnce(&mut Session) + Send + 'static) {
        if let Some(worker) = lock(&self.state).open.get(uri) {
            worker.send(job);
        }
    }

    /// The answer to `question` once earlier changes are in; `None` if the document isn't open.
    async fn ask<T: Send + 'static>(
        &self,
        uri: &Url,
        question: impl FnOnce(&mut Session) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let (reply, answer) = oneshot::channel();
        self.tell(uri, move |session| {
            let is_cancelled = reply.is_closed();
            if !is_cancelled {
                let _ = reply.send(catch_unwind(AssertUnwindSafe(|| question(session))));
            }
        });
        let answer = answer.await.ok().transpose();
        answer.map_err(|_| Error::internal_error())
    }

    async fn format(
        &self,
        uri: &Url,
        edits: impl FnOnce(&Document) -> Vec<TextEdit> + Send + 'static,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.ask(uri, move |session| {
            let document = session.editable_unasked();
            document.map(edits).unwrap_or_default()
        })
        .await
    }
}

/// Settings that can't be read leave the earlier ones in force.
fn take_options(state: &Mutex<State>, client: &Client, section: &Value) {
    if section.is_null() {
        return;
    }
    let mut state = lock(state);
    match Options::new(section, state.editor.root.clone()) {
        Ok(options) => {
            state.options = Arc::new(options);
            state.read_settings();
        }
        Err(error) => {
            let (client, message) = (client.clone(), format!("boxmend: {error:#}"));
            tokio::spawn(async move { client.show_message(MessageType::ERROR, message).await });
        }
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Backend {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let editor = Editor::new(&params);
        let capabilities = capabilities(editor.encoding);
        *lock(&self.state) = State {
            options: Arc::new(Options::defaults(editor.root.clone())),
            editor,
            ..State::default()
        };
        let settings = params.initialization_options.unwrap_or_default();
        let section = settings.get(SECTION).unwrap_or(&settings);
        take_options(&self.state, &self.client, section);
        Ok(InitializeResult {
            capabilities,
            server_info: Some(ServerInfo {
                name: env!("CARGO_PKG_NAME").to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_open(&self, params: DidOpenTextDocumentParams) {
        let item = params.text_document;
        let uri = item.uri.clone();
        let mut state = lock(&self.state);
        state.close(&uri);
        let (options, encoding) = (Arc::clone(&state.options), state.editor.encoding);
        let earlier = state.closing.remove(&uri);
        match Worker::open(item, options, encoding, self.messenger.clone(), earlier) {
            Ok(worker) => drop(state.open.insert(uri, worker)),
            Err(error) => eprintln!("boxmend: cannot check {uri}: {error}"),
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        let uri = params.text_document.uri.clone();
        self.tell(&uri, |session| session.change(params));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        if let Some(text) = params.text {
            self.tell(&params.text_document.uri, move |session| {
                session.saved(&text);
            });
        }
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        lock(&self.state).close(&params.text_document.uri);
    }

    async fn did_change_watched_files(&self, _: DidChangeWatchedFilesParams) {
        lock(&self.state).read_settings();
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        if let Some(section) = params.settings.get(SECTION) {
            return take_options(&self.state, &self.client, section);
        }
        if !lock(&self.state).editor.answers_configuration {
            return;
        }
        let (state, client) = (Arc::downgrade(&self.state), self.client.clone());
        tokio::spawn(async move {
            let item = ConfigurationItem {
                scope_uri: None,
                section: Some(SECTION.to_owned()),
            };
            let settings = client.configuration(vec![item]).await.ok()?.pop()?;
            take_options(&*state.upgrade()?, &client, &settings);
            Some(())
        });
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let edits = |document: &Document| document.realigned(document.whole());
        self.format(&params.text_document.uri, edits).await
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let edits = move |document: &Document| document.realigned(document.bytes(params.range));
        self.format(&params.text_document.uri, edits).await
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let place = params.text_document_position;
        let edits = move |document: &Document| document.realigned_while_typing(place.position);
        self.format(&place.text_document.uri, edits).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let checks_versions = lock(&self.state).editor.checks_versions;
        let uri = params.text_document.uri.clone();
        self.ask(&uri, move |session| {
            code_actions::list(session, &params, checks_versions)
        })
        .await
    }
}

fn capabilities(encoding: Encoding) -> ServerCapabilities {
    let sync = TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(TextDocumentSyncKind::INCREMENTAL),
        save: Some(
            SaveOptions {
                include_text: Some(true),
            }
            .into(),
        ),
        ..Default::default()
    };
    let actions = CodeActionOptions {
        code_action_kinds: Some(code_actions::KINDS.to_vec()),
        ..Default::default()
    };
    ServerCapabilities {
        position_encoding: Some(match encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(actions.into()),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
            first_trigger_character: " ".to_owned(),
            more_trigger_character: Some(
                ('!'..='~').chain("│┃║".chars()).map(String::from).collect(),
            ),
        }),
        ..Default::default()
    }
}
