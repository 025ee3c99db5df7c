"""Tracing a function call in this process."""

import ast
import contextlib
import ctypes
import functools
import inspect
import linecache
import threading
import warnings
from collections.abc import Callable, Iterable
from types import CodeType
from typing import Any

from backtrail import limits, progress
from backtrail.errors import bad_input
from backtrail.record.recursion import Function, python_calls, reachable, recursive
from backtrail.record.replay import Replay, Source
from backtrail.record.tape import Bounds, Cut, Event, Tape, checked_bounds
from backtrail.record.tracer import Tracer


def trace(
    function: Callable[..., object],
    /,
    *args: object,
    max_steps: int = limits.REPLAY_STEPS,
    max_depth: int | None = None,
    timeout: float = limits.REPLAY_SECONDS,
) -> Replay:
    """Call `function(*args)` and record the recursive functions that it leads to, or else itself.

    Its output and any exception go into the replay.

    >>> def fib(n):
    ...     return n if n < 2 else fib(n - 1) + fib(n - 2)
    >>> trace(fib, 5).calls
    15
    """
    bounds = checked_bounds(max_steps, max_depth, timeout)
    inner: Any = function
    while isinstance(inner, functools.partial):
        inner = inner.func
    code = getattr(inspect.unwrap(inner), "__code__", None) if callable(inner) else None
    if not isinstance(code, CodeType):
        raise bad_input("trace.not_a_function", kind=type(function).__name__)
    linecache.checkcache(code.co_filename)
    lines = linecache.getlines(code.co_filename)
    functions = _to_record(code, "".join(lines))

    def call() -> None:
        if inspect.isgenerator(result := function(*args)):
            for _ in result:
                pass

    tape = record(call, code.co_filename, functions, bounds)
    first, last = (
        min(each.first_line for each in functions),
        max(each.last_line for each in functions),
    )
    return Replay(Source(code.co_name, "python", "".join(lines[first - 1 : last]), first), tape)


def _to_record(code: CodeType, text: str) -> set[Function]:
    calls = {}
    with contextlib.suppress(SyntaxError), warnings.catch_warnings(action="ignore"):
        calls = python_calls(ast.parse(text))
    itself = {
        each
        for each in calls
        if (each.code_name, each.first_line) == (code.co_name, code.co_firstlineno)
    }
    first = itself or {each for each in calls if each.name in code.co_names + code.co_freevars}
    last_line = max(line or 0 for *_, line in code.co_lines())
    unparsed = Function(code.co_name, code.co_firstlineno, last_line, code.co_name)
    return recursive(calls) & reachable(calls, first) or itself or {unparsed}


def record(
    call: Callable[[], object], filename: str, functions: Iterable[Function], bounds: Bounds
) -> Tape:
    tape, caller = Tape(bounds), ctypes.c_ulong(threading.get_ident())
    finished, turn = threading.Event(), threading.Lock()

    def emit(event: Event) -> None:
        tape.add(event)
        if not len(tape.kinds) % 4096:
            progress.report(len(tape.kinds))

    def interrupt() -> None:
        """Unrecorded code takes no steps, so only another thread can notice the time."""
        wait = bounds.seconds
        while not finished.wait(wait):
            with turn:
                if not finished.is_set():
                    tape.cut, wait = tape.cut or "ending.timeout", 0.5
                    ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(Cut))

    threading.Thread(target=interrupt, daemon=True).start()
    with contextlib.suppress(Cut):
        try:
            Tracer(emit, filename, functions).run(call)
        finally:
            with turn:
                finished.set()
    return tape
