"""A maze program on other mazes, in its own shape, symbols, ends and outer wall."""

from collections.abc import Callable

from backtrail.errors import bad_input
from backtrail.maze.course import reach, way_to
from backtrail.messages import Message, message
from backtrail.problems.answer import Fault, Record, doubted, plain_record
from backtrail.problems.board import NoBoard
from backtrail.problems.maze.answer import Answer
from backtrail.problems.maze.answer.drawings import a_route
from backtrail.problems.maze.answer.telling import telling_marks
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.goal_doubts import (
    corner_beside_start,
    odd_ends,
    other_goal,
    walled_goal_caveats,
)
from backtrail.problems.maze.layout import layout_of
from backtrail.problems.maze.misreading import extent_of, misreading
from backtrail.problems.maze.seeded import Floor, mazes_for
from backtrail.problems.maze.solvers import dissenters, has_other_solvers
from backtrail.problems.maze.tries import Exploration
from backtrail.problems.maze.variants import own_rule
from backtrail.problems.maze.ways import WAYS
from backtrail.problems.problem import Exam, Given, Input, Subject, Trial
from backtrail.syntax.reach import can_print
from backtrail.syntax.written import cells_tested_outside

_FEW_TRIALS = 8


class MazeExam(Exam):
    def __init__(self, subject: Subject, board: MazeBoard) -> None:
        self._subject, self._board = subject, board
        self._answers: dict[MazeBoard, Answer] = {}
        self._rule = own_rule(board)
        self._layout = layout = layout_of(subject, board)
        self._odd_ends = odd_ends(layout, subject.typed)
        self.own = self._trial(self._rows(layout.own), board)._replace(boards=subject.boards)
        self.own.records.append(plain_record("result", "solvers", self._disagreement()))
        self.own.records.append(plain_record("result", "gate", self._untried_test()))
        self.misreading = (
            None if subject.is_guessed else misreading(subject.typed, board, layout.interior)
        )
        if self.misreading:  # its answer can only be held against the maze that it was given
            self.own.records[:] = [plain_record("containers", "typed", self.misreading)]

    def _disagreement(self) -> Fault | None:
        if not (names := dissenters(self._board, self._subject.boards)):
            return None
        return self._doubt(message("mazes.other_solver", name=names[0]))

    def _untried_test(self) -> Fault | None:
        """New walls go in as the search begins, so a test before that never meets them."""
        program, ends = self._subject.run.program, self._layout.ends
        first_call = program.sites[self._board.walk.search.root.site]
        for (row, col), node in cells_tested_outside(program):
            if node.line <= first_call.line and ends.isdisjoint({(row, col), (col, row)}):
                return self._doubt(message("mazes.tests_first", line=node.line, cell=node.text))
        return None

    def _doubt(self, got: Message) -> Fault:
        return Fault(a_route(self._explored.course), got, is_sure=False)

    def caveats(self) -> list[Message]:
        board, said = self._board, []
        runs = (each.walk.run for each in self._answers)
        if has_other_solvers(board, self._subject.boards, runs):
            said.append(message("mazes.first_solver", name=board.walk.search.root.function.name))
        if not any(map(board.is_wall, self._layout.ends)):
            said += walled_goal_caveats(self._layout)
        return said

    def inputs(self, is_fresh: bool = False) -> list[Given]:
        if not self._layout.copies or self._board.is_wall(self._layout.start):
            return []
        if self.misreading:  # then its grid may not even have the shape that it seems to have
            return []
        return [self._rows(each) for each in mazes_for(self._layout.plot, seed=is_fresh)]

    @property
    def size(self) -> tuple[int, int]:
        """Its rows and its columns, within any outer wall."""
        rows, cols = extent_of(self._layout.interior)
        return rows, cols

    def fits(self, given: Given) -> bool:
        assert isinstance(given, tuple)
        return (len(given), len(given[0])) == (self._board.rows, self._board.cols)

    def described(self, given: Given) -> Input:
        assert isinstance(given, tuple)
        size = "".join(given).count(".")
        return Input(given, size, "\n".join(given), message("mazes.fails_on"))

    def attempt(self, given: Given) -> Trial | None:
        layout, floor = self._layout, _floor_of(given)
        if not (search := layout.search_in(floor)):
            return None
        if board := layout.board_of(search, floor):
            return self._trial(given, board)
        if search.run.crash and not search.is_over and layout.was_given(search, floor):
            lost = NoBoard(search.first, message("board.none"))  # the slip that crashed it hides it
            return Trial(self.described(given), search.run, [lost], [])
        return None

    def _trial(self, given: Given, board: MazeBoard) -> Trial:
        answer = self._answers[board] = Answer(board, self._rule)
        goal = plain_record("result", "goal", other_goal(self._layout, board) or self._odd_ends)
        may_raise = board is not self._board or not answer.course.shortest
        records = [*answer.records, goal]
        return Trial(self.described(given), board.walk.run, [board], records, may_raise)

    def answers(self, trials: list[Trial]) -> list[list[Record]]:
        boards = ((trial, x) for trial in trials for x in trial.boards if isinstance(x, MazeBoard))
        answers = {id(trial): self._answers[x] for trial, x in boards if x in self._answers}
        # With no way to print, as with no main, its result and its grid are all that it shows.
        is_heard = self._subject.has_main and can_print(self._subject.run.program)
        marks = dict(zip(answers, telling_marks([*answers.values()], is_heard), strict=True))
        told = [plain_record("output", "told", marks.get(id(each))) for each in trials]
        if self._rule:
            told = [doubted(each, self._rule) for each in told]
        return [[*trial.records, each] for trial, each in zip(trials, told, strict=True)]

    def keeps(self, before: Exam | None) -> bool:
        """An edit must not pass by ignoring the walls, moving an end, or doing less."""
        new = self._layout
        is_empty_room = len(self._board.ground.counts) == 1 and bool(new.copies)
        has_walls = new.own != {*new.cells} or is_empty_room
        if not isinstance(before, MazeExam):
            return has_walls
        old = before._layout
        if not has_walls and old.own != new.own:
            return False
        is_cornered = bool(before._odd_ends) and new.start == corner_beside_start(old)
        has_moved_start = new.start != old.start and before._explored.is_open(old.start)
        has_moved_start &= not is_cornered
        if has_moved_start or self._drops_a_way(before) or self._drops_routes(before):
            return False
        if before._shows_routes is True and self._shows_routes is False:
            return False  # it has put them beyond reading, and not put them right
        # A bug may make any cell seem to be the goal, so one may move to where goals usually are.
        return new.goals == old.goals or (new.has_usual_goal and not old.has_usual_goal)

    def carried_over(self, given: Given) -> Given:
        """Its outer wall is its own work, and the edit may have closed a gap in that."""
        layout = self._layout
        outer_wall = {*layout.cells} - {*layout.interior} - layout.own
        return self._rows(_floor_of(given) - outer_wall) if self.fits(given) else given

    @property
    def _explored(self) -> Exploration:
        return self._answers[self._board].explored

    def _drops_a_way(self, before: "MazeExam") -> bool:
        """A loop's ways show only in its trials, so this may be asked again after those."""
        if len(self._explored.written) < min(len(before._explored.written), len(WAYS)):
            return True
        written = [each.way for each in before._explored.written if each.way]
        if not written and len(self._answers) < _FEW_TRIALS:
            return False
        # Four calls that make three ways have a breach left, and may yet lead to a fix.
        return self._way_count() < max(before._way_count(), 3 if len(written) == 4 else 0)

    def _drops_routes(self, before: "MazeExam") -> bool:
        """It showed several routes and missed some. Now it searches on, and finds only one."""
        answers = list(self._answers.values())
        if len(answers) < _FEW_TRIALS or any(each.board.goal.arrivals[1:] for each in answers):
            return False
        had_several = any(each.shown.has_several for each in before._answers.values())
        return had_several and any(each.printout.goes_on for each in answers)

    @property
    def _shows_routes(self) -> bool | None:
        """Right or wrong, and on most trials that have one. None until enough have been run."""
        found = [each for each in list(self._answers.values()) if each.has_arrived]
        if len(found) < _FEW_TRIALS / 2:
            return None
        return 2 * sum(each.shown.is_read for each in found) > len(found)

    def _way_count(self) -> int:
        """Of down, right, up and left."""
        explored = (each.explored for each in list(self._answers.values()))
        return len(WAYS.keys() & {way for x in explored for way in x.written_ways or x.ways})

    @property
    def deepest(self) -> int:
        return len(self._layout.cells)

    def fitted(self, given: Given) -> Given:
        """A program that counts from 1, or has a large array, takes a maze without its margin."""
        floor, board = _floor_of(given), self._board
        assert isinstance(given, tuple)
        shape, inner = (len(given), len(given[0])), [*self._layout.interior, *self._layout.ends]
        (top, bottom), (left, right) = ((min(x), max(x)) for x in zip(*inner, strict=True))
        if shape == (bottom - top + 1, right - left + 1):
            floor = frozenset((row + top, col + left) for row, col in floor)
        elif shape != (board.rows, board.cols):
            sizes = {"found": "{}x{}".format(*shape), "wanted": f"{board.rows}x{board.cols}"}
            raise bad_input("test.maze_shape", **sizes)
        if walled := sorted(x for x in self._layout.ends - floor if board.holds(x)):
            raise bad_input("test.end_walled", cell=walled[0])
        return self._rows(floor)

    def shrunk(self, failure: Trial, fails_alike: Callable[[Trial], bool]) -> Trial:
        """With as many as it can of the cells that are off the route walled up, farthest first."""
        assert failure.input
        floor = _floor_of(failure.input.value)
        before = reach(floor.__contains__, self._layout.start)
        needed = {*way_to(before, self._layout.goals)}
        order = [*(floor - before.keys()), *reversed(before)]
        spare = [each for each in order if each in self._layout.free and each not in needed]
        fewest, most = 0, len(spare)
        while fewest < most and not failure.run.cut:
            count = (fewest + most + 1) // 2
            trial = self.attempt(self._rows(floor.difference(spare[:count])))
            if trial and fails_alike(trial):
                failure, fewest = trial, count
            else:
                most = count - 1
        return failure

    def _rows(self, floor: Floor) -> tuple[str, ...]:
        lines = (self._board.line(0, row) for row in range(self._board.rows))
        return tuple("".join("#."[cell in floor] for cell in line) for line in lines)


def _floor_of(given: Given) -> Floor:
    assert isinstance(given, tuple)
    rows = enumerate(given)
    return frozenset((at, col) for at, row in rows for col, each in enumerate(row) if each != "#")
