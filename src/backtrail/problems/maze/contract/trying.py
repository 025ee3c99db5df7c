"""A call reports failure only after it has tried each open neighbour. That is backtracking."""

from collections.abc import Iterator

from backtrail.maze.course import Cell
from backtrail.messages import message
from backtrail.problems.finding import Finding, finding
from backtrail.problems.maze.tries import Exploration
from backtrail.problems.maze.ways import way_name
from backtrail.run.branches import last_word, own_tests
from backtrail.run.model import RETURN, Call, Site


def gives_up_early(explored: Exploration) -> Iterator[Finding]:
    has_route = explored.fewest_moves is not None or not explored.board.goal.cells
    for call, way in _untried(explored):
        # A rule of its own may hold a call back, but not from one way in the whole run.
        if (explored.has_ended_short and has_route) or way not in explored.ways:
            yield _never_backs_up(explored, call, way) or _way_not_tried(explored, call, way)


def _untried(explored: Exploration) -> Iterator[tuple[Call, Cell]]:
    """Calls that ended before any goal, each with an open way that it never tried."""
    run, search = explored.run, explored.search
    for call in sorted(explored.tries, key=run.end_of):
        if not call.end or run.kinds[call.end] != RETURN or not explored.is_before_goal(call.end):
            continue
        told = search.children[call] or [call]
        if any(search.result(each) is True and run.is_result_used(each) for each in told):
            continue  # that the goal had been found
        for way in sorted(explored.style - {each.way for each in explored.tries[call]})[::-1]:
            if explored.is_fresh(explored.beside(call, way), call.end):
                yield call, way


def _way_not_tried(explored: Exploration, call: Call, way: Cell) -> Finding:
    run, other = explored.run, explored.beside(call, way)
    fields = {"here": explored.places[call], "way": way_name(way), "other": other}
    said = [message("fault.way_not_tried", **fields)]
    if way not in explored.ways:
        said.append(message("fault.way_missing"))
    spelled = [each.place for each in explored.written if each.way == way]
    tests = [run.sites[at] for at in explored.search.work(call) if run.tests[at]][::-1]
    suspects: list[int | Site] = [*spelled, *tests]
    end = run.end_of(call)
    return finding(run, "way-not-tried", 0, end, *said, suspects=suspects, call=call, cell=other)


def _never_backs_up(explored: Exploration, call: Call, way: Cell) -> Finding | None:
    """Its child failed, and it stopped there, although more ways were still to come."""
    run, tries = explored.run, explored.tries[call]
    if not tries or not (child := tries[-1].child) or not _has_more_after(explored, call, child):
        return None
    tests = own_tests(run, child.parent or call, run.end_of(child))
    if len(tests) > run.is_result_used(child):
        return None
    other = explored.beside(call, way)
    cells = {"here": explored.places[call], "there": explored.places[child], "other": other}
    said = message("fault.never_backs_up", way=way_name(tries[-1].way), **cells)
    answer = message("fault.why_test_answer", name=call.function.name, **cells)
    lessons = (
        (message("fault.why_test"), answer),
        (message("fault.why_false"), message("fault.why_false_answer")),
    )
    if tests:
        cause, site = "stops-on-failure", run.sites[tests[0]]
        advice = message("fault.stops_on_failure", test=run.site_at(tests[0]).test)
    elif isinstance(child.result, int):
        cause, site, advice = "never-backs-up", child.site, message("fault.test_result_advice")
    else:
        cause, site, advice = "never-backs-up", child.site, message("fault.void_advice")
    end = run.end_of(child)
    return finding(run, cause, site, end, said, advice, call=call, cell=other, lessons=lessons)


def _has_more_after(explored: Exploration, call: Call, child: Call) -> bool:
    """Whether other ways are written after this call, and no call ever gets to them from it."""
    line = explored.line(child.site)
    followed = (x.child for tries in explored.tries.values() for x in tries[:-1] if x.child)
    is_shared = sum(each.place[:2] == line for each in explored.written) > 1
    if not is_shared and any(each.site == child.site and not each.result for each in followed):
        return False
    made = sum(explored.line(each.site) == line for each in explored.search.children[call])
    later = [each for each in explored.written if each.place[:2] >= line]
    return len(later) > made or any(each.is_in_loop for each in later)


def open_cell_refused(explored: Exploration) -> Iterator[Finding]:
    run = explored.run
    if not explored.has_ended_short or explored.fewest_moves is None:
        return
    for first, last, call, cell in sorted(_refusals(explored), key=lambda each: each[0]):
        is_missed = explored.is_open(cell) and cell not in explored.first_entry
        is_goal = cell in explored.board.goal.cells
        if is_missed and not is_goal and explored.search.result(call) is not True:
            tests = [at for at in range(last, first - 1, -1) if run.tests[at]] or [last]
            suspects = [last_word(run, at) for at in tests]
            said = message("fault.open_refused", cell=cell), message("fault.refuse_advice")
            yield finding(
                run, "open-cell-refused", 0, tests[0], *said, suspects=suspects, cell=cell
            )


def _refusals(explored: Exploration) -> Iterator[tuple[int, int, Call, Cell]]:
    """Between which steps a call was turned away, or looked at a cell and did not go there."""
    for call in explored.calls:
        if call.end and call not in explored.tries:
            yield call.start, call.end, call, explored.places[call]
    for call, tries in explored.tries.items():
        for look in {each.way: each for each in tries}.values():
            if not look.child:
                asked = explored.search.own_step(look.step)
                yield asked, look.step, call, explored.beside(call, look.way)


def missed_route(explored: Exploration) -> Iterator[Finding]:
    """No call is seen to be at fault, and yet there is a route that the search did not find."""
    if explored.has_ended_short and explored.fewest_moves:
        goal = explored.board.goal
        said = message("fault.missed_route", goal=goal.cells[0], moves=explored.fewest_moves)
        last = explored.search.last
        yield finding(explored.run, "route-missed", 0, last, said, suspects=[goal.site])
