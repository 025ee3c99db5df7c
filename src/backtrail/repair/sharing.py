"""Changes to what the calls share: a copy, an undoing, and a memo's key."""

import itertools
from collections.abc import Iterator

from backtrail.repair.statements import after, before, is_in_block, removals
from backtrail.repair.vocabulary import Vocabulary, gist
from backtrail.syntax.edits import Change, Splice, applied, replaced
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import nodes_of

_COPIES = {"python": ["{}.copy()"], "java": ["new java.util.ArrayList<>({})", "{}.clone()"]}
_GRID_COPIES = {
    "python": ["[row[:] for row in {}]"],
    "java": ["java.util.Arrays.stream({}).map(int[]::clone).toArray(int[][]::new)"],
}
_OPPOSITES = {"+=": "-=", "-=": "+=", "++": "--", "--": "++"}
_UNSET = {"True": "False", "true": "false", "False": "True", "false": "true"}


def copied(node: Node, words: Vocabulary) -> Iterator[Change]:
    is_passed = node.parent.kind in ("arguments", "return") or node is node.parent.value
    if is_passed and (kind := words.kind_of(node)) in ("list", "grid", "set", "map"):
        forms = (_GRID_COPIES if kind == "grid" else _COPIES).get(words.program.language, [])
        yield from (replaced(node, each.format(node.text)) for each in forms)


def undone(node: Node, words: Vocabulary) -> Iterator[Change]:
    """After a call, the reverse of a statement before it, or of all of them."""
    if not is_in_block(node) or node.kind == "return" or not words.recursive_calls(node):
        return
    lines = node.parent.parts
    last = [each for each in lines if words.recursive_calls(each) and each.kind != "return"][-1]
    earlier = (each for each in lines[: lines.index(node)] if each.kind == "statement")
    reverses = [found for each in earlier if (found := list(_reverses(each, words)))][::-1]
    exchange = _exchange(lines[: lines.index(node)], words)
    for place in dict.fromkeys((node, last)):
        if exchange:
            yield after(place, f"\n{place.indent}".join(exchange))
        yield from (after(place, words.statement(x)) for each in reverses for x in each)
        if len(reverses) > 1:
            yield after(place, f"\n{place.indent}".join(words.statement(x[0]) for x in reverses))


def _exchange(lines: list[Node], words: Vocabulary) -> list[str]:
    """Three statements that swap two things by way of a third. They undo themselves."""
    settings = [x for each in lines for x in each.find("assignment") if x.value]
    pairs = [(gist(x.parts[0].text), gist(x.parts[-1].text)) for x in settings]
    for at, (spare, one) in enumerate(pairs[:-2]):
        other = pairs[at + 1][1]
        if pairs[at + 1 : at + 3] == [(one, other), (other, spare)]:
            return [words.statement(each.text) for each in settings[at : at + 3]]
    return []


def _reverses(statement: Node, words: Vocabulary) -> Iterator[str]:
    if not statement.parts:
        return
    node = statement.parts[0]
    if node.kind == "call" and node.name != "swap":
        yield from removals(node, words)
    elif node.kind in ("assignment", "update") and node.operator in _OPPOSITES:
        yield node.text.replace(node.operator, _OPPOSITES[node.operator], 1)
    elif node.name == "swap" or (node.kind == "assignment" and node.parts[0].kind == "list"):
        yield node.text
    elif node.kind == "assignment" and node.parts[0].kind == "index":
        chain = list(node.find("assignment"))  # as in `a[i] = b[j] = 1`
        targets, value = "".join(f"{x.parts[0].text} = " for x in chain), chain[-1].parts[-1]
        others = [_UNSET[value.text]] if value.text in _UNSET else ["0", *words.symbols]
        yield from (targets + each for each in others if each != value.text)


def as_for_the_rest(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The first call lacks what is done before each of the others, such as marking its cell."""
    if not is_in_block(node) or node.enclosing("function") in words.searches:
        return
    inner = [x for each in words.searches for x in words.recursive_calls(each)]
    for first, other in itertools.product(words.recursive_calls(node)[:1], inner[:1]):
        given = {x.text: y.text for x, y in zip(other.arguments, first.arguments, strict=False)}
        own = next(each for each in other.ancestors if is_in_block(each))
        for model in own.parent.parts[: own.parent.parts.index(own)]:
            splices = [
                Splice(x.start, x.end, given[x.text]) for x in model.find("name") if x.text in given
            ]
            if model.kind == "statement" and splices:
                yield before(node, applied(model.text, splices, model.start))


def own_neighbour(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`row += steps[way]` moves the call's own cell, so each way starts from the last."""
    loop = node.enclosing("loop") if node.kind == "assignment" else None
    if not (loop and words.own_cell and words.recursive_calls(loop)):
        return
    parameters = words.parameters(loop.enclosing("function") or loop)
    moves = [
        x for x in loop.find("assignment") if x.parts[0].text in {*words.own_cell} & {*parameters}
    ]
    if len(moves) != 2 or node is not moves[0]:
        return
    change: Change = ()
    for move in moves:
        name, value = move.name, move.parts[-1].text
        value = value if move.operator == "=" else f"{name} {move.operator[0]} {value}"
        change += replaced(move, f"{'' if words.is_python else 'int '}next_{name} = {value}")
        later = (x for x in loop.find("name") if x.text == name and x.start > moves[-1].end)
        change += tuple(Splice(each.start, each.start, "next_") for each in later)
    yield change


def own_rows(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`[[0] * n] * m` has one row, m times."""
    if words.is_python and node.kind == "binary" and node.operator == "*":
        table, count = node.parts
        if table.kind == "list" and len(table.parts) == 1 and any(table.parts[0].find("list")):
            yield replaced(node, f"[{table.parts[0].text} for _ in range({count.bare.text})]")


def own_default(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`found=[]` is one list for every call that is not given another."""
    for each in node.parts if node.kind == "parameters" and words.is_python else ():
        if each.kind == "keyword" and each.value and each.value.text in ("[]", "{}", "set()"):
            first, name = node.parent.parts[-1].parts[0], each.parts[0].text
            fresh = words.guarded(f"{name} is None", f"{name} = {each.value.text}", first.indent)
            yield replaced(each.value, "None") + before(first, fresh)


def whole_key(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A memo's key must tell every two calls apart."""
    function = node.enclosing("function")
    if not (words.is_python and function and node is node.parent.value):
        return
    uses = [x for x in function.find("index") if x.parts[-1].text == node.parent.name]
    names = [x for x in words.parameters(function) if words.kinds.get(x) in ("int", "str")]
    if uses and len(names) > 1:
        yield replaced(node, f"({', '.join(names)})")


def reset(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Before a first call, what the recursion shares is set as it was at the start."""
    function = node.enclosing("function")
    if not (is_in_block(node) and words.recursive_calls(node)) or function in words.searches:
        return
    for each in nodes_of(words.program, "assignment"):
        maker = each.enclosing("function")
        if each.name in words.lasting and not (maker and maker.name != "__init__"):
            is_field = words.is_python and each.enclosing("class_definition")
            name = f"self.{each.name}" if is_field else each.name
            yield before(node, words.statement(f"{name} = {each.value.text if each.value else 0}"))
            yield before(node, words.statement(f"{name}.clear()"))


def unshared(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A static field is one variable for every object."""
    if node.role == "name" and node.text in words.lasting and not node.enclosing("function"):
        signs = (each for each in node.parent.parent.find("sign") if each.text == "static")
        yield from ((Splice(each.start, each.end + 1, ""),) for each in signs)
