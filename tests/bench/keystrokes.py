"""Type in the corpus's diagrams, key by key, through the server with live realign on.

docs/typing.md gives the method and the figures. The protocol client and the judges are those that
come with the corpus, and share nothing with boxmend.
"""

from __future__ import annotations

import argparse
import importlib
import json
import os
import random
import re
import shlex
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

Case = dict[str, Any]
BACKSPACE = "\b"
URI = "untitled:typed.md"
RIGHT = ("right", "made room", "left as typed")
# The end of a word that has some more of the drawing to its right.
WORD_END = re.compile(r"[^\W\d_]{2}(?= .*[|+/\\>\u2500-\u257f])")
MARK = re.compile(r"(?<!\w)[/\\_~.,'`*#!:](?!\w)")
STROKE = re.compile(r"[|+/\\\u2502-\u257f]")


def units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


class Editor:
    """Lets each key change the text, and then applies the server's answer."""

    def __init__(self, bench: Path, binary: Path) -> None:
        sys.path.insert(0, str(bench))
        self.lsp, self.quality, self.joints, self.wcwidth = map(
            importlib.import_module, ("lsp", "quality", "joints", "wcwidth")
        )
        self.client = self.lsp.Client(shlex.join([str(binary), "server"]))
        self.version = 0
        self.before = self.after = self.opening = self.closing = ""

    def open(self, case: Case, before: str, after: str) -> None:
        """Opens the case's fence around two texts, with the cursor between them."""
        opening, *_, closing, _ = self.quality.as_markdown(case, False).split("\n")
        self.opening, self.closing = opening + "\n", closing + "\n"
        self.before, self.after = self.opening + before, after + self.closing
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": URI}})
        self.version = 1
        self.client.open(URI, self.before + self.after)

    def drawing(self) -> str:
        return (self.before + self.after)[len(self.opening) : -len(self.closing)]

    def cursor(self) -> dict[str, int]:
        return {
            "line": self.before.count("\n"),
            "character": units(self.before.split("\n")[-1]),
        }

    def type(self, keys: str) -> None:
        for key in keys:
            end = self.cursor()
            if key == BACKSPACE:
                self.before, key = self.before[:-1], ""
            span = {"start": self.cursor(), "end": end}
            self.before += key
            self.change([{"range": span, "newText": key}])
            self.realign(key)

    def change(self, edits: list[Case]) -> None:
        self.version += 1
        changes = [
            {"range": edit["range"], "text": edit["newText"]}
            for edit in reversed(edits)
        ]
        document = {"uri": URI, "version": self.version}
        params = {"textDocument": document, "contentChanges": changes}
        self.client.notify("textDocument/didChange", params)

    def realign(self, key: str) -> None:
        cursor = self.cursor()
        options = {"tabSize": 4, "insertSpaces": True}
        params = {
            "textDocument": {"uri": URI},
            "position": cursor,
            "ch": key,
            "options": options,
        }
        edits = self.client.request("textDocument/onTypeFormatting", params)
        if edits:
            self.change(edits)
            place = (cursor["line"], cursor["character"])
            ends = [
                (e["range"]["end"]["line"], e["range"]["end"]["character"])
                for e in edits
            ]
            carrying = [
                edit for edit, end in zip(edits, ends, strict=True) if end <= place
            ]
            text = self.lsp.apply_edits(self.before + self.after, edits)
            self.before = self.lsp.apply_edits(self.before, carrying)
            self.after = text[len(self.before) :]

    def touches(self, text: str) -> Counter[tuple[int, str, int, str]]:
        """Each sign that is in no word, with each stroke that it touches in the next row."""
        rows = text.split("\n")

        def found(pattern: re.Pattern[str], row: str) -> dict[int, str]:
            return {
                self.wcwidth.wcswidth(row[: m.start()]): m[0]
                for m in pattern.finditer(row)
            }

        return Counter(
            (index, mark, 3 * down + side, strokes[column + side])
            for index, row in enumerate(rows)
            for down in (-1, 1)
            if 0 <= index + down < len(rows)
            for strokes in [found(STROKE, rows[index + down])]
            for column, mark in found(MARK, row).items()
            for side in (-1, 0, 1)
            if column + side in strokes
        )


