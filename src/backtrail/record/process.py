"""Watching a recorder that runs in a process of its own."""

import contextlib
import json
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

from backtrail import progress
from backtrail.record.tape import Cut, Tape

Echo = Callable[[str], None] | None
_OWN_GROUP = getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0)  # Windows has no sessions
_STDERR, _READ_BYTES = 2, 1 << 18


def follow(command: list[str], events: Path, tape: Tape, echo: Echo) -> None:
    """Run `command`, which appends events to a file, until it ends or a limit cuts it."""
    events.touch()
    deadline = time.monotonic() + tape.bounds.seconds
    # Output that bypasses the recorder must not mix with our own results.
    child = subprocess.Popen(
        command, stdout=_STDERR, start_new_session=True, creationflags=_OWN_GROUP
    )
    try:
        with events.open("rb") as stream, contextlib.suppress(Cut):
            partial = b""
            while True:
                has_ended = child.poll() is not None
                if not has_ended and time.monotonic() > deadline:
                    _kill(child)
                    deadline = 0
                    continue
                data = stream.read(_READ_BYTES)
                *lines, partial = (partial + data).split(b"\n")
                _take(lines, tape, echo)
                if has_ended and not data:
                    break
                time.sleep(0 if has_ended or len(data) == _READ_BYTES else 0.02)
    finally:
        _kill(child)
    if not tape.cut and not tape.error:
        if not deadline:
            tape.cut = "ending.timeout"
        elif child.returncode:
            tape.error = f"exit status {child.returncode}"


def _take(lines: list[bytes], tape: Tape, echo: Echo) -> None:
    steps = len(tape.kinds)
    for event in json.loads(b"[" + b",".join(lines) + b"]"):
        tape.add(event)
        if echo and event[0] == "out":
            echo(event[1])
    if len(tape.kinds) > steps:
        progress.report(len(tape.kinds) - 1)


def _kill(child: "subprocess.Popen[bytes]") -> None:
    """End the child and everything that it started."""
    if sys.platform == "win32":
        subprocess.run(
            ["taskkill", "/F", "/T", "/PID", str(child.pid)], capture_output=True, check=False
        )
    else:
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(child.pid, signal.SIGKILL)
    child.wait()
