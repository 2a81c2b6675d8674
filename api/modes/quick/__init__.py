"""Routes of the quick match queue."""
