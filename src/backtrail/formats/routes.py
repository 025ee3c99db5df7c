"""Routes written as directions or as coordinates."""

import re
from typing import NamedTuple

from backtrail.formats.files import tidy
from backtrail.maze.grid import Cell

_LETTERS = {"down": "D", "right": "R", "up": "U", "left": "L"}
_LETTERS |= dict(zip("下右上左↓→↑←drul", "DRUL" * 3, strict=True))
_DIRECTION = re.compile("|".join(_LETTERS))
_REPEATED = re.compile(rf"({_DIRECTION.pattern}) ?[x×*]?(\d{{0,3}})")
_LETTER = re.compile(r"[^\W\d_]")
_FILLER = re.compile(r"\b(?:go|move|step|then)\b|(?<=[a-z ])x(?=\d)|移动|[向往走格步第]")
_ORDER_LABEL = re.compile("order|strategy|priority|策略|顺序")
_NO_ROUTE = re.compile(
    r"\bno (?:path|route|way|solution)|unsolvable|not found"
    r"|无解|无路|走不通|(?:没有|未|不)找?[到得]?.{0,3}(?:路径|出路|通路)"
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


def read_route(text: str) -> Route | None:
    lines = tidy(text).lower().split("\n")
    directions = _directions(lines)
    coordinates = _coordinates(lines, _BRACKETED) or _coordinates(lines, _BARE)
    found = [route for route in (coordinates, directions) if route]
    return max(found, key=lambda route: len(route.lines), default=None)


def says_no_route(text: str) -> bool:
    return bool(_NO_ROUTE.search(text.lower()))


def _directions(lines: list[str]) -> Route | None:
    """Lines that hold only directions, apart from a label before them."""
    letters: list[str] = []
    numbers = []
    for number, line in enumerate(lines, 1):
        line = re.sub(r"\([^()]*\d[^()]*\)", "", line)  # such as "(9 moves)"
        *label, tail = re.split(r"[:=](?!>)|\bis\b|[为是]", _FILLER.sub("", line))
        if _LETTER.search(_DIRECTION.sub("", tail)) or _ORDER_LABEL.search("".join(label)):
            continue
        if _LETTER.search(tail) or (
            re.search(r"[\d(]", lines[number - 1]) and not re.search("[↓↑←]", tail)
        ):
            tail = tail.replace("→", " ")  # here it only joins one move to the next
        is_numbered = tail.lstrip()[:1].isdigit()
        for word, times in _REPEATED.findall(tail):
            found = _LETTERS[word] * (int(times) if times and not is_numbered else 1)
            letters += found
            numbers += [number] * len(found)
    return Route("".join(letters), [], numbers) if letters else None


def _coordinates(lines: list[str], pair: re.Pattern[str]) -> Route | None:
    cells: list[Cell] = []
    numbers = []
    for number, line in enumerate(lines, 1):
        found = list(pair.finditer(line))
        is_heading = len(found) == 2 and re.search("path|route|路径", line) and "from" in line
        if is_heading or (0 < len(found) <= 2 and _ANNOUNCED.search(line, 0, found[0].start())):
            continue
        for each in found:
            row, col = map(int, filter(None, each.groups()))
            if cells[-1:] != [(row, col)]:  # "from a to b" and "reached b" name cells twice
                cells.append((row, col))
                numbers.append(number)
    return Route("", cells, numbers) if cells else None
