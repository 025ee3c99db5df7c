def find_way(grid: list[list[int]], i: int, j: int) -> bool:
    # This looks before it leaps, and never looks back.
    # 这个程序先看再走，却从不回头。
    if grid[6][5] == 2:
        return True
    if grid[i][j] != 0:
        return False
    grid[i][j] = 2
    if grid[i + 1][j] == 0:
        find_way(grid, i + 1, j)
    elif grid[i][j + 1] == 0:
        find_way(grid, i, j + 1)
    elif grid[i - 1][j] == 0:
        find_way(grid, i - 1, j)
    elif grid[i][j - 1] == 0:
        find_way(grid, i, j - 1)
    else:
        grid[i][j] = 3
        return False
    return True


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
