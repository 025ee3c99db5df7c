"""What the source says that a run does not: its functions, and its calls as they are written."""

import functools
from collections.abc import Iterable, Iterator

from backtrail.run.model import Call, Function, Program, Run, Site
from backtrail.syntax.nodes import Node, parse


def tree_of(program: Program, file: int) -> Node:
    return parse(program.language, program.sources[file], file)


def nodes_of(program: Program, *kinds: str) -> Iterator[Node]:
    for file in range(len(program.sources)):
        yield from _all_in(tree_of(program, file), kinds)


@functools.lru_cache(maxsize=256)
def _all_in(tree: Node, kinds: tuple[str, ...]) -> list[Node]:
    return list(tree.find(*kinds))


def nodes_at(program: Program, place: Site, *kinds: str) -> list[Node]:
    """Those that begin on this line."""
    return [x for x in _all_in(tree_of(program, place.file), kinds) if x.line == place.line]


def definition_of(program: Program, function: Function) -> Node:
    """One that cannot be found, such as a lambda with no name, is empty."""
    place = program.sites[function.site]
    around = (
        x for x in _all_in(tree_of(program, place.file), ("function",)) if place.line in x.lines
    )
    empty = Node("function", "", (0, 0), place, "")
    return max(around, key=lambda each: (each.name == function.name, each.line), default=empty)


def lines_of(program: Program, function: Function) -> list[Site]:
    node = definition_of(program, function)
    return [Site(node.place.file, line) for line in node.lines]


def calls_in(program: Program, function: Function, name: str = "") -> list[Node]:
    """The calls in its body to `name`, or else to itself."""
    calls = definition_of(program, function).find("call")
    return [each for each in calls if each.name == (name or function.name)]


def copies_of(program: Program, function: Function) -> list[Function]:
    """Others with its parameters and nearly all its calls, as `findWay2` has `findWay`'s."""
    alike = [x for x in program.functions if x.parameters == function.parameters]
    names = {each.name for each in alike}
    if len(names) < 2:
        return []

    def branches(each: Function) -> set[tuple[str, ...]]:
        calls = (call for name in names for call in calls_in(program, each, name))
        return {tuple(x.text.replace(" ", "") for x in call.arguments) for call in calls}

    own = branches(function)
    others = (each for each in alike if each.name != function.name)
    return [each for each in others if len(own & branches(each)) > max(len(own) - 2, 1)]


def written_arguments(run: Run, call: Call) -> list[dict[str, Node]]:
    """For each call on its line that may be this one, what is given for each parameter."""
    names = call.function.parameters[call.function.has_receiver :]
    written = nodes_at(run.program, run.program.sites[call.site], "call")
    given = (each.arguments for each in written if each.name == call.function.name)
    return [dict(zip(names, each, strict=True)) for each in given if len(each) == len(names)]


def offset_of(node: Node) -> tuple[str, int | None]:
    """`row - 1` is ("row", -1), and `row` is ("row", 0). That of `row + step` is not known."""
    node = node.bare
    if node.kind != "binary" or node.operator not in ("+", "-"):
        return node.text, 0
    left, right = node.parts[0], node.parts[-1].bare.number
    return left.text, right and (right if node.operator == "+" else -right)


def is_given_one_less(run: Run, call: Call, parameter: int) -> bool:
    """Whether that argument is written as `n - 1`."""
    name = call.function.parameters[parameter]
    return any(offset_of(each[name])[1] == -1 for each in written_arguments(run, call))


def is_never_called(program: Program, function: Function) -> bool:
    """Nothing outside its own body names it. A prototype does not count."""
    own = definition_of(program, function)
    naming = (each for each in nodes_of(program, "name") if each.name == function.name)
    return all(own in x.ancestors or x.parent.kind == "function_declarator" for x in naming)


def first_calls(program: Program) -> list[Node]:
    """The calls to what is recorded that the main program leads to."""
    recorded = {each.name for each in program.functions if not each.is_helper}
    by_caller: dict[str, list[Node]] = {}
    for call in nodes_of(program, "call"):
        caller = call.enclosing("function")
        if caller and caller.name == "__init__":
            caller = caller.enclosing("class_definition")
        by_caller.setdefault(caller.name if caller else "", []).append(call)
    calls = by_caller.pop("" if program.language == "python" else "main", [])
    for call in calls:  # it grows by the calls in each function that is called
        if call.name not in recorded:
            calls += by_caller.pop(call.name, [])
    return [each for each in calls if each.name in recorded]


def _variable_for(run: Run, call: Call) -> tuple[str, Node] | None:
    """The one that is declared to hold its result, and the function that it belongs to."""
    written = nodes_at(run.program, run.program.sites[call.site], "call")
    for node in (each for each in written if each.name == call.function.name):
        holder, function = node.parent, node.enclosing("function")
        if function and holder.kind == "assignment" and holder.parent.kind == "declaration":
            return holder.name, function
    return None


