"""A Hanoi program's moves, pegs and totals."""

import json
import os
import subprocess
import sys

import pytest
from breaking import edited
from samples import LISTS, SAY, TOWERS

import backtrail
from backtrail import examples
from backtrail.problems.answer import Fault, Record, Right, judge


def telling(before, say, after):
    return f"{before}\n{edited(TOWERS, SAY, say)}{after}\n"


TELLERS = {
    "stderr": ("output", telling("import logging", 'logging.error("%s -> %s", a, c)', "")),
    "a file": ("file", telling("f = open('m.txt', 'w')", "print(a, c, file=f)", "f.close()")),
    "+=": ("output", telling("t = ['']", 't[0] += f"{a} to {c}\\n"', "print(t[0])")),
    "tuples": ("containers", telling("log = []", "log.append((a, c))", "")),
    "a lambda": ("output", telling("say = lambda x, y: print(x, '=>', y)", "say(a, c)", "")),
}


@pytest.mark.parametrize("how", TELLERS)
def test_moves_are_read_wherever_they_are_told(tested, how):
    place, source = TELLERS[how]
    found = tested(source)
    assert (found.verdict, place in found.checked, found.recursive) == ("correct", True, True)
    found = tested(edited(source, "n - 1, b, a, c", "n - 1, a, b, c"))
    assert (found.verdict, found.counterexample) == ("wrong", 2)
    assert found.expected == "Legal moves that take 2 discs from A to C."
    assert "Move 3, A -> C, takes from an empty peg" in found.got


@pytest.mark.parametrize(
    "source",
    [
        edited(TOWERS, "int(input())", "min(int(input()), 6)"),
        edited(TOWERS, "carry(discs", "if discs < 3: raise ValueError('3 or more')\ncarry(discs"),
        "import logging\n"
        + edited(TOWERS, "total\n    if", "total; logging.error('%s to %s', a, c)\n    if"),
        telling("f = open('m.txt', 'a')", "print(a, c, file=f)", "f.close()"),
    ],
    ids=["a limit", "a refusal", "a log", "a file that holds an earlier run"],
)
def test_these_are_no_faults(tested, tmp_path, source):
    (tmp_path / "m.txt").write_text("A B\nA C\nB C\n")
    found = tested(source)
    assert found.verdict == "correct", found.message


def test_a_recursive_lambda_in_cpp_and_a_buffered_writer_in_java(tested):
    source = """#include <cstdio>
        #include <functional>
        int main() {
            std::function<void(int, char, char, char)> f = [&](int n, char a, char b, char c) {
                if (n == 0) return;
                f(n - 1, a, c, b);
                printf("%c %c\\n", a, c);
                f(n - 1, b, a, c);
            };
            f(3, 'A', 'B', 'C');
        }"""
    assert tested(source, "a.cpp").verdict == "correct"
    assert tested(edited(source, "1, b, a", "1, a, b"), "a.cpp").findings[0].line == 8
    source = """public class A {
            static java.io.PrintWriter out = new java.io.PrintWriter(System.out);
            static void f(int n, int a, int b) {
                if (n == 0) return;
                f(n - 1, a, 6 - a - b);
                out.println(a + " -> " + b);
                f(n - 1, 6 - a - b, b);
            }
            public static void main(String[] args) { f(3, 1, 3); out.flush(); }
        }"""
    assert "from 1 to 3" in tested(source, "A.java").message
    assert tested(edited(source, '" + b)', '" + (6 - a - b))'), "A.java").verdict == "wrong"


def test_in_c_a_count_may_be_unset_or_change_places_with_a_peg(tested):
    source = examples.text_of("hanoi.c")
    assert (
        "never gets a value"
        in tested(edited(source, "hanoi(3,", "int k;\nhanoi(k,"), "a.c").message
    )
    assert tested(edited(source, "n - 1, a, c, b", "a, n - 1, c, b"), "a.c").verdict == "wrong"


def test_the_learners_files_are_left_alone(tested, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "m.txt").write_text("last week's")
    beside = edited(TELLERS["a file"][1], "'m.txt'", "__file__.replace('program.py', 'm.txt')")
    assert tested(TELLERS["a file"][1]).verdict == tested(beside).verdict == "correct"
    assert (tmp_path / "m.txt").read_text() == "last week's"
    assert sorted(os.listdir(tmp_path)) == ["m.txt", "program.py"]  # noqa: PTH208


