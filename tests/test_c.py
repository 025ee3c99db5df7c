import json
import random
import shutil
import sys
import textwrap
from pathlib import Path

import pytest
from conftest import needs
from programs import distinct, states, untraced

import backtrail
from backtrail import examples

SAMPLES = Path(__file__).with_name("c")


@pytest.fixture(params=[("gcc", "g++"), ("clang", "clang++")], ids=["gcc", "clang"])
def each_compiler(request, monkeypatch):
    for variable, name in zip(("CC", "CXX"), request.param, strict=True):
        monkeypatch.setenv(variable, needs(name))


def shown_at_third_call(replay):
    call = [each for each in replay.run.calls if not each.function.is_helper][2]
    return replay.state(call.start).stack[-2].variables


@pytest.mark.usefixtures("each_compiler")
def test_c_runs_as_it_does_untraced_and_shows_its_values(tmp_path):
    path = Path(shutil.copy(SAMPLES / "classic.c", tmp_path))
    replay = backtrail.trace_program(path)
    assert (replay.output, replay.calls, replay.ending, replay.findings) == (
        untraced(path),
        4,
        None,
        [],
    )
    assert (
        shown_at_third_call(replay).items()
        >= {
            "n": "2",  # and not the 9 that hid it for a while
            "at": "Point(x=2, y=2)",
            "longer": "node(item=2, next=node(item=3, next=null))",
            "table": "[[5, 0], [0, 5]]",
            "count": "→47",
            "word": '"again"',
            "text": '"2-left"',
            "flags": 'flags(name="tag", weight=0.5)',
            "is_odd": "false",
            "wild": "<int *>",
            "out": "<FILE *>",
        }.items()
    )


@pytest.mark.usefixtures("each_compiler")
def test_cpp_runs_as_it_does_untraced_and_shows_its_values(tmp_path):
    path = Path(shutil.copy(SAMPLES / "modern.cpp", tmp_path))
    replay = backtrail.trace_program(path)
    assert (replay.output, replay.calls, replay.ending, replay.findings) == (
        untraced(path),
        4,
        None,
        [],
    )
    variables = shown_at_third_call(replay)
    assert variables["this"].startswith(
        "Walker(visits=2, seen=[[true, false], [true, false]], cells={(3, 0), (2, 1)}"
    )
    assert [variables[name] for name in ("word", "log", "numbers", "waiting", "bag")] == [
        '"Wdc"', '["Wdc", "Wd"]', "[4, 2]", "[2]", "Bag<Plain>(items=[Plain(letter='a')])"
    ]  # fmt: skip


@pytest.mark.parametrize("name", ["hanoi", "hanoi_swapped", "maze", "maze_stuck"])
def test_each_example_is_its_python_twin(traced, name):
    python, c = (traced(examples.text_of(name + x), "twin" + x) for x in (".py", ".c"))
    assert (c.output.split(), c.calls, c.puzzle) == (
        python.output.split(),
        python.calls,
        python.puzzle,
    )
    assert [each.cause for each in c.findings] == [each.cause for each in python.findings]
    boards = [distinct((x.towers, x.cells) for x in states(replay)) for replay in (python, c)]
    assert boards[0] == boards[1]


GRIDS = {
    "global.c": ("#define MAX 40\nint grid[MAX][MAX];", "", "", ""),
    "rows.c": ("", "int **grid, ", "grid, ", "int **grid = malloc(n * sizeof *grid); for (int r = 0; r < n; r++) grid[r] = malloc(n * sizeof(int));"),
    "sized.c": ("", "int size, int grid[size][size], ", "n, grid, ", "int grid[n][n];"),
    "vector.cpp": ("#include <vector>\nusing std::vector;", "vector<vector<int>> &grid, ", "grid, ", "vector<vector<int>> grid(n, vector<int>(n));"),
    "new.cpp": ("", "int **grid, ", "grid, ", "int **grid = new int*[n]; for (int r = 0; r < n; r++) grid[r] = new int[n];"),
}  # fmt: skip
SEARCH = """#include <stdio.h>
#include <stdlib.h>
{top}
int n = 9;
int find({parameter}int r, int c) {{
    if (r < 0 || c < 0 || r >= n || c >= n || grid[r][c] != 0) return 0;
    grid[r][c] = 2;
    if (r == n - 2 && c == n - 2) return 1;
    if (find({argument}r + 1, c) || find({argument}r, c + 1) ||
        find({argument}r - 1, c) || find({argument}r, c - 1)) return 1;
    grid[r][c] = 3;
    return 0;
}}
int main(void) {{
    const char *plan = "{plan}";
    {local}
    for (int at = 0; at < n * n; at++) grid[at / n][at % n] = plan[at] - '0';
    printf("%d", find({argument}1, 1));
}}
"""


