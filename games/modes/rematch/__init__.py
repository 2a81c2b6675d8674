"""Rematches, which have the same players and options on a new sealed deal."""
