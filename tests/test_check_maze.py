import csv

import numpy as np
import pytest
import textbook
from hypothesis import assume, given
from hypothesis import strategies as st
from strategies import orders, problems
from textbook import BOXED, DEADEND, OPEN, as_text

import backtrail
from backtrail import check_maze


def marked(grid=DEADEND, order="DRUL", goal=(6, 5)):
    return np.array(textbook.find_way(grid, (1, 1), goal, order)[1])


def with_cells(grid, changes):
    grid = np.array(grid)
    for cell, mark in changes.items():
        grid[cell] = mark
    return grid


@given(problems(least=3), orders, st.booleans())
def test_any_order_is_correct_and_named(problem, order, resets):
    grid, start, [goal] = problem
    solved, marks = textbook.find_way(grid, start, goal, order)
    text = f"Before:\n{as_text(grid)}After:\n{as_text(np.array(marks) % (3 if resets else 4))}"
    found = check_maze(text, start=start, goal=goal)
    assert found.verdict == "correct"
    assert not solved or order in found.message or "Every" in found.message


@given(problems(side=6, least=3), st.integers(0, 500))
def test_any_simple_route_is_correct(problem, pick):
    grid, start, [goal] = problem
    routes = list(backtrail.routes(grid, start=start, goal=goal, limit=500))
    assume(routes and start != goal)
    letters = routes[pick % len(routes)]
    cells = np.cumsum([start, *map(textbook.STEPS.get, letters)], axis=0).tolist()
    marks = with_cells(grid, dict.fromkeys(map(tuple, cells), 2))
    fewest = len(letters) == backtrail.shortest(grid, start=start, goal=goal).move_count
    for text in (letters, " -> ".join(f"({r},{c})" for r, c in cells), as_text(marks)):
        options = {"maze": grid, "start": start, "goal": goal}
        assert check_maze(text, **options).verdict == "correct"
        assert check_maze(text, shortest=True, **options).verdict == (
            "correct" if fewest else "longer"
        )


@given(st.integers(0, 99), orders, st.data())
def test_one_damaged_cell_is_placed(seed, order, data):
    grid = backtrail.generate(11, 13, seed=seed).walls
    marks = marked(grid, order, (9, 11))
    cell = data.draw(st.integers(0, 10)), data.draw(st.integers(0, 12))
    assume(cell != (9, 11))
    marks[cell] = data.draw(
        st.sampled_from({0: [1, 2], 1: [0, 2, 3], 2: [0, 1, 3], 3: [1, 2]}[marks[cell]])
    )
    found = check_maze("title\n" + as_text(marks), maze=grid)
    assert (found.verdict, found.cell, found.line) == ("illegal", cell, cell[0] + 2)


@pytest.mark.parametrize(
    ("marks", "options", "verdict", "cause"),
    [
        (marked(BOXED), {"maze": BOXED}, "correct", None),
        (marked() % 3, {"order": "DRUL"}, "mismatch", None),
        (marked(order="LDUR"), {"shortest": True}, "longer", None),
        (DEADEND, {}, "unfinished", None),
        (with_cells(marked(), {(6, 5): 0}), {}, "unfinished", None),
        (with_cells(marked(), {(4, 4): 2, (4, 5): 2, (5, 4): 2}), {}, "illegal", None),
        (with_cells(marked(), {(1, 5): 3}), {}, "illegal", None),
        (with_cells(DEADEND, {(1, 1): 2, (2, 1): 3}), {}, "unfinished", "never-backs-up"),
        (with_cells(OPEN, {(1, 1): 2, (2, 1): 3}), {"maze": OPEN}, "unfinished", "copied-guards"),
        (np.where(DEADEND, 1, 3), {}, "illegal", "goes-on-after-goal"),
        (
            with_cells(np.where(marked() == 2, 3, marked()), {(6, 5): 2}),
            {},
            "illegal",
            "goes-on-after-goal",
        ),
        (marked(), {"goal": (6, 3)}, "illegal", "goes-on-after-goal"),
        (np.minimum(marked(), 2), {}, "illegal", "dead-ends-unmarked"),
        (marked().T, {}, "illegal", "rows-columns-swapped"),
        (marked(goal=(4, 3)), {"goal": (3, 4)}, "unfinished", "rows-columns-swapped"),
    ],
)
def test_marks(marks, options, verdict, cause):
    found = check_maze(as_text(marks), **{"maze": DEADEND} | options)
    assert (found.verdict, found.cause) == (verdict, cause)


