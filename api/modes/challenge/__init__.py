"""The routes of challenges."""
