"""Routes written as directions or as coordinates."""

import difflib
import itertools
import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from backtrail import limits
from backtrail.errors import bad_input
from backtrail.maze.course import STEPS, Cell
from backtrail.messages import excerpt

if TYPE_CHECKING:  # it needs NumPy, and a trial does not
    from backtrail.maze.ends import Ends

_WORDS = {"down": "D", "right": "R", "up": "U", "left": "L"}
_WORDS |= {"south": "D", "east": "R", "north": "U", "west": "L"}
_LETTERS = _WORDS | dict(zip("下右上左↓→↑←drul", "DRUL" * 3, strict=True))
_DIRECTION = re.compile("|".join(_LETTERS))
_REPEATED = re.compile(rf"({_DIRECTION.pattern}) ?[x×*]?(\d{{0,9}})")
_LETTER = re.compile(r"[^\W\d_]")
_FILLER = re.compile(
    r"\b(?:go(?:ing)?|went|mov(?:ed?|ing)|step|then)\b|(?<=[a-z ])x(?=\d)|移动|[向往走格步第]"
)
_SENTENCE = re.compile(r"(?<=[a-z]{2})[.!] [a-z ]{3,40}[.!]* *$")
_ANY_WORD = re.compile(rf"\b(?:{'|'.join(_WORDS)}|[drul]+)\b")
_ORDER_LABEL = re.compile("order|strategy|priority|策略|顺序")
_NO_ROUTE = re.compile(
    r"\bno (?:\w+ )?(?:path|route|way|solution)|unsolvable"
    r"|(?:path|route|sol|solution|exit) (?:was |is |does ?)?(?:not|n't) (?:found|exist)"
    r"|\bunreachable|\bcan(?:not|'t) (?:be )?(?:reach|solve)"
    r"|无法(?:走出|到达)|走不出|没有(?:路|出路|通路)|无解|无路|走不通|(?:没有|未|不)找?[到得]?.{0,3}(?:路径|出路|通路)"
)
_NUMBER = r"(-?\d{1,9})"
_BRACKETED = re.compile(rf"[(\[{{]\s*{_NUMBER}\s*(?:[,\s]|\]\[)\s*{_NUMBER}\s*[)\]}}]")
_BARE = re.compile(rf"(?<![\d,.]){_NUMBER}, ?{_NUMBER}(?![\d.]|,\d)|^ *{_NUMBER}[ \t]+{_NUMBER} *$")
_ANNOUNCED = re.compile(r"(?:start|goal|end|exit|entry|size|起点|终点|入口|出口)\w*\W{0,4}$")


class Route(NamedTuple):
    """Either letters or cells, and the line that each is on."""

    letters: str
    cells: list[Cell]
    lines: list[int]

    def part(self, first: int, stop: int) -> "Route":
        return Route(self.letters[first:stop], self.cells[first:stop], self.lines[first:stop])


def read_routes(text: str, ends: "Ends") -> list[Route]:
    """One, or a list of them. A line within a route must be a part of it."""
    lines = text.lower().split("\n")
    directions, breaks = directions_in(lines)
    coordinates = _coordinates(lines, _BRACKETED)
    coordinates = coordinates if coordinates.lines else _coordinates(lines, _BARE)
    whole = max(
        _without_preamble(coordinates, ends), directions, key=lambda route: len(route.lines)
    )
    if not whole.lines:
        return []
    starts = _cell_starts(whole.cells, ends) if whole.cells else _letter_starts(whole, breaks, ends)
    routes = [whole.part(*span) for span in itertools.pairwise([0, *starts, len(whole.lines)])]
    for number in (each for route in routes for each in _unread(route, lines)):
        raise bad_input("answer.stray_line", line=number, text=excerpt(lines[number - 1].strip()))
    return routes


def says_no_route(text: str) -> bool:
    return bool(_NO_ROUTE.search(text.lower()))


def _without_preamble(route: Route, ends: "Ends") -> Route:
    """A cell that is mentioned alone, above a line that holds a whole route, is no part of it."""
    for first, (_, group) in enumerate(itertools.groupby(route.lines)):
        count = len(list(group))
        if count > 1:
            is_whole = (
                route.cells[first] == ends.start and route.cells[first + count - 1] in ends.goals
            )
            is_mention = first == 1 or {*route.cells[:first]} <= {ends.start, *ends.goals}
            return route.part(first, len(route.lines)) if is_whole and is_mention else route
    return route


