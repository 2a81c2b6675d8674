"""Routes of the daily deal."""
