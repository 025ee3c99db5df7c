"""Which functions can call themselves, directly or through others."""

import ast
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple, Protocol, TypeVar

from backtrail.errors import bad_input


class _Named(Protocol):
    @property
    def name(self) -> str: ...


_Node = TypeVar("_Node", bound=_Named)
_BUILT_IN_METHODS = {name for kind in (list, dict, set, str) for name in dir(kind)}


class Function(NamedTuple):
    name: str
    first_line: int  # with its decorators, as in its code object
    last_line: int
    code_name: str


def reachable(calls: Mapping[_Node, set[_Node]], first: Iterable[_Node]) -> set[_Node]:
    found, waiting = set(first), list(first)
    while waiting:
        fresh = calls.get(waiting.pop(), set()) - found
        found |= fresh
        waiting += fresh
    return found


def recursive(calls: Mapping[_Node, set[_Node]]) -> set[_Node]:
    return {
        function for function, callees in calls.items() if function in reachable(calls, callees)
    }


def choose(calls: Mapping[_Node, set[_Node]], wanted: Sequence[str]) -> list[_Node]:
    """The functions with the `wanted` names, or else the recursive ones."""
    names = {name.rpartition(".")[2] for name in wanted}
    known = sorted({function.name for function in calls})
    if missing := names - set(known):
        raise bad_input("trace.no_such_function", name=min(missing), known=", ".join(known) or "-")
    chosen = [each for each in calls if each.name in names] or list(recursive(calls))
    if not chosen:
        raise bad_input("trace.no_recursion")
    return chosen


def python_calls(tree: ast.Module) -> dict[Function, set[Function]]:
    """Each function, and the functions that it names."""
    bodies = dict(_definitions(tree))
    classes = (node for node in ast.walk(tree) if isinstance(node, ast.ClassDef))
    methods = {node for owner in classes for node in owner.body}
    named: dict[tuple[str, bool], set[Function]] = {}
    for function, node in bodies.items():
        named.setdefault((function.name, node in methods), set()).add(function)
    return {
        function: {other for name in _names_used(node) for other in named.get(name, ())}
        for function, node in bodies.items()
    }


def _definitions(tree: ast.Module) -> Iterator[tuple[Function, ast.AST]]:
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef(name=name, decorator_list=decorators):
                first = min([node.lineno, *(each.lineno for each in decorators)])
                yield Function(name, first, node.end_lineno or first, name), node
            case ast.Assign(targets=[ast.Name(id=name)], value=ast.Lambda() as body):
                yield Function(name, body.lineno, body.end_lineno or body.lineno, "<lambda>"), body


def _names_used(function: ast.AST) -> Iterator[tuple[str, bool]]:
    """Names, and whether each is an attribute. Nested functions speak for themselves."""
    waiting = list(ast.iter_child_nodes(function))
    while waiting:
        match node := waiting.pop():
            case ast.FunctionDef() | ast.Attribute(value=ast.Call(func=ast.Name(id="super"))):
                continue
            case ast.Name(id=name, ctx=ast.Load()):
                yield name, False
            case ast.Attribute(value=owner, attr=name, ctx=ast.Load()):
                # `self.items.append` is the list's method, whatever the caller is called.
                if isinstance(owner, ast.Name) or name not in _BUILT_IN_METHODS:
                    yield name, True
        waiting += ast.iter_child_nodes(node)
