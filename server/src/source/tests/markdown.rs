use super::*;
use crate::config::Rule;
use crate::source::Point;

#[test]
fn fences_are_read_in_any_container() {
    for text in [
        "```\na\n\n b\n```\n",
        "```\na\n\n b\n```",
        "~~~~ TEXT {.wide}\na\n\n b\n~~~~~  \n",
        "```\na\n\n b\n```\t\nprose\n",
        "- ```\n  a\n\n   b\n  ```\n",
        "1. x\n   - y\n\n     ```\n     a\n\n      b\n     ```\n",
        "- x\n\t- y\n\t\t```\n\t\ta\n\n\t\t b\n\t\t```\n",
        "> ```\n>a\n>\n>  b\n> ```\n",
        "> - > ```\n>   > a\n>   >\n>   >  b\n>   > ```\n",
        "```\n\ta\n\n\t b\n```\n",
        "x[^1]\n\n[^1]: y\n\n    ```\n    a\n\n     b\n    ```\n",
        ":::note\n```\na\n\n b\n```\n:::\n",
        "<details>\n<summary>x</summary>\n```\na\n\n b\n```\n</details>\n\nprose\n",
        "<details>\n\n    ```text\n    a\n\n     b\n    ```\n\n</details>\n",
        "!!! note\n    ```\n    a\n\n     b\n    ```\n",
        "???+ tip \"T\"\n\n    prose\n\n    === \"Tab\"\n\n        ```\n        a\n\n         b\n        ```\n",
        "---\nx: |\n  ```\n  y\n  ```\n---\n```\na\n\n b\n```\n",
        "---\n\n```\na\n\n b\n```\n\n---\n",
        "prose\n\n    a\n\n     b\n\nprose\n",
        "- x\n\n\t\ta\n\n\t\t b\n",
    ] {
        assert_reads("a.md", text, &["a\n\n b"]);
        assert_eq!(
            texts(&read("a.md", &text.replace('\n', "\r"))),
            ["a\n\n b"],
            "{text:?}"
        );
    }
}

#[test]
fn unclosed_fences_and_prose_are_not_read() {
    for text in [
        "```\na\n",
        "```\na\n``",
        "````\na\n```\n",
        "```\na\n    ```\n",
        "> ```\n> a\n\nprose\n",
        "- ```\n  a\nprose\n",
        "```\na\n\nprose\n\n```text\nb\n```\n",
        "<!--\n```\na\n```\n-->\n",
        "!!! note\n\n    prose\n\n    more prose\n",
        "term\n:   prose\n\n    more prose\n",
        "<div>\n    <p>prose</p>\n</div>\n",
        "<pre>\na\n",
        "+--+\n| a|\n+--+\n",
    ] {
        assert_reads("a.md", text, &[]);
    }
}

#[test]
fn rows_indented_less_than_their_fence_are_read_as_they_stand() {
    assert_reads("a.md", "  ```\na\n   b\n  ```\n", &["a\n   b"]);
}

#[test]
fn a_tab_that_only_some_rows_have_stays_in_them() {
    assert_reads("a.md", "- ```\n\ta\n  b\n  ```\n", &["\ta\nb"]);
}

#[test]
fn mdx_has_fences_at_any_indent_and_no_indented_code() {
    let text = "import T from 't'\n\n<Tabs>\n  <Tab>\n    ```text\n    a\n\n     b\n    ```\n  </Tab>\n</Tabs>\n\n    prose\n\n<pre>{x}</pre>\n";
    assert_reads("a.mdx", text, &["a\n\n b"]);
    assert_reads(
        "a.mdx",
        "- ```\n  a\n  ```\n\n> ```\n> b\n> ```\n",
        &["a", "b"],
    );
}

#[test]
fn tags_choose_the_context() {
    let context = |info: &str, settings: &Settings| {
        let text = format!("```{info}\n|\n```\n");
        contexts(&blocks(&text, Host::Markdown, settings)).pop()
    };
    let usual = Settings::default();
    for info in [
        "",
        "Text",
        " txt title=\"a b\"",
        "{.text #id}",
        "hl_lines=\"3 4\"",
        "{1,3}",
        "text:no-line-numbers",
        "{code-block} text",
        "js frame=page",
    ] {
        assert_eq!(context(info, &usual), Some(Context::Drawing), "{info}");
    }
    for info in ["sql title='a'", "rust,ignore", "js{1}", "js=", "unheard-of"] {
        assert_eq!(context(info, &usual), Some(Context::Code), "{info}");
    }
    for info in [
        "Mermaid",
        "{mermaid}",
        "ansi:no-line-numbers",
        "diff",
        "bob",
    ] {
        assert_eq!(context(info, &usual), None, "{info}");
    }
    let chosen = Settings {
        check_tags: vec!["bob".into(), "text".into()],
        skip_tags: vec!["text".into()],
        ..usual
    };
    let found = ["bob", "text", ""].map(|info| context(info, &chosen));
    assert_eq!(found, [Some(Context::Drawing), None, None]);
    let framed = read("a.md", "```text frame=\"Page\"\na\n```\n");
    assert_eq!(framed[0].diagram().frame.as_deref(), Some("Page"));
}

