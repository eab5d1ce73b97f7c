//! What the lists of attributes above an AsciiDoc block say about it.

use crate::source::tag::{Tag, split_outside_quotes};

/// The styles that show a block as it is written.
const VERBATIM: [&str; 3] = ["source", "listing", "literal"];

/// The styles of an open block that holds more blocks.
#[rustfmt::skip]
const COMPOUND: [&str; 12] = [
    "", "open", "example", "quote", "sidebar", "abstract", "partintro",
    "NOTE", "TIP", "IMPORTANT", "WARNING", "CAUTION",
];

/// Several lists add up, and a later one wins.
#[derive(Default)]
pub(super) struct Attributes<'a> {
    /// The first byte of the lines that belong to the block from above.
    pub start: Option<usize>,
    pub style: &'a str,
    language: &'a str,
    has_substitutions: bool,
    /// The entries that may be words of a tag, such as `nofix` and `frame=NAME`.
    words: String,
}

impl<'a> Attributes<'a> {
    pub fn add(&mut self, list: &'a str) {
        let unquoted = |value: &'a str| value.trim().trim_matches(['"', '\'']);
        for (index, entry) in split_outside_quotes(list, |glyph| glyph == ',').enumerate() {
            let named = (entry.split_once('=')).map(|(name, value)| (name.trim(), unquoted(value)));
            match (index, named) {
                (_, Some(("subs", _))) => self.has_substitutions = true,
                (_, Some(("language", language))) => self.language = language,
                (_, Some(("frame", name))) => self.words += &format!(" frame=\"{name}\""),
                (_, Some(_)) => {}
                _ if unquoted(entry) == "nofix" => self.words += " nofix",
                (0, None) if entry.is_empty() && !list.is_empty() => self.style = "",
                (0, None) => {
                    let style = unquoted(entry).split(['#', '.', '%']).next();
                    self.style = style.filter(|own| !own.is_empty()).unwrap_or(self.style);
                }
                (1, None) => self.language = unquoted(entry),
                _ => {}
            }
        }
    }

    pub fn is_verbatim(&self) -> bool {
        VERBATIM.contains(&self.style)
    }

    pub fn is_compound(&self) -> bool {
        COMPOUND.contains(&self.style)
    }

    /// The tag of a block that starts with `opener`, unless what is written is not what is shown.
    /// `usual` is the document's language for source.
    pub fn tag(&self, opener: &str, usual: &str) -> Option<Tag> {
        let tag = Tag::parse(&self.words);
        let is_source =
            self.style == "source" || self.style.is_empty() && opener.starts_with("----");
        let tag = match opener.strip_prefix("```") {
            Some(info) => Tag::parse(&[info, &self.words].concat()).or_language(usual),
            None if is_source => tag.or_language(self.language).or_language(usual),
            None if self.is_verbatim() || self.style.is_empty() => tag.or_language(self.language),
            None => tag.or_language(self.style).or_tool(),
        };
        (!self.has_substitutions).then_some(tag)
    }
}