def retype(editor: Editor, case: Case) -> str | None:
    """Types a whole diagram into an empty fence."""
    editor.open(case, "", "\n")
    editor.type(case["text"].removesuffix("\n"))
    return "right" if editor.drawing() == case["text"] else "changed"


def relabel(editor: Editor, case: Case) -> str | None:
    """Makes the case's edit of a label in its sound original, and judges that as a repair."""
    old, new = case["want"], case["text"]
    start = len(os.path.commonprefix([old, new]))
    kept = len(os.path.commonprefix([old[start:][::-1], new[start:][::-1]]))
    end = len(old) - kept
    editor.open(case, old[:end], old[end:])
    editor.type(BACKSPACE * (end - start) + new[start : len(new) - kept])
    typed = editor.drawing()
    outcome = editor.quality.Outcome(case | {"set": "typing"}, typed, typed, None)
    return str(editor.quality.fault(outcome) or "right")


def lengthen(editor: Editor, case: Case) -> str | None:
    """Types six letters after a word. Whatever touched before must touch still, unless the keys
    themselves parted it."""
    text, keys = case["text"], "abcdef"
    ends = [match.end() for match in WORD_END.finditer(text)]
    if not ends:
        return None
    at = random.Random(case["id"]).choice(ends)
    editor.open(case, text[:at], text[at:])
    editor.type(keys)
    raw, typed, judge = text[:at] + keys + text[at:], editor.drawing(), editor.joints
    if typed == raw:
        return "left as typed"
    if judge.words(typed) != judge.words(raw):
        return "text damaged"
    if not judge.joints(text) & judge.joints(raw) <= judge.joints(typed):
        return "joint broken"
    if not editor.touches(text) & editor.touches(raw) <= editor.touches(typed):
        return "sign parted"
    return "made room" if judge.joints(text) <= judge.joints(typed) else "left as typed"


TRIALS: dict[str, tuple[str, Callable[[Editor, Case], str | None]]] = {
    "retype": ("sound", retype),
    "relabel": ("typing", relabel),
    "lengthen": ("drawn", lengthen),
}


def sample(corpus: Path, name: str, count: int) -> Iterator[Case]:
    lines = (corpus / f"{name}.jsonl").read_text("utf-8").split("\n")[:-1]
    random.Random(0).shuffle(lines)
    return map(json.loads, lines[:count])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bench", type=Path, help="the folder with corpus/ and lsp.py")
    parser.add_argument("--binary", type=Path, default=Path("target/release/boxmend"))
    parser.add_argument(
        "trials", nargs="+", metavar="TRIAL=COUNT", help=", ".join(TRIALS)
    )
    parser.add_argument("--show", action="store_true", help="print each failure")
    parser.add_argument(
        "--need", type=float, default=0, help="exit 1 below this per cent"
    )
    args = parser.parse_intermixed_args()

    editor, is_short = Editor(args.bench, args.binary), False
    for name, count in (trial.split("=") for trial in args.trials):
        source, trial = TRIALS[name]
        outcomes = Counter[str]()
        for case in sample(args.bench / "corpus", source, int(count)):
            outcome = trial(editor, case)
            outcomes.update([outcome] if outcome else [])
            if args.show and outcome and outcome not in RIGHT:
                was = case.get("want", case["text"])
                print(
                    f"## {name} {case['id']}: {outcome}\n{was}-- became\n{editor.drawing()}"
                )
        right, total = sum(outcomes[own] for own in RIGHT), outcomes.total()
        notes = ", ".join(
            f"{number} {outcome}" for outcome, number in outcomes.most_common()
        )
        print(
            f"{name:9}{right:5} /{total:5} {100 * right / total:6.1f}%  {notes}",
            flush=True,
        )
        is_short |= 100 * right / total < args.need
    editor.client.close()
    sys.exit(is_short)


if __name__ == "__main__":
    main()
