"""The search for edits with which a wrong program passes every trial, and a fresh set too."""

import contextlib
import functools
import time
from collections.abc import Callable, Container, Hashable, Iterable, Iterator, Sequence
from typing import NamedTuple

from backtrail import limits, progress
from backtrail.diagnose.endings import ending_fault, is_only_large
from backtrail.diagnose.replay import Replay
from backtrail.errors import InputError
from backtrail.problems.answer import Outcome
from backtrail.problems.finding import Finding
from backtrail.problems.problem import Exam, Given, Trial
from backtrail.record.programs import Build
from backtrail.repair.leads import FOLLOWED, CaseLeads, Lead, Leads, PuzzleLeads
from backtrail.repair.schemata import MOST_TEXT, Variant, unit_of, variants
from backtrail.repair.screened import UNFORESEEN, Screened, behaviour_of
from backtrail.repair.suspects import Edit, candidates
from backtrail.run.building import Bounds
from backtrail.run.model import Run
from backtrail.trials.cores import in_order, meanwhile
from backtrail.trials.sitting import Sitting
from backtrail.trials.subject import Subject

_EDITS, _SECOND_EDITS, _FIRST_BATCH = 240, 40, 12
_FEWEST_TRIALS, _HARD_INPUTS, _SPARE_DEPTH, _FEWEST_STEPS = 3, 3, 40, 20_000
_PLAIN_SCALE = 4  # so many more edits can be tried, if they run without probes
_Builds = dict[Edit, Callable[[], Build | None]]


class Goal(NamedTuple):
    """What an edited program must do."""

    puzzle: str | None
    before: Exam | None  # the program's, as it was written
    counterexample: Given | None
    outcome: Outcome  # on that input, as it was written
    passed: frozenset[Given] = frozenset()
    given: frozenset[str] = frozenset()  # the names of a teacher's files, which stay as they are


class Step(NamedTuple):
    edit: Edit
    shown: Replay  # a wrong run of the program before this edit


class Repair(NamedTuple):
    steps: list[Step]  # each is made to the program that the one before it leaves
    trials: int
    replay: Replay  # the edited program's, on the counterexample if it takes that
    has_same_input: bool = False  # whether that run has the input of the first step's
    tried: Sequence[Trial] = ()  # the edited program's, with its own input first


