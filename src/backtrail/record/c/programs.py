"""Preparing a C or C++ program: find its files, put in the probes, and compile the copy."""

from backtrail.errors import InputError, bad_input
from backtrail.messages import say
from backtrail.record.c.calls import MAIN, called_name, with_calls
from backtrail.record.c.compiler import CPP98, STANDARDS, Compiler
from backtrail.record.c.functions import Project
from backtrail.record.c.instrumenting import Instrumenter
from backtrail.record.c.legacy_c import KEYS, STAND_INS, names_freed
from backtrail.record.c.sources import HEADERS, UNITS, find_project
from backtrail.record.c.syntax import CFile
from backtrail.record.recorder import CompileError, Job, Launch, does_not_compile, quoted
from backtrail.record.recursion import choose, reachable
from backtrail.run.model import Program, Site, Source
from backtrail.syntax.directives import includes_in
from backtrail.syntax.edits import Splice, applied
from backtrail.syntax.signatures import suggested_call
from backtrail.syntax.trees import walk

_PROGRAM = "program.exe"


class CRecorder:
    suffixes: tuple[str, ...] = UNITS + HEADERS

    def prepare(self, job: Job) -> Launch:
        project = written = find_project(job)
        if job.calls:
            project = with_calls(written, job.calls, job.is_plain)
        build = _Build(project, job)
        try:
            program, copies = _instrumented(project, job)
        except InputError:
            if not job.edits:
                build.working_standard(written)  # the compiler's complaint comes first
            raise
        if any(map(_assigns_to_a_test, project.files)):
            build.working_standard(written)  # which raises the compiler's complaint
        standard = usual = (
            job.workshop.kept["standard"] if job.edits else STANDARDS[project.is_cpp][0]
        )
        if said := build.attempt(copies, usual):
            if job.edits:
                raise CompileError(said)
            standard = build.working_standard(written)
            if job.calls and (why := build.attempt(_texts(project), standard)):
                raise InputError(quoted(say("trace.bad_call", call=job.calls[0]), why))
            if standard == usual or (said := build.attempt(copies, standard)):
                errors = (line for line in said.split("\n") if "error" in line)
                raise bad_input("trace.recorder", why=next(errors, said[:200]))
        job.workshop.kept["standard"] = standard
        return Launch(program, [str(job.folder / _PROGRAM)], {})


def _texts(project: Project) -> list[str]:
    return [each.data.decode() for each in project.files]


def _assigns_to_a_test(file: CFile) -> bool:
    """The parser takes `a = 1 && b = 2` as if it had brackets, and the probes would add them."""
    joined = (each for each in walk(file.root) if each.type == "binary_expression")
    return any(x.type == "assignment_expression" for each in joined for x in each.children)


def _instrumented(project: Project, job: Job) -> tuple[Program, list[str]]:
    sources = [Source(each.path.name, each.text) for each in project.files]
    program = Program("cpp" if project.is_cpp else "c", sources, [Site(0, 0)], [])
    if not (job.calls or project.has_main):
        raise bad_input("trace.no_main", call=suggested_call(program.language, sources[0].text))
    if job.is_plain:
        return program, [job.hurried(each, "cpp") for each in _texts(project)]
    calls = {x: y for x, y in project.call_graph().items() if x.name != "backtrail_calls"}
    chosen = choose(calls, job.functions, [called_name(project, each) for each in job.calls])
    try:
        instrumenter = Instrumenter(project, program, chosen, reachable(calls, chosen))
        return program, [job.hurried(instrumenter.copy(each), "cpp") for each in project.files]
    except RecursionError as error:
        raise bad_input("trace.recorder", why=str(error)) from None


