"""Backtracking against plain loops in Python and C, and at a hundred million cells."""

import ctypes
import subprocess
import tracemalloc
from pathlib import Path

import numpy as np
from timing import alone, race, versus

import backtrail


def python_loop(walls):
    width = walls.shape[1]
    grid, stack, goal = bytearray(walls), [width + 1], walls.size - width - 2
    grid[stack[0]] = 2
    while stack and (cell := stack[-1]) != goal:
        for neighbour in (cell + width, cell + 1, cell - width, cell - 1):
            if not grid[neighbour]:
                grid[neighbour] = 2
                stack.append(neighbour)
                break
        else:
            grid[stack.pop()] = 3
    return np.frombuffer(grid, np.uint8).reshape(walls.shape)


def c_loop(library, walls):
    arrays = walls.copy(), np.empty(walls.size, np.int32), np.empty(walls.size, np.uint8)
    width = walls.shape[1]
    pointers = (ctypes.c_void_p(array.ctypes.data) for array in arrays)
    library.backtrack(*pointers, width, width + 1, walls.size - width - 2)
    return arrays[0]


def ours(walls):
    return backtrail.backtrack(walls, start=(1, 1), goal=(len(walls) - 2,) * 2)


def run(folder, options):
    source = Path(__file__).with_name("backtrack.c")
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", folder / "loop.so", source], check=True)
    library = ctypes.CDLL(str(folder / "loop.so"))
    small, large = (backtrail.generate(n, n, seed=1).walls.astype(np.uint8) for n in (2001, 10001))
    assert (ours(small).marks == python_loop(small)).all()
    assert (ours(small).marks == c_loop(library, small)).all()

    times = race(
        lambda: ours(small).marks, lambda: python_loop(small), lambda: c_loop(library, small)
    )
    versus("2001x2001 perfect maze", times[0], "Python loop", times[1])
    versus("2001x2001 perfect maze", times[0], "C loop, -O2", times[2])
    for walls in (small, large):
        [seconds] = race(lambda walls=walls: ours(walls).marks, rounds=3)
        per_cell = seconds / ours(walls).tried * 1e9
        alone(f"{len(walls)}x{len(walls)}, time per visited cell", f"{per_cell:.1f} ns")
    tracemalloc.start()
    solution = ours(large)
    peak = solution.marks is not None and tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    per_cell = (peak - solution.path.nbytes) / large.size
    alone("10001x10001, peak allocation beside the route", f"{per_cell:.2f} bytes a cell")
