"""Small changes within a statement. Each is offered every node, and gives its best first."""

import itertools
from collections.abc import Iterator

from backtrail.repair.vocabulary import Vocabulary, is_cell, is_indexed, line_of
from backtrail.run.model import COMPARISONS
from backtrail.syntax.edits import Change, Splice, applied, replaced, wrapped
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import offset_of

_OPERATORS = {
    "==": "!= <= >=", "!=": "== < >", "<": "<= > >=", "<=": "< >= ==", ">": ">= < <=", ">=": "> <=",
    "+": "-", "-": "+", "+=": "-= =", "-=": "+=", "++": "--", "--": "++", "*": "+", "/": "-",
    "//": "-", "&&": "||", "||": "&&", "and": "or", "or": "and", "not in": "in", "in": "not_in",
    "break": "continue", "continue": "break", "elif": "if", "while": "if",
}  # fmt: skip
_TRUTHS = {"true": "false", "false": "true", "True": "False", "False": "True"}
_LONGEST_LIST = 8


def other_operator(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind == "unary" and node.operator == "+":
        yield replaced(node.children[0], "-")
    if node.kind not in ("binary", "assignment", "update", "jump", "if", "loop") or _joins_texts(
        node
    ):
        return
    for sign in (each for each in node.children if each.kind == "sign"):
        others = _OPERATORS.get(sign.text, "").split()
        if sign.text == "=" and node.parent.kind in ("group", "binary"):
            others = ["=="]
        yield from (replaced(sign, each.replace("_", " ")) for each in others)


def as_assignment(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A comparison that stands alone does nothing, so it is never meant."""
    if node.kind == "binary" and node.operator == "==" and node.parent.kind == "statement":
        yield replaced(node.children[1], "=")


def _joins_texts(node: Node) -> bool:
    return node.operator == "+" and any(x.kind == "text" or _joins_texts(x) for x in node.parts)


def other_truth(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind == "truth" and node.text in _TRUTHS:
        yield replaced(node, _TRUTHS[node.text])
    elif node.parent.kind == "return" and node.number in (0, 1):
        yield replaced(node, str(1 - node.number))


def other_number(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind == "text" and node.text[1:-1].isdecimal():
        yield replaced(node, node.text[1:-1])
    if (number := node.number) is None or node.parent.number is not None:
        return
    others = [number + 1, number - 1] if _is_cell_value(node) else [number - 1, number + 1]
    if abs(number) == 1 and node.parent.kind in ("list", "arguments"):
        others.insert(0, -number)
    lowest = 1 if node.parent.operator in ("+", "-", "+=", "-=") else min(number - 1, -1)
    if is_factor(node):
        lowest = 2
    if node.parent.bare.kind == "index" or _is_cell_value(node):
        lowest = 0
    yield from (replaced(node, str(each)) for each in others if each >= lowest)


def is_factor(node: Node) -> bool:
    """Nobody means `* 1` or `/ 1`. Such an edit can pass only by chance."""
    is_product = node.parent.kind == "binary" and node.parent.operator in ("*", "/", "//", "%")
    return is_product and node is node.parent.parts[-1]


def _is_cell_value(node: Node) -> bool:
    first, *_, last = node.parent.parts * 2
    return node is last and is_cell(first) and node.parent.operator in ("=", "==", "!=")


def other_symbol(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Another of the values that cells hold, and the test that keeps out all but one."""
    if node.kind == "sign" or not (words.is_constant(node) and _is_cell_value(node)):
        return
    others = [
        x for x in words.symbols if x != node.text and (x in _TRUTHS) == (node.kind == "truth")
    ]
    yield from (replaced(node, each) for each in others)
    sign = node.parent.children[1]
    if opposite := {"==": "!=", "!=": "=="}.get(sign.text):
        yield from (replaced(sign, opposite) + replaced(node, each) for each in others)


def reordered(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Two or three things of one kind, in another order."""
    items = _items(node)
    for size in (2, 3) if node.kind == "arguments" else (2,):
        for chosen in itertools.combinations(items[:_LONGEST_LIST], size):
            kinds = {*map(words.kind_of, chosen)} - {""}
            has_text = any(each.kind == "text" for each in chosen)
            for turn in range(1, size) if len(kinds) <= 1 and not (kinds and has_text) else ():
                pairs = zip(chosen, chosen[turn:] + chosen[:turn], strict=True)
                yield tuple(Splice(old.start, old.end, new.text) for old, new in pairs)


def crossed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Two arguments of unlike kinds, nearest first. A compiler lets few such pairs pass."""
    if node.kind != "arguments" or node.parent.name not in {each.name for each in words.functions}:
        return
    pairs = itertools.combinations(enumerate(node.parts[:_LONGEST_LIST]), 2)
    for (_, one), (_, other) in sorted(pairs, key=lambda pair: pair[1][0] - pair[0][0]):
        kinds = {words.kind_of(one), words.kind_of(other)}
        if len(kinds) > 1 and (
            words.program.language in ("python", "c") or kinds == {"int", "Char"}
        ):
            yield replaced(one, other.text) + replaced(other, one.text)


def _items(node: Node) -> list[Node]:
    if node.kind in ("arguments", "list"):
        return node.parts
    if node.kind == "index" and is_cell(node):
        return [node.parts[0].parts[-1].bare, node.parts[-1].bare]
    return []


def exchanged(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Two numbers or two variables of a statement, each in the other's place."""
    if node.role != "condition" and node.kind not in ("statement", "return", "declaration"):
        return
    leaves = [x for x in node.find("name", "number") if words.kind_of(x)]
    pairs = itertools.combinations(leaves[: 2 * _LONGEST_LIST], 2)
    for one, other in sorted(pairs, key=lambda pair: not _are_like_bounds(*pair)):
        is_alike = one.kind == other.kind and words.kind_of(one) == words.kind_of(other)
        if is_alike and one.text != other.text:
            yield replaced(one, other.text) + replaced(other, one.text)


def _are_like_bounds(one: Node, other: Node) -> bool:
    """As `n` and `m` are, in `x <= n and y <= m`."""
    signs = {one.parent.operator, other.parent.operator}
    return one.role == other.role == "right" and len(signs) == 1 and signs <= {*COMPARISONS}


def is_value(node: Node, words: Vocabulary) -> bool:
    """A variable that is read here."""
    is_named = node.role in ("name", "declarator", "function", "field", "attribute")
    is_set = node.role == "left" and node.parent.kind in ("assignment", "loop")
    is_part = node.parent.kind in ("update", "global_statement") or node.enclosing("parameters")
    is_variable = node.kind in ("name", "member") and bool(words.kind_of(node))
    return is_variable and not (is_named or is_set or is_part)


def renamed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Names that are spelled alike, as `dx` and `dy` are, come first."""
    if not is_value(node, words):
        return
    old = node.text

    def unlikeness(new: str) -> tuple[bool, int, int]:
        return old.isupper() != new.isupper(), abs(len(old) - len(new)), len({*old} ^ {*new})

    kinds = ("grid", "list") if is_indexed(node) else words.kinds_wanted_for(node)
    others = (each for each in words.variables(node, words.kind_of(node), *kinds) if each != old)
    others = (each for each in others if not _compares_with_itself(node, each))
    yield from (replaced(node, each) for each in sorted(others, key=unlikeness))


def _compares_with_itself(node: Node, new: str) -> bool:
    """`a[i] != a[i]` only turns a test off."""
    side = next((x for x in (node, *node.ancestors) if x.parent.operator in COMPARISONS), None)
    if not side or side.parent.kind != "binary":
        return False
    edited = applied(side.text, replaced(node, new), side.start)
    return any(each is not side and each.text == edited for each in side.parent.parts)


def other_twin(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Half of a line was copied, and still has `rows` where it should have `cols`."""
    texts = [each.text for each in line_of(node).find("name", "member")]
    if texts.count(node.text) > 1:
        unused = (each for each in renamed(node, words) if each[0].text not in texts)
        alike = [x for x in unused if x[0].text.isupper() == node.text.isupper()]
        used = (node.enclosing("function") or node).names
        yield from dict.fromkeys([*alike[:1], *[x for x in alike if x[0].text not in used][:1]])


def own_counter(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The head of a `for` sets one counter, and then tests or steps another."""
    start = node.part("init") or node.part("initializer") if node.kind == "loop" else None
    for setting in start.find("assignment") if start else ():
        for part in filter(None, map(node.part, ("condition", "update"))):
            if setting.name not in part.names and part.parts:
                yield replaced(part.parts[0], setting.name)


def without_offset(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind == "binary" and node.operator in "+-*/" and node.parts[-1].number in (0, 1, 2):
        yield (Splice(node.parts[0].end, node.end, ""),)
    elif node.kind == "update" and node.parent.kind not in ("statement", "loop"):
        yield replaced(node, f"{node.parts[0].text} {node.operator[0]} 1")


def without_side_effects(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`go(row++, col)` changes the caller's own row, and so does each call that is like it."""
    function = node.enclosing("function") if node.kind == "update" else None
    calls = words.recursive_calls(function) if function else []
    updates = [x.bare for call in calls for x in call.arguments if x.bare.kind == "update"]
    if node in updates[:1]:
        yield tuple(Splice(x.start, x.end, f"{x.parts[0].text} {x.operator[0]} 1") for x in updates)


def with_offset(node: Node, words: Vocabulary) -> Iterator[Change]:
    is_length = node.kind in ("call", "member") and node.name in ("len", "length", "size")
    is_number = is_value(node, words) and words.kind_of(node) == "int"
    is_summed = offset_of(node.parent)[1] != 0 or node.role == "function"
    if (is_number or is_length) and not is_summed:
        yield from (wrapped(node, "", each) for each in (" - 1", " + 1"))


def computed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A variable where a number was written, or the third peg from the other two."""
    if node.number is None or node.parent.kind not in ("arguments", "assignment"):
        return
    counts = words.variables(node, "int")[:4]
    yield from (replaced(node, each + less) for less in ("", " - 1") for each in counts)
    for total, (one, other) in itertools.product((6, 3), itertools.combinations(counts[::-1], 2)):
        yield replaced(node, f"{total} - {one} - {other}")


def _is_clause(node: Node) -> bool:
    """One of the parts that `and` and `or` join in a condition, or the whole of a plain one."""
    holder = next((each for each in node.ancestors if each.kind != "group"), node)
    is_tested = holder.kind in ("if", "loop") and "condition" in (node.role, node.parent.role)
    is_bare = node.kind not in ("group", "sign") and not node.is_logical
    return is_bare and (holder.is_logical or is_tested)


def negated(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind == "unary" and node.operator in ("not", "!"):
        yield (Splice(node.start, node.parts[0].start, ""),)
    elif _is_clause(node) and node.kind != "binary":
        yield wrapped(node, words.sign("not "), "")
        if words.is_python and node.kind in ("name", "member", "index"):
            yield wrapped(node, "", " is not None")


def without_clause(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.is_logical:
        left, right = node.parts
        yield (Splice(left.end, node.end, ""),)
        yield (Splice(node.start, right.start, ""),)


def bounds_first(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A condition reads an element before it has tested the index."""
    if not node.is_logical or node.parent.operator == node.operator:
        return
    clauses = _clauses(node, node.operator)
    ordered = sorted(clauses, key=lambda each: any(map(_is_compared_element, each.find("index"))))
    if ordered != clauses:
        yield replaced(node, f" {node.operator} ".join(each.text for each in ordered))


def _clauses(node: Node, joint: str) -> list[Node]:
    is_joined = node.is_logical and node.operator == joint
    return [x for each in node.parts for x in _clauses(each, joint)] if is_joined else [node]


def _is_compared_element(index: Node) -> bool:
    """And not a row whose length is the bound."""
    return index.parts[-1].bare.number is None


def with_clause(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A condition gains a test of a flag, a bound or a cell."""
    is_whole = node.parent.kind == "return" and node.bare.kind == "binary"
    if not (is_whole or node.role == "condition") or node.parent.kind == "loop":
        return
    test = node.bare
    joints = [test.operator + " "] if test.is_logical else [*map(words.sign, ("and ", "or "))]
    if words.recursive_calls(node.parent):
        for flag in words.variables(node, "bool"):
            yield wrapped(test, f"{words.sign('not ')}{flag} {words.sign('and ')}", "")
    for row, col in words.cells_near(node.parent)[:1]:
        for bound, joint in itertools.product(bounds(test, row, col, words), joints):
            yield wrapped(test, f"{bound} {joint}", "")
        for joint, cell_test in itertools.product(joints, cell_tests(test, row, col, words)):
            yield wrapped(test, "", f" {joint}{cell_test}")


def with_wall_test(node: Node, words: Vocabulary) -> Iterator[Change]:
    """It marks its cells, and no test reads one."""
    if words.cells and not words.tests_a_cell:
        yield from (each for each in with_clause(node, words) if "][" in each[-1].text)


def with_other_axis(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A test for the goal asks only about the row, or only about the column."""
    axes = words.own_cell or ()
    if node.kind != "binary" or node.operator != "==" or node.parts[0].text not in axes:
        return
    for other in (each for each in axes if each not in line_of(node).names):
        yield wrapped(node, "", f" {words.sign('and ')}{other} == {node.parts[-1].text}")


def bounds(test: Node, row: str, col: str, words: Vocabulary) -> Iterator[str]:
    """For the row, what it has for the column, and the reverse; then the other end of each."""
    orderings = [x for x in test.find("binary") if x.operator in ("<", "<=", ">", ">=")]
    has = {"".join(each.text.split()) for each in orderings}
    limits = dict.fromkeys((*(x.parts[-1].text for x in orderings), *words.variables(test, "int")))
    wanted = []
    for each, (one, other) in itertools.product(orderings, ((row, col), (col, row))):
        if each.parts[0].text == one and each.parts[-1].number in (0, -1):
            wanted.append(f"{other} {each.operator} {each.parts[-1].text}")
        elif each.parts[0].text == one:
            wanted += (f"{other} {each.operator} {x}" for x in limits if x not in (row, col, "0"))
            wanted.append(f"{one} {'>=' if '<' in each.operator else '<'} 0")
    yield from (each for each in dict.fromkeys(wanted) if "".join(each.split()) not in has)


def cell_tests(test: Node, row: str, col: str, words: Vocabulary) -> Iterator[str]:
    for grid in sorted(words.variables(test, "grid"), key=lambda each: f"{each}[" in test.text):
        cell = f"{grid}[{row}][{col}]"
        values = [each for each in words.symbols if each not in _TRUTHS][:4]
        if len(values) < len(words.symbols):
            yield from (words.sign("not ") + cell, cell)
        yield from (f"{cell} {sign} {each}" for each in values for sign in ("==", "!="))
    for name in words.variables(test, "set", "list") if words.is_python else ():
        yield from (f"({row}, {col}) {sign} {name}" for sign in ("not in", "in"))


def other_end(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The other end of a list, the other length of a grid, or a disc that is taken and not seen."""
    if node.kind == "call" and node.name == "pop" and words.is_python:
        yield replaced(node.parts[-1], "()" if node.arguments else "(0)")
    if node.kind == "index" and node.parts[-1].bare.number in (0, -1):
        is_row = words.kind_of(node.parts[0]) == "grid"
        yield (Splice(node.parts[0].end, node.end, "" if is_row else ".pop()"),)
    is_measured = {node.parent.name, node.parent.parent.name} & {"len", "length", "size"}
    if is_measured and words.kind_of(node) == "grid":
        yield wrapped(node, "", "[0]")
    if node.kind == "call" and node.name in ("append", "push") and len(node.arguments) == 1:
        stack = node.text[: node.text.rfind(f".{node.name}(")]
        for name in (each for each in node.find("name") if each.start < node.arguments[0].start):
            for other in words.variables(node, words.kind_of(name)):
                source = stack[: name.start - node.start] + other + stack[name.end - node.start :]
                yield replaced(node.arguments[0], f"{source}.pop()")
