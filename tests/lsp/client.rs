//! A small language client.

use std::io::{BufRead, BufReader, Read, Write};
use std::ops::Range;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::text::{applied, place, range};

/// Only there to turn a hang into a failure.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Client {
    pub process: Child,
    incoming: mpsc::Receiver<Value>,
    /// What arrived while something else was awaited.
    pub passed_over: Vec<Value>,
    pub capabilities: Value,
    last_id: u64,
}

/// The client's copy of an open document.
pub struct Buffer {
    pub uri: String,
    pub text: String,
    pub version: u64,
}

pub fn literal_support() -> Value {
    json!({"codeActionLiteralSupport": {"codeActionKind": {"valueSet": [""]}}})
}

impl Client {
    pub fn start() -> Self {
        Self::with(json!({"capabilities": {}}))
    }

    /// Takes code action literals, unless `initialize` says what it does with documents.
    pub fn with(mut initialize: Value) -> Self {
        let documents = &mut initialize["capabilities"]["textDocument"];
        if documents.is_null() {
            documents["codeAction"] = literal_support();
        }
        let mut client = Self::uninitialized();
        client.capabilities = client.request("initialize", initialize)["capabilities"].take();
        client.notify("initialized", json!({}));
        client
    }

    pub fn uninitialized() -> Self {
        let mut process = Command::new(env!("CARGO_BIN_EXE_boxmend"))
            .args(["server", "--stdio"])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let mut output = BufReader::new(process.stdout.take().unwrap());
        // With no buffer, the server's output backs up whenever a test isn't reading.
        let (sender, incoming) = mpsc::sync_channel(0);
        thread::spawn(move || -> Option<()> {
            loop {
                let mut lines = (&mut output).lines();
                let header = lines.next()?.ok()?;
                lines.next()?.ok()?;
                let mut body = vec![0; header.strip_prefix("Content-Length: ")?.parse().ok()?];
                output.read_exact(&mut body).ok()?;
                sender.send(serde_json::from_slice(&body).ok()?).ok()?;
            }
        });
        Self {
            process,
            incoming,
            passed_over: Vec::new(),
            capabilities: Value::Null,
            last_id: 0,
        }
    }

    pub fn write(&mut self, bytes: &[u8]) {
        let input = self.process.stdin.as_mut().unwrap();
        input.write_all(bytes).unwrap();
    }

    pub fn write_framed(&mut self, body: &[u8]) {
        let header = format!("Content-Length: {}\r\n\r\n", body.len());
        self.write(&[header.as_bytes(), body].concat());
    }

    pub fn send(&mut self, mut message: Value) {
        message["jsonrpc"] = json!("2.0");
        self.write_framed(message.to_string().as_bytes());
    }

    pub fn notify(&mut self, method: &str, params: Value) {
        self.send(json!({"method": method, "params": params}));
    }

    /// Sends a request, and gives its id.
    pub fn ask(&mut self, method: &str, params: Value) -> u64 {
        self.last_id += 1;
        self.send(json!({"id": self.last_id, "method": method, "params": params}));
        self.last_id
    }

    pub fn reply_to(&mut self, id: u64) -> Value {
        self.wait_for(|message| message["id"] == id && message["method"].is_null())
    }

    pub fn request(&mut self, method: &str, params: Value) -> Value {
        let id = self.ask(method, params);
        let mut reply = self.reply_to(id);
        assert_eq!(reply["error"], Value::Null);
        reply["result"].take()
    }

    pub fn wait_for(&mut self, is_wanted: impl Fn(&Value) -> bool) -> Value {
        if let Some(index) = self.passed_over.iter().position(&is_wanted) {
            return self.passed_over.remove(index);
        }
        loop {
            let message = self.incoming.recv_timeout(PATIENCE).expect("a message");
            if is_wanted(&message) {
                return message;
            }
            self.passed_over.push(message);
        }
    }

    pub fn shown_message(&mut self) -> String {
        let shown = self.wait_for(|message| message["method"] == "window/showMessage");
        shown["params"]["message"].as_str().unwrap().to_owned()
    }

