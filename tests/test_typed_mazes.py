"""A maze that is typed, as a grid or as a list of walls."""

import re
import subprocess
import sys

import pytest
from breaking import edited
from samples import MAZE, ROWS, SHORTEST_LENGTH

import backtrail
from backtrail import examples


def test_the_maze_that_is_searched_must_be_the_one_that_was_typed(tested):
    typed = "\n".join(" ".join(map(str, row)) for row in ROWS)
    source = edited(MAZE, str(ROWS), "[[*map(int, input().split())] for _ in range(5)]")
    assert tested(source, input=typed).verdict == "correct"
    found = tested(edited(source, "seen, route", "grid[1] = [0] * 5\nseen, route"), input=typed)
    assert (found.verdict, "other walls" in found.message) == ("unrecognised", True)


def test_a_route_of_a_typed_length_is_another_problem(tested):
    source = examples.text_of("maze.c").replace(
        "int i, int j) {", "int i, int j, int steps) {\n    if (steps > most) return 0;"
    )
    source = re.sub(r"(find_way\(grid, [^)]*)\)", r"\1, steps + 1)", source).replace(
        "maze, 1, 1", "maze, 1, 1, 0"
    )
    source = source.replace("int find_way", "int most;\nint find_way").replace(
        "int main(void) {", 'int main(void) {\n    scanf("%d", &most);'
    )
    assert tested(source, "a.c", input="10").verdict == "unrecognised"


def test_steps_that_cannot_cross_an_empty_room_are_wrong(tested):
    source = MAZE.replace(" or walk(r - 1, c) or walk(r, c - 1)", "").replace("(r + 1", "(r - 1")
    assert tested(f"input()\n{source}print(walk(0, 0))\n", input="go").verdict == "wrong"


FEWEST = """\
size = int(input())
grid = [input().split() for _ in range(size)]
best = 99
def walk(r, c, moves):
    global best
    if not (0 <= r < size and 0 <= c < size) or grid[r][c] == "1":
        return
    if r == size - 1 and c == size - 1:
        best = min(best, moves)
        return
    grid[r][c] = "1"
    walk(r + 1, c, moves + 1)
    walk(r, c + 1, moves + 1)
    walk(r - 1, c, moves + 1)
    walk(r, c - 1, moves + 1)
    grid[r][c] = "0"
walk(0, 0, 0)
print(best)
"""
SMALL = "4\n0 0 1 0\n1 0 0 0\n0 0 1 0\n1 0 0 0\n"


def test_a_small_typed_maze_is_also_tried_one_size_larger(tested, run, tmp_path):
    assert tested(FEWEST, input=SMALL).verdict == "correct"
    found = tested(edited(FEWEST, "r - 1, c, moves + 1", "r - 1, c, moves"), input=SMALL)
    assert (found.verdict, len(found.counterexample), found.findings[0].line) == ("wrong", 5, 14)
    (tmp_path / "found.txt").write_text("\n".join(found.counterexample))
    shown = run("trace", "program.py", "--maze", "found.txt", stdin=SMALL)
    assert "program.py:14" in shown.stdout + shown.stderr
    no_room = edited(FEWEST, "best = 99", "best = 99 + [0, 0, 0, 0][size - 1]")
    assert tested(no_room, input=SMALL).verdict == "correct"


def test_a_route_into_a_walled_goal_is_wrong(tested):
    goal_first = edited(FEWEST, ' or grid[r][c] == "1":', ' or grid[r][c] == "1" and r + c < 6:')
    found = tested(goal_first, input=SMALL[:-2] + "1\n")
    assert found.verdict == "wrong"
    assert "into the wall at (3,3)" in found.got


def plain_outputs(typed, *sources):
    commands = ([sys.executable, "-c", each] for each in sources)
    return {subprocess.run(x, input=typed, text=True, capture_output=True).stdout for x in commands}


