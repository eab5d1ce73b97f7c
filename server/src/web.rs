//! The bindings for `editors/web`. They are no part of the library's public face.
//!
//! Offsets here count UTF-16 units, as JavaScript does. Answers are JSON, in the shapes that
//! `editors/web/src/engine.ts` declares.

use std::ops::Range;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::Format;
use crate::config::{AmbiguousWidth, Rule};
use crate::grid::display_width;
use crate::ide::{Document, Query};
use crate::source::{Splice, spliced};

/// How many cells `text` takes.
#[wasm_bindgen]
pub fn width(text: &str) -> usize {
    display_width(text, AmbiguousWidth::Narrow)
}

/// The page's text: Markdown if it has a block for a diagram, and otherwise a bare drawing.
#[wasm_bindgen]
pub struct Page {
    document: Document,
    format: Format,
}

#[wasm_bindgen]
impl Page {
    #[wasm_bindgen(constructor)]
    pub fn new(text: &str) -> Self {
        let format = format_of(text);
        let document = format.open(text);
        Self { document, format }
    }

    pub fn replace(&mut self, from: usize, to: usize, text: &str) {
        self.document.replace(self.bytes(from, to), text);
        let text = self.document.text().to_string();
        if format_of(&text) != self.format {
            *self = Self::new(&text);
        }
    }

    #[wasm_bindgen(js_name = isMarkdown)]
    pub fn is_markdown(&self) -> bool {
        self.format == Format::Markdown
    }

    pub fn diagnostics(&self) -> String {
        let diagnostics = self.document.diagnostics().into_iter().map(|found| {
            json!({
                "from": self.units(found.bytes.start),
                "to": self.units(found.bytes.end),
                "severity": found.severity.name(),
                "rule": found.rule.map(Rule::name),
                "message": found.message,
            })
        });
        Value::from_iter(diagnostics).to_string()
    }

    pub fn realigned(&self) -> String {
        let splices = self.document.realigned(self.document.whole());
        self.edit(&splices, None)
    }

    #[wasm_bindgen(js_name = afterTyping)]
    pub fn after_typing(&mut self, cursor: usize) -> String {
        let splices = self.document.after_typing(self.byte(cursor));
        self.edit(&splices, None)
    }

    /// The actions of `kind` and under it. Every kind is under `""`.
    pub fn actions(&self, from: usize, to: usize, kind: String) -> String {
        let actions = self.document.actions(&Query {
            bytes: self.bytes(from, to),
            only: Some(vec![kind]),
            is_automatic: false,
        });
        let listed = actions.iter().map(|action| {
            json!({ "title": action.title, "kind": action.kind.0, "refusal": action.refusal() })
        });
        Value::from_iter(listed).to_string()
    }

    pub fn resolve(&self, from: usize, to: usize, kind: &str, title: &str) -> String {
        match self.document.resolve(self.bytes(from, to), kind, title) {
            Ok(change) => self.edit(&change.splices, change.selection),
            Err(refusal) => json!({ "refusal": refusal }).to_string(),
        }
    }
}

impl Page {
    fn byte(&self, units: usize) -> usize {
        let text = self.document.text();
        text.char_to_byte(text.utf16_cu_to_char(units))
    }

    fn bytes(&self, from: usize, to: usize) -> Range<usize> {
        self.byte(from)..self.byte(to)
    }

    fn units(&self, byte: usize) -> usize {
        let text = self.document.text();
        text.char_to_utf16_cu(text.byte_to_char(byte))
    }

    fn edit(&self, splices: &[Splice], selection: Option<Range<usize>>) -> String {
        let changes = splices.iter().map(|Splice { bytes, text }| {
            json!({ "from": self.units(bytes.start), "to": self.units(bytes.end), "insert": text })
        });
        let selection = selection.map(|bytes| {
            let edited = spliced(&self.document.text().to_string(), splices);
            let units = |byte| edited[..byte].encode_utf16().count();
            json!({ "from": units(bytes.start), "to": units(bytes.end) })
        });
        json!({ "changes": Value::from_iter(changes), "selection": selection }).to_string()
    }
}

/// A row of tildes alone may be water or a torn edge, so it takes two of just three to be a fence.
fn format_of(text: &str) -> Format {
    let mut tilde_fences = 0;
    for line in text.lines() {
        let line = line.trim_start_matches([' ', '\t', '>', '-', '*']);
        tilde_fences += usize::from(line.starts_with("~~~") && !line.starts_with("~~~~"));
        if tilde_fences == 2 || line.contains("```") || line.starts_with("<pre") {
            return Format::Markdown;
        }
    }
    Format::Text
}
