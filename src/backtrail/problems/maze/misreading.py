"""Whether the maze that was typed is the one that is searched."""

import re
from collections import Counter
from collections.abc import Iterable

from backtrail.maze.course import Cell
from backtrail.messages import message
from backtrail.problems.answer import Fault
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.wall_list import WallList, wall_list

_MOST_SYMBOLS = 4
_FEWEST_CELLS = 9  # with so few, a list of walls can look like a grid


def misreading(typed: str, board: MazeBoard, inner: list[Cell]) -> Fault | None:
    """None too if the maze is typed neither cell by cell nor as a list of its walls."""
    doubt = Fault(message("mazes.as_typed"), message("mazes.misread"), is_sure=False)
    if not (listed := wall_list(typed)):
        return doubt if _differs_from_grid(typed, board, inner) else None
    cells, floor = listed.walls_on(board), {x for x in inner if not board.is_wall(x)}
    if lost := sorted(cells & floor - {*board.ends}):
        # If few of the pairs are walls, either way round, they may stand for something else.
        is_sure = 2 * len(lost) < len(cells) or floor.isdisjoint(each[::-1] for each in cells)
        return Fault(doubt.expected, message("mazes.wall_lost", cell=lost[0]), is_sure, lost[0])
    if cells and (added := sorted(_walls_between_ends(listed, board) - cells)):
        return Fault(doubt.expected, message("mazes.wall_added", cell=added[0]), cell=added[0])
    if len(inner) <= listed.size[0] * listed.size[1]:
        return None
    return _walks_outside(board, inner, listed.size) or doubt


def _walls_between_ends(listed: WallList, board: MazeBoard) -> set[Cell]:
    """If its ends are the typed corners. An end that it stands on is no wall, whatever it holds."""
    start, goals = board.walk.start, board.goal.cells
    if not (listed.is_corner_to_corner and len(goals) == 1 and listed.spans(start, goals[0])):
        return set()
    rows, cols = (range(a, b + 1) for a, b in zip(start, goals[0], strict=True))
    walls = {(row, col) for row in rows for col in cols if board.is_wall((row, col))}
    return walls - {start, *(each.cell for each in board.goal.arrivals)}


def _walks_outside(board: MazeBoard, inner: list[Cell], size: Cell) -> Fault | None:
    """It may count its grid's lines, and not the cells. A search of every route shows both ways."""
    # A step outside that leads nowhere is harmless.
    on_routes = [board.places[each] for each in board.led_to_goal]
    shape, walked = extent_of(inner), extent_of(on_routes)
    rows, cols = size
    is_one_more = sorted(shape) in (sorted((rows + 1, cols)), sorted((rows, cols + 1)))
    if not (is_one_more and shape == walked and board.goal.arrivals[1:]):
        return None
    sizes = {"found": "{}x{}".format(*shape), "typed": f"{rows}x{cols}"}
    return Fault(message("mazes.as_typed"), message("mazes.walks_outside", **sizes))


def extent_of(cells: Iterable[Cell]) -> list[int]:
    """How many rows they lie in, and how many columns."""
    return [len({*each}) for each in zip(*cells, strict=True)]


def _differs_from_grid(typed: str, board: MazeBoard, inner: list[Cell]) -> bool:
    words, letters = typed.split(), list(re.sub(r"[\r\n]", "", typed))
    is_packed = max(map(len, words), default=0) > 3
    candidates = [each for each in (words, letters if is_packed else []) if _is_grid(each, inner)]
    if not candidates:
        return False
    patterns = [_pattern(board, inner, axis) for axis in (0, 1)]
    for symbols in candidates:
        for wall, _ in Counter(symbols).most_common(_MOST_SYMBOLS):
            for marks in ("01", "10"):  # the symbol is the wall, or the floor
                text = "".join(marks[each == wall] for each in symbols)
                if any(_holds_in_order(text, lines) for lines in patterns):
                    return False
    return True


def _is_grid(symbols: list[str], inner: list[Cell]) -> bool:
    common = Counter(symbols).most_common(2)
    return len(symbols) >= len(inner) > _FEWEST_CELLS and sum(n for _, n in common) >= 0.7 * len(
        symbols
    )


def _pattern(board: MazeBoard, inner: list[Cell], axis: int) -> list[str]:
    """Each row's, or each column's. An end may be typed in any way."""
    lines: dict[int, str] = {}
    for cell in inner:
        symbol = "." if cell in board.ends else "01"[board.is_wall(cell)]
        lines[cell[axis]] = lines.get(cell[axis], "") + symbol
    return list(lines.values())


def _holds_in_order(text: str, patterns: list[str]) -> bool:
    at = 0
    for pattern in patterns:
        if not (found := re.compile(pattern).search(text, at)):
            return False
        at = found.end()
    return True
