"""Files to mazes and move lists, and back."""
