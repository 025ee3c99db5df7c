public class MazeStuck {
    // This looks before it leaps, and never looks back.
    // 这个程序先看再走，却从不回头。
    static boolean findWay(int[][] grid, int i, int j) {
        if (grid[6][5] == 2) return true;
        if (grid[i][j] != 0) return false;
        grid[i][j] = 2;
        if (grid[i + 1][j] == 0) {
            findWay(grid, i + 1, j);
        } else if (grid[i][j + 1] == 0) {
            findWay(grid, i, j + 1);
        } else if (grid[i - 1][j] == 0) {
            findWay(grid, i - 1, j);
        } else if (grid[i][j - 1] == 0) {
            findWay(grid, i, j - 1);
        } else {
            grid[i][j] = 3;
            return false;
        }
        return true;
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
