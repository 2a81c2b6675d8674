"""The pages of clubs, seasons and tournaments."""
