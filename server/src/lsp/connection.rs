//! Feeds messages to tower-lsp in the order they came, and ends the process as the protocol says.

use std::panic::AssertUnwindSafe;
use std::process::{self, ExitCode};
use std::time::Duration;
use std::{io, thread};

use futures::channel::mpsc::{UnboundedSender, unbounded};
use futures::{FutureExt, StreamExt};
use serde::Deserialize;
use serde_json::Value;
use tower::Service;
use tower_lsp::LspService;
use tower_lsp::jsonrpc::{Error, Id, Request, Response};
use tower_lsp::lsp_types::{DidChangeTextDocumentParams, Url};
use waitpid_any::WaitHandle;

use super::backend::Backend;
use super::transport::{Bodies, Output};
use super::typing;

/// How long work that was asked for may go on after `exit` or the end of input.
const SHUTDOWN_TIMEOUT: Duration = Duration::from_secs(2);
/// How many documents are worked on at once. Any more take turns.
const MAX_THREADS: usize = 8;
/// As much as a main thread has, so that what the command line can check, the server can.
const STACK_BYTES: usize = 8 << 20;
/// Idle threads are kept, since ending one would take a wake-up. A year stands for ever.
const THREAD_LIFETIME: Duration = Duration::from_secs(365 * 24 * 60 * 60);

/// Serves on standard streams until `exit` or the end of input.
pub(crate) fn serve() -> ExitCode {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(1)
        .max_blocking_threads(MAX_THREADS)
        .thread_stack_size(STACK_BYTES)
        .thread_keep_alive(THREAD_LIFETIME)
        .build()
        .expect("the system can start a thread");
    let (output, finished) = Output::new();
    let was_shut_down = {
        let _context = runtime.enter();
        Connection::new(output).run()
    };
    let _ = finished.recv_timeout(SHUTDOWN_TIMEOUT);
    runtime.shutdown_background();
    ExitCode::from(u8::from(!was_shut_down))
}

/// Never writes on its own thread: a client may send a great deal before it reads.
struct Connection {
    service: LspService<Backend>,
    output: Output,
    /// The client's answers to the server's requests.
    answers: UnboundedSender<Response>,
}

impl Connection {
    fn new(output: Output) -> Self {
        let (service, socket) = LspService::build(|client| Backend::new(client, output.clone()))
            .custom_method("boxmend/isInDiagram", Backend::is_in_diagram)
            .custom_method(typing::PRESS, Backend::press)
            .custom_method(typing::IS_IN_TABLE, Backend::is_in_table)
            .finish();
        let (mut requests, sink) = socket.split();
        let (answers, answered) = unbounded();
        tokio::spawn(answered.map(Ok).forward(sink));
        let to_client = output.clone();
        tokio::spawn(async move {
            while let Some(request) = requests.next().await {
                to_client.send(&request);
            }
        });
        Self {
            service,
            output,
            answers,
        }
    }

    /// Whether the client asked for `shutdown` before it left.
    fn run(mut self) -> bool {
        let mut was_shut_down = false;
        for body in Bodies::new(io::stdin().lock()) {
            let Some(request) = self.decode(&body) else {
                continue;
            };
            match (request.method(), request.id()) {
                ("exit", _) => break,
                ("shutdown", Some(id)) => {
                    was_shut_down = true;
                    // tower-lsp refuses the `"params": null` that some clients send.
                    self.dispatch(Request::build("shutdown").id(id.clone()).finish());
                }
                ("initialize", Some(id)) => {
                    let mut params = request.params().cloned().unwrap_or_default();
                    drop_unreadable_fields(&mut params);
                    end_with_process(&params["processId"]);
                    let request = Request::build("initialize").id(id.clone()).params(params);
                    self.dispatch(request.finish());
                }
                // tower-lsp would leave the client waiting.
                (method, Some(id)) if method.starts_with("$/") => {
                    let refusal = Response::from_error(id.clone(), Error::method_not_found());
                    self.respond(async { Some(refusal) });
                }
                ("textDocument/didOpen", _) => {
                    let uri = request
                        .params()
                        .map(|params| &params["textDocument"]["uri"]);
                    if let Some(Value::String(uri)) = uri {
                        self.output.note_spelling(uri);
                    }
                    self.dispatch(request);
                }
                // tower-lsp would drop it unseen, and the document would go wrong.
                ("textDocument/didChange", _) if !is_valid_change(&request) => {
                    self.service.inner().missed(&body);
                }
                _ => self.dispatch(request),
            }
        }
        was_shut_down
    }

    /// The request or notification in `body`. Anything else is dealt with here.
    fn decode(&self, body: &[u8]) -> Option<Request> {
        let refusal = match serde_json::from_slice::<Value>(body) {
            Err(_) => Response::from_error(Id::Null, Error::parse_error()),
            Ok(message) if message.get("result").or(message.get("error")).is_some() => {
                let answer = Response::deserialize(message).ok()?;
                let _ = self.answers.unbounded_send(answer);
                return None;
            }
            Ok(message) => {
                let id = message.get("id").and_then(|id| Id::deserialize(id).ok());
                match Request::deserialize(message) {
                    Ok(request) if !request.method().is_empty() => return Some(request),
                    _ => Response::from_error(id.unwrap_or(Id::Null), Error::invalid_request()),
                }
            }
        };
        self.service.inner().missed(body);
        self.respond(async { Some(refusal) });
        None
    }

    /// Runs the handler here up to its first wait, which keeps each document's work in order.
    fn dispatch(&mut self, request: Request) {
        let id = request.id().cloned();
        let mut handler = AssertUnwindSafe(self.service.call(request))
            .catch_unwind()
            .map(|outcome| match outcome {
                Ok(response) => response.ok().flatten(),
                Err(_) => id.map(|id| Response::from_error(id, Error::internal_error())),
            });
        match (&mut handler).now_or_never() {
            Some(None) => {}
            Some(response) => self.respond(async { response }),
            None => self.respond(handler),
        }
    }

    fn respond(&self, response: impl Future<Output = Option<Response>> + Send + 'static) {
        let output = self.output.clone();
        tokio::spawn(async move {
            if let Some(response) = response.await {
                output.send(&response);
            }
        });
    }
}

/// tower-lsp refuses a whole `initialize` for one of these, though the server can do without them.
fn drop_unreadable_fields(params: &mut Value) {
    let Some(fields) = params.as_object_mut() else {
        return;
    };
    let is_uri = |uri: &Value| Url::deserialize(uri).is_ok();
    fields.retain(|name, value| name != "trace" && (name != "rootUri" || is_uri(value)));
    if let Some(Value::Array(folders)) = fields.get_mut("workspaceFolders") {
        folders.retain(|folder| is_uri(&folder["uri"]));
    }
}

/// Ends the server when the client's process does, in case something else holds our input open.
///
/// A process that can't be found now is taken to be outside our container, and is not watched.
fn end_with_process(id: &Value) {
    let id = i32::deserialize(id).ok();
    if let Some(mut client) = id.and_then(|id| WaitHandle::open(id).ok()) {
        thread::spawn(move || {
            if client.wait().is_ok() {
                process::exit(1);
            }
        });
    }
}

fn is_valid_change(request: &Request) -> bool {
    request
        .params()
        .is_some_and(|params| DidChangeTextDocumentParams::deserialize(params).is_ok())
}
