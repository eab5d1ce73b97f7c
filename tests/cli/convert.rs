//! `convert`.

use crate::project::Project;

const ASCII: &str = "\
a-b | c + d

```
+-----+   +-----+
| a-b +---+ c+d |
+-----+   +-----+
```
";
const UNICODE: &str = "\
a-b | c + d

```
┌─────┐   ┌─────┐
│ a-b ├───┤ c+d │
└─────┘   └─────┘
```
";

#[test]
fn redraws_the_lines_and_nothing_else() {
    let project = Project::new(&[("a.md", ASCII), ("b.md", UNICODE)]);
    let run = project.run("convert --to unicode").exits(0);
    assert_eq!(run.stdout, "Changed 1 of 2 files.\n");
    assert_eq!([project.read("a.md"), project.read("b.md")], [UNICODE; 2]);
    project.run("convert --to ascii a.md").exits(0);
    assert_eq!(project.read("a.md"), ASCII);
    assert_eq!(project.read("b.md"), UNICODE);
}

#[test]
fn a_diff_writes_nothing_and_git_can_apply_it() {
    let project = Project::new(&[("docs/a b.md", ASCII)]);
    project.commit();
    let run = project.run("convert --to unicode --diff").exits(1);
    assert_eq!(project.read("docs/a b.md"), ASCII);
    project.write("change.diff", run.stdout);
    project.git("apply -p0 change.diff");
    assert_eq!(project.read("docs/a b.md"), UNICODE);
    project.run("convert --to unicode --diff").exits(0);
}

#[test]
fn works_as_a_filter() {
    let run = Project::new(&[]).pipe(ASCII, "convert --to unicode -");
    assert_eq!(run.exits(0).stdout, UNICODE);
}

#[test]
fn leaves_strings_suppressed_diagrams_and_frames_alone() {
    let program = |comment: [&str; 3]| {
        let string = "s = '''\n┌───┐\n│ a │\n└───┘\n'''\n";
        format!("# {}\n{string}", comment.join("\n# "))
    };
    let suppressed = format!("<!-- boxmend-ignore-file -->\n{UNICODE}");
    let framed = format!("```text frame=poem\n{}\n```\n", "═".repeat(82));
    let project = Project::new(&[
        ("a.py", &program(["┌───┐", "│ a │", "└───┘"])),
        ("b.md", &suppressed),
        ("c.md", &framed),
    ]);
    project.run("convert --to ascii --include *.py").exits(0);
    assert_eq!(project.read("a.py"), program(["+---+", "| a |", "+---+"]));
    assert_eq!(project.read("b.md"), suppressed);
    assert_eq!(project.read("c.md"), framed);
}

#[test]
fn says_why_it_will_not_draw_wide_lines() {
    let project = Project::new(&[("a.md", ASCII), ("boxmend.toml", "ambiguous-width = 2")]);
    let run = project.run("convert --to unicode").exits(0);
    run.complains("a.md: skipped: at `ambiguous-width = 2`");
    assert_eq!(project.read("a.md"), ASCII);
}
