//! The protocol's methods. Each queues its work for a document before it first waits.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::sync::{Arc, Mutex, Weak};

use memchr::memmem;
use serde_json::Value;
use tokio::runtime::Handle;
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{Client, LanguageServer};

use super::code_actions::{self, Resolved, Ticket};
use super::mirror::Mirror;
use super::options::{Editor, Options, SECTION};
use super::origin::Origin;
use super::position::Encoding;
use super::session::{Messenger, Session};
use super::transport::Output;
use super::watcher::Watcher;
use super::worker::Worker;
use super::{completion, lock, rename, symbols};
use crate::ide::Kind;
use crate::source::Splice;

pub(super) struct Backend {
    client: Client,
    messenger: Messenger,
    state: Arc<Mutex<State>>,
}

#[derive(Default)]
struct State {
    editor: Editor,
    options: Arc<Options>,
    /// Whether `initialize` brought the editor's settings.
    was_given_options: bool,
    watcher: Option<Watcher>,
    open: HashMap<Url, Arc<Worker>>,
    /// A document that is opened again must wait until its diagnostics have been cleared.
    closing: HashMap<Url, Weak<Worker>>,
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
        self.closing.retain(|_, worker| worker.strong_count() > 0);
        if let Some(worker) = self.open.remove(uri) {
            worker.close();
            self.closing.insert(uri.clone(), Arc::downgrade(&worker));
        }
    }

    /// Watches for the settings that apply in `folder`, or else to untitled documents.
    fn watch(&mut self, folder: Option<&Path>) {
        let folder = folder.or(self.editor.root.as_deref());
        if let (Some(watcher), Some(folder)) = (&mut self.watcher, folder) {
            watcher.watch(folder);
        }
    }
}

