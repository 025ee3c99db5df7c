"""A maze's search lacks one of its ways, in a table or as a branch."""

import itertools
from collections.abc import Container, Iterator

from backtrail.maze.course import DIAGONALS, FOUR_WAYS
from backtrail.repair.statements import after, before, is_in_block
from backtrail.repair.vocabulary import Vocabulary, gist
from backtrail.syntax.edits import Change, Splice, applied, replaced, wrapped
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import offset_of

_Numbers = dict[Node, int | None]
_WAY_LETTERS = "DRUL", "drul", "SENW"
_OTHER_SIGN = str.maketrans("+-", "-+")
_MIRRORED, _TURNED = str.maketrans("DULRdulr", "UDRLudrl"), str.maketrans("DRULdrul", "RDLUrdlu")


def with_every_way(node: Node, words: Vocabulary) -> Iterator[Change]:
    """One number of a table of ways is another, or two change places, and then it has each way."""
    for rows, cols in _tables_at(node):
        numbers = {each: each.number for each in (*rows, *cols)}
        slips: list[_Numbers] = [{each: value} for each in numbers for value in (-1, 0, 1)]
        slips += ({a: b.number, b: a.number} for a, b in itertools.combinations(numbers, 2))
        for slip in slips if not _has_every_way(rows, cols, numbers) else ():
            is_here = all(node.start <= each.start < node.end for each in slip)
            if is_here and _has_every_way(rows, cols, numbers | slip):
                pairs = sorted(slip.items(), key=lambda each: each[0].start)
                yield tuple(Splice(x.start, x.end, str(value)) for x, value in pairs)


def _tables_at(node: Node) -> Iterator[tuple[list[Node], list[Node]]]:
    """The steps down and the steps right: as pairs in this list, or in it and in a twin."""
    if node.kind != "list" or not 4 <= len(node.parts) <= 9:
        return
    if all(len(each.parts) == 2 and _is_numbers(each) for each in node.parts):
        yield [each.parts[0] for each in node.parts], [each.parts[1] for each in node.parts]
    elif _is_numbers(node):
        lists = (each for each in node.order if each.kind == "list" and each is not node)
        twins = (x for x in lists if len(x.parts) == len(node.parts) and _is_numbers(x))
        yield from ((node.parts, x.parts) for x in twins if abs(x.line - node.line) <= 2)


def _is_numbers(node: Node) -> bool:
    return all(each.number is not None for each in node.parts)


def _has_every_way(rows: list[Node], cols: list[Node], numbers: _Numbers) -> bool:
    """A table that counts from 1 begins with no step at all."""
    ways = [(numbers[row], numbers[col]) for row, col in zip(rows, cols, strict=True)]
    return {*ways[len(ways) % 2 :]} == {*FOUR_WAYS, *(DIAGONALS if len(ways) >= 8 else ())}


