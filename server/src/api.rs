//! The library's public face: check, fix and graph on a string, with the default settings.

use std::ops::Range;
use std::sync::Arc;

use crate::config::{Rule, Settings};
use crate::engine;
use crate::ide::Document;
use crate::model::Graph;
use crate::source::{self, Host, spliced};

/// Where diagrams are looked for in a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// In code blocks, as in a `.md` file.
    Markdown,
    /// Anywhere, as in a `.txt` file.
    Text,
}

impl Format {
    pub(crate) fn host(self) -> Host {
        match self {
            Self::Markdown => Host::Markdown,
            Self::Text => Host::Text,
        }
    }

    pub(crate) fn open(self, text: &str) -> Document {
        Document::new(text, self.host(), Arc::default())
    }
}

/// A fault in a diagram, or a notice that something was past a limit and was not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The rule's name, such as `wall`. A notice has none.
    pub rule: Option<&'static str>,
    /// The bytes of the text that are at fault.
    pub bytes: Range<usize>,
    /// For people. Its wording may change.
    pub message: String,
}

/// What is wrong with the diagrams in `text`, in reading order. After 10,000 findings, a notice
/// stands for the rest.
///
/// ```
/// use boxmend::{Format, check};
///
/// let text = "\
/// ┌──────┐
/// │ Mill  │
/// └──────┘";
/// let findings = check(text, Format::Text);
/// assert_eq!(findings.len(), 1);
/// assert_eq!(findings[0].rule, Some("wall"));
/// assert_eq!(&text[findings[0].bytes.clone()], "│");
///
/// // In Markdown, that is a paragraph.
/// assert!(check(text, Format::Markdown).is_empty());
/// ```
pub fn check(text: &str, format: Format) -> Vec<Finding> {
    let diagnostics = format.open(text).diagnostics().into_iter();
    diagnostics
        .map(|found| Finding {
            rule: found.rule.map(Rule::name),
            bytes: found.bytes,
            message: found.message,
        })
        .collect()
}

/// `text` with every safe fix made. Only runs of spaces and of horizontal line are resized.
///
/// ```
/// use boxmend::{Format, fix};
///
/// let crooked = "\
/// ~~~
/// +------+
/// | Windmill |
/// +------+
/// ~~~";
/// let straight = "\
/// ~~~
/// +----------+
/// | Windmill |
/// +----------+
/// ~~~";
/// assert_eq!(fix(crooked, Format::Markdown), straight);
/// assert_eq!(fix(straight, Format::Markdown), straight);
/// ```
#[must_use]
pub fn fix(text: &str, format: Format) -> String {
    let document = format.open(text);
    spliced(text, &document.realigned(document.whole()))
}

/// The graph of each drawing in `text` that has a box, in order. One that is past a limit is left
/// out, and [`check`] gives a notice of it.
///
/// ```
/// use boxmend::{Format, Heads, graph};
///
/// let text = "\
/// ┌──────┐  flour  ┌──────┐
/// │ Mill │────────►│ Oven │
/// └──────┘         └──────┘";
/// let drawing = &graph(text, Format::Text)[0];
/// let labels: Vec<_> = drawing.boxes.iter().map(|own| &own.label).collect();
/// assert_eq!(labels, ["Mill", "Oven"]);
///
/// let edge = &drawing.edges[0];
/// assert_eq!((edge.from, edge.to, edge.heads), (Some(0), Some(1), Heads::To));
/// assert_eq!(edge.label, "flour");
/// ```
pub fn graph(text: &str, format: Format) -> Vec<Graph> {
    let settings = Settings::default();
    let blocks = source::blocks(text, format.host(), &settings);
    let graphs = |block| engine::graphs(block, &settings).unwrap_or_default();
    blocks.iter().flat_map(graphs).collect()
}
