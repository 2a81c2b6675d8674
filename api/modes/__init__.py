"""The routes of each kind of race. None imports another."""
