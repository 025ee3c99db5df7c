"""An edit may add or remove lines, but the learner has only the program as it was written."""

import difflib
from dataclasses import replace

from backtrail.messages import Message
from backtrail.problems.finding import Finding
from backtrail.repair.suspects import Edit
from backtrail.run.model import Run


class Unedited:
    """Takes what is said of the program with this edit back to its `run` without it."""

    def __init__(self, run: Run, edit: Edit) -> None:
        self._run, source = run, run.program.sources[edit.file]
        self._file, self._first_line = edit.file, source.first_line
        old, new = source.text.split("\n"), edit.text.split("\n")
        stretches = difflib.SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
        changed = (range(x[1], x[2]) for x in stretches if x[0] != "equal")
        moved = {old[at].strip(): at for each in changed for at in each}
        self._olds: list[int] = []  # for each of the edited lines, counting from 0
        for kind, old_start, old_end, start, end in stretches:
            for at in range(start, end):
                beside = max(min(old_start + at - start, old_end - 1), 0)
                self._olds.append(beside if kind == "equal" else moved.get(new[at].strip(), beside))

    def line(self, line: int) -> int:
        """One that was added goes by the line above it."""
        at = line - self._first_line
        return self._olds[at] + self._first_line if 0 <= at < len(self._olds) else line

    def finding(self, found: Finding) -> Finding:
        if found.place.file != self._file:
            return replace(found, step=self._run.first_step_at(found.place), call=None)
        place = found.place._replace(line=self.line(found.place.line))
        return Finding(
            found.cause,
            found.file,
            place.line,
            self._run.first_step_at(place),
            facts=tuple(map(self._message, found.facts)),
            advice=tuple(map(self._message, found.advice)),
            place=place,
            confirmed=found.confirmed,
        )

    def _message(self, said: Message) -> Message:
        fields = {
            name: self._message(value) if isinstance(value, Message) else value
            for name, value in said.fields.items()
        }
        if type(line := fields.get("line")) is int:  # a text would be a line of its output
            fields["line"] = self.line(line)
        return Message(said.key, fields)
