use super::*;

/// Each source hides `no` in something that only looks like a comment, and ends with a real one.
#[rustfmt::skip]
const DISGUISES: &[(&str, &str)] = &[
    ("a.rs", "fn f<'a>(_: &'a str) { '\"'; '\\''; \"\\\"\n// no\n\"; br#\"\"\n// no\n\"#; r\"\\\"; }\n// yes"),
    ("a.rs", "/* /* */ \" */ x\n//! yes"),
    ("a.cpp", "#error don't\nint n = 1'000; auto s = R\"x()\"\n// no\n)x\"; char c = '\"'; \"a\\\n// no\";\n// yes"),
    ("a.cs", "@\"\\\"\"\n// no\n\"; $@\"{f(\"}\")}\n// no\n\"; \"\"\"\"\n\"\"\"\n// no\n\"\"\"\";\n/// yes"),
    ("a.go", "x := `\\\n// no\n` + '`'\n// yes"),
    ("a.java", "s = \"\"\"\n\\\"\"\"\n// no\n\"\"\";\n// yes"),
    ("a.kt", "fun `it's`() = \"\"\"\n// no\n\\\"\"\"\" + \"${\"/*\"}\"\n// yes"),
    ("a.scala", "val s = 'a + \"\"\"\n// no\n\"\"\"\n// yes"),
    ("a.swift", "let s = #\"\"\"\n\"\"\"\n// no\n\"\"\"#\n// yes"),
    ("a.dart", "r'\\' + '''\n// no\n${\"'''\"}'''\n// yes"),
    ("a.zig", "const s =\n\\\\ // no\n\\\\ \"\n;\n// yes"),
    ("a.ts", "x = /[/`]/.test(`${`\n// no\n`}\n// no\n`) / y! / <T>z;\n// yes"),
    ("a.tsx", "f = <T,>(x) => <A<T> b='\n// no\n'>it's {`}`}\n// no\n<br/></A>;\ntype G = { g: <T>(x: T) => T }\n// yes"),
    ("a.php", "// no\n<?php $a = <<<'E'\n# no\n  E;\n#[A]\n// x ?>\n// no\n<?php\n# yes"),
    ("a.scss", "a { b: url(//no\n); }\n// yes"),
    ("a.py", "x = '''\n# no\n''' + f\"{y[\"#\"]:#x} '''\" + r'\\''\nif x:\n    \"\"\"\n    no\n    \"\"\"\n# yes"),
    ("a.py", "def f(a={1:\n'''\nno\n'''}):\n    '''\n    no\n    '''.strip()\n    '''\n    no\n    '''\n# yes"),
    ("a.sh", "echo $# ${#a} ${a## #no} a#no \\' $((1 << 2)) <<< x\ncat <<-'E' <<F\n# no\n\tE\n# no\nF\necho \"$(case a in a) echo '\"';; esac)\n# no\n\"\n# yes"),
    ("a.rb", "a = <<~E\n  # no\nE\nb = %w[[\n# no\n]] + ?' + $' + x / 2 + \"#{\"'\"}\" + y.split(/'\n# no\n/x)\n# yes\n__END__\n# no"),
    ("a.ex", "?\" <> ~s(\n# no\n) <> \"\"\"\n# no\n\"\"\"\n# yes"),
    ("a.r", "r\"-(\n# no\n)\")-\"\n#' yes"),
    ("a.jl", "a' * \"\"\"\n# no\n\"\"\"\n# yes"),
    ("a.ps1", "@'\n'\n# no\n'@ + \"\\\" + \"`\"\n# no\n\"\n# yes"),
    ("a.yml", "a: it's#no\nb: |\n  # no\n\n  # no\nc:\n  - d: >-\n     # no\n    e: \"\n      # no\n      \"\nf: [a, 'b\n  # no\n  ']\ng: a\n  'b\n# yes"),
    ("a.toml", "a = '\\'\nb = '''\n# no\n'''\n# yes"),
    ("a.tf", "a = <<-E\n  # no\n  E\n# yes"),
    ("a.nix", "a' = ''\n# no\n''${\n# no\n'';\n# yes"),
    ("CMakeLists.txt", "set(a [=[]]\n# no\n]=])\n# yes"),
    ("Makefile", "define A\n# no\nendef\nb:\n\techo '\\\n# no'\n# yes"),
    ("Dockerfile", "RUN <<E\n# no\nE\n# yes"),
    ("a.sql", "select '\\', E'it\\'s\n-- no\n', 'it''s\n-- no\n', $a$\n-- no\n$a$;\n-- yes"),
    ("a.lua", "s = [==[]]\n-- no\n]==]\n--- yes"),
    ("a.hs", "a' = '\"' --> no\nb = [r|\n-- no\n|]\n-- yes"),
    ("a.clj", "(str \\\" \\; \"\n; no\n\")\n;; yes"),
    ("a.el", "(list ?\" ?\\; \"\n; no\n\")\n;;; yes"),
    ("a.rkt", "#\\\" #<<E\n; no\nE\n; yes"),
    ("a.sh", "cat <<E\n\tE\nE \n# no\nE\ncat <<-E\n E\n# no\n\tE\ncat << E\"N D\"\\!\n# no\nEN D!\n# yes"),
    ("a.sh", "f() { { cat <<E >$(a $(b))\n# no\na\\\nE\n# no\nE\n}; }\n((a <<= 1)); echo \"$((1<<a))\" a\\ #'\n# no\n' ${a:-'\n# no\n'} <<''\n# no\n\n# yes"),
    ("a.rb", "a = <<E\n  E\n# no\nE\nputs<<-'F G'\n# no\n  F G\nb<<c\n# yes"),
    ("a.pl", "print $f <<E, <<~ 'F';\n# no\n E\n# no\nE\n# no\n  F\n$#a; $' . $a{s} / 2 // 1; s{'}\n{\n# no\n}x; y/'/\"/; q#'#; qq(()\n# no\n); split /'/;\n\n=pod\n\n# no'\n\n=cut\nformat A =\n# no\n.\n# yes\n__END__\n# no"),
    ("a.php", "<?php $a = \"{$b[\"it's\"]}\" . <<< \"E\"\nEE\n# no\nE;\n$c = '\n# no\n';\n# yes\n__halt_compiler();\n# no"),
    ("a.js", "if (a(b)) /`/.test(c); while (d) /'/.e(`\n// no\n`); f.if(g) / 2 + `/\n// no\n`;\n// yes"),
    ("a.kt", "\"\"\"${a { \"\"\"\n// no\n\"\"\" }}\"\"\" + $$\"\"\"${\n// no\n$${\"\"\"\n// no\n\"\"\"}\"\"\"\n// yes"),
    ("a.scala", "s\"\"\"${\"\"\"\n// no\n\"\"\"}\"\"\" + \"\"\"${\"\"\" + <a>\n// no\n</a>\n// yes"),
    ("a.swift", "\"\"\"\n\\(\"\"\"\n// no\n\"\"\")\n\"\"\" + #\"\"\"\n\\#(#\"\"\"\n// no\n\"\"\"#)\n\"\"\"#\n// yes"),
    ("a.cs", "$$\"\"\"\n{ {{\"\"\"\n// no\n\"\"\"}}\n\"\"\";\n// yes"),
    ("a.jl", "\"$(f(\"\n# no\n\"))\" * r\"$(\"\n# yes"),
    ("a.ps1", "echo `\" a#'\n# no\n' \"\n# no\n\"\n# yes"),
    ("a.yml", "--a: |\n # no\n? |\n # no\n: !t &b |2\n    a\n  # no\n-c:\n- - >\n   # no\n- \"d: e\": |\n   # no\n{{ if f }}\n   # no\n--- |\n# no\n...\n# yes"),
    ("a.yml", "a:\n  b\n\n  'c\nd: '\n # no\n '\ne: [f\n  \"g, :h]\ni: :\"j\nk: \"\n # no\n \"\nl:\n  |\n  # no\n# yes"),
    ("Makefile", "define A\ndefine B\nendef\n# no\nendef # c\nd:\n\t@cat <<E\n\t# no\n\tE\ne:\n\techo '\n\t# no\n\t'\n# yes"),
    ("Dockerfile", "RUN echo $((1 << a)) <<< b\nCOPY << 1 <<-\"E F\" /\n# no\n 1\n# no\n1\n# no\n\tE F\n# yes"),
    ("a.sql", "# it's\nselect '\n-- no\n';\n# that's\n-- yes"),
    ("a.sql", "select 'it\\'s\n-- no\n', 'a\\' b\n-- no\n\\' c';\n-- yes"),
    ("a.sql", "select [it's], '\n-- no\n', [that's];\n-- yes"),
    ("a.sql", "/* /* */ it's */ select '\n-- no\n', q'[it's\n-- no\n]';\ncopy a from stdin;\n-- no\n\\.\n-- yes"),
    ("a.sql", "select '''it's\n-- no\nthat's''';\n-- yes"),
    ("a.go", "/*\n output: no\n*/\n// no\n\n//Unordered Output:\n  // no\n\n// yes"),
    ("a.ini", "a = it's ; no\n; yes"),
];

