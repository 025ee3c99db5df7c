"""Which edits to try, and in what order: the contract says where, and its cause says what."""

import functools
import itertools
from collections.abc import Callable, Container, Hashable, Iterable, Iterator
from typing import NamedTuple

from backtrail.problems.finding import Finding
from backtrail.repair import calls, expressions, formulas, likeness, sharing, statements, ways
from backtrail.repair.naturalness import Naturalness
from backtrail.repair.vocabulary import Vocabulary, gist, is_cell, line_of
from backtrail.run.model import Run, Site
from backtrail.syntax.edits import Change, applied, replaced
from backtrail.syntax.nodes import Node
from backtrail.syntax.reach import printed_by
from backtrail.syntax.written import definition_of, nodes_at, nodes_of, tree_of

Editor = Callable[[Node, Vocabulary], Iterator[Change]]
_TALLIES = "count miscounted mark marks marked unmarks"
# Each kind of edit, how seldom learners need it, and words from the causes that it usually mends.
_EDITORS: list[tuple[Editor, float, str]] = [
    (statements.backtracking, 1, "never-backs-up"),
    (statements.result_used, 1, "success-lost never-backs-up returns-nothing dropped"),
    (statements.result_tested, 1, "never-backs-up way-not"),
    (expressions.other_twin, 0, "step way grid refused guard goal pegs move begins outside"),
    (likeness.like_its_siblings, 0, "guard walls grid enters unmarks outside record"),
    (likeness.borrowed, 0, "guard walls mark marks marked unmarks dead-end outside record"),
    (likeness.other_half, 0, "wrong-call record"),
    (likeness.as_its_parameter, -4, ""),
    (likeness.in_parameters_order, -2.5, ""),
    (likeness.handed_on, 0.5, "step guard failing wrong-call record"),
    (expressions.other_truth, 0, "success failure mark marks marked unmarks begins"),
    (expressions.reordered, 0.5, "pegs wrong-move step unreachable repeated"),
    (expressions.crossed, 1, "swapped failing begins"),
    (
        expressions.other_operator,
        0,
        f"step way grid refused stops base guard begins goal loop {_TALLIES}",
    ),
    (
        expressions.other_number,
        0.2,
        f"base step repeated outside over goal dead-end grid way-not refused {_TALLIES}",
    ),
    (expressions.as_assignment, -3, ""),
    (expressions.own_counter, -3, ""),
    (expressions.without_side_effects, -3, ""),
    (expressions.other_symbol, 0.8, "mark marks marked unmarks dead-end walls refused noticed"),
    (expressions.without_offset, 0.8, "count miscounted disc step goal refused"),
    (expressions.negated, 0.8, "stops success begins way-not"),
    (expressions.other_end, 0.8, "disc refused grid"),
    (ways.with_every_way, -3, ""),
    (ways.with_fourth_way, 0, "way-not step"),
    (ways.with_other_operand, 0, "way-not refused record"),
    (ways.other_way, -3, ""),
    (ways.other_letter, -3, ""),
    (ways.with_other_branch, 0, "way-not refused record unreachable"),
    (ways.with_second_way, -2, ""),
    (expressions.exchanged, 1.5, "unreachable wrong-move refused grid"),
    (
        expressions.with_offset,
        1.5,
        "count miscounted disc step repeats skips leaves goal guard way",
    ),
    (expressions.renamed, 1.5, "wrong-move pegs step guard"),
    (expressions.without_clause, 1.8, "refused"),
    (expressions.bounds_first, 1, "grid outside failing"),
    (expressions.with_other_axis, -1, ""),
    (expressions.with_clause, 2, "grid walls enters never-marks success-lost"),
    (expressions.with_wall_test, -2, ""),
    (expressions.computed, 2.5, "pegs disc"),
    (statements.with_return, 1, "no-return late success-lost goal-reports returns-nothing"),
    (statements.with_last_return, -2, ""),
    (statements.without_semicolon, -4, ""),
    (statements.with_break, -3, ""),
    (statements.as_next_turn, -1, ""),
    (statements.with_body, 0, "begins refused record wrong-call"),
    (statements.with_mark, 1.8, "never-marks noticed record"),
    (statements.with_unmark, 1.8, "dead-end never-unmarks record"),
    (statements.with_twin, 2.2, "missing early miscounted"),
    (statements.with_guard, 2.5, "late walls grid enters never-marks no-base"),
    (statements.with_refusal, -1, ""),
    (statements.unless_empty, -3, ""),
    (statements.conditional, -3, ""),
    (statements.with_count, 0, "count miscounted record"),
    (statements.with_base_count, 0, "count miscounted record"),
    (statements.with_record, 0, "record"),
    (statements.with_step, 1.5, "loop wrong-call"),
    (statements.with_definition, -3, ""),
    (statements.with_global, 3, "failing-line"),
    (statements.moved, 1.8, "order missing never-backs-up record"),
    (statements.removed, 1.8, "order wrong-mark record"),
    (statements.without_repeat, -3, ""),
    (statements.unchained, 2, "never-backs-up"),
    (formulas.other_arithmetic, 1, "wrong-call"),
    (formulas.other_value, 1.5, "wrong-call"),
    (formulas.as_variable, 2, "wrong-call outside unreachable"),
    (formulas.recursed, 1.5, "wrong-call"),
    (formulas.without_operand, 2, "wrong-call"),
    (formulas.with_operand, 2.5, "wrong-call"),
    (formulas.shifted, 2, "wrong-call"),
    (formulas.extreme, 1, "wrong-call"),
    (formulas.emptied, 0.5, "wrong-call"),
    (statements.carried_over, 0, "wrong-call"),
    (formulas.forgotten, -2, ""),
    (formulas.misspelt, -2, ""),
    (formulas.as_length, 1, "wrong-call failing outside"),
    (formulas.passed_on, 0, "wrong-call miscounted"),
    (formulas.other_field, 1, "wrong-call"),
    (formulas.zeroed, -2.5, ""),
    (formulas.wider, 2.5, "overflow"),
    (formulas.signed, 1, "base repeats endless wrong-call"),
    (formulas.real, 2, "wrong-call"),
    (formulas.absolute, 2, "attack"),
    (formulas.advanced, 1.5, "wrong-call repeats endless"),
    (formulas.as_pointer, 1, "failing wrong-call"),
    (formulas.as_address, -4, ""),
    (formulas.as_format, -4, ""),
    (formulas.with_base_case, 2.5, "base repeats endless null"),
    (formulas.with_result, 2.5, "returns-nothing"),
    (calls.result_kept, 1.5, "wrong-call returns-nothing dropped"),
    (calls.find_passed_up, 1, "wrong-call dropped"),
    (calls.result_replaces, 1, "dropped"),
    (calls.respelled, 0, "failing"),
    (likeness.as_elsewhere, 2, "wrong-call"),
    (formulas.accumulated, 0.5, "wrong-call"),
    (calls.with_idle_function, -2, ""),
    (calls.other_first, 1, "pegs wrong-move order"),
    (calls.other_function, 1, "wrong-call"),
    (calls.returned_unprinted, 2, "wrong-call returns-nothing"),
    (calls.joined, 1.5, "wrong-call failing"),
    (calls.as_value, -2, ""),
    (calls.unbracketed, -2, ""),
    (calls.by_value, 1, "wrong-call"),
    (sharing.copied, 2, "stored-again"),
    (sharing.undone, 1.5, "never-undone missed"),
    (sharing.as_for_the_rest, -2.5, ""),
    (sharing.reset, -3, ""),
    (sharing.unshared, -2, ""),
    (sharing.own_neighbour, -3, ""),
    (sharing.own_rows, -5, ""),
    (sharing.own_default, 0, "stored-again wrong-call"),
    (sharing.whole_key, 0, "wrong-call"),
]
# A wrong call says nothing of the kind of its slip.
_GENERAL = (
    *(expressions.other_operator, expressions.other_number, expressions.other_truth),
    *(expressions.without_offset, expressions.with_offset, expressions.renamed),
    *(expressions.reordered, statements.result_used, statements.moved, sharing.undone),
)
# Their texts differ in each branch.
_WHOLE_BRANCH = (
    expressions.bounds_first,
    statements.backtracking,
    formulas.passed_on,
    calls.result_replaces,
)
# Who is out by one for the rows mostly is for the columns too.
_MISCONCEIVED = (
    *(expressions.other_operator, expressions.other_number),
    *(expressions.with_offset, expressions.without_offset),
)
_ADDERS = statements.with_mark, statements.with_unmark, ways.with_other_branch
_SUITED, _UNSUITED, _LATER_IN_KIND, _SIBLINGS = 0.3, 1.0, 0.25, 0.4
_BESIDE, _RECURSION, _CALLER, _ELSEWHERE, _NEVER_RAN = 1.2, 2.5, 3.5, 4.5, 0.7
_RECORDING = 2.0  # a line that changes a container, or prints
_PLAIN_SLIPS = {editor for editor, rarity, _ in _EDITORS if rarity <= -3}
_LONGEST_TABLE, _FACTS_SEEN = 8, 500


