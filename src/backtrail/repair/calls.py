"""Changes to which function is called, and to what becomes of its result."""

import difflib
from collections import Counter
from collections.abc import Iterator

from backtrail.repair.statements import after, before, is_in_block
from backtrail.repair.vocabulary import Vocabulary
from backtrail.run.model import COMPARISONS
from backtrail.syntax.edits import Change, Splice, replaced, wrapped
from backtrail.syntax.nodes import Node
from backtrail.syntax.reach import printed_by, prints
from backtrail.syntax.written import nodes_of

_KEEPERS = "int", "float", "list", "str"
_NEARLY_THE_SAME = 0.75
_IS_SOMETHING = {"python": "found is not None", "java": "found != null"}
_LOOKALIKES = ("append", "extend"), ("add", "addAll"), ("indexOf", "lastIndexOf"), ("find", "rfind")
_OTHER_METHODS = {one: other for pair in _LOOKALIKES for one, other in (pair, pair[::-1])}
_AS_VALUES = {
    "extend": "{} + {}",
    "append": "{} + [{}]",
    "sort": "sorted({})",
    "reverse": "{}[::-1]",
}


def with_idle_function(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A function that prints is never called. It gets a call after the search."""
    if not is_in_block(node) or node.enclosing("function") in words.functions:
        return
    if not words.recursive_calls(node):
        return
    uses = Counter(each.name for each in nodes_of(words.program, "name"))
    for idle in (x for x in nodes_of(words.program, "function") if uses[x.name] == 1 and prints(x)):
        names = [x.text for each in idle.find("parameters") for x in each.find("name")]
        code = words.statement(f"{idle.name}({', '.join(names)})")
        if idle.name != "main" and {*names} <= node.parent.names:
            bodies = (each.parts[0] for each in node.parts if each.kind == "block" and each.parts)
            yield from (before(each, code) for each in bodies)
            yield after(node, code)


def other_first(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A function's two calls of itself, each in the other's place."""
    function = node.enclosing("function") if node.kind == "call" else None
    made = words.recursive_calls(function) if function else []
    if len(made) == 2 and node is made[0] and node.end < made[1].start:
        yield replaced(node, made[1].text) + replaced(made[1], node.text)


def other_function(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A function was copied from another, and still calls that one; or it never calls itself."""
    function, name = node.enclosing("function"), _callee(node)
    if not (function and name):
        return
    own = [each for each in nodes_of(words.program, "function") if each.name != "main"]
    counts = {each.name: _parameter_count(each) for each in (*own, function)}
    is_helper = function in words.functions and function not in words.searches
    if node.name in counts and not is_helper:
        is_copied = any(each.name == node.name and _calls_itself(each) for each in own)
        names = words.recursive | {function.name} if is_copied else words.recursive
        others = sorted(names - {node.name}, key=lambda each: (each != function.name, each))
        yield from (replaced(name, x) for x in others if counts.get(x) == counts[node.name])
    elif node.name in _OTHER_METHODS:
        yield replaced(name, _OTHER_METHODS[node.name])
    elif len(node.arguments) == counts[function.name] and not (
        is_helper or _calls_itself(function)
    ):
        yield replaced(name, function.name)


def _calls_itself(function: Node) -> bool:
    return any(each.name == function.name for each in function.find("call"))


def respelled(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Python lets a program call a function that is nowhere. Each call gets the likeliest name."""
    if not (words.is_python and _callee(node)):
        return
    own = [each.name for each in nodes_of(words.program, "function")]
    calls = [x for x in nodes_of(words.program, "call") if x.name == node.name]
    names = [x for each in calls if (x := _callee(each)) and x.place.file == node.place.file]
    if node.name not in own and node is calls[0]:
        for right in difflib.get_close_matches(node.name, own, 1, _NEARLY_THE_SAME):
            yield tuple(Splice(each.start, each.end, right) for each in names)


def _callee(node: Node) -> Node | None:
    named = (node.part("name") or node.part("function")) if node.kind == "call" else None
    return named.parts[-1] if named and named.kind == "member" else named


def _parameter_count(function: Node) -> int:
    return next((len(each.parts) for each in function.find("parameters")), 0)


def result_kept(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A call's result is dropped, or ends a loop, where it should be stored or added up."""
    if node.kind not in ("statement", "return") or not node.parts:
        return
    value, names = node.parts[0], words.variables(node, *_KEEPERS)[:6]
    if node.kind == "return" and node.enclosing("loop") and words.recursive_calls(node):
        yield from ((Splice(node.start, value.start, f"{each} += "),) for each in names)
    elif node.kind == "statement" and _is_own_call(value, words):
        yield from (wrapped(value, f"{x} {sign} ", "") for x in names for sign in ("=", "+="))


def result_replaces(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`sort(left)` was taken to change `left`, as `left = sort(left)` does."""
    if node.kind == "statement" and node.parts and _is_own_call(call := node.parts[0], words):
        given = (each for each in call.arguments[:1] if each.kind in ("name", "member"))
        yield from (wrapped(call, f"{each.text} = ", "") for each in given)


def find_passed_up(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A search goes on, although a call has found what it is after."""
    if not (node.kind == "statement" and node.parts and words.has_results):
        return
    if (call := node.parts[0]) not in words.recursive_calls(node):
        return
    language, function = words.program.language, node.enclosing("function") or node
    keeping = words.statement(f"{_result_type(function)}found = {call.text}")
    for test in (_IS_SOMETHING.get(language, "found"), "found != -1"):
        passing = words.guarded(test, words.statement("return found"), node.indent)
        lines = f"{keeping}\n{node.indent}{passing}"
        yield replaced(node, lines if node.parent.kind == "block" else f"{{ {lines} }}")


def _result_type(function: Node) -> str:
    """As it would begin a declaration. In C, a pointer's star belongs to the name."""
    kind, declarator = function.part("type"), function.part("declarator")
    star = "*" if declarator and declarator.text.startswith("*") else ""
    return f"{kind.text} {star}" if kind else ""


def _is_own_call(node: Node, words: Vocabulary) -> bool:
    return node.kind == "call" and node.name in {each.name for each in words.functions}


def returned_unprinted(node: Node, words: Vocabulary) -> Iterator[Change]:
    """It prints what it should return."""
    if node.enclosing("function") in words.functions and (values := printed_by(node)):
        yield replaced(node, words.statement(f"return {values[-1].text}"))


def joined(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`[sort(low), pivot, sort(high)]` nests what `+` would join; and the reverse."""
    if not words.is_python:
        return
    if node.kind == "list" and words.recursive_calls(node):
        pieces = (x.text if words.recursive_calls(x) else f"[{x.text}]" for x in node.parts)
        yield replaced(node, " + ".join(pieces))
    is_term = node.parent.operator == "+" and node.kind in ("name", "index")
    if is_term or (node.kind in ("list", "number", "name") and node.parent.kind == "return"):
        yield wrapped(node, "[", "]")


def as_value(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Python's `a.extend(b)` changes `a` and gives None, where `a + b` was meant."""
    is_used = node.kind == "call" and node.parent.kind != "statement"
    if words.is_python and is_used and node.parts[0].kind == "member" and node.name in _AS_VALUES:
        given = ", ".join(each.text for each in node.arguments)
        yield replaced(node, _AS_VALUES[node.name].format(node.parts[0].parts[0].text, given))


def by_value(node: Node, words: Vocabulary) -> Iterator[Change]:
    """In Java, `==` asks whether two strings are one object."""
    if words.program.language == "java" and node.kind == "binary" and node.operator in ("==", "!="):
        left, right = node.parts
        if any(
            x.text[0] == '"' or words.kind_of(x) == "str" or x.kind == "call" for x in node.parts
        ):
            negation = "!" if node.operator == "!=" else ""
            yield replaced(node, f"{negation}{left.text}.equals({right.text})")


def unbracketed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`walk` only names what `walk()` calls, and `*i++` moves what `(*i)++` counts up.

    And `a[i < x]` closes its bracket late.
    """
    if node.parent.kind == "statement" and node.kind in ("name", "member"):
        yield wrapped(node, "", "()")
    elif node.kind == "unary" and node.operator == "*" and node.parts[0].kind == "update":
        yield wrapped(node, "(", "") + wrapped(node.parts[0].parts[0], "", ")")
    elif node.kind == "index" and node.parts[-1].operator in COMPARISONS:
        yield (*wrapped(node.parts[-1].parts[0], "", "]"), Splice(node.end - 1, node.end, ""))
