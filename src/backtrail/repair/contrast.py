"""Where no contract says why a line is wrong, the mended program's run can: the two runs part."""

import heapq
import itertools
from collections.abc import Iterator
from typing import NamedTuple

from backtrail.messages import Message, excerpt, message
from backtrail.run.model import RETURN, Call, Run
from backtrail.run.showing import heading, shown
from backtrail.run.state import in_scope
from backtrail.run.values import GONE, Change, HeapObject, items_of
from backtrail.syntax.reach import uses_chance

_MOST_DEEDS = 3000


class Deed(NamedTuple):
    """A call that is made, a value that is stored or returned, or a crash."""

    step: int
    doer: Call | None  # None for the main program
    said: Message  # as in "returns true"


class Contrast(NamedTuple):
    step: int  # in the wrong run
    said: Message


def contrast(wrong: Run, mended: Run) -> Contrast | None:
    """The first deed in which they differ. They must have had the same input."""
    recorded, now = ([x.name for x in run.program.functions] for run in (wrong, mended))
    if uses_chance(wrong.program) or not recorded or recorded != now:
        return None
    pairs = itertools.islice(zip(_deeds(wrong), _deeds(mended), strict=False), _MOST_DEEDS)
    for did, would in pairs:
        if did.said != would.said:
            doer = heading(wrong, did.doer) if did.doer else message("deed.main")
            said = message("deed.contrast", call=doer, did=did.said, would=would.said)
            return Contrast(did.step, said)
    return None


def _deeds(run: Run) -> Iterator[Deed]:
    """In order. Of one step's, a store comes first."""
    stores = (
        Deed(each.step, run.running[each.step], said)
        for each in run.changes
        if (said := _stored(run, each))
    )
    calls = (
        Deed(each.start, each.parent, message("deed.calls", call=heading(run, each)))
        for each in run.calls
    )
    ends = (run.running[at] for at, kind in enumerate(run.kinds) if kind == RETURN)
    returns = (Deed(run.end_of(each), each, _returned(run, each)) for each in ends if each)
    yield from heapq.merge(stores, calls, returns, key=lambda each: each.step)
    if run.crash and not run.crash.is_exit:
        failing = message("deed.fails", error=excerpt(run.crash.text, 100))
        yield Deed(run.crash.step, run.running[run.crash.step], failing)
    elif not run.cut:
        yield Deed(run.last, None, message("deed.ends"))


def _returned(run: Run, call: Call) -> Message:
    if call.result is GONE:
        return message("deed.returns_nothing")
    return message("deed.returns", value=shown(run, call.result, run.end_of(call)))


def _stored(run: Run, change: Change) -> Message | None:
    """None if no variable in reach names what was changed."""
    step, thing = change.step, change.thing
    if thing in run.shared:
        name, value = str(change.key), change.new
    elif not (name := _name_of(run, thing, step)):
        return None
    elif thing.kind == "list" and len(change.old) == len(change.new) == 1:
        name, value = f"{name}[{change.key}]", change.new[0]
    elif thing.kind == "object":  # in C, its other fields may hold anything
        name, value = f"{name}.{change.key}", change.new
    else:
        value = thing
    return message("deed.sets", name=name, value=shown(run, value, step))


def _name_of(run: Run, thing: HeapObject, step: int) -> str:
    """As `route`, or as `grid[2]`."""
    variables = in_scope(run, step).items()
    wholes = (name for name, value in variables if value is thing)
    lists = ((name, x) for name, x in variables if type(x) is HeapObject and x.kind == "list")
    rows = (
        f"{name}[{at}]"
        for name, value in lists
        for at, item in enumerate(items_of(value, step) or ())
        if item is thing
    )
    return next(itertools.chain(wholes, rows), "")
