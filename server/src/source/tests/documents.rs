use super::*;
use crate::source::Point;

#[test]
fn kinds_are_known_by_name_and_by_language_id() {
    for (name, ids) in [
        ("README.MD", "markdown"),
        ("a.mdx", "mdx markdown.mdx"),
        ("a.txt", "plaintext text"),
        ("a.rst", "rst restructuredtext"),
        ("a.adoc", "asciidoc"),
        ("a.sh", "shellscript sh bash"),
        ("a.tsx", "typescriptreact tsx"),
        ("a.cs", "csharp cs c-sharp"),
        ("a.yml", "yaml yaml.ansible"),
        ("CMakeLists.txt", "cmake"),
    ] {
        for id in ids.split(' ') {
            assert_eq!(Host::of_language(id), Some(host(name)), "{id}");
        }
    }
    assert_eq!(Host::of_path(Path::new("a.png")), None);
    assert_eq!(Host::of_path(Path::new("md")), None);
    assert_eq!(Host::of_language("binary"), None);
}

#[test]
fn plain_text_is_one_diagram_between_markers() {
    assert_reads("a.txt", "a\n\n```\n b\n", &["a\n\n```\n b"]);
    assert_reads("a.txt", "", &[""]);
    let found = read(
        "a.txt",
        "a\nboxmend-ignore\nb\n<!-- boxmend-ignore-end -->\nc",
    );
    let is_suppressed = |block: &Block| block.diagram().suppressed == RuleSet::ALL;
    assert_eq!(texts(&found), ["a", "b", "c"]);
    assert_eq!(
        found.iter().map(is_suppressed).collect::<Vec<_>>(),
        [false, true, false]
    );
}

#[test]
fn rst_literal_blocks_and_code_directives_are_read() {
    for text in [
        "Look::\n\n    a\n\n   |b\n\nprose\n",
        "::\n\n\t a\n\n\t|b\n",
        "#. Look::\n\n      a\n\n     |b\n\n   prose\n",
        "Look::\n\n>  a\n>\n> |b\n\nprose\n",
        ".. code-block:: text\n   :caption: c\n\n    a\n\n   |b\n",
        ".. note::\n\n   prose\n\n   .. code:: text\n\n       a\n\n      |b\n\n   prose\n",
    ] {
        assert_reads("a.rst", text, &[" a\n\n|b"]);
    }
    for text in [
        "prose\n\n   quoted\n",
        ".. note::\n\n   prose\n",
        "Look::\n\nprose\n",
        ".. a comment::\n\n   a\n",
        ".. raw:: html\n\n   x::\n\n      a\n",
        ".. code-block:: diff\n\n   +a\n",
        "===  ===\na    b\n===  ===\n",
    ] {
        assert_reads("a.rst", text, &[]);
    }
    assert_ignored(
        "a.rst",
        "- x\n  y::\n\n    a\n",
        "- .. boxmend-ignore-next\n\n  x\n  y::\n\n    a\n",
    );
    assert_ignored(
        "a.rst",
        "x\n\n.. code::\n\n   a\n",
        "x\n\n.. boxmend-ignore-next\n\n.. code::\n\n   a\n",
    );
}

#[test]
fn asciidoc_listing_and_literal_blocks_are_read() {
    for text in [
        "----\n a\n|b\n----\n",
        "prose\n\n.Title\n[source,text]\n------\n a\n|b\n------\n",
        "====\n....\n a\n|b\n....\n====\n",
        "* item\n+\n----\n a\n|b\n----\n",
        "[literal]\n a\n|b\n\nprose\n",
        "prose\n\n  a\n |b\n\nprose\n",
        "====\n----\n a\n|b\n----\n====\n",
        "== Title\n  a\n |b\n",
        "[source]\n--\n a\n|b\n--\n",
        "[ditaa]\n[listing]\n\n[#id]\n....\n a\n|b\n....\n",
        "****\nabc\n----\n a\n|b\n----\n****\n",
        "Name\n----\n\nprose\n\n----\n a\n|b\n----\n",
    ] {
        assert_reads("a.adoc", text, &[" a\n|b"]);
    }
    for text in [
        "----\na\n",
        "////\n----\na\n----\n////\n",
        "[ditaa]\n....\n+--+\n....\n",
        "[subs=\"+quotes\"]\n----\n| *a* |\n----\n",
        "[a2s]\n....\n+--+\n....\n",
        "[subs = quotes]\n:a: b\n[source]\n----\n| *a* |\n----\n",
        "[comment]\n--\n----\na\n----\n--\n",
        "====\n----\na\n====\n----\n",
        "= Title\n  An Author\n",
        "term::\n\n  prose\n",
        "  * item\n",
        "|===\n| a\n\n  b\n|===\n",
    ] {
        assert_reads("a.adoc", text, &[]);
    }
    assert_ignored(
        "a.adoc",
        ".T\n[source]\n----\na\n----\n",
        "// boxmend-ignore-next\n.T\n[source]\n----\na\n----\n",
    );
}

