import collections
import hashlib

import networkx as nx
import pytest
import textbook
from hypothesis import given, settings
from hypothesis import strategies as st

import backtrail

METHODS = ["backtracker", "prim", "wilson"]
sizes = st.integers(1, 9)


@settings(max_examples=60)
@given(sizes, sizes, st.integers(0), st.sampled_from(METHODS), st.sampled_from([0, 0.3, 1]))
def test_a_walled_tree_plus_the_loops_asked_for(both_speeds, down, across, seed, method, loops):
    maze = backtrail.generate(2 * down + 1, 2 * across + 1, seed=seed, method=method, loops=loops)
    walls, graph = maze.walls, textbook.graph(maze.walls)
    assert walls[[0, -1]].all()
    assert walls[:, [0, -1]].all()
    assert not walls[1::2, 1::2].any()
    assert nx.is_connected(graph)
    assert len(graph.edges) - len(graph) + 1 == round(loops * ((down - 1) * (across - 1)))
    assert backtrail.backtrack(maze).solved


@pytest.mark.parametrize(
    ("method", "digest"),
    [("backtracker", "4bec0daeeccd"), ("prim", "e69b1cb795cd"), ("wilson", "aa3ee5f3bba4")],
)
def test_a_seed_keeps_its_maze(both_speeds, method, digest):
    walls = backtrail.generate(31, 41, seed=7, method=method, loops=0.1).walls
    assert hashlib.sha256(walls.tobytes()).hexdigest()[:12] == digest


def test_wilson_is_uniform():
    seen = collections.Counter(
        backtrail.generate(5, 7, seed=seed, method="wilson").walls.tobytes() for seed in range(3000)
    )
    assert len(seen) == 15  # the spanning trees of a 2x3 grid
    assert sum((count - 200) ** 2 / 200 for count in seen.values()) < 36  # chi-square, p = 0.001


def test_a_drawn_seed_is_reported():
    maze = backtrail.generate(21, 21)
    seed = int(maze.notes[0].split()[-1].rstrip("."))
    assert (backtrail.generate(21, 21, seed=seed).walls == maze.walls).all()


@pytest.mark.parametrize(
    ("size", "options", "cause"),
    [
        ((10, 11), {}, "try 11x11"),
        ((1, 5), {}, "from 3 up"),
        ((20_001, 20_001), {}, "300 million"),
        ((5, 5), {"method": "eller"}, "choose from"),
        ((5, 5), {"loops": float("nan")}, "from 0 to 1"),
    ],
)
def test_bad_arguments_name_the_cause(size, options, cause):
    with pytest.raises(backtrail.InputError, match=cause):
        backtrail.generate(*size, **options)