#[test]
fn strings_are_not_taken_for_comments() {
    for (name, source) in DISGUISES {
        assert_reads(name, source, &["yes"]);
    }
}

#[test]
fn a_file_that_ends_inside_a_string_has_no_comments() {
    assert_reads("a.rs", "let a = \"open;\nlet b = \"\n// no\n\";\n", &[]);
    assert_reads("a.js", &format!("// a\n{}", "`${".repeat(100_000)), &[]);
}

#[test]
fn a_run_of_comments_is_one_block_and_its_marker_is_the_prefix() {
    assert_reads(
        "a.rs",
        "  // a\n  //\n  //  b\n  /// c\n\n  /// d\n// e\n",
        &["a\n\n b", "c", "d", "e"],
    );
    assert_reads("a.go", "// a\n//\n//\tb\n//\t c\n", &["a", "b\n c"]);
    assert_reads(
        "a.c",
        "f();  // a\ngo(); //  b\nh(); // c\n/* d */ i();\n",
        &["a\n b", "c"],
    );
    assert_reads("a.c", "/* a  */\n/*  b */\n", &["a  \n b "]);
    for text in [
        "/*\n * a\n *\n *  b\n */",
        "/** a\n *\n *   b*/",
        "/* a\n\n    b\n*/",
        "\t/*\n\t a\n\n\t  b\n\t*/",
    ] {
        assert_reads("a.c", text, &["a\n\n b"]);
    }
    let block = &read("a.c", "f(); // a\n")[0];
    assert_eq!(
        (block.diagram().context, block.margin(0)),
        (Context::Prose, 8)
    );
}

