"""The directions in which a search goes, and how its calls spell them."""

import itertools
from typing import NamedTuple

from backtrail.maze.course import Cell
from backtrail.messages import Message, message
from backtrail.problems.maze.walk import Walk
from backtrail.run.model import Function, Program, Site
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import calls_in, copies_of, definition_of, offset_of

WAYS = {(1, 0): "way.down", (0, 1): "way.right", (-1, 0): "way.up", (0, -1): "way.left"}
_CALLS_SAMPLED = 200


class Written(NamedTuple):
    """A call that the function makes to itself, whether it ran or not."""

    place: Site
    way: Cell | None  # if it is spelled out, as in `(row + 1, col)`
    is_in_loop: bool


def way_name(way: Cell) -> Message:
    return message(WAYS.get(way, "way.diagonally"))


def is_one_sided(ways: set[Cell]) -> bool:
    """They all gain ground in some one direction, so no walk can come round again."""
    sides = itertools.product(range(-2, 3), repeat=2)  # and those between a side and a corner
    return any(all(way[0] * side[0] + way[1] * side[1] > 0 for way in ways) for side in sides)


def written_calls(walk: Walk) -> list[Written]:
    program, axes = walk.run.program, _axes(walk)
    named = (calls_in(program, x, y.name) for x in _makers(walk) for y in walk.search.functions)
    found: list[Written] = []
    returned: dict[Cell | None, Node] = {}
    for call in sorted(itertools.chain(*named), key=lambda each: each.start):
        way, ending = _way(call.arguments, axes), call.enclosing("return")
        # Only one `return` can run, so a way that is in two of them is not tried twice.
        if not (way and ending) or returned.setdefault(way, ending) is ending:
            found.append(Written(call.place, way, bool(call.enclosing("loop"))))
    return found


def _makers(walk: Walk) -> list[Function]:
    """The function that makes the calls. It may be a second one, or one for each way."""
    root, program = walk.search.root, walk.run.program
    first = next(iter(walk.search.parent), None)
    maker = ((first and first.parent) or root).function
    if maker in walk.search.functions:
        return [maker]
    alike = (each for each in program.functions if each.parameters == maker.parameters)
    others = (each for each in alike if each is not maker and each not in walk.search.functions)
    return [maker, *(each for each in others if calls_in(program, root.function, each.name))]


def is_written_as_a_search(program: Program, function: Function) -> bool:
    """It calls itself for cells beside its own, in a loop or one by one."""
    copies = (
        x for each in copies_of(program, function) for x in calls_in(program, function, each.name)
    )
    calls = calls_in(program, function) or list(copies)
    if len(calls) == 1:
        sums = (x for x in definition_of(program, function).find("binary") if x.operator == "+")
        added = [each for each in sums if each.parts[-1].number is None]
        return bool(calls[0].enclosing("loop")) and len(added) > 1
    steps = {*map(offset_of, definition_of(program, function).find("binary"))}
    if calls and sum({(x, -1), (x, 1)} <= steps for x in function.parameters) == 2:
        return True  # a variable may hold each cell
    moves = [{x for x in map(offset_of, call.find("binary")) if x[1]} for call in calls]
    stepping = sum(any(abs(offset or 0) == 1 for _, offset in each) for each in moves)
    if len(calls) == 2 and stepping == 1:  # as with `go(r + 2, c)` beside `go(r, c + 1)`
        return all(moves) and len({name for each in moves for name, _ in each}) == 2
    return len(calls) > 1 and stepping > max(len(calls) - 2, 1)


def _axes(walk: Walk) -> list[tuple[int, str]]:
    """The row's parameter and the column's, each with its place among the written arguments."""
    function, calls = walk.search.root.function, walk.search.calls[:_CALLS_SAMPLED]
    found: list[tuple[int, str]] = []
    for axis in (0, 1):
        for at, name in enumerate(function.parameters[function.has_receiver :]):
            slot = at + function.has_receiver
            is_axis = all(x.arguments[slot] == walk.places[x][axis] for x in calls)
            if is_axis and (at, name) not in found:
                found.append((at, name))
                break
    return found


def _way(arguments: list[Node], axes: list[tuple[int, str]]) -> Cell | None:
    given = [(name, *offset_of(arguments[at])) for at, name in axes if at < len(arguments)]
    offsets = [offset for name, base, offset in given if base == name and offset is not None]
    return (offsets[0], offsets[1]) if len(offsets) == 2 else None
