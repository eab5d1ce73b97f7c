"""Diagrams as boxmend reads them, and the places in them where an operation makes sense."""

from __future__ import annotations

import json
import random
import subprocess
import sys
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Place = tuple[int, int]
# From, to, heads and label. A box is named by its words, and an end that is no box is None.
Arc = tuple[str | None, str | None, str, str]

HEADS = {"▼▽↓v∨": (1, 0), "▲△↑^∧": (-1, 0), "▶►▷→>": (0, 1), "◀◄◁←<": (0, -1)}
BARS, LINES = "│|┃║┆┊╎", "─-━═┄┈╌"
CROSSINGS = "┼╋╬╪╫+"
RULE_STARTS, COLUMN_STARTS = "├┣╠╟╞┝┠+", "┬┳╦╤╥┯┰" + CROSSINGS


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
        starts = (
            glyph(row, box["left"]) + glyph(row, box["left"] + 1) for row in inner
        )
        return any(two[0] in RULE_STARTS and two[1] in LINES for two in starts)

    def has_columns(box: Json) -> bool:
        return any(
            glyph(box["top"], column) in COLUMN_STARTS
            and all(
                glyph(row, column) in BARS + CROSSINGS
                for row in range(box["top"] + 1, box["bottom"])
            )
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
    yield from in_box(
        "deleteTableColumn", lambda box: box["is_leaf"] and has_columns(box)
    )
    yield from in_box("tidy", lambda _: True)
    yield from in_box("toAscii", lambda box: glyph(box["top"], box["left"]) > "~")
    yield from in_box("toUnicode", lambda box: glyph(box["top"], box["left"]) <= "~")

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
