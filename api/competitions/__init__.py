"""The routes of clubs, seasons and tournaments."""