class Search:
    def __init__(self, goal: Goal, seconds: float, jobs: int) -> None:
        self._goal, self._jobs, self._deadline = goal, jobs, time.monotonic() + seconds
        self._hard = [goal.counterexample] if goal.counterexample else []  # they fail most edits
        self._wrong: set[int] = set()  # the behaviours that have been judged so
        self._right: set[int] = set()
        self.tried = 0
        self.best_lead: Lead | None = None

    def repair(self, subject: Subject, shown: Replay) -> Repair | None:
        """One edit; or else one that helps, and then another."""
        own = Replay(subject.run, subject.boards)
        unedited = behaviour_of(subject.run)
        self._right = set() if own.outcome.is_wrong else {unedited}
        breaches = [*shown.findings, *(x for x in own.findings if not own.outcome.is_right)]
        edits, leads = self._edits(subject, shown, breaches, _EDITS), self._leads(breaches)
        for each in self._screened(subject, self._in_turn(subject, edits), breaches):
            if repair := self._proved(subject, each, [Step(each.edit, shown)]):
                return repair
            leads.add(each, self.tried, is_idle=each.behaviour == unedited)
        with contextlib.suppress(*UNFORESEEN):
            if self._has_time and (repair := self._repair_twice(subject, shown, leads.best())):
                return repair
            if self._has_time or self._is_set:  # a teacher's cases have all been tried already
                self.best_lead = leads.to_tell()
        return None

    def _repair_twice(
        self, subject: Subject, shown: Replay, leads: list[Screened]
    ) -> Repair | None:
        after, hard = functools.partial(self._after, {each.edit.gist for each in leads}), self._hard
        for lead, left, batches in in_order(after, leads[:FOLLOWED], self._jobs):
            # What it fails, most of its edits fail.
            self._hard = sorted(hard, key=lead.passed.__contains__)
            for each in self._screened(lead.subject, batches, left.findings):
                steps = [Step(lead.edit, shown), Step(each.edit, left)]
                if each.edit.file == lead.edit.file and (
                    repair := self._proved(subject, each, steps)
                ):
                    return repair
            if not self._has_time:
                break
        return None

    def repair_once(self, subject: Subject, own: Replay, breaches: list[Finding]) -> Repair | None:
        edits = self._edits(subject, own, breaches, _EDITS)
        screened = self._screened(subject, self._in_turn(subject, edits), breaches)
        repairs = (self._proved(subject, each, [Step(each.edit, own)]) for each in screened)
        return next(filter(None, repairs), None)

    @property
    def _has_time(self) -> bool:
        return time.monotonic() < self._deadline

    @property
    def _is_set(self) -> bool:
        return bool(self._goal.before and self._goal.before.is_set)

    def _leads(self, breaches: list[Finding]) -> Leads:
        kind, goal = CaseLeads if self._is_set else PuzzleLeads, self._goal
        return kind(breaches, goal.before, goal.counterexample, goal.passed, self._jobs)

    def _edits(
        self, subject: Subject, shown: Replay, breaches: list[Finding], most: int
    ) -> list[Edit]:
        run = shown.run if subject.build.job.is_plain else subject.run
        most *= _scale(subject)
        return candidates(run, breaches, most, self._goal.given, self._is_set, shown.run)

    def _in_turn(self, subject: Subject, edits: list[Edit]) -> Iterator[_Builds]:
        """While one batch runs, the next is compiled; but the first few usually hold the answer."""
        build = functools.partial(_builds, subject)
        yield build(edits[:_FIRST_BATCH])
        ready: _Builds = {}
        for batch in _batches(subject, edits[_FIRST_BATCH:]):
            with meanwhile(functools.partial(build, batch), self._jobs) as built:
                yield ready
                ready = built()
        yield ready

    def _after(
        self, other_leads: Container[Hashable], lead: Screened
    ) -> tuple[Screened, Replay, list[_Builds]]:
        """The failure that a lead leaves, and the edits to try for that, with the other leads."""
        left = lead.failure
        edits = self._edits(lead.subject, left, left.findings, 2 * _EDITS)
        edits[_FIRST_BATCH:] = sorted(edits[_FIRST_BATCH:], key=lambda x: x.gist not in other_leads)
        del edits[_SECOND_EDITS * _scale(lead.subject) :]
        return lead, left, [_builds(lead.subject, each) for each in _batches(lead.subject, edits)]

    def _screened(
        self, subject: Subject, batches: Iterable[_Builds], breaches: list[Finding]
    ) -> Iterator[Screened]:
        for builds in batches:
            screen = functools.partial(self._screen_safely, subject, breaches, builds)
            for each in in_order(screen, builds, self._jobs):
                if not self._has_time:
                    return
                self.tried += 1
                progress.report(self.tried, _scale(subject) * (_EDITS + FOLLOWED * _SECOND_EDITS))
                if each:
                    yield each

    def _screen_safely(
        self, subject: Subject, breaches: list[Finding], builds: _Builds, edit: Edit
    ) -> Screened | None:
        with contextlib.suppress(*UNFORESEEN):
            if build := builds[edit]():
                start = subject.start._replace(bounds=self._tight_bounds(subject))
                edited = Subject(build, start, problems=subject.problems)
                is_suspect = edit.is_plain_slip or edit.is_aimed_at(breaches)
                return self._screen(Screened(edit, edited), is_suspect)
        return None

    def _screen(self, screened: Screened, is_suspect: bool) -> Screened | None:
        """On its own input, and then on the hard ones. One that is wrong may still be a lead."""
        run = screened.subject.run
        if screened.behaviour in self._wrong and not is_suspect:
            return None
        is_large = bool(run.cut) and is_only_large(run)  # then smaller inputs decide
        ending = ending_fault(run, may_raise=True)  # far cheaper to ask than its answer is
        if not is_large and ((ending and ending.is_sure) or screened.own.outcome.is_wrong):
            # One that only moves the goal, say, may behave as a right one does.
            self._wrong |= {screened.behaviour} - self._right
            return screened
        if not (sitting := self._sitting(screened.subject)):
            return None
        if not (sitting.exam.is_set and sitting.outcomes()[0].faults):
            # Edits of a program that was not recognised may be taken for different problems.
            hard = [x for x in self._hard if self._goal.before or x in sitting.exam.inputs()]
            sitting.attempt([*map(sitting.exam.carried_over, hard)], jobs=1, stops_if_wrong=True)
        screened.sitting = sitting
        return screened

    def _tight_bounds(self, subject: Subject) -> Bounds:
        """Most edits are wrong, and one that never ends must soon show it."""
        before, bounds, has_ended = self._goal.before, subject.start.bounds, not subject.run.cut
        steps = _FEWEST_STEPS + (4 * subject.run.last if has_ended else 0)
        seconds = bounds.seconds / 20 + (4 * subject.seconds if has_ended else 0)
        depth = _SPARE_DEPTH + (before.deepest if before else limits.RUNAWAY_DEPTH)
        return Bounds(min(steps, bounds.steps), depth, min(seconds, bounds.seconds))

    def _sitting(self, edited: Subject) -> Sitting | None:
        if not (recognised := edited.exam(self._goal.puzzle)):
            return None
        return Sitting(recognised[1]) if recognised[1].keeps(self._goal.before) else None

    def _proved(self, subject: Subject, screened: Screened, steps: list[Step]) -> Repair | None:
        """Reads outside an array are forgiven as a verdict forgives them."""
        if repair := self._proved_as_run(subject, screened, steps):
            return repair
        sitting, edited = screened.sitting, screened.subject
        has_strays = sitting and any(each.run.strays for each in sitting.trials)
        if not (sitting and has_strays) or any(each.is_wrong for each in sitting.outcomes()):
            return None
        varied = edited.with_varied_strays()
        again = Screened(screened.edit, varied, self._sitting(varied))
        return self._proved_as_run(subject, again, steps)

    def _proved_as_run(
        self, subject: Subject, screened: Screened, steps: list[Step]
    ) -> Repair | None:
        """The fresh trials are run on the edited source itself, as the learner would build it."""
        sitting = screened.sitting
        if not sitting or any(each.faults for each in sitting.outcomes()):
            return None
        tight = screened.subject.start
        start = screened.subject.start = tight._replace(bounds=subject.start.bounds)
        has_passed = self._passes(sitting, sitting.exam.inputs(), _FEWEST_TRIALS)
        screened.subject.start = tight
        if not has_passed:
            return None
        if not sitting.exam.keeps(self._goal.before):
            return None
        names = {name for each in sitting.outcomes() for name in each.names}
        if self._goal.outcome.names - names and _shows_less(screened.subject.run, subject.run):
            return None
        if self._goal.outcome.wrong_numbers - names:
            return None  # it has put a number beyond checking, and not put it right
        build: Build | None = screened.subject.build
        if isinstance(build, Variant):
            build = _built(subject, screened.edit)  # its text has the earlier edit too
        edited = build and Subject(build, start, problems=subject.problems)
        if not edited or not (again := self._sitting(edited)):
            return None
        failed = self._goal.counterexample
        first = [] if failed is None else [again.exam.carried_over(failed)]
        # The fresh ones may all be too large to follow, and its own may be the counterexample.
        inputs = [*first, *again.exam.inputs(is_fresh=True), *again.exam.inputs()[:2]]
        if not self._passes(again, inputs, 2):
            return None
        judged = again.judged()
        shown = next(
            (x for x in judged if x.trial.input and x.trial.input.value in first), judged[0]
        )
        shown = again.recorded(shown)
        if (shown if again.exam.is_set else judged[0]).replay.findings:
            return None  # its answers are right, but it has a breach that only happens not to show
        if again.exam.is_set and _steers_round_a_helper(steps[-1], again.exam):
            return None
        tried = {each.input.value for each in (*sitting.trials, *again.trials) if each.input}
        is_same = shown.trial is again.exam.own
        if failed is not None:
            is_same = bool(shown.trial.input and shown.trial.input.value == failed)
        return Repair(steps, len(tried), shown.replay, is_same, sitting.trials)

    def _passes(self, sitting: Sitting, inputs: list[Given], fewest: int) -> bool:
        """An edit must not pass by taking fewer inputs."""
        sitting.attempt(inputs, self._jobs, stops_if_wrong=True)
        outcomes = sitting.outcomes()
        for trial, outcome in zip(sitting.trials, outcomes, strict=True):
            if outcome.is_wrong and trial.input and trial.input.value not in self._hard:
                self._hard = [*self._hard[:1], trial.input.value, *self._hard[1:]][:_HARD_INPUTS]
        is_enough = sitting.exam.is_set or len(outcomes) >= fewest
        return is_enough and all(each.is_right for each in outcomes)


