"""Routes of puzzles."""
