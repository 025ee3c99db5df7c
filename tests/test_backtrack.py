import itertools

import numpy as np
import pytest
import textbook
from hypothesis import given
from strategies import orders, problems

from backtrail import InputError, Maze, backtrack, compare


def agrees(grid, start, goal, order="DRUL"):
    solved, marks = textbook.find_way(grid, start, goal, order)
    found = backtrack(grid, start=start, goal=goal, order=order)
    assert (found.solved, found.marks.tolist()) == (solved, marks)
    assert found.dead_ends == sum(row.count(3) for row in marks)
    assert sorted(found.path.tolist()) == np.argwhere(np.equal(marks, 2)).tolist()
    assert (np.abs(np.diff(found.path, axis=0)).sum(axis=1) == 1).all()


def test_every_grid_up_to_3x4(both_speeds):
    for rows, cols in itertools.product(range(1, 4), range(1, 5)):
        for cells in itertools.product((0, 1), repeat=rows * cols):
            open_cells = [divmod(i, cols) for i, wall in enumerate(cells) if not wall]
            if open_cells:
                agrees(np.reshape(cells, (rows, cols)), open_cells[0], open_cells[-1])


@given(problems(side=18), orders)
def test_random_grids_in_any_order(both_speeds, problem, order):
    grid, start, [goal] = problem
    agrees(grid, start, goal, order)


def test_the_classic_mazes():
    results = [backtrack(grid) for grid in (textbook.OPEN, textbook.DEADEND, textbook.BOXED)]
    assert [(each.move_count, each.dead_ends) for each in results] == [(9, 0), (9, 1), (None, 1)]
    assert (results[2].cost, results[2].path.shape) == (None, (0, 2))


def test_a_route_of_a_million_cells():
    assert backtrack(np.zeros((1001, 1001), bool), order="DURL").move_count == 1001**2 - 1


def test_small_searches_leave_a_large_maze_clean(both_speeds):
    grid = np.zeros((90, 90), int)
    grid[2, :3] = grid[:3, 3] = 1
    maze = Maze(grid)
    found = [backtrack(maze, start=(0, 0), goal=goal) for goal in [(50, 50), (0, 1), (1, 2)]]
    for each in found:
        assert each.marks.tolist() == textbook.find_way(grid, (0, 0), each.goal)[1]


def test_compare_groups_equal_results():
    outcomes = compare(textbook.DEADEND)
    assert sum(len(each.orders) for each in outcomes) == 24
    assert len({each.solution.marks.tobytes() for each in outcomes}) == len(outcomes)
    for same, solution in outcomes:
        for order in same:
            wanted = textbook.find_way(textbook.DEADEND, (1, 1), (6, 5), order)[1]
            assert solution.marks.tolist() == wanted


@pytest.mark.parametrize(
    ("rows", "given_ends", "wanted"),
    [
        (["#.#", "#.#", "#.#"], {}, ((0, 1), (2, 1))),
        (["####", "#..#", "#..#", "####"], {}, ((1, 1), (2, 2))),
        (["...", "...", "..."], {}, ((0, 0), (2, 2))),
        ([".#...", ".#.#.", ".....", ".###.", "...#."], {}, ((0, 0), (4, 4))),
        ([".###", "...#", "##.#", "##.."], {}, ((0, 0), (3, 3))),
        (["."], {}, ((0, 0), (0, 0))),
        (["#.##", "#...", "#.##"], {"start": (0, 1)}, ((0, 1), (2, 1))),
        (["#.#", "#.#", "#.#"], {"goal": (0, 1)}, ((2, 1), (0, 1))),
    ],
)
def test_default_ends(rows, given_ends, wanted):
    found = backtrack(Maze(rows, wall="#"), **given_ends)
    assert (found.start, found.goal) == wanted


def test_a_maze_is_a_copy_that_cannot_change():
    grid = np.zeros((2, 2), np.uint8)
    maze = Maze(grid)
    backtrack(maze)
    assert not grid.any()
    grid[0, 1] = 1
    assert not maze.walls.any()
    assert not maze.walls.flags.writeable


@pytest.mark.parametrize(
    ("grid", "options", "cause"),
    [
        ([[0, 0], [0]], {}, "differ in length"),
        ([[]], {}, "at least one cell"),
        (None, {}, "2-D"),
        ([[0, 2]], {}, r"\(0,1\) holds 2"),
        ([[0, -1]], {}, "holds -1"),
        ([[0, float("nan")]], {}, "holds nan"),
        (["01"], {}, "holds '0'"),
        ([[0, 1]], {"goal": (0, 1)}, r"goal \(0,1\) is on a wall"),
        ([[0, 0]], {"start": (-1, 0)}, "outside the grid of 1 row and 2 columns"),
        ([[0, 0]], {"start": (0.5, 0)}, "a row and a column"),
        ([[0, 0]], {"goal": []}, "a row and a column"),
        ([[0, 0]], {"order": "DDUL"}, "once"),
        ([[1]], {}, "default start"),
        (np.broadcast_to(0, (20_000, 20_000)), {}, "300 million"),
    ],
)
def test_bad_arguments_name_the_cause(grid, options, cause):
    with pytest.raises(InputError, match=cause):
        backtrack(grid, **options)