class _Costed(NamedTuple):
    cost: float
    change: Change
    nodes: tuple[Node, ...]


class Edit(NamedTuple):
    file: int
    change: Change
    text: str  # of the whole file, after it
    nodes: tuple[Node, ...]  # that it was made for
    editor: Editor | None = None

    @property
    def is_plain_slip(self) -> bool:
        """What it changes is hardly ever meant, whatever else is wrong."""
        return self.editor in _PLAIN_SLIPS

    @property
    def gist(self) -> Hashable:
        """The same if it is made after another edit, of another line."""
        node = self.nodes[0]
        splices = ((each.start - node.start, each.text) for each in self.change)
        return self.editor, line_of(node).text, node.text, *splices

    def is_aimed_at(self, breaches: list[Finding]) -> bool:
        """Whether one of them points to its lines."""
        lines = {each.place for each in self.nodes}
        return any(lines & {each.place, *each.suspects} for each in breaches)


def candidates(
    run: Run,
    findings: list[Finding],
    most: int,
    given: Container[str] = (),
    is_set: bool = False,
    failed: Run | None = None,
) -> list[Edit]:
    """Likeliest first, in any file but the `given` ones. `is_set` if the cases are a teacher's.

    `failed` is its run on the counterexample, which may crash where its own does not.
    """
    words, cause = Vocabulary(run), "-".join(each.cause for each in findings[:2])
    if is_set and cause in ("", "failing-line", "wrong-answer"):
        cause += "-wrong-call"  # some call is, although none can be compared with the reference's
    elif not (findings or run.error or run.cut):
        cause = "record"  # the calls keep their contract, so the slip is in what they note or show
    distance = _Distances(run, words, findings, failed if failed and failed.error else run)
    idle = _idle_functions(run) | _constructors(run, is_set)
    costed: list[tuple[_Costed, Editor]] = []
    for file in (at for at, each in enumerate(run.program.sources) if each.name not in given):
        nodes = list(_editable(tree_of(run.program, file), idle))
        naturalness = Naturalness(run.program.sources[file].text, run.program.language)
        for editor, rarity, mends in _EDITORS:
            is_suited = any(f"-{each}-" in f"-{cause}-" for each in mends.split())
            is_suited |= editor in _GENERAL and "wrong-call" in cause
            step = _LATER_IN_KIND * (1 if is_suited and editor not in _ADDERS else max(rarity, 1))
            rarity = rarity * _SUITED if is_suited else rarity + _UNSUITED
            # What is missing has no line for the contract to suspect.
            is_missing = is_suited and editor in _ADDERS
            singles = [
                _Costed(distance.to(node, is_missing) + rarity + at * step, change, (node,))
                for node in nodes
                for at, change in enumerate(editor(node, words))
            ]
            if not is_set:
                singles = [x._replace(cost=x.cost + naturalness.cost_of(x.change)) for x in singles]
            repeated = _repeated(singles, editor, words, is_set)
            costed += ((each, editor) for each in (*singles, *repeated))
    edits: dict[str, Edit] = {}
    for (_, change, edited), editor in sorted(costed, key=lambda each: each[0].cost):
        old = run.program.sources[file := edited[0].place.file].text
        if len(edits) == most:
            break
        function = edited[0].enclosing("function")
        is_sound = all(words.usage.are_declared(each, function) for each in change)
        if is_sound and (text := applied(old, change)) != old:
            edits.setdefault(text, Edit(file, change, text, edited, editor))
    return list(edits.values())