#[test]
fn docstrings_are_read_but_not_their_doctests_or_escapes() {
    let text = "#!/bin/python\n'''\na\n'''\nclass A(B):\n    def f(x: int) -> C:  # b\n        r\"\"\"c\n\n        | d \\\n\n        >>> e\n        | f\n\n        g\n        \"\"\"\n";
    assert_reads(
        "a.py",
        text,
        &["!/bin/python", "a", "b", "c", "| d \\", "g"],
    );
    assert_reads("a.py", "'''\n| \\\\ |\n'''\n", &[]);
    assert_reads("a.go", "// a\n// Output:\n// | b\n//\n// | c\n", &["a"]);
}

#[test]
fn fences_in_comments_go_by_their_tags() {
    let text = "/// a\n/// - ```text\n///   b\n///   ```\n/// ```\n/// |c\n/// ```\n/// ```mermaid\n/// |d\n/// ```\n/// ```text\n/// |e\n";
    let found = read("a.rs", text);
    assert_eq!(texts(&found), ["a", "b", "|c"]);
    assert_eq!(
        contexts(&found),
        [Context::Prose, Context::Drawing, Context::Code]
    );
}

#[test]
fn new_rows_stay_inside_the_comment() {
    let edits = [
        edit(0, 0..0, "top\n"),
        edit(1, 0..0, "mid"),
        edit(2, 1..1, "\nend"),
    ];
    assert_edited(
        "a.py",
        "f() # a\n    #\ng() # b\n",
        &edits,
        "f() # top\n    # a\n    # mid\ng() # b\n    # end\n",
    );
    assert_edited(
        "a.c",
        "/* a\n\n * b */\n",
        &edits,
        "/* top\n * a\n * mid\n * b\n * end */\n",
    );
}

#[test]
fn a_diagram_is_ignored_in_the_comment_syntax_of_its_language() {
    for (name, text, expected) in [
        ("a.sh", "# |a\n\n  # |b\n", "# |a\n\n  # @\n  # |b\n"),
        (
            "a.py",
            "'''\n|a\n|b\n\n```\nc\n```\n'''",
            "'''\n|a\n|b\n\n@\n```\nc\n```\n'''",
        ),
        (
            "a.rs",
            "/// a\n/// ```text\n/// b\n/// ```\n",
            "/// a\n/// <!-- @ -->\n/// ```text\n/// b\n/// ```\n",
        ),
        ("a.c", "/*\n * |a\n */\n", "/*\n * @\n * |a\n */\n"),
        (
            "a.c",
            " /* |a */\n /* |b */\n",
            " /* @ */\n /* |a */\n /* |b */\n",
        ),
        (
            "a.py",
            "def f():\n    '''\n    |a\n    '''\n",
            "def f():\n    # @\n    '''\n    |a\n    '''\n",
        ),
    ] {
        assert_ignored(name, text, &expected.replace('@', "boxmend-ignore-next"));
    }
    let after_summary = read(
        "a.py",
        "# boxmend-ignore-next\n'''a + b\n\n|c\n|d\n'''\n# |e\n",
    );
    let is_suppressed = |block: &Block| block.diagram().suppressed == RuleSet::ALL;
    assert!(
        after_summary
            .iter()
            .map(is_suppressed)
            .eq([true, true, false])
    );
    let in_string = read("a.py", "x = '''\n# boxmend-ignore-file\n'''\n# |a\n");
    assert_eq!(in_string[0].diagram().suppressed, RuleSet::default());
}
