#!/usr/bin/env python3
"""Times the deck runs: game cards from a template and a table, beside Typst and the floor.

    benches/deck.py DAUBER [--typst TYPST] [--rounds N] [--scratch /dev/shm]

It makes its own table, and its photos with Pillow. dauber also runs with DAUBER_SIMD=scalar, and must then
write the same bytes. The floor starts a process, reads the inputs and writes as many bytes to as many files,
on one thread. The programs take turns, and each time is a median.
"""

import argparse
import csv
import os
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from pictures import make_photos

HERE = Path(__file__).resolve().parent
KINDS = ["Amber", "Bog", "Copper", "Dune", "Fen", "Hollow", "Moss", "Quartz", "Reed", "Tide"]
BEASTS = ["Badger", "Crane", "Eel", "Hare", "Lynx", "Moth", "Newt", "Otter", "Stag", "Wren"]
CAUSES = ["When this enters play", "Whenever a {kind} card is discarded", "Once in each round", "For {number} acorns"]
EFFECTS = ["look at the top {number} cards", "each {beast} heals {number}", "swap it with any {kind} {beast}"]


class Job(NamedTuple):
    cards: int
    photos: int
    is_png: bool


JOBS = [Job(5670, 60, False), Job(630, 60, True), Job(180, 180, True)]


def write_table(path: Path, job: Job) -> None:
    chance = random.Random(1)

    def filled(phrases: list[str]) -> str:
        kind, beast = chance.choice(KINDS), chance.choice(BEASTS)
        return chance.choice(phrases).format(kind=kind, beast=beast, number=chance.randint(2, 20))

    with path.open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["title", "power", "effect", "photo", "serial"])
        for card in range(job.cards):
            effect = " ".join(f"{filled(CAUSES)}, {filled(EFFECTS)}, then {filled(EFFECTS)}." for _ in range(2))
            photo = f"photos/{card % job.photos:03}.jpg"
            table.writerow([filled(["{kind} {beast}"]), chance.randint(1, 9), effect, photo, f"{card + 1:05}"])


def timed(program: Callable[[Path], object], folder: Path) -> tuple[float, list[bytes]]:
    """The seconds that `program` takes to fill an empty folder, and the files that it leaves."""
    with tempfile.TemporaryDirectory(dir=folder) as out:
        started = time.perf_counter()
        program(Path(out))
        seconds = time.perf_counter() - started
        return seconds, [file.read_bytes() for file in sorted(Path(out).iterdir())]


def compare(job: Job, folder: Path, args: argparse.Namespace) -> None:
    table = folder / "cards.csv"
    write_table(table, job)

    def dauber(out: Path, simd: str = "auto") -> None:
        output = ["-o", str(out)] if job.is_png else ["--paper", "letter", "-o", str(out / "deck.pdf")]
        command = [args.dauber, "merge", folder / "card.svg", table, "--quiet", *output]
        subprocess.run(command, env=os.environ | {"DAUBER_SIMD": simd}, check=True)

    def typst(out: Path) -> None:
        fonts = ["--ignore-system-fonts", "--font-path", str(HERE.parent / "fonts/roboto")]
        inputs = ["--input", f"table={table.name}", "--input", f"alone={job.is_png}", str(folder / "cards.typ")]
        output = ["--ppi", "300", str(out / "{0p}.png")] if job.is_png else ["--no-pdf-tags", str(out / "deck.pdf")]
        subprocess.run([args.typst, "compile", *fonts, *inputs, *output], check=True)

    files = timed(dauber, folder)[1]
    if files != timed(lambda out: dauber(out, "scalar"), folder)[1]:
        raise SystemExit("the scalar run wrote other bytes")

    def floor(out: Path) -> None:
        subprocess.run(["true"], check=True)
        for source in [table, *(folder / f"photos/{photo:03}.jpg" for photo in range(job.photos))]:
            source.read_bytes()
        for number, content in enumerate(files):
            (out / str(number)).write_bytes(content)

    programs: dict[str, Callable[[Path], None]] = {
        "dauber": dauber,
        "scalar": lambda out: dauber(out, "scalar"),
        "floor": floor,
    }
    if args.typst:
        programs["Typst"] = typst
    times: dict[str, list[float]] = {name: [] for name in programs}
    sizes = {}
    for _ in range(args.rounds):
        for name, program in programs.items():
            seconds, written = timed(program, folder)
            times[name].append(seconds)
            sizes[name] = sum(map(len, written))

    print(f"{job.cards:,} cards of {job.photos} photos, as {'PNG' if job.is_png else 'PDF'}")
    for name in programs:
        median = statistics.median(times[name])
        ratio = median / statistics.median(times["dauber"])
        print(f"  {name:7} {1000 * median:8.1f} ms {ratio:6.2f} times as long {sizes[name]:13,} bytes")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dauber")
    parser.add_argument("--typst", help="the command, of version 0.14 or later")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--scratch", help="where to write")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory(dir=args.scratch) as scratch:
        folder = Path(scratch)
        shutil.copytree(HERE / "deck", folder, dirs_exist_ok=True)
        make_photos(folder / "photos", max(job.photos for job in JOBS))
        for job in JOBS:
            compare(job, folder, args)


if __name__ == "__main__":
    main()
