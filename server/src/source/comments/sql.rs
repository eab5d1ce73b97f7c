//! SQL. A file does not name its dialect, so each of them reads it.

use super::lexer::Token::{Block, Line, Nested, Quoted, Special};
use super::lexer::{Lexer, Quote, Token, is_word, twin};

const DASHES: Token = Line("--");
const STARS: Token = Block("/*", "*/");
const MARKED: Token = Special(marked_string);
const PLAIN_SINGLE: Token = Quoted(Quote::raw("'", "'"));
const PLAIN_DOUBLE: Token = Quoted(Quote::raw("\"", "\""));
const ESCAPING_SINGLE: Token = Quoted(Quote::long("'"));
const ESCAPING_DOUBLE: Token = Quoted(Quote::long("\""));
const BACKTICK: Token = Quoted(Quote::raw("`", "`"));
const BRACKET: Token = Quoted(Quote::raw("[", "]"));

/// The standard and PostgreSQL.
#[rustfmt::skip]
pub(super) const STANDARD: &[Token] = &[DASHES, Nested("/*", "*/"), MARKED, PLAIN_SINGLE, PLAIN_DOUBLE, BACKTICK];

#[rustfmt::skip]
pub(super) const OTHERS: &[&[Token]] = &[
    // SQLite, SQL Server and Oracle
    &[DASHES, STARS, MARKED, PLAIN_SINGLE, PLAIN_DOUBLE, BACKTICK, BRACKET],
    // MySQL
    &[DASHES, Line("#"), STARS, MARKED, ESCAPING_SINGLE, ESCAPING_DOUBLE, BACKTICK],
    // BigQuery
    &[
        DASHES, Line("#"), STARS, MARKED, Quoted(Quote::long("'''")), Quoted(Quote::long("\"\"\"")),
        ESCAPING_SINGLE, ESCAPING_DOUBLE, BACKTICK,
    ],
    // Snowflake
    &[DASHES, Line("//"), STARS, MARKED, ESCAPING_SINGLE, PLAIN_DOUBLE, BACKTICK],
];

/// The strings that only one dialect could mean: `E'…'`, `q'[…]'`, `$tag$…$tag$`, and a dump's data.
fn marked_string(lexer: &mut Lexer) -> Option<()> {
    let rest = lexer.rest();
    let mut eat_any = |marks: &[&str]| {
        let fits = |mark: &&&str| {
            (rest.get(..mark.len())).is_some_and(|start| start.eq_ignore_ascii_case(mark))
        };
        let found = marks.iter().find(fits);
        found.inspect(|mark| lexer.at += mark.len()).is_some()
    };
    if eat_any(&["e'"]) {
        lexer.string(Quote::long("'"))?;
        // `''` is a quote, after which escapes still count.
        while lexer.eat("'") {
            lexer.string(Quote::long("'"))?;
        }
    } else if eat_any(&["q'", "nq'"]) {
        let close = twin(lexer.bump()?);
        lexer.skip_past(&format!("{close}'"))?;
    } else if eat_any(&["from stdin;"]) {
        lexer.skip_past("\n\\.")?;
    } else if let Some(tag) = rest.strip_prefix('$')
        && !tag.starts_with(|first: char| first.is_ascii_digit())
        && let Some(quoted) = tag.trim_start_matches(is_word).strip_prefix('$')
    {
        let mark = &rest[..rest.len() - quoted.len()];
        // MySQL scripts end statements with `$$`, and quote nothing with it.
        let previous = lexer.previous();
        let is_delimiter = quoted.starts_with(['\n', '\r'])
            && ["delimiter", "end"]
                .iter()
                .any(|word| previous.eq_ignore_ascii_case(word));
        lexer.eat(mark);
        if !is_delimiter {
            lexer.skip_past(mark)?;
        }
    }
    Some(())
}
