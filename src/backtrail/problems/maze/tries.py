"""What each call of a maze search tried, and so the ways that the search means to go."""

import functools
from collections import Counter
from typing import NamedTuple

from backtrail.maze.course import DIAGONALS, Cell, Course
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.ways import WAYS, is_one_sided, written_calls
from backtrail.problems.positions import offset
from backtrail.run.model import Call
from backtrail.run.showing import heading

_CALLS_CHECKED = 20_000


class Try(NamedTuple):
    """A look at a neighbour, or a call for one."""

    step: int
    way: Cell
    site: int  # the line that asked, even if a helper looked
    child: Call | None = None


class Exploration:
    def __init__(self, board: MazeBoard) -> None:
        self.board, self.walk, self.search = board, board.walk, board.walk.search
        self.run, self.places, self.root = board.walk.run, board.places, board.walk.search.root
        self.calls = self.search.calls[:_CALLS_CHECKED]
        self.first_arrival = min((x.step for x in board.goal.arrivals), default=None)
        self.first_entry: dict[Cell, int] = {}
        for call, step in board.entered.items():
            self.first_entry.setdefault(self.places[call], step)
        self.tries = {call: self._tries(call) for call in self.calls if call in board.entered}
        self.ways = Counter(each.way for tries in self.tries.values() for each in tries)
        self.written = written_calls(self.walk)
        self.written_ways = {each.way for each in self.written if each.way}

    def name(self, call: Call) -> str:
        return heading(self.run, call)

    def line(self, site: int) -> tuple[int, int]:
        return self.run.program.sites[site][:2]

    def beside(self, call: Call, way: Cell) -> Cell:
        row, col = self.places[call]
        return row + way[0], col + way[1]

    def way_to(self, call: Call, cell: Cell) -> Cell:
        return offset(cell, self.places[call])

    def is_open(self, cell: Cell) -> bool:
        return self.board.holds(cell) and not self.board.is_wall(cell)

    def is_fresh(self, cell: Cell, step: int) -> bool:
        return self.is_open(cell) and self.first_entry.get(cell, step + 1) > step

    def is_before_goal(self, step: int) -> bool:
        return self.first_arrival is None or step < self.first_arrival

    @property
    def has_ended_short(self) -> bool:
        return self.first_arrival is None and self.root.end is not None

    def since(self, call: Call, step: int, cell: Cell) -> int:
        """The step from which a call, or its caller, had been dealing with `cell` at `step`."""
        if cell == self.places[call] and (parent := self.search.parent.get(call)):
            call, step = parent, call.start - 1
        way, first = self.way_to(call, cell), self.board.entered.get(call, call.start)
        others = (x for x in self.tries.get(call, ()) if x.step <= step and x.way != way)
        ends = (self.run.end_of(x.child) if x.child else x.step for x in others)
        return max(ends, default=first if way != (0, 0) else call.start)

    @functools.cached_property
    def has_eight_ways(self) -> bool:
        tried = ({each.way for each in tries} for tries in self.tries.values())
        # One slip in a search of four ways can make a fifth.
        return any(len(x) > 4 and len(x & DIAGONALS) > 1 for x in (self.written_ways, *tried))

    @functools.cached_property
    def style(self) -> set[Cell]:
        """The ways that it means to go. Only down and right is a style; three ways is not."""
        seen = (self.written_ways or set(self.ways)) & (WAYS.keys() | DIAGONALS)
        if self.has_eight_ways:
            return WAYS.keys() | DIAGONALS
        has_shown_all = self.written_ways or any(
            len({x.way for x in each}) > 1 for each in self.tries.values()
        )
        is_style = is_one_sided(seen) and len(seen) >= (4 if len(self.written) == 4 else 2)
        return seen if is_style and has_shown_all else set(WAYS)

    @functools.cached_property
    def course(self) -> Course:
        """The maze as this program takes it. An exit that it accepts may lie in the outer wall."""
        board, (row, col) = self.board, self.walk.start
        has_no_outer_wall = row in (0, board.rows - 1) and col in (0, board.cols - 1)
        exits = set() if has_no_outer_wall else {each.cell for each in board.goal.arrivals}

        def is_wall(cell: Cell) -> bool:
            return board.is_wall(cell) and cell not in exits

        shape, goals = (board.rows, board.cols), frozenset(board.goal.cells)
        return Course(shape, is_wall, self.walk.start, goals, tuple(sorted(self.style)))

    @property
    def fewest_moves(self) -> int | None:
        """To a goal, going the program's own ways; None if there is no route."""
        return len(self.course.shortest) - 1 if self.course.shortest else None

    def _tries(self, call: Call) -> list[Try]:
        sites, own_step = self.run.sites, self.search.own_step
        tries = [
            Try(at, self.way_to(call, x), sites[own_step(at)]) for at, x in self.walk.looks(call)
        ]
        tries += (
            Try(x.start, self.way_to(call, self.places[x]), x.site, x)
            for x in self.search.children[call]
        )
        return sorted(tries, key=lambda each: each.step)
