"""Ghost races, in which one player races against a finished game on the same deal."""
