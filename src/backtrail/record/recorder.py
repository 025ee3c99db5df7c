"""What a language must provide, and what it is given."""

import contextlib
import functools
import numbers
import re
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Protocol

from backtrail import limits
from backtrail.errors import InputError, bad_input, whole_number
from backtrail.formats.files import UNDECODABLE, codec, decode, opened
from backtrail.messages import Message, message, plain, say
from backtrail.record.complaints import Complaint, first_complaint
from backtrail.record.notes import NOTES, chosen_from
from backtrail.record.pauses import without_pauses
from backtrail.record.workshop import Workshop
from backtrail.run.building import Bounds
from backtrail.run.model import Program, Source
from backtrail.syntax.extracts import SUFFIXES, Extract

_MESSAGE_LINES = 30
# In a build that holds many edits, this is the one to make. A test of it gets no probe.
CHOSEN_EDIT = {"java": "backtrail$.Launcher.edit", "c": "backtrail_edit", "cpp": "backtrail_edit"}
_MAINS = b"main(", b"main (", b"__main__"
_OUR_OPTION = re.compile(r"cc1\w*: (warning|note): .*option")


class CompileError(InputError):
    """The program's own fault."""

    complaint: Complaint | None = None

    def lines_in(self, name: str) -> list[int]:
        """Those that the compiler names in this file. Its notes name many in the library's."""
        return [int(each) for each in re.findall(rf"{re.escape(name)}:(\d+):", str(self))]


@dataclass(frozen=True)
class Job:
    path: Path  # a source file, or a folder of them
    workshop: Workshop
    functions: Sequence[str] = ()
    calls: Sequence[str] = ()  # a run makes one of these, in place of main
    encoding: str | None = None
    edits: Mapping[Source, str] = field(default_factory=dict)  # texts to build in their place
    is_hurried: bool = False  # its pauses, as in an animation, take no time
    is_plain: bool = False  # it gets no probes, and each call prints what record/returned.py reads
    program: int | None = None  # which of those in a text

    @functools.cached_property
    def folder(self) -> Path:
        """For the recorder's own files."""
        return self.workshop.fresh_folder()

    @functools.cached_property
    def extract(self) -> tuple[Extract, list[Message]] | None:
        """If its file is a text with a program in it: that, and what to say of the choice."""
        if self.path.suffix.lower() in NOTES and not self.path.is_dir():
            text = re.sub(r"\r\n?", "\n", decode(self.read(self.path), self.encoding))
            return chosen_from(self.path.name, text, self.program)
        if self.program is not None:
            raise bad_input("notes.only_for_notes")
        return None

    def suffix_of(self, path: Path) -> str:
        """That of its language."""
        return SUFFIXES[self.extract[0].language] if self.extract else path.suffix.lower()

    def read(self, path: Path) -> bytes:
        if not self.workshop.may_read(path):
            raise bad_input("trace.outside", path=str(path))
        with opened(path) as stream:
            data = stream.read(limits.SOURCE_BYTES + 1)
        if len(data) > limits.SOURCE_BYTES:
            raise bad_input("limit.source")
        return data

    def hurried(self, copy: str, language: str) -> str:
        return without_pauses(copy, language) if self.is_hurried else copy

    def text_of(self, path: Path, declared: str | None = None) -> str:
        text = re.sub(r"\r\n?", "\n", decode(self.read(path), self.encoding or declared))
        if self.extract and path.resolve() == self.path.resolve():
            text = self.extract[0].text
        return self.edits.get(Source(path.name, text), text)

    @property
    def stream_encoding(self) -> str:
        """Of stdin and stdout. No console speaks UTF-16, whatever the source is saved as."""
        name: str = codec(self.encoding).name
        return "utf-8" if name.lower().startswith("utf") else name


class Launch(NamedTuple):
    program: Program
    command: list[str]
    environment: Mapping[str, str]
    resident: Sequence[str] = ()  # the command of one that could run it
    build: str = ""  # what that one must load


