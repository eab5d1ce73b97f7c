use crate::{findings, fixed, fixture};

#[test]
fn ordinary_drawings_and_lookalikes_have_no_finding_and_no_fix() {
    for name in ["ordinary.md", "not-diagrams.md"] {
        let page = fixture(name);
        assert_eq!(findings(name, &page, ""), [""; 0], "{name}");
        assert_eq!(fixed(name, &page, "--unsafe-fixes"), page);
    }
}

#[test]
fn the_strict_profile_takes_no_tree_table_or_message_for_a_diagram() {
    // A circuit's gates are boxes, and its wires do end at nothing.
    let page = fixture("not-diagrams.md");
    let without_circuit: Vec<&str> = page
        .split("\n\n")
        .filter(|block| !block.contains("q0:"))
        .collect();
    assert_eq!(
        findings("a.md", &without_circuit.join("\n\n"), "--strict"),
        [""; 0]
    );
}