WALLS_TYPED = "4 4 3\n1 1 4 4\n1 3\n2 2\n4 2\n"
LISTED_WALLS = """\
rows, cols, count = map(int, input().split())
top, left, bottom, right = map(int, input().split())
grid, routes = [[0] * 12 for _ in range(12)], 0
for _ in range(count):
    r, c = map(int, input().split())
    grid[r][c] = 1
def walk(r, c):
    global routes
    if r < 1 or c < 1 or r > rows or c > cols or grid[r][c]:
        return
    if r == bottom and c == right:
        routes += 1
        return
    grid[r][c] = 1
    walk(r + 1, c)
    walk(r, c + 1)
    walk(r - 1, c)
    walk(r, c - 1)
    grid[r][c] = 0
walk(top, left)
print(routes)
"""
TWO_SIDES = edited(
    FEWEST,
    *("size = int(input())", "size, width = map(int, input().split())"),
    *("c < size", "c < width", "c == size", "c == width"),
)


@pytest.mark.parametrize(
    ("source", "typed", "old", "new", "line"),
    [
        (LISTED_WALLS, WALLS_TYPED, "c > cols", "c > rows", 9),
        (TWO_SIDES, f"4 {SMALL}", "c < width", "c < size", 6),
    ],
    ids=["listed walls", "a grid"],
)
def test_a_square_maze_is_also_typed_oblong(tested, tmp_path, source, typed, old, new, line):
    assert "not square" in tested(source, input=typed).message
    found = tested(edited(source, old, new), input=typed)
    assert (found.verdict, found.findings[0].line) == ("wrong", line)
    assert len(plain_outputs(found.counterexample, source, edited(source, old, new))) == 2


def test_the_width_may_be_typed_first(tested):
    source = edited(TWO_SIDES, "size, width =", "width, size =")
    assert tested(source, input=f"4 {SMALL}").verdict == "correct"


def test_an_array_may_be_larger_than_the_maze_and_read_before_its_bound(tested):
    source = edited(LISTED_WALLS, "[0] * 12 for _ in range(12)", "[0] * 6 for _ in range(6)")
    source = edited(source, "if r < 1", "if grid[r][c] or r < 1", " or grid[r][c]:", ":")
    typed = "4 4 5\n1 1 4 4\n1 2\n1 3\n2 3\n3 3\n3 4\n"
    assert tested(source, input=typed).verdict == "correct"


def test_every_listed_wall_must_be_in_the_maze(tested, monkeypatch):
    monkeypatch.setattr(backtrail.limits, "FIX_SECONDS", 0)
    source = edited(LISTED_WALLS, "range(count)", "range(1, count)")
    found = tested(source, input=WALLS_TYPED)
    assert found.verdict == "wrong"
    assert "(4,2) was typed as a wall" in found.got
    found = tested(edited(source, "range(1, count)", "range(2, count)"), input=WALLS_TYPED)
    assert found.verdict == "unrecognised"


def test_a_way_that_is_written_and_never_taken_is_wrong(tested):
    source = edited(LISTED_WALLS, "    walk(r + 1, c)", "    if not grid[r][c]: walk(r + 1, c)")
    assert tested(source, input=WALLS_TYPED).verdict == "wrong"


def test_a_function_that_nothing_calls_asks_for_no_input(tested):
    source = "def ask():\n    return input()\n" + edited(MAZE, "walk(r + 1, c) or ", "")
    assert tested(source).verdict == "wrong"


def test_a_table_of_ways_may_be_read_on_the_line_that_reads_the_maze(tested):
    calls = "".join(f"    walk({x})\n" for x in ("r + 1, c", "r, c + 1", "r - 1, c", "r, c - 1"))
    loop = "    for i in range(4):\n        if not grid[r + ways[i][0]][c + ways[i][1]]:\n"
    loop += "            walk(r + ways[i][0], c + ways[i][1])\n"
    source = edited(LISTED_WALLS, calls, loop, " or grid[r][c]:", ":")
    source = "ways = [[0, 1], [0, -1], [1, 0], [-1, 0]]\n" + source
    assert tested(source, input=WALLS_TYPED).verdict == "correct"


