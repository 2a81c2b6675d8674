"""The route of untimed games."""
