//! Small cases modelled on real files: `harm` were once changed or reported wrongly, and `reach` missed.
//!
//! `NAME.EXT` must become `NAME.fixed.EXT`, or stay as it is if it has no such twin, and then draw no
//! finding. Names that hold `unsafe` take the unsafe fixes too.

use std::fs;

use crate::project::{Project, in_repository};

fn assert_right(folder: &str) {
    let entries = fs::read_dir(in_repository(&format!("fixtures/cases/{folder}"))).unwrap();
    let project = Project::new(&[]);
    let mut count = 0;
    for path in entries.map(|entry| entry.unwrap().path()) {
        let name = path.file_name().unwrap().to_str().unwrap();
        if name.contains(".fixed.") {
            continue;
        }
        let twin = path.with_extension(format!("fixed.{}", path.extension().unwrap().display()));
        let expected = fs::read_to_string(if twin.exists() { &twin } else { &path }).unwrap();
        let flag = if name.contains("unsafe") {
            "--unsafe-fixes "
        } else {
            ""
        };
        project.write(name, fs::read(&path).unwrap());

        project.run(&format!("fix {flag}{name}")).exits(0);

        assert_eq!(project.read(name), expected, "{name}");
        count += 1;
    }
    assert!(count > 10);
}

#[test]
fn right_drawings_stay_and_slips_get_their_authors_repair() {
    assert_right("harm");
}

#[test]
fn every_pen_and_kind_of_slip_is_mended() {
    assert_right("reach");
}
