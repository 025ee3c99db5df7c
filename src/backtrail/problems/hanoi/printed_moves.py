"""Moves that a program tells of, read as `check hanoi` reads them.

The run adds what a text alone cannot say: what the pegs are called, and who printed each line.
"""

import dataclasses
import io
import itertools
import re
from collections import Counter
from collections.abc import Iterable, Iterator

from backtrail.errors import InputError
from backtrail.formats.moves import MoveTape
from backtrail.formats.wording import Spoken
from backtrail.problems.hanoi.lines import Line
from backtrail.problems.hanoi.moves import Reading
from backtrail.problems.hanoi.pegs import Pegs
from backtrail.problems.search import Search
from backtrail.problems.towers import Move
from backtrail.run.values import HeapObject, Value, parts_of

_COLOURS = re.compile(r"\x1b\[[0-9;]*m")
_SIGNS = "#@$*"  # that may stand before each peg's name
_USUAL_NAMES = ["A", "B", "C"]
_MOST_WORDINGS, _FEWEST_TO_TELL_COLUMNS = 5, 7


def printed_readings(search: Search, pegs: Pegs, how: str, lines: list[Line]) -> Iterator[Reading]:
    """Likeliest first."""
    namings = list(_namings(search, pegs)) if lines else []
    if lines and not namings and len(pegs.values) == len(_USUAL_NAMES):
        # Nothing says what its lists are called, so a guess counts only if it makes sense.
        guessed = (_read(how, each, _USUAL_NAMES) for each in _choices(lines, _USUAL_NAMES))
        yield from (each for each in guessed if each and _is_a_tower(each))
    for names in namings:
        fewest = 0
        for chosen in _choices(_parted(lines, names), names):
            if (reading := _read(how, chosen, names)) and len(reading.moves) >= fewest:
                fewest = len(reading.moves) if _is_a_tower(reading) else fewest
                yield reading


def _parted(lines: list[Line], names: list[str]) -> list[Line]:
    """A line may be two names and nothing else, as in "ac"."""
    pairs = {one + other: f"{one} {other}" for one, other in itertools.product(names, repeat=2)}
    if not all(each.text.strip() in pairs for each in lines):
        return lines
    return [each._replace(text=pairs[each.text.strip()]) for each in lines]


def _is_a_tower(reading: Reading) -> bool:
    """By their pegs, whatever discs they name. Then none of these lines only announces a move."""
    moves = [each._replace(disc=None) for each in reading.moves]
    return dataclasses.replace(reading, moves=moves).moves_a_tower(len(moves).bit_length())


def goes_on_in(text: str, reading: Reading) -> bool:
    """Whether a line of the text is worded just as these moves are."""
    name = re.compile("|".join(map(_whole, reading.names)) + r"|[\d\s]")
    wordings = {name.sub("", each) for each in reading.lines[:100]}
    wordings = {each for each in wordings if re.search(r"\w", each)}  # "A -> C" may be a heading
    return any(name.sub("", each) in wordings for each in text.split("\n")[:100])


def _namings(search: Search, pegs: Pegs) -> Iterator[list[str]]:
    """What the pegs may be called in a line: their own values first."""
    values, step = pegs.values, search.first
    if type(values[0]) in (HeapObject, tuple):
        parts = [parts_of(each, step) for each in values]
        fields = ([each.get(key) for each in parts] for key in list(parts[0])[:8])
        kinds: list[list[Value]] = [
            x for x in fields if all(isinstance(each, str | int) for each in x)
        ]
    else:
        # A number may stand for a name in a table, as in `names[source]`.
        holders = (*search.root.arguments, *search.run.shared)
        tables = (parts_of(x, step) for each in holders for x in (each, *_fields(each, step)))
        named = ([table.get(each) for each in values] for table in tables)
        kinds = [values, *(x for x in named if all(isinstance(each, str) for each in x))]
    for kind in kinds:
        names = [list(map(str, kind))]
        if all(type(each) is int and 0 <= each < 26 for each in kind):
            names += [
                [chr(ord("A") + each - min(kind)) for each in kind],
                [str(x + 1) for x in kind],
            ]
        if all(type(each) is int and ord("0") <= each <= ord("z") for each in kind):
            names.append(list(map(chr, kind)))  # C lets an int hold 'A'
        yield from (
            each for each in names if len(set(each)) == len(each) and all(map(str.strip, each))
        )


def _fields(value: Value, step: int) -> Iterable[Value]:
    return (
        parts_of(value, step).values()
        if type(value) is HeapObject and value.kind == "object"
        else ()
    )


