"""A move is missing from every call if no line between the two calls could make one."""

from collections.abc import Iterator

from backtrail.messages import message
from backtrail.problems.answer import Outcome
from backtrail.problems.finding import Finding, finding
from backtrail.run.model import Run
from backtrail.run.showing import heading
from backtrail.syntax.written import calls_in, definition_of, nodes_of

_ACTS = "call", "binary", "assignment", "update"  # C++ prints with a binary operator


def never_moves(run: Run, outcome: Outcome) -> Iterator[Finding]:
    """There is nothing between them, or only a call to a function that does nothing."""
    if not (run.calls and outcome.fault and outcome.fault.got.key == "towers.none_made"):
        return
    program, root = run.program, run.calls[0]
    if len(calls := calls_in(program, root.function)) != 2:
        return
    first, second = calls
    acts = definition_of(program, root.function).find(*_ACTS)
    between = [each for each in acts if first.end < each.start < second.start]
    called = between[0].name if len(between) == 1 else None
    movers = [each for each in nodes_of(program, "function") if each.name == called]
    said, end = message("fault.no_move", call=heading(run, root)), run.end_of(root)
    if not between:
        advice = message("fault.between_advice")
        yield finding(run, "move-missing", second.place, end, said, advice, call=root)
    elif movers and not any(movers[0].parts[-1].find(*_ACTS)):
        advice = message("fault.mover_advice")
        yield finding(run, "move-missing", movers[0].place, end, said, advice, call=root)
