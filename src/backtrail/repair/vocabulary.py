"""The names and values of a program, from which an edit is made."""

import functools
import itertools
from collections import Counter

from backtrail.problems.grids import rows_of
from backtrail.run.model import Run
from backtrail.run.state import lasting_state
from backtrail.run.values import HeapObject, Value, parts_of
from backtrail.syntax.nodes import Node
from backtrail.syntax.reach import prints
from backtrail.syntax.variables import Variables
from backtrail.syntax.written import definition_of, nodes_of, offset_of

_CALLS_SAMPLED = 300
_ARITHMETIC = "+", "-", "<", "<=", ">", ">="


class Vocabulary:
    def __init__(self, run: Run) -> None:
        self.program = program = run.program
        self._visible = functools.cache(self._find_visible)
        self.is_python = program.language == "python"
        self.functions = [definition_of(program, each) for each in program.functions]
        self.recursive = {each.name for each in program.functions if not each.is_helper}
        own = [each for each in run.calls[:_CALLS_SAMPLED] if not each.function.is_helper]
        self.has_results = any(x.parts for each in self.searches for x in each.find("return"))
        self._has_grid = "][" in "".join(x.text for x in self.functions) or bool(run.reads)
        is_undefined = run.error and run.error.text.startswith("NameError")
        self.undefined = run.error.text.split("'")[1:2] if run.error and is_undefined else []
        self.usage = Variables(program)
        self.lasting = {each.name for each in lasting_state(run)}
        self.kinds = dict.fromkeys(self._used_as_numbers(), "int")
        """Each variable's: "grid", "list", "set", or the name of its type."""
        held = sorted(_held(run), key=lambda each: each[1] is None)  # which a default may be
        self.kinds |= {name: _kind(value, own[0].start) for name, value in reversed(held)}

    @property
    def searches(self) -> list[Node]:
        return [each for each in self.functions if each.name in self.recursive]

    def recursive_calls(self, node: Node) -> list[Node]:
        return [each for each in node.find("call") if each.name in self.recursive]

    def parameters(self, function: Node) -> list[str]:
        recorded = zip(self.functions, self.program.functions, strict=True)
        return next(
            (list(x.parameters[x.has_receiver :]) for node, x in recorded if node is function), []
        )

    def parameters_for(self, node: Node) -> list[str]:
        """The name that it is given, if the node is an argument of a recorded function."""
        call = node.parent.parent
        if node not in call.arguments:
            return []
        called, at = (x for x in self.functions if x.name == call.name), call.arguments.index(node)
        return [name for each in called for name in self.parameters(each)[at : at + 1]]

    def kinds_wanted_for(self, node: Node) -> list[str]:
        return [self.kinds[each] for each in self.parameters_for(node) if each in self.kinds]

    def variables(self, node: Node, *kinds: str) -> list[str]:
        """Those that can be used at this node, each as the program spells it: `self.path`."""
        visible = self._visible(node.enclosing("function"))
        # C lets a variable be read in its own declaration, where it has no value yet.
        declaration = node.enclosing("declaration")
        declared = declaration.parts if declaration else []
        unset = {each.name for each in declared if each.end > node.start}
        return [text for text, kind in visible if kind in kinds and text not in unset]

    def _find_visible(self, function: Node | None) -> list[tuple[str, str]]:
        others = {x for each in self.functions if each is not function for x in _locals(each)}
        own = _locals(function) if function else set()
        nodes = (x for each in (function, *self.functions) if each for x in each.find("name"))
        whole = (each.parent if _is_field(each) else each for each in nodes)
        usable = (x for x in whole if all(y in own or y not in others for y in x.names))
        found = {x.text: kind for x in usable if (kind := self.kind_of(x))}
        for names in self._declared_together:
            if "int" in map(found.get, names):  # a slip may be that `cols` is never used
                found |= {each: "int" for each in names if each not in found}
        return list(found.items())

    @functools.cached_property
    def _declared_together(self) -> list[list[str]]:
        """Outside any function, as in `int rows, cols;` and `rows, cols = ...`."""
        found = nodes_of(self.program, "declaration", "list")
        outer = (each for each in found if not each.enclosing("function"))
        setting = (each for each in outer if each.kind == "declaration" or each.role == "left")
        singles = ([x for x in each.parts if x.kind in ("name", "assignment")] for each in setting)
        return [[x.name for x in each if "[" not in x.text] for each in singles]

    def kind_of(self, node: Node) -> str:
        if node.number is not None or offset_of(node)[1]:
            return "int"
        return self.kinds.get(node.name, "") if node.kind in ("name", "member") else ""

    @functools.cached_property
    def cells(self) -> list[tuple[str, str]]:
        """The row and the column with which it most often names a cell."""
        found = (x for each in self.functions for x in each.find("index") if is_cell(x))
        pairs = Counter((x.parts[0].parts[-1].bare.text, x.parts[-1].bare.text) for x in found)
        lists = (x.parts for each in self.functions for x in each.find("list") if x.role != "left")
        pairs.update((x[0].text, x[1].text) for x in lists if len(x) == 2 and x[0].number is None)
        return [pair for pair, _ in pairs.most_common()] if self._has_grid else []

    @functools.cached_property
    def own_cell(self) -> tuple[str, str] | None:
        """`(i, j)`, if the cell that it names most is `(i + 1, j)`."""
        bare = [tuple(gist(x).removesuffix("+1").removesuffix("-1") for x in y) for y in self.cells]
        return next(((row, col) for row, col in bare[:1] if (row + col).isidentifier()), None)

    @functools.cached_property
    def tests_a_cell(self) -> bool:
        cells = (x for each in self.functions for x in each.find("index", "call") if is_cell(x))
        return any(x.role != "left" and not prints(line_of(x)) for x in cells)

    def cells_near(self, node: Node) -> list[tuple[str, str]]:
        """The call's own cell, or in a loop or a branch of the ways, the one that it goes to."""
        function = node.enclosing("function") or node
        around = (x for x in node.ancestors if x.kind in ("loop", "if") and self.recursive_calls(x))
        branch = next(around, None)
        given = {x.text for call in self.recursive_calls(branch or node) for x in call.find()}
        usable = {each.text for each in function.find() if each.start < node.end}
        cells = [each for each in self.cells if {*each} <= usable]
        if self.cells and not cells and function not in self.searches:
            numbers = [x for x in self.parameters(function) if self.kinds.get(x) == "int"]
            return list(itertools.pairwise(numbers))[:1]  # a helper has its own names for them
        if branch and branch.kind == "loop":
            given -= {name for each in function.find("parameters") for name in each.names}
            return [each for each in cells if {*each} <= given][:1]
        return sorted(cells, key=lambda each: not {*each} <= given)[:2]

    @functools.cached_property
    def symbols(self) -> list[str]:
        """The values that the program compares cells with, or puts in them."""
        inner = (x for each in self.functions for x in each.find("binary", "assignment"))
        uses = (*inner, *nodes_of(self.program, "binary", "assignment"))
        values = (
            x.parts[-1] for x in uses if x.operator in ("=", "==", "!=") and is_cell(x.parts[0])
        )
        return list(dict.fromkeys(each.text for each in values if self.is_constant(each)))

    def is_constant(self, node: Node) -> bool:
        """A literal, or a name that no recorded function sets."""
        if node.kind not in ("name", "member"):
            return node.kind in ("text", "truth") or node.number is not None
        return node.name.isupper() or node.name not in self._set_names

    @functools.cached_property
    def _set_names(self) -> set[str]:
        setting = (x for each in self.functions for x in each.find("assignment", "update"))
        return {x.parts[0].name for x in setting}.union(*map(_locals, self.functions))

    def truth(self, holds: bool) -> str:
        if self.is_python:
            return str(holds)
        is_counted = self.program.language == "c" and not any(nodes_of(self.program, "truth"))
        return str(int(holds)) if is_counted else str(holds).lower()

    def returning(self, holds: bool) -> str:
        return self.statement(f"return {self.truth(holds)}" if self.has_results else "return")

    def statement(self, code: str) -> str:
        return code if self.is_python else f"{code};"

    def guarded(self, test: str, statement: str, indent: str) -> str:
        if self.is_python:
            return f"if {test}:\n{indent}{self.indent_step}{statement}"
        return f"if ({test}) {statement}"

    @functools.cached_property
    def indent_step(self) -> str:
        bodies = ((x, x.parts[-1].parts) for x in self.functions if x.parts)
        steps = (lines[0].indent.removeprefix(x.indent) for x, lines in bodies if lines)
        return next(filter(None, steps), "    ")

    def sign(self, word: str) -> str:
        """For "and ", "or " and "not "."""
        return word if self.is_python else {"and ": "&& ", "or ": "|| ", "not ": "!"}[word]

    def _used_as_numbers(self) -> set[str]:
        """A run shows no macro, and no variable of `main`."""
        sums = (x for x in nodes_of(self.program, "binary") if x.operator in _ARITHMETIC)
        plain = (each for each in sums if not any(each.find("text")))
        sides = (x for each in (*plain, *nodes_of(self.program, "update")) for x in each.parts)
        settings = nodes_of(self.program, "assignment")
        numbered = (x.parts[0] for x in settings if x.value and x.value.number is not None)
        return {each.name for each in (*sides, *numbered) if each.kind == "name"}


