"""Limits on the positions that a search may expand. Importing this does not load numba."""

DEFAULT_BUDGET = 300_000
LARGE_BUDGET = 20_000_000
