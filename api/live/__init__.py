"""The race socket, and how events reach it."""
