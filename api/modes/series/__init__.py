"""Routes of series."""
