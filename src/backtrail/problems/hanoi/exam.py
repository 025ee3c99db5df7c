"""A Hanoi program on other numbers of discs."""

import functools

from backtrail.messages import message
from backtrail.problems.answer import Fault, Record, Right, judge, plain_record
from backtrail.problems.board import NoBoard
from backtrail.problems.doors import Door, typed_doors, typed_numbers
from backtrail.problems.hanoi.board import towers_board
from backtrail.problems.hanoi.entries import source_doors
from backtrail.problems.hanoi.readings import is_one_of_several_parts, read_moves
from backtrail.problems.hanoi.roles import starts_as_usual
from backtrail.problems.hanoi.tower import Tower
from backtrail.problems.places import search_at, swap_at
from backtrail.problems.problem import Entry, Exam, Given, Input, Subject, Trial
from backtrail.problems.search import Search
from backtrail.run.branches import first_bad_index
from backtrail.run.model import Run
from backtrail.run.showing import shown
from backtrail.syntax.inputs import reads_a_number_above
from backtrail.syntax.written import nodes_at, raises_at

_DISCS, _FRESH_DISCS = range(1, 9), [9]


class DiscsExam(Exam):
    is_ranked = True

    def inputs(self, is_fresh: bool = False) -> list[Given]:
        return list(_FRESH_DISCS if is_fresh else _DISCS)

    def described(self, given: Given) -> Input:
        assert isinstance(given, int)
        text, failure = (message(key, discs=given) for key in ("towers.discs", "towers.smallest"))
        return Input(given, given, text, failure)


