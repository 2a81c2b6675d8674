"""A player's record across all features, to show or to export."""