def with_fourth_way(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The four ways cancel out."""
    ways = [[x.number for x in each.parts] for each in node.parts] if node.kind == "list" else []
    if len(ways) == 3 and all(len(way) == 2 and {*way} <= {-1, 0, 1} for way in ways):
        down, right = (-sum(way[axis] or 0 for way in ways) for axis in (0, 1))
        last = node.parts[-1]
        yield wrapped(last, "", f", {last.text[0]}{down}, {right}{last.text[-1]}")
    elif len(ways) == 3 and {*(steps := [each.number for each in node.parts])} <= {-1, 0, 1}:
        yield wrapped(node.parts[-1], "", f", {-sum(filter(None, steps))}")


def with_other_branch(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A branch is made again, for a way that no call goes."""
    calls, function = words.recursive_calls(node), node.enclosing("function")
    if not (words.cells and function and is_in_block(node) and len(calls) == 1):
        return
    [call], lines = calls, node.parent.parts
    made = {gist(each.text) for each in words.recursive_calls(function)}
    for steps, letters in ((_mirrored(node), _MIRRORED), (_turned(node, words), _TURNED)):
        change = steps + _relettered(node, letters)
        in_call = [each for each in change if call.start <= each.start <= each.end < call.end]
        if not steps or gist(applied(call.text, in_call, call.start)) in made:
            continue
        twin = applied(node.text, change, node.start)
        yield after(node, twin)
        # What is left of the lost branch may be its last statement, or its test.
        following = lines[lines.index(node) + 1 :]
        yield from (replaced(each, twin) for each in following[:1] if twin.endswith(each.text))
        for block in function.find("block") if node.kind == "statement" else ():
            if block.role == "consequence" and not words.recursive_calls(block):
                yield from (before(each, twin) for each in block.parts[:3])
                if not (block.parts or words.is_python):
                    yield (Splice(block.start + 1, block.start + 1, f"\n{node.indent}{twin}"),)


def with_second_way(node: Node, words: Vocabulary) -> Iterator[Change]:
    """No maze is searched in just one direction."""
    function = node.enclosing("function")
    if node.kind != "statement" or node.enclosing("loop") or function not in words.searches:
        return
    if len(words.recursive_calls(function or node)) == 1:
        yield from with_other_branch(node, words)


def with_other_operand(node: Node, words: Vocabulary) -> Iterator[Change]:
    """As for a branch, where the ways are joined by `or`."""
    sign, calls = node.parent.operator, words.recursive_calls(node)
    if not (words.cells and node.parent.is_logical and sign in ("or", "||") and len(calls) == 1):
        return
    row, col = words.own_cell or words.cells[0]
    names = (each for each in node.find("name") if each.text in (row, col))
    guard = (each for each in names if each.end <= calls[0].start)
    crossed = tuple(Splice(x.start, x.end, col if x.text == row else row) for x in guard)
    made = {gist(x.text) for x in words.recursive_calls(node.enclosing("function") or node)}
    for steps, others in ((_mirrored(calls[0]), ()), (_turned(calls[0], words), crossed)):
        if gist(applied(calls[0].text, steps, calls[0].start)) not in made:
            yield wrapped(node, "", f" {sign} {applied(node.text, steps + others, node.start)}")


def other_way(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A branch was copied, and still goes the way of the one that it was copied from."""
    parts = [x for x in node.parts if x.role != "alternative"] if node.kind == "if" else [node]
    calls, function = (
        [x for each in parts for x in words.recursive_calls(each)],
        node.enclosing("function"),
    )
    if not (words.cells and function and len(calls) == 1 and node.kind in ("if", "call")):
        return
    made = [gist(each.text) for each in words.recursive_calls(function)]
    if made.count(gist(calls[0].text)) > 1:
        for signs in ({}, _OTHER_SIGN):
            turned = (splice for each in parts for splice in _turned(each, words))
            yield tuple(x._replace(text=x.text.translate(signs)) for x in turned)


def other_letter(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Two ways are spelt with one letter, and another letter is never used."""
    if node.kind == "text" and len(node.text) == 3 and words.cells:
        used = [each.text[1:-1] for each in node.order if each.kind == "text"]
        if used.count(node.text[1]) > 1:
            yield from (replaced(node, each) for each in with_unused_letter(node.text, used))


def with_unused_letter(literal: str, used: Container[str]) -> Iterator[str]:
    """A direction's letter, in its quotes, becomes each of its set that is not among these."""
    old = literal[1]
    unused = (x for letters in _WAY_LETTERS if old in letters for x in letters if x not in used)
    return (literal.replace(old, each) for each in unused)


def _relettered(branch: Node, letters: dict[int, int]) -> Change:
    """A route may be spelt as it goes, as in `path + "D"`."""
    texts = (each for each in branch.find("text") if len(each.text) == 3)
    return tuple(Splice(x.start, x.end, x.text.translate(letters)) for x in texts)


def _steps_in(branch: Node) -> list[Node]:
    return [each for each in branch.find("binary") if offset_of(each)[1] in (1, -1)]


def _mirrored(branch: Node) -> Change:
    signs = (each.children[1] for each in _steps_in(branch))
    return tuple(Splice(x.start, x.end, "-" if x.text == "+" else "+") for x in signs)


def _turned(branch: Node, words: Vocabulary) -> Change:
    """Right for down, and down for right."""
    axes = {*(words.own_cell or words.cells[0])}
    if not (steps := [each for each in _steps_in(branch) if offset_of(each)[0] in axes]):
        return ()
    moving, step = steps[0].parts[0].text, steps[0].text.removeprefix(steps[0].parts[0].text)
    still = (each for each in branch.find("name") if each.text in axes - {moving})
    stopped = (Splice(each.parts[0].end, each.end, "") for each in steps)
    return *stopped, *(Splice(each.end, each.end, step) for each in still)
