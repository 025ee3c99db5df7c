"""Where a program's variables are set, read and in scope."""

import functools
from collections import Counter

from backtrail.run.model import Program
from backtrail.syntax.edits import Splice
from backtrail.syntax.inputs import is_read_into
from backtrail.syntax.nodes import Node
from backtrail.syntax.tokens import tokens_of
from backtrail.syntax.written import nodes_of


class Variables:
    def __init__(self, program: Program) -> None:
        self._language, self._names = program.language, list(nodes_of(program, "name"))
        outer = (each for each in self._names if not each.enclosing("function", "parameters"))
        self._globals = {each.name for each in outer}
        self._targets = list(filter(_is_set, self._names))

    def unread_at(self, node: Node) -> list[str]:
        """Those in reach that get a value which nothing reads."""
        function = node.enclosing("function")
        own = [x for x in self._unread if self._owner(x) is function and x.end < node.start]
        shared = (each for each in self._unread if each.name in self._globals)
        return list(dict.fromkeys(each.name for each in (*own, *shared)))

    @functools.cached_property
    def _unread(self) -> list[Node]:
        reads = (x for x in self._names if not (_is_set(x) or x.role == "declarator"))
        read = {(each.name, self._owner(each)) for each in reads}
        return [each for each in self._targets if (each.name, self._owner(each)) not in read]

    def _owner(self, name: Node) -> Node | None:
        return None if name.name in self._globals else name.enclosing("function")

    @functools.cached_property
    def stuck_counters(self) -> list[str]:
        """Globals that begin at 0, and that nothing changes."""
        counts = Counter(each.name for each in self._targets)
        zeros = (x.name for x in self._targets if x.parent.value and x.parent.value.number == 0)
        return [each for each in zeros if counts[each] == 1 and each in self._globals]

    def are_declared(self, splice: Splice, function: Node | None) -> bool:
        """Whether each local variable in the new text is in scope there. A loop brings its own."""
        if self._language == "python" or not function:
            return True
        scopes = _scopes(function)
        words = {each.text for each in tokens_of(splice.text, self._language)}
        used = (words & scopes.keys()) - self._globals
        return "for" in words or all(any(splice.start in x for x in scopes[y]) for y in used)


def _is_set(name: Node) -> bool:
    holder = name.parent
    is_target = holder.kind == "assignment" and name.role in ("left", "name", "declarator")
    is_step = holder.kind == "update" and holder.parent.kind in ("statement", "loop")
    return is_target or is_step or is_read_into(name)


@functools.lru_cache(maxsize=64)
def _scopes(function: Node) -> dict[str, list[range]]:
    """For each variable that it declares, the parts of the source that can name it."""
    found: dict[str, list[range]] = {}
    for declaration in function.find("declaration"):
        for each in (x for x in declaration.parts if x.role == "declarator" and x.name):
            found.setdefault(each.name, []).append(range(each.start, declaration.parent.end + 1))
    given = {name for each in function.find("parameters") for name in each.names}
    return {name: spans for name, spans in found.items() if name not in given}
