"""How a program words its Hanoi moves.

One rule serves every wording. A line's values are its pegs and numbers; two pegs make a move. The
answer's first lines show what kind of name the pegs have, which words are usual, and what each
number means. Lines with other words are prompts and totals.
"""

import itertools
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from backtrail.formats.files import UNDECODABLE
from backtrail.hanoi.naming import NAME_WORDS

_NUMBER = r"(?<!\d)\d{1,15}(?!\d)"
_LETTER = (  # on its own or as in "PegA", but not "I", "n" or the article in "a disk"
    r"(?:(?<![A-Za-z])(?<![a-z]')(?![In]|[Aa] (?:dis|ring|plate|piece|single|move))[A-Za-z]"
    r"|(?<=[a-z]{2})[A-H])(?![A-Za-z])"
)
_JOINED = (
    r"(?<![A-Za-z])[A-HXYZ](?=[A-HXYZ](?![A-Za-z]))|(?<=(?<![A-Za-z])[A-HXYZ])[A-HXYZ](?![A-Za-z])"
)
_WORD = re.compile(r"[^\W\d_]+")
_ARROW = re.compile("[-=—–]>|<[-=]|[←→⇒⟶➔➜➡]")
_LINK = re.compile(rf"{_ARROW.pattern}|\b(?:on|in)?to\b|[到至移]", re.IGNORECASE)
_REVERSED = re.compile(r"<[-=]|←|\b(?:from|source|src)\b|从", re.IGNORECASE)
_BY_WAY_OF = re.compile(
    r"(?:via|using|through|with|借助|经过|通过|利用)\s*(?:peg|rod|tower|柱子?)?\s*$", re.IGNORECASE
)
_BEFORE_DISC = re.compile(
    r"(?:dis[ck]|ring|plate|盘子?|编号为?)\W{0,3}(?:no\.|number|#)?\s*$", re.IGNORECASE
)
_AFTER_DISC = re.compile(r"\s*号\s*的?圆?盘")
_REMARK = re.compile(
    r"\b(?:dis[ck]s|rings|plates|moves|steps|total|count|enter|input|number of|how many|sol[uv]\w+"
    r"|time|elapsed|hanoi)\b"
    r"|共|总|输入|步数|次数|个数|数量|汉诺塔|[耗用]时|(?<![第\d])(?<!第 )\d+ ?个圆?盘",
    re.IGNORECASE,
)
_LIST_ITEMS = re.compile(r"(?<=[\])}]),? *(?=[\[({])")


class Clause(NamedTuple):
    """One move's values. With numbers for pegs, `pegs` is empty until their columns are known."""

    pegs: tuple[str, ...]
    numbers: tuple[int, ...]
    disc: int | None  # a number that is called a disc


class Spoken(NamedTuple):
    disc: int | None
    source: str
    target: str


class Garbled(NamedTuple):
    """A line that looks like a move. One with no words counts only if it lies between moves."""

    certain: bool


def list_items(line: str) -> list[str]:
    return _LIST_ITEMS.split(line)


