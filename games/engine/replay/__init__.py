"""Replays: reading the file, judging its moves, and checking its signature."""
