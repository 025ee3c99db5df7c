"""With no breach to tell of, a finding tells where the mended program's run parts from its own."""

import pytest
from breaking import edited
from samples import MAZE, SHOW, TOWERS
from test_several_bugs import MATRIX

from backtrail.repair.contrast import contrast

GOAL_APART = edited(
    MATRIX,
    "    route[r][c] = 1\n    if r == 2 and c == 2:\n        return True\n",
    "    if r == 2 and c == 2:\n        route[r][c] = 1\n        return True\n    route[r][c] = 1\n",
)


def test_a_store_that_is_missing(tested):
    [found] = tested(edited(GOAL_APART, "        route[r][c] = 1\n", "")).findings
    assert found.message.startswith(
        "At one point, walk(2, 2) returns True. "
        "In the mended program, it sets route[2][2] to 1 there instead."
    )


def test_a_crash_when_there_is_no_route(tested):
    source = MAZE[: MAZE.index("if walk(0, 0)")] + "walk(0, 0)\nprint(route[0], *route[1:])\n"
    [found] = tested(source).findings
    assert (found.line, found.confirmed) == (17, True)
    assert "the main program fails with IndexError" in found.message
    assert "the search may find nothing" in found.message


@pytest.mark.parametrize(
    ("old", "new", "did", "would"),
    [
        ("total += 1", "total += 2", "sets total to 2", "sets total to 1"),
        ("1, b, a", "1, a, b", "calls carry(0, 'A', 'B', 'C')", "calls carry(0, 'B', 'A', 'C')"),
    ],
)
def test_the_first_deed_that_differs(traced, old, new, did, would):
    right = edited(TOWERS, "int(input())", "1")
    wrong = traced(edited(right, old, new)).run
    parting = contrast(wrong, traced(right).run)
    assert f"carry(1, 'A', 'B', 'C') {did}. " in str(parting.said)
    assert f"it {would} there" in str(parting.said)


def test_runs_that_are_alike_or_left_to_chance_have_no_contrast(traced):
    assert contrast(traced(MAZE).run, traced(edited(MAZE, SHOW, "print(route)")).run) is None
    by_chance = "import random\nrandom.seed()\n" + MAZE
    assert contrast(traced(by_chance).run, traced(edited(by_chance, "r + 1", "r")).run) is None
