"""Apply each drawing operation at a random place in many sound diagrams, and judge the results.

The edits come from the language server. They are judged by `boxmend graph` and `boxmend check`,
against this script's own idea of each title. docs/quality.md gives the method and the figures.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from server import Client, server

Json = dict[str, Any]
Place = tuple[int, int]
# From, to, heads and label. A box is named by its words, and an end that is no box is None.
Arc = tuple[str | None, str | None, str, str]

KIND = "refactor.rewrite.boxmend."
FENCE = "`" * 12
NEW = "New"
INVOKED = 1
STEPS = {"Left": (0, -1), "Right": (0, 1), "Up": (-1, 0), "Down": (1, 0)}
HEADS = {"▼▽↓v∨": (1, 0), "▲△↑^∧": (-1, 0), "▶►▷→>": (0, 1), "◀◄◁←<": (0, -1)}
BARS, LINES = "│|┃║┆┊╎", "─-━═┄┈╌"
RULE_STARTS, COLUMN_STARTS = "├┣╠╟╞┝┠+", "┬┳╦╤╥┯┰┼╋╬╪╫+"


@dataclass
class Diagram:
    """A block in a file of its own, as boxmend reads it."""

    text: str
    boxes: list[Json] = field(default_factory=list)
    arcs: Counter[Arc] = field(default_factory=Counter)
    findings: int = 0

    def names(self) -> Counter[str]:
        return Counter(box["name"] for box in self.boxes)

    def cells(self) -> dict[Place, tuple[str, int]]:
        """The glyph at each line and column, from 0, with its UTF-16 offset."""
        cells = {}
        for line, row in enumerate(self.text.split("\n")):
            column = offset = 0
            for glyph in row:
                if unicodedata.category(glyph) not in ("Mn", "Cf"):
                    cells[line, column] = (glyph, offset)
                    column += 1 + (unicodedata.east_asian_width(glyph) in "WF")
                offset += len(glyph.encode("utf-16-le")) // 2
        return cells


@dataclass
class Trial:
    source: str
    kind: str
    before: Diagram
    place: Place
    box: Json | None
    title: str = ""
    refusal: str = ""
    after: Diagram | None = None


def read_all(binary: Path, diagrams: list[Diagram]) -> None:
    def run(*arguments: str) -> str:
        command = [str(binary), *arguments, "--isolated", folder]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode not in (0, 1):
            sys.exit(f"{binary} ended with status {done.returncode}: {done.stderr}")
        return done.stdout

    with tempfile.TemporaryDirectory() as folder:
        for index, diagram in enumerate(diagrams):
            Path(folder, f"{index}.md").write_text(diagram.text, "utf-8")
        graphs, findings = run("graph"), run("check", "--output-format", "json")
    for finding in json.loads(findings):
        diagrams[int(Path(finding["path"]).stem)].findings += 1
    for graph in map(json.loads, filter(None, graphs.split("\n"))):
        diagram, boxes = diagrams[int(Path(graph["path"]).stem)], graph["boxes"]
        for box in boxes:
            box["name"] = " ".join(sorted(box["label"].split()))
            box["drawing"] = graph["line"] - 1
            box["top"], box["left"] = box["line"] - 1, box["column"] - 1
            box["bottom"] = box["top"] + box["height"] - 1
            box["right"] = box["left"] + box["width"] - 1
            box["is_leaf"] = all(other["parent"] != box["id"] for other in boxes)
        diagram.boxes += boxes
        names = {None: None, **{box["id"]: box["name"] for box in boxes}}
        for edge in graph["edges"]:
            ends = names[edge["from"]], names[edge["to"]]
            diagram.arcs[arc(*ends, edge["heads"], edge["label"])] += 1


def arc(start: str | None, end: str | None, heads: str, label: str) -> Arc:
    if heads != "to" and repr(end) < repr(start):
        start, end = end, start
    return start, end, heads, label


def holds(box: Json, place: Place) -> bool:
    return bool(
        box["top"] <= place[0] <= box["bottom"]
        and box["left"] <= place[1] <= box["right"]
    )


def places(source: str, diagram: Diagram, chance: random.Random) -> Iterator[Trial]:
    """One place for each operation that makes sense somewhere in a diagram."""
    cells, boxes = diagram.cells(), diagram.boxes

    def glyph(line: int, column: int) -> str:
        return cells.get((line, column), (" ", 0))[0]

    def in_box(kind: str, suits: Callable[[Json], bool]) -> Iterator[Trial]:
        if fit := [box for box in boxes if suits(box)]:
            box = chance.choice(fit)
            yield Trial(source, kind, diagram, (box["top"] + 1, box["left"] + 1), box)

    def has_rule(box: Json) -> bool:
        inner = range(box["top"] + 1, box["bottom"])
        starts = (glyph(row, box["left"]) + glyph(row, box["left"] + 1) for row in inner)
        return any(a in RULE_STARTS and b in LINES for a, b in starts)

    def has_columns(box: Json) -> bool:
        return any(
            glyph(box["top"], column) in COLUMN_STARTS
            and glyph(box["top"] + 1, column) in BARS
            for column in range(box["left"] + 1, box["right"])
        )

    def has_space(box: Json, axis: int) -> bool:
        """Whether there is slack above (0) or left of (1) a box: a blank margin, or else a band
        right across its drawing that holds only plain line, and more of it than an arrow needs."""
        plain, need = ((BARS, 2), (LINES, 3))[axis]
        first, own = ((box["drawing"], box["top"]), (0, box["left"]))[axis]
        taken = {
            at[axis]
            for at, (found, _) in cells.items()
            if found not in " " + plain and at[0] > 0
        }
        sides = (("top", "bottom"), ("left", "right"))[axis]
        for leaf in (other for other in boxes if other["is_leaf"]):
            taken.update(range(leaf[sides[0]], leaf[sides[1]]))
        bands = [range(at, at + need) for at in range(first, own - need + 1)]
        margin = [range(first, first + 1)] * (own > first)
        return any(taken.isdisjoint(band) for band in bands + margin)

    def has_slack(box: Json) -> bool:
        rows = range(box["top"] + 1, box["bottom"])
        last = range(box["right"] - 4, box["right"])
        is_blank = all(glyph(row, column) == " " for row in rows for column in last)
        return bool(is_blank and box["is_leaf"] and box["name"])

    def is_apart(box: Json) -> bool:
        return any(
            other["drawing"] == box["drawing"]
            and not holds(other, (box["top"], box["left"]))
            and not holds(box, (other["top"], other["left"]))
            for other in boxes
        )

    for kind in ("addBoxRight", "addBoxBelow", "moveRight", "moveDown", "deleteBox"):
        yield from in_box(kind, lambda _: True)
    yield from in_box("drawBox", lambda _: True)
    yield from in_box("fitBox", has_slack)
    yield from in_box("moveLeft", lambda box: has_space(box, 1))
    yield from in_box("moveUp", lambda box: has_space(box, 0))
    yield from in_box("connect", is_apart)
    yield from in_box("addLine", lambda _: True)
    yield from in_box("removeLine", lambda box: box["is_leaf"] and box["height"] > 3)
    yield from in_box("addTableRow", lambda box: has_rule(box) or has_columns(box))
    yield from in_box("deleteTableRow", lambda box: box["is_leaf"] and has_rule(box))
    yield from in_box("addTableColumn", has_columns)
    yield from in_box("deleteTableColumn", lambda box: box["is_leaf"] and has_columns(box))
    for kind in ("tidy", "toAscii", "toUnicode"):
        is_ascii = kind == "toUnicode"
        yield from in_box(
            kind,
            lambda box: kind == "tidy"
            or glyph(box["top"], box["left"]).isascii() == is_ascii,
        )

    def points_at_box(place: Place, way: Place) -> bool:
        ahead = [(place[0] + way[0] * by, place[1] + way[1] * by) for by in (1, 2)]
        behind = glyph(place[0] - way[0], place[1] - way[1])
        return behind in (BARS if way[0] else LINES) and any(
            not holds(box, place) and any(holds(box, at) for at in ahead)
            for box in boxes
        )

    heads = [
        at
        for at, (found, _) in cells.items()
        for kin, way in HEADS.items()
        if found in kin and points_at_box(at, way)
    ]
    kinds = {heads for _, _, heads, _ in diagram.arcs}
    for kind in ("insertBox", "deleteConnector", "reverseArrow"):
        if heads and (kind != "reverseArrow" or "both" not in kinds):
            yield Trial(source, kind, diagram, chance.choice(heads), None)


def ask(client: Client, trial: Trial, chance: random.Random) -> None:
    uri, text = "untitled:diagram.md", trial.before.text
    client.open(uri, "markdown", text)
    cells = trial.before.cells()

    def position(line: int, column: int, after: int = 0) -> Json:
        offset = cells.get((line, column), ("", column))[1]
        return {"line": line, "character": offset + after}

    start = end = position(*trial.place)
    if trial.kind == "drawBox" and (box := trial.box):
        start = position(box["top"], box["left"])
        end = position(box["bottom"], box["right"], after=1)
    params = {
        "textDocument": {"uri": uri},
        "range": {"start": start, "end": end},
        "context": {"diagnostics": [], "only": [KIND + trial.kind]},
    }
    action = chance.choice(client.request("textDocument/codeAction", params))
    client.send("textDocument/didClose", {"textDocument": {"uri": uri}})
    trial.title = action["title"]
    if "disabled" in action:
        trial.refusal = action["disabled"]["reason"]
    else:
        trial.after = Diagram(edited(text, action["edit"]["changes"][uri]))


def edited(text: str, edits: list[Json]) -> str:
    rows = [row.encode("utf-16-le") for row in text.splitlines(keepends=True)]
    whole = b"".join(rows)
    for edit in reversed(edits):
        start, end = (
            sum(map(len, rows[: at["line"]])) + 2 * at["character"]
            for at in (edit["range"]["start"], edit["range"]["end"])
        )
        whole = whole[:start] + edit["newText"].encode("utf-16-le") + whole[end:]
    return whole.decode("utf-16-le")


def does_what_it_says(trial: Trial, after: Diagram) -> bool:
    kind, before = trial.kind, trial.before
    own = trial.box["name"] if trial.box else None
    lost, gained = before.names() - after.names(), after.names() - before.names()
    removed, added = before.arcs - after.arcs, after.arcs - before.arcs
    if kind.startswith("addBox"):
        is_party = not added and kind == "addBoxRight"
        is_joined = added == Counter([(own, NEW, "to", "")]) and gained[NEW] == 1
        return set(gained) == {NEW} and (is_joined or is_party) and not (lost or removed)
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
        is_bridged = bridged == removed or any(heads != "to" for _, _, heads, _ in removed)
        return gained == Counter([NEW]) and not lost and added.total() > removed.total() and is_bridged
    if kind in ("removeLine", "deleteTableRow", "deleteTableColumn") and lost:
        (name,) = gained or [None]
        renamed = Counter(
            arc(name if start == own else start, name if end == own else end, heads, label)
            for start, end, heads, label in removed.elements()
        )
        is_less = name is not None and Counter(name.split()) < Counter(str(own).split())
        return lost == Counter([own]) and is_less and renamed == added
    if lost or gained:
        return False
    if kind in ("toAscii", "toUnicode"):
        return all(None in own[:2] for own in removed + added)
    if kind == "connect":
        (start, end, heads, label), *more = [*added.elements(), *[(None, None, "", "")] * (not added)]
        name = trial.title.removeprefix("Connect to ").split()[0].rstrip("…")
        is_named = end == "" or name in str(end)
        return (start, heads, label) == (own, "to", "") and is_named and not (more or removed)
    if kind == "deleteConnector":
        return bool(removed) and not added
    if kind == "reverseArrow":
        flipped = Counter(arc(b, a, heads, label) for a, b, heads, label in removed.elements())
        return flipped == added and (bool(added) or any(a == b for a, b, _, _ in before.arcs))
    return not (removed or added) and has_new_shape(trial, after)


def has_new_shape(trial: Trial, after: Diagram) -> bool:
    """Whether the box at the cursor has moved, grown or shrunk as the title says."""
    box, kind = trial.box, trial.kind
    assert box
    twins = [other for other in after.boxes if other["name"] == box["name"]]
    if kind.startswith("move"):
        lines, columns = STEPS[kind.removeprefix("move")]
        moved = box["top"] + lines, box["left"] + columns, box["width"], box["height"]
        return any((it["top"], it["left"], it["width"], it["height"]) == moved for it in twins)
    size = "width" if kind.endswith(("Column", "fitBox")) else "height"
    if kind.startswith("add"):
        return any(other[size] > box[size] for other in twins)
    if kind.startswith(("delete", "remove", "fit")):
        return any(other[size] < box[size] for other in twins)
    return True


def repeated(trial: Trial, after: Diagram) -> Trial:
    """The same operation in the same box of its result."""
    index = trial.before.boxes.index(trial.box or {})
    box = after.boxes[index % len(after.boxes)]
    return Trial(trial.source, trial.kind, after, (box["top"] + 1, box["left"] + 1), box)


def show(trial: Trial, verdict: str) -> None:
    before = trial.before.text.split("\n")[1:-2]
    after = trial.after.text.split("\n")[1:-2] if trial.after else []
    line, column = trial.place
    print(f"## {trial.source} {trial.title} at {line}:{column + 1}: {verdict}")
    print(*before, *["=>", *after] * bool(after), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, help="a folder with a sound.jsonl of id, info, text")
    parser.add_argument("--binary", type=Path, default=Path("target/release/boxmend"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kinds", help="only these, such as connect,moveUp")
    parser.add_argument("--sample", type=int, help="only this many diagrams")
    parser.add_argument("--max-rows", type=int, default=10**6, help="show none that is taller")
    parser.add_argument("--need", type=float, default=0, help="exit 1 if a kind is offered below this per cent")
    for verdict in ("right", "refused", "wrong"):
        parser.add_argument(f"--show-{verdict}", type=int, default=0, metavar="N", help="of each kind")
    args = parser.parse_args()

    lines = (args.corpus / "sound.jsonl").read_text("utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    diagrams = {
        case["id"]: Diagram(f"{FENCE}{case['info']}\n{case['text']}{FENCE}\n")
        for case in cases
        if sum(case["text"].count(corner) for corner in "┌╭╔┏╒╓+.") > 1
    }
    read_all(args.binary, list(diagrams.values()))
    sources = [name for name, diagram in diagrams.items() if len(diagram.boxes) > 1]
    random.Random(args.seed).shuffle(sources)
    trials = [
        trial
        for name in sources[: args.sample]
        for trial in places(name, diagrams[name], random.Random(f"{args.seed}{name}"))
        if not args.kinds or trial.kind in args.kinds.split(",")
    ]
    if not trials:
        sys.exit(f"{args.corpus} has no diagram with two boxes")
    with server(args.binary) as client:
        for trial in trials:
            ask(client, trial, random.Random(f"{args.seed}{trial.source}"))
        read_all(args.binary, [trial.after for trial in trials if trial.after])
        again = [repeated(it, it.after) for it in trials if it.kind == "tidy" and it.after]
        for trial in again:
            ask(client, trial, random.Random(0))
    unsettled = {trial.source for trial in again if trial.after}

    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for trial in trials:
        if trial.after is None:
            verdict = "right" if trial.refusal.startswith("This diagram is tidy") else "refused"
        else:
            is_right = (
                trial.after.findings <= trial.before.findings
                and does_what_it_says(trial, trial.after)
                and not (trial.kind == "tidy" and trial.source in unsettled)
            )
            verdict = "right" if is_right else "wrong"
        tally[trial.kind][verdict] += 1
        if trial.before.text.count("\n") <= args.max_rows + 2 and (trial.after or verdict != "right"):
            tally[trial.kind][f"short {verdict}"] += 1
            if tally[trial.kind][f"short {verdict}"] <= getattr(args, f"show_{verdict}"):
                show(trial, f"{verdict} {trial.refusal}")
    print(f"{len(sources[: args.sample])} diagrams\n{'':18}places offered  wrong")
    is_good = True
    for kind, counts in [*sorted(tally.items()), ("all", sum(tally.values(), Counter()))]:
        total = counts["right"] + counts["wrong"] + counts["refused"]
        offered = 100 * (total - counts["refused"]) / total
        is_good &= offered >= args.need and not counts["wrong"]
        print(f"{kind:18}{total:6}{offered:7.1f}%{counts['wrong']:7}")
    sys.exit(not is_good)


if __name__ == "__main__":
    main()
