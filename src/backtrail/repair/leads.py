"""With two bugs, no one edit passes. A lead is an edit that seems to have mended one of them."""

import contextlib
import math
from dataclasses import dataclass, field
from typing import NamedTuple

from backtrail.diagnose.crashes import crashing_line
from backtrail.diagnose.replay import Replay
from backtrail.problems.finding import Finding
from backtrail.problems.problem import Given
from backtrail.repair.screened import UNFORESEEN, Screened
from backtrail.repair.suspects import Edit

FOLLOWED = 3  # so many are given a second edit
_DIAGNOSED = 16  # so many of the likeliest are looked into
_TRIED_ON_CASES = 40  # each is tried on every case
# What a sign is worth, in doublings of an edit's place among the suspects.
_FOR_PASSING, _AIMED = 2, 1
_NO_DIFFERENCE, _BLAMED_AGAIN, _SAME_CAUSE = 4, 2, 1


class Lead(NamedTuple):
    """A suspect line's edit that mends the counterexample and spoils no trial. It is no fix."""

    edit: Edit
    passed: int  # of the trials


@dataclass
class Leads:
    breaches: list[Finding]
    counterexample: Given | None
    passed: frozenset[Given]  # by the program as it is written
    jobs: int

    def add(self, screened: Screened, place: int, is_idle: bool) -> None:
        """Its `place` among the edits counts from 1. An idle one changes nothing in its own run."""
        raise NotImplementedError

    def best(self) -> list[Screened]:
        """Likeliest first."""
        raise NotImplementedError

    def to_tell(self) -> Lead | None:
        """The one to name, if no fix is found."""
        raise NotImplementedError

    def _is_suspect(self, edit: Edit) -> bool:
        return edit.is_aimed_at(self.breaches) or not self.breaches

    def _sit_all(self, screened: Screened) -> bool:
        """False, with no more trials, unless it has passed the counterexample."""
        if not screened.sitting or self.counterexample not in screened.passed:
            return False
        screened.sitting.attempt(screened.sitting.exam.inputs(), self.jobs)
        return True

    def _as_lead(self, screened: Screened) -> Lead | None:
        if not (screened.sitting and screened.passed > self.passed):
            return None
        exam = screened.sitting.exam
        inputs = [*exam.inputs(), exam.own.input and exam.own.input.value]
        count = len(screened.passed.intersection(inputs))
        return Lead(screened.edit, count) if self._is_suspect(screened.edit) else None


@dataclass
class PuzzleLeads(Leads):
    """The bug that is left mostly fails every trial too, so the contract must show the headway."""

    _likeliest: list[tuple[float, Screened]] = field(default_factory=list)

    def add(self, screened: Screened, place: int, is_idle: bool) -> None:
        passed = len(screened.passed)  # its own input comes first, and then the counterexample
        cost = math.log2(place) - _FOR_PASSING * math.log2(1 + passed)
        cost += _NO_DIFFERENCE * (is_idle and passed < 2)
        cost -= _AIMED * screened.edit.is_aimed_at(self.breaches)
        ranked = sorted([*self._likeliest, (cost, screened)], key=lambda each: each[0])
        self._likeliest = ranked[:_DIAGNOSED]

    def best(self) -> list[Screened]:
        """Of those that edit one line and leave one breach, only the first."""
        costs, kinds = {}, {}
        for cost, screened in self._likeliest:
            with contextlib.suppress(*UNFORESEEN):
                left = screened.failure
                if left.outcome.faults or left.findings:  # or else it has passed by doing less
                    costs[screened] = cost + self._cost_of(left, screened.edit)
                    causes = (each.cause for each in left.findings[:1])
                    kinds[screened] = screened.edit.nodes[0].place, *causes
        firsts: dict[object, Screened] = {}
        for screened in sorted(costs, key=costs.__getitem__):
            firsts.setdefault(kinds[screened], screened)
        return list(firsts.values())

    def to_tell(self) -> Lead | None:
        """With so many trials, a wrong edit may gain one by luck. It must mend most failures."""
        if self.breaches and self.breaches[0].line:
            return None
        for screened in filter(self._sit_all, self.best()[:FOLLOWED]):
            assert screened.sitting
            left = sum(each.is_wrong for each in screened.sitting.outcomes())
            if (lead := self._as_lead(screened)) and 0 < left < lead.passed - len(self.passed):
                return lead
        return None

    def _cost_of(self, left: Replay, edit: Edit) -> int:
        """A wrong edit mostly leaves its breach as it was, or makes a new one on its own line."""
        found = left.findings[:1] or list(crashing_line(left.run))
        is_same = any(x.cause == y.cause for x, y in zip(found, self.breaches, strict=False))
        return _BLAMED_AGAIN * edit.is_aimed_at(found) + _SAME_CAUSE * is_same


@dataclass
class CaseLeads(Leads):
    """A teacher's cases are the measure."""

    _gains: dict[Screened, tuple[int, int]] = field(default_factory=dict)

    def add(self, screened: Screened, place: int, is_idle: bool) -> None:
        is_full = sum(gain > 0 for gain, _ in self._gains.values()) > _TRIED_ON_CASES
        if is_full or not self._sit_all(screened):
            return
        if (passed := screened.passed) > self.passed:
            self._gains[screened] = len(passed), len(screened.edit.nodes)
        elif self._is_suspect(screened.edit):
            # Another line may make up for this one's slip, and then both have to change.
            self._gains[screened] = 0, len(passed)

    def best(self) -> list[Screened]:
        return sorted(self._gains, key=self._gains.__getitem__, reverse=True)

    def to_tell(self) -> Lead | None:
        leads = filter(None, map(self._as_lead, self._gains))
        return max(leads, key=lambda each: each.passed, default=None)
