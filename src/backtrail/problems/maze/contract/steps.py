"""A call goes one step at a time, each way once, and to the cell that it has checked."""

import itertools
from collections.abc import Iterator

from backtrail.maze.course import DIAGONALS, Cell
from backtrail.messages import message
from backtrail.problems.finding import Finding, finding
from backtrail.problems.maze.tries import Exploration, Try
from backtrail.problems.maze.ways import WAYS, is_one_sided, way_name
from backtrail.run.model import Call, Site

_LETTERS = dict(zip(WAYS, "DRUL", strict=True))
# Either of two like lines could be changed. The one that leaves a usual order is named first.
_USUAL_ORDERS = "DRUL UDLR URDL RDLU DLRU DURL LRUD RLDU RLUD LURD ULDR DRLU UDRL DULR LRDU"


def wrong_step(explored: Exploration) -> Iterator[Finding]:
    """It stays put, or jumps, or is the one diagonal among straight ones."""
    strays = explored.run.strays  # off its array, a program may seem to be anywhere
    for call, tries in explored.tries.items():
        allowed = _allowed(explored, call)
        for each in tries:
            if each.way in allowed or (strays and each.step > strays[0].step + 1):
                continue
            here, there = explored.places[call], explored.beside(call, each.way)
            key = "fault.stays_put" if here == there else "fault.not_beside"
            said = message(key, here=here, there=there), message("fault.step_advice")
            spelled = {x.way for x in explored.written if x.place[:2] == explored.line(each.site)}
            site = each.site if each.way in spelled else 0
            yield finding(
                explored.run, "wrong-step", site, each.step, *said, suspects=[each.site], cell=there
            )


def stays_put(explored: Exploration) -> Iterator[Finding]:
    """With no goal to show that this is a maze, a longer step may be meant."""
    return (each for each in wrong_step(explored) if each.facts[0].key == "fault.stays_put")


def _allowed(explored: Exploration, call: Call) -> set[Cell]:
    """A search that succeeds early may never show that it has eight ways."""
    if explored.has_eight_ways:
        return {*WAYS, *DIAGONALS, (0, 0)}
    seen = set(explored.ways) - {(0, 0)}
    is_three_of_eight = is_one_sided(seen) and len(seen & WAYS.keys()) == 2 and len(seen) == 3
    has_shown_all = explored.run.error or (call.end and call not in explored.board.led_to_goal)
    if len(explored.written) != 4 and (is_three_of_eight or not has_shown_all):
        return {*WAYS, *DIAGONALS}
    return set(WAYS)


def way_repeated(explored: Exploration) -> Iterator[Finding]:
    """Four tries that make only three ways are wrong, whether or not it matters in this maze."""
    turns = {call: _turns(tries) for call, tries in explored.tries.items()}
    call = max(turns, key=lambda each: len(turns[each]), default=explored.root)
    spelled = [(each.way, each.place) for each in explored.written if each.way]
    tried = [(x.way, Site(*explored.line(x.site))) for x in turns.get(call, [])]
    ways, places = [way for way, _ in spelled or tried], [x for _, x in spelled or tried]
    missing = WAYS.keys() - {*ways, *explored.ways}
    if len(ways) != 4 or len({*ways} & WAYS.keys()) != 3 or len(missing) != 1:
        return
    way, twins = missing.pop(), [at for at in range(4) if ways.count(ways[at]) > 1][::-1]
    twins.sort(key=lambda at: _oddness([*ways[:at], way, *ways[at + 1 :]]))
    for at in twins[:1]:
        said = message("fault.way_repeated", way=way_name(ways[at]), missing=way_name(way))
        step = next((x.step for x in turns.get(call, ()) if x.way == ways[at]), call.start)
        site, suspects = places[at] if spelled else 0, [places[each] for each in twins]
        cell = explored.beside(call, way)
        yield finding(
            explored.run, "way-repeated", site, step, said, suspects=suspects, call=call, cell=cell
        )


def _turns(tries: list[Try]) -> list[Try]:
    """The first try of each run of looks, with their call, that go one way."""
    pairs = zip([None, *tries], tries, strict=False)
    return [x for before, x in pairs if not before or before.way != x.way or before.child]


def _oddness(order: list[Cell]) -> int:
    at = _USUAL_ORDERS.find("".join(_LETTERS.get(way, "?") for way in order))
    return len(_USUAL_ORDERS) if at < 0 else at


def wrong_guard(explored: Exploration) -> Iterator[Finding]:
    """It looks one way, and then goes another that it has not looked."""
    written = {each.way for each in explored.written}
    for call, tries in explored.tries.items():
        for look, leap in itertools.pairwise(tries):
            seen = {x.way for x in tries if not x.child and x.step < leap.step}
            # It may look all round before it goes, but not at a way that no call is written for.
            may_go_later = look.way in written or None in written or not written
            if look.child or not leap.child or (leap.way in seen and may_go_later):
                continue
            looked, there = explored.beside(call, look.way), explored.beside(call, leap.way)
            fields = {"here": explored.places[call], "looked": looked, "there": there}
            said, suspects = message("fault.wrong_guard", **fields), [look.site, leap.site]
            yield finding(
                explored.run, "wrong-guard", 0, look.step, said, suspects=suspects, cell=there
            )
