"""A route that is drawn on the maze, or in a matrix of its own, in any symbols.

The maze is known, so a drawing is wherever the printed symbols fit its walls.
"""

import functools
import itertools
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from backtrail.check.walks import first_fault
from backtrail.maze.course import Cell, Course, passed_twice, reach, way_to
from backtrail.messages import Message, message
from backtrail.problems.answer import Fault, Mark, Right
from backtrail.problems.maze.answer.listed import names_cells
from backtrail.problems.maze.board import MazeBoard

_LARGEST, _WIDEST_MARGIN, _MOST_LOOPED = 40_000, 12, 10
_RULE = re.compile(r"\s*(\+-+)+\+\s*")
_MOST_LETTERS = 10  # "True" and "False" have eight


class Drawing(NamedTuple):
    symbols: dict[Cell, str]
    rows: list[str]


class Drawn(NamedTuple):
    """What a drawing comes to."""

    mark: Mark
    route: list[Cell]  # if it is right
    rows: list[str]  # its lines
    is_visited: bool = False  # it marks every cell that was entered, as a record of visits does
    is_matrix: bool = False  # it shows no walls, so its marks are all that it has to say


def _span(indexes: Sequence[int], size: int) -> range:
    """A straight route is only a line, unless the cells beside it show too."""
    first, last = min(indexes), max(indexes)
    if first < last or size == 1:
        return range(first, last + 1)
    return range(first, first + 2) if first + 1 < size else range(first - 1, size)


def _of_width(width: int, first: int) -> Callable[[str], Sequence[str]]:
    return lambda line: [line[at : at + width].strip() for at in range(first, len(line), width)]


def _of_two_columns(first: int, wide: str) -> Callable[[str], Sequence[str]]:
    """A wide symbol stands beside pairs of narrow ones. Consoles differ on which are wide."""

    def split(line: str) -> Sequence[str]:
        widths = (1 + (unicodedata.east_asian_width(each) in wide) for each in line)
        return _of_width(2, first)("".join(map(str.__mul__, line, widths)))

    return split


_SPLITTERS: list[Callable[[str], Sequence[str]]] = [
    re.compile(r"[^\s,|\[\]{}]+").findall,
    re.compile(r"""['"]([^'"])['"]""").findall,
    lambda line: [each.strip() for each in re.split(r"[\t,|]", line)],
    *(_of_width(width, first) for width in range(1, 6) for first in range(width)),
    *(_of_two_columns(first, wide) for wide in ("WFA", "WF") for first in (0, 1)),
]


