//! Perl.

use super::heredoc;
use super::lexer::{Lexer, is_word};
use super::scripting::{delimited, regex_or_division};
use crate::source::lines::lines;

/// Documentation, formats, punctuation variables, here-documents, quoting words and patterns.
pub(super) fn token(lexer: &mut Lexer) -> Option<()> {
    let (start, rest) = (lexer.at, lexer.rest());
    let after_word = rest.trim_start_matches(is_word);
    let word = &rest[..rest.len() - after_word.len()];
    if lexer.at_line_start() {
        let is_pod =
            (rest.strip_prefix('=')).is_some_and(|name| name.starts_with(char::is_alphabetic));
        let is_format = word == "format" && lexer.ahead().trim_end().ends_with('=');
        if is_pod {
            return skip_to_line(lexer, |line| line.starts_with("=cut"));
        } else if is_format {
            return skip_to_line(lexer, |line| line.trim_end() == ".");
        } else if matches!(word, "__END__" | "__DATA__") {
            return skip_to_line(lexer, |_| false);
        }
    }
    if rest.starts_with(['$', '@', '%', '&']) && rest[1..].starts_with(is_word) {
        lexer.bump();
        lexer.eat_while(is_word);
    } else if rest.starts_with('$') && rest[1..].starts_with(['#', '\'', '"', '`', '/']) {
        lexer.at += 2;
    } else if rest.starts_with("<<") {
        heredoc::or_shift(lexer, false)?;
    } else if rest.starts_with("//") && !matches!(lexer.previous(), "(" | "~" | "," | "split") {
        lexer.at += 2;
    } else if rest.starts_with('/') {
        regex_or_division(lexer, false)?;
        if lexer.at > start {
            lexer.eat_while(is_word);
        }
    } else if let Some(parts) = quoted_parts(word)
        && is_operator(lexer, after_word)
    {
        lexer.at += word.len();
        quoted(lexer, parts)?;
    }
    Some(())
}

fn skip_to_line(lexer: &mut Lexer, is_last: fn(&str) -> bool) -> Option<()> {
    let text = lexer.text;
    let last = lines(text, lexer.at..text.len()).find(|line| is_last(&text[line.clone()]));
    lexer.at = last.map_or(text.len(), |line| line.end);
    Some(())
}

/// How many strings follow a word such as `qq` or `s`.
fn quoted_parts(word: &str) -> Option<usize> {
    match word {
        "q" | "qq" | "qr" | "qw" | "qx" | "m" => Some(1),
        "s" | "tr" | "y" => Some(2),
        _ => None,
    }
}

/// Whether a quoting word is not a name, as in `$a->s`, `-s $file`, `{y}` and `m => 1`.
fn is_operator(lexer: &Lexer, after: &str) -> bool {
    let next = after.trim_start();
    let is_named = ["->", "::", "-", "$#", "*"]
        .iter()
        .any(|mark| lexer.before().ends_with(mark));
    let is_comment = next.starts_with('#') && next.len() < after.len();
    !(is_named
        || is_comment
        || lexer.previous() == "sub"
        || next.starts_with("=>")
        || next.starts_with("::")
        || next.starts_with(['}', ')'])
        || next.starts_with(is_word))
}

fn quoted(lexer: &mut Lexer, parts: usize) -> Option<()> {
    lexer.eat_while(char::is_whitespace);
    let is_bracketed = lexer.rest().starts_with(['(', '[', '{', '<']);
    delimited(lexer, false)?;
    if parts == 2 {
        if is_bracketed {
            lexer.eat_while(char::is_whitespace);
        } else {
            // The middle mark both closes and opens.
            lexer.at = lexer.text.floor_char_boundary(lexer.at - 1);
        }
        delimited(lexer, false)?;
    }
    lexer.eat_while(is_word);
    Some(())
}
