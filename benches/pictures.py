#!/usr/bin/env python3
"""Times the picture run: 252 cards of 60 photos on 63 Letter sheets, as PNG.

    benches/pictures.py DAUBER [OTHER_DAUBER]... [--rounds N] [--scratch /dev/shm]

It makes its own photos, with Pillow. The first binary also runs with DAUBER_SIMD=scalar, and must then
write the same bytes. The programs take turns, and each time is a median.
"""

import argparse
import hashlib
import os
import random
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from PIL import Image, ImageFilter

PHOTOS = 60
SIZE = (900, 600)
JOB = ["--cards", "252", "--paper", "letter", "--sheets", "all", "--seed", "1", "--series", "1", "--quiet"]


def make_photos(folder: Path, count: int) -> None:
    """Each is a few dozen patches of colour that melt together, with grey grain over them."""
    folder.mkdir()
    for number in range(count):
        noise = random.Random(number).randbytes
        patches = Image.frombytes("RGB", (9, 6), noise(9 * 6 * 3))
        grain = Image.frombytes("L", SIZE, noise(SIZE[0] * SIZE[1]))
        smooth = patches.resize(SIZE, Image.Resampling.BICUBIC)
        soft = grain.filter(ImageFilter.GaussianBlur(1.2)).convert("RGB")
        Image.blend(smooth, soft, 0.3).save(folder / f"{number:03}.jpg", quality=88)


def run(dauber: str, simd: str, photos: Path) -> tuple[float, int, str]:
    """The seconds taken, the bytes written and their hash."""
    with tempfile.TemporaryDirectory(dir=photos.parent) as folder:
        command = [dauber, "preview", "--images", str(photos), *JOB, "-o", folder]
        started = time.perf_counter()
        subprocess.run(command, env=os.environ | {"DAUBER_SIMD": simd}, check=True)
        seconds = time.perf_counter() - started
        written = b"".join(sheet.read_bytes() for sheet in sorted(Path(folder).glob("*.png")))
    return seconds, len(written), hashlib.sha256(written).hexdigest()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("dauber", nargs="+")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--scratch", help="where to write")
    args = parser.parse_args()

    programs = [(args.dauber[0], "auto"), (args.dauber[0], "scalar")] + [(other, "auto") for other in args.dauber[1:]]
    with tempfile.TemporaryDirectory(dir=args.scratch) as scratch:
        photos = Path(scratch) / "photos"
        make_photos(photos, PHOTOS)
        rounds = [[run(dauber, simd, photos) for dauber, simd in programs] for _ in range(args.rounds)]
    if rounds[0][0][2] != rounds[0][1][2]:
        raise SystemExit("the scalar run wrote other bytes")

    times = [statistics.median(seconds for seconds, _, _ in results) for results in zip(*rounds, strict=True)]
    for (dauber, simd), seconds, (_, size, _) in zip(programs, times, rounds[0], strict=True):
        print(f"{seconds:6.2f} s  {seconds / times[0]:5.2f} times as long  {size:>11,} bytes  {dauber}, {simd}")


if __name__ == "__main__":
    main()
