//! The tokens of compiled languages that a [`Quote`] cannot describe.

use super::lexer::{Lexer, Quote, is_word};

/// `'x'` or `'\n'`, where a `'` may also start a lifetime or a symbol, or end a name.
pub(super) fn character(lexer: &mut Lexer) -> Option<()> {
    let mut glyphs = lexer.rest().chars();
    if glyphs.next() == Some('\'')
        && matches!(
            (glyphs.next(), glyphs.next()),
            (Some('\\'), _) | (_, Some('\''))
        )
    {
        lexer.bump();
        lexer.string(Quote::short("'"))?;
    }
    Some(())
}

/// `r#"…"#`
pub(super) fn rust_raw(lexer: &mut Lexer) -> Option<()> {
    let rest = lexer.rest();
    if let Some(hashed) = rest
        .strip_prefix(['b', 'c'])
        .unwrap_or(rest)
        .strip_prefix('r')
        && hashed.trim_start_matches('#').starts_with('"')
    {
        lexer.eat_while(is_word);
        let hashes = lexer.eat_while(|glyph| glyph == '#');
        lexer.bump();
        lexer.skip_past(&format!("\"{hashes}"))?;
    }
    Some(())
}

/// `R"tag(…)tag"`
pub(super) fn cpp_raw(lexer: &mut Lexer) -> Option<()> {
    if ["R\"", "LR\"", "uR\"", "UR\"", "u8R\""]
        .iter()
        .any(|open| lexer.eat(open))
    {
        let tag = lexer.eat_while(|glyph| glyph != '(');
        lexer.skip_past(&format!("){tag}\""))?;
    }
    Some(())
}

/// `1'000'000`
pub(super) fn cpp_number(lexer: &mut Lexer) -> Option<()> {
    if lexer
        .rest()
        .starts_with(|first: char| first.is_ascii_digit())
    {
        lexer.eat_while(|glyph| is_word(glyph) || glyph == '\'');
    }
    Some(())
}

/// `"""…"""` with three quotes or more, and `@"…"`, where `""` is a quote.
pub(super) fn csharp_string(lexer: &mut Lexer) -> Option<()> {
    let rest = lexer.rest();
    if ["$@\"", "@$\"", "@\""].iter().any(|open| lexer.eat(open)) {
        let has_holes = !rest.starts_with("@\"");
        loop {
            if lexer.eat("\"\"") || lexer.eat("{{") {
                continue;
            }
            match lexer.bump()? {
                '"' => break,
                '{' if has_holes => lexer.hole()?,
                _ => {}
            }
        }
    } else if rest.starts_with("\"\"\"") {
        let quotes = lexer.eat_while(|glyph| glyph == '"');
        lexer.skip_past(quotes)?;
    }
    Some(())
}

/// `"""…"""` in Kotlin and Scala, whose text may end in quotes.
pub(super) fn jvm_raw(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("\"\"\"") {
        lexer.skip_past("\"\"\"")?;
        lexer.eat_while(|glyph| glyph == '"');
    }
    Some(())
}

/// `#"…"#`, `#"""…"""#` and `#/…/#`
pub(super) fn swift_raw(lexer: &mut Lexer) -> Option<()> {
    let hashes = lexer.eat_while(|glyph| glyph == '#');
    if !hashes.is_empty()
        && let Some(mark) = ["\"\"\"\n", "\"\"\"\r", "\"", "/"]
            .into_iter()
            .find(|mark| lexer.eat(mark))
    {
        lexer.skip_past(&[mark.trim_end(), hashes].concat())?;
    }
    Some(())
}

/// `--`, unless it is part of an operator such as `-->`; names with primes; and `[quoter|…|]`.
pub(super) fn haskell(lexer: &mut Lexer) -> Option<()> {
    let is_symbol = |glyph| "!#$%&*+./<=>?@\\^|-~:".contains(glyph);
    let (start, rest) = (lexer.at, lexer.rest());
    if let Some(quoter) = rest
        .strip_prefix('[')
        .filter(|name| name.starts_with(char::is_alphabetic))
        && let Some(quoted) = quoter
            .trim_start_matches(|glyph| is_word(glyph) || glyph == '.')
            .strip_prefix('|')
    {
        // Without an end it is a list comprehension.
        lexer.patience = lexer
            .patience
            .checked_sub(quoted.find("|]").unwrap_or(quoted.len()))?;
        lexer.skip_past("|]");
    } else if rest.starts_with(is_word) {
        lexer.eat_while(|glyph| is_word(glyph) || glyph == '\'');
    } else if let operator = lexer.eat_while(is_symbol)
        && operator.len() >= 2
        && operator.bytes().all(|byte| byte == b'-')
    {
        lexer.at = start + 2;
        lexer.line_comment(start);
    }
    Some(())
}

/// `url(…)` without quotes, whose `//` opens no comment.
pub(super) fn css_url(lexer: &mut Lexer) -> Option<()> {
    if lexer.eat("url(") && !lexer.rest().trim_start().starts_with(['"', '\'']) {
        lexer.skip_past(")")?;
    }
    Some(())
}

/// `$tag$…$tag$`, and strings. Dialects differ on whether `\'` ends one, so the next character decides.
pub(super) fn sql_string(lexer: &mut Lexer) -> Option<()> {
    let rest = lexer.rest();
    if let Some(tag) = rest.strip_prefix('$')
        && !tag.starts_with(|first: char| first.is_ascii_digit())
        && let Some(quoted) = tag.trim_start_matches(is_word).strip_prefix('$')
    {
        let mark = &rest[..rest.len() - quoted.len()];
        lexer.eat(mark);
        // MySQL scripts end statements with `$$`, and quote nothing with it.
        if !quoted.starts_with(['\n', '\r'])
            || !lexer.previous().eq_ignore_ascii_case("delimiter")
                && !lexer.previous().eq_ignore_ascii_case("end")
        {
            lexer.skip_past(mark)?;
        }
    } else if lexer.eat("'") {
        loop {
            match lexer.bump()? {
                '\'' => break,
                '\\' if lexer.rest().strip_prefix('\'').is_none_or(|after| {
                    after.starts_with(|next| is_word(next) || next == '\'')
                }) =>
                {
                    lexer.bump();
                }
                _ => {}
            }
        }
    }
    Some(())
}
