"""How a program words its Hanoi moves.

One rule serves every wording. A line's values are its pegs and numbers; two pegs make a move. The
answer's first lines show what kind of name the pegs have, which words are usual, and what each
number means. Lines with other words are prompts and totals.
"""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from backtrail.formats.clauses import Clause, split_clauses
from backtrail.formats.files import UNDECODABLE
from backtrail.hanoi.naming import NAME_WORDS

_NUMBER = r"(?<!\d)\d{1,15}(?!\d)"
_LETTER = (  # on its own or as in "PegA", but not "I", "n" or the article in "a disk"
    r"(?:(?<![A-Za-z])(?<![a-z]')(?![In]|[Aa] (?:dis|ring|plate|piece|single|move))[A-Za-z]"
    r"|(?<=[a-z]{2})[A-H])(?![A-Za-z\d])"
)
_JOINED = (
    r"(?<![A-Za-z])[A-HXYZ](?=[A-HXYZ](?![A-Za-z]))|(?<=(?<![A-Za-z])[A-HXYZ])[A-HXYZ](?![A-Za-z])"
)
_JOINED_DIGITS = r"^\d(?=\d\s*$)|(?<=^\d)\d(?=\s*$)"
_WORD = re.compile(r"[^\W\d_]+")
_ARROW = re.compile("[-=—–]>|<[-=]|[←→⇒⟶➔➜➡]")
_LINK = re.compile(rf"{_ARROW.pattern}|\b(?:on|in)?to\b|[到至移]", re.IGNORECASE)
_MOVE_WORD = re.compile(
    "move[ds]?|dis[ck]|ring|from|to|on|onto|peg|rod|tower|top|the|a|step|and|then|[把将第个号圆盘子从移动到至柱步次上的]+"
)
_STATED_DISCS = re.compile(
    r"(?:dis[ck]s|rings|盘子?的?(?:个?数量?|数目)|层数)[^\d\n]{0,12}?[:=?] *(\d{1,2}) *$",
    re.IGNORECASE,
)
_REMARK = re.compile(
    r"\b(?:dis[ck]s|rings|plates|moves|steps|total|count|enter|input|number of|how many|sol[uv]\w+"
    r"|time|elapsed|hanoi)\b"
    r"|共|总|输入|步数|次数|个数|数量|汉诺塔|[耗用]时|(?<![第\d])(?<!第 )\d+ ?个圆?盘",
    re.IGNORECASE,
)
_LIST_ITEMS = re.compile(r"(?<=[\])}]),? *(?=[\[({])")


class Spoken(NamedTuple):
    disc: int | None
    source: str
    target: str


class Garbled(NamedTuple):
    """A line that looks like a move. An uncertain one counts only if it lies between moves."""

    certain: bool


def list_items(line: str) -> list[str]:
    return _LIST_ITEMS.split(line)


def stated_discs(sample: list[str]) -> int | None:
    """The answer to a prompt for the number of discs, if the output opens with one."""
    found = next(filter(None, map(_STATED_DISCS.search, sample[:3])), None)
    return (
        int(found[1])
        if found and not re.search("move|step|移|步|次", found.string.lower())
        else None
    )


def learn(sample: list[str], pegs: Sequence[str] | None) -> "Wording":
    """The wording of the first kind of peg name that explains a fair share of the sample."""
    if pegs is None:
        kinds = [_LETTER, _any_name(NAME_WORDS), _JOINED, _JOINED_DIGITS, None]
    elif all(name.isdecimal() for name in pegs):
        kinds = [_JOINED_DIGITS, None]
    elif all(re.fullmatch(_LETTER, name) for name in pegs):
        kinds = [_LETTER, _JOINED]
    else:
        kinds = [_any_name(pegs)]
    wordings = [Wording(kind, sample) for kind in kinds]
    most = max(len(each.sampled) for each in wordings)
    fair = [each for each in wordings if 3 * len(each.sampled) > most] or wordings
    # In "from source 1 to target 3", words that never change are labels rather than names.
    unchanging = len({clause.pegs for clause in fair[0].sampled}) == 1 and most > 2
    return fair[-1] if pegs is None and unchanging and fair[0] is wordings[1] else fair[0]


def _any_name(names: Sequence[str]) -> str:
    def whole(name: str) -> str:
        before = "(?<![A-Za-z])" * name[0].isascii()
        return before + re.escape(name) + "(?![A-Za-z])" * name[-1].isascii()

    return f"(?i:{'|'.join(map(whole, sorted(names, key=len, reverse=True)))})"


