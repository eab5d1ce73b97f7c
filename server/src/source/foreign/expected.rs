//! Output that a test expects. It must match what a program prints, however crooked that is.

use crate::source::lines::indent;
use crate::source::part::may_hold_drawing;

/// Those of Python and Haskell, Elixir, Julia, Scala and Ruby, less any number in brackets.
const PROMPTS: [&str; 7] = [">>>", "ghci>", "iex>", "julia>", "scala>", "irb>", "In :"];

/// Sphinx's directives for tests, which also stand in docstrings and in text files.
const DIRECTIVES: [&str; 3] = [".. doctest::", ".. testcode::", ".. testoutput::"];

/// Follows a text's rows, from the top.
#[derive(Default)]
pub(in crate::source) struct Expected(Option<Until>);

#[derive(Clone, Copy)]
enum Until {
    BlankRow,
    /// A row that is indented by no more than this.
    Dedent(usize),
}

impl Expected {
    /// Whether the next row is part of a test.
    pub fn covers(&mut self, row: &str) -> bool {
        let (content, depth) = (row.trim(), indent(row).len());
        self.0 = match self.0 {
            Some(Until::BlankRow) if !content.is_empty() => self.0,
            Some(Until::Dedent(own)) if content.is_empty() || depth > own => self.0,
            _ if is_prompt(content) => Some(Until::BlankRow),
            _ if DIRECTIVES.iter().any(|name| content.starts_with(name)) => {
                Some(Until::Dedent(depth))
            }
            _ => None,
        };
        self.0.is_some() || is_file_check(content)
    }
}

/// Whether `content` starts with a prompt, such as `>>>`, `iex(2)>` or `In [2]:`.
pub(in crate::source) fn is_prompt(content: &str) -> bool {
    let follows = |prompt: &str| {
        let (name, mark) = prompt.split_at(prompt.len() - 1);
        let rest = content.strip_prefix(name)?;
        let rest = match rest.strip_prefix(['(', '[']) {
            Some(counted) => counted.split_once([')', ']'])?.1,
            None => rest,
        };
        // Ruby's is `irb(main):001:0>`.
        let is_count = |glyph: char| mark == ">" && (glyph == ':' || glyph.is_ascii_digit());
        rest.trim_start_matches(is_count).strip_prefix(mark)
    };
    PROMPTS.into_iter().filter_map(follows).any(|input| {
        let first = input.trim_start();
        // In `>>> │ in │` it is an arrow.
        let (glyph, rest) = first.split_at(first.ceil_char_boundary(1));
        let is_arrow = may_hold_drawing(glyph) && (glyph != "+" || rest.starts_with(['-', '=']));
        input.is_empty() || input.starts_with(' ') && !is_arrow
    })
}

/// Whether `content` is a pattern for LLVM's FileCheck, as in `CHECK: a` and `ARM-NEXT: b`.
fn is_file_check(content: &str) -> bool {
    let is_in_name = |glyph: char| matches!(glyph, 'A'..='Z' | '0'..='9' | '-' | '_');
    let rest = content.trim_start_matches(is_in_name);
    let name = &content[..content.len() - rest.len()];
    let suffixes = ["-NEXT", "-SAME", "-DAG", "-LABEL"];
    rest.starts_with([':', '{'])
        && (name.starts_with("CHECK") || suffixes.iter().any(|end| name.ends_with(end)))
}
