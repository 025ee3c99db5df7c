"""A bug may hide the puzzle from a run. Then it is known by how its calls are written."""

from backtrail.run.model import Function, Program
from backtrail.syntax.written import calls_in, offset_of


def is_written_as_towers(program: Program, function: Function) -> bool:
    """It passes one parameter less 1, and the others in another order.

    One such call is enough if it has three to turn, since a bug may have lost or spoilt the second.
    """
    names = function.parameters[function.has_receiver :]
    calls = [[*map(offset_of, each.arguments)] for each in calls_in(program, function)]
    orders = [tuple(name for name, _ in each) for each in calls]
    kept = [each for each in orders if sorted(each) == sorted(names)]
    turned = [each for each in kept if each != names]
    has_three = any([offset for _, offset in each].count(0) == 3 for each in calls)
    is_nearly_kept = all(len({*each} & {*names}) >= len(names) - 1 for each in orders)
    is_enough = len(turned) == 2 or (
        len(turned) == 1 and len(calls) < 3 and is_nearly_kept and has_three
    )
    return is_enough and bool(shrinking_parameters(program, function))


def shrinking_parameters(program: Program, function: Function) -> set[str]:
    """Those that it passes on to itself less 1."""
    given = {offset_of(x) for call in calls_in(program, function) for x in call.arguments}
    return {name for name in function.parameters if (name, -1) in given}
