"""The maze, as a `Problem`."""

from collections.abc import Sequence

from backtrail.messages import Message, excerpt, message
from backtrail.problems.answer import Fault, Outcome, Record
from backtrail.problems.board import Board
from backtrail.problems.finding import Finding
from backtrail.problems.maze.answer import Answer
from backtrail.problems.maze.answer.drawings import a_route
from backtrail.problems.maze.board import MazeBoard, find_maze
from backtrail.problems.maze.contract import maze_breach, walk_breach
from backtrail.problems.maze.contract.first_call import never_begins
from backtrail.problems.maze.contract.own_mark import succeeds_on_its_mark
from backtrail.problems.maze.exam import MazeExam
from backtrail.problems.maze.larger import typed_exam
from backtrail.problems.maze.stuck import stuck_exam
from backtrail.problems.maze.tries import Exploration
from backtrail.problems.maze.walk import Walk
from backtrail.problems.maze.ways import is_written_as_a_search
from backtrail.problems.positions import find_places
from backtrail.problems.problem import Exam, FailedExam, Problem, Subject, Trial
from backtrail.problems.search import Search
from backtrail.run.model import Function, Program, Run
from backtrail.syntax.written import calls_in, definition_of, nodes_of, tests_two_equalities


class MazeProblem(Problem):
    name = "maze"
    not_seen = message("test.not_maze")
    file_names = "maze|mi_?gong|lab|rat|迷宫"

    def board(self, search: Search) -> Board | None:
        return find_maze(search)

    def records(self, run: Run, boards: list[Board]) -> list[Record]:
        """The first search's, since a later one may find the maze marked."""
        return [record for each in _own(boards)[:1] for record in Answer(each).records]

    def remark(self, boards: list[Board]) -> Message | None:
        if not _own(boards):
            return None
        board = _own(boards)[0]
        if (fewest := Exploration(board).fewest_moves) is not None:
            is_shortest = len(board.route) - 1 <= fewest
            return message(
                "mazes.is_shortest" if is_shortest else "mazes.not_shortest", moves=fewest
            )
        walled = [each for each in board.goal.cells[:1] if board.is_wall(each)]
        return message("mazes.goal_in_wall", goal=walled[0]) if walled else message("mazes.is_shut")

    def breaches(self, run: Run, boards: list[Board], outcome: Outcome) -> list[Finding]:
        """The first search's, since a later one may find the maze marked."""
        mazes, last = _own(boards), boards[-1]
        if mazes and not mazes[0].flat:
            found = maze_breach(mazes[0], outcome)
        elif (run.error or run.cut or run.strays) and not last.puzzle:
            walk = last.walk or _loose_walk(run)
            found = walk_breach(walk) if walk else None
        else:
            found = _own_mark(boards)
        if found:
            return [found]
        return [] if outcome.is_right else list(never_begins(run))

    def is_written_in(self, run: Run) -> bool:
        """A flood fill has no goal to test for, and no result."""
        program = run.program
        searches = [each for each in program.functions if is_written_as_a_search(program, each)]
        results = (x for each in searches for x in definition_of(program, each).find("return"))
        has_answer = any(part.kind == "truth" for each in results for part in each.parts)
        has_answer |= any(_succeeds_like_c(program, each) for each in searches)
        return bool(searches) and (has_answer or tests_two_equalities(nodes_of(program, "binary")))

    def may_hide_in(self, run: Run) -> bool:
        """Many programs list the routes across a rectangle, and have no grid at all."""
        cells = (x for x in nodes_of(run.program, "index") if x.parts[0].kind == "index")
        return any(cells) and self.is_written_in(run)

    def fault_beside(self, run: Run, trials: Sequence[Trial]) -> Fault | None:
        """Its maze has a route, and it prints just what its twin does for one that has none."""
        if all(each.depth <= 2 for each in run.calls):
            return None  # its start may really be a wall, which the twin takes for floor
        mazes = [(x.run.printed(), board) for x in trials for board in _own(x.boards)[:1]]
        denials = {printed for printed, board in mazes if not board.route}
        if not (mazes and mazes[0][1].route and run.printed() in denials):
            return None
        last = excerpt(run.printed().strip().rpartition("\n")[2])
        got = message("mazes.as_if_shut", line=last) if last else message("mazes.mute")
        return Fault(a_route(Exploration(mazes[0][1]).course), got)

    def exam(self, subject: Subject, is_asked: bool) -> Exam | None:
        has_goal = is_asked or self.is_written_in(subject.run)
        boards = _own(subject.boards)
        has_begun = boards and len(boards[0].entered) > 1 and len(boards[0].route) != 1
        if has_goal and not has_begun and (stuck := stuck_exam(subject)):
            return stuck
        if has_goal and (slip := _own_mark(subject.boards)):
            got = message("mazes.steps_back", cell=slip.cell)
            return FailedExam(subject, Fault(message("mazes.only_at_goal"), got))
        board = boards[0] if boards else None
        if subject.typed and (board or has_goal):
            return typed_exam(subject, board)
        return MazeExam(subject, board) if board else None

    def has_taken_guess(self, run: Run, boards: list[Board]) -> bool:
        """Then it only waited for Enter."""
        return any(len(each.route) > 2 and each.walls for each in _own(boards)[:1])


def _succeeds_like_c(program: Program, function: Function) -> bool:
    """It returns only 0 and 1, and has a 1 above its first call to itself."""
    results = [
        x.bare for each in definition_of(program, function).find("return") for x in each.parts
    ]
    first = min((each.start for each in calls_in(program, function)), default=0)
    has_goal = any(each.number == 1 and each.start < first for each in results)
    return has_goal and {each.number for each in results} == {0, 1}


def _own(boards: list[Board]) -> list[MazeBoard]:
    return [each for each in boards if isinstance(each, MazeBoard)]


def _own_mark(boards: list[Board]) -> Finding | None:
    walk = None if any(each.puzzle for each in boards) else boards[0].walk
    return succeeds_on_its_mark(walk) if walk else None


def _loose_walk(run: Run) -> Walk | None:
    root = next((x for x in reversed(run.calls) if not x.parent), None) if run.reads else None
    places = root and find_places(search := Search(run, root), is_lenient=True)
    return Walk(search, places) if places else None
