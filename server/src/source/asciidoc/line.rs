//! What a line of AsciiDoc is, by Asciidoctor's rules. Each comes without its trailing spaces.

use crate::source::lines::BLANKS;

/// What a delimited block holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Content {
    Verbatim,
    /// More blocks.
    Compound,
    /// Whatever its style says; more blocks if it has none.
    Open,
    Table,
    /// Comments, data and raw output.
    Opaque,
}

/// The content of the block that `line` opens, and the line that closes it.
pub(super) fn delimiter(line: &str) -> Option<(Content, &str)> {
    let (content, mark) = match *line.as_bytes() {
        [b'-', b'-'] => return Some((Content::Open, line)),
        [b'`', b'`', b'`', b'`', ..] => return None,
        [b'`', b'`', b'`', ..] => return Some((Content::Verbatim, "```")),
        [mark @ (b'-' | b'.'), _, _, _, ..] => (Content::Verbatim, mark),
        [mark @ (b'=' | b'*' | b'_'), _, _, _, ..] => (Content::Compound, mark),
        [mark @ (b'/' | b'+'), _, _, _, ..] => (Content::Opaque, mark),
        [b'|', _, _, _, ..] => (Content::Table, b'='),
        [b'!' | b',' | b':', _, _, _, ..] => (Content::Opaque, b'='),
        _ => return None,
    };
    (line.bytes().skip(1).all(|byte| byte == mark)).then_some((content, line))
}

/// What stands between the brackets of a list of attributes. An anchor, `[[id]]`, has none.
pub(super) fn attribute_list(line: &str) -> Option<&str> {
    let list = line.strip_prefix('[')?.strip_suffix(']')?;
    let starts_list = |first: char| first.is_alphanumeric() || "_.#%{,\"'".contains(first);
    if list.starts_with('[') && list.ends_with(']') {
        return Some("");
    }
    (list.is_empty() || list.starts_with(starts_list)).then_some(list)
}

/// The name and value in `:name: value`.
pub(super) fn attribute_entry(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.strip_prefix(':')?.split_once(':')?;
    let is_name = (name.trim_start_matches('!'))
        .starts_with(|first: char| first.is_alphanumeric() || first == '_');
    (is_name && (value.is_empty() || value.starts_with(BLANKS))).then_some((name, value.trim()))
}

pub(super) fn is_block_title(line: &str) -> bool {
    let title = line.strip_prefix("..").or(line.strip_prefix('.'));
    title.is_some_and(|title| title.starts_with(|first| !matches!(first, '.' | ' ' | '\t')))
}

pub(super) fn comment(line: &str) -> Option<&str> {
    line.strip_prefix("//")
        .filter(|rest| !rest.starts_with('/'))
}

/// Whether `line` is a macro such as `image::a.png[]`, under one of `names`.
fn is_macro(line: &str, names: &[&str]) -> bool {
    line.ends_with(']') && (line.split_once("::")).is_some_and(|(name, _)| names.contains(&name))
}

/// The preprocessor takes these out before blocks are read.
pub(super) fn is_conditional(line: &str) -> bool {
    is_macro(line, &["ifdef", "ifndef", "ifeval", "endif"])
}

/// Whether `line` is a break or a macro, which is a whole block.
pub(super) fn stands_alone(line: &str) -> bool {
    let is_run_of = |mark| line.len() >= 3 && line.bytes().all(|byte| byte == mark);
    is_run_of(b'\'')
        || is_run_of(b'<')
        || ["---", "***", "___", "- - -", "* * *", "_ _ _"].contains(&line.trim_start())
        || is_macro(line, &["image", "video", "audio", "toc"])
}

/// Whether `line` is a section's title, as in `== Title`.
pub(super) fn is_title(line: &str) -> bool {
    ['=', '#'].into_iter().any(|mark| {
        let title = line.trim_start_matches(mark);
        (1..=6).contains(&(line.len() - title.len())) && title.starts_with(BLANKS)
    })
}

/// Whether `below` makes an old-style title of `line`.
pub(super) fn underlines(line: &str, below: &str) -> bool {
    let is_run_of = |mark| below.bytes().all(|byte| byte == mark);
    !below.is_empty()
        && b"=-~^+".iter().copied().any(is_run_of)
        && line.chars().count().abs_diff(below.len()) <= 1
        && line.contains(char::is_alphanumeric)
        && !line.starts_with('.')
}

/// The text of the list item that `line` starts. A term's may be empty.
pub(super) fn item_text(line: &str) -> Option<&str> {
    let content = line.trim_start();
    if let Some((marker, text)) = content.split_once(BLANKS)
        && is_list_marker(marker)
    {
        return Some(text);
    }
    let after_term = |mark: &str| {
        let mut found = content.match_indices(mark).filter(|(at, _)| *at > 0);
        found.find_map(|(at, _)| {
            let text = content[at + mark.len()..].trim_start_matches(':');
            (text.is_empty() || text.starts_with(BLANKS)).then_some(text)
        })
    };
    after_term("::").or_else(|| after_term(";;"))
}

fn is_list_marker(word: &str) -> bool {
    let is_made_of = |text: &str, marks: &str| {
        !text.is_empty() && text.chars().all(|glyph| marks.contains(glyph))
    };
    let is_label = |label: &str| {
        is_made_of(label, "0123456789") || matches!(label.as_bytes(), [b'a'..=b'z' | b'A'..=b'Z'])
    };
    let callout = word
        .strip_prefix('<')
        .and_then(|rest| rest.strip_suffix('>'));
    matches!(word, "-" | "•")
        || is_made_of(word, "*")
        || is_made_of(word, ".")
        || word.strip_suffix('.').is_some_and(is_label)
        || word
            .strip_suffix(')')
            .is_some_and(|label| is_made_of(label, "IVXivx"))
        || callout.is_some_and(|number| is_made_of(number, ".0123456789"))
}