@pytest.mark.parametrize("name", GRIDS)
def test_the_board_is_the_solvers_however_the_grid_is_kept(traced, name):
    maze = backtrail.generate(9, 9, seed=random.Random(name).randrange(99), loops=0.2)
    parts = dict(zip(("top", "parameter", "argument", "local"), GRIDS[name], strict=True))
    plan = "".join(str(int(each)) for each in maze.walls.flat)
    replay = traced(SEARCH.format(plan=plan, **parts), name)
    marks = backtrail.backtrack(maze, start=(1, 1), goal=(7, 7)).marks
    assert replay.state().cells == ["".join(".#*x"[each] for each in row) for row in marks]
    assert (replay.output, replay.findings) == ("1", [])


def test_a_maze_of_letters_loses_its_terminators_and_a_maze_from_one_its_margin(traced):
    search = """
        int find(int r, int c) {
            if (r < %d || c < %d || r > 3 || c > 3 || grid[r][c] != %s) return 0;
            grid[r][c] = '+';
            return (r == 3 && c == 3) || find(r + 1, c) || find(r, c + 1) || find(r - 1, c) || find(r, c - 1);
        }
        int main(void) { return !find(1, 1); }
    """
    letters = traced(
        'char grid[4][9] = {"####", "#  #", "## #", "##  "};' + search % (0, 0, "' '"), "a.c"
    )
    numbers = traced(
        "int grid[50][50] = {{0}, {0, 0, 0, 1}, {0, 1, 0, 1}, {0, 1, 0, 0}};" + search % (1, 1, 0),
        "b.c",
    )
    assert letters.state().cells == numbers.state().cells == ["####", "#**#", "##*#", "##**"]


@pytest.mark.parametrize(
    ("name", "peg", "move", "fill"),
    [
        ("a.c", "typedef struct { int discs[9], top; } Peg;", "c->discs[c->top++] = a->discs[--a->top];", "while (a.top < 3) a.discs[a.top] = 3 - a.top, a.top++;"),
        ("a.cpp", "#include <stack>\ntypedef std::stack<int> Peg;", "c->push(a->top()); a->pop();", "for (int at = 3; at; at--) a.push(at);"),
    ],
)  # fmt: skip
def test_pegs_that_hold_their_discs(traced, name, peg, move, fill):
    replay = traced(
        f"{peg}\nPeg a, b, c;\nvoid carry(int n, Peg *a, Peg *b, Peg *c) {{\nif (!n) return;\n"
        f"carry(n - 1, a, c, b);\n{move}\ncarry(n - 1, b, a, c);\n}}\n"
        f"int main(void) {{ {fill} carry(3, &a, &b, &c); }}",
        name,
    )
    towers = distinct(each.towers for each in states(backtrail.trace_hanoi(3)))
    assert distinct(each.towers for each in states(replay)) == towers


@pytest.mark.usefixtures("each_compiler")
@pytest.mark.parametrize(
    ("name", "act", "error"),
    [
        ("a.c", "return *none;", "Segmentation fault"),
        ("a.c", "abort();", "Aborted"),
        ("a.c", "exit(3);", "exit status 3"),
        ("a.cpp", "return std::vector<int>(1).at(5);", "Uncaught exception: vector"),
    ],
)
def test_a_crash_keeps_its_steps_and_output(traced, name, act, error):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n" + "#include <vector>" * name.endswith(
        "pp"
    )
    replay = traced(
        f'{headers}\nint *none;\nint down(int n) {{\nprintf("%d", n);\nif (n == 0)\n{act}\n'
        "return down(n - 1);\n}\nint main(void) { return down(2); }\n",
        name,
    )
    assert (replay.calls, replay.output, replay.state().line) == (3, "210", 8)
    assert replay.error.startswith(error)


