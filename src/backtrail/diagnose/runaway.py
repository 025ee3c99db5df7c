"""Any recursion must end: no call repeats an ancestor, or misses or ignores its base case."""

import functools
import itertools
from collections.abc import Iterator

from backtrail.messages import Message, message
from backtrail.problems.finding import Finding, carried_on, finding
from backtrail.run.branches import own_tests
from backtrail.run.model import Call, Comparison, Run, between
from backtrail.run.showing import heading, shown
from backtrail.syntax.written import calls_in

_DEEP, _SAMPLED, _CYCLE_SHOWN, _FIRST_STEPS = 200, 1500, 4, 60
_Series = list[tuple[Call, Comparison]]


class Runaway:
    """The calls that were still waiting when the stack filled, or when a deep run was cut."""

    def __init__(self, run: Run) -> None:
        self._run, error = run, run.error
        step = error.step if error else run.last
        chain = [x for x, _ in run.stack_at(step) if not x.function.is_helper][::-1]
        self.is_deep = run.has_overflowed or (run.cut is not None and len(chain) >= _DEEP)
        self._chain = chain[:_SAMPLED] if self.is_deep else []
        if len(chain) > _SAMPLED and self._approach:  # it may yet go past its base case
            self._chain = chain
            del self._approach, self._series

    @functools.cached_property
    def is_endless(self) -> bool:
        """False if it was on its way to a base case, or has room to be."""
        if not self._chain or self._approach:
            return False
        is_receding = any(self._moves_away(each) for each in self._series)
        return self._run.has_overflowed or bool(self._repeat or is_receding or self._never_tests)

    def too_deep(self) -> Message | None:
        if not (self._run.has_overflowed and self._approach):
            return None
        site = self._run.program.sites[self._approach[0][1].site]
        return message("fault.too_deep", test=site.test, line=site.line)

    def faults(self) -> Iterator[Finding]:
        if not self.is_endless:
            return
        run, (call, child, *_) = self._run, self._chain
        checks = self._never_equal, self._carries_on, self._steps_over, self._moves_away
        found = (each for check in checks for series in self._series if (each := check(series)))
        if self._repeat:
            yield self._repeated(*self._repeat)
        elif first := next(found, None):
            yield first
        elif self._never_tests:
            said = message("fault.no_base_case", call=heading(run, call), child=heading(run, child))
            yield finding(run, "no-base-case", run.sites[call.start + 1], child.start, said)
        else:
            said = message("fault.endless", calls=self._arrows(self._chain[:_CYCLE_SHOWN]))
            yield finding(run, "endless", 0, child.start, said)

    @property
    def _never_tests(self) -> bool:
        first, last = self._chain[0].start, self._chain[-1].start
        return not (any(self._run.tests[first:last]) or between(self._run.comparisons, first, last))

    @functools.cached_property
    def _repeat(self) -> tuple[int, int] | None:
        """Where in the chain a call first repeats an ancestor, in a circle that never ends."""
        run = self._run
        seen: dict[tuple[str, ...], int] = {}
        keys = [
            (x.function.name, *(shown(run, each, x.start) for each in x.arguments))
            for x in self._chain[:_SAMPLED]
        ]
        for at, key in enumerate(keys[: len(keys) // 2]):
            if key in seen and len(set(keys[at:])) <= at - seen[key]:
                return seen[key], at
            seen[key] = at
        return None

    @functools.cached_property
    def _series(self) -> list[_Series]:
        """For each comparison that the calls make before they go deeper, its first use in each."""
        found: dict[int, dict[Call, Comparison]] = {}
        for call, child in itertools.pairwise(self._chain):
            last = min(call.start + _FIRST_STEPS, child.start)
            for fact in between(self._run.comparisons, call.start, last):
                asker = self._run.running[fact.step]
                if asker is call or (asker and asker.function.is_helper and asker.parent is call):
                    found.setdefault(fact.site, {}).setdefault(call, fact)
        return [list(each.items()) for each in found.values() if len(each) > 3]

    @functools.cached_property
    def _approach(self) -> _Series | None:
        """A comparison whose two sides were coming closer to the last."""
        for series in self._series:
            gaps = [abs(each) for each in _gaps(series)]
            is_steady = len({fact.holds for _, fact in series}) == 1
            is_closing = (
                gaps and gaps == sorted(gaps, reverse=True) and gaps[-1] < gaps[len(gaps) // 2]
            )
            if is_steady and is_closing and len(series) > len(self._chain) // 2:
                return series
        return None

    def _repeated(self, first: int, again: int) -> Finding:
        run, cycle = self._run, self._chain[first : again + 1]
        said, last = message("fault.repeats", calls=self._arrows(cycle)), cycle[-1]
        is_in_loop = any(each.enclosing("loop") for each in calls_in(run.program, last.function))
        if len(cycle) > 2 and (run.reads or is_in_loop or len({x.site for x in cycle[1:]}) > 1):
            return finding(run, "repeats", 0, last.start, said)  # any of its lines may be wrong
        tests = own_tests(run, cycle[0], last=cycle[1].start)
        suspects = [run.sites[at] for at in tests]
        is_plain = len({*suspects}) == len(calls_in(run.program, last.function)) == 1
        if first > 1 and is_plain:  # its one call has served so far, so its one test is likelier
            advice, site = message("fault.repeats_at_last"), suspects[0]
            return finding(run, "repeats", site, last.start, said, advice, suspects=[last.site])
        advice = message("fault.repeats_advice")
        return finding(run, "repeats", last.site, last.start, said, advice, suspects=suspects)

    def _arrows(self, calls: list[Call]) -> str:
        first = [heading(self._run, each) for each in calls[:_CYCLE_SHOWN]]
        last = ["…", heading(self._run, calls[-1])] * (len(calls) > _CYCLE_SHOWN)
        return " → ".join(first + last)

    def _is_equality(self, series: _Series) -> bool:
        return self._run.program.sites[series[0][1].site].operator == "=="

    def _never_equal(self, series: _Series) -> Finding | None:
        run, (_, fact) = self._run, series[0]
        if not self._is_equality(series) or {type(fact.left), type(fact.right)} != {int, str}:
            return None
        call, fact = next((x for x in series if str(x[1].left) == str(x[1].right)), series[0])
        values = {side: shown(run, getattr(fact, side), fact.step) for side in ("left", "right")}
        said = message("fault.never_equal", call=heading(run, call), **values)
        return finding(run, "base-case-never-true", fact.site, fact.step, said)

    def _carries_on(self, series: _Series) -> Finding | None:
        """One comparison changed its answer at one call, as a base case does."""
        run = self._run
        flips = [b for a, b in itertools.pairwise(series) if a[1].holds != b[1].holds]
        if len(flips) == 1 and self._is_equality(series) and series[0][1].holds:
            flips = series[:1]
        if not 0 < len(flips) <= 2:
            return None
        call, fact = flips[0]
        usual = series[-1 if fact is series[0][1] else 0][1]
        if run.tests[fact.step] != run.tests[usual.step]:
            return carried_on(run, call, fact.step, self._chain[self._chain.index(call) + 1])
        test = run.program.sites[fact.site].test
        said = message("fault.half_met", call=heading(run, call), test=test)
        return finding(run, "base-case-never-true", fact.site, fact.step, said)

    def _steps_over(self, series: _Series) -> Finding | None:
        run, gaps = self._run, _gaps(series)
        at = next((at for at, (a, b) in enumerate(itertools.pairwise(gaps)) if a * b < 0), None)
        if at is None or not self._is_equality(series):
            return None
        (before, _), (after, fact) = series[at : at + 2]
        fields = {"call": heading(run, before), "child": heading(run, after)}
        said = message("fault.steps_over", test=run.program.sites[fact.site].test, **fields)
        return finding(run, "skips-base-case", after.site, after.start, said, suspects=[fact.site])

    def _moves_away(self, series: _Series) -> Finding | None:
        run, gaps = self._run, [abs(each) for each in _gaps(series)]
        nearest = min(range(len(gaps)), key=gaps.__getitem__, default=0)
        is_receding = gaps[nearest:] == sorted(gaps[nearest:])
        if not gaps or not is_receding or gaps[-1] == gaps[(nearest + len(gaps)) // 2]:
            return None
        (call, one), (child, other) = series[nearest : nearest + 2]
        fields = {"call": heading(run, call), "child": heading(run, child)}
        said = message("fault.moves_away", test=run.program.sites[one.site].test, **fields)
        # Counting down is the usual way, so then it is the base case that is in the wrong place.
        counts_down = (other.left + other.right) < (one.left + one.right) and not nearest
        site, rival = (one.site, child.site) if counts_down else (child.site, 0)
        return finding(run, "leaves-base-case", site, child.start, said, suspects=[rival])


def _gaps(series: _Series) -> list[float]:
    facts = [fact for _, fact in series]
    are_numbers = all(type(x) in (int, float) for fact in facts for x in (fact.left, fact.right))
    return [fact.left - fact.right for fact in facts] if are_numbers else []
