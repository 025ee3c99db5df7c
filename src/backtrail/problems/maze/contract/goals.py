"""The goal test is true at the goal, and only there."""

from collections.abc import Iterator

from backtrail.maze.course import Cell
from backtrail.messages import message
from backtrail.problems.finding import Finding, finding
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.tries import Exploration
from backtrail.run.branches import end_of_branch, own_tests
from backtrail.run.model import ORDERINGS, Call, Comparison, between
from backtrail.run.showing import result_of
from backtrail.run.values import GONE
from backtrail.syntax.written import definition_of, nodes_at


def wrong_goal(explored: Exploration) -> Iterator[Finding]:
    board = explored.board
    if board.goal.site and explored.has_ended_short and not board.refuses_goal:
        yield from _unreachable(explored)
        yield from _passed_over(explored)


def odd_goal(explored: Exploration) -> Iterator[Finding]:
    """The run may be right for the goal that its test picks out, but that is seldom meant."""
    run, goal = explored.run, explored.board.goal
    tests = nodes_at(run.program, run.program.sites[goal.site], "binary")
    spelled = {number.number for each in tests for number in each.find("number")}
    own_lines = definition_of(run.program, explored.root.function).lines
    is_spelled = goal.cells and {*goal.cells[0]} <= spelled  # a helper may be given them swapped
    is_unseen = not (goal.arrivals or explored.board.refuses_goal)
    if is_spelled and is_unseen and explored.line(goal.site)[1] in own_lines:
        yield from _unreachable(explored, is_spelled=True)
    halves = [each for each in tests if each.operator == "=="]
    is_either = any(each.operator in ("or", "||") and each.parts == halves for each in tests)
    if is_either and goal.arrivals and not any(x.number == 0 for y in halves for x in y.parts):
        step, _, cell = goal.arrivals[0]
        said = message("fault.half_goal", test=run.site_at(step).test, cell=cell)
        if sum(each.holds for each in between(run.comparisons, step, step)) == 1:
            yield finding(run, "stops-short", goal.site, step, said, cell=cell)


def never_met(explored: Exploration) -> Finding | None:
    """The run does not show the goal, since even the first half of its test never holds."""
    run, goal = explored.run, explored.board.goal
    if goal.cells or not (goal.site and explored.has_ended_short):
        return None
    said = message("fault.goal_never_met", line=explored.line(goal.site)[1])
    if bound := bound_at_goal(explored.board):
        why = message("fault.goal_out_of_bounds", test=run.program.sites[bound.site].test)
        return finding(run, "goal-unreachable", bound.site, bound.step, said, why)
    suspects = [goal.site, *_bounds_that_met_goal(explored)]
    return finding(run, "goal-unreachable", 0, explored.search.last, said, suspects=suspects)


def _bounds_that_met_goal(explored: Exploration) -> list[int]:
    """Those that were asked about the number for which the goal test waits."""
    sites, facts = explored.run.program.sites, explored.search.within(explored.run.comparisons)
    awaited = [each.right for each in facts if each.site == explored.board.goal.site][:1]
    return [x.site for x in facts if sites[x.site].operator in ORDERINGS and x.left in awaited]


def bound_at_goal(board: MazeBoard) -> Comparison | None:
    """As when `row >= last` turns away every call that could pass `row == last`."""
    run, search = board.walk.run, board.walk.search
    tests = [each.test.replace(" ", "") for each in run.program.sites]
    goal_test = tests[board.goal.site]
    ties = [each for each in search.within(run.comparisons) if each.left == each.right]
    if any(tests[each.site] == goal_test for each in ties):
        return None
    bounds = {goal_test.replace("==", each) for each in (">=", "<")}
    return next((each for each in ties if tests[each.site] in bounds), None)


def _unreachable(explored: Exploration, is_spelled: bool = False) -> Iterator[Finding]:
    run, board, last = explored.run, explored.board, explored.search.last
    (rows, cols), site = board.ground.shape, board.goal.site
    for cell in board.goal.cells[:1]:
        if board.ground.at(cell) is GONE:
            said = message("fault.goal_outside", goal=cell, rows=rows, cols=cols)
            sides = (x.parts[-1] for x in nodes_at(run.program, run.program.sites[site], "binary"))
            is_given = any(each.text in explored.root.function.parameters for each in sides)
            line, suspects = (0, [site, explored.root.site]) if is_given else (site, [])
            yield finding(run, "goal-unreachable", line, last, said, suspects=suspects, cell=cell)
        elif board.is_wall(cell):
            said = message("fault.goal_is_wall", goal=cell)
            line = site if is_spelled else 0  # else a bug may have hidden which cells are walls
            yield finding(run, "goal-unreachable", line, last, said, suspects=[site], cell=cell)


def _passed_over(explored: Exploration) -> Iterator[Finding]:
    """A call stood on the goal, and the search went on."""
    run, goal = explored.run, explored.board.goal
    usual = run.tests[_goal_test(explored, explored.root)]
    for call in explored.calls:
        if (cell := explored.places[call]) not in goal.cells or not explored.is_open(cell):
            continue
        tested = _goal_test(explored, call)
        if not tested or run.tests[tested] == usual:
            said = message("fault.goal_passed", call=explored.name(call), goal=cell)
            marks = (each.step for each in explored.walk.marks(call, cell))
            suspects = [goal.site, *(run.sites[at] for at in (*marks, *own_tests(run, call)))]
            yield finding(
                run, "goal-not-noticed", 0, call.start, said, suspects=suspects, cell=cell
            )
        elif call.end and run.is_result_used(call):
            yield goal_fails(explored, call, tested, cell)


def _goal_test(explored: Exploration, call: Call) -> int:
    run, line = explored.run, explored.line(explored.board.goal.site)
    return next((at for at in own_tests(run, call) if run.site_at(at)[:2] == line), 0)


def goal_fails(explored: Exploration, call: Call, tested: int, cell: Cell) -> Finding:
    run = explored.run
    fields = {"call": explored.name(call), "cell": cell, "result": result_of(run, call)}
    said = message("fault.goal_fails", **fields), message("fault.goal_advice")
    suspects = [run.sites[end_of_branch(run, tested)], run.sites[tested]]
    return finding(run, "goal-reports-failure", 0, tested, *said, suspects=suspects, cell=cell)
