"""The numbers in a Hanoi program's answer: its totals, and the numbers of its steps."""

import functools
import itertools
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from backtrail.messages import excerpt, message
from backtrail.problems.answer import Fault, Mark, Record, Right
from backtrail.problems.hanoi.lines import printed
from backtrail.problems.hanoi.moves import Reading
from backtrail.problems.numbers import NUMBER, Reported, counters_of, reported_in
from backtrail.problems.search import Search
from backtrail.run.values import GONE
from backtrail.syntax.counters import prints_a_count_from_outside, prints_a_counter
from backtrail.syntax.printers import prints_a_power, prints_a_time
from backtrail.syntax.written import calls_in, nodes_at, written_arguments

# Readings under which nothing says what a number should be.
_UNTIED, _WEIGHED, _FOREIGN, _LARGE = "untied", "weighed", "foreign", "large"
_CALLS_SAMPLED = 200


class _Tie(NamedTuple):
    """Where in the run a number comes from."""

    first: int = 0  # its value before the search
    gains: frozenset[int] = frozenset()  # what the calls add to it


def totals(search: Search, discs: int, readings: list[Reading]) -> Iterator[Record]:
    """A number is a record if it is the call's result, or comes from a counter."""
    moves, ties = _moves_made(discs, readings), _ties(search, discs)
    for place, number in _numbers(search, readings, ties):
        tie = ties.get(number.value)
        if not tie and number.is_alone and prints_a_counter(search.run.program, number.line):
            tie = _Tie()
        # Where there are several searches, a counter may go on from one to the next.
        earlier = tie.first if tie and search.others else 0
        figures = {
            "moves": moves,
            "calls": len(search.calls),
            "discs": discs,
            "all": moves + earlier,
        }
        if not readings and len(search.calls) < moves:  # so few calls cannot be a true figure
            figures["calls"] = moves
        others: list[Hashable] = [("always", number.value)]
        if search.others or prints_a_time(search.run.program, number.line):
            others.append(_FOREIGN)  # with several searches, it may be the next one's heading
        elif _is_large(number, moves):
            others.append(_LARGE)
        elif number.value:  # a 0 may be a counter that this run never came to
            others.append(_UNTIED)
        if tie:
            others = [_WEIGHED] if len(tie.gains - {0}) > 2 else []
        elif _is_idle_counter(search, number, discs) or _must_vary(search, number):
            others = [_UNTIED]
        mark = functools.partial(_mark, number, figures, bool(tie))
        yield Record(place, number.name, [*figures, *others], mark, is_number=True)


def _must_vary(search: Search, number: Reported) -> bool:
    """Its source shows that it is not meant to be the same for any number of discs."""
    is_counted = number.is_alone and prints_a_count_from_outside(search.run.program, number.line)
    return is_counted or _is_a_formula(search, number)


def _is_a_formula(search: Search, number: Reported) -> bool:
    """A power of something that the first call is given, as `2 ** discs - 1` is."""
    calls = written_arguments(search.run, search.root)
    given = {name for each in calls for argument in each.values() for name in argument.names}
    return number.is_alone and prints_a_power(search.run.program, number.line, given)


def _is_large(number: Reported, moves: int) -> bool:
    """As a peg's discs are, if they are printed as 321."""
    return number.value > 10 * moves


def _is_idle_counter(search: Search, number: Reported, discs: int) -> bool:
    """As in "3 discs take 0 moves", although it may count something else, such as errors."""
    is_beside_discs = not number.value and {*NUMBER.findall(number.line)} == {"0", str(discs)}
    return is_beside_discs and prints_a_counter(search.run.program, number.line)


def _moves_made(discs: int, readings: list[Reading]) -> int:
    return next((len(each.moves) for each in readings if each.moves_a_tower(discs)), 2**discs - 1)


def _ties(search: Search, discs: int) -> dict[int, _Tie]:
    found = {}
    for changes in counters_of(search):
        if all(type(each.old) is int and each.old < each.new for each in changes):
            found[changes[-1].new] = _Tie(changes[0].old, frozenset(x.new - x.old for x in changes))
    calls = search.calls[:_CALLS_SAMPLED]
    is_added_up = any(map(search.run.is_result_used, calls[1:]))
    if len(calls) == 1 or discs == 1:  # so small a run may not show it
        written = calls_in(search.run.program, search.root.function)
        is_added_up |= any(each.parent.kind != "statement" for each in written)
    if is_added_up and all(type(each.result) is int for each in search.calls):
        gains = (x.result - sum(child.result for child in search.children[x]) for x in calls)
        is_handed_down = any(
            x.result - 1 in x.arguments for x in calls if x.result > max(discs, 3) + 1
        )
        found[search.root.result] = _Tie(0, frozenset(() if is_handed_down else gains))
    elif type(search.root.result) is int and _returns_a_variable(search):
        found.setdefault(search.root.result, _Tie())  # a counter that may never have changed
    return found


def _returns_a_variable(search: Search) -> bool:
    """And its caller uses that."""
    run, root = search.run, search.root
    last_lines = nodes_at(run.program, run.site_at(run.end_of(root)), "return")
    results = (x for each in last_lines for x in each.parts)
    names = {each.bare.text for each in results if each.bare.kind in ("name", "member")}
    return run.is_result_used(root) and bool(names - {*root.function.parameters})


