"""A maze may have a rule of its own, which no judge knows. Then a fault is only a doubt."""

from collections import Counter
from collections.abc import Iterator

from backtrail.messages import Message, message
from backtrail.problems.maze.board import MazeBoard
from backtrail.problems.maze.walk import Walk
from backtrail.run.model import ORDERINGS
from backtrail.run.showing import shown
from backtrail.run.values import GONE
from backtrail.syntax.counters import has_typed_depth_limit
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import calls_in, comparisons_at, definition_of

_CALLS_SAMPLED = 200


def own_rule(board: MazeBoard) -> Message | None:
    """Keys, coins, guards and trapdoors; several floors; or steps that are limited or weighed."""
    walk = board.walk
    program, function = walk.run.program, walk.search.root.function
    if special := _special_values(board):
        return message("mazes.special", value=shown(walk.run, special[0], walk.search.first))
    if has_typed_depth_limit(program, function):
        return message("mazes.typed_limit")
    for cell in definition_of(program, function).find("index"):
        if cell.parts[0].kind == "index" == cell.parts[0].parts[0].kind and _is_tested(cell):
            return message("mazes.three_indexes", cell=cell.text)
    for at, name in _tallies(walk):
        given = (x.bare for call in calls_in(program, function) for x in call.arguments[at:][:1])
        sums = (each.parts for each in given if each.kind == "binary" and each.operator == "+")
        if any(own.text == name and added.number is None for own, added in sums):
            return message("mazes.weighs", name=name)
    return None


def spent_budget(walk: Walk) -> str:
    """A parameter, such as its steps or its fuel, that has been on both sides of a bound."""
    program, function = walk.run.program, walk.search.root.function
    names = {name for _, name in _tallies(walk)}
    outcomes = {(x.site, x.holds) for x in walk.search.within(walk.run.comparisons) if names}
    for site, count in sorted(Counter(site for site, _ in outcomes).items()):
        if count == 2 and program.sites[site].operator in (*ORDERINGS, "=="):
            bounds = (x for x in comparisons_at(program, site) if _may_stop(x, function.name))
            sides = {side.text for each in bounds for side in each.parts}
            if spent := sides & names:
                return min(spent)
    return ""


def _is_tested(node: Node) -> bool:
    return any(each.role == "condition" for each in node.ancestors)


def _may_stop(test: Node, name: str) -> bool:
    """Whether a call, or the end of one, depends on it."""
    statement = next(each for each in test.ancestors if each.is_statement)
    calls = (each for each in statement.find("call") if each.name == name)
    return any((*calls, *statement.find("return", "jump")))


def _special_values(board: MazeBoard) -> list[object]:
    """Beside its walls and its floor, it goes through cells of another kind."""
    inner = {board.ground.at(each) for each in board.entered_cells - board.ends.keys()}
    floors = sorted(inner - {GONE}, key=board.ground.counts.__getitem__)
    return floors[:-1] if board.walls - {GONE, *floors} else []


def _tallies(walk: Walk) -> Iterator[tuple[int, str]]:
    """The numbers that it hands down and changes, but for its row and its column."""
    function = walk.search.root.function
    calls = [x for x in walk.search.calls[:_CALLS_SAMPLED] if x.function is function]
    for at, name in enumerate(function.parameters):
        values = [each.arguments[at] for each in calls]
        if any(type(each) is not int for each in values) or len({*values}) < 2:
            continue
        gaps = ({x.arguments[at] - walk.places[x][axis] for x in calls} for axis in (0, 1))
        if all(len(each) > 1 for each in gaps):
            yield at - function.has_receiver, name