def test_one_reading_must_hold_on_every_trial():
    def ends_on(peg):
        return [
            Record("output", "moves", "BC", lambda x: Right("ok") if x == peg else Fault("", ""))
        ]

    assert [each.is_right for each in judge([ends_on("C")] * 3)] == [True] * 3
    assert [each.is_wrong for each in judge([ends_on(peg) for peg in "BCB"])] == [
        False,
        True,
        False,
    ]


def test_the_evidence_is_in_the_json_and_the_terminal(run):
    found = json.loads(run("test", "hanoi_swapped", "--json", code=1).stdout)
    assert (found["checked"], found["recursive"]) == (["output"], True)
    said = " ".join(run("test", "hanoi_swapped", code=1).stdout.split())
    assert f"Expected: {found['expected']} Got: {found['got']}" in said


def test_extra_moves_in_another_wording_are_no_mere_announcements(tested):
    source = """
def hanoi(n, a, b, c):
    if n == 0:
        print("move disk 1 from rod", a, "to rod", c)
        return
    hanoi(n - 1, a, c, b)
    print("move disk", n, "from", a, "to", c)
    hanoi(n - 1, b, a, c)
hanoi(3, "A", "B", "C")
"""
    assert tested(source).verdict == "wrong"


AGAIN = """\
for step in range(1, 2**discs):
    pegs = "ABC" if discs % 2 else "ACB"
    source, target = (step & step - 1) % 3, ((step | step - 1) + 1) % 3
    print("disc", (step & -step).bit_length(), "from", pegs[source], "to", pegs[target])
"""
COUNT = """\
def count(n, a, b, c):
    if n > 0:
        return count(n - 1, a, c, b) + 1 + count(n - 1, b, a, c)
    return 0
print("In all:", count(discs, "A", "B", "C"))
"""


@pytest.mark.parametrize(
    ("second", "old", "new"),
    [(AGAIN, "pegs[source], ", "pegs[source - (step > 2)], "), (COUNT, "n > 0", "n < 0")],
)
def test_a_second_way_to_the_answer_is_judged_by_itself(tested, second, old, new):
    assert tested(TOWERS + second).verdict == "correct"
    assert tested(TOWERS + second.replace(old, new)).verdict == "wrong"


def test_a_total_that_is_printed_as_none_is_wrong(tested):
    source = """\
        def carry(n, a, b, c):
            if n == 0:
                return 0
            carry(n - 1, a, c, b)
            print(a, "->", c)
            carry(n - 1, b, a, c)
        print("Moves:", carry(3, "S", "h", "D"))
    """
    assert "Moves: None" in tested(source).got
    assert tested(source.replace('print("Moves:", ', "(")).verdict == "correct"


def test_a_picture_in_any_layout_must_keep_every_disc(tested):
    picture = "\n    for peg in 'ABC': print('|', *pegs[peg])"
    source = edited(LISTS, SAY, "pass", "pop())", "pop())" + picture)
    assert tested(source).verdict == "correct"
    assert "each disc" in tested(edited(source, "in 'ABC'", "in 'AAC'")).message


def test_a_total_from_a_formula_that_misses_is_a_doubt(tested):
    source = edited(TOWERS, "carry(discs", 'print("It takes", 2**discs - 1)\ncarry(discs')
    assert tested(source).verdict == "correct"
    for formula, total in (("2**discs", 8), ("3**discs - 1", 26), ("2 * discs - 1", 7)):
        found = tested(edited(source, "2**discs - 1", formula))
        assert found.verdict == "unrecognised"
        assert f"'It takes {total}'" in found.message
    assert tested(edited(source, "2**discs - 1", "64")).verdict == "correct"


def test_a_status_that_every_call_returns_is_no_count(tested):
    source = edited(
        TOWERS, "        return\n", "        return 0\n", "total = 0\n", "    return 0\ntotal = 0\n"
    )
    source = edited(source, "carry(discs", "status = carry(discs", 'print("Moves:", total)', "")
    assert tested(source).verdict == "correct"


