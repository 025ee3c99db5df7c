"""Crashes and stray indexes whose cause is on, or just above, the line that failed."""

import re
from collections.abc import Iterator

from backtrail.messages import message
from backtrail.problems.finding import Finding, finding
from backtrail.run import model
from backtrail.run.branches import first_bad_index
from backtrail.run.model import Run
from backtrail.run.showing import heading, shown
from backtrail.run.state import in_scope
from backtrail.run.values import GONE, Value, items_of, parts_of
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import nodes_at

_NO_VALUE = "NameError", "UnboundLocalError"
_NULL = re.compile("Segmentation fault|NullPointer|'NoneType' object has no attribute")
_BAD_OPERANDS = re.compile(
    r"TypeError: (unsupported operand|can only concatenate|%|not (all|enough) arguments)"
    r"|ValueError: Unknown format code|(IllegalFormatConversion|MissingFormatArgument)Exception"
)


def loop_runs_over(run: Run) -> Iterator[Finding]:
    """A loop's counter has reached the length of a list that the failing line indexes with it."""
    if not (step := first_bad_index(run)) or not (call := run.running[step]):
        return
    variables = in_scope(run, step)
    for node in nodes_at(run.program, run.site_at(step), "index"):
        name, counter = node.parts[0].text, node.parts[-1].bare.text
        steps = [x.step for x in call.assignments or () if x.name == counter and x.step < step]
        items = items_of(variables.get(name), step)
        is_loop = steps and nodes_at(run.program, run.site_at(steps[-1]), "loop")
        if is_loop and items and variables.get(counter) == len(items):
            fields = {"name": name, "counter": counter, "size": len(items), "last": len(items) - 1}
            said = message("fault.loop_runs_over", line=run.site_at(step).line, **fields)
            yield finding(run, "loop-runs-over", run.sites[steps[-1]], steps[-1], said)
            return


def bad_index(run: Run) -> Iterator[Finding]:
    """An index that is a number, and is outside its list; or in C, any that is outside."""
    if not (step := first_bad_index(run)) or not (call := run.running[step]):
        return
    outside = [(run.program.sites[x.site].test, x.index, x.length) for x in run.strays[:1]]
    for node in nodes_at(run.program, run.site_at(step), "index"):
        name, index = node.parts[0].text, node.parts[-1].bare.number
        items = items_of(in_scope(run, step).get(name), step)
        if items and index and index >= len(items):
            outside.append((name, index, len(items)))
    for name, index, size in outside[:1]:
        fields = {"name": name, "index": index, "size": size, "line": run.site_at(step).line}
        said = [message("fault.index_outside", call=heading(run, call), **fields)]
        if run.strays:
            said.append(message("fault.unchecked"))
        yield finding(run, "index-outside", run.sites[step], step, *said)


def failing_line(run: Run) -> Iterator[Finding]:
    """A name with no value, or a sum of unlike things, is wrong whatever led up to it."""
    error = run.error
    if not error or "NoneType" in error.text or run.kinds[error.step] != model.RAISE:
        return
    is_unset, call = error.text.startswith(_NO_VALUE), run.running[error.step]
    if not (is_unset or (call and _BAD_OPERANDS.match(error.text))):
        return
    line, name = run.program.sites[error.site].line, error.text.partition("'")[2].split("'")[0]
    is_global = any(name in parts_of(each, error.step) for each in run.shared)
    if call and error.text.startswith("Unbound") and is_global:
        said = message("fault.needs_global", name=name, line=line, function=call.function.name)
        yield finding(run, "failing-line", run.sites[call.start + 1], error.step, said)
    else:
        key = "fault.no_value" if is_unset else "fault.bad_operands"
        where = heading(run, call) if call else message("fault.outside_calls")
        said = message(key, call=where, line=line, error=error.text)
        yield finding(run, "failing-line", error.site, error.step, said)


def crashing_line(run: Run) -> Iterator[Finding]:
    """Nothing says whether the line is wrong, or what it was given."""
    error = run.error
    if not error or error.is_exit or run.has_overflowed:
        return
    line, call = run.program.sites[error.site].line, run.running[error.step]
    where = heading(run, call) if call else message("fault.outside_calls")
    said = message("fault.crashes", call=where, line=line, error=error.text)
    if line:
        suspects = [call.site] if call else []
        yield finding(run, "failing-line", error.site, error.step, said, suspects=suspects)


def follows_null(run: Run) -> Iterator[Finding]:
    """The failing line reads a field of something that the run shows to be null."""
    error = run.error
    if not error or not _NULL.search(error.text) or not (call := run.running[error.step]):
        return
    site, variables = run.program.sites[error.site], in_scope(run, error.step)
    for node in nodes_at(run.program, site, "member", "unary"):
        is_followed = node.kind == "member" or node.operator == "*"
        if is_followed and _held(node.parts[0], variables, error.step) is None:
            fields = {"name": node.parts[0].text, "value": shown(run, None, error.step)}
            said = message("fault.follows_null", call=heading(run, call), line=site.line, **fields)
            advice, suspects = message("fault.test_null"), [call.site]
            yield finding(run, "follows-null", site, error.step, said, advice, suspects=suspects)
            return


def _held(node: Node, variables: dict[str, Value], step: int) -> Value:
    if node.kind == "member":
        return parts_of(_held(node.parts[0], variables, step), step).get(node.name, GONE)
    return variables.get(node.text, GONE)
