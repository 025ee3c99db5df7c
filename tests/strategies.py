"""Hypothesis strategies for mazes."""

import numpy as np
from hypothesis import strategies as st

orders = st.permutations("DRUL").map("".join)


@st.composite
def problems(draw, side=14, goals=1, least=1):
    """A grid, a start and a list of goals, all on open cells."""
    rows, cols = draw(st.integers(least, side)), draw(st.integers(least, side))
    random = np.random.default_rng(draw(st.integers(0, 2**32)))
    grid = (random.random((rows, cols)) < random.choice([0.05, 0.15, 0.3, 0.45])).astype(int)
    count = 1 + draw(st.integers(1, goals))
    cells = [(int(random.integers(rows)), int(random.integers(cols))) for _ in range(count)]
    for cell in cells:
        grid[cell] = 0
    return grid.tolist(), cells[0], cells[1:]
