"""A learner who is mistaken, and not just careless, makes one mistake in several places."""

import pytest
from breaking import edited
from samples import MAZE, TOWERS
from test_repairs import ALL_ROUTES, fixed

from backtrail.repair.suspects import candidates

LOOP = """\
#include <stdio.h>
int grid[4][4] = {{0, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 0, 1}, {0, 1, 0, 0}};
int downs[4] = {-1, 0, 1, 0}, rights[4] = {0, 1, 0, -1}, routes = 0;
void walk(int r, int c) {
    if (r == 3 && c == 3) { routes++; return; }
    grid[r][c] = 2;
    for (int way = 0; way < 4; way++) {
        int next_r = r + downs[way];
        int next_c = c + rights[way];
        if (next_r < 0 || next_r > 3 || next_c < 0 || next_c > 3) continue;
        if (grid[next_r][next_c] != 0) continue;
        walk(next_r, next_c);
    }
    grid[r][c] = 0;
}
int main(void) { walk(0, 0); printf("%d\\n", routes); return 0; }
"""
SIZED = edited(MAZE, "seen, route =", "n = 5\nseen, route =", "r == 4 and c == 4", "GOAL")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("r == n - 1 and c == n - 1", "r == n and c == n"),
        ("r < 0 or c < 0", "r <= 0 or c <= 0"),
        ("r > 4 or c > 4", "r > 5 or c > 5"),
    ],
)
def test_out_by_one_for_rows_and_for_columns(tested, old, new):
    right = edited(SIZED, "GOAL", "r == n - 1 and c == n - 1")
    wrong = edited(right, old, new)
    found = tested(wrong, fix=True)
    [finding] = found.findings
    assert new in wrong.split("\n")[finding.line - 1]
    assert "a change to this line" in finding.message
    assert tested(fixed(wrong, found.fix)).verdict == "correct"


def test_each_call_steps_the_callers_own_cell(tested):
    right = edited(ALL_ROUTES, "r < 0 ||", "r < 0 || c < 0 ||")
    wrong = edited(right, " + 1", "++", " - 1", "--")
    found = tested(wrong, "Main.java", fix=True)
    assert fixed(wrong, found.fix) == right
    assert "gives the call the old value" in found.findings[0].message
    assert "lines 7, 8, 9, 11" in found.findings[0].message


def test_a_loop_that_moves_its_own_cell(tested):
    wrong = edited(
        LOOP,
        *("int next_r = r +", "r +=", "int next_c = c +", "c +="),
        *("next_r", "r", "next_c", "c"),
    )
    assert fixed(wrong, tested(wrong, "maze.c", fix=True).fix) == LOOP


def test_a_return_in_place_of_each_continue(tested):
    wrong = edited(LOOP, "continue", "return")
    found = tested(wrong, "maze.c", fix=True)
    assert fixed(wrong, found.fix) == LOOP
    assert "ends the whole call" in found.findings[0].message


def test_cases_that_fall_through(tested):
    steps = "next_r--", "next_c++", "next_r++", "next_c--"
    cases = "".join(f"\n        case {at}: {each}; break;" for at, each in enumerate(steps))
    right = edited(
        LOOP, " + downs[way]", "", " + rights[way];", f";\n        switch (way) {{{cases} }}"
    )
    wrong = edited(right, "next_c++; break;", "next_c++;", "next_r++; break;", "next_r++;")
    found = tested(wrong, "maze.c", fix=True)
    assert fixed(wrong, found.fix) == right
    assert "runs on into the next" in found.findings[0].message


def test_marks_whose_rows_are_one_list(tested):
    wrong = edited(
        MAZE,
        *("set(), []", "[[0] * 5] * 5, []", "(r, c) in seen", "seen[r][c]"),
        *("seen.add((r, c))", "seen[r][c] = 1"),
    )
    [found] = tested(wrong).findings
    assert (found.line, "one and the same row" in found.message) == (2, True)


def test_two_calls_in_each_others_places(tested):
    first, second = "carry(n - 1, a, c, b)", "carry(n - 1, b, a, c)"
    wrong = edited(TOWERS, first, "FIRST", second, first, "FIRST", second)
    found = tested(wrong, fix=True)
    assert fixed(wrong, found.fix) == TOWERS
    assert "must move" not in found.findings[0].message


