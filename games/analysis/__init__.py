"""The solver's features for players: analyses of finished races, and hints."""
