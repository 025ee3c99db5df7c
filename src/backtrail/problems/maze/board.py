"""The maze as the calls walk it. What the program writes in its cells plays no part."""

from array import array
from collections import Counter
from collections.abc import Iterator

from backtrail.maze.course import Cell
from backtrail.messages import Message, message
from backtrail.problems.board import Board, NoBoard
from backtrail.problems.grids import CellChange, GridBoard
from backtrail.problems.maze.flat import Flat, find_flat, flat_walk
from backtrail.problems.maze.goal import Arrival, Goal, GoalFinder
from backtrail.problems.maze.ground import RARE, Ground, grounds, ignored_grounds
from backtrail.problems.maze.lookalikes import why_no_maze
from backtrail.problems.maze.walk import Walk
from backtrail.problems.positions import find_places
from backtrail.problems.search import Search
from backtrail.run import model
from backtrail.run.model import Call, Run
from backtrail.run.values import GONE, Value
from backtrail.syntax.inputs import reads_input

OPEN, WALL, ROUTE, DEAD_END = range(4)
_TRIES = {(1, 0): "try_down", (0, 1): "try_right", (-1, 0): "try_up", (0, -1): "try_left"}
_BLANKS = 0, "\0", None, ""
_SMALLEST_DECLARED = 10
_ENTER, _ARRIVE, _LEAVE = range(3)


def find_maze(search: Search) -> Board | None:
    if places := find_places(search):
        return _maze_of(Walk(search, places))
    if not (flat := find_flat(search)):
        return None
    board = _maze_of(flat_walk(search, flat))
    if not isinstance(board, MazeBoard):
        return None
    board.flat = flat
    return board


def first_maze(run: Run) -> "MazeBoard | None":
    searches = (Search(run, each) for each in run.calls if not each.parent)
    return next((x for x in map(find_maze, searches) if isinstance(x, MazeBoard)), None)


def _maze_of(walk: Walk) -> Board:
    search, places = walk.search, walk.places
    if not (candidates := list(grounds(walk))):
        return NoBoard(search.first, message("board.no_walls"), walk)
    if why := why_no_maze(walk, candidates):
        return NoBoard(search.first, why)
    finder = GoalFinder(walk)
    if not (goal := finder.find(candidates)):
        return NoBoard(search.first, message("board.no_goal"), walk)
    walled = [(each, each.walls(walk, goal.cells, finder.compared_values)) for each in candidates]
    ground, walls = max(walled, key=lambda pair: sum(pair[0].counts[x] for x in pair[1] - {GONE}))
    if not walls - {GONE} and goal.cells:
        breached = ((each, each.breached_walls(walk)) for each in candidates)
        ground, walls = next((pair for pair in breached if pair[1]), (ground, walls))
    if (
        not walls - {GONE}
        and goal.cells
        and (ignored := next(ignored_grounds(walk, goal.cells), None))
    ):
        return MazeBoard(
            walk, ignored, ignored.counts.keys() - {ignored.at(walk.start)}, goal, True
        )
    if (
        len(walk.explorers) == 1
        and sum(ground.counts[x] for x in ground.counts.keys() - walls) <= 2
    ):
        return NoBoard(search.first, message("board.no_walls"), walk)  # it has refused every kind
    seen = {ground.at(cell) for _, cell in walk.looks(search.root)} - {GONE}
    if len(places) == 1 and seen == {ground.at(walk.start)} and not seen & finder.compared_values:
        return NoBoard(search.first, message("board.no_walls"), walk)  # the start may be marked
    if not walls - {GONE}:
        # With no walls, only an empty room is a maze. Anything else is a table of numbers.
        ground = max(candidates, key=lambda each: len(each.counts))
        edges = ((places[parent], places[call]) for call, parent in search.parent.items())
        ways = {(b[0] - a[0], b[1] - a[1]) for a, b in edges}
        is_straight = ways <= _TRIES.keys() or len(ways & _TRIES.keys()) > 2  # or one has a slip
        ends = Counter(map(ground.at, {walk.start, *goal.cells}))
        if len(ground.counts - ends) > 1 or len(goal.cells) > 1 or not is_straight:
            return NoBoard(search.first, message("board.no_walls"), walk)
    return MazeBoard(walk, ground, walls, goal)


