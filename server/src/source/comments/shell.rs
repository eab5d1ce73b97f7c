//! The POSIX shell, Bash and Zsh.

use super::heredoc::Heredoc;
use super::lexer::{Lexer, Quote};
use crate::source::lines::BLANKS;

/// `#` at the start of a word, escapes, arithmetic, here-documents and the patterns of `case`.
pub(super) fn token(lexer: &mut Lexer) -> Option<()> {
    let start = lexer.at;
    let follows_escape = lexer.previous.end == start && lexer.previous().starts_with('\\');
    let starts_word = lexer.at_line_start()
        || !follows_escape && lexer.before().ends_with([' ', '\t', ';', '&', '|', '(']);
    // `(#i)` is a flag in Zsh's patterns.
    let is_flag = lexer.before().ends_with('(') && !lexer.rest().starts_with("# ");
    if starts_word && !is_flag && lexer.eat("#") {
        lexer.line_comment(start);
    } else if lexer.eat("\\") {
        lexer.bump();
    } else if lexer.eat("${") {
        parameter(lexer, false)?;
    } else if lexer.eat("\"") {
        string(lexer)?;
    } else if lexer.eat("<<<") || lexer.eat("$$") {
    } else if lexer.eat("<<") {
        let heredoc = heredoc(lexer);
        lexer.heredocs.extend(heredoc);
    } else if lexer.rest().starts_with("((") {
        arithmetic(lexer)?;
    } else if starts_word
        && lexer.rest().starts_with("case ")
        && lexer.ahead().split_whitespace().any(|word| word == "in")
    {
        lexer.at += "case".len();
        let outer = lexer.brackets;
        lexer.nested(|lexer| {
            while !(lexer.previous() == "esac" || lexer.rest().is_empty()) {
                // A pattern's `)` has no opener.
                lexer.brackets = lexer.brackets.max(1);
                lexer.step()?;
            }
            Some(())
        })?;
        lexer.brackets = outer;
    }
    Some(())
}

/// Reads to the end of a line, and of the strings and here-documents that start on it.
pub(super) fn command(lexer: &mut Lexer) -> Option<()> {
    loop {
        let is_continued = lexer.rest().starts_with('\\');
        lexer.step()?;
        if lexer.rest().is_empty() || lexer.at_line_start() && !is_continued {
            return Some(());
        }
    }
}

/// Reads what follows `<<`. Any part of the word may be quoted, as in `E"N"\D`.
pub(super) fn heredoc(lexer: &mut Lexer) -> Option<Heredoc> {
    let indent: &[char] = if lexer.eat("-") { &['\t'] } else { &[] };
    lexer.eat_while(|glyph| BLANKS.contains(&glyph));
    let (start, mut word) = (lexer.at, String::new());
    let is_in_word = |glyph: char| !glyph.is_whitespace() && !";&|<>()`".contains(glyph);
    while lexer.rest().starts_with(is_in_word) {
        match lexer.bump()? {
            '\\' => word.push(lexer.bump()?),
            quote @ ('"' | '\'') => {
                word += lexer.eat_while(|glyph| glyph != quote && glyph != '\n');
                lexer.bump();
            }
            glyph => word.push(glyph),
        }
    }
    (lexer.at > start).then(|| Heredoc {
        joins_lines: word.len() == lexer.at - start,
        word,
        indent,
    })
}

/// `((…))`, in which `<<` is a shift. Two subshells are left to be read as code.
fn arithmetic(lexer: &mut Lexer) -> Option<()> {
    let inside = &lexer.rest()[2..];
    let mut depth = 1;
    let end = inside.find(|glyph| {
        depth += i32::from(glyph == '(') - i32::from(glyph == ')');
        depth == 0
    });
    match end {
        Some(end) if inside[end..].starts_with("))") => lexer.at += end + "(())".len(),
        _ => lexer.spend(end.unwrap_or(inside.len()))?,
    }
    Some(())
}

fn string(lexer: &mut Lexer) -> Option<()> {
    loop {
        match lexer.bump()? {
            '"' => return Some(()),
            '\\' => drop(lexer.bump()),
            '`' => lexer.string(Quote::long("`"))?,
            '$' if lexer.rest().starts_with("((") => arithmetic(lexer)?,
            '$' if lexer.eat("(") => lexer.hole()?,
            '$' if lexer.eat("{") => parameter(lexer, true)?,
            _ => {}
        }
    }
}

/// `${name…}`, after its brace. It has no comments.
fn parameter(lexer: &mut Lexer, is_in_string: bool) -> Option<()> {
    lexer.nested(|lexer| {
        loop {
            match lexer.bump()? {
                '}' => return Some(()),
                '\\' => drop(lexer.bump()),
                '"' => string(lexer)?,
                // In a string, shells differ on whether a lone `'` is plain.
                '\'' if !is_in_string || lexer.ahead().contains('\'') => lexer.skip_past("'")?,
                '$' if lexer.eat("'") => lexer.string(Quote::long("'"))?,
                '$' if lexer.eat("{") => parameter(lexer, is_in_string)?,
                '$' if lexer.eat("(") => lexer.hole()?,
                _ => {}
            }
        }
    })
}
