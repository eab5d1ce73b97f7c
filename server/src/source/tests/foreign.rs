use super::*;

/// Asserts the text of each piece of a Markdown fence.
#[track_caller]
fn assert_fence(tag: &str, body: &str, expected: &[&str]) {
    assert_reads("a.md", &format!("````{tag}\n{body}\n````\n"), expected);
}

#[test]
fn doctests_are_cut_out_of_every_host() {
    let body = "|a\n>>> f()\n|no\n<BLANKLINE>\n|no\n\n|b";
    let indented = body.replace('\n', "\n    ");
    for (name, text) in [
        ("a.md", format!("```\n{body}\n```\n")),
        ("a.md", format!("```python\n{body}\n```\n")),
        ("a.md", format!("    {indented}\n")),
        ("a.txt", body.to_owned()),
        ("a.rst", format!("::\n\n    {indented}\n")),
        ("a.adoc", format!("----\n{body}\n----\n")),
        (
            "a.html",
            format!(
                "<pre>{}</pre>",
                body.replace('>', "&gt;").replace('<', "&lt;")
            ),
        ),
    ] {
        assert_reads(name, &text, &["|a", "\n|b"]);
    }
    assert_reads("a.py", "'''\n```\n>>> f()\n|no\n```\n'''", &[]);
    assert_fence("haskell", "-- >>> f\n-- |no\n--\n-- |a", &["--\n-- |a"]);
    assert_fence("jldoctest; a = 1", "|no", &[]);
    assert_fence("{testoutput}", "|no", &[]);
}

#[test]
fn other_tests_expect_output_too() {
    for prompt in [
        ">>>",
        "iex> f",
        "iex(1)> f",
        "In [2]: f",
        "irb(main):001:0> f",
    ] {
        assert_fence("", &format!("{prompt}\n|no"), &[]);
    }
    assert_reads("a.txt", ".. testoutput::\n\n  |no\n\n  |no\n\n|a", &["|a"]);
    assert_reads("a.c", "// CHECK: |no\n// A-NEXT: |no\n// |a\n", &["|a"]);
    assert_fence("go", "// |a\n\n// output:\n// |no", &["// |a\n"]);
    for drawn in [">>> │ a │", ">>> | a |", ">>>> a", "In: a"] {
        assert_fence("", drawn, &[drawn]);
    }
}

#[test]
fn a_tagged_fence_shows_its_comments_and_drawings_but_no_string() {
    for (tag, code) in [
        ("sh", "echo 'a\n|no\n'"),
        ("shell", "cat <<eof\n|no\neof"),
        ("lua", "a = [[\n|no\n]]"),
        ("yml", "a: |\n  |no\n  # |no"),
        ("py", "def f():\n    '''\n    |no\n    '''"),
        ("c++", "R\"(\n// |no\n)\""),
        ("ruby", "%q(\n|no\n)"),
        ("perl", "q{\n|no\n}"),
        ("php", "$a = <<<e\n|no\ne;"),
        ("js", "if (a) /`/; `\n|no\n`"),
        ("sql", "select $$\n|no\n$$"),
        ("groovy", "it's a = '''\n|no\n'''"),
        ("ocaml", "let a = {|\n|no\n|}"),
    ] {
        let drawing = "┌─\n│ it's\n+--\n| ` \" |";
        let body = format!("{drawing}\n{code}\n{drawing}");
        assert_fence(tag, &body, &[drawing, drawing]);
    }
    assert_fence("c", "f();\n/*\n a |\n*/\ng(); // |no", &["/*\n a |\n*/"]);
    assert_fence("sh", "|no\necho '", &[]);
    assert_fence(
        "console",
        "$ cat <<E\n|no\nE\nit's |",
        &["$ cat <<E", "it's |"],
    );
    let page = "<pre><code class=language-py>a = '''\n|no\n'''\n# &#124;<b>a</b></code></pre>";
    assert_reads("a.html", page, &["# |a"]);
    assert_edited(
        "a.html",
        page,
        &[edit(0, 3..3, " ")],
        &page.replace("<b>", " <b>"),
    );
}

#[test]
fn template_markup_hides_the_paragraph_that_it_may_move() {
    for row in [
        "| {{ a }} |",
        "|{%a%}|",
        "| {# a #} |",
        "| <%= a %> |",
        "| {{a}} |",
        "{% if a %}",
    ] {
        assert_fence("", &format!("+-+\n{row}\n+-+\n\n|a"), &["\n|a"]);
    }
    for kept in [
        "{% raw %}\n+-+\n{% endraw %}",
        "| a | {{ b | c }}",
        "+-----+\n|{{a}}|",
        "+--------+\n|${{ a }}|",
    ] {
        assert_fence("", kept, &[kept]);
    }
    assert_reads("a.html", "<pre>+-----+\n|{{a}}|</pre>", &[]);
    assert_reads("a.html", "<pre>+-+\n|<?= $a ?>|</pre>", &[]);
}

#[test]
fn a_fence_in_the_script_of_mdx_is_not_one() {
    for script in [
        "export const a = `\n\n@\n`",
        "<A>{`\n@`}</A>",
        "{/*\n\n@\n*/}",
        "`{`",
    ] {
        let text = script.replace('@', "~~~\nno\n~~~\n") + "\n\n~~~\na\n~~~\n";
        assert_reads("a.mdx", &text, &["a"]);
    }
}
