"""Compiling a Java program, finding its recursion, and starting the recorder in `jdi/`."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from backtrail.errors import InputError, bad_input
from backtrail.messages import plain, say
from backtrail.record.bytecode import Disassembly, read_javap
from backtrail.record.recursion import choose
from backtrail.record.tape import CALL, Tape

# The debugger records one or two thousand steps a second, and a runaway should end soon.
USUAL_STEPS, USUAL_DEPTH = 50_000, 1_000

_OLDEST_JDK = 17
_JVM_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"]
_JVM_OPTIONS += [
    f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")
]
_PASTED_SPACES = str.maketrans("\xa0\u2002\u2003\u2007\u2009\u202f\u3000", " " * 7, "\u200b\ufeff")
_LITERAL = re.compile(
    r'""".*?"""|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])+\'|//[^\n]*|/\*.*?\*/', re.DOTALL
)
_PUBLIC_TYPE = re.compile(r"\bpublic\s+(?:\w+\s+)*?(?:class|enum|record|interface)\s+([\w$]+)")
_MESSAGE_LINES = 30


def command(path: Path, text: str, wanted: Sequence[str], events: Path) -> list[str]:
    tools, folder = _jdk(), events.parent
    classes = folder / "classes"
    source = _compile(tools, path, text, classes)
    own = [
        str(each)
        for each in classes.rglob("*.class")
        if each.parent != classes / "backtrail" / "jdi"
    ]
    program = read_javap(
        _run(tools / "javap", "-c", "-p", "-s", "-l", *own).stdout if own else "", source.name
    )
    methods = choose(program.calls, wanted)
    job = folder / "job.txt"
    facts = [
        str(events),
        source.name,
        " ".join("@".join(["#".join(each), *program.plain_returns(each)]) for each in methods),
        " ".join(map(str, program.lines_that_write(methods))),
        " ".join(map(str, program.lines_that_assign(methods))),
        *(str(tools / "java"), *_JVM_OPTIONS, "-cp", str(classes), _main_class(program, source)),
    ]
    job.write_text("\n".join(facts), "utf-8")
    return [
        str(tools / "java"),
        *_JVM_OPTIONS,
        "-cp",
        str(classes),
        "backtrail.jdi.Recorder",
        str(job),
    ]


def polish(tape: Tape, text: str) -> None:
    """Add what the debugger cannot know."""
    if tape.cut == "ending.depth":
        tape.error = say("ending.overflow")
    # A method's first instruction is below its name.
    lines, names, declared = _without_literals(text).split("\n"), list(tape.label_index), {}
    for step, kind in enumerate(tape.kinds):
        if kind == CALL:
            key = line, name = tape.lines[step], names[tape.labels[step]]
            if key not in declared:
                heading = re.compile(rf"[\w\]>] +(?<!return )(?<!else ){re.escape(name)} *\(")
                declared[key] = next(
                    (at for at in range(line, 0, -1) if heading.search(lines[at - 1])), line
                )
            tape.lines[step] = declared[key]


def _jdk() -> Path:
    """The folder of tools, from JAVA_HOME or else from PATH."""
    home = os.environ.get("JAVA_HOME")
    compiler = (home and shutil.which("javac", path=Path(home, "bin"))) or shutil.which("javac")
    if not compiler:
        raise bad_input("java.no_jdk")
    if not shutil.which("javap", path=(tools := Path(compiler).resolve().parent)):
        # Oracle's installer for Windows puts only some of the tools on PATH.
        settings = _run(tools / "java", "-XshowSettings:properties", "-version").stdout
        if found := re.search(r"java\.home = (.*)", settings):
            return Path(found[1].strip(), "bin")
    return tools


def _run(tool: Path, *args: str) -> "subprocess.CompletedProcess[str]":
    options = [] if tool.name == "java" else [f"-J{option}" for option in _JVM_OPTIONS]
    try:
        return subprocess.run(
            [str(tool), *options, *args],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
    except OSError:
        raise bad_input("java.no_jdk") from None


def _without_literals(text: str) -> str:
    return _LITERAL.sub(lambda found: re.sub(".", " ", found[0]), text)


def _compile(tools: Path, path: Path, text: str, classes: Path) -> Path:
    """Compile a copy, named as Java demands and with pasted spaces made ordinary."""
    code = _without_literals(text)
    outermost = (
        found[1]
        for found in _PUBLIC_TYPE.finditer(code)
        if code.count("{", 0, found.start()) == code.count("}", 0, found.start())
    )
    source = classes.with_name(
        next(outermost, re.sub(r"\W", "_", path.stem, flags=re.ASCII)) + ".java"
    )
    spaced = (
        symbol if symbol != bare else symbol.translate(_PASTED_SPACES)
        for symbol, bare in zip(text, code, strict=True)
    )
    source.write_text("".join(spaced), "utf-8")

    root = path.resolve().parent  # other classes of the same program may lie beside it
    if package := re.search(r"^\s*package\s+([\w.]+)", code, re.MULTILINE):
        parts = tuple(package[1].split("."))
        root = root.parents[len(parts) - 1] if root.parts[-len(parts) :] == parts else root
    helpers = map(str, Path(__file__).with_name("jdi").glob("*.java"))
    options = [
        "-g",
        "-proc:none",
        "-nowarn",
        "-encoding",
        "UTF-8",
        "-Xprefer:source",
        "-d",
        str(classes),
    ]
    classes.mkdir()
    done = _run(
        tools / "javac",
        *options,
        "-cp",
        str(classes),
        "-sourcepath",
        str(root),
        str(source),
        *helpers,
    )
    if done.returncode:
        version = re.search(r"javac (\d+)", _run(tools / "javac", "-version").stdout)
        if not version or int(version[1]) < _OLDEST_JDK:
            raise bad_input("java.no_jdk")
        lines = (
            done.stdout.replace(str(source), str(path)).expandtabs(1).splitlines()[:_MESSAGE_LINES]
        )
        raise InputError("\n".join([say("java.no_compile", path=str(path)), *map(plain, lines)]))
    return source


def _main_class(program: Disassembly, source: Path) -> str:
    mains = [method.owner for method in program.calls if method.name == "main"]
    if not mains:
        raise bad_input("java.no_main")
    return next((owner for owner in mains if owner.rpartition(".")[2] == source.stem), min(mains))