ROUTE = [(1, 1), (1, 2), (1, 3), (2, 3), (3, 3), (4, 3), (5, 3), (6, 3), (6, 4), (6, 5)]


@pytest.mark.parametrize(
    ("text", "verdict", "move", "cause"),
    [
        ("Path: R R D D D D D R R (9 moves)", "correct", None, None),
        ("right, right, " + "down, " * 5 + "right, right", "correct", None, None),
        ("路径：右→右→下→下→下→下→下→右→右", "correct", None, None),
        (as_text(DEADEND) + "The route is RRDDDDDRR", "correct", None, None),
        (as_text(ROUTE), "correct", None, None),
        (as_text(ROUTE, ","), "correct", None, None),
        (f"Start: (1, 1)\nGoal: (6, 5)\n{ROUTE[::-1]}", "correct", None, None),
        (str(np.array(ROUTE[1:])), "correct", None, None),
        ("策略：下右上左\n向右走2格，向下走5格，向右走2格", "correct", None, None),
        ("1. Go right\n2. Go right\n3. Go down", "unfinished", None, None),
        (f"{ROUTE}\nArrived at (6,5)", "correct", None, None),
        ("No path found", "unfinished", None, None),
        ("RRDDDDDRR\nRRRRDDDDD", "unreadable", None, None),
        ("RRDDD", "unfinished", None, None),
        ("RD", "illegal", 2, None),
        ("DURRDDDDDRR", "longer", 1, None),
        ("RRDDDDDRRU", "illegal", 10, "goes-on-after-goal"),
        (str(ROUTE[:3] + ROUTE[4:]), "illegal", 3, None),
        (str([cell[::-1] for cell in ROUTE]), "illegal", 2, "rows-columns-swapped"),
        ("no idea", "unreadable", None, None),
        (as_text(marked()).replace("3", "3 0"), "unreadable", None, None),
    ],
)
def test_routes(text, verdict, move, cause):
    found = check_maze(text, maze=DEADEND)
    assert (found.verdict, found.move, found.cause) == (verdict, move, cause)


def test_the_fault_is_drawn(run):
    stuck = as_text(with_cells(DEADEND, {(1, 1): 2, (2, 1): 3}))
    shown = run("check", "maze", "-", stdin=stuck, code=1).stdout
    assert "2 ##!!##      ##" in shown
    assert "never tries another way" in shown
    assert " ==2==   =1=     |\n" in run("check", "hanoi", "-", stdin="A B\nA B", code=1).stdout


def test_a_class(run, tmp_path):
    (tmp_path / "class").mkdir()
    answers = {"张三.txt": "A -> C", "[bold]b.txt": "B -> C", "c.txt": "A -> \x1b]0;x\x07\nA -> C"}
    for name, text in answers.items():
        (tmp_path / "class" / name).write_text(text, "utf-8")
    (tmp_path / "=1+1.txt").write_text("A -> B")
    shown = run("check", "hanoi", "class", "=*.txt", "gone.txt", "-o", "marks.csv", code=1).stdout
    assert "5 files: 1 correct, 1 unfinished, 1 illegal, 2 unreadable" in shown
    assert "[bold]b.txt" in shown
    assert "\x1b" not in shown
    data = (tmp_path / "marks.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbf")
    names = [row[0] for row in csv.reader(data.decode("utf-8-sig").splitlines())]
    assert names[3].endswith("张三.txt")
    assert names[4] == "'=1+1.txt"
    assert "gone.txt" in run("check", "hanoi", "gone.txt", code=2).stderr
