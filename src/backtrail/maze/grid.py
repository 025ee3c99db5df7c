"""The maze itself: walls, and perhaps its ends."""

import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from backtrail import limits
from backtrail.errors import bad_input
from backtrail.maze.jit import Array
from backtrail.messages import excerpt, say

if TYPE_CHECKING:
    from PIL.Image import Image

Cell = tuple[int, int]
Goal = Cell | Sequence[Cell]

OPEN, WALL, ROUTE, DEAD_END = range(4)
STEPS = {"D": (1, 0), "R": (0, 1), "U": (-1, 0), "L": (0, -1)}


class Origin(NamedTuple):
    """What a reader learnt about a maze, beyond its walls and marks."""

    notes: tuple[str, ...] = ()
    digits: bool = False  # 1 was taken as wall, and may have meant floor
    rooms: bool = False  # a wall drawing, whose rooms are the cells with odd coordinates
    picture: "Image | None" = None
    corridor: int = 1  # its usual width, in pixels
    outside: Array | None = None  # the picture's margin, which is walled off
    openings: list[Array] | None = None  # for when they are not on the grid's edge
    given: tuple[bool, bool] = (False, False)  # whether the user chose the start, and the goal
    inset: tuple[int, int, int, int] = (0, 0, 0, 0)  # margin rows and columns: top, left, ...


class Maze:
    """A grid of walls, and perhaps a start and one or more goals. It never changes.

    `grid` is a 2-D array-like of 0 (open) and 1 (wall), or of anything if `wall` names the wall's
    value. It is copied. Cells are (row, column), from 0.

    >>> Maze([[0, 1], [0, 0]], start=(0, 0), goal=(1, 1))
    <Maze 2x2>
    >>> Maze(["S.#", "..G"], wall="#").walls.tolist()
    [[False, False, True], [False, False, False]]
    """

    def __init__(
        self,
        grid: ArrayLike,
        *,
        start: Cell | None = None,
        goal: Goal | None = None,
        wall: object = None,
    ) -> None:
        walls = _walls(grid, wall)
        rows, cols = self._shape = int(walls.shape[0]), int(walls.shape[1])
        # A ring of wall round the grid spares the solvers every bounds check.
        self._padded = np.empty((rows + 2, cols + 2), np.uint8)
        self._padded[1:-1, 1:-1] = walls
        self._padded[:: rows + 1] = self._padded[:, :: cols + 1] = WALL
        self._padded.setflags(write=False)
        self._clean_copies: list[Array] = []
        self._origin = Origin()
        self._start = None if start is None else open_cell(self, start, "cell.start")
        self._goals = () if goal is None else open_goals(self, goal)

    @property
    def shape(self) -> tuple[int, int]:
        return self._shape

    @property
    def rows(self) -> int:
        return self._shape[0]

    @property
    def cols(self) -> int:
        return self._shape[1]

    @property
    def start(self) -> Cell | None:
        return self._start

    @property
    def goals(self) -> tuple[Cell, ...]:
        return self._goals

    @property
    def walls(self) -> Array:
        """A read-only array that is true on walls."""
        return self._padded[1:-1, 1:-1].view(np.bool_)

    @property
    def notes(self) -> tuple[str, ...]:
        """What was assumed when the maze was read or generated."""
        return self._origin.notes

    def __repr__(self) -> str:
        return f"<Maze {self.rows}x{self.cols}>"

    def _repr_png_(self) -> bytes:
        from backtrail.draw.saving import picture

        return picture(self, ".png")


def as_maze(maze: Maze | ArrayLike) -> Maze:
    return maze if isinstance(maze, Maze) else Maze(maze)


def _walls(grid: Any, wall: object) -> Array:
    if isinstance(grid, list | tuple):
        grid = [list(row) if isinstance(row, str) else row for row in grid]
    try:
        cells = np.asarray(grid)
    except ValueError:
        raise bad_input("maze.ragged_array") from None
    if cells.ndim != 2 or not cells.size:
        raise bad_input("maze.not_2d", shape=str(cells.shape))
    limits.check_cells(*cells.shape)
    if wall is not None:
        comparable = cells.dtype == object or isinstance(wall, str) == (cells.dtype.kind == "U")
        if not (np.isscalar(wall) and comparable):
            raise bad_input("maze.wall_value", wall=repr(wall), dtype=str(cells.dtype))
        return np.isin(cells, list(str(wall))) if cells.dtype == "U1" else np.asarray(cells == wall)
    # Seen as unsigned, negative numbers are large, so one pass finds every stray integer.
    if (
        cells.dtype.kind in "biu"
        and cells.dtype.isnative
        and cells.view(f"u{cells.itemsize}").max() <= 1
    ):
        return cells
    strange = (cells != 0) & (cells != 1) if cells.dtype.kind != "V" else np.ones(cells.shape, bool)
    if strange.any():
        cell = first_cell(strange)
        raise bad_input("maze.not_binary", cell=cell, value=excerpt(repr(cells.item(cell))))
    return np.asarray(cells == 1)


def first_cell(mask: Array) -> Cell:
    """The first true cell in reading order."""
    return divmod(int(mask.argmax()), int(mask.shape[1]))


def cell_list(cells: Array) -> list[Cell]:
    return [(row, col) for row, col in cells.tolist()]


def open_cell(maze: Maze, cell: Any, role: str) -> Cell:
    """`cell` as two ints, if one can stand there. `role` is its name's key in the catalogue."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise bad_input("maze.not_a_cell", role=say(role), value=excerpt(repr(cell))) from None
    if not (0 <= row < maze.rows and 0 <= col < maze.cols):
        raise bad_input(
            "maze.outside", role=say(role), cell=(row, col), rows=maze.rows, cols=maze.cols
        )
    if maze._padded[row + 1, col + 1]:
        margin = maze._origin.outside is not None and maze._origin.outside[row, col]
        key = "maze.in_margin" if margin else "maze.on_wall"
        raise bad_input(key, role=say(role), cell=(row, col))
    return row, col


def open_goals(maze: Maze, goal: Any) -> tuple[Cell, ...]:
    try:
        several = hasattr(goal[0], "__len__")
    except (TypeError, LookupError):
        several = isinstance(goal, set | frozenset) and bool(goal)
    return tuple(open_cell(maze, each, "cell.goal") for each in (goal if several else [goal]))
