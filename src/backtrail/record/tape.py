"""The steps of a run, gathered from a recorder's events.

Both recorders speak the same events, each a list:

    ["call" | "resume", line, function, variables]    ["line", line, "", variables]
    ["return", line, value, variables]                ["raise", line, "", variables]
    ["out", text]    ["grid", id, rows]    ["cells", id, [[row, column, value], ...]]
    ["error", text, line]                             ["lost"]

Variables are null when they are as at the frame's last step. Output and changed cells
belong to the step before them, which caused them.
"""

import numbers
from array import array
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from backtrail import limits
from backtrail.errors import bad_input, whole_number

START, CALL, LINE, RETURN, RAISE = range(5)
_KINDS = {"call": CALL, "resume": CALL, "line": LINE, "return": RETURN, "raise": RAISE}

Event = list[Any]


class Cut(BaseException):
    """The run has reached a limit. Not an `Exception`, so that programs rarely catch it."""


class Bounds(NamedTuple):
    steps: int
    depth: int | None
    seconds: float


def checked_bounds(max_steps: object, max_depth: object, timeout: object) -> Bounds:
    steps = whole_number(max_steps, "max_steps", 1)
    if steps > limits.REPLAY_STEPS:
        raise bad_input("limit.steps")
    if not (isinstance(timeout, numbers.Real) and 0 < float(timeout) < 1e6):
        raise bad_input("trace.timeout", value=repr(timeout))
    depth = None if max_depth is None else whole_number(max_depth, "max_depth", 1)
    return Bounds(steps, depth, float(timeout))


@dataclass
class WatchedGrid:
    rows: list[Any]  # as first seen
    changes: list[tuple[int, int, int, str]] = field(default_factory=list)  # step, row, col, value


class Tape:
    """Step 0 is the start, before any call. Each column has an entry for every step."""

    def __init__(self, bounds: Bounds) -> None:
        self.bounds = bounds
        self.kinds, self.lines = bytearray([START]), array("i", [0])
        self.labels, self.states = array("i", [0]), array("i", [0])
        self.label_index: dict[str, int] = {"": 0}
        self.state_index: dict[tuple[tuple[str, str], ...], int] = {(): 0}
        self.printed: dict[int, list[str]] = {}
        self.grids: dict[int, WatchedGrid] = {}
        self.calls = self.max_depth = self._depth = self._characters = 0
        self.error: str | None = None
        self.error_line: int | None = None
        self.cut: str | None = None  # the catalogue's key for why

    def add(self, event: Event) -> None:
        if self.cut:
            raise Cut
        step = len(self.kinds) - 1
        match event:
            case ["out", text]:
                self.printed.setdefault(step, []).append(
                    text[: limits.REPLAY_OUTPUT - self._characters]
                )
                self._characters += len(text)
                if self._characters >= limits.REPLAY_OUTPUT:
                    self._stop("ending.output")
            case ["grid", number, rows]:
                self.grids[number] = WatchedGrid(rows)
            case ["cells", number, cells]:
                self.grids[number].changes += [
                    (step, row, col, str(value)) for row, col, value in cells
                ]
            case ["error", text, line]:
                self.error, self.error_line = text, line
            case ["lost"]:
                self.cut = "ending.lost"
            case [kind, line, label, variables]:
                self._add_step(kind, line, label, tuple((variables or {}).items()))

    def _add_step(
        self, kind: str, line: int, label: str, state: tuple[tuple[str, str], ...]
    ) -> None:
        if len(self.kinds) > self.bounds.steps:
            self._stop("ending.steps")
        if _KINDS[kind] == CALL:
            if self._depth == self.bounds.depth:
                self._stop("ending.depth")
            self._depth += 1
            self.calls += kind == "call"
            self.max_depth = max(self.max_depth, self._depth)
        elif kind != "line":
            self._depth -= 1
        # Look up first: a RecursionError in here must not leave the columns uneven.
        label_at = self.label_index.setdefault(label, len(self.label_index))
        state_at = self.state_index.setdefault(state, len(self.state_index))
        self.kinds.append(_KINDS[kind])
        self.lines.append(line)
        self.labels.append(label_at)
        self.states.append(state_at)

    def _stop(self, why: str) -> None:
        self.cut = why
        raise Cut

    def output_by_step(self) -> dict[int, str]:
        return {step: "".join(self.printed[step]) for step in sorted(self.printed)}

    def end_of_call(self, step: int) -> int | None:
        """The last step of the call that is running at `step`, if it ever ends."""
        depth = 0
        for later in range(step + 1, len(self.kinds)):
            depth += (self.kinds[later] == CALL) - (self.kinds[later] in (RETURN, RAISE))
            if depth < 0:
                return later
        return None

    def close(self) -> None:
        """Drop the unwinding after a crash or an exit, so that the replay ends at that place."""
        size = len(self.kinds.rstrip(bytes([RAISE])))
        for column in (self.kinds, self.lines, self.labels, self.states):
            del column[size:]
        for step in sorted(step for step in self.printed if step >= size):
            self.printed.setdefault(size - 1, []).extend(self.printed.pop(step))
        for grid in self.grids.values():
            grid.changes = [
                (min(step, size - 1), row, col, value) for step, row, col, value in grid.changes
            ]