impl Backend {
    pub fn new(client: Client, output: Output) -> Self {
        let state = Arc::<Mutex<State>>::default();
        let watched = Arc::downgrade(&state);
        lock(&state).watcher = Watcher::start(move || {
            if let Some(state) = watched.upgrade() {
                lock(&state).read_settings();
            }
        });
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

    /// Answers the editor packages, whose keys draw only in a diagram.
    pub async fn is_in_diagram(&self, place: TextDocumentPositionParams) -> Result<bool> {
        let answer = self.ask(&place.text_document.uri, move |session| {
            let mirror = &session.mirror;
            session.may_edit() && mirror.document.is_in_diagram(mirror.byte(place.position))
        });
        Ok(answer.await? == Some(true))
    }

    fn tell(&self, uri: &Url, job: impl FnOnce(&mut Session) + Send + 'static) {
        if let Some(worker) = lock(&self.state).open.get(uri) {
            worker.send(job);
        }
    }

    /// The answer to `question` once earlier changes are in; `None` if the document isn't open.
    pub(super) async fn ask<T: Send + 'static>(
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
        splices: impl FnOnce(&Mirror) -> Vec<Splice> + Send + 'static,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.ask(uri, move |session| {
            if !session.may_edit_unasked() {
                return Vec::new();
            }
            session.mirror.text_edits(&splices(&session.mirror))
        })
        .await
    }

    async fn resolve(&self, ticket: Ticket) -> Result<Resolved> {
        let (uri, support) = (ticket.uri.clone(), lock(&self.state).editor.actions);
        let edit = self.ask(&uri, move |session| {
            code_actions::resolve(session, &ticket, support)
        });
        edit.await?.ok_or_else(Error::content_modified)?
    }

    fn ask_for_options(&self) {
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
        let capabilities = capabilities(&editor);
        let settings = params.initialization_options.unwrap_or_default();
        let section = settings.get(SECTION).unwrap_or(&settings);
        {
            let mut state = lock(&self.state);
            state.options = Arc::new(Options::defaults(editor.root.clone()));
            state.was_given_options = section.as_object().is_some_and(|keys| !keys.is_empty());
            state.editor = editor;
        }
        take_options(&self.state, &self.client, section);
        Ok(InitializeResult {
            capabilities,
            server_info: Some(ServerInfo {
                name: env!("CARGO_PKG_NAME").to_owned(),
                version: Some(env!("CARGO_PKG_VERSION").to_owned()),
            }),
        })
    }

    async fn initialized(&self, _: InitializedParams) {
        // An editor that sent its settings may keep other things under the section's name.
        if !lock(&self.state).was_given_options {
            self.ask_for_options();
        }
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
        let origin = Origin::new(&uri, &item.language_id);
        state.watch(origin.folder());
        let earlier = state
            .closing
            .remove(&uri)
            .and_then(|worker| worker.upgrade());
        let worker = earlier.unwrap_or_else(|| Worker::new(Handle::current()));
        let messenger = self.messenger.clone();
        worker.open(move || Session::new(item, origin, options, encoding, messenger));
        state.open.insert(uri, worker);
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
        match params.settings.get(SECTION) {
            Some(section) => take_options(&self.state, &self.client, section),
            None => self.ask_for_options(),
        }
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        let edits = |mirror: &Mirror| mirror.document.realigned(mirror.document.whole());
        self.format(&params.text_document.uri, edits).await
    }

    async fn range_formatting(
        &self,
        params: DocumentRangeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        let edits = move |mirror: &Mirror| mirror.document.realigned(mirror.bytes(params.range));
        self.format(&params.text_document.uri, edits).await
    }

    async fn on_type_formatting(
        &self,
        params: DocumentOnTypeFormattingParams,
    ) -> Result<Option<Vec<TextEdit>>> {
        self.after_typing(params.text_document_position).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        let support = lock(&self.state).editor.completions;
        let place = params.text_document_position;
        self.ask(&place.text_document.uri, move |session| {
            completion::list(session, place.position, support).into()
        })
        .await
    }

    async fn document_symbol(
        &self,
        params: DocumentSymbolParams,
    ) -> Result<Option<DocumentSymbolResponse>> {
        let may_nest = lock(&self.state).editor.nests_symbols;
        let list = move |session: &mut Session| symbols::list(session, may_nest);
        self.ask(&params.text_document.uri, list).await
    }

    async fn prepare_rename(
        &self,
        place: TextDocumentPositionParams,
    ) -> Result<Option<PrepareRenameResponse>> {
        let prepare = move |session: &mut Session| rename::prepare(session, place.position);
        Ok(self.ask(&place.text_document.uri, prepare).await?.flatten())
    }

    async fn rename(&self, params: RenameParams) -> Result<Option<WorkspaceEdit>> {
        let support = lock(&self.state).editor.actions;
        let (place, name) = (params.text_document_position, params.new_name);
        let edit = self.ask(&place.text_document.uri, move |session| {
            rename::perform(session, place.position, &name, support)
        });
        edit.await?.unwrap_or(Ok(None))
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        let support = lock(&self.state).editor.actions;
        let uri = params.text_document.uri.clone();
        self.ask(&uri, move |session| {
            code_actions::list(session, &params, support)
        })
        .await
    }

    async fn code_action_resolve(&self, mut action: CodeAction) -> Result<CodeAction> {
        // Some clients resolve every action, even one that came whole.
        if action.data.is_some() {
            let resolved = self.resolve(Ticket::read(action.data.as_ref())?).await?;
            resolved.fill(&mut action);
        }
        Ok(action)
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let (argument, client) = (params.arguments.first(), self.client.clone());
        let (edit, selection) = if params.command == code_actions::SELECT {
            let place = argument.and_then(|place| serde_json::from_value(place.clone()).ok());
            let place = place.ok_or_else(|| Error::invalid_params("expected a location"))?;
            (None, Some(place))
        } else {
            let ticket = Ticket::read(argument.filter(|_| params.command == code_actions::APPLY))?;
            let Resolved { edit, selection } = self.resolve(ticket).await?;
            (Some(edit), selection)
        };
        // tower-lsp panics if a request that awaits the client is cancelled.
        tokio::spawn(async move {
            let is_applied = match edit {
                Some(edit) => client.apply_edit(edit).await.is_ok_and(|it| it.applied),
                None => true,
            };
            if let Some(place) = selection.filter(|_| is_applied) {
                let _ = client.show_document(code_actions::show(place)).await;
            }
        });
        Ok(None)
    }
}

fn capabilities(editor: &Editor) -> ServerCapabilities {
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
    let kinds = [Kind::QUICK_FIX, Kind::REWRITE, Kind::FIX_ALL];
    let actions = CodeActionOptions {
        code_action_kinds: Some(kinds.map(|kind| kind.0.into()).to_vec()),
        resolve_provider: Some(true),
        ..Default::default()
    };
    let takes_literals = editor.actions.takes_literals;
    let command = match takes_literals {
        true => editor.actions.selects.then_some(code_actions::SELECT),
        false => Some(code_actions::APPLY),
    };
    let commands = command.map(|command| ExecuteCommandOptions {
        commands: vec![command.to_owned()],
        ..Default::default()
    });
    ServerCapabilities {
        position_encoding: Some(match editor.encoding {
            Encoding::Utf8 => PositionEncodingKind::UTF8,
            Encoding::Utf16 => PositionEncodingKind::UTF16,
        }),
        text_document_sync: Some(sync.into()),
        code_action_provider: Some(if takes_literals {
            actions.into()
        } else {
            true.into()
        }),
        execute_command_provider: commands,
        completion_provider: Some(CompletionOptions::default()),
        document_symbol_provider: Some(OneOf::Left(true)),
        rename_provider: Some(match editor.prepares_renames {
            true => OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            }),
            false => OneOf::Left(true),
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
            first_trigger_character: " ".to_owned(),
            more_trigger_character: Some(
                ('!'..='~')
                    .chain("\n│┃║".chars())
                    .map(String::from)
                    .collect(),
            ),
        }),
        ..Default::default()
    }
}
