"""What the rest of backtrail knows of a problem: one table of functions, whichever it is."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, Protocol

from backtrail.messages import Message
from backtrail.problems.answer import Fault, Outcome, Record, plain_record
from backtrail.problems.board import Board
from backtrail.problems.finding import Finding
from backtrail.problems.search import Search
from backtrail.record.swap import Swap
from backtrail.run.model import Call, Run, Source

Given = int | tuple[str, ...] | str  # a size, a maze's rows, or a case's name


class Input(NamedTuple):
    value: Given
    size: int
    text: Message | str
    as_counterexample: Message  # as in "The smallest failure is with 2 discs."


class WrongCall(NamedTuple):
    """The smallest call that did not do what the reference does. All are texts, but for `step`."""

    function: str
    arguments: list[str]
    expected: str
    got: str
    step: int


class Contract(NamedTuple):
    """What a teacher's reference says of a run's calls."""

    breaches: list[Finding]
    expected: dict[Call, str | None]  # None if the call was right. Unknown ones are left out
    wrong_call: WrongCall | None = None


class Trial(NamedTuple):
    """A run on one input, with the records that it left."""

    input: Input | None
    run: Run
    boards: list[Board]
    records: list[Record]
    may_raise: bool = False  # an error that it raises on purpose after its search is no crash
    expected: Message | None = None  # what is shown as that, if the run fails
    contract: Contract | None = None


class Entry(NamedTuple):
    """Where an input goes in. What is None stays as it was in the program's own run."""

    swap: Swap | None = None
    typed: str | None = None
    args: Sequence[str] | None = None
    edit: tuple[Source, str] | None = None  # a file, and its new text
    call: int | None = None  # which of the calls to make
    is_probed: bool = False  # even if the program is being judged without probes
    records_all: bool = False  # every function, and not only the recursion


class Subject(Protocol):
    """A program under test, with its run on its own input."""

    run: Run
    typed: str
    args: Sequence[str]
    is_guessed: bool  # what was typed is our guess, and not its user's
    has_main: bool  # False if only a call was made, whose result is then what its user sees

    @property
    def boards(self) -> list[Board]: ...

    def rerun(self, entry: Entry) -> Run | None:
        """None if that cannot be built or recorded."""


class Exam:
    """One program, tried on other inputs."""

    own: Trial
    is_ranked = False  # whether the smallest failing input is the counterexample, come what may
    is_set = False  # by a teacher, so that every input counts, and one is enough
    expects_silence = False  # whether its answers are results, and nothing may be printed

    def inputs(self, is_fresh: bool = False) -> list[Given]:
        """Smallest first. The fresh ones are kept back, to check a fix."""
        return []

    def caveats(self) -> list[Message]:
        """What a user may expect of a program that passes, and what that does not promise."""
        return []

    def attempt(self, given: Given) -> Trial | None:
        """None unless the run shows that the program took this input."""
        return None

    def described(self, given: Given) -> Input:
        raise NotImplementedError

    def keeps(self, before: "Exam | None") -> bool:
        """Whether this edited program still solves the problem that it was set before."""
        return True

    def carried_over(self, given: Given) -> Given:
        """An input of the program as it was written, for this edited one."""
        return given

    def answers(self, trials: list[Trial]) -> list[list[Record]]:
        """Each trial's records, with those that only the trials together can show."""
        return [each.records for each in trials]

    def recorded(self, trial: Trial) -> Trial:
        """The same trial with its steps, if it was run without probes."""
        return trial

    def recordings(self) -> Iterator[Run]:
        """Likewise for each input in turn. None if the trials have their steps already."""
        return iter(())

    def fitted(self, given: Given) -> Given:
        """A user's own input as a trial's, or an `InputError`."""
        return given

    def shrunk(self, failure: Trial, fails_alike: Callable[[Trial], bool]) -> Trial:
        return failure

    @property
    def deepest(self) -> int:
        """No right program's calls go deeper on these inputs."""
        return 0


class FailedExam(Exam):
    """For a program whose own run is wrong, and shows no way to give it another input."""

    def __init__(self, subject: Subject, fault: Fault) -> None:
        records = [plain_record("result", "own", fault)]
        self.own = Trial(None, subject.run, subject.boards, records)


class Problem:
    name: str | None  # None for a teacher's own
    not_seen: Message
    file_names = "(?!)"  # a pattern. Of a folder's programs, those that match are tried first
    guesses: tuple[str, ...] = ()  # what to type for a program that asks, if nobody has said

    def board(self, search: Search) -> Board | None:
        """Or a `NoBoard`, if the search came near enough to need a reason."""
        return None

    def records(self, run: Run, boards: list[Board]) -> list[Record]:
        """The answer of a run on the program's own input."""
        return []

    def remark(self, boards: list[Board]) -> Message | None:
        """What more can be said of a run whose answer is right."""
        return None

    def breaches(self, run: Run, boards: list[Board], outcome: Outcome) -> list[Finding]:
        """Where its calls break their contract, in a run whose answer has been judged."""
        return []

    def is_written_in(self, run: Run) -> bool:
        """Whether the source looks like this problem, although a bug may hide it from the run."""
        return False

    def may_hide_in(self, run: Run) -> bool:
        """Whether it is worth looking for a right twin of a program that shows no board."""
        return False

    def fault_beside(self, run: Run, trials: Sequence[Trial]) -> Fault | None:
        """Of a run that shows no board. The trials are a right twin's, on the same input first."""
        return None

    def exam(self, subject: Subject, is_asked: bool) -> Exam | None:
        """None if the program is not about this problem. `is_asked` settles a doubt."""
        return None

    def has_taken_guess(self, run: Run, boards: list[Board]) -> bool:
        """Whether the run shows that a guess at its input was fair."""
        return False
