/* The baseline: the classic search with an explicit stack, on a grid that is walled all round. */
int backtrack(unsigned char *grid, int *stack, unsigned char *tried, int width, int start, int goal) {
    const int steps[4] = {width, 1, -width, -1};
    int depth = 0;
    stack[0] = start, tried[0] = 0, grid[start] = 2;
    while (depth >= 0 && stack[depth] != goal) {
        if (tried[depth] == 4) {
            grid[stack[depth--]] = 3;
            continue;
        }
        int next = stack[depth] + steps[tried[depth]++];
        if (grid[next] == 0) {
            grid[next] = 2;
            stack[++depth] = next, tried[depth] = 0;
        }
    }
    return depth;
}