class Drawings:
    def __init__(
        self,
        board: MazeBoard,
        course: Course,
        walked: list[list[Cell]],
        crop: tuple[range, range] | None = None,
    ) -> None:
        """They must show the rows and columns of the `crop`, or else all that the search used."""
        self._board, self._course, self._walked = board, course, walked
        self._entered = board.entered_cells
        self._ends = {course.start, *course.goals}
        used = {each for each in (*self._entered, *walked[0]) if board.holds(each)}
        rows, cols = crop or map(_span, zip(*used, strict=True), (board.rows, board.cols))
        self._rows, self._cols = rows, cols
        self._cells = (
            [(x, y) for x in rows for y in cols] if len(rows) * len(cols) <= _LARGEST else []
        )
        # An odd value that the search never went to is the maze's own, and shows as it likes.
        odd = {x for x in self._cells if board.is_odd(x)} - self._entered
        plain = [x for x in self._cells if x not in self._ends and x not in odd]
        self._walls = [x for x in plain if board.is_wall(x) and x not in used]
        self._inner = [x for x in plain if not board.is_wall(x)]

    def in_lines(self, lines: list[str], route: list[Cell]) -> Drawn | None:
        """A right one if there is any, since the bare maze may be printed too.

        `route` is the one that the search had walked at the time.
        """
        lines = [
            part
            for each in lines
            for part in re.split(r"(?<=[\]}]), ?(?=[\[{])|(?<=.)(?=\[\[)", each)
        ]
        lines = ["" if names_cells(each) or _is_prose(each) else each for each in lines]
        if "+" not in self._board.ground.counts:  # or a rule between two rows may be a row
            lines = [each for each in lines if not _RULE.fullmatch(each)]
        if looped := self._looped_in(lines):
            return looped
        wrong: list[Drawing] = []
        others: list[Drawn] = []
        for drawing in self._fitting(lines):
            if shown := self._route_in(drawing, route):
                drawn = Drawn(self._mark_of(drawing, shown), shown, drawing.rows)
                # Numbers on just this route's cells are no chance, as a kinder window may be.
                is_clear = isinstance(drawn.mark, Right) or self._miscount(drawing, shown)
                if is_clear and shown == route:
                    return drawn
                others.append(drawn)
            elif self._walls:
                wrong.append(drawing)
        if others:
            return max(others, key=lambda each: isinstance(each.mark, Right))
        if not wrong:
            return self._cropped_in(lines, route)
        # A window that is a row or a column out may fit too, where walls look like floor.
        return self._fault_in(max(wrong, key=functools.partial(self._likeness, route)), route)

    def _cropped_in(self, lines: list[str], route: list[Cell]) -> Drawn | None:
        """A loop that starts late or stops early draws all of the route but a row or a column."""
        whole = range(self._board.rows), range(self._board.cols)
        widths = Counter(len(line.split()) if line.split()[1:] else len(line) for line in lines)
        for crop in dict.fromkeys((*_crops(self._rows, self._cols), *_crops(*whole))):
            if widths[len(crop[1])] != len(crop[0]):
                continue  # a part of a larger drawing would fit too
            part = Drawings(self._board, self._course, self._walked, crop)
            kept = {*route}.intersection(part._cells)
            lost = [each for each in route[1:-1] if each not in kept]
            for drawing in part._fitting(lines) if lost and len(kept) > 2 else ():
                symbols = {drawing.symbols[each] for each in kept - self._ends}
                others = {x for cell, x in drawing.symbols.items() if cell not in kept}
                if len(symbols) == 1 and others and symbols.isdisjoint(others):
                    mark = self._fault(message("mazes.cropped", cell=lost[0]), lost[0])
                    return Drawn(mark, [], drawing.rows)
        return None

    def _looped_in(self, lines: list[str]) -> Drawn | None:
        """Among right ones, the drawing of a walk that went back through a cell."""
        walks = [each for each in self._walked if len({*each}) < len(each)][:_MOST_LOOPED]
        for drawing, walk in itertools.product(self._fitting(lines) if walks else (), walks):
            marked = {
                x for x, symbol in drawing.symbols.items() if symbol == drawing.symbols.get(walk[1])
            }
            if marked == {*walk} and not self._route_in(drawing, walk):
                cell = passed_twice(walk)
                return Drawn(self._fault(message("mazes.twice", cell=cell), cell), [], drawing.rows)
        return None

    def _fitting(self, lines: list[str]) -> Iterator[Drawing]:
        height, width = len(self._rows), len(self._cols)
        if not self._cells or len(lines) < height:
            return
        for rows in _splittings(lines):
            tops = range(len(rows) - height + 1)
            # A heading may pass for a row that ends in blanks, so such a row is the last resort.
            for top in sorted(tops, key=lambda at: len(rows[at]) < width):
                window = rows[top : top + height]
                if "" in lines[top : top + height]:  # one that has been found to be no row
                    continue
                for left in range(
                    min(max(map(len, window)) - width + 1, _WIDEST_MARGIN + self._cols.start)
                ):
                    if symbols := self._symbols(window, left):
                        yield Drawing(symbols, lines[top : top + height])

    def _symbols(self, window: list[Sequence[str]], left: int) -> dict[Cell, str]:
        """Each cell's, if each kind of wall has one symbol throughout."""

        def at(cell: Cell) -> str:
            row, col = window[cell[0] - self._rows.start], cell[1] - self._cols.start + left
            return row[col] if col < len(row) else ""

        kinds: dict[object, str] = {}
        for cell in self._walls:
            if kinds.setdefault(self._board.ground.at(cell), at(cell)) != at(cell):
                return {}
        symbols = {cell: at(cell) for cell in self._cells}
        is_plain = len({*symbols.values()}) == 1
        is_rule = is_plain and not re.fullmatch(r"\w+|\.", symbols[self._cells[0]])
        return (
            {}
            if is_rule or (any(not x for x in kinds.values()) and not self._is_sparse(symbols))
            else symbols
        )

    def _is_sparse(self, symbols: dict[Cell, str]) -> bool:
        """With blanks for walls, only a route may be drawn. Anything else is prose."""
        return all(
            cell in self._entered or cell in self._ends or not x for cell, x in symbols.items()
        )

    def _route_in(self, drawing: Drawing, route: list[Cell]) -> list[Cell]:
        symbols = drawing.symbols
        kinds = [{symbols.get(cell) for cell in each[1:-1]} for each in (route, self._board.route)]
        every = {symbols[cell] for cell in self._inner}
        kinds += (kind for each in sorted(every)[:8] for kind in ({each}, every - {each}))  # type: ignore[misc]
        unmarked = {"", *(symbols[cell] for cell in self._walls)}
        for kind in dict.fromkeys(frozenset(x) for x in kinds if unmarked.isdisjoint(x)):
            marked = {cell for cell in self._inner if symbols[cell] in kind}
            found = [
                x
                for x in (route, *self._walked)
                if len(x) == len(marked) + 2 and marked == {*x[1:-1]}
            ]
            # A route that it pieces together afterwards is known only if it never touches itself.
            is_on = (marked | self._course.goals).__contains__
            line = way_to(reach(is_on, self._course.start, self._course.ways), self._course.goals)
            found += [line] if len(line) == len(marked) + 2 else []
            if marked and (legal := [x for x in found if not first_fault(self._course, x)]):
                return legal[0]
        return []

    def _untouched(self, drawing: Drawing) -> set[str]:
        """How floor looks where the search has not been. One cell may be marked from the start."""
        counts = Counter(drawing.symbols[x] for x in self._inner if x not in self._entered)
        on_route = {drawing.symbols.get(each) for each in self._walked[0][1:-1]}
        has_usual = any(counts[each] > 1 for each in counts.keys() - on_route)
        return {x for x in counts if not (has_usual and counts[x] == 1 and on_route == {x})}

    def _is_matrix(self, drawing: Drawing, route: list[Cell]) -> bool:
        """Whether walls look just as the floor does that is off its route."""
        if not self._walls:
            return False
        wall = drawing.symbols[self._walls[0]]
        on_route = {drawing.symbols.get(each) for each in route[1:-1]}
        blanks = {drawing.symbols[each] for each in self._inner} - on_route
        return wall in self._untouched(drawing) or {wall} == blanks

    def _mark_of(self, drawing: Drawing, route: list[Cell]) -> Mark:
        """An end may keep a symbol of its own, and the start may go without saying."""
        blank = drawing.symbols[self._walls[0]] if self._is_matrix(drawing, route) else None
        start, goal = (drawing.symbols.get(each, ()) == blank for each in (route[0], route[-1]))
        if goal and not _shows_ways(drawing, route):
            return self._fault(message("mazes.end_blank", cell=route[-1]), route[-1], not start)
        if self._is_too_wide(drawing):
            return self._fault(message("mazes.too_wide", cols=self._board.cols), None, False)
        return self._miscount(drawing, route) or Right(message("mazes.drawn"))

    def _miscount(self, drawing: Drawing, route: list[Cell]) -> Fault | None:
        """Where its steps are numbered, up or down. It may show only their last digits."""
        texts = [drawing.symbols.get(each, "") for each in route[1:-1]]
        if (
            len({*texts}) < 3
            or not all(map(str.isdecimal, texts))
            or not _has_steps(drawing, route)
            or _is_ragged(drawing)
        ):
            return None
        pairs = list(itertools.pairwise(map(int, texts)))
        step = 1 if 2 * sum(one <= other for one, other in pairs) >= len(pairs) else -1
        for cell, (one, other) in zip(route[2:], pairs, strict=False):
            if other - one not in (step, -9 * step):
                return self._fault(message("mazes.skips", cell=cell, one=one, other=other), cell)
        return None

    def _is_too_wide(self, drawing: Drawing) -> bool:
        """Each row goes on for one number after the maze's last column, as C lets a loop do."""
        board, rows = self._board, [each.split() for each in drawing.rows]
        if board.ground.shape != (len(rows), board.cols) or self._rows.start:
            return False
        if any(len(row) != board.cols + 1 or not row[-1].lstrip("-").isdecimal() for row in rows):
            return False
        return all(rows[row][col] == symbol for (row, col), symbol in drawing.symbols.items())

    def _likeness(self, route: list[Cell], drawing: Drawing) -> tuple[int, int]:
        blanks = self._untouched(drawing)
        return -len(blanks), sum(drawing.symbols.get(cell) not in blanks for cell in route)

    def _fault_in(self, drawing: Drawing, route: list[Cell]) -> Drawn:
        symbols, blanks = drawing.symbols, self._untouched(drawing)
        is_matrix = self._is_matrix(drawing, self._walked[0])
        inner = [cell for cell in route[1:-1] if cell in symbols]
        gaps = [cell for cell in inner if symbols[cell] in blanks]
        kind = {symbols[cell] for cell in inner}
        strays = [cell for cell in self._inner if symbols[cell] in kind and cell not in route]
        is_visited = False
        if illegal := first_fault(self._course, route):
            mark = self._fault(illegal.said, illegal.cell)
        elif len(gaps) == len(inner):
            mark = self._fault(message("mazes.none_drawn"), None, is_sure=is_matrix)
        elif gaps:
            mark = self._fault(message("marks.broken", cell=gaps[0]), gaps[0], len(blanks) == 1)
        elif self._course.start in route[1:] and route[1] not in route[2:]:
            mark = self._fault(
                message("mazes.stray", cell=route[1]), route[1], route[1] not in gaps
            )
        elif len(kind) == 2 and len(dead := {symbols[cell] for cell in strays}) == 1:
            cell = next(each for each in inner if symbols[each] in dead)
            mark = self._fault(message("mazes.given_up", cell=cell), cell)
        elif strays:
            is_visited = True
            mark = self._fault(message("mazes.stray", cell=strays[0]), strays[0], is_sure=False)
        else:
            mark = None
        return Drawn(mark if inner else None, [], drawing.rows, is_visited, is_matrix)

    def _fault(self, said: Message, cell: Cell | None, is_sure: bool = True) -> Fault | None:
        got = message("record.within", what=message("mazes.drawn"), got=said)
        return Fault(a_route(self._course), got, is_sure, cell)


