"""Looking at a Python program's values without running any of its code."""

import enum
import itertools
import sys
from collections import deque
from collections.abc import Iterable, Iterator
from typing import Any

from backtrail import limits
from backtrail.messages import excerpt

_ITEMS, _LENGTH = 8, 80
_BRACKETS: dict[Any, str] = {list: "[]", tuple: "()", set: "{}", frozenset: "{}", deque: "[]"}
_SCALARS = frozenset({int, str, bool, float, type(None)})


class ReportingRow(bytearray):
    """A row of a lesson's maze. It says when it is written to, so no step has to scan the grid."""

    def __init__(self, cells: bytes, number: int, written: set[int]) -> None:
        super().__init__(cells)
        self.number, self.written = number, written

    def __setitem__(self, col: Any, value: Any) -> None:
        super().__setitem__(col, value)
        self.written.add(self.number)


def brief(value: Any, depth: int = 2) -> str:
    """Like `repr`, in a bounded time and length."""
    kind = type(value)
    if kind is int:
        return str(value) if value.bit_length() < 200 else f"<int of {value.bit_length()} bits>"
    if kind in _SCALARS:
        return repr(excerpt(value, 40) if kind is str else value)
    if (shape := grid_shape(value)) and shape[0] * shape[1] > 16:
        return "[{}×{}]".format(*shape)
    if _is_numpy(value):
        return brief(value.tolist(), depth) if value.size <= 1000 else f"<array {value.shape}>"
    if isinstance(value, enum.Enum):
        return value.name
    if isinstance(value, dict):
        pairs = (
            f"{brief(key, depth - 1)}: {brief(item, depth - 1)}" for key, item in dict.items(value)
        )
        return _listed(pairs, "{}", depth)
    for container, brackets in _BRACKETS.items():
        if isinstance(value, container):
            items = container.__iter__(value)  # a subclass's own method is the program's code
            return _listed((brief(item, depth - 1) for item in items), brackets, depth)
    fields = (
        f"{name}={brief(item, 0)}"
        for name, item in _attributes(value).items()
        if type(item) in _SCALARS
    )
    return kind.__name__ + _listed(itertools.islice(fields, 3), "()", depth).removesuffix("()")


def _listed(items: Iterable[str], brackets: str, depth: int) -> str:
    shown = list(itertools.islice(items, _ITEMS + 1)) if depth > 0 else ["…"]
    inside = ", ".join(shown[:_ITEMS] + ["…"] * (len(shown) > _ITEMS))
    return brackets[0] + excerpt(inside, _LENGTH) + brackets[1]


def _is_numpy(value: object) -> bool:
    numpy = sys.modules.get("numpy")
    return bool(numpy) and isinstance(value, (numpy.ndarray, numpy.generic))  # type: ignore[union-attr]


def _attributes(value: object) -> dict[str, Any]:
    try:
        return dict(object.__getattribute__(value, "__dict__"))
    except (AttributeError, TypeError):
        return {}


def grid_shape(value: Any) -> tuple[int, int] | None:
    """The rows and columns, if this is a 2-D array or looks like a list of equal rows."""
    if type(value) is not list:
        return value.shape if _is_numpy(value) and value.ndim == 2 and value.size else None
    if (
        not value
        or type(first := value[0]) not in (list, bytearray, str, ReportingRow)
        or not first
    ):
        return None
    last = value[-1]
    is_even = type(last) is type(first) and len(last) == len(first) and type(first[0]) in _SCALARS
    return (
        (len(value), len(first)) if is_even and (type(first) is not str or len(first) > 2) else None
    )


def grids_among(values: Iterable[Any], depth: int = 2) -> Iterator[Any]:
    """The grids in `values`, and in the attributes of the program's own objects."""
    for value in values:
        if shape := grid_shape(value):
            if shape[0] * shape[1] <= limits.REPLAY_CELLS and _is_whole(value):
                yield value
        elif depth and type(value) is not type(sys) and not callable(value):
            yield from grids_among(_attributes(value).values(), depth - 1)
        elif depth and isinstance(value, type):
            yield from grids_among(vars(value).values(), 0)


def _is_whole(grid: Any) -> bool:
    if _is_numpy(grid):
        return grid.dtype.kind in "biufU"
    even = all(type(row) is type(grid[0]) and len(row) == len(grid[0]) for row in grid)
    return even and (
        type(grid[0]) is not list or all(_SCALARS.issuperset(map(type, row)) for row in grid)
    )


class GridWatch:
    """Reports the cells that have changed since it last looked."""

    def __init__(self, grid: Any) -> None:
        self.grid = grid
        self._seen: Any = grid.copy() if _is_numpy(grid) else [row[:] for row in grid]

    def rows(self) -> list[list[Any]]:
        return [list(row) for row in (self._seen.tolist() if _is_numpy(self._seen) else self._seen)]

    def changes(self) -> list[tuple[int, int, Any]]:
        grid, seen = self.grid, self._seen
        if type(grid) is not list:
            if grid.shape != seen.shape:
                return []
            rows, cols = ((grid != seen) & (grid == grid)).nonzero()  # NaN is no change
            seen[rows, cols] = grid[rows, cols]
            return list(zip(rows.tolist(), cols.tolist(), grid[rows, cols].tolist(), strict=True))
        if len(grid) != len(seen):
            return []
        if type(grid[0]) is ReportingRow:
            suspects: Iterable[int] = sorted(grid[0].written)
            grid[0].written.clear()
        else:
            suspects = () if grid == seen else range(len(grid))
        found = []
        for row in suspects:
            now, before = grid[row], seen[row]
            if now != before and isinstance(now, type(before)) and len(now) == len(before):
                pairs = enumerate(zip(now, before, strict=True))
                found += [
                    (row, col, a if type(a) is str else brief(a)) for col, (a, b) in pairs if a != b
                ]
                seen[row] = now[:]
        return found
