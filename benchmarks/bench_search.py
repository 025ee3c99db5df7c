"""Shortest routes and generation against other packages: array in, route out."""

import importlib.util
import math
import statistics
import sys

import labmaze
import nano_astar
import networkx as nx
import numpy as np
import pyastar2d
import tcod.path
from scipy import sparse
from scipy.sparse import csgraph
from timing import alone, duration, process, race, versus

import backtrail


def problems(side):
    """Name, grid (uint8, 1 is wall), start and goal, corner to corner."""
    last = side - 1
    yield (
        "maze",
        backtrail.generate(side, side, seed=1).walls.astype(np.uint8),
        (1, 1),
        (last - 1,) * 2,
    )
    for seed in range(100):
        grid = (np.random.default_rng(seed).random((side, side)) < 0.25).astype(np.uint8)
        grid[0, 0] = grid[last, last] = 0
        if backtrail.shortest(grid, start=(0, 0), goal=(last, last)).solved:
            break
    yield "random", grid, (0, 0), (last, last)
    yield "empty", np.zeros((side, side), np.uint8), (0, 0), (last, last)


def with_pyastar2d(grid, start, goal):
    weights = np.where(grid, np.float32(np.inf), np.float32(1))
    return pyastar2d.astar_path(weights, start, goal, allow_diagonal=False)


def with_scipy(grid, start, goal):
    index, free = np.arange(grid.size, dtype=np.int32).reshape(grid.shape), grid == 0
    down, right = index[:-1][free[:-1] & free[1:]], index[:, :-1][free[:, :-1] & free[:, 1:]]
    ends = np.concatenate([down, right]), np.concatenate([down + grid.shape[1], right + 1])
    graph = sparse.csr_array((np.ones(len(ends[0])), ends), shape=(grid.size, grid.size))
    came_from = csgraph.breadth_first_order(graph, index[start], directed=False)[1]
    path = [index[goal]]
    while came_from[path[-1]] >= 0:
        path.append(came_from[path[-1]])
    return np.column_stack(np.divmod(path[::-1], grid.shape[1]))


def with_tcod(grid, start, goal):
    finder = tcod.path.Pathfinder(tcod.path.SimpleGraph(cost=1 - grid, cardinal=1, diagonal=0))
    finder.add_root(start)
    return finder.path_to(goal)


def with_networkx(grid, start, goal):
    graph = nx.grid_2d_graph(*grid.shape)
    graph.remove_nodes_from(map(tuple, np.argwhere(grid).tolist()))
    return nx.shortest_path(graph, start, goal)


def with_nano_astar(grid, start, goal):
    return nano_astar.astar(grid, start, goal, heuristic="octile", diagonal=True)[0]


def with_semita(grid, start, goal):
    import semita

    return semita.cheapest_path(grid == 0, start, goal).tiles


def contest(title, side, peer, diagonal=False, **repeats):
    ratios, name = [], peer.__name__.removeprefix("with_")
    for kind, *problem in problems(side):
        paths = {}

        def ours(problem=problem, paths=paths):
            grid, start, goal = problem
            paths["ours"] = backtrail.shortest(grid, start=start, goal=goal, diagonal=diagonal).path

        def theirs(problem=problem, paths=paths):
            paths["theirs"] = peer(*problem)

        times = race(ours, theirs, **repeats)
        costs = [np.hypot(*np.diff(path, axis=0).T).sum() for path in paths.values()]
        assert math.isclose(*costs), f"{name} disagrees on {kind}: {costs}"
        ratios.append(versus(f"{title}, {kind}", times[0], name, times[1]))
    print(f"| {title}, geometric mean | | {name} | | {statistics.geometric_mean(ratios):.2f}x |")


def cold_starts(folder):
    for name, option in [("4 directions", ""), ("8 directions", ", diagonal=True")]:
        call = (
            f"import numpy, backtrail; backtrail.shortest(numpy.zeros((2001, 2001), bool){option})"
        )
        caches = (folder / f"{name} {number}" for number in range(9))

        def start(cache, call=call):
            process(sys.executable, "-c", call, env={"NUMBA_CACHE_DIR": str(cache)})

        empty, filled = race(
            lambda caches=caches: start(next(caches)), lambda: start(folder), rounds=3
        )
        alone(f"New process to first route, {name}, empty Numba cache", duration(empty))
        alone(f"New process to first route, {name}, filled cache", duration(filled))


def run(folder, options):
    contest("4 directions", 2001, with_pyastar2d)
    contest("4 directions", 2001, with_scipy, rounds=3)
    contest("4 directions", 2001, with_tcod, rounds=3)
    contest("4 directions at 501x501", 501, with_networkx, rounds=1)
    contest("4 directions at 101x101", 101, with_pyastar2d, calls=500)
    contest("8 directions", 2001, with_nano_astar, diagonal=True)
    if importlib.util.find_spec("semita"):
        contest("8 directions", 2001, with_semita, diagonal=True)
    else:
        alone("8 directions against semita", "skipped: it needs Python 3.12")

    methods = ["backtracker", "prim", "wilson"]
    *ours, theirs = race(
        *(
            lambda each=each: backtrail.generate(2001, 2001, seed=1, method=each)
            for each in methods
        ),
        lambda: labmaze.RandomMaze(
            height=2001, width=2001, max_rooms=0, simplify=False, random_seed=1
        ),
        rounds=3,
    )
    for method, seconds in zip(methods, ours, strict=True):
        versus(f"A million rooms, {method}", seconds, "labmaze", theirs)
    cold_starts(folder)
