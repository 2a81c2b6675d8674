"""Routes to make and read deals."""
