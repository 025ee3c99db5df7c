"""From a file to an answer."""

import sys
from pathlib import Path

import numpy as np
from PIL import Image
from timing import BACKTRAIL, alone, peak_megabytes, process, race, versus

import backtrail


def text_grid(folder):
    text, copy = folder / "maze.txt", folder / "copy.txt"
    backtrail.save(backtrail.generate(4001, 4001, seed=1), text)
    ours, theirs = race(
        lambda: backtrail.save(backtrail.read_maze(text), copy),
        lambda: np.savetxt(copy, np.loadtxt(text, np.uint8), "%d"),
        rounds=3,
    )
    versus("Read and write a 4001x4001 text grid", ours, "`loadtxt`, `savetxt`", theirs)
    alone("`maze` on that file, peak memory", f"{peak_megabytes(BACKTRAIL, 'maze', text):.0f} MB")


def pictures(folder):
    small, large, solved = (folder / f"{name}.png" for name in ("small", "large", "solved"))
    for side, path in ((2001, small), (10001, large)):
        Image.fromarray(~backtrail.generate(side, side, seed=1).walls).save(path)
    ours, theirs = race(
        lambda: process(BACKTRAIL, "maze", small, "-o", solved),
        lambda: process(sys.executable, Path(__file__).with_name("plain_solver.py"), small, solved),
        rounds=5,
    )
    versus("2001x2001 PNG to solved PNG, whole process", ours, "Pillow and plain Python", theirs)
    megabytes = peak_megabytes(BACKTRAIL, "maze", large, "-o", solved)
    alone("10001x10001 PNG to solved PNG, peak memory", f"{megabytes:.0f} MB")


def scenario(path):
    maze = backtrail.read_maze(path.with_suffix(""))
    problems = backtrail.read_scenario(path, maze)

    def solve_all():
        for start, goal, expected, tolerance in problems:
            found = backtrail.shortest(maze, start=start, goal=goal, diagonal=True)
            assert abs(found.cost - expected) <= tolerance

    [seconds] = race(solve_all, rounds=3)
    alone(f"`{path.name}`", f"{len(problems) / seconds:,.0f} problems a second")


def run(folder, options):
    text_grid(folder)
    pictures(folder)
    if options.scen:
        scenario(options.scen)
    else:
        alone("A scenario file", "skipped: give SCEN=path/to/X.map.scen")
