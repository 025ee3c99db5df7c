"""Statements that are added, removed, moved or made to use a result."""

import itertools
from collections.abc import Iterator

from backtrail.repair import expressions
from backtrail.repair.vocabulary import Vocabulary
from backtrail.syntax.edits import Change, Splice, applied, replaced, wrapped
from backtrail.syntax.nodes import Node
from backtrail.syntax.reach import prints
from backtrail.syntax.written import nodes_of, offset_of

_ENDINGS = "return", "jump", "raise"
_IS_FILLED = {"python": "{}", "java": "!{}.isEmpty()", "cpp": "!{}.empty()"}
_REMOVERS = {
    "append": "{0}.pop()",
    "push": "{0}.pop()",
    "add": "{0}.remove({0}.size() - 1)",
    "addLast": "{0}.removeLast()",
    "push_back": "{0}.pop_back()",
    "emplace_back": "{0}.pop_back()",
}


def is_in_block(node: Node) -> bool:
    return node.is_statement and node.parent.kind == "block" and node.kind != "function"


def _ends(node: Node) -> bool:
    """Whether nothing after it in its block can run."""
    if node.kind == "if":
        branches = [each for each in node.parts if each.role != "condition"]
        return len(branches) > 1 and all(map(_ends, branches))
    if node.kind in ("block", "else"):
        return bool(node.parts) and _ends(node.parts[-1])
    return node.kind in _ENDINGS


def before(node: Node, code: str) -> Change:
    return wrapped(node, f"{code}\n{node.indent}", "")


def after(node: Node, code: str) -> Change:
    return wrapped(node, "", f"\n{node.indent}{code}")


def _around(node: Node, code: str) -> Iterator[Change]:
    """Before it; and after it, if it ends its block."""
    yield before(node, code)
    if node is node.parent.parts[-1] and not _ends(node):
        yield after(node, code)


def _text_at(node: Node, indent: str) -> str:
    return node.text.replace(f"\n{node.indent}", f"\n{indent}")


def without(node: Node, words: Vocabulary) -> Change:
    """With its line, if it has one to itself."""
    siblings = node.parent.parts
    at = siblings.index(node)
    if siblings[at + 1 :]:
        gap = node.parent.text[
            node.end - node.parent.start : siblings[at + 1].start - node.parent.start
        ]
        return (Splice(node.start, node.end + len(gap) - len(gap.lstrip()), ""),)
    if at:
        gap = node.parent.text[: node.start - node.parent.start]
        return (Splice(node.start - len(gap) + len(gap.rstrip()), node.end, ""),)
    return replaced(node, "pass" if words.is_python else "")


