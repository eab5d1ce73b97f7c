"""Apply each drawing operation at a random place in many sound diagrams, and judge the results.

The edits come from the language server. They are judged by `boxmend graph` and `boxmend check`,
against this script's own idea of each title. docs/quality.md gives the method and the figures.
"""

from __future__ import annotations

import argparse
import json
import random
import sys
from collections import Counter, defaultdict
from pathlib import Path

from operation_trials import Diagram, Json, Trial, places, read_all
from operation_verdicts import does_what_it_says

from server import Client, server

KIND = "refactor.rewrite.boxmend."
FENCE = "`" * 12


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


def repeated(trial: Trial, after: Diagram) -> Trial:
    """The same operation in the same box of its result."""
    index = trial.before.boxes.index(trial.box or {})
    box = after.boxes[index % len(after.boxes)]
    return Trial(
        trial.source, trial.kind, after, (box["top"] + 1, box["left"] + 1), box
    )


def show(trial: Trial, verdict: str) -> None:
    before = trial.before.text.split("\n")[1:-2]
    after = trial.after.text.split("\n")[1:-2] if trial.after else []
    line, column = trial.place
    print(f"## {trial.source} {trial.title} at {line}:{column + 1}: {verdict}")
    print(*before, *["=>", *after] * bool(after), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "corpus", type=Path, help="a folder with a sound.jsonl of id, info, text"
    )
    parser.add_argument("--binary", type=Path, default=Path("target/release/boxmend"))
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kinds", help="only these, such as connect,moveUp")
    parser.add_argument("--sample", type=int, help="only this many diagrams")
    parser.add_argument(
        "--max-rows", type=int, default=10**6, help="show none that is taller"
    )
    parser.add_argument(
        "--need",
        type=float,
        default=0,
        help="exit 1 if a kind is offered below this per cent",
    )
    for verdict in ("right", "refused", "wrong"):
        parser.add_argument(
            f"--show-{verdict}", type=int, default=0, metavar="N", help="of each kind"
        )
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
        again = [
            repeated(it, it.after) for it in trials if it.kind == "tidy" and it.after
        ]
        for trial in again:
            ask(client, trial, random.Random(0))
    unsettled = {trial.source for trial in again if trial.after}

    tally: dict[str, Counter[str]] = defaultdict(Counter)
    for trial in trials:
        if trial.after is None:
            verdict = (
                "right"
                if trial.refusal.startswith("This diagram is tidy")
                else "refused"
            )
        else:
            is_right = (
                trial.after.findings <= trial.before.findings
                and does_what_it_says(trial, trial.after)
                and not (trial.kind == "tidy" and trial.source in unsettled)
            )
            verdict = "right" if is_right else "wrong"
        tally[trial.kind][verdict] += 1
        if trial.before.text.count("\n") <= args.max_rows + 2 and (
            trial.after or verdict != "right"
        ):
            tally[trial.kind][f"short {verdict}"] += 1
            if tally[trial.kind][f"short {verdict}"] <= getattr(
                args, f"show_{verdict}"
            ):
                show(trial, f"{verdict} {trial.refusal}")
    print(f"{len(sources[: args.sample])} diagrams\n{'':18}places offered  wrong")
    is_good = True
    for kind, counts in [
        *sorted(tally.items()),
        ("all", sum(tally.values(), Counter())),
    ]:
        total = counts["right"] + counts["wrong"] + counts["refused"]
        offered = 100 * (total - counts["refused"]) / total
        is_good &= offered >= args.need and not counts["wrong"]
        print(f"{kind:18}{total:6}{offered:7.1f}%{counts['wrong']:7}")
    sys.exit(not is_good)


if __name__ == "__main__":
    main()
