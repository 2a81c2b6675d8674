"""The daily deal: one for each UTC day, with one try at it for each player."""
