//! Writing suppressions, and reporting those that are unused or misspelt.

use std::fs;

use crate::project::{CORNERLESS, CROOKED, Project, STRAIGHT, in_one_fence, in_repository};

fn marked(marker: &str, fence: &str) -> String {
    format!("<!-- boxmend-{marker} -->\n{fence}")
}

fn unfenced(fence: &str) -> String {
    fence.replace("```\n", "")
}

#[test]
fn each_diagram_with_findings_gets_a_marker_that_names_its_rules() {
    let both = in_one_fence(CORNERLESS, CROOKED);
    let project = Project::new(&[("a.md", &[CROOKED, STRAIGHT, &both].join("\n"))]);
    let run = project.run("check --add-ignores").exits(0);
    assert_eq!(run.stdout, "Ignored 3 findings in 1 file.\n");
    let expected = [
        &marked("ignore-next wall", CROOKED),
        STRAIGHT,
        &marked("ignore-next wall, open-box", &both),
    ];
    assert_eq!(project.read("a.md"), expected.join("\n"));

    project.run("check --add-ignores").exits(0);
    assert_eq!(project.read("a.md"), expected.join("\n"));
}

#[test]
fn in_every_kind_of_file_markers_are_all_that_is_added_and_all_are_used() {
    for entry in fs::read_dir(in_repository("fixtures/hosts/crooked")).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        for line_end in ["\n", "\r\n"] {
            let original = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
            let original = original.replace('\n', line_end);
            let project = Project::new(&[(name, &original)]);
            let unused = || {
                let rules = project.found("rule", &format!("--report-unused-ignores {name}"));
                rules.iter().filter(|rule| *rule == "unused-ignore").count()
            };
            let unused_before = unused();
            project.run(&format!("check {name}")).exits(1);
            project.run(&format!("check --add-ignores {name}")).exits(0);
            project.run(&format!("check {name}")).exits(0);
            assert_eq!(unused(), unused_before, "{name}");

            let changed = project.read(name);
            let mut kept = changed.chars();
            let is_kept = original.chars().all(|own| kept.any(|other| own == other));
            assert!(is_kept, "{name}");
            let ends = changed.matches('\n').count();
            assert_eq!(changed.matches(line_end).count(), ends, "{name}");
        }
    }
}

#[test]
fn a_marker_adds_to_one_that_is_there() {
    let text = marked(
        "ignore-next wall: meant so",
        &in_one_fence(CORNERLESS, CROOKED),
    );
    let project = Project::new(&[("a.md", &text)]);
    project.run("check --add-ignores").exits(0);
    let both =
        "<!-- boxmend-ignore-next wall: meant so -->\n<!-- boxmend-ignore-next open-box -->\n";
    assert!(project.read("a.md").starts_with(both));
    project.run("check --report-unused-ignores").exits(0);
}

#[test]
fn plain_text_gets_markers_around_the_diagram() {
    let drawing = unfenced(CROOKED);
    let project = Project::new(&[("a.txt", &drawing)]);
    project.run("check --add-ignores a.txt").exits(0);
    assert_eq!(
        project.read("a.txt"),
        format!("boxmend-ignore wall\n{drawing}boxmend-ignore-end wall\n")
    );
}

#[test]
fn an_unused_marker_is_reported_only_on_request() {
    let text = [
        marked("ignore-next wall", CROOKED),
        marked("ignore-next", STRAIGHT),
        marked("ignore arrow", STRAIGHT),
        marked("ignore-end", ""),
        marked("ignore-file stray", ""),
        format!("<!-- ascii-guard-ignore-next -->\n{STRAIGHT}"),
        marked("ignore-next", ""),
    ];
    let project = Project::new(&[("a.md", &text.concat())]);
    project.run("check").exits(0);
    let lines = ["8", "15", "23", "31"];
    assert_eq!(project.found("line", "--report-unused-ignores"), lines);
    project.write("boxmend.toml", "report-unused-ignores = true");
    project
        .run("check")
        .exits(1)
        .prints("warning[unused-ignore]: this marker suppresses nothing\n --> a.md:8:6\n");
    // The first marker is still needed by a run that has its rule on.
    assert_eq!(project.found("line", "--ignore wall"), lines);
}

#[test]
fn a_misspelt_rule_gets_a_warning_and_a_reason_does_not() {
    let complaint = |rules: &str| {
        let text = marked(&format!("ignore-next {rules}"), CROOKED);
        let run = Project::new(&[("a.md", &text)]).run("check");
        run.exits(0).stderr
    };
    assert_eq!(
        complaint("walls"),
        "warning: a.md:1: no rule is named `walls`; did you mean `wall`? \
         It counts as a reason, and the marker applies to every rule\n"
    );
    assert!(complaint("wall, conector: see below").contains("did you mean `connector`?"));
    assert!(complaint("open_box").contains("did you mean `open-box`?"));
    for reason in ["", "wall", "wall: arrows", "walls are meant to lean", "all"] {
        assert_eq!(complaint(reason), "", "{reason}");
    }
}

#[test]
fn in_plain_text_a_marker_never_splits_a_paragraph() {
    let (drawing, words) = (unfenced(CROOKED), "Some words.\n".repeat(9));
    let paragraph = [
        words.as_str(),
        &drawing,
        &words,
        &unfenced(CORNERLESS),
        &words,
    ]
    .concat();
    let project = Project::new(&[("a.txt", &format!("Title\n\n{paragraph}\nEnd\n"))]);
    project.run("check --add-ignores a.txt").exits(0);
    let rules = "wall, open-box";
    assert_eq!(
        project.read("a.txt"),
        format!("Title\n\nboxmend-ignore {rules}\n{paragraph}boxmend-ignore-end {rules}\n\nEnd\n")
    );
}

#[test]
fn says_what_to_do_where_a_marker_has_no_place() {
    let text = "{- +-----+ -}\n{- | a  | -}\n{- | b   | -}\n{- +-----+ -}\n";
    let project = Project::new(&[("a.hs", text)]);
    let run = project.run("check --add-ignores a.hs").exits(1);
    run.complains("a.hs:1: no place for a marker here");
    assert_eq!(project.read("a.hs"), text);
    let marked = format!("-- boxmend-ignore\n{text}-- boxmend-ignore-end\n");
    project.write("a.hs", marked);
    project.run("check a.hs").exits(0);
}