def test_first_calls_that_share_one_tower_are_not_wrong(tested):
    source = """\
def move(turn, a, b, c):
    if turn % 2 == 0:
        move(turn // 2, a, c, b)
    elif turn > 1:
        move(turn - 2, c, a, b)
    else:
        print("from", a, "to", c)
for turn in range(1, 8):
    move(turn, "A", "B", "C")
"""
    played = subprocess.run([sys.executable, "-c", source], capture_output=True, text=True).stdout
    assert backtrail.check_hanoi(played, discs=3).verdict == "correct"
    assert tested(source).verdict == "unrecognised"


def test_a_loop_in_place_of_an_if_is_named(tested):
    source = "def carry(n, a, b, c):\n    while n > 0:\n        carry(n - 1, a, c, b)\n"
    source += "        print(a, '->', c)\n        carry(n - 1, b, a, c)\ncarry(3, 'A', 'B', 'C')\n"
    [found] = tested(source).findings
    assert (found.cause, found.line, found.confirmed) == ("endless-loop", 2, True)
    assert found.step < 50


def test_another_solver_may_follow_with_its_own_number_of_discs(tested):
    source = """\
def carry(n, a, b, c):
    if n:
        carry(n - 1, a, c, b)
        print("Move", n, "from", a, "to", c)
        carry(n - 1, b, a, c)
def again(n, ends):
    if n:
        [spare] = {*"ABC"} - {*ends}
        again(n - 1, ends[0] + spare)
        print("Move", n, "from", ends[0], "to", ends[1])
        again(n - 1, spare + ends[1])
carry(3, "A", "B", "C")
again(3, "AC")
"""
    assert tested(source).verdict == "correct"


def test_a_total_of_nothing_between_chinese_words(tested):
    source = edited(
        examples.text_of("hanoi.c"), "    return 0;", 'int total = 0; printf("共%d次\\n", total);'
    )
    found = tested(source, "hanoi.c", fix=True)
    assert (found.verdict, "共0次" in found.got) == ("wrong", True)
    assert found.fix is None  # it has no counter, and a constant in its place is no mend


def test_a_list_of_moves_that_waits_for_more_enters_than_were_typed(tested):
    source = telling("told = []", 'told.append(f"{a} to {c}")', "for x in told: input(x + '\\n')")
    found = tested(source, input="3\n" + "\n" * 8)
    assert found.verdict == "correct", found.message


def test_lists_whose_names_come_from_a_function(tested):
    source = """\
    class Peg:
        def __init__(self):
            self.discs = []
    x, y, z = Peg(), Peg(), Peg()
    def name(peg):
        return "A" if peg is x else "B" if peg is y else "C"
    def carry(n, a, b, c):
        if n:
            carry(n - 1, a, c, b)
            print(name(a), "->", name(c))
            carry(n - 1, b, a, c)
    carry(int(input()), x, y, z)
    """
    assert tested(source, input="3").verdict == "correct"
    assert tested(edited(source, "name(c))", "name(b))"), input="3").verdict != "correct"


def test_pegs_whose_names_begin_with_a_sign(tested):
    source = edited(TOWERS, '"A", "B", "C"', '"#a", "#b", "#c"')
    assert tested(source).verdict == "correct"
    assert tested(edited(source, '"to", c', '"to", b')).verdict == "wrong"


@pytest.mark.parametrize("disc", ["", '"disc", n, '])
def test_a_peg_that_is_numbered_1_is_no_step_counter(tested, disc):
    source = edited(
        TOWERS, '"disc", n, ', disc, '"A", "B", "C")', "a, 2, 3)", "total = 0", "total = 0\na = 1"
    )
    assert tested(source).verdict == "correct"


def test_a_peg_that_runs_into_the_next_word(tested):
    source = edited(TOWERS, SAY, 'print(f"from_rod {a}to_rod {c}")')
    assert tested(source).verdict == "correct"


def test_a_number_that_is_read_further_down_must_be_the_discs(tested):
    source = edited(
        TOWERS,
        'discs = int(input())\ncarry(discs, "A", "B", "C")\n',
        "",
        'print("Moves:", total)\n',
        "",
    )
    source += 'def main():\n    carry(ask(), "A", "B", "C")\ndef ask():\n    return int(input())\nmain()\n'
    assert tested(source, input="3").verdict == "correct"
    assert (
        tested(edited(source, "int(input())", "min(int(input()), 1)"), input="3").verdict == "wrong"
    )