    pub fn close_input(&mut self) {
        self.process.stdin.take();
    }

    pub fn exit_status(&mut self) -> i32 {
        while self.incoming.recv_timeout(PATIENCE).is_ok() {}
        let ended = self.incoming.try_recv() == Err(mpsc::TryRecvError::Disconnected);
        assert!(ended, "the server is still running");
        self.process.wait().unwrap().code().unwrap()
    }

    /// Opens an untitled Markdown document.
    pub fn open(&mut self, text: &str) -> Buffer {
        self.last_id += 1;
        let uri = format!("untitled:Untitled-{}", self.last_id);
        self.open_as(&uri, "markdown", text)
    }

    pub fn open_as(&mut self, uri: &str, language: &str, text: &str) -> Buffer {
        let item = json!({"uri": uri, "languageId": language, "version": 1, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": item}));
        Buffer {
            uri: uri.to_owned(),
            text: text.to_owned(),
            version: 1,
        }
    }

    pub fn close(&mut self, buffer: &Buffer) {
        self.notify("textDocument/didClose", buffer.params(json!({})));
    }

    pub fn edit(&mut self, buffer: &mut Buffer, bytes: Range<usize>, text: &str) {
        let change = buffer.replace(bytes, text);
        self.change(buffer, json!([change]));
    }

    /// Sends changes without making them in `buffer`.
    pub fn change(&mut self, buffer: &mut Buffer, changes: Value) {
        buffer.version += 1;
        let document = json!({"uri": buffer.uri, "version": buffer.version});
        let params = json!({"textDocument": document, "contentChanges": changes});
        self.notify("textDocument/didChange", params);
    }

    /// The next diagnostics published for the buffer's present version.
    pub fn diagnostics(&mut self, buffer: &Buffer) -> Vec<Value> {
        let published = self.wait_for(|message| {
            let params = &message["params"];
            params["uri"] == buffer.uri && params["version"] == buffer.version
        });
        published["params"]["diagnostics"]
            .as_array()
            .unwrap()
            .clone()
    }

    /// The text after a formatting request such as `rangeFormatting`.
    pub fn after(&mut self, method: &str, buffer: &Buffer, params: Value) -> String {
        let edits = self.request(&format!("textDocument/{method}"), buffer.params(params));
        applied(&buffer.text, &edits)
    }

    pub fn formatted(&mut self, buffer: &Buffer) -> String {
        self.after("formatting", buffer, json!({}))
    }

    pub fn actions(&mut self, buffer: &Buffer, range: Value, only: Option<&str>) -> Vec<Value> {
        let context = json!({"diagnostics": [], "only": only.map(|kind| [kind])});
        let params = buffer.params(json!({"range": range, "context": context}));
        let actions = self.request("textDocument/codeAction", params);
        actions.as_array().unwrap().clone()
    }

    /// The text after the action with this title, if it is offered.
    pub fn after_action(&mut self, buffer: &Buffer, range: Value, title: &str) -> Option<String> {
        let actions = self.actions(buffer, range, None);
        let action = actions.iter().find(|action| action["title"] == title)?;
        Some(applied(
            &buffer.text,
            &action["edit"]["changes"][&buffer.uri],
        ))
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

impl Buffer {
    /// `params`, with this document and the formatting options that the protocol asks for.
    pub fn params(&self, mut params: Value) -> Value {
        params["textDocument"] = json!({"uri": self.uri});
        params["options"] = json!({"tabSize": 4, "insertSpaces": true});
        params
    }

    /// Makes a change, and gives it as the protocol has it.
    pub fn replace(&mut self, bytes: Range<usize>, text: &str) -> Value {
        let range = range(place(&self.text, bytes.start), place(&self.text, bytes.end));
        self.text.replace_range(bytes, text);
        json!({"range": range, "text": text})
    }

    /// The empty range before the first `needle`.
    pub fn at(&self, needle: &str) -> Value {
        let place = place(&self.text, self.text.find(needle).unwrap());
        range(place, place)
    }
}
