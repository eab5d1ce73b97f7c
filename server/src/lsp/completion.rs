//! Snippets as completions, with a tab stop at each label if the client takes those.

use tower_lsp::lsp_types::{
    ClientCapabilities, CompletionItem, CompletionItemKind, Documentation, InsertTextFormat,
    InsertTextMode, MarkupContent, MarkupKind, Position, TextEdit,
};

use super::session::Session;
use crate::ide::Snippet;

/// The forms in which the editor takes completions.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct CompletionSupport {
    has_tab_stops: bool,
    /// If not, it indents each line of a snippet like the line that it is inserted in.
    can_insert_as_is: bool,
}

impl CompletionSupport {
    pub fn new(capabilities: &ClientCapabilities) -> Self {
        let documents = capabilities.text_document.as_ref();
        let item = documents.and_then(|it| it.completion.as_ref()?.completion_item.clone());
        let item = item.unwrap_or_default();
        let mut modes = (item.insert_text_mode_support.iter()).flat_map(|it| &it.value_set);
        Self {
            has_tab_stops: item.snippet_support == Some(true),
            can_insert_as_is: modes.any(|&mode| mode == InsertTextMode::AS_IS),
        }
    }
}

pub(super) fn list(
    session: &Session,
    cursor: Position,
    support: CompletionSupport,
) -> Vec<CompletionItem> {
    if !session.may_edit() {
        return Vec::new();
    }
    let mirror = &session.mirror;
    let cursor = mirror.byte(cursor);
    let convert = |snippet: Snippet| {
        let mut text = snippet.text;
        if support.has_tab_stops {
            text = with_tab_stops(&text);
        }
        if support.has_tab_stops && !support.can_insert_as_is {
            let rope = mirror.document.text();
            let line = rope.line(rope.byte_to_line(cursor)).chars();
            let indent: String = line.take_while(|glyph| " \t".contains(*glyph)).collect();
            text = text.replace(&format!("\n{indent}"), "\n");
        }
        CompletionItem {
            label: snippet.name.to_owned(),
            kind: Some(CompletionItemKind::SNIPPET),
            detail: Some(snippet.description.to_owned()),
            documentation: Some(Documentation::MarkupContent(MarkupContent {
                kind: MarkupKind::Markdown,
                value: format!("```text\n{}\n```", snippet.preview),
            })),
            insert_text_format: support.has_tab_stops.then_some(InsertTextFormat::SNIPPET),
            insert_text_mode: support.can_insert_as_is.then_some(InsertTextMode::AS_IS),
            text_edit: Some(TextEdit::new(mirror.range(&snippet.bytes), text).into()),
            ..CompletionItem::default()
        }
    };
    let snippets = mirror.document.snippets(cursor);
    snippets.into_iter().map(convert).collect()
}

/// Makes a placeholder of each word. The last keeps the cursor in the drawing, for what comes next.
fn with_tab_stops(text: &str) -> String {
    let is_word = |piece: &[u8]| piece[0].is_ascii_alphabetic();
    let (mut marked, mut stops, mut start) = (String::new(), 0, 0);
    for piece in (text.as_bytes()).chunk_by(|&a, &b| is_word(&[a]) == is_word(&[b])) {
        let end = start + piece.len();
        // In HTML, an arrowhead may be a reference such as `&gt;`.
        if is_word(piece) && !text[..start].ends_with('&') {
            stops += 1;
            marked.push_str(&format!("${{{stops}:{}}}", &text[start..end]));
        } else {
            marked.push_str(&text[start..end]);
        }
        start = end;
    }
    let last = marked.rfind('}').map_or(marked.len(), |at| at + 1);
    marked.insert_str(last, "$0");
    marked
}
