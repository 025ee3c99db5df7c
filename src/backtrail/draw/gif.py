"""Animations as GIF, for slides."""

import io
from collections.abc import Iterator

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from backtrail import progress
from backtrail.draw import palette
from backtrail.draw.animation import Animation, Grid, Towers
from backtrail.draw.figure import Figure, paletted
from backtrail.draw.png import render
from backtrail.hanoi.pegs import stacks_of
from backtrail.maze.grid import DEAD_END, OPEN
from backtrail.maze.solution import NO_PATH

_MOST_FRAMES, _MOST_DISCS = 256, 32
_WIDTH, _HEIGHT, _CAPTION = 720, 320, 44
_GRID_SIDE, _LAST_PAUSE = 520, 2500


def animation_gif(animation: Animation) -> bytes:
    frames = list(_frames(animation))
    pauses = [1000, *[round(animation.pause * 100) * 10] * (len(frames) - 1)]
    pauses[-1] = _LAST_PAUSE
    stream = io.BytesIO()
    frames[0].save(stream, "GIF", save_all=True, append_images=frames[1:], duration=pauses, loop=0)
    return stream.getvalue()


def _frames(animation: Animation) -> Iterator[Image.Image]:
    font = ImageFont.load_default(20)
    if isinstance(animation, Towers) and not "".join(animation.pegs).isascii():
        animation.pegs = tuple(
            map(str, range(1, len(animation.pegs) + 1))
        )  # the font is Latin only
    for number in animation.frames(_MOST_FRAMES):
        progress.report(number, animation.count)
        board = (
            _towers(animation, number)
            if isinstance(animation, Towers)
            else _grid(animation, number)
        )
        frame = Image.new("RGB", (max(board.width, 300), board.height + _CAPTION), palette.FLOOR)
        frame.paste(board, ((frame.width - board.width) // 2, 0))
        centre = frame.width / 2, board.height + _CAPTION / 2
        ImageDraw.Draw(frame).text(centre, animation.caption(number), palette.WALL, font, "mm")
        yield frame.quantize(64, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE)


def _towers(animation: Towers, number: int) -> Image.Image:
    position = animation.position(number)[-_MOST_DISCS:]  # the largest discs show the progress
    image = Image.new("RGB", (2 * _WIDTH, 2 * _HEIGHT), palette.FLOOR)
    pen, pitch, floor = ImageDraw.Draw(image), image.width / len(animation.pegs), image.height - 80
    thickness = min(64, (floor - 70) // max(len(position), 1))
    pen.rounded_rectangle((20, floor, image.width - 20, floor + 12), 6, palette.WALL)
    stacks = stacks_of(position, len(animation.pegs))
    for peg, name in enumerate(animation.pegs):
        middle = (peg + 0.5) * pitch
        pen.rounded_rectangle((middle - 6, 40, middle + 6, floor), 6, palette.PALE_WALL)
        pen.text((middle, floor + 48), name, palette.WALL, ImageFont.load_default(44), "mm")
        for level, disc in enumerate(stacks[peg]):
            half, bottom = pitch * (0.08 + 0.37 * disc / len(position)), floor - level * thickness
            colour = palette.DISCS[(disc - 1) % len(palette.DISCS)]
            box = middle - half, bottom - thickness + 2, middle + half, bottom - 2
            pen.rounded_rectangle(box, thickness / 3, colour, palette.WALL, 2)
            if thickness >= 36:
                font = ImageFont.load_default(thickness * 0.6)
                pen.text((middle, bottom - thickness / 2), str(disc), "black", font, "mm")
    return image.reduce(2)


def _grid(animation: Grid, number: int) -> Image.Image:
    marks = animation.marks(number).copy()
    scale = min(_GRID_SIDE // max(marks.shape), 56)
    if scale < 7:
        image = paletted(marks, palette.PALE_WALL).convert("RGB")
        zoom = scale or min(1, 2 * _GRID_SIDE / max(marks.shape))
        size = max(round(image.width * zoom), 1), max(round(image.height * zoom), 1)
        return image.resize(size, Image.Resampling.NEAREST if scale else Image.Resampling.BOX)
    start = next((cell for cell, role in animation.ends.items() if role == "start"), None)
    goals = tuple(cell for cell, role in animation.ends.items() if role == "goal")
    crosses, line = np.argwhere(marks == DEAD_END), animation.line()
    if line is None or len(line) < 2:
        line = NO_PATH
    marks[line[:, 0], line[:, 1]] = OPEN
    return render(Figure(paletted(marks), scale, True, line, 1, start, goals, crosses)).convert(
        "RGB"
    )