@pytest.mark.parametrize(
    ("name", "source", "line"),
    [
        ("Main.java", edited(ALL_ROUTES, "grid[r][c] = 1;", "grid[r][c] == 1;"), 13),
        ("maze.c", edited(LOOP, "r == 3 && c == 3", "r = 3 && c = 3"), 5),
    ],
)
def test_probes_hide_no_mix_up_of_the_two_equals_signs(tested, name, source, line):
    found = tested(source, name)
    assert (found.verdict, f"{name}:{line}" in found.quoted) == ("broken", True)


def test_a_scanner_that_is_never_asked_needs_no_input(tested):
    scanner = "java.util.Scanner keys = new java.util.Scanner(System.in); "
    wrong = edited(ALL_ROUTES, "walk(0, 0", f"{scanner}walk(0, 0", "        grid[r][c] = 2;\n", "")
    assert tested(wrong, "Main.java").verdict == "wrong"


def test_a_scanner_that_is_asked_through_a_method_reference(tested):
    source = """\
public class Main {
    static void carry(int n, char a, char b, char c) {
        if (n == 0) return;
        carry(n - 1, a, c, b);
        System.out.println(a + " -> " + c);
        carry(n - 1, b, a, c);
    }
    public static void main(String[] args) {
        java.util.function.IntSupplier asked = new java.util.Scanner(System.in)::nextInt;
        carry(asked.getAsInt(), 'A', 'B', 'C');
    }
}
"""
    assert tested(source, "Main.java").verdict == "correct"


def test_a_test_that_guards_only_the_mark(tested):
    wrong = edited(
        ALL_ROUTES,
        "if (r < 0 || r > 3 || c > 3 || grid[r][c] != 1) return;\n        grid[r][c] = 2;",
        "if (r >= 0 && r < 4 && c < 4 && grid[r][c] == 1) { grid[r][c] = 2; }",
    )
    found = tested(wrong, "Main.java", fix=True)
    assert (found.findings[0].line in (5, 6), "else return;" in found.fix.new) == (True, True)


def test_a_start_that_is_not_marked_as_the_other_cells_are(tested):
    wrong = edited(
        LOOP,
        *("    grid[r][c] = 2;\n", "", "    grid[r][c] = 0;\n", ""),
        "        walk(next_r, next_c);",
        "        grid[next_r][next_c] = 2;\n        walk(next_r, next_c);\n        grid[next_r][next_c] = 0;",
    )
    found = tested(wrong, "maze.c", fix=True)
    assert "grid[0][0] = 2;" in found.fix.new
    assert "Nothing does that for the first call" in found.findings[0].message


def test_a_function_that_shows_the_route_and_is_never_called(tested):
    wrong = edited(
        MAZE,
        'if walk(0, 0):\n    print("Route:", route)\nelse:\n',
        'def show(route):\n    print("Route:", route)\nif not walk(0, 0):\n',
        'print("Stuck")',
        'print("Stuck")\n    raise SystemExit',
    )
    assert "show(route)" in tested(wrong, fix=True).fix.new


def test_a_name_with_no_value_outside_the_search_is_named_where_it_fails(tested):
    [found] = tested(edited(MAZE, "if walk(0, 0):", "if walk(*ends):")).findings
    assert (found.cause, found.line) == ("failing-line", 16)


@pytest.mark.parametrize(
    ("old", "new"), [("r == 3 && c == 3", "r == 3"), ("{0, 1, 0, -1}", "{0, 1, 0}")]
)
def test_the_half_or_the_way_that_was_left_out_is_among_the_first_edits(tested, old, new):
    replay = tested(edited(LOOP, old, new), "maze.c").replay
    assert LOOP in [each.text for each in candidates(replay.run, replay.findings, 240)]


def test_exchanged_calls_are_not_taken_for_a_tower_that_goes_backwards(tested):
    lines = TOWERS.split("\n")
    first, second = (at for at, each in enumerate(lines) if "n - 1" in each)
    lines[first], lines[second] = lines[second], lines[first]
    found = tested("\n".join(lines))
    assert "take 2 discs from A to C" in found.message
    assert [(x.cause, x.line) for x in found.findings] == [("wrong-pegs", first + 1)]
