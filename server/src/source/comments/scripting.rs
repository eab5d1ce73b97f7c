//! The tokens of scripting languages that a [`Quote`] cannot describe.

use super::heredoc::{self, Heredoc};
use super::lexer::{Form, Lexer, Quote, is_word, twin};
use crate::source::lines::BLANKS;

/// Python's strings, of which the first statement of a module or a definition is a docstring.
pub(super) fn python(lexer: &mut Lexer) -> Option<()> {
    let (start, rest) = (lexer.at, lexer.rest());
    let quoted = rest.trim_start_matches(is_word);
    let word = &rest[..rest.len() - quoted.len()];
    let follows_header = lexer.previous() == ":" && lexer.brackets == 0 && lexer.in_definition;
    if !rest.starts_with(char::is_whitespace) {
        lexer.in_definition =
            matches!(word, "def" | "class") || lexer.in_definition && !follows_header;
    }
    let is_prefix = word.len() <= 2 && word.chars().all(|letter| "rRbBuUfFtT".contains(letter));
    let marks = ["\"\"\"", "'''", "\"", "'"];
    let Some(mark) = marks
        .into_iter()
        .find(|mark| is_prefix && quoted.starts_with(mark))
    else {
        return Some(());
    };
    let is_first = follows_header || lexer.previous.is_empty();
    lexer.at += word.len() + mark.len();
    let body = lexer.at;
    if word.contains(['f', 'F', 't', 'T']) {
        return python_template(lexer, mark);
    }
    lexer.string(Quote {
        is_multiline: mark.len() == 3,
        ..Quote::short(mark)
    })?;
    let after = lexer.rest().trim_start_matches(BLANKS);
    let stands_alone = after.is_empty() || after.starts_with(['\n', '\r', '#']);
    if is_first && stands_alone && mark.len() == 3 && !word.contains(['b', 'B']) {
        lexer.push(start, body..lexer.at - mark.len(), Form::Docstring);
    }
    Some(())
}

fn python_template(lexer: &mut Lexer, mark: &str) -> Option<()> {
    while !lexer.eat(mark) {
        match lexer.bump()? {
            '\\' if !lexer.rest().starts_with('{') => drop(lexer.bump()),
            '{' if !lexer.eat("{") => lexer.nested(python_field)?,
            '\n' | '\r' if mark.len() == 1 => break,
            _ => {}
        }
    }
    Some(())
}

/// `{value:format}`, after its brace. A format is not code: it may hold `#` or a quote.
fn python_field(lexer: &mut Lexer) -> Option<()> {
    let outer = std::mem::replace(&mut lexer.brackets, 1);
    while lexer.brackets > 0 && !(lexer.brackets == 1 && lexer.eat(":")) {
        lexer.step()?;
    }
    while lexer.brackets > 0 && !lexer.eat("}") {
        if lexer.bump()? == '{' {
            lexer.nested(python_field)?;
        }
    }
    lexer.brackets = outer;
    Some(())
}

/// Ruby's characters, here-documents, `%` literals, regular expressions and `=begin` comments.
pub(super) fn ruby(lexer: &mut Lexer) -> Option<()> {
    let start = lexer.at;
    if lexer.at_line_start() && lexer.eat("=begin") {
        return lexer.block_comment(start, None, "\n=end");
    }
    if lexer.at_line_start() && lexer.eat("__END__") {
        lexer.at = lexer.text.len();
        return Some(());
    }
    let mut glyphs = lexer.rest().chars();
    let (first, second, third) = (
        glyphs.next(),
        glyphs.next().unwrap_or(' '),
        glyphs.next().unwrap_or(' '),
    );
    let is_name = matches!(lexer.previous(), "def" | ".")
        || lexer.before().ends_with(':') && !lexer.before()[..start - 1].ends_with(is_word);
    match first {
        Some('$') if !is_word(second) => {
            lexer.at += 1 + second.len_utf8().min(lexer.rest().len() - 1)
        }
        Some('/' | '%' | '`') if is_name => lexer.at += 1,
        Some('?')
            if !second.is_whitespace()
                && (second == '\\' || !is_word(third))
                && expects_value(lexer, second) =>
        {
            lexer.bump();
            lexer.eat("\\");
            lexer.bump();
        }
        Some('<') if second == '<' => {
            let is_sure = lexer.previous() != "class" && expects_value(lexer, third);
            heredoc::or_shift(lexer, is_sure)?;
        }
        Some('/') => regex_or_division(lexer, true)?,
        Some('%') if expects_value(lexer, second) => {
            let has_kind = "qQwWiIrsx".contains(second);
            let mark = if has_kind { third } else { second };
            if mark.is_ascii_punctuation() && mark != '=' {
                lexer.at += 1 + usize::from(has_kind);
                delimited(lexer, !"qwis".contains(second))?;
            }
        }
        _ => {}
    }
    Some(())
}

