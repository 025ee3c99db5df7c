"""A right program for a maze with a rule of its own is never called wrong."""

import pytest
from breaking import edited

FEWEST = """\
grid = ["S....", ".#.#.", "...#.", ".#...", "...#E"]
seen, best = set(), 99
def walk(r, c, cost, way):
    global best
    if not (0 <= r < 5 and 0 <= c < 5) or grid[r][c] == "#" or (r, c) in seen:
        return
    if grid[r][c] == "E":
        best = min(best, cost)
        return
    seen.add((r, c))
    for down, right in (0, 1), (1, 0), (0, -1), (-1, 0):
        walk(r + down, c + right, cost + 1, (down, right))
    seen.remove((r, c))
walk(0, 0, 0, None)
print(best if best < 99 else -1)
"""
GUARD = '    seen.add((r, c))\n    if grid[r][c] == "x":\n        cost += 5\n'


@pytest.mark.parametrize(
    ("edits", "why"),
    [
        ((".#...", ".#.xx", "    seen.add((r, c))\n", GUARD), "cells of 'x'"),
        (("cost + 1", "cost + (way != (down, right))"), "cost does not go up"),
        (("in seen:", "in seen or cost>9:"), "holds cost against a bound"),
    ],
    ids=["guards", "fewest turns", "a limit"],
)
def test_a_rule_of_its_own_leaves_a_doubt(tested, edits, why):
    found = tested(edited(FEWEST, *edits))
    assert (found.verdict, why in found.message) == ("unrecognised", True)


def test_with_no_such_rule_it_is_judged(tested):
    assert tested(FEWEST).verdict == "correct"
    assert tested(edited(FEWEST, "cost + 1", "cost + 2")).verdict == "wrong"


def test_a_maze_with_two_floors(tested):
    source = """\
    grid = [
        [[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 1, 0], [0, 1, 1, 0]],
        [[1, 1, 1, 1], [1, 1, 1, 1], [0, 0, 0, 0], [1, 1, 1, 0]],
    ]
    def go(z, r, c):
        if not (0 <= z < 2 and 0 <= r < 4 and 0 <= c < 4) or grid[z][r][c]:
            return False
        grid[z][r][c] = 2
        if z == 1 and r == 3 and c == 3:
            return True
        ways = (0, 1, 0), (0, 0, 1), (0, -1, 0), (0, 0, -1), (1, 0, 0), (-1, 0, 0)
        return any(go(z + up, r + down, c + right) for up, down, right in ways)
    print("Out" if go(0, 0, 0) else "Trapped")
    """
    assert tested(source).verdict == "unrecognised"


FROM_THE_GOAL = """\
grid = [[1, 0, 1, 1], [1, 0, 1, 1], [1, 1, 1, 0], [0, 1, 1, 1]]
def back(route, r, c):
    if r == 0 and c == 0:
        print(route)
    elif grid[r][c] == 1:
        if r > 0:
            back("D" + route, r - 1, c)
        if c > 0:
            back("R" + route, r, c - 1)
back("", 3, 3)
"""


def test_a_search_from_the_bottom_may_spell_its_route_from_the_top(tested):
    assert tested(FROM_THE_GOAL).verdict == "correct"
    assert tested(edited(FROM_THE_GOAL, '"D"', '"V"', '"R"', '"H"')).verdict == "correct"
    assert tested(edited(FROM_THE_GOAL, '"R"', '"D"')).verdict == "wrong"


def test_a_test_of_the_depth_that_stops_nothing_is_no_limit(tested):
    greets = '    if cost == 0:\n        print("Here goes")\n    seen.add'
    source = edited(FEWEST, "    seen.add", greets, "(0, -1), (-1, 0)", "(-1, 0), (-1, 0)")
    assert tested(source).verdict == "wrong"


def test_a_start_that_is_walled_in_is_no_fault(tested):
    source = """\
    grid = [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 0, 1]]
    def go(r, c):
        if r == 3 and c == 3:
            return True
        if r < 3 and grid[r + 1][c] == 1 and go(r + 1, c):
            return True
        return c < 3 and grid[r][c + 1] == 1 and go(r, c + 1)
    print("Yes" if go(0, 0) else "No")
    """
    assert tested(source).verdict != "wrong"


def test_an_argument_with_a_plus_sign_is_no_sum(tested):
    source = """\
    grid = [[0, 0, 1, 0], [1, 0, 1, 0], [0, 0, 0, 1], [0, 1, 0, 0]]
    def go(r, c, way):
        if r > 3 or c > 3 or grid[r][c]:
            return False
        if r == 3 and c == 3:
            return True
        return go(r + 1, c, +1) or go(r, c + 1, -1)
    print("Yes" if go(0, 0, 0) else "No")
    """
    assert tested(source).verdict == "correct"


@pytest.mark.parametrize("moves", [5, 6, 8])
def test_a_route_of_a_typed_length(tested, moves):
    source = """\
wanted, found = int(input()), []
grid = [[0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 0], [1, 0, 1, 0]]
def walk(r, c, moves):
    if r == 3 and c == 3 and moves == wanted:
        found.append(moves)
        return
    for a, b in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
        if 0 <= a < 4 and 0 <= b < 4 and grid[a][b] == 0:
            grid[a][b] = 1
            walk(a, b, moves + 1)
            grid[a][b] = 0
grid[0][0] = 1
walk(0, 0, 0)
print("YES" if found else "NO")
"""
    assert tested(source, input=str(moves)).verdict != "wrong"


def test_a_spare_row_that_is_empty(tested):
    source = """\
height, width, count = map(int, input().split())
top, left, bottom, right = map(int, input().split())
grid = [[0] * (width + 1) for _ in range(height + 1)] + [[]]
for _ in range(count):
    r, c = map(int, input().split())
    grid[r][c] = 1
def walk(r, c):
    if r == bottom and c == right:
        return 1
    routes = 0
    for a, b in (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1):
        if not (a < 1 or a > height or b < 1 or b > width) and grid[a][b] == 0:
            grid[a][b] = 2
            routes += walk(a, b)
            grid[a][b] = 0
    return routes
grid[top][left] = 2
print(walk(top, left))
"""
    assert tested(source, input="3 3 1\n1 1 3 3\n2 2\n").verdict == "correct"
