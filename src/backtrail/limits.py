"""How large a job may be. Past a limit, backtrail refuses at once and names it."""

from backtrail.errors import bad_input

CELLS = 300_000_000
MAZE_FILE_BYTES = 2_000_000_000
PIXELS = 150_000_000
DISCS = 100_000
PEGS = 200  # a position keeps each disc's peg in one byte
MOVES_TO_TERMINAL = 100_000
MOVES_TO_FILE = 2**32
REPLAY_STEPS = 1_000_000
REPLAY_SECONDS = 60
REPLAY_CELLS = 5_000_000
REPLAY_OUTPUT = 10_000_000  # characters


def check_cells(rows: int, cols: int) -> None:
    if rows * cols > CELLS:
        raise bad_input("limit.cells", rows=rows, cols=cols)
