"""With two bugs, no one edit passes. A lead is an edit that seems to have mended one of them."""

import contextlib
import math
from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple

from backtrail.diagnose.crashes import crashing_line
from backtrail.problems.finding import Finding
from backtrail.problems.problem import Exam, Given
from backtrail.repair.screened import UNFORESEEN, Screened
from backtrail.repair.suspects import Edit

FOLLOWED = 3  # so many are given a second edit
_DIAGNOSED = 16  # so many of the likeliest are looked into
_TRIED_ON_CASES = 40  # each is tried on every case
# What a sign is worth, in doublings of an edit's rank among the suspects.
_FOR_PASSING, _AIMED = 2, 1
_NO_DIFFERENCE, _BLAMED_AGAIN, _SAME_CAUSE, _EACH_ALIKE = 4, 2, 1, 1.5


class Lead(NamedTuple):
    """A suspect line's edit that mends the counterexample and spoils no trial. It is no fix."""

    edit: Edit
    passed: int
    trials: int


@dataclass
class Leads:
    breaches: list[Finding]
    before: Exam | None  # the program's, as it is written
    counterexample: Given | None
    passed: frozenset[Given]  # likewise
    jobs: int

    def add(self, screened: Screened, rank: int, is_idle: bool) -> None:
        """Its `rank` among the edits counts from 1. An idle one changes nothing in its own run."""
        raise NotImplementedError

    def best(self) -> list[Screened]:
        """Likeliest first."""
        raise NotImplementedError

    def to_tell(self) -> Lead | None:
        """The one to name, if no fix is found."""
        raise NotImplementedError

    def _is_suspect(self, edit: Edit) -> bool:
        return edit.is_aimed_at(self.breaches) or not self.breaches

    def _is_past_counterexample(self, screened: Screened) -> bool:
        return self.counterexample in screened.passed

    def _sit_every_trial(self, screened: Screened) -> None:
        if screened.sitting:
            screened.sitting.attempt(screened.sitting.exam.inputs(), self.jobs)

    def _as_lead(self, screened: Screened) -> Lead | None:
        sitting = screened.sitting
        if not (sitting and screened.passed > self.passed and self._is_suspect(screened.edit)):
            return None
        outcomes = sitting.outcomes()
        trials = len(outcomes) + len(sitting.untried)
        return Lead(screened.edit, sum(each.is_right for each in outcomes), trials)


@dataclass
class PuzzleLeads(Leads):
    """The bug that is left mostly fails every trial too, so the contract must show the headway."""

    _likeliest: list[tuple[float, Screened]] = field(default_factory=list)

    def add(self, screened: Screened, rank: int, is_idle: bool) -> None:
        passed = len(screened.passed)
        cost = math.log2(rank) - _FOR_PASSING * math.log2(1 + passed)
        # Its own input may not show the bug, so passing one more is a difference too.
        cost += _NO_DIFFERENCE * (is_idle and passed < 2)
        cost -= _AIMED * screened.edit.is_aimed_at(self.breaches)
        ranked = sorted([*self._likeliest, (cost, screened)], key=lambda each: each[0])
        self._likeliest = ranked[:_DIAGNOSED]

    def best(self) -> list[Screened]:
        costs: dict[Screened, float] = {}
        kinds: Counter[object] = Counter()  # by the edited line, and the breach that is left
        for cost, screened in self._likeliest:
            with contextlib.suppress(*UNFORESEEN):
                left, edit = screened.failure, screened.edit
                found = left.findings[:1] or list(crashing_line(left.run))
                if not (left.outcome.faults or found):
                    continue  # it has passed by doing less
                if edit.is_aimed_at([each for each in found if each.cause == "failing-line"]):
                    continue  # it is the edit that fails
                kind = edit.nodes[0].place, *((each.cause, each.place) for each in found)
                costs[screened] = cost + self._cost_of(found, edit) + _EACH_ALIKE * kinds[kind]
                kinds[kind] += 1
        return sorted(costs, key=costs.__getitem__)

    def to_tell(self) -> Lead | None:
        """With so many trials, a wrong edit may gain one by luck. It must mend most failures."""
        if self.breaches and self.breaches[0].line:
            return None
        for screened in filter(self._is_past_counterexample, self.best()[:FOLLOWED]):
            self._sit_every_trial(screened)
            lead = self._as_lead(screened)
            if not (lead and screened.sitting and screened.sitting.exam.keeps(self.before)):
                continue
            if 0 < lead.trials - lead.passed < lead.passed - len(self.passed):
                return lead
        return None

    def _cost_of(self, found: list[Finding], edit: Edit) -> int:
        """A wrong edit mostly leaves its breach as it was, or makes a new one on its own line."""
        is_same = any(x.cause == y.cause for x, y in zip(found, self.breaches, strict=False))
        return _BLAMED_AGAIN * edit.is_aimed_at(found) + _SAME_CAUSE * is_same


@dataclass
class CaseLeads(Leads):
    """A teacher's cases are the measure."""

    _gains: dict[Screened, tuple[int, int]] = field(default_factory=dict)

    def add(self, screened: Screened, rank: int, is_idle: bool) -> None:
        is_full = sum(gain > 0 for gain, _ in self._gains.values()) > _TRIED_ON_CASES
        if is_full or not self._is_past_counterexample(screened):
            return
        self._sit_every_trial(screened)
        if (passed := screened.passed) > self.passed:
            self._gains[screened] = len(passed), len(screened.edit.nodes)
        elif self._is_suspect(screened.edit):
            # Another line may make up for this one's slip, and then both have to change.
            self._gains[screened] = 0, len(passed)

    def best(self) -> list[Screened]:
        return sorted(self._gains, key=self._gains.__getitem__, reverse=True)

    def to_tell(self) -> Lead | None:
        if self.breaches and self.breaches[0].cause != "wrong-call":
            return None
        leads = filter(None, map(self._as_lead, self._gains))
        return max(leads, key=lambda each: each.passed, default=None)
