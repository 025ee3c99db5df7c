"""The routes that a search shows, whether drawn or listed, held to the rules of `check maze`."""

import dataclasses
import functools
import itertools
from collections import Counter
from collections.abc import Hashable, Iterator, Mapping, Sequence

from backtrail.check.walks import first_fault
from backtrail.maze.course import FOUR_WAYS, STEPS, Cell, passed_twice
from backtrail.messages import message
from backtrail.problems.answer import Fault, Mark, Record, Right, plain_record
from backtrail.problems.maze.answer.drawings import Drawings, Drawn, a_route
from backtrail.problems.maze.answer.listed import (
    Numbering,
    cell_routes,
    labels_its_numbers,
    letter_words,
    most_pairs_alike,
    pairs_on,
    says_row_first,
    walk_of,
    walks_of,
)
from backtrail.problems.maze.answer.passages import Passage, Printout, route_to
from backtrail.problems.maze.answer.results import spelled
from backtrail.problems.maze.contract.marks import (
    gives_up_route,
    unmarks_in_vain,
    unmarks_only_some,
)
from backtrail.problems.maze.tries import Exploration
from backtrail.problems.positions import is_column_first
from backtrail.run.model import between
from backtrail.syntax.counters import tabulates_counts

Route = list[Cell]
_MOST_WALKED = 2000


