"""A run: its source, its steps and its facts.

Step 0 is the start. A step owns what happens until the next one, so the state at a step shows
what its line did.
"""

import functools
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import NamedTuple, TypeVar

from backtrail.messages import Message
from backtrail.run.values import GONE, Change, HeapObject, Value

# BACK is a line carrying on once a call has returned to it. UNWIND is a call ended by an exception.
START, CALL, LINE, BACK, RETURN, UNWIND, YIELD, RAISE = range(8)
UNTESTED, FAILS, HOLDS = range(3)
EQUALITIES, ORDERINGS = ("==", "in"), ("<", "<=", ">", ">=")
COMPARISONS = "==", "!=", *ORDERINGS
_OVERFLOWS = "RecursionError", "StackOverflowError", "Stack overflow"


class Source(NamedTuple):
    name: str
    text: str
    first_line: int = 1


class Site(NamedTuple):
    """A place in the source, and what can be told about it without running it."""

    file: int
    line: int
    test: str = ""  # the condition, as written
    discards: str = ""  # the function that it calls without using the result
    scope: tuple[str, ...] | None = None  # the variables that exist here, where blocks end them
    operator: str = ""  # if it is one `Comparison`, and no step


class Function(NamedTuple):
    name: str
    site: int
    parameters: tuple[str, ...]
    is_helper: bool  # recorded only when the recursion calls it
    has_receiver: bool = False  # the first parameter is `self` or `this`


@functools.lru_cache(maxsize=8)
def _lines(text: str) -> list[str]:
    return text.split("\n")


@dataclass(frozen=True)
class Program:
    language: str
    sources: list[Source]
    sites: list[Site]
    functions: list[Function]

    def has_line(self, file: int, line: int) -> bool:
        source = self.sources[file]
        return 0 < line < source.first_line + len(_lines(source.text))

    def text_at(self, place: Site) -> str:
        """The text of a line, or "" if it is not known."""
        source = self.sources[place.file]
        at = place.line - source.first_line
        return "".join(_lines(source.text)[at : at + 1]).expandtabs(4) if at >= 0 else ""


@dataclass(slots=True, eq=False, repr=False)
class Call:
    number: int  # its index among the run's calls
    function: Function
    arguments: list[Value]
    parent: "Call | None"
    start: int
    called_at: int  # the parent's step that waits for it
    site: int  # where it was called from; 0 if that is not known
    depth: int  # helpers do not count
    end: int | None = None
    result: Value = GONE  # if it has no value to return, or never returns
    assignments: list["Assignment"] | None = None


class Assignment(NamedTuple):
    step: int
    name: str
    value: Value


class Read(NamedTuple):
    """A look at `grid[row][col]`, with the indexes as the program wrote them."""

    step: int
    grid: HeapObject
    row: int
    col: int


class Comparison(NamedTuple):
    """Its site has its operator. A `!=` is kept as an `==` that does not hold."""

    step: int
    site: int
    left: Value
    right: Value
    holds: bool


class Stray(NamedTuple):
    """An index outside its array, in a language that lets it pass. The site's test is the array."""

    step: int
    site: int
    index: int  # type: ignore[assignment]
    length: int


class Output(NamedTuple):
    step: int
    text: str


class Yield(NamedTuple):
    step: int
    value: Value


class Error(NamedTuple):
    step: int
    text: str
    site: int
    deliberate: bool = False  # the program's own `raise` or `throw`

    @property
    def is_exit(self) -> bool:
        """Whether it is only a status that is not 0."""
        return (
            self.text.startswith("SystemExit") or self.text.removeprefix("exit status ").isdecimal()
        )


_Fact = TypeVar("_Fact", bound=tuple[object, ...])


def between(facts: Sequence[_Fact], first: int, last: int) -> Sequence[_Fact]:
    """The facts of the steps from `first` to `last`."""
    step = itemgetter(0)
    return facts[bisect_left(facts, first, key=step) : bisect_right(facts, last, key=step)]


@dataclass(eq=False, repr=False)
class Run:
    program: Program
    # One entry for each step.
    kinds: bytearray = field(default_factory=lambda: bytearray([START]))
    sites: "array[int]" = field(default_factory=lambda: array("i", [0]))
    tests: bytearray = field(default_factory=lambda: bytearray([UNTESTED]))
    running: list[Call | None] = field(default_factory=lambda: [None])
    # Facts, in order of their steps.
    calls: list[Call] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    reads: list[Read] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    strays: list[Stray] = field(default_factory=list)
    yields: list[Yield] = field(default_factory=list)
    output: list[Output] = field(default_factory=list)
    raised: list[Error] = field(default_factory=list)
    shared: list[HeapObject] = field(
        default_factory=list
    )  # objects that hold the globals and statics
    # What it wrote elsewhere, at steps that are not known.
    stderr: str = ""
    files: list[str] = field(default_factory=list)
    # How it ended.
    crash: Error | None = None
    escaped: Error | None = None  # the last accident that ended a recursion, even if it was caught
    cut: Message | None = None
    notes: list[Message] = field(default_factory=list)  # what was assumed, or not recorded
    was_given_zeros: bool = False  # in C's cells that were never set

    @property
    def last(self) -> int:
        return len(self.kinds) - 1

    @property
    def error(self) -> Error | None:
        """What ended the program, or else a recursion."""
        return self.crash or self.escaped

    @property
    def is_recursive(self) -> bool:
        """Whether a function called itself, perhaps by way of others."""
        for call in self.calls:
            if any(
                each.function is call.function
                for each, _ in self.stack_at(call.called_at)
                if call.parent
            ):
                return True
        return False

    @property
    def has_overflowed(self) -> bool:
        return bool(self.error and self.error.text.startswith(_OVERFLOWS))

    def printed(self, first: int = 0, last: int | None = None) -> str:
        """By these steps. What follows the last step belongs to it."""
        pieces = between(self.output, first, self.last if last is None else last)
        return "".join(each.text for each in pieces)

    def first_step_at(self, place: Site) -> int:
        """Or its last step, if it never came to that line."""
        return next((at for at in range(self.last) if self.site_at(at)[:2] == place[:2]), self.last)

    def site_at(self, step: int) -> Site:
        return self.program.sites[self.sites[step]]

    def test_at(self, step: int) -> bool | None:
        return None if self.tests[step] == UNTESTED else self.tests[step] == HOLDS

    def end_of(self, call: Call) -> int:
        return self.last if call.end is None else call.end

    def is_result_used(self, call: Call) -> bool:
        return self.program.sites[call.site].discards != call.function.name

    def stack_at(self, step: int) -> Iterator[tuple[Call, int]]:
        """Innermost first, each call and its own latest step."""
        call = self.running[step]
        while call:
            yield call, step
            step = call.called_at
            call = call.parent

    def variables(self, step: int) -> dict[str, Value]:
        """Those of the call that is running."""
        call = self.running[step]
        if not call:
            return {}
        found = dict(zip(call.function.parameters, call.arguments, strict=True))
        found |= {name: value for at, name, value in call.assignments or () if at <= step}
        scope = self.site_at(step).scope
        alive = (name for name in found if scope is None or name in scope)
        return {name: found[name] for name in alive if found[name] is not GONE}