def is_result_read(run: Run, call: Call) -> bool:
    """It is neither thrown away, nor put in a variable that its function never names again."""
    if not (variable := _variable_for(run, call)):
        return run.is_result_used(call)
    name, function = variable
    return sum(each.text == name for each in function.find("name")) > 1


def is_only_tested(run: Run, call: Call) -> bool:
    """The call is a whole condition, so any number but 0 does as well as another."""
    for node in nodes_at(run.program, run.program.sites[call.site], "if"):
        test = node.parts[0].bare
        test = test.parts[0].bare if test.operator in ("!", "not") else test
        if test.kind == "call" and test.name == call.function.name:
            return True
    return False


def succeeds_with_zero(program: Program, function: Function) -> bool:
    """As C's own functions do: it passes a child's 0 up at once, and ends with another number."""
    returns = definition_of(program, function).find("return")
    last = [x.bare.number for each in returns for x in each.parts][-1:]
    calls = calls_in(program, function)
    return bool(calls) and any(last) and all(map(_passes_zero_up, calls))


def _passes_zero_up(call: Node) -> bool:
    test, holder = call.parent, call.enclosing("if")
    branch = holder.part("consequence") if holder else None
    if not branch or test.operator != "==" or test.parts[-1].number != 0:
        return False
    return [x.bare.number for each in branch.find("return") for x in each.parts] == [0]


def tests_of_result(run: Run, call: Call) -> list[Node]:
    """The `if` that makes the call, or those that test nothing but the variable for its result."""
    if not (variable := _variable_for(run, call)):
        return nodes_at(run.program, run.program.sites[call.site], "if")
    name, function = variable
    return [each for each in function.find("if") if each.parts[0].names == {name}]


def tests_two_equalities(nodes: Iterable[Node]) -> bool:
    """Whether one of them is like `row == 5 and col == 6`."""
    joined = (x for x in nodes if x.kind == "binary" and x.operator in ("and", "&&"))
    return any(all(x.bare.operator == "==" for x in each.parts) for each in joined)


def comparisons_at(program: Program, site: int) -> list[Node]:
    """The source of a recorded comparison. Its line may hold the same one twice."""
    place = program.sites[site]
    test = "".join(place.test.split())  # Python's has been spaced out anew
    return [x for x in nodes_at(program, place, "binary") if "".join(x.text.split()) == test]


def follows_eager_and(program: Program, site: int) -> bool:
    """The second half of `row == 5 & col == 6`, which is asked even if the first is false."""
    place = program.sites[site]
    joined = (x for x in nodes_at(program, place, "binary") if x.operator == "&")
    return any(each.parts[-1].bare.text == place.test for each in joined)


def only_sets_a_flag(program: Program, place: Site) -> bool:
    """As `if (...) found = true;` does, in a function that also tests `found`."""
    bodies = filter(None, (each.part("consequence") for each in nodes_at(program, place, "if")))
    deeds = [x for each in bodies for x in each.find("assignment", "call", "return", "jump")]
    if len(deeds) != 1 or deeds[0].kind != "assignment":
        return False
    flag, *_, value = deeds[0].parts
    function = flag.enclosing("function") or flag
    tested = {name for x in function.find() if x.role == "condition" for name in x.names}
    return flag.text in tested and value.text in ("true", "True", "1")


def raises_at(program: Program, place: Site) -> bool:
    calls = nodes_at(program, place, "call")
    return bool(nodes_at(program, place, "raise")) or any(x.name == "assert" for x in calls)


def names_set_by(node: Node) -> set[str]:
    """What it assigns to, and what a call could change: its object, and what it is handed whole."""
    if node.kind in ("assignment", "update"):
        return node.parts[0].names
    if node.kind != "call":
        return set()
    callee = node.parts[0]
    changed = [each for each in node.arguments if each.kind in ("name", "member", "unary")]
    if callee.kind == "member":
        changed.append(callee.parts[0])
    elif callee.role == "object":
        changed.append(callee)
    elif node.name == "len":
        return set()
    return {name for each in changed for name in each.names}


def cells_tested_outside(program: Program) -> Iterator[tuple[tuple[int, int], Node]]:
    """Each `grid[1][0]` in the test of an `if` that is in no recorded function."""
    recorded = {definition_of(program, each) for each in program.functions}
    tests = (x.parts[0] for x in nodes_of(program, "if") if recorded.isdisjoint(x.ancestors))
    for node in (x for each in tests for x in each.find("index") if x.parts[0].kind == "index"):
        row, col = (each.parts[-1].bare.number for each in (node.parts[0], node))
        if row is not None and col is not None and min(row, col) >= 0:
            yield (row, col), node
