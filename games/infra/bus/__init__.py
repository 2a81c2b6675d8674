"""Channel layers: one for a single process, and one that relays it through Redis."""
