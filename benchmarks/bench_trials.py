"""Testing one program, fixing one, and marking a class."""

import functools
import os
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

from timing import BACKTRAIL, alone, process, race, versus

import backtrail
from backtrail import examples

BUGS = [
    ("Hanoi.java", "n - 1, b, a, c", "n - 1, a, b, c"),
    ("Hanoi.java", "n - 1, a, c, b", "n, a, c, b"),
    ("Hanoi.java", "n == 1", "n == 2"),
    ("Maze.java", "i + 1, j", "i + 2, j"),
    ("Maze.java", "i, j - 1", "i, j + 1"),
    ("Maze.java", "[j] = 2;", "[j] = 0;"),
    ("Maze.java", "[j] = 3;", "[j] = 2;"),
]
TOO_MANY = [("i, j - 1", "i, j + 1"), ("i - 1, j", "i + 1, j"), ("[j] = 3;", "[j] = 2;")]
HANDED_IN = "hanoi.py", "HanoiSwapped.java", "maze.c", "hanoi_swapped.c", "maze_stuck.py"
FIB = "int fib(int n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }"
FIBONACCI = {
    "fib.py": examples.text_of("fib.py").replace("fib(5)", "fib(int(input()))"),
    "Fib.java": f"""public class Fib {{ static {FIB}
        public static void main(String[] args) {{
            System.out.println(fib(new java.util.Scanner(System.in).nextInt())); }} }}""",
    "fib.c": f"""#include <stdio.h>\n{FIB}
        int main(void) {{ int n; scanf("%d", &n); printf("%d", fib(n)); }}""",
}


def seconds_to_test(*arguments):
    began = time.perf_counter()
    done = subprocess.run([BACKTRAIL, "test", "--json", *arguments], capture_output=True)
    assert done.returncode < 2, done.stderr
    return time.perf_counter() - began, done.stdout


def fixes(folder, plain):
    times, found = [], 0
    for name, old, new in BUGS:
        assert old in examples.text_of(name)
        (folder / name).write_text(examples.text_of(name).replace(old, new, 1), "utf-8")
        seconds, printed = seconds_to_test(folder / name, "--fix")
        times.append(seconds)
        found += b'"fix": {' in printed
    work = f"`--fix`, median of {len(BUGS)} Java bugs, of which {found} were fixed"
    versus(work, statistics.median(times), "`java Maze.java`", plain)


def no_fix(folder, plainly):
    """Three bugs are one too many."""
    for name, example in (("Maze.java", "Maze.java"), ("maze.cpp", "maze.c")):
        text = examples.text_of(example)
        for old, new in TOO_MANY:
            assert old in text
            text = text.replace(old, new, 1)
        (folder / name).write_text(text, "utf-8")

        def search(path=folder / name):
            _, printed = seconds_to_test(path, "--fix")
            assert b'"verdict": "wrong"' in printed
            assert b'"fix": null' in printed

        seconds, plain = race(search, plainly, rounds=3)
        versus(f"`--fix` that finds nothing, `{name}`", seconds, "`java Maze.java`", plain)


def a_class(folder, size):
    for number in range(size):
        (student := folder / f"student{number}").mkdir(parents=True)
        name = HANDED_IN[number % len(HANDED_IN)]
        (student / name).write_text(examples.text_of(name), "utf-8")
    return folder


def compiled(source):
    """The command that runs it."""
    if source.suffix == ".py":
        return sys.executable, source
    if source.suffix == ".java":
        process("javac", source)
        return "java", "-cp", source.parent, source.stem
    process("gcc", source, "-o", source.with_suffix(".exe"))
    return (source.with_suffix(".exe"),)


def marking(folder):
    ours, _ = seconds_to_test("--class", a_class(folder / "class", 300), "-o", folder / "report")
    began = time.perf_counter()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda each: process(*compiled(each)), list(folder.glob("class/*/*"))))
    plain = time.perf_counter() - began
    versus("A class of 300, to its report", ours, "compiling and running each once", plain)


def ten_cases(folder):
    (cases := folder / "cases").mkdir()
    numbers = [0, 1]
    for size in range(1, 11):
        numbers.append(numbers[-1] + numbers[-2])
        (cases / f"{size}.in").write_text(f"{size}\n")
        (cases / f"{size}.out").write_text(f"{numbers[size]}\n")
    for name, text in FIBONACCI.items():
        (source := folder / name).write_text(text)

        def plainly(source=source):
            command = compiled(source)
            for case in cases.glob("*.in"):
                subprocess.run(command, input=case.read_bytes(), capture_output=True, check=True)

        def judged(source=source):
            assert backtrail.test_program(source, cases=cases).verdict == "correct"

        whole = functools.partial(process, BACKTRAIL, "test", source, "--cases", cases)
        ours, command, plain = race(judged, whole, plainly, rounds=15)
        versus(f"`{name}` on ten cases, by the library", ours, "compiling it, and ten runs", plain)
        versus(f"`{name}` on ten cases, whole process", command, "the same", plain)


def run(folder, options):
    if not all(map(shutil.which, ("javac", "gcc", "bwrap"))):
        alone("Trials", "skipped: they need a JDK, gcc and bubblewrap")
        return
    maze = examples.locate("Maze.java", ".py")
    ours, plain = race(lambda: process(BACKTRAIL, "test", maze), lambda: process("java", maze))
    versus("Testing `Maze.java`", ours, "`java Maze.java`", plain)
    fixes(folder, plain)
    no_fix(folder, lambda: process("java", maze))
    ten_cases(folder)
    marking(folder)
