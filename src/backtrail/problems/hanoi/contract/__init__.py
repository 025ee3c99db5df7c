"""A Hanoi call clears the way with a smaller call, makes one move, and follows with another."""

from collections.abc import Iterator

from backtrail.problems.answer import Fault
from backtrail.problems.finding import Finding
from backtrail.problems.hanoi.answer import leaves_moves_out
from backtrail.problems.hanoi.board import HanoiBoard
from backtrail.problems.hanoi.contract import base, counts, moves, parts
from backtrail.problems.hanoi.contract.case import Case
from backtrail.problems.hanoi.moves import UNTRACED
from backtrail.run.model import Call

_CHILDREN_CHECKED = 8  # a loop may make thousands


def hanoi_breaches(board: HanoiBoard, fault: Fault | None) -> list[Finding]:
    """Only a run that is seen to be wrong is searched, since a right one may take any shape."""
    case, run = Case(board), board.search.run
    if board.is_solved:
        found = list(base.extra_disc(case))
        about = fault.expected.key if fault else ""
        if about == "towers.steps" or (about == "towers.total_of" and fault and fault.is_sure):
            found += (*counts.wrong_total(case), *counts.wrong_counter(case))
        return found[:1]
    is_endless = any(x.depth > board.discs + 2 for x in case.calls)
    is_interrupted = board.search.root.end is None and (is_endless or run.error)
    has_own_rule = leaves_moves_out(board.search, board.pegs, board.reading, board.discs)
    if not is_interrupted and (board.fault is None or has_own_rule):
        return []
    if board.reading.how in UNTRACED:
        return [each for each in _breaches(case) if each.cause in ("wrong-pegs", "wrong-count")]
    return [*moves.halves_swapped(case)] or _breaches(case) or [*moves.first_harm(case)]


def _breaches(case: Case) -> list[Finding]:
    """Each call is held to its own job, so it is not blamed for what its caller asked of it."""
    sound, found = {case.search.root}, []
    for call in case.calls:
        discs, source, _, target = case.board.job(call)
        if call not in sound or source == target:
            continue
        if breach := next(_breaches_of(case, call), None):
            # A call with one disc has no smaller ones to speak of.
            fewest = 2 if breach.cause in ("wrong-pegs", "wrong-count", "wrong-order") else 1
            found.append(((discs or 0) < fewest, discs or 0, call.start, breach))
        # What a wrong base case or count leads to is not the fault of the calls below it.
        if not breach or not ("base" in breach.cause or breach.cause == "wrong-count"):
            sound.update(case.search.children[call])
    return [breach for *_, breach in sorted(found, key=lambda each: each[:3])]


def _breaches_of(case: Case, call: Call) -> Iterator[Finding]:
    children = case.search.children[call][:_CHILDREN_CHECKED]
    if case.board.job(call).discs is None and len(children) == 1:
        return  # it only counts the discs, and calls itself again
    yield from base.wrong_base_case(case, call)
    breaches = [each for move in case.moves(call) for each in moves.wrong_move(case, move)]
    breaches += (each for child in children for each in parts.wrong_child(case, call, child))
    yield from sorted(breaches, key=lambda each: each.step)
    yield from parts.wrong_shape(case, call)
