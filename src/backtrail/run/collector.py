"""A run is millions of small objects that all stay alive."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def collector_paused() -> Iterator[None]:
    """Python would spend a third of its time searching them for garbage, again and again."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def collect_seldom() -> None:
    """For a process of our own. By Python's default, a fifth of a test goes on the same search."""
    gc.freeze()  # what has been imported is never garbage
    gc.set_threshold(50_000)
