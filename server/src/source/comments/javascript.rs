//! Regular expressions and JSX, which stand only where a value is expected.

use super::language::TYPESCRIPT;
use super::lexer::{Lexer, Quote, is_word};
use crate::source::lines::is_blank;

const BEFORE_VALUE: [&str; 16] = [
    "await",
    "case",
    "default",
    "delete",
    "do",
    "else",
    "extends",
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
        ")" | "]" | "$" | "." => false,
        condition if condition.ends_with(')') => true,
        word if BEFORE_VALUE.contains(&word) => !before.ends_with('.'),
        other => other.len() == 1 && !other.starts_with(is_word),
    }
}

/// `if (…)` and the like, as one token, since a value follows this `)` and no other.
pub(super) fn condition(lexer: &mut Lexer) -> Option<()> {
    let previous = lexer.previous();
    let is_keyword = matches!(previous, "if" | "for" | "while" | "with")
        || previous == "await"
            && lexer.text[..lexer.previous.start]
                .trim_end()
                .ends_with("for");
    if is_keyword
        && !lexer.text[..lexer.previous.start].ends_with(['.', '$', '#'])
        && lexer.eat("(")
    {
        lexer.hole()?;
    }
    Some(())
}

/// Where the statement or the `{…}` that `text` starts with ends, as MDX has it: a statement at the
/// first blank line outside all brackets and strings.
pub(in crate::source) fn embedded_length(text: &str) -> Option<usize> {
    let mut lexer = Lexer::new(text, 0, TYPESCRIPT);
    if lexer.eat("{") {
        return lexer.hole().map(|()| lexer.at);
    }
    while !(lexer.brackets == 0 && lexer.at_line_start() && is_blank(lexer.rest_of_line())) {
        lexer.step()?;
    }
    Some(lexer.at)
}

/// Scala's XML, which starts after a space or a bracket.
pub(super) fn scala_xml(lexer: &mut Lexer) -> Option<()> {
    let name = lexer.rest().strip_prefix('<');
    if name.is_some_and(|name| name.starts_with(char::is_alphabetic))
        && lexer.before().ends_with([' ', '\t', '\n', '(', '{'])
    {
        lexer.bump();
        element(lexer)?;
    }
    Some(())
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
    lexer.spend(lexer.at - start)?;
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
