"""The kinds of race. None imports another."""