def _repeated(
    singles: list[_Costed], editor: Editor, words: Vocabulary, is_set: bool
) -> Iterator[_Costed]:
    """A mistake that is no mere slip is made in several places."""
    if editor not in (statements.moved, statements.with_twin, ways.with_other_branch):
        yield from _for_siblings(singles, words, editor in _WHOLE_BRANCH)
    if is_set:
        yield from _for_copies(singles)
    if editor in _MISCONCEIVED:
        yield from _for_both_axes(singles, words)
    if editor is expressions.with_clause:  # a flag that stops the later ways
        later = [each for each in singles if _follows_a_call(each.nodes[0], words)]
        yield from (x._replace(cost=x.cost - 1) for x in _for_siblings(later, words, False))


def _idle_functions(run: Run) -> set[Node]:
    """Recursions that never ran, and their helpers. A file often holds other exercises."""
    program, ran = run.program, {each.function.name for each in run.calls}
    recorded = [definition_of(program, each) for each in program.functions]
    named = ran.union(*(each.names for each in recorded if each.name in ran))
    return {each for each in recorded if ran and each.name not in named}


def _constructors(run: Run, is_set: bool) -> set[Node]:
    """Those that only store what they are given. With them, a teacher's calls build the input."""
    functions = nodes_of(run.program, "function") if is_set else ()
    made = (x for x in functions if x.name in ("__init__", x.parent.parent.name))
    return {x for x in made if not any(x.parts[-1].find("call", "binary", "number"))}


