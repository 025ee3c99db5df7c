"""Changes to what a call works out: its arithmetic, its types, its base case and its result."""

import difflib
import itertools
from collections.abc import Iterator

from backtrail.repair.expressions import is_factor, is_value
from backtrail.repair.statements import before, is_guard, is_in_block, without
from backtrail.repair.vocabulary import Vocabulary, line_of
from backtrail.run.model import ORDERINGS
from backtrail.syntax.edits import Change, Splice, applied, replaced, wrapped
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import nodes_of, offset_of

_OPERATORS = {
    "+": "*", "-": "/", "*": "/ -", "/": "% * //", "//": "% / *", "%": "/ //", "**": "*",
    "+=": "*=", "*=": "+= =", "=": "+=",
}  # fmt: skip
_ARITHMETIC = "+", "-", "*", "/", "//", "%"
_NUMBERS = "int", "float"
_LINKS = "left", "right", "next", "prev", "parent"
_LOOKUPS = "containsKey", "contains", "count", "put"
_LENGTHS = "length", "size", "len"
_RESTS = {
    "python": ["{}[1:]", "{}[:-1]", "{}[1:-1]"],
    "java": ["{}.substring(1)"],
    "cpp": ["{} + 1", "{}.substr(1)"],
}
_MOST_UNREAD = 2
_UNSIGNED = "unsigned", "uint", "size_t"
_WHOLE_TYPES = "int", "short", "long", "unsigned", "unsigned int"


def _is_result(node: Node) -> bool:
    """The whole of what is returned or assigned."""
    return node.parent.kind == "return" or (
        node.parent.kind == "assignment" and node is node.parent.value
    )


def other_arithmetic(node: Node, words: Vocabulary) -> Iterator[Change]:
    is_statement = node.kind == "assignment" and node.parent.kind == "statement"
    if node.kind != "binary" and not is_statement:
        return
    for sign in (each for each in node.children if each.kind == "sign"):
        others = _OPERATORS.get(sign.text, "").split()
        yield from (replaced(sign, x) for x in others if words.is_python or x != "//")
    if node.kind == "binary" and node.operator in ("+", "-"):
        left, right = node.parts
        yield replaced(left, right.text) + replaced(right, left.text)
        yield from _regrouped(node)
        if len(words.recursive_calls(node.enclosing("function") or node)) > 1:
            yield from _chosen(left.parts[-1] if left.kind == "binary" else left, right, words)


def _regrouped(total: Node) -> Iterator[Change]:
    """`2 * a + 1` for `2 * (a + 1)`, or for `(a + 1) * 2`."""
    left, right = total.parts
    if left.kind == "binary" and left.operator in ("*", "/", "//", "%"):
        term, factor = left.parts
        yield wrapped(factor, "(", "") + wrapped(total, "", ")")
        inner = f"{term.text} {total.operator} {right.text}"
        yield replaced(total, f"({inner}) {left.operator} {factor.text}")
    if right.kind == "binary" and right.operator in ("*", "/", "//", "%"):
        yield wrapped(total, "(", "") + wrapped(right.parts[0], "", ")")


def _chosen(one: Node, other: Node, words: Vocabulary) -> Iterator[Change]:
    """The larger or the smaller, in place of their sum."""
    for name in _extremes(words):
        yield (Splice(one.start, other.end, f"{name}({one.text}, {other.text})"),)


def _extremes(words: Vocabulary) -> list[str]:
    if words.program.language == "c":  # it has none but the program's own
        own = {each.name for each in nodes_of(words.program, "function", "preproc_function_def")}
        return sorted(own & {"max", "min"})
    prefix = {"java": "Math.", "cpp": "std::"}.get(words.program.language, "")
    return [f"{prefix}max", f"{prefix}min"]