@pytest.mark.usefixtures("each_compiler")
def test_a_stack_overflow_is_named_and_a_deep_recursion_is_not_cut(traced):
    text = "int f(int n) {\nchar room[999];\nif (n == 0) return 0;\nreturn f(n %s);\n}\nint main(void) { return f(7001); }"
    assert (traced(text % "- 1", "a.c").max_depth, traced(text % "- 1", "a.c").error) == (
        7002,
        None,
    )
    endless = traced(text % "- 2", "a.c")
    assert (endless.error, endless.findings[0].cause) == ("Stack overflow", "skips-base-case")


def test_an_endless_loop_is_cut_inside_or_after_the_recursion(traced):
    text = "void f(int n) {\nif (n) f(n - 1);\n%s\n}\nint main(void) { f(2); for (;;); }"
    assert traced(text % "while (1) n++;", "a.c", max_steps=500).steps == 500
    after = traced(text % "", "a.c", timeout=0.5)
    assert (after.calls, after.truncated) == (3, True)


@pytest.mark.parametrize(
    ("name", "top", "body", "cause", "line", "words"),
    [
        ("a.c", "int seen[3];", "if (n == 4) return 0;\nseen[n] = 1;\nreturn f(n + 1);", "index-outside", 4, "seen[3], but seen has 3 items"),
        ("a.cpp", "#include <vector>\nstd::vector<int> seen(3);", "if (n == 4) return 0;\nseen[n] = 1;\nreturn f(n + 1);", "index-outside", 5, "seen[3]"),
        ("a.c", "int seen[3];", "int sum = 0;\nfor (int k = 0; k <= 3; k++)\nsum += seen[k];\nreturn n ? 0 : f(1);", "loop-runs-over", 4, "lets k reach 3"),
        ("a.c", "", "if (n == 2) return 0;\nint r = f(n + 1);\nn = r;", "returns-nothing", 5, "f(1) ends"),
    ],
)  # fmt: skip
def test_what_c_lets_pass_is_a_finding(traced, name, top, body, cause, line, words):
    replay = traced(f"{top}\nint f(int n) {{\n{body}\n}}\nint main(void) {{ f(0); }}", name)
    [found] = replay.findings
    assert (found.cause, found.line, replay.error) == (cause, line, None)
    assert words in found.message


def test_an_index_off_the_grid_goes_back_to_its_test_without_a_crash(traced):
    text = SEARCH.format(
        top="int grid[9][9];", parameter="", argument="", local="", plan="0" * 9 + "1" * 72
    )
    [found] = traced(text.replace("c >= n", "c > n").replace("1, 1)", "0, 0)"), "a.c").findings
    assert (found.cause, found.line, found.cell) == ("off-the-grid", 6, (0, 9))


def test_a_program_that_writes_over_the_recorder_keeps_its_finding(traced):
    source = """int seen[4] = {1};
void walk(int n) { seen[n] = -1;
    for (int at = 0; n == 4 && at < 1 << 20; at++) seen[n + at] = -1;
    walk(n + 1); }
int main(void) { walk(0); }"""
    replay = traced(source, "a.c")
    assert (replay.calls, replay.findings[0].line) == (5, 2)
    assert "backtrail's" not in replay.ending


def test_indexes_that_only_look_wrong_are_no_finding(traced):
    source = """
        int sum(int *cells, int *end, int n) { return n == 6 ? &cells[6] == end : cells[n] + sum(cells, end, n + 1); }
        int main(void) { int grid[2][3] = {{0}}; return sum(&grid[0][0], &grid[1][3], 0) - 1; }
    """
    replay = traced(source, "a.c")
    assert (replay.findings, replay.error) == ([], None)


def test_a_cell_that_was_never_set_is_noted(traced):
    text = "int f(int seen[][3], int n) { return n < 3 ? seen[n][n] + f(seen, n + 1) : 0; }\nint main(void) { int seen[3][3]; %s f(seen, 0); }"
    filled = "for (int at = 0; at < 3; at++) seen[at][at] = 0;"
    assert [each.key for each in traced(text % "", "a.c").run.notes] == ["unseen.unset"]
    assert traced(text % filled, "a.c").run.notes == []