class Wording:
    def __init__(self, peg: str | None, sample: list[str]) -> None:
        """`peg` is a pattern for a peg's name, or None if pegs are numbers."""
        self._numbered = peg is None
        self._value = re.compile(f"(?P<peg>{peg or '(?!)'})|{_NUMBER}")
        self._clauses = functools.partial(split_clauses, value=self._value, numbered=self._numbered)
        stems = Counter(stem for line in sample for stem in set(map(_stem, _REMARK.findall(line))))
        self._usual_remarks = {stem for stem in stems if stems[stem] > max(2, len(sample) // 2)}
        self._opening = ""
        example = self._usual_line([self._without_remark(line) for line in sample])
        self._words = self._words_of(example)
        self._opening = self._value.split(example)[0].strip()
        self._value_count = min((len(each.numbers) for each in self._clauses(example)), default=0)

        lines = [self._without_remark(line) for line in sample if example]
        # A second print statement has words of its own, but comes between the first one's lines.
        usual = [
            at
            for at, line in enumerate(lines)
            if self._words_of(line) == self._words and self._clauses(line)
        ]
        among = lines[usual[0] : usual[-1]] if usual else []
        self._wordings = {self._words, *map(self._words_of, filter(_LINK.search, among))}
        moves = filter(self._is_worded_as_move, lines)
        self.sampled = [clause for line in moves for clause in self._clauses(line)]
        self._learn_numbers()

    def _usual_line(self, lines: list[str]) -> str:
        """A line in the wording that accounts for most moves."""
        moves: Counter[frozenset[str]] = Counter()
        examples: dict[frozenset[str], str] = {}
        for line in filter(self._clauses, lines):
            moves[words := self._words_of(line)] += len(self._clauses(line))
            examples.setdefault(words, line)
        likely = [
            (moves[words], not words, line)
            for words, line in examples.items()
            if not words or moves[words] > 2 or "{" in line or _LINK.search(line)
        ]
        return max(likely)[2] if likely else ""

    def read(self, line: str) -> list[Spoken] | Garbled:
        line = self._without_remark(line)
        clauses, words = self._clauses(line), self._words_of(line)
        is_usual = words == self._words
        if clauses and self._is_worded_as_move(line):
            if self._numbered and is_usual and len(clauses[0].numbers) < self._value_count:
                return Garbled(bool(words or _ARROW.search(line)))
            return [self._spoken(clause) for clause in clauses]
        if clauses and _LINK.search(line):  # such as "Finished moving from A to C"
            return Garbled(False)
        values = list(self._value.finditer(line))
        pegs = sum(self._numbered or bool(value["peg"]) for value in values)
        arrow = _ARROW.search(line) and (0 < pegs < 4 or (is_usual and re.search(r"\w", line)))
        if arrow or (self._words and self._words <= words and values):
            return Garbled(bool(self._words - {UNDECODABLE}) or bool(arrow))
        return Garbled(False) if 0 < pegs < 3 and not self._words and len(words) <= 1 else []

    def step_counter(self) -> tuple[re.Pattern[str], str] | None:
        """How to blank out a step number that opens each line, so that equal moves look alike."""
        if not self._counts_steps:
            return None
        blanked = f"\n{self._opening} 0".replace("\\", r"\\")
        return re.compile(rf"\n *{re.escape(self._opening)} *\d+"), blanked

    def _learn_numbers(self) -> None:
        width = min((len(clause.numbers) for clause in self.sampled), default=0)
        columns = {i: [clause.numbers[i] for clause in self.sampled] for i in range(-width, 0)}
        self._peg_columns = (-2, -1)
        if self._numbered and columns:

            def oddness(pair: tuple[int, int]) -> int:
                sources, targets = (columns[index] for index in pair)
                rare = Counter(sources + targets).most_common()[3:]
                return sum(map(int.__eq__, sources, targets)) + sum(count for _, count in rare)

            pairs = list(itertools.combinations(columns, 2))[::-1]
            self._peg_columns = min(pairs, key=oddness)
            if oddness(self._peg_columns) + 1 >= oddness(pairs[0]):
                self._peg_columns = pairs[0]
            columns = {i: each for i, each in columns.items() if i not in self._peg_columns}
        self._counts_steps = -width in columns and _counts_up(columns[-width])
        self._disc_column = next((i for i in reversed(columns) if _names_discs(columns[i])), None)
        self._first_disc = 1
        discs = Counter(self._spoken(clause).disc for clause in self.sampled)
        if discs and discs.most_common(1)[0][0] == 0:
            self._first_disc = 0

    def _spoken(self, clause: Clause) -> Spoken:
        numbers, disc = clause.numbers, clause.disc
        if self._numbered and len(numbers) == 2:
            return Spoken(None, str(numbers[0]), str(numbers[1]))
        columns = self._peg_columns if len(numbers) >= -self._peg_columns[0] else (-2, -1)
        source, target = clause.pegs or (str(numbers[index]) for index in columns)
        if disc is None and self._disc_column and len(numbers) >= -self._disc_column:
            disc = numbers[self._disc_column]
        return Spoken(None if disc is None else disc + 1 - self._first_disc, source, target)

    def _words_of(self, line: str) -> frozenset[str]:
        return frozenset(_WORD.findall(self._value.sub(" ", line).lower()))

    def _is_worded_as_move(self, line: str) -> bool:
        words = self._words_of(line)
        after_label = line.rpartition(":")[2]
        if words in self._wordings or (
            self._words_of(after_label) == self._words and self._clauses(after_label)
        ):
            return True
        is_plain = all(map(_MOVE_WORD.fullmatch, words - self._words))
        return bool(
            (is_plain and _LINK.search(line))
            or (self._words and self._words <= words and _WORD.search(self._opening))
        )

    def _without_remark(self, line: str) -> str:
        """A prompt that gets no echo leaves the first move on its line."""
        remarks = [
            each for each in _REMARK.finditer(line) if _stem(each[0]) not in self._usual_remarks
        ]
        if not remarks:
            return line
        head, tail = line[: remarks[0].start()], line[remarks[-1].end() :]
        if len(self._clauses(head)) > 1:
            return head
        if prompt_end := re.search(r"[:?]|=(?!>)|\.\.\.|>>", tail):
            return tail[prompt_end.end() :]
        return tail[tail.index(self._opening) :] if self._opening and self._opening in tail else ""


def _stem(remark: str) -> str:
    return remark.lower().lstrip("0123456789 ")


def _counts_up(column: list[int]) -> bool:
    rises = sum(after == before + 1 for before, after in itertools.pairwise(column))
    return len(column) > 2 and rises > 0.7 * (len(column) - 1)


def _names_discs(column: list[int]) -> bool:
    """The smallest disc makes about half of all moves, and a number that never changes is none."""
    smallest, times = Counter(column).most_common(1)[0]
    return (
        len(column) > 2
        and smallest <= 2
        and len(column) / 4 < times < len(column)
        and not _counts_up(column)
    )
