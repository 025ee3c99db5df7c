"""A Java project's methods, and which of them each call can mean."""

from dataclasses import dataclass

from tree_sitter import Node

from backtrail.record.java.syntax import BODIES, TYPES, JavaFile, declared, modifiers, name_of
from backtrail.record.recursion import reachable
from backtrail.syntax.trees import (
    arguments_of,
    bare,
    child,
    field,
    flat,
    parts,
    text_of,
    walk,
)

_DECLARATIONS = {
    *("local_variable_declaration", "field_declaration", "constant_declaration", "resource"),
    *("formal_parameter", "spread_parameter", "enhanced_for_statement"),
}
# Names that JDK classes use too, for methods that do more than look.
_NEVER_GETTERS = {"next", "poll", "pop", "remove", "read", "take", "previous", "toString"}


@dataclass(eq=False)
class Method:
    name: str
    node: Node
    file: JavaFile
    owners: list[str]  # the classes round it, innermost first; "" for one without a name
    parameters: list[tuple[str, str]]

    @property
    def is_static(self) -> bool:
        return "static" in modifiers(self.node)

    @property
    def result_type(self) -> str:
        return " ".join(text_of(field(self.node, x)) for x in ("type", "dimensions")).strip()

    @property
    def is_main(self) -> bool:
        types = [_base(kind).removeprefix("java.lang.") for _, kind in self.parameters]
        return self.name == "main" and types in ([], ["String[]"]) and "" not in self.owners[:-1]

    def takes(self, count: int) -> bool:
        spreads = any(x.type == "spread_parameter" for x in parts(child(self.node, "parameters")))
        return count == len(self.parameters) or (spreads and count >= len(self.parameters) - 1)


