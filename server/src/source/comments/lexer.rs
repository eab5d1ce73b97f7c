//! Tells comments from strings and code, by a language's list of tokens.
//!
//! A function that returns `None` has lost its way, and then none of the file's comments count.

use std::ops::Range;

use memchr::memchr2;

use super::heredoc::Heredoc;

/// How deep strings and code may nest in each other.
const MAX_NESTING: usize = 100;

/// A comment, or something in which a comment's opener opens none.
#[derive(Clone, Copy)]
pub(super) enum Token {
    Line(&'static str),
    Block(&'static str, &'static str),
    /// A block comment that may hold others.
    Nested(&'static str, &'static str),
    Quoted(Quote<'static>),
    /// Takes what only this language has, if that stands here.
    Special(fn(&mut Lexer) -> Option<()>),
}

#[derive(Clone, Copy)]
pub(super) struct Quote<'a> {
    pub open: &'a str,
    pub close: &'a str,
    /// What makes the next character plain.
    pub escape: Option<&'a str>,
    pub is_multiline: bool,
    /// What opens code inside the string. Each ends in a bracket, whose twin closes it.
    pub holes: &'a [&'a str],
}

impl<'a> Quote<'a> {
    /// A string on one line, with backslash escapes.
    pub const fn short(mark: &'a str) -> Self {
        Self {
            open: mark,
            close: mark,
            escape: Some("\\"),
            is_multiline: false,
            holes: &[],
        }
    }

    /// A string on any number of lines, with backslash escapes.
    pub const fn long(mark: &'a str) -> Self {
        Self {
            is_multiline: true,
            ..Self::short(mark)
        }
    }

    pub const fn raw(open: &'a str, close: &'a str) -> Self {
        Self {
            close,
            escape: None,
            ..Self::long(open)
        }
    }

