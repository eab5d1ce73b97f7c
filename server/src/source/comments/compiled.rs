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
    } else if let dollars = lexer.eat_while(|glyph| glyph == '$').len()
        && lexer.rest().starts_with("\"\"\"")
    {
        let quotes = lexer.eat_while(|glyph| glyph == '"');
        while !lexer.eat(quotes) {
            // It takes as many braces as there are dollars to open code.
            match lexer.eat_while(|glyph| glyph == '{').len() {
                0 => drop(lexer.bump()?),
                braces if (1..=braces).contains(&dollars) => lexer.hole()?,
                _ => {}
            }
        }
    }
    Some(())
}

/// Kotlin's strings. After `$$`, it takes two dollars to open code, and so on.
pub(super) fn kotlin_string(lexer: &mut Lexer) -> Option<()> {
    let dollars = lexer.eat_while(|glyph| glyph == '$').len().max(1);
    if lexer.rest().starts_with('"') {
        jvm_string(lexer, &[&("$".repeat(dollars) + "{")])?;
    }
    Some(())
}

/// Scala's strings, which hold code only after a prefix such as `s`.
pub(super) fn scala_string(lexer: &mut Lexer) -> Option<()> {
    if lexer.rest().starts_with('"') {
        let has_prefix = lexer.before().ends_with(is_word);
        jvm_string(lexer, if has_prefix { &["${"] } else { &[] })?;
    }
    Some(())
}

/// `"…"`, or `"""…"""`, which has no escapes and whose text may end in quotes.
fn jvm_string(lexer: &mut Lexer, holes: &[&str]) -> Option<()> {
    if lexer.eat("\"\"\"") {
        lexer.string(Quote::raw("\"\"\"", "\"\"\"").with(holes))?;
        lexer.eat_while(|glyph| glyph == '"');
        return Some(());
    }
    lexer.bump();
    lexer.string(Quote::short("\"").with(holes))
}

/// `#"…"#`, `#"""…"""#` and `#/…/#`, in which an escape starts with `\#`.
pub(super) fn swift_raw(lexer: &mut Lexer) -> Option<()> {
    let hashes = lexer.eat_while(|glyph| glyph == '#');
    let is_long = || lexer.ahead().trim_end() == "\"\"\"";
    if !hashes.is_empty()
        && let marks = if is_long() {
            ["\"\"\"", "/"]
        } else {
            ["\"", "/"]
        }
        && let Some(mark) = marks.into_iter().find(|mark| lexer.eat(mark))
    {
        let (close, escape) = ([mark, hashes].concat(), ["\\", hashes].concat());
        lexer.string(Quote {
            escape: Some(&escape),
            holes: &[&format!("{escape}(")],
            ..Quote::raw(mark, &close)
        })?;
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
        lexer.spend(quoted.find("|]").unwrap_or(quoted.len()))?;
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
