"""The rules of the game, as pure values and functions with no Django, clock or I/O."""
