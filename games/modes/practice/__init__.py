"""Practice races, in which one player continues from partway through a finished game."""
