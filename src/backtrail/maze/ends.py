"""Where to start and stop when nobody says."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from backtrail.errors import bad_input
from backtrail.maze.grid import Cell, Goal, Maze, cell_list, open_cell, open_goals
from backtrail.maze.jit import Array
from backtrail.messages import say


class Ends(NamedTuple):
    start: Cell
    goals: tuple[Cell, ...]
    start_rule: str  # the catalogue's key for how it was chosen
    goal_rule: str

    def describe(self, reached: Cell | None = None) -> str:
        start_rule, rule = say(self.start_rule), say(self.goal_rule)
        if len(self.goals) > 1:
            rule = say("summary.one_of", count=len(self.goals), rule=rule)
        key = "summary.same_rule" if rule == start_rule else "summary.ends"
        return say(
            key, start=self.start, goal=reached or self.goals[0], start_rule=start_rule, rule=rule
        )


def choose_ends(maze: Maze, start: Cell | None = None, goal: Goal | None = None) -> Ends:
    """Given cells win; then the maze's marks; then openings in the outer wall; then corners."""
    start_given, goal_given = maze._origin.given
    start_rule = "rule.given" if start_given or start is not None else "rule.marked"
    goal_rule = "rule.given" if goal_given or goal is not None else "rule.marked"
    start = maze.start if start is None else open_cell(maze, start, "cell.start")
    goals = maze.goals if goal is None else open_goals(maze, goal)
    if start and goals:
        return Ends(start, goals, start_rule, goal_rule)

    gaps = maze._origin.openings
    if gaps is None:
        gaps = openings(maze.walls)
    others = _not_beside(gaps, [start] if start else list(goals), maze._origin.corridor - 1)
    if not start:
        if others and (len(gaps) == 2 or (goals and len(others) == 1)):
            entrance = others.pop(0)
            start, start_rule = entrance[len(entrance) // 2], "rule.opening"
        else:
            others = []
            start, start_rule = _corner(maze, 0, not gaps), "rule.corner"
    if not goals and others:
        goals, goal_rule = tuple(cell for gap in others for cell in gap), "rule.opening"
    elif not goals:
        goals, goal_rule = (_corner(maze, 1, not gaps),), "rule.corner"
    return Ends(start, goals, start_rule, goal_rule)


def openings(walls: Array) -> list[list[Cell]]:
    """The runs of open cells along the grid's edge, in reading order."""
    rows, cols = walls.shape
    across, down = np.arange(cols), np.arange(1, rows)
    sides: list[tuple[ArrayLike, ArrayLike]] = [(0, across), (down, cols - 1)]
    is_ring = rows > 1 and cols > 1
    if is_ring:
        sides += [(rows - 1, across[-2::-1]), (down[-2::-1], 0)]
    edge = np.concatenate([np.column_stack(np.broadcast_arrays(*side)) for side in sides])
    closed = walls[edge[:, 0], edge[:, 1]]
    if is_ring:  # begin at a wall, so that no run is cut in two
        first_wall = int(closed.argmax())
        edge, closed = np.roll(edge, -first_wall, axis=0), np.roll(closed, -first_wall)
    bounds = np.flatnonzero(np.diff(closed, prepend=True, append=True)).reshape(-1, 2)
    return sorted((cell_list(edge[begin:end]) for begin, end in bounds), key=min)


def _not_beside(gaps: list[list[Cell]], taken: list[Cell], reach: int) -> list[list[Cell]]:
    if not reach:
        return list(filter(set(taken).isdisjoint, gaps))
    return [
        gap
        for gap in gaps
        if all(max(abs(gap[0][0] - row), abs(gap[0][1] - col)) > reach for row, col in taken)
    ]


def _corner(maze: Maze, which: int, walled: bool) -> Cell:
    """The top left (0) or bottom right (1) cell, within the outer wall if there is one."""
    if maze._origin.corridor > 1:
        raise bad_input("maze.no_ends")
    top, left, bottom, right = (margin + walled for margin in maze._origin.inset)
    cell = [(top, left), (maze.rows - 1 - bottom, maze.cols - 1 - right)][which]
    if maze._padded[cell[0] + 1, cell[1] + 1]:
        key = "maze.default_on_one" if maze._origin.digits else "maze.default_on_wall"
        raise bad_input(key, role=say(("cell.start", "cell.goal")[which]), cell=cell)
    return cell