def _editable(node: Node, idle: set[Node]) -> Iterator[Node]:
    """The maze itself is an input, and no part of the program."""
    if node in idle:
        return
    is_table = all(len(each.parts) < 4 for each in node.parts) and len(node.parts) <= _LONGEST_TABLE
    is_all_numbers = all(each.number is not None for each in node.parts)
    is_row = node.parent.kind == "list" and len(node.parts) > (2 if is_all_numbers else 3)
    if node.kind == "parameters":
        yield node
        defaults = (each.value for each in node.find("keyword") if each.value)
        yield from (each for each in defaults if each.number is not None)
    if node.kind in ("import", "parameters") or (node.kind == "list" and (is_row or not is_table)):
        return
    if _sets_a_fixed_cell(node) and _has_company(node):
        return
    yield node
    for each in node.parts:
        yield from _editable(each, idle)


def _sets_a_fixed_cell(node: Node) -> bool:
    return node.kind == "assignment" and is_cell(cell := node.parts[0]) and len(cell.names) == 1


def _has_company(setting: Node) -> bool:
    """Walls are set one by one. A cell that is set alone is more likely the start's mark."""
    alike = filter(_sets_a_fixed_cell, setting.order)
    return sum(each.parts[0].names == setting.parts[0].names for each in alike) > 1