def test_pegs_whose_lists_are_made_anew_are_not_failed(tested):
    source = edited(LISTS, "pegs[c].append(pegs[a].pop())", "pegs[c] = pegs[c] + [pegs[a].pop()]")
    found = tested(source)
    assert (found.verdict, found.findings) == ("correct", [])


def test_pegs_whose_names_run_into_their_sentence(tested):
    source = edited(TOWERS, SAY, 'print(f"move{n}from{a}to{c}")', '"A", "B", "C"', '*"lo mid hi".split()')  # fmt: skip
    assert tested(source).verdict == "correct"


C_TOWERS = """\
#include <stdio.h>
void carry(int n, char a, char b, char c, int *step) {
    if (n == 1) { printf("%d. disc %d from %c to %c\\n", *step, n, a, c); ++*step; return; }
    carry(n - 1, a, c, b, step);
    printf("%d. disc %d from %c to %c\\n", *step, n, a, c); ++*step;
    carry(n - 1, b, a, c, step);
}
int main(void) {
    int count = 1;
    carry(3, 'A', 'B', 'C', &count);
}
"""


@pytest.mark.parametrize(
    ("changes", "verdict"),
    [
        ((), "correct"),
        ((" ++*step;", ""), "wrong"),
        (("n, a, c); ++*step;\n", "a, n, c); ++*step;\n"), "wrong"),
    ],
)
def test_each_part_of_a_line_that_c_prints(tested, changes, verdict):
    found = tested(edited(C_TOWERS, *changes), "towers.c")
    assert found.verdict == verdict, found.message


def test_calls_that_only_count_and_show_nothing(tested):
    found = tested(edited(TOWERS, SAY, "pass", 'print("Moves:", total)', ""))
    assert (found.verdict, found.got) == ("wrong", "Its calls neither make nor print a move.")


@pytest.mark.parametrize(("reset", "verdict"), [("total = 0", "correct"), ("pass", "unrecognised")])
def test_a_program_that_asks_again_must_start_afresh(tested, reset, verdict):
    rounds = f"""\
import sys
for line in sys.stdin:
    {reset}
    carry(int(line), "A", "B", "C")
    print("Moves:", total)
"""
    found = tested(TOWERS[: TOWERS.index("discs = ")] + rounds, input="3\n")
    assert found.verdict == verdict
    assert ("Moves: 14" in found.message) == (verdict != "correct")


NAMED_BY_CONTENTS = """\
def carry(n, a, b, c):
    if n:
        carry(n - 1, a, c, b)
        print("disc", n, "from", a, "to", c)
        c.append(a.pop())
        carry(n - 1, b, a, c)
pegs = [3, 2, 1], [], []
carry(len(pegs[0]), *pegs)
print(*pegs)
"""


@pytest.mark.parametrize(
    ("pegs", "verdict"), [('a, "to", c', "correct"), ('c, "to", a', "unrecognised")]
)
def test_pegs_that_are_named_by_their_contents(tested, pegs, verdict):
    found = tested(edited(NAMED_BY_CONTENTS, 'a, "to", c', pegs))
    assert (found.verdict, "list" in found.message) == (verdict, True)


def test_a_helper_may_empty_copies_of_the_pegs(tested):
    draw = "def draw(*copies):\n    for each in copies:\n        while each: print(each.pop(), end=' ')\n        print('|')\n"
    source = edited(NAMED_BY_CONTENTS, '        print("disc", n, "from", a, "to", c)\n', "")
    source = edited(
        source, "c.append(a.pop())", "c.append(a.pop())\n        draw(*map(list, pegs))"
    )
    found = tested(draw + source)
    assert (found.verdict, found.checked) == ("correct", ["containers"])


def test_a_total_that_is_never_counted(tested):
    source = """\
    #include <stdio.h>
    int total;
    void carry(int n, char a, char b, char c) {
        if (!n) return;
        carry(n - 1, a, c, b);
        printf("%c -> %c\\n", a, c);
        total++;
        carry(n - 1, b, a, c);
    }
    int main(void) { carry(3, 'A', 'B', 'C'); printf("Moves: %d\\n", total); }
    """
    assert tested(source, "hanoi.c").verdict == "correct"
    assert tested(edited(source, "total++;", ""), "hanoi.c").verdict == "wrong"


