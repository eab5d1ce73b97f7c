"""Measure the command line on a large tree and on a large file. See docs/performance.md."""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from speed import CHECK, CROOKED, RELEASE, fenced, peak_megabytes, race, ratio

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


def against_ripgrep(binary: str) -> str:
    folders = dependency_folders()
    scan = ["rg", "--no-config", "--count", "--fixed-strings", "-e", "+--", "-e", "──"]
    ours, ripgrep = race(
        [binary, *CHECK, "--isolated", "--include", "*.rs", *folders],
        [*scan, "--glob", "*.{rs,md}", *folders],
    )
    theirs = statistics.median(ripgrep)
    return (
        f"{len(folders)} crates: {ratio(ours, ripgrep):.1f}x ripgrep's {theirs:.0f} ms"
    )


def large_fix(binary: str, diagram: str) -> str:
    fence = fenced(diagram).encode()
    count = LARGE_FILE_BYTES // len(fence)
    with tempfile.TemporaryDirectory() as scratch:
        path = Path(scratch) / "large.md"
        path.write_bytes(fence * count)
        began = time.perf_counter()
        peak = peak_megabytes(
            ["prlimit", f"--as={MEMORY_CAP_BYTES}", binary, "fix", str(path)]
        )
        seconds = time.perf_counter() - began
        one = subprocess.run(
            [binary, "fix", "-"], input=fence, capture_output=True, check=True
        )
        outcome = "fixed" if path.read_bytes() == one.stdout * count else "NOT FIXED"
    return f"{count} crooked fences: {outcome}, {seconds:.1f} s, {peak:.0f} MB"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--binary", default=str(RELEASE / "boxmend"))
    binary = parser.parse_args().binary
    print(against_ripgrep(binary), flush=True)
    for diagram in (CROOKED, SMALL_BOX):
        print(large_fix(binary, diagram), flush=True)


if __name__ == "__main__":
    main()
