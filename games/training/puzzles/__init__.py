"""Puzzles: those that come with the site, and those made from a player's own mistakes."""
