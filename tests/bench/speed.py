"""Measure boxmend's speed and memory, each as a ratio in one run. See docs/performance.md."""

from __future__ import annotations

import argparse
import importlib
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

RELEASE = Path(__file__).resolve().parents[2] / "target/release"
CHECK = ["check", "--output-format", "json"]
SETS = ("walls", "tangled", "repairs", "typing", "sound", "lookalike")
ROUNDS = 15
# How many times as long as the baseline each may take.
MAX_CHECK_RATIO = 1.5
MAX_KEYSTROKE_RATIO = 2.0
CROOKED = "┌──────────┐\n│ a label   │\n└────┬─────┘\n     │\n     ▼\n"
SECTION = """## Keeping bees

A *hive* needs a [sheltered spot](#site), water nearby, and `two` visits a month.
Open it on a still, warm day, and work from behind the entrance.

- Look for eggs.
- Count the frames of stores.

```sh
hive inspect --all
```

"""


@dataclass
class Run:
    bench: Path
    scratch: Path
    binary: str
    baseline: str | None
    missed: list[str] = field(default_factory=list)

    def check(self, *paths: Path) -> list[str]:
        return [self.binary, *CHECK, *map(str, paths)]

    def against_baseline(
        self, name: str, measure: Callable[[str], float], limit: float
    ) -> str:
        """Measures each binary in turn, and notes a ratio that is over its limit."""
        binaries = filter(None, (self.binary, self.baseline))
        ours, *theirs = take_turns(*(partial(measure, binary) for binary in binaries))
        line = f"{name}: {statistics.median(ours):.3g} ms"
        if not theirs:
            return line
        if ratio(ours, theirs[0]) > limit:
            self.missed.append(
                f"{name} takes over {limit} times as long as the baseline"
            )
        return f"{line}, {ratio(ours, theirs[0]):.2f}x the baseline"


def fenced(diagram: str) -> str:
    return f"```\n{diagram}```\n\n"


