"""A program repeats itself. A fix mostly makes a line more like the rest, and a slip less so."""

from bisect import bisect_left
from collections import Counter
from functools import cache
from itertools import pairwise

from backtrail.syntax.edits import Change
from backtrail.syntax.tokens import Token, tokens_of

_NEW_PAIR, _LONE_PAIR, _MOST_PAIRS = 0.5, 0.3, 3


class Naturalness:
    """By the pairs of neighbouring tokens that one file has."""

    def __init__(self, text: str, language: str) -> None:
        tokens = tokens_of(text, language)
        self._starts, self._words = [x.start for x in tokens], _words_of(tokens)
        self._counts = Counter(pairwise(self._words))
        self._words_in = cache(lambda code: _words_of(tokens_of(code, language)))

    def cost_of(self, change: Change) -> float:
        """More for each pair that is new to the file, and less for each lone one that goes."""
        old: set[tuple[str, str]] = set()
        new: set[tuple[str, str]] = set()
        for start, end, code in change:
            first, last = bisect_left(self._starts, start), bisect_left(self._starts, end)
            before, after = self._words[:first][-1:], self._words[last : last + 1]
            old.update(pairwise((*before, *self._words[first:last], *after)))
            new.update(pairwise((*before, *self._words_in(code), *after)))
        added = sum(each not in self._counts for each in new)
        lost = sum(self._counts[each] == 1 for each in old - new)
        if all(start == end for start, end, _ in change):
            added = min(added, 1)  # any addition makes some new pairs
        return _NEW_PAIR * min(added, _MOST_PAIRS) - _LONE_PAIR * min(lost, _MOST_PAIRS)


def _words_of(tokens: list[Token]) -> list[str]:
    """A number above 1 is a size or a mark, and one that is new to the file may well be right."""
    return ["2" if x.text.isdecimal() and x.text not in ("0", "1") else x.text for x in tokens]
