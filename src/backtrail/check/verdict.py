"""What a check found."""

import io
from collections.abc import Iterator
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, BinaryIO, NamedTuple

from backtrail.errors import bad_input
from backtrail.formats.files import decode_stream, opened
from backtrail.messages import LANGUAGES, say

if TYPE_CHECKING:
    from backtrail.maze.jit import Array

Answer = str | bytes | PathLike[str] | BinaryIO
VERDICTS = ("correct", "longer", "mismatch", "unfinished", "illegal", "unreadable")


class PegsAtFault(NamedTuple):
    position: bytes
    pegs: tuple[str, ...]


class GridAtFault(NamedTuple):
    marks: "Array"
    roles: dict[tuple[int, int], str]


@dataclass(frozen=True)
class Verdict:
    """A judgement, and the first mistake if there is one. Fields that don't apply are None.

    >>> from backtrail import check_hanoi
    >>> found = check_hanoi("A -> B\\nA -> B\\nB -> C")
    >>> found.verdict, found.move, found.line
    ('illegal', 2, 2)
    """

    verdict: str
    message: str
    move: int | None = None
    line: int | None = None
    cell: tuple[int, int] | None = None
    cause: str | None = None
    """A stable code for the usual wrong program that prints exactly this answer."""
    advice: str | None = None
    """What that program does wrong, and how to mend it."""
    notes: tuple[str, ...] = ()
    """What was assumed."""
    _board: PegsAtFault | GridAtFault | None = field(default=None, repr=False, compare=False)


def advice_for(cause: str | None) -> str | None:
    return say(f"cause.{cause.replace('-', '_')}") if cause else None


def check_language(lang: str | None) -> str | None:
    if lang is not None and lang not in LANGUAGES:
        raise bad_input("input.language", lang=lang)
    return lang


def text_of(answer: Answer, encoding: str | None) -> Iterator[str]:
    """A string is the answer's text; a `Path` is its file."""
    if isinstance(answer, str):
        yield from (answer[at : at + (1 << 16)] for at in range(0, len(answer), 1 << 16))
        return
    with opened(io.BytesIO(answer) if isinstance(answer, bytes) else answer) as stream:
        yield from decode_stream(stream, encoding)
