"""Delete one glyph from each of many sound diagrams, and count how often boxmend sees where.

The glyphs to delete are chosen by a tracer of this script's own, which shares nothing with
boxmend. docs/score.md gives the method and the figures.
"""

from __future__ import annotations

import argparse
import json
import random
import subprocess
import sys
import tempfile
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Place = tuple[int, int]
Cells = dict[Place, str]

UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)
DRAWING_TAGS = ("", "text", "txt", "plain", "plaintext")
HEAD_BACKS = {"▼▽↓v": UP, "▲△↑^": DOWN, "▶►▷→>": LEFT, "◀◄◁←<": RIGHT}
NAMED_WAYS = {
    "UP": {UP},
    "DOWN": {DOWN},
    "LEFT": {LEFT},
    "RIGHT": {RIGHT},
    "VERTICAL": {UP, DOWN},
    "HORIZONTAL": {LEFT, RIGHT},
}


def port_table() -> dict[str, frozenset[Place]]:
    table = {"-": {LEFT, RIGHT}, "|": {UP, DOWN}, "+": {UP, DOWN, LEFT, RIGHT}}
    for glyph in map(chr, range(0x2500, 0x2571)):
        words = unicodedata.name(glyph).split()
        table[glyph] = {way for word in words for way in NAMED_WAYS.get(word, ())}
    table |= {head: {back} for heads, back in HEAD_BACKS.items() for head in heads}
    return {glyph: frozenset(ways) for glyph, ways in table.items()}


PORTS = port_table()


@dataclass(frozen=True)
class Mutant:
    kind: str
    source: str
    original: str
    text: str
    row: int


def ports(cells: Cells, place: Place) -> frozenset[Place]:
    return PORTS.get(cells.get(place, " "), frozenset())


def moved(place: Place, way: Place) -> Place:
    return place[0] + way[0], place[1] + way[1]


def is_joined(cells: Cells, place: Place, way: Place) -> bool:
    back = (-way[0], -way[1])
    return way in ports(cells, place) and back in ports(cells, moved(place, way))


def run_from(cells: Cells, place: Place, way: Place) -> Iterator[Place]:
    while is_joined(cells, place, way):
        place = moved(place, way)
        yield place


def rectangles(cells: Cells) -> Iterator[tuple[Place, Place]]:
    """The top left and bottom right corners of each unbroken box, and of each whole table."""
    for (top, left), glyph in cells.items():
        corner = (top, left)
        is_first = not is_joined(cells, corner, LEFT) and not is_joined(
            cells, corner, UP
        )
        if glyph == "+" and is_first or ports(cells, corner) == {DOWN, RIGHT}:
            *_, (_, right) = corner, *run_from(cells, corner, RIGHT)
            *_, (bottom, _) = corner, *run_from(cells, corner, DOWN)
            last = (bottom, right)
            if (
                bottom > top + 1
                and right > left + 2
                and last in run_from(cells, (top, right), DOWN)
                and last in run_from(cells, (bottom, left), RIGHT)
            ):
                yield corner, last


def is_operator(cells: Cells, head: Place) -> bool:
    """Whether a head is that of `->`, `-->` or `<--`, which are mostly code and compilers' notes."""
    back = {">": LEFT, "<": RIGHT}.get(cells[head])
    return back is not None and [cells[at] for at in run_from(cells, head, back)] in (
        ["-"],
        ["-"] * 2,
    )


def targets(cells: Cells) -> dict[str, list[Place]]:
    """The walls, the corners, and the pieces of shaft that are joined at both ends."""
    found: dict[str, list[Place]] = {"wall": [], "corner": [], "shaft": []}
    outlines: set[Place] = set()
    for (top, left), (bottom, right) in rectangles(cells):
        walls = [
            (row, column) for row in range(top + 1, bottom) for column in (left, right)
        ]
        found["wall"] += [place for place in walls if ports(cells, place) == {UP, DOWN}]
        found["corner"] += [
            (row, column) for row in (top, bottom) for column in (left, right)
        ]
        outlines.update(walls)
        outlines.update(
            (row, column) for row in (top, bottom) for column in range(left, right + 1)
        )
    # A shaft is what leads to an arrowhead, however it turns and forks on the way.
    heads = [
        place
        for place, glyph in cells.items()
        if any(glyph in kin for kin in HEAD_BACKS)
    ]
    heads = [head for head in heads if not is_operator(cells, head)]
    seen, pending = set(heads), heads
    while pending:
        place = pending.pop()
        ways = [way for way in (UP, DOWN, LEFT, RIGHT) if is_joined(cells, place, way)]
        if ways in ([UP, DOWN], [LEFT, RIGHT]) and len(ports(cells, place)) == 2:
            found["shaft"].append(place)
        reached = sorted({moved(place, way) for way in ways} - seen - outlines)
        seen.update(reached)
        pending += reached
    return found


