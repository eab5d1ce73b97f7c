//! The bindings for `editors/web`. They are no part of the library's public face.
//!
//! Offsets here count UTF-16 units, as JavaScript does. Answers are JSON, in the shapes that
//! `editors/web/src/engine.ts` declares.

use std::ops::Range;

use serde_json::{Value, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::api::{self, Format};
use crate::config::{AmbiguousWidth, Rule, RuleSet};
use crate::edit::ops::Operation;
use crate::grid::display_width;
use crate::ide::{Conversion, Document, Key, Query};
use crate::model::Graph;
use crate::source::{self, Splice, spliced};

/// How many cells `text` takes.
#[wasm_bindgen]
pub fn width(text: &str) -> usize {
    display_width(text, AmbiguousWidth::Narrow)
}

/// The drawing of some Mermaid, which may have been copied with its fence.
#[wasm_bindgen(js_name = fromMermaid)]
pub fn from_mermaid(source: &str) -> String {
    let unless_fence = |line| if is_fence(line) { "" } else { line };
    let lines: Vec<&str> = source.lines().map(unless_fence).collect();
    match Format::Text.open("").drawn(&lines.join("\n"), 0) {
        Ok(text) => json!({ "text": text + "\n" }),
        Err(refusal) => json!({ "refusal": refusal }),
    }
    .to_string()
}

fn is_fence(line: &str) -> bool {
    line.trim_start().starts_with("```")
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
        self.edit(&splices, None).to_string()
    }

    /// A flowchart for each drawing that has a box.
    pub fn mermaid(&self) -> String {
        let graphs = api::graph(&self.document.text().to_string(), self.format);
        Value::from_iter(graphs.iter().map(Graph::mermaid)).to_string()
    }

    /// Every diagram in Unicode lines or else in ASCII, and why any is left as it is.
    pub fn converted(&self, to_unicode: bool) -> String {
        let operation = if to_unicode {
            Operation::ToUnicode
        } else {
            Operation::ToAscii
        };
        let (host, settings) = (self.format.host(), self.document.settings());
        let (mut splices, mut refusals) = (Vec::new(), Vec::new());
        for block in source::blocks(&self.document.text().to_string(), host, settings) {
            if block.diagram().suppressed == RuleSet::ALL {
                continue;
            }
            let conversion = Conversion::of(&block, Some(host), settings, operation);
            splices.extend(conversion.splices);
            let placed = |(row, why)| format!("Line {}: {why}", block.line(row) + 1);
            refusals.extend(conversion.refusals.into_iter().map(placed));
        }
        json!({ "edit": self.edit(&splices, None), "refusals": refusals }).to_string()
    }

    /// What a key does in a drawing, or null. Those that change the text have done so already.
    pub fn press(&mut self, cursor: usize, key: &str) -> String {
        let key = match key {
            "delete" => Key::Delete,
            "tab" => Key::Tab,
            "backTab" => Key::BackTab,
            _ => Key::Typed,
        };
        let change = self.document.press(self.byte(cursor), key, 0);
        json!(change.map(|change| self.edit(&change.splices, change.selection))).to_string()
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
            Err(refusal) => json!({ "refusal": refusal }),
        }
        .to_string()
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

    fn edit(&self, splices: &[Splice], selection: Option<Range<usize>>) -> Value {
        let changes = splices.iter().map(|Splice { bytes, text }| {
            json!({ "from": self.units(bytes.start), "to": self.units(bytes.end), "insert": text })
        });
        let selection = selection.map(|bytes| {
            let edited = spliced(&self.document.text().to_string(), splices);
            let units = |byte| edited[..byte].encode_utf16().count();
            json!({ "from": units(bytes.start), "to": units(bytes.end) })
        });
        json!({ "changes": Value::from_iter(changes), "selection": selection })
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
