"""Where a picture's maze ends and its margin begins, so that no route slips round the outside."""

import numpy as np

from backtrail.errors import bad_input
from backtrail.maze.ends import openings
from backtrail.maze.grid import Cell, Origin
from backtrail.maze.jit import Array

_SAMPLED_LINES = 200


def corridor_width(walls: Array) -> int:
    """The usual width of a corridor: the low end of the distances from wall to wall."""
    gaps = []
    for grid in (walls, walls.T):
        for line in grid[:: max(len(grid) // _SAMPLED_LINES, 1)]:
            between = np.diff(np.flatnonzero(line)) - 1
            gaps.append(between[between > 0])
    found = np.concatenate(gaps)
    return int(np.percentile(found, 25, method="lower")) if found.size else 1


def find_outline(walls: Array, corridor: int, marks: list[Cell]) -> Origin:
    """The margin and the openings."""
    if not walls.any():
        return Origin()
    rows, cols = np.flatnonzero(walls.any(axis=1)), np.flatnonzero(walls.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, cols[0] : cols[-1] + 1]
    within = walls[box]
    has_margin = within.shape != walls.shape
    sides = within[0], within[-1], within[:, 0], within[:, -1]
    is_framed = all(np.count_nonzero(~side) <= max(len(side) // 20, 2 * corridor) for side in sides)
    is_framed = is_framed and all(side.mean() > 0.5 for side in sides)
    if corridor == 1 and not is_framed:
        return Origin()
    if not is_framed:
        inside = _enclosed(walls, corridor)
        left_out = any(not inside[cell] and _in_box(cell, box) for cell in marks)
        if _is_convex(inside) or (has_margin and not left_out):
            return Origin(outside=~inside, openings=_doorways(walls, inside, corridor))

    outside = None
    if has_margin:
        outside = np.ones(walls.shape, bool)
        outside[box] = False
    top, left = int(rows[0]), int(cols[0])
    gaps = [[(row + top, col + left) for row, col in gap] for gap in openings(within)]
    if corridor > 1:
        gaps = [[gap[len(gap) // 2]] for gap in gaps if 3 * len(gap) >= corridor]
    inset = top, left, len(walls) - 1 - int(rows[-1]), walls.shape[1] - 1 - int(cols[-1])
    return Origin(outside=outside, openings=gaps, inset=inset)


def nearest_open(walls: Array, cell: Cell) -> Cell:
    """`cell`, or for a mark beside the maze, the nearest pixel inside."""
    reach = 1
    while walls[cell]:
        top, left = max(cell[0] - reach, 0), max(cell[1] - reach, 0)
        near = np.argwhere(~walls[top : cell[0] + reach + 1, left : cell[1] + reach + 1])
        if len(near):
            near += (top, left)
            row, col = near[np.square(near - cell).sum(axis=1).argmin()]
            return int(row), int(col)
        if reach > max(walls.shape):
            raise bad_input("maze.no_ends")
        reach *= 2
    return cell


def _in_box(cell: Cell, box: tuple[slice, slice]) -> bool:
    return all(side.start <= at < side.stop for at, side in zip(cell, box, strict=True))


def _enclosed(walls: Array, corridor: int) -> Array:
    """What a square, too large for any opening, cannot reach from outside. Captions are dropped."""
    from scipy import ndimage

    size = 2 * corridor + 3
    swollen = ndimage.maximum_filter(np.pad(walls, size), size)
    labels, _ = ndimage.label(~swollen)
    # Shrinking one pixel more than it grew leaves out the slivers along a ragged outer wall.
    inside = ndimage.minimum_filter(labels != labels[0, 0], size + 2)[size:-size, size:-size]
    labels, count = ndimage.label(inside)
    return np.asarray(
        labels == 1 + np.bincount(labels.ravel())[1:].argmax() if count > 1 else inside
    )


def _is_convex(inside: Array) -> bool:
    """Whether filling every row and column from end to end would add next to nothing."""
    for grid in (inside, inside.T):
        used = grid[grid.any(axis=1)]
        spans = used.shape[1] - used.argmax(axis=1) - used[:, ::-1].argmax(axis=1)
        if spans.sum() > 1.02 * np.count_nonzero(used):
            return False
    return bool(inside.any())


def _doorways(walls: Array, inside: Array, corridor: int) -> list[list[Cell]]:
    """The middle of each stretch where open floor meets the margin."""
    from scipy import ndimage

    floor = inside & ~walls
    rim = floor & ~ndimage.minimum_filter(inside, 3, mode="constant")
    # A sliver between a bowed wall and the outline has no room in it; a doorway has.
    roomy = floor & ~ndimage.maximum_filter(walls, corridor // 2 | 1)
    labels, _ = ndimage.label(rim & roomy, np.ones((3, 3)))
    found = []
    for label, patch in enumerate(ndimage.find_objects(labels), 1):
        pixels = np.argwhere(labels[patch] == label) + [side.start for side in patch]
        row, col = pixels[np.square(pixels - pixels.mean(axis=0)).sum(axis=1).argmin()]
        found.append([(int(row), int(col))])
    return sorted(found)
