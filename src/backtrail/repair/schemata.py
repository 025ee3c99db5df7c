"""Many edits built into one program, which is told as it starts which of them to make.

A compiler takes far longer than a run does. These are known as mutant schemata.
"""

import dataclasses
from collections.abc import Iterator
from typing import NamedTuple

from backtrail.errors import InputError
from backtrail.record.process import Start
from backtrail.record.programs import Build
from backtrail.record.recorder import CHOSEN_EDIT, CompileError
from backtrail.repair.suspects import Edit
from backtrail.run.model import Program, Run, Site
from backtrail.syntax.edits import applied, covering
from backtrail.syntax.nodes import Node
from backtrail.syntax.written import tree_of
from backtrail.trials.subject import Subject

MOST_TEXT = 14_000  # characters of edited code in one build. A Java method has at most 64 KB


class _Piece(NamedTuple):
    text: str
    line: int  # where it begins, in the program as it was written
    edit: int = 0  # the number of the one that it belongs to


def unit_of(program: Program, edit: Edit) -> Node | None:
    """The statement or the block that has a second version for this edit, if there can be one."""
    if program.language not in CHOSEN_EDIT:
        return None
    spans = [*(each[:2] for each in edit.change), *((x.start, x.end) for x in edit.nodes)]
    node = covering(tree_of(program, edit.file), min(spans)[0], max(end for _, end in spans))
    # What is added after a statement is outside the blocks and branches that end where it does.
    added_at = {each.start for each in edit.change if each.text.startswith("\n")}
    for each in (node, *node.ancestors):
        is_block = each.kind == "block" and all(x.kind != "case" for x in each.parts)
        is_statement = each.is_statement and each.kind not in ("declaration", "case")
        is_whole = each.end not in added_at or each.parent.kind == "block"
        if (is_block or is_statement) and is_whole and each.enclosing("function"):
            return each
    return None


class Schema:
    """Edits of one file, numbered from 1."""

    def __init__(self, program: Program, edits: list[Edit]) -> None:
        self.program, self.file = program, edits[0].file
        by_unit: dict[Node | None, list[Edit]] = {}
        for each in edits:
            by_unit.setdefault(unit_of(program, each), []).append(each)
        self.edits = [each for group in by_unit.values() for each in group]
        numbers = {each: at for at, each in enumerate(self.edits, 1)}
        self._numbers = {x: [numbers[each] for each in group] for x, group in by_unit.items()}
        functions = {each.enclosing("function") for each in by_unit if each}
        self._closed = {x.parts[-1] for x in functions if x and _must_return(program, x)}
        pieces = [x for x in self._pieces(tree_of(program, self.file)) if x.text]
        self.text = "\n".join(each.text for each in pieces)
        self.lines = [
            (piece.line + at, piece.edit)
            for piece in pieces
            for at in range(piece.text.count("\n") + 1)
        ]
        """For each of its lines, the line that it stands for, and the edit that it belongs to."""

    def as_written(self, site: Site) -> tuple[Site, int]:
        """The place that one of its own stands for, and the edit that it belongs to."""
        if site.file != self.file or not site.line:
            return site, 0
        line, number = self.lines[site.line - 1]
        return Site(site.file, line, *site[2:]), number

    def _pieces(self, node: Node) -> Iterator[_Piece]:
        """Its text, in which each unit chooses among its versions."""
        source = self.program.sources[self.file].text
        at, end = (0, len(source)) if node.parent is node else (node.start, node.end)
        for unit in self._units_in(node):
            yield _Piece(source[at : unit.start], source.count("\n", 0, at) + 1)
            yield from self._unit(unit)
            at = unit.end
        yield _Piece(source[at:end], source.count("\n", 0, at) + 1)

    def _units_in(self, node: Node) -> Iterator[Node]:
        for each in node.parts:
            is_unit = each in self._numbers or each in self._closed
            yield from [each] if is_unit else self._units_in(each)

    def _unit(self, unit: Node) -> Iterator[_Piece]:
        chosen, numbers = CHOSEN_EDIT[self.program.language], self._numbers.get(unit)
        yield _Piece(f"{{ if ({chosen} >= 0) {{" if unit in self._closed else "{", unit.line)
        if numbers:
            test = f"{chosen} >= {numbers[0]} && {chosen} <= {numbers[-1]}"
            yield _Piece(f"if ({test}) {{", unit.line)
            yield from self._versions(unit, numbers)
            yield _Piece("} else", unit.line)
        yield _Piece("{", unit.line)
        yield from self._pieces(unit)
        yield _Piece("} } throw null; }" if unit in self._closed else "} }", unit.lines[-1])

    def _versions(self, unit: Node, numbers: list[int]) -> Iterator[_Piece]:
        """Halves within halves, since a long chain of `else if` would be too deep to probe."""
        if len(numbers) == 1:
            text = applied(unit.text, self.edits[numbers[0] - 1].change, unit.start)
            yield _Piece(text, unit.line, numbers[0])
            return
        half = len(numbers) // 2
        yield _Piece(f"if ({CHOSEN_EDIT[self.program.language]} < {numbers[half]}) {{", unit.line)
        yield from self._versions(unit, numbers[:half])
        yield _Piece("} else {", unit.line)
        yield from self._versions(unit, numbers[half:])
        yield _Piece("}", unit.line)


