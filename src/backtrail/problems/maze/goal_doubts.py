"""Doubts and caveats about a goal, which should be one open cell that a search can get to."""

from backtrail.maze.course import STEPS, Cell, beside, reach
from backtrail.messages import Message, message
from backtrail.problems.answer import Fault
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.contract.goals import bound_at_goal
from backtrail.problems.maze.layout import Layout
from backtrail.problems.maze.misreading import extent_of
from backtrail.problems.maze.tries import Exploration
from backtrail.problems.maze.typed import typed_maze
from backtrail.problems.maze.wall_list import corner_to_corner
from backtrail.problems.positions import offset
from backtrail.syntax.counters import has_typed_depth_limit


def other_goal(layout: Layout, board: MazeBoard) -> Fault | None:
    """On this trial, it stops somewhere else."""
    for cell in (each.cell for each in board.goal.arrivals if each.cell not in layout.goals):
        got = message("mazes.other_goal", cell=cell)
        return Fault(message("mazes.one_goal"), got, is_sure=False)
    return None


def odd_ends(layout: Layout, typed: str) -> Fault | None:
    """A start or a goal that would spoil every trial, whatever its walls."""
    if not layout.goals.isdisjoint((layout.start, *beside(layout.start))):
        return Fault(message("mazes.far_goal"), message("mazes.near_goal"), is_sure=False)
    if _is_inverted(layout):
        return Fault(message("mazes.open_ends"), message("mazes.inverted"), is_sure=False)
    if not layout.board.entered:
        got = message("mazes.walled_start", cell=layout.start)
        return Fault(message("mazes.open_ends"), got, is_sure=False)
    if _just_misses_corner(layout) and not _may_read_goal(typed):
        got = message("mazes.beside_corner", cell=min(layout.goals))
        return Fault(message("mazes.corner", cell=layout.far_corner), got, is_sure=False)
    if (corner := corner_beside_start(layout)) and not _may_read_goal(typed):
        got = message("mazes.start_beside_corner", cell=layout.start)
        return Fault(message("mazes.first_corner", cell=corner), got, is_sure=False)
    room = layout.room
    if not room or room.goal.arrivals or Exploration(room).course.shortest:
        return None
    is_sure = _has_searched(layout, room) and _is_out_of_reach(layout, room, typed)
    is_sure |= not typed and _tries_no_other_cell(room)
    return Fault(message("mazes.any_goal"), message("mazes.never_arrives"), is_sure)


def walled_goal_caveats(layout: Layout) -> list[Message]:
    """Many exercises promise an open goal, so trusting in that is no fault."""
    is_plain = all(map(layout.is_floor, layout.goals))
    room = layout.board_in((layout.own | layout.free) - layout.goals) if is_plain else None
    if not room:
        return [message("mazes.ends_open")]
    line = layout.board.walk.run.program.sites[layout.board.goal.site].line
    # The test for a wall may pass for a goal test, where the goal is the only wall.
    arrivals = (x for x in room.goal.arrivals if room.walk.run.site_at(x.step).line == line)
    trust = [message("mazes.trusts_goal", cell=each.cell, line=line) for each in arrivals]
    return [*trust[:1], message("mazes.start_open")]


def _is_inverted(layout: Layout) -> bool:
    """Its own maze has no route, but has one if its walls are floor."""
    board, start = layout.board, layout.start
    goals = [] if board.goal.arrivals else filter(board.is_wall, board.goal.cells)
    # The start may have been marked beforehand.
    firsts = [start] if board.ground.counts[board.ground.at(start)] > 1 else beside(start)
    return any(board.ground.joins(x, each) for each in goals for x in firsts)


