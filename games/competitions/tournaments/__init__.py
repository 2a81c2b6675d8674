"""Knockouts and arenas, which are made of races of two."""