def _unread(route: Route, lines: list[str]) -> Iterator[int]:
    """Lines that interrupt it, or that are beside it and look like a misspelt move."""
    used, first, last = set(route.lines), route.lines[0], route.lines[-1]
    for number in range(max(first - 1, 1), min(last + 1, len(lines)) + 1):
        words = re.findall(r"\w+", lines[number - 1]) if number not in used else []
        if route.cells and words and _BRACKETED.search(lines[number - 1]):
            continue  # it names a cell again
        is_misspelt = len(words) == 1 and difflib.get_close_matches(words[0], _WORDS, cutoff=0.75)
        if words and (first < number < last or (is_misspelt and words[0] not in _WORDS)):
            yield number


def _cell_starts(cells: list[Cell], ends: "Ends") -> list[int]:
    """Another route begins where the list goes from its last end straight back to its first."""
    finishes = {ends.start} if cells[0] in ends.goals else set(ends.goals)
    pairs = enumerate(itertools.pairwise(cells), 1)
    return [at for at, (before, cell) in pairs if cell == cells[0] and before in finishes]


def _letter_starts(whole: Route, breaks: list[int], ends: "Ends") -> list[int]:
    """Words of several moves each are separate routes, if one of them alone reaches a goal."""
    spans = list(itertools.pairwise([0, *breaks, len(whole.letters)]))

    def arrives(first: int, stop: int) -> bool:
        down, right, up, left = (whole.letters.count(each, first, stop) for each in STEPS)
        return (ends.start[0] + down - up, ends.start[1] + right - left) in ends.goals

    are_words = all(stop - first > 1 for first, stop in spans)
    return breaks if are_words and any(arrives(*span) for span in spans) else []


def directions_in(lines: list[str]) -> tuple[Route, list[int]]:
    """Lines that hold only directions, apart from a label; and where each word or line begins."""
    letters: list[str] = []
    numbers: list[int] = []
    breaks, remarked = [], 0
    for number, line in enumerate(lines, 1):
        if not _DIRECTION.search(line):
            continue
        line = re.sub(r"\([^()]*\d[^()]*\)", "", line)  # such as "(9 moves)"
        remark = _SENTENCE.search(line)  # such as "left. you won!"
        remark = None if remark and _ANY_WORD.search(remark[0]) else remark
        line = line[: remark.start()] if remark else line
        *label, tail = re.split(r"[:=](?!>)|\bis\b|[为是]", _FILLER.sub("", line))
        if _LETTER.search(_DIRECTION.sub("", tail)) or _ORDER_LABEL.search("".join(label)):
            continue
        if remarked:  # only the last move may have one
            text = excerpt(lines[remarked - 1].strip())
            raise bad_input("answer.stray_line", line=remarked, text=text)
        remarked = number if remark else 0
        if _LETTER.search(tail) or (
            re.search(r"[\d(]", lines[number - 1]) and not re.search("[↓↑←]", tail)
        ):
            tail = tail.replace("→", " ")  # here it only joins one move to the next
        is_numbered = tail.lstrip()[:1].isdigit()
        words = re.findall(r"\b[drul]{2,}\b", tail)
        for part in (
            words if words and not _LETTER.search(re.sub("[drul]{2,}", "", tail)) else [tail]
        ):
            breaks.append(len(letters))
            for found in _REPEATED.finditer(part):
                times = int(found[2]) if found[2] and not is_numbered else 1
                _check_length(len(letters) + times)
                letters += _LETTERS[found[1]] * times
                numbers += [number] * times
    return Route("".join(letters), [], numbers), sorted({*breaks} - {0, len(letters)})


def _coordinates(lines: list[str], pair: re.Pattern[str]) -> Route:
    cells: list[Cell] = []
    numbers = []
    for number, line in enumerate(lines, 1):
        found = list(itertools.islice(pair.finditer(line), limits.ANSWER_MOVES + 2))
        _check_length(len(cells) + len(found) - 1)
        is_heading = len(found) == 2 and re.search("path|route|路径", line) and "from" in line
        if is_heading or (0 < len(found) <= 2 and _ANNOUNCED.search(line, 0, found[0].start())):
            continue
        for each in found:
            row, col = map(int, filter(None, each.groups()))
            if cells[-1:] != [(row, col)]:  # "from a to b" and "reached b" name cells twice
                cells.append((row, col))
                numbers.append(number)
    return Route("", cells, numbers)


def _check_length(moves: int) -> None:
    if moves > limits.ANSWER_MOVES:
        raise bad_input("limit.answer_moves")
