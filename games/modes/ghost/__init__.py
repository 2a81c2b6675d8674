"""A ghost race: a solo race on the deal of a finished game, against that game."""
