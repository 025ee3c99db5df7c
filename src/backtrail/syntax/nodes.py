"""One view of Python, Java, C and C++: a tree whose nodes have the same kinds in each."""

import functools
import importlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from backtrail.run.model import Site, Source

if TYPE_CHECKING:
    from tree_sitter import Parser

_GRAMMAR_NAMES = {
    "function": "function_definition method_declaration constructor_declaration lambda "
    "lambda_expression",
    "block": "module block compound_statement constructor_body",
    "case": "case_statement switch_block_statement_group",
    "if": "if_statement elif_clause",
    "else": "else_clause",
    "loop": "for_statement while_statement do_statement enhanced_for_statement for_range_loop",
    "return": "return_statement",
    "jump": "break_statement continue_statement",
    "raise": "raise_statement throw_statement assert_statement",
    "import": "import_statement import_from_statement import_declaration using_declaration",
    "statement": "expression_statement",
    "declaration": "declaration local_variable_declaration field_declaration",
    "assignment": "assignment augmented_assignment assignment_expression init_declarator "
    "variable_declarator preproc_def",
    "keyword": "keyword_argument default_parameter typed_default_parameter",
    "update": "update_expression",
    "call": "call method_invocation call_expression object_creation_expression",
    "arguments": "argument_list",
    "parameters": "parameters formal_parameters parameter_list lambda_parameters",
    "binary": "binary_operator boolean_operator comparison_operator binary_expression",
    "unary": "not_operator unary_operator unary_expression pointer_expression",
    "index": "subscript array_access subscript_expression",
    "member": "attribute field_access field_expression",
    "name": "identifier field_identifier qualified_identifier",
    "type": "type_identifier",
    "number": "integer decimal_integer_literal number_literal",
    "text": "string string_literal char_literal character_literal",
    "truth": "true false",
    "list": "list tuple array_initializer initializer_list expression_list pattern_list",
    "group": "parenthesized_expression condition_clause subscript_argument_list",
}
_KINDS = {name: kind for kind, names in _GRAMMAR_NAMES.items() for name in names.split()}
_COMMENTS = "comment", "line_comment", "block_comment", "line_continuation"
_BODIES = "consequence", "alternative", "body"
_LOGICAL = "and", "or", "&&", "||"
_WHOLE = "name", "sign", *_COMMENTS  # what the grammar has inside these is of no use
_NO_NODES: list["Node"] = []


