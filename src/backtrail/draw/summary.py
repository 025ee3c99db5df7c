"""A solution in words."""

import numpy as np

from backtrail.maze.solution import Solution
from backtrail.messages import say, sentences


def describe_result(solution: Solution) -> str:
    if not solution.solved:
        dead_ends = say("summary.gave_up", dead_ends=solution.dead_ends) if solution.order else ""
        return sentences(say("summary.no_route", closest=solution.closest), dead_ends)
    moves, rooms = solution.move_count, ""
    if solution.maze._origin.rooms:
        rooms = say("summary.rooms", rooms=int(np.all(solution.path & 1, axis=1).sum()))
    if solution.order:
        result = say(
            "summary.backtracked", order=solution.order, moves=moves, dead_ends=solution.dead_ends
        )
    else:
        result = say(
            "summary.diagonal" if solution._diagonal else "summary.shortest",
            moves=moves,
            cost=solution.cost,
        )
    return sentences(result, rooms)
