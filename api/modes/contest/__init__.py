"""The routes of contests."""
