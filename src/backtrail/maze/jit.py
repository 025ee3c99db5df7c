"""One kernel, two speeds: this module decides whether a hot loop is interpreted or compiled.

A kernel is a plain function over flat arrays. Its first argument is a step budget, and it returns
true once it has finished. It keeps its place in an array of registers, so it can be called again
to go on: compiled code ignores Ctrl-C, and this gives Python a turn every few milliseconds.

Numba's cache notices edits to a kernel's own file only, so its helpers belong in that file.
"""

import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
_Function = TypeVar("_Function", bound=Callable[..., Any])

# Interpreting this many cells takes about as long as loading Numba and a cached kernel.
WORTH_COMPILING: float = 300_000
INTERPRETED_BUDGET = 20_000
COMPILED_BUDGET = 2_000_000
_CALL_COST = 100

_work_seen = 0
_unregistered: list[Callable[..., Any]] = []
_compiling = threading.Lock()


def helper(function: _Function) -> _Function:
    """Mark a function that kernels call."""
    _unregistered.append(function)
    return function


class Kernel:
    def __init__(self, function: Callable[..., bool]) -> None:
        self._function = function
        self._compiled: Callable[..., bool] | None = None

    def advance(self, work: int, *args: Any) -> bool:
        """Run for one budget. `work` is roughly how many steps this adds to the process's total."""
        global _work_seen
        _work_seen += work + _CALL_COST
        if _work_seen >= WORTH_COMPILING:
            return (self._compiled or self._compile())(COMPILED_BUDGET, *args)
        # A memoryview gives Python's own integers, which are faster than NumPy's and never wrap.
        views = (each.data if isinstance(each, np.ndarray) else each for each in args)
        return self._function(INTERPRETED_BUDGET, *views)

    def finish(self, work: int, *args: Any) -> None:
        while not self.advance(work, *args):
            work = 0

    def _compile(self) -> Callable[..., bool]:
        with _compiling:
            import numba.extending

            while _unregistered:
                numba.extending.register_jitable(forceinline=True)(_unregistered.pop())
            compiled: Callable[..., bool]
            try:
                compiled = numba.njit(self._function, nogil=True, cache=True)
            except RuntimeError:  # no folder is writable
                compiled = numba.njit(self._function, nogil=True)
            self._compiled = compiled
            return compiled


def registers(*values: int) -> Array:
    return np.array(values, np.int64)


def doubled(array: Array) -> Array:
    return np.concatenate((array, np.empty_like(array)))
