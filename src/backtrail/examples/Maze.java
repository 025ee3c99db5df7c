public class Maze {
    static boolean findWay(int[][] grid, int i, int j) {
        if (grid[6][5] == 2) return true;
        if (grid[i][j] != 0) return false;
        grid[i][j] = 2;
        if (findWay(grid, i + 1, j)) return true;
        if (findWay(grid, i, j + 1)) return true;
        if (findWay(grid, i - 1, j)) return true;
        if (findWay(grid, i, j - 1)) return true;
        grid[i][j] = 3;
        return false;
    }

    public static void main(String[] args) {
        int[][] maze = {
            {1, 1, 1, 1, 1, 1, 1},
            {1, 0, 0, 0, 0, 0, 1},
            {1, 0, 1, 0, 0, 0, 1},
            {1, 1, 1, 0, 0, 0, 1},
            {1, 0, 0, 0, 0, 0, 1},
            {1, 0, 0, 0, 0, 0, 1},
            {1, 0, 0, 0, 0, 0, 1},
            {1, 1, 1, 1, 1, 1, 1},
        };
        findWay(maze, 1, 1);
        for (int[] row : maze) {
            for (int cell : row) System.out.print(cell + " ");
            System.out.println();
        }
    }
}
