"""Which of a call's arguments say where it is on a grid."""

import itertools
from collections.abc import Iterator

from backtrail.maze.course import Cell
from backtrail.problems.search import Search
from backtrail.run.model import Call, between
from backtrail.run.values import GONE, HeapObject, Value, items_of, parts_of

Path = tuple[Value, ...]  # an argument's index, and then keys inside it; -1 is a list's last item
Reader = tuple[int, int]  # a site and a grid's height: one line may read a table of ways as well
_Look = tuple[Call, Reader, Cell]
_STRIDES = {(2, 0), (0, 2), (-2, 0), (0, -2)}
_CALLS_SAMPLED, _READS_SAMPLED, _LARGEST_POINT, _MOST_FIELDS = 60, 1000, 4, 16


def find_places(search: Search, is_lenient: bool = False) -> dict[Call, Cell] | None:
    """The pair that steps to a neighbour from parent to child, in the grid's own order.

    `is_lenient` allows for a faulty search, which may not read its cells or may swap the pair.
    """
    sample, run = search.calls[:_CALLS_SAMPLED], search.run
    reads = between(run.reads, search.first, min(sample[-1].start + 200, search.last))
    if not reads:
        return None
    numbers = {call: dict(_numbers(_settled(call), call.start)) for call in sample}
    paths = [x for x in numbers[search.root] if all(x in each for each in numbers.values())]
    if search.root.function.has_receiver:  # `self.goal.row` is no call's own place
        paths = [each for each in paths if each[0] or len(each) < 3]
    if len(sample) == 1 and sum(len(each) == 1 for each in paths) > 1:
        paths = [each for each in paths if len(each) == 1]  # no move shows that a row is no point
    reads = reads[:_READS_SAMPLED]
    heights = {grid: len(items_of(grid, search.first) or ()) for grid in {x.grid for x in reads}}
    owned = [
        (search.owner(x.step), (run.sites[x.step], heights[x.grid]), (x.row, x.col)) for x in reads
    ]
    looks = [(call, site, cell) for call, site, cell in owned if call and call in numbers]

    def score(pair: tuple[Path, Path]) -> float:
        places = {call: (x[pair[0]], x[pair[1]]) for call, x in numbers.items()}
        return (_loose_fit if is_lenient else _fit)(search, places, looks)

    pairs = [(a, b) for a, b in itertools.permutations(paths, 2) if a[:-1] == b[:-1]]
    scores = {pair: score(pair) for pair in pairs}
    if not any(scores.values()):
        return None
    best = max(scores, key=scores.__getitem__)
    found = {call: (_follow(call, best[0]), _follow(call, best[1])) for call in search.calls}
    is_whole = all(type(row) is type(col) is int for row, col in found.values())
    return found if is_whole else None


def is_column_first(search: Search, places: dict[Call, Cell]) -> bool:
    """Whether its calls are given the column before the row, as in `f(x, y)` for `grid[y][x]`."""
    sample = search.calls[:_CALLS_SAMPLED]
    numbers = {call: dict(_numbers(_settled(call), call.start)) for call in sample}
    for path in numbers[search.root]:
        for axis in (0, 1):
            if all(numbers[call].get(path) == places[call][axis] for call in sample):
                return bool(axis)
    return False


def _fit(search: Search, places: dict[Call, Cell], looks: list[_Look]) -> float:
    """How well these places explain the calls and the cells that they read; 0 if they do not."""
    edges = [(places[parent], places[x]) for x in places if (parent := search.parent.get(x))]
    if 3 * (steps := sum(_closeness(*edge) for edge in edges)) < len(edges):
        return 0
    far: dict[Reader, set[Cell]] = {}
    offsets: dict[Reader, set[Cell]] = {}
    for call, site, cell in looks:
        offsets.setdefault(site, set()).add(offset(cell, places[call]))
        if distance(cell, places[call]) > 1:
            far.setdefault(site, set()).add(cell)
    far = {site: cells for site, cells in far.items() if not overshoots(offsets[site])}
    # A line that reads all over the grid proves nothing. One far cell may be the goal.
    near = {(call, cell) for call, site, cell in looks if len(far.get(site, ())) < 2}
    own = {call for call, cell in places.items() if (call, cell) in near}
    found = own | {x for x, cell in places.items() if (search.parent.get(x), cell) in near}
    # A call off the grid reads nothing, but one that leads on has had its cell looked at.
    lookers = {call for call, _, _ in looks}
    leading = {x for x in lookers if search.children[x] and x is not search.root}
    if not near or (edges and not found) or 2 * len(found & leading) < len(leading):
        return 0
    beside = sum(distance(cell, places[call]) <= 1 for call, cell in near)
    return steps + beside / 2 + len(found) + len(own) / 10 if beside else 0