class _Distances:
    """How far each node is from what the contract suspects."""

    def __init__(self, run: Run, words: Vocabulary, findings: list[Finding], failed: Run) -> None:
        self._words, self._has_breach = words, bool(findings)
        self._ran = {run.program.sites[each][:2] for each in set(run.sites)}
        self._named = {name for each in words.functions for name in each.names}
        callers = (x for x in nodes_of(run.program, "function") if words.recursive_calls(x))
        self._leading = words.recursive | {each.name for each in callers}
        self._suspects: dict[Site, float] = {}
        self.to = functools.cache(self._to)
        if not findings:
            steps = [each.step for each in run.changes[:_FACTS_SEEN]]
            steps += (each.step for each in run.output[:_FACTS_SEEN])
            self._suspects = {Site(*run.site_at(at)[:2]): _RECORDING for at in steps}
        if error := failed.error:  # even if no contract explains it
            call = failed.running[error.step]
            for rank, site in enumerate((error.site, call.site if call else 0), len(findings)):
                place = Site(*failed.program.sites[site][:2])
                self._suspects[place] = min(1 + rank / 3, _RECORDING)
        for rank, found in reversed(list(enumerate(findings))):
            places = [each for each in (found.place, *found.suspects) if each.line]
            for at, place in reversed(list(enumerate(places))):
                self._suspects[place] = min(rank + at / 3 + (not found.line) / 2, _RECURSION - 0.5)
        calls = (x for place in self._suspects for x in nodes_at(run.program, place, "call"))
        self._named |= {name for each in calls for name in each.names if findings}

    def _to(self, node: Node, is_missing: bool) -> float:
        if is_missing and node.enclosing("function") in self._words.searches:
            return _BESIDE / 2 + _NEVER_RAN * (not self._words.recursive_calls(node.parent))
        # A default is shared by every call, and takes no step.
        if node.kind == "parameters" or node.enclosing("parameters"):
            return _BESIDE
        if node.place in self._suspects:
            return self._suspects[node.place]
        if node.enclosing("function") in self._words.functions:
            beside = (node.place._replace(line=node.line + gap) for gap in (-1, 1))
            near = min(self._suspects.get(each, _RECURSION) + _BESIDE for each in beside)
            return min(near, _RECURSION) + _NEVER_RAN * (node.place[:2] not in self._ran)
        if not (self._has_breach or self._words.is_python or node.enclosing("function")):
            return _ELSEWHERE  # each edit of it needs a build of its own
        setting = node.enclosing("assignment")
        # It may be a table or a constant that the search uses, or that a suspect call is given.
        if setting and {setting.name, *setting.parts[0].names} & self._named:
            return _RECURSION - (node.parent.kind == "list")
        if self._is_bound_of_a_table(node):
            return _RECURSION
        statement = next((each for each in (node, *node.ancestors) if each.is_statement), node)
        if not self._has_breach:  # so the slip may well be in how the answer is shown
            return _RECORDING if _shows_values(statement) else _RECURSION + _NEVER_RAN
        is_caller = any(each.name in self._leading for each in statement.find("call"))
        return _CALLER if is_caller else _ELSEWHERE

    def _is_bound_of_a_table(self, node: Node) -> bool:
        """It is in the head of a loop that fills a table which the search uses."""
        loop = node.enclosing("loop")
        body = loop.part("body") if loop else None
        if not body or node.start >= body.start:
            return False
        cells = (x.parts[0] for x in body.find("assignment") if is_cell(x.parts[0]))
        return any(each.parts[0].parts[0].name in self._named for each in cells)


def _shows_values(statement: Node) -> bool:
    """It prints more than fixed words, or is a loop round a statement that does."""
    values = (x for each in statement.find("statement") for x in printed_by(each))
    return any(each.names and each.kind != "call" for each in values)


def _for_siblings(singles: list[_Costed], words: Vocabulary, are_alike: bool) -> Iterator[_Costed]:
    """The same edit in each branch that makes a recursive call."""
    groups: dict[object, dict[Node, _Costed]] = {}
    for each in singles:
        [node] = each.nodes
        if branch := _branch_of(node, words):
            text = words.program.sources[node.place.file].text
            shape = [(text[start:end], new) for start, end, new in each.change]
            key = () if are_alike else (node.kind, node.role, *shape)
            groups.setdefault((node.enclosing("function"), key), {}).setdefault(branch, each)
    for group in (list(each.values()) for each in groups.values() if len(each) > 1):
        change = tuple(splice for each in group for splice in each.change)
        cost, nodes = min(x.cost for x in group) + _SIBLINGS, tuple(x.nodes[0] for x in group)
        if any(a.end > b.start for a, b in itertools.pairwise(sorted(change))):
            continue
        if any("return" in each.text for each in change):
            for ending in _endings(nodes[0], max(change).end, words):
                yield _Costed(cost, change + ending, (*nodes, _last_statement(nodes[0])))
        yield _Costed(cost + _LATER_IN_KIND, change, nodes)


