import itertools
from concurrent.futures import ThreadPoolExecutor

import networkx as nx
import numpy as np
import pytest
import textbook
from hypothesis import given, settings
from hypothesis import strategies as st
from strategies import orders, problems

import backtrail
from backtrail.maze import jump
from backtrail.maze import shortest as shortest_module


@settings(max_examples=300)
@given(problems(side=24, goals=3), st.booleans(), st.sampled_from([1, 2, 5, 30]))
def test_shortest_matches_networkx(both_speeds, monkeypatch, problem, diagonal, longest_jump):
    monkeypatch.setattr(jump, "LONGEST_JUMP", longest_jump)
    monkeypatch.setattr(jump, "_HEAP_ROOM", 20)
    monkeypatch.setattr(shortest_module, "_STACK_ROOM", 18)
    grid, start, goals = problem
    graph = textbook.graph(grid, diagonal)
    lengths = nx.single_source_dijkstra_path_length(graph, start)
    wanted = min((lengths[goal] for goal in goals if goal in lengths), default=None)
    found = backtrail.shortest(grid, start=start, goal=goals, diagonal=diagonal)
    assert found.cost == pytest.approx(wanted)
    if found.solved:
        path = list(map(tuple, found.path.tolist()))
        assert path[0] == start
        assert path[-1] in goals
        assert nx.path_weight(graph, path, "weight") == pytest.approx(wanted)
        assert np.argwhere(found.marks == 2).tolist() == sorted(found.path.tolist())
    else:
        gap = {(r, c): min(abs(r - a) + abs(c - b) for a, b in goals) for r, c in lengths}
        assert gap[found.closest] == min(gap.values())


@given(problems())
def test_distances_match_networkx(both_speeds, problem):
    grid, start, _ = problem
    found = backtrail.distances(grid, start=start)
    wanted = nx.single_source_shortest_path_length(textbook.graph(grid), start)
    assert {cell: moves for cell, moves in np.ndenumerate(found) if moves != -1} == wanted


def test_threads_can_share_a_maze(both_speeds):
    maze = backtrail.generate(201, 201, seed=1, loops=0.3)
    starts = list(itertools.product(range(1, 190, 20), repeat=2))

    def cost(maze, start):
        goal = start[0] + 4, start[1] + 6
        return backtrail.shortest(maze, start=start, goal=goal, diagonal=start[0] % 3 == 0).cost

    with ThreadPoolExecutor(4) as pool:
        shared = list(pool.map(cost, itertools.repeat(maze), starts))
    assert shared == [cost(maze.walls, start) for start in starts]


@given(problems(side=5, goals=2), orders)
def test_routes_come_in_backtracking_order(both_speeds, problem, order):
    grid, start, goals = problem
    wanted = list(itertools.islice(textbook.simple_routes(grid, start, goals, order), 300))
    assert list(backtrail.routes(grid, start=start, goal=goals, order=order, limit=300)) == wanted
    assert backtrail.count_routes(grid, start=start, goal=goals, limit=300) == len(wanted)


def test_route_counts_match_oeis_a007764():
    counts = [backtrail.count_routes(np.zeros((side, side))) for side in range(1, 7)]
    assert counts == [1, 2, 12, 184, 8512, 1262816]


def test_routes_do_not_wander_in_a_room_that_leads_nowhere():
    grid = np.zeros((40, 40), int)
    grid[1, 1:] = 1
    assert list(backtrail.routes(grid, start=(0, 0), goal=(0, 39))) == ["R" * 39]


def test_routes_are_lazy():
    assert next(backtrail.routes(np.zeros((50, 50)), order="RDLU")) == "R" * 49 + "D" * 49


def test_distances_need_no_goal():
    assert backtrail.distances([[0, 0], [0, 1]]).tolist() == [[0, 1], [1, -1]]
    assert backtrail.distances([[0, 0]], start=np.array([0, 1])).tolist() == [[1, 0]]
