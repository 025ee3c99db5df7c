import itertools
import random

import pytest
import textbook
from hypothesis import given
from hypothesis import strategies as st

from backtrail import InputError, hanoi
from backtrail.hanoi.planning import plan


@pytest.mark.parametrize("discs", range(13))
def test_moves_are_the_textbook_programs(discs):
    assert list(hanoi.moves(discs, pegs="左,中,右")) == textbook.hanoi(discs, *"左中右")
    assert hanoi.count(discs) == 2**discs - 1


@given(st.data(), st.integers(1, 11), st.sampled_from(["ABC", "ABCD", "ABCDE"]))
def test_any_part_can_be_reached_directly(data, discs, pegs):
    moves = list(hanoi.moves(discs, pegs=pegs))
    first = data.draw(st.integers(1, len(moves)))
    last = data.draw(st.integers(first, len(moves)))
    assert list(hanoi.moves(discs, pegs=pegs, first=first, last=last)) == moves[first - 1 : last]
    assert hanoi.move(discs, last, pegs=pegs) == moves[last - 1]
    along = textbook.positions_along("A" * discs, moves, pegs)
    assert hanoi.position(discs, after=first - 1, pegs=pegs) == along[first - 1]


@pytest.mark.parametrize(("first", "last"), [(1, None), (5, 5), (32768, 32769), (999, 200_001)])
def test_text_matches_the_moves_across_blocks(first, last):
    def line(move):
        return "{} {} {}\n".format(*move)

    wanted = "".join(map(line, textbook.hanoi(18)[first - 1 : last]))
    assert b"".join(plan(18).text(line, first, last)).decode() == wanted


def test_the_largest_puzzle_needs_no_walk():
    middle = 2**99_999
    assert hanoi.move(100_000, middle) == (100_000, "A", "C")
    assert hanoi.position(100_000, after=middle) == "B" * 99_999 + "C"
    assert hanoi.count_between("A" * 100_000, "B" * 99_999 + "C") == middle
    total = hanoi.count(100_000, pegs="ABCD")
    assert hanoi.position(100_000, after=total - 1, pegs="ABCD")[1:] == "D" * 99_999


@pytest.mark.parametrize("discs", range(1, 7))
def test_counts_between_all_positions_match_breadth_first_search(discs):
    for start in map("".join, itertools.product("ABC", repeat=discs)):
        # Renaming the pegs changes nothing, so they may first appear in alphabetical order.
        if not "ABC".startswith("".join(dict.fromkeys(start))):
            continue
        for end, distance in textbook.hanoi_distances(start).items():
            assert hanoi.count_between(start, end) == distance


def test_moves_between_are_legal_and_arrive():
    rng = random.Random(0)
    for _ in range(150):
        start, end = ("".join(rng.choices("ABC", k=7)) for _ in range(2))
        moves = list(hanoi.moves_between(start, end))
        along = textbook.positions_along(start, moves)
        assert (along[-1], len(moves)) == (end, hanoi.count_between(start, end))
        after = rng.randrange(len(moves))
        assert hanoi.position_between(start, end, after=after) == along[after]
        assert list(hanoi.moves_between(start, end, first=after + 1)) == moves[after:]


@pytest.mark.parametrize(
    ("pegs", "published"),
    [
        ("ABCD", [1, 3, 5, 9, 13, 17, 25, 33, 41, 49, 65, 81]),  # OEIS A007664
        ("ABCDE", [1, 3, 5, 7, 11, 15, 19, 23, 27, 31, 39, 47]),  # OEIS A007665
    ],
)
def test_frame_stewart_matches_the_published_sequences(pegs, published):
    for discs, wanted in enumerate(published, 1):
        along = textbook.positions_along("A" * discs, hanoi.moves(discs, pegs=pegs), pegs)
        assert (len(along) - 1, along[-1]) == (wanted, pegs[-1] * discs)
        assert hanoi.count(discs, pegs=pegs) == wanted


def test_long_names_are_separated_by_commas():
    pegs = ["left", "mid", "right"]
    assert hanoi.position(2, after=1, pegs=pegs) == "mid,left"
    assert list(hanoi.moves_between("mid", "left", pegs=pegs)) == [(1, "mid", "left")]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: hanoi.moves(2.5), "whole number"),
        (lambda: hanoi.moves(100_001), "100,000"),
        (lambda: hanoi.moves(3, pegs="AB"), "3 to 200 pegs"),
        (lambda: hanoi.moves(3, pegs="A,A,B"), "both named"),
        (lambda: hanoi.moves(3, pegs="A,\x1b,B"), "control character"),
        (lambda: hanoi.moves(3, first=5, last=4), "backwards"),
        (lambda: hanoi.move(3, 10**5000), "no move"),
        (lambda: hanoi.position(3, after=8), "no move 8"),
        (lambda: hanoi.moves_between("AAD", "AAA"), "disc 3"),
        (lambda: hanoi.moves_between("AA", "AAA"), "both 2 and 3"),
        (lambda: hanoi.moves_between("AB", "DD", pegs="ABCD"), "whole towers"),
    ],
)
def test_bad_arguments_are_refused_at_the_call(call, cause):
    with pytest.raises(InputError, match=cause):
        call()
