"""An edited program that has been run on its own input, and perhaps on some others."""

import functools

from backtrail.diagnose.replay import Replay
from backtrail.problems.problem import Given
from backtrail.repair.suspects import Edit
from backtrail.run.model import Run
from backtrail.trials.sitting import Sitting
from backtrail.trials.subject import Subject

# An edit may leave a run that no judge was made for. That must not cost the verdict.
UNFORESEEN = ArithmeticError, LookupError, TypeError, ValueError


class Screened:
    def __init__(self, edit: Edit, subject: Subject, sitting: Sitting | None = None) -> None:
        """It has no `sitting` if its own run is wrong."""
        self.edit, self.subject, self.sitting = edit, subject, sitting
        self.behaviour = behaviour_of(subject.run)

    @functools.cached_property
    def own(self) -> Replay:
        return Replay(self.subject.run, self.subject.boards)

    @property
    def failure(self) -> Replay:
        """With its steps, which may need another build. If no trial fails, its own run."""
        if self.sitting:
            for each in self.sitting.judged():
                if each.outcome.faults:
                    return self.sitting.recorded(each).replay
        return self.own

    @property
    def passed(self) -> set[Given]:
        if not self.sitting:
            return set()
        pairs = zip(self.sitting.trials, self.sitting.outcomes(), strict=True)
        return {trial.input.value for trial, outcome in pairs if trial.input and outcome.is_right}


def behaviour_of(run: Run) -> int:
    """Many edits make no difference, or the same one. Judging a run costs more than making it."""
    calls = [(each.arguments, each.result) for each in run.calls]
    changes = [(each.key, each.new) for each in run.changes]
    mishaps = bool(run.error), bool(run.cut), len(run.strays)
    return hash((run.printed(), run.stderr, *run.files, repr(calls), repr(changes), mishaps))
