"""What each operation's title promises, in terms of the graph before and after."""

from __future__ import annotations

from collections import Counter

from operation_trials import Diagram, Trial, arc

NEW = "New"
STEPS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}


def does_what_it_says(trial: Trial, after: Diagram) -> bool:
    kind, before = trial.kind, trial.before
    own = trial.box["name"] if trial.box else None
    lost, gained = before.names() - after.names(), after.names() - before.names()
    removed, added = before.arcs - after.arcs, after.arcs - before.arcs
    if kind.startswith("addBox"):
        is_party = not added and kind == "addBoxRight"
        is_joined = added == Counter([(own, NEW, "to", "")]) and gained[NEW] == 1
        return (
            set(gained) == {NEW} and (is_joined or is_party) and not (lost or removed)
        )
    if kind == "drawBox":
        # A caption that goes into the new box may have been its old parent's text.
        is_joined_alike = before.arcs.total() == after.arcs.total()
        return len(after.boxes) == len(before.boxes) + 1 and is_joined_alike
    if kind == "deleteBox":
        is_own = all(own in (start, end) for start, end, _, _ in removed)
        return set(lost) == {own} and is_own and not (gained or added)
    if kind == "insertBox":
        bridged = Counter(
            arc(start, end, heads, label + more)
            for start, middle, heads, label in added.elements()
            for other, end, _, more in added.elements()
            if middle == other == NEW
        )
        is_bridged = bridged == removed or any(
            heads != "to" for _, _, heads, _ in removed
        )
        return (
            gained == Counter([NEW])
            and not lost
            and added.total() > removed.total()
            and is_bridged
        )
    if kind in ("removeLine", "deleteTableRow", "deleteTableColumn") and lost:
        (name,) = gained or [None]
        renamed = Counter(
            arc(
                name if start == own else start,
                name if end == own else end,
                heads,
                label,
            )
            for start, end, heads, label in removed.elements()
        )
        is_less = name is not None and Counter(name.split()) < Counter(str(own).split())
        return lost == Counter([own]) and is_less and renamed == added
    if lost or gained:
        return False
    if kind in ("toAscii", "toUnicode"):
        return all(None in own[:2] for own in removed + added)
    if kind == "connect":
        if added.total() != 1 or removed:
            return False
        ((start, end, heads, label),) = added
        name = trial.title.removeprefix("Connect to ").split()[0].rstrip("…")
        is_named = end == "" or name in str(end)
        return (start, heads, label) == (own, "to", "") and is_named
    if kind == "deleteConnector":
        return bool(removed) and not added
    if kind == "reverseArrow":
        flipped = Counter(
            arc(b, a, heads, label) for a, b, heads, label in removed.elements()
        )
        return flipped == added and (
            bool(added) or any(a == b for a, b, _, _ in before.arcs)
        )
    return not (removed or added) and has_new_shape(trial, after)


def has_new_shape(trial: Trial, after: Diagram) -> bool:
    """Whether the box at the cursor has moved, grown or shrunk as the title says."""
    box, kind = trial.box, trial.kind
    assert box
    twins = [other for other in after.boxes if other["name"] == box["name"]]
    if kind.startswith("move"):
        lines, columns = STEPS[kind.removeprefix("move")]
        moved = box["top"] + lines, box["left"] + columns, box["width"], box["height"]
        return any(
            (it["top"], it["left"], it["width"], it["height"]) == moved for it in twins
        )
    size = "width" if kind.endswith(("Column", "fitBox")) else "height"
    if kind.startswith("add"):
        return any(other[size] > box[size] for other in twins)
    if kind.startswith(("delete", "remove", "fit")):
        return any(other[size] < box[size] for other in twins)
    return True