#[test]
fn places_map_both_ways() {
    let text = "é\r\n\r\n> - ```\r\n>   ab\r\n>\tc\r\n>   ```\r\n";
    let block = &read("a.md", text)[0];
    assert_eq!(
        (
            block.first_line(),
            block.line(1),
            block.margin(0),
            block.margin(1)
        ),
        (3, 4, 4, 4)
    );
    assert_eq!(
        &text[block.locate(&Span {
            row: 0,
            bytes: 1..2
        })],
        "b"
    );
    let c = text.find('c').unwrap();
    assert_eq!(block.point_at(c - 1), Some(Point { row: 1, byte: 0 }));
    assert_eq!(block.point_at(c + 1), Some(Point { row: 1, byte: 1 }));
    assert_eq!((block.point_at(0), block.point_at(c + 3)), (None, None));
}

#[test]
fn new_rows_and_short_rows_get_the_prefix() {
    let edits = [
        edit(0, 0..0, "top\n"),
        edit(1, 0..0, "  mid"),
        edit(2, 1..1, "\nend"),
    ];
    assert_edited(
        "a.md",
        "> - ```\n>   a\n>\n>   b\n>   ```\n",
        &edits,
        "> - ```\n>   top\n>   a\n>     mid\n>   b\n>   end\n>   ```\n",
    );
    assert_edited(
        "a.md",
        "\ta\n\n\tb",
        &edits,
        "\ttop\n\ta\n\t  mid\n\tb\n\tend",
    );
    assert_edited(
        "a.md",
        ">```\n>a\n>```\n",
        &[edit(0, 0..0, " ")],
        ">```\n>  a\n>```\n",
    );
}

#[test]
fn unfenced_paragraphs_are_prose_when_asked_for() {
    let settings = Settings {
        unfenced: true,
        ..Settings::default()
    };
    let text =
        "# a | b\n\nplain\nwords\n\n  +--+\n | *a* |\n\n> │ b\n>  │ c\n\n- │ d\n  │ e\n- f\n";
    let found = blocks(text, Host::Markdown, &settings);
    assert_eq!(texts(&found), [" +--+\n| *a* |", "│ b\n │ c", "│ d\n│ e"]);
    assert_eq!(contexts(&found), [Context::Prose; 3]);
}

/// For each block: `A` if all rules are off, else the initials of those that are, or `-`.
fn suppressed(name: &str, text: &str) -> String {
    let initials = |block: &Block| match block.diagram().suppressed {
        RuleSet::ALL => "A".to_owned(),
        rules if rules == RuleSet::default() => "-".to_owned(),
        rules => (Rule::ALL.iter().filter(|rule| rules.contains(**rule)))
            .map(|rule| &rule.name()[..1])
            .collect(),
    };
    let blocks = read(name, &text.replace('@', "```\n|\n```\n"));
    blocks.iter().map(initials).collect::<Vec<_>>().join(" ")
}

