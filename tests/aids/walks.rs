//! Draws by random operations, and keeps its own account of what the graph must then be.

use boxmend::{Format, GraphBox, check, graph};
use fastrand::Rng;

use crate::editor::Editor;

const STARTS: [&str; 3] = [
    "┌─────┐\n│ b00 │\n└─────┘",
    "+-----+     +-----+\n| b00 |---->| b01 |\n+-----+     +-----+",
    "╭─────╮\n│ b00 │\n╰──┬──╯\n   │\n   ▼\n╭─────╮\n│ b01 │\n╰─────╯",
];
const KINDS: [&str; 14] = [
    "addBoxRight",
    "addBoxBelow",
    "addBoxRight",
    "addBoxBelow",
    "connect",
    "connect",
    "moveLeft",
    "moveRight",
    "moveUp",
    "moveDown",
    "addLine",
    "deleteBox",
    "insertBox",
    "tidy",
];
const WALKS: u64 = 9;
const STEPS: usize = 14;

/// The labels, and the arrows between them, each in order.
#[derive(Clone, Debug, PartialEq)]
struct Meaning {
    labels: Vec<String>,
    arrows: Vec<[String; 2]>,
}

impl Meaning {
    fn of(text: &str) -> Self {
        let (mut labels, mut arrows) = (Vec::new(), Vec::new());
        for drawing in graph(text, Format::Text) {
            let label = |end: Option<usize>| {
                end.map_or(String::new(), |id| drawing.boxes[id].label.clone())
            };
            arrows.extend(
                drawing
                    .edges
                    .iter()
                    .map(|edge| [edge.from, edge.to].map(label)),
            );
            labels.extend(drawing.boxes.iter().map(|own| own.label.clone()));
        }
        Self { labels, arrows }.sorted()
    }

    fn sorted(mut self) -> Self {
        self.labels.sort();
        self.arrows.sort();
        self
    }
}

fn boxes(text: &str) -> Vec<GraphBox> {
    let drawings = graph(text, Format::Text).into_iter();
    drawings.flat_map(|drawing| drawing.boxes).collect()
}

fn with_cursor(text: &str, byte: usize) -> String {
    format!("{}«{}", &text[..byte], &text[byte..])
}

fn unmarked(text: &str) -> String {
    text.replace(['«', '»'], "")
}

/// The text after one operation, unless it is refused.
fn step(editor: &mut Editor, rng: &mut Rng, text: &str, fresh: &str) -> Option<String> {
    let (kind, before) = (rng.choice(KINDS).unwrap(), Meaning::of(text));
    let own = rng.choice(&before.labels).unwrap().clone();
    let mut cursor = text.find(&own).unwrap();
    let (mut request, mut expected) = (kind.to_owned(), before.clone());
    match kind {
        "addBoxRight" | "addBoxBelow" => {
            expected.labels.push(fresh.to_owned());
            expected.arrows.push([own.clone(), fresh.to_owned()]);
        }
        "connect" => {
            let titles = editor.titles(kind, &format!("```\n{}\n```\n", with_cursor(text, cursor)));
            let other = rng.choice(&titles)?.strip_prefix("Connect to ")?;
            request = format!("connect {other}");
            expected.arrows.push([own.clone(), other.to_owned()]);
        }
        "deleteBox" if before.labels.len() < 3 => return None,
        "deleteBox" => {
            expected.labels.retain(|label| *label != own);
            expected.arrows.retain(|ends| !ends.contains(&own));
        }
        "insertBox" => {
            let heads: Vec<_> = text.match_indices(['▶', '▼', '>', 'v']).collect();
            cursor = rng.choice(heads)?.0;
        }
        _ => {}
    }
    let marked = editor.in_fence(&request, &with_cursor(text, cursor)).ok()?;
    let after = unmarked(&marked.replace("«New»", fresh));
    let (found, context) = (
        Meaning::of(&after),
        format!("{request} at {own}:\n{text}\n⇒\n{after}"),
    );
    if kind == "insertBox" {
        let end = |side: usize| {
            let arrow = found.arrows.iter().find(|ends| ends[1 - side] == fresh);
            arrow.expect(&context)[side].clone()
        };
        let split = before
            .arrows
            .iter()
            .position(|ends| *ends == [end(0), end(1)]);
        expected.arrows.remove(split.expect(&context));
        expected
            .arrows
            .extend([[end(0), fresh.to_owned()], [fresh.to_owned(), end(1)]]);
        expected.labels.push(fresh.to_owned());
    }
    assert_eq!(found, expected.sorted(), "{context}");
    assert_eq!(check(&after, Format::Text), [], "{context}");

    let place = |text: &str| {
        let found = boxes(text).into_iter().find(|it| it.label == own).unwrap();
        [found.line, found.column, found.height].map(|value| value as i32)
    };
    let change = match kind {
        "moveLeft" => [0, -1, 0],
        "moveRight" => [0, 1, 0],
        "moveUp" => [-1, 0, 0],
        "moveDown" => [1, 0, 0],
        "addLine" => [0, 0, 1],
        "tidy" => {
            let again = editor.in_fence(kind, &with_cursor(&after, after.find(&own).unwrap()));
            assert_eq!(
                again,
                Err("This diagram is tidy already.".to_owned()),
                "{context}"
            );
            return Some(after);
        }
        _ => return Some(after),
    };
    let (was, is) = (place(text), place(&after));
    assert_eq!(
        [0, 1, 2].map(|index| is[index] - was[index]),
        change,
        "{context}"
    );
    Some(after)
}

#[test]
fn each_step_of_a_random_walk_does_what_its_title_says() {
    let (mut editor, mut taken) = (Editor::start(), 0);
    for seed in 0..WALKS {
        let mut rng = Rng::with_seed(seed);
        let mut text = STARTS[seed as usize % STARTS.len()].to_owned();
        for index in 0..STEPS {
            if let Some(after) = step(&mut editor, &mut rng, &text, &format!("c{index:02}")) {
                (text, taken) = (after, taken + 1);
            }
        }
    }
    assert!(
        3 * taken > 2 * STEPS * WALKS as usize,
        "only {taken} steps were taken"
    );
}

#[test]
fn an_operation_and_its_opposite_leave_the_text_as_it_was() {
    let mut editor = Editor::start();
    for start in STARTS {
        let last = with_cursor(start, start.rfind("b0").unwrap());
        for [there, back] in [
            ["moveRight", "moveLeft"],
            ["moveDown", "moveUp"],
            ["addLine", "removeLine"],
            ["addBoxRight", "deleteBox"],
            ["addBoxBelow", "deleteBox"],
        ] {
            let changed = editor.in_fence(there, &last).unwrap();
            let restored = editor.in_fence(back, &changed).unwrap();
            assert_eq!(unmarked(&restored), start, "{there}:\n{changed}");
        }
    }
}
