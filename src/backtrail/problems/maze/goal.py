"""The program's own goal test: a comparison of where it is with something that stays the same."""

import itertools
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from backtrail.maze.course import Cell
from backtrail.problems.grids import value_at
from backtrail.problems.maze.ground import Ground
from backtrail.problems.maze.walk import Walk
from backtrail.problems.positions import as_point, distance
from backtrail.run.model import EQUALITIES, Call, Comparison, Read, between
from backtrail.run.values import GONE, HeapObject, Value, items_of, parts_of
from backtrail.syntax.written import comparisons_at, follows_eager_and, only_sets_a_flag

ROW, COL, POINT, CELL, MEMBER = "row", "col", "point", "cell", "member"
_SAMPLED, _MOST_GOAL_CELLS, _STEPS_TO_NOTICE = 40, 4, 200


class Arrival(NamedTuple):
    step: int
    call: Call
    cell: Cell  # the call's own, or a neighbour if the program looks ahead


@dataclass
class Goal:
    cells: list[Cell]  # empty if the run never shows which
    site: int  # of the test
    arrivals: list[Arrival] = field(default_factory=list)
    in_line: tuple[Cell, ...] = ()  # if only its row or its column is shown, a cell of that


class _Use(NamedTuple):
    call: Call
    fact: Comparison


class _Test(NamedTuple):
    """One comparison in the source, of `subject` with `constant`, and each time it was made."""

    subject: str
    constant: Value
    uses: list[_Use]
    is_swapped: bool = False  # a point that holds its column first

    @property
    def site(self) -> int:
        return self.uses[0].fact.site

    @property
    def held(self) -> list[_Use]:
        return [use for use in self.uses if use.fact.holds]