def test_walls_that_are_stored_column_first_are_not_the_typed_maze(tested):
    source = edited(LISTED_WALLS, "split())\n    grid[r][c]", "split())\n    grid[c][r]")
    found = tested(source, input="3 3 1\n1 1 1 3\n1 2\n")
    assert (found.verdict, found.findings[0].line in (5, 6)) == ("wrong", True)


def test_the_goal_of_an_oblong_is_off_its_diagonal(tested):
    source = edited(LISTED_WALLS, "c == right", "c == bottom", "c > cols", "c > rows")
    assert tested(source, input=WALLS_TYPED).verdict != "correct"


def test_a_tiny_list_of_walls_is_also_typed_larger(tested):
    tiny = "2 2 1\n1 1 2 2\n1 2\n"
    assert tested(LISTED_WALLS, input=tiny).verdict == "correct"
    assert tested(edited(LISTED_WALLS, "    walk(r - 1, c)\n", ""), input=tiny).verdict == "wrong"


def test_a_search_that_looks_ahead_at_its_goal_must_count_every_route(tested):
    ahead = """\
    grid[r][c] = 1
    for a, b in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
        if a == bottom and b == right:
            routes += 1
            continue
        walk(a, b)
"""
    old = LISTED_WALLS[
        LISTED_WALLS.index("    if r == bottom") : LISTED_WALLS.index("    grid[r][c] = 0")
    ]
    source, typed = edited(LISTED_WALLS, old, ahead), "3 3 1\n1 1 3 3\n2 2\n"
    assert "the number of routes" in tested(source, input=typed).message
    assert tested(edited(source, "continue", "break"), input=typed).verdict == "wrong"


def test_a_search_that_runs_out_of_a_typed_budget_is_not_failed(tested):
    source = "energy = int(input())\n" + edited(
        MAZE,
        *("walk(r, c):", "walk(r, c, left):", "if r < 0", "if left < 0 or r < 0"),
        *("+ 1, c)", "+ 1, c, left)", "c + 1)", "c + 1, left - 1)", "- 1, c)", "- 1, c, left - 3)"),
        *("c - 1)", "c - 1, left - 1)", "walk(0, 0)", "walk(0, 0, energy)"),
    )
    assert tested(source, input="4").verdict == "unrecognised"


def test_a_search_that_walks_over_a_row_too_many(tested, monkeypatch):
    monkeypatch.setattr(backtrail.limits, "FIX_SECONDS", 0)
    found = tested(edited(LISTED_WALLS, "r < 1", "r < 0"), input="3 3 1\n1 1 3 3\n2 2\n")
    assert found.verdict == "wrong"
    assert "4x3" in found.got


def test_a_grid_from_1_that_is_made_all_open(tested):
    source = edited(
        LISTED_WALLS,
        *("[[0] * 12 for _ in range(12)]", "[[1] * (cols + 1) for _ in range(rows + 1)]"),
        *("grid[r][c] = 0", "grid[r][c] = True", "grid[r][c] = 1", "grid[r][c] = 0"),
        *("r < 1 or c < 1 or ", "", "or grid[r][c]", "or not grid[r][c]"),
        *(
            "walk(r - 1, c)",
            "if r >= 2: walk(r - 1, c)",
            "walk(r, c - 1)",
            "if c >= 2: walk(r, c - 1)",
        ),
    ).replace("= True", "= 1")
    assert tested(source, input="3 3 1\n1 1 3 3\n2 2\n").verdict == "correct"


