"""Long jobs report here how far they are; whoever is listening may show it."""

from collections.abc import Callable
from contextvars import ContextVar

listener: ContextVar[Callable[[int, int | None], None] | None] = ContextVar(
    "listener", default=None
)


def report(done: int, total: int | None = None) -> None:
    if listen := listener.get():
        listen(done, total)
