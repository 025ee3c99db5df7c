"""No route across a 4 by 4 maze has to go up or left, so a typed one is also made larger."""

import functools
from collections.abc import Callable

from backtrail.maze.course import Cell
from backtrail.messages import Message
from backtrail.problems.answer import Record, judge
from backtrail.problems.board import Board
from backtrail.problems.maze.board import MazeBoard, first_maze
from backtrail.problems.maze.ends import EndsExam, strays_from_typed_ends
from backtrail.problems.maze.exam import MazeExam
from backtrail.problems.maze.oblong import OblongExam, has_room
from backtrail.problems.maze.typed import typed_maze
from backtrail.problems.maze.wall_list import corner_to_corner
from backtrail.problems.problem import Entry, Exam, Given, Input, Subject, Trial
from backtrail.run.model import Run

_SMALLEST_WINDING = 5  # cells on a side
_TOO_FEW = 2  # so small a run does not show which index is the row
_WALLS_LISTED = [(2, 2), (2, 4), (3, 3), (4, 2), (4, 4)]  # few routes lead round them


class _Retyped:
    """The same program, with another input of its own."""

    def __init__(self, subject: Subject, typed: str, run: Run) -> None:
        self._subject, self.typed, self.run = subject, typed, run
        self.args, self.is_guessed, self.has_main = subject.args, False, subject.has_main
        self.maze = first_maze(run)
        self.boards: list[Board] = [self.maze] if self.maze else []

    def rerun(self, entry: Entry) -> Run | None:
        return self._subject.rerun(entry._replace(typed=entry.typed or self.typed))


def _enlarged(typed: str) -> tuple[str, Cell] | None:
    """A larger maze in the same form, and its size."""
    if maze := typed_maze(typed):
        return maze.stretched(), (maze.size[0] + 1, maze.size[1] + 1)
    listed, size = corner_to_corner(typed), (_SMALLEST_WINDING, _SMALLEST_WINDING)
    return (listed.across(size, _WALLS_LISTED).text, size) if listed else None


def typed_exam(subject: Subject, board: MazeBoard | None) -> Exam | None:
    """A list of walls that shows too little of the search gives way to another."""
    ends, listed = EndsExam(subject), corner_to_corner(subject.typed)
    has_passed_a_wall = listed and listed.walls and board and board.goal.arrivals
    has_failed = subject.run.error or subject.run.cut or has_passed_a_wall
    is_in_doubt = listed and listed.shows_too_little and not has_failed
    other = _enlarged(subject.typed) if is_in_doubt else None
    run = subject.rerun(Entry(typed=other[0])) if other else None
    if other and run and has_room(run):
        retyped = _Retyped(subject, other[0], run)
        if retyped.maze:
            return TypedMazeExam(retyped, retyped.maze, ends)
    return TypedMazeExam(subject, board, ends) if board else None


class TypedMazeExam(Exam):
    """Four exams in one: as it was typed, larger, oblong, and with other ends."""

    def __init__(self, subject: Subject, board: MazeBoard, ends: EndsExam) -> None:
        self._subject, self._as_typed = subject, MazeExam(subject, board)
        self._oblong, self._ends = OblongExam(subject, board), ends
        self._is_astray = strays_from_typed_ends(subject.typed, board)
        self.own = self._as_typed.own

    def caveats(self) -> list[Message]:
        return self._as_typed.caveats()

    @functools.cached_property
    def _larger(self) -> MazeExam | None:
        """None unless it plainly takes that maze. It may have room for no more than its own."""
        is_small = min(self._as_typed.size) < _SMALLEST_WINDING
        if not (larger := _enlarged(self._subject.typed) if is_small else None):
            return None
        typed, size = larger
        run = self._subject.rerun(Entry(typed=typed))
        if not run or run.error or run.cut or run.strays:
            return None
        subject = _Retyped(self._subject, typed, run)
        exam = MazeExam(subject, subject.maze) if subject.maze else None
        rows, cols = self._as_typed.size  # which leaves out an outer wall
        if not exam or exam.size not in (size, (rows + 1, cols + 1)):
            return None
        is_told_apart = exam.own.input and not self._as_typed.fits(exam.own.input.value)
        [outcome] = judge([exam.own.records])
        # If no size is typed, the program may be meant for its own size alone.
        maze = typed_maze(typed)
        is_taken = outcome.is_right or (outcome.is_wrong and (not maze or maze.numbers))
        return exam if is_told_apart and is_taken else None

    def _exam_of(self, given: Given) -> Exam | None:
        """None for a maze of a size that it does not take."""
        if isinstance(given, str):
            return self._ends if given in self._ends.inputs() else self._oblong
        if self._as_typed.fits(given):
            return self._as_typed
        return self._larger if self._larger and self._larger.fits(given) else None

    def _exam_behind(self, trial: Trial) -> Exam:
        return (trial.input and self._exam_of(trial.input.value)) or self._as_typed

    def inputs(self, is_fresh: bool = False) -> list[Given]:
        if not (own := self._as_typed.inputs(is_fresh)):
            # A count of routes can be judged however the maze was stored.
            fault = self._as_typed.misreading
            return self._ends.inputs(is_fresh) if fault and not fault.is_sure else []
        larger = self._larger.inputs(is_fresh) if self._larger else []
        if larger and max(self._as_typed.size) == _TOO_FEW:
            own = []
        return [*own, *larger, *self._oblong.inputs(is_fresh), *self._ends.inputs(is_fresh)]

    def described(self, given: Given) -> Input:
        return (self._exam_of(given) or self._as_typed).described(given)

    def attempt(self, given: Given) -> Trial | None:
        exam = self._exam_of(given)
        return exam.attempt(given) if exam else None

    def answers(self, trials: list[Trial]) -> list[list[Record]]:
        """Each size is judged by itself, since a program may print its size."""
        found: dict[int, list[Record]] = {}
        for exam in dict.fromkeys(map(self._exam_behind, trials)):
            group = [each for each in trials if self._exam_behind(each) is exam]
            for trial, records in zip(group, exam.answers(group), strict=True):
                renamed = [each._replace(name=("larger", each.name)) for each in records]
                found[id(trial)] = records if exam is self._as_typed else renamed
        return [found[id(each)] for each in trials]

    def fitted(self, given: Given) -> Given:
        """A counterexample may be of the larger size."""
        is_larger = self._exam_of(given) not in (None, self._as_typed)
        return given if is_larger else self._as_typed.fitted(given)

    def keeps(self, before: Exam | None) -> bool:
        """Nor may an edit pass by adding cells, by leaving the typed ends, or on fewer exams."""
        if not isinstance(before, TypedMazeExam):
            return self._as_typed.keeps(before)
        if not self._as_typed.keeps(before._as_typed) or (
            self._is_astray and not before._is_astray
        ):
            return False
        maze = typed_maze(self._subject.typed)
        if maze and before._as_typed.size == maze.size != self._as_typed.size:
            return False
        has_oblongs = self._oblong.inputs() or not before._oblong.inputs()
        has_ends = self._ends.inputs() or not before._ends.inputs()
        return bool(has_oblongs and has_ends and (self._larger or not before._larger))

    def shrunk(self, failure: Trial, fails_alike: Callable[[Trial], bool]) -> Trial:
        return self._exam_behind(failure).shrunk(failure, fails_alike)

    @property
    def deepest(self) -> int:
        return self._as_typed.deepest