def overshoots(offsets: set[Cell]) -> bool:
    """Whether a line looks round its cell, but in one of its ways looks one step too far."""
    far = [each for each in offsets if distance(each, (0, 0)) > 1]
    return len(offsets) > 2 and len(far) == 1 and far[0] in _STRIDES


def offset(cell: Cell, place: Cell) -> Cell:
    return cell[0] - place[0], cell[1] - place[1]


def _loose_fit(search: Search, places: dict[Call, Cell], looks: list[_Look]) -> float:
    edges = [(places[parent], places[x]) for x in places if (parent := search.parent.get(x))]
    steps = sum(max(_closeness(a, b), _closeness(a, b[::-1]) / 2) for a, b in edges)
    near = sum(distance(cell, places[call]) <= 1 for call, _, cell in looks)
    return steps + near if edges and 3 * steps >= len(edges) and 2 * near > len(looks) else 0


def distance(one: Cell, other: Cell) -> int:
    """In king's moves."""
    return max(abs(one[0] - other[0]), abs(one[1] - other[1]))


def as_point(value: Value, step: int) -> tuple[int, ...] | None:
    """The first two whole numbers in a pair, a short list or a small object."""
    if type(value) is HeapObject and len(value.at(step)) > _MOST_FIELDS:
        return None
    numbers = tuple(each for each in parts_of(value, step).values() if type(each) is int)
    is_object = type(value) is HeapObject and value.kind == "object"
    return numbers[:2] if len(numbers) == 2 or (is_object and len(numbers) > 2) else None


def _closeness(one: Cell, other: Cell) -> float:
    if distance(one, other) != 1:
        return 0
    return 1 if one[0] == other[0] or one[1] == other[1] else 0.75


def _settled(call: Call) -> list[Value]:
    """Its arguments. One that is left as None has the value that the call then gives it."""
    if call.parent or None not in call.arguments:
        return call.arguments
    given = {name: value for _, name, value in reversed(call.assignments or ())}
    pairs = zip(call.function.parameters, call.arguments, strict=True)
    return [given.get(name) if value is None else value for name, value in pairs]


def _numbers(arguments: list[Value], step: int) -> Iterator[tuple[Path, int]]:
    waiting: list[tuple[Path, Value]] = [((at,), value) for at, value in enumerate(arguments)]
    for path, value in waiting:
        if type(value) is int:
            yield path, value
        elif len(path) < 3 and type(value) in (HeapObject, tuple):
            if (items := items_of(value, step)) is None:
                parts = parts_of(value, step) if value.kind == "object" else {}
            elif len(items) <= _LARGEST_POINT and all(type(each) in (int, str) for each in items):
                parts = dict(enumerate(items))
            else:  # a route so far ends in the call's own cell
                parts = {-1: items[-1]} if type(items[-1]) in (HeapObject, tuple) else {}
            waiting += (((*path, key), part) for key, part in list(parts.items())[:_MOST_FIELDS])


def _follow(call: Call, path: Path) -> Value:
    value = _settled(call)[path[0]]
    for key in path[1:]:
        if type(value) is HeapObject and value.kind == "object":
            value = value.at(call.start).get(key, GONE)
        else:
            items = items_of(value, call.start)
            value = items[key] if items and type(key) is int and key < len(items) else GONE
    return value
