"""Finding the Towers of Hanoi in what a program printed."""

import itertools
import re
from dataclasses import dataclass

from backtrail import limits
from backtrail.check.hanoi import judge, pegs_named, read_tape
from backtrail.check.hanoi_game import Game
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
    # A program may solve several puzzles in turn. The board shows the first.
    last = tape.end_of_call(1) or len(tape.kinds)
    printed = {step: text for step, text in tape.output_by_step().items() if 0 < step <= last}
    if len(tape.kinds) < 2 or not (printed or pegs):
        return None
    arguments = {name: value.strip("'\"") for name, value in list(tape.state_index)[tape.states[1]]}
    text = "".join(printed.values())
    prelude = "\n" * "".join(tape.printed.get(0, [])).count("\n")  # keeps the line numbers true
    with read_tape(prelude + text, pegs) as moves:
        moves.garbled = None  # show what could be read
        names = pegs or (_choose_pegs(moves, arguments) if moves.count else None)
        if not names:
            return None
        roles, game = _roles(arguments, names), Game(moves, names)
        likely = game.likely_discs()
        sizes = [
            name
            for name, value in arguments.items()
            if name not in roles and value.isdecimal() and 0 < int(value) <= limits.DISCS
        ]
        size = min(sizes, key=lambda name: abs(int(arguments[name]) - likely), default=None)
        discs = int(arguments[size]) if size else likely
        verdicts = _verdicts(moves, discs, names)
        found = verdicts["en"]
        if not (pegs or _is_convincing(found, moves, bool(roles), bool(size), text)):
            return None
        shown = itertools.islice(game.pairs(), found.move if found.verdict == "illegal" else None)
        played = [
            (step, *pair)
            for step, pair in zip(_steps(moves, printed, len(prelude)), shown, strict=False)
        ]
        return HanoiBoard(names, discs, played, verdicts, roles, size)


def _choose_pegs(moves: MoveTape, arguments: dict[str, str]) -> tuple[str, ...] | None:
    """As the names suggest, unless the first call's own order makes the moves right."""
    used = {name for move in moves.kinds.values() for name in move[1:]}
    given = tuple(value for value in arguments.values() if value in used)[-3:]
    orders = [given, (given[0], given[2], given[1])] if len(set(given)) == 3 else []
    candidates = list(filter(None, [pegs_named(moves), *orders]))
    right = (pegs for pegs in candidates if judge(moves, None, pegs).verdict == "correct")
    return next(itertools.chain(right, candidates), None)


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


def _is_convincing(
    verdict: Verdict, moves: MoveTape, has_roles: bool, has_size: bool, text: str
) -> bool:
    """Other recursions print pairs too: combinations, or the edges of a graph."""
    is_linked = bool(_LINKED.search(text))
    if verdict.verdict == "correct":
        return moves.count >= 7 or has_roles or (is_linked and has_size)
    if has_roles:
        return is_linked or verdict.move != 1
    names = {name for move in moves.kinds.values() for name in move[1:]}
    return is_linked and has_size and verdict.move != 1 and len(names) <= 3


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
