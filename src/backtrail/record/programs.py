"""Tracing a program in a file."""

import ast
import contextlib
import io
import json
import re
import sys
import tempfile
import tokenize
import warnings
from collections.abc import Sequence
from pathlib import Path

from backtrail import limits
from backtrail.errors import bad_input
from backtrail.formats.files import FilePath, check_decoded, decode, opened
from backtrail.record import java
from backtrail.record.process import Echo, follow
from backtrail.record.recursion import choose, python_calls
from backtrail.record.replay import Replay, Source
from backtrail.record.tape import Tape, checked_bounds

_LARGEST_SOURCE = 1_000_000


def trace_program(
    path: FilePath,
    *,
    args: Sequence[str] = (),
    functions: Sequence[str] = (),
    max_steps: int | None = None,
    max_depth: int | None = None,
    timeout: float = limits.REPLAY_SECONDS,
    encoding: str | None = None,
    echo: Echo = None,
) -> Replay:
    """Run a .py or .java file in a child process, with your own rights, and record its recursion.

    `functions` names what to record in place of the recursive functions. The program reads this
    process's stdin, and `echo` is called with its output as it comes.

    >>> from backtrail.examples import locate
    >>> trace_program(locate("maze", ".py")).calls
    19
    """
    with opened(path) as stream:
        data = stream.read(_LARGEST_SOURCE + 1)
    path = Path(path)
    language = {".py": "python", ".pyw": "python", ".java": "java"}.get(path.suffix.lower())
    if not language:
        raise bad_input("trace.language", path=str(path))
    if len(data) > _LARGEST_SOURCE:
        raise bad_input("limit.source")
    if max_steps is None:
        max_steps = java.USUAL_STEPS if language == "java" else limits.REPLAY_STEPS
    if max_depth is None and language == "java":
        max_depth = java.USUAL_DEPTH
    tape = Tape(checked_bounds(max_steps, max_depth, timeout))
    text = re.sub(r"\r\n?", "\n", decode(data, encoding or _declared_encoding(data)))
    check_decoded(text)
    functions, args = ([each] if isinstance(each, str) else each for each in (functions, args))

    with tempfile.TemporaryDirectory(prefix="backtrail-", ignore_cleanup_errors=True) as folder:
        events = Path(folder, "events")
        command = (java.command if language == "java" else _python_command)(
            path, text, functions, events
        )
        follow([*command, *map(str, args)], events, tape, echo)
    if language == "java":
        java.polish(tape, text)
    if not (tape.calls or tape.error or tape.cut):
        raise bad_input("trace.never_called")
    return Replay(Source(path.name, language, text), tape)


def _declared_encoding(data: bytes) -> str | None:
    with contextlib.suppress(SyntaxError):
        return tokenize.detect_encoding(io.BytesIO(data).readline)[0]
    return None


def _python_command(path: Path, text: str, wanted: Sequence[str], events: Path) -> list[str]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            compile(tree, path.name, "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        why, line = getattr(error, "msg", str(error)), getattr(error, "lineno", None)
        raise bad_input("trace.syntax", path=str(path), line=line or 1, why=why) from None
    functions = choose(python_calls(tree), wanted)
    job = events.with_name("job.json")
    facts = {
        "path": str(path.resolve()),
        "source": text,
        "functions": functions,
        "events": str(events),
    }
    job.write_text(json.dumps(facts), "utf-8")
    return [sys.executable, "-P", "-m", "backtrail.record.child", str(job)]