def _for_both_axes(singles: list[_Costed], words: Vocabulary) -> Iterator[_Costed]:
    """The same edit throughout a line, or a row of tests, as for `row == n and col == n`."""
    groups: dict[object, list[_Costed]] = {}
    for each in singles if words.cells else ():
        [node], line = each.nodes, line_of(each.nodes[0])
        text = words.program.sources[node.place.file].text
        shape = tuple((gist(text[start:end]), new) for start, end, new in each.change)
        if node.kind == "name" and node.text in (words.own_cell or ()):
            continue  # it is the bound that is out by one, and not the cell
        setting = () if node.kind == "binary" else node.parent.operator
        groups.setdefault((line, shape, setting), []).append(each)
        if line.role == "condition" and not words.recursive_calls(line):
            groups.setdefault((line.parent.parent, shape, setting), []).append(each)
    return _joined(groups.values())


def _for_copies(singles: list[_Costed]) -> Iterator[_Costed]:
    """The same edit in each of the lines that were copied from one another."""
    groups: dict[object, list[_Costed]] = {}
    for each in singles:
        [node] = each.nodes
        parts = list(line_of(node).find())
        shape = *(x.kind for x in parts), parts.index(node), *(x.text for x in each.change)
        groups.setdefault((node.enclosing("function"), shape), []).append(each)
        if node.kind == "binary":  # or a formula is written out several times
            same = gist(node.text), *((x.start - node.start, x.text) for x in each.change)
            groups.setdefault((node.enclosing("function"), same), []).append(each)
            # One function may undo what another does, with the very same test.
            groups.setdefault((gist(line_of(node).text), same), []).append(each)
    return _joined(groups.values())


def _joined(groups: Iterable[list[_Costed]]) -> Iterator[_Costed]:
    for group in (each for each in groups if len(each) > 1):
        change = tuple(splice for each in group for splice in each.change)
        if all(a.end < b.start for a, b in itertools.pairwise(sorted(change))):
            nodes = tuple(each.nodes[0] for each in group)
            yield _Costed(min(each.cost for each in group) + _SIBLINGS, change, nodes)


def _follows_a_call(node: Node, words: Vocabulary) -> bool:
    made = words.recursive_calls(node.enclosing("function") or node)
    return bool(made) and made[0].end < node.start


def _last_statement(node: Node) -> Node:
    return (node.enclosing("function") or node).parts[-1].parts[-1]


def _endings(node: Node, after: int, words: Vocabulary) -> Iterator[Change]:
    """Once each branch passes a success on, a last `return true` must go, or report a failure."""
    last = _last_statement(node)
    if last.kind != "return" or last.start < after or last.text != words.returning(True):
        return
    if any(
        each.text == words.returning(False) and each.start > after for each in last.parent.find()
    ):
        yield statements.without(last, words)
    yield replaced(last, words.returning(False))


def _branch_of(node: Node, words: Vocabulary) -> Node | None:
    """The recursive call that the nearest statement round this node makes or guards."""
    if node.enclosing("function") not in words.functions:
        return None
    for holder in (node, *node.ancestors):
        if holder.is_statement or holder.kind == "if":
            own = (x for x in holder.parts if x.role != "alternative")
            if made := [call for each in own for call in words.recursive_calls(each)]:
                inside = [x for x in made if x.start <= node.start < x.end] or made
                return inside[0] if len(inside) == 1 else None
        if holder.kind == "function":
            break
    return None