def _counts_from(walk: Walk, first: int) -> bool:
    """From 1, say: a bounds test has seen a 0, as `x < 1` and `0 < x` do, or stops just before."""
    sites = walk.run.program.sites
    facts = (x for each in walk.comparisons.values() for x in each)
    tests = {
        (x.left, sites[x.site].operator, x.right)
        for x in facts
        if type(x.left) is type(x.right) is int
    }
    out = first - 1
    meets = {(out, "<", first), (out, ">=", first), (first, "<=", out), (out, ">", out)}
    stops_before = {(first, ">=", first + 1), (first, ">", first)}
    return bool(tests & meets or (walk.start == (first, first) and tests & stops_before))


class MazeBoard(GridBoard):
    puzzle = "maze"
    walk: Walk
    flat: Flat | None = None  # if the program keeps it in one list

    def __init__(
        self, walk: Walk, ground: Ground, walls: set[Value], goal: Goal, ignores_walls: bool = False
    ) -> None:
        self.ignores_walls = ignores_walls
        self.walk, self.ground, self.walls, self.goal = walk, ground, walls, goal
        self.start, self.places = walk.search.first, walk.places
        self.values, self.roles = list(".#*x"), ["floor", "wall", "route", "dead_end"]
        self.refuses_goal = any(map(self._is_refused, goal.arrivals))
        goal.arrivals = [each for each in goal.arrivals if not self._is_refused(each)]
        self._arriving = {each.call for each in goal.arrivals}
        self.entered = self._entered()
        """The calls that went into their cells, each with the step at which it did."""
        self.entered_cells = {self.places[call] for call in self.entered}
        self.rows, self.cols = self._part_in_use()
        kinds = {value: WALL if value in walls else OPEN for value in ground.counts}
        self.first_cells = array("i")
        for row in ground.rows[: self.rows]:
            self.first_cells.extend(map(kinds.__getitem__, row[: self.cols]))
        ends = {**dict.fromkeys(goal.cells[:16], "goal"), walk.start: "start"}
        self.ends = {cell: role for cell, role in ends.items() if self.holds(cell)}
        self._wall_off_padding()
        if walk.search.root in self.entered and self.holds(walk.start):
            self.first_cells[self._index(walk.start)] = OPEN  # it may have been marked beforehand
        self.changes = []
        self.led_to_goal: set[Call] = set()
        self.route: list[Cell] = []  # the shortest that it found
        self._given_up: dict[Call, int] = {}
        self._play()
        self.verdict = self._verdict()

    def is_wall(self, cell: Cell) -> bool:
        return self.holds(cell) and self.first_cells[self._index(cell)] == WALL

    def is_odd(self, cell: Cell) -> bool:
        """Its value is rare, and is neither the usual wall nor the usual floor."""
        value, counts = self.ground.at(cell), self.ground.counts
        return counts[value] <= RARE and sum(each > RARE for each in counts.values()) >= 2

    def _is_refused(self, arrival: Arrival) -> bool:
        """A call may be at its goal, see that it is a wall, and turn back."""
        step, call, cell = arrival
        if self.ground.at(cell) not in self.walls or self.walk.acts_after(call, step):
            return False
        has_looked = any(x[2:] == cell and x.step >= step for x in self.walk.reads.get(call, ()))
        return has_looked and call.result in (GONE, None, False)

    def _index(self, cell: Cell) -> int:
        return cell[0] * self.cols + cell[1]

    def _entered(self) -> dict[Call, int]:
        walk, entered, tried = self.walk, {}, set()
        arrivals = {x.call: x.step for x in self.goal.arrivals if x.cell == self.places[x.call]}
        for call, cell in self.places.items():
            step = walk.explorers.get(call) or arrivals.get(call)
            # Some programs mark a cell first, and only then see that it is a wall.
            is_fresh = cell not in tried and self.ground.at(cell) not in (GONE, *self.walls)
            marked = walk.marked_at(call) if step or is_fresh else None
            if step or marked:
                entered[call] = min(filter(None, (step, marked, arrivals.get(call))))
                tried.add(cell)
        return entered

    def _part_in_use(self) -> tuple[int, int]:
        """A judge's program declares a large array, and fills only a corner of it."""
        ground, (rows, cols) = self.ground, self.ground.shape
        blank = ground.rows[-1][-1]
        if blank not in _BLANKS and not self._is_filled_with(blank):
            return rows, cols
        cells = [*self.entered_cells, *self.goal.cells]
        for value in ground.counts.keys() - {blank}:
            cells += ground.cells_of(value)
        height, width = (max((x[axis] for x in cells), default=0) + 1 for axis in (0, 1))
        is_corner = 2 * height * width < rows * cols and height < rows and width < cols
        if is_corner and min(rows, cols) >= _SMALLEST_DECLARED:
            return max(height, 1), max(width, 1)
        return self._bounded(0, height), self._bounded(1, width)

    def _is_filled_with(self, value: Value) -> bool:
        """One that counts from 1 may make all its cells open, and then read in the walls."""
        return value in (True,) and self.walk.start == (1, 1) and reads_input(self.walk.run.program)

    def _bounded(self, axis: int, used: int) -> int:
        """A size that is read in leaves lines that a bounds test meets, and nothing reads."""
        walk, size = self.walk, self.ground.shape[axis]
        if used >= size or not reads_input(walk.run.program):
            return size
        facts = (x for each in walk.comparisons.values() for x in each if x.left == used)
        tests = {(walk.run.program.sites[x.site].operator, x.right) for x in facts}
        if tests & {(">", used - 1), ("<=", used - 1), (">=", used), ("<", used)}:
            return used  # it may read a cell there, just before it tests the bound
        is_met = any(right in (used, used - 1) for _, right in tests)
        is_read = any(
            (x.row, x.col)[axis] >= used
            for each in walk.reads.values()
            for x in each
            if not walk.is_far(x)
        )
        return used if is_met and not is_read else size

    def _wall_off_padding(self) -> None:
        """A program that counts from 1 leaves row 0 and column 0 as made, and never goes there."""
        walk, ground = self.walk, self.ground
        nearest = min(map(min, (*self.ends, *self.entered_cells)), default=0)
        is_cropped = (self.rows, self.cols) != ground.shape and walk.start == (1, 1)
        for first in {1, nearest} if nearest > 0 else ():
            rim = [x for axis in (0, 1) for at in range(first) for x in self.line(axis, at)]
            values = {ground.at(each) for each in rim} - {GONE}  # a spare row may be empty
            is_unused = values <= set(_BLANKS) or all(map(self._is_filled_with, values))
            if is_unused and (is_cropped or _counts_from(walk, first)):
                for cell in rim:
                    self.first_cells[self._index(cell)] = WALL

    def _moments(self) -> list[tuple[int, int, int, Call, Cell]]:
        found = [(x.step, _ARRIVE, 0, x.call, x.cell) for x in self.goal.arrivals]
        for call, step in self.entered.items():
            cell = self.places[call]
            found.append((step, _ENTER, call.number, call, cell))
            if call.end is not None:
                found.append((self._left_at(call, call.end), _LEAVE, -call.number, call, cell))
        return sorted(found, key=lambda each: each[:3])

    def _left_at(self, call: Call, end: int) -> int:
        """When it marks its cell again, having tried all that it will; or else when it returns."""
        walk = self.walk
        tries = [child.end or end for child in walk.search.children[call]]
        tries += (step for step, _ in walk.looks(call))
        busy = max(tries, default=end) if call not in self._arriving else end
        return min(
            (x.step for x in walk.marks(call, self.places[call]) if x.step > busy), default=end
        )

    def _play(self) -> None:
        stack: list[Cell] = []
        depths: Counter[Cell] = Counter()
        found: list[Cell] = []  # off the stack, but still shown as the route that was found
        is_intact, run, parents = False, self.walk.run, self.walk.search.parent
        for step, what, _, call, cell in self._moments():
            if what == _ENTER:
                self._clear(step, found, depths)
                self._set(step, cell, ROUTE, stack[-1] if stack else None)
                stack.append(cell)
                depths[cell] += 1
                is_intact = False
            elif what == _ARRIVE:
                ahead = [cell] * (stack[-1:] != [cell])
                for each in ahead:
                    self._set(step, each, ROUTE, stack[-1] if stack else None)
                found += ahead
                if not self.route or len(stack) + len(ahead) < len(self.route):
                    self.route = stack + ahead
                is_intact, helped = True, call
                while helped and helped not in self.led_to_goal:
                    self.led_to_goal.add(helped)
                    helped = parents.get(helped)  # type: ignore[assignment]
            else:
                depths[stack.pop()] -= 1
                if call in self.led_to_goal and is_intact:
                    found.append(cell)
                elif not depths[cell]:
                    is_dead = (
                        call not in self.led_to_goal and run.kinds[run.end_of(call)] == model.RETURN
                    )
                    self._set(step, cell, DEAD_END if is_dead else OPEN)
                    self._given_up |= {call: step} if is_dead else {}
        last = self.walk.search.root.end
        if last and self.route and not (is_intact and len(self.goal.arrivals) == 1):
            self._clear(last, found, depths)
            for before, cell in zip([None, *self.route], self.route, strict=False):
                self._set(last, cell, ROUTE, before)

    def _clear(self, step: int, found: list[Cell], depths: Counter[Cell]) -> None:
        for cell in found:
            if not depths[cell]:
                self._set(step, cell, WALL if self.is_wall(cell) else OPEN)
        found.clear()

    def _set(self, step: int, cell: Cell, value: int, before: Cell | None = None) -> None:
        if self.holds(cell):
            came_from = self._index(before) if before and self.holds(before) else -1
            self.changes.append(CellChange(step, self._index(cell), value, came_from))

    def _verdict(self) -> Message | None:
        root, arrivals = self.walk.search.root, self.goal.arrivals
        if len(arrivals) > 1:
            return message("board.many_routes", times=len(arrivals), moves=len(self.route) - 1)
        if arrivals:
            return message("board.reached", goal=arrivals[0].cell, moves=len(self.route) - 1)
        return message("board.not_reached") if root.end else None

    def narration(self) -> Iterator[tuple[int, Message]]:
        run, parents, tried = self.walk.run, self.walk.search.parent, set()
        arrivals: dict[int, Arrival] = {each.step: each for each in self.goal.arrivals}
        first_arrival = min(arrivals, default=run.last)
        for call, cell in self.places.items():
            if back := self.places.get(parents.get(call)):  # type: ignore[arg-type]
                direction = _TRIES.get((cell[0] - back[0], cell[1] - back[1]), "try_other")
                yield call.start, message(f"player.{direction}", back=back, cell=cell)
            if step := self.entered.get(call):
                tried.add(cell)
                if step != call.start and not run.tests[step]:
                    yield step, message("player.enter", cell=cell)
                if call in self._given_up:
                    yield self._given_up[call], message("player.give_up", cell=cell)
                elif call.end and call in self.led_to_goal:
                    yield call.end, message("player.led_to_goal", cell=cell)
            elif call.end and (
                call.end < first_arrival or self.walk.search.result(call) is not True
            ):
                facts = {"outside": not self.holds(cell), "is_wall": self.is_wall(cell)}
                for name in [x for x in facts if facts[x]] or ["was_tried"] * (cell in tried):
                    yield call.end, message(f"player.{name}", cell=cell)
        for step, arrival in arrivals.items():
            yield step, message("player.arrive", cell=arrival.cell)
