"""Which parameter is the source, the spare and the target: the reading that blames fewest lines."""

import itertools
import re
from collections.abc import Hashable, Iterator
from typing import NamedTuple

from backtrail.problems.hanoi.moves import Reading
from backtrail.problems.hanoi.pegs import Pegs, count_in
from backtrail.problems.search import Search
from backtrail.problems.towers import Job, Move
from backtrail.run.model import Call

_CALLS_SAMPLED = 130
# Names only break a tie between two readings that fit equally, for the wording of a finding.
_SOURCE_NAMES = re.compile(r"s(ou)?rc|fr(o)?m|start|begin|orig|ini|left|^[ax]$", re.IGNORECASE)
_TARGET_NAMES = re.compile(r"tar|de?st|^to|end|goal|fin|right|^[cz]$", re.IGNORECASE)


class Roles(NamedTuple):
    source: int  # among the pegs' parameters
    target: int
    blamed: int = 0  # how many lines disagree with it
    is_certain: bool = True

    def job(self, pegs: Pegs, call: Call) -> Job:
        given = pegs.of(call)
        source, target = given[self.source], given[self.target]
        spares = [each for each in given if each not in (source, target)]
        spare = spares[0] if spares else 3 - source - target if source != target else None
        return Job(None if pegs.size is None else count_in(call, pegs.size), source, spare, target)


def find_roles(search: Search, pegs: Pegs, reading: Reading) -> Roles:
    sample = search.calls[:_CALLS_SAMPLED]
    moves: dict[Call, list[Move]] = {call: [] for call in sample}
    for move in reading.moves:
        if move.call in moves:
            moves[move.call].append(move)
    names = [search.root.function.parameters[at] for at in pegs.parameters]

    # Most calls repeat an earlier one, and would blame the same lines.
    unlike = {_gist(search, pegs, call, moves[call]): call for call in sample}.values()

    def blamed(roles: Roles) -> int:
        lines = {x for call in unlike for x in _misfits(search, pegs, roles, call, moves[call])}
        is_empty = reading.stacks and not reading.stacks[roles.job(pegs, search.root).source]
        return len(lines) + bool(is_empty)

    def rank(roles: Roles) -> tuple[int, int]:
        named = _SOURCE_NAMES.search(names[roles.source]), _TARGET_NAMES.search(names[roles.target])
        # Exchanged calls fit a tower that goes backwards, with only its move to blame.
        is_backwards = not _is_usual_source(roles.source, names)
        return blamed(roles) + is_backwards, -sum(map(bool, named))

    every = [Roles(*each) for each in itertools.permutations(range(len(names)), 2)]
    ranks = {roles: rank(roles) for roles in sorted(every, key=lambda x: (x.source, -x.target))}
    best, second = sorted(ranks, key=ranks.__getitem__)[:2]
    return best._replace(blamed=blamed(best), is_certain=ranks[best] < ranks[second])


def starts_as_usual(search: Search, pegs: Pegs, reading: Reading) -> bool:
    names = [search.root.function.parameters[at] for at in pegs.parameters]
    return _is_usual_source(find_roles(search, pegs, reading).source, names)


def _is_usual_source(source: int, names: list[str]) -> bool:
    """The discs start on the first of its pegs, or on one that is named for that."""
    return source == 0 or bool(_SOURCE_NAMES.search(names[source]))


def _gist(search: Search, pegs: Pegs, call: Call, moves: list[Move]) -> Hashable:
    """All that decides its misfits."""
    children = search.children[call]
    made = (
        (x.source, x.target, search.run.sites[search.own_step(x.step)], x.step < y.start)
        for x in moves
        for y in children[:1] or [call]
    )
    return *pegs.of(call), *((x.site, *pegs.of(x)) for x in children), None, *made


def _misfits(
    search: Search, pegs: Pegs, roles: Roles, call: Call, moves: list[Move]
) -> Iterator[object]:
    """The places in one call that do not clear the way, move, and then follow."""
    job, children, run = roles.job(pegs, call), search.children[call], search.run
    for move in moves:
        if (move.source, move.target) != (job.source, job.target):
            yield run.site_at(search.own_step(move.step))[:2]
    for place, child in enumerate(children):
        asked = roles.job(pegs, child)
        leaves, arrives = asked.source == job.source, asked.target == job.target
        follows = place > 0 or any(move.step < child.start for move in moves)
        is_middle = 0 < place < len(children) - 1
        if is_middle:
            fits = leaves and arrives
        elif follows:
            fits = arrives and asked.source not in (job.source, job.target)
        else:
            fits = leaves and asked.target not in (job.source, job.target)
        if not fits:
            yield run.program.sites[child.site][:2], place
