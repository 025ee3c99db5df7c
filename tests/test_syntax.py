"""The same program has the same view in each language."""

import pytest

from backtrail import examples
from backtrail.run.model import Program, Source
from backtrail.syntax import inputs, reach, words
from backtrail.syntax.edits import applied, replaced
from backtrail.syntax.nodes import parse
from backtrail.syntax.signatures import suggested_call
from backtrail.syntax.written import offset_of


def program(language, text):
    return Program(language, [Source("p", text)], [], [])


@pytest.mark.parametrize(
    ("language", "name"),
    [("python", "hanoi.py"), ("java", "Hanoi.java"), ("c", "hanoi.c"), ("cpp", "hanoi.c")],
)
def test_calls_and_edits_after_text_in_another_script(language, name):
    comment = "#" if language == "python" else "//"
    text = f"{comment} 汉诺塔\xa0hanoi(n - 5, x) 🗼\n{examples.text_of(name)}"
    [function] = (
        x for x in parse(language, Source(name, text)).find("function") if x.name == "hanoi"
    )
    calls = [each for each in function.find("call") if each.name == "hanoi"]
    assert [[offset_of(x) for x in each.arguments] for each in calls] == [
        [("n", -1), ("a", 0), ("c", 0), ("b", 0)],
        [("n", -1), ("b", 0), ("a", 0), ("c", 0)],
    ]
    assert calls[0].text in text.split("\n")[calls[0].line - 1]
    change = replaced(calls[0].arguments[0], "0")
    assert applied(text, change) == text.replace("hanoi(n - 1, a", "hanoi(0, a")


@pytest.mark.parametrize(
    ("language", "text", "reads", "files", "system"),
    [
        ("python", "x = 'input() open(' # subprocess", False, False, False),
        (
            "python",
            "import os\nos.system('cls' if os.name == 'nt' else 'clear')",
            False,
            False,
            False,
        ),
        ("python", "n = int(input())\nos.system(n)", True, False, True),
        ("python", "path.remove(1)\nopen('a')", False, True, False),
        (
            "java",
            "class Path { int[][] open; int n = new Scanner(System.in).nextInt(); }",
            True,
            False,
            False,
        ),
        ("java", 'class A { boolean b = new File("a").delete(); }', False, True, True),
        ("cpp", 'int main() { std::cin.get(); system("pause"); }', False, False, False),
        ("cpp", 'int main() { int n; std::cin >> n; remove("a"); }', True, False, True),
    ],
)
def test_what_a_program_reaches(language, text, reads, files, system):
    asked = inputs.reads_input, reach.touches_files, reach.touches_system
    assert [each(program(language, text)) for each in asked] == [reads, files, system]


@pytest.mark.parametrize("language", ["c", "cpp", "java"])
def test_comments_and_literals_are_told_from_code_that_does_not_compile(language):
    text = """void f() {\u3000g("} //\u3000", '"') /* main( */\n  h(中); // "\n"""
    assert words.blanked(text, language).split() == ["void", "f()", "{", "g(", ",", ")", "h(中);"]
    assert len(words.blanked(text, language)) == len(text)
    assert words.with_ordinary_spaces(text, language) == text.replace("{\u3000", "{ ")


def test_a_macro_has_literals_too():
    text = '#define GAP\u3000"\u3000"\n'
    assert words.with_ordinary_spaces(text, "c") == '#define GAP "\u3000"\n'
    assert words.literals_in(text, "c") == ['"\u3000"']


def test_a_suggested_call_has_a_grid_for_a_grid():
    source = "class A { boolean go(int[][] map, int i, int j) { return go(map, i + 1, j); } }"
    assert suggested_call("java", source) == "go(new int[][]{{0, 0}, {1, 0}}, 0, 0)"
