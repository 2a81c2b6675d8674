"""Routes to make, join and play races."""
