//! Gives URIs back as the client wrote them.
//!
//! Parsing normalises a URI, so that `file:///é b.md` becomes `file:///%C3%A9%20b.md`. A client that
//! compares strings would not know its own document again.

use std::collections::HashMap;
use std::mem;

use serde_json::Value;
use tower_lsp::lsp_types::Url;

/// The client's spelling of each normalised URI, where the two differ.
#[derive(Default)]
pub(super) struct Spellings(HashMap<String, String>);

impl Spellings {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn note(&mut self, written: &str) {
        let Ok(parsed) = Url::parse(written) else {
            return;
        };
        if parsed.as_str() == written {
            self.0.remove(written);
        } else {
            self.0.insert(parsed.into(), written.to_owned());
        }
    }

    /// Respells the values of `uri`, and the keys of a workspace edit's `changes`.
    pub fn restore(&self, message: &mut Value) {
        match message {
            Value::Array(items) => items.iter_mut().for_each(|item| self.restore(item)),
            Value::Object(fields) => {
                for (name, value) in fields {
                    match (name.as_str(), value) {
                        ("uri", Value::String(uri)) => *uri = self.as_written(mem::take(uri)),
                        ("changes", Value::Object(changes)) => {
                            let respell = |(uri, edits)| (self.as_written(uri), edits);
                            *changes = mem::take(changes).into_iter().map(respell).collect();
                        }
                        (_, value) => self.restore(value),
                    }
                }
            }
            _ => {}
        }
    }

    fn as_written(&self, uri: String) -> String {
        self.0.get(&uri).cloned().unwrap_or(uri)
    }
}