#[test]
fn markers_suppress_what_they_cover() {
    for (text, expected) in [
        ("@<!-- boxmend-ignore-next -->\nprose\n@@", "- A -"),
        (
            "prose <!--boxmend-ignore-next wall, rail: hand-drawn-->\n@@",
            "wr -",
        ),
        ("<!-- boxmend-ignore-next because -->\n@", "A"),
        ("<!--\nboxmend-ignore-next\n-->\n@", "A"),
        ("<!-- boxmend-ignore-next -->\n```mermaid\nx\n```\n@", "-"),
        (
            "@<!-- boxmend-ignore -->\n@@<!-- boxmend-ignore-end -->\n@",
            "- A A -",
        ),
        (
            "<!-- boxmend-ignore wall rail -->\n@<!-- boxmend-ignore-end rail -->\n@",
            "wr w",
        ),
        ("@<!-- boxmend-ignore-file stray -->\n@", "s s"),
        (
            "<!-- ascii-guard-ignore -->\n@<!-- ascii-guard-ignore-end -->\n@<!-- ascii-guard-ignore-next -->\n@@",
            "A - A -",
        ),
        ("<!-- ascfix:ignore -->\n@<!-- /ascfix:ignore -->\n@", "A -"),
        ("```text nofix\na\n```\n@", "A -"),
        ("<details>\n<!-- boxmend-ignore-next -->\n@@", "A -"),
        ("{/* boxmend-ignore-next */}\n@@", "A -"),
        (
            "`<!-- boxmend-ignore-file -->`\n\n```\n<!-- boxmend-ignore-file -->\n```\n@",
            "- -",
        ),
        ("<pre>\n<!-- boxmend-ignore-file -->\n</pre>\n@", "- -"),
        (
            "<!-- see boxmend-ignore-file -->\n<!-- boxmend-ignored -->\n@",
            "-",
        ),
    ] {
        assert_eq!(suppressed("a.md", text), expected, "{text}");
    }
    assert_eq!(
        suppressed(
            "a.mdx",
            "<A>\n  <B>\n\n    {/* boxmend-ignore-next */}\n\n@@"
        ),
        "A -"
    );
}

#[test]
fn the_markers_of_ascii_guard_count_anywhere() {
    let spelt = |text: &str| {
        text.replace('S', "<!-- ascii-guard-ignore -->")
            .replace('E', "<!-- ascii-guard-ignore-end -->")
            .replace('N', "<!-- ascii-guard-ignore-next -->")
    };
    for (name, text, expected) in [
        ("a.md", "```\n|\nS\n|\nE\n|\n```\n@", "- A - -"),
        ("a.md", "```\nS\n```\n@`E`\n\n@", "A -"),
        ("a.md", "---\na: S\n---\n@", "A"),
        ("a.md", "<pre>\n|\nS\n|\n</pre>\n\n@", "- A A"),
        ("a.md", "N\n```mermaid\nx\n```\n@", "-"),
        ("a.md", "S\n@E\n<!-- boxmend-ignore -->\n@", "A A"),
        ("a.rst", "S\n\n::\n\n  |\n\nE\n\n::\n\n  |\n", "A -"),
        ("a.adoc", "N\n\n----\n|\n----\n\n----\n|\n----\n", "A -"),
        ("a.txt", "|\nsee S\n|\n", "- A"),
        ("a.py", "a = 'S'\n# |\n", "A"),
    ] {
        assert_eq!(suppressed(name, &spelt(text)), expected, "{text}");
    }
    let text = spelt("```\na\nN\n\nb\nc\n\nd\n```\n");
    assert_reads("a.md", &text, &["a", "\nd"]);
}

#[test]
fn a_diagram_can_be_ignored_wherever_it_stands() {
    for (text, expected) in [
        (
            "```\na\n```\nprose\n```\nb\n```\n",
            "```\na\n```\nprose\n@\n```\nb\n```\n",
        ),
        (
            "> 1. ```\n>    a\n>    ```\n",
            "> 1. @\n>    ```\n>    a\n>    ```\n",
        ),
        ("- x\n\t```\n\ta\n\t```\n", "- x\n\t@\n\t```\n\ta\n\t```\n"),
        (
            "!!! note\n    ```\n    a\n    ```\n",
            "!!! note\n    @\n    ```\n    a\n    ```\n",
        ),
        ("- x\n\n      a\n", "- x\n\n  @\n      a\n"),
        ("\u{feff}\ta\n", "\u{feff}@\n\ta\n"),
        ("> <pre>\n> a\n> </pre>\n", "> @\n> <pre>\n> a\n> </pre>\n"),
    ] {
        assert_ignored(
            "a.md",
            text,
            &expected.replace('@', "<!-- boxmend-ignore-next -->"),
        );
    }
    let marked = "<A>\n    {/* boxmend-ignore-next */}\n    ```\n    a\n    ```\n</A>\n";
    assert_ignored("a.mdx", "<A>\n    ```\n    a\n    ```\n</A>\n", marked);
}

#[test]
fn quotes_nest_a_thousand_deep_and_no_deeper_than_the_limit() {
    let nested = |depth: usize| "@```\n@a\n@```\n".replace('@', &"> ".repeat(depth));
    assert_reads(
        "a.md",
        &(nested(1000) + "\n" + &nested(1100) + "\n" + &nested(1)),
        // The empty block carries the warning that names the limit.
        &["a", "", "a"],
    );
}
