"""Which line? Every contract, held against a run whose answer has been judged."""

import dataclasses
from typing import NamedTuple

from backtrail.diagnose.arguments import swapped_arguments
from backtrail.diagnose.crashes import (
    bad_index,
    crashing_line,
    failing_line,
    follows_null,
    loop_runs_over,
)
from backtrail.diagnose.loops import endless_loop
from backtrail.diagnose.overflow import overflow
from backtrail.diagnose.results import lone_result, missing_result
from backtrail.diagnose.runaway import Runaway
from backtrail.diagnose.sharing import left_over, never_undone, stored_again
from backtrail.messages import Message, listed, message
from backtrail.problems.answer import Outcome, judge
from backtrail.problems.board import Board
from backtrail.problems.finding import Finding
from backtrail.problems.known import PROBLEMS
from backtrail.problems.problem import Contract
from backtrail.run.collector import collector_paused
from backtrail.run.model import Run

_MOST = 3


class Diagnosis(NamedTuple):
    findings: list[Finding]
    said: list[Message]  # what was checked, or else what was expected and what came


@collector_paused()
def diagnose(
    run: Run, boards: list[Board], outcome: Outcome, contract: Contract | None
) -> Diagnosis:
    runaway = Runaway(run)
    found = _breaches(run, boards, outcome, runaway, contract)
    by_line = {each.place: each for each in reversed(found)}
    firsts = (x for x in found if by_line[x.place] is x or x.is_tentative)
    findings = list(firsts)[:_MOST]
    if outcome.is_right:
        findings = list(map(_as_possibility, findings))
    too_deep = None if findings else runaway.too_deep()
    return Diagnosis(findings, [too_deep] if too_deep else _said(run, boards, outcome))


def _breaches(
    run: Run, boards: list[Board], outcome: Outcome, runaway: Runaway, contract: Contract | None
) -> list[Finding]:
    """What is wrong whatever led to it; or else a problem's contract; or else any recursion's."""
    if (run.error or runaway.is_deep) and (swapped := [*swapped_arguments(run)]):
        return swapped
    if failing := [*loop_runs_over(run), *failing_line(run), *endless_loop(run)]:
        return failing
    if not contract and (found := [x for y in PROBLEMS for x in y.breaches(run, boards, outcome)]):
        return found
    # Python's None may be how a right search says that there is no route.
    means_none = outcome.is_right and boards[-1].puzzle and run.program.language == "python"
    missing = [] if means_none else [*missing_result(run)]
    general = [*bad_index(run), *runaway.faults(), *missing] or [*follows_null(run)]
    if not (general or outcome.is_right or (boards[-1].puzzle and not contract)):
        general = [*overflow(run), *stored_again(run), *never_undone(run, bool(contract))][:1]
    if general or not contract:
        # A value of the wrong type is mostly named on the line that fails. An index seldom is.
        is_mistyped = run.error and run.error.text.startswith("TypeError")
        return general or ([*crashing_line(run)] if is_mistyped else [])
    if outcome.is_right:
        return contract.breaches
    found = contract.breaches or _as_a_puzzle(run, boards) or [*crashing_line(run)]
    return [*found, *left_over(run)] or [*lone_result(run, contract.expected, outcome)]


def _as_a_puzzle(run: Run, boards: list[Board]) -> list[Finding]:
    """A teacher may set a puzzle that is known. Its contract speaks if it finds fault too."""
    [outcome] = judge([[x for each in PROBLEMS for x in each.records(run, boards)]])
    return [x for each in PROBLEMS if outcome.faults for x in each.breaches(run, boards, outcome)]


def _as_possibility(found: Finding) -> Finding:
    return dataclasses.replace(found, facts=(message("fault.possibly"), *found.facts))


def _said(run: Run, boards: list[Board], outcome: Outcome) -> list[Message]:
    if run.error or run.cut:
        return []
    if outcome.is_right:
        remarks = (each.remark(boards) for each in PROBLEMS)
        return [message("record.confirmed", what=listed(outcome.rights)), *filter(None, remarks)]
    return list(outcome.fault.said) if outcome.fault else []
