"""Real programs often have more than one bug, and the first hides the rest."""

import random

from breaking import edited
from samples import MAZE
from test_repairs import fixed

from backtrail import examples
from backtrail.repair.suspects import Edit
from backtrail.repair.unedited import Unedited

MATRIX = """\
grid = [[1, 1, 0], [1, 1, 0], [1, 1, 1]]
route = [[0] * 3 for _ in range(3)]
def walk(r, c):
    if r < 0 or c < 0 or r > 2 or c > 2 or grid[r][c] == 0 or route[r][c] == 1:
        return False
    route[r][c] = 1
    if r == 2 and c == 2:
        return True
    if walk(r - 1, c):
        return True
    if walk(r, c + 1):
        return True
    if walk(r, c - 1):
        return True
    if walk(r + 1, c):
        return True
    route[r][c] = 0
    return False
if walk(0, 0):
    for row in route:
        print(*row)
"""


def test_an_edit_that_only_makes_another_breach_is_no_lead(tested):
    wrong = edited(MATRIX, "r, c - 1", "r - 1, c", "    route[r][c] = 0\n", "")
    found = tested(wrong, fix=True)
    assert [(x.cause, x.confirmed) for x in found.findings] == [
        ("way-repeated", True),
        ("dead-end-kept", True),
    ]
    assert tested(fixed(wrong, found.fix)).verdict == "correct"


def test_a_lead_may_end_in_a_crash(tested):
    wrong = edited(MAZE, "walk(r, c + 1)", "walk(r, c + 0)", "r > 4", "r > 5")
    assert {x.line for x in tested(wrong).findings if x.confirmed} == {4, 12}


def test_a_crash_before_the_search_hides_a_bug_in_it(tested):
    right = "for at in range(5):\n    grid[at][0] += 0\nif walk(0, 0)"
    wrong = edited(MAZE, "if walk(0, 0)", right, "range(5)", "range(6)", "r + 1, c", "r, c")
    first, second = tested(wrong).findings
    assert (first.line, second.line, second.cause) == (16, 12, "wrong-step")


def test_the_second_finding_has_the_lines_as_they_were_written(tested):
    """Its run was made with a line added above, for the `if` that had lost its `return`."""
    wrong = edited(MATRIX, "== 2:\n        return True", "== 2:\n        print()")
    wrong = edited(wrong, "row in route", "at in range(4)", "*row", "*route[at]")
    first, second = tested(wrong).findings
    assert (first.confirmed, second.line) == (True, 20)
    assert "Line 21 fails: IndexError" in second.message


def test_each_line_is_taken_back_to_where_it_was(traced):
    chance, run = random.Random(1), traced(text := examples.text_of("hanoi.py")).run
    lines = text.split("\n")
    for _ in range(50):
        kept = [(at, x) for at, x in enumerate(lines, 1) if x and chance.random() < 0.9]
        kept.insert(chance.randrange(len(kept)), kept.pop(chance.randrange(len(kept))))
        for count in range(chance.randrange(3)):
            kept.insert(chance.randrange(len(kept)), (None, f"added{count}"))
        unedited = Unedited(run, Edit(0, (), "\n".join(x for _, x in kept), ()))
        unique = [(now, at) for now, (at, x) in enumerate(kept, 1) if lines.count(x) == 1]
        assert [unedited.line(now) for now, _ in unique] == [at for _, at in unique]


TYPED = """\
rows, cols = map(int, input().split())
grid = [list(map(int, input().split())) for _ in range(rows)]
def walk(r, c, route):
    if (r, c) == (rows - 1, cols - 1):
        print(route)
    if r + 1 < cols and grid[r + 1][c] == 0 and (r + 1, c) not in route:
        walk(r + 1, c, route + [(r + 1, c)])
    if r > 0 and grid[r - 1][c] == 0 and (r - 1, c) not in route:
        walk(r - 1, c, route + [(r - 1, c)])
    if c + 1 < rows and grid[r][c + 1] == 0 and (r, c + 1) not in route:
        walk(r, c + 1, route + [(r, c + 1)])
    if c > 0 and grid[r][c - 1] == 0 and (r, c - 1) not in route:
        walk(r, c + 1, route + [(r, c - 1)])
walk(0, 0, [(0, 0)])
"""


def test_with_three_bugs_the_edit_that_mends_most_is_named(tested):
    maze = "5 5\n0 0 0 1 0\n0 1 0 0 0\n0 0 1 0 1\n1 0 1 0 0\n0 0 1 1 0\n"
    found = tested(TYPED, input=maze).findings[0]
    assert (found.cause, found.line, found.confirmed) == ("wrong-guard", 13, False)
    assert "Not confirmed" in found.message
