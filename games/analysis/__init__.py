"""What the solver tells players: a finished race's analysis, and hints."""
