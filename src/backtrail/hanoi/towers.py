"""Moving one tower: closed forms for three pegs, and Frame-Stewart for more."""

import functools
from math import comb
from typing import NamedTuple


class Tower(NamedTuple):
    """The job of moving `height` consecutive discs from the first of `pegs` to the last."""

    smaller: int  # how many discs are smaller than this tower's top
    height: int
    pegs: tuple[int, ...]

    @property
    def move_count(self) -> int:
        if len(self.pegs) == 3:
            return (1 << self.height) - 1
        return _frame_stewart(self.height, len(self.pegs))[0]

    def split(self) -> tuple["Tower", "Tower", "Tower"]:
        """Park the top on a spare peg, move the rest without that peg, fetch the top."""
        source, park, *spares, target = self.pegs
        top = _frame_stewart(self.height, len(self.pegs))[1]
        return (
            Tower(self.smaller, top, (source, *spares, target, park)),
            Tower(self.smaller + top, self.height - top, (source, *spares, target)),
            Tower(self.smaller, top, (park, source, *spares, target)),
        )

    def trip(self, height: int, number: int) -> tuple[int, int, int]:
        """The source, spare and target of the top `height` discs' trip `number`, from 0.

        On three pegs each disc, and so each top part of the tower, goes round one way.
        """
        turn = 1 if (self.height - height) % 2 else -1
        source = number % 3 * turn
        return self.pegs[source % 3], self.pegs[(source - turn) % 3], self.pegs[(source + turn) % 3]

    def move(self, number: int) -> "Tower":
        """Move `number` on three pegs, as a tower of one. Its lowest set bit names the disc."""
        disc = (number & -number).bit_length()
        return Tower(self.smaller + disc - 1, 1, self.trip(disc, number >> disc))

    def position(self, after: int) -> bytes:
        """Each disc's peg on three pegs. A bit of `after` says whether its disc has moved."""
        source, spare, target = self.pegs
        largest_first = bytearray()
        for bit in format(after, f"0{self.height}b"):
            if bit == "1":
                largest_first.append(target)
                source, spare = spare, source
            else:
                largest_first.append(source)
                spare, target = target, spare
        return bytes(largest_first[::-1])


@functools.lru_cache(maxsize=4096)
def _frame_stewart(discs: int, pegs: int) -> tuple[int, int]:
    """The number of moves, and how many discs to park first."""

    def capacity(pegs: int, level: int) -> int:
        """How many discs can be moved with none moving more than 2**level times."""
        return comb(level + pegs - 2, pegs - 2) if level >= 0 else 0

    moves = level = 0
    while capacity(pegs, level) < discs:
        moves += (capacity(pegs, level) - capacity(pegs, level - 1)) << level
        level += 1
    moves += (discs - capacity(pegs, level - 1)) << level
    return moves, max(discs - capacity(pegs - 1, level), capacity(pegs, level - 2))
