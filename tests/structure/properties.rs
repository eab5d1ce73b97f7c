use std::collections::BTreeSet;

use fastrand::Rng;

use crate::project::Project;
use crate::{fenced, fixture};

const MUTANTS: usize = 250;

/// Sound diagrams, each with a few glyphs dropped, doubled, blanked or replaced.
fn mutants(seed: u64) -> Vec<String> {
    let mut rng = Rng::with_seed(seed);
    let page = fixture("ordinary.md");
    let pipeline = fixture("sound-pipeline.txt");
    let mut sound: Vec<&str> = page.split("```").skip(1).step_by(2).collect();
    sound.push(&pipeline);
    let glyphs: Vec<char> = "│─┌┐└┘├┬▶▼|-+v 語".chars().collect();
    let mutant = |_| {
        let mut text: Vec<char> = sound[rng.usize(..sound.len())].chars().collect();
        for _ in 0..rng.usize(1..5) {
            let at = rng.usize(..text.len());
            match rng.u8(..4) {
                _ if text[at] == '\n' => {}
                0 => drop(text.remove(at)),
                1 => text.insert(at, text[at]),
                2 => text[at] = ' ',
                _ => text[at] = glyphs[rng.usize(..glyphs.len())],
            }
        }
        fenced(&String::from_iter(text))
    };
    (0..MUTANTS).map(mutant).collect()
}

fn project(seed: u64) -> (Project, Vec<String>) {
    let (project, texts) = (Project::new(&[]), mutants(seed));
    for (index, text) in texts.iter().enumerate() {
        project.write(&format!("{index}.md"), text);
    }
    (project, texts)
}

fn fix_all(project: &Project, flags: &str) -> Vec<String> {
    let run = project.run(&format!("fix {flags}"));
    assert_ne!(run.status, Some(2), "{}", run.stderr);
    (0..MUTANTS)
        .map(|index| project.read(&format!("{index}.md")))
        .collect()
}

#[test]
fn a_safe_fix_brings_no_new_finding() {
    for (seed, flags) in [(1, ""), (2, "--strict")] {
        let (project, texts) = project(seed);
        let found = || -> BTreeSet<_> {
            let [paths, lines, rules] =
                ["path", "line", "rule"].map(|field| project.found(field, flags));
            paths.into_iter().zip(lines).zip(rules).collect()
        };
        let before = found();
        assert_ne!(fix_all(&project, flags), texts);
        assert_eq!(found().difference(&before).next(), None);
    }
}

#[test]
fn unsafe_fixes_keep_every_word_and_a_second_run_changes_nothing() {
    let (project, texts) = project(3);
    let once = fix_all(&project, "--unsafe-fixes");
    assert_ne!(once, fix_all(&self::project(3).0, ""));
    for (before, after) in texts.iter().zip(&once) {
        let words = |text: &str| -> Vec<String> {
            let words = text.split(|glyph: char| !glyph.is_alphanumeric());
            words
                .filter(|word| !word.is_empty())
                .map(str::to_owned)
                .collect()
        };
        assert_eq!(words(before), words(after));
    }
    assert_eq!(fix_all(&project, "--unsafe-fixes"), once);
}
