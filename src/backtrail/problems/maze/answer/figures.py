"""The numbers in a maze program's answer: how many routes there are, and how long they are."""

import functools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from backtrail.maze.course import Cell, Course, passed_twice
from backtrail.messages import Message, joined, message
from backtrail.problems.answer import Fault, Mark, Record, Right
from backtrail.problems.maze.answer.passages import Passage, Printout, route_to
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.numbers import Reported, counters_of, reported_in
from backtrail.run.model import ORDERINGS, between
from backtrail.run.values import Change, HeapObject
from backtrail.syntax.counters import counting_steps, is_replaced_if_better, prints_a_counter
from backtrail.syntax.printers import prints_a_time
from backtrail.syntax.written import nodes_at

_UNTIED = "untied"  # to the run, so that nothing says what it should be
_LENGTHS = [(name, more) for name in ("shortest", "walked", "longest") for more in (0, 1, -1)]
_READINGS = [*_LENGTHS[:2], ("routes", 0), ("found", 0), *_LENGTHS[2:], ("turn", 0), ("turn", 1)]
_READINGS += [("entered", more) for more in (0, 1, -1)]


class _Track(NamedTuple):
    """A counter, or the length of a list, through the search."""

    values: list[tuple[int, int]]  # each step at which it changes, and its value then
    is_added_up: bool = False  # by one at each arrival
    is_best: bool = False  # replaced only if an arrival's is better
    is_aside: bool = False  # so it may count something else, such as one kind of dead end

    def at(self, step: int) -> int | None:
        return next((value for _, value in between(self.values, 0, step)[-1:]), None)


