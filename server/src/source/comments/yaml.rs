//! YAML, in which a quote, `|` or `>` means something only at a scalar's start.

use super::lexer::{Lexer, Quote};
use crate::source::lines::{indent, is_blank, line_start, lines};

pub(super) fn token(lexer: &mut Lexer) -> Option<()> {
    let (start, rest) = (lexer.at, lexer.rest());
    let in_flow = lexer.brackets > 0;
    match rest.chars().next()? {
        '#' => {
            lexer.bump();
            lexer.line_comment(start);
        }
        '"' => {
            lexer.bump();
            lexer.string(Quote::long("\""))?;
        }
        '\'' => {
            lexer.bump();
            lexer.string(Quote::raw("'", "'"))?;
        }
        '|' | '>' if !in_flow => block_scalar(lexer),
        '&' | '!' | '*' => {
            let is_verbatim = rest.starts_with("!<");
            lexer.eat_while(|glyph| {
                !glyph.is_whitespace() && (is_verbatim || !",]}".contains(glyph))
            });
        }
        _ if lexer.at_line_start() && parts_documents(rest) => {
            lexer.at += "---".len();
            (lexer.least_indent, lexer.brackets) = (0, 0);
        }
        '-' | '?' | ':' if !in_flow && ends_word(&rest[1..]) => {
            lexer.least_indent = entry_column(lexer) + 1;
        }
        '-' | '?' if ends_word(&rest[1..]) => {}
        ':' | ',' if in_flow => {}
        '[' | ']' | '{' | '}' => {}
        first if first.is_whitespace() => {}
        _ => plain_scalar(lexer),
    }
    Some(())
}

fn ends_word(after: &str) -> bool {
    after.is_empty() || after.starts_with(char::is_whitespace)
}

fn parts_documents(line: &str) -> bool {
    (line.starts_with("---") || line.starts_with("...")) && ends_word(&line[3..])
}

/// The column of the entry that the `-`, `?` or `:` here belongs to: its own, or its key's.
fn entry_column(lexer: &Lexer) -> usize {
    let before = &lexer.before()[line_start(lexer.text, lexer.at)..];
    let mut key = before.trim_start_matches(' ');
    while let Some(rest) = key
        .strip_prefix(['-', '?', ':'])
        .filter(|rest| ends_word(rest))
    {
        key = rest.trim_start();
    }
    before.len() - key.len()
}

fn plain_scalar(lexer: &mut Lexer) {
    let in_flow = lexer.brackets > 0;
    while let Some(glyph) = lexer.rest().chars().next() {
        let after = &lexer.rest()[glyph.len_utf8()..];
        match glyph {
            '\n' | '\r' => {
                // It goes on over deeper lines, on which quotes are plain too.
                let next = lexer.text.len() - after.trim_start().len();
                let start = line_start(lexer.text, next);
                if !in_flow && next - start < lexer.least_indent
                    || lexer.text[next..].starts_with('#')
                    || parts_documents(&lexer.text[start..])
                {
                    return;
                }
                lexer.at = next;
            }
            ':' if ends_word(after) => return,
            ' ' | '\t' if after.starts_with('#') => return,
            ',' | '[' | ']' | '{' | '}' if in_flow => return,
            _ => lexer.at += glyph.len_utf8(),
        }
    }
}

fn block_scalar(lexer: &mut Lexer) {
    let (text, least) = (lexer.text, lexer.least_indent);
    let header = lexer.rest_of_line();
    let states_indent = header.chars().take(3).any(|glyph| glyph.is_ascii_digit());
    let mut depth = states_indent.then_some(least);
    let mut is_inside = |line: &str| {
        let own = indent(line).len();
        // A template's statements may stand at any indent.
        let is_statement = line[own..].starts_with("{{") || line[own..].starts_with("{%");
        is_blank(line)
            || is_statement
            || own >= *depth.get_or_insert(own.max(least)) && !parts_documents(line)
    };
    let body = lines(text, lexer.at..text.len()).skip(1);
    let last = body
        .take_while(|line| is_inside(&text[line.clone()]))
        .last();
    lexer.at = last.map_or(lexer.at + header.len(), |line| line.end);
}