class Recorder(Protocol):
    suffixes: tuple[str, ...]

    def prepare(self, job: Job) -> Launch:
        """Build a copy of the program with probes in it, or raise `InputError`."""


def how_to_install(tool: str) -> Message:
    """A "jdk", or a compiler for "c", on this system."""
    system = sys.platform if sys.platform in ("win32", "darwin") else "linux"
    return message(f"install.{tool}_{system}")


def start_of(file: Path) -> bytes:
    with contextlib.suppress(InputError), opened(file) as stream:
        return stream.read(limits.SOURCE_BYTES)
    return b""


def may_have_main(file: Path) -> bool:
    """By its bytes, since a folder's files are put in order before any is parsed."""
    return any(map(start_of(file).__contains__, _MAINS))


def merges_symbols(file: Path) -> bool:
    """Whether two quoted symbols become alike if it is read as UTF-8."""
    pieces = start_of(file).replace(b'"', b"'").split(b"'")
    symbols = {each for each in pieces if each and not each.decode("ascii", "ignore")}
    return len({decode(each, None) for each in symbols}) < len(symbols)


def encoding_for(file: Path, asked: str | None) -> str | None:
    """A class saves its files in more than one way, so the encoding is for what is not UTF-8."""
    return asked if UNDECODABLE in decode(start_of(file), None) else None


def checked_bounds(max_steps: object, max_depth: object, timeout: object) -> Bounds:
    steps = whole_number(limits.REPLAY_STEPS if max_steps is None else max_steps, "max_steps", 1)
    if steps > limits.REPLAY_STEPS:
        raise bad_input("limit.steps")
    if not (isinstance(timeout, numbers.Real) and 0 < float(timeout) < 1e6):
        raise bad_input("trace.timeout", value=repr(timeout))
    depth = None if max_depth is None else whole_number(max_depth, "max_depth", 1)
    return Bounds(steps, depth, float(timeout))


def sources_below(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Hidden folders and virtual environments are no part of a project."""
    found: list[Path] = []
    waiting = [folder]
    for visited, place in enumerate(waiting):
        for path in sorted(place.glob("[!.]*")):
            if path.suffix.lower() in suffixes and path.is_file():
                found.append(path)
            elif path.is_dir() and not (path.is_symlink() or (path / "pyvenv.cfg").exists()):
                waiting.append(path)
        if len(found) + visited > limits.PROJECT_FILES:
            raise bad_input("limit.project", path=str(folder))
    return found


def quoted(heading: str, said: str) -> str:
    """The start of a compiler's messages."""
    return "\n".join([heading, *map(plain, said.expandtabs(1).splitlines()[:_MESSAGE_LINES])])


def does_not_compile(
    sources: list[tuple[Path, str]], said: str, found: Complaint | None = None
) -> CompileError:
    """The first error in plain words, and then the compiler's own."""
    found = found or first_complaint(said, {str(path): text for path, text in sources})
    heading = [say("trace.no_compile", path=str(sources[0][0])), *(found.lines if found else ())]
    garbled = [path.name for path, text in sources if UNDECODABLE in text]
    advice = [say("trace.undecodable", name=name) for name in garbled[:1]]
    own = "\n".join(each for each in said.split("\n") if not _OUR_OPTION.match(each))
    error = CompileError("\n".join([quoted("\n".join(heading) + "\n", own), *advice]))
    error.complaint = found
    return error


def the_program(candidates: Sequence[Path], given: Path) -> Path:
    """The one file that starts the program."""
    if len(candidates) > 1:
        names = [path.name for path in candidates]
        listed = ", ".join(names[:6] + ["..."] * (len(names) > 6))
        raise bad_input("trace.several_programs", path=str(given), names=listed)
    if not candidates:
        raise bad_input("trace.no_program", path=str(given))
    return candidates[0]
