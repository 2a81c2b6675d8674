"""Signed replays of finished races, and the keys that sign them."""
