"""A recorded run."""

from typing import NamedTuple

from backtrail.messages import say
from backtrail.record.grid_board import GridBoard, find_grid
from backtrail.record.hanoi_board import HanoiBoard, find_towers
from backtrail.record.tape import Tape


class Source(NamedTuple):
    name: str
    language: str  # "python" or "java"
    text: str
    first_line: int = 1


class Replay:
    """Every step of a run. `save` it as .html or .gif, or leave it last in a Jupyter cell.

    >>> import backtrail
    >>> replay = backtrail.trace_hanoi(2)
    >>> replay.calls, replay.max_depth, replay.board, replay.output
    (3, 2, 'hanoi', 'A -> B\\nA -> C\\nB -> C\\n')
    """

    def __init__(self, source: Source, tape: Tape, pegs: tuple[str, ...] | None = None) -> None:
        tape.close()
        self._source, self._tape = source, tape
        self._board: GridBoard | HanoiBoard | None = find_towers(tape, pegs) or find_grid(tape)
        self.calls = tape.calls
        self.max_depth = tape.max_depth
        self.steps = len(tape.kinds) - 1
        self.board = self._board.kind if self._board else None
        self.truncated = tape.cut is not None
        self.error = tape.error
        self.output = "".join(tape.output_by_step().values())

    @property
    def ending(self) -> str | None:
        """Why the run failed or was cut short, or None if it finished."""
        tape = self._tape
        if tape.cut:
            return say(
                tape.cut, steps=self.steps, depth=self.max_depth, seconds=tape.bounds.seconds
            )
        if not tape.error:
            return None
        error = (
            say("text.at_line", line=tape.error_line, fault=tape.error)
            if tape.error_line
            else tape.error
        )
        runaway = "RecursionError" in tape.error or "StackOverflowError" in tape.error
        return say("ending.runaway" if runaway else "ending.error", error=error)

    def __repr__(self) -> str:
        return f"<Replay of {self._source.name}: {self.calls} calls, {self.steps} steps>"

    def _repr_html_(self) -> str:
        from backtrail.draw.page import framed_page

        return framed_page(self)
