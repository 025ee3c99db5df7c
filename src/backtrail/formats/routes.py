"""Routes written as directions or as coordinates."""

import re
from typing import NamedTuple

from backtrail.formats.files import tidy
from backtrail.maze.grid import Cell

_LETTERS = {"down": "D", "right": "R", "up": "U", "left": "L"}
_LETTERS |= dict(zip("下右上左↓→↑←drul", "DRUL" * 3, strict=True))
_DIRECTION = re.compile("|".join(_LETTERS))
_NUMBER = r"(-?\d{1,9})"
_BRACKETED = re.compile(rf"[(\[{{]\s*{_NUMBER}\s*(?:[,\s]|\]\[)\s*{_NUMBER}\s*[)\]}}]")
_BARE = re.compile(rf"(?<![\d,.]){_NUMBER}, ?{_NUMBER}(?![\d.]|,\d)|^ *{_NUMBER}[ \t]+{_NUMBER} *$")
_ANNOUNCED = re.compile(r"(?:start|goal|end|exit|entry|from|size|起点|终点|入口|出口)\w*\W{0,4}$")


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


def _directions(lines: list[str]) -> Route | None:
    """Lines that hold only directions, apart from a label before them."""
    letters, numbers = [], []
    for number, line in enumerate(lines, 1):
        line = re.sub(r"\([^()]*\d[^()]*\)", "", line)  # such as "(9 moves)"
        tail = re.split(r"[:=](?!>)|\bis\b|[为是]", line)[-1].replace("向", "")
        if not re.search(r"[^\W\d_]", _DIRECTION.sub("", tail)):
            found = _DIRECTION.findall(tail)
            if set(found) != {"→"} or not re.search(r"[\d(]", lines[number - 1]):
                found = [each for each in found if each != "→" or not re.search(r"[^\W\d]", tail)]
                letters += [_LETTERS[each] for each in found]
                numbers += [number] * len(found)
    return Route("".join(letters), [], numbers) if letters else None


def _coordinates(lines: list[str], pair: re.Pattern[str]) -> Route | None:
    cells, numbers = [], []
    for number, line in enumerate(lines, 1):
        found = list(pair.finditer(line))
        if found and len(found) <= 2 and _ANNOUNCED.search(line, 0, found[0].start()):
            continue
        for each in found:
            row, col = map(int, filter(None, each.groups()))
            cells.append((row, col))
            numbers.append(number)
    return Route("", cells, numbers) if cells else None
