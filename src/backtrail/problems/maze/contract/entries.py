"""A call goes on only from a cell that is on the grid, is open, and is not waiting already."""

from collections import Counter
from collections.abc import Iterator

from backtrail.maze.course import Cell
from backtrail.messages import joined, message
from backtrail.problems.finding import Finding, finding
from backtrail.problems.maze.tries import Exploration
from backtrail.run.branches import first_bad_index, own_tests
from backtrail.run.model import CALL, LINE, ORDERINGS, Call, Run, Site, between
from backtrail.run.showing import shown
from backtrail.run.values import Change, items_of
from backtrail.syntax.written import nodes_of

# A start that is never marked is entered twice, and a cell may be worth a few visits.
_TOO_OFTEN, _CELLS_SHOWN = 8, 5


def off_the_grid(explored: Exploration) -> Iterator[Finding]:
    run, shape = explored.run, explored.board.ground.shape
    for step, call, cell in sorted(_strays(explored), key=lambda each: each[0])[:1]:
        axis = int(0 <= cell[0] < shape[0])
        key = "fault.col_outside" if axis else "fault.row_outside"
        fields = {"index": cell[axis], "last": shape[axis] - 1, "line": run.site_at(step).line}
        said = message(key, call=explored.name(call), **fields)
        if step == call.start:
            said = message("fault.walks_outside", call=explored.name(call), cell=cell)
        facts = between(run.comparisons, explored.since(call, step, cell), step)
        bounds = [x for x in facts if run.program.sites[x.site].operator in ORDERINGS]
        # A test that compares this index with this end of the grid has let it through.
        asked = (x for x in bounds if x.left == cell[axis] and type(x.right) is int)
        lax = next((x for x in asked if (x.right > 1) == (cell[axis] > 0)), None)
        site = lax.site if lax else 0
        suspects: list[int | Site] = [*(each.site for each in reversed(bounds)), run.sites[step]]
        if step == call.start:  # its own tests did not turn it away
            suspects += (run.sites[at] for at in own_tests(run, call))
        if not bounds and (walling := _outer_wall_lines(explored)):
            suspects += walling  # it may trust that wall, and then the slip is a gap in it
        elif not bounds and call.start < step and not any(run.tests[call.start : step]):
            site = run.sites[step]  # nothing at all was tested before it
        elif cell != explored.places[call] and all(x.left != cell[axis] for x in bounds):
            site = run.sites[step]  # it looks at a neighbour, and has not tested that index
        elif lax and cell[axis] > 0 and _is_handed_down(explored, lax.right):
            site, suspects = 0, [site, explored.root.site, *suspects]
        if cell in explored.board.goal.cells:
            site, suspects = 0, [explored.board.goal.site, *suspects]
        advice = message("fault.bounds_advice")
        yield finding(
            run, "off-the-grid", site, step, said, advice, suspects=suspects, call=call, cell=cell
        )


def _outer_wall_lines(explored: Exploration) -> list[Site]:
    """Where loops fill the first row or column of a grid."""
    settings = (x for x in nodes_of(explored.run.program, "assignment") if x.enclosing("loop"))
    settings = (x for x in settings if x.parts[0].kind == "index" == x.parts[0].parts[0].kind)
    rims = (
        x for x in settings if any(y.parts[-1].bare.number == 0 for y in x.parts[0].find("index"))
    )
    loops = dict.fromkeys(each.enclosing("loop") or each for each in rims)
    return [each.place for loop in loops for each in loop.find("assignment")]


def _is_handed_down(explored: Exploration, bound: int) -> bool:
    """Then the test may be right, and the first call may have given it a wrong size."""
    return bound in explored.root.arguments or bound + 1 in explored.root.arguments


def _strays(explored: Exploration) -> Iterator[tuple[int, Call, Cell]]:
    """An index that failed, and a cell outside that was entered, as Python's -1 can be."""
    run, (rows, cols) = explored.run, explored.board.ground.shape

    def is_outside(cell: Cell) -> bool:
        return not (0 <= cell[0] < rows and 0 <= cell[1] < cols)

    for call in explored.walk.explorers:
        if is_outside(explored.places[call]):
            yield call.start, call, explored.places[call]
            break
    if (step := first_bad_index(run)) and (owner := explored.search.owner(step)):
        read = [(x.row, x.col) for x in between(run.reads, step - 1, step) if not x.grid.is_resized]
        for cell in filter(is_outside, (*read, explored.places[owner])):
            yield step, owner, cell