@pytest.mark.usefixtures("each_compiler")
@pytest.mark.parametrize("suffix", [".c", ".cpp"])
def test_habits_from_windows(run, tmp_path, suffix):
    source = """
        #include "stdafx.h"
        #include <Windows.h>
        #include <conio.h>
        void carry(int n, char a, char b, char c) {
            if (n == 0) return;
            carry(n - 1, a, c, b);
            printf("把盘子从%c移到%c\\n", a, c);  // 一次只移一个
            Sleep(500);
            carry(n - 1, b, a, c);
        }
        void main() {
            int n;
            char first;
            scanf_s("%c %d", &first, 1, &n);
            if (n < 0) return;
            carry(n, first, 'B', 'C');
            system("pause");
            getch();
        }
    """
    path = tmp_path / f"汉诺 塔{suffix}"
    path.write_bytes(textwrap.dedent(source).replace("\n", "\r\n").encode("gbk"))
    done = run("trace", path, "--json", "--encoding", "gbk", stdin="A 2\n")
    found = json.loads(done.stdout)
    assert found["output"] == "把盘子从A移到B\n把盘子从A移到C\n把盘子从B移到C\n"
    assert (found["state"]["towers"], "pause" in done.stderr) == ([[], [], [2, 1]], False)


@pytest.mark.usefixtures("each_compiler")
def test_old_c_with_no_declarations(traced):
    replay = traced('main() { printf("%d", f(3)); }\nf(n) { return n ? n * f(n - 1) : 1; }', "a.c")
    assert (replay.output, replay.error) == ("6", None)


def test_a_name_that_a_newer_library_has_taken(traced):
    source = "#include <iostream>\nusing namespace std;\nint size = 2;\nint f(int n) { return n < size ? 1 : f(n - 1); }\nint main() { cout << f(4); }"
    assert traced(source, "a.cpp").output == "1"