class GoalFinder:
    def __init__(self, walk: Walk) -> None:
        self._walk, self._run = walk, walk.run
        uses: dict[int, list[_Use]] = {}
        # `search(...) == 1` asks about a result, whatever row or cell happens to be 1 as well.
        calling = f"{walk.search.root.function.name}("
        used = {fact.site for facts in walk.comparisons.values() for fact in facts}
        sites = ((at, self._run.program.sites[at]) for at in used)
        equalities = ((at, x.test.replace(" ", "")) for at, x in sites if x.operator in EQUALITIES)
        asking = {at for at, test in equalities if calling not in test}
        eager = {at for at in asking if follows_eager_and(self._run.program, at)}
        for call, facts in walk.comparisons.items():
            for before, fact in zip([None, *facts], facts, strict=False):
                is_moot = fact.site in eager and before and not before.holds
                if fact.site in asking and not is_moot:
                    uses.setdefault(fact.site, []).append(_Use(call, fact))
        self._used = set(uses)
        self._tests = [test for each in uses.values() if (test := self._classified(each))]

    @property
    def compared_values(self) -> set[Value]:
        """Those that the program compares its cells with."""
        constants = (test.constant for test in self._tests if test.subject == CELL)
        return {each for constant in constants for each in _members(constant)}

    def find(self, grounds: list[Ground]) -> Goal | None:
        """A goal that was reached is surer than one that was only tested for."""
        symbols = [goal for ground in grounds for goal in self._symbols(ground)]
        if coordinates := list(self._coordinates()):  # then a symbol that it walks past is a wall
            symbols = [x for x in symbols if not x.arrivals or self._is_final(x.arrivals[0])]
        found = [*coordinates, *self._points(), *symbols, *self._watched_cell()]
        if found and all(x.cells == [self._walk.start] and not x.arrivals for x in found):
            return None  # it looks for a way back to its start, which is another problem
        found = [goal for goal in found if goal.arrivals or self._walk.start not in goal.cells]
        reached = [goal for goal in found if goal.arrivals]
        named = (goal for goal in found if goal.cells and goal not in symbols)
        weaker = itertools.chain(named, self._edges(), found, self._successes(grounds))
        if reached and reached[0] in symbols:
            return _with_each_test(reached[0], symbols)
        if reached and self._walk.search.functions[1:]:
            return _with_each_test(reached[0], reached)
        return reached[0] if reached else next(weaker, None)

    def _classified(self, uses: list[_Use]) -> _Test | None:
        sample = uses[:: len(uses) // _SAMPLED + 1]
        for varying, fixed in ((2, 3), (3, 2)):  # the fact's left and right
            constants = [self._plain(use.fact[fixed], use.fact.step) for use in sample]
            if any(each != constants[0] for each in constants) or self._is_number(uses[0], varying):
                continue
            if fixed == 2 and _is_pair(constants[0]) and self._asks_route(uses, constants[0]):
                firsts = {
                    x.call: x for x in reversed(uses) if self._walk.places[x.call] == constants[0]
                }
                return _Test(POINT, constants[0], [uses[0], *firsts.values()])
            values = [self._plain(use.fact[varying], use.fact.step) for use in sample]
            is_cell = all(map(self._is_cell_value, sample, values))
            if is_cell and any(x.step == sample[0].fact.step for x in self._read_before(sample[0])):
                return _Test(CELL, constants[0], uses)
            places = [self._walk.places[use.call] for use in sample]
            for reach in (0, 1):
                if found := _about_place(values, places, constants[0], reach):
                    return _Test(found[0], constants[0], uses, found[1])
            if is_cell:
                return _Test(CELL, constants[0], uses)
        return None

    def _is_number(self, use: _Use, side: int) -> bool:
        """One that is written out is no row, although a test that is seldom made may fit one."""
        tests = comparisons_at(self._run.program, use.fact.site)
        return any(each.parts[side - 2].number is not None for each in tests)

    def _asks_route(self, uses: list[_Use], cell: Value) -> bool:
        """`goal in route`, which first holds at that cell."""
        is_in = self._run.program.sites[uses[0].fact.site].operator == "in"
        held = sorted((use for use in uses if use.fact.holds), key=lambda use: use.fact.step)
        places = [self._walk.places[use.call] for use in held[:1]]
        return is_in and len({use.call for use in uses}) > 1 and places in ([], [cell])

    def _plain(self, value: Value, step: int) -> Value:
        """A point as a pair, and a small collection as a tuple, so that they can be compared."""
        if type(value) is not HeapObject:
            return value
        if value.kind == "object":
            return as_point(value, step) or value
        if not value.is_known(step) or len(contents := value.at(step)) > 16:
            return value
        is_point = (type(each) is HeapObject and as_point(each, step) for each in contents)
        return tuple(point or each for each, point in zip(contents, is_point, strict=True))

    def _read_before(self, use: _Use) -> list[Read]:
        """Those of the same step, or else the call's latest few, which variables may hold."""
        reads, step = self._walk.reads.get(use.call, []), use.fact.step
        stop = bisect_right(reads, step, key=lambda each: each.step)
        return list(between(reads, step, step)) or reads[max(stop - 8, 0) : stop]

    def _is_cell_value(self, use: _Use, value: Value) -> bool:
        for step, grid, row, col in self._read_before(use):
            seen = value_at(grid, (row, col), step - 1)
            if type(seen) is HeapObject:
                seen = next((x for x in parts_of(seen, step).values() if x == value), GONE)
            if seen == value and isinstance(seen, bool) == isinstance(value, bool):
                return True
        return False

    def _coordinates(self) -> Iterator[Goal]:
        """`row == 5 and col == 6`: the second is only asked when the first is true."""
        tests = [each for each in self._tests if each.subject in (ROW, COL)]
        for first, second in itertools.permutations(tests, 2):
            if first.site < second.site and self._is_second_half(first, second):
                is_swapped = first.subject == COL and second.subject == ROW
                pair = first.constant, second.constant
                yield self._goal(pair[::-1] if is_swapped else pair, second)
        sites = self._run.program.sites
        for test in tests:
            if self._is_on_diagonal(test):
                yield self._goal((test.constant, test.constant), test)
            later = sites[test.site + 1 : test.site + 2]
            is_first_of_two = any(
                x.operator in EQUALITIES and x.line == sites[test.site].line for x in later
            )
            if is_first_of_two and test.site + 1 not in self._used and not test.held:
                row, col = self._walk.start
                cell = (test.constant, col) if test.subject == ROW else (row, test.constant)
                yield Goal([], test.site, in_line=(cell,))

    def _is_second_half(self, first: _Test, second: _Test) -> bool:
        """In one condition, or in an `if` inside an `if` that is sometimes passed over."""
        held = {(use.call, use.fact.step) for use in first.held}
        if all((use.call, use.fact.step) in held for use in second.uses):
            return True
        is_nested = all((use.call, use.fact.step - 1) in held for use in second.uses)
        return is_nested and len(held) < len(first.uses)

    def _is_on_diagonal(self, test: _Test) -> bool:
        """`row == col == last`: it is only asked when the two have been found equal."""
        if any(each.site == test.site - 1 for each in self._tests):
            return False
        return all(
            Comparison(fact.step, test.site - 1, *self._walk.places[call], True)
            in between(self._run.comparisons, fact.step, fact.step)
            for call, fact in test.uses
        )

    def _points(self) -> Iterator[Goal]:
        for test in self._tests:
            if test.subject == POINT:
                yield self._goal(test.constant[::-1] if test.is_swapped else test.constant, test)

    def _goal(self, cell: Cell, test: _Test) -> Goal:
        walk, arrivals = self._walk, []
        for call, fact in test.held:
            stops = walk.stops_after(call, fact.step)
            acts = walk.acts_after(call, fact.step)
            is_refused = not acts and (walk.search.result(call) is False or not stops)
            is_near = distance(cell, walk.places[call]) <= 1
            if (
                is_near
                and not is_refused
                and (cell != walk.start or walk.search.root not in walk.explorers)
            ):
                arrivals.append(Arrival(fact.step, call, cell))
        return Goal([cell], test.site, sorted(arrivals, key=lambda each: each.step))

    def _symbols(self, ground: Ground) -> Iterator[Goal]:
        """`grid[row][col] == "E"`, where few cells hold that."""
        for test in self._tests:
            count = ground.counts[test.constant] if test.subject == CELL else 0
            if not 0 < count <= _MOST_GOAL_CELLS:
                continue
            cells = ground.cells_of(test.constant)
            read = ((x, (each.row, each.col)) for x in test.held for each in self._read_before(x))
            met = [Arrival(use.fact.step, use.call, cell) for use, cell in read if cell in cells]
            met.sort(key=lambda each: each.step)  # a call's tests come before its children's
            stops_there = bool(met) and self._walk.stops_after(met[0].call, met[0].step)
            if self._walk.start in cells and not stops_there:
                continue
            # A search for the best route does nothing when it arrives by a worse one.
            news = [x for x in met if x is met[0] or not self._walk.stops_after(x.call, x.step)]
            if met and all(self._succeeds(x, count == 1) for x in (news if count == 1 else met)):
                final = list(filter(self._is_final, met))
                yield Goal(cells, test.site, final or met)
            elif count == 1 and not self._has_met(test.constant):
                yield Goal(cells, test.site)

    def _has_met(self, symbol: Value) -> bool:
        """A search that has seen it and walked on, as a flood does, has no test for a goal."""
        return any(x.held for x in self._tests if x.subject == CELL and x.constant == symbol)

    def _is_final(self, arrival: Arrival) -> bool:
        """It goes no further; or it stands on the goal and prints, and then walks on."""
        step, call, cell = arrival
        prints = any(each.step >= step for each in self._walk.output.get(call, ()))
        is_last = self._walk.stops_after(call, step) or self._sets_a_flag(step)
        return is_last or (prints and cell == self._walk.places[call])

    def _sets_a_flag(self, step: int) -> bool:
        """Then it may go on calling, and each call returns at once."""
        return only_sets_a_flag(self._run.program, self._run.site_at(step))

    def _succeeds(self, arrival: Arrival, is_unique: bool) -> bool:
        """Whether the call did more than refuse the cell, as it would a wall."""
        step, call, cell = arrival
        walk = self._walk
        tried = map(walk.places.get, walk.search.children[call])
        if cell != walk.places[call] and cell in tried and not self._sets_a_flag(step):
            return False  # a test of whether it may go there
        if walk.search.result(call) is True and (
            call is walk.search.root or self._run.is_result_used(call)
        ):
            return walk.stops_after(call, step)
        refusals = (x.result for x in walk.places if x not in walk.explorers and x is not call)
        is_distinct = call.result not in (GONE, None) or any(
            each is not call.result for each in itertools.islice(refusals, 1)
        )
        is_final = walk.stops_after(call, step)
        is_distinct &= self._run.is_result_used(call) and walk.search.result(call) is not False
        acts = walk.acts_after(call, step) and (
            walk.search.result(call) is not False or not is_final or self._prints_on(call, step)
        )
        return (is_distinct and is_final) or (acts and (is_unique or is_final))

    def _prints_on(self, call: Call, step: int) -> bool:
        """A search for every route may print each, and then fail so as to go on."""
        text = "".join(x.text for x in self._walk.output.get(call, ()) if x.step >= step)
        return len(text.split()) > 5

    def _watched_cell(self) -> Iterator[Goal]:
        """`grid[6][5] == 2`: every call asks whether one cell has been marked."""
        walk, run = self._walk, self._run
        by_site: dict[int, list[Read]] = {}
        for call in walk.search.calls[:_SAMPLED]:
            for read in walk.reads.get(call, ()):
                by_site.setdefault(run.sites[read.step], []).append(read)
        for site, reads in by_site.items():
            first, cells = reads[0], set(map(_counted_from_top, reads))
            is_asked = run.tests[first.step] or walk.search.own_step(first.step) != first.step
            askers = {
                walk.places.get(walk.search.owner(each.step) or walk.search.root) for each in reads
            }
            is_far = distance(_counted_from_top(first), walk.start) > 1
            is_fixed = len(cells) == 1 and (
                len(askers) > 1 or (site == next(iter(by_site)) and is_far)
            )
            if is_fixed and walk.start not in cells and (is_asked or run.site_at(first.step).test):
                yield self._watched(first.grid, cells.pop(), site, run.tests[first.step])
                return

    def _watched(self, grid: HeapObject, cell: Cell, site: int, usual: int) -> Goal:
        """`usual` is how the test comes out before the goal is marked."""
        walk, every = self._walk, self._run.program.sites
        test = every[site].test  # each copy of the function has its own
        sites = {site, *(at for at, each in enumerate(every) if test and each.test == test)}
        before, arrivals = value_at(grid, cell, walk.search.first), []
        for call in (x for x in walk.places if walk.places[x] == cell and walk.marked_at(x)):
            # The first call to ask once the goal is marked is the one that notices.
            later = between(self._run.reads, call.start, call.start + _STEPS_TO_NOTICE)
            asked = (x for x in later if self._run.sites[x.step] in sites)
            changed = (x.step for x in asked if value_at(grid, cell, x.step - 1) != before)
            noticed = (at for at in changed if not usual or self._run.tests[at] != usual)
            if step := next(noticed, None):
                arrivals.append(Arrival(step, call, cell))
        return Goal([cell], site, arrivals)

    def _edges(self) -> Iterator[Goal]:
        """`row == last`, or `(row, col) in exits`: any of several cells will do."""
        arrivals: list[Arrival] = []
        walk, site = self._walk, 0
        for test in self._tests:
            if test.subject in (ROW, COL, MEMBER):
                met = [Arrival(x.fact.step, x.call, walk.places[x.call]) for x in test.held]
                if test.subject != MEMBER:  # one helper may ask it of the neighbours too
                    met = [each for each in met if each.cell[test.subject == COL] == test.constant]
                met = list({each.call: each for each in reversed(met)}.values())
                stop = all(walk.stops_after(each.call, each.step) for each in met)
                if met and stop and all(self._succeeds(each, is_unique=False) for each in met):
                    arrivals, site = arrivals + met, test.site
        if arrivals:
            yield Goal(
                list(dict.fromkeys(each.cell for each in arrivals)),
                site,
                sorted(arrivals, key=lambda x: x.step),
            )

    def _successes(self, grounds: list[Ground]) -> Iterator[Goal]:
        """A test such as `row >= rows` shows only in the calls that it stops, at special cells."""
        walk, run = self._walk, self._run
        ground = max(grounds, key=lambda each: len(each.counts))
        floors, explored = ground.floors(walk), set(map(walk.places.get, walk.explorers))
        rows, cols = ground.shape
        arrivals = []
        for call, cell in walk.places.items():
            if cell in explored:
                continue
            results = map(walk.search.result, (call, walk.search.root))
            has_won = all(each is True for each in results) and run.is_result_used(call)
            if has_won or (ground.at(cell) in floors and walk.acts_after(call, call.start)):
                steps = range(call.start, run.end_of(call) + 1)
                tests = (at for at in steps if run.tests[at] and run.running[at] is call)
                is_on_edge = cell[0] in (0, rows - 1) or cell[1] in (0, cols - 1)
                if not (is_on_edge or ground.counts[ground.at(cell)] <= 1):
                    return
                arrivals.append(
                    Arrival(next(iter(sorted(tests, reverse=has_won)), call.start), call, cell)
                )
        # A word search succeeds somewhere too, but it also refuses cells like those that it enters.
        refused = {ground.at(x) for x in walk.places.values() if x not in explored}
        refused -= {ground.at(each.cell) for each in arrivals}
        if arrivals and len(floors) <= 2 and not refused & floors:
            cells = list(dict.fromkeys(each.cell for each in arrivals))
            yield Goal(cells, run.sites[arrivals[0].step], arrivals)


def _counted_from_top(read: Read) -> Cell:
    """Python's `grid[-1][-1]` is the far corner."""
    row, col = read.row, read.col
    if (row, col) != (-1, -1) or not (rows := items_of(read.grid, read.step)):
        return row, col
    return len(rows) - 1, len(items_of(rows[-1], read.step) or ()) - 1


def _with_each_test(goal: Goal, others: list[Goal]) -> Goal:
    """The goal's test may be written once for each way, or in each copy of the function."""
    known = {each.call for each in goal.arrivals}
    more = (x for each in others if each.cells == goal.cells for x in each.arrivals)
    ahead = {x.call: x for x in more if x.call not in known}
    return Goal(
        goal.cells, goal.site, sorted([*goal.arrivals, *ahead.values()], key=lambda x: x.step)
    )


def _about_place(
    values: list[Value], places: list[Cell], constant: Value, reach: int
) -> tuple[str, bool] | None:
    """What the values are of the calls' places, or of cells within `reach` of them."""
    pairs = list(zip(values, places, strict=True))
    if type(constant) is int and all(type(each) is int for each in values):
        for axis, subject in enumerate((ROW, COL)):
            if all(abs(value - place[axis]) <= reach for value, place in pairs):
                return subject, False
    if all(map(_is_pair, values)) and type(constant) is tuple:
        for order in (1, -1):
            if all(distance(value[::order], place) <= reach for value, place in pairs):
                return POINT if _is_pair(constant) else MEMBER, order < 0
    return None


def _is_pair(value: Value) -> bool:
    return type(value) is tuple and list(map(type, value)) == [int, int]


def _members(constant: Value) -> tuple[Value, ...]:
    """`cell in "#X"` and `cell in (1, 2)` compare with several values."""
    is_several = type(constant) is tuple or (type(constant) is str and len(constant) > 1)
    return (constant, *constant) if is_several else (constant,)
