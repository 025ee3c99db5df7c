"""The baseline for pictures: Pillow and a breadth-first search in plain Python."""

import sys
from collections import deque

from PIL import Image

picture = Image.open(sys.argv[1]).convert("RGB")
pixels = picture.load()
start, goal = (1, 1), (picture.width - 2, picture.height - 2)
came_from, frontier = {start: None}, deque([start])
while (here := frontier.popleft()) != goal:
    x, y = here
    for there in ((x, y + 1), (x + 1, y), (x, y - 1), (x - 1, y)):
        if there not in came_from and pixels[there][0] > 127:
            came_from[there] = here
            frontier.append(there)
while here:
    pixels[here] = (0, 114, 178)
    here = came_from[here]
picture.save(sys.argv[2])