def _numbers(
    search: Search, readings: list[Reading], ties: dict[int, _Tie]
) -> list[tuple[str, Reported]]:
    """Those that it prints after its moves; or else the one that it returns."""
    moving = {line.strip() for each in readings for line in each.lines}
    lines = [each for each in _last_words(search).split("\n") if each.strip() not in moving]
    lines = [each.replace(":-", ": ") for each in lines]  # some write a colon so
    result = search.root.result
    if result in ties and not any(lines) and search.run.is_result_used(search.root):
        return [("result", Reported.returned(result))]
    return [("output", each) for each in reported_in(lines)]


def _last_words(search: Search) -> str:
    """What a later recursion prints is its own answer, and no total of this one's."""
    run, said = search.run, search.aftermath
    later = (x for x in run.calls[search.root.number :] if x.start > search.last and not x.parent)
    for call in (each for each in later if not each.function.is_helper):
        if run.printed(call.start, run.end_of(call) - 1):
            return min(said, run.printed(search.last, call.start - 1), key=len)
    return said


def _mark(number: Reported, figures: dict[str, int], is_tied: bool, reading: Hashable) -> Mark:
    moves, value = figures["moves"], number.value
    if reading == _LARGE:  # it must be so on every trial that has discs enough
        reading = _FOREIGN if figures["discs"] < 3 or _is_large(number, moves) else _UNTIED
    if reading in (("always", value), _FOREIGN) or (reading == _UNTIED and value == moves):
        return None
    if figures.get(str(reading)) == value and (reading != "all" or value == moves):
        return Right(message("towers.total")) if is_tied and reading == "moves" else None
    fault = Fault(message("towers.total_of", moves=moves), number.got)
    if reading == _UNTIED:  # it changes with the number of discs, and is none of their figures
        return fault._replace(is_sure=False)
    is_cost = reading == _WEIGHED or (
        reading == "moves" and value > moves > 1 and not value % moves
    )
    is_running_total = reading == "all" and value == figures["all"]
    return fault._replace(is_sure=not (is_cost or is_running_total))


def foretold_totals(search: Search, discs: int, readings: list[Reading]) -> Iterator[Record]:
    """What is printed before the moves comes from a formula, so it can only raise a doubt."""
    if search.others:
        return
    moves = _moves_made(discs, readings)
    figures = {"moves": moves, "calls": len(search.calls)}

    def mark(number: Reported, reading: Hashable) -> Mark:
        is_cost = reading == "moves" and 0 < moves <= number.value and not number.value % moves
        if (
            reading == ("always", number.value)
            or figures.get(str(reading)) == number.value
            or is_cost
        ):
            return None
        return Fault(message("towers.total_of", moves=moves), number.got, is_sure=False)

    for number in reported_in(search.run.printed(0, search.first).split("\n")):
        ways: list[Hashable] = [*figures]
        if not _is_a_formula(search, number):
            if not discs + 1 < number.value <= 4**discs:
                continue  # it may be a disc, or a tower
            ways.append(("always", number.value))
        name = "foretold", number.name
        yield Record("output", name, ways, functools.partial(mark, number))


def lost_total(search: Search, discs: int) -> Fault | None:
    """Its smallest calls return a count, and it prints the None that its first call returns."""
    result = None if search.root.result is GONE else search.root.result
    has_counts = any(type(each.result) is int for each in search.calls[:_CALLS_SAMPLED])
    if not has_counts or not (result is None or type(result) is bool):
        return None
    for line in (each.strip() for each in search.aftermath.split("\n") if str(result) in each):
        got = message("record.prints", line=excerpt(line))
        return Fault(message("towers.total_of", moves=2**discs - 1), got, line != str(result))
    return None


def step_numbers(search: Search, reading: Reading) -> Fault | None:
    """Where each move is printed with a counter, that should go up by one, from 1 or from 0."""
    lines = reading.lines
    if len(lines) < 3:
        return None
    rows = [list(map(int, NUMBER.findall(each))) for each in lines]
    columns = [*zip(*rows, strict=False), *zip(*map(reversed, rows), strict=False)]
    got = message("record.prints", line=excerpt(" / ".join(x.strip() for x in lines[:3]), 120))
    read = {*lines}
    others = [x.text for x in printed(search) if x.text not in read]
    if len(others) == len(lines):  # each move may have a heading
        columns += zip(*(map(int, NUMBER.findall(each)) for each in others), strict=False)
    firsts = {x[0] for x in columns if all(b == a + 1 for a, b in itertools.pairwise(x))}
    if firsts:
        # Three pegs may rise by chance, and a later search may count on from an earlier one.
        is_late = len(lines) > 3 and not (firsts & {0, 1} or search.others)
        begun = message("towers.begun_at", first=min(firsts))
        return Fault(message("towers.first_step"), begun, is_sure=False) if is_late else None
    in_a_move = 2 * reading.names[0].isdecimal() + (reading.moves[0].disc is not None)
    if len(rows[0]) <= in_a_move or not columns:
        return None
    if not prints_a_counter(search.run.program, lines[0]):
        return None
    is_stuck = any({*each} in ({0}, {1}) for each in columns)
    return Fault(message("towers.steps"), got, is_sure=is_stuck)
