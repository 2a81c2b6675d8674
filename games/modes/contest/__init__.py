"""Contests, in which each entrant plays the same sealed deal at a time of their choice."""
