"""The kinds of race, each in its own app. No mode imports another."""
