"""A search: one outermost call of a function, with all the calls of itself that it leads to."""

import functools
from collections.abc import Iterator, Sequence
from typing import TypeVar

from backtrail.run.model import Call, Run, between
from backtrail.run.values import GONE, Value
from backtrail.syntax.written import copies_of, is_only_tested, succeeds_with_zero

_Fact = TypeVar("_Fact", bound=tuple[int, *tuple[object, ...]])


class Search:
    def __init__(self, run: Run, root: Call) -> None:
        self.run, self.root = run, root
        self.first, self.last = root.start, run.end_of(root)
        self.children: dict[Call, list[Call]] = {root: []}  # its keys are the calls, in order
        self.parent: dict[Call, Call] = {}
        self.inner: list[Call] = []  # the outermost calls of other recursions inside it
        self._owner: dict[Call | None, Call] = {root: root}
        # The functions that lead to this one are a part of the same recursion.
        mutual: set[int] = set()
        self.functions = [root.function, *copies_of(run.program, root.function)]
        covered: set[Call | None] = set()
        for number in range(root.number + 1, len(run.calls)):
            if (call := run.calls[number]).start > self.last:
                break
            if not (owner := self._owner.get(call.parent)):
                continue
            if any(call.function is each for each in self.functions):
                self.children[owner].append(call)
                mutual.update(id(each.function) for each in _callers(call, owner))
                self.children[call], self.parent[call], self._owner[call] = [], owner, call
                continue
            self._owner[call] = owner
            if call.parent in covered or not call.function.is_helper:
                self.inner += [call] * (call.parent not in covered)
                covered.add(call)
        self.inner = [each for each in self.inner if id(each.function) not in mutual]

    @functools.cached_property
    def calls(self) -> list[Call]:
        return list(self.children)

    @functools.cached_property
    def others(self) -> list[Call]:
        """The first calls of the run's other searches by the same function."""
        function, found, last = self.root.function, [], -1
        for call in self.run.calls:
            if call.function is function and call.start > last:
                found.append(call)
                last = self.run.end_of(call)
        return [each for each in found if each is not self.root]

    @property
    def is_over(self) -> bool:
        """It has returned, or the program has chosen to end without it."""
        crash = self.run.crash
        return self.root.end is not None or not (self.run.cut or (crash and not crash.is_exit))

    @property
    def aftermath(self) -> str:
        """What is printed from this search's end to the next one's start, past silent repeats."""
        if self.root.end is None:
            return ""
        last = self.last
        for other in (each for each in self.others if each.start > self.last):
            is_repeat = other.arguments == self.root.arguments and other.end is not None
            if not is_repeat or self.run.printed(self.first, self.run.end_of(other) - 1):
                return self.run.printed(last, other.start - 1)
            last = self.run.end_of(other)
        return self.run.printed(last)

    def result(self, call: Call) -> Value:
        """Numbers are truths where they are all 0 or 1, as in C, or are only ever tested."""
        if type(call.result) is int and self._has_status_codes:
            return call.result == 0
        return bool(call.result) if self._has_truths and call.result is not GONE else call.result

    @functools.cached_property
    def _has_status_codes(self) -> bool:
        return succeeds_with_zero(self.run.program, self.root.function)

    @functools.cached_property
    def _has_truths(self) -> bool:
        results = [each.result for each in self.calls if each.result is not GONE]
        are_numbers = all(type(each) is int for each in results)
        return are_numbers and ({*results} <= {0, 1} or is_only_tested(self.run, self.root))

    def owner(self, step: int) -> Call | None:
        """The call whose work a step is. A helper works for the call that it helps."""
        return self._owner.get(self.run.running[step])

    def within(self, facts: Sequence[_Fact]) -> Sequence[_Fact]:
        """What follows the last return is the rest of the program's doing."""
        return between(facts, self.first + 1, self.last - (self.root.end is not None))

    def by_call(self, facts: Sequence[_Fact]) -> dict[Call, list[_Fact]]:
        found: dict[Call, list[_Fact]] = {}
        for fact in self.within(facts):
            if call := self.owner(fact[0]):
                found.setdefault(call, []).append(fact)
        return found

    def work(self, call: Call, first: int = 0) -> Iterator[int]:
        """A call's steps from `first` on, with its helpers' and without its children's."""
        step = max(first, call.start)
        for child in self.children[call]:
            yield from range(step, child.start)
            step = max(step, self.run.end_of(child) + 1)
        yield from range(step, self.run.end_of(call) + 1)

    def calls_between(self, call: Call, first: int, last: int) -> bool:
        return any(first < child.start <= last for child in self.children[call])

    def own_step(self, step: int) -> int:
        """The owner's own latest step: in a helper, the one that called the helper."""
        owner = self.owner(step)
        return next((at for call, at in self.run.stack_at(step) if call is owner), step)


def _callers(call: Call, outermost: Call) -> Iterator[Call]:
    while call.parent and call is not outermost:
        call = call.parent
        yield call
