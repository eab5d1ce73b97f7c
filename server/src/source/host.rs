//! The kinds of file that are read.

use std::path::Path;

use super::comments::{self, Language};
use super::markdown::{self, Dialect, Extent};
use super::part::Part;
use super::{ascii_guard, asciidoc, foreign, html, rst, text};
use crate::config::Settings;

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Host {
    Markdown,
    Mdx,
    /// Plain text: the whole file is one diagram.
    Text,
    Rst,
    AsciiDoc,
    Html,
    /// A program's source, of which only comments are read.
    Source(&'static Language),
}

impl Host {
    pub fn of_path(path: &Path) -> Option<Self> {
        let name = path.file_name()?.to_string_lossy().to_lowercase();
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        Some(match extension {
            "md" | "markdown" | "mdown" | "mkd" | "mkdn" | "mdc" | "qmd" | "rmd" => Self::Markdown,
            "mdx" => Self::Mdx,
            _ if let Some(language) = Language::of_file(&name, extension) => Self::Source(language),
            "txt" | "text" => Self::Text,
            "rst" | "rest" => Self::Rst,
            "adoc" | "asciidoc" => Self::AsciiDoc,
            "html" | "htm" | "xhtml" => Self::Html,
            _ => return None,
        })
    }

    /// The kind that an editor's `languageId` stands for.
    pub fn of_language(id: &str) -> Option<Self> {
        let id = id.to_lowercase();
        Some(match id.as_str() {
            "mdx" | "markdown.mdx" => Self::Mdx,
            "markdown" | "pandoc" | "quarto" | "rmarkdown" | "rmd" => Self::Markdown,
            // What VS Code calls the Markdown files that instruct coding assistants.
            "chatagent" | "instructions" | "prompt" | "skill" => Self::Markdown,
            "plaintext" | "plain text" | "text" | "txt" => Self::Text,
            "restructuredtext" | "rst" => Self::Rst,
            "asciidoc" | "asciidoctor" => Self::AsciiDoc,
            "html" | "xhtml" => Self::Html,
            // Neovim joins file types with dots, as in `yaml.ansible`.
            _ => match (Language::of_id(&id), id.split_once('.')) {
                (Some(language), _) => Self::Source(language),
                (None, joined) => Self::of_language(joined?.0)?,
            },
        })
    }

    /// Whether a walk over a folder reads this kind without being told to.
    pub fn is_markdown(self) -> bool {
        matches!(self, Self::Markdown | Self::Mdx)
    }

    /// Whether this is a program's source, where fixing on save needs the user's consent.
    pub fn is_source_code(self) -> bool {
        matches!(self, Self::Source(_))
    }

    pub(super) fn parts(self, text: &str, settings: &Settings, extent: Extent) -> Vec<Part> {
        let parts = match self {
            Self::Markdown => markdown::parts(text, Dialect::Common, settings.unfenced, extent),
            Self::Mdx => markdown::parts(text, Dialect::Mdx, settings.unfenced, extent),
            Self::Text => text::parts(text),
            Self::Rst => rst::parts(text),
            Self::AsciiDoc => asciidoc::parts(text),
            Self::Html => html::parts(text, settings),
            Self::Source(language) => comments::parts(text, language),
        };
        // Markers come second, since one in a string must not part it from its opening quote.
        ascii_guard::honour(text, foreign::cut_out(text, parts, self, settings))
    }
}