def test_an_open_margin_on_every_side_is_no_part_of_the_maze(tested):
    source = """\
    rows, cols, count = map(int, input().split())
    top, left, bottom, right = map(int, input().split())
    grid, routes = [[1] * (cols + 2) for _ in range(rows + 2)], 0
    for _ in range(count):
        r, c = map(int, input().split())
        grid[r][c] = 0
    def walk(r, c):
        global routes
        if r == bottom and c == right:
            routes += 1
            return
        grid[r][c] = 0
        for x, y in (r + 1, c), (r, c + 1), (r - 1, c), (r, c - 1):
            if grid[x][y] and x > 0 and y > 0 and x <= rows and y <= cols:
                walk(x, y)
        grid[r][c] = 1
    walk(top, left)
    print(routes)
    """
    assert tested(source, input="3 3 1\n1 1 3 3\n2 2\n").verdict == "correct"


def test_ways_that_lead_round_again_are_no_style(tested):
    source = edited(
        LISTED_WALLS,
        "    walk(r + 1, c)\n    walk(r, c + 1)\n    walk(r - 1, c)\n    walk(r, c - 1)\n",
        "    for x, y in (1, 0), (-1, 1), (0, -1):\n        walk(r + x, c + y)\n",
    )
    assert tested(source, input="3 3 1\n1 1 3 3\n2 2\n").verdict == "wrong"


def test_a_typed_maze_with_an_outer_wall_is_made_larger(tested):
    source = edited(
        SHORTEST_LENGTH,
        *(f"grid, best = {ROWS}, 99", "n = int(input())\ngrid, best = [[*map(int, input().split())] for _ in range(n)], 99"),
        *("r < 0 or c < 0 or r > 4 or c > 4 or ", "", "r == 4 and c == 4", "r == n - 2 and c == n - 2"),
        *("walk(0, 0, 0)", "walk(1, 1, 0)", "WAYS", "(1, 0), (0, 1), (-1, 0), (0, -1)"),
    )  # fmt: skip
    typed = "5\n1 1 1 1 1\n1 0 0 0 1\n1 0 1 0 1\n1 0 0 0 1\n1 1 1 1 1\n"
    assert tested(source, input=typed).verdict == "correct"
    assert tested(edited(source, "    grid[r][c] = 0\n", ""), input=typed).verdict == "wrong"


def test_a_count_that_is_right_only_in_the_size_that_was_typed(tested):
    source = """\
    n = int(input())
    grid = [[*map(int, input().split())] for _ in range(n)]
    def routes(r, c):
        if r >= n or c >= n or grid[r][c] == 1:
            return 0
        if r == n - 1 and c == n - 1:
            return 1
        return routes(r, c + 1) - routes(r + 1, c)
    print(routes(0, 0))
    """
    found = tested(source, input="3\n0 0 0\n0 1 0\n0 0 0\n")
    assert (found.verdict, len(found.counterexample)) == ("wrong", 4)


def test_a_log_that_depends_on_cells_that_were_never_set(tested):
    source = """\
    #include <stdio.h>
    int walk(int grid[9][9], int r, int c) {
        if (!grid[r][c]) return 0;
        printf("at %d %d\\n", r, c);
        if (r > 3 || c > 3) return 0;
        if (r == 3 && c == 3) return 1;
        return walk(grid, r + 1, c) || walk(grid, r, c + 1);
    }
    int main(void) {
        int grid[9][9];
        for (int r = 0; r < 4; r++) for (int c = 0; c < 4; c++) scanf("%d", &grid[r][c]);
        puts(walk(grid, 0, 0) ? "Yes" : "No");
    }
    """
    found = tested(source, "maze.c", input="1 0 0 0\n1 1 0 1\n0 1 0 0\n1 1 1 1\n")
    assert (found.verdict, "never given a value" in found.message) == ("unrecognised", True)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("walk(top, left)", "walk(left, top)"),
        ("walk(top, left)", "walk(1, 1)"),
        ("== bottom", "== rows"),
        ("r > rows", "r > bottom"),
    ],
)
def test_typed_ends_are_moved_off_the_diagonal(tested, old, new):
    found = tested(edited(LISTED_WALLS, old, new), input=WALLS_TYPED)
    assert found.verdict == "wrong"
    sources = LISTED_WALLS, edited(LISTED_WALLS, old, new)
    assert len(plain_outputs(found.counterexample, *sources)) == 2