def gist(code: str) -> str:
    """So that two spellings of one expression are equal."""
    return "".join(each for each in code if each not in " \t\n()")


def is_cell(node: Node) -> bool:
    """`grid[row][col]`, or `grid[row].charAt(col)`."""
    if node.kind == "call":
        return node.name == "charAt"
    return node.kind == "index" and node.parts[0].kind == "index"


def is_indexed(node: Node) -> bool:
    """As `grid` and `grid[row]` are, in `grid[row][col]`."""
    return node.parent.kind == "index" and node is node.parent.parts[0]


def line_of(node: Node) -> Node:
    """The condition or the statement that it is a part of."""
    holders = node, *node.ancestors
    return next((each for each in holders if each.role == "condition" or each.is_statement), node)


def _is_field(name: Node) -> bool:
    return name.parent.kind == "member" and name is name.parent.parts[-1]


@functools.lru_cache(maxsize=64)
def _locals(function: Node) -> set[str]:
    """Its parameters, and what it declares. `self` is the same in each method."""
    names = {x for each in function.find("parameters") for x in each.names}
    for each in function.find("declaration", "assignment", "loop"):
        is_new = each.kind == "declaration" or each.parent.kind == "declaration"
        target = each.part("left") or each.part("name") or each.part("declarator")
        if (
            target
            and target.kind in ("name", "list")
            and (is_new or function.text.startswith("def"))
        ):
            names |= target.names
    return names - {x for each in function.find("global_statement") for x in each.names} - {"self"}


def _held(run: Run) -> list[tuple[str, Value]]:
    calls = run.calls[:_CALLS_SAMPLED]
    found: list[tuple[str, Value]] = []
    for call in calls:
        found += zip(call.function.parameters, call.arguments, strict=True)
        found += (each[1:] for each in call.assignments or ())
    for thing in (*run.shared, *(x for call in calls[:1] for x in call.arguments)):
        if type(thing) is HeapObject and thing.kind == "object":
            found += parts_of(thing, calls[0].start).items()
    return found


def _kind(value: Value, step: int) -> str:
    if type(value) is not HeapObject:
        return type(value).__name__
    if value.kind == "list" and rows_of(value, step) and not value.is_resized:
        return "grid"
    return value.name if value.kind == "object" else value.kind