def enters_wall(explored: Exploration) -> Iterator[Finding]:
    run, board = explored.run, explored.board
    for call in explored.walk.explorers:
        if board.is_wall(cell := explored.places[call]) and cell != explored.walk.start:
            value = shown(run, board.ground.at(cell), explored.search.first)
            said = message("fault.enters_wall", call=explored.name(call), cell=cell, value=value)
            site, suspects = _last_look(explored, call), _guards(explored, call)
            yield finding(
                run, "walls-ignored", site, call.start, said, suspects=suspects, cell=cell
            )


def arrives_in_wall(explored: Exploration) -> Iterator[Finding]:
    run, board = explored.run, explored.board
    for step, call, cell in board.goal.arrivals[:1]:
        if explored.course.is_wall(cell):
            value = shown(run, board.ground.at(cell), explored.search.first)
            said = message("fault.goal_in_wall", call=explored.name(call), cell=cell, value=value)
            yield finding(run, "walls-ignored", board.goal.site, step, said, cell=cell)


def _last_look(explored: Exploration, call: Call) -> int:
    """The last test that read its cell and let it in, or 0. A missing mark belongs after that."""
    run, steps = explored.run, _admission(explored, call)
    tests = [at for at in _looks(explored, call, steps) if run.tests[at]]
    has_entered = call in explored.walk.explorers
    return run.sites[explored.search.own_step(tests[-1])] if tests and has_entered else 0


def _guards(explored: Exploration, call: Call) -> list[int]:
    """The lines that let a call in, its caller's and its own: first those that read its cell."""
    run, steps = explored.run, _admission(explored, call)
    testing = [at for at in reversed(steps[1:]) if run.tests[at]]
    return [run.sites[at] for at in (*_looks(explored, call, steps), *testing)]


def _admission(explored: Exploration, call: Call) -> range:
    """The steps from its caller's turning to its cell, until it goes on from there."""
    first = explored.since(call, call.start, explored.places[call])
    return range(first, explored.walk.explorers.get(call, call.start) + 1)


def _looks(explored: Exploration, call: Call, steps: range) -> list[int]:
    reads = between(explored.run.reads, steps.start, steps.stop - 1)
    return [each.step for each in reads if (each.row, each.col) == explored.places[call]]


def goes_round(explored: Exploration) -> Iterator[Finding]:
    """The cell was not marked, or the mark was taken off, or it was not heeded."""
    run, places = explored.run, explored.places
    waiting = [call for call in explored.tries if call.end is None]
    visits = Counter(places[call] for call in waiting)
    cell = next((x for x in visits if visits[x] >= _TOO_OFTEN), None)
    if not cell:
        return
    first, again = [call for call in waiting if places[call] == cell][:2]
    circle = [
        "({},{})".format(*places[x]) for x in waiting if first.start <= x.start <= again.start
    ]
    if len(circle) > _CELLS_SHOWN + 1:
        circle[_CELLS_SHOWN:-1] = ["…"]
    marks, suspects = _marks(explored, first, again), _guards(explored, again)
    undone = [x for x in marks[1:] if x.thing is marks[0].thing and x.new == marks[0].old]
    if not marks:
        cause, why = "never-marks", message("fault.never_marked", cell=cell)
        explores = explored.walk.explorers.get(again, again.start)
        steps = range(explored.since(again, again.start, cell) + 1, explores)
        before = sorted(steps, key=lambda at: abs(at - again.start))
        suspects[:0] = [run.sites[at] for at in before if _is_plain(run, at)][:3]
    elif undone:
        cause, line = "wrong-mark", run.site_at(undone[0].step).line
        why = message("fault.mark_undone", cell=cell, line=line)
        suspects.insert(0, run.sites[undone[0].step])
    else:
        cause, line = "enters-marked-cell", run.site_at(marks[0].step).line
        why = message("fault.mark_ignored", cell=cell, line=line)
        suspects.insert(1, run.sites[marks[0].step])
    said = message("fault.goes_round", cells=" → ".join(circle))
    site = 0 if marks else _last_look(explored, again)
    yield finding(run, cause, site, again.start, joined(said, why), suspects=suspects, cell=cell)


def _is_plain(run: Run, step: int) -> bool:
    return run.kinds[step] == LINE and not run.tests[step] and run.kinds[step + 1] != CALL


def _marks(explored: Exploration, first: Call, again: Call) -> list[Change]:
    """Those made on a cell between two entries, in a container that the search consults."""
    walk, parent = explored.walk, explored.search.parent.get(first, first)
    grids = {read.grid for reads in walk.reads.values() for read in reads}
    consulted = {row for grid in grids for row in items_of(grid, again.start) or ()}
    consulted |= {fact.right for facts in walk.comparisons.values() for fact in facts}
    made = (x for call in {parent, first} for x in walk.marks(call, explored.places[first]))
    marks = (each for each in made if each.step < again.start and each.thing in consulted)
    return sorted(marks, key=lambda each: each.step)