def test_the_counter_of_an_iterative_solver_is_not_the_recursions(tested):
    source = """\
    def carry(n, a, b, c):
        if n:
            carry(n - 1, a, c, b)
            print(a, "->", c)
            carry(n - 1, b, a, c)
    def by_bits(n):
        made = 0
        for k in range(1, 2**n):
            made += 1
        print("Turns of the loop:", made)
    carry(3, "A", "B", "C")
    by_bits(4)
    """
    assert tested(source).verdict == "correct"


@pytest.mark.parametrize(("less", "verdict"), [(1, "correct"), (2, "unrecognised")])
def test_a_foretold_total_is_checked_when_more_is_typed(tested, less, verdict):
    source = f"""\
    def carry(n, a, c):
        if n:
            carry(n - 1, a, 6 - a - c)
            print(a, "->", c)
            carry(n - 1, 6 - a - c, c)
    discs, first, last = map(int, input().split())
    print("It takes", 2**discs - {less}, "moves")
    carry(discs, first, last)
    """
    assert tested(source, input="4 1 3").verdict == verdict


COUNTED_ASIDE = """\
other = 0
def carry(n, a, b, c):
    global other
    if n:
        carry(n - 1, a, c, b)
        print(a, "->", c)
        {inside}
        carry(n - 1, b, a, c)
carry(3, "A", "B", "C")
{outside}
"""


@pytest.mark.parametrize(
    ("inside", "outside", "verdict"),
    [
        ("if a == c: other += 1", "print('Illegal moves:', other)", "correct"),
        ("pass", "other += 1\nprint('Games played:', other)", "unrecognised"),
        ("pass", "print('Moves made:', other)", "wrong"),
    ],
)
def test_a_counter_of_something_else(tested, inside, outside, verdict):
    assert tested(COUNTED_ASIDE.format(inside=inside, outside=outside)).verdict == verdict


def test_a_count_that_is_only_told_in_words(tested):
    source = COUNTED_ASIDE.format(inside="other += 1", outside="print('Odd' * (other % 2 == 1))")
    assert tested(edited(source, 'print(a, "->", c)', "pass")).verdict == "unrecognised"


@pytest.mark.parametrize(("total", "verdict"), [(6, "correct"), (5, "wrong")])
def test_a_third_peg_that_one_disc_does_not_show(tested, total, verdict):
    source = f"""\
    def carry(n, a, c):
        if n == 1:
            print(a, "-" + ">", c)
        else:
            carry(n - 1, a, {total} - a - c)
            print(a, "->", c)
            carry(n - 1, 6 - a - c, c)
    carry(int(input()), 1, 3)
    """
    assert tested(source, input="1").verdict == verdict


def test_a_total_that_is_never_counted_beside_the_number_of_discs(tested):
    source = edited(TOWERS, 'print("Moves:", total)', 'print(discs, "discs take", total, "moves")')
    assert tested(source).verdict == "correct"
    assert tested(edited(source, "    total += 1\n", "")).verdict == "unrecognised"


def test_a_move_that_cannot_be_read_is_not_said_to_be_missing(tested):
    source = """\
    #include <stdio.h>
    void carry(int n, char a, char b, char c) {
        if (n == 1) { printf("disc 1 from %c to %c\\n", a, c); return; }
        carry(n - 1, a, c, b);
        printf("disc %d from %c to %c\\n", a, n, c);
        carry(n - 1, b, a, c);
    }
    int main() { int n; scanf("%d", &n); carry(n, 'A', 'B', 'C'); }
    """
    found = tested(source, "carry.c").findings[0]
    assert (found.line, "could not be read as a move" in found.message) == (5, True)


def test_a_bare_total_after_moves_that_have_no_words(tested):
    source = edited(TOWERS, SAY, 'print("%s --> %s" % (a, c))', '"Moves:", total', "total")
    assert tested(source).verdict == "correct"
    assert tested(edited(source, "    total += 1\n", "")).verdict == "wrong"


def test_a_first_call_that_is_given_one_peg_twice(tested):
    assert tested(edited(TOWERS, '"A", "B", "C"', "1, 1, 3")).verdict == "wrong"


