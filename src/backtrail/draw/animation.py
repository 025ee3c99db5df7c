"""A board after each of its changes, for GIFs and the terminal."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from itertools import groupby

import numpy as np

from backtrail.draw.terminal import MARK_ROLES
from backtrail.errors import bad_input
from backtrail.hanoi.plan import Plan
from backtrail.maze.grid import ROUTE, Cell
from backtrail.maze.jit import Array
from backtrail.record.grid_board import GridBoard
from backtrail.record.hanoi_board import HanoiBoard
from backtrail.record.replay import Replay


class _Changes(ABC):
    count: int

    def frames(self, most: int) -> list[int]:
        """The start, then every change or an even spread of them, always with the last."""
        shown = min(self.count, most)
        return [self.count * index // max(shown, 1) for index in range(shown + 1)]

    @property
    def pause(self) -> float:
        """Seconds a frame: a short run is slow enough to follow, and a long one still ends."""
        return max(min(12 / max(self.count, 1), 0.6), 0.06)

    @abstractmethod
    def caption(self, number: int) -> str: ...

    def _counter(self, number: int) -> str:
        return (
            f"{number:,} / {self.count:,}"
            if self.count < 10**15
            else f"{100 * number // self.count}%"
        )


class Towers(_Changes):
    def __init__(
        self, pegs: tuple[str, ...], count: int, position: Callable[[int], bytes], fault: str = ""
    ) -> None:
        self.pegs, self.count, self.position, self._fault = pegs, count, position, fault

    def caption(self, number: int) -> str:
        move = ""
        if number:
            before, after = self.position(number - 1), self.position(number)
            source, target = next((a, b) for a, b in zip(before, after, strict=True) if a != b)
            move = f"   {self.pegs[source]} -> {self.pegs[target]}"
        return self._counter(number) + move + self._fault * (number == self.count)


class Grid(_Changes):
    def __init__(self, board: GridBoard) -> None:
        self._roles, self._blank = (
            board.roles,
            board.cells[board.changes[0][1]][board.changes[0][2]],
        )
        spelled = {value: self._mark(value) for row in board.cells for value in set(row)}
        self.cells = np.array(
            [bytearray(map(spelled.__getitem__, row)) for row in board.cells], np.uint8
        )
        self.ends = board.ends
        self._steps = [
            list(changes) for _, changes in groupby(board.changes, lambda change: change[0])
        ]
        self.count, self._applied = len(self._steps), 0
        self._route: dict[Cell, None] = {}  # in the order of marking

    def _mark(self, value: str) -> int:
        """Without roles, all that can be shown is which cells are filled."""
        return MARK_ROLES.index(
            self._roles.get(value, "floor" if self._roles or value == self._blank else "seen")
        )

    def marks(self, number: int) -> Array:
        """Frames must be asked for in order."""
        for changes in self._steps[self._applied : number]:
            for _, row, col, value in changes:
                self.cells[row, col] = self._mark(value)
                self._route.pop((row, col), None)
                if self.cells[row, col] == ROUTE:
                    self._route[row, col] = None
        self._applied = number
        return self.cells

    def line(self) -> Array | None:
        """The route so far, if its cells were marked one beside the next."""
        cells = np.array(list(self._route), int).reshape(-1, 2)
        return cells if (np.abs(np.diff(cells, axis=0)).sum(axis=1) == 1).all() else None

    def caption(self, number: int) -> str:
        changes = self._steps[number - 1] if number else []
        return self._counter(number) + "".join(
            f"   ({row},{col})" for _, row, col, _ in changes[-1:]
        )


Animation = Towers | Grid


def animation_of(subject: Replay | Plan) -> Animation:
    if isinstance(subject, Plan):
        return Towers(subject.pegs, subject.move_count, subject.position)
    if isinstance(subject._board, GridBoard):
        return Grid(subject._board)
    if not subject._board:
        raise bad_input("trace.no_board")
    return _printed_towers(subject._board)


def _printed_towers(board: HanoiBoard) -> Towers:
    position = bytearray(board.discs)
    moved = [0]  # how many moves `position` is after

    def after(number: int) -> bytes:
        for _, source, target in board.moves[moved[0] : number]:
            position[position.index(source)] = target
        for _, source, target in board.moves[number : moved[0]][::-1]:
            position[position.index(target)] = source
        moved[0] = number
        return bytes(position)

    illegal = board.moves[board.legal_moves :]
    fault = "".join(
        f"   !! {board.pegs[source]} -> {board.pegs[target]}"
        for _, source, target in illegal
        if min(source, target) >= 0
    )
    return Towers(board.pegs, board.legal_moves, after, fault)
