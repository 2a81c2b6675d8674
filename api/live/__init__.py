"""The two websockets: one for a single race, and one for site-wide events."""
