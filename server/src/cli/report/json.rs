//! JSON that is also harmless on a terminal.

use std::io::{self, Write};

use serde::Serialize;
use serde_json::Serializer;
use serde_json::ser::Formatter;

use super::problem::Problem;
use crate::cli::terminal::is_command;
use crate::rules::Safety;

#[derive(Serialize)]
struct Finding<'a> {
    path: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
    rule: &'a str,
    severity: &'a str,
    message: &'a str,
    fix: Option<&'a str>,
}

pub(super) fn finding(text: &mut String, problem: &Problem) {
    let finding = Finding {
        path: problem.document.name,
        line: problem.start.line,
        column: problem.start.column,
        end_line: problem.end.line,
        end_column: problem.end.column,
        rule: problem.rule.name(),
        severity: problem.severity.name(),
        message: &problem.message,
        fix: problem.fix.map(|safety| match safety {
            Safety::Safe => "safe",
            Safety::Unsafe => "unsafe",
        }),
    };
    text.push_str(&encode(&finding));
}

/// `value` on one line.
pub(in crate::cli) fn encode(value: &impl Serialize) -> String {
    let mut bytes = Vec::with_capacity(256);
    value
        .serialize(&mut Serializer::with_formatter(&mut bytes, Harmless))
        .expect("reports have only strings for keys");
    String::from_utf8(bytes).expect("JSON is UTF-8")
}

/// Also escapes the control characters that JSON allows raw.
struct Harmless;

impl Formatter for Harmless {
    fn write_string_fragment<W>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()>
    where
        W: ?Sized + Write,
    {
        if fragment.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return writer.write_all(fragment.as_bytes());
        }
        let mut written = 0;
        for (at, character) in fragment.char_indices().filter(|&(_, c)| is_command(c)) {
            write!(
                writer,
                "{}\\u{:04x}",
                &fragment[written..at],
                u32::from(character)
            )?;
            written = at + character.len_utf8();
        }
        writer.write_all(&fragment.as_bytes()[written..])
    }
}
