"""What `javap -c -p -s -l` tells about a program: who calls whom, and which lines change arrays."""

import bisect
import re
from collections.abc import Collection
from typing import NamedTuple

_CLASS = re.compile(r"^\S*(?: \w+)*? ?(?:class|interface) ([\w.$]+)", re.MULTILINE)
_METHOD = re.compile(r"^  \S.*?([\w.$]+)\(.*\n +descriptor: (\S+)\n((?:    .*\n)*)", re.MULTILINE)
_INVOKE = re.compile(r"(\d+): invoke(\w+).*// \w*Method (?:([\w/$]+)\.)?\"?([\w$<>]+)\"?:(\S+)")
_ARRAY_STORE = re.compile(r"(\d+): [a-z]astore\b")
_LINE = re.compile(r"line (\d+): (\d+)")
_HARMLESS = ("java.io.", "java.lang.String", "java.lang.Math", "java.lang.Integer")


class Method(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Disassembly(NamedTuple):
    calls: dict[Method, set[Method]]
    code: dict[Method, str]

    def lines_that_write(self, recorded: Collection[Method]) -> set[int]:
        """Only after these need the recorder fetch the grids again, which is its slowest work."""
        found = set()
        for method in recorded:
            code = self.code[method]
            table = sorted((int(offset), int(line)) for line, offset in _LINE.findall(code))
            offsets = _ARRAY_STORE.findall(code)
            for offset, _, callee in _invocations(method, code):
                if callee not in recorded and not callee.owner.startswith(_HARMLESS):
                    offsets.append(offset)
            found |= {
                table[bisect.bisect(table, (int(at), 1 << 30)) - 1][1] for at in offsets if table
            }
        return found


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
