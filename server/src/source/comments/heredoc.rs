//! Here-documents: strings that start on the next line, and end at a line with a chosen word.

use super::lexer::{Lexer, is_word};
use crate::source::lines::{BLANKS, lines};

pub(super) struct Heredoc {
    pub word: String,
    /// What may stand before the word on its line. Nothing may follow it.
    pub indent: &'static [char],
    /// Whether a backslash joins a line to the next, which then ends nothing.
    pub joins_lines: bool,
}

impl Heredoc {
    /// Reads the word, quoted or bare, that will end one.
    pub fn read(
        lexer: &mut Lexer,
        indent: &'static [char],
        is_bare: fn(char) -> bool,
    ) -> Option<Self> {
        let word = match ["'", "\"", "`"].into_iter().find(|quote| lexer.eat(quote)) {
            Some(quote) => {
                let word = lexer.eat_while(|glyph| !quote.contains(glyph) && glyph != '\n');
                lexer.eat(quote).then_some(word)?
            }
            None => Some(lexer.eat_while(is_bare)).filter(|word| !word.is_empty())?,
        };
        Some(Self {
            word: word.to_owned(),
            indent,
            joins_lines: false,
        })
    }

    /// How many bytes of `rest` it takes, to the end of its last line's text.
    pub fn length(&self, rest: &str) -> Option<usize> {
        let mut is_joined = false;
        let mut lines = lines(rest, 0..rest.len());
        let last = lines.find(|line| {
            let line = &rest[line.clone()];
            let is_last = !is_joined && line.trim_start_matches(self.indent) == self.word;
            let backslashes = line.len() - line.trim_end_matches('\\').len();
            is_joined = self.joins_lines && backslashes % 2 == 1;
            is_last
        });
        Some(last?.end)
    }
}

/// `<<END`, `<<-END` and `<<~END`, where `<<` may also be an operator. If it is not `sure` to open
/// one, it does so only if a later line would end it.
pub(super) fn or_shift(lexer: &mut Lexer, is_sure: bool) -> Option<()> {
    lexer.at += "<<".len();
    let operand = lexer.at;
    let is_indented = lexer.eat("-") || lexer.eat("~");
    let indent: &[char] = if is_indented { &BLANKS } else { &[] };
    // Perl allows these before the word.
    let rest = lexer.rest();
    if rest.trim_start_matches(BLANKS).starts_with(['"', '\'']) && !is_sure {
        lexer.eat_while(|glyph| BLANKS.contains(&glyph));
    }
    lexer.eat("\\");
    if let Some(heredoc) = Heredoc::read(lexer, indent, is_word) {
        if is_sure {
            lexer.heredocs.push(heredoc);
            return Some(());
        }
        if heredoc.word.starts_with(char::is_alphabetic) || heredoc.word.starts_with('_') {
            let length = heredoc.length(lexer.rest());
            lexer.spend(length.unwrap_or(lexer.rest().len()) / 16)?;
            if length.is_some() {
                lexer.heredocs.push(heredoc);
                return Some(());
            }
        }
    }
    lexer.at = operand;
    Some(())
}
