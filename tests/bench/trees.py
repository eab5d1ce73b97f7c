"""Measure the command line on a large tree and on a large file. See docs/performance.md."""

from __future__ import annotations

import json
import subprocess
import tempfile
import time
from pathlib import Path

from speed import BOXMEND, CHECK, CROOKED, fenced, peak_megabytes, race

REPOSITORY = Path(__file__).resolve().parents[2]
LARGE_FILE_BYTES = 60_000_000
MEMORY_CAP_BYTES = 2 << 30
SMALL_BOX = "+--+\n|a|\n+--+\n"


def dependency_folders() -> list[str]:
    metadata = subprocess.run(
        ["cargo", "metadata", "--locked", "--format-version=1"],
        cwd=REPOSITORY,
        stdout=subprocess.PIPE,
        check=True,
    )
    return [
        str(Path(package["manifest_path"]).parent)
        for package in json.loads(metadata.stdout)["packages"]
        if package["source"]
    ]


def against_ripgrep() -> str:
    folders = dependency_folders()
    scan = ["rg", "--no-config", "--count", "--fixed-strings", "-e", "+--", "-e", "──"]
    ours, ripgrep = race(
        [*CHECK, "--isolated", "--include", "*.rs", *folders],
        [*scan, "--glob", "*.{rs,md}", *folders],
    )
    return f"{len(folders)} crates: {ours / ripgrep:.1f}x ripgrep's {ripgrep:.0f} ms"


def large_fix(diagram: str) -> str:
    fence = fenced(diagram).encode()
    count = LARGE_FILE_BYTES // len(fence)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "large.md"
        path.write_bytes(fence * count)
        began = time.perf_counter()
        peak = peak_megabytes(
            ["prlimit", f"--as={MEMORY_CAP_BYTES}", BOXMEND, "fix", str(path)]
        )
        seconds = time.perf_counter() - began
        one = subprocess.run(
            [BOXMEND, "fix", "-"], input=fence, capture_output=True, check=True
        )
        outcome = "fixed" if path.read_bytes() == one.stdout * count else "NOT FIXED"
    return f"{count} crooked fences: {outcome}, {seconds:.1f} s, {peak:.0f} MB"


def main() -> None:
    print(against_ripgrep(), flush=True)
    for diagram in (CROOKED, SMALL_BOX):
        print(large_fix(diagram), flush=True)


if __name__ == "__main__":
    main()
