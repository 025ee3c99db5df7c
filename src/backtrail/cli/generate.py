"""backtrail generate"""

import re

import click
import numpy as np

from backtrail.cli import console, options
from backtrail.cli.grids import print_grid
from backtrail.draw.saving import MAZE_FORMATS, save
from backtrail.errors import bad_input
from backtrail.maze.generating import METHODS, generate
from backtrail.messages import excerpt


@click.command("generate")
@click.argument("size", metavar="ROWSxCOLS")
@click.option(
    "--seed", metavar="S", help="The same seed gives the same maze. [default: a random one]"
)
@click.option(
    "--method", default="backtracker", metavar="NAME", help=f"One of {', '.join(METHODS)}."
)
@click.option(
    "--loops",
    type=float,
    default=0,
    metavar="FRACTION",
    help="Remove this share of the inner walls.",
)
@click.option("-o", "--output", metavar="FILE", help="Write .png, .svg, .txt, .csv or .npy.")
@options.open_result
@options.lang
def command(
    size: str, seed: str | None, method: str, loops: float, output: str | None, open_result: bool
) -> None:
    """Make a new maze. ROWS and COLS count walls too, so both are odd.

    backtracker gives long, winding corridors, prim many short dead ends, and wilson makes every
    maze equally likely.

    \b
    Examples:
      backtrail generate 21x41 --seed 7
      backtrail generate 41x41 --method wilson --loops 0.1 -o maze.png
    """
    if not (sides := re.fullmatch(r"\s*(\d+)\s*[xX×*]\s*(\d+)\s*", size)):
        raise bad_input("usage.size", size=excerpt(size))
    if output is not None:
        options.check_output(output, MAZE_FORMATS)
    number = None if seed is None else options.whole(seed, "--seed")
    maze = generate(int(sides[1]), int(sides[2]), seed=number, method=method, loops=loops)
    if output or open_result:
        output = output or options.scratch_file("maze.svg")
        save(maze, output)
        options.deliver(output, open_result)
    else:
        print_grid(maze.walls.view(np.uint8), {})
    console.note(maze.notes[0])
