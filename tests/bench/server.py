"""Measure the language server with long texts and many documents. See docs/performance.md."""

from __future__ import annotations

import argparse
import json
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any

Json = dict[str, Any]

ROUNDS = 9
KEYS = 40
# A menu tries every operation, which takes far longer than a key.
MENUS = 3
SMALL, LARGE = 10**4, 10**6
IDLE_SECONDS = 5
SETTLING_SECONDS = 1
INVOKED, AUTOMATIC = 1, 2


class Client:
    """An editor that takes code action literals, and resolves none."""

    def __init__(self, pid: int, requests: IO[bytes], replies: IO[bytes]) -> None:
        self.pid, self.requests, self.replies = pid, requests, replies
        self.ids = count(1)
        literals = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": [""]}}}
        capabilities = {
            "textDocument": {"codeAction": {**literals, "disabledSupport": True}}
        }
        self.request("initialize", {"capabilities": capabilities})
        self.send("initialized", {})

    def send(self, method: str, params: Json, **more: int) -> None:
        message = {"jsonrpc": "2.0", "method": method, "params": params, **more}
        body = json.dumps(message).encode()
        self.requests.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.requests.flush()

    def receive(self) -> Json:
        length = int(self.replies.readline().partition(b":")[2])
        self.replies.readline()
        message: Json = json.loads(self.replies.read(length))
        return message

    def request(self, method: str, params: Json) -> Any:
        own = next(self.ids)
        self.send(method, params, id=own)
        while (reply := self.receive()).get("id") != own:
            pass
        return reply["result"]

    def diagnostics(self, uri: str) -> list[Json]:
        while (params := self.receive().get("params", {})).get("uri") != uri:
            pass
        return list(params["diagnostics"])

    def open(self, uri: str, language: str, text: str) -> None:
        document = {"uri": uri, "languageId": language, "version": 0, "text": text}
        self.send("textDocument/didOpen", {"textDocument": document})

    def toggle_letter(self, uri: str, line: int, key: int) -> None:
        """An even key types a letter into a label, and an odd one deletes it."""
        is_deleting = key % 2
        start, end = ({"line": line, "character": c} for c in (2, 2 + is_deleting))
        change = {
            "range": {"start": start, "end": end},
            "text": "" if is_deleting else "x",
        }
        document = {"uri": uri, "version": next(self.ids)}
        params = {"textDocument": document, "contentChanges": [change]}
        self.send("textDocument/didChange", params)
        is_squiggled = bool(self.diagnostics(uri))
        assert is_squiggled != is_deleting, f"wrong diagnostics after key {key}"

    def ask_actions(self, uri: str, line: int, key: int, trigger: int) -> None:
        at = {"line": line, "character": key % 8}
        params = {
            "textDocument": {"uri": uri},
            "range": {"start": at, "end": at},
            "context": {"diagnostics": [], "triggerKind": trigger},
        }
        actions = self.request("textDocument/codeAction", params)
        assert actions[0]["title"] == "Realign box"


@contextmanager
def server(binary: Path) -> Iterator[Client]:
    pipe = subprocess.PIPE
    with subprocess.Popen([binary, "server"], stdin=pipe, stdout=pipe) as process:
        assert process.stdin and process.stdout
        try:
            yield Client(process.pid, process.stdin, process.stdout)
        finally:
            process.kill()


def figure(number: int) -> str:
    return f"""\
┌──────────────┐     ┌─────────┐
│ Hive {number:<7} │────►│ Extract │
└──────┬───────┘     └─────────┘
       ▼
┌──────────────┐
│ Winter store │
└──────────────┘

"""


def figures(size: int) -> tuple[str, int]:
    """About `size` bytes of drawings a blank row apart, and a label's line in the middle."""
    total = size // len(figure(0).encode())
    return "".join(map(figure, range(total))), total // 2 * figure(0).count("\n") + 1


def median_milliseconds(act: Callable[[int], None], keys: int = KEYS) -> float:
    times = []
    for key in range(keys):
        began = time.perf_counter()
        act(key)
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


def long_text(binary: Path) -> Iterator[str]:
    def one_round(size: int) -> tuple[float, ...]:
        uri, (text, line) = "untitled:long", figures(size)
        with server(binary) as client:
            client.open(uri, "plaintext", text)
            client.diagnostics(uri)
            typing = median_milliseconds(lambda k: client.toggle_letter(uri, line, k))
            client.toggle_letter(uri, line, 0)
            ask = partial(client.ask_actions, uri, line)
            moving = median_milliseconds(partial(ask, trigger=AUTOMATIC))
            menu = median_milliseconds(partial(ask, trigger=INVOKED), MENUS)
        return typing, moving, menu

    rounds = [(*one_round(SMALL), *one_round(LARGE)) for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds)]
    names = ("Keystroke", "Code actions for a cursor move", "Code actions for a menu")
    for name, small, large in zip(names, medians, medians[len(names) :]):
        yield f"{name}, 1 MB of plain text: {large:.2f} ms, {large / small:.1f}x that at 10 KB"


def status_field(path: Path, name: str) -> int:
    lines = path.read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(name))


def many_documents(binary: Path) -> Iterator[str]:
    with server(binary) as client:
        for number in range(2000):
            uri = f"untitled:{number}"
            client.open(uri, "markdown", f"# Hive\n\n```\n{figure(number)}```\n")
            client.diagnostics(uri)
        process = Path(f"/proc/{client.pid}")
        megabytes = status_field(process / "status", "VmRSS") / 1024

        def sleeps() -> list[int]:
            threads = process.glob("task/*/status")
            return [status_field(own, "voluntary_ctxt_switches") for own in threads]

        time.sleep(SETTLING_SECONDS)
        before = sleeps()
        time.sleep(IDLE_SECONDS)
        wake_ups = sum(sleeps()) - sum(before)
    yield f"2,000 small documents: {megabytes:.0f} MB, {len(before)} threads"
    yield f"  {wake_ups} wake-ups in {IDLE_SECONDS} idle seconds"


def slow_neighbour(binary: Path) -> Iterator[str]:
    field_of_corners = ("┌┐└┘" * 200 + "\n") * 300

    def one_round() -> tuple[float, float]:
        uri, (text, line) = "untitled:quick", figures(SMALL)
        with server(binary) as client:
            client.open(uri, "plaintext", text)
            client.diagnostics(uri)
            alone = median_milliseconds(lambda k: client.toggle_letter(uri, line, k))
            client.open("untitled:slow", "plaintext", field_of_corners)
            beside = median_milliseconds(lambda k: client.toggle_letter(uri, line, k))
            # Had the slow one finished first, its diagnostics would have been passed over.
            client.send(
                "textDocument/didClose", {"textDocument": {"uri": "untitled:slow"}}
            )
            assert "version" in client.receive()["params"], (
                "the slow document was not slow"
            )
        return alone, beside

    rounds = [one_round() for _ in range(ROUNDS)]
    alone, beside = (statistics.median(times) for times in zip(*rounds))
    yield f"Keystroke while a slow document is checked: {beside / alone:.1f}x that alone"


def main() -> None:
    parts = {own.__name__: own for own in (long_text, many_documents, slow_neighbour)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="a release build of boxmend")
    parser.add_argument("--only", choices=parts, action="append")
    args = parser.parse_args()
    for name in args.only or parts:
        for line in parts[name](args.binary.resolve()):
            print(line, flush=True)


if __name__ == "__main__":
    main()