def test_a_program_may_take_the_column_first_throughout(tested):
    source = edited(
        LISTED_WALLS, "rows, cols, count =", "cols, rows, count =", "r, c = map", "c, r = map"
    )
    source = edited(source, "top, left, bottom, right =", "left, top, right, bottom =")
    assert tested(source, input=WALLS_TYPED).verdict == "correct"


def test_a_bound_that_shuts_out_the_typed_goal(tested):
    source = edited(LISTED_WALLS, "r > rows", "r >= rows", "== bottom", "== rows")
    found = tested(source, input="4 4 2\n1 1 4 4\n1 3\n2 2\n")
    assert (found.verdict, found.findings[0].line) == ("wrong", 9)
    assert "off the grid" in found.findings[0].message


def test_a_heading_for_each_route_and_no_route(tested):
    source = edited(LISTED_WALLS, "routes += 1", "print('Route:')", "print(routes)", "")
    found = tested(source, input=WALLS_TYPED)
    assert (found.verdict, "nothing after that" in found.message) == ("unrecognised", True)


FLOOR_LAID = edited(
    LISTED_WALLS,
    "[[0] * 12 for _ in range(12)], 0",
    "[[int(not (0 < r <= rows and 0 < c <= cols)) for c in range(12)] for r in range(12)], 0",
    *("r < 1 or c < 1 or r > rows or c > cols or ", ""),
)


@pytest.mark.parametrize(
    ("source", "old", "new"),
    [
        (FLOOR_LAID, "r <= rows", "r < rows"),
        (FLOOR_LAID, "c <= cols", "c < cols"),
        (LISTED_WALLS, "r > rows", "r >= rows"),
    ],
)
def test_a_grid_that_is_smaller_than_was_typed(tested, source, old, new):
    assert tested(source, input=WALLS_TYPED).verdict == "correct"
    found = tested(edited(source, old, new), input=WALLS_TYPED)
    assert found.verdict == "wrong"
    assert old in source.split("\n")[found.findings[0].line - 1]


def test_a_counter_that_never_moves_is_not_taken_for_a_length(tested):
    source = edited(
        LISTED_WALLS,
        "        routes += 1\n",
        "",
        "grid, routes =",
        "routes = 0\ngrid =",
        "], 0",
        "]",
    )
    found = tested(source, input=WALLS_TYPED)
    assert (found.verdict, "and the shortest has" in found.expected) == ("wrong", True)


def test_listed_walls_may_share_a_line(tested):
    source = edited(
        LISTED_WALLS,
        "for _ in range(count):\n    r, c = map(int, input().split())",
        "import sys\npairs = map(int, sys.stdin.read().split())\nfor r, c in zip(pairs, pairs):",
    )
    typed = "4 4 2\n1 1 4 4\n2 2 3 4\n"
    assert tested(source, input=typed).verdict == "correct"
    assert tested(edited(source, "walk(top, left)", "walk(1, 1)"), input=typed).verdict == "wrong"


def test_a_search_may_go_from_the_typed_goal_to_the_start(tested):
    source = edited(LISTED_WALLS, "top, left, bottom, right =", "bottom, right, top, left =")
    assert tested(source, input=WALLS_TYPED).verdict == "correct"


def test_a_grid_that_is_stored_by_columns_and_typed_as_two_by_two(tested):
    source = LISTED_WALLS.replace("grid[r][c]", "grid[c][r]")
    typed = "2 2 1\n1 1 2 2\n1 2\n"
    assert tested(source, input=typed).verdict == "correct"
    assert tested(edited(source, "walk(top, left)", "walk(1, 1)"), input=typed).verdict == "wrong"


