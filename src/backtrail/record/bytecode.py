"""What `javap` tells about a program: who calls whom, and what each line can change."""

import bisect
import re
from collections.abc import Collection
from typing import NamedTuple

_CLASS = re.compile(r"^\S*(?: \w+)*? ?(?:class|interface) ([\w.$]+)", re.MULTILINE)
_METHOD = re.compile(r"^  \S.*?([\w.$]+)\(.*\n +descriptor: (\S+)\n((?:    .*\n)*)", re.MULTILINE)
_INVOKE = re.compile(r"(\d+): invoke(\w+).*// \w*Method (?:([\w/$]+)\.)?\"?([\w$<>]+)\"?:(\S+)")
_ARRAY_STORE = re.compile(r"(\d+): [a-z]astore\b")
_LOCAL_STORE = re.compile(r"(\d+): (?:[ilfda]store|iinc)")
_PLAIN_RETURN = re.compile(r"^ +(\d+): return$", re.MULTILINE)
_LINE = re.compile(r"line (\d+): (\d+)")
_HARMLESS = re.compile(r"java\.(?:io\.|lang\.(?:String|Math|Integer))")


class Method(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Disassembly(NamedTuple):
    calls: dict[Method, set[Method]]
    code: dict[Method, str]

    # Each question to the debugger is a round trip. These facts let the recorder skip most.

    def lines_that_write(self, recorded: Collection[Method]) -> set[int]:
        """The lines that can change an array or an object."""
        found = set()
        for method in recorded:
            calls = _invocations(method, self.code[method])
            offsets = [
                at
                for at, _, callee in calls
                if callee not in recorded and not _HARMLESS.match(callee.owner)
            ]
            found |= self._lines(method, offsets + _ARRAY_STORE.findall(self.code[method]))
        return found

    def lines_that_assign(self, recorded: Collection[Method]) -> set[int]:
        """The lines that can change a local variable."""
        return {
            line
            for method in recorded
            for line in self._lines(method, _LOCAL_STORE.findall(self.code[method]))
        }

    def plain_returns(self, method: Method) -> list[str]:
        """The offsets at which a method returns with no value."""
        return _PLAIN_RETURN.findall(self.code[method])

    def _lines(self, method: Method, offsets: list[str]) -> set[int]:
        table = sorted(
            (int(offset), int(line)) for line, offset in _LINE.findall(self.code[method])
        )
        return {table[bisect.bisect(table, (int(at), 1 << 30)) - 1][1] for at in offsets if table}


def read_javap(listing: str, file_name: str) -> Disassembly:
    """The methods that were compiled from `file_name`."""
    code = {}
    for part in listing.split("Compiled from ")[1:]:
        if part.startswith(f'"{file_name}"') and (owner := _CLASS.search(part)):
            for name, descriptor, body in _METHOD.findall(part):
                if "Code:" in body:
                    code[Method(owner[1], "<init>" if name == owner[1] else name, descriptor)] = (
                        body
                    )
    return Disassembly({method: _callees(method, code) for method in code}, code)


def _invocations(caller: Method, code: str) -> list[tuple[str, str, Method]]:
    return [
        (offset, how, Method(owner.replace("/", ".") or caller.owner, name, descriptor))
        for offset, how, owner, name, descriptor in _INVOKE.findall(code)
    ]


def _callees(caller: Method, code: dict[Method, str]) -> set[Method]:
    found = {
        each
        for each in code
        if each.owner == caller.owner and each.name.startswith(f"lambda${caller.name}$")
    }
    for _, how, callee in _invocations(caller, code[caller]):
        if callee in code:
            found.add(callee)
        elif how != "special" and not callee.owner.startswith("java."):  # abstract, or inherited
            found |= {each for each in code if each[1:] == callee[1:]}
    return found
