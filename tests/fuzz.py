"""Fuzz one reader with atheris: python tests/fuzz.py READER [libFuzzer options]

Any exception but InputError is a bug. Mend its kind, and keep a small test for it.
"""

import contextlib
import io
import math
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["backtrail"]):
    import backtrail.formats.pictures
    from backtrail import Maze, check_hanoi, check_maze, read_maze, read_scenario, shortest

import numpy as np
import test_check_hanoi
import test_pictures
import test_read_text
import textbook

from backtrail import limits
from backtrail.maze import jit

MAZE = Maze(textbook.DEADEND)
MARKED = textbook.as_text(backtrail.backtrack(MAZE).marks)


def pictures():
    picture = test_pictures.printed(test_pictures.doors(1, rooms=3), 2, 6, 4)
    picture.paste("red", (8, 8, 11, 11))
    for each in (picture, picture.rotate(4, fillcolor="white")):
        for kind in ("PNG", "JPEG", "BMP", "GIF", "PPM"):
            stream = io.BytesIO()
            each.save(stream, kind)
            yield stream.getvalue()
    yield Maze([[0, 1], [0, 0]])._repr_png_()


def solve(data):
    shortest(read_maze(io.BytesIO(data)))


READERS = {
    "maze": (
        solve,
        [
            *(form(textbook.DEADEND) for form in test_read_text.FORMS.values()),
            "+--+--+\n| S|  G\n+  +--+\n",
            "type octile\nheight 2\nwidth 3\nmap\n..T\n...\n",
            test_read_text.saved(np.save, np.eye(3)),
        ],
    ),
    "picture": (solve, pictures()),
    "hanoi": (
        lambda data: (check_hanoi(data), check_hanoi(data, discs=3)),
        [test_check_hanoi.written(textbook.hanoi(3), *each) for each in test_check_hanoi.WORDINGS],
    ),
    "answer": (
        lambda data: (check_maze(data, shortest=True), check_maze(data, maze=MAZE, order="DRUL")),
        [
            MARKED,
            textbook.as_text(MAZE.walls) + "after\n" + MARKED,
            "RRDDDDDRR",
            "(1,1) (1,2) (1,3)",
        ],
    ),
    "scenario": (
        lambda data: read_scenario(io.BytesIO(data), MAZE),
        ["version 1\n0 x.map 7 8 1 1 5 6 7.83\n"],
    ),
}
read, seeds = READERS[sys.argv.pop(1)]
jit.WORTH_COMPILING = math.inf  # Numba cannot compile instrumented code
limits.PIXELS = 250_000  # larger ones are only slower


def try_one(data):
    with contextlib.suppress(backtrail.InputError):
        read(data)


with tempfile.TemporaryDirectory() as corpus:
    for number, seed in enumerate(seeds):
        Path(corpus, str(number)).write_bytes(seed.encode() if isinstance(seed, str) else seed)
    atheris.Setup([*sys.argv, corpus], try_one)
    atheris.Fuzz()