def learn(sample: list[str], pegs: Sequence[str] | None) -> "Wording":
    """The wording of the first kind of peg name that explains a fair share of the sample."""
    if pegs is None:
        kinds = [_LETTER, _any_name(NAME_WORDS), _JOINED, None]
    elif all(name.isdecimal() for name in pegs):
        kinds = [None]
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
        remarks = Counter(
            word for line in sample for word in set(map(_stem, _REMARK.findall(line)))
        )
        self._usual_remarks = {
            word for word, lines in remarks.items() if lines > max(2, len(sample) // 2)
        }
        self._words: frozenset[str] = frozenset()
        self._opening = ""
        parsed = [(line, self._clauses(line)) for line in map(self._without_remark, sample)]
        by_words: dict[frozenset[str], list[tuple[str, list[Clause]]]] = {}
        for line, clauses in parsed:
            if clauses:
                by_words.setdefault(self._words_of(line), []).append((line, clauses))
        likely = [
            (sum(len(clauses) for _, clauses in lines), not words, lines[0][0])
            for words, lines in by_words.items()
            if not words
            or len(lines) + len(lines[0][1]) > 3
            or "{" in lines[0][0]
            or _LINK.search(lines[0][0])
        ]
        example = max(likely)[2] if likely else ""
        self._words = self._words_of(example)
        self._opening = self._value.split(example)[0].strip()
        self._value_count = min((len(each.numbers) for each in self._clauses(example)), default=0)
        lines = (self._without_remark(line) for line in sample if example)
        self.sampled = [
            clause
            for line in lines
            if self._is_worded_as_move(line)
            for clause in self._clauses(line)
        ]
        self._learn_numbers()

    def read(self, line: str) -> list[Spoken] | Garbled:
        line = self._without_remark(line)
        clauses, words = self._clauses(line), self._words_of(line)
        is_usual = words == self._words
        if clauses and self._is_worded_as_move(line):
            if self._numbered and is_usual and len(clauses[0].numbers) < self._value_count:
                return Garbled(bool(words or _ARROW.search(line)))
            return [self._spoken(clause) for clause in clauses]
        values = list(self._value.finditer(line))
        pegs = sum(self._numbered or bool(value["peg"]) for value in values)
        arrow = _ARROW.search(line) and (0 < pegs < 4 or (is_usual and re.search(r"\w", line)))
        if arrow or (words and self._words and self._words <= words and values):
            return Garbled(bool(self._words - {UNDECODABLE}) or bool(arrow))
        return Garbled(False) if pegs and not self._words and len(words) <= 1 and pegs < 3 else []

    def step_counter(self) -> tuple[re.Pattern[str], str] | None:
        """How to blank out a step number that opens each line, so that equal moves look alike."""
        if not self._counts_steps:
            return None
        return re.compile(rf"\n *{re.escape(self._opening)} *\d+"), f"\n{self._opening} 0".replace(
            "\\", r"\\"
        )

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
        if words == self._words or (self._words and self._words <= words):
            return True
        return bool(_LINK.search(line))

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

    def _clauses(self, line: str) -> list[Clause]:
        values = [
            value
            for value in self._value.finditer(line)
            if not (
                value["peg"] and _BY_WAY_OF.search(line, max(value.start() - 16, 0), value.start())
            )
        ]
        pegs = [value for value in values if value["peg"]]
        if self._numbered:
            width = _period(
                [line[a.end() : b.start()].strip() for a, b in itertools.pairwise(values)]
            )
            if not width or re.search(r"\d[.:]\d+[.:]\d|\d\.\d+ ?m?s\b", line):
                return []
        elif not pegs or len(pegs) % 2:
            return []
        else:
            width = len(values) // (len(pegs) // 2)
        groups = [values[at : at + width] for at in range(len(values) % width, len(values), width)]
        if not self._numbered and any(
            sum(bool(each["peg"]) for each in group) != 2 for group in groups
        ):
            groups = [pegs[at : at + 2] for at in range(0, len(pegs), 2)]
        return [_clause(line, group) for group in groups]


def _clause(line: str, values: list[re.Match[str]]) -> Clause:
    pegs = [value for value in values if value["peg"]]
    numbers = [value for value in values if not value["peg"]]
    if pegs and _REVERSED.search(line, pegs[0].end(), pegs[1].start()):
        pegs.reverse()
    discs = (
        int(number[0])
        for number in numbers
        if _BEFORE_DISC.search(line, max(number.start() - 16, 0), number.start())
        or _AFTER_DISC.match(line, number.end())
    )
    return Clause(
        tuple(peg[0] for peg in pegs), tuple(int(each[0]) for each in numbers), next(discs, None)
    )


def _period(gaps: list[str]) -> int:
    """How many numbers make one move, judging by how the text between them repeats; 0 if none."""
    count = len(gaps) + 1
    if count <= 4 and len(set(gaps)) <= 1:
        return count if gaps else 0
    for width in (2, 3, 4):
        if (
            count % width == 0
            and gaps[width:] == gaps[:-width]
            and (count > 4 or gaps[0] == gaps[-1])
        ):
            return width
    return count if count <= 4 else 0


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