    pub const fn with(self, holes: &'a [&'a str]) -> Self {
        Self { holes, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Comment {
    pub start: usize,
    /// The text between its delimiters.
    pub body: Range<usize>,
    pub end: usize,
    pub form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Line,
    Block,
    Docstring,
    /// What a test expects.
    Output,
}

pub(super) struct Lexer<'a> {
    pub text: &'a str,
    pub at: usize,
    pub comments: Vec<Comment>,
    /// The last thing that was neither space nor comment.
    pub previous: Range<usize>,
    /// How many brackets are open, since the start of the file or of the innermost hole.
    pub brackets: usize,
    /// The here-documents that start on the next line.
    pub heredocs: Vec<Heredoc>,
    /// How far a line of YAML must be indented to be part of the current value.
    pub least_indent: usize,
    /// Whether the text is an example, which may start in the middle of a program.
    pub is_fragment: bool,
    /// Whether the statement is one that a docstring may follow.
    pub in_definition: bool,
    /// How many more bytes may be read again after a wrong guess.
    patience: usize,
    tokens: &'static [Token],
    nesting: usize,
}

pub(super) fn comments(text: &str, start: usize, tokens: &'static [Token]) -> Option<Vec<Comment>> {
    let mut lexer = Lexer::new(text, start, tokens);
    while !lexer.rest().is_empty() {
        lexer.step()?;
    }
    Some(lexer.comments)
}

/// The mark that closes what `open` opens.
pub(super) fn twin(open: char) -> char {
    match open {
        '(' => ')',
        '[' => ']',
        '{' => '}',
        '<' => '>',
        mark => mark,
    }
}

pub(super) fn is_word(glyph: char) -> bool {
    glyph.is_alphanumeric() || glyph == '_'
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, start: usize, tokens: &'static [Token]) -> Self {
        Self {
            text,
            at: start,
            comments: Vec::new(),
            previous: start..start,
            brackets: 0,
            heredocs: Vec::new(),
            least_indent: 0,
            is_fragment: false,
            in_definition: false,
            patience: 4 * text.len(),
            tokens,
            nesting: 0,
        }
    }

    /// Accounts for `bytes` that were read on a guess, and gives up before that becomes quadratic.
    pub fn spend(&mut self, bytes: usize) -> Option<()> {
        self.patience = self.patience.checked_sub(bytes)?;
        Some(())
    }

    pub fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub fn before(&self) -> &'a str {
        &self.text[..self.at]
    }

    pub fn previous(&self) -> &'a str {
        &self.text[self.previous.clone()]
    }

    pub fn rest_of_line(&self) -> &'a str {
        let rest = self.rest();
        &rest[..memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len())]
    }

    /// The next few hundred bytes of the line: enough to tell a token by, and never quadratic.
    pub fn ahead(&self) -> &'a str {
        let near = &self.rest()[..self.rest().floor_char_boundary(256)];
        near.lines().next().unwrap_or("")
    }

    pub fn at_line_start(&self) -> bool {
        self.at == 0 || self.before().ends_with(['\n', '\r', '\u{feff}'])
    }

    pub fn eat(&mut self, expected: &str) -> bool {
        // Most tries fail at the first byte, which is cheaper to compare alone.
        let found = self.text.as_bytes().get(self.at) == expected.as_bytes().first()
            && self.rest().starts_with(expected);
        if found {
            self.at += expected.len();
        }
        found
    }

    pub fn eat_while(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let rest = self.rest();
        let eaten = &rest[..rest.len() - rest.trim_start_matches(wanted).len()];
        self.at += eaten.len();
        eaten
    }

    /// Takes one character, or a CRLF.
    pub fn bump(&mut self) -> Option<char> {
        if self.eat("\r\n") {
            Some('\n')
        } else {
            self.next_char()
        }
    }

    fn next_char(&mut self) -> Option<char> {
        let glyph = self.rest().chars().next()?;
        self.at += glyph.len_utf8();
        Some(glyph)
    }

    /// Goes to the start of the next line, or to the end.
    pub fn skip_line(&mut self) {
        self.at += self.rest_of_line().len();
        self.bump();
    }

    pub fn skip_past(&mut self, end: &str) -> Option<()> {
        self.at += self.rest().find(end)? + end.len();
        Some(())
    }

    /// Runs `read` one level deeper.
    pub fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<()>) -> Option<()> {
        self.nesting += 1;
        let outcome = (self.nesting <= MAX_NESTING).then(|| read(self));
        self.nesting -= 1;
        outcome?
    }

    /// Reads code, after its opening bracket, to past the bracket that closes it.
    pub fn hole(&mut self) -> Option<()> {
        let outer = std::mem::replace(&mut self.brackets, 1);
        self.previous = self.at - 1..self.at;
        let outcome = self.nested(|lexer| {
            while lexer.brackets > 0 {
                lexer.step()?;
            }
            Some(())
        });
        self.brackets = outer;
        outcome
    }

    /// Reads a string, after its opener.
    pub fn string(&mut self, quote: Quote) -> Option<()> {
        let start = self.at;
        loop {
            if quote.holes.iter().any(|hole| self.eat(hole)) {
                self.hole()?;
            } else if quote.escape.is_some_and(|escape| self.eat(escape)) {
                self.bump()?;
            } else if self.eat(quote.close) {
                return Some(());
            } else if !quote.is_multiline
                && (self.rest().starts_with(['\n', '\r']) || self.rest().is_empty())
            {
                // As for a compiler, the damage ends with the line, unless a longer string may start in it.
                let taken = &self.text[start..self.at];
                let is_unsure = ["`", "\"\"\"", "'''"]
                    .iter()
                    .any(|mark| taken.contains(mark));
                return (!is_unsure || quote.escape.is_none()).then_some(());
            } else {
                self.next_char()?;
            }
        }
    }

    /// Reads a comment, after its opener at `start`, to the end of the line.
    pub fn line_comment(&mut self, start: usize) {
        let body = self.at..self.at + self.rest_of_line().len();
        self.at = body.end;
        self.push(start, body, Form::Line);
    }

    /// Reads a comment, after its opener at `start`. It counts each `nested` that it holds.
    pub fn block_comment(&mut self, start: usize, nested: Option<&str>, close: &str) -> Option<()> {
        let (body, mut depth) = (self.at, 1);
        while depth > 0 {
            if self.eat(close) {
                depth -= 1;
            } else if nested.is_some_and(|open| self.eat(open)) {
                depth += 1;
            } else {
                self.next_char()?;
            }
        }
        self.push(start, body..self.at - close.len(), Form::Block);
        Some(())
    }

    pub fn push(&mut self, start: usize, body: Range<usize>, form: Form) {
        let end = self.at;
        self.comments.push(Comment {
            start,
            body,
            end,
            form,
        });
    }

    /// Takes one token, word, run of blanks or other character.
    pub fn step(&mut self) -> Option<()> {
        let start = self.at;
        if !self.token()? {
            match self.bump()? {
                '\n' | '\r' => return self.skip_heredocs(),
                ' ' | '\t' => {
                    self.eat_while(|glyph| matches!(glyph, ' ' | '\t'));
                    return Some(());
                }
                '(' | '[' | '{' => self.brackets += 1,
                ')' | ']' | '}' => self.brackets = self.brackets.saturating_sub(1),
                glyph if is_word(glyph) => {
                    self.eat_while(is_word);
                }
                _ => {}
            }
        }
        let is_comment = |last: &Comment| last.start == start && last.form != Form::Docstring;
        if !self.comments.last().is_some_and(is_comment) {
            self.previous = start..self.at;
        }
        Some(())
    }

    /// Takes one of the language's tokens, and tells whether one stood here.
    fn token(&mut self) -> Option<bool> {
        let start = self.at;
        for token in self.tokens {
            match *token {
                Token::Line(open) if self.eat(open) => self.line_comment(start),
                Token::Block(open, close) if self.eat(open) => {
                    self.block_comment(start, None, close)?
                }
                Token::Nested(open, close) if self.eat(open) => {
                    self.block_comment(start, Some(open), close)?
                }
                Token::Quoted(quote) if self.eat(quote.open) => self.string(quote)?,
                Token::Special(read) => read(self)?,
                _ => {}
            }
            if self.at > start {
                return Some(true);
            }
        }
        Some(false)
    }

    fn skip_heredocs(&mut self) -> Option<()> {
        for heredoc in std::mem::take(&mut self.heredocs) {
            self.at += heredoc.length(self.rest())?;
            self.skip_line();
        }
        Some(())
    }
}
