"""Old habits, and Visual Studio's, as today's compilers and the parser need them. No line moves."""

from collections.abc import Iterator

from backtrail.syntax.directives import code_of, macros_in
from backtrail.syntax.edits import Splice, applied
from backtrail.syntax.tokens import COMMENTS, Token, closing, items_in, next_of, places_of, words_at
from backtrail.syntax.words import blanked, literals_in, with_ordinary_spaces

_SPECIFIERS = {"register", "inline", "static", "const"}
_MAINS = "main", "_tmain"
_LIBRARY = """algorithm array bitset cassert cctype climits cmath cstdio cstdlib cstring ctime deque
    fstream functional iomanip iostream iterator list map numeric queue set sstream stack string
    tuple unordered_map unordered_set utility vector"""
_WHOLE_LIBRARY = "".join(f"#include <{name}>\n" for name in _LIBRARY.split())
_ONCE_IMPLIED = "climits", "cstdio", "cstdlib", "cstring"

STAND_INS = {
    "conio.h": "#include <stdio.h>\n#define clrscr() ((void)0)\n",
    "windows.h": "#include <stdlib.h>\n#include <string.h>\n#define Sleep(time) ((void)0)\n",
    "stdafx.h": "#include <stdio.h>\n",
    "tchar.h": "typedef char _TCHAR;\n",
    "malloc.h": "#include <stdlib.h>\n",
    "process.h": "#include <stdlib.h>\n",
    "iostream.h": "#include <iostream>\nusing namespace std;\n",
    **dict.fromkeys(("bits/stdc++.h", "bits\\stdc++.h"), _WHOLE_LIBRARY),
    **dict.fromkeys(("pch.h", "targetver.h", "sdkddkver.h"), ""),
}
"""Headers that are used only where the compiler has none of that name."""

KEYS = "#ifdef _WIN32\n#include <conio.h>\n#include <stdio.h>\n#endif\n" + "".join(
    f"#define {name} getchar\n" for name in ("getch", "_getch", "getche", "_getche")
)
"""On Windows these wait for the console, even when the program's input comes from elsewhere."""


def names_freed(headers: list[str]) -> str:
    """A header that lets a program have names, such as `next`, which C++11 took for itself.

    It also brings the parts of C's library that older compilers' own headers did.
    """
    headers = [*_ONCE_IMPLIED, *headers]
    includes = (f"#if __has_include(<{x}>)\n#include <{x}>\n#endif\n" for x in headers)
    renamings = (
        f"#define {x} backtrail_own_{x}\n" for x in ("next", "prev", "hash", "array", "ref", "move")
    )
    return "".join((*includes, *renamings))


def strings_in(text: str) -> list[str]:
    """Those that a pointer may come to hold, in macros too. Formats are left out."""
    return list(filter(_is_plain_string, literals_in(text, "cpp")))


def _is_plain_string(literal: str) -> bool:
    rest = literal.replace("\\n", "").replace("\\t", "")
    return len(rest) > 1 and rest[0] == rest[-1] == '"' and {*rest}.isdisjoint("%\\")


def has_main(text: str) -> bool:
    """By its tokens, since one that does not parse is still a main."""
    return "main" in text and bool(_mains(code_of(text)))


def _mains(code: list[Token]) -> list[int]:
    return [at for name in _MAINS for at in places_of(code, name, "(")]


def mended(text: str) -> str:
    text = with_ordinary_spaces(text, "cpp")
    for find in (_expanded_macros, _missing_types, _main_and_register, _new_pointers):
        splices = find(text, code_of(text))
        text = applied(text, [_with_its_lines(each, text) for each in splices])
    return text


def _with_its_lines(splice: Splice, text: str) -> Splice:
    return splice._replace(text=splice.text + "\n" * text.count("\n", splice.start, splice.end))


def _in_place_of(token: Token, text: str) -> Splice:
    return Splice(token.start, token.end, text)


def _expanded_macros(text: str, code: list[Token]) -> Iterator[Splice]:
    """Until then `rep(i, n) {}` and `RE int i;` do not parse, and `OPEN(x, y)` hides a read."""
    end = 0
    for each in sorted(_macro_uses(text, code)):
        if each.start >= end:  # one that is in another's arguments is left to the compiler
            end = each.end
            yield each


def _macro_uses(text: str, code: list[Token]) -> Iterator[Splice]:
    for name, macro in macros_in(text).items():
        is_word = macro.is_fixed and not macro.parameters and name not in macro.words
        if is_word and _SPECIFIERS.intersection(macro.words):
            uses = (
                code[at] for at in places_of(code, name) if code[at].start > macro.body[0].start
            )
            yield from (_in_place_of(each, macro.expanded([])) for each in uses)
        is_statement = macro.words[:1] in (["for"], ["while"], ["if"])
        reads_cell = macro.is_fixed and any(places_of(macro.body, "]", "["))
        if not (macro.parameters and macro.is_plain and (is_statement or reads_cell)):
            continue
        bare = blanked(text, "cpp", COMMENTS)
        for at in (x for x in places_of(code, name, "(") if code[x].start > macro.body[0].start):
            items, last = items_in(code, at + 1), closing(code, at + 1)
            given = [bare[x[0].start : x[-1].end].replace("\n", " ") for x in items if x]
            if len(given) == len(macro.parameters) and last < len(code):
                yield Splice(code[at].start, code[last].end, macro.expanded(given))


def _missing_types(text: str, code: list[Token]) -> Iterator[Splice]:
    """`main() { ... }` returns an int, unless its prototype says that it returns nothing."""
    macros, at = macros_in(text), 0
    while at < len(code):
        name, *after = words_at(code, at, 3)
        is_own = name.isidentifier() and name not in macros
        is_function = after[:1] == ["("] and after[1:] != ["*"]
        if is_own and is_function and not name.startswith(("_", "static_")):
            kind = "void" if list(places_of(code, "void", name, "(")) else "int"
            yield _in_place_of(code[at], f"{kind} {name}")
        at = closing(code, next_of(code, at, (";", "{"))) + 1


def _new_pointers(text: str, code: list[Token]) -> Iterator[Splice]:
    """The parser takes `new int *[n]` for a product."""
    for at in places_of(code, "new"):
        bracket = next_of(code, at, ("[", "(", "{", ";"))
        star = next_of(code[:bracket], at, ("*",))
        stars = bracket - star
        if {*words_at(code, star, stars)} == {"*"} and words_at(code, bracket, 1) == ["["]:
            kind = text[code[at + 1].start : code[star - 1].end]
            wrapped = f"{'backtrail_pointer<' * stars}{kind}{' >' * stars}"
            yield Splice(code[at].start, code[bracket].start, f"new {wrapped}")


def _main_and_register(text: str, code: list[Token]) -> Iterator[Splice]:
    """`void main` leaves any exit status, and a `register` variable has no address."""
    yield from (_in_place_of(code[at], "") for at in places_of(code, "register"))
    yield from (_in_place_of(code[at], "main") for at in places_of(code, "_tmain"))
    for at in _mains(code):
        opening = closing(code, at + 1) + 1
        if code[at - 1].text == "void" and words_at(code, opening, 1) == ["{"]:
            body = code[opening : closing(code, opening)]
            yield _in_place_of(code[at - 1], "int")
            yield from (_in_place_of(body[x], "return 0") for x in places_of(body, "return", ";"))
