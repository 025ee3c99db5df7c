"""A replay as one HTML file that needs no network."""

import base64
import contextlib
import gzip
import html
import json
import re
from pathlib import Path
from typing import Any

import jinja2
from pygments.lexers import get_lexer_by_name
from pygments.token import Token

from backtrail.messages import LANGUAGES, catalogue, language, sentences, speaking
from backtrail.record.grid_board import GridBoard
from backtrail.record.hanoi_board import HanoiBoard
from backtrail.record.replay import Replay, Source

_PLAYER = Path(__file__).with_name("player")
_SIGNATURE = b'<meta name="generator" content="backtrail">'
_IMPORT = re.compile(r'^import [^;]* from "\./(\w+\.js)";\n', re.MULTILINE)
_STYLES: dict[Any, str] = {
    Token.Comment: "comment",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.String: "string",
    Token.Number: "number",
    Token.Name.Function: "name",
}


def page(replay: Replay) -> str:
    """The trace travels as gzip in base64, which is small and can never be taken for markup."""
    trace = json.dumps(_payload(replay), separators=(",", ":")).encode()
    template = jinja2.Template((_PLAYER / "page.html").read_text("utf-8"), autoescape=True)
    text: str = template.render(
        title=replay._source.name.encode(errors="replace").decode(),
        lang=language.get(),
        style=(_PLAYER / "style.css").read_text("utf-8"),
        script=_bundled("main.js", set()),
        trace=base64.b64encode(gzip.compress(trace, 6, mtime=0)).decode(),
    )
    return text


def framed_page(replay: Replay) -> str:
    """A frame keeps several replays in one notebook apart."""
    frame = 'title="backtrail" sandbox="allow-scripts" style="width:100%;height:680px;border:0"'
    return f'<iframe {frame} srcdoc="{html.escape(page(replay))}"></iframe>'


def is_replay_page(path: Path) -> bool:
    with contextlib.suppress(OSError), path.open("rb") as file:
        return _SIGNATURE in file.read(400)
    return False


def _bundled(name: str, done: set[str]) -> str:
    """A module after those that it imports. They share one scope, so their names must differ."""
    if name in done:
        return ""
    done.add(name)
    code = (_PLAYER / name).read_text("utf-8")
    imported = "".join(_bundled(each, done) for each in _IMPORT.findall(code))
    return imported + re.sub(r"^export ", "", _IMPORT.sub("", code), flags=re.MULTILINE)


def _payload(replay: Replay) -> dict[str, Any]:
    """The `Recording` of player/types.js."""
    tape, board, endings = replay._tape, replay._board, {}
    for lang in LANGUAGES:
        with speaking(lang):
            endings[lang] = replay.ending
    return {
        "source": _highlighted(replay._source),
        "firstLine": replay._source.first_line,
        "kinds": list(tape.kinds),
        "lines": tape.lines.tolist(),
        "labels": tape.labels.tolist(),
        "states": tape.states.tolist(),
        "labelTable": list(tape.label_index),
        "stateTable": list(tape.state_index),
        "printed": list(tape.output_by_step().items()),
        "ending": endings if replay.ending else None,
        "towers": _towers(board) if isinstance(board, HanoiBoard) else None,
        "grid": _grid(board) if isinstance(board, GridBoard) else None,
        "words": catalogue()["player"],
    }


def _highlighted(source: Source) -> list[list[tuple[str, str]]]:
    lines: list[list[tuple[str, str]]] = [[]]
    lexer = get_lexer_by_name(source.language, stripnl=False, tabsize=4)
    for token, text in lexer.get_tokens(source.text.rstrip()):
        style = next((name for kind, name in _STYLES.items() if token in kind), "")
        first, *rest = text.split("\n")
        lines[-1].append((style, first))
        lines += ([(style, part)] for part in rest)
    return lines[:-1]


def _towers(board: HanoiBoard) -> dict[str, Any]:
    verdicts = {}
    for lang, verdict in board.verdicts.items():
        with speaking(lang):
            verdicts[lang] = sentences(verdict.message, verdict.advice or "")
    return {
        "pegs": board.pegs,
        "discs": board.discs,
        "moves": board.moves,
        "legalMoves": board.legal_moves,
        "roles": board.roles,
        "size": board.size,
        "verdict": verdicts,
    }


def _grid(board: GridBoard) -> dict[str, Any]:
    values = sorted(
        {value for row in board.cells for value in set(row)} | {each[3] for each in board.changes}
    )
    index, cols = {value: number for number, value in enumerate(values)}, len(board.cells[0])
    return {
        "rows": len(board.cells),
        "cols": cols,
        "values": values,
        "roles": [board.roles.get(value, "") for value in values],
        "cells": [index[value] for row in board.cells for value in row],
        "changes": [
            (step, row * cols + col, index[value]) for step, row, col, value in board.changes
        ],
        "cursor": board.cursor,
        "ends": [(row * cols + col, role) for (row, col), role in board.ends.items()],
    }