def is_narrow(text: str) -> bool:
    """Whether each character takes one column, so that an index is a column."""
    return all(
        unicodedata.east_asian_width(glyph) not in "WF"
        and unicodedata.category(glyph)[0] not in "MC"
        for glyph in text.replace("\n", "")
    )


def mutants(source: str, text: str, chance: random.Random) -> Iterator[Mutant]:
    rows = text.split("\n")
    cells = {(r, c): glyph for r, row in enumerate(rows) for c, glyph in enumerate(row)}
    for kind, places in targets(cells).items():
        # Cutting a piece out of a horizontal shaft would only shorten it.
        for way, filler in (("blanked", " "), ("cut", ""))[
            : 1 if kind == "shaft" else 2
        ]:
            if places:
                row, column = chance.choice(places)
                damaged = rows[row][:column] + filler + rows[row][column + 1 :]
                mutated = "\n".join([*rows[:row], damaged, *rows[row + 1 :]])
                yield Mutant(f"{kind} {way}", source, text, mutated, row)


def reported_rows(binary: Path, texts: list[str]) -> list[set[int]]:
    """The rows, from 0, on which boxmend reports something in each text."""
    fence = "`" * 12
    with tempfile.TemporaryDirectory() as folder:
        for index, text in enumerate(texts):
            Path(folder, f"{index}.md").write_text(f"{fence}\n{text}{fence}\n", "utf-8")
        command = [
            str(binary),
            "check",
            "--isolated",
            "--output-format",
            "json",
            folder,
        ]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{binary} ended with status {done.returncode}: {done.stderr}")
    rows: list[set[int]] = [set() for _ in texts]
    for finding in json.loads(done.stdout):
        rows[int(Path(finding["path"]).stem)].add(finding["line"] - 2)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=Path, help="a folder with a sound.jsonl of id, info, text"
    )
    parser.add_argument("--binary", type=Path, default=Path("target/release/boxmend"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--need", type=float, default=0, help="exit 1 below this per cent"
    )
    parser.add_argument(
        "--show", type=int, default=0, help="print this many misses of each kind"
    )
    args = parser.parse_args()

    chance = random.Random(args.seed)
    lines = (args.corpus / "sound.jsonl").read_text("utf-8").split("\n")
    cases = [json.loads(line) for line in lines if line]
    made = [
        mutant
        for case in cases
        if case["info"].lower() in DRAWING_TAGS and is_narrow(case["text"])
        for mutant in mutants(case["id"], case["text"], chance)
    ]
    if not made:
        sys.exit(f"{args.corpus} has no diagram with a box or an arrow")
    before = reported_rows(args.binary, [mutant.original for mutant in made])
    after = reported_rows(args.binary, [mutant.text for mutant in made])
    seen: dict[str, list[bool]] = defaultdict(list)
    for mutant, old, new in zip(made, before, after, strict=True):
        is_seen = any(abs(row - mutant.row) <= 1 for row in new - old)
        seen[mutant.kind].append(is_seen)
        if not is_seen and seen[mutant.kind].count(False) <= args.show:
            rows = mutant.text.split("\n")[max(mutant.row - 3, 0) : mutant.row + 4]
            print(
                f"## {mutant.source}: {mutant.kind}, row {mutant.row}", *rows, sep="\n"
            )
    everything = [is_seen for results in seen.values() for is_seen in results]
    for kind, results in [*sorted(seen.items()), ("all", everything)]:
        print(
            f"{kind:15}{sum(results):5} /{len(results):5} {100 * sum(results) / len(results):6.1f}%"
        )
    sys.exit(100 * sum(everything) / len(everything) < args.need)


if __name__ == "__main__":
    main()
