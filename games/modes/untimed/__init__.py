"""Untimed solo games, which can be left for days and set no best time."""
