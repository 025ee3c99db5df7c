"""Grid mazes: their rules and solvers."""
