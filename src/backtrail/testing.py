"""From a program to its verdict."""

from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from backtrail import limits
from backtrail.formats.files import FilePath, as_path
from backtrail.record import folders
from backtrail.record.workshop import Workshop
from backtrail.repair.experiment import tested_with_experiment, unrecognised_with_experiment
from backtrail.trials.asked import Asked, ask
from backtrail.trials.assessment import Assessment
from backtrail.trials.programs import assess_programs, check_submission


def test_program(
    path: FilePath,
    *,
    puzzle: str | None = None,
    fix: bool = False,
    input: str | None = None,
    call: str | Iterable[str] | None = None,
    reference: FilePath | None = None,
    cases: FilePath | None = None,
    with_files: FilePath | Iterable[FilePath] = (),
    jobs: int | None = None,
    timeout: float = limits.TRIAL_SECONDS,
    encoding: str | None = None,
    program: int | None = None,
) -> Assessment:
    """Try a program on other inputs, or against a `reference` or `cases`.

    It runs with your own rights. With `fix`, the edit that confirmed the faulty line is given too.
    The file is never changed.

    >>> from backtrail.examples import locate
    >>> test_program(locate("maze", ".py")).verdict
    'correct'
    """
    check_submission(as_path(path))
    asked = ask(
        puzzle=puzzle,
        fix=fix,
        input=input,
        call=call,
        reference=reference,
        cases=cases,
        with_files=with_files,
        jobs=jobs,
        timeout=timeout,
        encoding=encoding,
        program=program,
    )
    return assess_alone(as_path(path), asked)


test_program.__test__ = False  # type: ignore[attr-defined]  # or pytest collects it on import


def assess_alone(path: Path, asked: Asked) -> Assessment:
    with closing(Workshop()) as workshop:
        copy = folders.with_files(path, asked.given, workshop.fresh_folder())
        return assess_path(path.resolve().name, copy, asked, workshop, [Path.cwd()])


def assess_path(
    name: str, path: Path, asked: Asked, workshop: Workshop, places: list[Path]
) -> Assessment:
    """`places` may hold the program's data, if its own folders do not."""
    found, subject = assess_programs(name, path, asked, workshop, places)
    if subject and found.verdict == "wrong":
        return tested_with_experiment(found, subject, asked, workshop.is_fenced)
    if subject and found.verdict == "unrecognised":
        return unrecognised_with_experiment(found, subject, asked, workshop.is_fenced)
    return found