def _choices(lines: list[Line], names: list[str]) -> Iterator[list[Line]]:
    """Some lines only announce a move, so each wording is also tried alone and with one other."""
    name = re.compile("|".join(map(_whole, sorted(names, key=len, reverse=True))))
    wording_of = {
        text: re.sub(r"[\d\s]+", "", name.sub("\0", text)) for text in {x.text for x in lines}
    }
    counts = Counter(wording_of[each.text] for each in lines)
    # A disc's number may look like a peg, and must not make a wording of its own.
    blank = "\0" if all(map(str.isdecimal, names)) else "\1"
    wordings = [each.replace(blank, "") for each, _ in counts.most_common() if each.count("\0") > 1]
    wordings = list(dict.fromkeys(wordings))[:_MOST_WORDINGS]
    if not wordings:
        return
    yield lines
    ends = [each._replace(text=_from_first(name, each.text)) for each in lines]
    if len(wordings) > 1 and len({name.sub("", each.text).strip() for each in ends}) == 1:
        yield ends  # its wordings differ only in how they begin
    for size in dict.fromkeys((len(wordings), 1, 2)):
        for kept in itertools.combinations(wordings, size):
            chosen = [each for each in lines if wording_of[each.text].replace(blank, "") in kept]
            if len(chosen) < len(lines):
                yield chosen


def _from_first(name: re.Pattern[str], text: str) -> str:
    found = name.search(text)
    return text[found.start() :] if found else text


def _whole(name: str) -> str:
    """A pattern for the name where it is not part of a longer word or number."""
    pattern = re.escape(name.strip())
    if re.fullmatch("[A-Z]", name):  # as in "fromA", "AtoB" and "AB"
        return f"{pattern}(?:(?![a-z])|(?=to))"
    if name.isascii() and name.isalpha():  # as in "fromlefttoright"
        return f"(?:(?<![a-z])|(?<=from)|(?<=to)){pattern}(?:(?![a-z])|(?=to))"
    return pattern


def _read(how: str, lines: list[Line], names: list[str]) -> Reading | None:
    names = [each.strip() for each in names]
    texts = [" ".join(_COLOURS.sub("", each.text).split()) for each in lines]
    if (sign := names[0][0]) in _SIGNS and all(x[0] == sign and x[1:] for x in names):
        names = [each[1:] for each in names]
        texts = [each.replace(sign, " ") for each in texts]
    if all(map(str.isdecimal, names)):  # as in "from1 to 3"
        texts = [re.sub(r"(?<=[A-Za-z])(?=\d)|(?<=\d)(?=to)", " ", each) for each in texts]
    else:  # as in "from Ato C"
        name = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
        texts = [re.sub(f"from ?({name}) ?to ?({name})", r" from \1 to \2", x) for x in texts]
        texts = [re.sub(r"(?<=\b[A-Z])(?=to(?![a-z]))", " ", each) for each in texts]
    if len(texts) == 1:  # a wording with no word that is known must be seen three times
        texts *= 3
    try:
        tape = MoveTape(["\n".join(texts)], names, io.StringIO(newline=""))
    except InputError:
        return None
    if tape.garbled or not tape.count:
        return None
    spoken = [tape.kinds[code] for chunk in tape.chunks() for code in chunk]
    owners = [
        x for x, count in zip(lines, tape.moves_by_line(), strict=False) for _ in range(count)
    ]
    spoken = spoken[: len(owners)]
    peg_of = {name.upper(): at for at, name in enumerate(names)}
    strangers = [x for move in spoken for x in move[1:] if x.upper() not in peg_of]
    if len(strangers) > len(spoken):
        return None
    reading, ranks = Reading(how, [], names, other_peg="".join(strangers[:1])), _ranks(spoken)
    for (disc, *ends), line in zip(spoken, owners, strict=False):
        if reading.other_peg in ends:
            break
        source, target = (peg_of[each.upper()] for each in ends)
        reading.moves.append(Move(line.step, line.call, source, target, ranks.get(disc, disc)))
        reading.lines.append(line.text)
    reading.is_renumbered = bool(ranks) and {*ranks} - {*range(len(ranks) + 1)} != set()
    # Among bare numbers, a few lines do not show which are the pegs.
    is_crowded = names[0].isdecimal() and len(re.findall(r"\d+", owners[0].text)) > 2
    is_table = not re.search(r"[^\d\s,|\[\]]", owners[0].text)  # such as a picture of the pegs
    is_one_a_call = len(spoken) == len({each.call for each in owners})
    is_clear = len(spoken) >= _FEWEST_TO_TELL_COLUMNS and (is_one_a_call or not is_table)
    reading.is_binding = not is_crowded or is_clear
    return reading


def _ranks(moves: list[Spoken]) -> dict[int | None, int]:
    """Each disc moves half as often as the next smaller one, however they are numbered."""
    counts = Counter(each.disc for each in moves).most_common()
    discs = [disc for disc, _ in counts if disc is not None]
    is_halving = [count for _, count in counts] == [1 << at for at in range(len(discs))][::-1]
    is_ordered = discs in (sorted(discs), sorted(discs, reverse=True))
    return {disc: at for at, disc in enumerate(discs, 1)} if is_halving and is_ordered else {}