def _must_return(program: Program, function: Node) -> bool:
    """Java would blame the method's end, and not the edit, for a `return` that one has lost."""
    result = function.part("type")
    return program.language == "java" and result is not None and result.text != "void"


class Variant(Build):
    """One edit of a schema. Its runs are those that the edited program would have."""

    def __init__(
        self, subject: Subject, schema: Schema, whole: Build, number: int, unmoved: list[Site]
    ) -> None:
        """`unmoved` has the build's sites, as they are for any edit that adds no line."""
        self._schema, self._number, edit = schema, number, schema.edits[number - 1]
        source = schema.program.sources[schema.file]
        self.job, self.launch = subject.edited_job(source, edit.text), whole.launch
        self._source = source._replace(text=edit.text)
        self._gain = edit.text.count("\n") - source.text.count("\n")
        self._known = [] if self._gain else unmoved
        self._last_line = source.text.count("\n", 0, max(each.end for each in edit.change)) + 1

    def run(self, start: Start) -> Run:
        run = super().run(start._replace(edit=self._number))
        sources = [*run.program.sources]
        sources[self._schema.file] = self._source
        sites = [*self._known, *map(self._as_edited, run.program.sites[len(self._known) :])]
        run.program = dataclasses.replace(run.program, sources=sources, sites=sites)
        return run

    def _as_edited(self, site: Site) -> Site:
        site, number = self._schema.as_written(site)
        is_below = site.file == self._schema.file and site.line > self._last_line
        if is_below and number != self._number:
            return Site(site.file, site.line + self._gain, *site[2:])
        return site


def variants(subject: Subject, edits: list[Edit]) -> dict[Edit, Build]:
    """For those that compile. They must all have units, in one file."""
    if not edits:
        return {}
    schema = Schema(subject.run.program, edits)
    source = schema.program.sources[schema.file]
    try:
        whole = subject.edited(source, schema.text)
    except InputError as error:
        lines = error.lines_in(source.name) if isinstance(error, CompileError) else []
        numbers = {schema.lines[each - 1][1] for each in lines if 0 < each <= len(schema.lines)}
        broken = {schema.edits[each - 1] for each in numbers if each}
        if broken:
            return variants(subject, [each for each in edits if each not in broken])
        half = len(edits) // 2
        return variants(subject, edits[:half]) | variants(subject, edits[half:]) if half else {}
    unmoved = [schema.as_written(each)[0] for each in whole.launch.program.sites]
    numbered = enumerate(schema.edits, 1)
    return {x: Variant(subject, schema, whole, at, unmoved) for at, x in numbered}