class Project:
    """Types are known only as far as declarations spell them out."""

    def __init__(self, files: list[JavaFile]) -> None:
        self.files = files
        self.methods: dict[Node, Method] = {}
        self.constants: set[str] = set()  # names that may stand in a constant expression
        self._named: dict[str, list[Method]] = {}
        self._supertypes: dict[str, set[str]] = {}
        self._variables: dict[Node | None, dict[str, str]] = {None: {}}  # by method; None: fields
        for file in files:
            for node in walk(file.root):
                self._learn(node, file)
        self.getters = {
            name
            for name, methods in self._named.items()
            if name not in _NEVER_GETTERS and all(map(_is_getter, methods))
        }

    def _learn(self, node: Node, file: JavaFile) -> None:
        if node.type in TYPES:
            heritage = (x for x in parts(node) if x.type.startswith(("super", "extends")))
            names = {text_of(x) for each in heritage for x in walk(each, {"type_arguments"})}
            self._supertypes[name_of(node)] = names
            self.constants.add(name_of(node))
        elif node.type == "method_declaration" and field(node, "body"):
            given = parts(child(node, "parameters"))
            parameters = [each for parameter in given for each in declared(parameter)]
            method = self.methods[node] = Method(
                name_of(node), node, file, _owners(node), parameters
            )
            self._named.setdefault(method.name, []).append(method)
        elif node.type in _DECLARATIONS:
            self._variables.setdefault(_method_round(node), {}).update(declared(node))
            is_final = "final" in modifiers(node) or node.type == "constant_declaration"
            if is_final and "parameter" not in node.type:
                variables = node.children_by_field_name("declarator")
                self.constants.update(map(name_of, filter(_is_literal, variables)))

    def is_value(self, receiver: Node) -> bool:
        """And not the name of a class, or something of the JDK's such as System.out."""
        if receiver.type in ("identifier", "field_access"):
            return bool(self.type_of(receiver))
        return receiver.type != "super"

    def type_of(self, node: Node) -> str | None:
        """As it was declared, or None if no declaration says."""
        node = bare(node)
        match node.type:
            case "identifier":
                local = self._variables.get(_method_round(node), {}).get(text_of(node))
                kind = local or self._variables[None].get(text_of(node))
            case "field_access":
                kind = self._variables[None].get(text_of(field(node, "field")))
            case "array_access":
                kind = self.type_of(parts(node)[0])
                kind = kind and "".join(kind.split()).removesuffix("[]")
            case "object_creation_expression" | "cast_expression":
                kind = text_of(field(node, "type"))
            case "decimal_integer_literal":
                kind = "int"
            case "binary_expression" if text_of(field(node, "operator")) in ("+", "-", "*", "/"):
                kinds = set(map(self.type_of, parts(node))) if node.descendant_count < 50 else set()
                kind = "String" if "String" in kinds else kinds.pop() if len(kinds) == 1 else None
            case "string_literal":
                kind = "String"
            case "method_invocation" if name_of(node) in ("get", "peek", "pop", "poll"):
                holder = field(node, "object")
                kind = _item_type((holder and self.type_of(holder)) or "")
            case _:
                kind = None
        return None if kind == "var" else kind

    def targets(self, call: Node) -> set[Method]:
        """The project's methods that a call may mean; none if it is the JDK's."""
        is_reference = call.type == "method_reference"
        name = text_of(call.children[-1]) if is_reference else name_of(call)
        given = [] if is_reference else arguments_of(call)
        found = {x for x in self._named.get(name, []) if is_reference or x.takes(len(given))}
        receiver = call.children[0] if is_reference else field(call, "object")
        if not found:
            return found
        classes = _owners(call)
        if receiver is None or receiver.type == "this":
            nearest = ({x for x in found if self._related(x.owners[0], each)} for each in classes)
            found = next(filter(None, nearest), found)
        elif receiver.type == "super":
            above = reachable(self._supertypes, self._supertypes.get(classes[0], ()))
            found = {each for each in found if each.owners[0] in above}
        elif kind := self.type_of(receiver) or _class_name(receiver):
            kind = kind.partition("<")[0].rpartition(".")[2].strip()
            found = {each for each in found if self._related(each.owners[0], kind)}
        return {each for each in found if self._fits(each, given)} or found

    def call_graph(self) -> dict[Method, set[Method]]:
        kinds = ("method_invocation", "method_reference")
        return {
            method: {
                target
                for call in walk(child(node, "body"), BODIES)
                if call.type in kinds
                for target in self.targets(call)
            }
            for node, method in self.methods.items()
        }

    def _related(self, one: str, other: str) -> bool:
        return any(a in reachable(self._supertypes, [b]) for a, b in ((one, other), (other, one)))

    def _fits(self, method: Method, given: list[Node]) -> bool:
        """Tells overloads of one length apart, where the arguments' types are spelled out."""
        pairs = zip(map(self.type_of, given), method.parameters, strict=False)
        return all(not kind or _base(kind) == _base(wanted) for kind, (_, wanted) in pairs)


def _base(kind: str) -> str:
    """Without its type arguments."""
    name, _, rest = "".join(kind.split()).partition("<")
    return name + rest.rpartition(">")[2]


def _item_type(kind: str) -> str | None:
    """That of a list's items, or of a map's values."""
    inside = kind.partition("<")[2].rpartition(">")[0]
    key, _, value = inside.partition(",")
    return (value if value and key.strip().isidentifier() else inside).strip() or None


def _class_name(receiver: Node) -> str | None:
    """A name that no declaration brings in is a class's: `Math`, or `System.out`."""
    return text_of(receiver) if receiver.type in ("identifier", "field_access") else None


def _is_literal(variable: Node) -> bool:
    value = field(variable, "value")
    runs = ("invocation", "creation_expression", "access", "initializer")
    return bool(value) and not any(each.type.endswith(runs) for each in walk(value or variable))


def _is_getter(method: Method) -> bool:
    statements = parts(child(method.node, "body"))
    if method.parameters or [each.type for each in statements] != ["return_statement"]:
        return False
    returned = "".join(flat(each) for each in parts(statements[0])).removeprefix("this . ")
    return returned.isidentifier() or returned.isdecimal()


def _owners(node: Node) -> list[str]:
    owners = []
    while parent := node.parent:  # tree-sitter finds each one anew, from the root
        if node.type in BODIES:
            owners.append(name_of(parent) if parent.type in TYPES else "")
        node = parent
    return owners or [""]  # a compact source file's class has no name


def _method_round(node: Node | None) -> Node | None:
    while node and node.type not in {"method_declaration", "constructor_declaration", *BODIES}:
        node = node.parent
    return node if node and node.type not in BODIES else None
