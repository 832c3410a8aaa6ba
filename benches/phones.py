#!/usr/bin/env python3
"""Measures how soon many phones hear each call, and the caller's memory. Linux only.

    benches/phones.py target/release/dauber --players 1000

Each phone is a connection from a loopback address of its own. It joins, fetches its cards and then
waits for calls, as the page does. A delay runs from asking for a call to having read the whole answer,
so it includes the sync of the log and this script's own work on the same cores.
"""

import argparse
import asyncio
import json
import resource
import secrets
import statistics
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit


class Connection:
    """One kept-alive HTTP connection."""

    def __init__(self, streams: tuple[asyncio.StreamReader, asyncio.StreamWriter], url: str) -> None:
        self.reader, self.writer = streams
        self.url = urlsplit(url)
        self.secret = secrets.token_hex(16)

    @classmethod
    async def open(cls, url: str, source: str) -> "Connection":
        parts = urlsplit(url)
        return cls(await asyncio.open_connection(parts.hostname, parts.port, local_addr=(source, 0)), url)

    async def ask(self, path: str, body: object = None) -> Any:
        text = "" if body is None else json.dumps(body)
        self.writer.write(
            f"{'POST' if text else 'GET'} {self.url.path}{path} HTTP/1.1\r\nHost: {self.url.netloc}\r\n"
            f"Authorization: Bearer {self.secret}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(text)}\r\n\r\n{text}".encode()
        )
        head = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        answer = await self.reader.readexactly(int(head.split("content-length: ")[1].split()[0]))
        if " 200 " not in head.splitlines()[0]:
            raise RuntimeError(f"{path}: {answer!r}")
        return json.loads(answer)


async def play(url: str, number: int, calls: int, joined: list[int], heard: list[dict[int, float]]) -> None:
    phone = await Connection.open(url, f"127.1.{number // 250}.{number % 250 + 1}")
    await phone.ask("join", {"name": f"Guest {number}"})
    await phone.ask("cards/0")
    state = await phone.ask("state/0")
    joined.append(number)
    while len(state["calls"]) < calls:
        state = await phone.ask(f"state/{state['serial']}")
        heard[len(state["calls"])].setdefault(number, time.perf_counter())
    phone.writer.close()


async def measure(addresses: dict[str, str], players: int, calls: int) -> list[float]:
    joined: list[int] = []
    heard: list[dict[int, float]] = [{} for _ in range(calls + 1)]
    started = time.perf_counter()
    phones = asyncio.gather(*(play(addresses["phones"], number, calls, joined, heard) for number in range(players)))
    while len(joined) < players and not phones.done():
        await asyncio.sleep(0.01)
    print(f"{len(joined)} players joined in {time.perf_counter() - started:.2f} s")
    caller = await Connection.open(addresses["url"], "127.0.0.1")
    state = await caller.ask("state")
    asked = []
    for _ in range(calls):
        await asyncio.sleep(0.6)
        asked.append(time.perf_counter())
        state = await caller.ask("act", {"action": "draw", "run": state["run"], "revision": state["revision"]})
    await phones
    if any(len(times) != players for times in heard[1:]):
        raise RuntimeError("some phones heard a call only with the next one")
    return [moment - start for start, times in zip(asked, heard[1:]) for moment in times.values()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dauber", type=Path)
    parser.add_argument("--players", type=int, default=1000)
    parser.add_argument("--calls", type=int, default=30)
    args = parser.parse_args()
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most, 10_000), most))
    flags = "call --games 10 --players 140 --seed 1 --port 0 --phones --phones-address 127.0.0.1 --phones-port 0 --json -q"
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen([args.dauber.resolve(), *flags.split()], cwd=folder, stdout=subprocess.PIPE) as server,
    ):
        try:
            assert server.stdout is not None
            delays = asyncio.run(measure(json.loads(server.stdout.readline()), args.players, args.calls))
            peak = int(Path(f"/proc/{server.pid}/status").read_text().split("VmHWM:")[1].split()[0])
        finally:
            server.kill()
    print(f"{args.calls} calls: median {statistics.median(delays) * 1000:.0f} ms, slowest {max(delays) * 1000:.0f} ms")
    print(f"peak memory {peak / 1024:.0f} MiB")


if __name__ == "__main__":
    main()
