"""What a search prints once it knows its answer. A log of its every step is not that."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from backtrail.formats.files import tidy
from backtrail.maze.course import Cell
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.goal import Arrival
from backtrail.problems.maze.ways import is_written_as_a_search
from backtrail.run.model import between

_MOST_ARRIVALS, _MOST_LINES, _LAST_FRAME = 40, 3000, 20_000
_CURSOR_UP = re.compile(r"\x1b\[(?:\d*[AF]|H)")  # an animation's next frame begins a line


class Passage(NamedTuple):
    kind: str  # "arrival", "end", "error", "stderr", "file", "result", or the "log" on arriving
    lines: list[str]
    step: int  # its last
    arrival: Arrival | None = None
    turn: int = 0  # the arrival's
    is_later: bool = False  # than the start of another solver, whose maze or ways may differ

    @property
    def place(self) -> str:
        return self.kind if self.kind in ("file", "result") else "output"

    @property
    def is_exact(self) -> bool:
        """False if a log may be mixed in with it."""
        return self.kind in ("arrival", "end", "file")


class Printout:
    def __init__(self, board: MazeBoard) -> None:
        self._board, self._search = board, board.walk.search
        self._run, self._arrivals = board.walk.run, board.goal.arrivals
        self._entries = sorted(board.walk.explorers.values())
        first = min((each.step for each in self._arrivals), default=self._search.last)
        logged = between(self._run.output, self._search.first + 1, first - 1)
        self._log_sites = {self._site(each.step) for each in logged}
        self.has_log = any(each.text.strip() for each in logged)
        self.goes_on = max(self._entries, default=0) > first  # into new cells, after arriving
        self.is_whole = len(self._arrivals) <= _MOST_ARRIVALS
        self.passages = list(self._passages())

    def _passages(self) -> Iterator[Passage]:
        search, run = self._search, self._run
        for turn, arrival in enumerate(self._arrivals[:_MOST_ARRIVALS]):
            last = self._end_of_stay(turn)
            pieces = between(run.output, arrival.step, last)
            text = "".join(x.text for x in pieces if self._site(x.step) not in self._log_sites)
            yield Passage("arrival", self._lines(text), last, arrival, turn)
        is_last = all(each.start < search.first for each in search.others)
        raised = run.crash.text if run.crash and is_last and search.root.end else ""
        own = self._before_next_solver()
        yield Passage("end", self._lines(own), search.last)
        if rest := search.aftermath.removeprefix(own):
            yield Passage("end", self._lines(rest), search.last, is_later=True)
        if self.has_log and self._arrivals:
            last = self._end_of_stay(0)
            log = run.printed(search.first, last)[-_LAST_FRAME:]
            yield Passage("log", self._lines(log), last, self._arrivals[0])
        yield Passage("error", self._lines(raised), search.last)
        if not search.others:
            yield Passage("stderr", self._lines(run.stderr), search.last)
            yield from (Passage("file", self._lines(each), search.last) for each in run.files)

    def _before_next_solver(self) -> str:
        search, run = self._search, self._run
        others = (each for each in run.program.functions if each not in search.functions)
        solvers = [each for each in others if is_written_as_a_search(run.program, each)]
        later = (x for x in run.calls if x.start > search.last and x.function in solvers)
        if not (call := next(later, None)):
            return search.aftermath
        return search.aftermath[: len(run.printed(search.last, call.start - 1))]

    def _lines(self, text: str) -> list[str]:
        """A whole grid on one line is folded into its rows."""
        lines, rows, cols = [], self._board.rows, self._board.cols
        for line in filter(None, tidy(_CURSOR_UP.sub("\n", text)).split("\n")[-_MOST_LINES:]):
            cells = line.split()
            if len(cells) == rows * cols and {*cells} <= {"0", "1"}:
                lines += [" ".join(cells[at : at + cols]) for at in range(0, len(cells), cols)]
            else:
                lines.append(line)
        return lines

    def _end_of_stay(self, turn: int) -> int:
        """The last step before the search goes on from this arrival."""
        step, search = self._arrivals[turn].step, self._search
        later = self._entries[bisect_right(self._entries, step) :][:1]
        # A goal that is only marked goes on as any other cell does, and a child sees the mark.
        later += (each.step for each in self._arrivals[turn + 1 : turn + 2])
        return min(later, default=search.last + (search.root.end is None)) - 1

    def _site(self, step: int) -> tuple[int, int]:
        return self._run.site_at(self._search.own_step(step))[:2]


def route_to(board: MazeBoard, arrival: Arrival) -> list[Cell]:
    """The cells of the calls that were waiting."""
    cells, call = [arrival.cell], arrival.call
    while True:
        if board.places[call] != cells[-1]:
            cells.append(board.places[call])
        if call not in board.walk.search.parent:
            return cells[::-1]
        call = board.walk.search.parent[call]
