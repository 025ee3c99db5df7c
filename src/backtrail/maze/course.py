"""A small maze with any set of ways, as a learner's program may have. It needs no NumPy."""

import functools
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass

Cell = tuple[int, int]
STEPS = {"D": (1, 0), "R": (0, 1), "U": (-1, 0), "L": (0, -1)}
FOUR_WAYS = tuple(STEPS.values())
DIAGONALS = frozenset({(1, 1), (1, -1), (-1, 1), (-1, -1)})
_PATIENCE = 200_000  # cells entered in the search for every route


def beside(cell: Cell, ways: Iterable[Cell] = FOUR_WAYS) -> Iterator[Cell]:
    return ((cell[0] + down, cell[1] + right) for down, right in ways)


def reach(
    is_open: Callable[[Cell], bool], start: Cell, ways: Collection[Cell] = FOUR_WAYS
) -> dict[Cell, Cell]:
    """The cells that can be reached, nearest first, each with the one before it."""
    before, waiting = {start: start}, [start]
    for cell in waiting:
        for ahead in beside(cell, ways):
            if ahead not in before and is_open(ahead):
                before[ahead] = cell
                waiting.append(ahead)
    return before


def way_to(before: dict[Cell, Cell], ends: Collection[Cell]) -> list[Cell]:
    """The shortest, or none."""
    cells = [each for each in before if each in ends][:1]
    while cells and before[cells[-1]] != cells[-1]:
        cells.append(before[cells[-1]])
    return cells[::-1]


def passed_twice(cells: Iterable[Cell]) -> Cell | None:
    """The first such cell of a walk, which is then no route."""
    return next((cell for cell, count in Counter(cells).items() if count > 1), None)


@dataclass(frozen=True)
class Course:
    """A goal may lie just off the grid."""

    shape: tuple[int, int]
    is_wall: Callable[[Cell], bool]
    start: Cell
    goals: frozenset[Cell]
    ways: tuple[Cell, ...] = FOUR_WAYS

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.shape[0] and 0 <= cell[1] < self.shape[1]

    def is_open(self, cell: Cell) -> bool:
        return not self.is_wall(cell) if self.holds(cell) else cell in self.goals

    def is_step(self, here: Cell, there: Cell) -> bool:
        way = there[0] - here[0], there[1] - here[1]
        return way in FOUR_WAYS or way in self.ways

    @functools.cached_property
    def shortest(self) -> list[Cell]:
        """A shortest route, or none."""
        if not self.is_open(self.start):
            return []
        return way_to(reach(self.is_open, self.start, self.ways), self.goals)

    @functools.cached_property
    def route_lengths(self) -> list[int] | None:
        """The moves in each route that visits no cell twice; None if they are too many to find."""
        lengths: list[int] = []
        route = {self.start: beside(self.start, self.ways)} if self.shortest else {}
        for _ in range(_PATIENCE):
            if not route:
                return lengths
            untried = route[next(reversed(route))]
            ahead = next((x for x in untried if x not in route and self.is_open(x)), None)
            if not ahead:
                route.popitem()
            elif ahead in self.goals:
                lengths.append(len(route))
            else:
                route[ahead] = beside(ahead, self.ways)
        return None