#[test]
fn pre_is_read_as_a_reader_sees_it() {
    for text in [
        "<pre>\n│ a <-b\n│ é&c\n</pre>\n",
        "<div><PRE id='>'><code>&#x2502; <a\n href=\"a>b\">a</a>&nbsp;<-b<br>│ &eacute;&ampc</code></PRE></div>",
        "<pre>│ a &lt;-b<!-- x -->\n│ é&c</pre>",
    ] {
        assert_reads("a.html", text, &["│ a <-b\n│ é&c"]);
        assert_reads("a.md", text, &["│ a <-b\n│ é&c"]);
    }
    assert_reads(
        "a.md",
        "> - <pre>\n>   <b>a</b>\n>\n>    b\n>   </pre>\n",
        &["a\n\n b"],
    );
    assert_reads("a.md", "<pre>\na\n</pre>\n```\nb\n```\n", &["a", "b"]);
    for text in [
        "<script>'<pre>a</pre>'</script>",
        "<!-- <pre>a</pre> -->",
        "<a title='<pre>a</pre>'>",
        "<pre class=mermaid>a</pre>",
        "<pre><code class='x language-diff'>+a</code></pre>",
    ] {
        assert_reads("a.html", text, &[]);
    }
    assert_ignored(
        "a.html",
        "<p>\n  <pre>a</pre>\n",
        "<p>\n  <!-- boxmend-ignore-next -->\n  <pre>a</pre>\n",
    );
}

#[test]
fn places_in_pre_skip_markup() {
    let text = "<pre>\n<b\n>a</b>&lt;<i>b</i>\nc</pre>";
    let block = &read("a.html", text)[0];
    let written = |bytes| &text[block.locate(&Span { row: 0, bytes })];
    assert_eq!(
        [written(0..1), written(1..2), written(2..3)],
        ["a", "&lt;", "b"]
    );
    assert_eq!(
        block.point_at(text.find("lt;").unwrap()),
        Some(Point { row: 0, byte: 1 })
    );
    assert_eq!((block.line(0), block.line(1)), (1, 3));
}

#[test]
fn edits_to_pre_never_land_in_markup() {
    for (before, edit, after) in [
        (
            "<a>x</a><b>│</b>",
            edit(0, 1..1, "  "),
            "<a>x</a>  <b>│</b>",
        ),
        ("x <b> </b>&nbsp;|", edit(0, 1..4, ""), "x<b></b>|"),
        ("<b>--</b>+", edit(0, 2..2, "-"), "<b>---</b>+"),
        ("<code>a</code>", edit(0, 1..1, " |"), "<code>a |</code>"),
        ("+<b>--</b>", edit(0, 1..1, "-"), "+<b>---</b>"),
        ("&#9472;┐", edit(0, 3..3, "──"), "&#9472;&#9472;&#9472;┐"),
        ("<b>─</b>▶", edit(0, 0..6, "->"), "<b>-</b>&gt;"),
        ("a", edit(0, 1..1, "\n<&"), "a\n&lt;&amp;"),
    ] {
        assert_edited(
            "a.html",
            &format!("<pre>{before}</pre>\n"),
            &[edit],
            &format!("<pre>{after}</pre>\n"),
        );
    }
}
