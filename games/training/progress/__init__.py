"""A player's progress: weekly figures, the ladder of house bots, and their habits."""