class ShownRoutes:
    def __init__(self, explored: Exploration, printout: Printout) -> None:
        self._explored, self._board, self._course, self._printout = (
            explored,
            explored.board,
            explored.course,
            printout,
        )
        self.is_read = False  # whether there was any route, right or wrong
        self.right: dict[str, list[Route]] = {}  # by the kind of their passages
        self._drawn: dict[int, Drawn] = {}  # by their passages' identities
        self._by_notation: dict[tuple[str, str], list[Route]] = {}  # the same, split further

    def read(self) -> Iterator[Record]:
        """A drawing that is wrong is weighed last, since a list may show what it was meant for."""
        passages, root = (
            [each for each in self._printout.passages if each.lines],
            self._explored.root,
        )
        for passage in passages:
            if passage.is_later and self.right:
                continue
            self._find_drawing(passage)
            # Once its route is shown, what is on stderr is only a log.
            if passage.is_exact or (passage.kind != "log" and not self.right):
                yield from self._lists(passage, self._undrawn(passage))
        for passage in passages:
            mark = _as_sure_as(passage, self._drawing_mark(passage))
            self.is_read |= bool(mark)
            record = plain_record(passage.place, (passage.kind, "drawing"), mark)
            yield record if mark else record._replace(readings=[])
        if not self.is_read and root.end:
            yield from self._lists(Passage("result", [], root.end), spelled(root.result, root.end))
        for kind, routes in self.right.items():
            if kind != "log" and (doubt := self._odd_choice(routes)):
                yield plain_record("output", "choice", doubt)._replace(is_about_others=True)
        yield plain_record("output", "repeats", self._repeated())._replace(is_about_others=True)

    @property
    def has_several(self) -> bool:
        """Whether it shows different routes that are right."""
        return any(len({*map(tuple, each)}) > 1 for each in self.right.values())

    def rest_of(self, passage: Passage) -> list[str]:
        """Its lines that are no part of a route, or of a drawing that could not be read."""
        lines = (x for x in self._undrawn(passage) if not (pairs_on(x) or self._is_row(x)))
        return [x for x in lines if sum(map(len, letter_words([x], self._course))) < 3]

    def _is_row(self, line: str) -> bool:
        """Its ends may be letters."""
        cells = line.split()
        others = [each for each in cells if not each.isdecimal()]
        are_ends = len(others) < min(len(cells) - 1, 3) and all(len(x) == 1 for x in others)
        return len(cells) == self._board.cols and are_ends

    def _undrawn(self, passage: Passage) -> list[str]:
        drawn = self._drawn.get(id(passage))
        rows = drawn.rows if drawn and drawn.route else ()
        return [each for each in passage.lines if each not in rows]

    def _find_drawing(self, passage: Passage) -> None:
        if tabulates_counts(self._explored.run.program, self._explored.root.function):
            return
        walked = route_to(self._board, passage.arrival or self._board.goal.arrivals[0])
        lines = ["" if self._spells_route(each) else each for each in passage.lines]
        if self._course.shortest and (drawn := self._drawings.in_lines(lines, walked)):
            self._drawn[id(passage)] = drawn
            if drawn.route:
                self.right.setdefault(passage.kind, []).append(drawn.route)
                if passage.arrival and drawn.route == walked:
                    self._by_notation.setdefault((passage.kind, "drawn"), []).append(walked)

    def _spells_route(self, line: str) -> bool:
        """Such lines, one above another, may fit the walls by chance."""
        word, course = line.strip(), self._course
        return any(map(str.isalpha, word)) and any(
            not first_fault(course, walk_of(each, course)) for each in letter_words([word], course)
        )

    @functools.cached_property
    def _drawings(self) -> Drawings:
        walked = [route_to(self._board, x) for x in self._board.goal.arrivals[:_MOST_WALKED]]
        return Drawings(self._board, self._course, [self._board.route, *walked])

    def _drawing_mark(self, passage: Passage) -> Mark:
        drawn = self._drawn.get(id(passage))
        if not drawn or drawn.route or not isinstance(drawn.mark, Fault):
            return drawn.mark if drawn else None
        if passage.kind == "log":  # it is one frame of the search
            return None
        is_one_of_many = passage.kind == "arrival" and not self._lists_route(passage)
        if self.right and not is_one_of_many and (drawn.is_visited or not drawn.mark.cell):
            return None  # beside its route, it prints its visits or the bare maze
        if drawn.is_visited:
            is_only_answer = drawn.is_matrix and not self._printout.has_log
            is_slip = unmarks_in_vain(self._explored) or gives_up_route(self._explored)
            return drawn.mark._replace(is_sure=is_only_answer or is_slip)
        return drawn.mark

    def _lists_route(self, passage: Passage) -> bool:
        """Whether its routes are shown in another way than by a drawing at each arrival."""
        drawn = sum(bool(each.route) for each in self._drawn.values())
        return {*self.right} != {passage.kind} or len(self.right[passage.kind]) > drawn

    def _lists(self, passage: Passage, lines: list[str]) -> Iterator[Record]:
        """A few cells or letters are a mention, and no route."""
        if not lines:
            return
        course, fewest = self._course, max(len(self._course.shortest) // 2, 3)
        pairs, words = [x for line in lines for x in pairs_on(line)], letter_words(lines, course)
        cells: dict[Hashable, list[Route]] = {}
        letters: dict[Hashable, list[Route]] = {}
        if self._is_in_reading_order(pairs):
            yield plain_record(
                passage.place, (passage.kind, "cells"), Right(message("mazes.cells"))
            )
            return
        if len(pairs) >= fewest:
            cells = {
                each: cell_routes(lines, course, each) for each in self._numberings(pairs, lines)
            }
        has_only_ends = not all(cells.values())  # in some numbering
        if has_only_ends and most_pairs_alike(lines) < fewest:
            cells = {}  # it mentions them here and there, and lists nothing
        if sum(map(len, words)) >= fewest - 1 and not self._are_ends(words):
            letters = walks_of(words, course)
            if self._way_in:
                letters["way in"] = [walk_of(x.removeprefix(self._way_in), course) for x in words]
        yield self._list_record(passage, "cells", cells)
        yield self._list_record(passage, "letters", letters)

    @functools.cached_property
    def _way_in(self) -> str:
        """The first call may be told by which letter it came to its cell, as the others are."""
        row, col = self._course.start
        for letter in (each for each in self._explored.root.arguments if each in [*STEPS]):
            if self._course.holds((row - STEPS[letter][0], col - STEPS[letter][1])):
                return str(letter)
        return ""

    def _is_in_reading_order(self, cells: list[Cell]) -> bool:
        """Beside a right route, a loop over its drawing may name just its cells, row by row."""
        routes = (x for each in self.right.values() for x in each if x != sorted(x))
        return any(cells in (sorted(each), sorted(each[1:-1])) for each in routes)

    def _are_ends(self, words: list[str]) -> bool:
        """The S and the E of a drawing are not south and east."""
        is_marked = self._board.ground.counts["S"] == 1 or "".join(words) == "DR"
        is_a_route = all(not first_fault(self._course, walk_of(x, self._course)) for x in words)
        return is_marked and not is_a_route and not "".join(words).replace("DR", "")

    def _numberings(self, pairs: list[Cell], lines: list[str]) -> list[Numbering]:
        """The one that best fits the search's start, and its other cells, comes first."""
        explored = self._explored
        swaps = (False,) if says_row_first(lines) else (False, True)
        every = [Numbering(first, swap) for first in (0, 1, -1) for swap in swaps]

        def fit(numbering: Numbering) -> tuple[bool, int]:
            cells = list(map(numbering.cell, pairs))
            return explored.walk.start in (cells[0], cells[-1]), sum(
                x in explored.first_entry for x in cells
            )

        return sorted(every, key=fit, reverse=True)

    def _list_record(
        self, passage: Passage, name: str, readings: Mapping[Hashable, list[Route]]
    ) -> Record:
        marks = {
            x: _as_sure_as(passage, self._list_mark(name, routes)) for x, routes in readings.items()
        }
        self.is_read |= bool(marks)
        for reading in marks:
            if isinstance(marks[reading], Right) and self._is_turned(reading, passage.lines):
                marks[reading] = Fault(a_route(self._course), message("mazes.swapped"), False)
        for reading in [each for each in marks if isinstance(marks[each], Right)][:1]:
            self.right.setdefault(passage.kind, []).extend(readings[reading])
            self._by_notation.setdefault((passage.kind, name), []).extend(readings[reading])
        return Record(passage.place, (passage.kind, name), list(marks), marks.get)

    def _is_turned(self, reading: Hashable, lines: list[str]) -> bool:
        """Whether it prints the column first, although neither its calls nor its labels do so."""
        if (
            not isinstance(reading, Numbering)
            or not reading.is_swapped
            or labels_its_numbers(lines)
        ):
            return False
        return not is_column_first(self._explored.search, self._explored.places)

    def _list_mark(self, name: str, routes: list[Route]) -> Mark:
        what, faults = message(f"mazes.{name}"), list(map(self._fault_of, routes))
        if not routes:
            faults = [Fault(a_route(self._course), message("mazes.only_ends"))]
        elif None in faults:  # beside a route, it may list the cells that it has visited
            visits = list(self._explored.first_entry)
            pairs = zip(faults, routes, strict=True)
            faults = [fault for fault, cells in pairs if cells[:-1] != visits[: len(cells) - 1]]
        if fault := max(filter(None, faults), key=lambda each: each.is_sure, default=None):
            return fault._replace(got=message("record.within", what=what, got=fault.got))
        return Right(what)

    def _fault_of(self, cells: Route) -> Fault | None:
        course, expected = self._course, a_route(self._course)
        if verdict := first_fault(course, cells):
            is_beside_goal = any(course.is_step(cells[-1], each) for each in course.goals)
            lacks_only_goal = verdict.verdict == "unfinished" and is_beside_goal
            if verdict.verdict == "unfinished" and self._stops_at(cells[-1]):
                return Fault(
                    expected, message("mazes.other_goal", cell=cells[-1]), False, cells[-1]
                )
            is_jump = verdict.move and verdict.said.key == "route.jumps"
            cell = cells[verdict.move - 1] if verdict.move and is_jump else verdict.cell
            return Fault(expected, verdict.said, not lacks_only_goal, cell)
        if again := passed_twice(cells):
            # One list may be of every step that was taken, there and back. Several cannot be.
            is_sure = len(self._board.goal.arrivals) > 1
            return Fault(expected, message("mazes.twice", cell=again), is_sure, again)
        return None

    def _stops_at(self, cell: Cell) -> bool:
        """Whether the search goes into this cell and never on from it, as at a second goal."""
        explored = self._explored
        return cell in explored.first_entry and cell not in map(
            explored.places.get, explored.walk.explorers
        )

    def _repeated(self) -> Fault | None:
        """A list of every route has each once, although the shortest and longest may come again."""
        for (kind, _), routes in self._by_notation.items():
            counts = Counter(map(tuple, routes))
            lengths = [len(each) for each in counts if counts[each] > 1]
            are_best = {*lengths} <= {min(map(len, counts)), max(map(len, counts))}
            is_slip = len(lengths) == len(counts) or not are_best
            if kind != "log" and len(lengths) > 2 and is_slip:
                got = message("mazes.repeats", count=len(routes), different=len(counts))
                return Fault(message("mazes.each_once"), got, is_sure=False)
        return None

    def _odd_choice(self, routes: list[Route]) -> Fault | None:
        """A search that arrives again and again is usually after every route, or the shortest."""
        printout = self._printout
        if not (printout.goes_on and printout.is_whole):
            return None
        is_uneven = unmarks_only_some(self._explored)
        if not (self._board.goal.arrivals[1:] or is_uneven):
            return None
        every, lengths = self._course.route_lengths, [len(each) - 1 for each in routes]
        if not every or (shown := len({*map(tuple, routes)})) >= len(every):
            return None
        if len(self._board.goal.arrivals) == len(every) and self._is_drawn_room:
            return None  # with no wall to go by, some drawings cannot be read
        is_improving = all(a >= b for a, b in itertools.pairwise(lengths))
        is_longest = lengths == [max(every)] and self._board.goal.arrivals[1:]
        is_shortest = is_improving and lengths[-1] == min(every)
        if (is_shortest or is_longest) and not is_uneven:
            return None
        expected = message("mazes.expected_figures", routes=len(every), moves=min(every))
        got = message("mazes.some", count=shown, moves=min(lengths))
        is_sure = self._wants_every_route(shown, max(lengths), every) or self._lacks_one_way(routes)
        return Fault(expected, got, is_sure and not is_improving)

    @property
    def _is_drawn_room(self) -> bool:
        return bool(self._drawn) and len(self._board.ground.counts) == 1

    def _wants_every_route(self, shown: int, longest: int, every: Sequence[int]) -> bool:
        """It enters cells again and shows each arrival, and no limit explains a gap."""
        board = self._board
        inner = [board.places[x] for x in board.entered if board.places[x] not in board.goal.cells]
        has_all_short_ones = sum(each <= longest for each in every) == shown
        shows_each = shown == len(board.goal.arrivals)
        is_explained = has_all_short_ones or self._stops_at_count(shown)
        return len({*inner}) < len(inner) and shows_each and not is_explained

    def _stops_at_count(self, shown: int) -> bool:
        """As with `found >= 10`, after the tenth route."""
        search, last = self._board.walk.search, self._board.goal.arrivals[-1]
        later = between(search.run.comparisons, last.step, search.last)
        sides = ([each.left, each.right] for each in later)
        return any(each in ([shown, shown], [shown, shown - 1]) for each in sides)

    def _lacks_one_way(self, routes: list[Route]) -> bool:
        """Whether these are all the routes that three ways allow. Three ways is no style."""
        shown = {*map(tuple, routes)}
        steps = {(b[0] - a[0], b[1] - a[1]) for x in shown for a, b in itertools.pairwise(x)}
        explored = self._explored
        children = (each for tries in explored.tries.values() for each in tries if each.child)
        ways = (steps | {each.way for each in children}) & {*FOUR_WAYS}
        fewer = dataclasses.replace(self._course, ways=tuple(ways))
        return len(ways) == 3 and len(fewer.route_lengths or ()) == len(shown)


def _as_sure_as(passage: Passage, mark: Mark) -> Mark:
    if isinstance(mark, Fault) and not passage.is_exact:
        return mark._replace(is_sure=False)
    return mark
