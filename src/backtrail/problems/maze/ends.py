"""A program that counts the routes of a list of walls can be judged by that number alone.

A start and a goal on the diagonal hide a row that is taken for a column, so both are moved.
A square hides a height that is taken for a width, so two of its mazes are oblong.
"""

import functools

from backtrail.messages import excerpt, message
from backtrail.problems.answer import Fault, Right, plain_record
from backtrail.problems.board import NoBoard
from backtrail.problems.maze.board import MazeBoard, first_maze
from backtrail.problems.maze.typed import as_input
from backtrail.problems.maze.wall_list import WallList, corner_to_corner
from backtrail.problems.numbers import NUMBER
from backtrail.problems.problem import Entry, Exam, Given, Input, Subject, Trial
from backtrail.run.model import Run

_SIZE = 4, 4
_OBLONGS = (3, 4), (4, 3)
_WALL = 3, 1  # with it, ends that are misread give another number of routes
_MOVED_ENDS = [(1, 2), (3, 4)]


class EndsExam(Exam):
    """For a program that is given a list of walls, and ends by printing its number of routes."""

    def __init__(self, subject: Subject) -> None:
        self._subject = subject

    @functools.cached_property
    def _mazes(self) -> dict[str, WallList]:
        """Its own is among them if no other trial is of that."""
        if not (own := corner_to_corner(self._subject.typed)):
            return {}
        corners = own.across(_SIZE, [_WALL])
        run = self._subject.rerun(Entry(typed=corners.text))
        if not (run and _counts_routes(run, corners)):
            return {}
        mazes = [corners._replace(ends=_MOVED_ENDS), *(own.across(x, [_WALL]) for x in _OBLONGS)]
        if own.shows_too_little and own.course.route_lengths is not None:
            mazes.append(own)
        return {each.text: each for each in mazes}

    def inputs(self, is_fresh: bool = False) -> list[Given]:
        return [] if is_fresh else [*self._mazes]

    def described(self, given: Given) -> Input:
        assert isinstance(given, str)
        if not self._mazes[given].is_corner_to_corner:
            return as_input(given, "mazes.fails_on_ends")
        is_own = given.split() == self._subject.typed.split()
        return as_input(given, "mazes.fails_on_typed" if is_own else "mazes.fails_on_oblong")

    def attempt(self, given: Given) -> Trial | None:
        assert isinstance(given, str)
        if not (run := self._subject.rerun(Entry(typed=given))):
            return None
        maze, routes = self._mazes[given], message("mazes.routes")
        last_line = run.printed().strip().split("\n")[-1]
        if not (_route_count(maze) or last_line.isdecimal()):
            return None  # it may have its own words for no route
        fault = Fault(
            message("mazes.number", value=_route_count(maze), what=routes),
            message("record.prints", line=excerpt(last_line)),
        )
        mark = Right(routes) if _counts_routes(run, maze) else fault
        board = first_maze(run) or NoBoard(0, message("board.none"))
        return Trial(self.described(given), run, [board], [plain_record("output", "ends", mark)])


def _route_count(maze: WallList) -> int:
    return len(maze.course.route_lengths or ())


def _counts_routes(run: Run, maze: WallList) -> bool:
    return NUMBER.findall(run.printed())[-1:] == [str(_route_count(maze))]


def strays_from_typed_ends(typed: str, board: MazeBoard) -> bool:
    listed, arrivals = corner_to_corner(typed), board.goal.arrivals
    return bool(listed and arrivals and not listed.spans(board.walk.start, arrivals[0].cell))
