//! What a code block's tag says about its content.

use super::Context;
use super::comments::Language;
use crate::config::Settings;

/// Tags of blocks that hold plain text or a program's output.
const PLAIN: &[&str] = &[
    "art",
    "ascii",
    "ascii-art",
    "ascii-diagram",
    "ascii_art",
    "asciiart",
    "asciiflow",
    "box",
    "console",
    "diagram",
    "drawing",
    "figure",
    "fundamental",
    "graph",
    "literal",
    "log",
    "no-highlight",
    "nocode",
    "nohighlight",
    "none",
    "notrust",
    "out",
    "output",
    "plain",
    "plain-text",
    "plaintext",
    "pre",
    "raw",
    "result",
    "screen",
    "sh-session",
    "shell-session",
    "shellsession",
    "stdout",
    "term",
    "terminal",
    "text",
    "tree",
    "txt",
    "unicode",
    "utf-8",
    "utf8",
    "verbatim",
];

/// Tags of languages in which lines and bars have a meaning of their own, or that carry styling.
const OWN_SYNTAX: &[&str] = &[
    "aafig",
    "aafigure",
    "aasvg",
    "abc",
    "ansi",
    "apl",
    "befunge",
    "bf",
    "blockdiag",
    "bob",
    "brainfuck",
    "csv",
    "d2",
    "diff",
    "ditaa",
    "dot",
    "goat",
    "graphviz",
    "katex",
    "math",
    "mermaid",
    "mscgen",
    "nomnoml",
    "patch",
    "plantuml",
    "psv",
    "puml",
    "shaape",
    "suggestion",
    "svgbob",
    "tsv",
    "udiff",
    "uml",
    "wavedrom",
];

/// Tags of tests that hold a program's output, or of records of it.
const TRANSCRIPTS: [&str; 9] = [
    "cram",
    "doctest",
    "iex",
    "ipython",
    "jldoctest",
    "julia-repl",
    "pycon",
    "testoutput",
    "trycmd",
];

/// The plain tags of blocks that hold commands after `$ `, and their output.
const SESSIONS: [&str; 5] = [
    "console",
    "sh-session",
    "shell-session",
    "shellsession",
    "terminal",
];

/// Words that say "code", and are followed by the language if there is one.
pub(super) const DIRECTIVES: [&str; 4] = ["code", "code-block", "code-cell", "sourcecode"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tag {
    /// In lower case; empty if the block has only attributes, or nothing.
    language: String,
    pub frame: Option<String>,
    pub nofix: bool,
    /// Whether the language is that of a tool which the block is handed to.
    is_input: bool,
}

impl Tag {
    /// Reads an info string such as `text title="A"`, `{.text #id}` or `rust,ignore`.
    pub fn parse(info: &str) -> Self {
        let mut tag = Self::default();
        for word in words(info) {
            match word.split_once('=') {
                Some((key, name)) if key.eq_ignore_ascii_case("frame") => {
                    tag.frame = Some(name.trim_matches(['"', '\'']).to_owned());
                }
                None if word.trim_start_matches('.').eq_ignore_ascii_case("nofix") => {
                    tag.nofix = true;
                }
                // HackMD numbers the lines of `js=` and `js=10`.
                Some((name, first)) if first.bytes().all(|byte| byte.is_ascii_digit()) => {
                    tag.name(name);
                }
                Some(_) => {}
                None => tag.name(word),
            }
        }
        tag
    }

    /// Takes an untagged block for one in `language`.
    pub fn or_language(mut self, language: &str) -> Self {
        self.name(language);
        self
    }

    /// Takes a name that is not known for that of a tool, as an AsciiDoc block's style is.
    pub fn or_tool(mut self) -> Self {
        self.is_input = !Language::is_known(&self.language);
        self
    }

    pub fn language(&self) -> &str {
        &self.language
    }

    pub fn is_session(&self) -> bool {
        SESSIONS.contains(&self.language())
    }

    fn name(&mut self, word: &str) {
        let word = word.trim_start_matches('.');
        if self.language.is_empty()
            && word.starts_with(char::is_alphabetic)
            && !DIRECTIVES.contains(&word)
        {
            let name = word.split([':', ';', '[', '(']).next().unwrap_or(word);
            self.language = name.to_lowercase();
        }
    }

    /// How to read the block, or `None` to leave it alone.
    pub fn context(&self, settings: &Settings) -> Option<Context> {
        let chosen = settings.check_tags.contains(&self.language);
        if settings.skip_tags.contains(&self.language) {
            None
        } else if self.frame.is_some() {
            Some(Context::Drawing)
        } else if !chosen && !settings.check_tags.is_empty() {
            None
        } else if self.is_program() {
            Some(Context::Code)
        } else {
            (chosen || self.is_plain()).then_some(Context::Drawing)
        }
    }

    /// Whether the block is source code, which is not worth reading if it has no drawing glyph.
    pub fn is_program(&self) -> bool {
        let language = self.language.as_str();
        let is_known = self.is_plain()
            || self.is_input
            || OWN_SYNTAX.contains(&language)
            || TRANSCRIPTS.contains(&language)
            || language.starts_with("diff-");
        self.frame.is_none() && !is_known
    }

    fn is_plain(&self) -> bool {
        self.language.is_empty() || PLAIN.contains(&self.language.as_str())
    }
}

/// The words of an info string. A quoted value stays in its word.
fn words(info: &str) -> impl Iterator<Item = &str> {
    let is_gap = |glyph: char| glyph.is_whitespace() || matches!(glyph, ',' | '{' | '}');
    split_outside_quotes(info, is_gap).filter(|word| !word.is_empty())
}

pub(super) fn split_outside_quotes(
    text: &str,
    is_gap: fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut quote = None;
    let splits = move |glyph: char| {
        match quote {
            Some(open) if glyph == open => quote = None,
            None if matches!(glyph, '"' | '\'') => quote = Some(glyph),
            _ => {}
        }
        quote.is_none() && is_gap(glyph)
    };
    text.split(splits)
}