def removed(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A fix may not drop a print."""
    is_last_word = node.kind == "return" and node.parent.parent.kind == "function"
    is_simple = is_in_block(node) and node.kind in ("statement", "return", "jump")
    if is_simple and not is_last_word and not prints(node):
        yield without(node, words)


def without_repeat(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A line was pasted twice. If it prints, the other copy still does."""
    if is_in_block(node) and node.kind == "statement":
        earlier = node.parent.parts[: node.parent.parts.index(node)]
        if earlier and earlier[-1].text == node.text:
            yield without(node, words)


def moved(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Past its neighbours, out of its block, or into the block above it."""
    if not is_in_block(node) or node.kind in ("declaration", "loop"):
        return
    siblings, gone = node.parent.parts, without(node, words)
    at = siblings.index(node)
    for distance in (1, 2, 3) if not _ends(node) else ():
        if at >= distance:
            yield before(siblings[at - distance], node.text) + gone
        if at + distance < len(siblings) and not _ends(siblings[at + distance]):
            yield gone + after(siblings[at + distance], node.text)
    outer = next((each for each in node.ancestors if is_in_block(each)), None)
    if outer and at and node is siblings[-1] and outer.kind in ("if", "loop"):
        yield gone + after(outer, _text_at(node, outer.indent))
    for block in siblings[at - 1].find("block") if at else ():
        if block.parts and not _ends(block):
            last = block.parts[-1]
            yield after(last, _text_at(node, last.indent)) + gone


def with_return(node: Node, words: Vocabulary) -> Iterator[Change]:
    if not is_in_block(node) or node is not node.parent.parts[-1] or _ends(node):
        return
    endings = [words.returning(True), words.returning(False)]
    if node.enclosing("loop"):
        endings += words.statement("continue"), words.statement("break")
    if words.is_python and node.kind == "pass_statement":
        yield from (replaced(node, each) for each in endings)
    yield from (after(node, each) for each in endings)


def with_last_return(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A function comes to its end with no `return`, and yet its result is used."""
    function = node.parent.parent
    is_last = is_in_block(node) and function.kind == "function" and node is node.parent.parts[-1]
    calls = (each for each in nodes_of(words.program, "call") if each.name == function.name)
    if not is_last or _ends(node) or all(each.parent.kind == "statement" for each in calls):
        return
    returns = (each for each in function.find("return") if each.enclosing("function") is function)
    results = {x.text for each in returns for x in each.parts}
    values = [words.truth(x) for x in (True, False) if results == {words.truth(not x)}]
    if not results:
        declared = (x for each in function.find("declaration") for x in each.parts)
        made = (*function.find("assignment"), *(x for x in declared if x.role == "declarator"))
        values += dict.fromkeys(each.name for each in made if each.name)
    yield from (after(node, words.statement(f"return {each}")) for each in values)


def with_body(node: Node, words: Vocabulary) -> Iterator[Change]:
    """An `if` has nothing in it, or has taken in the next statement, which is not indented."""
    test = node.parent.part("condition")
    if node.role != "consequence" or not test or words.is_python:
        return
    bodies = [words.returning(True), words.returning(False), words.statement("continue")]
    if test.bare.operator in ("<", ">", "<=", ">="):  # it keeps the best so far
        sides = itertools.permutations(each.text for each in test.bare.parts)
        bodies += (words.statement(f"{one} = {other}") for one, other in sides)
    if node.kind == "block" and not node.parts:
        yield from ((Splice(node.start + 1, node.start + 1, f" {each}"),) for each in bodies)
    elif node.line > test.lines[-1] and len(node.indent) <= len(node.parent.indent):
        yield from (
            (Splice(test.end, test.end, f" {each}"),) for each in bodies if node.kind != "block"
        )


def without_semicolon(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`if (...);` has an empty body. A copied line has the same slip, so all go at once."""
    if _has_empty_body(node):
        alike = [x for x in node.parent.parts if x.kind == node.kind and _has_empty_body(x)]
        if node is alike[0]:
            yield tuple(Splice(each.end - 1, each.end, "") for each in alike)


def _has_empty_body(node: Node) -> bool:
    body = node.part("consequence") or node.part("body")
    return node.kind in ("if", "loop") and body is not None and body.text == ";"


def as_next_turn(node: Node, words: Vocabulary) -> Iterator[Change]:
    """In a loop over the ways, a test that should pass over one way gives up on them all."""
    loop = node.enclosing("loop") if node.kind == "return" else None
    calls = words.recursive_calls(loop) if loop else []
    if loop and calls and node.end < calls[0].start:
        alike = [x for x in loop.find("return") if x.text == node.text and x.end < calls[0].start]
        for chosen in (alike, [node]) if node is alike[0] else ([node],):
            yield tuple(Splice(x.start, x.end, words.statement("continue")) for x in chosen)


def with_break(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Each `case` that does something and then falls into the next."""
    cases = node.parent.parent.parts[:-1] if node.parent.kind == "case" else []
    falling = [x.parts[-1] for x in cases if x.parts[1:] and not _ends(x.parts[-1])]
    if node in falling[:1]:
        yield tuple(Splice(each.end, each.end, " break;") for each in falling)


def _stores(node: Node, words: Vocabulary, values: list[str]) -> Iterator[str]:
    grids = words.variables(node, "grid")
    cells = words.cells_near(node)
    if words.own_cell and words.own_cell not in words.cells:  # it only marks its neighbours
        cells = [words.own_cell, *cells]
    for value, (row, col), grid in itertools.product(values, cells, grids):
        yield words.statement(f"{grid}[{row}][{col}] = {value}")


def _follows_guards(node: Node, words: Vocabulary) -> bool:
    """It is the first after tests that turn a call away, to try a way, or to report the goal."""
    lines = node.parent.parts
    at = lines.index(node)
    if any(map(words.recursive_calls, lines[:at])):
        return False
    if at and is_guard(lines[at - 1], words) and not is_guard(node, words):
        return True
    return bool(words.recursive_calls(node)) or not (at or words.recursive_calls(node.parent))


def is_guard(node: Node, words: Vocabulary) -> bool:
    return node.kind == "if" and any(node.find(*_ENDINGS)) and not words.recursive_calls(node)


def with_mark(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Before the ways are tried, or before the goal is reported."""
    if not is_in_block(node) or not _follows_guards(node, words):
        return
    values = [each for each in words.symbols if each not in ("0", words.truth(False))]
    values += ["'*'"] if any(each[0] in "'\"" for each in values) else ["2", "1"]
    marks: list[str] = []
    for row, col in words.cells_near(node) if words.is_python else ():
        marks += (f"{each}.add(({row}, {col}))" for each in words.variables(node, "set"))
        marks += (f"{each}.append(({row}, {col}))" for each in words.variables(node, "list"))
    marks += _stores(node, words, [*dict.fromkeys(values)])
    yield from (before(node, each) for each in marks)


def _added_to(call: Node) -> str:
    """The container, if the call adds to one."""
    is_adding = call.arguments and call.name in (*_REMOVERS, "insert")
    return call.text.rpartition(f".{call.name}(")[0] if is_adding else ""


def removals(call: Node, words: Vocabulary) -> Iterator[str]:
    """Calls that take out again what this one has added."""
    if not (holder := _added_to(call)):
        return
    if call.name == "append" and not words.is_python:  # a StringBuilder
        yield f"{holder}.setLength({holder}.length() - 1)"
    elif call.name in _REMOVERS and not (words.is_python and call.name == "add"):
        yield _REMOVERS[call.name].format(holder)
    if call.name in ("add", "insert"):  # it may be a set
        yield f"{holder}.{'remove' if call.name == 'add' else 'erase'}({call.arguments[0].text})"


def with_unmark(node: Node, words: Vocabulary) -> Iterator[Change]:
    """After the ways have been tried, or before a return."""
    if not is_in_block(node):
        return
    trying = [each for each in node.parent.parts if words.recursive_calls(each)]
    is_after = node in trying[-1:] and not _ends(node)
    if not is_after and (node in trying or node.kind != "return"):
        return
    function = node.enclosing("function") or node
    undoings = (each for call in function.find("call") for each in removals(call, words))
    unmarks = list(map(words.statement, dict.fromkeys(undoings)))
    unmarks += _stores(
        node, words, [*dict.fromkeys(["0", *words.symbols, words.truth(False), "3"])]
    )
    for each in function.find("update", "assignment"):
        if each.operator in ("++", "+=") and each.parent.kind == "statement":
            unmarks.append(words.statement(f"{each.parts[0].text} -= 1"))
    yield from (after(node, each) if is_after else before(node, each) for each in unmarks)


def with_guard(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A base case, or a test that refuses a cell, before the first statement that needs it."""
    if not is_in_block(node) or not (function := node.enclosing("function")):
        return
    if any(map(words.recursive_calls, node.parent.parts[: node.parent.parts.index(node)])):
        return
    if node.parent.parent.kind not in ("function", "loop"):
        return
    tests: list[str] = []
    for row, col in words.cells_near(node)[:1]:
        either = f" {words.sign('or ')}"
        limits = [x for x in words.variables(node, "int") if x not in (row, col)][:3]
        tests += expressions.cell_tests(node, row, col, words)
        tests += (f"{row} > {x}{either}{col} > {y}" for x, y in _corners(function, row, col))
        tests.append(f"{row} < 0{either}{col} < 0")
        for rows, cols in itertools.product(limits, repeat=2):
            tests.append(
                f"{row} < 0{either}{row} >= {rows}{either}{col} < 0{either}{col} >= {cols}"
            )
    if not words.cells and node is node.parent.parts[0]:
        given = (offset_of(x) for call in words.recursive_calls(function) for x in call.arguments)
        tests += (f"{name} == 0" for name in {name for name, offset in given if offset == -1})
    is_in_loop = node.parent.parent.kind == "loop"
    ending = words.statement("continue") if is_in_loop else words.returning(False)
    yield from (before(node, words.guarded(each, ending, node.indent)) for each in tests)


def with_refusal(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A test of the cell guards its mark, and the ways are tried whatever it says."""
    if not (node.kind == "if" and is_in_block(node) and words.cells) or node.part("alternative"):
        return
    later = node.parent.parts[node.parent.parts.index(node) + 1 :]
    if any(map(words.recursive_calls, later)) and not (
        words.recursive_calls(node) or is_guard(node, words)
    ):
        opening = f"else:\n{node.indent}{words.indent_step}" if words.is_python else "else "
        yield after(node, opening + words.returning(False))


def _corners(function: Node, row: str, col: str) -> Iterator[tuple[str, str]]:
    """What its goal test compares these with. A goal is mostly in the last row and column."""
    tests = [each.parts for each in function.find("binary") if each.operator == "=="]
    rows, cols = ([x[-1].text for x in tests if x[0].text == name] for name in (row, col))
    return zip(rows[:1], cols, strict=False)


def conditional(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A `return` has lost its `if`, and nothing after it can run."""
    last = node.parts[-1] if node.kind == "block" and node.parts else node
    if last.kind == "return" and node.parent.kind == "block" and node is not node.parent.parts[-1]:
        for name, size in itertools.product(words.variables(node, "int"), (0, 1)):
            yield replaced(node, words.guarded(f"{name} == {size}", node.text, node.indent))


def unless_empty(node: Node, words: Vocabulary) -> Iterator[Change]:
    """After a search, it takes the best or the first of what was found, which may be nothing."""
    is_filled = _IS_FILLED.get(words.program.language)
    if not is_filled or node.kind != "statement" or node.enclosing("function") in words.functions:
        return
    bests = (x.arguments[0] for x in node.find("call") if x.name in ("min", "max") and x.arguments)
    firsts = (x.parts[0] for x in node.find("index") if x.parts[-1].bare.number == 0)
    for name in dict.fromkeys(x.text for x in (*bests, *firsts) if words.kind_of(x) == "list"):
        yield replaced(node, words.guarded(is_filled.format(name), node.text, node.indent))


def with_twin(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Another statement, made like one that is there: as it is, or with a small change."""
    if not is_in_block(node):
        return
    scope = node.enclosing("function") or node.parent
    models = [each for each in scope.find("statement", "if") if _is_model(each, words)]
    twins = [x for each in models for x in _likenesses(each, words, node.indent)]
    resets = (x for x in scope.find("assignment") if x.end < node.start and x.value)
    if scope not in words.functions:  # the caller may need a fresh grid for its next search
        if not words.recursive_calls(node):
            return
        twins += (words.statement(f"{x.name} = {x.value.text}") for x in resets if x.value)
    for each in dict.fromkeys(twins):
        if each != node.text:
            yield from _around(node, each)


def _is_model(node: Node, words: Vocabulary) -> bool:
    if node.kind == "if":
        return is_in_block(node) and len(words.recursive_calls(node)) == 1
    return bool(node.parts) and node.parts[0].kind != "text"


def _likenesses(model: Node, words: Vocabulary, indent: str) -> Iterator[str]:
    changes: list[Change] = [()]
    if calls := words.recursive_calls(model):
        changes = []
        if not words.cells:  # a maze's ways are added by ways.py
            sizes = {each.start for each in calls[0].arguments if offset_of(each)[1]}
            orders = expressions.reordered(calls[0].parts[-1], words)
            changes += (x for x in orders if sizes.isdisjoint(splice.start for splice in x))
    elif not words.cells:
        counts = words.variables(model, "int")[:1]
        ones = (each for each in model.find("number") if each.number == 1)
        changes += (replaced(one, count) for one in ones for count in counts)
        texts = (each for each in model.find("text") if each.text.startswith("f"))
        changes += (replaced(x, x.text.replace(" 1 ", f" {{{y}}} ")) for x in texts for y in counts)
        names = (each for each in model.find("name") if each.text in counts)
        changes += (replaced(each, "1") for each in names)
    for change in changes:
        text = applied(model.text, change, model.start)
        yield text.replace(f"\n{model.indent}", f"\n{indent}")


def with_count(node: Node, words: Vocabulary) -> Iterator[Change]:
    if is_in_block(node) and node.enclosing("function") in words.functions:
        for name in words.usage.stuck_counters:
            yield from _around(node, words.statement(f"{name} += 1"))


def with_base_count(node: Node, words: Vocabulary) -> Iterator[Change]:
    """The branch that recurses counts its move, and the base case does not."""
    function = node.enclosing("function")
    if not (function and function in words.searches and is_in_block(node)):
        return
    if node is node.parent.parts[0] and not words.recursive_calls(node.parent):
        steps = (x for x in function.find("update", "assignment") if x.operator in ("++", "+="))
        counts = (x.parent for x in steps if x.parent.kind == "statement")
        lacking = (x.text for x in counts if x.names.isdisjoint(node.parent.names))
        yield from (before(node, each) for each in dict.fromkeys(lacking))


def with_record(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Before a base case returns, what it has built goes into a list that nothing adds to."""
    function = node.enclosing("function")
    if node.kind != "return" or not (is_in_block(node) and function in words.searches):
        return
    growing = {*map(_added_to, nodes_of(words.program, "call"))}
    adder = {"python": "append", "java": "add"}.get(words.program.language, "push_back")
    for name in (each for each in words.variables(node, "list") if each not in growing):
        built = (each for each in words.variables(node, "str") if each != name)
        yield from (before(node, words.statement(f"{name}.{adder}({each})")) for each in built)


def with_step(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A turn of a loop does not move on an index that it uses."""
    loop = node.enclosing("loop")
    if not (loop and loop.operator in ("while", "do") and is_in_block(node)) or _ends(node):
        return
    if node is not node.parent.parts[-1]:
        return
    stepped = {each.parts[0].text for each in node.parent.find("update", "assignment")}
    for name in (x for x in words.variables(node, "int") if x in loop.names - stepped):
        yield from (after(node, words.statement(f"{name} {sign} 1")) for sign in ("+=", "-="))


def carried_over(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A loop moves `now` on, and leaves `before` as it began."""
    loop, function = node.enclosing("loop"), node.enclosing("function")
    if not (loop and function and is_in_block(node) and node.kind == "statement" and node.parts):
        return
    if (step := node.parts[0]).kind == "assignment" and step.parts[0].kind == "name":
        setting = list(function.find("assignment", "update"))
        changed = {each.parts[0].text for each in setting if each.start > loop.start}
        firsts = (
            x for x in setting if x.end < loop.start and x.value and not x.value.names - {"NULL"}
        )
        for name in (each.name for each in firsts if each.name in loop.names - changed):
            yield before(node, words.statement(f"{name} = {step.name}"))


def with_definition(node: Node, words: Vocabulary) -> Iterator[Change]:
    """Python met a name that has no value. It gets one before the first line that needs it."""
    for name in words.undefined if is_in_block(node) else ():
        lines = node.parent.parts
        users = (x for x in lines if name in x.names or words.recursive_calls(x))
        is_outermost = node.parent.parent.kind in ("function", "block")
        if is_outermost and node is next((x for x in users if x.kind != "function"), None):
            yield from (before(node, f"{name} = {each}") for each in ("[]", "0", "set()", '""'))


def with_global(node: Node, words: Vocabulary) -> Iterator[Change]:
    if words.is_python and node.kind == "block" and node.parent.kind == "function" and node.parts:
        names = {each.name for each in node.find("assignment") if each.parts[0].kind == "name"}
        yield from (before(node.parts[0], f"global {each}") for each in sorted(names))


def _passing_on(statement: Node, call: Node, words: Vocabulary, holds: bool = True) -> Change:
    """The statement becomes `if (call) return true`, or the reverse. The call's own text stays."""
    test = "CALL" if holds else f"{words.sign('not ')}CALL"
    whole = words.guarded(test, words.returning(holds), statement.indent)
    opening, _, closing = whole.partition("CALL")
    return Splice(statement.start, call.start, opening), Splice(call.end, statement.end, closing)


def result_used(node: Node, words: Vocabulary) -> Iterator[Change]:
    if node.kind != "statement" or not node.parts or not words.has_results:
        return
    call = node.parts[0]
    if call.kind == "call" and call.name in words.recursive:
        yield _passing_on(node, call, words)
        yield _passing_on(node, call, words, holds=False)
        yield from (wrapped(call, f"{each} = ", "") for each in words.variables(node, "bool"))
    if call.kind not in ("assignment", "update", "text") and not prints(call):
        yield wrapped(call, "return ", "")


def result_tested(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`return search(...)` gives up on the other ways."""
    if node.kind == "return" and node.parts and node.parts[0] in words.recursive_calls(node):
        call = node.parts[0]
        yield _passing_on(node, call, words)
        yield (Splice(node.start, call.start, ""),)


def backtracking(node: Node, words: Vocabulary) -> Iterator[Change]:
    """A branch looks at a cell, and commits itself to it. The call can be the test instead."""
    test, body = node.part("condition"), node.part("consequence")
    if node.kind != "if" or not (test and body and words.has_results):
        return
    lines = body.parts if body.kind == "block" else [body]
    calls = words.recursive_calls(body)
    if len(lines) == len(calls) == 1 and lines[0].parts == calls:
        yield replaced(test.bare, calls[0].text) + replaced(lines[0], words.returning(True))


def unchained(node: Node, words: Vocabulary) -> Iterator[Change]:
    """`else if` tries only one way."""
    if node.kind == "if" and not words.is_python and words.recursive_calls(node):
        word = node.parent.children[node.parent.children.index(node) - 1]
        if word.text == "else":
            yield (Splice(word.start, node.start, ""),)
