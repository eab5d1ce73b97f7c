//! Messages on standard streams.
//!
//! tower-lsp's own codec gives up at the first malformed message and trusts any
//! `Content-Length`, so the framing is done here.

use std::io::{self, BufRead, Read, Write};
use std::sync::{Arc, Mutex, mpsc};

use serde::Serialize;
use serde_json::json;
use tower_lsp::lsp_types::notification::Notification;

use super::lock;
use super::spellings::Spellings;
use crate::ide::MAX_FILE_BYTES;

/// Leaves room for the largest file's escapes. The rest of a longer message is dropped.
const MAX_MESSAGE_BYTES: usize = 2 * MAX_FILE_BYTES;
const LENGTH_HEADER: &[u8] = b"content-length:";

/// The bodies of the messages in a stream. What is not framed as a message is skipped.
pub(super) struct Bodies<R> {
    input: R,
    /// The length in a header that turned up inside the previous body.
    announced: Option<u64>,
}

impl<R: BufRead> Bodies<R> {
    pub fn new(input: R) -> Self {
        Self {
            input,
            announced: None,
        }
    }

    /// Appends at most `limit` bytes, up to a line feed. `None` at the end of input.
    fn read_line(&mut self, limit: u64, into: &mut Vec<u8>) -> Option<u64> {
        let limit = limit.min(MAX_MESSAGE_BYTES as u64);
        let read = (&mut self.input).take(limit).read_until(b'\n', into).ok()?;
        (read > 0).then_some(read as u64)
    }

    fn read_headers(&mut self) -> Option<u64> {
        let mut length = self.announced.take();
        let mut line = Vec::new();
        loop {
            line.clear();
            self.read_line(u64::MAX, &mut line)?;
            if let Some((_, announced)) = length_header_ending(&line) {
                length = Some(announced);
            } else if length.is_some() && line.trim_ascii().is_empty() {
                return length;
            }
        }
    }
}

impl<R: BufRead> Iterator for Bodies<R> {
    type Item = Vec<u8>;

    fn next(&mut self) -> Option<Vec<u8>> {
        let mut remaining = self.read_headers()?;
        let mut body = Vec::new();
        while remaining > 0 && body.len() < MAX_MESSAGE_BYTES {
            remaining -= self.read_line(remaining, &mut body)?;
            // No JSON holds a header's line, so this body's length was overstated.
            if let Some((start, announced)) = length_header_ending(&body) {
                self.announced = Some(announced);
                body.truncate(start);
                break;
            }
        }
        Some(body)
    }
}

/// Where the `Content-Length` line that `bytes` end with starts, and its value.
fn length_header_ending(bytes: &[u8]) -> Option<(usize, u64)> {
    let line = bytes.strip_suffix(b"\n")?;
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    let is_value = |byte: &u8| byte.is_ascii_digit() || *byte == b' ';
    let (name, value) = line.split_at(line.iter().rposition(|byte| !is_value(byte))? + 1);
    let start = name.len().checked_sub(LENGTH_HEADER.len())?;
    let value = str::from_utf8(value).ok()?.trim();
    name[start..]
        .eq_ignore_ascii_case(LENGTH_HEADER)
        .then(|| (start, value.parse().unwrap_or(u64::MAX)))
}

/// Standard output, for any thread. Sending blocks while the client isn't reading.
#[derive(Clone)]
pub(super) struct Output {
    spellings: Arc<Mutex<Spellings>>,
    _in_use: mpsc::Sender<()>,
}

impl Output {
    /// The receiver disconnects when the last clone is dropped, and all has been said.
    pub fn new() -> (Self, mpsc::Receiver<()>) {
        let (_in_use, finished) = mpsc::channel();
        let spellings = Arc::default();
        (Self { spellings, _in_use }, finished)
    }

    /// Notes a URI as the client wrote it, so that it is sent back the same.
    pub fn note_spelling(&self, uri: &str) {
        lock(&self.spellings).note(uri);
    }

    fn serialize(&self, message: &impl Serialize) -> String {
        if lock(&self.spellings).is_empty() {
            return serde_json::to_string(message).expect("messages have only string keys");
        }
        let mut message = json!(message);
        lock(&self.spellings).restore(&mut message);
        message.to_string()
    }

    pub fn send(&self, message: &impl Serialize) {
        let body = self.serialize(message);
        let framed = format!("Content-Length: {}\r\n\r\n{body}", body.len());
        let mut stdout = io::stdout().lock();
        // A client that has gone closes our input too, which ends the server.
        let _ = stdout
            .write_all(framed.as_bytes())
            .and_then(|()| stdout.flush());
    }

    pub fn notify<N: Notification>(&self, params: N::Params) {
        #[derive(Serialize)]
        struct Message<P> {
            jsonrpc: &'static str,
            method: &'static str,
            params: P,
        }
        self.send(&Message {
            jsonrpc: "2.0",
            method: N::METHOD,
            params,
        });
    }
}
