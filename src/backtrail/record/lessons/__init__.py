"""The built-in replays: short programs, run through the same recorder as anyone's."""

import ast
import json
import re
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from backtrail import examples, limits
from backtrail.errors import bad_input
from backtrail.hanoi.pegs import Names, disc_count, peg_names
from backtrail.record.calls import record
from backtrail.record.grid_board import GridBoard
from backtrail.record.recursion import choose, python_calls
from backtrail.record.replay import Replay, Source
from backtrail.record.tape import Bounds, Tape
from backtrail.record.values import ReportingRow

if TYPE_CHECKING:
    from backtrail.maze.solution import Solution

_TRY = re.compile(r"    if find_way.*# (\w).*\n.*\n")


def trace_hanoi(discs: int, *, pegs: Names = "ABC") -> Replay:
    """The replay of the classic program.

    >>> trace_hanoi(3).calls
    7
    """
    discs, names = disc_count(discs), peg_names(pegs)
    if not discs or len(names) > 3:
        raise bad_input("trace.classic_only")
    arguments = json.dumps([discs, *names], ensure_ascii=False)[1:-1]
    text = examples.text_of("hanoi.py").replace('3, "A", "B", "C"', arguments)
    return Replay(Source("hanoi.py", "python", text), _run(text, "hanoi", {}, discs), names)


def trace_solution(solution: "Solution") -> Replay:
    """Backtracking in the solution's order, or breadth-first search for a shortest route."""
    maze, (start, goals, *_) = solution.maze, solution._ends
    if solution._diagonal:
        raise bad_input("trace.no_diagonal")
    if maze.rows * maze.cols > limits.REPLAY_CELLS:
        raise bad_input("limit.replay_cells", cells=maze.rows * maze.cols)
    name, function = (
        ("backtracking.py", "find_way") if solution.order else ("breadth_first.py", "shortest_way")
    )
    text = Path(__file__).with_name(name).read_text("utf-8").replace("(1, 1)", str(start))
    tries = {found[1].upper(): found[0] for found in _TRY.finditer(text)}
    if solution.order:
        text = text.replace(
            "".join(tries.values()), "".join(map(tries.__getitem__, solution.order))
        )
    written: set[int] = set()
    grid = [ReportingRow(row.tobytes(), number, written) for number, row in enumerate(maze.walls)]
    given: dict[str, object] = {"grid": grid, "goals": set(goals)}
    replay = Replay(
        Source(name, "python", text), _run(text, function, given, maze.rows * maze.cols)
    )
    if isinstance(replay._board, GridBoard):
        replay._board.ends = solution._ends.roles()
    return replay


def _run(text: str, function: str, given: dict[str, object], depth: int) -> Tape:
    tree, limit = ast.parse(text), sys.getrecursionlimit()
    code = compile(tree, "<lesson>", "exec")
    functions = choose(python_calls(tree), [function])
    sys.setrecursionlimit(limit + depth)
    try:
        bounds = Bounds(limits.REPLAY_STEPS, None, limits.REPLAY_SECONDS)
        return record(lambda: exec(code, given), "<lesson>", functions, bounds)
    finally:
        sys.setrecursionlimit(limit)