class _Build:
    """The project's files under plain names, in the job's folder."""

    def __init__(self, project: Project, job: Job) -> None:
        self._project, self._job = project, job
        self._compiler = Compiler(project.is_cpp, job.workshop)
        self._names = {each: f"backtrail_file_{at}_" for at, each in enumerate(project.files)}
        for name in (x.name for each in project.files for x in includes_in(each.text)):
            if name.lower() in STAND_INS:
                (path := job.folder / "absent" / name).parent.mkdir(parents=True, exist_ok=True)
                path.write_text(STAND_INS[name.lower()], "ascii")
        if self._reads_keys:
            (job.folder / "keys.h").write_text(KEYS, "ascii")

    @property
    def _reads_keys(self) -> bool:
        files = self._project.files
        is_own = any("getch" in each.defined or "curses.h" in each.text for each in files)
        return not is_own and any("getch" in each.text.replace("getchar", "") for each in files)

    @property
    def _is_bare(self) -> bool:
        project = self._project
        has_includes = any(includes_in(each.text) for each in project.files)
        return project.is_cpp and not (project.has_main or has_includes)

    def working_standard(self, written: Project) -> str:
        """The first under which the program compiles as it was written."""
        complaints: list[str] = []
        is_run = written.has_main and not self._job.calls
        texts = _texts(written if is_run else with_calls(written, [], is_plain=True))
        for standard in STANDARDS[self._project.is_cpp]:
            if not (said := self.attempt(texts, standard)):
                return standard
            complaints += [said] * (standard not in said or not complaints)
        self._compiler.check(self._job.workshop.fresh_folder(), STANDARDS[self._project.is_cpp])
        unknown = STANDARDS[self._project.is_cpp][0] in complaints[0].split("\n")[0]
        sources = [(each.path, each.text) for each in self._project.files]
        raise does_not_compile(sources, complaints[-1 if unknown else 0])

    def attempt(self, texts: list[str], standard: str) -> str | None:
        """An online judge puts the usual headers before a `class Solution`, or a bare function."""
        is_solution = "Solution" in self._project.classes
        said = self._attempt(texts, standard, is_solution)
        if said and self._is_bare and not is_solution:
            return self._attempt(texts, standard, has_usual_headers=True)
        return said

    def _attempt(self, texts: list[str], standard: str, has_usual_headers: bool) -> str | None:
        """The compiler's messages, with the program's own paths, if it fails."""
        job, files, options = self._job, self._project.files, ["-idirafter", "absent"]
        if job.calls or not self._project.has_main:
            texts = [texts[0] + MAIN, *texts[1:]]
            options.append("-Dmain=backtrail_main")
            if has_usual_headers:
                options += "-include", "runtime/leetcode.hpp"
        for file, text in zip(files, texts, strict=True):
            data = self._with_plain_includes(file, text).encode(job.stream_encoding, "replace")
            (job.folder / self._names[file]).write_bytes(data)
        units = [self._names[each] for each in self._project.units]
        if self._reads_keys:
            options += "-include", "keys.h"
        if standard == CPP98:
            headers = [x.name for each in files for x in includes_in(each.text)]
            (job.folder / "cpp98.h").write_text(names_freed(headers), "utf-8")
            options += "-include", "cpp98.h"
        said = self._built([*options, *units, "-o", _PROGRAM], standard)
        for file, name in self._names.items():
            said = said and said.replace(f"./{name}", name).replace(name, str(file.path))
        return said

    def _built(self, arguments: list[str], standard: str) -> str | None:
        """The maths library is slow to link. C may still use it with no header."""
        folder = self._job.folder
        if not any("math" in each.text for each in self._project.files):
            said = self._compiler.build(folder, arguments, standard)
            if not (said and "undefined" in said.lower()):
                return said
        return self._compiler.build(folder, arguments, standard, ["-lm"])

    def _with_plain_includes(self, file: CFile, text: str) -> str:
        if not file.includes:
            return text
        own = ((x, file.includes[x.name]) for x in includes_in(text) if x.name in file.includes)
        return applied(text, (Splice(x.start, x.end, f'"{self._names[y]}"') for x, y in own))
