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
from itertools import cycle
from pathlib import Path
from typing import Any

RELEASE = Path(__file__).resolve().parents[2] / "target/release"
BOXMEND = str(RELEASE / "boxmend")
CHECK = [BOXMEND, "check", "--output-format", "json"]
SETS = ("walls", "tangled", "repairs", "typing", "sound", "lookalike")
ROUNDS = 9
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


def fenced(diagram: str) -> str:
    return f"```\n{diagram}```\n\n"


def write(folder: Path, texts: list[str]) -> Path:
    folder.mkdir()
    for index, text in enumerate(texts):
        (folder / f"{index}.md").write_text(text, "utf-8")
    return folder


def race(*commands: list[str]) -> list[float]:
    """The median milliseconds of each command, taking turns so that noise falls on all alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(ROUNDS):
        for command, own in zip(commands, times):
            began = time.perf_counter()
            done = subprocess.run(command, stdout=subprocess.DEVNULL, check=False)
            own.append(1000 * (time.perf_counter() - began))
            if done.returncode not in (0, 1):
                sys.exit(f"{command[0]} ended with status {done.returncode}")
    return [statistics.median(own) for own in times]


def megabytes(pid: int, field: str) -> float:
    status = Path(f"/proc/{pid}/status").read_text().splitlines()
    return (
        next(int(line.split()[1]) for line in status if line.startswith(field)) / 1024
    )


def peak_megabytes(command: list[str]) -> float:
    """Measured by GNU time: a child of this process would be charged with Python's own memory."""
    done = subprocess.run(
        ["time", "--format=%M", *command],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        check=False,
    )
    return int(done.stderr.split()[-1]) / 1024


def rivals(bench: Path, scratch: Path) -> Iterator[str]:
    lines = (
        line
        for name in SETS
        for line in (bench / f"corpus/{name}.jsonl").read_bytes().splitlines()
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
    files = [str(path) for path in write(scratch / "corpus", texts).iterdir()]
    ours, raggedy, docalign = race(
        [*CHECK, *files],
        ["raggedy", "--check", *files],
        ["docalign", "--check", *files],
    )
    yield f"5 MB of diagrams: {ours:.0f} ms"
    yield f"  raggedy {raggedy / ours:.1f}x, docalign {docalign / ours:.1f}x as long"


def prose(_bench: Path, scratch: Path) -> Iterator[str]:
    folder = str(write(scratch / "prose", [SECTION * 200 + fenced(CROOKED)] * 400))
    parser, ours, alone = race(
        [str(RELEASE / "examples/parse-only"), folder],
        [*CHECK, folder],
        ["env", "RAYON_NUM_THREADS=1", *CHECK, folder],
    )
    yield f"Prose: {ours / parser:.2f}x pulldown-cmark's {parser:.0f} ms"
    yield f"  on one thread {alone / parser:.2f}x"


def scaling(_bench: Path, scratch: Path) -> Iterator[str]:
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
            [*CHECK, str(write(scratch / f"{name}{n}", texts(n)))] for n in (1, 10)
        ]
        small, large = race(*commands)
        less, more = map(peak_megabytes, commands)
        yield f"Ten times the {name}: {large / small:.1f}x the time, {more / less:.1f}x the memory"


def server(bench: Path, scratch: Path) -> Iterator[str]:
    sys.path.insert(0, str(bench))
    latency: Any = importlib.import_module("latency")
    command, uri = f"{BOXMEND} server", (scratch / "typed.md").as_uri()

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

    def in_diagram(size: int) -> float:
        return float(statistics.median(latency.measure(command, size, 300)))

    def by_size(keystroke: Callable[[int], float]) -> list[float]:
        rounds = [(keystroke(10**4), keystroke(10**6)) for _ in range(ROUNDS)]
        return [statistics.median(times) for times in zip(*rounds)]

    small, large = by_size(in_diagram)
    rumdl = statistics.median(latency.measure("rumdl server", 10**6, 100))
    yield f"Keystroke in a diagram, 1 MB: {large:.2f} ms, {large / small:.1f}x that at 10 KB"
    yield f"  rumdl {rumdl / large:.0f}x as long"
    small, large = by_size(in_prose)
    yield f"Keystroke in prose, 1 MB: {large / small:.1f}x that at 10 KB"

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


def extremes(_bench: Path, scratch: Path) -> Iterator[str]:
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
        folder = write(scratch / f"extreme{index}", [text])
        if name == too_narrow:
            (folder / "boxmend.toml").write_text("ambiguous-width = 2\n")
        capped = ["prlimit", f"--as={2 << 30}", *CHECK, str(folder)]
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
    parts = {part.__name__: part for part in (rivals, prose, scaling, server, extremes)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bench", type=Path, help="the folder with latency.py and corpus/"
    )
    parser.add_argument("--only", choices=parts, action="append")
    args = parser.parse_args()
    print(f"{os.cpu_count()} cores")
    with tempfile.TemporaryDirectory() as scratch:
        for name in args.only or parts:
            for line in parts[name](args.bench.resolve(), Path(scratch)):
                print(line, flush=True)


if __name__ == "__main__":
    main()
