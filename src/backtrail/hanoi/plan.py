"""A solution as a short list of towers to move, so that any part of it can be reached directly."""

import functools
import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from backtrail.errors import bad_input, whole_number
from backtrail.hanoi.towers import Tower

_BLOCK_BYTES = 1 << 19
_LAZY_HEIGHT = 8


class Move(NamedTuple):
    """One move. Discs count from 1, the smallest.

    >>> Move(disc=1, source="A", target="C").target
    'C'
    """

    disc: int
    source: str
    target: str


@dataclass(frozen=True)
class Plan:
    pegs: tuple[str, ...]
    start: bytes
    towers: list[Tower]
    move_count: int

    def span(self, first: int = 1, last: int | None = None) -> tuple[int, int]:
        """How many moves come before `first`, and how many there are from it to `last`."""
        if first == 1 and last is None:
            return 0, self.move_count
        first = whole_number(first, "move", 1)
        last = self.move_count if last is None else whole_number(last, "move", 1)
        self._check_exists(max(first, last))
        if first > last:
            raise bad_input("hanoi.backwards", first=first, last=last)
        return first - 1, last - first + 1

    def moves(self, first: int = 1, last: int | None = None) -> Iterator[Move]:
        spell = functools.lru_cache(maxsize=256)(self._spell)
        blocks = self._blocks(*self.span(first, last), _LAZY_HEIGHT)
        return itertools.chain.from_iterable(spell(tower)[part] for tower, part in blocks)

    def text(self, line: Callable[[Move], str], first: int, last: int | None) -> Iterator[bytes]:
        """The moves as UTF-8. A solution repeats a few blocks, so each is written out once."""
        longest = max(self.pegs, key=len)
        fitting = _BLOCK_BYTES // len(line(Move(10, longest, longest)).encode())

        @functools.lru_cache(maxsize=64)
        def whole(tower: Tower) -> bytes:
            if tower.height == 1:
                return line(self._spell(tower)[0]).encode()
            return b"".join(map(whole, _halves(tower)))

        for tower, part in self._blocks(*self.span(first, last), max(fitting.bit_length() - 1, 1)):
            if part == slice(0, tower.move_count):
                yield whole(tower)
            else:
                yield b"".join(whole(tower).splitlines(keepends=True)[part])

    def position(self, after: int) -> bytes:
        after = whole_number(after, "after")
        self._check_exists(after)
        position = bytearray(self.start)
        for tower, done in self._walk(after):
            discs = slice(tower.smaller, tower.smaller + tower.height)
            if done is not None:
                position[discs] = tower.position(done)
                break
            position[discs] = bytes(tower.pegs[-1:]) * tower.height
        return bytes(position)

    def _check_exists(self, number: int) -> None:
        if number > self.move_count:
            raise bad_input("hanoi.no_such_move", number=number, count=self.move_count)

    def _walk(self, skip: int) -> Iterator[tuple[Tower, int | None]]:
        """Towers within the first `skip` moves, with None; then three-peg ones, with moves done."""
        waiting = self.towers[::-1]
        while waiting:
            tower = waiting.pop()
            if not tower.height:
                continue
            if skip and skip >= (size := tower.move_count):
                skip -= size
                yield tower, None
            elif len(tower.pegs) > 3 and tower.height > 1:
                waiting += tower.split()[::-1]
            else:
                yield Tower(tower.smaller, tower.height, (*tower.pegs[:2], tower.pegs[-1])), skip
                skip = 0

    def _blocks(self, skip: int, wanted: int, tallest: int) -> Iterator[tuple[Tower, slice]]:
        """Cover `wanted` moves with towers no taller than `tallest`, and the part to take."""
        for tower, done in self._walk(skip):
            if done is None:
                continue
            height, size = min(tower.height, tallest), tower.move_count
            while wanted and done < size:
                trip, offset = divmod(done, 1 << height)
                if offset == (1 << height) - 1:
                    block, offset = tower.move(done + 1), 0
                else:
                    block = Tower(tower.smaller, height, tower.trip(height, trip))
                taken = min(block.move_count - offset, wanted)
                yield block, slice(offset, offset + taken)
                done, wanted = done + taken, wanted - taken
            if not wanted:
                return

    def _spell(self, tower: Tower) -> list[Move]:
        singles = map(tower.move, range(1, 1 << tower.height))
        return [
            Move(one.smaller + 1, self.pegs[one.pegs[0]], self.pegs[one.pegs[2]]) for one in singles
        ]


def _halves(tower: Tower) -> tuple[Tower, Tower, Tower]:
    top = tower.height - 1
    before, after = (Tower(tower.smaller, top, tower.trip(top, trip)) for trip in (0, 1))
    return before, tower.move(1 << top), after
