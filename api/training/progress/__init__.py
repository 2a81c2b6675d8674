"""The route of a player's progress."""