def _scale(subject: Subject) -> int:
    return _PLAIN_SCALE if subject.build.job.is_plain else 1


def _batches(subject: Subject, edits: list[Edit]) -> list[list[Edit]]:
    """Each has as many as one build can hold."""
    batches: list[list[Edit]] = []
    size = MOST_TEXT
    for edit in edits:
        unit = unit_of(subject.run.program, edit)
        length = len(unit.text) if unit else 1
        if size + length > MOST_TEXT:
            batches.append([])
            size = 0
        batches[-1].append(edit)
        size += length
    return batches


def _builds(subject: Subject, edits: list[Edit]) -> _Builds:
    """Those that can share a build do. Each of the rest is built when its turn comes."""
    joint = [x for x in edits if x.file == edits[0].file and unit_of(subject.run.program, x)]
    built = variants(subject, joint)
    builds: _Builds = {each: functools.partial(_built, subject, each) for each in edits}
    return builds | {each: functools.partial(built.get, each) for each in joint}


def _shows_less(edited: Run, written: Run) -> bool:
    """In words. One that failed may have printed any amount."""
    return not (written.cut or written.error) and len(edited.printed().split()) < len(
        written.printed().split()
    )


def _steers_round_a_helper(step: Step, edited: Exam) -> bool:
    """An edit of a test may pass only because no case now reaches the faulty helper behind it."""
    node = step.edit.nodes[0]
    test = next((x for x in (node, *node.ancestors) if x.role == "condition"), None)
    branch = test.parent.part("consequence") if test else None
    guarded = {each.name for each in branch.find("call")} if branch else set()
    helpers = guarded & {x.function.name for x in step.shown.run.calls if x.function.is_helper}
    later = (call.function.name for run in edited.recordings() for call in run.calls)
    return bool(helpers) and helpers.isdisjoint(later)


def _built(subject: Subject, edit: Edit) -> Build | None:
    try:
        return subject.edited(subject.run.program.sources[edit.file], edit.text)
    except InputError:
        return None
