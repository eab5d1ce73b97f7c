//! The kinds of line in a frame.

use schemars::JsonSchema;
use serde::Deserialize;

use super::Measure;
use crate::config::read::list;
use crate::pattern::Regex;

/// A kind of line: how to recognise it, and the shape that it must have.
#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub(crate) struct LineKind {
    /// What reports call this line.
    pub name: String,
    /// The lines of this kind. Without it, any line that stands in a frame.
    #[serde(rename = "match")]
    pub pattern: Option<Expression>,
    /// Whether a frame starts at this line.
    #[serde(default)]
    pub opens: bool,
    /// Whether a frame ends at this line.
    #[serde(default)]
    pub closes: bool,
    /// A frame holds only the kinds that share the variant of the line that opened it.
    pub variant: Option<String>,
    /// The exact visible width.
    pub width: Option<Measure>,
    /// The greatest visible width.
    pub max_width: Option<Measure>,
    /// What the line starts with.
    #[serde(default)]
    pub prefix: Choices,
    /// What the line ends with.
    #[serde(default)]
    pub suffix: Choices,
    /// The only characters allowed between prefix and suffix, junctions aside.
    pub glyphs: Option<String>,
    /// Whether the characters must come in the order of `glyphs`.
    #[serde(default)]
    pub in_order: bool,
    /// The columns, from 0, that hold a junction.
    #[serde(default, deserialize_with = "list")]
    pub junctions: Vec<Measure>,
    /// The one junction character, or the junction for each character of `glyphs`.
    #[serde(default)]
    pub junction_glyphs: String,
}

impl LineKind {
    /// Whether it is all line, with no spaces to resize.
    pub fn is_solid(&self) -> bool {
        (self.glyphs.as_ref()).is_some_and(|glyphs| !glyphs.contains(' '))
    }

    /// Whether `match` recognises `row`.
    pub fn matches(&self, row: &str) -> bool {
        (self.pattern.as_ref()).is_some_and(|pattern| pattern.0.is_match(row))
    }
}

/// A kind of line whose keys agree with each other.
#[derive(Deserialize, JsonSchema)]
#[serde(try_from = "LineKind")]
#[schemars(inline, description = "A kind of line.")]
pub(super) struct Checked(pub LineKind);

impl TryFrom<LineKind> for Checked {
    type Error = &'static str;

    fn try_from(line: LineKind) -> Result<Self, Self::Error> {
        let glyphs = line.glyphs.as_deref().unwrap_or_default().chars().count();
        let junction_glyphs = line.junction_glyphs.chars().count();
        if line.width.is_some() && line.max_width.is_some() {
            Err("`width` and `max-width` cannot both be set")
        } else if (line.opens || line.closes) && line.pattern.is_none() {
            Err("`opens` and `closes` need `match`")
        } else if line.in_order && glyphs == 0 {
            Err("`in-order` needs `glyphs`")
        } else if line.junctions.is_empty() != (junction_glyphs == 0) {
            Err("`junctions` and `junction-glyphs` need each other")
        } else if junction_glyphs > 1 && junction_glyphs != glyphs {
            Err("`junction-glyphs` must hold one character, or one for each of `glyphs`")
        } else {
            Ok(Self(line))
        }
    }
}

/// A regular expression, which may match anywhere in the line's visible text.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(try_from = "String")]
#[schemars(with = "String")]
pub(crate) struct Expression(Regex);

impl PartialEq for Expression {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}

impl TryFrom<String> for Expression {
    type Error = String;

    fn try_from(source: String) -> Result<Self, String> {
        Regex::new(&source).map(Self).map_err(|error| {
            // The lines before the last draw the expression with a caret under it.
            let report = error.to_string();
            let cause = report.lines().last().unwrap_or_default();
            let cause = cause.trim_start_matches("error: ");
            format!("not a regular expression: {cause}")
        })
    }
}

/// A text, or a list of texts of which any will do.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a string, or a list of strings")]
pub(crate) enum Choices {
    #[default]
    #[serde(skip)]
    Anything,
    One(String),
    Several(Vec<String>),
}

impl Choices {
    pub fn as_slice(&self) -> &[String] {
        match self {
            Self::Anything => &[],
            Self::One(text) => std::slice::from_ref(text),
            Self::Several(texts) => texts,
        }
    }
}
