//! After any typing, Enter and Backspace in labels, the text is as typed, the edges are the same,
//! and nothing is crooked.

use boxmend::{Format, Graph};
use fastrand::Rng;

use crate::client::Client;
use crate::sketch::{LABEL_END, Sketch};
use crate::typist::{CURSOR, Habits, Typist};

const KEYS: &str = "abcXY19é図-+> ⏎⏎⌫⌫⌫";

fn graph(text: &str) -> Graph {
    let mut graphs = boxmend::graph(text, Format::Markdown);
    assert_eq!(graphs.len(), 1, "{text}");
    graphs.remove(0)
}

fn labels(graph: &Graph) -> Vec<String> {
    let mut labels: Vec<String> = graph.boxes.iter().map(|own| own.label.clone()).collect();
    labels.sort();
    labels
}

/// Some keys, and what they make of the `it` that each label has before its end.
fn random_keys(rng: &mut Rng) -> (String, String) {
    let all: Vec<char> = KEYS.chars().collect();
    let (mut keys, mut typed) = (String::new(), String::from("it"));
    for _ in 0..rng.usize(1..14) {
        let key = *rng.choice(&all).unwrap();
        match key {
            '⌫' if typed.len() > 1 => drop(typed.pop()),
            '⌫' => continue,
            // Spaces and strokes by themselves would part a label or draw in it.
            ' ' | '-' | '+' | '>' if !typed.ends_with(char::is_alphanumeric) => continue,
            '⏎' => typed.push('\n'),
            _ => typed.push(key),
        }
        keys.push(key);
    }
    (keys, typed)
}

#[test]
fn labels_come_out_as_typed_and_the_rest_stays_whole() {
    let mut client = Client::start();
    let sketches = (0..).map(|seed| (seed, Sketch::draw(seed)));
    for (seed, sketch) in sketches
        .filter(|(_, own)| own.lines().count() <= 14)
        .take(40)
    {
        let mut rng = Rng::with_seed(seed);
        let habits = Habits {
            is_hurried: rng.bool(),
            continues_lines: rng.bool(),
            uses_crlf: false,
        };
        // Each label gets a number, to be found by.
        let mut numbers = '0'..;
        let number = |glyph| {
            if glyph == LABEL_END {
                numbers.find(|own| own.is_alphanumeric()).unwrap()
            } else {
                glyph
            }
        };
        let text: String = sketch.chars().map(number).collect();
        let marked = format!("{CURSOR}```\n{text}\n```\n");
        let mut typist = Typist::open(&mut client, "a.md", &marked, habits);
        let before = graph(&typist.buffer.text);
        let mut expected = labels(&before);

        let mut ends: Vec<&str> = text
            .match_indices(" it")
            .map(|(at, _)| &text[at..at + 4])
            .collect();
        rng.shuffle(&mut ends);
        for end in ends.into_iter().take(3) {
            let (keys, typed) = random_keys(&mut rng);
            typist.cursor = typist.buffer.text.find(end).unwrap() + 3;
            let start = typist.marked();
            typist.keys(&keys);
            for label in &mut expected {
                let whole = label.replace(end, &format!(" {typed}{}", &end[3..]));
                let lines = whole.lines().map(str::trim).filter(|line| !line.is_empty());
                *label = lines.collect::<Vec<_>>().join("\n");
            }
            expected.sort();

            let story = format!(
                "seed {seed}, {habits:?}\n{start}» {keys}\n{}",
                typist.marked()
            );
            let text = &typist.buffer.text;
            let after = graph(text);
            assert_eq!(labels(&after), expected, "{story}");
            assert_eq!(after.edges, before.edges, "{story}");
            assert!(text[typist.cursor..].starts_with(&end[3..]), "{story}");
            assert!(boxmend::check(text, Format::Markdown).is_empty(), "{story}");
        }
    }
}
