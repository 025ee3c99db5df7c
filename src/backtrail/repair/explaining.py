"""From an edit that has helped, to the finding that tells of it."""

import contextlib
import functools
from dataclasses import replace

from backtrail.diagnose.endings import mishap_of
from backtrail.messages import Message, excerpt, message
from backtrail.problems.finding import Finding, finding
from backtrail.repair import calls, expressions, formulas, sharing, statements
from backtrail.repair.contrast import contrast
from backtrail.repair.hushing import printed_in_calls
from backtrail.repair.leads import Lead
from backtrail.repair.screened import UNFORESEEN
from backtrail.repair.search import Repair, Step
from backtrail.repair.suspects import Edit, Editor
from backtrail.repair.unedited import Unedited
from backtrail.run.model import Run, Site
from backtrail.syntax.edits import narrowed
from backtrail.syntax.nodes import Node

_LONGEST_PIECE = 40
# A run shows what went wrong. For these mistakes, the code itself says why.
_RULES: dict[Editor, str] = {
    expressions.as_assignment: "rule.compares",
    expressions.without_side_effects: "rule.side_effect",
    formulas.as_address: "rule.address",
    formulas.as_format: "rule.format",
    sharing.as_for_the_rest: "rule.first_call",
    sharing.own_neighbour: "rule.side_effect",
    sharing.own_rows: "rule.one_row",
    statements.as_next_turn: "rule.leaves_loop",
    statements.unless_empty: "rule.empty",
    statements.with_break: "rule.falls_through",
    statements.without_semicolon: "rule.empty_body",
}


def confirmed(run: Run, repair: Repair) -> list[Finding]:
    """One for each edit. The second was found in a run of the program with the first made."""
    first = repair.steps[0]
    if len(repair.steps) == 1:
        proof = proof_of(first.edit, "repair.alone", trials=repair.trials)
        return [_with_advice(_contrasted(_explained(first), first, repair), proof)]
    second = repair.steps[1]
    unedited = Unedited(run, first.edit)
    later = unedited.finding(_explained_later(second))
    # A breach that outlasts the first edit is the second line's, and showed from the start.
    showed_before = any(each.facts == later.facts for each in first.shown.findings)
    if showed_before:
        first = first._replace(shown=first.shown.with_findings([]))
    earlier = _explained(first)
    if earlier.place == later.place:
        proof = message("repair.alone", what=message("repair.line"), trials=repair.trials)
        return [_with_advice(later if showed_before else earlier, proof)]
    together = functools.partial(proof_of, key="repair.together", trials=repair.trials)
    earlier = _with_advice(earlier, together(first.edit, line=later.line))
    later = _with_advice(later, together(second.edit, line=earlier.line, unedited=unedited))
    if showed_before:
        return [later, earlier]
    after = message("repair.after", line=earlier.line)
    return [earlier, replace(later, facts=(after, *later.facts))]


def _contrasted(found: Finding, step: Step, repair: Repair) -> Finding:
    """With no breach to tell of, it tells what the edit changes in the run."""
    if found.cause != "wrong-answer" or not repair.has_same_input:
        return found
    with contextlib.suppress(*UNFORESEEN):
        if parting := contrast(step.shown.run, repair.replay.run):
            return replace(found, step=parting.step, facts=(parting.said,))
    return found


def _explained_later(step: Step) -> Finding:
    """With no breach to tell of, it tells of the failure. The verdict has only the first one."""
    found, run, fault = _explained(step), step.shown.run, step.shown.outcome.fault
    if found.cause != "wrong-answer" or not fault:
        return found
    line = run.program.sites[run.crash.site].line if run.crash else 0
    if run.crash and line and fault.got == mishap_of(run):
        return replace(found, facts=(message("repair.fails", line=line, error=run.crash.text),))
    return replace(found, facts=(fault.got,))


def _with_advice(found: Finding, advice: Message) -> Finding:
    return replace(found, advice=(*found.advice, advice))


def with_lead(run: Run, findings: list[Finding], lead: Lead | None) -> list[Finding]:
    """The breach has no line of its own. The lead suggests one."""
    if lead and not findings:
        place = _places(lead.edit)[0]
        findings = [
            finding(
                run, "wrong-answer", 0, run.first_step_at(place), message("repair.wrong_answer")
            )
        ]
    elif not lead or findings[0].line:
        return findings
    breach, place = findings[0], _places(lead.edit)[0]
    led = replace(
        breach,
        file=run.program.sources[place.file].name,
        line=place.line,
        place=place,
        advice=(proof_of(lead.edit, "repair.helps", passed=lead.passed, trials=lead.trials),),
        suspects=tuple(each for each in breach.suspects if each != place),
    )
    return [led, *findings[1:]]


