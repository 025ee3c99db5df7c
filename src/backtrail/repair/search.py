"""The search for edits with which a wrong program passes every trial, and a fresh set too."""

import contextlib
import functools
import time
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from typing import NamedTuple

from backtrail import limits, progress
from backtrail.diagnose.endings import ending_fault, is_only_large
from backtrail.diagnose.replay import Replay
from backtrail.errors import InputError
from backtrail.problems.answer import Outcome
from backtrail.problems.finding import Finding
from backtrail.problems.problem import Exam, Given, Trial
from backtrail.record.programs import Build
from backtrail.repair.schemata import MOST_TEXT, Variant, unit_of, variants
from backtrail.repair.suspects import Edit, candidates
from backtrail.run.building import Bounds
from backtrail.run.model import Run, Site
from backtrail.trials.cores import in_order
from backtrail.trials.sitting import Sitting
from backtrail.trials.subject import Subject

_EDITS, _SECOND_EDITS, _FIRST_BATCH, _LEADS = 240, 40, 12, 3
_FEWEST_TRIALS, _HARD_INPUTS, _SPARE_DEPTH, _FEWEST_STEPS = 3, 3, 40, 20_000
_MOST_LEADS = 40  # each is tried on every case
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
    replay: Replay  # on the counterexample
    tried: Sequence[Trial] = ()  # the edited program's, with its own input first


class Lead(NamedTuple):
    """An edit of a suspect line that mends the counterexample and spoils no case, but is no fix."""

    edit: Edit
    passed: int  # of the teacher's cases


