"""The Python recorder: it turns `sys.settrace`'s callbacks into events."""

import codecs
import contextlib
import dis
import io
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from types import CodeType, FrameType
from typing import Any

from backtrail.messages import excerpt
from backtrail.record.recursion import Function
from backtrail.record.tape import Cut, Event
from backtrail.record.values import GridWatch, brief, grids_among

Emit = Callable[[Event], None]

_LEAVING = {
    code for name, code in dis.opmap.items() if name.startswith(("RETURN", "YIELD", "RESUME"))
}
_HEADROOM = 40  # frames that recording adds to the program's own
_MOST_GRIDS, _CALLS_SEARCHED = 6, 20


class Tracer:
    def __init__(self, emit: Emit, filename: str, functions: Iterable[Function]) -> None:
        self._emit, self._filename = emit, filename
        self._names = {(each.code_name, each.first_line): each.name for each in functions}
        self._watches: list[GridWatch] = []
        self._spins: dict[CodeType, set[int]] = {}
        self._depth = self._calls = self._thread = 0

    def run(self, program: Callable[[], object]) -> None:
        """Record `program`, with its output and the error that ends it."""
        limit, previous = sys.getrecursionlimit(), sys.gettrace()
        output = io.TextIOWrapper(_Output(self._emit), "utf-8", "replace", "\n", write_through=True)
        sys.setrecursionlimit(limit + _HEADROOM)
        try:
            with contextlib.redirect_stdout(output):
                sys.settrace(self.on_call)
                try:
                    program()
                finally:
                    was_dropped = sys.gettrace() is None  # Python does this after a RecursionError
                    sys.settrace(previous)
                    self._report_cells()
            if was_dropped:
                self._emit(["lost"])
        except (Cut, KeyboardInterrupt):
            raise
        except BaseException as error:
            if not isinstance(error, SystemExit) or error.code:
                self.report_error(error)
        finally:
            sys.setrecursionlimit(limit)

    def report_error(self, error: BaseException) -> None:
        frames = traceback.walk_tb(error.__traceback__)
        lines = [line for frame, line in frames if frame.f_code.co_filename == self._filename]
        detail = excerpt(str(error), 200)
        if isinstance(error, RecursionError):  # the rest says what the recorder was doing
            detail = "".join(detail.partition("depth exceeded")[:2])
        text = f"{type(error).__name__}: {detail}".removesuffix(": ")
        self._emit(["error", text, lines[-1] if lines else None])

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        name = code.co_filename == self._filename and self._names.get(
            (code.co_name, code.co_firstlineno)
        )
        if not name or (self._depth and self._thread != threading.get_ident()):
            return None
        self._calls += 1
        if self._calls <= _CALLS_SEARCHED:
            self._look_for_grids(frame)
        self._depth, self._thread = self._depth + 1, threading.get_ident()
        if code not in self._spins:
            self._spins[code] = _jumps_to_themselves(code)
        frame.f_trace_opcodes = bool(self._spins[code])
        arguments = code.co_varnames[
            : code.co_argcount + code.co_kwonlyargcount + (code.co_flags & 12).bit_count()
        ]
        self._step("resume" if frame.f_trace else "call", frame, name, arguments)
        return self._on_step

    def _on_step(self, frame: FrameType, event: str, value: Any) -> Any:
        code = frame.f_code
        if event == "line" or (event == "opcode" and frame.f_lasti in self._spins[code]):
            self._step("line", frame, "", code.co_varnames + code.co_cellvars)
        elif event == "return":
            self._depth -= 1
            returned = code.co_code[frame.f_lasti] in _LEAVING
            label = brief(value) if returned and value is not None else ""
            self._step(
                "return" if returned else "raise", frame, label, code.co_varnames + code.co_cellvars
            )
        return self._on_step

    def _step(self, kind: str, frame: FrameType, label: str, names: Iterable[str]) -> None:
        self._report_cells()
        values = frame.f_locals
        variables = {name: brief(values[name]) for name in names if name in values}
        self._emit([kind, frame.f_lineno or frame.f_code.co_firstlineno, label, variables])

    def _look_for_grids(self, frame: FrameType) -> None:
        in_use = [frame.f_globals.get(name) for name in frame.f_code.co_names]
        # Helper functions may be the only ones to name a global grid.
        others = [] if self._depth else list(frame.f_globals.values())
        for grid in grids_among([*frame.f_locals.values(), *in_use, *others]):
            if len(self._watches) < _MOST_GRIDS and all(
                grid is not each.grid for each in self._watches
            ):
                self._watches.append(GridWatch(grid))
                self._emit(["grid", len(self._watches) - 1, self._watches[-1].rows()])

    def _report_cells(self) -> None:
        for number, watch in enumerate(self._watches):
            if changes := watch.changes():
                self._emit(["cells", number, changes])


def _jumps_to_themselves(code: CodeType) -> set[int]:
    """Python 3.11 reports no line while it spins in `while True: pass`."""
    jumps = (each for each in dis.get_instructions(code) if each.opname == "JUMP_BACKWARD")
    return {jump.offset for jump in jumps if jump.argval == jump.offset}


class _Output(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, emit: Emit) -> None:
        self._emit, self._decode = emit, codecs.getincrementaldecoder("utf-8")("replace").decode

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 2  # what bypasses the recorder goes to stderr

    def write(self, data: Any) -> int:
        self._emit(["out", self._decode(bytes(data))])
        return len(data)
