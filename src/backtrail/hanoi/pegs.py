"""Peg names and positions, as people write them."""

import re
from collections.abc import Iterable, Sequence

from backtrail import limits
from backtrail.errors import bad_input, whole_number
from backtrail.messages import excerpt, plain

Names = str | Sequence[str]
_COMMA = re.compile("[,，]")


def split_names(names: Names) -> list[str]:
    if isinstance(names, str) and _COMMA.search(names):
        names = _COMMA.split(names)
    if not isinstance(names, Iterable):
        raise bad_input("hanoi.not_names", value=repr(names))
    return [str(name).strip() for name in names]


def peg_names(pegs: Names) -> tuple[str, ...]:
    """The names in `"ABC"`, `"left,middle,right"` or a sequence."""
    names = split_names(pegs)
    if not 3 <= len(names) <= limits.PEGS:
        raise bad_input("hanoi.peg_count", count=len(names), limit=limits.PEGS)
    for name in names:
        if not name or plain(name) != name or _COMMA.search(name):
            raise bad_input("hanoi.peg_name", name=excerpt(name))
        if names.count(name) > 1:
            raise bad_input("hanoi.peg_twice", name=excerpt(name))
    return tuple(names)


def disc_count(discs: object) -> int:
    count = whole_number(discs, "discs")
    if count > limits.DISCS:
        raise bad_input("limit.discs", discs=count)
    return count


def read_position(position: Names, pegs: tuple[str, ...]) -> bytes:
    """Each disc's peg as an index into `pegs`, smallest disc first."""
    names = [position] if isinstance(position, str) and position in pegs else split_names(position)
    disc_count(len(names))
    index = {name: peg for peg, name in enumerate(pegs)}
    for disc, name in enumerate(names, 1):
        if name not in index:
            raise bad_input("hanoi.no_such_peg", disc=disc, name=excerpt(name), pegs=",".join(pegs))
    return bytes(map(index.__getitem__, names))


def write_position(position: Iterable[int], pegs: tuple[str, ...]) -> str:
    separator = "" if all(len(name) == 1 for name in pegs) else ","
    return separator.join(pegs[peg] for peg in position)


def stacks_of(position: Sequence[int], peg_count: int) -> list[list[int]]:
    """Each peg's discs, bottom first."""
    stacks: list[list[int]] = [[] for _ in range(peg_count)]
    for disc in range(len(position), 0, -1):
        stacks[position[disc - 1]].append(disc)
    return stacks


def read_ends(
    discs: int | None, start: Names | None, end: Names | None, pegs: tuple[str, ...]
) -> tuple[bytes, bytes]:
    """Both positions. One that is left out is a tower on the first peg, or on the last."""
    first, last = (None if each is None else read_position(each, pegs) for each in (start, end))
    sizes = [len(each) for each in (first, last) if each is not None]
    if discs is not None or not sizes:
        sizes.append(disc_count(discs))
    if min(sizes) != max(sizes):
        raise bad_input("hanoi.sizes_differ", fewer=min(sizes), more=max(sizes))
    return first or bytes(sizes[0]), last or bytes([len(pegs) - 1]) * sizes[0]
