//! Regular expressions and JSX, which stand only where a value is expected.

use super::lexer::{Lexer, Quote, is_word};

const BEFORE_VALUE: [&str; 15] = [
    "await",
    "case",
    "default",
    "delete",
    "do",
    "else",
    "in",
    "instanceof",
    "new",
    "of",
    "return",
    "throw",
    "typeof",
    "void",
    "yield",
];

fn expects_value(lexer: &Lexer) -> bool {
    let before = &lexer.text[..lexer.previous.start];
    match lexer.previous() {
        "" => true,
        sign @ ("+" | "-" | "<") => !before.ends_with(sign),
        // After a value, TypeScript's `!` asserts that it is not null.
        "!" => !before.ends_with(|last| is_word(last) || matches!(last, ')' | ']')),
        ")" | "]" | "$" => false,
        word if BEFORE_VALUE.contains(&word) => !before.ends_with('.'),
        other => other.len() == 1 && !other.starts_with(is_word),
    }
}

pub(super) fn regex(lexer: &mut Lexer) -> Option<()> {
    if !lexer.rest().starts_with('/') || !expects_value(lexer) {
        return Some(());
    }
    let (start, mut in_class) = (lexer.at, false);
    lexer.bump();
    loop {
        match lexer.bump() {
            Some('\\') => drop(lexer.bump()),
            Some('[') => in_class = true,
            Some(']') => in_class = false,
            Some('/') if !in_class => return Some(()),
            Some('\n' | '\r') | None => return retreat(lexer, start),
            Some(_) => {}
        }
    }
}

/// An element, unless it turns out to be a list of type parameters.
pub(super) fn jsx(lexer: &mut Lexer) -> Option<()> {
    if lexer.rest().starts_with('<') && expects_value(lexer) {
        let (start, comments) = (lexer.at, lexer.comments.len());
        lexer.bump();
        if element(lexer).is_none() {
            lexer.comments.truncate(comments);
            return retreat(lexer, start);
        }
    }
    Some(())
}

fn retreat(lexer: &mut Lexer, start: usize) -> Option<()> {
    lexer.patience = lexer.patience.checked_sub(lexer.at - start)?;
    lexer.at = start;
    Some(())
}

/// Reads an element, after its `<`.
fn element(lexer: &mut Lexer) -> Option<()> {
    while !lexer.eat(">") {
        let start = lexer.at;
        if lexer.eat("/>") {
            return Some(());
        } else if lexer.eat("//") {
            lexer.line_comment(start);
        } else if lexer.eat("/*") {
            lexer.block_comment(start, None, "*/")?;
        } else {
            match lexer.bump()? {
                '{' => lexer.hole()?,
                '"' => lexer.string(Quote::raw("\"", "\""))?,
                '\'' => lexer.string(Quote::raw("'", "'"))?,
                '<' => type_arguments(lexer)?,
                glyph if is_word(glyph) || glyph.is_whitespace() || "$-.:=".contains(glyph) => {}
                _ => return None,
            }
        }
    }
    while !lexer.eat("</") {
        match lexer.bump()? {
            '{' => lexer.hole()?,
            '<' => lexer.nested(element)?,
            '}' => return None,
            _ => {}
        }
    }
    lexer.skip_past(">")
}

fn type_arguments(lexer: &mut Lexer) -> Option<()> {
    loop {
        lexer.eat("=>");
        match lexer.bump()? {
            '<' => lexer.nested(type_arguments)?,
            '>' => return Some(()),
            _ => {}
        }
    }
}
