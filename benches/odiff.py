#!/usr/bin/env python3
"""Times `dauber diff` against odiff on two folders of PNG files that all differ.

    dauber preview --seed 1 --series 1 --sheets all -o old
    dauber preview --seed 2 --series 1 --sheets all -o new
    benches/odiff.py DAUBER ODIFF old new [--pictures] [--rounds N]

ODIFF is the native binary from the npm package odiff-bin. Both sides get two workers, and take
turns. With --pictures odiff runs as servers. Its server always writes a diff image, so without
--pictures it runs once for each pair.
"""

import argparse
import json
import queue
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

WORKERS = 2


def run_dauber(args: argparse.Namespace, out: Path) -> int:
    command = [args.dauber, "diff", args.old, args.new, "--json", "--threads", str(WORKERS)]
    ran = subprocess.run(command + (["-o", out] if args.pictures else []), stdout=subprocess.PIPE, check=False)
    return sum(image["status"] == "different" for image in json.loads(ran.stdout)["images"])


def run_odiff_processes(args: argparse.Namespace) -> int:
    def differs(path: Path) -> bool:
        command = [args.odiff, path, args.new / path.name, "--parsable-stdout", "--enable-asm"]
        return subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode == 22

    with ThreadPoolExecutor(WORKERS) as pool:
        return sum(pool.map(differs, args.old.iterdir()))


def run_odiff_servers(args: argparse.Namespace, out: Path, options: dict[str, bool]) -> int:
    names: queue.SimpleQueue[str | None] = queue.SimpleQueue()
    for name in sorted(path.name for path in args.old.iterdir()) + [None] * WORKERS:
        names.put(name)

    def work(_: int) -> int:
        different = 0
        command = [args.odiff, "--server", "--enable-asm"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
            assert server.stdout is not None
            server.stdout.readline()
            for name in iter(names.get, None):
                request: dict[str, object] = {"requestId": 1, "base": str(args.old / name), "compare": str(args.new / name)}
                request |= {"output": str(out / name), "options": options}
                print(json.dumps(request), file=server.stdin, flush=True)
                different += json.loads(server.stdout.readline()).get("reason") == "pixel-diff"
        return different

    with ThreadPoolExecutor(WORKERS) as pool:
        return sum(pool.map(work, range(WORKERS)))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    for name in ["dauber", "odiff", "old", "new"]:
        parser.add_argument(name, type=Path)
    parser.add_argument("--pictures", action="store_true", help="write diff images too")
    parser.add_argument("--rounds", type=int, default=3)
    args = parser.parse_args()
    contenders: dict[str, Callable[[Path], int]] = {"dauber": lambda out: run_dauber(args, out)}
    if args.pictures:
        contenders["odiff"] = lambda out: run_odiff_servers(args, out, {})
        contenders["odiff, mask only"] = lambda out: run_odiff_servers(args, out, {"outputDiffMask": True})
    else:
        contenders["odiff"] = lambda _: run_odiff_processes(args)
    pairs = len(list(args.old.iterdir()))
    seconds: dict[str, list[float]] = {name: [] for name in contenders}
    written: dict[str, int] = {}
    for _ in range(args.rounds):
        for name, run in contenders.items():
            with tempfile.TemporaryDirectory() as out:
                start = time.perf_counter()
                different = run(Path(out))
                seconds[name].append(time.perf_counter() - start)
                if different != pairs:
                    raise SystemExit(f"{name} found {different} of {pairs} pairs different")
                written[name] = sum(path.stat().st_size for path in Path(out).iterdir())
    for name, times in seconds.items():
        print(f"{name:20}{statistics.median(times):7.2f} s{written[name] / 1e6:8.1f} MB written")


if __name__ == "__main__":
    main()
