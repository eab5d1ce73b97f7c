//! The tokens of settings and build files that a [`Quote`] cannot describe.

use super::lexer::{Lexer, Quote, is_word};
use super::scripting::heredoc_word;
use crate::source::lines::{indent, is_blank, line_start};

/// YAML's comments and scalars. A quote, `|` or `>` means something only at a scalar's start.
pub(super) fn yaml(lexer: &mut Lexer) -> Option<()> {
    let (start, rest) = (lexer.at, lexer.rest());
    let ends_word = |after: &str| after.is_empty() || after.starts_with(char::is_whitespace);
    match rest.chars().next()? {
        '#' => {
            lexer.bump();
            lexer.line_comment(start);
        }
        '"' | '\'' => {
            let is_double = lexer.bump()? == '"';
            lexer.string(if is_double {
                Quote::long("\"")
            } else {
                Quote::raw("'", "'")
            })?;
        }
        '|' | '>' if lexer.brackets == 0 => yaml_block_scalar(lexer),
        '&' | '!' | '*' => {
            lexer.eat_while(|glyph| !glyph.is_whitespace() && !",]}".contains(glyph));
        }
        '-' | '?' if ends_word(&rest[1..]) => {}
        '-' if lexer.at_line_start() && lexer.eat("---") => {}
        ':' | ',' | '[' | ']' | '{' | '}' => {}
        first if first.is_whitespace() => {}
        _ => yaml_plain_scalar(lexer),
    }
    Some(())
}

fn yaml_plain_scalar(lexer: &mut Lexer) {
    let (start, in_flow) = (lexer.at, lexer.brackets > 0);
    while let Some(glyph) = lexer.rest().chars().next() {
        let after = &lexer.rest()[glyph.len_utf8()..];
        match glyph {
            '\n' | '\r' if !in_flow => {
                // It goes on over deeper lines, on which quotes are plain too.
                let key = yaml_parent_column(lexer.text, start);
                let has_parent = !is_blank(&lexer.text[line_start(lexer.text, start)..start]);
                return skip_lines_while(lexer, |line| {
                    has_parent && indent(line).len() > key && !line.trim_start().starts_with('#')
                });
            }
            '\n' | '\r' => return,
            ':' if after.is_empty() || after.starts_with(char::is_whitespace) => return,
            ' ' | '\t' if after.starts_with('#') => return,
            ',' | '[' | ']' | '{' | '}' if in_flow => return,
            _ => lexer.at += glyph.len_utf8(),
        }
    }
}

fn yaml_block_scalar(lexer: &mut Lexer) {
    let start = lexer.at;
    let header = lexer.rest_of_line();
    let states_indent = header.chars().take(3).any(|glyph| glyph.is_ascii_digit());
    let is_alone = is_blank(&lexer.text[line_start(lexer.text, start)..start]);
    let least = if is_alone {
        0
    } else {
        yaml_parent_column(lexer.text, start) + 1
    };
    lexer.at += header.len();
    let mut depth = states_indent.then_some(least);
    skip_lines_while(lexer, |line| {
        let own = indent(line).len();
        is_blank(line) || own >= *depth.get_or_insert(own.max(least))
    });
}

/// The column of the key or dash that the value at `value` belongs to.
fn yaml_parent_column(text: &str, value: usize) -> usize {
    let before = &text[line_start(text, value)..value];
    let key = before.trim_start_matches([' ', '-']);
    if key.contains(':') {
        before.len() - key.len()
    } else {
        before[..before.len() - key.len()].rfind('-').unwrap_or(0)
    }
}

/// From the end of a line, goes to the end of the last following line that is `wanted`.
fn skip_lines_while(lexer: &mut Lexer, mut wanted: impl FnMut(&str) -> bool) {
    loop {
        let end = lexer.at;
        if lexer.bump().is_none() || !wanted(lexer.rest_of_line()) {
            lexer.at = end;
            return;
        }
        lexer.at += lexer.rest_of_line().len();
    }
}

/// Takes a whole line: a comment if it starts with one of `markers`, and otherwise code.
fn whole_line(lexer: &mut Lexer, markers: &[&str]) {
    let start = lexer.at;
    if markers.iter().any(|marker| lexer.eat(marker)) {
        return lexer.line_comment(start);
    }
    lexer.at += lexer.rest_of_line().len();
    let mut continues = lexer.before().ends_with('\\');
    skip_lines_while(lexer, |line| {
        std::mem::replace(&mut continues, line.ends_with('\\'))
    });
}

fn at_content(lexer: &Lexer) -> bool {
    !lexer.rest().starts_with(char::is_whitespace)
}

pub(super) fn ini(lexer: &mut Lexer) -> Option<()> {
    if at_content(lexer) {
        whole_line(lexer, &[";", "#"]);
    }
    Some(())
}

/// A Makefile's lines. Those of a `define` are a string.
pub(super) fn make(lexer: &mut Lexer) -> Option<()> {
    if at_content(lexer) {
        let mut words = lexer.rest_of_line().split_whitespace();
        if words.find(|word| !matches!(*word, "export" | "override")) == Some("define") {
            lexer.heredocs.push("endef");
        }
        whole_line(lexer, &["#"]);
    }
    Some(())
}

pub(super) fn dockerfile(lexer: &mut Lexer) -> Option<()> {
    if at_content(lexer) {
        let start = lexer.at;
        whole_line(lexer, &["#"]);
        let instruction = &lexer.text[start..lexer.at];
        for rest in instruction
            .split("<<")
            .skip(1)
            .filter(|_| !instruction.starts_with('#'))
        {
            let word = rest.trim_start_matches(['-', '"', '\'']);
            let word = &word[..word.find(|glyph| !is_word(glyph)).unwrap_or(word.len())];
            lexer
                .heredocs
                .extend(Some(word).filter(|word| word.starts_with(char::is_alphabetic)));
        }
    }
    Some(())
}

/// `<<EOT` and `<<-EOT`
pub(super) fn hcl_heredoc(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("<<-") || lexer.eat("<<") {
        heredoc_word(lexer, |glyph| is_word(glyph) || glyph == '-');
    }
    Some(())
}

/// `''…''`, in which `'''`, `''$` and `''\` are escapes; and names, which may end in `'`.
pub(super) fn nix(lexer: &mut Lexer) -> Option<()> {
    if lexer.rest().starts_with(is_word) {
        lexer.eat_while(|glyph| is_word(glyph) || glyph == '\'');
    } else if lexer.eat("''") {
        loop {
            if lexer.eat("''\\") {
                lexer.bump()?;
            } else if lexer.eat("'''") || lexer.eat("''$") || lexer.eat("$$") {
            } else if lexer.eat("''") {
                break;
            } else if lexer.eat("${") {
                lexer.hole()?;
            } else {
                lexer.bump()?;
            }
        }
    }
    Some(())
}