def _explained(step: Step) -> Finding:
    """The contract says what went wrong. Its advice stands only if it had the line right too."""
    run, places = step.shown.run, _places(step.edit)
    breaches = step.shown.findings
    breach = next((each for each in breaches if each.place in places), None)
    rule = _rule_behind(step.edit)
    if breach:
        return replace(breach, advice=rule or breach.advice, confirmed=True)
    # What may be meant explains only an edit that it pointed to.
    borne_out = [each for each in breaches if each.is_tentative and {*each.suspects} & {*places}]
    if apt := borne_out or [each for each in breaches if not each.is_tentative]:
        # What is added has no line of its own, and goes by the statement that it was put beside.
        changed = places[:1] if rule or _adds_a_line(step.edit) else places
        place = next((each for each in apt[0].suspects if each in changed), places[0])
        name = run.program.sources[place.file].name
        facts = apt[0].facts[:1] if rule else apt[0].facts  # the rest would fit any line
        found = replace(apt[0], file=name, line=place.line, place=place, facts=facts)
    else:
        said = message("repair.wrong_answer")
        found = finding(run, "wrong-answer", places[0], run.first_step_at(places[0]), said)
    return replace(found, advice=rule, confirmed=True)


def _rule_behind(edit: Edit) -> tuple[Message, ...]:
    if not (edit.editor and (key := _RULES.get(edit.editor))):
        return ()
    piece = _quoted(edit.nodes[0])
    return (message("rule.old_value" if piece.endswith(("++", "--")) else key, piece=piece),)


def _quoted(node: Node) -> str:
    return excerpt(" ".join(node.text.split()), _LONGEST_PIECE)


def _places(edit: Edit) -> list[Site]:
    """The lines that it changes, and those on both sides of what it adds."""
    root = next(reversed(list(edit.nodes[0].ancestors)))
    leaves = [each for each in root.find() if not each.children and each.text not in "{}"]
    found = []
    for start, end, text in (narrowed(each, root) for each in edit.change):
        before = [each for each in leaves if each.end <= start][-1:]
        inside = [each for each in leaves if each.end > start and each.start < end]
        after = [each for each in leaves if each.start >= end][:1]
        if inside:
            found += inside
        elif "\n" in text:
            found += before + after if text.startswith("\n") else after + before
        else:
            found += after if after and after[0].start == start else before
    return list(dict.fromkeys(each.place for each in found))


def _adds_a_line(edit: Edit) -> bool:
    is_added = all(each.start == each.end for each in edit.change)
    return is_added and any("\n" in each.text for each in edit.change)


def proof_of(edit: Edit, key: str, unedited: Unedited | None = None, **fields: object) -> Message:
    """It says where the edit was, and not what."""
    lines = sorted({each.line for each in edit.nodes})
    is_spread = edit.is_plain_slip or edit.editor in (calls.other_first, statements.as_next_turn)
    if is_spread and len(edit.change) > 1:  # it is made for its first place, and goes on from there
        lines = sorted({each.line for each in _places(edit)})
    if unedited:
        lines = sorted({*map(unedited.line, lines)})
    piece = edit.nodes[0].text
    if len(lines) > 1:
        what = message("repair.lines", lines=", ".join(map(str, lines)))
    elif _adds_a_line(edit):
        what = message("repair.added")
    elif edit.nodes[0].is_statement or edit.nodes[1:] or "\n" in piece:
        what = message("repair.line")
    else:
        holder = edit.nodes[0] if edit.nodes[0].children else edit.nodes[0].parent
        what = message("repair.piece", piece=_quoted(holder))
    return message(key, what=what, **fields)


def stray_print(run: Run, hush: Edit, proof: Message | None = None) -> Finding:
    step, words = printed_in_calls(run)[0]
    said = message("repair.stray_print", words=excerpt(" ".join(words.split())))
    found = finding(run, "extra-output", hush.nodes[0].place, step, said)
    return replace(found, advice=(proof,), confirmed=True) if proof else found


def when_hushed(hush: Edit, found: Finding) -> Finding:
    """A proof holds only for the program without its prints."""
    if not (found.confirmed or any(each.key == "repair.helps" for each in found.advice)):
        return found
    lines = ", ".join(map(str, sorted({each.line for each in hush.nodes})))
    return _with_advice(found, message("repair.hushed", lines=lines))