/// Takes a regular expression of Ruby or Perl, if the `/` here opens one.
pub(super) fn regex_or_division(lexer: &mut Lexer, has_holes: bool) -> Option<()> {
    let (start, next) = (lexer.at, lexer.rest().chars().nth(1).unwrap_or(' '));
    if !expects_value(lexer, next) {
        return Some(());
    }
    // Only the meaning of `size` tells whether `size /2` is a call.
    let is_guess = !expects_value(lexer, ' ');
    delimited(lexer, has_holes)?;
    (!is_guess || !lexer.text[start..lexer.at].contains('\n')).then_some(())
}

/// Whether a value starts here in Ruby or Perl, where `next` follows a mark that may also be an operator.
fn expects_value(lexer: &Lexer, next: char) -> bool {
    let (previous, gap) = (lexer.previous(), &lexer.text[lexer.previous.end..lexer.at]);
    let is_keyword = [
        "and", "elsif", "if", "in", "not", "or", "return", "split", "then", "unless", "until",
        "when", "while",
    ]
    .contains(&previous);
    let is_predicate =
        matches!(previous, "?" | "!") && lexer.text[..lexer.previous.start].ends_with(is_word);
    if previous.is_empty() || is_keyword || gap.contains('\n') {
        true
    } else if is_predicate || previous.starts_with(char::is_alphabetic) {
        // An argument without brackets, as in `split /,/`.
        !gap.is_empty() && !next.is_whitespace() && next != '='
    } else {
        previous == "<<"
            || previous.len() == 1
                && !previous.starts_with(|last| is_word(last) || ")]}".contains(last))
    }
}

/// A literal between any mark and its twin, as in Ruby and Perl. Brackets nest.
pub(super) fn delimited(lexer: &mut Lexer, has_holes: bool) -> Option<()> {
    let open = lexer.bump()?;
    let close = twin(open);
    let mut depth = 1;
    while depth > 0 {
        match lexer.bump()? {
            '\\' => drop(lexer.bump()),
            glyph if glyph == close => depth -= 1,
            glyph if glyph == open => depth += 1,
            '#' if has_holes && lexer.eat("{") => lexer.hole()?,
            _ => {}
        }
    }
    Some(())
}

/// Elixir's characters, as in `?#`, and sigils, as in `~r/…/`.
pub(super) fn elixir(lexer: &mut Lexer) -> Option<()> {
    if !lexer.before().ends_with(is_word) && lexer.eat("?") {
        lexer.eat("\\");
        lexer.bump();
    } else if lexer.eat("~") {
        let name = lexer.eat_while(char::is_alphanumeric);
        if let Some(mark) = ["\"\"\"", "'''"].into_iter().find(|mark| lexer.eat(mark)) {
            lexer.string(Quote::long(mark))?;
        } else if !name.is_empty()
            && lexer
                .rest()
                .starts_with(['/', '|', '"', '\'', '(', '[', '{', '<'])
        {
            let close = twin(lexer.bump()?).to_string();
            let holes: &[&str] = if name.starts_with(char::is_lowercase) {
                &["#{"]
            } else {
                &[]
            };
            lexer.string(Quote::long(&close).with(holes))?;
        }
    }
    Some(())
}

/// `r"(…)"` and `r"--[…]--"`
pub(super) fn r_raw(lexer: &mut Lexer) -> Option<()> {
    if let Some(quote) = ["r\"", "R\"", "r'", "R'"]
        .into_iter()
        .find(|open| lexer.eat(open))
    {
        let dashes = lexer.eat_while(|glyph| glyph == '-');
        let close = twin(lexer.bump()?);
        lexer.skip_past(&format!("{close}{dashes}{}", &quote[1..]))?;
    }
    Some(())
}

/// `[==[…]==]` in Lua and CMake, which is a comment after `marker`.
fn long_bracket(lexer: &mut Lexer, marker: &str) -> Option<()> {
    let (start, rest) = (lexer.at, lexer.rest());
    let bracket = rest.strip_prefix(marker).unwrap_or(rest);
    if bracket
        .strip_prefix('[')
        .is_some_and(|level| level.trim_start_matches('=').starts_with('['))
    {
        let is_comment = lexer.eat(marker);
        lexer.bump();
        let close = format!("]{}]", lexer.eat_while(|glyph| glyph == '='));
        lexer.bump();
        return if is_comment {
            lexer.block_comment(start, None, &close)
        } else {
            lexer.skip_past(&close)
        };
    }
    Some(())
}