class HanoiExam(DiscsExam):
    def __init__(self, subject: Subject, towers: list[Tower]) -> None:
        self._subject = subject
        self._runs: dict[tuple[Door, int], Run | None] = {}
        self._tower = tower = max(towers, key=lambda each: each.asked)
        self._swap, self._discs = swap_at(tower.search), tower.discs
        self._is_misread = False  # it moves another number of discs than its user has typed
        self._users_door = None if towers[1:] else self._find_users_door()
        records = [x for each in towers if each is not tower for x in each.records(each.discs)]
        records += tower.records(self._discs)
        if tower.is_one_less and self._discs == tower.asked:
            expected = message("towers.moves_of", discs=self._discs + 1)
            doubt = Fault(expected, message("towers.one_less"), is_sure=False)
            records.append(plain_record("output", "one less", doubt))
        records.append(plain_record("output", "second round", self._second_round()))
        self.own = Trial(self.described(self._discs), subject.run, subject.boards, records)

    def _find_users_door(self) -> Door | None:
        """A program that reads just one number must move that many discs."""
        subject, tower, numbers = self._subject, self._tower, typed_numbers(self._subject)
        site = subject.run.program.sites[tower.search.root.site]
        is_read = subject.args or reads_a_number_above(subject.run.program, site)
        if len(numbers) != 1 or not is_read:
            return None
        door = next(typed_doors(subject, numbers[0]))
        other = next(filter(None, (self._tower_after(door, x) for x in _near(numbers[0]))), None)
        is_other_peg = other and other.pegs.values[:3] != tower.pegs.values[:3]
        if not other or (is_other_peg and other.asked == tower.asked):
            return None  # the number chose from a menu, or named a peg
        self._is_misread = self._discs != numbers[0] or other.asked == tower.asked
        self._discs = numbers[0]
        return door

    def _second_round(self) -> Fault | None:
        """A program that asks again must start afresh, unless it means to keep a running total."""
        run, root = self._subject.run, self._tower.search.root
        calls = nodes_at(run.program, run.program.sites[root.site], "call")
        if not self._users_door or not any(each.enclosing("loop") for each in calls):
            return None
        twice = self._subject.rerun(Entry(typed=f"{self._discs}\n" * 2))
        if not twice or not (first := search_at(twice, self._swap)) or not first.others:
            return None
        towers = (self._tower_in(each) for each in (first, Search(twice, first.others[0])))
        before, after = judge([each.records(self._discs) for each in towers])
        if before.fault or not after.fault:
            return None
        got = message("towers.second_round", discs=self._discs, got=after.fault.got)
        return Fault(after.fault.expected, got, is_sure=False)

    @functools.cached_property
    def _door(self) -> Door | None:
        """The first that is seen to take another number. Every trial then goes in by that one."""
        if self._users_door:
            return self._users_door
        tower = self._tower
        if is_one_of_several_parts(*tower):
            return None
        in_source = source_doors(tower.search, tower.pegs, self._discs, tower.asked, tower.held)
        for door in (*typed_doors(self._subject, self._discs), *in_source):
            for discs in _near(self._discs):
                if other := self._tower_after(door, discs):
                    if self._has_taken(other, discs):
                        return door
                    break
        return None

    def inputs(self, is_fresh: bool = False) -> list[Given]:
        return super().inputs(is_fresh) if self._door else []

    def attempt(self, given: Given) -> Trial | None:
        assert isinstance(given, int)
        if not (door := self._door) or not (run := self._run_after(door, given)):
            return None
        if given > self._discs and first_bad_index(run) is not None and not door.is_users:
            return None  # a table may be just as large as the program's own input needs
        if not (tower := self._tower_after(door, given)):
            return self._refusal(door, given, run)
        search, records = tower.search, tower.records(given, door.is_whole)
        has_failed_later = run.crash and search.root.end and run.crash.step >= search.last
        if not (self._is_misread or self._has_taken(tower, given)):
            return None  # it may have a limit of its own
        if (has_failed_later and not door.is_whole) or _is_too_short_to_read(tower, records):
            return None
        board = towers_board(*tower) or NoBoard(search.first, message("board.no_moves"))
        return Trial(self.described(given), run, [board], records, may_raise=not door.is_users)

    def _refusal(self, door: Door, discs: int, run: Run) -> Trial | None:
        """It never reached its search. It may turn a number down, but not by failing."""
        if not run.crash or run.crash.is_exit or not door.is_whole:
            return None
        if turns_down(run) or not (door.is_users or "Assert" in run.crash.text):
            return None  # it has said why, or its source is made for its own number
        board = NoBoard(0, message("board.no_calls"))
        return Trial(self.described(discs), run, [board], [], may_raise=not door.is_users)

    def _run_after(self, door: Door, discs: int) -> Run | None:
        if (door, discs) not in self._runs:
            entry = door.entry(discs)
            self._runs[door, discs] = self._subject.rerun(entry) if entry else None
        return self._runs[door, discs]

    def _tower_after(self, door: Door, discs: int) -> Tower | None:
        run = self._run_after(door, discs)
        search = run and search_at(run, self._swap)
        return self._tower_in(search) if search else None

    def _tower_in(self, search: Search) -> Tower:
        pegs = self._tower.pegs.in_search(search)
        return Tower(search, pegs, read_moves(search, pegs))

    def _has_taken(self, tower: Tower, discs: int) -> bool:
        """Both its count and its lists must have followed the new number."""
        own, change = self._tower, discs - self._discs
        is_held = tower.held == own.held + change or not own.held
        return tower.asked == own.asked + change and is_held

    def carried_over(self, given: Given) -> Given:
        """A program that had not read its number may have failed with no discs at all."""
        assert isinstance(given, int)
        return max(given, 1)

    def keeps(self, before: Exam | None) -> bool:
        """An edit must not pass by asking for other pegs or discs, or by counting them from 0."""
        if not isinstance(before, HanoiExam):
            return True
        old, new = before._tower, self._tower
        old_pegs, new_pegs = (_given_pegs(each) for each in (old, new))
        is_turned = old_pegs != new_pegs and sorted(old_pegs) == sorted(new_pegs)
        has_shifted = new.discs - new.asked > old.discs - old.asked
        is_reversed = new.readings and not starts_as_usual(new.search, new.pegs, new.readings[0])
        # A run that failed in one search never came to the later ones, which may be larger.
        has_gone_on = old.search.root.end is None and bool(new.search.others)
        had_no_task = old.asked < 1 and bool(self._users_door)  # it had not read its number yet
        is_same_task = has_gone_on or had_no_task or self.own.input == before.own.input
        return is_same_task and not (has_shifted or is_turned or is_reversed)


def turns_down(run: Run) -> bool:
    """With an error that it raises itself. An `assert` is no answer to a user."""
    if not run.crash or "Assert" in run.crash.text:
        return False
    return raises_at(run.program, run.program.sites[run.crash.site])


def _given_pegs(tower: Tower) -> list[str]:
    root = tower.search.root
    return [shown(tower.search.run, root.arguments[at], root.start) for at in tower.pegs.parameters]


def _near(discs: int) -> list[int]:
    """A few other numbers, with which to find out where the number goes in."""
    return sorted({*_DISCS} - {1, discs}, key=lambda each: abs(each - discs))[:3]


def _is_too_short_to_read(tower: Tower, records: list[Record]) -> bool:
    """A line or two of bare numbers may not show which of them are the pegs."""
    marks = (record.mark(each) for record in records for each in record.readings)
    is_read = any(isinstance(x, Right) or (x and x.is_sure) for x in marks)
    run = tower.search.run
    return (
        tower.asked < 3
        and not is_read
        and bool(tower.search.within(run.output))
        and not (run.crash or run.cut)
    )