def _splittings(lines: list[str]) -> Iterator[list[Sequence[str]]]:
    """Many splitters agree on a plain drawing."""
    seen = []
    for split in _SPLITTERS:
        if (rows := list(map(split, lines))) not in seen:
            seen.append(rows)
            yield rows


def _crops(rows: range, cols: range) -> Iterator[tuple[range, range]]:
    for kept in (slice(1, None), slice(-1)):
        yield from ((rows[kept], cols), (rows, cols[kept]), (rows[kept], cols[kept]))


def _is_prose(line: str) -> bool:
    """In a small maze, a sentence above a grid may fit the walls by chance."""
    return len({each for each in line if each.isalpha()}) > _MOST_LETTERS


def _is_ragged(drawing: Drawing) -> bool:
    """As a log is, whose lines may fit a narrow corridor by chance."""
    rows = drawing.rows
    return len({*map(len, rows)}) > 1 and len({len(each.split()) for each in rows}) > 1


def _has_steps(drawing: Drawing, route: list[Cell]) -> bool:
    """Its numbers may instead say by which way it left each cell, or came to it."""
    numbers = [drawing.symbols.get(each) for each in route[1:-1]]
    is_coded = _shows_ways(drawing, route[1:]) or _shows_ways(drawing, route[-2::-1])
    return len({*numbers}) == len(numbers) or not is_coded


def _shows_ways(drawing: Drawing, route: list[Cell]) -> bool:
    """Whether each cell shows the way that was taken from it. The goal has none."""
    steps = itertools.pairwise(route)
    pairs = {((b[0] - a[0], b[1] - a[1]), drawing.symbols.get(a)) for a, b in steps}
    return len(pairs) == len(dict(pairs)) == len({symbol for _, symbol in pairs}) > 1


def a_route(course: Course) -> Message:
    """What is expected of a maze that has one, or of one that has none."""
    if not (cells := course.shortest):
        return message("mazes.expected_none", start=course.start)
    return message("mazes.expected", start=cells[0], goal=cells[-1], moves=len(cells) - 1)