class Figures:
    def __init__(self, board: MazeBoard, course: Course, printout: Printout) -> None:
        self._board, self._course, self._printout = board, course, printout
        self._search, self._run = board.walk.search, board.walk.run
        self._arrivals = board.goal.arrivals

    def records(self, passage: Passage, lines: list[str], is_all: bool) -> Iterator[Record]:
        """If these lines are all that it shows, and are just one, that cannot go unchecked."""
        is_only_answer = is_all and len([each for each in lines if each.strip()]) == 1
        for number in reported_in(lines):
            yield self._record(passage, number, passage.place, is_only_answer)

    def result(self, value: int) -> Record:
        passage = Passage("end", [], self._search.last)
        return self._record(passage, Reported.returned(value), "result", is_only_answer=False)

    def _record(
        self, passage: Passage, number: Reported, place: str, is_only_answer: bool
    ) -> Record:
        readings: list[Hashable] = [*_READINGS]
        ties, untied = self._ties(passage, number) if self._arrivals else {}, None
        if self._arrivals and 0 not in ties:
            readings.append(("always", number.value))
        if self._arrivals and not ties:
            readings.append((_UNTIED, 0))
            if is_only_answer and not self._is_effort(number):
                untied = Fault(self._expected, number.got, is_sure=False)

        def mark(reading: tuple[str, int]) -> Mark:
            if reading[0] == _UNTIED:
                return untied
            return self._mark(passage, number, ties.get(0), reading)

        return Record(place, (passage.kind, number.name), readings, mark, is_number=True)

    def _is_effort(self, number: Reported) -> bool:
        """A count of calls, of cells or of dead ends, or a time, is no figure of the maze."""
        search = self._search
        grown = {x.thing for x in search.within(self._run.changes) if x.thing.kind != "object"}
        counts = self._final_counts | {len(each.at(search.last)) for each in grown}
        return number.value in counts or prints_a_time(self._run.program, number.line)

    @functools.cached_property
    def _final_counts(self) -> set[int]:
        """Of the counters that the search has left higher than they began."""
        counters = (each for each in counters_of(self._search) if type(each[0].old) is int)
        return {each[-1].new for each in counters if each[-1].new > each[0].old}

    def _ties(self, passage: Passage, number: Reported) -> dict[int, _Track]:
        """What in the run the number may come from, by how far it is from that."""
        root, value = self._search.root, number.value
        sources = [(each.at(passage.step), each) for each in self._tracks]
        if passage.arrival:  # a parameter may count the steps
            places = {
                *self._course.start,
                *passage.arrival.cell,
                *self._board.places[passage.arrival.call],
            }
            given = zip(passage.arrival.call.arguments, root.arguments, strict=True)
            counts = (now for now, first in given if now != first or now == 0)
            sources += ((each, _Track([])) for each in counts if each not in places)
        else:
            sources.append((root.result, _Track([])))
            sources += ((each, _Track([])) for each in self._counts_behind_pointers())
        is_unmoved = value in (0, 1) and value not in self._final_counts
        if is_unmoved and number.is_alone and prints_a_counter(self._run.program, number.line):
            sources.append((value, _Track([], is_added_up=True, is_aside=self._is_aside(number))))
        near = ((value - x, track) for x, track in reversed(sources) if type(x) is int)
        return {gap: track for gap, track in near if abs(gap) <= 2}

    def _is_aside(self, number: Reported) -> bool:
        """Whether it counts only in branches that the search never took."""
        program = self._run.program
        ran = {(x.file, x.line) for x in map(program.sites.__getitem__, set(self._run.sites))}
        blocks = [each.enclosing("block") for each in counting_steps(program, number.line)]
        lines = {(x.place.file, x.line) for each in blocks if each for x in each.parts}
        return bool(lines) and lines.isdisjoint(ran)

    def _counts_behind_pointers(self) -> Iterator[int]:
        """As C's `int *routes` is in the last call, if it stood still until the first arrival."""
        calls = self._search.root, self._arrivals[0].call, self._search.calls[-1]
        for first, arriving, last in zip(*(each.arguments for each in calls), strict=False):
            if first == arriving == "→0" and (digits := str(last)[1:]).isdecimal():
                yield int(digits)

    @functools.cached_property
    def _tracks(self) -> list[_Track]:
        """Not those that only count the search's own effort."""
        found = list(map(self._counter_track, counters_of(self._search)))
        lengths: dict[HeapObject, list[tuple[int, int]]] = {}
        for step, thing, *_ in self._search.within(self._run.changes):
            if thing.is_resized:
                lengths.setdefault(thing, []).append((step, len(thing.at(step))))
        found += (_Track(each, is_added_up=True) for each in lengths.values())
        first = self._arrivals[0].step
        return [x for x in found if x.values[0][0] >= first or self._follows_cells(x)]

    def _counter_track(self, changes: list[Change]) -> _Track:
        run, first = self._run, changes[0]
        nodes = nodes_at(run.program, run.site_at(first.step), "sign", "call")
        words = {each.name if each.kind == "call" else each.text for each in nodes}
        facts = between(run.comparisons, first.step - 2, first.step)
        orderings = (x for x in facts if run.program.sites[x.site].operator in ORDERINGS)
        is_compared = any(first.old in (each.left, each.right) for each in orderings)
        is_compared |= is_replaced_if_better(run.program, str(first.key))
        is_added = bool(words & {"++", "+="})
        is_best = not is_added and (is_compared or bool(words & {"min", "max"}))
        return _Track([(each.step, each.new) for each in changes], is_added, is_best)

    def _follows_cells(self, track: _Track) -> bool:
        """It rises and falls with the route, or else goes up for each cell that is entered."""
        values = [value for _, value in track.values]
        return values != sorted(values) or abs(len(values) - len(self._board.entered)) <= 1

    def _mark(
        self, passage: Passage, number: Reported, tie: _Track | None, reading: tuple[str, int]
    ) -> Mark:
        """A reading is a figure's name, and how much more than that the number should be."""
        name, more = reading
        if reading == ("always", number.value):
            return None
        if not self._course.shortest:
            return self._mark_without_route(name, number)
        if not self._arrivals:
            return None  # that it missed the route says more
        if name == "always" or (name == "turn" and not passage.arrival):
            return Fault(self._expected, number.got)
        if (wanted := self._figure(passage, name)) is None:
            return None
        if number.value != wanted + more:
            # Nothing says which figure a -1 was meant to be, or a counter that never moved.
            is_figure = number.value >= 0 and not (tie and tie.is_added_up and not tie.values)
            expected = self._expected_as(name, wanted, more) if is_figure else self._expected
            return Fault(expected, number.got, is_sure=not (tie and tie.is_aside))
        if name == "turn":
            return None
        if name == "walked" and (again := passed_twice(self._walked(passage))):
            return Fault(self._expected, joined(number.got, message("mazes.twice", cell=again)))
        if self._is_doubtful(passage, name, wanted, tie):
            return Fault(
                self._expected, number.got, is_sure=name == "walked" and bool(tie and tie.is_best)
            )
        return Right(message(f"mazes.{name}"))

    def _walked(self, passage: Passage) -> list[Cell]:
        return route_to(self._board, passage.arrival or self._arrivals[0])

    def _mark_without_route(self, name: str, number: Reported) -> Mark:
        """Any length will do, such as -1 or 999."""
        if name not in ("routes", "found"):
            return None
        if number.value:
            return Fault(message("mazes.expected_none", start=self._course.start), number.got)
        return Right(message(f"mazes.{name}"))

    def _is_doubtful(self, passage: Passage, name: str, value: int, tie: _Track | None) -> bool:
        """A true figure may be just what a usual mistake gives in place of another."""
        if name == "entered":  # a length that keeps its dead ends
            return True
        if not (self._printout.goes_on or (tie and tie.is_best)):
            return False
        if name == "found":  # a count of routes that never unmarks
            return bool(tie and tie.is_added_up) and len(self._course.route_lengths or ()) > 1
        # The first route's length, where the shortest was wanted.
        return name == "walked" and not passage.arrival and value >= len(self._course.shortest)

    def _expected_as(self, name: str, value: int, more: int) -> Message:
        if name in ("turn", "entered", "found") or more < 0:
            return self._expected
        what = message(f"mazes.{name}")
        what = message("mazes.in_cells", what=what) if more else what
        return message("mazes.number", value=value + more, what=what)

    def _figure(self, passage: Passage, name: str) -> int | None:
        if name == "shortest":
            return len(self._course.shortest) - 1
        if name == "walked":
            return len(self._walked(passage)) - 1
        if name in ("routes", "longest"):
            lengths = self._course.route_lengths
            if lengths is None:
                return None
            return len(lengths) if name == "routes" else max(lengths, default=None)
        entered = [step for step in self._board.entered.values() if step <= passage.step]
        return {"found": 1, "turn": passage.turn, "entered": len(entered)}.get(name)

    @property
    def _expected(self) -> Message:
        moves, lengths = len(self._course.shortest) - 1, self._course.route_lengths
        if lengths is None:
            return message("mazes.expected_length", moves=moves)
        return message("mazes.expected_figures", routes=len(lengths), moves=moves)
