"""Finding the Towers of Hanoi in what a program printed."""

import itertools
import re
from dataclasses import dataclass

from backtrail import limits
from backtrail.check.hanoi import Game, judge, pegs_named, read_tape
from backtrail.check.verdict import Verdict
from backtrail.formats.moves import MoveTape
from backtrail.messages import LANGUAGES, speaking
from backtrail.record.tape import Tape

_LINKED = re.compile(r">|→|\bto\b|[到至移]")


@dataclass
class HanoiBoard:
    kind = "hanoi"
    pegs: tuple[str, ...]
    discs: int
    moves: list[tuple[int, int, int]]  # step, source, target; only the last can be illegal
    verdicts: dict[str, Verdict]  # by language
    roles: list[str]  # the arguments that hold the source, the spare and the target
    size: str | None  # the argument that holds the number of discs

    @property
    def legal_moves(self) -> int:
        return len(self.moves) - (self.verdicts["en"].verdict == "illegal")


def find_towers(tape: Tape, pegs: tuple[str, ...] | None) -> HanoiBoard | None:
    """`pegs` is known for a lesson, which has a board even if it was cut before any move."""
    printed = {step: "".join(tape.printed[step]) for step in sorted(tape.printed) if step}
    if len(tape.kinds) < 2 or not (printed or pegs):
        return None
    arguments = {name: value.strip("'\"") for name, value in list(tape.state_index)[tape.states[1]]}
    text = "".join(printed.values())
    prelude = "\n" * "".join(tape.printed.get(0, [])).count("\n")  # keeps the line numbers true
    with read_tape(prelude + text, pegs) as moves:
        names = pegs or pegs_named(moves) or _pegs_among(arguments, moves)
        if not names or not (moves.count or pegs):
            return None
        moves.garbled = None  # show what could be read
        roles = _roles(arguments, names)
        size = next(
            (name for name, value in arguments.items() if name not in roles and value.isdecimal()),
            None,
        )
        discs = int(arguments[size]) if size else None
        if discs is not None and not 0 < discs <= limits.DISCS:
            discs = None
        verdicts = _verdicts(moves, discs, names)
        if not (pegs or _is_convincing(verdicts["en"], moves, roles, text)):
            return None
        return _board(
            moves, names, discs, verdicts, _steps(moves, printed, len(prelude)), roles, size
        )


def _pegs_among(arguments: dict[str, str], moves: MoveTape) -> tuple[str, ...] | None:
    used = {name for move in moves.kinds.values() for name in move[1:]}
    names = tuple(value for value in arguments.values() if value in used)
    return names if len(set(names)) == len(names) == 3 else None


def _roles(arguments: dict[str, str], pegs: tuple[str, ...]) -> list[str]:
    # From the end, so that 3 discs are not taken for peg 3.
    holders = {value: name for name, value in list(arguments.items())[-4:]}
    return [holders[peg] for peg in pegs] if len(pegs) == 3 and holders.keys() >= set(pegs) else []


def _verdicts(moves: MoveTape, discs: int | None, pegs: tuple[str, ...]) -> dict[str, Verdict]:
    found = {}
    for lang in LANGUAGES:
        with speaking(lang):
            found[lang] = judge(moves, discs, pegs)
    return found


def _is_convincing(verdict: Verdict, moves: MoveTape, roles: list[str], text: str) -> bool:
    """Other recursions print pairs too: combinations, or the edges of a graph."""
    names = {name for move in moves.kinds.values() for name in move[1:]}
    if verdict.verdict == "correct":
        return moves.count >= 7 or bool(roles or _LINKED.search(text))
    begins_well = verdict.move != 1
    if _LINKED.search(text):
        return bool(roles) or (begins_well and len(names) <= 3)
    return bool(roles) and begins_well


def _steps(moves: MoveTape, printed: dict[int, str], skipped_lines: int) -> list[int]:
    """The step that printed each move. Moves on one line go to the steps that wrote that line."""
    writers: list[list[int]] = [[] for _ in range(skipped_lines + 1)]
    for step, text in printed.items():
        for index, part in enumerate(re.split(r"\r\n|\r|\n", text)):
            writers += [[]] * bool(index)
            if part.strip():
                writers[-1].append(step)
    return [
        steps[max((index + 1) * len(steps) // count - 1, 0)]
        for steps, count in zip(writers, moves.moves_by_line(), strict=False)
        for index in range(count)
    ]


def _board(
    moves: MoveTape,
    pegs: tuple[str, ...],
    discs: int | None,
    verdicts: dict[str, Verdict],
    steps: list[int],
    roles: list[str],
    size: str | None,
) -> HanoiBoard:
    game, verdict = Game(moves, pegs), verdicts["en"]
    shown = itertools.islice(game.pairs(), verdict.move if verdict.verdict == "illegal" else None)
    played = [(step, source, target) for step, (source, target) in zip(steps, shown, strict=False)]
    return HanoiBoard(pegs, discs or game.likely_discs(), played, verdicts, roles, size)
