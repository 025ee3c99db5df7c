"""Wall drawings, with `+--+` or `o---o`, to block grids."""

import itertools
import re

from backtrail.errors import bad_input
from backtrail.formats.blocks import Block
from backtrail.formats.lines import Line
from backtrail.messages import excerpt

_WALL_BETWEEN_POSTS = re.compile(r"([+o])-+\1")


def wall_drawing(block: Block) -> Block | None:
    """The drawing as 2h+1 rows of `#`, space and its marks; None if this is not a drawing."""
    first = _WALL_BETWEEN_POSTS.search(block[0].text)
    if not first or not any("|" in line.text for line in block):
        return None
    post = first[1]
    fences = [index for index, line in enumerate(block) if post in line.text]
    columns = sorted(
        {found.start() for i in fences for found in re.finditer(re.escape(post), block[i].text)}
    )
    if any(right - left < 2 for left, right in itertools.pairwise(columns)):
        slipped = next(i for i in fences if not _has_posts_of(block[i].text, block[0].text, post))
        raise bad_input("text.misaligned", line=block[slipped].number)
    if fences[-1] != len(block) - 1:
        raise bad_input("text.misaligned", line=block[-1].number)
    rows = [_row(block[:1], columns, True)]
    for above, below in itertools.pairwise(fences):
        if below == above + 1:
            raise bad_input("text.misaligned", line=block[below].number)
        rows += _row(block[above + 1 : below], columns, False), _row([block[below]], columns, True)
    return rows


def _has_posts_of(text: str, top: str, post: str) -> bool:
    aligned = all(top[at : at + 1] == post for at, symbol in enumerate(text) if symbol == post)
    return aligned and post * 2 not in text


def _row(lines: Block, columns: list[int], is_fence: bool) -> Line:
    """One row from a line of posts and walls, or from the lines that make a row of rooms."""
    edges = [edge for column in columns for edge in (column, column + 1)]
    cells = []
    for index, (left, right) in enumerate(itertools.pairwise(edges)):
        drawn = "".join(line.text[left:right] for line in lines).replace(" ", "")
        on_post = index % 2 == 0
        if ("|" in drawn and not on_post) or len(set(drawn) - set("-|")) > 1:
            raise bad_input("text.not_a_cell", line=lines[0].number, value=excerpt(drawn, 20))
        mark = drawn.strip("-|")[:1]
        cells.append("#" if (on_post and is_fence) or (drawn and not mark) else mark or " ")
    if "|" in "".join(line.text[: edges[0]] + line.text[edges[-1] :] for line in lines):
        raise bad_input("text.misaligned", line=lines[0].number)
    return Line(lines[0].number, "".join(cells))