def other_value(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A variable for a number, a number for a variable, or a value of another kind."""
    is_operand = node.parent.kind in ("binary", "arguments") and node.kind == "name"
    if node.kind == "sign" or not (_is_result(node) or is_operand or node.number is not None):
        return
    if node.parent.kind == "arguments" and node.parent.parent.name in _LOOKUPS:
        return  # a fixed key only turns a memo off
    numbers = words.variables(node, *_NUMBERS)[:6]
    small = () if is_factor(node) else ("0", "1")
    if node.number is not None:
        yield from (replaced(node, each) for each in (*numbers, *small, "2"))
    elif words.kind_of(node) in _NUMBERS:
        yield from (replaced(node, each) for each in small)
    elif node.parent.kind == "return" and not words.recursive_calls(node):
        yield from (replaced(node, each) for each in _results(node, words))


def extreme(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The best so far begins at 0, which may be better than every real one."""
    function = node.enclosing("function")
    if not function or node.number != 0 or node is not node.parent.value:
        return
    tests = (each for each in function.find("binary") if each.operator in ORDERINGS)
    choices = (each for each in function.find("call") if each.name in ("max", "min"))
    if any((*tests, *choices)) and words.recursive_calls(function):
        most = 'float("inf")' if words.is_python else "2147483647"
        yield from (replaced(node, sign + most) for sign in ("-", ""))


def emptied(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`[[]]` and `[""]` hold one result, and not none."""
    if node.kind == "list" and len(node.parts) == 1 and _is_result(node) and words.is_python:
        yield replaced(node, "[]")


def as_variable(node: Node, words: Vocabulary) -> Iterator[Change]:
    """It works out again, and wrongly, a bound that a variable holds."""
    is_bound = (
        node.parent.kind in ("arguments", "binary") and node.parent.operator not in _ARITHMETIC
    )
    if is_bound and node.kind == "binary" and node.operator in _ARITHMETIC:
        others = [each for each in words.variables(node, "int") if each not in node.parent.names]
        yield from (replaced(node, x + step) for step in ("", " - 1", " + 1") for x in others[:4])


def recursed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`(n - 2)` was meant as `fib(n - 2)`."""
    name, offset = offset_of(node)
    statement = node.enclosing("return", "statement", "declaration")
    if not offset or not statement or node.parent.kind in ("arguments", "group"):
        return
    for call in words.recursive_calls(statement.enclosing("function") or statement)[:1]:
        for argument in (each for each in call.arguments if offset_of(each)[0] == name):
            yield replaced(node, applied(call.text, replaced(argument, node.bare.text), call.start))
    for function in words.searches if not words.recursive_calls(statement) else ():
        yield replaced(node, f"{function.name}({node.bare.text})")


def without_operand(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind == "binary" and node.operator in _ARITHMETIC:
        yield from (replaced(node, each.text) for each in (*node.parts, *_terms(node)))


def _terms(node: Node) -> list[Node]:
    is_sum = node.kind == "binary" and node.operator in _ARITHMETIC
    return [x for each in node.parts for x in _terms(each.bare)] if is_sum else [node]


def with_operand(node: Node, words: Vocabulary) -> Iterator[Change]:
    """What is returned or kept lacks a term or a factor."""
    if node.kind == "sign" or not _is_result(node) or node.kind in ("text", "list", "truth"):
        return
    if not (words.recursive_calls(node) or node.kind in ("name", "binary")):
        return
    factors = [each.text for each in node.find("name") if words.kind_of(each) in _NUMBERS]
    numbers = dict.fromkeys(("1", *factors, *words.variables(node, *_NUMBERS)[:5]))
    for number, sign in itertools.product(numbers, "+*-%"):
        if number != "1" or sign in "+-":
            yield wrapped(node, "", f" {sign} {number}")
    for call in words.recursive_calls(node)[:1]:
        yield wrapped(node, "", f" * {call.text}")
        for number, name in itertools.product(list(numbers)[1:3], _extremes(words)):
            yield wrapped(node, f"{name}({number}, ", ")")


def accumulated(node: Node, words: Vocabulary) -> Iterator[Change]:
    """An argument starts afresh in each call, where it should build on its parameter."""
    function, call = node.enclosing("function"), node.parent.parent
    if function and node.parent.kind == "arguments" and call.name == function.name:
        at = node.parent.parts.index(node)
        for name in words.parameters(function)[at : at + 1]:
            if name not in node.names and words.kinds.get(name) in (*_NUMBERS, "str"):
                yield from (wrapped(node, f"{name} {sign} ", "") for sign in "+*")


def shifted(node: Node, words: Vocabulary) -> Iterator[Change]:
    """An index counts from the start of a part, and not of the whole."""
    holder = node.parent.parent if node.parent.kind == "group" else node.parent
    is_place = holder.kind in ("index", "slice", "arguments") and words.kind_of(node) == "int"
    if node.kind == "name" and is_place:
        function = node.enclosing("function") or node
        starts = [x for x in words.parameters(function) if words.kinds.get(x) == "int"]
        yield from (wrapped(node, "", f" {sign} {x}") for x in starts for sign in "+-")


def forgotten(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A variable gets a value and is never read, so it was meant for one of the values in reach."""
    is_number = is_value(node, words) and words.kind_of(node) == "int"
    if is_number or _is_result(node):
        yield from (replaced(node, each) for each in words.usage.unread_at(node)[:_MOST_UNREAD])


def misspelt(node: Node, words: Vocabulary) -> Iterator[Change]:
    """In Python, a slip in a name makes a new variable, or reads one that is nowhere."""
    if not words.is_python or node.kind != "name":
        return
    names = [each.text for each in (node.enclosing("function") or node.parent).find("name")]
    is_set = node.role == "left" and node.parent.kind in ("assignment", "loop", "for_in_clause")
    meant = [*words.undefined] if is_set else []
    if node.text in words.undefined:
        others = {each.text for each in nodes_of(words.program, "name")} - {node.text}
        meant = difflib.get_close_matches(node.text, sorted(others), 2)
        meant += (each.text for each in line_of(node).find("name") if is_value(each, words))
    elif is_set and node.parent.kind == "assignment" and names.count(node.text) == 1:
        meant += difflib.get_close_matches(node.text, sorted({*names} - {node.text}), 2)
    yield from (replaced(node, each) for each in meant)


def as_length(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A bound is written as a number, which is right for one size alone."""
    if (node.number or 0) > 2 and node.parent.operator in ("==", "!=", "<", "<=", ">", ">="):
        measured = (x for x in nodes_of(words.program, "call", "member") if x.name in _LENGTHS)
        lengths = dict.fromkeys(x.text for x in measured if x.role != "function")
        for length in list(lengths)[:3]:
            yield from (replaced(node, length + each) for each in ("", " - 1"))


def passed_on(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`n++` before a call changes `n` for the calls after it too. `n + 1` can be passed."""
    if node.kind != "statement" or not (is_in_block(node) and node.parts):
        return
    step, later = node.parts[0], node.parent.parts[node.parent.parts.index(node) + 1 :]
    name = step.parts[0].text if step.kind in ("update", "assignment") else ""
    if name and step.operator in ("++", "--", "+=", "-="):
        new = f" {step.operator[0]} {step.value.text if step.value else 1}"
    elif name and step.value and step.value.kind == "binary" and step.value.parts[0].text == name:
        new = step.value.text.removeprefix(name)
    else:
        return
    given = (
        x for each in later[:1] for call in words.recursive_calls(each) for x in call.arguments
    )
    yield from (without(node, words) + wrapped(x, "", new) for x in given if x.text == name)


def other_field(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`left` for `right`, or `max` for `min`."""
    if node.kind == "member" and node.role != "function":
        members = (x for x in nodes_of(words.program, "member") if x.role != "function")
        fields = {x.name for x in members if x.parts[0].text == node.parts[0].text}
        fields |= {"left", "right"} if node.name in ("left", "right") else set()
        alike = (x for x in sorted(fields - {node.name}) if (x in _LINKS) == (node.name in _LINKS))
        yield from (replaced(node.parts[-1], each) for each in alike)
    elif node.kind == "name" and node.text in ("max", "min"):
        yield replaced(node, "min" if node.text == "max" else "max")


def _types_in(node: Node) -> list[Node]:
    """Those of whole numbers, but for that of `main` and of the counters of loops."""
    types = (x for x in node.find() if x.role == "type" and x.text in _WHOLE_TYPES)
    return [x for x in types if x.parent.name != "main" and x.parent.parent.kind != "loop"]


def wider(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The type of a result; then of its variables too; then of all that its function has."""
    wide = "long" if words.program.language == "java" else "long long"
    if node.kind == "binary" and node.operator == "*" and not words.is_python:
        yield wrapped(node, f"({wide}) ", "")
    if node.kind == "declaration" and node.enclosing("function") in words.functions:
        yield from (replaced(each, wide) for each in _types_in(node)[:1])
    if node.kind != "function" or node not in words.functions:
        return
    types = _types_in(node)
    kept = [x for x in nodes_of(words.program, "declaration") if node.name in x.names]
    results = [
        x for each in kept if each.place.file == node.place.file for x in _types_in(each)[:1]
    ]
    formats = [
        Splice(x.start + at, x.start + at + 2, "%lld")
        for x in nodes_of(words.program, "text")
        if (at := x.text.rfind("%d")) >= 0 and x.parent.parent.name == "printf"
        if words.program.language != "java" and x.place.file == node.place.file
    ][-1:]
    own = [each for each in types if not each.enclosing("parameters")]
    for kind, chosen in itertools.product((wide, "double"), (own[:1], own, types)):
        change = tuple(Splice(x.start, x.end, kind) for x in dict.fromkeys((*chosen, *results)))
        yield change
        if formats and kind == wide:
            yield (*change, *formats)


def signed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """An unsigned number never gets below 0."""
    if node.kind == "parameters" and node.enclosing("function") in words.functions:
        types = (each for each in node.find() if each.role == "type")
        yield from (replaced(x, "long long") for x in types if x.text.startswith(_UNSIGNED))


def real(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Whole numbers divide to a whole number."""
    if node.kind == "binary" and node.operator == "/" and not words.is_python:
        top = node.parts[0]
        yield wrapped(top, "(double) ", "") if top.number is None else wrapped(top, "", ".0")


def absolute(node: Node, words: Vocabulary) -> Iterator[Change]:
    holder = node.parent.parent if node.parent.kind == "group" else node.parent
    if (
        node.kind == "binary"
        and node.operator == "-"
        and (holder.operator in ("==", "!=", "<", ">", "<=", "/") or _is_result(node))
    ):
        name = "Math.abs" if words.program.language == "java" else "abs"
        is_grouped = node.parent.kind == "group"
        yield wrapped(node.parent, name, "") if is_grouped else wrapped(node, f"{name}(", ")")


def _results(node: Node, words: Vocabulary) -> list[str]:
    """What a base case might return."""
    if not words.has_results:
        return [""]
    function = node.enclosing("function") or node
    own = [x.parts[0] for x in function.find("return") if x.parts and not words.recursive_calls(x)]
    given = [name for name in words.parameters(function) if name != "self"]
    if (result := function.part("type")) and result.text in _WHOLE_TYPES:  # C would take a pointer
        given = [name for name in given if words.kinds.get(name) in _NUMBERS]
        return list(dict.fromkeys(("0", "1", *(each.text for each in own), *given, "-1")))
    nothing = {"python": "None", "java": "null"}.get(words.program.language, "NULL")
    usual = ["0", "1", *given, words.truth(False), words.truth(True), "-1", nothing, '""']
    empties = ["[]", "[[]]"] if words.is_python else []
    return list(dict.fromkeys((*usual[:2], *(each.text for each in own), *usual, *empties)))


def with_base_case(node: Node, words: Vocabulary) -> Iterator[Change]:
    """As its first statement, or beside a base case, or after an `if` that fills in a default."""
    function = node.parent.parent
    if not (is_in_block(node) and function in words.functions):
        return
    above = node.parent.parts[: node.parent.parts.index(node)]
    if above and above[-1].kind != "if" and not is_guard(node, words):
        return
    if any(map(words.recursive_calls, above)):
        return
    tests: list[str] = []
    for name in words.parameters(function):
        kind = words.kinds.get(name, "")
        if kind in _NUMBERS:
            tests += f"{name} == 0", f"{name} == 1", f"{name} < 0", f"{name} <= 1"
        elif kind in ("list", "str") and words.is_python:
            tests += f"not {name}", f"len({name}) <= 1"
        elif kind in ("list", "str"):
            tests.append(
                f"{name}.isEmpty()" if words.program.language == "java" else f"{name}.empty()"
            )
        elif name != "self":
            nothing = {"python": "{} is None", "java": "{} == null"}
            is_null = nothing.get(words.program.language, "!{}").format
            tests.append(is_null(name))
            links = (x for x in function.find("member") if x.parts[0].text == name)
            ends = dict.fromkeys(is_null(x.text) for x in links if x.name in _LINKS)
            if ends and above:
                tests.append(f" {words.sign('and ')}".join(ends))
    results, spent = _results(node, words), list(_spent(function, words))
    misses = [each for each in results if each in ("-1", "None", words.truth(False))]
    # A search that has run out of places is the commonest to lack one.
    usual = itertools.product(misses, [each for each in spent if " > " in each])
    for result, test in dict.fromkeys((*usual, *itertools.product(results, [*tests, *spent]))):
        ending = words.statement(f"return {result}".strip())
        yield before(node, words.guarded(test, ending, node.indent))


def _spent(function: Node, words: Vocabulary) -> Iterator[str]:
    """Tests that a range is empty, or that an index has reached the end."""
    names = words.parameters(function)
    numbers = [each for each in names if words.kinds.get(each) == "int"]
    for low, high in itertools.pairwise(numbers):
        yield from (f"{low} > {high}", f"{low} >= {high}", f"{high} >= {low}")
    if outer := function.enclosing("function"):  # its parameters are bounds for this one's
        bounds = [x.name for x in outer.parts[1].find("name") if x.name != "self"]
        yield from (f"{x} > {bound}" for x in numbers for bound in bounds[:2])
    for name in (each for each in names if words.kinds.get(each) in ("list", "str")):
        if words.program.language == "c":
            yield f"*{name} == 0"
        lengths = (x.text for x in function.find("call", "member") if x.name in _LENGTHS)
        length = f"len({name})" if words.is_python else next((x for x in lengths if name in x), "")
        yield from (f"{each} >= {length}" for each in numbers if length)


def advanced(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A text or a list is passed on whole, or cut at the wrong end."""
    is_passed = node.parent.kind == "arguments" and node.parent.parent.name in words.recursive
    whole = node.parts[0] if node.kind == "index" and any(node.find("slice")) else node
    if not is_passed or words.kind_of(whole) not in ("list", "str"):
        return
    forms = _RESTS.get(words.program.language, ["{} + 1"])
    yield from (replaced(node, each.format(whole.text)) for each in forms)


def as_pointer(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`*s + 1` is the next letter of the alphabet, and `s + 1` is the rest of the text."""
    is_operand = words.program.language in ("c", "cpp") and node.parent.kind == "binary"
    if node.kind == "unary" and node.operator == "*":
        yield replaced(node, node.parts[0].text)
    elif is_operand and node.kind == "name" and words.kind_of(node) in ("list", "str"):
        yield wrapped(node, "*", "")


def as_address(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`scanf("%d", n)` lacks its `&`."""
    if node.kind == "call" and node.name in ("scanf", "scanf_s"):
        given = (x for x in node.arguments[1:] if x.kind in ("name", "index", "member"))
        if "%s" not in node.text and (
            change := tuple(Splice(x.start, x.start, "&") for x in given)
        ):
            yield change


def as_format(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`scanf("&d", &n)` reads nothing."""
    if node.kind == "text" and node.parent.parent.name in ("scanf", "scanf_s") and "&" in node.text:
        yield replaced(node, node.text.replace("&", "%"))


def with_result(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A block ends without returning what it has worked out."""
    function = node.enclosing("function")
    if not (function and is_in_block(node) and node is node.parent.parts[-1]):
        return
    if node.kind != "return" and function in words.functions:
        names = dict.fromkeys(each.name for each in function.find("assignment") if each.name)
        for each in (*reversed(names), *_results(node, words)):
            yield wrapped(node, "", f"\n{node.indent}{words.statement(f'return {each}'.strip())}")


def zeroed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """In C, a local counter begins as whatever was there."""
    is_local = node.kind == "declaration" and node.enclosing("function") in words.functions
    if not is_local or words.program.language not in ("c", "cpp"):
        return
    if (kind := node.part("type")) and kind.text in (*_WHOLE_TYPES, "long long", "bool"):
        unset = [x for x in node.parts if x.kind in ("name", "array_declarator")]
        zeros = ((x, " = 0" if x.kind == "name" else " = {0}") for x in unset)
        if change := tuple(Splice(each.end, each.end, zero) for each, zero in zeros):
            yield change
