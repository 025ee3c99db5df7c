"""The odd one out is made like the rest: a recursion repeats itself, and a slip seldom does."""

import difflib
import itertools
from collections.abc import Iterator

from backtrail.repair.expressions import is_value
from backtrail.repair.statements import after, before, is_in_block
from backtrail.repair.vocabulary import Vocabulary, gist, is_indexed
from backtrail.repair.ways import with_unused_letter
from backtrail.syntax.edits import Change, Splice, applied, replaced, wrapped
from backtrail.syntax.nodes import Node

_MOST_BORROWED, _PLAIN_GAIN = 2, 0.4


def borrowed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """An element that is named nowhere else becomes one that is, as `a[j][j]` does `a[i][j]`."""
    function = node.enclosing("function")
    if not (function and _is_element(node)):
        return
    others = [x.text for x in function.find("index") if _is_element(x) and x is not node]
    if gist(node.text) not in map(gist, others):
        alike = difflib.get_close_matches(node.text, dict.fromkeys(others), _MOST_BORROWED, 0.5)
        yield from (replaced(node, each) for each in alike)


def as_elsewhere(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A variable stands for what is made of it nearby, as `rest` may for `first + rest`."""
    function = node.enclosing("function")
    if not (function and is_value(node, words)) or is_indexed(node):
        return
    made = (x for x in function.find("binary", "index") if node.name in x.names)
    values = (x for x in made if x.kind == "index" or x.operator in ("+", "-", "*"))
    nearest = sorted(values, key=lambda each: abs(each.start - node.start))
    texts = dict.fromkeys(each.text for each in nearest if each not in node.ancestors)
    yield from (replaced(node, each) for each in list(texts)[:_MOST_BORROWED])


def _is_element(node: Node) -> bool:
    return node.kind == "index" and not is_indexed(node)


def handed_on(node: Node, words: Vocabulary) -> Iterator[Change]:
    """An argument becomes the one that the other calls agree on, or the parameter as it came."""
    function, call = node.enclosing("function"), node.parent.parent
    if not (function and node.parent.kind == "arguments" and call.name == function.name):
        return
    at = node.parent.parts.index(node)
    others = [each for each in words.recursive_calls(function) if each is not call]
    agreed = {x.text for each in others for x in each.arguments[at : at + 1]}
    if len(agreed) == 1 < len(others):
        yield replaced(node, agreed.pop())
    yield from (
        replaced(node, x) for x in words.parameters(function)[at : at + 1] if x not in node.names
    )


def as_its_parameter(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A caller gives a variable twice, or one of the wrong kind, and has the parameter's name."""
    given = [each.text for each in node.parent.parent.arguments]
    for name in words.parameters_for(node) if node.kind == "name" else ():
        is_unlike = len({words.kind_of(node), words.kinds.get(name, "")} - {""}) == 2
        if given.count(node.text) > 1 or (is_unlike and name not in given):
            yield replaced(node, name)


def in_parameters_order(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Two arguments are named more like each other's parameters, as `newY, newX` are."""
    if node.kind != "arguments" or not words.cells:  # Hanoi's pegs are meant to change places
        return
    given = [(x, name) for x in node.parts for name in words.parameters_for(x)[:1]]
    for (one, its_own), (other, others_own) in itertools.combinations(given, 2):
        as_written = _likeness(one, its_own) + _likeness(other, others_own)
        if _likeness(one, others_own) + _likeness(other, its_own) > as_written + _PLAIN_GAIN:
            yield replaced(one, other.text) + replaced(other, one.text)


def _likeness(argument: Node, parameter: str) -> float:
    pairs = (difflib.SequenceMatcher(None, x.lower(), parameter.lower()) for x in argument.names)
    return max((each.ratio() for each in pairs), default=0)


def other_half(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A loop runs until either of two things is used up. Each is then finished in the same way."""
    test = node.part("condition")
    if not (test and is_in_block(node) and node.kind == "loop" and test.bare.is_logical):
        return
    later = node.parent.parts[node.parent.parts.index(node) + 1 :]
    rests = [each for each in later[:2] if each.kind == later[0].kind]
    for rest, (done, left) in itertools.product(rests, itertools.permutations(test.bare.parts)):
        pairs = zip(done.find("name"), left.find("name"), strict=False)
        twin = _adapted(rest, {old.text: new.text for old, new in pairs})
        others = [each for each in rests if each is not rest and each.names & left.names]
        if done.names <= rest.names:
            yield replaced(others[0], twin) if others else before(rest, twin)


def like_its_siblings(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A call gets the test or the statements that stand round another, with its own arguments."""
    function = node.enclosing("function")
    if not function or node.kind != "call" or node.name not in words.recursive:
        return
    own = _statement_of(node)
    for other in (each for each in words.recursive_calls(function) if each is not node):
        model, pairs = _statement_of(other), zip(other.arguments, node.arguments, strict=False)
        given = {gist(old.text): new.text for old, new in pairs}
        if test := _guard_of(model):
            yield from _guarded(own, _adapted(test, given), words)
        if is_in_block(own):
            yield from _with_neighbours(own, model, given, words)


def _with_neighbours(
    own: Node, model: Node, given: dict[str, str], words: Vocabulary
) -> Iterator[Change]:
    function = own.enclosing("function") or own
    for side, add in ((-1, before), (1, after)):
        if not (beside := _beside(model, side, words)):
            continue
        present = _beside(own, side, words)
        for code in _lettered(_adapted(beside, given), beside, function):
            if not present:
                yield add(own, code)
            elif gist(code) != gist(present.text):
                yield replaced(present, code)
                yield add(own, code)


def _statement_of(node: Node) -> Node:
    return next((each for each in node.ancestors if each.is_statement), node)


def _guard_of(statement: Node) -> Node | None:
    holder = statement.parent if statement.parent.kind == "block" else statement
    test = holder.parent.part("condition") if holder.role == "consequence" else None
    return test and test.bare


def _guarded(statement: Node, test: str, words: Vocabulary) -> Iterator[Change]:
    present = _guard_of(statement)
    if present and gist(present.text) != gist(test):
        yield replaced(present, test)
    if not words.is_python:
        is_bare_block = statement.parent.kind == statement.parent.parent.kind == "block"
        if not present or is_bare_block:
            yield wrapped(statement.parent if is_bare_block else statement, f"if ({test}) ", "")


def _beside(statement: Node, side: int, words: Vocabulary) -> Node | None:
    lines = statement.parent.parts if is_in_block(statement) else [statement]
    at = lines.index(statement) + side
    is_plain = 0 <= at < len(lines) and lines[at].kind == "statement"
    return lines[at] if is_plain and not words.recursive_calls(lines[at]) else None


def _adapted(model: Node, given: dict[str, str]) -> str:
    splices: list[Splice] = []
    for node in model.find("binary", "name"):
        is_free = not splices or splices[-1].end <= node.start
        if is_free and (new := given.get(gist(node.text))):
            splices += replaced(node, new)
    return applied(model.text, splices, model.start)


def _lettered(code: str, model: Node, function: Node) -> Iterator[str]:
    """A direction's letter becomes one that no branch has yet."""
    letters = [each.text for each in model.find("text") if len(each.text) == 3]
    used = {each.text[1:-1] for each in function.find("text")}
    for old in letters[:1]:
        yield from (code.replace(old, each) for each in with_unused_letter(old, used))
    if not letters:
        yield code
