"""Slow, literal programs that the tests take as the truth."""

import math
from collections import deque

import networkx as nx

STEPS = {"D": (1, 0), "R": (0, 1), "U": (-1, 0), "L": (0, -1)}


def hanoi(n, a="A", b="B", c="C"):
    if n == 0:
        return []
    return [*hanoi(n - 1, a, c, b), (n, a, c), *hanoi(n - 1, b, a, c)]


def next_positions(position, pegs="ABC"):
    tops = {peg: position.index(peg) if peg in position else math.inf for peg in pegs}
    return {
        (tops[a] + 1, a, c): position[: tops[a]] + c + position[tops[a] + 1 :]
        for a in pegs
        for c in pegs
        if tops[a] < tops[c]
    }


def positions_along(position, moves, pegs="ABC"):
    """Raises KeyError on an illegal move."""
    seen = [position]
    for move in moves:
        seen.append(next_positions(seen[-1], pegs)[tuple(move)])
    return seen


def hanoi_distances(position, pegs="ABC"):
    found, frontier = {position: 0}, deque([position])
    while frontier:
        here = frontier.popleft()
        for there in next_positions(here, pegs).values():
            if there not in found:
                found[there] = found[here] + 1
                frontier.append(there)
    return found


def find_way(grid, start, goal, order="DRUL"):
    marks = [[int(cell) for cell in row] for row in grid]

    def call(row, col):
        if marks[goal[0]][goal[1]] == 2:
            return True
        if not (0 <= row < len(marks) and 0 <= col < len(marks[0])) or marks[row][col] != 0:
            return False
        marks[row][col] = 2
        for letter in order:
            if call(row + STEPS[letter][0], col + STEPS[letter][1]):
                return True
        marks[row][col] = 3
        return False

    return call(*start), marks


def graph(grid, diagonal=False):
    cells = {(r, c) for r, row in enumerate(grid) for c, wall in enumerate(row) if not wall}
    found = nx.Graph()
    found.add_nodes_from(cells)
    for r, c in cells:
        for down, across in [(1, 0), (0, 1)] + [(1, 1), (1, -1)] * diagonal:
            if {(r + down, c + across), (r + down, c), (r, c + across)} <= cells:
                found.add_edge((r, c), (r + down, c + across), weight=math.hypot(down, across))
    return found


def simple_routes(grid, cell, goals, order, seen=()):
    if cell in goals:
        yield ""
        return
    for letter in order:
        row, col = cell[0] + STEPS[letter][0], cell[1] + STEPS[letter][1]
        inside = 0 <= row < len(grid) and 0 <= col < len(grid[0])
        if inside and not grid[row][col] and (row, col) not in seen:
            for rest in simple_routes(grid, (row, col), goals, order, (*seen, cell)):
                yield letter + rest


def as_text(grid, separator=" "):
    return "".join(separator.join(str(int(cell)) for cell in row) + "\n" for row in grid)


def classic(*inner_walls):
    """The 8x7 maze, with these walls beside its usual two."""
    walls = {(3, 1), (3, 2), *inner_walls}
    return [
        [int(r in (0, 7) or c in (0, 6) or (r, c) in walls) for c in range(7)] for r in range(8)
    ]


OPEN, DEADEND, BOXED = classic(), classic((2, 2)), classic((2, 1), (1, 2))