UNRETURNED = """\
#include <stdio.h>
int step;
int carry(int n, char a, char b, char c) {
    if (n > 0) {
        carry(n - 1, a, c, b);
        printf("%c -> %c\\n", a, c);
        carry(n - 1, b, a, c);
    }
}
int main() { carry(3, 'A', 'B', 'C'); }
"""


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("printf(", "if (++step == 2) printf("),
        ("carry(3, 'A', 'B', 'C')", "printf(\"%d\", carry(3, 'A', 'B', 'C'))"),
    ],
    ids=["only the second move", "a result that is never returned"],
)
def test_doubts_in_c(tested, old, new):
    assert tested(UNRETURNED, "towers.c").verdict == "correct"
    assert tested(edited(UNRETURNED, old, new), "towers.c").verdict == "unrecognised"


def test_pegs_that_are_typed_as_numbers(tested):
    main = 'int n, a, b, c; scanf("%d %d %d %d", &n, &a, &b, &c); carry(n, a, b, c);'
    source = edited(UNRETURNED, "char", "int", "%c", "%d", "carry(3, 'A', 'B', 'C');", main)
    assert tested(source, "towers.c").verdict == "correct"


def test_a_move_that_names_one_peg(tested):
    base = 'if n == 1:\n        print("disc", n, "from", a, "to", n)\n        total += 1'
    assert tested(edited(TOWERS, "if n == 0:", base)).verdict == "wrong"


def test_a_time_is_known_by_its_clock_in_any_language(tested):
    timed = "import time\nbegan = time.perf_counter()\n" + TOWERS
    took = "took = int((time.perf_counter() - began) * 0) + discs + 9\n"
    assert tested(f"{timed}{took}print('Dauer:', took)\n").verdict == "correct"
    assert tested(f"{timed}{took}print('Dauer:', discs + 9)\n").verdict == "unrecognised"


def test_a_power_that_never_changes_is_no_total(tested):
    source = edited(
        TOWERS, 'print("Moves:", total)', 'moves = 2**discs - 1\nprint("Moves:", moves)'
    )
    assert tested(source).verdict == "correct"
    assert tested(edited(source, "2**discs", "1**discs")).verdict == "unrecognised"


def test_a_large_tower_after_another_recursion_is_only_large(tested):
    counting = "def moves(n):\n    return n and 2 * moves(n - 1) + 1\n"
    source = counting + edited(TOWERS, "carry(discs", "print(moves(discs))\ncarry(discs")
    found = tested(source, input="18\n")
    assert (found.verdict, "too large" in found.message) == ("correct", True)


def test_a_variable_named_time_is_no_clock(tested):
    source = edited(TOWERS, 'print("Moves:", total)', 'time = discs**2 - 1\nprint("Moves:", time)')
    assert tested(source).verdict == "unrecognised"


def test_a_power_of_something_else_is_no_total(tested):
    limit = 'most = 10\nprint("No more than", 2**most - 1)\ncarry(discs'
    assert tested(edited(TOWERS, "carry(discs", limit)).verdict == "correct"


def test_a_number_of_discs_that_only_fills_the_list(tested):
    source = """\
def carry(n, a, b, c):
    if n:
        carry(n - 1, a, c, b)
        c.append(a.pop())
        carry(n - 1, b, a, c)
def tower(size):
    return list(range(size, 0, -1))
discs = 4
left, middle, right = tower(discs), [], []
print("It takes", 2 ** len(left) - 1)
carry(len(left), left, middle, right)
"""
    assert tested(source).verdict == "correct"
    assert tested(edited(source, "left) - 1", "left)")).verdict == "unrecognised"


def test_a_first_call_that_names_one_peg_twice(tested):
    [found] = tested(edited(TOWERS, '"A", "B", "C"', '"A", "C", "C"')).findings
    assert (found.cause, found.line) == ("wrong-pegs", 11)


def test_a_move_of_a_later_recursion_is_no_total(tested):
    function = """\
def NAME(n, a, b, c):
    global step
    if n > 0:
        NAME(n - 1, a, c, b)
        step += 1
        print("WORD", step, "from", a, "to", c)
        NAME(n - 1, b, a, c)
NAME(size, "A", "B", "C")
"""
    first, second = (function.replace("NAME", x).replace("WORD", x) for x in ("move", "carry"))
    assert tested(f"step = 0\nsize = 2\n{first}{second}").verdict != "wrong"
