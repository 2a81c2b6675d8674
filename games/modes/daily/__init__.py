"""The daily deal: one for each UTC day, which each player may attempt once."""