class Node:
    """`role` is its field in its parent, such as "condition". A "sign" is an operator or a word."""

    # Most nodes are leaves, and each edit has a tree of its own. So a leaf has no lists of its own.
    children: list["Node"] = _NO_NODES
    parts: list["Node"] = _NO_NODES  # its children, but for the signs
    order: list["Node"] = _NO_NODES  # all of its tree's nodes, in source order
    first = after = 0  # which of those are in this one

    def __init__(self, kind: str, role: str, span: tuple[int, int], place: Site, source: str):
        self.kind, self.role, self.place, self._source = kind, role, place, source
        self.start, self.end = span
        self.parent = self  # the root is its own

    @property
    def text(self) -> str:
        return self._source[self.start : self.end]

    @property
    def line(self) -> int:
        return self.place.line

    @property
    def lines(self) -> range:
        return range(self.line, self.line + self.text.rstrip().count("\n") + 1)

    @property
    def indent(self) -> str:
        """Of the line on which it begins."""
        before = self._source[self._source.rfind("\n", 0, self.start) + 1 : self.start]
        return before.removesuffix(before.lstrip())

    def part(self, role: str) -> "Node | None":
        return next((each for each in self.children if each.role == role), None)

    def find(self, *kinds: str) -> Iterator["Node"]:
        """Itself and all that is in it, in source order: those of these kinds, or else all."""
        inside = self.order[self.first : self.after]
        return iter([each for each in inside if each.kind in kinds] if kinds else inside)

    @property
    def ancestors(self) -> Iterator["Node"]:
        node = self
        while node.parent is not node:
            node = node.parent
            yield node

    def enclosing(self, *kinds: str) -> "Node | None":
        return next((each for each in self.ancestors if each.kind in kinds), None)

    @property
    def bare(self) -> "Node":
        """Without its parentheses."""
        return self.parts[-1].bare if self.kind == "group" and self.parts else self

    @property
    def operator(self) -> str:
        return next((each.text for each in self.children if each.kind == "sign"), "")

    @property
    def is_logical(self) -> bool:
        return self.kind == "binary" and self.operator in _LOGICAL

    @property
    def is_statement(self) -> bool:
        """Whether it stands alone in a block, or is the body of an `if` or a loop."""
        if self.kind in ("sign", "block", "else") or self.parent is self:
            return False
        if self.parent.kind in ("block", "case", "else"):
            return self.role != "value"
        return self.parent.kind in ("if", "loop") and self.role in _BODIES

    @functools.cached_property
    def name(self) -> str:
        """What it names, calls, defines or assigns to, without its class or its object."""
        if self.kind in ("name", "type"):
            return self.text.rpartition("::")[2].strip()
        if self.kind == "member":
            return self.parts[-1].name
        if self.kind == "function" and self.parent.kind == "assignment":
            return self.parent.name
        for role in ("name", "function", "left", "declarator", "type"):
            if named := self.part(role):
                return named.name
        return self.parts[-1].name if self.kind == "reference_declarator" else ""

    @property
    def names(self) -> set[str]:
        return {each.name for each in self.find("name", "type")}

    @property
    def arguments(self) -> list["Node"]:
        given = self.part("arguments")
        return given.parts if given and given.kind == "arguments" else []

    @property
    def value(self) -> "Node | None":
        """What an assignment gives."""
        return self.part("right") or self.part("value") or self.part("default_value")

    @property
    def number(self) -> int | None:
        """The whole number that it spells, with its sign."""
        is_negative = self.kind == "unary" and self.operator == "-"
        digits = self.text.replace(" ", "").rstrip("lL")
        if (self.kind == "number" or is_negative) and digits.removeprefix("-").isdecimal():
            return int(digits)
        return None

    def __repr__(self) -> str:
        return f"<{self.kind} {self.text[:40]!r}>"


@functools.lru_cache(maxsize=64)
def parse(language: str, source: Source, file: int = 0) -> Node:
    """Code that the grammar does not know spoils only its own part of the tree."""
    text = source.text
    cursor = parser_of(language).parse(one_byte_each(text)).walk()
    opened: list[Node] = []
    order: list[Node] = []
    places = [Site(file, source.first_line + row) for row in range(text.count("\n") + 1)]
    while True:
        raw = cursor.node
        assert raw
        kind = _KINDS.get(raw.type, raw.type) if raw.is_named else "sign"
        node = Node(kind, cursor.field_name or "", raw.byte_range, places[raw.start_point[0]], text)
        if kind == "preproc_arg":
            _read_constant(node)
        if kind not in _COMMENTS:
            _attach(node, opened[-1] if opened else None, order)
        if kind not in _WHOLE and cursor.goto_first_child():
            node.children, node.parts = [], []
            opened.append(node)
            continue
        while not cursor.goto_next_sibling():
            if not cursor.goto_parent():
                return node
            node = opened.pop()
            node.after = len(order)


def _attach(node: Node, parent: Node | None, order: list[Node]) -> None:
    node.order, node.first, node.after = order, len(order), len(order) + 1
    order.append(node)
    if parent:
        node.parent = parent
        parent.children.append(node)
        if node.kind != "sign":
            parent.parts.append(node)


def _read_constant(node: Node) -> None:
    """The grammar leaves the value of a `#define` unread."""
    word = node.text.replace("/", " ").partition(" ")[0].strip()
    rest = node.text.removeprefix(word).strip()
    if word.isdecimal() and (not rest or rest.startswith("//")):
        node.kind, node.end = "number", node.start + len(word)


def one_byte_each(text: str) -> bytes:
    """So that the parser's offsets are the text's. Other scripts' letters are as good as any."""
    others = {ord(each) for each in set(text) if not each.isascii()}
    return text.translate({x: "x" if chr(x).isprintable() else " " for x in others}).encode()


def parser_of(language: str) -> "Parser":
    """A new one each time, since threads cannot share one."""
    from tree_sitter import Language, Parser

    return Parser(Language(importlib.import_module(f"tree_sitter_{language}").language()))