class _Screened(NamedTuple):
    """An edited program that has been run."""

    edit: Edit
    subject: Subject
    own: Replay
    sitting: Sitting | None = None  # None if its own run was wrong

    @property
    def failure(self) -> Replay | None:
        if not self.sitting:
            return self.own
        return next((each.replay for each in self.sitting.judged() if each.outcome.faults), None)

    @property
    def recorded_failure(self) -> Replay:
        """The same with its steps, which may need another build."""
        failures = (x for x in self.sitting.judged() if x.outcome.faults) if self.sitting else ()
        return next((self.sitting.recorded(x).replay for x in failures if self.sitting), self.own)

    @property
    def passed(self) -> set[Given]:
        pairs = (
            zip(self.sitting.trials, self.sitting.outcomes(), strict=True) if self.sitting else ()
        )
        return {trial.input.value for trial, outcome in pairs if trial.input and outcome.is_right}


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
        leads: list[tuple[tuple[int, ...], _Screened]] = []
        own = Replay(subject.run, subject.boards)
        self._right = set() if own.outcome.is_wrong else {_behaviour(subject.run)}
        breaches = [*shown.findings, *(x for x in own.findings if not own.outcome.is_right)]
        edits = self._edits(subject, shown, breaches, _EDITS)
        aimed = {each for each in edits if each.is_plain_slip or _aims(each, breaches)}
        for each in self._screened(subject, self._in_turn(subject, edits), aimed):
            if repair := self._proved(subject, each, [Step(each.edit, shown)]):
                return repair
            if headway := self._headway(each, breaches, sum(bool(x[0]) for x, _ in leads)):
                leads.append((headway, each))
        if time.monotonic() > self._deadline:
            return None
        best = [lead for _, lead in sorted(leads, key=lambda each: each[0], reverse=True)[:_LEADS]]
        for lead, left, batches in in_order(self._after, best, self._jobs):
            self._hard.sort(key=lead.passed.__contains__)  # what it fails, most of its edits fail
            for each in self._screened(lead.subject, batches):
                steps = [Step(lead.edit, shown), Step(each.edit, left)]
                if each.edit.file == lead.edit.file and (
                    repair := self._proved(subject, each, steps)
                ):
                    return repair
        return None

    def repair_once(self, subject: Subject, own: Replay, breaches: list[Finding]) -> Repair | None:
        edits = self._edits(subject, own, breaches, _EDITS)
        screened = self._screened(subject, self._in_turn(subject, edits))
        repairs = (self._proved(subject, each, [Step(each.edit, own)]) for each in screened)
        return next(filter(None, repairs), None)

    @property
    def _is_set(self) -> bool:
        return bool(self._goal.before and self._goal.before.is_set)

    def _headway(self, each: _Screened, breaches: list[Finding], leads: int) -> tuple[int, ...]:
        """Empty unless the edit helps. A teacher's cases are the measure, where there are any."""
        if not self._is_set:
            return _headway_in_puzzle(each, breaches)
        if not each.sitting or self._goal.counterexample not in each.passed or leads > _MOST_LEADS:
            return ()
        each.sitting.attempt(each.sitting.exam.inputs(), self._jobs)
        is_suspect = _aims(each.edit, breaches) or not breaches
        if not (passed := each.passed) > self._goal.passed:
            # Another line may make up for this one's slip, and then both have to change.
            return (0, len(passed)) if is_suspect else ()
        count = len(passed.intersection(each.sitting.exam.inputs()))
        if is_suspect and not (self.best_lead and self.best_lead.passed >= count):
            self.best_lead = Lead(each.edit, count)
        return len(passed), len(each.edit.nodes)

    def _edits(
        self, subject: Subject, shown: Replay, breaches: list[Finding], most: int
    ) -> list[Edit]:
        run = shown.run if subject.build.job.is_plain else subject.run
        return candidates(run, breaches, most * _scale(subject), self._goal.given, self._is_set)

    def _in_turn(self, subject: Subject, edits: list[Edit]) -> Iterator[_Builds]:
        """While one batch runs, the next is compiled; but the first few usually hold the answer."""
        build = functools.partial(_builds, subject)
        yield build(edits[:_FIRST_BATCH])
        yield from in_order(build, _batches(subject, edits[_FIRST_BATCH:]), self._jobs)

    def _after(self, lead: _Screened) -> tuple[_Screened, Replay, list[_Builds]]:
        """The failure that a lead leaves, and the edits to try for that."""
        left = lead.recorded_failure
        edits = self._edits(lead.subject, left, left.findings, _SECOND_EDITS)
        return lead, left, [_builds(lead.subject, each) for each in _batches(lead.subject, edits)]

    def _screened(
        self, subject: Subject, batches: Iterable[_Builds], aimed: Container[Edit] = ()
    ) -> Iterator[_Screened]:
        for builds in batches:
            screen = functools.partial(self._screen_safely, subject, aimed, builds)
            for each in in_order(screen, builds, self._jobs):
                if time.monotonic() > self._deadline:
                    return
                self.tried += 1
                progress.report(self.tried, _scale(subject) * (_EDITS + _LEADS * _SECOND_EDITS))
                if each:
                    yield each

    def _screen_safely(
        self, subject: Subject, aimed: Container[Edit], builds: _Builds, edit: Edit
    ) -> _Screened | None:
        """An edit may leave a run that no judge was made for. That must not cost the verdict."""
        with contextlib.suppress(ArithmeticError, LookupError, TypeError, ValueError):
            if build := builds[edit]():
                return self._screen(subject, edit, build, edit in aimed)
        return None

    def _screen(
        self, subject: Subject, edit: Edit, build: Build, is_aimed: bool
    ) -> _Screened | None:
        """On its own input, and then on the hard ones. An aimed one may be wrong and yet a lead."""
        start = subject.start._replace(bounds=self._tight_bounds(subject))
        edited = Subject(build, start, problems=subject.problems)
        behaviour = _behaviour(edited.run)
        is_large = bool(edited.run.cut) and is_only_large(edited.run)  # then smaller inputs decide
        if not is_aimed and behaviour in self._wrong:
            return None
        if not (is_aimed or is_large) and ending_fault(edited.run, may_raise=True):
            return None
        own = Replay(edited.run, edited.boards)
        if own.outcome.is_wrong and not is_large:
            # One that only moves the goal, say, may behave as a right one does.
            self._wrong |= {behaviour} - self._right
            return _Screened(edit, edited, own)
        if not (sitting := self._sitting(edited)):
            return None
        if not (sitting.exam.is_set and sitting.outcomes()[0].faults):
            # Edits of a program that was not recognised may be taken for different problems.
            hard = [x for x in self._hard if self._goal.before or x in sitting.exam.inputs()]
            sitting.attempt([*map(sitting.exam.carried_over, hard)], jobs=1, stops_if_wrong=True)
        return _Screened(edit, edited, own, sitting)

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

    def _proved(self, subject: Subject, screened: _Screened, steps: list[Step]) -> Repair | None:
        """Reads outside an array are forgiven as a verdict forgives them."""
        if repair := self._proved_as_run(subject, screened, steps):
            return repair
        sitting, edited = screened.sitting, screened.subject
        has_strays = sitting and any(each.run.strays for each in sitting.trials)
        if not (sitting and has_strays) or any(each.is_wrong for each in sitting.outcomes()):
            return None
        varied = edited.with_varied_strays()
        again = screened._replace(subject=varied, sitting=self._sitting(varied))
        return self._proved_as_run(subject, again, steps)

    def _proved_as_run(
        self, subject: Subject, screened: _Screened, steps: list[Step]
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
        return Repair(steps, len(tried), shown.replay, sitting.trials)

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


def _behaviour(run: Run) -> int:
    """Many edits make no difference, or the same one. Judging a run costs more than making it."""
    calls = [(each.arguments, each.result) for each in run.calls]
    changes = [(each.key, each.new) for each in run.changes]
    mishaps = bool(run.error), len(run.strays)
    return hash((run.printed(), run.stderr, *run.files, repr(calls), repr(changes), mishaps))


def _built(subject: Subject, edit: Edit) -> Build | None:
    try:
        return subject.edited(subject.run.program.sources[edit.file], edit.text)
    except InputError:
        return None


def _aims(edit: Edit, breaches: list[Finding]) -> set[tuple[str, Site]]:
    """The breaches that point to its lines."""
    lines = {each.place for each in edit.nodes}
    return {_gist(each) for each in breaches if lines & {each.place, *each.suspects}}


def _gist(breach: Finding) -> tuple[str, Site]:
    return breach.cause, breach.suspects[0] if breach.suspects and not breach.line else breach.place


def _headway_in_puzzle(screened: _Screened, breaches: list[Finding]) -> tuple[int, ...]:
    """It is still wrong, but passes what it failed, or is rid of a breach that it was aimed at.

    A breach may only be hidden behind a worse one, so what it passes counts first.
    """
    aims, passed = _aims(screened.edit, breaches), len(screened.passed)
    is_plain_slip, passes_more = screened.edit.is_plain_slip, passed > _HARD_INPUTS
    failure = screened.failure if aims or passes_more or is_plain_slip else None
    if not (failure and failure.problem):
        return ()
    if _aims(screened.edit, [each for each in failure.findings if each.cause == "failing-line"]):
        return ()  # it is the edit that fails
    is_cleared = is_plain_slip or bool(aims - {*map(_gist, failure.findings)})
    if not (is_cleared or passes_more):
        return ()
    has_ended = not (failure.run.error or failure.run.cut)
    return min(passed, 2), is_cleared, has_ended, -len(failure.findings)
