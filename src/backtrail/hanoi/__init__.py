"""The Towers of Hanoi, at any size.

`pegs` is `"ABC"`, `"left,middle,right"` or a sequence of names: the source first and the target
last. More than three pegs are solved by Frame-Stewart. A position names each disc's peg, smallest
disc first.
"""

from collections.abc import Iterator

from backtrail.hanoi import planning
from backtrail.hanoi.pegs import Names, write_position
from backtrail.hanoi.plan import Move

__all__ = [
    "Move",
    "count",
    "count_between",
    "move",
    "moves",
    "moves_between",
    "position",
    "position_between",
]


def moves(
    discs: int, *, pegs: Names = "ABC", first: int = 1, last: int | None = None
) -> Iterator[Move]:
    """The moves, lazily. `first` and `last` count from 1, and both are included.

    >>> [f"{move.source} -> {move.target}" for move in moves(2)]
    ['A -> B', 'A -> C', 'B -> C']
    """
    return planning.plan(discs, pegs=pegs).moves(first, last)


def count(discs: int, *, pegs: Names = "ABC") -> int:
    """How many moves it takes.

    >>> count(64), count(64, pegs="ABCD")
    (18446744073709551615, 18433)
    """
    return planning.plan(discs, pegs=pegs).move_count


def move(discs: int, number: int, *, pegs: Names = "ABC") -> Move:
    """One move, found without walking the earlier ones.

    >>> move(64, 2**63)
    Move(disc=64, source='A', target='C')
    """
    return next(moves(discs, pegs=pegs, first=number, last=number))


def position(discs: int, after: int, *, pegs: Names = "ABC") -> str:
    """Where the discs are after so many moves.

    >>> position(3, after=4)
    'BBC'
    """
    plan = planning.plan(discs, pegs=pegs)
    return write_position(plan.position(after), plan.pegs)


def moves_between(
    start: Names, end: Names, *, pegs: Names = "ABC", first: int = 1, last: int | None = None
) -> Iterator[Move]:
    """The shortest way from one position to another, lazily.

    >>> [move.source + move.target for move in moves_between("CCA", "AAC")]
    ['AB', 'CB', 'CA', 'BA', 'BC']
    """
    return planning.plan(None, start, end, pegs).moves(first, last)


def count_between(start: Names, end: Names, *, pegs: Names = "ABC") -> int:
    """The length of `moves_between`, in time linear in the discs.

    >>> count_between("CCA", "AAC")
    5
    """
    return planning.plan(None, start, end, pegs).move_count


def position_between(start: Names, end: Names, after: int, *, pegs: Names = "ABC") -> str:
    """Where the discs are after so many of `moves_between`.

    >>> position_between("CCA", "AAC", after=1)
    'CCB'
    """
    plan = planning.plan(None, start, end, pegs)
    return write_position(plan.position(after), plan.pegs)
