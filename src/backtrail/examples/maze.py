def find_way(grid: list[list[int]], i: int, j: int) -> bool:
    if grid[6][5] == 2:
        return True
    if grid[i][j] != 0:
        return False
    grid[i][j] = 2
    if find_way(grid, i + 1, j):
        return True
    if find_way(grid, i, j + 1):
        return True
    if find_way(grid, i - 1, j):
        return True
    if find_way(grid, i, j - 1):
        return True
    grid[i][j] = 3
    return False


maze = [
    [1, 1, 1, 1, 1, 1, 1],
    [1, 0, 0, 0, 0, 0, 1],
    [1, 0, 1, 0, 0, 0, 1],
    [1, 1, 1, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 0, 1],
    [1, 0, 0, 0, 0, 0, 1],
    [1, 1, 1, 1, 1, 1, 1],
]
find_way(maze, 1, 1)
for row in maze:
    print(*row)