@pytest.mark.parametrize(
    "typed",
    [
        "3 3 3\n1 1 3 3\n2 1\n2 2\n2 3\n",
        "3 4 3\n1 1 3 4\n1 2\n2 2\n3 2\n",
        "3 3 2\n1 1 3 3\n1 2\n2 1\n",
        "3 3 0\n1 1 3 3\n",
    ],
)
def test_listed_walls_that_leave_no_route_or_are_none(tested, typed):
    assert tested(LISTED_WALLS, input=typed).verdict == "correct"
    assert tested(edited(LISTED_WALLS, "    walk(r - 1, c)\n", ""), input=typed).verdict == "wrong"


def test_a_count_is_checked_on_its_own_maze_although_another_was_typed(tested):
    source = edited(LISTED_WALLS, "print(routes)", "print(routes if count else 1)")
    found = tested(source, input="3 3 0\n1 1 3 3\n")
    assert found.verdict == "wrong"
    assert "12" in str(found.expected)


def test_a_margin_of_two_unused_rows(tested):
    source = edited(
        LISTED_WALLS,
        *("    grid[r][c] = 1\ndef", "    grid[r + 1][c + 1] = 1\ndef"),
        *("r < 1 or c < 1 or r > rows or c > cols", "r < 2 or c < 2 or r > rows+1 or c > cols+1"),
        *("r == bottom and c == right", "r == bottom + 1 and c == right + 1"),
        *("walk(top, left)", "walk(top + 1, left + 1)"),
    )
    assert tested(source, input="3 3 1\n1 1 3 3\n2 2\n").verdict == "correct"


def test_no_fix_passes_by_no_longer_counting_the_routes(tested):
    found = tested(edited(LISTED_WALLS, "walk(top, left)", "walk(left, top)"), input=WALLS_TYPED)
    assert (found.findings[0].line in (2, 20), found.findings[0].confirmed) == (True, True)


def test_a_search_that_walks_out_of_an_oblong_counts_too_many_routes(tested):
    found = tested(edited(LISTED_WALLS, "r > rows", "r > max(rows, cols)"), input=WALLS_TYPED)
    assert (found.verdict, found.counterexample.split()[:2]) == ("wrong", ["3", "4"])


def test_two_bounds_that_have_changed_places(tested):
    source = edited(LISTED_WALLS, "r > rows or c > cols", "r > cols or c > rows")
    [found] = tested(source, input=WALLS_TYPED).findings
    assert (found.line in (1, 9), found.confirmed) == (True, True)


def test_two_bounds_that_have_changed_places_in_a_maze_that_is_typed_oblong(tested):
    source = edited(LISTED_WALLS, "r > rows or c > cols", "r > cols or c > rows")
    found = tested(source, input="4 5 5\n1 1 4 5\n1 5\n2 2\n2 4\n2 5\n4 2\n")
    assert (found.verdict, found.findings[0].line in (1, 9)) == ("wrong", True)


def test_a_gap_in_an_outer_wall_is_not_blamed_on_the_line_that_reads_it(tested, monkeypatch):
    monkeypatch.setattr("backtrail.limits.FIX_SECONDS", 0)
    source = edited(
        LISTED_WALLS,
        *("[[0] * 12 for _ in range(12)]", "[[0] * (cols + 2) for _ in range(rows + 2)]"),
        *(
            "def walk",
            "for at in range(rows + 2):\n    grid[at][0] = grid[0][at] = grid[at][-1] = 1\ndef walk",
        ),
        *("r < 1 or c < 1 or r > rows or c > cols or ", ""),
    )
    [found] = tested(source, input=WALLS_TYPED).findings
    assert (found.cause, found.line) == ("off-the-grid", None)


def test_a_step_into_the_margin_that_leads_nowhere_is_not_wrong(tested):
    source = edited(
        LISTED_WALLS,
        *("r < 1 or c < 1 or", "r < 1 or c < 0 or"),
        *(
            "    walk(r + 1, c)\n",
            "    if c == 0 and grid[r][c + 1] < 2:\n        grid[r][c] = 0\n        return\n    walk(r + 1, c)\n",
        ),
    )
    assert tested(source, input="4 4 4\n1 1 4 4\n1 3\n2 3\n3 1\n4 3\n").verdict != "wrong"