def _just_misses_corner(layout: Layout) -> bool:
    """Its goal is one cell from an open far corner, which may be a slip."""
    if len(layout.goals) != 1 or not layout.free:
        return False
    if not any(map(layout.board.holds, layout.goals)):
        return False  # it leaves the maze by that corner, or else never arrives
    is_beside = not layout.goals.isdisjoint(beside(layout.far_corner))
    # With a size that is one too small, it never sees the last row or the last column.
    [goal], (row, col) = layout.goals, layout.far_corner
    seen = (*layout.board.entered_cells, goal)
    is_beside |= goal == (row - 1, col - 1) and all(x < row and y < col for x, y in seen)
    return is_beside and layout.far_corner in layout.own and not layout.has_usual_goal


def corner_beside_start(layout: Layout) -> Cell | None:
    """Its goal is the last cell, and its start is one cell from the first, which is open."""
    start, cells = layout.start, layout.interior
    if start not in cells or layout.goals != {max(cells)}:
        return None
    letters = (x for x in layout.board.walk.search.root.arguments if x in [*STEPS])
    if any(STEPS[each] == offset(start, min(cells)) for each in letters):
        return None  # its first call is told of the step from that corner
    is_plain = layout.is_floor(start) and layout.is_floor(min(cells))
    return min(cells) if is_plain and min(cells) in beside(start) else None


def _may_read_goal(typed: str) -> bool:
    """Not if all that was typed is a grid and its size."""
    maze = typed_maze(typed)
    return bool(typed) and not (maze and len(maze.numbers) <= 2)


def _has_searched(layout: Layout, room: MazeBoard) -> bool:
    search, entered = room.walk.search, room.entered_cells
    if entered and search.result(search.root) is True:
        return True
    return len(entered) > 1 and bool(search.root.end or entered >= layout.free)


def _tries_no_other_cell(room: MazeBoard) -> bool:
    """Each step is off the grid, or is no step at all. Then no wall has a say."""
    walk = room.walk
    read = ((x.row, x.col) for reads in walk.reads.values() for x in reads if not walk.is_far(x))
    tried = {*filter(room.holds, (*room.places.values(), *read))}
    return bool(room.entered and walk.search.root.end) and tried == {walk.start}


def _is_out_of_reach(layout: Layout, room: MazeBoard, typed: str) -> bool:
    """Whether the program itself, and not its input, keeps it from its goal."""
    is_off_grid = not any(map(room.holds, room.goal.cells))
    return bool(
        (is_off_grid and not _may_read_goal(typed))
        or _cannot_cross(layout, room)
        or _shuns_a_way(layout, room)
        or bound_at_goal(room)
        or _is_smaller_than_typed(room, typed)
    )


def _cannot_cross(layout: Layout, room: MazeBoard) -> bool:
    """Its ways do not lead from a corner of an empty room to the far one."""
    explored, cells = Exploration(room), {*layout.interior}
    is_spelled = all(each.way for each in explored.written)
    ways = tuple(explored.written_ways if is_spelled else explored.ways)
    if len(ways) < 2 or len(cells.intersection(beside(layout.start))) != 2:
        return False
    return layout.far_corner not in reach(cells.__contains__, layout.start, ways)


def _shuns_a_way(layout: Layout, room: MazeBoard) -> bool:
    """It never once goes one of its own ways, and so leaves a part of an empty room unseen."""
    explored, search = Exploration(room), room.walk.search
    if not search.root.end or has_typed_depth_limit(search.run.program, search.root.function):
        return False
    steps = (x for x in search.parent.items() if x[0] in room.entered)
    taken = {explored.way_to(parent, room.places[call]) for call, parent in steps}
    unseen = layout.free - room.entered_cells
    shunned = explored.style - taken
    return any(unseen.intersection(beside(each, shunned)) for each in room.entered_cells)


def _is_smaller_than_typed(room: MazeBoard, typed: str) -> bool:
    """Its goal is the far corner, and it walks all of an empty room but a row or a column."""
    listed, walked = corner_to_corner(typed), extent_of(room.entered_cells)
    if not listed or len(room.entered_cells) != walked[0] * walked[1]:
        return False
    return sum(listed.size) - sum(walked) in (1, 2) and min(walked) > 1
