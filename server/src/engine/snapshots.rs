//! Snapshots of the model, and of what the structure rules make of it.
//!
//! Each page in `fixtures/model` has a heading, a drawing and its description for each case.
//! `BOXMEND_UPDATE_SNAPSHOTS=1 cargo test --lib snapshots` rewrites the descriptions.

use std::path::Path;
use std::{env, fs};

use super::reading::Reading;
use crate::config::{AmbiguousWidth, Profile, Settings};
use crate::grid::{Grid, Position};
use crate::model::{BoxId, Edge, End, Label, LabelOwner, Model, Target};
use crate::rules;
use crate::source::{Context, Diagram};

const FENCE: &str = "```";

#[test]
fn each_drawing_is_read_as_described() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/model");
    let (mut cases, mut wrong) = (0, Vec::new());
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        let page = fs::read_to_string(&path).unwrap();
        let mut sections = page.split("\n## ");
        let mut updated = sections.next().unwrap().to_owned();
        for section in sections {
            let current = redescribed(section);
            if current != section {
                wrong.push(format!(
                    "{}: {section}\nis now read as: {current}",
                    path.display()
                ));
            }
            updated += &format!("\n## {current}");
            cases += 1;
        }
        if env::var_os("BOXMEND_UPDATE_SNAPSHOTS").is_some() {
            fs::write(path, updated).unwrap();
            wrong.clear();
        }
    }
    assert!(cases > 0);
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// A case with its description made afresh. The fence's tag says how to read the drawing.
fn redescribed(section: &str) -> String {
    let mut parts = section.split(FENCE);
    let (heading, block) = (parts.next().unwrap(), parts.next().unwrap());
    let (tag, drawing) = block.split_once('\n').unwrap();
    let mut settings = Settings::default();
    if tag == "wide" {
        settings.ambiguous_width = AmbiguousWidth::Wide;
    }
    let context = match tag {
        "prose" => Context::Prose,
        "code" => Context::Code,
        _ => Context::Drawing,
    };
    let reading = Reading::new(drawing.trim_end_matches('\n'), context, &settings);
    let lines = describe(reading.model(), &reading.grid, context);
    let lines: String = lines.iter().map(|line| format!("- {line}\n")).collect();
    format!("{heading}{FENCE}{block}{FENCE}\n\n{lines}")
}

fn describe(model: &Model, grid: &Grid, context: Context) -> Vec<String> {
    let mut lines: Vec<String> = model
        .boxes
        .indices()
        .map(|id| describe_box(model, id))
        .collect();
    for (index, edge) in model.edges.iter().enumerate() {
        lines.push(format!("edge {index}, {}", describe_edge(edge)));
    }
    lines.extend(model.labels.iter().map(|label| describe_label(label, grid)));
    for region in &model.opaque {
        let (top, bottom) = (region.rect.top.0 + 1, region.rect.bottom.0 + 1);
        lines.push(format!("{:?} on rows {top} to {bottom}", region.kind));
    }
    let [default, strict] =
        [Profile::Default, Profile::Strict].map(|profile| rules::faults(model, context, profile));
    for fault in &strict {
        let is_default = default
            .iter()
            .any(|other| (other.rule, other.at) == (fault.rule, fault.at));
        let profile = if is_default { "**default**" } else { "strict" };
        let finding = fault.finding(grid);
        let mut line = format!(
            "{profile}: {} at {}, {:?}",
            fault.rule.name(),
            place(fault.at),
            fault.part
        );
        if finding.quiet {
            line += ", quiet";
        }
        let text = grid.whole().to_owned();
        let edits = rules::patch::edits(grid, &fault.patch);
        let fixed = Diagram {
            text,
            ..Diagram::default()
        }
        .edited(&edits);
        if let Some(row) = edits
            .first()
            .and_then(|edit| fixed.rows().nth(edit.span.row))
        {
            line += &format!(", fixed as `{row}`");
        }
        lines.push(line);
    }
    for fault in &default {
        let is_kept = strict.iter().any(|other| other.at.distance(fault.at) == 0);
        if !is_kept {
            lines.push(format!(
                "**default** only: {} at {}",
                fault.rule.name(),
                place(fault.at)
            ));
        }
    }
    lines
}

fn place(at: Position) -> String {
    format!("{}:{}", at.row.0 + 1, at.column.0 + 1)
}

fn describe_box(model: &Model, id: BoxId) -> String {
    let outline = &model[id];
    let (from, to) = (outline.rect.top_left(), outline.rect.bottom_right());
    let mut parts = vec![format!(
        "box {}, {} to {}",
        id.index(),
        place(from),
        place(to)
    )];
    parts.extend(
        outline
            .parent
            .map(|parent| format!("in box {}", parent.index())),
    );
    if outline.is_table() {
        let table = &outline.table;
        parts.push(format!(
            "{} by {} cells",
            table.columns.len() + 1,
            table.rows.len() + 1
        ));
    }
    if !outline.is_straight() {
        parts.push("crooked".into());
    }
    let defects = outline.defects.iter();
    parts.extend(defects.map(|defect| format!("{:?} at {}", defect.kind, place(defect.at))));
    parts.join(", ")
}

fn describe_edge(edge: &Edge) -> String {
    let mut parts: Vec<String> = edge.ends.iter().map(describe_end).collect();
    let heads = edge.heads.iter();
    parts.extend(heads.map(|head| format!("head at {}, shaft {:?}", place(head.at), head.shaft)));
    let gaps = edge.gaps.iter();
    parts.extend(gaps.map(|gap| format!("{:?} gap at {}", gap.kind, place(gap.span.from))));
    format!("{:?}: {}", edge.kind, parts.join("; "))
}

fn describe_end(end: &End) -> String {
    let target = match end.target {
        Target::Box(id, side) => format!("box {} ({side:?})", id.index()),
        Target::Edge(id) => format!("edge {}", id.index()),
        Target::Label(_) => "text".into(),
        Target::Outside => "outside".into(),
        Target::Nothing => "nothing".into(),
    };
    let blanks = match end.distance {
        0 => String::new(),
        blanks => format!(", {blanks} short"),
    };
    format!("{} {:?} to {target}{blanks}", place(end.at), end.direction)
}

fn describe_label(label: &Label, grid: &Grid) -> String {
    let owner = match label.owner {
        LabelOwner::Box(id) => format!("in box {}", id.index()),
        LabelOwner::Title(id) => format!("title of box {}", id.index()),
        LabelOwner::Caption(id) => format!("caption of box {}", id.index()),
        LabelOwner::Edge(id) => format!("on edge {}", id.index()),
        LabelOwner::Nobody => "loose".into(),
    };
    format!("{:?}, {owner}, {:?}", label.text(grid), label.alignment)
}
