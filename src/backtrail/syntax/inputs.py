"""Where a program's input enters it."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from backtrail.run.model import Call, Program, Run, Site, Source
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import lines_of, nodes_at, nodes_of, written_arguments

_SCANS = "scanf", "scanf_s"
_READS = *_SCANS, "input", "gets", "gets_s", "readln"
_SCANNERS = "nextInt", "nextLong", "nextLine", "readLine", "readline"
_CALLED_UNNAMED = "main", "_tmain", "run", "__init__"
_READS_NUMBER = "int", "eval", "nextInt", "nextLong", "parseInt"


class Literal(NamedTuple):
    """A whole number in the source."""

    node: Node
    name: str  # of the variable or the constant that it sets; "" if it is an argument

    def replaced(self, program: Program, value: int) -> tuple[Source, str]:
        source = program.sources[self.node.place.file]
        return source, f"{source.text[: self.node.start]}{value}{source.text[self.node.end :]}"


def reads_input(program: Program) -> bool:
    return any(_readers(program))


def main_reads_input(program: Program) -> bool:
    """Not in a function that nothing else names, which is left over from another version."""
    uses = Counter(each.name for each in nodes_of(program, "name"))
    for node in _readers(program):
        holder = node.enclosing("function")
        name = holder.name if holder else ""
        if uses[name] != 1 or name in _CALLED_UNNAMED:
            return True
    return False


def _readers(program: Program) -> Iterator[Node]:
    if program.language != "java" or _asks_its_scanner(program):
        yield from filter(_reads, nodes_of(program, "call", "name"))


def _asks_its_scanner(program: Program) -> bool:
    """Many Java programs open one out of habit, and ask nothing of it."""
    calls = [each.name for each in nodes_of(program, "call")]
    calls += (each.parts[-1].text for each in nodes_of(program, "method_reference"))
    return any(each.startswith(("next", "read", "lines")) for each in calls)


def _reads(node: Node) -> bool:
    if node.kind == "call":
        return node.name in _READS or (node.name == "getchar" and _is_digit_by_digit(node))
    if node.name == "cin":  # `cin.get()` only waits for Enter
        return node.parent.name == "getline" or node.parent.kind not in ("member", "import")
    return node.name == "stdin" or (node.name == "in" and "System" in node.parent.names)


def _is_digit_by_digit(getchar: Node) -> bool:
    """Most programs call it only to wait for Enter."""
    return getchar.parent.kind == "assignment" and getchar.enclosing("loop") is not None


def is_read_into(name: Node) -> bool:
    """As in `scanf("%d", &n)` and `cin >> n`."""
    operator = name.parent.operator
    if operator == "&":
        call = name.enclosing("call")
        return call is not None and call.name in _SCANS
    return operator == ">>" and "cin" in name.parent.names and name.name != "cin"


def typed_names(program: Program) -> set[str]:
    """The variables that get their values from the input."""
    scanned = {each.name for each in nodes_of(program, "name") if is_read_into(each)}
    for each in nodes_of(program, "assignment"):
        if each.value and any(x.name in (*_READS, *_SCANNERS) for x in each.value.find("call")):
            scanned |= each.parts[0].names
    return scanned


def reads_a_number_above(program: Program, place: Site) -> bool:
    """Or in a function that is called above, and is written further down."""
    nodes = [x for x in nodes_of(program, "call", "name") if x.place.file == place.file]
    above = [each for each in nodes if each.line <= place.line]
    called = {each.name for each in above if each.kind == "call"}
    for function in nodes_of(program, "function"):
        if function.name in called and place.line not in function.lines:
            above += function.find("call", "name")
    return not {*above}.isdisjoint(number_reads(program))


def number_reads(program: Program) -> list[Node]:
    nodes = nodes_of(program, "call", "name") if reads_input(program) else ()
    return [x for x in nodes if (x.name in _READS_NUMBER if x.kind == "call" else is_read_into(x))]


def scans_at(program: Program, place: Site) -> bool:
    """Whether the line asks a Java `Scanner` for more."""
    names = [each.name for each in nodes_at(program, place, "call")]
    return any(each.startswith("next") for each in names) and "iterator" not in names


def takes_arguments(program: Program) -> bool:
    firsts = {(x.parts[0].name, x.parts[-1].bare.number) for x in nodes_of(program, "index")}
    mains = (x for x in nodes_of(program, "function") if x.name == "main")
    given = (x for each in mains for x in each.find("parameters") if program.language == "java")
    return bool(firsts & {("argv", 1), ("args", 0), *((x, 0) for y in given for x in y.names)})


def recursion_lines(program: Program) -> set[Site]:
    return {place for each in program.functions for place in lines_of(program, each)}


def uses_outside(program: Program, name: str) -> list[Node]:
    """Where it is named, but for the recorded functions and their prototypes."""
    inside = recursion_lines(program)
    naming = (x for x in nodes_of(program, "name") if x.name == name and x.place not in inside)
    return [x for x in naming if not (x.enclosing("parameters") and x.enclosing("declaration"))]


def literals_of(program: Program, value: int) -> Iterator[Literal]:
    """Where this number is given all by itself to a name or a function, outside the recursion."""
    inside = recursion_lines(program)
    for node in nodes_of(program, "number"):
        holder = node.parent
        if node.number != value or node.place in inside:
            continue
        if holder.kind in ("arguments", "dimensions_expr"):  # Java's arrays know their lengths
            yield Literal(node, "")
        elif node is holder.value and holder.name and holder.operator in ("=", ":", "#define"):
            yield Literal(node, holder.name)


def unset_argument(run: Run, call: Call, parameter: int | None) -> str:
    """The variable that is given for it, if that is declared in C's way and named nowhere else."""
    if parameter is None or run.program.language not in ("c", "cpp"):
        return ""
    for written in written_arguments(run, call):
        uses = uses_outside(run.program, name := written[call.function.parameters[parameter]].text)
        if len(uses) == 2 and uses[0].parent.kind == "declaration" and not uses[0].parent.value:
            return name
    return ""
