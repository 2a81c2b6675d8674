"""How many positions a search may expand. This module alone loads no kernel."""

DEFAULT_BUDGET = 300_000
LARGE_BUDGET = 20_000_000
