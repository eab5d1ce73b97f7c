//! Makefiles, Dockerfiles, Terraform, Nix and INI files.

use super::heredoc::Heredoc;
use super::language::SHELL;
use super::lexer::{Lexer, is_word};
use super::shell;
use crate::source::lines::{BLANKS, is_blank, line_start};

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
    if !at_content(lexer) {
        return Some(());
    }
    let start = lexer.at;
    let mut depth = definitions(lexer.rest_of_line());
    whole_line(lexer, &["#"]);
    if depth > 0 {
        skip_lines_while(lexer, |line| {
            let is_inside = depth > 0;
            depth += if line.starts_with('\t') {
                0
            } else {
                definitions(line)
            };
            is_inside
        });
    } else if lexer.text[line_start(lexer.text, start)..].starts_with('\t') {
        recipe(lexer, &lexer.text[start..lexer.at]);
    }
    Some(())
}

/// How many definitions `line` opens, or closes.
fn definitions(line: &str) -> isize {
    let mut words = line.split(|glyph: char| glyph.is_whitespace() || glyph == '#');
    match words.find(|word| !matches!(*word, "" | "export" | "override" | "private")) {
        _ if line.trim_start().starts_with('#') => 0,
        Some("define") => 1,
        Some("endef") => -1,
        _ => 0,
    }
}

/// Under `.ONESHELL`, a string that `command` leaves open may take the rest of its recipe.
fn recipe(lexer: &mut Lexer, command: &str) {
    let mut own = Lexer::new(command.trim_start_matches(['@', '-', '+']), 0, SHELL);
    if shell::command(&mut own).is_none() {
        skip_lines_while(lexer, |line| line.starts_with('\t') || is_blank(line));
    } else if let Some(last) = own.heredocs.pop() {
        let mut has_ended = false;
        skip_lines_while(lexer, |line| {
            let is_inside = !has_ended || line.starts_with('\t');
            has_ended |= line.trim() == last.word;
            is_inside
        });
    }
}

pub(super) fn dockerfile(lexer: &mut Lexer) -> Option<()> {
    if at_content(lexer) {
        let start = lexer.at;
        whole_line(lexer, &["#"]);
        let instruction = &lexer.text[start..lexer.at];
        let mut own = Lexer::new(instruction, 0, &[]);
        while !instruction.starts_with('#') && own.skip_past("<<").is_some() {
            let is_shift = own.before().rfind("((") > own.before().rfind("))");
            if !own.eat("<") && !is_shift {
                let heredoc = shell::heredoc(&mut own).map(|heredoc| Heredoc {
                    joins_lines: false,
                    ..heredoc
                });
                lexer.heredocs.extend(heredoc);
            }
            lexer.spend(own.at / 16)?;
        }
    }
    Some(())
}

/// `<<EOT` and `<<-EOT`
pub(super) fn hcl_heredoc(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("<<-") || lexer.eat("<<") {
        let heredoc = Heredoc::read(lexer, &BLANKS, |glyph| is_word(glyph) || glyph == '-');
        lexer.heredocs.extend(heredoc);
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
