"""The routes of seasons."""
