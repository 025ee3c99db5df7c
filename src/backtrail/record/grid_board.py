"""Finding the grid that a recursion works on, and what its values mean."""

import itertools
from collections import Counter
from dataclasses import dataclass

from backtrail.record.tape import Tape, WatchedGrid

Change = tuple[int, int, int, str]
_CLASSIC = {"0": "floor", "1": "wall", "2": "route", "3": "dead_end", "4": "seen"}
_BORROWED_WALL = "#wall"
_SAMPLE = 200


@dataclass
class GridBoard:
    kind = "grid"
    cells: list[list[str]]
    changes: list[Change]
    roles: dict[str, str]  # empty unless the grid looks like a maze
    cursor: list[str]  # the variables that hold the current cell: a row and a column, or one pair
    ends: dict[tuple[int, int], str]


def find_grid(tape: Tape) -> GridBoard | None:
    grid = max(tape.grids.values(), key=lambda each: len(each.changes), default=None)
    if not grid or not grid.changes:
        return None
    cells = _as_text(grid)
    roles = _roles(cells, grid.changes, tape)
    if roles and "wall" not in roles.values():
        _borrow_walls(cells, grid, tape)
        roles[_BORROWED_WALL] = "wall"
    return GridBoard(cells, grid.changes, roles, _cursor(grid.changes, tape), {})


def _as_text(grid: WatchedGrid) -> list[list[str]]:
    spelled = {value: str(value) for row in grid.rows for value in set(row)}
    return [list(map(spelled.__getitem__, row)) for row in grid.rows]


def _roles(cells: list[list[str]], changes: list[Change], tape: Tape) -> dict[str, str]:
    initial = Counter(itertools.chain.from_iterable(cells))
    floors = {cells[row][col] for _, row, col, _ in changes}
    written = list(dict.fromkeys(value for *_, value in changes if value not in floors))
    if (
        floors == {"0"}
        and initial.keys() <= {"0", "1"}
        and set(written) <= set("234")
        and _creeps(changes)
    ):
        return _CLASSIC
    if not (0 < len(written) <= 3 and len(initial) <= 5 and _creeps(changes)):
        return {}
    usual_floor = max(floors, key=initial.__getitem__)
    roles = {usual_floor: "floor", written[0]: "route"}
    if untouched := [
        value for value, _ in initial.most_common() if value not in floors and value not in written
    ]:
        roles |= {untouched[0]: "wall"} if initial[untouched[0]] > 1 else {}
    for value in written[1:]:
        step = next(step for step, *_, each in changes if each == value)
        if _succeeds(step, tape):  # the first mark only said "seen"; this one is the route
            roles |= {written[0]: "seen", value: "route"}
        else:
            roles[value] = "dead_end"
    return roles


def _creeps(changes: list[Change]) -> bool:
    """Whether new cells are nearly always beside earlier ones: a search's are, and queens not."""
    cells = list(dict.fromkeys((row, col) for _, row, col, _ in changes[:_SAMPLE]))
    beside = sum(
        any(abs(row - a) + abs(col - b) == 1 for a, b in cells[:index])
        for index, (row, col) in enumerate(cells)
    )
    return beside >= 0.9 * (len(cells) - 1)


def _succeeds(step: int, tape: Tape) -> bool:
    """Whether the call that is running at `step` returns true."""
    end = tape.end_of_call(step)
    return end is not None and list(tape.label_index)[tape.labels[end]].lower() == "true"


def _borrow_walls(cells: list[list[str]], grid: WatchedGrid, tape: Tape) -> None:
    """A program may mark a `visited` grid and keep its walls in another of the same shape."""
    for other in tape.grids.values():
        if other.changes or (len(other.rows), len(other.rows[0])) != (len(cells), len(cells[0])):
            continue
        walked = {other.rows[row][col] for _, row, col, _ in grid.changes}
        blocked = Counter(value for row in other.rows for value in row if value not in walked)
        for wall, _ in blocked.most_common(1):
            for row, values in zip(cells, other.rows, strict=True):
                row[:] = (
                    _BORROWED_WALL if value == wall else cell
                    for cell, value in zip(row, values, strict=True)
                )
            return


def _cursor(changes: list[Change], tape: Tape) -> list[str]:
    states = list(tape.state_index)
    votes: Counter[tuple[str, ...]] = Counter()
    for step, row, col, _ in changes[:_SAMPLE]:
        state = states[tape.states[step]]
        votes.update((name,) for name, value in state if value[1:-1] == f"{row}, {col}")
        pairs = itertools.permutations(state, 2)
        votes.update(
            (a, b) for (a, first), (b, second) in pairs if (first, second) == (str(row), str(col))
        )
    best = votes.most_common(1)
    return list(best[0][0]) if best and 2 * best[0][1] >= len(changes[:_SAMPLE]) else []
