"""Whether a program tells its user that there is a route. Its words are compared, and not read."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from backtrail.formats.routes import says_no_route
from backtrail.messages import excerpt, message
from backtrail.problems.answer import Fault, Mark, Right
from backtrail.problems.maze.answer import Answer
from backtrail.problems.maze.answer.drawings import a_route
from backtrail.problems.maze.answer.results import holds_route, prints_empty_route
from backtrail.problems.numbers import masked
from backtrail.syntax.literals import pieces_of
from backtrail.syntax.nodes import Node
from backtrail.syntax.reach import is_self_contained, makes_pictures, printed_by, prints
from backtrail.syntax.written import nodes_of, tests_of_result

_NEGATION = re.compile(r"(?i)\bno\b(?!\.)|not\b|n't\b|nt exist|[不没无未]")


def telling_marks(answers: list[Answer], is_heard: bool) -> Iterator[Mark]:
    """One for each. A search that went astray has a fault already, and is left out."""
    sound = [each for each in answers if each.is_sound]
    found, lost = ([x for x in sound if x.has_arrived == side] for side in (True, False))
    unread = [each for each in found if not each.shown.is_read]
    is_varied = len({*map(_wording, found)}) > 1
    is_unread = bool(unread) and (is_varied or all(map(_prints_a_grid, found)))
    # A search for every route may fail on purpose, and print that.
    denials = [x for x in found if _denies(x) or (_says_no(x) and not x.printout.goes_on)]
    # Its last words with no route may be a denial in any wording.
    endings = {each.untimed[-1] for each in lost if each.untimed}
    refusals = {each for each in endings if _NEGATION.search(each)}
    is_inverted = bool(lost) and all(map(_says_no, found)) and not any(map(_says_no, lost))
    is_withheld = len({frozenset(x.untimed) for x in found}) == 1 and all(
        map(_withholds_route, found)
    )
    is_mute = not any(each.told or each.shown.is_read or each.printout.has_log for each in found)
    for answer in answers:
        others = lost if answer.has_arrived else found
        expected, line = a_route(answer.course), answer.quoted
        if answer not in sound or not (is_heard or answer.told):
            yield None
        elif any(answer.untimed == each.untimed for each in others):
            yield _same_either_way(answer, sound, lost)
        elif answer in denials or (is_inverted and answer in found):
            yield Fault(expected, message("record.prints", line=_says_no(answer)), is_inverted)
        elif answer in found and (refused := refusals.intersection(answer.untimed[-1:])):
            yield Fault(expected, message("record.prints", line=excerpt(min(refused))), False)
        elif answer in found and all(map(_draws_blank, found)) and not any(map(_draws_blank, lost)):
            yield Fault(expected, message("mazes.blank_rows", rows=answer.board.rows))
        elif is_withheld and answer in found and not is_unread:
            is_empty = bool(re.search(r"\[\]|\bNone\b|\bnull\b", " ".join(answer.told)))
            is_empty |= prints_empty_route(answer.board)
            is_sure = is_empty or (_ends_on_heading(answer) and _can_only_print(answer))
            yield Fault(expected, message("mazes.withheld", line=line), is_sure)
        elif is_mute and is_heard and answer in found:
            is_sure = any(each.told for each in lost) and _means_to_show(answer)
            yield Fault(expected, message("mazes.mute"), is_sure and _can_only_print(answer))
        elif answer in found and all(map(_ends_on_heading, found)):
            yield Fault(expected, message("mazes.bare_heading", line=line), is_sure=False)
        elif answer in lost and (unsaid := _unsaid(answer)):
            got = message("mazes.unsaid", line=unsaid.line, text=excerpt(unsaid.text))
            yield Fault(expected, got)
        elif answer in lost and (claim := _claims_route(answer, found)):
            yield Fault(expected, message("record.prints", line=claim), is_sure=False)
        elif is_unread and answer in unread:
            yield Fault(expected, message("mazes.unread", line=line), is_sure=False)
        else:
            yield Right(message("mazes.told")) if others else None


def _same_either_way(answer: Answer, sound: list[Answer], lost: list[Answer]) -> Mark:
    """The side that is false is the one that is shown: a denial, or else a claim."""
    expected = a_route(answer.course)
    if not any(each.told for each in sound) or answer.printout.has_log:
        return Fault(expected, message("mazes.silent"), is_sure=False)
    is_denial = bool(_denies(answer)) or not answer.told
    is_usual = all(answer.untimed == each.untimed for each in sound if each.has_arrived)
    if answer.has_arrived != (is_denial or not is_usual):
        return Right(message("mazes.told"))
    # If its own maze fares better, it may be holding the new one against a copy of the old.
    is_stale = (
        answer.has_arrived
        and sound[0].has_arrived
        and all(sound[0].untimed != x.untimed for x in lost)
    )
    got = message("mazes.either_way" if answer.told else "mazes.silent", line=answer.quoted)
    return Fault(expected, got, is_sure=not is_stale)


def _wording(answer: Answer) -> frozenset[str]:
    """A list of like lines is kept whole, as are rows of digits. Either may be a route."""
    counts = Counter(map(masked, answer.untimed))
    is_listed = len(answer.board.goal.arrivals) == 1
    lists = {x for x in answer.untimed if is_listed and counts[masked(x)] > 2}
    rows = {x for x in answer.untimed if re.fullmatch(r"\d( +\d)+", x) and answer.untimed[2:]}
    return frozenset(x if x in lists or x in rows else masked(x) for x in answer.untimed)


def _prints_a_grid(answer: Answer) -> bool:
    """That is no plain "yes", even if it is the same for every maze."""
    rows = [each.split() for each in answer.told]
    cells = [row for row in rows if len(row) == answer.board.cols and max(map(len, row)) == 1]
    return len(cells) == answer.board.rows > 2


def _denies(answer: Answer) -> str:
    lines = (x for each in answer.printout.passages if each.is_exact for x in each.lines)
    return next((each.strip()[:80] for each in lines if says_no_route(each)), "")


def _says_no(answer: Answer) -> str:
    bare = (each for each in answer.told if re.fullmatch(r"(?i)(no|false|-1)\W*", each))
    return _denies(answer) or next(bare, "")


def _withholds_route(answer: Answer) -> bool:
    """It has built up a route, and does not show it. A bare yes or no is an answer too."""
    is_plain = all(re.fullmatch(r"(?i)(true|yes)\W*", each) for each in answer.told)
    if answer.shown.is_read or (is_plain and not prints_empty_route(answer.board)):
        return False
    return holds_route(answer.board)


def _means_to_show(answer: Answer) -> bool:
    """It has the route, or prints blank lines, or has a line that would print a cell."""
    search = answer.board.walk.search
    values = (x for each in nodes_of(search.run.program, "statement") for x in printed_by(each))
    has_line = any(any(each.find("index")) for each in values)
    has_line &= not search.run.printed(0, search.first).strip()  # or it may be for the bare maze
    return holds_route(answer.board) or bool(search.aftermath) or has_line


def _draws_blank(answer: Answer) -> bool:
    """It shows no route, and prints an empty line for each row of its maze."""
    lines = answer.board.walk.search.aftermath.splitlines()
    gaps = (len([*run]) for is_blank, run in groupby(not x.strip() for x in lines) if is_blank)
    loops = nodes_of(answer.board.walk.run.program, "loop")
    has_gap = answer.board.rows > 2 and answer.board.rows in gaps and any(map(prints, loops))
    return has_gap and not answer.shown.is_read and len(answer.told) < answer.board.rows


def _ends_on_heading(answer: Answer) -> bool:
    """A colon promises something more."""
    is_shown = answer.shown.is_read or answer.printout.has_log
    return not is_shown and len({*answer.told}) == 1 and answer.told[0].endswith((":", "："))


def _can_only_print(answer: Answer) -> bool:
    program = answer.board.walk.run.program
    return is_self_contained(program) and not makes_pictures(program)


def _unsaid(answer: Answer) -> Node | None:
    """A plain "no path", in the branch of the very `if` that tests the search's result."""
    search = answer.board.walk.search
    if search.others or not search.root.end:
        return None
    around = tests_of_result(search.run, search.root)
    tests = (each for each in around if len([*each.find("if")]) == 1)  # nothing else has a say
    printing = (x for each in tests for x in each.find("statement") if printed_by(x))
    texts = (text for each in printing for text in each.find("text"))
    denials = [each for each in texts if says_no_route(each.text)]
    printed = search.run.printed(search.first) + search.run.stderr
    # Its words may run on from those of a log.
    is_said = says_no_route(printed) or any(x in printed for y in denials for x in pieces_of(y))
    return denials[0] if denials and not is_said else None


def _claims_route(answer: Answer, found: list[Answer]) -> str:
    is_bare_yes = [each.lower() for each in answer.told] in (["1"], ["true"], ["yes"])
    if is_bare_yes and all(answer.told[0] in each.told for each in found):
        return answer.told[0]
    claims = (
        x
        for x in answer.told
        if re.fullmatch(r"(?i)(path|route|solution) found\W*|找到了?(路径|出路|出口)\W*", x)
    )
    return next(claims, "")
