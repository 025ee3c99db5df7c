"""Which line? The one at which an edit makes the failure go away."""

import functools
from dataclasses import replace

from backtrail import limits
from backtrail.diagnose.replay import Replay, resembles_a_puzzle
from backtrail.errors import InputError
from backtrail.messages import message
from backtrail.problems.finding import Finding
from backtrail.repair.explaining import confirmed, proof_of, stray_print, when_hushed, with_lead
from backtrail.repair.hushing import without_prints
from backtrail.repair.search import Goal, Repair, Search, Step
from backtrail.repair.suspects import Edit
from backtrail.repair.twin import with_right_twin
from backtrail.run.model import Source
from backtrail.syntax.reach import touches_system
from backtrail.trials.asked import Asked
from backtrail.trials.assessment import Assessment, Fix
from backtrail.trials.cores import job_count
from backtrail.trials.sitting import Sitting
from backtrail.trials.subject import Subject
from backtrail.trials.verdicts import assess


def tested_with_experiment(
    found: Assessment, subject: Subject, asked: Asked, is_fenced: bool
) -> Assessment:
    """For a wrong program. The edit itself is kept back unless it was asked for."""
    recognised, program = subject.exam(asked.puzzle), subject.run.program
    own = subject.run
    is_known = recognised or (found.replay and resembles_a_puzzle(found.replay))
    if not (is_known and found.replay and (own.calls or own.crash or subject.build.job.is_plain)):
        return found  # there is no judge for an edited program
    if any(each.cause in ("extra-output", "extra-and-wrong") for each in found.findings):
        return found  # no edit may drop a print that is a part of its answer
    if touches_system(program) and not is_fenced:
        return replace(found, fix_said=message("test.not_edited"))
    seconds = limits.FIX_SECONDS * max(asked.timeout / limits.TRIAL_SECONDS, 1)
    exam, run = recognised and recognised[1], found.replay.run
    hush = without_prints(run) if exam and exam.expects_silence else None
    tried, quiet = _hushed(subject, hush, asked) if hush else (found, subject)
    if hush and tried.verdict == "correct":
        alone = Repair([Step(hush, found.replay)], tried.trials, tried.replay or found.replay)
        proof = proof_of(hush, "repair.alone", trials=tried.trials)
        return _with_repair(found, [stray_print(run, hush, proof)], alone, asked)
    if not (tried.verdict == "wrong" and tried.replay):
        return found
    search = Search(_goal(tried, quiet, asked), seconds, asked.jobs)
    repair = search.repair(quiet, tried.replay)
    if repair:  # no line has moved, so the run as it was written explains the first edit
        repair.steps[0] = repair.steps[0]._replace(shown=found.replay)
        repair = repair._replace(
            has_same_input=repair.has_same_input and tried.input == found.input
        )
        findings = confirmed(run, repair)
    else:
        findings = with_lead(run, found.findings, search.best_lead)
    if hush:
        findings = [*map(functools.partial(when_hushed, hush), findings), stray_print(run, hush)]
    if asked.fix and not repair:
        found = replace(found, fix_said=message("test.no_fix", count=search.tried))
    return _with_repair(found, findings, repair, asked)


def unrecognised_with_experiment(
    found: Assessment, subject: Subject, asked: Asked, is_fenced: bool
) -> Assessment:
    is_unsafe = touches_system(subject.run.program) and not is_fenced
    if found.puzzle or asked.assignment or is_unsafe or not found.replay:
        return found
    found, repair = with_right_twin(found, found.replay, subject, asked)
    return _with_repair(found, found.findings, repair, asked) if repair else found


def _goal(found: Assessment, subject: Subject, asked: Asked) -> Goal:
    assert found.replay
    recognised = subject.exam(asked.puzzle)
    return Goal(
        found.puzzle,
        before=recognised and recognised[1],
        counterexample=found.input.value if found.input else None,
        outcome=found.replay.outcome,
        passed=frozenset(x.value for x, has_passed in found.results if x and has_passed),
        given=frozenset(each.name for each in asked.given),
    )


def _hushed(subject: Subject, hush: Edit, asked: Asked) -> tuple[Assessment, Subject]:
    """The program without its prints, and how it does."""
    try:
        build = subject.edited(subject.run.program.sources[hush.file], hush.text)
    except InputError:
        return Assessment("", "broken", ()), subject
    quiet = Subject(build, subject.start, problems=subject.problems)
    return assess("", quiet, asked.puzzle, asked.jobs), quiet


def _with_repair(
    found: Assessment, findings: list[Finding], repair: Repair | None, asked: Asked
) -> Assessment:
    assert found.replay
    found = replace(found, findings=findings, replay=found.replay.with_findings(findings))
    if not (asked.fix and repair and found.replay):
        return found
    key = "test.fix_passes" if asked.assignment else "test.fix_found"
    edit, said = repair.steps[-1].edit, message(key, trials=repair.trials)
    fix = _fix(found.replay.run.program.sources[edit.file], edit.text)
    return replace(found, fix=fix, fix_said=said, fixed_replay=repair.replay)


def traced_with_experiment(replay: Replay, subject: Subject) -> Replay:
    """An edit proves nothing unless the program fails, as it is written, on the same trials."""
    jobs, goal = job_count(None), Goal(None, None, None, replay.outcome)
    is_traced_input = not subject.typed  # what its user typed is gone
    if recognised := subject.exam(None):
        problem, exam = recognised
        sitting = Sitting(exam)
        if not any(each.is_wrong for each in sitting.outcomes()):
            sitting.attempt(exam.inputs(), jobs, stops_if_wrong=True)
        pairs = zip(sitting.trials, sitting.outcomes(), strict=True)
        failed = [x for x, y in pairs if y.is_wrong or (y.faults and replay.findings)]
        if not failed:
            return replay
        given = failed[0].input.value if failed[0].input else None
        goal = goal._replace(puzzle=problem.name, before=exam, counterexample=given)
        is_traced_input &= failed[0] is exam.own
    elif not (replay.findings and subject.run.calls):
        return replay
    repair = Search(goal, limits.CONFIRMING_SECONDS, jobs).repair(subject, replay)
    if not repair:
        return replay
    repair = repair._replace(has_same_input=repair.has_same_input and is_traced_input)
    return replay.with_findings(confirmed(replay.run, repair))


def _fix(source: Source, text: str) -> Fix:
    """From the first line that differs to the last. An addition has the line beside it."""
    old, new = source.text.split("\n"), text.split("\n")
    most = min(len(old), len(new)) - 1
    first = next((at for at in range(most) if old[at] != new[at]), most)
    after = next((at for at in range(most - first) if old[-1 - at] != new[-1 - at]), most - first)
    kept = (lines[first : len(lines) - after] for lines in (old, new))
    return Fix(source.name, first + 1, *map("\n".join, kept))
