"""Routes to find and read ghosts."""
