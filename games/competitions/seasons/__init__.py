"""Seasons: a club's nights, each a series, and their table."""