def write(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for index, text in enumerate(texts):
        (folder / f"{index}.md").write_text(text, "utf-8")
    return folder


def take_turns(*measures: Callable[[], float]) -> list[list[float]]:
    """Each measure's figure in each round. They take turns so that noise falls on all alike."""
    rounds = [[measure() for measure in measures] for _ in range(ROUNDS)]
    return [list(own) for own in zip(*rounds)]


def ratio(ours: list[float], theirs: list[float]) -> float:
    """The median of the ratios in each round."""
    return statistics.median(one / other for one, other in zip(ours, theirs))


def milliseconds(command: list[str]) -> float:
    began = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
    if done.returncode not in (0, 1):
        sys.exit(f"{command[0]} ended with status {done.returncode}")
    return 1000 * (time.perf_counter() - began)


def race(*commands: list[str]) -> list[list[float]]:
    return take_turns(*(partial(milliseconds, command) for command in commands))


def megabytes(pid: int, key: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in status if line.startswith(key)) / 1024


def peak_megabytes(command: list[str]) -> float:
    """Measured by GNU time: a child of this process would be charged with Python's own memory."""
    done = subprocess.run(
        ["time", "--format=%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    return int(done.stderr.split()[-1]) / 1024


def corpus(run: Run) -> Iterator[str]:
    lines = (
        line
        for name in SETS
        for line in (run.bench / f"corpus/{name}.jsonl").read_bytes().splitlines()
    )
    diagrams = [
        text for line in lines if "```" not in (text := json.loads(line)["text"])
    ]
    random.Random(1).shuffle(diagrams)
    blocks, texts = cycle(map(fenced, diagrams)), []
    for _ in range(100):
        text = ""
        while len(text.encode()) < 50_000:
            text += next(blocks)
        texts.append(text)
    folder = write(run.scratch / "corpus", texts)
    yield run.against_baseline(
        "5 MB of diagrams",
        lambda binary: milliseconds([binary, *CHECK, str(folder)]),
        MAX_CHECK_RATIO,
    )


def prose(run: Run) -> Iterator[str]:
    folder = write(run.scratch / "prose", [SECTION * 200 + fenced(CROOKED)] * 400)
    parser, ours, alone = race(
        [str(Path(run.binary).parent / "examples/parse-only"), str(folder)],
        run.check(folder),
        ["env", "RAYON_NUM_THREADS=1", *run.check(folder)],
    )
    yield f"Prose: {ratio(ours, parser):.2f}x pulldown-cmark's time"
    yield f"  on one thread {ratio(alone, parser):.2f}x"


def scaling(run: Run) -> Iterator[str]:
    def wide(count: int) -> str:
        return "".join(row * count + "\n" for row in ("┌────┐ ", "│ abc │ ", "└────┘ "))

    inputs: dict[str, Callable[[int], list[str]]] = {
        "files": lambda n: [fenced(CROOKED) * 10] * (200 * n),
        "fences": lambda n: [fenced(CROOKED) * (2000 * n)],
        "height": lambda n: [fenced(CROOKED * (400 * n))] * 4,
        "width": lambda n: [fenced(wide(400 * n))] * 4,
    }
    for name, texts in inputs.items():
        commands = [
            run.check(write(run.scratch / f"{name}{n}", texts(n))) for n in (1, 10)
        ]
        small, large = race(*commands)
        less, more = map(peak_megabytes, commands)
        yield f"Ten times the {name}: {ratio(large, small):.1f}x the time, {more / less:.1f}x the memory"


def server(run: Run) -> Iterator[str]:
    sys.path.insert(0, str(run.bench))
    latency: Any = importlib.import_module("latency")
    command, uri = f"{run.binary} server", (run.scratch / "typed.md").as_uri()

    def type_into(client: Any, line: int, keys: range) -> float:
        times = []
        for key in keys:
            start, end = ({"line": line, "character": c} for c in (2, 2 + key % 2))
            change = {
                "range": {"start": start, "end": end},
                "text": "" if key % 2 else "x",
            }
            began = time.perf_counter()
            client.change(uri, key + 2, change)
            times.append(1000 * (time.perf_counter() - began))
        return statistics.median(times)

    def in_prose(size: int) -> float:
        text, label = latency.document(size)
        client = latency.Client(command)
        client.open(uri, text)
        median = type_into(client, label + 8, range(300))
        client.close()
        return median

    def in_diagram(size: int, binary: str = run.binary) -> float:
        return float(statistics.median(latency.measure(f"{binary} server", size, 300)))

    yield run.against_baseline(
        "Keystroke in a diagram, 1 MB", partial(in_diagram, 10**6), MAX_KEYSTROKE_RATIO
    )
    for place, keystroke in (("a diagram", in_diagram), ("prose", in_prose)):
        small, large = take_turns(partial(keystroke, 10**4), partial(keystroke, 10**6))
        yield f"Keystroke in {place}, 1 MB: {ratio(large, small):.1f}x that at 10 KB"

    text, label = latency.document(10**6)
    client = latency.Client(command)
    client.open(uri, text)
    sizes = []
    for keys in (range(1000), range(1000, 100_000)):
        type_into(client, label, keys)
        sizes.append(megabytes(client.process.pid, "VmRSS"))
    peak = megabytes(client.process.pid, "VmHWM")
    client.close()
    yield f"Server: {sizes[0]:.1f} MB after 1,000 edits, {sizes[1]:.1f} after 100,000, peak {peak:.1f}"


def extremes(run: Run) -> Iterator[str]:
    rng = random.Random(1)

    def noise(glyphs: str) -> str:
        return "".join("".join(rng.choices(glyphs, k=600)) + "\n" for _ in range(600))

    boxes = ("┌───────┐  ", "│ ab    │─▶", "└───┬───┘  ", "    │      ", "    ▼      ")
    rows = "".join(f"│ {row * 20} │\n" for row in boxes * 4)
    too_narrow = "80 boxes drawn narrow, checked wide"
    inputs = {
        too_narrow: fenced(f"┌{'─' * 222}┐\n{rows}└{'─' * 222}┘\n"),
        "10 MB of diagrams": fenced(CROOKED) * 80_000,
        "a row of 10 MB": fenced("│ a " * 1_700_000 + "\n"),
        "a million rows": fenced("│\n" * 1_000_000),
        "a field of corners": fenced(("┌┐└┘" * 200 + "\n") * 300),
        "a field of pluses": fenced(("+-" * 400 + "\n") * 300),
        "random Unicode glyphs": fenced(noise("┌┐└┘─│├┬ ▶▼a")),
        "random ASCII glyphs": fenced(noise("+--|| v>a")),
        "100,000 nested quotes": "".join(
            ">" * 100_000 + row + "\n" for row in fenced(CROOKED).splitlines()
        ),
    }
    for index, (name, text) in enumerate(inputs.items()):
        folder = write(run.scratch / f"extreme{index}", [text])
        if name == too_narrow:
            (folder / "boxmend.toml").write_text("ambiguous-width = 2\n")
        capped = ["prlimit", f"--as={2 << 30}", *run.check(folder)]
        began = time.perf_counter()
        done = subprocess.run(
            capped,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            check=False,
        )
        outcome = done.stderr.strip().rpartition(": ")[2] or "checked"
        yield f"{name}: {time.perf_counter() - began:.2f} s, status {done.returncode}, {outcome}"


def main() -> None:
    parts = {part.__name__: part for part in (corpus, prose, scaling, server, extremes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bench", type=Path, help="the folder with latency.py and corpus/"
    )
    parser.add_argument("--binary", type=Path, default=RELEASE / "boxmend")
    parser.add_argument("--baseline", type=Path, help="another boxmend to compare with")
    parser.add_argument("--only", choices=parts, action="append")
    args = parser.parse_args()
    baseline = str(args.baseline.resolve()) if args.baseline else None
    print(f"{os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        run = Run(
            args.bench.resolve(), Path(scratch), str(args.binary.resolve()), baseline
        )
        for name in args.only or parts:
            for line in parts[name](run):
                print(line, flush=True)
    if run.missed:
        sys.exit("\n".join(run.missed))


if __name__ == "__main__":
    main()