@pytest.mark.parametrize("given", ["main.c", "count.c", "Count.h", "."])
def test_a_project_is_found_from_any_of_its_files(tmp_path, given):
    needs("gcc", "clang")
    files = {
        "main.c": '#include <stdio.h>\n#include "count.h"\nint main(void) { Box box = {3}; printf("%d", count(&box)); }',
        "Count.h": "#pragma once\ntypedef struct { int left; } Box;\nint count(Box *box);",
        "count.c": '#include "count.h"\nint count(Box *box) { return box->left-- ? 1 + count(box) : 0; }',
        "homework.c": "int count(void) { return 0; }\nint main(void) { return count(); }",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    replay = backtrail.trace_program(tmp_path / given)
    state = replay.state(replay.run.calls[1].start)
    assert (replay.output, state.file, state.stack[-1].variables) == (
        "3",
        "count.c",
        {"box": "Box(left=2)"},
    )


def test_call_runs_a_function_with_or_without_main(traced):
    text = "int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }\n"
    assert traced(text, "a.c", call="fib(5)").calls == 15
    assert traced(text + "int main() { return fib(9); }", "a.cpp", call="fib(5)").calls == 15
    with pytest.raises(backtrail.InputError, match="no main"):
        traced(text, "a.c")
    with pytest.raises(backtrail.InputError, match=r"the call fib\(x\) does not compile"):
        traced(text, "a.c", call="fib(x)")


@pytest.mark.usefixtures("each_compiler")
def test_a_compile_error_is_the_compilers_own(run, tmp_path):
    (tmp_path / "bad.c").write_text("int f(int n) {\n  return f(m);\n}\nint main(void) { f(1); }\n")
    said = run("trace", "bad.c", code=2).stderr
    assert "bad.c:2:" in said
    assert "return f(m);" in said
    assert "backtrail_" not in said


def test_with_no_compiler_it_says_how_to_get_one(run):
    bare = {"PATH": str(Path(sys.executable).parent), "CC": ""}
    assert "build-essential" in run("trace", "hanoi.c", code=2, env=bare).stderr
    assert (
        "CC is set to nothing-here"
        in run("trace", "hanoi.c", code=2, env={"CC": "nothing-here"}).stderr
    )


@pytest.mark.usefixtures("each_compiler")
def test_results_are_copied_and_moved_no_more_than_untraced(traced, tmp_path):
    source = """\
        #include <cstdio>
        #include <memory>
        #include <utility>
        struct Loud {
            int n;
            Loud(int n) : n(n) {}
            Loud(const Loud& other) : n(other.n) { puts("copy"); }
            ~Loud() { puts("end"); }
        };
        struct Base { int n = 0; };
        struct Derived : Base {};
        Loud named(int n) { Loud own(n); if (n) own.n += named(n - 1).n; return own; }
        Loud made(int n) { if (!n) return {0}; if (n == 1) return made(0); return Loud(made(n - 1).n); }
        std::unique_ptr<Base> owned(int n, std::unique_ptr<Base> given) {
            if (!n) return (given);
            std::unique_ptr<Derived> own(new Derived);
            own->n = owned(n - 1, std::move(given))->n + 1;
            return own;
        }
        int main() {
            printf("%d\\n", named(2).n);
            printf("%d\\n", made(3).n);
            printf("%d\\n", owned(2, std::unique_ptr<Base>(new Base))->n);
        }
    """
    replay = traced(source, "a.cpp")
    assert (replay.output, replay.calls) == (untraced(tmp_path / "a.cpp"), 10)
    assert "copy" not in replay.output


@pytest.mark.parametrize("name", ["a.c", "a.cpp"])
def test_each_field_of_an_arrays_item_is_seen_to_change(traced, name):
    source = """\
    struct Cell { int row, col; } route[3];
    void note(int at) {
        if (at == 3) return;
        route[at].col = at + 7;
        note(at + 1);
    }
    int main(void) { note(0); return 0; }
    """
    run = traced(source, name).run
    changes = [(run.site_at(each.step).line, each.key, each.new) for each in run.changes]
    assert changes == [(4, "col", 7), (4, "col", 8), (4, "col", 9)]


def test_a_macro_that_reads_a_cell_keeps_its_meaning(traced):
    source = """\
    #include <stdio.h>
    int g[2][2] = {{1, 2}, {3, 4}};
    #define SHOW(dr, gap) printf("%d%s", g[n-dr][0], gap)
    #ifdef TURNED
    #define at(r, c) g[c][r]
    #else
    int at(int r, int c) { return g[r][c]; }
    #endif
    void f(int n) { if (n < 0) return; f(n - 1); SHOW(-1, // the next row
        "   "); printf("%d", at(0, 1)); }
    int main(void) { f(0); return 0; }
    """
    assert traced(source, "a.c").run.printed() == "3   2"


def test_a_name_that_a_later_standard_took(traced):
    source = """\
    #include <iostream>
    #include <algorithm>
    using namespace std;
    int next[3] = {1, 2, 0};
    void go(int at) { cout << at; if (next[at]) go(next[at]); }
    int main() { go(0); }
    """
    assert traced(source, "a.cpp").run.printed() == "012"


def test_macros_for_the_words_before_a_type(traced):
    source = """\
    #include <cstdio>
    #define R register
    #define il inline
    #define ri register int
    il void go(ri n) { R int less = n - 1; if (n) go(less); printf("%d", n); }
    int main() { R int n = 2; go(n); }
    """
    assert traced(source, "a.cpp").run.printed() == "012"


def test_a_definition_with_no_type_follows_its_prototype(traced):
    source = """\
    #include <stdio.h>
    void go(int n);
    int main(void) { go(2); return 0; }
    go(int n) { if (n) go(n - 1); printf("%d", n); }
    """
    assert traced(source, "a.c").run.printed() == "012"


@pytest.mark.usefixtures("each_compiler")
@pytest.mark.parametrize("name", ["sum.c", "sum.cpp"])
def test_comparisons_that_may_be_worked_out_in_any_order(traced, name):
    source = """\
    #include <stdio.h>
    int hits(int n) { return n < 0 ? 0 : (n == 1) + (n > 2) * 10 + (n > 0 & n < 2) + hits(n - 1); }
    int main(void) { printf("%d", hits(4)); }
    """
    assert traced(source, name).output == "22"


def test_the_maths_library_is_there_with_no_header(tested):
    source = examples.text_of("hanoi.c") + "\ndouble root(double x) { return sqrt(x); }\n"
    assert "math" not in source
    assert tested(source, "hanoi.c").verdict == "correct"


def test_limits_that_an_older_iostream_brought(tested):
    source = """\
#include <iostream>
void carry(int n, char a, char b, char c) {
    if (n == 0 || n == INT_MAX) return;
    carry(n - 1, a, c, b);
    std::cout << a << " -> " << c << "\\n";
    carry(n - 1, b, a, c);
}
int main() { carry(3, 'A', 'B', 'C'); }
"""
    assert tested(source, "towers.cpp").verdict == "correct"
    assert tested(source.replace("INT_MAX", "INT_MOST"), "towers.cpp").verdict == "broken"
