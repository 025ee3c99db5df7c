"""The shortest plan from one position to another."""

from backtrail.errors import bad_input
from backtrail.hanoi.pegs import Names, peg_names, read_ends
from backtrail.hanoi.plan import Plan
from backtrail.hanoi.towers import Tower

_PEGS = {(a, c): (a, 3 - a - c, c) for a in range(3) for c in range(3) if a != c}


def plan(
    discs: int | None = None,
    start: Names | None = None,
    end: Names | None = None,
    pegs: Names = "ABC",
) -> Plan:
    names = peg_names(pegs)
    return shortest_plans(*read_ends(discs, start, end, names), names)[0]


def shortest_plans(start: bytes, end: bytes, pegs: tuple[str, ...]) -> list[Plan]:
    """Every shortest plan on three pegs (there are at most two), or Frame-Stewart's on more."""
    if start == end:
        return [Plan(pegs, start, [], 0)]
    if len(set(start)) == len(set(end)) == 1:
        spares = (peg for peg in range(len(pegs)) if peg not in (start[0], end[0]))
        tower = Tower(0, len(start), (start[0], *spares, end[0]))
        return [Plan(pegs, start, [tower], tower.move_count)]
    if len(pegs) > 3:
        raise bad_input("hanoi.towers_only")
    plans = _candidates(start, end, pegs)
    fewest = min(each.move_count for each in plans)
    return [each for each in plans if each.move_count == fewest]


def _candidates(start: bytes, end: bytes, pegs: tuple[str, ...]) -> list[Plan]:
    """On a shortest way, the largest misplaced disc moves either once or twice."""
    smaller = max(disc for disc in range(len(start)) if start[disc] != end[disc])
    source, spare, target = _PEGS[start[smaller], end[smaller]]

    def through(first: int, middle: list[Tower], last: int) -> Plan:
        gather, gather_count = _gather(start[:smaller], first)
        scatter, scatter_count = _gather(end[:smaller], last)
        undone = [Tower(each.smaller, each.height, each.pegs[::-1]) for each in reversed(scatter)]
        count = gather_count + sum(each.move_count for each in middle) + scatter_count
        return Plan(pegs, start, gather + middle + undone, count)

    once = [Tower(smaller, 1, _PEGS[source, target])]
    twice = [
        Tower(smaller, 1, _PEGS[source, spare]),
        Tower(0, smaller, _PEGS[target, source]),
        Tower(smaller, 1, _PEGS[spare, target]),
    ]
    return [through(spare, once, spare), through(target, twice, source)]


def _gather(position: bytes, peg: int) -> tuple[list[Tower], int]:
    """The one shortest way to stack all the discs on `peg`, and its length."""
    backwards: list[Tower] = []
    bits = ["0"]  # adding up powers of two would take quadratic time
    for disc in reversed(range(len(position))):
        bits.append("0" if position[disc] == peg else "1")
        if position[disc] != peg:
            move = _PEGS[position[disc], peg]
            backwards += Tower(0, disc, _PEGS[move[1], peg]), Tower(disc, 1, move)
            peg = move[1]
    return backwards[::-1], int("".join(bits), 2)