pub(super) fn lua_bracket(lexer: &mut Lexer) -> Option<()> {
    long_bracket(lexer, "--")
}

pub(super) fn cmake_bracket(lexer: &mut Lexer) -> Option<()> {
    long_bracket(lexer, "#")
}

/// The page around `<?php … ?>`, here-documents, and `#[attributes]`.
pub(super) fn php(lexer: &mut Lexer) -> Option<()> {
    let starts_in_page = || !lexer.is_fragment || lexer.rest().contains("<?");
    if lexer.at == lexer.previous.start && lexer.previous.is_empty() && starts_in_page()
        || lexer.eat("?>")
    {
        if lexer.skip_past("<?").is_none() {
            lexer.at = lexer.text.len();
        }
    } else if lexer.eat("__halt_compiler") {
        lexer.at = lexer.text.len();
    } else if lexer.eat("<<<") {
        lexer.eat_while(|glyph| BLANKS.contains(&glyph));
        let word = Heredoc::read(lexer, &BLANKS, is_word)?.word;
        // Code may follow the closing word on its line.
        loop {
            lexer.rest().chars().next()?;
            lexer.skip_line();
            lexer.eat_while(|glyph| BLANKS.contains(&glyph));
            if lexer.eat_while(is_word) == word {
                break;
            }
        }
    } else if lexer.rest().starts_with("#[") {
        lexer.bump();
    } else if lexer.rest().starts_with('#') || lexer.rest().starts_with("//") {
        // The end of the code ends a line comment too.
        let rest = lexer.rest();
        let mut ends = rest
            .match_indices(['\n', '\r', '?'])
            .map(|(at, _)| &rest[at..]);
        if let Some(end) = ends.find(|end| !end.starts_with('?') || end.starts_with("?>"))
            && end.starts_with('?')
        {
            lexer.at += rest.len() - end.len();
        }
    }
    Some(())
}

/// An escape outside a string, which covers the characters of Lisps: `\;`, `#\"` and `?\(`.
pub(super) fn backslash(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("\\") {
        lexer.bump();
    }
    Some(())
}

/// `?"` and `?;`
pub(super) fn elisp_character(lexer: &mut Lexer) -> Option<()> {
    if lexer.before().ends_with([' ', '\t', '\n', '(', '[']) && !lexer.eat("?\"") {
        lexer.eat("?;");
    }
    Some(())
}

/// `#<<END`
pub(super) fn racket_heredoc(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("#<<") {
        let heredoc = Heredoc::read(lexer, &[], |glyph| !matches!(glyph, '\n' | '\r'));
        lexer.heredocs.extend(heredoc);
    }
    Some(())
}

/// Julia's strings with a prefix, such as `raw"…"`, in which `$(` is plain; and `a'`, a transpose.
pub(super) fn julia(lexer: &mut Lexer) -> Option<()> {
    if !lexer.eat_while(is_word).is_empty() {
        match ["\"\"\"", "\""].into_iter().find(|mark| lexer.eat(mark)) {
            Some(mark) => lexer.string(Quote::long(mark))?,
            None => drop(lexer.eat_while(|glyph| glyph == '\'')),
        }
    }
    Some(())
}

/// PowerShell's escapes outside strings, and words such as `a#b`, which hold no comment.
pub(super) fn powershell(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("`") {
        lexer.bump();
    } else if lexer.rest().starts_with(char::is_alphabetic) && !lexer.before().ends_with('$') {
        lexer.eat_while(|glyph| is_word(glyph) || glyph == '#');
    }
    Some(())
}

/// What most languages share, for one that is not known. It errs towards strings.
pub(super) fn unknown(lexer: &mut Lexer) -> Option<()> {
    let start = lexer.at;
    let starts_line = || {
        let before = lexer.before().trim_end_matches(BLANKS);
        before.is_empty() || before.ends_with('\n')
    };
    let mut markers = ["#", "//", "--", ";", "%", "' ", "! ", "* "].into_iter();
    if markers.any(|marker| lexer.rest().starts_with(marker)) && starts_line() {
        lexer.line_comment(start);
    } else if lexer.rest().starts_with("```") {
        lexer.eat_while(|glyph| glyph == '`');
    } else if lexer.rest().starts_with("<<") {
        heredoc::or_shift(lexer, false)?;
    } else if lexer.rest().starts_with(is_word) {
        // An apostrophe, unless a prefix such as `r` comes before it.
        let word = lexer.eat_while(is_word);
        if word.len() > 1
            || lexer
                .rest()
                .get(1..)
                .is_some_and(|rest| rest.starts_with(is_word))
        {
            lexer.eat("'");
        }
    }
    Some(())
}
