"""A copy of a Java file with probes in it. No line moves, so stack traces stay true.

The recursion and its helpers get a probe on each statement. Other code says only what it changes.
"""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from backtrail.record.java.effects import CLOSED, PROBE, WRITES, Effects, target_of
from backtrail.record.java.methods import Method, Project
from backtrail.record.java.syntax import LATE_CALL, TYPES, JavaFile, declared, modifiers, name_of
from backtrail.record.recorder import CHOSEN_EDIT
from backtrail.run.model import ORDERINGS, Function, Program, Site
from backtrail.syntax.trees import (
    arguments_of,
    bare,
    child,
    field,
    flat,
    is_logical,
    line_of,
    parts,
    rebuilt,
    spelled,
    text_of,
    walk,
)

_SIMPLE_STATEMENTS = {
    f"{kind}_statement" for kind in ("expression", "throw", "break", "continue", "yield", "assert")
}
_HOLDS_STATEMENTS = {"block", "constructor_body", "switch_block_statement_group"}
_WHOLE_NUMBERS = ("int", "long", "short", "byte", "Integer", "Long")
_UNTOUCHED = {"lambda_expression", "modifiers", "switch_label", "explicit_constructor_invocation"}


class Instrumenter:
    def __init__(
        self, project: Project, program: Program, stepped: set[Method], chosen: set[Method]
    ) -> None:
        self._project, self._result, self._stepped, self._chosen = project, program, stepped, chosen
        self._effects = Effects(project)
        self._file, self._data = 0, b""
        self._method: Method | None = None  # if it is stepped
        self._locals: list[str] = []
        self._receiver, self._line = "null", 0
        self._additions: dict[Node, str] = {}

    def copy(self, file: JavaFile, additions: dict[Node, str]) -> str:
        """`additions` is code to put after some declarations."""
        self._file, self._data = self._project.files.index(file), file.data
        self._additions = additions
        return self._data[: file.root.start_byte].decode() + self._rewrite(file.root)

    def _rewrite(self, node: Node) -> str:
        if node.type in _UNTOUCHED or not node.child_count:
            return text_of(node)
        if node.type in _SIMPLE_STATEMENTS:
            return self._simple_statement(node)
        return getattr(self, f"_{node.type}", self._around)(node) + self._additions.get(node, "")

    def _around(self, node: Node, **fields: Callable[[Node], str]) -> str:
        return rebuilt(self._data, node, self._rewrite, **fields)

    @contextmanager
    def _scope(self, *declarations: Node) -> Iterator[None]:
        size = len(self._locals)
        self._locals += (name for each in declarations for name, _ in declared(each))
        yield
        del self._locals[size:]

    def _site(self, node: Node, test: Node | None = None) -> int:
        calls = [name_of(x) for x in walk(node, CLOSED) if x.type == "method_invocation"]
        is_bare = node.type == "expression_statement" and parts(node)[0].type == "method_invocation"
        discards = calls[0] if is_bare and calls.count(calls[0]) == 1 else ""
        text = spelled(bare(test)) if test else ""
        self._line = line_of(node)
        self._result.sites.append(Site(self._file, self._line, text, discards, (*self._locals,)))
        return len(self._result.sites) - 1

    # Declarations

    def _class_body(self, node: Node) -> str:
        outer = self._method, self._locals, self._receiver
        self._method, self._locals, self._receiver = None, [], "null"
        text = self._around(node)
        self._method, self._locals, self._receiver = outer
        owner = node.parent
        if owner and owner.type == "class_declaration" and _can_hold_statics(owner):
            return f"{{ static {{ {PROBE}.loaded({name_of(owner)}.class); }}{text[1:]}"
        return text

    def _constructor_declaration(self, node: Node) -> str:
        if LATE_CALL in text_of(node):  # before `super()`, a probe may not read a field
            return text_of(node)
        with self._scope(*parts(child(node, "parameters"))):
            return self._around(node)

    def _method_declaration(self, node: Node) -> str:
        if not (method := self._project.methods.get(node)):
            return text_of(node)
        self._receiver = "null" if method.is_static else "this"
        self._locals = ["this"] * (not method.is_static) + [name for name, _ in method.parameters]
        self._method = method if method in self._stepped else None
        recorded = {"parameters": self._renamed_counts, "body": self._recorded_body}
        text = self._around(node, **(recorded if self._method else {}))
        self._method, self._locals, self._receiver = None, [], "null"
        return text

    def _counts(self) -> dict[str, str]:
        """The parameters that a swap may change, and their types. Each is a local in the copy,
        since a parameter that a lambda uses cannot be assigned."""
        given = self._method.parameters if self._method in self._chosen and self._method else []
        return {name: kind for name, kind in given if kind in _WHOLE_NUMBERS}

    def _renamed_counts(self, parameters: Node) -> str:
        def renamed(each: Node) -> str:
            is_count = name_of(each) in self._counts()
            return (
                rebuilt(self._data, each, text_of, name=lambda x: f"{text_of(x)}$")
                if is_count
                else text_of(each)
            )

        return rebuilt(self._data, parameters, renamed)

    def _recorded_body(self, body: Node) -> str:
        method, functions = self._method, self._result.functions
        assert method
        is_helper, site = method not in self._chosen, self._site(child(method.node, "name"))
        functions.append(
            Function(method.name, site, (*self._locals,), is_helper, not method.is_static)
        )
        counts = self._counts()
        arguments = ", ".join(name + "$" * (name in counts) for name in self._locals)
        taken = "".join(
            f" {kind} {name} = ({kind}) $given[{self._locals.index(name)}];"
            for name, kind in counts.items()
        )
        given = f"{len(functions) - 1}, {json.dumps(is_helper)}, $given"
        return (
            f"{{ Object[] $given = {{{arguments}}}; Object $call = {PROBE}.enter({given});{taken}"
            f" try {self._rewrite(body)}"
            f" catch (Throwable $error) {{ {PROBE}.unwind($call, $error); throw $error; }}"
            f" finally {{ {PROBE}.leave($call); }} }}"
        )

    # Statements

    def _block(self, node: Node) -> str:
        with self._scope():
            return self._around(node)

    _switch_block = _constructor_body = _block

    def _before(self, node: Node, evaluated: list[Node], test: Node | None = None) -> str:
        """The statements that go before `node`, in which `evaluated` are the expressions."""
        probes = self._effects.touches(evaluated, self._locals, self._receiver, may_throw=True)
        if self._method and not test:
            probes += (each for part in evaluated[:1] for each in self._effects.reads(part))
        # If one throws, the statement itself is about to.
        guarded = "".join(f"try {{ {each}; }} catch (RuntimeException $e) {{}} " for each in probes)
        return (f"{PROBE}.line({self._site(node, test)}); " if self._method else "") + guarded

    def _preceded(self, node: Node, before: str, text: str) -> str:
        parent = node.parent
        assert parent
        if not before or (parent.type == "switch_rule" and _gives_value(parent)):
            return text
        if parent.type == "labeled_statement":  # a label must stay on its loop
            self._additions[parent.children[0]] = before
            return text
        return before + text if parent.type in _HOLDS_STATEMENTS else f"{{ {before}{text} }}"

    def _labeled_statement(self, node: Node) -> str:
        text = self._around(node)
        return self._preceded(node, self._additions.pop(node.children[0], ""), text)

    def _simple_statement(self, node: Node) -> str:
        before = self._before(node, [node])
        if not self._method and node.type == "expression_statement":
            self._site(node)  # it may start the recursion, and drop its result
        if self._method and node.type == "throw_statement":
            before += f"{PROBE}.raising(); "
        return self._preceded(node, before, self._around(node))

    def _local_variable_declaration(self, node: Node) -> str:
        variables = node.children_by_field_name("declarator")
        if node.parent and node.parent.type not in _HOLDS_STATEMENTS:
            return self._around(node)
        values = [value for each in variables if (value := field(each, "value"))]
        names = {name_of(each) for each in variables}
        self._locals += map(name_of, variables)
        if not values:
            return text_of(node)
        # A probe before the statement cannot name what the statement declares.
        usable = [x for x in values if names.isdisjoint(map(text_of, walk(x)))]
        before = self._before(node, usable)
        return before + self._around(node) + "".join(f" {x};" for x in self._lets(variables))

    def _lets(self, variables: list[Node]) -> list[str]:
        given = (x for x in variables if x.type != "variable_declarator" or field(x, "value"))
        names = (name for name in map(name_of, given) if name not in ("", "_"))
        return [f'{PROBE}.let("{name}", {name})' for name in names] if self._method else []

    def _return_statement(self, node: Node) -> str:
        before, text = self._before(node, parts(node)), self._around(node)
        if self._method and parts(node):
            kind = " ".join(self._method.result_type.split())
            text = f"{{ {kind} $result = {text[6:]} {PROBE}.result($result); return $result; }}"
        return self._preceded(node, before, text)

    def _if_statement(self, node: Node) -> str:
        condition = child(node, "condition")
        if text_of(condition).startswith(f"({CHOSEN_EDIT['java']} "):
            return self._around(node, condition=text_of)
        before, site = self._before(node, [condition], condition), len(self._result.sites) - 1
        text = self._around(node, condition=lambda each: self._tested(each, site))
        return self._preceded(node, before, text)

    def _while_statement(self, node: Node) -> str:
        """Any loop that has a condition. The loop's own variables are reported with each test."""
        first = node.children_by_field_name("init")
        declarations = [each for each in first if each.type == "local_variable_declaration"]
        variables = [x for each in declarations for x in each.children_by_field_name("declarator")]
        condition, updates = field(node, "condition"), node.children_by_field_name("update")
        with self._scope(*declarations):
            repeated = [*filter(None, [condition]), *updates]
            touches = self._effects.touches(repeated, self._locals, self._receiver, may_throw=False)
            acts = any(
                x.type in ("method_invocation", *WRITES) for each in first for x in walk(each)
            )
            before = self._before(node, [x for x in first if x not in declarations]) if acts else ""
            site = self._site(condition or node, condition) if self._method else 0
            reused = [f'{PROBE}.let("{x}", {x})' for x in self._reused(node)]
            probes = (
                [f"{PROBE}.line({site})"] * bool(site) + self._lets(variables) + reused + touches
            )

            def looped(test: Node) -> str:
                return f"({' && '.join([*probes, self._tested(test, site)])})"

            def counted(body: Node) -> str:
                return f"{{ {''.join(f'{each}; ' for each in probes)}{self._rewrite(body)} }}"

            # Java reasons about a constant condition, so it must stay one.
            if not condition or self._is_constant(condition):
                text = self._around(node, body=counted, condition=text_of, update=self._update)
            else:
                text = self._around(node, condition=looped, update=self._update)
        return self._preceded(node, before, text)

    _do_statement = _for_statement = _while_statement

    def _update(self, node: Node) -> str:
        """The next test reports the loop's own variables, so that `i++` is a part of that step."""
        loop = node.parent
        assert loop
        own = {name for x in loop.children_by_field_name("init") for name, _ in declared(x)}
        is_own = node.type in WRITES and text_of(target_of(node)) in (*own, *self._reused(loop))
        return self._around(node) if is_own else self._rewrite(node)

    def _reused(self, loop: Node) -> list[str]:
        """Counters that were declared before the loop, as in `for (i = 0; ...)`."""
        writes = (x for x in loop.children_by_field_name("init") if x.type in WRITES)
        names = (text_of(target_of(each)) for each in writes)
        return [name for name in names if self._method and name in self._locals]

    def _enhanced_for_statement(self, node: Node) -> str:
        items = child(node, "value")
        is_plain = self._effects.is_pure(items)
        before = "" if is_plain else self._before(node, [items])
        with self._scope(node):
            probes = [f"{PROBE}.line({self._site(node)})", *self._lets([node])] * bool(self._method)
            each_time = "".join(f"{each}; " for each in probes)
            text = self._around(node, body=lambda body: f"{{ {each_time}{self._rewrite(body)} }}")
        return self._preceded(node, before, text)

    def _switch_expression(self, node: Node) -> str:
        if not _is_statement(node):
            return self._around(node)
        before = self._before(node, [child(node, "condition")])
        return self._preceded(node, before, self._around(node))

    def _catch_clause(self, node: Node) -> str:
        parameter = parts(node)[0]
        name = name_of(parameter)
        probe = f" {PROBE}.caught({name});" if self._method and name not in ("", "_") else ""
        with self._scope(parameter):
            return self._around(node, body=lambda body: "{" + probe + self._rewrite(body)[1:])

    # Expressions

    def _is_constant(self, node: Node) -> bool:
        """It errs towards yes, which only leaves a test unrecorded."""
        return all(
            each.type not in ("this", "array_access", "method_invocation", *WRITES)
            and (each.type != "identifier" or text_of(each) in self._project.constants)
            for each in walk(node)
        )

    def _tested(self, condition: Node, site: int) -> str:
        text = f"({self._operand(condition)})" if self._method else f"({self._rewrite(condition)})"
        inside = {each.type for each in walk(condition)}
        binds = any(
            x.type == "instanceof_expression" and len(parts(x)) > 2 for x in walk(condition)
        )
        if not self._method or binds or "record_pattern" in inside or self._is_constant(condition):
            return text
        if "assignment_expression" not in inside:
            return f"({PROBE}.test({site}, {text}))"
        # In this form Java still sees which variables the condition has assigned.
        holds, fails = (f"{PROBE}.test({site}, {each})" for each in ("true", "false"))
        return f"({text} && ({holds} || true) || {fails} && false)"

    def _operand(self, node: Node) -> str:
        """A condition, or one side of && or ||, with the probes that go before it."""
        inner = bare(node)
        if is_logical(inner) or (
            inner.type == "unary_expression" and is_logical(bare(parts(inner)[0]))
        ):
            return self._rewrite(node)
        probes = self._effects.reads(node)
        calls = (each for each in walk(node, CLOSED) if each.type == "method_invocation")
        if line_of(node) != self._line and any(map(self._project.targets, calls)):
            probes.insert(0, f"{PROBE}.continued({self._site(node)})")
        if any(each.type == "instanceof_expression" for each in walk(node)):
            probes.clear()
        text = self._rewrite(node)
        return f"({' && '.join([*probes, f'({text})'])})" if probes else text

    def _ternary_expression(self, node: Node) -> str:
        if not self._method:
            return self._around(node)
        site = self._site(child(node, "condition"), child(node, "condition"))
        return self._around(node, condition=lambda each: self._tested(each, site))

    def _binary_expression(self, node: Node) -> str:
        if self._method and is_logical(node):
            return self._around(node, left=self._operand, right=self._operand)
        operator = text_of(field(node, "operator"))
        # A loop's own test is no news. One that stands alone must stay the error that it is.
        is_exempt = node.parent and node.parent.type in ("for_statement", "expression_statement")
        if operator not in ("==", "!=", *ORDERINGS) or is_exempt:
            return self._around(node)
        return self._compared(node, operator, child(node, "left"), child(node, "right"))

    def _method_invocation(self, node: Node) -> str:
        receiver, given = field(node, "object"), arguments_of(node)
        is_alone = node.parent and node.parent.type == "expression_statement"
        if (
            name_of(node) in ("equals", "contains")
            and receiver
            and len(given) == 1
            and not is_alone
        ):
            is_boolean = all(x.result_type == "boolean" for x in self._project.targets(node))
            if is_boolean and receiver.type != "super" and self._project.is_value(receiver):
                return self._compared(
                    node, "==" if name_of(node) == "equals" else "in", given[0], receiver
                )
        return self._around(node)

    def _compared(self, node: Node, operator: str, *operands: Node) -> str:
        text = self._around(node)
        if not self._method or self._is_constant(node):
            return text
        last = f"{PROBE}.last()"
        again = [
            flat(each) if self._effects.is_pure(each) else last * self._is_recorded_call(each)
            for each in operands
        ]
        is_ambiguous = last in again and (again[0] == again[1] or self._is_recorded_call(node))
        if not all(again) or "null" in again or is_ambiguous:
            return text
        symbol, is_plain = operator.replace("!", "="), json.dumps(operator != "!=")
        self._result.sites.append(Site(self._file, line_of(node), spelled(node), operator=symbol))
        site = len(self._result.sites) - 1
        return f"{PROBE}.compared({text}, {is_plain}, {site}, {', '.join(again)})"

    def _is_recorded_call(self, node: Node) -> bool:
        node = bare(node)
        targets = self._project.targets(node) if node.type == "method_invocation" else set()
        return bool(targets) and targets <= self._stepped

    def _assignment_expression(self, node: Node) -> str:
        name, text = text_of(target_of(node)), self._around(node)
        return (
            f'{PROBE}.set({text}, "{name}", {name})'
            if self._method and name in self._locals
            else text
        )

    _update_expression = _assignment_expression


def _can_hold_statics(declaration: Node) -> bool:
    parent = declaration.parent
    is_top = bool(parent and parent.type == "program")
    is_compact = is_top and any(x.type not in TYPES and "method" in x.type for x in parts(parent))  # type: ignore[arg-type]
    return (is_top and not is_compact) or "static" in modifiers(declaration)


def _is_statement(switch: Node) -> bool:
    parent = switch.parent
    return bool(parent and (parent.type in _HOLDS_STATEMENTS or parent.type == "labeled_statement"))


def _gives_value(rule: Node) -> bool:
    return not (rule.parent and rule.parent.parent and _is_statement(rule.parent.parent))
